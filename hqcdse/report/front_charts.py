"""Charts of latency against area: our Pareto fronts, alone and beside published points."""

from dataclasses import replace

from hqcdse.report.chart_types import (
    MOST_LABELS,
    MOST_SERIES,
    Evidence,
    Mark,
    Panel,
    Scatter,
    Series,
    Style,
    chart_name,
)
from hqcdse.report.evidence import evidence_of
from hqcdse.report.point_tables import naming_columns
from hqcdse.report.published_tables import job_words, kind_of_results, variant
from hqcdse.report.tables import Table, describe, shown
from hqcdse.report.wording import Labeller, shared_terms, task_in_words
from hqcdse.results.bases import NOT_STATED, clock_bases, is_remeasured, is_software
from hqcdse.results.comparison import OURS, Aspect, Comparison, caveats
from hqcdse.results.devices import as_counted, other_technology
from hqcdse.results.figures import Figure, Role
from hqcdse.results.pareto import AxisChooser, Contest, contests
from hqcdse.results.row import Row, job_design, number
from hqcdse.results.schema import Schema
from hqcdse.results.works import source_label

_HARDWARE_LEGEND = {
    Style.ALIKE: "published",
    Style.UNLIKE: "published, another area tool",
    Style.REMEASURED: "their RTL, remeasured",
    Style.REMEASURED_UNLIKE: "their RTL, remeasured by another tool",
    Style.NO_AREA: "published, no area",
}
_SOFTWARE_LEGEND = {Style.UNLIKE: "published", Style.NO_AREA: "published, no RAM given"}


def latency_area_chart(points: Table, predicted: list[Row]) -> Scatter | None:
    """Plot a design's fronts, with a panel for each pair of a latency and an area that it has."""
    chooser = AxisChooser(points.schema)
    plotter = _FrontPlotter(points.schema, naming=points.naming, labelled_by=points.naming)
    all_contests = contests(points.rows, points.schema)
    predicted_marks: dict[tuple[Figure, Figure], list[Mark]] = {}
    for row in predicted:
        latency, area = chooser.latency(row), chooser.area(row)
        if latency and area:
            mark = Mark(x=_amount(row, area.name), y=_amount(row, latency.name))
            predicted_marks.setdefault((latency, area), []).append(mark)

    panels = []
    measured_axes = [(contest.latency, contest.area) for contest in all_contests]
    for latency, area in dict.fromkeys([*measured_axes, *predicted_marks]):
        series = []
        if marks := predicted_marks.get((latency, area)):
            series.append(Series(name="", style=Style.PREDICTED, marks=marks))
        series += plotter.series(all_contests, latency=latency, area=area, y_column=latency.name)
        if series:
            panels.append(Panel(x_title=area.quantity, y_title=latency.quantity, series=series))
    if not panels:
        return None
    shared_task = task_in_words(" ".join(shared_terms([row["task"] for row in points.rows])))
    area_bases = dict.fromkeys(str(row["area_basis"]) for row in points.rows if row["area_basis"])
    caption = (
        f"{points.name}{f' ({shared_task})' if shared_task else ''}: latency against area. A line "
        "is the Pareto front of the points that do one job, and pale points lie behind it."
    )
    if area_bases:
        caption += f" Area: {' or '.join(area_bases)}."
    name = chart_name("latency-area", points.name)
    return Scatter(name=name, caption=caption, panels=panels, key=plotter.key)


