"""One core's programs, memory map and sources. The templates read their values from here."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import Block
from hqcdse.designs.core import internal_programs
from hqcdse.designs.core.commands import (
    CLEAR_MEMORY,
    REPLACE_Y,
    SEND_MESSAGE,
    STATUS,
    Commands,
)
from hqcdse.designs.core.hardware import KemHardware
from hqcdse.designs.core.instructions import (
    KEY_SLOT_OPTIONS,
    MULTIPLY_ENGINES,
    OPTION_FIELDS,
    READ_ENGINES,
    Engine,
    Instruction,
    Option,
    OptionField,
    Resource,
)
from hqcdse.designs.core.memory_map import MemoryMap
from hqcdse.designs.core.programs import program, status_program
from hqcdse.designs.core.schedule import Schedule
from hqcdse.designs.core.units import (
    CALL_CYCLES,
    COMMAND_CYCLES,
    FETCH_STAGES,
    RELOCATION_STAGES,
    Units,
)
from hqcdse.designs.design import common_sources, ram_source, rtl
from hqcdse.vectors.packets import ALL_COMMANDS

_MODULES = (
    "program",
    "dispatcher",
    "sequencer",
    "cursor",
    "receiver",
    "reader",
    "storer",
    "sender",
    "write_port",
    "product_unit",
    "kem",
)


class RtlCore(KemHardware):
    """The hardware that runs these operations on these units."""

    def __init__(
        self,
        units: Units,
        operations: tuple[str, ...],
        *,
        key_slots: int,
        tests_itself: bool,
        acc_rej: int,
    ) -> None:
        self.units = units
        self._scheduled: dict[str, Schedule] = {}

        self.store_compares = "decaps" in operations and units.hqc.revision.d_hash is not None
        self.read_engines = list(READ_ENGINES[: units.multipliers])
        self.multiply_engines = list(MULTIPLY_ENGINES[: units.multipliers])
        self.engines = [Engine.RECEIVE, Engine.ABSORB, Engine.STORE, Engine.SAMPLE]
        self.engines += self.read_engines + self.multiply_engines

        compared_parts = ["v"]
        if units.multipliers > 1:
            compared_parts.append("u")
        if self.store_compares:
            compared_parts.append("d")
        commands = Commands(
            operations=operations,
            key_slots=key_slots,
            self_test=tests_itself,
            compared_parts=tuple(compared_parts),
        )
        super().__init__(units.hqc, commands, acc_rej)

    def with_units(self, units: Units) -> "RtlCore":
        """Return the same core, made of other blocks."""
        return RtlCore(
            units,
            self.operations,
            key_slots=self.commands.key_slots,
            tests_itself=self.commands.self_test,
            acc_rej=self.acc_rej,
        )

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

    def wrapper(self, bus_master: Callable[[str], str] | None) -> dict[str, str]:
        """Return `sim_top`, which counts the cycles."""
        if bus_master:
            return {"sim_top.sv": bus_master("sim_top")}
        return {"sim_top.sv": rtl("core/sim_top", core=self)}

    @cached_property
    def memory(self) -> MemoryMap:
        """The place of each value in the memory. The commands' routines decide what it holds."""
        routines = [self.routine(name) for name in self.commands.routines if name in ALL_COMMANDS]
        return MemoryMap(_instructions_of(routines), self.commands.key_slots)

    @cached_property
    def routines(self) -> dict[str, Schedule]:
        """The program of each routine, in the order of the ROM."""
        return {name: self.routine(name) for name in self.commands.routines}

    def routine(self, name: str) -> Schedule:
        """Return the program of one routine, which is scheduled when it is first needed."""
        if name not in self._scheduled:
            self._scheduled[name] = self._schedule(name)
        return self._scheduled[name]

    def _schedule(self, name: str) -> Schedule:
        if name in ALL_COMMANDS:
            return program(self.units, name)
        if name == STATUS:
            return status_program()
        if name == CLEAR_MEMORY:
            return internal_programs.clear_memory_program(self.memory.depth)
        if name == REPLACE_Y:
            return internal_programs.replace_y_program(self.units)
        if name == SEND_MESSAGE:
            return internal_programs.send_message_program(self.units)
        return internal_programs.filling_program(self.units, self.self_test.fillings[name])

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

    @property
    def first_issue_cycle(self) -> int:
        """The cycle of a command's first instruction, where cycle 0 is that of its command word."""
        cycle = COMMAND_CYCLES + CALL_CYCLES + FETCH_STAGES
        if self.commands.key_slots > 1:
            cycle += RELOCATION_STAGES
        return cycle

    def followed_writers(self, reader: str) -> list[Engine]:
        """Return the engines that write a value which, in some routine, this reader then reads."""
        followed = set()
        for routine in self.routines.values():
            last_writers: dict[Resource, Engine] = {}
            for instruction in routine.instructions:
                if instruction.engine == reader and instruction.region in last_writers:
                    followed.add(last_writers[instruction.region])
                last_writers |= dict.fromkeys(instruction.writes, instruction.engine)
        return [engine for engine in self.engines if engine in followed]

    @property
    def option_fields(self) -> dict[Option, OptionField]:
        """The options that this core's instructions have."""
        if self.commands.key_slots:
            return OPTION_FIELDS
        return {
            name: field for name, field in OPTION_FIELDS.items() if name not in KEY_SLOT_OPTIONS
        }

    @property
    def option_bits(self) -> int:
        """The width of all the options together."""
        return sum(field.width for field in self.option_fields.values())

    @property
    def used_option_places(self) -> dict[Option, int]:
        """The lowest bit of each option that some instruction sets."""
        used: set[Option] = set()
        for instruction in _instructions_of(self.routines.values()):
            used.update(instruction.options)
        places = {}
        place = self.option_bits
        for option, field in self.option_fields.items():
            place -= field.width
            if option in used:
                places[option] = place
        return places


def _instructions_of(routines: Iterable[Schedule]) -> Iterator[Instruction]:
    for routine in routines:
        yield from routine.instructions


def _rom_words(routine: Schedule) -> int:
    """Return the addresses that a routine takes. The last holds no instruction, and ends it."""
    return len(routine.instructions) + 1
