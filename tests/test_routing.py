"""The flow nextpnr, on a tiny design of a user's own."""

import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest
from helpers import ODD

import hqcdse
from hqcdse.base.job import JobError
from hqcdse.base.subject import SourceKind
from hqcdse.execution.runner import Runner
from hqcdse.flows.nextpnr.flow import NextpnrFlow, NextpnrSettings
from hqcdse.flows.nextpnr.names import RtlNames
from hqcdse.flows.nextpnr.sdf import Pin
from hqcdse.flows.technology import ecp5

# It has a data file, a kept instance, more ports than any package, and its own name for the clock.
DESIGN = """
module scale (input tick, input [15:0] a, output reg [31:0] product_q);
  always @(posedge tick) product_q <= a * a;
endmodule

module tiny #(parameter COPIES = 1, FALLING = 0) (
  input tick, input [999:0] wide, output [32*COPIES-1:0] products, output reg [7:0] word_q
);
  reg [7:0] words [0:3];
  reg [11:4] count_q = 0;
  initial $readmemh("mem/words.hex", words);
  always @(posedge tick) count_q <= count_q + 1;
  if (FALLING) always @(negedge tick) word_q <= count_q * count_q;
  else always @(posedge tick) word_q <= words[count_q[5:4]];

  for (genvar i = 0; i < COPIES; i = i + 1) begin : gen_copy
    (* keep_hierarchy *) scale u_scale (tick, {wide[8*i+:8], count_q}, products[32*i+:32]);
  end
endmodule
"""
TESTBENCH = """
module tb;
  parameter COPIES = 1, FALLING = 0;
  reg tick = 0;
  wire [32*COPIES-1:0] products;
  tiny #(.COPIES(COPIES), .FALLING(FALLING)) dut (tick, 1000'b0, products, );
  initial begin
    repeat (7) #1 tick = !tick;
    #1 if (products[31:0] === 9) $display("PASS, cycles = 4"); else $display("FAIL");
  end
endmodule
"""
DESCRIPTION = """
top: tiny
sources: tiny.sv
clock: tick
parameters: {copies: [1, 29], falling: [0, 1]}
verify: {testbench: tb.sv, simulator: icarus}
"""


@pytest.fixture
def config(tmp_path, need, private_cache):
    """Writes a sweep. Its cache has no routes, and shares the earlier stages with other tests."""
    need("icarus")
    folder = tmp_path / ODD
    (folder / "mem").mkdir(parents=True)
    (folder / "mem/words.hex").write_text("01\n12\n23\nf4\n")
    (folder / "tiny.sv").write_text(DESIGN)
    (folder / "tb.sv").write_text(TESTBENCH)
    (folder / "design.yaml").write_text(DESCRIPTION)

    private_cache("synthesis", "packing", "webassembly")

    def write(settings="", parameters="{}"):
        path = folder / "sweep.yaml"
        path.write_text(
            f"design: .\nflow: nextpnr\npart: lfe5u-12f-6bg256c\n"
            f"parameters: {parameters}\n{settings}\n"
        )
        return path

    return write


def timing_reports(folder):
    return [path.read_text() for path in sorted(folder.glob("logs/*.timing.txt"))]


def reached_mhz(report):
    return float(re.search(r"reached (\S+) MHz", report)[1])


def test_rows_and_reports_of_a_met_and_a_missed_clock(config, tmp_path, stages_run):
    frame = hqcdse.sweep(config("clock_mhz: [20, 900]"), tmp_path / "out")
    assert stages_run.count("synthesis") <= 1
    assert list(zip(frame.status, frame.timing_met, strict=True)) == [("ok", True), ("ok", False)]
    for row in frame.itertuples():
        assert (row.part, row.dsp, row.bram36) == ("LFE5U-12F-6", 1, 0)
        assert row.area_basis == row.mhz_basis == "nextpnr-routed"
        assert row.slack_ns == pytest.approx(1000 / row.clock_mhz - 1000 / row.mhz, abs=0.002)
        path = r"count_q\[([4-9]|1[01])\] -> gen_copy\[0\]\.u_scale\.product_q\[\d+\]"
        assert re.fullmatch(path, row.critical_path)

    met, missed = sorted(timing_reports(tmp_path / "out"), key=lambda text: "for 900 MHz" in text)
    assert [reached_mhz(met), reached_mhz(missed)] == list(frame.mhz)
    assert " 0 of " in met
    units = re.findall(r"^ +(\d+) +\d+ +-\S+ +-\S+ +\S+  (\S+)$", missed, re.MULTILINE)
    assert [name for _, name in units] == ["gen_copy[0].u_scale", "tiny"]
    assert f" {sum(int(failing) for failing, _ in units)} of " in missed
    # A bit of the counter drives both operands, and at least its own increment.
    fan_out = re.search(r"(\d+)  flip-flop +count_q", missed)[1]
    assert int(fan_out) >= 3
    assert " multiplier " in missed
    assert "$" not in missed


def test_a_path_between_opposite_edges_has_half_a_cycle(config, tmp_path):
    frame = hqcdse.sweep(config(parameters="{falling: 1}"), tmp_path / "out")
    (report,) = timing_reports(tmp_path / "out")
    assert reached_mhz(report) == frame.mhz[0]
    assert "-> word_q[" in frame.critical_path[0]
    assert "half a cycle" in report


