"""What a report holds, in any format."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from hqcdse.base.errors import excerpt, folded
from hqcdse.report.chart_types import Chart
from hqcdse.report.chosen_chart import PlotChoice, chosen_chart
from hqcdse.report.front_charts import comparison_chart, latency_area_chart
from hqcdse.report.own_block_table import own_block_table
from hqcdse.report.parameter_charts import allowance_chart, breakdown_chart, effects_chart
from hqcdse.report.point_tables import BREAKDOWNS, breakdown_table, point_table
from hqcdse.report.published_tables import comparison_table, kind_of_results, published_tables
from hqcdse.report.tables import Table, TableKind, describe
from hqcdse.results.comparison import Comparison, comparisons, marked
from hqcdse.results.input_warnings import warn
from hqcdse.results.metrics import METRICS
from hqcdse.results.published import PUBLISHED_SCHEMA, SUBJECT
from hqcdse.results.query import Query
from hqcdse.results.record import Status
from hqcdse.results.row import Row, aligned, by_design
from hqcdse.results.store import Results
from hqcdse.results.user_rows import is_added
from hqcdse.results.works import Work, cited_by

# The columns in which `hqcdse published` looks for a user's words.
_SEARCHED_COLUMNS = ("design", "source", "citation", "table", "variant", "scheme", "function")


@dataclass(frozen=True)
class Section:
    """A table and its charts. Most formats have no charts, so they are made only on demand."""

    table: Table
    chart_makers: Sequence[Callable[[], Chart | None]] = ()

    @property
    def charts(self) -> list[Chart]:
        """The charts for which the table has enough data."""
        made = [make_chart() for make_chart in self.chart_makers]
        return [chart for chart in made if chart is not None]


@dataclass(frozen=True, kw_only=True)
class Report:
    """The answer of a command, ready to be written in any format."""

    name: str
    rows: list[Row]  # what the formats json and csv write
    sections: list[Section]  # what the other formats write
    skipped: list[dict[str, str]] = field(default_factory=list)
    chosen_chart: Chart | None = None  # the one that the user asked for, in place of the usual ones
    generable: Collection[str] = ()  # the designs for which the page gives `hqcdse generate`

    @property
    def tables(self) -> list[Table]:
        """The table of each section."""
        return [section.table for section in self.sections]

    @property
    def charts(self) -> list[Chart]:
        """The chosen chart, or else the charts of all the sections."""
        if self.chosen_chart:
            return [self.chosen_chart]
        return [chart for section in self.sections for chart in section.charts]

    @property
    def comparison_charts(self) -> list[Chart]:
        """The charts that have published points in them."""
        if self.chosen_chart:
            return []
        charts = []
        for section in self.sections:
            if section.table.kind is TableKind.COMPARISON:
                charts += section.charts
        return charts

    @property
    def works(self) -> list[Work]:
        """The works that the tables cite."""
        return cited_by([row for table in self.tables for row in table.rows])


def results_report(
    results: Results,
    query: Query | None = None,
    published: Sequence[Row] = (),
    brief: bool = True,
    plot: PlotChoice | None = None,
) -> Report:
    """Report on the rows that the query selects. A `brief` report has only the main columns."""
    query = query or Query()
    if plot:
        plot = plot.resolved(results.rows[0])
        query = replace(
            query, metrics=[*query.metrics, *(name for name in plot.columns if name in METRICS)]
        )
    query = query.resolved(results.rows, results.schema)
    rows = query.select(results.rows)
    sections = []
    all_comparisons = []
    for design, group in by_design(rows).items():
        found = comparisons(group, list(published))
        sections += _design_sections(design, group, found, query, brief=brief)
        all_comparisons += found
    _name_unused_rows(published, all_comparisons)
    if published and rows:
        rows = _with_published_rows(rows, all_comparisons, query)
    chart = chosen_chart(rows, query.schema, plot) if plot else None
    return Report(
        name=results.name, rows=rows, sections=sections, skipped=results.skipped, chosen_chart=chart
    )


def published_report(rows: list[Row], query: Query, words: Sequence[str] = ()) -> Report:
    """Report on the published rows that mention all the words and that the query selects."""
    query = query.resolved(rows, PUBLISHED_SCHEMA)
    selected = query.select([row for row in rows if _mentions_all(row, words)])
    sections = [Section(table) for table in published_tables(selected, query)]
    name = f"{kind_of_results(selected).capitalize()} results"
    return Report(name=name, rows=selected, sections=sections)


def _design_sections(
    design: str, rows: list[Row], found: list[Comparison], query: Query, *, brief: bool
) -> list[Section]:
    points = point_table(design, rows, query.schema, brief=brief)
    sorted_figure = query.schema.figure(query.sort_column or "")
    if sorted_figure and sorted_figure.name not in points.columns:
        points = replace(points, columns=[*points.columns, sorted_figure.name])
    predicted = [row for row in rows if row["status"] == Status.PREDICTED]
    chart_makers = [
        partial(latency_area_chart, points, predicted),
        partial(effects_chart, points),
        partial(allowance_chart, points),
    ]
    sections = [Section(points, chart_makers)]
    if changes := own_block_table(points):
        sections.append(Section(changes))
    for comparison in found:
        table = comparison_table(comparison, query)
        sections.append(Section(table, [partial(comparison_chart, comparison, query.schema)]))
    for breakdown in BREAKDOWNS:
        if shares := breakdown_table(points, breakdown):
            sections.append(Section(shares, [partial(breakdown_chart, shares, breakdown)]))
    return sections


def _name_unused_rows(published: Sequence[Row], found: list[Comparison]) -> None:
    """Warn of each row that a user has added, and that no comparison shows."""
    used = {id(row) for comparison in found for row in comparison.theirs}
    for row in published:
        if id(row) not in used and is_added(row):
            task = describe(row, ["design", "level", "n", "operations", "function", "method"])
            warn(
                f"The added row {excerpt(str(row['source']))} is not used, because none of the "
                f"points shown has its design and task ({task})."
            )


def _with_published_rows(ours: list[Row], found: list[Comparison], query: Query) -> list[Row]:
    """Add the published rows of the comparisons to ours, and rank them all together."""
    distinct = {}
    for comparison in found:
        for published in comparison.theirs:
            row = marked(published, reference=comparison.ours[0])
            distinct[tuple(row.items())] = row
    rows = [marked(row, reference=row) for row in ours] + list(distinct.values())
    return query.ranked(aligned(rows, {*query.schema.inputs, *SUBJECT}))


def _mentions_all(row: Row, words: Sequence[str]) -> bool:
    text = folded(" ".join(str(row[name] or "") for name in _SEARCHED_COLUMNS))
    return all(folded(word) in text for word in words)
