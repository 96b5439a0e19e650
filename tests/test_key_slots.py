"""Cores with key slots, the self-test and the bus, against the model."""

from dataclasses import replace

import pytest
from helpers import lint, point, run_bench, verified

from hqcdse.designs.design import IllegalError
from hqcdse.designs.recipe.key_slots import slot_recipe_for
from hqcdse.schemes.hqc.params import Params
from hqcdse.simulation.comparison import MismatchError
from hqcdse.vectors.packets import ALL_COMMANDS, MALFORMED

TWO_SLOTS = "hqc_kem preset=balanced revision=2026-10-12 key_slots=2"
EVERYTHING = "key_slots=2 self_test=on bus=axi4-lite"

SPREAD = [
    TWO_SLOTS,
    f"hqc_kem preset=balanced revision=2025-08-22 {EVERYTHING}",
    "hqc_kem revision=2021-06-06 key_slots=3 self_test=on multipliers=2 prefix=Left_0",
]
WIDE = [
    *(
        f"hqc_kem preset=balanced level={level} revision={revision} {EVERYTHING}"
        for level in (1, 3, 5)
        for revision in ("2025-08-22", "2026-10-12")
        if (level, revision) != (1, "2025-08-22")
    ),
    "hqc_kem preset=compact revision=2025-08-22 key_slots=1 self_test=on",
    "hqc_kem preset=fast revision=2026-02-10 key_slots=4 self_test=on",
    "hqc_kem revision=2023-04-30 operations=decaps key_slots=2 self_test=on",
    "hqc_kem revision=2022-10-01 key_slots=1 bus=axi4-lite",
    "hqc_kem revision=2025-02-19 operations=encaps self_test=on bus=axi4-lite",
    "hqc_kem operations=keygen self_test=on",
]


@pytest.mark.parametrize(
    "text", [*SPREAD, *(pytest.param(text, marks=pytest.mark.slow) for text in WIDE)]
)
def test_every_command_matches_the_model_in_constant_time(need, tmp_path, text):
    design = point(text)
    figures = verified(design)
    assert figures["constant_time"]
    for command, predicted in design.command_cycles().items():
        assert predicted == pytest.approx(figures[f"cycles_{command}"], rel=0.02), command
    assert figures["cycles"] == sum(figures[f"cycles_{name}"] for name in design.core.operations)
    assert lint(design, need("verilator"), tmp_path) == ""


def test_a_slot_saves_a_quarter_of_a_decapsulation():
    design = point(TWO_SLOTS)
    figures = verified(design)
    assert figures["cycles_decaps_slot"] <= 0.75 * figures["cycles_decaps"]

    timed = [case.name for case in design.cases() if case.group == "decaps_slot"]
    plain = [case.name for case in design.cases() if case.group == "decaps"]
    for name in plain:
        assert any(name.removeprefix("decaps: ") in other for other in timed), name


@pytest.mark.slow
def test_an_outrun_is_flagged_by_the_command_that_samples_the_vector():
    design = point("hqc_kem revision=2021-06-06 key_slots=1 self_test=on acc_rej=0")
    assert not verified(design)["constant_time"]
    flagged = {case.request[0] for case in design.cases() if case.reply[-1] == 2}
    assert flagged >= {ALL_COMMANDS["load_key"], ALL_COMMANDS["decaps_slot"]}


@pytest.mark.parametrize(
    ("revision", "kept"),
    [
        ("2021-06-06", {"y", "s", "h"}),
        ("2023-04-30", {"y", "s", "h", "sigma", "seed_ek"}),
        ("2025-08-22", {"y", "s", "h", "sigma", "H_pk"}),
        ("2026-10-12", {"y", "s", "h", "sigma", "H_pk"}),
    ],
)
def test_a_slot_keeps_the_expanded_key(revision, kept):
    for command in ("keygen_slot", "load_key", "decaps_slot"):
        recipe = slot_recipe_for(Params.of(1, revision), command)
        recipe.check_order(recipe.steps)
        assert recipe.kept == kept


def test_no_routine_sends_a_secret_part_of_a_slot():
    for name, routine in point(TWO_SLOTS).core.routines.items():
        for instruction in routine.instructions:
            if {"in_slot", "to_output"} <= set(instruction.options):
                assert (name, instruction.region) == ("keygen_slot", "s")


def test_a_core_without_them_refuses_the_new_commands():
    refused = {case.request[0] for case in point("hqc_kem").cases() if case.reply == [MALFORMED]}
    assert refused >= {4, 5, 6, 7, 8}


@pytest.mark.parametrize("operations", ["keygen", "encaps"])
def test_slots_need_decapsulation(operations):
    with pytest.raises(IllegalError, match="key slots serve decapsulation"):
        point(f"hqc_kem key_slots=1 operations={operations}")


def test_no_address_of_the_memory_depends_on_the_verdict(edit_template):
    """Each probe counts the cycles in which one bit of the address is set."""
    address = "u_dut.u_read0.reads1_q ? u_dut.u_read0.addr1_q : '0"
    edit_template("core/sim_top.sv", "activity & -activity", address)
    design = point("hqc_kem preset=balanced revision=2025-08-22")
    decapsulations = [case for case in design.cases() if case.group == "decaps"]
    counts = run_bench(replace(design.bench(), cases=decapsulations), "verilator")["decaps"]
    assert len(counts) > 10
    assert len({tuple(each) for each in counts}) == 1
    assert all(counts[0][:8])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("template", "right", "wrong", "case"),
    [
        ("dispatcher", "if (empties_slot && !stray_q)", "if (0)", "after that was"),
        ("dispatcher", "if (empties_all && accepted)", "if (0)", "after zeroise"),
        ("dispatcher", "      filled_q <= '0;", "      filled_q <= '1;", "after a reset"),
        ("sequencer", "stored_op_q.in_slot ? slot_offset_q : '0", "'0", "decaps_slot 0"),
        ("product_unit", "{1'b1, 2'(slot_i)}", "3'd4", "decaps_slot 0"),
    ],
)
def test_bugs_in_the_slots_are_caught(edit_template, template, right, wrong, case):
    edit_template(f"core/{template}.sv", right, wrong)
    with pytest.raises(MismatchError, match=case):
        verified(point(TWO_SLOTS))
