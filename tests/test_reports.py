"""Choosing and ranking rows, setting them beside published ones, and the files for a paper."""

import json
import re
import subprocess
from xml.etree import ElementTree

import pytest
from helpers import HOSTILE, ROOT, row, stored
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.report.chart_types import Style
from hqcdse.report.contents import results_report
from hqcdse.report.drawing import svg
from hqcdse.results.conditions import parse_conditions
from hqcdse.results.row import COLUMNS
from hqcdse.results.store import read_results

CORES = ROOT / "tests" / "fixtures" / "db6d825" / "hqc-kem"
AREA = {"ff": 10, "dsp": 0}


@pytest.fixture
def answer(cli, tmp_path):
    rows = [
        row(900, 4_000, unroll=1, **AREA),
        row(500, 9_999, unroll=2, mhz=100, **AREA),
        row(100, 30_000, unroll=3, **AREA),
        row(1, 1, unroll=4, status="predicted", **AREA),
        row(800, 4_000, unroll=5, bram36=51, **AREA),
        {"design": "shake", "unroll": 6, "status": "timeout"},
    ]
    folder = stored(tmp_path / "r", *rows)

    def ask(*words, column="unroll"):
        return [
            r[column] for r in json.loads(cli("report", folder, *words, "--format", "json").stdout)
        ]

    return ask


def test_filters_and_ranks(answer):
    assert answer("--where", "lut < 10,000", "--sort", "time_us", "--top", 1) == [5]
    assert answer("--where", "LUTs<10k AND status = OK", "--sort", "cycles") == [2, 5, 1]
    assert answer("--fits", "XC7A35T") == [1, 2, 4]
    assert answer("--fits", "xc7a35t", "--where", "pareto") == [1, 2]
    assert answer("--sort", "throughput") == [3, 5, 1, 2, 4, 6]
    assert answer("--sort", "-lut", column="rank") == [1, 2, 3, 3, None, None]
    assert answer("--where", "time_lut > 49") == [2]
    assert answer("--where", "lut < 0") == []
    assert answer("--at-mhz", 200, column="time_us") == [4.5, 5, 0.5, 0.005, 4, None]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--where", "lutz < 5"], "did you mean 'lut'"),
        (["--where", "lut < many"], "compared with a number"),
        (["--where", "__import__('os').system('true')"], "cannot read the condition"),
        (["--where", "lut"], "something to be compared with"),
        (["--fits", "xc7a36t"], "did you mean 'xc7a35t'"),
        (["--sort", "speed"], "unknown column"),
        (["--metric", "area"], "unknown metric"),
        (["--top", "0"], "at least 1"),
        (["--format", "pdf"], "add `-o PATH`"),
        (["-o", "a.png", "--plot", "x"], "unknown plot"),
    ],
)
def test_unusable_questions(cli, words, message):
    result = cli("report", CORES, *words)
    assert (result.exit_code, message in result.stderr) == (2, True)


@given(st.lists(st.sampled_from(["lut", "fits", "not", "and", "<", "=", "1", "k", "'", " ", "é"])))
def test_any_condition_is_read_or_refused(words):
    for text in ("".join(words), " ".join(words)):
        try:
            conditions = parse_conditions(text, COLUMNS)
        except hqcdse.InputError:
            continue
        for condition in conditions:
            assert set(condition.columns) <= set(COLUMNS)
            assert isinstance(condition.holds(row()), bool)


@given(st.integers(0, 20), st.integers(0, 20))
def test_each_sign_against_python(lut, thousands):
    lut, limit = 1000 * lut, 1000 * thousands
    expected = {
        "<": lut < limit,
        "<=": lut <= limit,
        "=": lut == limit,
        "!=": lut != limit,
        ">=": lut >= limit,
        ">": lut > limit,
    }
    for sign, outcome in expected.items():
        for spelling in (f"{limit}", f"{limit:,}", f"{thousands}k"):
            (condition,) = parse_conditions(f"lut {sign} {spelling}", COLUMNS)
            assert condition.holds(row(lut=lut)) is outcome
            assert not condition.holds(row(lut=None))


def test_unlike_comparisons_are_marked():
    rows = hqcdse.compare(CORES, where="level = 1 and revision = 2025-08-22")

    def unlike(which):
        return rows.query(which).unlike.iloc[0].split("; ")

    assert unlike("table == 'Open flow'") == ["another revision", "I/O left out"]
    assert unlike("variant == 'routed by a third party'")[:2] == [
        "area from Yosys against Vivado",
        "estimated clock against routed",
    ]
    assert set(rows.operations) == {"joint"}
    assert rows[rows.source == "this work"].unlike.isna().all()


def test_a_single_operation_meets_rows_without_shake(cli, tmp_path):
    ours = row(design="hqc_kem", level=3, operations="keygen", area_basis="vivado-routed")
    ours |= {"mhz_basis": "vivado-routed, from slack", "part": "xc7a200tfbg484-1"}
    _, theirs = json.loads(
        cli("report", stored(tmp_path, ours), "--published", "--format", "json").stdout
    )
    assert (theirs["table"], theirs["cycles"]) == ("Table 10", 42106)
    assert theirs["unlike"] == (
        "routed clock against synthesised; another device or speed grade; "
        "SHAKE left out; I/O left out"
    )
    assert "(c) SHAKE left out" in cli("report", tmp_path).stdout


