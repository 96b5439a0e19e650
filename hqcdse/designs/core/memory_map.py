"""Where each value lies in the core's memory: first the shared regions, then the key slots."""

from collections.abc import Iterable, Mapping

from hqcdse.base.templates import index_bits
from hqcdse.designs.core.instructions import Instruction, Option

# The rejection value has a region of its own even in the revisions where it is all zeros.
REJECTION_REGION = "rejection"
WHOLE_MEMORY = "the whole memory"  # A region that covers all the others.


class MemoryMap:
    """A region for each value that some instruction walks through."""

    # ss lies at word 0, and the rejection value at the address that has only this bit set.
    rejection_bit = 3

    def __init__(self, instructions: Iterable[Instruction], key_slots: int) -> None:
        shared_words = dict.fromkeys(("ss", REJECTION_REGION), 1 << self.rejection_bit)
        slot_words: dict[str, int] = {}
        for instruction in instructions:
            if instruction.region is None or Option.BY_VERDICT in instruction.options:
                continue
            sizes = slot_words if Option.IN_SLOT in instruction.options else shared_words
            end = instruction.first_word + instruction.words
            sizes[instruction.region] = max(end, sizes.get(instruction.region, 0))

        slots_start = sum(shared_words.values())
        self.shared = _laid_out(shared_words, start=0)
        self.first_slot = _laid_out(slot_words, start=slots_start)
        self.slot_words = sum(slot_words.values())
        self.depth = slots_start + key_slots * self.slot_words

    @property
    def addr_bits(self) -> int:
        """The width of an address."""
        return index_bits(self.depth)

    def span(self, instruction: Instruction) -> tuple[int, int]:
        """Return an instruction's first and last address. An immediate has its byte in both."""
        if instruction.region is None:
            return instruction.immediate_byte, instruction.immediate_byte
        if instruction.region == WHOLE_MEMORY:
            return 0, self.depth - 1
        regions = self.first_slot if Option.IN_SLOT in instruction.options else self.shared
        first = regions[instruction.region].start + instruction.first_word
        return first, first + instruction.words - 1


def _laid_out(sizes: Mapping[str, int], *, start: int) -> dict[str, range]:
    regions = {}
    for name, size in sizes.items():
        regions[name] = range(start, start + size)
        start += size
    return regions
