"""Whole sweeps, with the generated Tcl in a real tclsh, and stand-ins for the vendor commands."""

import os
import re
import shutil
import subprocess
import tempfile

import pytest
from helpers import ODD, ROOT, point
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.base.templates import tcl_word
from hqcdse.flows import vivado
from hqcdse.flows.reports import read_report
from hqcdse.flows.vivado import VivadoFlow, VivadoSettings

RTL = "design: poly_mult\nflow: vivado\nparameters: {n: 101, weight: 5, bus_width: 32}\n"
HLS = "design: hqc_hls\nflow: vitis-hls\npreset: perf\npart: xc7a100t-ftg256-1\n"


def test_vivado_to_routing_with_met_and_missed_timing(bench):
    bench.install("vivado")
    assert bench.sweep(RTL + "clock_mhz: [100, 250 MHz]\n", "-j1").exit_code == 0
    frame = bench.rows()
    assert frame[["status", "timing_met", "slack_ns", "mhz"]].values.tolist() == [
        ["ok", True, 5.0, 200.0],
        ["ok", False, -1.0, 200.0],
    ]
    row = frame.iloc[0]
    assert (row.cycles, row.lut, row.slices, row.power_w, row.lap) == (46, 420, 150, 0.25, 46 * 420)
    assert (row.area_basis, row.synthesis_tool) == ("vivado-routed", "Vivado 2024.2")

    commands = bench.recorded()
    steps = [words[0] for words in commands if words[0].endswith("_design")]
    assert steps[:5] == [
        "synth_design",
        "opt_design",
        "place_design",
        "phys_opt_design",
        "route_design",
    ]
    synthesis = "synth_design -top hqc_poly_mult -part xc7a200tfbg484-3 -mode out_of_context"
    assert synthesis.split() in commands
    assert ["create_clock", "-name", "clk", "-period", "4.000", "clk_i"] in commands
    bench.sweep(RTL + "clock_mhz: [100, 250]\n")
    assert bench.recorded() == commands


@pytest.mark.parametrize(
    ("part", "is_known"),
    [("xc7a200tfbg484-3", True), ("XA7Z020CLG400-1I", True), ("xczu7ev-ffvc1156-2-e", False)],
)
def test_the_clocks_buffer_is_placed_where_it_is_known(bench, part, is_known):
    bench.install("vivado")
    assert bench.sweep(f"{RTL}part: {part}\n").exit_code == 0
    properties = [words[1:] for words in bench.recorded() if words[0] == "set_property"]
    assert properties == ([["HD.CLK_SRC", "BUFGCTRL_X0Y0", "clk_i"]] if is_known else [])


def test_a_generated_folder_places_the_clocks_buffer(bench, tmp_path):
    bench.install("vivado")
    hqcdse.generate("poly_mult", "rtl", {"n": 101, "weight": 5})
    subprocess.run(["vivado", "-source", "rtl/out_of_context.xdc"], check=True)
    assert ["set_property", "HD.CLK_SRC", "BUFGCTRL_X0Y0", "clk_i"] in bench.recorded()


def test_uram_reaches_the_row():
    folder = ROOT / "tests/vendor"
    reports = {}
    for name in ("utilisation.rpt", "timing.rpt", "power.rpt"):
        text = re.sub(r"@(LUT|SLACK|PERIOD)@", "1", (folder / name).read_text())
        text = text.replace("| DSPs ", "| URAM | 5 | 0 | 48 | 10.42 |\n| DSPs ")
        reports[f"1-{name}"] = read_report(text)
    reports["1-timing.rpt"]["fmax_mhz"] = 100.0
    assert VivadoFlow().read_reports(reports, VivadoSettings()).figures["uram"] == 5


def test_vivado_to_synthesis_is_another_basis(bench):
    bench.install("vivado")
    bench.sweep(RTL + "until: synthesis\n")
    assert ["place_design"] not in bench.recorded()
    assert bench.rows().area_basis[0] == "vivado-synthesised"


def test_clock_search_tightens_the_clock(bench):
    bench.install("vivado")
    assert bench.sweep(RTL + "clock_mhz: 100\nclock_search: 3\n").exit_code == 0
    periods = [words[4] for words in bench.recorded() if words[0] == "create_clock"]
    assert periods == ["10.000", "4.900", "4.900"]
    assert bench.rows().mhz[0] == 200


@pytest.mark.parametrize(
    ("config", "fault", "status", "cause"),
    [
        (RTL, "licence", "tool_error", "no licence: [Common 17-345]"),
        (RTL, "part", "tool_error", "the part is unknown"),
        (RTL, "full", "does_not_fit", "too large for the part"),
        (RTL + "until: synthesis\n", "full", "does_not_fit", "999999 lut of 134600"),
        (RTL, "crash", "tool_error", "no reports/* was written"),
        (RTL, "hang", "timeout", "not finished after 3 s"),
        (HLS, "licence", "tool_error", "no licence"),
        (HLS, "crash", "tool_error", "no reports/* was written"),
        (HLS, "cosim", "mismatch", "co-simulation of"),
    ],
    ids=lambda value: value.split()[-1],
)
def test_failures_are_named_and_never_cached(bench, config, fault, status, cause):
    bench.install("vivado", "vitis_hls")
    bench.sweep(config, "--export", "verified first, with no time limit")
    result = bench.sweep(config, *(["--timeout", 3] * (fault == "hang")), fault=fault)
    row = bench.rows().iloc[0]
    assert (result.exit_code, row.status) == (1, status)
    assert cause in row.reason
    assert row[["cycles", "lut", "mhz"]].isna().all()
    assert bench.sweep(config).exit_code == 0


