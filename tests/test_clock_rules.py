"""The blocks keep the rules that let a core reach its clock. These are checked on the netlists."""

import json
from collections import Counter, defaultdict

import block_points as points
import pytest
from helpers import point
from netlist_simulation import run_yosys

from hqcdse.designs.blocks.contract import CLOCK_RULES

WIDE_CONTROL = 1000  # flip-flops
BLOCK_RAMS = ("hqc_block_ram", "hqc_dual_port_ram")
WIDE_MULTIPLIER = "poly_mult n=4000 weight=9 bus_width=1024 lanes=2 addends=1"
QUICK_BLOCKS = [
    WIDE_MULTIPLIER,
    "poly_mult n=2059 weight=3 bus_width=1024",  # Its last word is almost empty.
    points.PAIRED_MULTIPLIER,
    points.SLICED_SHAKE,
    "shake parallel_slices=64",
    "sampler method=fnb level=5",
    points.FOLDED_CWW,
    points.ENCODER,
    points.SERIAL_DECODER,
]


def flat_netlist(design):
    """Return the top module as word-wide cells, with each block RAM left as an instance."""
    sources = design.sources()
    rams = [name for name in BLOCK_RAMS if f"{name}.sv" in sources]
    script = [
        f"read_verilog -sv {' '.join(sources)}",
        f"hierarchy -top {design.top}",
        *(f"blackbox *{name}*" for name in rams),
        "proc",
        "setattr -mod -unset keep_hierarchy",
        "setattr -unset keep_hierarchy",
        "flatten",
        "opt -purge",
        "write_json net.json",
    ]
    return json.loads(run_yosys(sources, "\n".join(script), "net.json"))["modules"][design.top]


def is_register(cell):
    return "dff" in cell["type"]


def is_block_ram(cell):
    return any(name in cell["type"] for name in BLOCK_RAMS)


def bits_of(cell, direction):
    ports = [port for port, way in cell["port_directions"].items() if way == direction]
    return {bit for port in ports for bit in cell["connections"][port] if isinstance(bit, int)}


def port_bits(module, names):
    return {bit for name in names for bit in module["ports"][name]["bits"]}


def ports_of(module, direction):
    return [name for name, port in module["ports"].items() if port["direction"] == direction]


def logic_after(module):
    """Return, for each bit, the combinational cells that read it."""
    readers = defaultdict(list)
    for cell in module["cells"].values():
        if not is_register(cell) and not is_block_ram(cell):
            for bit in bits_of(cell, "input"):
                readers[bit].append(cell)
    return readers


def output_follows_input(module):
    readers = logic_after(module)
    reached = port_bits(module, ports_of(module, "input"))
    waiting = list(reached)
    while waiting:
        for cell in readers[waiting.pop()]:
            new_bits = bits_of(cell, "output") - reached
            reached |= new_bits
            waiting += new_bits
    return not reached.isdisjoint(port_bits(module, ports_of(module, "output")))


def ram_feeds_logic(module, read_ports):
    ram_bits = port_bits(module, read_ports)
    for cell in filter(is_block_ram, module["cells"].values()):
        ram_bits |= bits_of(cell, "output")
    return not ram_bits.isdisjoint(logic_after(module))


def wide_control_from_logic(module):
    controlled = Counter()
    register_bits = set()
    for cell in filter(is_register, module["cells"].values()):
        register_bits |= bits_of(cell, "output")
        for port in ("EN", "SRST"):
            for bit in cell["connections"].get(port, []):
                controlled[bit] += len(cell["connections"]["Q"])
    return any(
        count > WIDE_CONTROL for bit, count in controlled.items() if bit not in register_bits
    )


def broken_rules(design):
    module = flat_netlist(design)
    read_ports = []
    if design.name != "hqc_kem":
        contract = design.block.contract
        read_ports = [port.name for read in contract.memory_reads for port in read.data]
    is_broken = {
        "output_follows_input": output_follows_input(module),
        "ram_feeds_logic": ram_feeds_logic(module, read_ports),
        "wide_control_from_logic": wide_control_from_logic(module),
    }
    return [rule.name for rule in CLOCK_RULES if is_broken[rule.name]]


@pytest.mark.parametrize(
    "text",
    [
        *QUICK_BLOCKS,
        *(
            pytest.param(text, marks=pytest.mark.slow)
            for text in [*points.SPREAD, "hqc_kem preset=compact", "hqc_kem preset=fast level=3"]
            if text not in QUICK_BLOCKS
        ),
    ],
)
def test_the_design_keeps_the_rules(text):
    assert broken_rules(point(text)) == []


@pytest.mark.parametrize(
    ("right", "wrong", "rule"),
    [
        ("&& output_claimed_q)", "&& !product_ready_i)", "output_follows_input"),
        ("(rows_q[Copies", "(rows[Copies", "ram_feeds_logic"),
        ("if (clear_q)", "if (clear_q || loaded)", "wide_control_from_logic"),
    ],
)
def test_a_broken_rule_is_found(edit_template, right, wrong, rule):
    edit_template("blocks/poly_mult/poly_mult.sv", right, wrong)
    assert broken_rules(point(WIDE_MULTIPLIER)) == [rule]


@pytest.mark.parametrize(
    "text",
    [
        "phoenix modes=ntt butterflies=1",
        "hqc_kem preset=compact operations=keygen bus=axi4-lite",
        pytest.param("hqc_kem key_slots=2 self_test=on bus=axi4-lite", marks=pytest.mark.slow),
    ],
)
def test_no_output_of_a_bus_follows_an_input(text):
    assert not output_follows_input(flat_netlist(point(text)))
