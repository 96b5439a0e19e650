"""The widths and depths of a multiplier, as they follow from its parameters."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WIDE_CONTROL_FLIP_FLOPS, WORD_BITS

BusWidth = Literal[32, 64, 128, 256, 512, 1024]
Lanes = Literal[1, 2, 4]
Memory = Literal["block", "lut"]

_SHIFT_BITS_PER_STAGE = 2  # Each stage of the shifter is a 4:1 multiplexer.
# An FPGA's block RAM has its widest words at this depth, and then gives one whole port to writing.
_SHALLOWEST_BLOCK_RAM = 512


@dataclass(frozen=True)
class Dimensions:
    """The parameters of one multiplier, and the sizes that its templates place."""

    n: int
    weight: int  # The greatest weight. The weight of each product is an input.
    width: int  # The bits in a word of the product.
    lanes: int
    memory: Memory
    addends: int

    margin: ClassVar[int] = 8  # This is more than a vector's padding bits.

    @property
    def grain(self) -> int:
        """The bits in a word of the dense operand, which are never more than n."""
        power_of_two_within_n = 1 << (self.n.bit_length() - 1)
        return min(self.width, WORD_BITS, power_of_two_within_n)

    @property
    def row_width(self) -> int:
        """The bits in a row of the dense operand's RAM.

        Block RAM is deep and narrow, so many copies do the shifter's large steps for free.
        LUT RAM costs by the bit, so it holds the fewest copies: two, each a whole word wide.
        """
        if self.memory == "block":
            return self.grain
        return self.width

    @property
    def columns(self) -> int:
        """The words of the dense operand in one row."""
        return self.row_width // self.grain

    @property
    def copies(self) -> int:
        """The copies of the dense operand per lane: one for each row that a window touches."""
        return self.width // self.row_width + 1

    @property
    def rows(self) -> int:
        """The rows in each copy."""
        return ceil_div(self.n + self.margin, self.row_width)

    @property
    def pairs_copies(self) -> bool:
        """Whether neighbouring copies share a RAM, with one of its ports for each.

        That halves the block RAM once a copy is too deep for the widest words. A pair's RAM has one
        more row than a copy, which needs an address of the same width.
        """
        is_deep = _SHALLOWEST_BLOCK_RAM < self.rows < 2**self.row_bits
        has_a_pair = self.copies > 2  # the first copy stays apart
        return self.memory == "block" and is_deep and has_a_pair

    @property
    def words(self) -> int:
        """The words in the product."""
        return ceil_div(self.n, self.width)

    @property
    def has_wide_tail_mask(self) -> bool:
        """Whether the product's last word has so many unused bits that a clock rule applies."""
        return self.words * self.width - self.n > WIDE_CONTROL_FLIP_FLOPS

    @property
    def input_words(self) -> int:
        """The words in the dense operand."""
        return ceil_div(self.n, self.grain)

    @property
    def stored_words(self) -> int:
        """The dense words that are stored, up to the end of the window that starts last."""
        last_start = self.n + self.margin - 1
        return ceil_div(last_start + self.width, self.grain)

    @property
    def terms(self) -> int:
        """The rows of positions, which is the cycles per product word at the greatest weight."""
        return ceil_div(self.weight, self.lanes)

    @property
    def row_bits(self) -> int:
        """The width of a row's address."""
        return index_bits(self.rows)

    @property
    def shift_bits(self) -> int:
        """The width of a window's offset within a row."""
        return index_bits(self.row_width)

    @property
    def shift_latency(self) -> int:
        """The registered stages of the shifter. An odd last bit of the offset needs none."""
        return self.shift_bits // _SHIFT_BITS_PER_STAGE

    @property
    def position_bits(self) -> int:
        """The width of a position of the sparse operand."""
        return index_bits(self.n)

    @property
    def term_bits(self) -> int:
        """The width of the address of a row of positions."""
        return index_bits(self.terms)

    @property
    def word_bits(self) -> int:
        """The width of the number of a word of the product."""
        return index_bits(self.words)

    @property
    def weight_bits(self) -> int:
        """The width of the weight."""
        return self.weight.bit_length()

    @property
    def beat(self) -> int:
        """The bits in each word in which the simulation wrapper gives out the product."""
        return min(self.width, WORD_BITS)
