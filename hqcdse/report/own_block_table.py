"""The table of what a user's own block did to each operation of a core."""

from hqcdse.base.operations import OPERATIONS
from hqcdse.report.tables import Table, describe
from hqcdse.results.record import Status
from hqcdse.results.row import Row, filled, number

_OWN = "own_"  # starts each parameter of a core that is about a user's block
_COMPARED = (*(f"cycles_{operation}" for operation in OPERATIONS), "cycles", "lut", "ff", "bram36")


def own_block_table(points: Table) -> Table | None:
    """Give each figure's change, from a core of our blocks to the same core with a user's."""
    rows = [row for row in points.rows if row["status"] == Status.OK]
    inputs = ["flow", "preset", "part", *points.schema.inputs_of(points.rows[0])]
    own_columns = [name for name in inputs if name.startswith(_OWN)]
    if not any(name.startswith("cycles_") for name in filled(_COMPARED, rows)):
        return None
    with_own = [row for row in rows if filled(own_columns, [row])]
    if not with_own:
        return None
    plain = [row for row in rows if not filled(own_columns, [row])]
    others = [name for name in inputs if name not in own_columns]

    changes: list[Row] = []
    for row in with_own:
        # The parameters of a replaced block are empty, so several cores of ours may match.
        shared = filled(others, [row])
        for ours in plain:
            if all(ours[name] == row[name] for name in shared):
                replaced = [name for name in others if name not in shared]
                names = {
                    "with": describe(
                        row, [*own_columns, *(n for n in points.naming if n in shared)]
                    ),
                    "against": describe(ours, replaced) or "our block",
                }
                changes.append({**names, **{name: _change(ours, row, name) for name in _COMPARED}})

    note = "Each figure is the change from the core with our block, in per cent."
    if not changes:
        note = f"To compare, sweep the same core with `none` for {own_columns[0]} too."
    return Table(
        name=points.name,
        subject="what your own blocks change",
        columns=filled(["with", "against", *_COMPARED], changes) or ["with"],
        rows=changes,
        notes=[note],
        schema=points.schema,
    )


def _change(before: Row, after: Row, column: str) -> str | None:
    old, new = number(before, column), number(after, column)
    return f"{new / old - 1:+.1%}" if old and new is not None else None