def comparison_chart(comparison: Comparison, schema: Schema) -> Scatter | None:
    """Plot our fronts for one job beside the published points, which are numbered."""
    all_contests = contests(comparison.ours, schema)
    comparable = [
        contest
        for contest in all_contests
        if any(row.get(contest.area.name) for row in comparison.theirs)
    ]
    if not comparable:
        return None
    latency, area = comparable[0].latency, comparable[0].area
    reference = comparable[0].rows[0]
    theirs = [row for row in comparison.theirs if _can_be_plotted(row, reference, area)]
    names = [published_name(row, comparison.job) for row in theirs]
    ours = [row for contest in comparable for row in contest.rows]
    plotter = _FrontPlotter(
        schema,
        naming=naming_columns(comparison.ours, schema),
        labelled_by=["preset"],
        prefix=OURS,
        with_clocks=not is_software(reference),
    )

    panels = []
    for their_column, y_title in _published_latencies(ours).items():
        marks: dict[Style, list[Mark]] = {style: [] for style in _HARDWARE_LEGEND}
        for index, (row, name) in enumerate(zip(theirs, names, strict=True), start=1):
            if value := number(row, their_column):
                hover = plotter.hover_text(name, row)
                mark = Mark(x=_amount(row, area.name), y=value, name=hover, label=str(index))
                marks[_published_style(row, reference, area)].append(mark)
        our_column = latency.name if their_column == "cycles" else their_column
        our_series = plotter.series(all_contests, latency=latency, area=area, y_column=our_column)
        has_points = any(marks[style] for style in marks if style is not Style.NO_AREA)
        if not our_series or not has_points:
            continue
        legend = _SOFTWARE_LEGEND if is_software(reference) else _HARDWARE_LEGEND
        series = [
            Series(name=name, style=style, marks=marks[style])
            for style, name in legend.items()
            if marks[style]
        ]
        panels.append(Panel(x_title=area.quantity, y_title=y_title, series=series + our_series))
    if not panels:
        return None

    job = ", ".join(job_words(comparison))
    name_words = list(comparison.job.values())
    if comparison.technology:
        name_words.append(comparison.technology)
    key = []
    for index, (row, name) in enumerate(zip(theirs, names, strict=True), start=1):
        clock = "" if is_software(reference) else _clock_remark([row])
        key.append(f"{index}  {name}; {clock}" if clock else f"{index}  {name}")
    subject = f"{comparison.design} ({job})" if job else comparison.design
    return Scatter(
        name=chart_name("published", comparison.design, *name_words),
        caption=(
            f"{subject} beside {kind_of_results(theirs)} results. "
            "The table says where a comparison is unlike."
        ),
        panels=panels,
        key=plotter.key + key,
    )


class _FrontPlotter:
    """Turns contests into series. `naming` names a point on hover, and `labelled_by` beside it."""

    def __init__(
        self,
        schema: Schema,
        *,
        naming: list[str],
        labelled_by: list[str],
        prefix: str = "",
        with_clocks: bool = False,
    ) -> None:
        chooser = AxisChooser(schema)
        self._schema = schema
        self._labeller = Labeller()
        self._hover_figures = [*chooser.latencies, *schema.with_role(Role.TIME), *chooser.areas]
        self._naming = naming
        self._labelled_by = labelled_by
        self._prefix = prefix
        self._with_clocks = with_clocks  # whether the legend gives the bases of the clocks

    @property
    def key(self) -> list[str]:
        """The lines that explain the letters among the labels."""
        return self._labeller.key

    def series(
        self, all_contests: list[Contest], *, latency: Figure, area: Figure, y_column: str
    ) -> list[Series]:
        """Return the series of the contests in this latency and area, with `y_column` upwards."""
        designs = list(dict.fromkeys(row["design"] for each in all_contests for row in each.rows))
        series = []
        for colour, contest in enumerate(all_contests):
            if (contest.latency, contest.area) != (latency, area):
                continue
            placed = [row for row in contest.rows if row.get(y_column) and row[area.name]]
            placed.sort(key=lambda row: _amount(row, area.name))
            marks = self._marks(placed, area.name, y_column)
            name = self._legend_text(contest, all_contests)
            if len(designs) == 1:
                look = Series(name=name, style=Style.FRONT, colour=colour, marks=())
                series += self._on_and_behind(look, placed, marks, y_column)
                continue

            # A user's block and ours share the front, and each design has a marker of its own.
            front = [marks[id(row)] for row in placed if row["pareto"]]
            line = [Mark(x=mark.x, y=mark.y) for mark in front]
            series.append(Series(name=name, style=Style.FRONT_LINE, colour=colour, marks=line))
            for marker, design in enumerate(designs):
                shade = marker if len(all_contests) == 1 else colour
                look = Series(
                    name=str(design), style=Style.POINTS, colour=shade, marker=marker, marks=()
                )
                rows = [row for row in placed if row["design"] == design]
                series += self._on_and_behind(look, rows, marks, y_column)
        return series

    def _on_and_behind(
        self, look: Series, rows: list[Row], marks: dict[int, Mark], y_column: str
    ) -> list[Series]:
        """Split rows into those behind the front and those on it. The last series has the name."""
        groups: dict[tuple[bool, Evidence], list[Mark]] = {}
        for row in sorted(rows, key=lambda row: bool(row["pareto"])):
            evidence = evidence_of(row, [y_column], self._schema)
            groups.setdefault((bool(row["pareto"]), evidence), []).append(marks[id(row)])
        series = [
            replace(
                look,
                name="",
                style=look.style if on_front else Style.BEHIND,
                evidence=evidence,
                marks=each,
            )
            for (on_front, evidence), each in groups.items()
        ]
        return [*series[:-1], *(replace(last, name=look.name) for last in series[-1:])]

    def _marks(self, rows: list[Row], x_column: str, y_column: str) -> dict[int, Mark]:
        """Return each row's mark by the row's identity. Fronts and users' own blocks get labels."""
        labelled = [row for row in rows if row["pareto"] or row.get("implements")]
        labels = {}
        if len(labelled) <= MOST_LABELS:
            naming = [name for name in self._labelled_by if name != "design"]
            labels = dict(
                zip(map(id, labelled), self._labeller.labels(labelled, naming), strict=True)
            )
        return {
            id(row): Mark(
                x=_amount(row, x_column),
                y=_amount(row, y_column),
                name=self.hover_text(describe(row, self._naming) or str(row["design"]), row),
                label=labels.get(id(row), ""),
            )
            for row in rows
        }

    def hover_text(self, name: str, row: Row) -> str:
        """Return a point's name, followed by its latency and its area."""
        amounts = []
        for figure in self._hover_figures:
            if not row.get(figure.name):
                continue
            amount = f"{shown(row[figure.name])} {as_counted(figure, row).quantity}"
            if figure.role is Role.TIME:
                amount += f" ({_clock_remark([row])})"
            amounts.append(amount)
        if row.get("mhz_least"):
            spread = f"{shown(row['mhz_least'])} to {shown(row['mhz_most'])} MHz"
            amounts.append(f"the median of {row['repeat_count']} runs at {spread}")
        return f"{name}: {', '.join(amounts)}"

    def _legend_text(self, contest: Contest, all_contests: list[Contest]) -> str:
        """Name a front by what sets it apart from the others."""
        if len(all_contests) > MOST_SERIES:
            return ""
        first = contest.rows[0]
        shared = shared_terms([other.rows[0]["task"] for other in all_contests])
        text = task_in_words(first["task"], leave_out=shared)
        if self._prefix:
            text = f"{self._prefix}, {text}" if text else self._prefix
        elif not text:
            text = job_design(first) if len(all_contests) > 1 else "Pareto front"

        remarks = []
        if len({other.rows[0]["area_basis"] for other in all_contests}) > 1:
            remarks.append(str(first["area_basis"] or NOT_STATED))
        if contest.family and len({other.family for other in all_contests}) > 1:
            remarks.append(contest.family)
        if (
            self._with_clocks
            and len(clock_bases(row for each in all_contests for row in each.rows)) > 1
        ):
            remarks.append(_clock_remark(contest.rows))
        return f"{text} ({', '.join(remarks)})" if any(remarks) else text


