"""The sponge's cycle counts."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.shake.contract import RATE_WORDS

START_CYCLES = 1  # The cycle of `start_i`.

# A sliced sponge gathers a squeezed word in one register, and offers it from another.
_SLICED_OUTPUT_STAGES = 2

# A buffered sponge takes or reads no word in one cycle of each block, in which it hands that over.
_HANDOVER_CYCLES = 1
_ZEROING_CYCLES = 1  # Before it hands over a block of the message, it zeroes the unused lanes.
# After a permutation it decides to copy the block, copies it, and reads a word into a register.
_BUFFERED_OUTPUT_STAGES = 3


@dataclass(frozen=True, kw_only=True)
class ShakeTiming(ABC):
    """How long a sponge takes, if no stream stalls. No count depends on the data."""

    word_cycles: int  # From one word of a block to the next, in or out.
    permutation_cycles: int

    @abstractmethod
    def word_in(self, index: int, mode: str) -> int:
        """Return the cycle in which a word of the message is taken. The start is in cycle 0."""

    @abstractmethod
    def first_word_out(self, last_index: int, mode: str) -> int:
        """Return the cycle of the first word out, if the message's last word has this index."""

    @abstractmethod
    def block_cycles(self, mode: str) -> int:
        """Return the cycles from a word of one block of output to the same word of the next."""

    @abstractmethod
    def pause_cycles(self, reader_word_cycles: float, mode: str) -> float:
        """Return how long a reader waits between blocks, if it takes this long for each word."""

    def word_out(self, index: int, mode: str) -> int:
        """Return the cycles from the first word out to the word of this index."""
        blocks, lane = divmod(index, RATE_WORDS[mode])
        return blocks * self.block_cycles(mode) + lane * self.word_cycles

    def waiting_cycles(self, words: int, reader_word_cycles: float, mode: str) -> float:
        """Return how long a reader waits in all, from the first of these words to the last."""
        pauses = (words - 1) // RATE_WORDS[mode]
        for_each_word = max(0, self.word_cycles - reader_word_cycles)
        return pauses * self.pause_cycles(reader_word_cycles, mode) + (words - 1) * for_each_word

    def cycles(self, *, message_bytes: int, output_words: int, mode: str = "shake_256") -> int:
        """Return the cycles of a whole hash, from the start to the last word out, both included."""
        first_word_out = self.first_word_out(message_bytes // WORD_BYTES, mode)
        return first_word_out + self.word_out(output_words - 1, mode) + 1


class SlicedTiming(ShakeTiming):
    """A sponge that clears, absorbs, pads, permutes and squeezes one after the other."""

    def word_in(self, index: int, mode: str) -> int:
        """Return the cycle in which a word is taken, which is as the one before it is absorbed."""
        if index == 0:
            return START_CYCLES
        return self._absorbed(index - 1, mode)

    def first_word_out(self, last_index: int, mode: str) -> int:
        """Return the cycle of the first word out, after the padding and a permutation."""
        padding = first_lane = self.word_cycles
        read = self._absorbed(last_index, mode) + padding + self.permutation_cycles + first_lane
        return read + _SLICED_OUTPUT_STAGES

    def block_cycles(self, mode: str) -> int:
        """Return the cycles of a block's words and of its permutation."""
        return RATE_WORDS[mode] * self.word_cycles + self.permutation_cycles

    def pause_cycles(self, reader_word_cycles: float, mode: str) -> float:
        """Return how long a reader waits. A slow one still has two words when the sponge stops."""
        del mode
        if reader_word_cycles <= self.word_cycles:
            return self.permutation_cycles
        last_lane = first_lane = self.word_cycles
        next_word = last_lane + self.permutation_cycles + first_lane + _SLICED_OUTPUT_STAGES
        return max(0, next_word - _SLICED_OUTPUT_STAGES * reader_word_cycles)

    def _absorbed(self, index: int, mode: str) -> int:
        """Return the last cycle of the pass that absorbs a word."""
        clear = self.word_cycles
        return clear + self.word_out(index, mode) + self.word_cycles


class BufferedTiming(ShakeTiming):
    """A sponge that takes in or gives out one block while it permutes another."""

    def word_in(self, index: int, mode: str) -> int:
        """Return the cycle in which a word is taken, once the block before it has been absorbed."""
        block, lane = divmod(index, RATE_WORDS[mode])
        if block == 0:
            return START_CYCLES + lane
        return self._whole_block_absorbed(block - 1, mode) + _HANDOVER_CYCLES + lane

    def first_word_out(self, last_index: int, mode: str) -> int:
        """Return the cycle of the first word out, after the last block's permutation."""
        absorbed = self.word_in(last_index, mode) + _ZEROING_CYCLES + _HANDOVER_CYCLES
        block = last_index // RATE_WORDS[mode]
        if block > 0:
            permuted = self._whole_block_absorbed(block - 1, mode) + self.permutation_cycles
            absorbed = max(absorbed, permuted)
        return absorbed + self.permutation_cycles + _BUFFERED_OUTPUT_STAGES + 1

    def block_cycles(self, mode: str) -> int:
        """Return the cycles of a block's words or of its permutation, whichever take longer."""
        return max(RATE_WORDS[mode] + _HANDOVER_CYCLES, self.permutation_cycles)

    def pause_cycles(self, reader_word_cycles: float, mode: str) -> float:
        """Return how long a reader waits, which is only if it is quicker than the sponge."""
        return max(0, self.block_cycles(mode) - RATE_WORDS[mode] * reader_word_cycles)

    def _whole_block_absorbed(self, block: int, mode: str) -> int:
        """Return the cycle in which a whole block is handed over to the state."""
        gathering = RATE_WORDS[mode] + _ZEROING_CYCLES
        interval = max(gathering + _HANDOVER_CYCLES, self.permutation_cycles)
        return START_CYCLES + gathering + block * interval
