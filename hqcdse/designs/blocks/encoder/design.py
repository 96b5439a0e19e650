"""The encoder, which is both a design that can be swept and a block of a core."""

from typing import Literal, Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.codec import Codec
from hqcdse.designs.blocks.contract import Contract
from hqcdse.designs.blocks.encoder.cases import encoder_cases, encoder_leakage_test
from hqcdse.designs.blocks.encoder.contract import encoder_contract
from hqcdse.designs.blocks.encoder.timing import FETCH_CYCLES, OUTPUT_STAGES, EncoderTiming
from hqcdse.designs.design import IllegalError, rtl
from hqcdse.designs.maskable import Maskable, Shares
from hqcdse.designs.parameter_set import CodeLength, Copies, KeyWeight, NoiseWeight

EncoderLanes = Literal[1, 2, 4, 8, 16, 32, 64]


class Encoder(Maskable, Codec):
    """Reed-Solomon, then repeated Reed-Muller."""

    name = "encoder"
    module = "hqc_encoder"

    encoder_lanes: EncoderLanes = Field(1, description="parity bytes updated per cycle")
    shares: Shares = 1
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        """Refuse so many lanes that half as many would be as fast."""
        if self.encoder_lanes >= 2 * self.parity:
            raise IllegalError(
                f"{self.code_name} has {self.parity} parity bytes, "
                f"too few for encoder_lanes {self.encoder_lanes}"
            )
        return self.with_whole_set()

    @property
    def contract(self) -> Contract:
        """The ports of `hqc_encoder`, its handshakes and their rules."""
        return encoder_contract(message_words=self.message_words, code_words=self.code_words)

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        return self.field_source() | {"hqc_encoder.sv": rtl("blocks/encoder/encoder", encoder=self)}

    def timing(self) -> EncoderTiming:
        """Return the cycle counts that follow from the encoder's states."""
        byte_cycles = FETCH_CYCLES + self.groups
        return EncoderTiming(
            input_cycles=self.message_words,
            latency=self.k * byte_cycles + OUTPUT_STAGES,
            output_cycles=self.code_words,
        )

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes a message and gives its codeword."""
        return self.stream_wrapper(source="message", result="code")

    def cases(self) -> list[Case]:
        """Return the messages to simulate, with the model's codewords."""
        return encoder_cases(self.code)

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the test of a fixed secret against random ones."""
        return [encoder_leakage_test(self.code)]

    @property
    def groups(self) -> int:
        """The cycles to update all the parity bytes once."""
        return ceil_div(self.parity, self.encoder_lanes)

    @property
    def generator(self) -> list[int]:
        """The coefficients of the generator polynomial, without its leading one."""
        return self.code.outer.generator[:-1]
