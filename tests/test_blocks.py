"""Each block against the model, in the simulators, and under the linter."""

import re

import block_points as points
import pytest
from helpers import ROOT, lint, point, run_bench, verified

from hqcdse.designs.design import IllegalError
from hqcdse.simulation.comparison import MismatchError


@pytest.mark.parametrize("text", points.ALL)
def test_both_simulators_match_the_model_in_the_same_cycles(need, text):
    """CXXRTL reads the sources with Yosys, so this also shows that synthesis reads them alike."""
    need("verilator")
    bench = point(text).bench()
    assert run_bench(bench, "verilator") == run_bench(bench, "cxxrtl")


@pytest.mark.parametrize("text", points.ALL)
def test_clean_under_lint(need, tmp_path, text):
    assert lint(point(text), need("verilator"), tmp_path) == ""


def test_no_unary_operator_stands_before_a_cast():
    """Yosys reads ~W'(x) as (~W)'(x), and would synthesise another circuit than was simulated."""
    operator = r"(?:[~!]|(?:[=(?:,{]|&&|\|\|)\s*[-&|^])"
    pattern = re.compile(operator + r"(?:\w+|\([^()]*\))'\(")
    assert pattern.search("x = ~Width'(0)")
    assert pattern.search("x = &(A + 1)'(y)")
    for path in (ROOT / "templates").rglob("*.sv.j2"):
        assert not pattern.search(path.read_text()), path


@pytest.mark.parametrize(
    ("text", "cycles"),
    [
        (points.NARROW_MULTIPLIER, 37062),
        (points.TWO_LANE_MULTIPLIER, 54),
        (points.SLICED_SHAKE, 803),
        (points.UNROLLED_SHAKE, 41),
    ],
)
def test_cycle_counts(text, cycles):
    """These counts are pinned, so that RTL and formula cannot grow slower together unseen."""
    assert verified(point(text)) == {"cycles": cycles, "constant_time": True}


def test_a_likely_outrun_is_not_constant_time():
    safe = verified(point(points.SAFE_FNB))
    unsafe = verified(point(points.UNSAFE_FNB))
    assert safe["constant_time"]
    assert safe["outrun_log2"] < -64
    assert not unsafe["constant_time"]
    assert unsafe["outrun_probability"] == pytest.approx(0.010606, rel=1e-3)


def test_time_that_depends_on_a_secret_is_noticed(edit_template):
    edit_template("blocks/sampler/fnb.sv", "credit_q == '0 && settled_o", "settled_o")
    assert not verified(point(points.SAFE_FNB))["constant_time"]


@pytest.mark.parametrize(
    ("text", "template", "right", "wrong"),
    [
        (
            points.TWO_LANE_MULTIPLIER,
            "poly_mult/poly_mult",
            "Margin = {{ multiplier.margin }}",
            "Margin = 0",
        ),
        (
            points.TWO_LANE_MULTIPLIER,
            "poly_mult/poly_mult",
            "!(last_term && output_claimed_q)",
            "1'b1",
        ),
        (points.ADDING_MULTIPLIER, "poly_mult/addend", " && diagonals_q[r^c]", ""),
        (points.SLICED_SHAKE, "shake/shake_sliced", "mode_q[1] ? 5'd8", "mode_q[1] ? 5'd9"),
        (points.UNROLLED_SHAKE, "shake/input_block", "ready_o ? data_i : '0", "data_i"),
        (points.SAFE_FNB, "sampler/fnb", "< 24'(Threshold)", "<= 24'(Threshold)"),
        (points.SAFE_FNB, "sampler/fnb", "(word_ends_q || chunk_ends_q[0])", "word_ends_q"),
        (points.SAFE_FNB, "sampler/parallel_set", "set_depth }}", "set_depth - 1 }}"),
        (points.SAFE_FNB, "sampler/parallel_set", " || equals_first_entry", ""),
        (points.SAFE_FNB, "sampler/parallel_set", " || equals_newest2", ""),
        (
            points.MULTIPLYING_CWW,
            "sampler/parallel_set",
            " && !clear_i && !clear_q",
            " && !clear_q",
        ),
        (points.MULTIPLYING_CWW, "sampler/parallel_set", "clear_q ? '0 : equal", "equal"),
        (points.FOLDED_FNB, "sampler/folded_set", "RowBits'(Rows - 1)", "RowBits'(Rows - 2)"),
        (points.FOLDED_CWW, "sampler/folded_set", "past_free_q || ", ""),
        (points.SERIAL_DECODER, "decoder/rm_decoder", "8] > low", "8] >= low"),
        (points.SERIAL_DECODER, "decoder/rm_decoder", "8] > best_q", "8] >= best_q"),
        (points.PARALLEL_DECODER, "decoder/rs_solver", "beyond ? '0", "1'b0 ? '0"),
        (
            points.MULTIPLYING_CWW,
            "sampler/sampler",
            ".position_i(position)",
            ".position_i(probe)",
        ),
    ],
)
def test_the_cases_catch_subtle_bugs(edit_template, text, template, right, wrong):
    edit_template(f"blocks/{template}.sv", right, wrong)
    with pytest.raises(MismatchError):
        verified(point(text))


@pytest.mark.parametrize("simulator", ["verilator", "cxxrtl"])
def test_a_read_that_collides_with_a_write_fails(need, edit_template, simulator):
    """The word that is read is never used, so only the assertion can tell."""
    need("verilator")
    edit_template("blocks/poly_mult/dense_ram.sv", ".read_i,", ".read_i(read_i || |write_i),")
    edit_template(
        "blocks/poly_mult/dense_ram.sv", "(read_row_i)", "(read_i ? read_row_i : write_row_i)"
    )
    with pytest.raises(MismatchError, match=r"hqc_block_ram\.sv:\d+ \(read collides with write\)"):
        verified(point(points.SMALLEST_MULTIPLIER), simulator)


def test_a_design_that_hangs_is_a_mismatch(edit_template):
    edit_template("blocks/poly_mult/poly_mult.sv", "if (loaded)", "if (1'b0)")
    with pytest.raises(MismatchError, match=r"no reply in \d+ cycles"):
        verified(point(points.SMALLEST_MULTIPLIER))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("poly_mult n=100", "needs a weight"),
        ("poly_mult n=100 weight=101", "does not fit"),
        ("poly_mult level=3 n=100 weight=5", "level 3 has n = 35851"),
        ("poly_mult weight=3 lanes=4", "at least 4"),
        ("encoder encoder_lanes=64", "30 parity bytes"),
        ("shake parallel_slices=32 unroll=2", "needs parallel_slices 64"),
        ("sampler revision=2023-04-30 method=fnb", "does not use fnb"),
    ],
)
def test_illegal_points(text, reason):
    with pytest.raises(IllegalError, match=reason):
        point(text)
