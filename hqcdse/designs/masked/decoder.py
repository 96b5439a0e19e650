"""The masked decoder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from hqcdse.designs.blocks.decoder.design import Decoder
from hqcdse.designs.design import IllegalError, common_sources, rtl
from hqcdse.designs.masked.block_design import MaskedBlockDesign
from hqcdse.designs.masked.gadgets import (
    and_random_bits,
    chain_random_bits,
    gadget_sources,
    scale_random_bits,
)
from hqcdse.designs.masked.sharing import WHOLE_WORD
from hqcdse.schemes.hqc.field import Field
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS

_MODULES = (
    *("vote_counter", "hadamard", "tournament", "masked_rm_decoder"),
    *("rs_pivot", "rs_divider", "masked_rs_solver", "masked_decoder"),
)
_GADGETS = (
    "arithmetic_shares",
    "masked_adder",
    "masked_is_zero",
    "masked_multiply",
    "masked_scale",
)

_SYMBOL_BITS = 8
_ROUNDS = 7  # of the tournament, and the stages of the transform
_CELL_CYCLES = 4  # from the read of a pass's last cell until the next pass may start
_SHORTEST_PASS = 20  # In this time, the pivot and the divider settle.


@dataclass(frozen=True)
class MaskedDecoderUnit:
    """The hardware of `hqc_masked_decoder`, and the sizes that its templates place."""

    hqc: Params

    vote_cycles: ClassVar[int] = 5  # a byte, a bit, two for arithmetic shares, and their sum
    transform_cycles: ClassVar[int] = CODEWORD_BITS - 1 + _ROUNDS
    divider_cycles: ClassVar[int] = 17  # seven products of two cycles each, and the choice of zero

    def __post_init__(self) -> None:
        if self.pass_cycles >= CODEWORD_BITS:
            most = (CODEWORD_BITS - _CELL_CYCLES - 2) // 3
            raise IllegalError(
                f"shares 2 corrects at most {most} symbols; this code needs {self.t}"
            )

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = {"hqc_gf_pkg.sv": rtl("blocks/common/gf_pkg", modulus=self.field.modulus)}
        sources |= common_sources("register_file") | gadget_sources(*_GADGETS)
        for module in _MODULES:
            sources[f"hqc_{module}.sv"] = rtl(f"masked/decoder/{module}", decoder=self)
        return sources

    @property
    def random_bits(self) -> int:
        """The fresh bits that the decoder takes in every cycle."""
        return self.rm_random_bits + self.rs_random_bits

    @property
    def cycles(self) -> int:
        """About the cycles from the first word in to the last word out, without stalls."""
        to_entries = self.vote_cycles + self.transform_cycles + 2 * self.value_bits
        symbols = (self.n1 - 1) * CODEWORD_BITS + to_entries + self.tournament_cycles
        solving = (1 + 2 * self.t) * self.pass_cycles + self.k * self.search_cycles
        return 2 * self.copies + symbols + solving + self.divider_cycles + self.k

    # Reed-Muller.

    @property
    def copies(self) -> int:
        """The copies of each Reed-Muller word."""
        return self.hqc.copies

    @property
    def index_mask(self) -> int:
        """The mask that this revision XORs into the index of each bit."""
        return self.hqc.code.inner.index_mask

    @property
    def value_bits(self) -> int:
        """The width of a signed result of the transform, and so of an arithmetic share."""
        return (self.copies * CODEWORD_BITS // 2).bit_length() + 1

    @property
    def match_cycles(self) -> int:
        """The cycles of a match: its operands, an adder, a choice and the winner."""
        return 1 + self.value_bits + 1 + 1

    @cached_property
    def first_matches(self) -> list[int]:
        """For each round, the cycle of its first match, where cycle 0 has the first entry.

        The rounds before it leave one cycle free between two of their results, so it takes that.
        """
        firsts = [1]
        for next_round in range(1, _ROUNDS):
            second_match = firsts[-1] + 2**next_round
            cycle = second_match + self.match_cycles + 1
            while any((cycle - first) % 2 ** (done + 1) == 0 for done, first in enumerate(firsts)):
                cycle += 1
            firsts.append(cycle)
        return firsts

    @property
    def tournament_cycles(self) -> int:
        """The cycles from a frame's first entry to its winner."""
        return self.first_matches[-1] + self.match_cycles

    @property
    def tournament_random_bits(self) -> int:
        """Those of the comparison, and of the choice of a magnitude and a symbol."""
        entry_bits = self.value_bits - 1 + _SYMBOL_BITS
        return chain_random_bits(self.value_bits) + scale_random_bits(entry_bits)

    @property
    def rm_random_bits(self) -> int:
        """Those of the votes, of the two adders, and of the tournament."""
        bits = self.value_bits
        adders = chain_random_bits(bits) + chain_random_bits(bits - 1)
        return self.copies * bits + adders + self.tournament_random_bits

    # Reed-Solomon.

    @property
    def field(self) -> Field:
        """The field of the symbols."""
        return self.hqc.code.outer.field

    @property
    def n1(self) -> int:
        """The symbols in a codeword."""
        return self.hqc.n1

    @property
    def k(self) -> int:
        """The bytes in a message."""
        return self.hqc.k

    @property
    def t(self) -> int:
        """The wrong symbols that are corrected."""
        return self.hqc.code.outer.t

    @property
    def cells(self) -> int:
        """The cells of each polynomial."""
        return 3 * self.t + 1

    @property
    def pass_cycles(self) -> int:
        """The cycles of a pass over all the cells."""
        return max(self.cells + _CELL_CYCLES, _SHORTEST_PASS)

    @property
    def search_cycles(self) -> int:
        """The cycles of a pass over the evaluator and the locator."""
        return max(2 * self.t + 1 + _CELL_CYCLES, _SHORTEST_PASS)

    @property
    def lag_bits(self) -> int:
        """The width of a signed number up to 2t."""
        return (2 * self.t).bit_length() + 1

    @property
    def inverse_roots(self) -> list[int]:
        """The inverses of the generator's roots, alpha^-1 to alpha^-2t."""
        return [self.field.alpha(-(i + 1)) for i in range(2 * self.t)]

    @property
    def search_steps(self) -> list[int]:
        """The factor of each cell in a step of the search. The evaluator is times X^(2t + 1)."""
        evaluator = [self.field.alpha(i + 2 * self.t + 1) for i in range(self.t)]
        locator = [self.field.alpha(i) for i in range(self.t + 1)]
        return evaluator + locator

    @property
    def pivot_random_bits(self) -> int:
        """Those of the test for zero, the lag's adder, the choice, and the AND that is the swap."""
        chains = chain_random_bits(_SYMBOL_BITS) + chain_random_bits(self.lag_bits)
        return chains + scale_random_bits(self.lag_bits + _SYMBOL_BITS) + and_random_bits(1)

    @property
    def divider_random_bits(self) -> int:
        """Those of a product, a test for zero and a choice."""
        product = and_random_bits(_SYMBOL_BITS)
        return product + chain_random_bits(_SYMBOL_BITS) + scale_random_bits(_SYMBOL_BITS)

    @property
    def rs_random_bits(self) -> int:
        """Those of a cell's two products and its swap, of the pivot, and of the divider."""
        cell = 2 * and_random_bits(_SYMBOL_BITS) + scale_random_bits(_SYMBOL_BITS)
        return cell + self.pivot_random_bits + self.divider_random_bits


class MaskedDecoder(MaskedBlockDesign, Decoder):
    """Masked Hadamard transform, tournament, Berlekamp-Massey, roots and error values."""

    module = "hqc_masked_decoder"

    def resolved(self) -> Self:
        """Set both numbers of lanes to one, which is all that the masked decoder has."""
        point = self.with_whole_set().model_copy(update={"rm_lanes": 1, "rs_lanes": 1})
        _ = point.masked_block  # Building it checks its own rules.
        return point

    @property
    def masked_block(self) -> MaskedDecoderUnit:
        """The hardware of this point."""
        return MaskedDecoderUnit(self.hqc)

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes a noisy codeword and gives its message."""
        return self.wrapper_from(
            "timed_stream", top=self.top, source="code", result="message", takes_randomness=True
        )

    def secret_bits(self, request: Sequence[int]) -> list[int]:
        """The whole received word is secret."""
        return [WHOLE_WORD] * len(request)
