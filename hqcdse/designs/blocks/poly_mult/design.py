"""The multiplier as a design of its own, which can be swept."""

from typing import Literal, Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.poly_mult.cases import multiplier_cases, multiplier_leakage_test
from hqcdse.designs.blocks.poly_mult.dimensions import BusWidth, Lanes, Memory
from hqcdse.designs.blocks.poly_mult.unit import Multiplier
from hqcdse.designs.design import IllegalError, Level, RtlDesign, rtl
from hqcdse.designs.maskable import Maskable, Shares
from hqcdse.designs.parameter_set import CodeLength, Copies, HqcDesign, KeyWeight, NoiseWeight

__all__ = ["BusWidth", "Lanes", "Memory", "Multiplier", "PolyMult"]

_SPARE_CYCLES = 10_000
_STALLED_WORD_CYCLES = 50  # This is far more than a stalled stream takes for one word.
_NARROWEST_WORD_BITS = 16


class PolyMult(Maskable, HqcDesign, RtlDesign):
    """Sparse times dense in GF(2)[X]/(X^n - 1), with interleaved reduction."""

    name = "poly_mult"
    module = "hqc_poly_mult"
    task_parameters = ("n", "weight")

    level: Level | None = Field(
        None, description="takes n and the weight of y from HQC; 1 unless n is given"
    )
    n: int | None = Field(None, ge=16, le=1 << 20, description="bits in a vector")
    weight: int | None = Field(None, ge=1, le=4096, description="ones in the sparse operand")
    bus_width: BusWidth = Field(128, description="bits of the product made at a time")
    lanes: Lanes = Field(1, description="positions handled at once")
    memory: Memory = Field("block", description="where the dense operand's copies are kept")
    addends: Literal[0, 1] = Field(0, description="sparse vectors that can be added on the way")
    shares: Shares = 1
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        """Take n and the weight from the level where they are not given, and check them."""
        level, n, weight = self.level, self.n, self.weight
        if level is not None or n is None or self.set_changes:
            if level is None:
                level = 1
            hqc = self.hqc
            if n is not None and n != hqc.n:
                if self.set_changes:
                    raise IllegalError(f"n follows from n1 and copies, and is {hqc.n}; got {n}")
                raise IllegalError(f"level {level} has n = {hqc.n}; give level or n, not both")
            n = hqc.n
            if weight is None:
                weight = hqc.w
        if weight is None:
            raise IllegalError("n needs a weight beside it")
        if weight > n:
            raise IllegalError(f"a weight of {weight} does not fit in {n} bits")
        if self.lanes > weight:
            raise IllegalError(f"{self.lanes} lanes need a weight of at least {self.lanes}")
        return self.with_whole_set().model_copy(update={"level": level, "n": n, "weight": weight})

    @property
    def block(self) -> Multiplier:
        """The hardware of this point, which must have been resolved."""
        assert self.n is not None
        assert self.weight is not None
        return Multiplier(
            n=self.n,
            weight=self.weight,
            width=self.bus_width,
            lanes=self.lanes,
            memory=self.memory,
            addends=self.addends,
        )

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        return self.block.sources()

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that holds the multiplier and its operands' memories."""
        return {"sim_top.sv": rtl("blocks/poly_mult/sim_top", multiplier=self.block)}

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        block = self.block
        multiplying = 2 * block.timing().issue_cycles(block.weight)
        stream_words = block.n // _NARROWEST_WORD_BITS + block.weight
        return _SPARE_CYCLES + multiplying + _STALLED_WORD_CYCLES * stream_words

    def cases(self) -> list[Case]:
        """Return the operands to simulate, with the model's products."""
        return multiplier_cases(self.block)

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the test of a fixed secret against random ones."""
        return [multiplier_leakage_test(self.block)]
