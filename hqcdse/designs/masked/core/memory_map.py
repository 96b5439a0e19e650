"""The place of each value in the masked core's memory."""

from collections.abc import Iterable
from typing import NamedTuple

from hqcdse.designs.masked.core.moves import Move, Place


class Region(NamedTuple):
    """Some words in a row."""

    address: int
    words: int


class MaskedMemoryMap:
    """Gives each value that the instructions name a region. The key slots come last."""

    def __init__(self, moves: Iterable[Move], key_slots: int) -> None:
        plain: dict[str, int] = {}
        in_slot: dict[str, int] = {}
        for move in moves:
            for place in (move.read, move.write):
                if place is not None:
                    sizes = in_slot if place.in_slot else plain
                    sizes[place.name] = max(sizes.get(place.name, 0), place.offset + move.count)

        slots_start = sum(plain.values())
        self.regions = _laid_out(plain, start=0)
        self.slot_regions = _laid_out(in_slot, start=slots_start)
        self.slot_words = sum(in_slot.values())
        self.depth = slots_start + key_slots * self.slot_words

    def address(self, place: Place) -> int:
        """Return the address of a place. For one in a slot, it is that in the first slot."""
        regions = self.slot_regions if place.in_slot else self.regions
        return regions[place.name].address + place.offset

    @property
    def first_place(self) -> Place:
        """The place whose address is zero."""
        return Place(next(iter(self.regions)))


def _laid_out(sizes: dict[str, int], *, start: int) -> dict[str, Region]:
    regions = {}
    for name, words in sizes.items():
        regions[name] = Region(start, words)
        start += words
    return regions
