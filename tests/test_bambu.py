"""The flow bambu: on recorded outputs of Bambu, and behind `slow` with Bambu itself."""

import os
import shlex
import shutil
import subprocess

import pandas as pd
import pytest
from helpers import ROOT, point

import hqcdse
from hqcdse.base.errors import InputError
from hqcdse.designs.bundle import write_bundle
from hqcdse.flows.bambu.simulation import cycle_figures

RECORDED = ROOT / "tests/bambu"
VERILOG = (RECORDED / "vect_add.v").read_text() + (RECORDED / "operators.v").read_text()
XOR = "  assign out1 = in1 ^ in2;"
XOR_WITH_A_ROM = """  reg [31:0] rom [0:0];
  initial $readmemb("rom.mem", rom);
  assign out1 = in1 ^ in2 ^ rom[0];"""


def sweep(folder, settings="", parameters="function: vect_add"):
    config = folder / "sweep.yaml"
    config.write_text(f"design: hqc_hls\nflow: bambu\nparameters: {{{parameters}}}\n{settings}\n")
    return hqcdse.sweep(config, folder / "out")


@pytest.fixture
def play_back(tmp_path, monkeypatch, need, private_cache):
    """Puts a stand-in for Bambu on PATH, with a cache that has none of its earlier runs."""
    need("verilator")
    private_cache("translation", "compilation", "simulation", "synthesis")
    for name in ("bin", "written"):
        (tmp_path / name).mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")

    def install(files=None, log="version.txt", status=0):
        for name, text in (files or {"vect_add.v": VERILOG}).items():
            (tmp_path / "written" / name).write_text(text)
        recorded, here = shlex.quote(str(RECORDED)), shlex.quote(str(tmp_path))
        program = tmp_path / "bin/bambu"
        program.write_text(
            "#!/bin/sh\n"
            f'if [ "$1" = --version ]; then exec cat {recorded}/version.txt; fi\n'
            f'echo "$@" >> {here}/calls\n'
            f"cp {here}/written/* .\n"
            f"cat {recorded}/{log}\n"
            f"exit {status}\n"
        )
        program.chmod(0o755)

    return install


def test_rows_have_the_cycles_and_the_area_of_the_verilog(play_back, tmp_path, stages_run):
    play_back()
    frame = sweep(tmp_path, "clock_mhz: [100, 160]")
    assert list(frame.status) == ["ok", "ok"]
    assert list(frame.period_ns) == [10, 6.25]
    for row in frame.itertuples():
        # Each of the 553 words takes a cycle to read and one to write.
        assert (row.cycles, row.cycles_bound, row.constant_time) == (2 * 553 + 2, 553, True)
        assert row.lut >= 32
        assert row.cycles_basis.startswith("simulated")
        assert (row.area_basis, row.mhz_basis) == ("yosys", "estimated")
        assert row.synthesis_tool.startswith("Bambu 2024.10 for xc7a100t-1csg324-VVD, Yosys")
        assert (row.dialect, row.pipeline) == ("bambu", "off")

    calls = (tmp_path / "calls").read_text()
    assert calls.count("hqc_hls.cpp --top-fname=vect_add ") == 2
    assert " --clock-period=10 " in calls
    assert " --clock-period=6.25 " in calls

    stages_run.clear()
    assert sweep(tmp_path, "clock_mhz: [100, 160]").equals(frame)
    assert stages_run == []


@pytest.mark.parametrize(("word", "status"), [("0", "ok"), ("100", "mismatch")])
def test_the_verilog_runs_with_its_memory_files(play_back, tmp_path, word, status):
    play_back({"vect_add.v": VERILOG.replace(XOR, XOR_WITH_A_ROM), "rom.mem": f"{word}\n"})
    (row,) = sweep(tmp_path).itertuples()
    assert row.status == status
    if status == "mismatch":
        assert row.reason.startswith("the C++ passed, but Bambu's Verilog failed")
        assert pd.isna(row.lut)


