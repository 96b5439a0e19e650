"""Turns the requests of an unmasked design into those of its masked variant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import Draw, LeakageTest, Mask

SEED_WORDS = 4  # of the field that seeds the masks
WHOLE_WORD = 2**64 - 1


@dataclass
class Sharing:
    """The layout of a masked request, which is built up field by field."""

    length: int = 0
    places: list[int] = field(default_factory=list)  # of each plain word, which is share 0
    masks: list[Mask] = field(default_factory=list)

    def add_seed(self) -> None:
        """Add the field that seeds the masks."""
        self.masks += [Mask((self.length + word,), WHOLE_WORD) for word in range(SEED_WORDS)]
        self.length += SEED_WORDS

    def add_public(self, words: int) -> None:
        """Add so many words of the plain request as they are."""
        self.places += range(self.length, self.length + words)
        self.length += words

    def add_shared(self, secret_bits: Sequence[int]) -> None:
        """Add words of the plain request as two fields. Only these bits of each get a mask."""
        words = len(secret_bits)
        for place, bits in enumerate(secret_bits, start=self.length):
            self.masks.append(Mask((place, place + words), bits))
        self.add_public(words)
        self.length += words

    def without_masks(self, plain: Sequence[int]) -> list[int]:
        """Return the request in which the seed and every second share are zero."""
        request = [0] * self.length
        for place, word in zip(self.places, plain, strict=True):
            request[place] = word
        return request

    def with_masks(self, plain: Sequence[int], random: Random) -> list[int]:
        """Return the request with a random seed and random shares."""
        request = self.without_masks(plain)
        for mask in self.masks:
            bits = random.getrandbits(64) & mask.bits
            for place in mask.words:
                request[place] ^= bits
        return request


# Adds one packet of a plain request to a layout.
AddPacket = Callable[[Sharing, Sequence[int]], None]


def shared_cases(cases: Sequence[Case], add_packet: AddPacket) -> list[Case]:
    """Return the cases with random shares. A wrapper adds up the reply's, so that stays."""
    random = Random(0)
    shared = []
    for case in cases:
        sharing = Sharing()
        add_packet(sharing, case.request)
        shared.append(replace(case, request=sharing.with_masks(case.request, random)))
    return shared


def shared_test(test: LeakageTest, add_packet: AddPacket) -> LeakageTest:
    """Return the test in which each trace gets a fresh seed and fresh shares."""
    sharing = Sharing()
    bounds = [0, *test.packet_starts, len(test.request)]
    for start, end in pairwise(bounds):
        add_packet(sharing, test.request[start:end])

    def moved(draws: Sequence[Draw]) -> list[Draw]:
        return [
            [{sharing.places[word]: bits for word, bits in patch.items()} for patch in draw]
            for draw in draws
        ]

    return replace(
        test,
        request=sharing.without_masks(test.request),
        packet_starts=[sharing.places[start] for start in test.packet_starts],
        fixed=moved(test.fixed),
        varied=moved(test.varied),
        masks=sharing.masks,
    )
