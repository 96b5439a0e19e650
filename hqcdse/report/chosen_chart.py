"""The chart that a user asks for: any two figures, with colour, marker and panels by any column."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from statistics import quantiles

from hqcdse.base.errors import InputError
from hqcdse.base.parameter_sets import TRADED_FIGURES
from hqcdse.report.chart_types import Evidence, Mark, Panel, Scatter, Series, Style, chart_name
from hqcdse.report.evidence import evidence_of
from hqcdse.report.front_charts import published_name
from hqcdse.report.point_tables import naming_columns
from hqcdse.report.tables import describe, shown
from hqcdse.report.wording import Labeller, cell_in_words
from hqcdse.results.bases import clock_bases
from hqcdse.results.conditions import column_named
from hqcdse.results.devices import as_counted
from hqcdse.results.metrics import rests_on_clock
from hqcdse.results.parameter_sets import own_set_notes
from hqcdse.results.pareto import AxisChooser
from hqcdse.results.record import Status
from hqcdse.results.row import Cell, Row, number
from hqcdse.results.schema import Schema

_MOST_GROUPS = 9  # of colours, of markers or of panels
_RANGES = 5  # A column with more numbers than that is cut into this many ranges.
_MOST_LABELLED = 16  # A panel with more of our points labels only those on a front.
_LOGARITHMIC_FROM = 10  # the ratio of an axis's greatest value to its least


@dataclass(frozen=True, kw_only=True)
class PlotChoice:
    """The columns that a user has named. Those left out have their usual choice."""

    x: str | None = None
    y: str | None = None
    colour: str | None = None
    marker: str | None = None
    panels: str | None = None

    @property
    def columns(self) -> list[str]:
        """The columns that were named."""
        return [column for column in astuple(self) if column]

    def resolved(self, row: Row) -> "PlotChoice":
        """Return the choice with the true names of its columns."""
        names = {key: column_named(name, row) for key, name in vars(self).items() if name}
        return replace(self, **names)


class _Groups:
    """Sorts our rows by their values in one column, or else puts them all in one group."""

    def __init__(self, option: str, column: str | None, rows: list[Row]) -> None:
        self._column = column
        values = {row.get(column) for row in rows} if column else set()
        numbers = sorted(value for value in values if isinstance(value, int | float))
        self._limits: list[float] = []
        if len(values) <= _MOST_GROUPS:
            self._values = [*numbers, *sorted(values - set(numbers), key=str)]
            self.names = [cell_in_words(str(column), value) for value in self._values]
        elif len(numbers) == len(values):
            self._limits = quantiles(numbers, n=_RANGES)
            ranges = [
                [each for each in numbers if self._range_of(each) == i] for i in range(_RANGES)
            ]
            self.names = [
                f"{cell_in_words(str(column), each[0])} to {shown(each[-1], False)}"
                for each in ranges
            ]
        else:
            raise InputError(
                f"--{option}: {column} has {len(values):,} values, and at most {_MOST_GROUPS} "
                "can be told apart; choose fewer rows with --where"
            )

    def index_of(self, row: Row) -> int | None:
        """Return the number of a row's group, or None if it belongs to none."""
        if self._column is None:
            return 0
        value: Cell = row.get(self._column)
        if self._limits and isinstance(value, int | float):
            return self._range_of(value)
        return self._values.index(value) if not self._limits and value in self._values else None

    def _range_of(self, value: float) -> int:
        return sum(value > limit for limit in self._limits)


def chosen_chart(rows: list[Row], schema: Schema, choice: PlotChoice) -> Scatter:
    """Plot the rows. Figures in different units, such as LUTs and LUT4s, get different panels."""
    ours = [row for row in rows if row["status"] != Status.PUBLISHED]
    x, y = _axes(ours, schema, choice)
    ours = [row for row in ours if number(row, x) is not None and number(row, y) is not None]
    if not ours:
        raise InputError(f"there is nothing to plot: no row of ours has numbers for {x} and {y}")
    theirs = [row for row in rows if row["status"] == Status.PUBLISHED]
    theirs = [row for row in theirs if number(row, x) is not None and number(row, y) is not None]

    several_designs = len({row["design"] for row in ours}) > 1
    colour = choice.colour or ("design" if several_designs else None)
    colours = _Groups("colour", colour, ours)
    # Without a column of their own, markers repeat the colours, which grey print would lose.
    markers = _Groups("marker", choice.marker, ours) if choice.marker else colours
    panel_groups = _Groups("panels", choice.panels, ours)

    def panel_of(row: Row) -> tuple[int | None, str, str]:
        return panel_groups.index_of(row), _quantity(x, row, schema), _quantity(y, row, schema)

    shown_otherwise = (colour, choice.marker, choice.panels)
    naming = [name for name in naming_columns(ours, schema) if name not in shown_otherwise]
    plotter = _Plotter(x, y, schema, naming, colours.index_of, markers.index_of)
    panels = []
    for key in sorted({panel_of(row) for row in ours}):
        group, x_title, y_title = key
        placed = [row for row in ours if panel_of(row) == key]
        series = plotter.our_series(placed)
        series += plotter.published_series([row for row in theirs if panel_of(row) == key])
        marks = [mark for each in series for mark in each.marks]
        panel = Panel(
            title=panel_groups.names[group or 0] if choice.panels else "",
            x_title=_with_clock(x_title, x, placed),
            y_title=_with_clock(y_title, y, placed),
            series=series,
            log_x=_is_wide([mark.x for mark in marks]),
            log_y=_is_wide([mark.y for mark in marks]),
        )
        panels.append(panel)

    legend = _legend(colours, markers)
    key_lines = [*plotter.key, *own_set_notes(ours)]
    if all(row["status"] == Status.PREDICTED for row in ours):
        panels = [replace(panel, series=_as_only_predicted(panel.series)) for panel in panels]
        legend = _as_only_predicted(legend)
        key_lines.append("Our points are predictions. None was built or verified.")
    return Scatter(
        name=chart_name("plot", y, x),
        caption=f"{schema.heading(y)} against {schema.heading(x)}.",
        panels=panels,
        legend=legend,
        key=key_lines,
    )


