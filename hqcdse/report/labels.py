"""Writes the marks' labels with textalloc, where they cover nothing, with a line to each mark.

A label that finds no such place is left out.
"""

import itertools
from typing import TYPE_CHECKING, Any

from hqcdse.report.chart_types import Mark, Panel, Style

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_OBSTACLES = 300  # of one series
_MARK_RADIUS = 4  # in points
_LINE_STEPS = (
    9  # The labels of horizontal lines start at this many places, so that they stay apart.
)


def label_marks(axes: "Axes", panel: Panel, font_size: float) -> None:
    """Write the labels of a panel that has been drawn. `font_size` is in points."""
    labelled = [mark for mark in _placed_marks(axes, panel) if mark.label]
    if not labelled:
        return
    import numpy as np
    import textalloc

    obstacles = [
        mark
        for series in panel.series
        if series.style not in (Style.NO_AREA, Style.PREDICTED)
        for mark in series.marks[:_MOST_OBSTACLES]
    ]
    steps = _front_steps(panel)
    # The library would let each line that it draws widen the axes, and so move what it has placed.
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    to_avoid: dict[str, Any] = {}
    if obstacles:
        to_avoid["x_scatter"] = [mark.x for mark in obstacles]
        to_avoid["y_scatter"] = [mark.y for mark in obstacles]
        to_avoid["scatter_sizes"] = np.full(len(obstacles), _MARK_RADIUS**2)
    if steps:
        to_avoid["x_lines"] = [[start.x, end.x, end.x] for start, end in steps]
        to_avoid["y_lines"] = [[start.y, start.y, end.y] for start, end in steps]
    textalloc.allocate(
        axes,
        [mark.x for mark in labelled],
        [mark.y for mark in labelled],
        [mark.label for mark in labelled],
        **to_avoid,
        textsize=font_size,
        min_distance=0.02,
        max_distance=0.16,
        nbr_candidates=400,
        linecolor="grey",
        linewidth=0.4,
        draw_all=False,
        avoid_label_lines_overlap=True,
        avoid_crossing_label_lines=True,
        plot_kwargs={"zorder": 1},
    )


def _placed_marks(axes: "Axes", panel: Panel) -> list[Mark]:
    """List the marks. One that is a horizontal line gets a point on that line."""
    to_data = (axes.transAxes + axes.transData.inverted()).transform
    marks = []
    for series in panel.series:
        for index, mark in enumerate(series.marks):
            if series.style is Style.NO_AREA:
                x, _ = to_data(((1 + index % _LINE_STEPS) / (_LINE_STEPS + 1), 0))
                mark = Mark(x=x, y=mark.y, label=mark.label)
            marks.append(mark)
    return marks


def _front_steps(panel: Panel) -> list[tuple[Mark, Mark]]:
    fronts = [series for series in panel.series if series.style in (Style.FRONT, Style.FRONT_LINE)]
    return [step for front in fronts for step in itertools.pairwise(front.marks[:_MOST_OBSTACLES])]
