"""Charts as SVG, PDF and PNG. Margins are fixed: automatic layout draws everything twice."""

import html
import io
import math
import re
import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hqcdse.base.job import sha256
from hqcdse.report.chart_types import Bars, Chart, Evidence, Mark, Panel, Scatter, Series, Style
from hqcdse.report.labels import label_marks
from hqcdse.report.pages import POINTS_PER_INCH, SCREEN, Page

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

IMAGE_FORMATS = ("pdf", "svg", "png")

# Lengths are in inches, and the sizes of fonts in points.
_RIGHT_MARGIN = 0.15
_TICK_SPACING = 0.62
_LINE_HEIGHT = 1.3  # in font sizes
_HANDLE_CHARACTERS = 9  # The marker of a legend's entry, with the gaps round it, is this wide.
_MOST_LINES_OF_A_NAME = 3
_MOST_MARKS_IN_SVG = (
    1500  # A larger series becomes a picture, or browsers would be slow to show it.
)

_COLOURS = 10  # in matplotlib's cycle
_MARKERS = "os^Dv<>Ph"
_MARKERS_OF_PREDICTIONS = "+x1234|_"  # They are mere strokes, unlike those of built points.
_HATCHES = ("", "///", "...", "\\\\\\", "xxx", "|||", "---", "ooo")  # They tell bars apart in grey.
# A unit's place in this list gives it the same colour in every plot.
_UNITS = ("multiplier", "shake", "sampler", "decoder", "encoder", "operands", "io", "control")
# Where a style names no colour and no marker, they are those of the series.
_LOOKS: dict[Style, dict[str, Any]] = {
    Style.FRONT: {"drawstyle": "steps-post", "linewidth": 1},
    Style.FRONT_LINE: {"drawstyle": "steps-post", "linewidth": 1, "marker": "", "color": "grey"},
    Style.POINTS: {"linestyle": ""},
    Style.SHAPE: {"linestyle": "", "color": "dimgrey"},
    Style.SWATCH: {"linewidth": 5, "marker": ""},
    Style.BEHIND: {"linestyle": "", "markersize": 4, "alpha": 0.45},
    Style.PREDICTED: {"linestyle": "", "marker": "+", "markersize": 3, "alpha": 0.3, "zorder": 1},
    Style.ONLY_PREDICTED: {"linestyle": "", "markersize": 7, "markeredgewidth": 1.4},
    Style.LINE: {"linewidth": 1, "markersize": 4},
    Style.ALIKE: {"linestyle": "", "marker": "*", "markersize": 10, "color": "black"},
    Style.REMEASURED: {"linestyle": "", "marker": "d", "markersize": 7, "color": "black"},
    Style.REMEASURED_UNLIKE: {"linestyle": "", "marker": "d", "markersize": 7, "color": "darkgrey"},
    Style.NO_AREA: {"color": "dimgrey", "linestyle": ":", "linewidth": 1},
    Style.UNLIKE: {
        "linestyle": "",
        "marker": "X",
        "markersize": 7,
        "color": "dimgrey",
        "markeredgewidth": 0,
    },
}
_FILLINGS = {Evidence.MEASURED: "full", Evidence.ESTIMATED: "none", Evidence.OWN_TESTBENCH: "left"}
# Without dates and versions, the same chart gives the same file.
_UNDATED: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": dict.fromkeys(("Creator", "Producer", "CreationDate")),
    "png": {"Software": None},
}


def image(chart: Chart, image_format: str, page: Page = SCREEN) -> bytes:
    """Draw a chart in one of `IMAGE_FORMATS`."""
    with style_for(chart, page):
        figure = _bars(chart, page) if isinstance(chart, Bars) else scatter_figure(chart, page)
        if image_format == "svg":
            for line in (line for axes in figure.axes for line in axes.lines):
                line.set_rasterized(len(line.get_path()) > _MOST_MARKS_IN_SVG)
        data = io.BytesIO()
        figure.savefig(data, format=image_format, dpi=200, metadata=_UNDATED[image_format])
    return data.getvalue()


