"""The encoder's cycle counts."""

from dataclasses import dataclass

FETCH_CYCLES = 1  # To form the feedback from a message byte, before its division.
OUTPUT_STAGES = 2  # A symbol is fetched into one register, and expanded from another.


@dataclass(frozen=True, kw_only=True)
class EncoderTiming:
    """How long an encoder takes. No count depends on the message."""

    input_cycles: int  # To take in the message.
    latency: int  # Between the last word in and the first word out.
    output_cycles: int  # To give out the codeword.

    @property
    def cycles(self) -> int:
        """The cycles from the first word in to the last word out, both included."""
        return self.input_cycles + self.latency + self.output_cycles
