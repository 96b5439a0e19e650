"""The blocks with two shares compute what the model does, and their generator is Trivium."""

from dataclasses import replace
from functools import reduce
from operator import xor
from random import Random

import pytest
from helpers import lint, make_sim, point, run_bench, verified
from hypothesis import given
from hypothesis import strategies as st

from hqcdse.base.bench import Bench, Case, words
from hqcdse.base.templates import render
from hqcdse.designs.bundle import write_bundle
from hqcdse.designs.design import IllegalError
from hqcdse.designs.masked.decoder import MaskedDecoderUnit
from hqcdse.designs.masked.gadgets import gadget_sources
from hqcdse.designs.masked.sharing import SEED_WORDS, WHOLE_WORD, Sharing
from hqcdse.schemes.hqc.params import MOST_COPIES, Params

QUICK = [
    "shake parallel_slices=8",
    "poly_mult n=1021 weight=5",
    "sampler revision=2025-08-22 method=fnb weight=9 acc_rej=12",
    "sampler method=cww weight=9",
    "decoder",
]
WIDE = [
    *(f"shake parallel_slices={slices}" for slices in (1, 2, 4, 16, 32, 64)),
    "poly_mult level=1",
    "poly_mult level=3 bus_width=64",
    "poly_mult level=5 bus_width=1024",
    "poly_mult n=128 weight=1 bus_width=256",
    "poly_mult n=1024 weight=16 bus_width=512 memory=lut",
    "poly_mult n=1087 weight=3 bus_width=64",
    "sampler method=fnb level=5",
    "sampler method=fnb revision=2025-08-22 weight=1 acc_rej=30",
    "sampler method=fnb revision=2025-08-22 level=3",
    "sampler method=cww revision=2025-08-22 level=5",
    "sampler method=cww weight=1",
    "decoder level=3 revision=2025-08-22",
    "decoder level=5",
    "decoder n1=18 copies=1",
    "decoder n1=96 copies=4",
    "encoder",
    "encoder level=5 encoder_lanes=8",
]
POINTS = [*QUICK, *(pytest.param(text, marks=pytest.mark.slow) for text in WIDE)]


@pytest.mark.parametrize("text", POINTS)
def test_a_masked_block_matches_the_model_and_lints(need, tmp_path, text):
    design = point(f"{text} shares=2")
    timings = run_bench(design.bench())
    assert design.equal_times(timings)
    assert design.figures(timings)["random_bits"] == design.masked_block.random_bits
    assert lint(design, need("verilator"), tmp_path) == ""


@pytest.mark.slow
@pytest.mark.parametrize("text", QUICK)
def test_no_output_is_unknown_in_a_simulator_of_four_states(need, tmp_path, text):
    write_bundle(point(f"{text} shares=2"), tmp_path)
    assert "PASS" in make_sim(tmp_path, need("iverilog"), "icarus").stdout


@pytest.mark.slow
def test_the_masked_sponge_runs_in_cxxrtl_too():
    design = point("shake parallel_slices=8 shares=2")
    assert verified(design, "cxxrtl") == verified(design)


def test_the_masked_multiplier_takes_four_more_cycles_a_position():
    block = point("poly_mult level=1 shares=2").masked_block
    assert (block.words, block.period) == (139, 143)


def test_masked_points_have_a_front_of_their_own():
    assert point("shake shares=2").task() == "shares=2"
    assert point("decoder shares=2").task() == point("decoder").task() + " shares=2"


def test_what_has_one_size_is_stated_so():
    assert point("decoder shares=2 rm_lanes=8") == point("decoder shares=2 rm_lanes=1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("shake unroll=2", "shares 2 needs unroll 1"),
        ("poly_mult lanes=2", "shares 2 needs lanes 1"),
        ("poly_mult bus_width=32", "bus_width of at least 64"),
        ("poly_mult n=127 weight=3", "an n of at least 128"),
        ("sampler revision=2025-02-19", "needs revision 2025-08-22 or later; got 2025-02-19"),
        ("decoder n1=98", "corrects at most 40 symbols; this code needs 41"),
    ],
)
def test_what_cannot_be_masked_is_refused(text, cause):
    with pytest.raises(IllegalError, match=cause):
        point(f"{text} shares=2")


