"""The masked sampler."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from hqcdse.base.bench import Case
from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import TIMED_GROUP, ceil_div
from hqcdse.designs.blocks.sampler.cases import JOB_MASK, raw_group, stream_cases
from hqcdse.designs.blocks.sampler.design import Sampler
from hqcdse.designs.blocks.sampler.unit import CANDIDATE_BYTES, SamplerJob, SamplerUnit
from hqcdse.designs.design import common_sources, ram_source, rtl
from hqcdse.designs.masked.block_design import MaskedBlockDesign, require_maskable
from hqcdse.designs.masked.gadgets import chain_random_bits, gadget_sources, scale_random_bits
from hqcdse.designs.masked.sharing import WHOLE_WORD, shared_cases

_MODULES = ("candidates", "reducer", "masked_set", "position_filter", "masked_sampler")
_FIXED_TRIAL_CYCLES = 5  # Prepare, two of Fetch, Load and Decide


@dataclass(frozen=True)
class MaskedSamplerUnit:
    """The hardware of `hqc_masked_sampler`, which does the same jobs as an unmasked `unit`."""

    unit: SamplerUnit

    lanes: ClassVar[int] = 4  # the positions that a candidate is compared with at once

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = ram_source("block") | common_sources("register_file")
        sources |= gadget_sources("masked_adder", "masked_is_zero", "masked_scale", "unmask")
        for module in _MODULES:
            sources[f"hqc_{module}.sv"] = rtl(f"masked/sampler/{module}", sampler=self)
        return sources

    @property
    def n(self) -> int:
        """The bits in a vector."""
        return self.unit.n

    @property
    def position_bits(self) -> int:
        """The width of a position."""
        return self.unit.position_bits

    @property
    def count_bits(self) -> int:
        """The width of a weight."""
        return self.unit.weight.bit_length()

    @property
    def quotient_bits(self) -> int:
        """The width of a key's candidate divided by n."""
        return 8 * CANDIDATE_BYTES["fnb"] - self.position_bits + 1

    @property
    def ring_slots(self) -> int:
        """The candidates that the reducer works on at once, which is the cycles of a lap."""
        adder_stages = self.position_bits + 1
        return adder_stages + 2

    def laps(self, job: SamplerJob) -> int:
        """Return the laps in which a candidate is reduced."""
        return self.quotient_bits + 1 if job.rule.rejects else 8 * CANDIDATE_BYTES["cww"]

    @property
    def row_bits(self) -> int:
        """The width of the address of a row of the set."""
        return index_bits(ceil_div(self.unit.weight, self.lanes))

    def first_needed(self, job: SamplerJob) -> int:
        """Return the candidates that must be in the buffer before a job's first trial."""
        return self.unit.budget(job) if job.rule.rejects else job.weight

    @property
    def buffer_bits(self) -> int:
        """The width of the buffer's address. It also holds a vector beside the one on trial."""
        needed = [self.first_needed(job) for job in self.unit.jobs]
        return index_bits(max(*needed, 2 * self.unit.weight))

    @property
    def serial_bits(self) -> int:
        """The width of a candidate's serial number, in which a signed difference fits."""
        return self.buffer_bits + 2

    @property
    def search_cycles(self) -> int:
        """The cycles from a row of the set to its answer: a difference, a tree and a sum."""
        return 1 + index_bits(self.position_bits + 1) + 1

    @property
    def settle_cycles(self) -> int:
        """The cycles from the last row until the replaced position and the drop are registered."""
        return self.search_cycles + 1

    def trial_cycles(self, rows: int) -> int:
        """Return the cycles in which a candidate is compared with so many rows, and judged."""
        return _FIXED_TRIAL_CYCLES + rows + self.settle_cycles

    @property
    def key_trial_cycles(self) -> int:
        """The cycles of a trial in a job that rejects. All such jobs have one weight."""
        weights = [job.weight for job in self.unit.jobs if job.rule.rejects]
        return self.trial_cycles(ceil_div(max(weights, default=1), self.lanes))

    @property
    def reducer_random_bits(self) -> int:
        """Those of the adder, and of the test of the quotient."""
        return chain_random_bits(self.position_bits + 1) + chain_random_bits(self.quotient_bits)

    @property
    def set_random_bits(self) -> int:
        """Those of the comparators."""
        return self.lanes * chain_random_bits(self.position_bits + 1)

    @property
    def filter_random_bits(self) -> int:
        """Those of the set, and of the replacement of a duplicate."""
        return self.set_random_bits + scale_random_bits(self.position_bits)

    @property
    def random_bits(self) -> int:
        """The fresh bits that the sampler takes in every cycle."""
        return self.reducer_random_bits + self.filter_random_bits


class MaskedSampler(MaskedBlockDesign, Sampler):
    """Masked fixed-weight vectors, by rejection in fixed time (fnb) or as constant-weight words."""

    module = "hqc_masked_sampler"

    def resolved(self) -> Self:
        """Resolve as the unmasked sampler does. The masked one has a set of its own kind."""
        require_maskable(self.hqc)
        return super().resolved().model_copy(update={"set_folding": 1})

    @property
    def masked_block(self) -> MaskedSamplerUnit:
        """The hardware of this resolved point."""
        return MaskedSamplerUnit(self.block)

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes the stream itself, and has no sponge."""
        return self.wrapper_from("sampler/sim_top")

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        unit = self.block
        trials = 3 * 2 * (unit.weight + unit.acc_rej)
        return super().cycle_limit() + trials * self.masked_block.trial_cycles(unit.weight)

    def cases(self) -> list[Case]:
        """Return streams with random shares. Those of one vector are the timed ones."""
        unit = self.block
        cases = []
        for case in stream_cases(unit):
            group = TIMED_GROUP if case.group == raw_group(unit.jobs[0]) else case.group
            cases.append(replace(self.adapted(case), group=group))
        return shared_cases(cases, self.add_packet)

    def secret_bits(self, request: Sequence[int]) -> list[int]:
        """All but the header is secret."""
        return [0] + [WHOLE_WORD] * (len(request) - 1)

    def adapted(self, case: Case) -> Case:
        """A constant-weight word comes from its last position down."""
        job = self.block.jobs[case.request[0] & JOB_MASK]
        if job.rule.rejects:
            return case
        *positions, outrun = case.reply
        reply: list[int] = []
        for start in range(0, len(positions), job.weight):
            reply += reversed(positions[start : start + job.weight])
        return replace(case, reply=[*reply, outrun])
