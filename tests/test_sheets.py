"""Numbers, dates, headings and quotes, as people type them and spreadsheets save them."""

from datetime import date

import pytest
from helpers import row, stored
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.base.revision_dates import REVISION_DATES, parse_revision
from hqcdse.results import user_rows
from hqcdse.results.conditions import parse_conditions
from hqcdse.results.headings import column_name
from hqcdse.results.notation import parse_number
from hqcdse.results.row import COLUMNS
from hqcdse.schemes.hqc.revisions import REVISIONS

pytestmark = pytest.mark.filterwarnings("error::hqcdse.results.input_warnings.InputWarning")


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
        return user_rows.read_user_rows(tmp_path / "mine.csv")

    return read_text


@pytest.mark.parametrize(
    ("heading", "cell", "column", "value"),
    [
        ("Encap (cycles)", "4100", "cycles_encaps", 4100),
        ("Key Gen. [kCC]", "4.1", "cycles_keygen", 4100),
        ("kCycles", "8.25", "cycles", 8250),
        ("Cycles (x10^6)", "1.5", "cycles", 1_500_000),
        ("BRAM18", "7", "bram36", 3.5),
        ("Time (s)", "0.002", "time_us", 2000),
        ("Decapsulation time (\N{MICRO SIGN}s)", "31", "time_us_decaps", 31),
        ("Freq. (GHz)", "0.25", "mhz", 250),
        ("kLUTs", "9.1", "lut", 9100),
        ("Power (mW)", "310", "power_w", 0.31),
    ],
)
def test_headings_with_units(read, heading, cell, column, value):
    assert read(f"Paper,{heading}\nNg,{cell}\n")[0][column] == value


def test_our_own_columns_keep_their_names():
    names = [*hqcdse.published(), *COLUMNS]
    assert [column_name(name) for name in names] == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,ff,LUT (%)\nNg,5,12\n", r":1: the column 'LUT \(%\)' is not used"),
        ("source,ff,Clock (ns)\nNg,5,4\n", r"'Clock \(ns\)' is not used"),
        ("source,,ff\nNg,7,5\n", "column 2 is not used"),
        ('source,ff,notes\nNg,5,"big\nLi,6,small"\n', "lines 2 to 3 are read as one row"),
        ("source,cycles,mhz,time (us)\nNg,50000,100,0.5\n", ":2: the time of 'Ng' contradicts"),
        ("source,time (us),time (ms)\nNg,500,7\n", "time_ms is not used"),
        ("source,ff,design\nNg,5,Tiny core\n", "read as a variant"),
    ],
)
def test_what_is_unused_or_doubtful_is_named(read, text, message):
    with pytest.warns(UserWarning, match=message):
        assert len(read(text)) == 1


def test_a_rounded_time_contradicts_nothing(read):
    assert read("source,cycles,mhz,time (ms)\nNg,26000,100,0.3\n")[0]["time_us"] == 300


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('source,ff,notes\nNg,5,ok\nLi,6,"big\nWu,7,\n', ":3: a quote opens a cell"),
        ("source;lut\nNg;31.000\n", "two ways; write 31000 or 31"),
        ('source,mhz\nNg,"1,250"\n', "two ways; write 1250 or 1.2500"),
        ("source,lut,revision\nNg,5,03/04/2024\n", "2024-03-04 or 2024-04-03"),
        pytest.param("source,lut\n" + "Ng,5\n" * 20_000, "limit of 20,000 lines", id="lines"),
        pytest.param("source,lut" + ",x" * 500, "limit of 500 columns", id="columns"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(hqcdse.InputError, match=message):
        read(text)


def test_one_number_settles_the_others(read):
    (core,) = read("source;lut;ff\nNg;31.000;4.321\n")
    assert (core["lut"], core["ff"]) == (31_000, 4321)


def test_a_report_shows_an_added_row_or_names_it(cli, tmp_path):
    folder = stored(tmp_path / "r", row(design="hqc_kem", level=1))
    (tmp_path / "mine.csv").write_text("source,level,Decap (cycles)\nNg,1,4321\nLi,5,8765\n")
    result = cli("report", folder, "--add", "mine.csv")
    assert "4,321" in result.stdout
    assert "Warning: The added row 'Li' is not used" in result.stderr
    assert "'Ng'" not in result.stderr
    with pytest.warns(UserWarning, match="'Li' is not used"):
        hqcdse.compare(folder, add=tmp_path / "mine.csv")


@pytest.mark.parametrize("condition", ["lut < 31.000", "mhz > 1,250", "lut < 1,500k"])
def test_a_doubtful_condition_is_refused(condition):
    with pytest.raises(hqcdse.InputError, match="two ways"):
        parse_conditions(condition, COLUMNS)


def test_the_dates_are_those_of_the_revisions():
    assert sorted(REVISIONS) == list(REVISION_DATES)


@pytest.mark.parametrize("spelling", ["%m/%d/%Y", "%d/%m/%y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y"])
def test_every_revision_in_any_spelling(spelling):
    for revision in REVISION_DATES:
        assert parse_revision(date.fromisoformat(revision).strftime(spelling)) == revision


@given(st.dates(date(2030, 1, 1), date(2060, 1, 1)), st.sampled_from(["%m/%d/%Y", "%d/%m/%Y"]))
def test_another_date_is_read_only_if_it_has_one_reading(day, spelling):
    if day.day > 12 or day.day == day.month:
        assert parse_revision(day.strftime(spelling)) == day.isoformat()
    else:
        with pytest.raises(hqcdse.InputError, match="two ways"):
            parse_revision(day.strftime(spelling))


@given(st.integers(1000, 999_999), st.sampled_from(".,"))
def test_a_count_is_read_rightly_or_refused(count, separator):
    text = f"{count:,}".replace(",", separator)
    if count % 1000:
        assert parse_number(text, None, whole=True) == count
    else:
        with pytest.raises(hqcdse.InputError, match="two ways"):
            parse_number(text, None, whole=True)


def test_a_negative_figure_in_brackets_does_not_pass_for_text(tmp_path):
    path = stored(tmp_path, row(slack_ns=-0.25)) / "results.csv"
    path.write_text(path.read_text().replace("-0.25", "(0.25)"))
    with pytest.raises(hqcdse.InputError, match=":2: slack_ns must be a number"):
        hqcdse.load_results(tmp_path)
