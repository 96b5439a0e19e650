"""A row: one design point's cells, by the names of their columns. Unknown is None, never zero."""

from collections.abc import Collection, Iterable

from hqcdse.results.figures import figures_named, find_figure

Cell = str | int | float | bool | None
Row = dict[str, Cell]

# The columns that every row has, with the type of their cells.
IDENTITY: dict[str, type] = {"design": str, "flow": str, "preset": str}
OUTCOME: dict[str, type] = {"status": str, "reason": str}
FIGURES: dict[str, type] = {
    figure.name: figure.kind
    for figure in figures_named(
        *("cycles", "lut", "ff", "bram36", "dsp", "slices", "mhz"),
        *("time_us", "lap", "constant_time", "pareto"),
    )
}
PROVENANCE: dict[str, type] = {
    "verified_by": str,
    "cycles_basis": str,
    "area_basis": str,
    "mhz_basis": str,
    "part": str,
    "task": str,
    "cases": int,
    "synthesis_tool": str,
    "hqcdse_version": str,
    "sources_sha256": str,
}
COLUMNS = IDENTITY | OUTCOME | FIGURES | PROVENANCE

# `verified_by` starts with these words where the design's own testbench was the judge.
OWN_TESTBENCH = "its own testbench"


def number(row: Row, column: str) -> float | None:
    """Return a cell if it is a number, and None if it is missing, empty or text."""
    value = row.get(column)
    if isinstance(value, str):
        return None
    return value


def column_names(rows: Iterable[Row]) -> list[str]:
    """List every column that any of the rows has, in the order of first appearance."""
    names: dict[str, None] = {}
    for header in dict.fromkeys(map(tuple, rows)):
        names.update(dict.fromkeys(header))
    return list(names)


def parameter_names(rows: Iterable[Row]) -> list[str]:
    """List the columns that say which point a row is of, judging by their names alone.

    They are those that are neither common to all rows nor known as figures. Where rows come with
    a `Schema`, ask that instead.
    """
    names = column_names(rows)
    return [name for name in names if name not in COLUMNS and find_figure(name) is None]


def job_design(row: Row) -> str:
    """Name the design whose job a row does: the block that it implements, or else its own."""
    return str(row.get("implements") or row.get("design"))


def by_design(rows: Iterable[Row]) -> dict[str, list[Row]]:
    """Group the rows by the design whose job they do, in the order of first appearance."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(job_design(row), []).append(row)
    return groups


def varied(columns: Iterable[str], rows: list[Row]) -> list[str]:
    """Keep the columns in which the rows differ."""
    return [name for name in columns if len({row.get(name) for row in rows}) > 1]


def filled(columns: Iterable[str], rows: list[Row]) -> list[str]:
    """Keep the columns in which some row has a value."""
    return [name for name in columns if any(row.get(name) is not None for row in rows)]


def aligned(rows: list[Row], parameters: Collection[str] | None = None) -> list[Row]:
    """Return copies of the rows that all have the same columns, in the order of results.csv.

    That order is identity, parameters and settings, outcome, the common figures, any other
    columns, and provenance.
    """
    if parameters is None:
        parameters = parameter_names(rows)
    uncommon = [name for name in column_names(rows) if name not in COLUMNS]
    leading = [name for name in uncommon if name in parameters]
    trailing = [name for name in uncommon if name not in parameters]
    empty: Row = dict.fromkeys([*IDENTITY, *leading, *OUTCOME, *FIGURES, *trailing, *PROVENANCE])
    return [empty | row for row in rows]


def without_figures(row: Row) -> Row:
    """Return what is left of a point that failed: what it is, and what it was meant for."""
    kept = {*IDENTITY, *parameter_names([row]), "part", "task", "hqcdse_version"}
    return {name: cell if name in kept else None for name, cell in row.items()}
