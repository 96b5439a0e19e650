"""The AXI4-Lite interface under an independent master, and the descriptions of its registers."""

import json
import os
import re
from pathlib import Path

import pytest
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from helpers import ROOT, point
from systemrdl import RDLCompiler

import hqcdse
from hqcdse.vectors import packets
from hqcdse.vectors.kat import official_exchanges

PARAMETERS = {"bus": "axi4-lite", "revision": "2025-08-22"}


@pytest.mark.parametrize(
    ("parameters", "operations"),
    [
        ({"operations": "keygen"}, ["keygen"]),
        pytest.param({}, ["keygen", "encaps", "decaps"], marks=pytest.mark.slow),
    ],
)
def test_under_cocotbs_master_with_random_stalls(
    need, tmp_path, monkeypatch, parameters, operations
):
    """This also shows that cocotb builds with the Verilator of our set-up, with no CXX given."""
    tools = Path(need("verilator").command[0]).parent
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("CXX", raising=False)
    monkeypatch.syspath_prepend(ROOT / "tests/bus")
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", PARAMETERS | parameters)

    exchanges = {"unknown": ([9, *range(50)], [packets.MALFORMED])}
    for exchange in official_exchanges(hqcdse.kem("hqc-1", "2025-08-22"), 1):
        if exchange.operation in operations:
            exchanges[exchange.operation] = (packets.request(exchange), packets.reply(exchange))
    exchanges["cut short"] = ([1, 2], [packets.MALFORMED])
    (tmp_path / "packets.json").write_text(json.dumps(exchanges))

    runner = get_runner("verilator")
    runner.build(
        sources=[folder / name for name in (folder / "files.f").read_text().split()],
        hdl_toplevel="hqc_kem_axi",
        build_dir=tmp_path / "build",
        build_args=["--assert"],
    )
    results = runner.test(test_module="axi_master", hdl_toplevel="hqc_kem_axi", test_dir=tmp_path)
    assert get_results(results) == (4, 0)


def test_systemrdl_the_header_and_the_datasheet_agree(tmp_path):
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", PARAMETERS | {"key_slots": 3})
    compiler = RDLCompiler()
    compiler.compile_file(folder / "hqc_registers.rdl")
    registers = list(compiler.elaborate().top.registers())
    header = (folder / "driver/hqc_registers.h").read_text()
    macros = {
        name: int(value, 0) for name, value in re.findall(r"#define HQC_(\w+) (\w+?)u?\n", header)
    }
    datasheet = (folder / "DATASHEET.md").read_text()

    assert len(registers) == 10
    for register in registers:
        name = register.inst_name
        assert macros[f"{name}_OFFSET"] == register.absolute_address
        assert f"| 0x{register.absolute_address:02x} | {name} |" in datasheet
        for field in register.fields():
            if field.width < 32:
                assert macros[f"{name}_{field.inst_name}_MASK"] == (2**field.width - 1) << field.lsb
    assert macros["REVISION_EXPECTED"] == 0x20250822
    assert macros["CONFIG_EXPECTED"] == 0x0031_00FE  # Three slots, level 1, commands 1 to 7.


def test_the_bus_leaves_the_core_as_it_is():
    core = "hqc_kem preset=compact key_slots=2 self_test=on"
    assert point(core).sources().items() <= point(f"{core} bus=axi4-lite").sources().items()
