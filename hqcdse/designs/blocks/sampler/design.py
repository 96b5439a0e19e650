"""The fixed-weight sampler as a design of its own, which can be swept."""

from typing import Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.designs.blocks.sampler.cases import sampler_cases
from hqcdse.designs.blocks.sampler.unit import (
    NEGLIGIBLE,
    SAFE_ACC_REJ,
    Method,
    SamplerJob,
    SamplerUnit,
    SetFolding,
    method_of,
    outrun_figures,
)
from hqcdse.designs.blocks.shake.design import Shake
from hqcdse.designs.design import Figures, IllegalError, Level, RtlDesign, Timings, rtl
from hqcdse.designs.parameters import revision_field
from hqcdse.schemes.hqc.params import Params

_FEEDER_SLICES = 32  # The sponge that makes the stream in simulation handles this many per cycle.


class Sampler(RtlDesign):
    """Fixed-weight vectors, by rejection in fixed time (fnb) or as constant-weight words (cww)."""

    name = "sampler"
    module = "hqc_sampler"
    own_figures = ("outrun_log2",)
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
        description="fnb only: drops per vector that cost no time; 23, 38 or 43 by level",
    )
    set_folding: SetFolding = 1

    def resolved(self) -> Self:
        """Take the method, the weight and `acc_rej` from the revision where they are not given."""
        method = self.method
        if method is None:
            method = method_of(self._hqc.revision.noise_sampler)
        jobs = self._kem_jobs()
        if method not in jobs:
            raise IllegalError(f"revision {self.revision} does not use {method}")
        weight = jobs[method].weight if self.weight is None else self.weight
        if method == "cww":
            acc_rej = None
        elif self.acc_rej is None:
            acc_rej = SAFE_ACC_REJ[self.level]
        else:
            acc_rej = self.acc_rej
        return self.model_copy(update={"method": method, "weight": weight, "acc_rej": acc_rej})

    @property
    def _hqc(self) -> Params:
        return Params.of(self.level, self.revision)

    def _kem_jobs(self) -> dict[Method, SamplerJob]:
        """Return the KEM's job for each method. If both share one, encryption's is the heavier."""
        hqc = self._hqc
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
            hqc=self._hqc, jobs=tuple(jobs), acc_rej=acc_rej, set_folding=self.set_folding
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

    def figures(self, timings: Timings) -> Figures:
        """Add the probability of an outrun. Unless that is negligible, time is not constant."""
        block = self.block
        one_vector = block.jobs[0]
        probability = block.outrun_probability(one_vector)
        figures = super().figures(timings) | outrun_figures(probability)
        if probability >= NEGLIGIBLE:
            figures["constant_time"] = False
        return figures