def _amount(row: Row, column: str) -> float:
    return number(row, column) or 0


def _clock_remark(rows: list[Row]) -> str:
    """Say what the rows' clocks rest on, or return no text if they have none."""
    bases = clock_bases(rows)
    return f"clock: {' or '.join(bases)}" if bases else ""


def _published_latencies(ours: list[Row]) -> dict[str, str]:
    """Return the published columns that get a panel, each with the title of its axis."""
    if is_software(ours[0]):
        return {"cycles": "our instructions, and published cycles"}
    time_title = "time (us)"
    bases = clock_bases(ours)
    if len(bases) == 1:
        time_title += f"; our clock: {bases[0]}"
    elif bases:
        time_title += "; clocks as in the legend"
    return {"cycles": "cycles", "time_us": time_title}


def _can_be_plotted(published: Row, reference: Row, area: Figure) -> bool:
    """Say whether a row has a place in our plot, for which its area must be in our unit.

    Hardware's cycles alone say too little, since they may be at any clock and any area.
    """
    if other_technology(published) != other_technology(reference):
        return False
    if published["time_us"]:
        return True
    return bool(published["cycles"] and (published.get(area.name) or is_software(reference)))


def _published_style(published: Row, reference: Row, area: Figure) -> Style:
    if not published.get(area.name):
        return Style.NO_AREA
    aspects = {caveat.aspect for caveat in caveats(reference, published)}
    if is_remeasured(published) and not is_software(reference):
        return Style.REMEASURED_UNLIKE if Aspect.AREA_TOOL in aspects else Style.REMEASURED
    if is_software(reference) or Aspect.AREA_TOOL in aspects:
        return Style.UNLIKE
    return Style.ALIKE


def published_name(row: Row, job: Row) -> str:
    """Name a published point by its source, and by what sets it apart within a job."""
    name = source_label(row)
    if details := variant(row, job):
        name += f", {details}"
    if row["table"]:
        name += f" ({row['table']})"
    return name
