"""The rows of a frame that are on the Pareto front of any of its figures."""

from collections.abc import Hashable, Sequence

import pandas as pd

from hqcdse.base.errors import InputError
from hqcdse.interactive.sources import rows_of, schema_of
from hqcdse.results.conditions import column_named
from hqcdse.results.metrics import METRICS, with_metrics
from hqcdse.results.parameter_sets import contested_task
from hqcdse.results.pareto import likeness, undominated
from hqcdse.results.record import Status
from hqcdse.results.repeats import with_medians
from hqcdse.results.row import Row, number

_COMPETING = (Status.OK, Status.PREDICTED, Status.PUBLISHED)


def front_of(
    frame: pd.DataFrame, objectives: Sequence[str], by: Sequence[str] | None
) -> pd.DataFrame:
    """Return the frame's rows that no comparable row beats, in their order.

    Rows are comparable if they agree in the columns `by`, or else if they do the same job and
    were measured alike.
    """
    if not objectives:
        raise InputError("name at least one column for the front")
    if isinstance(frame, pd.DataFrame) and frame.empty:
        return frame
    rows = rows_of(frame)
    schema = schema_of(frame, rows)
    rows = with_medians(rows, schema)

    signs = {}
    for objective in objectives:
        name = column_named(objective.removeprefix("-"), rows[0])
        if name in METRICS and name not in rows[0]:
            rows = [with_metrics(row, [name]) for row in rows]
        if all(number(row, name) is None for row in rows):
            raise InputError(f"no row has a number for {name}")
        signs[name] = -1 if objective.startswith("-") or schema.more_is_better(name) else 1
    grouping = None if by is None else [column_named(name, rows[0]) for name in by]

    groups: dict[Hashable, dict[int, tuple[float, ...]]] = {}
    for position, row in enumerate(rows):
        values = [(sign, number(row, name)) for name, sign in signs.items()]
        costs = tuple(sign * value for sign, value in values if value is not None)
        if row["status"] in _COMPETING and len(costs) == len(signs):
            key = _likeness(row, list(signs)) if grouping is None else tuple(map(row.get, grouping))
            groups.setdefault(key, {})[position] = costs

    on_front = []
    for costs_by_position in groups.values():
        positions = list(costs_by_position)
        on_front += [positions[index] for index in undominated(list(costs_by_position.values()))]
    return frame.iloc[sorted(on_front)]


def _likeness(row: Row, objectives: list[str]) -> Hashable:
    task = contested_task(row.get("task"), objectives)
    # Published rows have no `task`.
    return likeness(row, task), row.get("level"), row.get("operations"), row["status"]
