"""Each block's contract against its RTL, and the assertions with which the RTL guards its rules."""

from dataclasses import replace

import block_points as points
import pytest
from helpers import ROOT, point, run_bench, verified
from pyslang import DiagnosticEngine
from pyslang.ast import ArgumentDirection, Compilation
from pyslang.syntax import SyntaxTree

from hqcdse.designs.blocks.contract import Direction
from hqcdse.simulation.comparison import MismatchError

DIRECTIONS = {ArgumentDirection.In: Direction.INPUT, ArgumentDirection.Out: Direction.OUTPUT}
ONE_OF_EACH = [
    points.ADDING_MULTIPLIER,
    points.SLICED_SHAKE,
    points.UNROLLED_SHAKE,
    points.SAFE_FNB,
    points.FOLDED_CWW,
    points.ENCODER,
    points.SERIAL_DECODER,
]


def elaborated_ports(design):
    """Return the direction and the width of each port of the top module, as slang finds them."""
    compilation = Compilation()
    compilation.addSyntaxTree(SyntaxTree.fromText("\n".join(design.sources().values())))
    errors = [found for found in compilation.getAllDiagnostics() if found.isError()]
    assert not errors, DiagnosticEngine.reportAll(compilation.sourceManager, errors)
    modules = {instance.name: instance for instance in compilation.getRoot().topInstances}
    ports = modules[design.block.contract.module].body.portList
    return sorted((port.name, DIRECTIONS[port.direction], port.type.bitWidth) for port in ports)


@pytest.mark.parametrize("text", points.SPREAD + points.WIDE)
def test_the_contract_lists_the_ports_of_the_elaborated_rtl(text):
    design = point(text)
    listed = [(port.name, port.direction, port.width) for port in design.block.contract.ports]
    assert sorted(listed) == elaborated_ports(design)


@pytest.mark.parametrize("text", ONE_OF_EACH)
def test_the_manual_names_every_port(text):
    contract = point(text).block.contract
    manual = (ROOT / "docs/designs.md").read_text()
    section = manual.split(f"\n## {contract.kind}\n")[1].split("\n## ")[0]
    missing = {port.name for port in contract.ports if f"`{port.name}`" not in section}
    assert missing <= {"clk_i", "rst_ni"}


def assertion(label, expression):
    return f"always @(posedge clk_i) if (rst_ni) contract_{label} : assert ({expression});"


def hold_check(channel):
    """Return SystemVerilog that fails if a word changes or is withdrawn while it waits."""
    word = "{" + ", ".join(port.name for port in (channel.valid, *channel.payload)) + "}"
    cancelled = channel.cancelled_by or "1'b0"
    waits = f"rst_ni && {channel.valid.name} && !{channel.ready.name} && !{cancelled}"
    waited, before = f"{channel.name}_was_waiting", f"{channel.name}_word_before"
    return [
        f"logic {waited};",
        f"logic [$bits({word})-1:0] {before};",
        f"always @(posedge clk_i) {waited} <= {waits};",
        f"always @(posedge clk_i) {before} <= {word};",
        assertion(f"{channel.name}_not_held", f"!{waited} || {cancelled} || {word} == {before}"),
    ]


def bench_that_checks(design, contract):
    """Return the design's bench, with the contract's rules asserted inside the top module."""
    lines = [assertion(rule.name, rule.invariant) for rule in contract.rules if rule.invariant]
    for channel in contract.channels:
        if channel.holds_until_ready:
            lines += hold_check(channel)
    bench = design.bench()
    top_file = f"{contract.module}.sv"
    checked = bench.sources[top_file].replace("endmodule", "\n".join([*lines, "endmodule"]))
    return replace(bench, sources={**bench.sources, top_file: checked})


@pytest.mark.parametrize("text", ONE_OF_EACH)
def test_the_rtl_keeps_the_rules_of_its_contract(text):
    design = point(text)
    checked = run_bench(bench_that_checks(design, design.block.contract))
    assert checked == run_bench(design.bench())


def test_a_contract_that_promises_too_much_is_noticed():
    """A start drops the word that the sponge offers, so its contract must say so."""
    design = point(points.UNROLLED_SHAKE)
    overstated = replace(design.contract.channel("squeeze"), cancelled_by=None)
    with pytest.raises(MismatchError, match="contract squeeze not held"):
        run_bench(bench_that_checks(design, replace(design.contract, channels=(overstated,))))


@pytest.mark.parametrize(
    ("text", "index", "wrong_words", "rule"),
    [
        (points.TWO_LANE_MULTIPLIER, 0, [10, 0], "weight out of range"),  # It adds a position.
        (points.TWO_LANE_MULTIPLIER, 1, [1020], "position out of range"),
        (points.UNROLLED_SHAKE, 0, [3], "mode unknown"),
        (points.SAFE_FNB, 0, [3], "job unknown"),
    ],
)
def test_an_input_that_breaks_a_rule_is_named(text, index, wrong_words, rule):
    bench = point(text).bench()
    request = list(bench.cases[0].request)
    request[index : index + 1] = wrong_words
    case = replace(bench.cases[0], request=request)
    with pytest.raises(MismatchError, match=rule):
        run_bench(replace(bench, cases=[case]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "template", "right", "wrong", "rule"),
    [
        (
            points.SAFE_FNB,
            "sampler/sim_top",
            "s_axis_tdata : squeeze_data)",
            "s_axis_tdata : squeeze_data ^ 64'(xof_ready))",
            "xof word not held",
        ),
        (
            points.SLICED_SHAKE,
            "shake/shake_sliced",
            "clear_q <= state_d == Clear",
            "clear_q <= state_d == Clear || state_d == Permute",
            "operations overlap",
        ),
        (
            points.UNROLLED_SHAKE,
            "shake/shake_whole",
            "state_q == Output && output_free",
            "state_q == Output",
            "block overwritten",
        ),
        (
            points.FOLDED_CWW,
            "sampler/sampler",
            "sampler.lookup_interval - 2",
            "sampler.lookup_interval - 3",
            "lookups too close",
        ),
        (
            points.SERIAL_DECODER,
            "decoder/rm_decoder",
            "valid0_q <= ",
            "valid0_q <= count_q != 3 && ",
            "gap within a block",
        ),
        (
            "decoder level=5 rm_lanes=32 rs_lanes=1",
            "decoder/rm_decoder",
            "BusyCycles = {{ busy_cycles }}",
            "BusyCycles = Steps",
            "symbols too close",
        ),
    ],
)
def test_a_module_that_breaks_another_ones_rule_is_named(
    edit_template, text, template, right, wrong, rule
):
    edit_template(f"blocks/{template}.sv", right, wrong)
    with pytest.raises(MismatchError, match=rule):
        verified(point(text))
