"""Pareto fronts of latency against area, among rows that can fairly be compared."""

import operator
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from hqcdse.results.bases import area_basis, checked_against_model, cycles_basis
from hqcdse.results.devices import as_counted, device_family
from hqcdse.results.figures import Better, Figure, Role
from hqcdse.results.record import Status
from hqcdse.results.repeats import with_medians
from hqcdse.results.row import Row, job_design, number
from hqcdse.results.schema import Schema


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Rows that share a front: one design and task, measured alike, on one family of devices."""

    latency: Figure
    area: Figure
    family: str | None
    rows: list[Row]

    def costs(self, row: Row) -> tuple[float, float]:
        """Return a row's latency and area, signed so that less is better."""
        return _cost(row, self.latency), _cost(row, self.area)


class AxisChooser:
    """Picks the figures that stand for a row's latency and its area, by their roles."""

    def __init__(self, schema: Schema) -> None:
        # Software's instructions are counted, while its cycles are only estimated from them.
        latencies = schema.with_role(Role.LATENCY)
        self.latencies = sorted(latencies, key=lambda figure: figure.name != "instructions")
        self.areas = schema.with_role(Role.AREA)

    def latency(self, row: Row) -> Figure | None:
        """Return the first figure of latency that the row has a value for."""
        return _first_known(row, self.latencies)

    def area(self, row: Row) -> Figure | None:
        """Return the first figure of area that the row has a value for, in the row's own unit."""
        figure = _first_known(row, self.areas)
        return None if figure is None else as_counted(figure, row)


def likeness(row: Row, task: object, *, judged_by_cycles: bool = True) -> Hashable:
    """Return a value that is equal for rows that do this task and were measured alike."""
    # A user's own testbench may count cycles in any way.
    counting = (cycles_basis(row), checked_against_model(row)) if judged_by_cycles else None
    return job_design(row), task, device_family(row.get("part")), area_basis(row), counting


def contests(rows: list[Row], schema: Schema) -> list[Contest]:
    """Group the rows that may enter a front: those that are ok, with a latency and an area."""
    chooser = AxisChooser(schema)
    found: dict[Hashable, Contest] = {}
    for row in rows:
        latency, area = chooser.latency(row), chooser.area(row)
        if row["status"] != Status.OK or latency is None or area is None:
            continue
        alike = likeness(row, row.get("task"), judged_by_cycles=latency.name == "cycles")
        key = (alike, latency.name, area.name)
        if key not in found:
            family = device_family(row.get("part"))
            found[key] = Contest(latency=latency, area=area, family=family, rows=[])
        found[key].rows.append(row)
    return list(found.values())


def mark_fronts(rows: list[Row], schema: Schema | None = None) -> list[Row]:
    """Set `pareto` on copies of the rows. Equal points are on a front together.

    The runs of one point are all judged by their median.
    """
    schema = schema or Schema.inferred(rows)
    marked = [row | {"pareto": False} for row in with_medians(rows, schema)]
    for contest in contests(marked, schema):
        for index in undominated([contest.costs(row) for row in contest.rows]):
            contest.rows[index]["pareto"] = True
    if not schema.repeats:
        return marked
    return [row | {"pareto": judged["pareto"]} for row, judged in zip(rows, marked, strict=True)]


def undominated(points: Sequence[tuple[float, ...]]) -> list[int]:
    """Return the indices of the points that no other beats, where less is better in every place."""
    front: list[int] = []
    for index in sorted(range(len(points)), key=points.__getitem__):
        # Whatever beats a point sorts before it, and the latest on the front is the likeliest to.
        # With two costs, the latest has the least second cost so far, so no other need be tried.
        rivals = front[-1:] if len(points[index]) <= 2 else reversed(front)
        if not any(_beats(points[rival], points[index]) for rival in rivals):
            front.append(index)
    return front


def _beats(rival: tuple[float, ...], point: tuple[float, ...]) -> bool:
    return rival != point and all(map(operator.le, rival, point))


def _first_known(row: Row, figures: list[Figure]) -> Figure | None:
    for figure in figures:
        if number(row, figure.name) is not None:
            return figure
    return None


def _cost(row: Row, figure: Figure) -> float:
    value = number(row, figure.name) or 0
    return -value if figure.better is Better.HIGHER else value
