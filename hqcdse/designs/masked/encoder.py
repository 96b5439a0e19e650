"""The masked encoder, which is two unmasked ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from hqcdse.designs.blocks.encoder.design import Encoder
from hqcdse.designs.design import rtl
from hqcdse.designs.masked.block_design import MaskedBlockDesign
from hqcdse.designs.masked.sharing import WHOLE_WORD


@dataclass(frozen=True)
class EncoderPair:
    """The hardware of `hqc_masked_encoder`."""

    encoder: Encoder

    random_bits: ClassVar[int] = 0

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        pair = rtl("masked/encoder/masked_encoder")
        return self.encoder.sources() | {"hqc_masked_encoder.sv": pair}


class MaskedEncoder(MaskedBlockDesign, Encoder):
    """Reed-Solomon, then repeated Reed-Muller, on each of two shares."""

    module = "hqc_masked_encoder"

    @property
    def masked_block(self) -> EncoderPair:
        """The hardware of this point."""
        return EncoderPair(Encoder.point(self.model_dump(exclude={"shares"})))

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes a message and gives its codeword."""
        return self.wrapper_from(
            "timed_stream", top=self.top, source="message", result="code", takes_randomness=False
        )

    def secret_bits(self, request: Sequence[int]) -> list[int]:
        """The whole message is secret."""
        return [WHOLE_WORD] * len(request)