def style_for(chart: Chart, page: Page) -> AbstractContextManager[None]:
    """Return a context in which matplotlib has the page's fonts, and takes all text as it is."""
    import matplotlib  # slow to load, and most formats have no plot

    return matplotlib.rc_context(
        {
            "font.family": [page.font, SCREEN.font],
            "font.size": page.font_size,
            "lines.markersize": 5.5,
            "pdf.fonttype": 42,
            "svg.fonttype": "none",
            "svg.hashsalt": chart.name,
            "text.parse_math": False,
        }
    )


def svg(chart: Chart, page: Page = SCREEN) -> str:
    """Draw a chart as SVG that can go into HTML, with each point's name as its title."""
    text = image(chart, "svg", page).decode()
    text = text[text.index("<svg") :]
    if isinstance(chart, Bars):
        return text
    for panel_index, panel in enumerate(chart.panels):
        for series_index, series in enumerate(panel.series):
            if series.style not in (Style.PREDICTED, Style.FRONT_LINE):
                group = f"{chart.name}-{panel_index}-{series_index}"
                text = _with_titles(text, group, series.marks)
    return text


def drawing_key(chart: Chart) -> str:
    """Return a key for the cache, which is equal for charts that would come out the same."""
    modules = [Path(__file__).with_name(name) for name in ("drawing.py", "labels.py", "pages.py")]
    code = [module.read_text("utf-8") for module in modules]
    inputs = [repr(chart), *code, *map(metadata.version, ("matplotlib", "textalloc"))]
    return sha256("\n".join(inputs).encode())


def _with_titles(text: str, group: str, marks: Sequence[Mark]) -> str:
    """Give a title to each marker of an SVG group. The markers are in the order of the marks."""
    start = text.find(f'<g id="{group}">')
    if start < 0:
        return text
    end = text.index("</g>", start)
    remaining_marks = iter(marks)

    def titled(marker: re.Match[str]) -> str:
        title = html.escape(next(remaining_marks).name)
        return f"{marker[1]}><title>{title}</title></use>"

    return text[:start] + re.sub(r"(<use [^>]*)/>", titled, text[start:end]) + text[end:]


def _figure(page: Page, height: float, kind: "type[Figure] | None" = None) -> "Figure":
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = (kind or Figure)(figsize=(page.width, height))
    FigureCanvasAgg(figure)  # Labels are measured on it.
    return figure


def _axes(figure: "Figure", *, left: float, bottom: float, width: float, height: float) -> "Axes":
    full_width, full_height = figure.get_size_inches()
    return figure.add_axes(
        (left / full_width, bottom / full_height, width / full_width, height / full_height)
    )


def _inches(lines: float, font_size: float) -> float:
    return lines * _LINE_HEIGHT * font_size / POINTS_PER_INCH


