"""The design points at which the blocks are tested."""

import itertools
from random import Random

import pytest

from hqcdse.designs.blocks.sampler.unit import method_of
from hqcdse.schemes.hqc.revisions import REVISIONS

NARROW_MULTIPLIER = "poly_mult level=1 bus_width=32"
TWO_LANE_MULTIPLIER = "poly_mult n=1020 weight=9 bus_width=256 lanes=2"
SMALLEST_MULTIPLIER = "poly_mult n=16 weight=1 bus_width=64"
ADDING_MULTIPLIER = "poly_mult n=1020 weight=9 bus_width=64 lanes=2 addends=1"
# It is just deep enough for two copies of the dense operand to share a RAM.
PAIRED_MULTIPLIER = "poly_mult n=32771 weight=5 bus_width=256 lanes=2"
SLICED_SHAKE = "shake parallel_slices=4"
UNROLLED_SHAKE = "shake parallel_slices=64 unroll=2"
SAFE_FNB = "sampler revision=2021-06-06 weight=11 acc_rej=16"
UNSAFE_FNB = "sampler revision=2020-10-01 level=3 weight=5 acc_rej=0"
MULTIPLYING_CWW = "sampler revision=2026-10-12 method=cww weight=7"
FOLDED_FNB = f"{SAFE_FNB} set_folding=4"
FOLDED_CWW = f"{MULTIPLYING_CWW} weight=9 set_folding=4"
ENCODER = "encoder level=3 encoder_lanes=4"
SERIAL_DECODER = "decoder revision=2021-06-06 rm_lanes=4 rs_lanes=1"
PARALLEL_DECODER = "decoder level=3 revision=2026-10-12 rm_lanes=8 rs_lanes=4"

# Between them, these points render every branch of every template.
SPREAD = [
    NARROW_MULTIPLIER,
    TWO_LANE_MULTIPLIER,
    SMALLEST_MULTIPLIER,
    ADDING_MULTIPLIER,
    PAIRED_MULTIPLIER,
    "poly_mult n=384 weight=7 bus_width=128 lanes=4 memory=lut",
    "poly_mult level=1 bus_width=256",  # The index into the loader's `head` wraps round.
    SLICED_SHAKE,
    UNROLLED_SHAKE,
    SAFE_FNB,
    UNSAFE_FNB,
    MULTIPLYING_CWW,
    FOLDED_FNB,
    FOLDED_CWW,
    "sampler revision=2026-10-12 method=fnb level=5 weight=1",
    "sampler revision=2023-04-30 level=5 weight=9",
    "sampler revision=2021-06-06 weight=40 acc_rej=3",  # It drops far more than it is allowed.
    ENCODER,
    SERIAL_DECODER,
    PARALLEL_DECODER,
]


def odd_rings():
    """Yield multipliers whose n lies close to a word boundary."""
    random = Random(0)
    for _ in range(12):
        n = random.choice((64, 128, 512, 1024)) + random.randint(-9, 9)
        width = random.choice((32, 64, 256, 1024))
        memory = random.choice(("block", "lut"))
        weight = random.randint(4, 40)
        lanes = random.choice((1, 2, 4))
        yield f"poly_mult n={n} weight={weight} bus_width={width} memory={memory} lanes={lanes}"


def every_sampler():
    """Yield each method of each revision, with the levels in turn."""
    for (date, revision), level in zip(REVISIONS.items(), itertools.cycle((1, 3, 5))):
        methods = {method_of(revision.key_sampler), method_of(revision.noise_sampler)}
        for method in sorted(methods):
            yield f"sampler revision={date} level={level} method={method}"


def folded_samplers():
    """Yield each folding with each method, at weights that fill the set's last row or do not."""
    weights = {4: 2, 8: 66, 12: 75, 16: 33}
    for method, (folding, weight) in itertools.product(("fnb", "cww"), weights.items()):
        yield f"sampler method={method} weight={weight} set_folding={folding}"


def codecs():
    """Yield an encoder and a decoder for each level in both fields, each with other lanes."""
    codes = itertools.product((1, 3, 5), ("2025-08-22", "2026-10-12"))
    lanes = [(1, 32, 1), (2, 16, 2), (4, 8, 4), (8, 4, 8), (16, 2, 16), (64, 1, 32)]
    for (level, revision), (encoder_lanes, rm_lanes, rs_lanes) in zip(codes, lanes, strict=True):
        code = f"level={level} revision={revision}"
        yield f"encoder {code} encoder_lanes={encoder_lanes}"
        yield f"decoder {code} rm_lanes={rm_lanes} rs_lanes={rs_lanes}"


WIDE = [
    *odd_rings(),
    *codecs(),
    *every_sampler(),
    *folded_samplers(),
    *(f"shake parallel_slices={slices}" for slices in (1, 2, 4, 8, 16, 32, 64)),
]
ALL = [*SPREAD, *(pytest.param(text, marks=pytest.mark.slow) for text in WIDE)]
