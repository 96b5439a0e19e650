"""Sweeps as users run them, with the real tools."""

import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import pytest

import hqcdse
from hqcdse.base import parts

TINY = "design: poly_mult\nparameters: {n: 101, weight: 5, bus_width: 32}\n"
FIGURES = ["cycles", "lut", "ff", "bram36", "dsp", "mhz", "time_us", "lap", "constant_time"]


@pytest.fixture
def config(tmp_path):
    def write(text=TINY):
        path = tmp_path / "é sweep.yaml"
        path.write_text(text)
        return path

    return write


def start_sweep(config, output, *options):
    command = [sys.executable, "-m", "hqcdse", "sweep", config, "-o", output, *options]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def test_sweep_writes_rows_a_page_and_a_log(cli, config, tmp_path):
    text = TINY.replace("weight: 5", "weight: [5, 200]")
    result = cli("sweep", config(text), "-o", "my résults")
    folder = tmp_path / "my résults"
    assert result.exit_code == 0
    assert "est." in result.stdout
    assert "a weight of 200 does not fit" in result.stderr

    (row,) = json.loads(cli("report", folder, "--format", "json").stdout)
    assert (row["status"], row["cycles"], row["pareto"], row["slices"]) == ("ok", 46, True, None)
    assert row["lap"] == row["cycles"] * row["lut"] > 0
    assert (row["area_basis"], row["mhz_basis"], row["part"]) == ("yosys", "estimated", "xc7a200t")
    page = (folder / "report.html").read_text()
    assert "<svg" in page
    assert "a weight of 200 does not fit" in page
    assert "Longest path" in next((folder / "logs").iterdir()).read_text()
    pd.testing.assert_frame_equal(hqcdse.sweep(config(text)), hqcdse.load_results(folder))

    hqcdse.generate("poly_mult", tmp_path / "rtl", {"n": 101, "weight": 5, "bus_width": 32})
    manifest = json.loads((tmp_path / "rtl/design.json").read_text())
    assert manifest["sources_sha256"] == row["sources_sha256"]


def test_planted_bug_gives_no_figures_and_stops_no_other_point(cli, config, edit_template):
    edit_template("blocks/poly_mult/poly_mult.sv", " || filled[l]", " || 1'b1")
    result = cli("sweep", config(TINY.replace("}", ", lanes: [2, 1]}")), "-o", "out")
    frame = hqcdse.load_results("out")
    assert result.exit_code == 1
    assert list(frame.status) == ["mismatch", "ok"]
    assert frame.loc[0, [*FIGURES, "verified_by"]].isna().all()
    assert list(frame.pareto) == [False, True]
    assert "the model gives" in frame.reason[0]
    assert frame.reason[0] in result.stdout


def test_only_the_stages_whose_inputs_changed_run_again(config, edit_template, stages_run):
    before = hqcdse.sweep(config())
    stages_run.clear()
    hqcdse.sweep(config())
    assert stages_run == []

    edit_template("simulation/harness.cpp", "kResetCycles = 2", "kResetCycles = 3")
    hqcdse.sweep(config())
    assert set(stages_run) == {"compilation", "simulation"}

    # The tests share a cache, so no other test may make the same edit.
    edit_template("blocks/poly_mult/poly_mult.sv", "endmodule", "endmodule  // for new stages")
    after = hqcdse.sweep(config())
    assert {"translation", "synthesis"} <= set(stages_run)
    assert after.sources_sha256[0] != before.sources_sha256[0]


def test_tool_errors_and_timeouts_are_not_cached(config, edit_template, stages_run):
    edit_template("blocks/poly_mult/poly_mult.sv", "endmodule", "endmodul")
    assert hqcdse.sweep(config(), timeout=1e-6).status[0] == "timeout"
    for _ in range(2):
        frame = hqcdse.sweep(config())
        assert frame.status[0] == "tool_error"
        assert "hqc_poly_mult.sv" in frame.reason[0]
    assert stages_run == ["translation"] * 3


def test_a_latch_is_an_error(config, edit_template):
    right = "assign sparse_row_o = term_q;"
    edit_template(
        "blocks/poly_mult/poly_mult.sv",
        right,
        "always @* if (sparse_read_o) sparse_row_o = term_q;",
    )
    frame = hqcdse.sweep(config())
    assert frame.status[0] == "tool_error"
    assert "latch" in frame.reason[0]


def test_a_point_too_large_for_its_part(config, monkeypatch):
    monkeypatch.setitem(parts._DEVICES, "xc7a12t", (10, 10**6, 10, 10))
    frame = hqcdse.sweep(config(TINY + "part: XC7A12Tcsg325-1\n"))
    assert (frame.status[0], frame.pareto[0]) == ("does_not_fit", False)
    assert frame.reason[0] == f"needs {frame.lut[0]} lut of 10 on the xc7a12t"


def test_killed_sweep_resumes_and_repeats_nothing(config, tmp_path, stages_run):
    path = config(TINY.replace("101", "[103, 107]"))
    with start_sweep(path, tmp_path / "out", "-j1") as process:
        assert process.stderr.readline().startswith("[1/2] ok")
        time.sleep(0.5)  # into the second point's tools
        process.send_signal(signal.SIGKILL)
    with pytest.raises(hqcdse.InputError, match="has not finished"):
        hqcdse.load_results(tmp_path / "out")

    assert list(hqcdse.sweep(path, tmp_path / "out").status) == ["ok", "ok"]
    assert stages_run.count("synthesis") == 1
    assert stages_run.count("simulation") <= 1


def test_two_sweeps_share_a_cache_and_the_work(config, tmp_path):
    path = config(TINY.replace("101", "109"))
    with start_sweep(path, tmp_path / "a") as first, start_sweep(path, tmp_path / "b") as second:
        assert (first.wait(), second.wait()) == (0, 0)
    # A log holds the tools' timings, so two runs would give two different logs.
    logs = [next((tmp_path / name / "logs").iterdir()).read_text() for name in "ab"]
    assert logs[0] == logs[1]


@pytest.mark.parametrize("name", ["thesis.tex", "results.csv", "hqcdse.json"])
def test_a_foreign_folder_is_left_alone(cli, config, tmp_path, stages_run, name):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("{}")
    for target in ("out", f"out/{name}", f"out/{name}/below"):
        result = cli("sweep", config(), "-o", target)
        assert result.exit_code == 2
        assert "out" in result.stderr
    assert [(p.name, p.read_text()) for p in (tmp_path / "out").iterdir()] == [(name, "{}")]
    assert stages_run == []


def test_a_missing_compiler_is_named_before_any_work(cli, config, tmp_path, monkeypatch):
    assert cli("doctor").exit_code == 0
    monkeypatch.setenv("CXX", os.fspath(tmp_path / "no-such-compiler"))
    doctor, sweep = cli("doctor"), cli("sweep", config(), "-o", "out")
    assert (doctor.exit_code, sweep.exit_code) == (1, 2)
    assert "install g++" in doctor.stdout
    assert "install g++" in sweep.stderr
    assert not (tmp_path / "out").exists()