def _in_columns(texts: list[str], characters: int, *, most: int, gap: int) -> tuple[list[str], int]:
    """Return the texts, wrapped if need be, and the number of columns that a line can hold."""
    columns = max(1, min(most, len(texts), characters // (_longest(texts) + gap)))
    wrapped = [
        textwrap.fill(text, characters - gap, max_lines=_MOST_LINES_OF_A_NAME) for text in texts
    ]
    return wrapped, columns


def _lines(texts: list[str]) -> int:
    return sum(text.count("\n") + 1 for text in texts)


def scatter_figure(chart: Scatter, page: Page, kind: "type[Figure] | None" = None) -> "Figure":
    """Lay out, from the top: panels, the legend, and the key. `kind` is the figure's class."""
    has_names = bool(chart.panels[0].x_names)
    least_width = 1.7 if has_names else 3.2
    across = max(1, min(len(chart.panels), 3, int(page.width / least_width)))
    down = math.ceil(len(chart.panels) / across)
    cell_width = (page.width - _RIGHT_MARGIN) / across
    left_margin = _inches(3.8 if has_names else 5.6, page.font_size)
    bottom_margin = _inches(4.5 if has_names else 3.2, page.font_size)
    title_margin = _inches(1.5, page.font_size) if chart.panels[0].title else 0
    panel_height = min(
        1.7 if has_names else 3.5, (0.8 if across == 1 else 1.15) * (cell_width - left_margin)
    )
    cell_height = bottom_margin + panel_height + title_margin

    entries = _legend_entries(chart)
    line_characters = page.characters(page.width, page.font_size)
    names, legend_columns = _in_columns(
        list(entries), line_characters, most=4, gap=_HANDLE_CHARACTERS
    )
    key_characters = page.characters(page.width, page.small_font_size)
    key, key_columns = _in_columns(chart.key, key_characters, most=3, gap=3)
    key_height = _inches(math.ceil(_lines(key) / key_columns), page.small_font_size) + 0.05
    legend_top = key_height + _inches(
        1.1 * math.ceil(_lines(names) / legend_columns), page.font_size
    )

    figure = _figure(page, legend_top + down * cell_height + 0.1, kind)
    for index, panel in enumerate(chart.panels):
        row, column = divmod(index, across)
        axes = _axes(
            figure,
            left=column * cell_width + left_margin,
            bottom=legend_top + bottom_margin + (down - 1 - row) * cell_height,
            width=cell_width - left_margin,
            height=panel_height,
        )
        _draw_panel(axes, panel, f"{chart.name}-{index}", page)
        if column > 0 and panel.y_title == chart.panels[0].y_title:
            axes.set_ylabel("")

    if names:
        figure.legend(
            [_handle(series) for series in entries.values()],
            names,
            loc="lower center",
            bbox_to_anchor=(0.5, key_height / figure.get_figheight()),
            ncols=legend_columns,
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            labelspacing=0.35,
            columnspacing=1,
        )
    _draw_key(figure, key, key_columns, key_height, page)
    return figure


def _legend_entries(chart: Scatter) -> dict[str, Series]:
    """Return the legend by name. It explains any marker that is not of a measurement."""
    all_series = [*chart.legend, *(series for panel in chart.panels for series in panel.series)]
    entries = {
        series.name: replace(series, evidence=Evidence.MEASURED)
        for series in all_series
        if series.name
    }
    built = [series for series in all_series if series.style is not Style.PREDICTED]
    doubtful = {series.evidence for series in built} - {Evidence.MEASURED}
    for evidence in Evidence:
        if evidence in doubtful:
            entries[evidence.value] = Series(
                name="", style=Style.SHAPE, evidence=evidence, marks=()
            )
    if len(built) < len(all_series):
        entries["predicted, and not built"] = Series(name="", style=Style.PREDICTED, marks=())
    return entries


def _handle(series: Series) -> "Line2D":
    from matplotlib.lines import Line2D

    if series.style is Style.NO_AREA:
        return Line2D([], [], **_LOOKS[series.style])
    look = look_of(series)
    look["alpha"] = 1
    return Line2D([], [], **look)


def _longest(texts: list[str]) -> int:
    return max(map(len, texts), default=0)


def _draw_key(figure: "Figure", key: list[str], columns: int, top: float, page: Page) -> None:
    per_column = math.ceil(len(key) / columns)
    for column in range(columns if key else 0):
        figure.text(
            0.01 + column / columns,
            (top - 0.04) / figure.get_figheight(),
            "\n".join(key[column * per_column : (column + 1) * per_column]),
            fontsize=page.small_font_size,
            va="top",
            linespacing=1.2,
        )


def _draw_panel(axes: "Axes", panel: Panel, name: str, page: Page) -> None:
    axes.set(xlabel=panel.x_title, ylabel=panel.y_title)
    axes.set_title(panel.title, size=page.font_size, pad=3)
    axes.set(xscale="log" if panel.log_x else "linear", yscale="log" if panel.log_y else "linear")
    for index, series in enumerate(panel.series):
        _draw_series(axes, series, group=f"{name}-{index}")
    axes.margins(0.08 if panel.x_names else 0.15, 0.15)
    ticks_that_fit = int(axes.bbox.width / axes.figure.dpi / _TICK_SPACING)
    _plain_ticks(axes.xaxis, most=max(3, min(8, ticks_that_fit)))
    _plain_ticks(axes.yaxis, most=6 if panel.x_names else 8)
    if panel.x_names:
        _named_ticks(axes, panel.x_names, page)
    axes.grid(alpha=0.25)
    label_marks(axes, panel, page.small_font_size)


def look_of(series: Series) -> dict[str, Any]:
    """Return the properties of the line that draws a series."""
    marker = series.colour if series.marker is None else series.marker
    markers = _MARKERS_OF_PREDICTIONS if series.style is Style.ONLY_PREDICTED else _MARKERS
    look: dict[str, Any] = {
        "color": f"C{series.colour % _COLOURS}",
        "marker": markers[marker % len(markers)],
        "fillstyle": _FILLINGS[series.evidence],
    }
    return look | _LOOKS[series.style]


def _draw_series(axes: "Axes", series: Series, *, group: str) -> None:
    """Draw a series as the SVG group of this name."""
    if series.style is Style.NO_AREA:
        for mark in series.marks:
            axes.axhline(mark.y, **_LOOKS[series.style])
        return
    xs = [mark.x for mark in series.marks]
    ys = [mark.y for mark in series.marks]
    axes.plot(xs, ys, gid=group, **look_of(series))


def _named_ticks(axes: "Axes", names: list[str], page: Page) -> None:
    """Write up to eight of the names below the axis, slanted if they would touch."""
    step = math.ceil(len(names) / 8)
    written = names[::step]
    is_crowded = sum(len(name) + 1 for name in written) > 20
    axes.set_xticks(
        range(0, len(names), step),
        [name[:12] for name in written],
        rotation=30 if is_crowded else 0,
        size=page.small_font_size if is_crowded else None,
    )


def _plain_ticks(axis: "Axis", *, most: int) -> None:
    """Mark an axis with ordinary numbers, rather than with powers of ten."""
    from matplotlib import ticker

    low, high = axis.get_view_interval()
    if axis.get_scale() == "linear" or high / low < 4:
        axis.set_major_locator(ticker.MaxNLocator(most, steps=[1, 2, 5, 10], integer=low > 10))
    else:
        multiples = _ticks_in_a_decade(decades=math.log10(high / low), most=most)
        axis.set_major_locator(ticker.LogLocator(subs=multiples))
    axis.set_major_formatter(lambda value, _position: _tick_text(value))
    axis.set_minor_locator(ticker.NullLocator())


def _ticks_in_a_decade(*, decades: float, most: int) -> tuple[int, ...]:
    for multiples in ((1, 2, 5), (1, 3)):
        if decades * len(multiples) <= most + 1:
            return multiples
    return (1,)


def _tick_text(value: float) -> str:
    if abs(value) >= 1e6:
        return f"{value / 1e6:,g} M"
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.4g}"


def _bars(chart: Bars, page: Page) -> "Figure":
    count = len(chart.bars)
    height = _inches(1.45 * count, page.font_size) + 0.1
    name_characters = page.characters(page.width / 2, page.font_size)
    bars = [name[:name_characters] for name in chart.bars]
    left_margin = 0.2 + _longest(bars) / page.characters(1, page.font_size)
    line_characters = page.characters(page.width, page.font_size)
    _, columns = _in_columns(list(chart.parts), line_characters, most=4, gap=_HANDLE_CHARACTERS)
    legend_height = _inches(1.2 * math.ceil(len(chart.parts) / columns), page.font_size) + 0.1
    bottom = legend_height + _inches(3, page.font_size)
    figure = _figure(page, height + bottom + 0.1)
    width = page.width - left_margin - _RIGHT_MARGIN
    axes = _axes(figure, left=left_margin, bottom=bottom, width=width, height=height)

    ends = [0.0] * count
    for index, (part, lengths) in enumerate(chart.parts.items()):
        colour = _UNITS.index(part) if part in _UNITS else index
        look: dict[str, Any] = {
            "color": f"C{colour}",
            "hatch": _HATCHES[colour % len(_HATCHES)],
            "edgecolor": "white",
        }
        axes.barh(range(count), lengths, left=ends, label=part, linewidth=0.3, **look)
        ends = [end + length for end, length in zip(ends, lengths, strict=True)]
    axes.set_yticks(range(count), bars)
    axes.set(xlim=(0, max(ends) or 1), ylim=(count - 0.4, -0.6), xlabel=chart.x_title)

    # The title of the bars' names goes below them, in the corner.
    title = chart.y_title.replace("_", " ")[: _longest(bars)]
    title_y = (bottom - _inches(1, page.font_size)) / figure.get_figheight()
    figure.text(0.01, title_y, title, style="italic", size=page.small_font_size)
    figure.legend(loc="lower center", ncols=columns, frameon=False, borderpad=0)
    return figure
