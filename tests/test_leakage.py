"""The flow `leakage`: what it finds, and the controls without which a pass would mean nothing."""

import math
import re
from pathlib import Path

import pytest
from helpers import ROOT

import hqcdse
from hqcdse.base.errors import InputError
from hqcdse.flows.leakage.assessment import threshold_for

slow = pytest.mark.slow

MASKED_SHAKE = {"shares": 2, "parallel_slices": 8}
SMALL_MULTIPLIER = {"shares": 2, "n": 1021, "weight": 5}
MASKED_BLOCKS = [
    ("shake", MASKED_SHAKE),
    ("poly_mult", SMALL_MULTIPLIER),
    pytest.param("sampler", {"shares": 2, "method": "fnb"}, marks=slow),
    pytest.param("sampler", {"shares": 2, "method": "cww"}, marks=slow),
    pytest.param("decoder", {"shares": 2}, marks=slow),
    pytest.param("encoder", {"shares": 2}, marks=slow),
]


def assessed(design, parameters=None, *, output=None, **keys):
    config = {"design": design, "flow": "leakage", "parameters": parameters or {}, **keys}
    (row,) = hqcdse.sweep(config, output).to_dict("records")
    return row


def leaks(design, parameters=None, **keys):
    row = assessed(design, parameters, **keys)
    assert row["status"] == "ok", row["reason"]
    return row["leaks"]


@pytest.mark.parametrize(("comparisons", "threshold"), [(1, 2.6), (54_000, 5.2), (3e9, 7.0)])
def test_the_threshold_grows_with_the_comparisons(comparisons, threshold):
    assert threshold_for(comparisons) == pytest.approx(threshold, abs=0.05)


def test_an_unmasked_block_leaks_and_the_documents_say_where(tmp_path):
    row = assessed("encoder", traces=1000, output=tmp_path)
    assert (row["status"], row["leaks"], row["leaking_units"]) == ("ok", True, "hqc_encoder")
    # A bit that is constant in one class and uniform in the other has about the lesser t.
    assert math.sqrt(1000 / 3) < row["leakage_t"] <= math.sqrt(1000)

    (report,) = (tmp_path / "logs").glob("*.leakage.txt")
    text = report.read_text()
    assert text.startswith("hqc_encoder: first-order leakage found in 1,000 simulated traces")
    assert re.search(r"in cycle \d+ +hqc_encoder\.\w+\[\d+\]", text)
    (plot,) = (tmp_path / "logs").glob("*.leakage.svg")
    assert ">threshold<" in plot.read_text()
    assert plot.name in (tmp_path / "report.html").read_text()


def test_random_against_random_passes():
    row = assessed("encoder", test="control")
    assert row["leaks"] is False
    assert row["leakage_t"] < row["leakage_threshold"]


def test_too_few_traces_give_no_verdict():
    row = assessed("encoder", test="control", traces=32)
    assert row["leaks"] not in (True, False)
    assert row["reason"] == "32 traces are too few to show even an unmasked bit"


def test_the_length_of_a_window_changes_nothing(edit_template):
    """With several batches, their states then go through the file many times."""
    in_one_window = assessed("encoder", traces=1500)
    edit_template(
        "flows/leakage/simulator.cpp", "kMostWindowCycles = 1024", "kMostWindowCycles = 7"
    )
    in_many = assessed("encoder", traces=1500)
    for column in ("leakage_t", "leakage_threshold"):
        assert in_many[column] == in_one_window[column]


@slow
def test_the_portable_count_is_the_vectorised_one(edit_template):
    vectorised = assessed("encoder", traces=1500)
    edit_template("flows/leakage/circuit.hpp", "#ifdef __AVX512VPOPCNTDQ__", "#if 0")
    assert assessed("encoder", traces=1500)["leakage_t"] == vectorised["leakage_t"]


@slow
def test_counts_do_not_overflow_with_many_traces():
    row = assessed("encoder", {"encoder_lanes": 32}, traces=140_000)
    assert math.sqrt(140_000 / 3) < row["leakage_t"] <= math.sqrt(140_000)


def test_a_netlist_that_computes_something_else_gets_no_figure(edit_template):
    edit_template("flows/leakage/circuit.hpp", "inversions[step.flags & kInverts]", "inversions[0]")
    row = assessed("encoder")
    assert row["status"] == "tool_error"
    assert "leaks" not in row


@pytest.mark.parametrize(("design", "parameters"), MASKED_BLOCKS)
def test_a_masked_block_passes_and_fails_with_its_masks_off(design, parameters):
    assert leaks(design, parameters) is False
    assert leaks(design, parameters, masks="off", traces=512) is True


@slow
@pytest.mark.parametrize(("design", "parameters"), MASKED_BLOCKS)
def test_a_masked_block_passes_after_mapping_to_luts(design, parameters):
    assert leaks(design, parameters, netlist="luts") is False


