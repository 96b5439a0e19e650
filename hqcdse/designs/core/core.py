"""One core's programs, memory map and sources. The templates read their values from here."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cached_property

from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import Block
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.core.assembler import REJECTION_SLOT
from hqcdse.designs.core.instructions import (
    MULTIPLY_ENGINES,
    OPTION_FIELDS,
    READ_ENGINES,
    Engine,
    Instruction,
    Option,
)
from hqcdse.designs.core.programs import program, refusal_program
from hqcdse.designs.core.schedule import Schedule
from hqcdse.designs.core.units import Units
from hqcdse.designs.design import common_sources, ram_source, rtl
from hqcdse.vectors.packets import COMMANDS

_MODULES = (
    "program",
    "sequencer",
    "cursor",
    "receiver",
    "reader",
    "storer",
    "write_port",
    "product_unit",
    "kem",
)


class Activity(StrEnum):
    """What a simulated cycle is counted for. If several are under way, it is the first of these."""

    MULTIPLIER = auto()
    DECODER = auto()
    SAMPLER = auto()
    SHAKE = auto()
    OPERANDS = auto()
    IO = auto()


class RtlCore:
    """The hardware that runs these operations on these units."""

    commands = COMMANDS
    option_fields = OPTION_FIELDS
    activities = tuple(Activity)
    # ss lies at word 0 and the rejection value here, so that one address bit chooses between them.
    verdict_distance = 8

    def __init__(self, units: Units, operations: tuple[str, ...]) -> None:
        self.units = units
        self.operations = operations
        self.hqc = units.hqc
        self.revision = units.hqc.revision.date

        self.has_encoder = operations != ("keygen",)
        self.has_decoder = "decaps" in operations
        self.rejects_explicitly = units.hqc.revision.rejection_hash is None
        self.store_compares = self.has_decoder and units.hqc.revision.d_hash is not None
        self.ragged_bytes = units.hqc.ring.bytes % WORD_BYTES

        self.read_engines = list(READ_ENGINES[: units.multipliers])
        self.multiply_engines = list(MULTIPLY_ENGINES[: units.multipliers])
        self.engines = [Engine.RECEIVE, Engine.ABSORB, Engine.STORE, Engine.SAMPLE]
        self.engines += self.read_engines + self.multiply_engines

    @property
    def blocks(self) -> list[Block[object]]:
        """The blocks that are built, in compile order."""
        units = self.units
        blocks: list[Block[object]] = [units.shake, units.sampler, units.multiplier]
        if self.has_encoder:
            blocks.append(units.encoder)
        if self.has_decoder:
            blocks.append(units.decoder)
        return blocks

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = {"hqc_kem_pkg.sv": rtl("core/kem_pkg", core=self)}
        sources |= ram_source("block") | common_sources("mux4", "select")
        for block in self.blocks:
            sources |= block.sources()
        if self.units.queued_beats:
            sources |= common_sources("register_file")
            sources["hqc_beats.sv"] = rtl("core/wide_beats", core=self)
        else:
            sources["hqc_beats.sv"] = rtl("core/narrow_beats", core=self)
        for module in _MODULES:
            sources[f"hqc_{module}.sv"] = rtl(f"core/{module}", core=self)
        return sources

    @cached_property
    def routines(self) -> dict[str, Schedule]:
        """The program that refuses a packet, and that of each operation."""
        routines = {"refusal": refusal_program()}
        for operation in self.operations:
            routines[operation] = program(self.units, operation)
        return routines

    @cached_property
    def entries(self) -> dict[str, int]:
        """The address at which each routine starts."""
        entries = {}
        address = 0
        for name, routine in self.routines.items():
            entries[name] = address
            address += _rom_words(routine)
        return entries

    @property
    def pc_bits(self) -> int:
        """The width of the program counter."""
        return index_bits(sum(_rom_words(routine) for routine in self.routines.values()))

    @cached_property
    def slots(self) -> dict[str, range]:
        """The words of the memory that each value takes."""
        sizes = {"ss": self.verdict_distance, REJECTION_SLOT: self.verdict_distance}
        for instruction in self._instructions():
            if instruction.slot:
                sizes[instruction.slot] = max(instruction.words, sizes.get(instruction.slot, 0))
        slots = {}
        start = 0
        for name, size in sizes.items():
            slots[name] = range(start, start + size)
            start += size
        return slots

    @property
    def depth(self) -> int:
        """The words in the memory."""
        return max(slot.stop for slot in self.slots.values())

    @property
    def addr_bits(self) -> int:
        """The width of an address in the memory."""
        return index_bits(self.depth)

    def span(self, instruction: Instruction) -> tuple[int, int]:
        """Return an instruction's first and last address. An immediate has its byte in both."""
        if instruction.slot is None:
            return instruction.immediate_byte, instruction.immediate_byte
        first = self.slots[instruction.slot].start
        return first, first + instruction.words - 1

    @property
    def option_bits(self) -> int:
        """The width of all the options together."""
        return sum(field.width for field in OPTION_FIELDS.values())

    @property
    def used_option_places(self) -> dict[Option, int]:
        """The lowest bit of each option that some instruction sets."""
        used: set[Option] = set()
        for instruction in self._instructions():
            used.update(instruction.options)
        places = {}
        place = self.option_bits
        for option, field in OPTION_FIELDS.items():
            place -= field.width
            if option in used:
                places[option] = place
        return places

    def _instructions(self) -> Iterator[Instruction]:
        for routine in self.routines.values():
            yield from routine.instructions


def _rom_words(routine: Schedule) -> int:
    """Return the addresses that a routine takes. The last holds no instruction, and ends it."""
    return len(routine.instructions) + 1
