"""Reading figures from netlists, and proof that the netlists which are counted still work."""

from dataclasses import replace

import pytest
from helpers import point, run_bench

from hqcdse.base.job import JobError
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.flows import yosys
from hqcdse.flows.technology import series7_area as area
from hqcdse.flows.technology import series7_timing as timing

OUTPUTS = {"Q", "O", "CO", "P", "PCOUT", "DOADO", "DOA", "DOB"}
NO_REGISTERS = dict.fromkeys(("AREG", "BREG", "CREG", "DREG", "MREG", "PREG"), "0")


def cell(kind, parameters=None, **pins):
    return {
        "type": kind,
        "parameters": parameters or {},
        "connections": {k: v if isinstance(v, list) else [v] for k, v in pins.items()},
        "port_directions": {name: "output" if name in OUTPUTS else "input" for name in pins},
    }


def longest(*cells):
    return timing.longest_path({"cells": dict(enumerate(cells)), "netnames": {}})


def test_area():
    cells = ["LUT6", "INV", "SRLC32E", "RAM64X1D", "RAM32M", "CARRY4", "MUXF7", "FDRE", "FDSE"]
    counts = area.count([*cells, "RAMB18E1", "RAMB36E1", "DSP48E1"])
    assert counts == {"lut": 9, "ff": 2, "bram36": 1.5, "dsp": 1}


@pytest.mark.parametrize(("kind", "cause"), [("LDCE", "1 latches"), ("URAM288", "no cost")])
def test_what_cannot_be_counted_is_an_error(kind, cause):
    with pytest.raises(JobError, match=cause):
        area.count([kind])


@pytest.mark.parametrize(
    ("between", "delay"),
    [
        ([cell("LUT1", I0=1, O=9)], 0.22 + 0.1),
        (
            [cell("LUT1", I0=1, O=2), cell("MUXF7", I0=2, I1=1, S=0, O=9)],
            (0.26 + 0.1) + (0.22 + 0.2),
        ),
        ([cell("RAM32M", ADDRA=[1], ADDRB=["0"], DOA=[9], DOB=[8])], 1.0 - 0.35),
        ([cell("RAMB36E1", ADDRARDADDR=[1], DOADO=[9])], 1.85 - 0.35),
        (
            [
                cell("LUT1", I0=1, O=2),
                cell("CARRY4", S=[2, "0", "0", "0"], DI=["0"] * 4, CO=[3, 4, 5, 6]),
                cell("CARRY4", CI=6, S=["0"] * 4, DI=["0"] * 4, O=[9]),
            ],
            (0.22 + 0.1) + 0.4 + 0.2,
        ),
        (
            [
                cell("DSP48E1", NO_REGISTERS, A=[1], PCOUT=[2]),
                cell("DSP48E1", NO_REGISTERS, PCIN=[2], P=[9]),
            ],
            0.22 + 2.9 + 1.1,
        ),
        ([cell("DSP48E1", NO_REGISTERS | {"MREG": "1"}, P=[9])], 1.7 - 0.35),
    ],
)
def test_delay_between_two_flip_flops(between, delay):
    path = longest(cell("FDRE", D=0, Q=1), *between, cell("FDRE", D=9, Q=10))
    assert path.delay == pytest.approx(0.35 + delay + 0.05)


@pytest.mark.parametrize(("loads", "wire"), [(1, 0.22), (4, 0.30), (1024, 0.62)])
def test_a_net_is_slower_the_more_it_drives(loads, wire):
    luts = [cell("LUT1", I0=1, O=100 + load) for load in range(loads)]
    path = longest(cell("FDRE", D=0, Q=1), *luts, cell("FDRE", D=100, Q=2))
    assert path.delay == pytest.approx(0.35 + wire + 0.1 + 0.05)
    assert f"(fan-out {loads})" in str(path)


def test_clock_has_no_cap_and_ignores_ports():
    chain = [cell("LUT1", I0=i, O=i + 1) for i in range(1, 31)]
    start, end = cell("FDRE", D=0, Q=1), cell("FDRE", D=31, Q=32)
    assert longest(*chain, end).mhz is None
    assert longest(start, *chain, end).mhz == 100
    assert longest(start, *chain[:5], cell("FDRE", D=6, Q=32)).mhz == 500


def test_a_loop_is_an_error():
    with pytest.raises(JobError, match="combinational loop"):
        longest(cell("LUT1", I0=1, O=2), cell("LUT1", I0=2, O=1))


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "poly_mult n=1020 weight=9 bus_width=128 lanes=2 memory=lut",
        "encoder encoder_lanes=2",
        "decoder rm_lanes=4 rs_lanes=2",
        "shake parallel_slices=8",
        "shake parallel_slices=64",
        "sampler revision=2021-06-06 weight=11 acc_rej=16",
        "sampler revision=2023-04-30 weight=9",
    ],
)
def test_synthesised_netlist_matches_the_model(need, text):
    need("verilator")
    tool, design = need("yosys"), point(text)
    # Yosys has no simulation model of block RAM, so LUT RAM stands in for it.
    in_luts = {
        name: source.replace('ram_style = "block"', 'ram_style = "distributed"')
        for name, source in design.sources().items()
    }
    job = yosys.synthesis_job(in_luts, design.top, tool)
    script = job.files["synthesise.ys"] + b"splitnets\nopt_clean -purge\nwrite_verilog net.v\n"
    job = replace(job, files={**job.files, "synthesise.ys": script}, outputs=("net.v",))
    netlist = Cache(cache_folder(), Runner({"yosys": tool.command}, 1800)).run(job)["net.v"]

    bench = design.bench()
    sources = {name: text for name, text in bench.sources.items() if name != f"{design.top}.sv"}
    sources["cells.v"] = (tool.includes[0].parents[3] / "xilinx/cells_sim.v").read_text()
    sources["net.v"] = netlist.decode()
    assert run_bench(replace(bench, sources=sources)) == run_bench(bench)