def test_a_rom_made_of_a_case_statement_goes_by_its_instance():
    rom = Pin(r"$flatten\u_outer.\u_inner.$auto$proc_rom.cc:155:do_switch$1118.0.0", "DOA0")
    cells = {
        rom.cell: {"type": ecp5.BLOCK_RAM},
        "u_outer": {"type": "$scopeinfo"},
        "u_outer.u_inner": {"type": "$scopeinfo"},
    }
    names = RtlNames({"cells": cells, "netnames": {}}, "top")
    assert names.storage(rom) == "u_outer.u_inner.(unnamed memory)"
    assert names.unit(rom) == "u_outer"


def test_the_placer_that_is_asked_for_is_called(config, monkeypatch):
    run = Runner.run
    commands = []

    # The static placer never finishes a design as small as this one.
    def recorded(self, job, folder):
        if job.stage == "routing":
            commands.append(" ".join(job.commands[0]))
            raise JobError("not run")
        return run(self, job, folder)

    monkeypatch.setattr(Runner, "run", recorded)
    frame = hqcdse.sweep(config("placer: static"))
    assert frame.placer[0] == "static"
    assert " --placer static " in commands[0]


def test_the_router_that_is_asked_for_routes(config, tmp_path):
    frame = hqcdse.sweep(config("router: router2"), tmp_path / "out")
    assert (frame.status[0], frame.router[0]) == ("ok", "router2")
    (log,) = tmp_path.glob("out/logs/*.log")
    assert "Running router2" in log.read_text()
    (report,) = timing_reports(tmp_path / "out")
    assert reached_mhz(report) == frame.mhz[0]


def test_too_large_a_design_is_never_placed(config, stages_run):
    frame = hqcdse.sweep(config(parameters="{copies: 29}"))
    assert frame.status[0] == "does_not_fit"
    assert frame.reason[0] == "needs 29 multipliers (MULT18X18D) of 28 on the LFE5U-12F"
    assert "routing" not in stages_run


def test_a_latch_is_named(config):
    path = config()
    latched = DESIGN.replace(
        "else always @(posedge tick) word_q <=", "else always @* if (tick) word_q ="
    )
    (path.parent / "tiny.sv").write_text(latched)
    frame = hqcdse.sweep(path)
    assert frame.status[0] == "tool_error"
    assert re.match(r"synthesis: Latch inferred for signal .*word_q", frame.reason[0])


def test_a_placement_that_finds_no_room_does_not_fit(config, monkeypatch):
    run = Runner.run

    def crowded(self, job, folder):
        if job.stage == "routing":
            raise JobError("routing failed", "ERROR: Unable to find legal placement for all cells")
        return run(self, job, folder)

    monkeypatch.setattr(Runner, "run", crowded)
    frame = hqcdse.sweep(config())
    assert frame.status[0] == "does_not_fit"
    assert "1 multipliers (MULT18X18D) of 28" in frame.reason[0]


def test_a_route_that_passes_the_time_limit(config, monkeypatch):
    run = Runner.run

    def hurried(self, job, folder):
        assert self._timeout == NextpnrFlow.default_timeout
        runner = Runner(self._programs, 0.05) if job.stage == "routing" else self
        return run(runner, job, folder)

    monkeypatch.setattr(Runner, "run", hurried)
    frame = hqcdse.sweep(config())
    assert (frame.status[0], frame.reason[0]) == ("timeout", "routing: not finished after 0.05 s")
    assert not routers(psutil.Process())


def routers(parent):
    found = []
    for child in parent.children(recursive=True):
        try:
            if "--sdf" in child.cmdline():
                found.append(child)
        except psutil.Error:  # it has just ended
            continue
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_route_leaves_no_process_and_loses_no_point(config, tmp_path, stages_run, stop):
    path = config("placer_seed: [1, 2]")
    command = [sys.executable, "-m", "hqcdse", "sweep", path, "-o", tmp_path / "out", "-j1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as sweep:
        assert next(line for line in sweep.stderr if line.startswith("[1/2] ok"))
        (router,) = wait_for(lambda: routers(psutil.Process(sweep.pid)))
        os.kill(sweep.pid, stop)
        sweep.communicate()
    wait_for(lambda: has_ended(router))
    assert not list(path.parent.glob("hqcdse/work/*/delays.sdf"))  # so it did not run to its end

    assert list(hqcdse.sweep(path, tmp_path / "out").status) == ["ok", "ok"]
    assert stages_run == ["routing"]


def test_a_cluster_routes_a_point(config, stages_run):
    frame = hqcdse.sweep(config(), scheduler="local", jobs=1)
    assert (frame.status[0], frame.mhz_basis[0]) == ("ok", "nextpnr-routed")
    assert not stages_run  # nothing ran in this process


@pytest.mark.parametrize("part", ["xc7a35t", "LFE5U-85F", "LFE5U-65F-8", "LFE5U-85F-9", ""])
def test_unknown_parts_are_refused(part):
    with pytest.raises(hqcdse.InputError, match=r"LFE5U-12F, LFE5U-25F.* speed grade -6, -7 or -8"):
        ecp5.parse_part(part)


def test_the_recipe_has_the_tools_and_their_commands():
    recipe = NextpnrFlow().recipe(SourceKind.RTL, {}, NextpnrSettings())
    assert "nextpnr-ecp5" in recipe["tool"]
    assert "synth_ecp5" in recipe["script"]
    assert "--out-of-context" in recipe["routing command"]
