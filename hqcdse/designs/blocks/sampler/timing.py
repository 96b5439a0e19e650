"""The sampler's cycle counts."""

from collections.abc import Sequence
from dataclasses import dataclass

START_CYCLES = 2  # The handshake that starts a job, and the cycle in which its method is set up.
DONE_CYCLES = 1  # The cycle of `done_o`.

# A candidate of `fnb` passes through these stages before its lookup: cut it out of the stream,
# look up the residues of its high bits, add them, and reduce the sum.
FNB_STAGES = 4
FNB_SETTLE_CYCLES = 1  # To see that a vector's allowance of candidates is used up.

# The reduction of `cww` by a remainder: look up the reciprocal, estimate the quotient (two
# stages), multiply back, subtract, and correct.
CWW_MODULO_STAGES = 6
# The reduction of `cww` by a multiplication: register the operands, multiply, and add.
CWW_MULTIPLY_STAGES = 3
CWW_RECALL_STAGES = 2  # To read a position back from the RAM, and to register it.

# From a lookup to its answer, if each position has a comparator: register the probe, compare it,
# and gather the results.
PARALLEL_LOOKUP_STAGES = 3
# A folded set takes these cycles besides one for each row: to register the probe, and to gather.
FOLDED_LOOKUP_STAGES = 2


@dataclass(frozen=True, kw_only=True)
class JobTiming:
    """How long one job takes, if its stream never pauses and no vector outruns `acc_rej`."""

    settled: tuple[int, ...]  # For each vector, the cycles from the start until it is complete.
    words_needed: tuple[int, ...]  # For each vector, the words of the stream that it waits for.
    slack: tuple[int, ...]  # For each vector, how late those words may come at no cost.
    word_cycles: float  # From one word of the stream to the next.

    def settled_if_late(self, delays: Sequence[float]) -> list[float]:
        """Return `settled` for a stream in which each vector's last word is so many cycles late."""
        settled = []
        lost: float = 0
        for on_time, delay, slack in zip(self.settled, delays, self.slack, strict=True):
            lost = max(lost, delay - slack)
            settled.append(on_time + lost)
        return settled

    @property
    def cycles(self) -> int:
        """The cycles from the start to `done_o`, both included."""
        return self.settled[-1] + DONE_CYCLES


@dataclass(frozen=True, kw_only=True)
class SamplerTiming:
    """How long each of a sampler's jobs takes."""

    jobs: tuple[JobTiming, ...]  # A job's index is its value on `job_i`.
