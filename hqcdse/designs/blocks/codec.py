"""What the encoder and the decoder share: the code's dimensions, its field and a test wrapper."""

from typing import Self

from pydantic import Field

from hqcdse.designs.blocks.contract import WORD_BITS
from hqcdse.designs.design import Level, RtlDesign, rtl
from hqcdse.designs.parameters import revision_field
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS


class Codec(RtlDesign):
    """A design that works on the concatenated code of one level and revision."""

    task_parameters = ("level", "revision")

    level: Level = Field(1, description="security level")
    revision: str = revision_field()

    @property
    def block(self) -> Self:
        """The hardware of this point, which is the design itself."""
        return self

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        return 100_000

    def field_source(self) -> dict[str, str]:
        """Return the package of GF(256) arithmetic."""
        modulus = self.code.outer.field.modulus
        return {"hqc_gf_pkg.sv": rtl("blocks/common/gf_pkg", modulus=modulus)}

    def stream_wrapper(self, *, source: str, result: str) -> dict[str, str]:
        """Return a `sim_top` that feeds the channel `source` and drains the channel `result`."""
        text = rtl("blocks/common/timed_stream", top=self.top, source=source, result=result)
        return {"sim_top.sv": text}

    @property
    def code(self) -> ConcatenatedCode:
        """The model of the code."""
        return Params.of(self.level, self.revision).code

    @property
    def k(self) -> int:
        """The bytes in a message."""
        return self.code.outer.k

    @property
    def n1(self) -> int:
        """The symbols, of one byte each, in a Reed-Solomon codeword."""
        return self.code.outer.length

    @property
    def t(self) -> int:
        """The wrong symbols that the Reed-Solomon code corrects."""
        return self.code.outer.t

    @property
    def parity(self) -> int:
        """The parity symbols in a Reed-Solomon codeword."""
        return 2 * self.t

    @property
    def copies(self) -> int:
        """How many times each Reed-Muller codeword is repeated."""
        return self.code.inner.copies

    @property
    def index_mask(self) -> int:
        """The mask that this revision XORs into the index of each Reed-Muller bit."""
        return self.code.inner.index_mask

    @property
    def message_words(self) -> int:
        """The stream words in a message."""
        return 8 * self.k // WORD_BITS

    @property
    def symbol_words(self) -> int:
        """The stream words that encode one symbol."""
        return self.copies * CODEWORD_BITS // WORD_BITS

    @property
    def code_words(self) -> int:
        """The stream words in a whole codeword."""
        return self.n1 * self.symbol_words
