"""What the encoder and the decoder share: the code's dimensions, its field and a test wrapper."""

from typing import Self

from pydantic import Field

from hqcdse.designs.blocks.contract import WORD_BITS
from hqcdse.designs.design import Level, RtlDesign, rtl
from hqcdse.designs.parameter_set import HqcDesign
from hqcdse.designs.parameters import revision_field
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS

_CYCLES_PER_SYMBOL = 1000  # This is far more than the slowest decoder needs.


class Codec(HqcDesign, RtlDesign):
    """A design that works on the concatenated code of one parameter set."""

    task_parameters = ("level", "revision")

    level: Level = Field(1, description="security level")
    revision: str = revision_field()

    @property
    def block(self) -> Self:
        """The hardware of this point, which is the design itself."""
        return self

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        return max(100_000, _CYCLES_PER_SYMBOL * self.hqc.n1)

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
        return self.hqc.code

    @property
    def code_name(self) -> str:
        """The words for this code in a message."""
        return f"level {self.level}" if self.hqc.is_standard else f"a code with n1 = {self.hqc.n1}"

    @property
    def k(self) -> int:
        """The bytes in a message."""
        return self.code.outer.k

    @property
    def t(self) -> int:
        """The wrong symbols that the Reed-Solomon code corrects."""
        return self.code.outer.t

    @property
    def parity(self) -> int:
        """The parity symbols in a Reed-Solomon codeword."""
        return 2 * self.t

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
        return self.hqc.copies * CODEWORD_BITS // WORD_BITS

    @property
    def code_words(self) -> int:
        """The stream words in a whole codeword."""
        return self.hqc.n1 * self.symbol_words
