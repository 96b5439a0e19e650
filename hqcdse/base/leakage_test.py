"""What a design hands to the flow `leakage`: two classes of request that differ in a secret.

A test describes its requests and does not list them, so its size is the same for any number of
traces. The request of one trace is `request`, XORed with one patch from each draw of its class, and
then with fresh masks.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

Patch = Mapping[int, int]  # what to XOR into some words of a request, by their index
Draw = Sequence[Patch]  # each trace picks one of these at random


class Experiment(StrEnum):
    """The names of the tests. A block has only the first, and a whole core has the others."""

    INPUT = "input"
    KEY = "key"
    ORACLE = "oracle"
    NOISY_ORACLE = "noisy_oracle"
    VERDICT = "verdict"
    MESSAGE = "message"
    KEYGEN = "keygen"
    SLOT = "slot"


@dataclass(frozen=True)
class Mask:
    """Bits that are drawn afresh for each trace, and XORed into each of some words.

    With two words, these are the shares of a secret. With one, it is a word of a seed.
    """

    words: tuple[int, ...]
    bits: int


@dataclass(frozen=True, kw_only=True)
class LeakageTest:
    """A fixed class of requests, against a class in which a secret varies."""

    name: Experiment
    meaning: str  # what the two classes are, for the report
    request: Sequence[int]  # 64-bit words
    varied: Sequence[Draw]
    fixed: Sequence[Draw] = ()  # only public values may vary in this class
    masks: Sequence[Mask] = ()
    packet_starts: Sequence[int] = ()  # the first word of each packet after the first
    reply: Sequence[int] | None = None  # the model's, if it is the same for the whole fixed class
    # Whether the design unmasks public values that follow from the secret, such as a public key.
    # The simulator then gives both classes the values of the fixed one, at the place of unmasking.
    pins_revealed: bool = False

    def control(self) -> "LeakageTest":
        """Return the test in which both classes vary alike, so that nothing can be found."""
        meaning = "both classes are random, so this must pass"
        return replace(self, meaning=meaning, fixed=self.varied, reply=None, pins_revealed=False)


def difference(request: Sequence[int], other: Sequence[int]) -> Patch:
    """Return the patch that turns a request into another of the same length."""
    pairs = enumerate(zip(request, other, strict=True))
    return {index: word ^ wanted for index, (word, wanted) in pairs if word != wanted}


def one_of(request: Sequence[int], others: Iterable[Sequence[int]]) -> Draw:
    """Return the draw that turns a request into one of some others."""
    return [difference(request, other) for other in others]
