"""Each gadget passes the exact check under glitches and transitions, and a broken twin fails it."""

from dataclasses import dataclass, field, replace

import pytest

from hqcdse.base.errors import InputError
from hqcdse.designs.masked.gadgets import gadget_sources
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.execution.tools import YOSYS
from hqcdse.proofs.probing import Stimulus, leaking_nets
from hqcdse.simulation import gates


@dataclass(frozen=True)
class Circuit:
    """Some gadgets at a small size, wired to the ports a to d, r and y of a module."""

    gadgets: tuple
    body: str
    width: int = 1
    random_bits: int = 2
    cycles: int = 3
    holds_shares: bool = False
    edits: dict = field(default_factory=dict)  # new text by old text


def leaks_of(circuit, maps_to_luts=False):
    shared = f"[{2 * circuit.width - 1}:0]"
    top = f"""
        module probed (
          input logic clk_i, input logic {shared} a, b, c, d,
          input logic [{circuit.random_bits - 1}:0] r, output logic {shared} y
        );
          {circuit.body}
        endmodule
    """
    sources = gadget_sources(*circuit.gadgets) | {"probed.sv": top}
    for old, new in circuit.edits.items():
        assert any(old in text for text in sources.values())
        sources = {name: text.replace(old, new) for name, text in sources.items()}

    yosys = YOSYS.find()
    job = gates.gates_job(sources, yosys, root="probed", top="probed", maps_to_luts=maps_to_luts)
    outputs = Cache(cache_folder(), Runner({"yosys": yosys.command}, 600)).run(job)
    netlist = gates.GateNetlist(outputs[gates.NETLIST], root="probed", clock="clk_i")
    stimulus = Stimulus(
        masked=["a", "b", "c", "d"],
        random=["r"],
        cycles=circuit.cycles,
        holds_shares=circuit.holds_shares,
    )
    return leaking_nets(netlist, stimulus)


AND = Circuit(("masked_and",), "hqc_masked_and u (clk_i, r, a, b, y);")
SQUARE = replace(AND, body="hqc_masked_and u (clk_i, r, a, a, y);")
LOOP = Circuit(
    ("masked_and",),
    """
    logic [1:0] y_q;
    always_ff @(posedge clk_i) y_q <= y;
    hqc_masked_and u (clk_i, r, a, y_q ^ 2'b01, y);
    """,
    cycles=5,
)
# Share 0 of both bits meets in one gate, as it does where a word is added up.
SCALE = Circuit(
    ("masked_scale",),
    """
    logic [3:0] p;
    hqc_masked_scale #(2) u (clk_i, r, a, {b[2], b[0]}, p);
    assign y = {1'b0, p[3] ^ p[2], 1'b0, p[1] ^ p[0]};
    """,
    width=2,
    random_bits=3,
)
MULTIPLY = Circuit(
    ("masked_multiply",), "hqc_masked_multiply #(2, 7) u (clk_i, r, a, b, y);", 2, random_bits=4
)
ADDER = Circuit(
    ("masked_adder",), "hqc_masked_adder #(2) u (clk_i, r, a, b, {c[2], c[0]}, y);", 2, cycles=4
)
RIPPLE = Circuit(
    ("masked_adder",),
    "hqc_masked_adder #(3) u (clk_i, r, a, b, {c[3], c[0]}, y);",
    width=3,
    random_bits=4,
    cycles=5,
    holds_shares=True,
)
IS_ZERO = Circuit(
    ("masked_is_zero",),
    "hqc_masked_is_zero #(3) u (clk_i, r, a, y[1:0]);",
    width=3,
    random_bits=4,
    cycles=4,
)
CHI = Circuit(
    ("masked_chi",), "hqc_masked_chi u (clk_i, r, 1'b1, 1'b0, a, b, c, d, y);", random_bits=1
)
ARITHMETIC = Circuit(
    ("arithmetic_shares",),
    "hqc_arithmetic_shares #(3) u (clk_i, r, {a[3], a[0]}, y);",
    width=3,
    random_bits=3,
    cycles=4,
)
# The enable is low, but synthesis cannot tell, since it is a register's start value.
IDLE_UNMASK = Circuit(
    ("unmask",),
    """
    logic never_q;
    always_ff @(posedge clk_i) never_q <= never_q && r[0];
    hqc_unmask u (clk_i, never_q, a, y[0]);
    """,
)