def test_a_crash_after_some_reports_is_no_result(bench, edit_template):
    bench.install("vivado")
    edit_template("flows/tcl/frame.tcl", "stamp_report reports/done.txt", "exit 0")
    assert bench.sweep(RTL).exit_code == 1
    assert "stopped before the end" in bench.rows().reason[0]


def test_vendor_jobs_are_capped(bench):
    bench.install("vivado")
    bench.sweep(RTL + "clock_mhz: [100, 110, 120]\n", "-j3", "--vendor-jobs", 1, fault="busy")
    marks = [words[0] for words in bench.recorded() if words[0] in ("vivado", "report_power")]
    assert marks == ["vivado", "report_power"] * 3


@pytest.mark.parametrize(
    ("programs", "launch", "dialect"),
    [
        (["vitis-run", "vitis_hls"], "vitis-run --mode hls --tcl run.tcl", "vitis"),
        (["vitis_hls", "vivado_hls"], "vitis_hls -f run.tcl", "vitis"),
        (["vivado_hls"], "vivado_hls -f run.tcl", "vivado"),
    ],
)
def test_hls_with_whichever_tool_is_there(bench, programs, launch, dialect):
    bench.install(*programs)
    assert bench.sweep(HLS).exit_code == 0
    commands, row = bench.recorded(), bench.rows().iloc[0]
    assert (commands[0], row.dialect) == (launch.split(), dialect)
    assert (["config_compile", "-pipeline_loops", "0"] in commands) == (dialect == "vitis")
    steps = [words[0] for words in commands if words[0].endswith("_design")]
    assert steps == ["csim_design", "csynth_design", *["cosim_design"] * 3]
    assert (row.cycles_keygen, row.cycles_decaps, row.cycles) == (1000, 3000, 6000)
    assert (row.lut_estimate, row.isna().lut, row.pareto) == (30000, True, False)


def test_hls_implemented_in_vhdl(bench):
    bench.install("vitis_hls")
    bench.sweep(HLS + "until: routing\nlanguage: VHDL\nclock_mhz: 125\n")
    row = bench.rows().iloc[0]
    assert ["cosim_design", "-rtl", "vhdl", "-argv", "1 3"] in bench.recorded()
    assert (row.lut, row.lut_estimate, row.bram36, row.mhz, row.slack_ns) == (
        11000,
        30000,
        3.5,
        100,
        -2,
    )
    assert (row.status, row.timing_met, row.pareto) == ("ok", False, True)


@pytest.mark.parametrize("config", [RTL, HLS], ids=["rtl", "hls"])
def test_a_missing_tool_is_named_at_once(bench, tmp_path, config):
    result = bench.sweep(config)
    assert result.exit_code == 2
    assert "--export" in result.stderr
    assert not (tmp_path / "out").exists()


def test_export_run_elsewhere_and_import(bench, cli, tmp_path):
    both = "sweeps:\n" + "".join("- " + c.replace("\n", "\n  ").rstrip(" ") for c in (RTL, HLS))
    assert bench.sweep(both, "--export", "jobs").exit_code == 0
    assert list(bench.rows().status) == ["pending", "pending"]
    assert cli("import", "jobs").exit_code == 1
    assert "has not been run" in bench.rows().reason[0]

    elsewhere = shutil.move(tmp_path / "jobs", tmp_path / f"{ODD} far")
    bench.install("vivado")
    first = subprocess.run(["sh", elsewhere / "run.sh"], cwd="/", capture_output=True, text=True)
    assert first.returncode == 1
    assert "found no vitis-run or vitis_hls on PATH" in first.stdout
    assert cli("import", elsewhere).exit_code == 1
    assert "found no vitis-run or vitis_hls on PATH" in bench.rows().reason[1]
    bench.install("vitis-run")
    assert subprocess.run([elsewhere / "run.sh"], cwd="/").returncode == 0
    assert bench.recorded().count(["worked"]) == 2

    assert cli("import", elsewhere).exit_code == 0
    imported = (tmp_path / "out/results.csv").read_text()
    shutil.rmtree(tmp_path / ODD / "hqcdse/imported")  # so that the tools run here
    bench.sweep(both)
    live = bench.rows()
    (tmp_path / "imported.csv").write_text(imported)
    assert hqcdse.load_results("imported.csv")[live.columns].equals(live)


def test_a_sweep_with_no_plain_folder_says_so(bench, tmp_path, monkeypatch):
    bench.install("vivado")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / ODD))
    assert bench.sweep(RTL).exit_code == 1
    assert "that path has the character ' '. Set TMPDIR" in bench.rows().reason[0]


