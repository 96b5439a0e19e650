"""The multiplier's cycle counts."""

from dataclasses import dataclass

from hqcdse.designs.blocks.block import ceil_div

START_CYCLES = 1  # The handshake that starts a product.
# A term passes through these stages before the shifter: read the position, register it, subtract it
# from the word's base, wrap the result modulo n, read the rows of the window, and register them.
ADDRESS_STAGES = 6
ACCUMULATE_STAGES = 1
_TAKE_CYCLES = 1  # The cycle in which a word of the product is taken.


@dataclass(frozen=True, kw_only=True)
class MultiplierTiming:
    """How long a multiplier takes. No count depends on the values of the operands."""

    load_cycles: int  # To take in the dense operand.
    repeat_cycles: int  # After that, to store its first words again behind its end.
    words: int  # In the product.
    lanes: int  # The positions that are handled in one cycle.
    pipeline_stages: int  # From the issue of a word's last term to the cycle when it is offered.

    @property
    def least_word_cycles(self) -> int:
        """The shortest time between words. A word's last term waits for the word before to go."""
        return self.pipeline_stages + _TAKE_CYCLES

    def terms(self, weight: int) -> int:
        """Return the terms of one word, of which one is issued in a cycle."""
        return ceil_div(weight, self.lanes)

    def word_cycles(self, weight: int) -> int:
        """Return the cycles from one word of the product to the next."""
        return max(self.terms(weight), self.least_word_cycles)

    def issue_cycles(self, weight: int) -> int:
        """Return the cycles from the issue of a product's first term to that of its last."""
        return self.terms(weight) + (self.words - 1) * self.word_cycles(weight)

    @property
    def latency(self) -> int:
        """The cycles that a product takes besides its `issue_cycles`."""
        return self.repeat_cycles + START_CYCLES + self.pipeline_stages

    def cycles(self, weight: int) -> int:
        """Return the cycles after the last dense word, up to the last word of the product."""
        return self.issue_cycles(weight) + self.latency