# Operands that depend on each other are the hard case, which needs every register and random bit.
SCALE_BY_OWN_BIT = replace(SCALE, edits={"{b[2], b[0]}": "{a[2], a[0]}"})
SQUARE_IN_FIELD = replace(MULTIPLY, edits={"r, a, b, y": "r, a, a, y"})
ADD_OWN_BIT = replace(ADDER, edits={"{c[2], c[0]}": "{b[2], b[0]}"})
CHI_OF_TWO_LANES = replace(CHI, edits={"a, b, c, d, y);": "2'b00, b, c, d, y);"})


def broken(circuit, edits):
    return replace(circuit, edits=circuit.edits | edits)


SOUND = {
    "and": AND,
    "and of held shares": replace(AND, holds_shares=True),
    "and of a value with itself": SQUARE,
    "and in a loop of two cycles": LOOP,
    "scale": SCALE,
    "scale by a bit of the word": SCALE_BY_OWN_BIT,
    "square in GF(4)": SQUARE_IN_FIELD,
    "adder whose carry is a bit of an operand": ADD_OWN_BIT,
    "chi without a lane to hide behind": CHI_OF_TWO_LANES,
    "multiply in GF(4)": MULTIPLY,
    "multiply in GF(8), of held shares": replace(
        MULTIPLY,
        body="hqc_masked_multiply #(3, 11) u (clk_i, r, a, b, y);",
        width=3,
        random_bits=6,
        holds_shares=True,
    ),
    "adder": ADDER,
    "adder whose gadgets feed each other": RIPPLE,
    "is zero": IS_ZERO,
    "chi": CHI,
    "arithmetic shares": ARITHMETIC,
    "unmask while it is idle": IDLE_UNMASK,
}

NO_BLIND = {"assign {refresh, blind} = random_i;": "assign {refresh, blind} = random_i & ~1;"}
NO_REFRESH = {"^ refresh;": ";"}
NO_REGISTER = {
    "      other_q <= blinded[1-s];\n": "",
    "    assign product_o[s]": "    assign other_q = blinded[1-s];\n    assign product_o[s]",
}

BROKEN = {
    "and without its blinding bit": broken(SQUARE, NO_BLIND),
    "and without its refreshing bit": replace(AND, edits=NO_REFRESH),
    "and without a register": broken(SQUARE, NO_REGISTER),
    "and in a loop of one cycle": replace(LOOP, edits={"y_q ^": "y ^"}, cycles=3),
    "scale without its blinding bit": broken(SCALE_BY_OWN_BIT, NO_BLIND),
    "scale with one refreshing bit": replace(
        SCALE, edits={"(clk_i, r,": "(clk_i, {r[1], r[1:0]},"}
    ),
    "multiply without a blinding bit": broken(SQUARE_IN_FIELD, NO_BLIND),
    "multiply without a register": broken(SQUARE_IN_FIELD, NO_REGISTER),
    "adder without a blinding bit": broken(ADD_OWN_BIT, NO_BLIND),
    "is zero without refreshing": replace(IS_ZERO, edits=NO_REFRESH),
    "chi without its random bit": broken(CHI_OF_TWO_LANES, {" ^ random_i;": ";"}),
    "chi of lanes with one mask": replace(CHI, edits={"a, b, c, d, y);": "a, b, b, d, y);"}),
    "arithmetic shares without their register": replace(
        ARITHMETIC,
        edits={
            "always_ff @(posedge clk_i) begin\n    first_q <=": "always_comb begin\n    first_q =",
            "second_q <= ": "second_q = ",
            "negate_q <= ": "negate_q = ",
        },
    ),
    "unmask without its registers": replace(
        IDLE_UNMASK, edits={"always_ff @(posedge clk_i) shares_q <=": "assign shares_q ="}
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_no_probe_learns_a_secret(name):
    assert leaks_of(SOUND[name]) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
def test_nor_does_one_after_mapping_to_luts(name):
    assert leaks_of(SOUND[name], maps_to_luts=True) == []


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_twin_fails(name):
    assert leaks_of(BROKEN[name]) != []


def test_the_leaking_net_is_named():
    assert leaks_of(BROKEN["and without its refreshing bit"]) == ["y[0]", "y[1]"]


def test_a_circuit_that_is_too_large_is_refused_and_never_passed():
    body = "hqc_masked_multiply u (clk_i, r, a, b, y);"
    with pytest.raises(InputError, match=r"depends on \d+ input bits, .* at most 24"):
        leaks_of(replace(MULTIPLY, body=body, width=8, random_bits=16))
