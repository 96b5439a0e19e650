"""The sampler as a block of a core: its jobs, its dimensions and its constants."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import ceil_div, round_up
from hqcdse.designs.blocks.contract import WORD_BYTES, Contract
from hqcdse.designs.blocks.sampler import timing
from hqcdse.designs.blocks.sampler.barrett import Barrett
from hqcdse.designs.blocks.sampler.contract import sampler_contract
from hqcdse.designs.blocks.sampler.timing import JobTiming, SamplerTiming
from hqcdse.designs.design import Figures, common_sources, ram_source, rtl
from hqcdse.schemes.hqc import revisions, sampling
from hqcdse.schemes.hqc.params import Params

Method = Literal["fnb", "cww"]
SetFolding = Annotated[
    Literal[1, 4, 8, 12, 16],
    Field(description="positions that share a comparator in the search for duplicates"),
]

# An outrun is a vector that drops more than `acc_rej` candidates.
# An outrun that is more likely than this counts against `constant_time`.
NEGLIGIBLE = Fraction(1, 2**64)

CANDIDATE_BYTES: dict[Method, int] = {"fnb": 3, "cww": 4}
_MIDDLE_DIGIT_BITS = 5  # A table of this many inputs is one LUT per bit.


def method_of(rule: revisions.SamplingRule) -> Method:
    """Return the hardware method that follows a revision's sampling rule."""
    return "fnb" if rule.rejects else "cww"