class _Plotter:
    """Turns rows into series, and gathers the key to their labels."""

    def __init__(
        self,
        x: str,
        y: str,
        schema: Schema,
        naming: list[str],
        colour_of: Callable[[Row], int | None],
        marker_of: Callable[[Row], int | None],
    ) -> None:
        self._x, self._y = x, y
        self._schema = schema
        self._naming = naming
        self._colour_of, self._marker_of = colour_of, marker_of
        self._labeller = Labeller()
        self._published: list[str] = []

    @property
    def key(self) -> list[str]:
        numbered = [f"{index}  {name}" for index, name in enumerate(self._published, start=1)]
        return self._labeller.key + numbered

    def our_series(self, rows: list[Row]) -> list[Series]:
        labelled = [row for row in rows if row["status"] != Status.PREDICTED]
        if len(labelled) > _MOST_LABELLED:
            labelled = [row for row in labelled if row["pareto"]]
        texts = (
            self._labeller.labels(labelled, self._naming) if len(labelled) <= _MOST_LABELLED else []
        )
        labels = dict(zip(map(id, labelled), texts, strict=False))

        marks: dict[Series, list[Mark]] = {}
        for row in rows:
            is_predicted = row["status"] == Status.PREDICTED
            look = Series(
                name="",
                style=Style.PREDICTED if is_predicted else Style.POINTS,
                colour=self._colour_of(row) or 0,
                marker=self._marker_of(row),
                evidence=evidence_of(row, (self._x, self._y), self._schema),
                marks=(),
            )
            name = describe(row, self._naming) or str(row["design"])
            marks.setdefault(look, []).append(self._mark(row, name, labels.get(id(row), "")))
        return [replace(look, marks=each) for look, each in marks.items()]

    def published_series(self, rows: list[Row]) -> list[Series]:
        marks = []
        for row in rows:
            name = published_name(row, job={})
            if row.get("unlike"):
                name += f"; unlike ours: {row['unlike']}"
            self._published.append(name)
            marks.append(self._mark(row, name, str(len(self._published))))
        return [Series(name="published", style=Style.UNLIKE, marks=marks)] if marks else []

    def _mark(self, row: Row, name: str, label: str) -> Mark:
        x, y = number(row, self._x) or 0, number(row, self._y) or 0
        return Mark(x=x, y=y, name=f"{name}: {shown(x)}, {shown(y)}", label=label)


def _as_only_predicted(all_series: list[Series]) -> list[Series]:
    """Make predictions the main points, since no built point needs to stand out from them."""
    restyled = []
    for series in all_series:
        if series.style in (Style.PREDICTED, Style.POINTS, Style.SHAPE):
            series = replace(series, style=Style.ONLY_PREDICTED, evidence=Evidence.MEASURED)
        restyled.append(series)
    return restyled


def _axes(rows: list[Row], schema: Schema, choice: PlotChoice) -> tuple[str, str]:
    chooser = AxisChooser(schema)
    area = next(filter(None, map(chooser.area, rows)), None)
    latency = next(filter(None, map(chooser.latency, rows)), None)
    return choice.x or (area.name if area else "lut"), choice.y or (
        latency.name if latency else "cycles"
    )


def _quantity(column: str, row: Row, schema: Schema) -> str:
    figure = schema.figure(column)
    if figure is None:
        return column.replace("_", " ")
    if column in ("lut", "cycles", "gate_equivalents", *TRADED_FIGURES):
        return as_counted(figure, row).quantity
    heading = figure.heading.replace("_", " ")
    counts_lut4s = "LUT4" in as_counted(schema.figure("lut") or figure, row).quantity
    if counts_lut4s and "lut" in heading.lower():
        return f"{heading}, in LUT4s"
    return f"cycles of {heading}" if column == f"cycles_{heading}" else heading


def _with_clock(title: str, column: str, rows: list[Row]) -> str:
    bases = clock_bases(rows)
    return (
        f"{title}; our clock: {' or '.join(bases)}" if bases and rests_on_clock(column) else title
    )


def _is_wide(values: list[float]) -> bool:
    return min(values) > 0 and max(values) >= _LOGARITHMIC_FROM * min(values)


def _legend(colours: _Groups, markers: _Groups) -> list[Series]:
    """Return an entry for each colour, and one for each marker if those say something else."""
    entries = []
    for index, name in enumerate(colours.names):
        marker = index if markers is colours else None
        style = Style.POINTS if markers is colours else Style.SWATCH
        entries.append(Series(name=name, style=style, colour=index, marker=marker, marks=()))
    if markers is not colours:
        for index, name in enumerate(markers.names):
            entries.append(Series(name=name, style=Style.SHAPE, marker=index, marks=()))
    return entries
