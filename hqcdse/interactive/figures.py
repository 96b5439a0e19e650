"""Plots of frames, as figures that a notebook shows and that the caller may go on to change."""

import io

import pandas as pd
from matplotlib.figure import Figure

from hqcdse.base.errors import choose
from hqcdse.interactive.sources import Source, combined_results, rows_of
from hqcdse.report.chosen_chart import PlotChoice, chosen_chart
from hqcdse.report.drawing import scatter_figure, style_for
from hqcdse.report.pages import PAGES
from hqcdse.results.metrics import METRICS
from hqcdse.results.query import Query
from hqcdse.results.record import Status

_NOTEBOOK_DPI = 110


class _ShownFigure(Figure):
    """A notebook shows a plain figure only once pyplot has drawn one, and this one always."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=_NOTEBOOK_DPI)
        return picture.getvalue()


def plot_results(source: Source, choice: PlotChoice, page_name: str) -> Figure:
    """Draw our rows, and the published ones if a frame has any."""
    page = PAGES[choose("page", page_name, PAGES)]
    results = combined_results([source])
    choice = choice.resolved(results.rows[0])
    query = Query(metrics=[name for name in choice.columns if name in METRICS])
    rows = query.resolved(results.rows, results.schema).select(results.rows)
    if isinstance(source, pd.DataFrame):
        rows += [row for row in rows_of(source) if row["status"] == Status.PUBLISHED]
    chart = chosen_chart(rows, results.schema, choice)
    with style_for(chart, page):
        return scatter_figure(chart, page, _ShownFigure)