def test_a_loop_that_runs_past_its_array_is_a_mismatch(play_back, tmp_path):
    play_back({"vect_add.v": VERILOG.replace("10'b1000101001", "10'b1000101010")})
    (row,) = sweep(tmp_path).itertuples()
    assert row.status == "mismatch"
    assert "the design wrote past the end of a port" in row.reason


@pytest.mark.parametrize(
    ("log", "status", "cause"),
    [
        ("crash.txt", 1, "map::at"),
        ("refusal.txt", 11, "./basics.h:15:9: error: Loop pipelining pragma not supported."),
    ],
)
def test_a_failure_of_bambu_is_a_row_with_its_cause(play_back, tmp_path, log, status, cause):
    play_back(log=log, status=status)
    (row,) = sweep(tmp_path).itertuples()
    assert (row.status, row.reason) == ("tool_error", f"bambu ended with status {status}: {cause}")


def test_what_bambu_cannot_honour_is_refused(play_back, tmp_path):
    play_back()
    with pytest.raises(InputError, match="only for the speed grade -1"):
        sweep(tmp_path, "part: xc7a100t-csg324-3")
    with pytest.raises(InputError, match="cannot compile the dialect vitis"):
        sweep(tmp_path, parameters="function: vect_add, dialect: vitis")
    with pytest.raises(InputError, match="Bambu does not pipeline loops"):
        sweep(tmp_path, parameters="function: vect_add, ii: 2")
    assert not (tmp_path / "calls").exists()


def test_without_bambu_the_error_says_how_to_get_it(tmp_path, monkeypatch, cli):
    folders = [folder for folder in os.get_exec_path() if not shutil.which("bambu", path=folder)]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    (tmp_path / "sweep.yaml").write_text("design: hqc_hls\nflow: bambu\n")
    assert "AppImage" in cli("sweep", "sweep.yaml").stderr
    assert "AppImage" in cli("doctor").stdout


def test_cycles_that_differ_between_calls_are_not_constant_time():
    equal = {"keygen": [(5,), (5,)], "decaps": [(9,), (9,)]}
    unequal = {"keygen": [(5,), (5,)], "decaps": [(9,), (8,)]}
    cycles = {"cycles": 14, "cycles_keygen": 5, "cycles_decaps": 9}
    assert cycle_figures(equal, on_the_host={}) == cycles | {"constant_time": True}
    assert cycle_figures(unequal, on_the_host={}) == cycles | {"constant_time": False}
    assert not cycle_figures(equal, on_the_host={"constant_time": False})["constant_time"]


needs_bambu = pytest.mark.skipif(not shutil.which("bambu"), reason="bambu is not installed")


@pytest.mark.slow
@needs_bambu
def test_bambu_compiles_the_multiplier_to_its_committed_figures(tmp_path):
    (row,) = sweep(tmp_path, parameters="function: vect_mul_add").itertuples()
    committed = hqcdse.load_results(ROOT / "results/bambu")
    (same,) = committed[committed.sources_sha256 == row.sources_sha256].itertuples()
    assert (row.status, row.cycles) == ("ok", same.cycles)
    assert row.lut == pytest.approx(same.lut, rel=0.1)


@pytest.mark.slow
@needs_bambu
def test_make_hls_passes_until_a_round_constant_is_wrong(tmp_path):
    write_bundle(point("hqc_hls function=shake256_512_ds dialect=bambu"), tmp_path)
    made = subprocess.run(["make", "hls"], cwd=tmp_path, capture_output=True, text=True)
    assert "PASS: 24 cases" in made.stdout, made.stdout + made.stderr

    built = tmp_path / "build/bambu"
    second_constant = f"{0x8082:064b}"
    (rom,) = (path for path in built.glob("*.mem") if second_constant in path.read_text())
    rom.write_text(rom.read_text().replace(second_constant, f"{0x8083:064b}"))
    again = subprocess.run(["./testbench"], cwd=built, capture_output=True, text=True)
    assert (again.returncode, again.stdout) == (1, "FAIL: case 0\n")
