"""Counts the words of one hash, since a word's cycles depend on its place in the sponge's block."""

from hqcdse.designs.blocks.shake.timing import ShakeTiming


class HashProgress:
    """The words that have gone into a hash so far, and those that have come out of it."""

    def __init__(self, timing: ShakeTiming, mode: str) -> None:
        self._timing = timing
        self._mode = mode
        self._words_in = 0
        self._words_out = 0

    def absorb(self, words: int) -> int:
        """Count so many more words in, and return the cycles that they take."""
        before = self._timing.word_in(self._words_in - 1, self._mode) if self._words_in else 0
        self._words_in += words
        return self._timing.word_in(self._words_in - 1, self._mode) - before

    def squeeze(self, words: int) -> int:
        """Count so many more words out, and return the cycles that they take."""
        before = self._timing.word_out(self._words_out - 1, self._mode) if self._words_out else -1
        self._words_out += words
        return self._timing.word_out(self._words_out - 1, self._mode) - before

    def closing_latency(self) -> int:
        """Return the cycles between the next word in, if it is the last, and the first word out."""
        last_word_in = self._timing.word_in(self._words_in, self._mode)
        first_word_out = self._timing.first_word_out(self._words_in, self._mode)
        return first_word_out - last_word_in - 1

    def waiting_cycles(self, words: int, word_cycles: float) -> float:
        """Return how long a consumer waits in all, if it takes so many words at this pace."""
        return self._timing.waiting_cycles(words, word_cycles, self._mode)