TWINS = {
    "an adder without one random bit": (
        ("poly_mult", SMALL_MULTIPLIER, "gates"),
        ("masked/gadgets/masked_adder.sv", "[2*(j-1)+:2]", "[2*(j-1)+:2] & {j != 3, 1'b1}"),
    ),
    "a rotation without its offset": (
        ("poly_mult", SMALL_MULTIPLIER, "gates"),
        ("masked/poly_mult/blinder.sv", "{uniform_q, random_i[0]}", "{uniform_q, 1'b0}"),
    ),
    "unmasking without a register for each share": (
        ("poly_mult", SMALL_MULTIPLIER, "gates"),
        (
            "masked/gadgets/unmask.sv",
            "shares_q <= enable_i ? data_i : '0;",
            "shares_q <= enable_i ? {Width'(0), data_i[0] ^ data_i[1]} : '0;",
        ),
    ),
    # The settled values of its gates are still masked, but mapping to LUTs cancels the mask.
    "an AND without the register of the blinded share": (
        ("poly_mult", SMALL_MULTIPLIER, "luts"),
        (
            "masked/gadgets/hpc3.sv",
            """own_q <= {{ product % ("a_i[s]", "blinded[s]") }} ^ refresh;""",
            """own_q <= {{ product % ("a_i[s]", "blinded[s]") }} ^ refresh
                ^ {{ product % ("a_i[s]", "blinded[1-s]") }};
            other_q <= '0;""",
        ),
    ),
}
QUICK_TWINS = ("an adder without one random bit", "unmasking without a register for each share")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in QUICK_TWINS else slow) for name in TWINS]
)
def test_a_twin_that_still_computes_rightly_leaks(edit_template, name):
    (design, parameters, netlist), edit = TWINS[name]
    edit_template(*edit)
    assert leaks(design, parameters, netlist=netlist, traces=4096) is True


def test_a_users_own_block_is_tested_as_ours_is(cli):
    assert cli("new", "poly_mult", "-o", "mine").exit_code == 0
    row = assessed("mine", {"n": 301, "weight": 7}, traces=512)
    assert (row["leaks"], row["leaking_units"]) == (True, "my_poly_mult")


@pytest.fixture
def own_design(tmp_path):
    """Copies the example of a user's own design, with one edit."""

    def write(old="", new=""):
        example = ROOT / "examples/own-design"
        (tmp_path / "design.yaml").write_text((example / "design.yaml").read_text())
        source = (example / "rm_stream_encoder.v").read_text()
        assert old in source
        Path(tmp_path, "rm_stream_encoder.v").write_text(source.replace(old, new))
        return str(tmp_path)

    return write


def test_a_users_own_design_may_have_an_asynchronous_reset(own_design):
    register = """
        reg awake;
        always @(posedge aclk or negedge aresetn) if (!aresetn) awake <= 0; else awake <= 1;
        wire step = awake && s_axis_tvalid"""
    row = assessed(own_design("wire step = s_axis_tvalid", register), traces=512)
    assert (row["leaks"], row["leaking_units"]) == (True, "rm_stream_encoder")


def test_a_falling_edge_is_refused(own_design):
    register = """
        reg awake = 0;
        always @(negedge aclk) awake <= aresetn;
        wire step = awake && s_axis_tvalid"""
    row = assessed(own_design("wire step = s_axis_tvalid", register))
    assert row["status"] == "tool_error"
    assert "is not clocked by the rising edge" in row["reason"]


def test_a_test_that_the_design_lacks_is_named():
    row = assessed("encoder", test="verdict")
    assert row["reason"] == "this design has no test verdict, only input"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"traces": 3}, "traces must be a whole number from 16 to 1000000"),
        ({"traces": "many"}, "traces must be a whole number"),
        ({"masks": "maybe"}, "masks"),
        ({"test": "orcale"}, "oracle"),
        ({"part": "xc7a35t"}, "takes no `part`"),
    ],
)
def test_bad_settings_are_refused_before_any_work(keys, cause):
    with pytest.raises(InputError, match=cause):
        assessed("encoder", **keys)


@pytest.mark.parametrize("spelling", [False, "OFF", "no", "0"])
def test_masks_is_a_switch(spelling):
    assert assessed("encoder", masks=spelling, traces=1000)["masks"] == "off"


def test_a_parameter_with_the_name_of_a_key_is_refused(own_design, tmp_path):
    folder = own_design("BITS_PER_CYCLE", "MASKS")
    description = tmp_path / "design.yaml"
    description.write_text(description.read_text().replace("bits_per_cycle", "masks"))
    with pytest.raises(InputError, match="has a key masks; rename the design's parameter"):
        assessed(folder)
