"""Which of the KEM's operations a design builds, and what they need of its sampler."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from hqcdse.base.operations import OPERATIONS
from hqcdse.designs.blocks.sampler.unit import SamplerJob, SamplerUnit
from hqcdse.designs.design import IllegalError
from hqcdse.designs.recipe.kem import recipe_for
from hqcdse.schemes.hqc.params import Params

Operations = Literal["joint", "keygen", "encaps", "decaps"]

_POSITION_BITS_IN_C = 16


def sampler_jobs(hqc: Params, operation: str) -> list[SamplerJob]:
    """Return what the sampler is asked to draw during one operation, in order."""
    return [step.job for step in recipe_for(hqc, operation).samples]


def operations_of(built: Operations) -> tuple[str, ...]:
    """Return the operations that a value of the parameter `operations` stands for."""
    if built == "joint":
        return OPERATIONS
    return (built,)


def require_keccak_only(hqc: Params) -> None:
    """Refuse a revision that needs a symmetric primitive other than Keccak."""
    if hqc.revision.xof != "shake":
        raise IllegalError(
            f"revision {hqc.revision.date} needs AES and SHA-512, and the design has only Keccak"
        )


def require_short_positions(hqc: Params) -> None:
    """Refuse a set whose positions do not fit the lists of the C and the C++."""
    if hqc.n >= 1 << _POSITION_BITS_IN_C:
        raise IllegalError(
            f"n is {hqc.n:,}, and the design keeps each position in {_POSITION_BITS_IN_C} bits; "
            "choose a smaller n1 x copies"
        )


def kem_sampler(
    hqc: Params, operations: Sequence[str], acc_rej: int | None, *, set_folding: int = 1
) -> SamplerUnit:
    """Return the one sampler that serves all of these operations."""
    jobs: list[SamplerJob] = []
    for operation in operations:
        for job in sampler_jobs(hqc, operation):
            if job not in jobs:
                jobs.append(job)
    return SamplerUnit(hqc=hqc, jobs=tuple(jobs), acc_rej=acc_rej or 0, set_folding=set_folding)


def outrun_probability(sampler: SamplerUnit, operations: Sequence[str]) -> Fraction:
    """Return the chance that a vector drops more than `acc_rej` candidates in one operation.

    The figure is that of the operation in which this is most likely.
    """
    worst = Fraction(0)
    for operation in operations:
        no_outrun = Fraction(1)
        for job in sampler_jobs(sampler.hqc, operation):
            no_outrun *= 1 - sampler.outrun_probability(job)
        worst = max(worst, 1 - no_outrun)
    return worst
