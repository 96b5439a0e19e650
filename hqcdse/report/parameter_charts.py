"""Charts of what a design's parameters do, and of where its cycles and LUTs go."""

from itertools import pairwise
from statistics import geometric_mean

from hqcdse.report.chart_types import (
    MOST_LABELS,
    MOST_SERIES,
    Bars,
    Mark,
    Panel,
    Scatter,
    Series,
    Style,
    chart_name,
)
from hqcdse.report.point_tables import Breakdown
from hqcdse.report.tables import Table, shown
from hqcdse.report.wording import in_words
from hqcdse.results.devices import as_counted
from hqcdse.results.figures import Figure, Role
from hqcdse.results.record import Status
from hqcdse.results.row import FIGURES, Cell, Row, number, varied

_MOST_BARS = 40
_LONGEST_BAR_NAME = 50
# A level sets these parameters, so points that differ in their level alone differ in them too.
_SET_BY_LEVEL = ("n", "weight", "acc_rej")

# Points that differ in one parameter and in nothing else, by their value of that parameter.
Siblings = dict[Cell, Row]


def effects_chart(points: Table) -> Scatter | None:
    """Plot how latency and area respond to each parameter, in a panel for each."""
    rows = [row for row in points.rows if row["status"] == Status.OK]
    if not rows:
        return None
    differing = varied(["design", "flow", "part", *points.schema.inputs_of(rows[0])], rows)
    # The figures that every row has come first, so that they keep their colours in every chart.
    figures = points.schema.with_role(Role.LATENCY, Role.AREA, Role.BOUND)
    figures.sort(key=lambda figure: figure.name not in FIGURES)
    figures = _in_each_unit(figures, rows)

    panels = []
    for parameter in differing:
        if panel := _effect_panel(parameter, _siblings(parameter, differing, rows), figures):
            panels.append(panel)
    if not panels:
        return None
    caption = (
        f"{points.name}: what each parameter does, relative to its first value. Each step is the "
        "geometric mean over the points that differ in nothing else."
    )
    return Scatter(name=chart_name("effects", points.name), caption=caption, panels=panels)


def allowance_chart(points: Table) -> Scatter | None:
    """Plot `acc_rej`, the number of rejections that a sampler allows for, against its effects.

    One effect is the chance of an outrun, in which a sampler needs more than that allowance.
    """
    other_columns = [name for name in points.naming if name != "acc_rej"]
    groups: dict[str, list[Row]] = {}
    for row in points.rows:
        if all(number(row, name) is not None for name in ("acc_rej", "outrun_log2", "cycles")):
            groups.setdefault(in_words(row, other_columns), []).append(row)
    lines = {name: rows for name, rows in groups.items() if len(rows) > 1}
    if not 0 < len(lines) <= MOST_SERIES:
        return None

    panels = []
    for column, title in (("outrun_log2", "log2 of the chance of an outrun"), ("cycles", "cycles")):
        series = []
        for colour, (name, rows) in enumerate(lines.items()):
            marks = sorted((_allowance_mark(row, column) for row in rows), key=lambda mark: mark.x)
            series.append(Series(name=name, style=Style.LINE, colour=colour, marks=marks))
        panels.append(
            Panel(x_title="acc_rej", y_title=title, series=series, log_x=False, log_y=False)
        )
    caption = f"{points.name}: a larger acc_rej makes an outrun rarer, and costs cycles."
    return Scatter(name=chart_name("acc-rej", points.name), caption=caption, panels=panels)


def breakdown_chart(table: Table, breakdown: Breakdown) -> Bars | None:
    """Plot each unit's share in percent, because the totals differ too much for one scale."""
    if len(table.rows) > _MOST_BARS:
        return None
    bars = []
    for row in table.rows:
        values = [str(row[name]) for name in table.naming if row[name] is not None]
        bars.append(", ".join(values)[:_LONGEST_BAR_NAME])
    parts = {
        unit: [_percentage(row, column, breakdown.figure) for row in table.rows]
        for column, unit in breakdown.units(table).items()
    }
    return Bars(
        name=chart_name(breakdown.chart_name, table.name),
        caption=f"{table.name}: {table.subject}.",
        x_title=f"{table.subject}, %",
        y_title=", ".join(table.naming),
        bars=bars,
        parts=parts,
    )


def _in_each_unit(figures: list[Figure], rows: list[Row]) -> list[Figure]:
    """List each figure once for every unit that the rows count it in, such as LUTs and LUT4s."""
    in_units: list[Figure] = []
    for figure in figures:
        units = [as_counted(figure, row) for row in rows if row.get(figure.name) is not None]
        in_units += dict.fromkeys(units or [figure])
    return in_units


def _siblings(parameter: str, differing: list[str], rows: list[Row]) -> list[Siblings]:
    """Group the rows that differ in this parameter alone. Rows without a sibling are left out."""
    free = (parameter, *_SET_BY_LEVEL) if parameter == "level" else (parameter,)
    fixed = [name for name in differing if name not in free]
    groups: dict[tuple[Cell, ...], Siblings] = {}
    for row in rows:
        if row[parameter] is not None:
            group = groups.setdefault(tuple(row[name] for name in fixed), {})
            group.setdefault(row[parameter], row)
    return [group for group in groups.values() if len(group) > 1]


def _effect_panel(parameter: str, groups: list[Siblings], figures: list[Figure]) -> Panel | None:
    distinct_values = {value for group in groups for value in group}
    values = sorted(distinct_values, key=lambda value: (isinstance(value, str), value))
    if not 1 < len(values) <= MOST_LABELS:
        return None

    series = []
    for colour, figure in enumerate(figures):
        marks = [Mark(x=0, y=1, name=f"{parameter}={values[0]}")]
        ratio = 1.0
        for position, (before, after) in enumerate(pairwise(values), start=1):
            step = _mean_ratio(groups, figure, before, after)
            if step is None:
                break
            ratio *= step
            name = f"{parameter}={after}: {figure.quantity} x {ratio:.3g}"
            marks.append(Mark(x=position, y=ratio, name=name))
        if len(marks) > 1:
            series.append(
                Series(name=figure.quantity, style=Style.LINE, colour=colour, marks=marks)
            )
    if not series:
        return None
    x_names = [str(value) for value in values]
    return Panel(
        x_title=parameter.replace("_", " "),
        y_title="ratio",
        series=series,
        log_x=False,
        x_names=x_names,
    )


def _mean_ratio(groups: list[Siblings], figure: Figure, before: Cell, after: Cell) -> float | None:
    """Return the factor by which a figure changes from one value of a parameter to the next."""
    ratios = []
    for group in groups:
        if before in group and after in group:
            old, new = _amount(group[before], figure), _amount(group[after], figure)
            if old > 0 and new > 0:
                ratios.append(new / old)
    return geometric_mean(ratios) if ratios else None


def _amount(row: Row, figure: Figure) -> float:
    """Return a row's figure, or zero if the row lacks it or counts it in another unit."""
    if as_counted(figure, row) != figure:
        return 0
    return number(row, figure.name) or 0


def _allowance_mark(row: Row, column: str) -> Mark:
    name = f"acc_rej={row['acc_rej']}: 2^{row['outrun_log2']}, {shown(row['cycles'])} cycles"
    return Mark(x=number(row, "acc_rej") or 0, y=number(row, column) or 0, name=name)


def _percentage(row: Row, part: str, whole: str) -> float:
    total = number(row, whole)
    if not total:
        return 0.0
    return 100 * (number(row, part) or 0) / total
