"""The fixed-weight sampler as a design of its own, which can be swept."""

from typing import Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.base.parameter_sets import TRADED_FIGURES
from hqcdse.designs.blocks.sampler.cases import sampler_cases, sampler_leakage_test
from hqcdse.designs.blocks.sampler.unit import (
    NEGLIGIBLE,
    Method,
    SamplerJob,
    SamplerUnit,
    SetFolding,
    method_of,
    outrun_figures,
    safe_acc_rej,
)
from hqcdse.designs.blocks.shake.design import Shake
from hqcdse.designs.design import Figures, IllegalError, Level, RtlDesign, Timings, rtl
from hqcdse.designs.maskable import Maskable, Shares
from hqcdse.designs.parameter_set import CodeLength, Copies, HqcDesign, KeyWeight, NoiseWeight
from hqcdse.designs.parameters import revision_field

_FEEDER_SLICES = 32  # The sponge that makes the stream in simulation handles this many per cycle.


class Sampler(Maskable, HqcDesign, RtlDesign):
    """Fixed-weight vectors, by rejection in fixed time (fnb) or as constant-weight words (cww)."""

    name = "sampler"
    module = "hqc_sampler"
    own_figures = ("outrun_log2", *TRADED_FIGURES)
    task_parameters = ("level", "revision", "method", "weight")

    level: Level = Field(1, description="security level")
    revision: str = revision_field()
    method: Method | None = Field(None, description="by default, the revision's for encryption")
    weight: int | None = Field(
        None, ge=1, le=1000, description="by default, the largest that the method is used for"
    )
    acc_rej: int | None = Field(
        None,
        ge=0,
        le=1000,
        description="fnb only: drops per vector that cost no time; by default a safe number",
    )
    set_folding: SetFolding = 1
    shares: Shares = 1
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        """Take the method, the weight and `acc_rej` from the revision where they are not given."""
        method = self.method
        if method is None:
            method = method_of(self.hqc.revision.noise_sampler)
        jobs = self._kem_jobs()
        if method not in jobs:
            raise IllegalError(f"revision {self.revision} does not use {method}")
        weight = jobs[method].weight if self.weight is None else self.weight
        if method == "cww":
            acc_rej = None
        elif self.acc_rej is None:
            acc_rej = safe_acc_rej(self.hqc)
        else:
            acc_rej = self.acc_rej
        point = self.with_whole_set()
        return point.model_copy(update={"method": method, "weight": weight, "acc_rej": acc_rej})

    def _kem_jobs(self) -> dict[Method, SamplerJob]:
        """Return the KEM's job for each method. If both share one, it is encryption's."""
        hqc = self.hqc
        key = SamplerJob(rule=hqc.revision.key_sampler, weight=hqc.w, vectors=2)
        noise = SamplerJob(rule=hqc.revision.noise_sampler, weight=hqc.wr, vectors=3)
        return {key.method: key, noise.method: noise}

    @property
    def block(self) -> SamplerUnit:
        """The hardware of this resolved point, with jobs of one, two and three vectors."""
        assert self.method is not None
        assert self.weight is not None
        rule = self._kem_jobs()[self.method].rule
        jobs = [SamplerJob(rule=rule, weight=self.weight, vectors=count) for count in (1, 2, 3)]
        acc_rej = 0 if self.acc_rej is None else self.acc_rej
        return SamplerUnit(
            hqc=self.hqc, jobs=tuple(jobs), acc_rej=acc_rej, set_folding=self.set_folding
        )

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        return self.block.sources()

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top`, and the sponge with which it feeds the sampler."""
        feeder = Shake.point({"parallel_slices": _FEEDER_SLICES})
        return feeder.sources() | {"sim_top.sv": rtl("blocks/sampler/sim_top", sampler=self.block)}

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        return 500_000

    def cases(self) -> list[Case]:
        """Return the streams to simulate, with the model's vectors."""
        return sampler_cases(self.block)

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the test of a fixed secret against random ones."""
        return [sampler_leakage_test(self.block)]

    def figures(self, timings: Timings) -> Figures:
        """Add the probability of an outrun. Unless that is negligible, time is not constant."""
        block = self.block
        one_vector = block.jobs[0]
        probability = block.outrun_probability(one_vector)
        figures = super().figures(timings) | outrun_figures(probability)
        if probability >= NEGLIGIBLE:
            figures["constant_time"] = False
        return figures
