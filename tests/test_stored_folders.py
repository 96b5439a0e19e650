"""Folders of release db6d825 open whole, and no folder's meaning depends on its column order."""

import csv
import json
import random
import shutil
from dataclasses import replace

import pytest
from helpers import ROOT

import hqcdse
from hqcdse.report.contents import results_report
from hqcdse.results.csv_format import csv_text
from hqcdse.results.earlier import EarlierResults
from hqcdse.results.store import combine, read_results, write_results

RELEASED = ROOT / "tests" / "fixtures" / "db6d825"
NAMES = ["baseline", "codec", "embedded", "hls", "hqc-kem", "hqc-kem-front", "phoenix"]


def read_cells(folder):
    with (folder / "results.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def copy_with_columns(source, target, columns, cells=None):
    shutil.copytree(source, target)
    with (target / "results.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(cells or read_cells(source))
    return target


def shuffled_copy(source, target, seed=1):
    columns = list(read_cells(source)[0])
    random.Random(seed).shuffle(columns)
    return copy_with_columns(source, target, columns)


@pytest.mark.parametrize("name", NAMES)
def test_a_released_folder_is_written_back_byte_for_byte(tmp_path, name):
    write_results(tmp_path, read_results(RELEASED / name))
    assert (tmp_path / "results.csv").read_text() == (RELEASED / name / "results.csv").read_text()
    old_manifest = json.loads((RELEASED / name / "hqcdse.json").read_text())
    new_manifest = json.loads((tmp_path / "hqcdse.json").read_text())
    assert {key: new_manifest[key] for key in old_manifest} == old_manifest


@pytest.mark.parametrize("name", NAMES)
def test_the_parameters_and_fronts_are_those_of_the_release(name):
    cells = read_cells(RELEASED / name)
    header = list(cells[0])
    results = combine([read_results(RELEASED / name)])
    # In that release, the parameters were the columns between these two.
    between = header[header.index("preset") + 1 : header.index("status")]
    assert list(results.schema.parameters) == between
    assert [row["pareto"] for row in results.rows] == [row["pareto"] == "true" for row in cells]


def test_cells_have_their_types():
    first = hqcdse.load_results(RELEASED / "hqc-kem").iloc[0]
    assert (first.preset, first.revision, first.bus_width) == ("compact", "2025-08-22", 128)
    assert (first.cycles, first.lut, first.time_us) == (82087, 5059, 406.371)
    assert first.outrun_probability == 1.537030495826385e-41


@pytest.mark.parametrize("name", NAMES)
def test_shuffled_columns_give_the_same_cells_tables_charts_and_diff(cli, tmp_path, name):
    original = RELEASED / name
    shuffled = shuffled_copy(original, tmp_path / name)
    assert read_cells(shuffled) == read_cells(original)
    assert list(read_cells(shuffled)[0]) != list(read_cells(original)[0])

    results = read_results(shuffled)
    assert list(csv.DictReader(csv_text(results.rows).splitlines())) == read_cells(original)
    assert cli("report", shuffled).stdout == cli("report", original).stdout
    assert results_report(results).charts == results_report(read_results(original)).charts
    _title, figures, tally = cli("diff", original, shuffled).stdout.splitlines()
    assert figures.startswith("Figures compared: ")
    assert "basis" not in figures
    assert tally == f"{len(results.rows)} points compared, 0 regressions."


def test_a_moved_figure_is_still_compared(cli, tmp_path):
    cells = read_cells(RELEASED / "hqc-kem")
    cells[0] |= {"lut": "6000", "cycles_keygen": "1"}
    columns = list(dict.fromkeys(["design", "flow", "preset", "lut", "cycles_keygen", *cells[0]]))
    moved = copy_with_columns(RELEASED / "hqc-kem", tmp_path / "moved", columns, cells)
    result = cli("diff", RELEASED / "hqc-kem", moved, "--format", "json")
    quicker, change = json.loads(result.stdout)
    assert (quicker["figure"], quicker["verdict"]) == ("cycles_keygen", "better")
    assert (change["figure"], change["old"], change["new"]) == ("lut", 5059, 6000)
    assert result.exit_code == 1


def test_two_swapped_units_go_back_to_their_places(cli, tmp_path):
    original = RELEASED / "hqc-kem"
    swap = {"unit_cycles_shake": "unit_cycles_io", "unit_cycles_io": "unit_cycles_shake"}
    columns = [swap.get(name, name) for name in read_cells(original)[0]]
    swapped = copy_with_columns(original, tmp_path / "swapped", columns)
    assert cli("report", swapped).stdout == cli("report", original).stdout


def test_a_column_of_remarks_does_not_hide_a_point_from_diff(cli, tmp_path):
    cells = [row | {"remark": "checked"} for row in read_cells(RELEASED / "codec")]
    annotated = copy_with_columns(RELEASED / "codec", tmp_path / "mine", list(cells[0]), cells)
    assert f"{len(cells)} points compared" in cli("diff", annotated, RELEASED / "codec").stdout


@pytest.mark.parametrize("parameter", ["cycles_waited", "power_w"])
def test_a_users_parameter_with_the_name_of_a_figure_stays_a_parameter(tmp_path, parameter):
    encoder = read_cells(RELEASED / "codec")[0]
    renamed = {"encoder_lanes": parameter}
    cells = {renamed.get(name, name): text for name, text in encoder.items()} | {"design": "mine"}
    folder = copy_with_columns(RELEASED / "codec", tmp_path / "mine", list(cells), [cells])
    results = read_results(folder)
    assert results.records[0].parameters[parameter] == 1
    assert list(results.rows[0]) == list(cells)


def test_a_manifest_restores_the_exact_order(tmp_path):
    joined = combine([read_results(RELEASED / name) for name in ("phoenix", "hls", "embedded")])
    write_results(tmp_path / "joined", joined)
    shuffled = shuffled_copy(tmp_path / "joined", tmp_path / "shuffled")
    for path in (shuffled, shuffled / "results.csv"):
        assert csv_text(read_results(path).rows) == csv_text(joined.rows)


@pytest.mark.parametrize(
    ("gained", "is_the_same_point"),
    [({"set_folding": 1, "shares": 1}, True), ({"set_folding": 4}, False), ({"shares": 2}, False)],
)
def test_a_released_row_is_found_although_its_design_has_gained_a_parameter(
    gained, is_the_same_point
):
    released = read_results(RELEASED / "hqc-kem").records[0]
    today = replace(released, parameters={**released.parameters, **gained})
    earlier = EarlierResults(RELEASED / "hqc-kem", [*today.parameters, *today.settings])
    assert (earlier.record_of(today) is not None) == is_the_same_point
