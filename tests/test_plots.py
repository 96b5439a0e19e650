"""Plots that a user chooses, their sizes for papers, and labels that keep apart."""

import itertools
import re

import pytest
from helpers import HOSTILE, ROOT, row, stored

from hqcdse.report.chart_types import Evidence, Scatter, Style
from hqcdse.report.chosen_chart import PlotChoice
from hqcdse.report.contents import results_report
from hqcdse.report.drawing import look_of, scatter_figure, style_for
from hqcdse.report.pages import PAGES
from hqcdse.results.published import published_rows
from hqcdse.results.store import combine, read_results

CORES = ROOT / "results/hqc-kem"


def chosen(*folders, published=(), **choice):
    results = combine([read_results(folder) for folder in folders])
    (chart,) = results_report(results, published=published, plot=PlotChoice(**choice)).charts
    return chart


def marks_of(panel):
    return [mark for series in panel.series for mark in series.marks]


def test_any_figures_with_colour_marker_and_panels():
    chart = chosen(
        CORES, x="BRAM36", y="time_lut", colour="preset", marker="revision", panels="level"
    )
    assert [panel.title for panel in chart.panels] == ["level 1", "level 3", "level 5"]
    names = [entry.name for entry in chart.legend]
    assert names[:4] == ["balanced", "compact", "efficient", "fast"]
    assert names[4:] == ["2021-06-06", "2025-08-22", "2026-10-12"]

    rows = [each for each in read_results(CORES).rows if each["level"] == 3]
    expected = sorted((each["bram36"], each["time_us"] * each["lut"] / 1000) for each in rows)
    plotted = sorted((mark.x, mark.y) for mark in marks_of(chart.panels[1]))
    assert sum(plotted, ()) == pytest.approx(sum(expected, ()), rel=1e-3)
    assert len({series.colour for series in chart.panels[1].series}) == 4


def test_many_numbers_become_ranges_of_colour():
    names = [entry.name for entry in chosen(CORES, colour="lut").legend]
    assert len(names) == 5
    assert all(re.fullmatch(r"lut \d+ to \d+", name) for name in names)


def test_two_kinds_of_lut_never_share_an_axis():
    chart = chosen(CORES, ROOT / "results/routed", x="lut", y="mhz")
    assert sorted(panel.x_title for panel in chart.panels) == ["ECP5 LUT4s", "LUTs"]


def test_each_kind_of_evidence_differs_without_colour():
    front = ROOT / "results/hqc-kem-front"
    series = [
        each
        for y in ("cycles", "time_us")
        for each in chosen(front, published=published_rows(), y=y).panels[0].series
    ]
    kinds = {
        (each.style, each.evidence if each.style is Style.POINTS else None): each for each in series
    }
    assert set(kinds) == {
        (Style.POINTS, Evidence.MEASURED),
        (Style.POINTS, Evidence.ESTIMATED),
        (Style.PREDICTED, None),
        (Style.UNLIKE, None),
    }
    looks = {(look_of(each)["marker"], look_of(each)["fillstyle"]) for each in kinds.values()}
    assert len(looks) == len(kinds)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--x", "lutz"], "did you mean 'lut'"),
        (["--y", "preset"], "no row of ours has numbers"),
        (["--colour", "sources_sha256"], "at most 9 can be told apart"),
        (["--page", "a4"], "ieee"),
    ],
)
def test_a_plot_that_cannot_be_drawn(cli, arguments, message):
    result = cli("report", CORES, *arguments, "-o", "plot.pdf")
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("page", "points"), [("ieee", 252), ("ieee-wide", 515.52), ("lncs", 345.6)]
)
def test_a_pdf_has_the_pages_width_and_holds_no_picture(cli, tmp_path, page, points):
    stored(tmp_path / "r", row(preset=HOSTILE), row(9, 900, preset="other"))
    cli("report", "r", "--colour", "preset", "--page", page, "--format", "paper", "-o", "paper")
    (path,) = (tmp_path / "paper").glob("*.pdf")
    pdf = path.read_bytes()
    assert float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", pdf)[1]) == pytest.approx(points)
    assert b"STIX" in pdf
    assert b"/Subtype /Image" not in pdf
    assert b"/Type3" not in pdf
    figures = (tmp_path / "paper/figures.tex").read_text()
    assert (r"\begin{figure*}" in figures) == (page == "ieee-wide")


@pytest.mark.parametrize(
    ("study", "page"),
    [
        ("hqc-kem", "ieee"),
        ("poly-mult", "screen"),
        *(
            pytest.param(study, page, marks=pytest.mark.slow)
            for study in ("hqc-kem-front", "routed", "sampler", "phoenix", "embedded")
            for page in PAGES
        ),
    ],
)
def test_no_label_overlaps_another_and_no_text_leaves_the_page(study, page):
    report = results_report(read_results(ROOT / "results" / study), published=published_rows())
    labels_seen = 0
    for chart in report.charts:
        if not isinstance(chart, Scatter):
            continue
        with style_for(chart, PAGES[page]):
            figure = scatter_figure(chart, PAGES[page])
            figure.draw_without_rendering()
            for axes in figure.axes:
                boxes = [text.get_window_extent() for text in axes.texts]
                labels_seen += len(boxes)
                assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2)), (
                    chart.name
                )
            titles = [axis.label for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
            for text in (*figure.legends, *figure.texts, *titles):
                box = text.get_window_extent()
                on_the_page = figure.bbox.padded(1)
                assert on_the_page.contains(box.x0, box.y0), (chart.name, text)
                assert on_the_page.contains(box.x1, box.y1), (chart.name, text)
    assert labels_seen > 0