def test_effects_compare_only_points_that_differ_in_one_parameter(tmp_path):
    rows = [
        row(800, unroll=1, lanes=1),
        row(400, unroll=2, lanes=1),
        row(100, unroll=1, lanes=2),
        row(25, unroll=2, lanes=2),
        row(7, unroll=4, lanes=8),  # differs from every other point in two parameters
    ]
    report = results_report(read_results(stored(tmp_path, *rows)))
    (chart,) = [chart for chart in report.charts if chart.name == "effects-shake"]
    (panel,) = [panel for panel in chart.panels if panel.x_title == "unroll"]
    assert panel.x_names == ["1", "2"]
    assert panel.series[0].marks[1].y == pytest.approx((1 / 2 * 1 / 4) ** 0.5)


def test_each_point_of_a_plot_has_its_own_name(cli, tmp_path):
    folder = stored(
        tmp_path / "r", row(90, 100, unroll=1), row(10, 900, unroll=2), row(99, 999, unroll=3)
    )
    cli("report", folder, "--no-published", "-o", "plot.svg")
    marks = [e for e in ElementTree.parse(tmp_path / "plot.svg").iter() if e.tag.endswith("use")]
    named = sorted((float(mark.get("x")), mark[0].text) for mark in marks if len(mark))
    assert [name.partition(":")[0] for _, name in named] == ["unroll=1", "unroll=2", "unroll=3"]


def test_images(cli, tmp_path):
    assert cli("report", ROOT / "results/shake", "-o", "a.png").exit_code == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    cli(
        "report",
        ROOT / "results/sampler",
        "--format",
        "pdf",
        "--plot",
        "acc-rej-sampler",
        "-o",
        "d",
    )
    assert [path.read_bytes()[:4] for path in (tmp_path / "d").iterdir()] == [b"%PDF"]


def test_latex_comes_with_its_references_and_spares_the_users(cli, tmp_path):
    cli("report", CORES, "-o", "cores.tex")
    cited = set(re.findall(r"\\cite\{(.*?)\}", (tmp_path / "cores.tex").read_text()))
    assert "deshpande2023" in cited
    assert cited == set(re.findall(r"@\w+\{(.*),", (tmp_path / "cores.bib").read_text()))
    (tmp_path / "mine.bib").write_text("@misc{mine}")
    assert cli("report", CORES, "-o", "mine.tex").exit_code == 2
    assert (tmp_path / "mine.bib").read_text() == "@misc{mine}"
    assert cli("report", CORES, "--format", "paper", "-o", ".").exit_code == 2


@pytest.mark.slow
def test_the_paper_compiles(cli, tmp_path, need):
    (tmp_path / "mine.csv").write_text(f"source;lut;cycles;variant\n{HOSTILE} {{ é;9000;5000;[a]\n")
    odd = stored(tmp_path / "r", row(preset=HOSTILE, task=HOSTILE), row(9, 900))
    studies = sorted(path.parent for path in ROOT.glob("results/*/results.csv"))
    cli("report", *studies, odd, "--add", "mine.csv", "--format", "paper", "-o", "paper")
    latex = [*need("pdflatex").command, "-interaction=nonstopmode", "-halt-on-error", "preview"]
    for command in (latex, [*need("bibtex").command, "preview"], latex, latex):
        subprocess.run(command, cwd=tmp_path / "paper", check=True, capture_output=True)
    log = (tmp_path / "paper/preview.log").read_text(errors="replace")
    assert not re.search("undefined|Overfull|Float too large", log)


def test_regressions(cli, tmp_path):
    old = stored(
        tmp_path / "old", row(100, 100), row(unroll=2), row(unroll=3), row(unroll=4, preset="p")
    )
    failed = {"design": "shake", "flow": "open", "unroll": 2, "status": "mismatch"}
    new = stored(tmp_path / "new", row(90, 104), failed, row(unroll=8, preset="p", mhz=200))
    result = cli("diff", old, new, "--format", "json")
    assert result.exit_code == 1
    assert [(c["figure"], c["percent"], c["verdict"]) for c in json.loads(result.stdout)] == [
        ("cycles", -10, "better"),
        ("lut", 4, "worse"),
        ("status", None, "worse"),
        ("mhz", -20, "worse"),
    ]
    text = cli("diff", old, new, "--tolerance", 25).stdout
    assert "Only in the old results: shake unroll=3" in text
    assert "3 points compared, 1 regressions" in text
    assert cli("diff", old, old).exit_code == 0
    assert cli("diff", old, CORES).exit_code == 2


def test_long_names_go_to_a_key_and_leave_the_labels_short():
    report = results_report(read_results(ROOT / "results/hqc-kem-front"))
    (chart,) = [chart for chart in report.charts if chart.name == "latency-area-hqc_kem"]
    (front,) = [series for series in chart.panels[0].series if series.style is Style.FRONT]
    assert [mark.label for mark in front.marks[:3]] == ["A", "B", "C"]
    assert len(chart.key) == len(front.marks)
    assert "A  bus width 64, lanes 1, multipliers 1, parallel slices " in svg(chart)
