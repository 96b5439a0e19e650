"""One HTML page that needs no other file, and its plots as files of their own."""

from collections.abc import Callable
from importlib import resources

from hqcdse.base.templates import render
from hqcdse.report.chart_types import Chart
from hqcdse.report.contents import Report
from hqcdse.report.drawing import svg
from hqcdse.report.explorer import best_points, explorer_data
from hqcdse.report.tables import TableKind
from hqcdse.results.record import Status
from hqcdse.results.store import LOGS, REPORT

Draw = Callable[[Chart], str]
Documents = dict[str, list[str]]  # for each point's label, the names of its files among the logs


def html_page(report: Report, draw: Draw = svg, documents: Documents | None = None) -> str:
    """Return the page. `draw` turns a chart into SVG, and may take it from a cache."""
    point_tables = [table for table in report.tables if table.kind is TableKind.POINTS]
    ours = [row for table in point_tables for row in table.rows]
    return render(
        "report/page.html",
        report=report,
        draw=draw,
        documents=documents or {},
        logs=LOGS,
        best_points=best_points,
        explorer_data=explorer_data,
        plotly=_plotly() if point_tables else None,
        points=len(ours),
        passed=sum(row["status"] == Status.OK for row in ours),
    )


def _plotly() -> str:
    """Return plotly.js, from the package of its makers."""
    return (resources.files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")


def page_files(report: Report, draw: Draw, documents: Documents) -> dict[str, str]:
    """Return the texts of the page and of its plots, by their names in a results folder."""
    plots: dict[str, str] = {}

    def draw_and_keep(chart: Chart) -> str:
        return plots.setdefault(plot_file(chart), draw(chart))

    page = html_page(report, draw_and_keep, documents)
    return plots | {REPORT: page}


def plot_file(chart: Chart) -> str:
    """Return the name of a chart's file in a results folder."""
    return f"{chart.name}.svg"
