"""The masked multiplier."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from hqcdse.base.bench import Case
from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import ceil_div, round_up
from hqcdse.designs.blocks.contract import WORD_BITS
from hqcdse.designs.blocks.poly_mult.cases import ADDEND_SHIFT
from hqcdse.designs.blocks.poly_mult.design import Memory, PolyMult
from hqcdse.designs.design import IllegalError, ram_source, rtl
from hqcdse.designs.masked.block_design import MaskedBlockDesign, refuse_unless_one
from hqcdse.designs.masked.gadgets import chain_random_bits, gadget_sources

_MODULES = ("funnel", "rotator", "blinder", "accumulator", "fold_control", "masked_poly_mult")
_SHORTEST_VECTOR = 128  # Below this, the blinder's jobs would not fit into its adder's pipeline.
_ROW_UPDATE_CYCLES = 4  # A term touches one more row than it has words, and a write lands late.
_OFFSET_RANDOM_BITS = 48  # that each offset is reduced from, at one a cycle
_BLINDING_CYCLES = 8  # besides two trips through the adder
_WINDOW_READ_CYCLES = 3
_TURNING_CYCLES = 12  # to finish storing the dense operand, and to read the first rows of the sum


@dataclass(frozen=True, kw_only=True)
class MaskedMultiplier:
    """The hardware of `hqc_masked_poly_mult`, and the sizes that its templates place."""

    n: int
    weight: int  # the greatest
    width: int
    memory: Memory  # of the dense operand and the positions

    def __post_init__(self) -> None:
        if self.width < WORD_BITS:
            raise IllegalError(f"shares 2 needs a bus_width of at least {WORD_BITS}")
        if self.n < _SHORTEST_VECTOR:
            raise IllegalError(f"shares 2 needs an n of at least {_SHORTEST_VECTOR}")

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = ram_source("block") | ram_source(self.memory)
        sources |= gadget_sources("masked_adder", "unmask")
        sources["hqc_shift_stage.sv"] = rtl("blocks/poly_mult/shift_stage")
        for module in _MODULES:
            sources[f"hqc_{module}.sv"] = rtl(f"masked/poly_mult/{module}", size=self)
        return sources

    @property
    def random_bits(self) -> int:
        """The fresh bits a cycle: a word's mask, and the blinder's."""
        return self.width + self.blinder_random_bits

    @property
    def blinder_random_bits(self) -> int:
        """One bit towards the next offset, and those of the adder."""
        return 1 + chain_random_bits(self.position_bits + 1)

    @property
    def period(self) -> int:
        """The cycles for each position."""
        blinding = 2 * (self.position_bits + 1) + _BLINDING_CYCLES
        return max(self.words + _ROW_UPDATE_CYCLES, blinding, _OFFSET_RANDOM_BITS)

    def cycles(self, weight: int) -> int:
        """Return about the cycles from the last dense word to the first word of the product."""
        return (weight + 1) * self.period + self.window_cycles + self.shift_cycles + _TURNING_CYCLES

    @property
    def words(self) -> int:
        """The words of `width` bits in a vector."""
        return ceil_div(self.n, self.width)

    @property
    def tail(self) -> int:
        """The bits below n in the last of those."""
        return self.n - (self.words - 1) * self.width

    @property
    def beats(self) -> int:
        """The words of 64 bits in a vector, as it comes in and goes out."""
        return ceil_div(self.n, WORD_BITS)

    @property
    def beat_tail(self) -> int:
        """The bits below n in the last of those."""
        return self.n - (self.beats - 1) * WORD_BITS

    @property
    def beat_tail_mask(self) -> int:
        """A mask of those bits."""
        return (1 << self.beat_tail) - 1

    @property
    def stored_tail_mask(self) -> int:
        """A mask of those bits and of the padding, which fills up their last byte."""
        return (1 << round_up(self.beat_tail, 8)) - 1

    @property
    def dense_rows(self) -> int:
        """The rows that hold the dense operand twice, and one that a window may touch past that."""
        return 2 * self.words + 1

    @property
    def sum_rows(self) -> int:
        """The rows of an accumulator."""
        return 2 * self.words

    @property
    def sum_row_bits(self) -> int:
        """The width of their address."""
        return index_bits(self.sum_rows)

    @property
    def position_bits(self) -> int:
        """The width of a position."""
        return index_bits(self.n)

    @property
    def start_bits(self) -> int:
        """The width of a window's start, which may be n."""
        return self.n.bit_length()

    @property
    def index_bits(self) -> int:
        """The width of a position's index."""
        return index_bits(self.weight)

    @property
    def tick_bits(self) -> int:
        """The width of a cycle's number within a period."""
        return index_bits(self.period)

    @property
    def shift_bits(self) -> int:
        """The width of an offset within a word."""
        return index_bits(self.width)

    @property
    def shift_cycles(self) -> int:
        """The stages of a funnel shifter, each of which takes two bits of the offset."""
        return ceil_div(self.shift_bits, 2)

    @property
    def window_cycles(self) -> int:
        """The cycles from the start of a period to the first word of its window."""
        return _WINDOW_READ_CYCLES + self.shift_cycles


class MaskedPolyMult(MaskedBlockDesign, PolyMult):
    """Masked sparse times public dense in GF(2)[X]/(X^n - 1), with blinded rotations."""

    module = "hqc_masked_poly_mult"

    def resolved(self) -> Self:
        """Resolve as the unmasked multiplier does. The masked one can always add a vector."""
        refuse_unless_one(self, "lanes")
        point = super().resolved().model_copy(update={"addends": 1})
        _ = point.masked_block  # Building it checks its own rules.
        return point

    @property
    def masked_block(self) -> MaskedMultiplier:
        """The hardware of this point, which must have been resolved."""
        plain = self.block
        return MaskedMultiplier(
            n=plain.n, weight=plain.weight, width=plain.width, memory=plain.memory
        )

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that hands over the positions, and then the dense operand."""
        return self.wrapper_from("poly_mult/sim_top")

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        block = self.masked_block
        return super().cycle_limit() + block.period * block.weight

    def secret_bits(self, request: Sequence[int]) -> list[int]:
        """The positions are secret. They lie between the weight and the dense operand."""
        block = self.masked_block
        position = (1 << block.position_bits) - 1
        positions = [position | position << ADDEND_SHIFT] * (len(request) - 1 - block.beats)
        return [0, *positions] + [0] * block.beats

    def adapted(self, case: Case) -> Case:
        """The product ends with its last word of 64 bits."""
        return replace(case, reply=case.reply[: self.masked_block.beats])
