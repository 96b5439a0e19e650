"""The decoder, which is both a design that can be swept and a block of a core."""

from typing import Literal, Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.codec import Codec
from hqcdse.designs.blocks.contract import Contract
from hqcdse.designs.blocks.decoder.cases import decoder_cases, decoder_leakage_test
from hqcdse.designs.blocks.decoder.contract import decoder_contract
from hqcdse.designs.blocks.decoder.timing import DecoderTiming, decoder_timing
from hqcdse.designs.design import IllegalError, common_sources, rtl
from hqcdse.designs.maskable import Maskable, Shares
from hqcdse.designs.parameter_set import CodeLength, Copies, KeyWeight, NoiseWeight
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS

DecoderLanes = Literal[1, 2, 4, 8, 16, 32]

_MODULES = ("hadamard_stage", "rm_decoder", "syndromes", "rs_solver", "decoder")
_FIELD_SIZE = 256
_LUT_INPUTS = 6


class Decoder(Maskable, Codec):
    """Hadamard transform; syndromes, Berlekamp-Massey, roots and error values."""

    name = "decoder"
    module = "hqc_decoder"

    rm_lanes: DecoderLanes = Field(4, description="values of the Hadamard transform per cycle")
    rs_lanes: DecoderLanes = Field(1, description="Reed-Solomon coefficients per cycle")
    shares: Shares = 1
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        """Refuse so many Reed-Solomon lanes that half as many would hold the whole locator."""
        if self.rs_lanes >= 2 * (self.t + 1):
            raise IllegalError(
                f"{self.code_name} has {self.t + 1} locator coefficients, "
                f"too few for rs_lanes {self.rs_lanes}"
            )
        return self.with_whole_set()

    @property
    def contract(self) -> Contract:
        """The ports of `hqc_decoder`, its handshakes and their rules."""
        return decoder_contract(message_words=self.message_words, code_words=self.code_words)

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = self.field_source() | common_sources("register_file")
        for module in _MODULES:
            template = f"blocks/decoder/{module}"
            sources[f"hqc_{module}.sv"] = rtl(template, decoder=self, timing=self.timing())
        return sources

    def timing(self) -> DecoderTiming:
        """Return the cycle counts that follow from the decoder's stages."""
        return decoder_timing(
            self.code,
            symbol_words=self.symbol_words,
            rm_lanes=self.rm_lanes,
            rs_lanes=self.rs_lanes,
        )

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes a noisy codeword and gives its message."""
        return self.stream_wrapper(source="code", result="message")

    def cases(self) -> list[Case]:
        """Return the received words to simulate, with the model's messages."""
        return decoder_cases(self.code)

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the test of a fixed secret against random ones."""
        return [decoder_leakage_test(self.code)]

    @property
    def groups(self) -> int:
        """The groups of `rs_lanes` coefficients in a polynomial of degree t."""
        return ceil_div(self.t + 1, self.rs_lanes)

    @property
    def syndrome_groups(self) -> int:
        """The groups of `rs_lanes` syndromes."""
        return ceil_div(self.parity, self.rs_lanes)

    @property
    def soft_bits(self) -> int:
        """The width of a signed count from -copies to copies."""
        return self.hqc.copies.bit_length() + 1

    @property
    def counts_copies_by_table(self) -> bool:
        """Whether a table of that count is one LUT for each bit. Otherwise adders make it."""
        return self.hqc.copies <= _LUT_INPUTS

    @property
    def sign_mask(self) -> int:
        """The index bits that each negate a result of the Hadamard transform.

        Every butterfly stage between steps negates its second output, and so does each bit of
        the revision's index mask.
        """
        step_bits = CODEWORD_BITS - self.rm_lanes
        return step_bits ^ self.index_mask

    @property
    def inverse_roots(self) -> list[int]:
        """The inverses of the generator's roots, alpha^-1 to alpha^-2t."""
        return [self.code.outer.field.alpha(-(i + 1)) for i in range(self.parity)]

    @property
    def powers(self) -> list[int]:
        """The factors of one step of Chien's search, alpha^0 to alpha^t."""
        return [self.code.outer.field.alpha(i) for i in range(self.t + 1)]

    @property
    def inverses(self) -> list[int]:
        """The inverse of each element of the field, with zero for zero."""
        return [self.code.outer.field.divide(1, value) for value in range(_FIELD_SIZE)]