@lru_cache(maxsize=1024)
def safe_acc_rej(hqc: Params) -> int:
    """Return the least `acc_rej` at which an outrun is rarer than guessing the message.

    For the standard sets that is 23, 38 and 43, at 2^-128, 2^-192 and 2^-256.
    """
    limit = Fraction(1, 2 ** (8 * hqc.k))

    def is_safe(acc_rej: int) -> bool:
        return sampling.outrun_probability(hqc.n, max(hqc.w, hqc.wr), acc_rej) < limit

    # The probability of a large value is slow to work out, so the search starts from below.
    enough = 1
    while not is_safe(enough):
        enough *= 2
    return bisect_left(range(enough), True, lo=enough // 2, key=is_safe)


def outrun_figures(probability: Fraction) -> Figures:
    """Return an outrun's probability, and its logarithm, which survives a float's underflow."""
    if probability == 0:
        return {"outrun_probability": 0.0, "outrun_log2": None}
    log2 = math.log2(probability.numerator) - math.log2(probability.denominator)
    underflows = float(probability) == 0
    return {
        "outrun_probability": None if underflows else float(probability),
        "outrun_log2": round(log2, 2),
    }


@dataclass(frozen=True)
class SamplerJob:
    """The vectors that are drawn from one stream."""

    rule: revisions.SamplingRule
    weight: int
    vectors: int

    @property
    def method(self) -> Method:
        """The hardware method that draws them."""
        return method_of(self.rule)


class ResidueTable(NamedTuple):
    """The residues modulo n of every value of one digit of a candidate."""

    name: str
    lowest_bit: int
    residues: list[int]


@dataclass(frozen=True)
class SamplerUnit:
    """The hardware of one sampler, which is built for a fixed list of jobs."""

    hqc: Params
    jobs: tuple[SamplerJob, ...]
    acc_rej: int
    set_folding: int = 1  # The positions that share a comparator in the search for duplicates.

    @property
    def contract(self) -> Contract:
        """The ports of `hqc_sampler`, its handshakes and their rules."""
        return sampler_contract(
            n=self.n,
            jobs=len(self.jobs),
            index_bits=self.index_bits,
            position_bits=self.position_bits,
        )

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = {"hqc_comparator.sv": self._module("comparator")}
        if self.folded:
            sources |= common_sources("register_file")
            sources["hqc_position_set.sv"] = self._module("folded_set")
        else:
            sources["hqc_position_set.sv"] = self._module("parallel_set")
        if "fnb" in self.methods:
            sources["hqc_fnb.sv"] = self._module("fnb")
        if "cww" in self.methods:
            reduction = "cww_modulo" if self.modulo else "cww_multiply"
            sources |= ram_source("block")
            sources["hqc_cww_reduce.sv"] = self._module(reduction)
            sources["hqc_cww.sv"] = self._module("cww")
        sources["hqc_sampler.sv"] = self._module("sampler")
        return sources

    def _module(self, template: str) -> str:
        return rtl(f"blocks/sampler/{template}", sampler=self)

    def timing(self) -> SamplerTiming:
        """Return the cycle counts that follow from each method's pipeline."""
        return SamplerTiming(jobs=tuple(self._job_timing(job) for job in self.jobs))

    def _job_timing(self, job: SamplerJob) -> JobTiming:
        # For each vector, the job's candidates up to the end of that vector.
        counts = [self._candidates(replace(job, vectors=done + 1)) for done in range(job.vectors)]
        if job.method == "fnb":
            before_first_lookup = timing.FNB_STAGES
            after_last_answer = timing.FNB_SETTLE_CYCLES
            candidate_cycles = self.lookup_interval
            slack_per_vector = 0
        else:
            before_first_lookup = job.weight + self.cww_latency + timing.CWW_RECALL_STAGES
            after_last_answer = 0
            candidate_cycles = 1
            # The upward sweeps run ahead of the downward ones, if lookups are slower than they are.
            slack_per_vector = job.weight * (self.lookup_interval - 1)

        first_answer = timing.START_CYCLES + before_first_lookup + self.lookup_latency
        last_answers = [first_answer + (count - 1) * self.lookup_interval for count in counts]
        candidate_bytes = CANDIDATE_BYTES[job.method]
        return JobTiming(
            settled=tuple(answer + 1 + after_last_answer for answer in last_answers),
            words_needed=tuple(ceil_div(count * candidate_bytes, WORD_BYTES) for count in counts),
            slack=tuple(vector * slack_per_vector for vector in range(job.vectors)),
            word_cycles=candidate_cycles * WORD_BYTES / candidate_bytes,
        )

    def _candidates(self, job: SamplerJob) -> int:
        if job.method == "fnb":
            return self.budget(job)
        return job.vectors * job.weight

    def budget(self, job: SamplerJob) -> int:
        """Return the candidates that `fnb` scans: enough for each vector to drop `acc_rej`."""
        return (job.vectors - 1) * self.stride(job) + job.weight + self.acc_rej

    def stride(self, job: SamplerJob) -> int:
        """Return the most candidates from one vector's start to the next, short of an outrun."""
        allowed = job.weight + self.acc_rej
        if self.chunked:
            return round_up(allowed, job.weight)
        return allowed

    def stream_bytes(self, job: SamplerJob) -> int:
        """Return how many bytes of its stream a job reads, short of an outrun."""
        candidate_bytes = CANDIDATE_BYTES[job.method]
        whole_chunks, further_candidates = divmod(self._candidates(job), job.weight)
        chunk_bytes = candidate_bytes * job.weight
        reads_in_chunks = self.chunked or job.method == "cww"
        if self.aligned and reads_in_chunks:
            chunk_bytes = round_up(chunk_bytes, WORD_BYTES)
        return whole_chunks * chunk_bytes + further_candidates * candidate_bytes

    def outrun_probability(self, job: SamplerJob) -> Fraction:
        """Return the probability that any of a job's vectors drops more than `acc_rej`."""
        if job.method == "cww":
            return Fraction(0)
        of_one_vector = sampling.outrun_probability(self.n, job.weight, self.acc_rej)
        return 1 - (1 - of_one_vector) ** job.vectors

    @property
    def n(self) -> int:
        """The bits in a vector."""
        return self.hqc.n

    @property
    def revision(self) -> str:
        """The date of the revision of HQC whose rules the sampler follows."""
        return self.hqc.revision.date

    @property
    def methods(self) -> list[Method]:
        """The methods that the jobs use, with `fnb` first."""
        return sorted({job.method for job in self.jobs}, reverse=True)

    @property
    def weight(self) -> int:
        """The greatest weight of any job."""
        return max(job.weight for job in self.jobs)

    @property
    def set_depth(self) -> int:
        """The entries of the position set. Nothing is compared with a vector's last position."""
        return max(self.weight - 1, 1)

    @property
    def folded(self) -> bool:
        """Whether the position set's entries share comparators."""
        return self.set_folding > 1

    @property
    def set_columns(self) -> int:
        """The comparators that the position set's entries share."""
        return ceil_div(self.set_depth, self.set_folding)

    @property
    def set_rows(self) -> int:
        """The entries for each of those comparators."""
        return ceil_div(self.set_depth, self.set_columns)

    @property
    def lookup_latency(self) -> int:
        """The cycles from a lookup in the position set to its answer."""
        if self.folded:
            return self.set_rows + timing.FOLDED_LOOKUP_STAGES
        return timing.PARALLEL_LOOKUP_STAGES

    @property
    def lookup_interval(self) -> int:
        """The fewest cycles from one lookup to the next."""
        return self.lookup_latency if self.folded else 1

    @property
    def chunked(self) -> bool:
        """Whether `fnb` reads its candidates in chunks of one vector's weight."""
        return any(job.rule is revisions.SamplingRule.REJECT_CHUNKS for job in self.jobs)

    @property
    def modulo(self) -> bool:
        """Whether `cww` reduces by a remainder, and not by a multiplication."""
        return any(job.rule is revisions.SamplingRule.CWW_MODULO for job in self.jobs)

    @property
    def aligned(self) -> bool:
        """Whether each read of the stream starts on a new word."""
        return self.hqc.revision.xof_alignment == WORD_BYTES

    @property
    def position_bits(self) -> int:
        """The width of a position."""
        return index_bits(self.n)

    @property
    def index_bits(self) -> int:
        """The width of a position's index within its vector."""
        return index_bits(self.weight)

    @property
    def budget_bits(self) -> int:
        """The width of a counter that holds any job's stride."""
        return max(self.stride(job) for job in self.jobs).bit_length()

    @property
    def threshold(self) -> int:
        """The least candidate that `fnb` rejects."""
        return sampling.rejection_threshold(self.n)

    @property
    def residue_tables(self) -> list[ResidueTable]:
        """The tables that reduce a candidate's upper bits. Its lower bits are below n anyway."""
        middle = self.position_bits - 1
        high = middle + _MIDDLE_DIGIT_BITS
        end = 8 * CANDIDATE_BYTES["fnb"]
        return [
            self._residue_table("middle", range(middle, high)),
            self._residue_table("high", range(high, end)),
        ]

    def _residue_table(self, name: str, bits: range) -> ResidueTable:
        residues = [(digit << bits.start) % self.n for digit in range(2 ** len(bits))]
        return ResidueTable(name=name, lowest_bit=bits.start, residues=residues)

    @property
    def barrett(self) -> Barrett:
        """The widths of the reduction, if `cww` reduces by a remainder."""
        return Barrett.of(self.n, self.weight)

    @property
    def reciprocals(self) -> list[int]:
        """For each index i, the scaled reciprocal of n - i for Barrett's reduction."""
        return [self.barrett.reciprocal(self.n - i) for i in range(self.weight)]

    @property
    def cww_latency(self) -> int:
        """The stages in which `cww` turns a candidate into a position."""
        return timing.CWW_MODULO_STAGES if self.modulo else timing.CWW_MULTIPLY_STAGES