@pytest.mark.parametrize(("name", "is_refused"), [("plain", False), (ODD, True)])
def test_a_generated_script_refuses_a_path_with_a_space(bench, tmp_path, name, is_refused):
    bench.install("vitis-run")
    folder = tmp_path / name / "hls"
    hqcdse.generate("hqc_hls", folder, {"function": "vect_add"})
    done = subprocess.run(["make", "hls"], cwd=folder, capture_output=True, text=True)
    assert (done.returncode != 0) == is_refused
    assert (f"cannot work in {folder}, since that path has a space" in done.stdout) == is_refused


def test_an_export_under_an_odd_path_runs_in_a_plain_folder(bench, cli, tmp_path):
    bench.install("vivado")
    export, plain = tmp_path / f"{ODD} jobs", tmp_path / "plain"
    plain.mkdir()
    bench.sweep(RTL, "--export", export)

    def run_with(temporary):
        variables = os.environ | {"TMPDIR": str(temporary)}
        return subprocess.run([export / "run.sh"], env=variables, capture_output=True, text=True)

    refused = run_with(tmp_path / ODD)
    assert refused.returncode == 1
    assert f"cannot work below {tmp_path / ODD}. Set TMPDIR" in refused.stdout
    assert run_with(plain).returncode == 0
    assert [*plain.iterdir(), *(tmp_path / ODD).glob("hqcdse-*")] == []
    imported = cli("import", export)
    assert (imported.exit_code, bench.rows().status[0]) == (0, "ok")
    assert "run.bat" not in imported.output


def test_both_scripts_name_each_job_in_plain_characters(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(type(point("poly_mult")), "name", "a$b %c%")
    bench.sweep(RTL + "clock_mhz: [100, 110]\n", "--export", "jobs")
    names = [job.name for job in (tmp_path / "jobs/jobs").iterdir()]
    assert [name[:-12] for name in names] == ["a_b__c_-"] * 2
    batch = (tmp_path / "jobs/run.bat").read_bytes().decode("ascii")
    for name in names:
        assert f"\njob {name} run_vivado\n" in (tmp_path / "jobs/run.sh").read_text()
        assert f"\r\ncall :job {name} run_vivado\r\n" in batch
    labels = set(re.findall(r"^:(\w+)\r$", batch, re.MULTILINE))
    assert {"run_vivado", *re.findall(r"(?:goto |call :)(\w+)", batch)} <= labels


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda a, b: shutil.copy(b / "reports/1-timing.rpt", a / "reports"), "not made from this"),
        (lambda a, b: (a / "rtl/hqc_shifter.sv").write_text("// mine\n"), "were changed"),
    ],
    ids=["another job's report", "edited sources"],
)
def test_import_refuses_reports_of_other_sources(bench, cli, tmp_path, tamper, cause):
    bench.install("vivado")
    bench.sweep(RTL.replace("101", "[101, 103]"), "--export", "jobs")
    subprocess.run(["sh", "jobs/run.sh"], check=True)
    tamper(*(tmp_path / "jobs/jobs").iterdir())
    assert cli("import", "jobs").exit_code == 1
    frame = bench.rows().set_index("status")
    assert sorted(frame.index) == ["ok", "pending"]
    assert cause in frame.reason["pending"]
    assert frame.lut.isna()["pending"]


def test_import_leaves_another_sweeps_results_alone(bench, cli, tmp_path):
    bench.install("vivado")
    bench.sweep(RTL, "--export", "jobs")
    subprocess.run(["sh", "jobs/run.sh"], check=True)
    bench.sweep(RTL.replace("101", "103"))
    assert cli("import", "jobs").exit_code == 0
    assert (bench.rows().n[0], hqcdse.load_results("jobs/results").n[0]) == (103, 101)


def test_nothing_unverified_is_exported(bench, edit_template, tmp_path):
    edit_template("blocks/poly_mult/poly_mult.sv", "sum & TailMask", "sum")
    assert bench.sweep(RTL, "--export", "jobs").exit_code == 1
    assert not (tmp_path / "jobs/jobs").exists()


def test_names_stay_text_in_tcl(bench, tmp_path):
    bench.install("vivado")
    settings = vivado.VivadoSettings(part=ODD, until="synthesis")
    plan = vivado.plan_run({f"{ODD}.sv": ""}, top=ODD, clock=ODD, settings=settings)
    for name, content in plan.files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    subprocess.run(
        ["vivado", "-source", "run.tcl"], check=True, env=os.environ | {"LC_ALL": "C.UTF-8"}
    )
    assert [
        "synth_design",
        "-top",
        ODD,
        "-part",
        ODD,
        "-mode",
        "out_of_context",
    ] in bench.recorded()
    assert ["get_ports", ODD] in bench.recorded()


def test_tcl_words(need):
    tclsh = need("tclsh").command

    @given(st.text('a $[]{}"\\;#\n', max_size=8))
    def stays_text(text):
        script = f"catch {{puts -nonewline {tcl_word(text)}}}\n"
        assert subprocess.run(tclsh, input=script, capture_output=True, text=True).stdout == text

    stays_text()
