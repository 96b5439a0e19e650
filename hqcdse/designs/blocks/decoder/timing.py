"""The decoder's cycle counts."""

from dataclasses import dataclass

from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS

# The stages of hqc_rm_decoder.
_COPY_STAGES = 2  # To choose the copies of each bit.
_BUTTERFLY_STAGES = 7  # One register for each level of a transform of 128 values.
_MAGNITUDE_STAGES = 1
_BEST_STAGES = 1  # To compare a step's winner with the best so far.

# The stages of hqc_rs_solver.
_PASS_TAIL_CYCLES = 2  # To multiply and add up a pass's last group of coefficients.
_ERROR_STAGES = 2  # To invert the denominator of an error value, and to multiply by it.

# The states of hqc_decoder.
_HANDOVER_CYCLES = 2  # To see that the syndromes are complete, and to start the solver.


@dataclass(frozen=True, kw_only=True)
class DecoderTiming:
    """How long a decoder takes. No count depends on the received word."""

    symbols: int
    gather_cycles: int  # To take in the words of one symbol.
    transform_cycles: int  # After that, to feed the symbol's values to the Hadamard transform.
    symbol_cycles: int  # From one symbol's first word to the next one's.
    syndrome_latency: int  # After the last word in, until the solver runs.
    solver_cycles: int  # The solver's passes, which find the error values.
    output_latency: int  # After those passes, up to the last word out.

    @property
    def input_cycles(self) -> int:
        """The cycles from the first word in to the last word in, both included."""
        return (self.symbols - 1) * self.symbol_cycles + self.gather_cycles

    @property
    def latency(self) -> int:
        """The cycles after the last word in, up to the last word out."""
        return self.syndrome_latency + self.solver_cycles + self.output_latency

    @property
    def cycles(self) -> int:
        """The cycles from the first word in to the last word out, both included."""
        return self.input_cycles + self.latency


def decoder_timing(
    code: ConcatenatedCode, *, symbol_words: int, rm_lanes: int, rs_lanes: int
) -> DecoderTiming:
    """Add up the stages of a decoder with these numbers of lanes."""
    t, k = code.outer.t, code.outer.k
    transform_cycles = CODEWORD_BITS // rm_lanes
    syndrome_cycles = ceil_div(2 * t, rs_lanes)

    # The butterflies between steps wait 1, 2, 4 ... cycles for the second value of each pair.
    butterfly_waits = transform_cycles - 1
    tournament_rounds = rm_lanes.bit_length() - 1
    transform_latency = _COPY_STAGES + _BUTTERFLY_STAGES + butterfly_waits
    peak_latency = _MAGNITUDE_STAGES + tournament_rounds + _BEST_STAGES
    symbol_latency = transform_cycles + transform_latency + peak_latency

    # One pass initialises, 2t find the locator, t the evaluator, and k search for the errors.
    passes = 1 + 2 * t + t + k
    pass_cycles = ceil_div(t + 1, rs_lanes) + _PASS_TAIL_CYCLES
    # The corrected message is read one byte a cycle, and each word takes a cycle to leave.
    read_out_cycles = k + k // WORD_BYTES

    return DecoderTiming(
        symbols=code.outer.length,
        gather_cycles=symbol_words,
        transform_cycles=transform_cycles,
        symbol_cycles=max(symbol_words + transform_cycles, syndrome_cycles),
        syndrome_latency=symbol_latency + syndrome_cycles + _HANDOVER_CYCLES,
        solver_cycles=passes * pass_cycles,
        output_latency=_ERROR_STAGES + read_out_cycles,
    )
