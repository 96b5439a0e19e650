"""Stored rows, their fronts, and the reports made from them."""

import csv
import io
import json
import re

import pytest
from bs4 import BeautifulSoup
from helpers import HOSTILE, row, stored
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.results import store
from hqcdse.results.csv_format import csv_text, read_csv
from hqcdse.results.pareto import mark_fronts
from hqcdse.results.row import aligned


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6), st.sampled_from("ab")), min_size=1))
def test_front_against_its_definition(points):
    rows = mark_fronts([row(cycles, lut, task=task) for cycles, lut, task in points])
    for p, marked in zip(points, rows, strict=True):
        beaten = any(q != p and q[0] <= p[0] and q[1] <= p[1] and q[2] == p[2] for q in points)
        assert marked["pareto"] == (not beaten)


def test_only_ok_rows_on_the_same_bases_compete():
    rows = [row(9, 9), row(1, 1, status="does_not_fit"), row(2, 2, area_basis="vivado")]
    assert [r["pareto"] for r in mark_fronts(rows)] == [True, False, True]


@given(st.text("=+-@'\",;\n é1a", min_size=1).map(str.strip).filter(bool), st.floats(0, 1))
def test_csv_round_trip(tmp_path_factory, text, probability):
    rows = aligned([row(reason=text, outrun_probability=probability, outrun_log2=-3.5)])
    path = tmp_path_factory.mktemp("csv") / "results.csv"
    path.write_text(csv_text(rows))
    assert read_csv(path) == rows
    (cells,) = csv.DictReader(io.StringIO(csv_text(rows)))
    assert cells["reason"][0] not in "=+-@"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: text.replace(",", ";").replace("0.5", "0,5").replace("true", "TRUE").encode(),
        lambda text: (
            "My results,,\n" + text.replace("lut", " LUT ").replace("shake", "Shake") + ",,,\n"
        ).encode(),
    ],
)
def test_results_as_spreadsheets_save_them(tmp_path, resave):
    path = stored(tmp_path, row(), row(5, 900)) / "results.csv"
    before = store.read_results(tmp_path)
    path.write_bytes(resave(path.read_text()))
    assert store.read_results(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("results.csv", ",1000,", ",many,", "results.csv:2: cycles must be a whole number"),
        ("results.csv", ",1000,", ",1.000,", "results.csv:2: cycles must be a whole number"),
        ("results.csv", ",,,\n", "", r"results.csv:2: \d+ cells under"),
        ("results.csv", "2025-08-22", "01/02/2024", "results.csv:2: revision must be a date"),
        ("results.csv", ",lut,", ",ff,", "results.csv:1: the column 'ff' is there twice"),
        ("results.csv", "status", "state", "not a results file"),
        ("hqcdse.json", '"format_version": 1', '"format_version": 9', "upgrade hqcdse"),
        ("hqcdse.json", "}", "", "hqcdse.json: damaged"),
    ],
)
def test_damaged_results(cli, tmp_path, name, old, new, message):
    path = stored(tmp_path / "r", row(revision="2025-08-22")) / name
    path.write_text(path.read_text().replace(old, new))
    result = cli("report", "r")
    assert result.exit_code == 2
    assert re.search(message, result.stderr)


def test_report_joins_folders_and_works_out_their_front_again(cli, tmp_path):
    first = stored(tmp_path / "a", row(9, 9))
    second = stored(tmp_path / "b", row(5, 5), {"design": "x", "lanes": 2, "status": "timeout"})
    rows = json.loads(cli("report", first, second, "--format", "json").stdout)
    assert [(r["pareto"], r["lanes"], r["lut"]) for r in rows] == [
        (False, None, 9),
        (True, None, 5),
        (False, 2, None),
    ]
    assert hqcdse.load_results(second).lut.isna().tolist() == [False, True]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("table", HOSTILE),
        ("csv", f"'{HOSTILE}"),
        ("md", r"=1+1 \<script\>x\</script\> \$\\input{a}\_b \& 5% \| \*c\*"),
        ("latex", r"\$\textbackslash{}input\{a\}\_b \& 5\% \textbar{}"),
        ("html", "&lt;script&gt;x&lt;/script&gt;"),
    ],
)
def test_text_stays_text(cli, tmp_path, name, shown):
    rows = row(preset=HOSTILE, task=HOSTILE), row(9, 900, task=HOSTILE), row(task="other")
    text = cli("report", stored(tmp_path / "r", *rows), "--format", name).stdout
    assert shown in text
    assert name == "csv" or "est." in text
    if name == "html":
        page = BeautifulSoup(text, "html.parser")
        # Ours are the rows as data, the page's script, plotly and the explorer's script.
        assert [script.get("type") for script in page("script")] == [
            "application/json",
            *[None] * 3,
        ]
        assert "<" not in page.script.string
        links = [
            link
            for tag in page()
            for key, link in tag.attrs.items()
            if key.endswith(("src", "href"))
        ]
        assert all(link.startswith("#") for link in links)


@pytest.mark.parametrize("name", ["table", "md", "latex", "html"])
def test_reports_show_where_cycles_and_luts_go(cli, tmp_path, name):
    shares = {"unit_cycles_io": 877, "unit_cycles_control": 123, "unit_lut_shake": 200}
    failed = {"design": "shake", "unroll": 2, "status": "mismatch"}
    text = cli(
        "report", stored(tmp_path / "r", row(**shares), failed), "--format", name, "--no-published"
    ).stdout
    if name == "html":
        page = BeautifulSoup(text, "html.parser")
        assert len(page("svg")) == 3
        text = page.get_text(" ")
    assert "LUTs per unit" in text
    below_title = text[text.index("cycles per unit") :]
    assert re.search(r"io\b.*control.*all.*877\D+123\D+1,000", below_title, re.DOTALL)
    assert "<svg" not in text
