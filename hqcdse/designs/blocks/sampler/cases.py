"""The sampler's cases: streams from seeds, and crafted streams, with the model's vectors."""

from dataclasses import replace
from random import Random

from hqcdse.base.bench import Case, under_pressure, words
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import TIMED_GROUP
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.sampler.streams import crafted_streams, stream_without_drops
from hqcdse.designs.blocks.sampler.unit import SamplerJob, SamplerUnit
from hqcdse.designs.blocks.shake.cases import TAIL_BYTES_SHIFT, message_words
from hqcdse.designs.secret_inputs import input_test
from hqcdse.schemes.hqc import sampling
from hqcdse.schemes.hqc.symmetric import ByteStream, shake_stream

JOB_MASK = 0b11  # The header starts with the job.
_RAW_FLAG = 1 << 16  # In the header, this says that the packet is the stream itself.
_SEEDS_PER_JOB = 6
_CRAFTED_CASES_TO_STALL = 4
# A crafted stream goes on at random, for far longer than any job reads.
_FILLER_BYTES_PER_CANDIDATE = 24
_SPARE_FILLER_BYTES = 1024
_READ_AHEAD_BYTES = 64  # The hardware may take a few more words than it uses.


def sampler_cases(unit: SamplerUnit) -> list[Case]:
    """Return seeded and crafted cases for each job, and then some of them with stalls."""
    random = Random(0)
    seeded = []
    crafted = []
    for job in unit.jobs:
        for _ in range(_SEEDS_PER_JOB):
            seeded.append(_seeded_case(unit, job, random))
        for name, start in crafted_streams(unit, job, random):
            crafted.append(_raw_case(unit, job, random, name=name, start=start))
    if not any(case.group == TIMED_GROUP for case in seeded):
        # Every seed outran a small acc_rej, and the row should give what that takes.
        seeded[0] = replace(seeded[0], group=TIMED_GROUP)
    stalled = under_pressure([seeded[-1], *crafted[-_CRAFTED_CASES_TO_STALL:]])
    return seeded + crafted + stalled


def stream_cases(unit: SamplerUnit) -> list[Case]:
    """Return random and crafted streams for each job, for a wrapper that has no sponge."""
    random = Random(0)
    cases = []
    for job in unit.jobs:
        streams = [(f"random stream {number}", b"") for number in range(_SEEDS_PER_JOB)]
        for name, start in (*streams, *crafted_streams(unit, job, random)):
            cases.append(_raw_case(unit, job, random, name=name, start=start))
    return cases + under_pressure(cases[-_CRAFTED_CASES_TO_STALL:])


def sampler_leakage_test(unit: SamplerUnit) -> LeakageTest:
    """Return the test of the stream from which one vector is drawn."""
    random = Random(0)
    job = unit.jobs[0]

    def random_case() -> Case:
        # Which candidates are dropped is no secret, so it must not vary.
        start = stream_without_drops(unit, job, random) if job.method == "fnb" else b""
        return _raw_case(unit, job, random, name="random", start=start)

    return input_test("one vector, from one stream against random ones", random_case)


def raw_group(job: SamplerJob) -> str:
    """Return the group of a job's crafted cases, in which no sponge holds up the stream."""
    return f"{job.vectors} raw vectors"


def _seeded_case(unit: SamplerUnit, job: SamplerJob, random: Random) -> Case:
    revision = unit.hqc.revision
    seed = random.randbytes(revision.seed_bytes)
    message = seed + revision.xof_domain
    positions, outrun = _draw(unit, job, shake_stream(message, revision.xof_alignment))
    header = unit.jobs.index(job) | (len(message) % WORD_BYTES) << TAIL_BYTES_SHIFT
    if outrun:
        group = None
    elif job.vectors == 1:
        group = TIMED_GROUP
    else:
        group = f"{job.vectors} vectors"
    return Case(
        name=f"{job.vectors} from seed {seed.hex()}",
        request=[header, *message_words(message)],
        reply=[*positions, int(outrun)],
        group=group,
    )


def _raw_case(
    unit: SamplerUnit, job: SamplerJob, random: Random, *, name: str, start: bytes
) -> Case:
    filler_bytes = _FILLER_BYTES_PER_CANDIDATE * (job.weight + unit.acc_rej) + _SPARE_FILLER_BYTES
    data = start + random.randbytes(filler_bytes)
    stream = ByteStream(lambda length: data[:length], unit.hqc.revision.xof_alignment)
    positions, outrun = _draw(unit, job, stream)
    # After an outrun, each later vector still scans its whole allowance.
    sent_bytes = stream.offset + unit.stream_bytes(job) + _READ_AHEAD_BYTES
    return Case(
        name=f"{job.vectors} with {name}",
        request=[unit.jobs.index(job) | _RAW_FLAG, *words(data[:sent_bytes])],
        reply=[*positions, int(outrun)],
        group=None if outrun else raw_group(job),
    )


def _draw(unit: SamplerUnit, job: SamplerJob, stream: ByteStream) -> tuple[list[int], bool]:
    """Return the positions of all the job's vectors, and whether any of them outran."""
    positions: list[int] = []
    outrun = False
    for _ in range(job.vectors):
        draw = sampling.fixed_weight(job.rule, stream, unit.n, job.weight)
        positions += draw.support
        if job.method == "fnb" and draw.duplicates + draw.rejections > unit.acc_rej:
            outrun = True
    return positions, outrun