@pytest.mark.parametrize("copies", range(1, MOST_COPIES + 1))
def test_the_tournament_plays_each_match_alone_and_in_time(copies):
    decoder = MaskedDecoderUnit(Params.of(1).changed(copies=copies))
    firsts = decoder.first_matches
    cycles = [
        (first + number * 2 ** (round + 1)) % 128
        for round, first in enumerate(firsts)
        for number in range(64 >> round)
    ]
    assert len(set(cycles)) == 127
    for round in range(1, 7):
        later_is_stored = firsts[round - 1] + 2**round + decoder.match_cycles
        assert later_is_stored < firsts[round] <= later_is_stored + 2**round


@given(st.lists(st.tuples(st.integers(0, WHOLE_WORD), st.integers(0, WHOLE_WORD))), st.randoms())
def test_shares_add_up_to_the_word_and_mask_only_its_secret_bits(pairs, random):
    plain = [word for word, _ in pairs]
    sharing = Sharing()
    sharing.add_seed()
    sharing.add_shared([bits for _, bits in pairs])
    shared = sharing.with_masks(plain, random)[SEED_WORDS:]
    for (word, bits), first, second in zip(pairs, shared, shared[len(pairs) :], strict=False):
        assert first ^ second == word
        assert second & ~bits == 0


def trivium_step(s, *, into_a=0, into_b=0):
    """One step, on the specification's bits s[1] to s[288]. Return the bit of the key stream."""
    t1, t2, t3 = s[66] ^ s[93], s[162] ^ s[177], s[243] ^ s[288]
    output = t1 ^ t2 ^ t3
    t1 ^= s[91] & s[92] ^ s[171] ^ into_b
    t2 ^= s[175] & s[176] ^ s[264]
    t3 ^= s[286] & s[287] ^ s[69] ^ into_a
    s[1:] = [t3, *s[1:93], t1, *s[94:177], t2, *s[178:288]]
    return output


def trivium_word(state, seed=0, stream=0):
    bits = [trivium_step(state, into_a=seed >> k & 1, into_b=stream >> k & 1) for k in range(64)]
    return reduce(xor, (bit << k for k, bit in enumerate(bits)))


def test_the_reference_step_gives_triviums_known_answer():
    """This is the eSTREAM portfolio's vector for a key and an IV of zeros."""
    state = [0] * 286 + [1] * 3
    stream = [trivium_word(state) for _ in range(20)][18:]
    assert stream == words(bytes.fromhex("FBE0BF265859051B517A2E4E239FC97F"))


def test_the_generator_runs_that_step_64_times_a_cycle():
    wrapper = (
        render("simulation/ports.sv")
        + """
        hqc_trivium u_dut (aclk, taken ? s_axis_tdata : '0, taken ? 8'd5 : '0, m_axis_tdata);
        logic [5:0] left_q;
        assign {s_axis_tready, m_axis_tvalid, m_axis_tlast} = {1'b1, left_q != 0, left_q == 1};
        assign probes = '0;
        always_ff @(posedge aclk) begin
          if (given) left_q <= left_q - 1'b1;
          if (taken && s_axis_tlast) left_q <= 40;
          if (!aresetn) left_q <= '0;
        end
      endmodule
    """
    )
    seed = words(Random(0).randbytes(32))
    state = [0] * 289
    expected = [trivium_word(state, word, stream=5) for word in seed][-1:]
    expected += [trivium_word(state) for _ in range(39)]
    bench = Bench(gadget_sources("trivium") | {"sim_top.sv": wrapper}, [], cycle_limit=100)
    assert run_bench(replace(bench, cases=[Case("seed", seed, expected, group="run")]))["run"]
