"""The self-test meets the cases that it claims to, and fails for a fault in any unit."""

from dataclasses import replace

import pytest
from helpers import point, run_bench
from hypothesis import given
from hypothesis import strategies as st

from hqcdse.base.bench import Case
from hqcdse.designs.core.self_test import signature_of
from hqcdse.schemes.hqc.revisions import REVISIONS
from hqcdse.vectors.packets import SELF_TEST_FAILED, command_word

WORDS = st.integers(0, 2**64 - 1)
DEFAULT = "revision=2026-10-12"


@pytest.mark.parametrize("level", [1, 3, 5])
@pytest.mark.parametrize("revision", [date for date in REVISIONS if date != "2020-10-01"])
def test_it_accepts_once_and_then_rejects_words_that_still_decode(level, revision):
    core = point(f"hqc_kem level={level} revision={revision} self_test=on multipliers=2").core
    sent = core.self_test.exchanges("encaps")[0]
    accepted, *rejected = core.self_test.exchanges("decaps")
    assert accepted.values["ss"] == sent.values["ss"]
    assert len(rejected) == len(core.commands.compared_parts)
    for exchange in rejected:
        assert exchange.rejected
        assert exchange.values["m"] == sent.values["m"]

    symbols = zip(rejected[0].values["rm_decoded"], sent.values["rs_codeword"], strict=True)
    wrong = [place for place, (decoded, right) in enumerate(symbols) if decoded != right]
    assert len(wrong) == core.hqc.code.outer.t
    assert max(wrong) >= core.hqc.n1 - core.hqc.k  # It is a symbol of the message itself.


@given(st.lists(WORDS, min_size=1, max_size=200), st.data())
def test_any_change_to_one_word_changes_the_signature(words, data):
    place = data.draw(st.integers(0, len(words) - 1))
    changed = list(words)
    changed[place] ^= data.draw(WORDS.filter(bool))
    assert signature_of(changed) != signature_of(words)


def fault(unit, template, right, wrong, parameters=DEFAULT, *, quick=False):
    marks = () if quick else pytest.mark.slow
    return pytest.param(template, right, wrong, parameters, id=unit, marks=marks)


@pytest.mark.parametrize(
    ("template", "right", "wrong", "parameters"),
    [
        fault("sponge", "core/kem/hashing", "(absorb_packed)", "(absorb_packed | 64'h100000)"),
        fault(
            "rejection sampler",
            "blocks/sampler/fnb",
            "replace_o = 1'b0",
            "replace_o = index_o == 9",
        ),
        fault("other sampler", "blocks/sampler/cww", "run_i && seen_i", "run_i && index_o == 9"),
        fault("multiplier", "blocks/poly_mult/poly_mult", "sum & TailMask", "sum"),
        fault(
            "sparse addend", "core/product_unit", "(op.add_sparse)", "(op.noise && op.add_sparse)"
        ),
        fault("encoder", "core/product_unit", "? code_data_i :", "? code_data_i | 64'h8 :"),
        fault("inner decoder", "blocks/decoder/rm_decoder", "best_q[6:0]};", "best_q[6:1], 1'b0};"),
        fault("outer decoder", "blocks/decoder/decoder", "stored ^ error", "stored", quick=True),
        fault("memory", "core/reader", "data_o : data2;", "data_o : data2 & ~64'h10;"),
        fault(
            "never rejects",
            "core/kem/products",
            "rejected_q <= 1'b1",
            "rejected_q <= 1'b0",
            quick=True,
        ),
        fault("always rejects", "core/product_unit", " && data_o != '0", ""),
        fault("choice of secret", "core/reader", " && !rejected_i", ""),
        fault(
            "comparator of u",
            "core/kem/products",
            " || differs{{ u }}",
            " || differs1",
            "multipliers=2",
        ),
        fault("comparator of d", "core/storer", "<= step &&", "<= 0 &&", "revision=2021-06-06"),
    ],
)
def test_a_planted_fault_fails_it(edit_template, template, right, wrong, parameters):
    edit_template(f"{template}.sv", right, wrong)
    design = point(f"hqc_kem preset=balanced self_test=on {parameters}")
    failing = Case("self-test", [command_word("self_test")], [SELF_TEST_FAILED], group="failed")
    timings = run_bench(replace(design.bench(), cases=[failing, failing]))
    assert len(timings["failed"]) == 2
