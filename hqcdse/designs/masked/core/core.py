"""One masked core's programs, memory map and sources. The templates read their values from here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from hqcdse.base.operations import OPERATIONS
from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BITS, WORD_BYTES
from hqcdse.designs.core.commands import CLEAR_MEMORY, SEND_MESSAGE, STATUS, Call, Command, Commands
from hqcdse.designs.core.hardware import KemHardware
from hqcdse.designs.core.units import CALL_CYCLES, COMMAND_CYCLES
from hqcdse.designs.design import common_sources, ram_source, rtl
from hqcdse.designs.masked.core.internal_routines import filling_routine, message_routine
from hqcdse.designs.masked.core.lowering import STATUS_WORD, lowered
from hqcdse.designs.masked.core.memory_map import MaskedMemoryMap, Region
from hqcdse.designs.masked.core.moves import OPTIONS, Field, Move, Sink, Source, Starts
from hqcdse.designs.masked.core.packets import is_shared, masked_layout
from hqcdse.designs.masked.decoder import MaskedDecoderUnit
from hqcdse.designs.masked.encoder import EncoderPair
from hqcdse.designs.masked.gadgets import (
    WARM_UP_CYCLES,
    and_random_bits,
    chain_random_bits,
    gadget_sources,
    scale_random_bits,
)
from hqcdse.designs.masked.poly_mult import MaskedMultiplier
from hqcdse.designs.masked.sampler import MaskedSamplerUnit
from hqcdse.designs.masked.shake import MaskedSponge
from hqcdse.designs.recipe.kem import recipe_for
from hqcdse.designs.recipe.key_slots import slot_recipe_for
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.vectors import packets

LAUNCH_CYCLES = 3  # hqc_sequencer fetches an instruction, checks the masks, and launches it.

_SHARED_MODULES = ("dispatcher", "sender")  # These are as in an unmasked core.
_MODULES = (
    *("program", "sequencer", "mover", "masked_memory"),
    *("input_port", "packer", "share_picker"),
)


@dataclass(frozen=True, kw_only=True)
class MaskedCommands(Commands):
    """The commands of one masked core."""

    flushed_by: tuple[str, ...]  # the operations that, between them, overwrite all of every unit

    def zeroising_calls(self) -> list[Call]:
        """Clear the memory, and then flush every unit with operations on zeros."""
        return [Call(routine, internal=True) for routine in (CLEAR_MEMORY, *self.flushed_by)]


class MaskedCore(KemHardware):
    """The hardware that runs these operations on these masked blocks."""

    shares = 2
    first_issue_cycle = COMMAND_CYCLES + CALL_CYCLES + LAUNCH_CYCLES - 1
    warm_up_cycles = WARM_UP_CYCLES

    def __init__(
        self,
        operations: tuple[str, ...],
        *,
        key_slots: int,
        tests_itself: bool,
        sponge: MaskedSponge,
        sampler: MaskedSamplerUnit,
        multiplier: MaskedMultiplier,
        encoder: EncoderPair,
        decoder: MaskedDecoderUnit,
    ) -> None:
        hqc = sampler.unit.hqc
        # Only key generation fills the multiplier's addends up to the weight of a key.
        needs_keygen = "keygen" in operations and hqc.w > hqc.wr
        commands = MaskedCommands(
            operations=operations,
            key_slots=key_slots,
            self_test=tests_itself,
            compared_parts=("v",),
            flushed_by=("keygen", "decaps") if needs_keygen else ("decaps",),
        )
        super().__init__(hqc, commands, sampler.unit.acc_rej)
        self.sponge = sponge
        self.sampler = sampler
        self.multiplier = multiplier
        self.encoder = encoder
        self.decoder = decoder

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = {"hqc_kem_pkg.sv": rtl("masked/core/kem_pkg", core=self)}
        sources |= ram_source("block") | common_sources("register_file")
        sources |= gadget_sources("randomness", "unmask")
        sources |= self.sponge.sources() | self.sampler.sources() | self.multiplier.sources()
        if self.has_encoder:
            sources |= self.encoder.sources()
        if self.has_decoder:
            sources |= self.decoder.sources()
        for module in _SHARED_MODULES:
            sources[f"hqc_{module}.sv"] = rtl(f"core/{module}", core=self)
        for module in (*_MODULES, *(["verdict"] if self.has_decoder else []), "kem"):
            sources[f"hqc_{module}.sv"] = rtl(f"masked/core/{module}", core=self)
        return sources

    def wrapper(self, bus_master: Callable[[str], str] | None) -> dict[str, str]:
        """Return `sim_top`, which also adds up the shares of each reply."""
        parts = {"sim_bus_master.sv": bus_master("sim_bus_master")} if bus_master else {}
        sim_top = rtl("masked/core/sim_top", core=self, behind_bus=bool(bus_master))
        return parts | {"sim_top.sv": sim_top}

    def layout(self, command: str) -> tuple[dict[str, int], dict[str, int]]:
        """Return the fields of a request and of its reply, with the seed and the shares."""
        return masked_layout(Hqc.of(self.hqc), command)

    @property
    def secret_replies(self) -> dict[Command, Region]:
        """For each command whose reply has a secret, the words of that field's first share."""
        replies = {}
        for command in self.commands.built:
            start = 0
            for name, size in packets.layout(Hqc.of(self.hqc), command.name)[1].items():
                words = ceil_div(size, WORD_BYTES)
                if is_shared([name]):
                    replies[command] = Region(start, words)
                start += words
        return replies

    @property
    def verdict_random_bits(self) -> int:
        """Those of the test of a word for zero, of two ANDs, and of the choice of a word."""
        return chain_random_bits(WORD_BITS) + 2 * and_random_bits(1) + scale_random_bits(WORD_BITS)

    @property
    def random_bits(self) -> int:
        """The fresh bits that the core's generators give in every cycle."""
        in_turn = [self.sampler.random_bits]
        if self.has_decoder:
            in_turn += [self.decoder.random_bits, self.verdict_random_bits]
        return self.sponge.random_bits + self.multiplier.random_bits + max(in_turn)

    @cached_property
    def _routines_on_values(self) -> dict[str, list[Move]]:
        """All the routines but the one that clears the memory, whose size follows from these."""
        names = [name for name in self.commands.routines if name != CLEAR_MEMORY]
        return {name: self._routine(name) for name in names}

    def _routine(self, name: str) -> list[Move]:
        if name == STATUS:
            return [STATUS_WORD]
        if name == SEND_MESSAGE:
            return message_routine(self.hqc)
        if name not in packets.ALL_COMMANDS:
            return filling_routine(self.hqc, self.self_test.fillings[name])
        recipe_of = recipe_for if name in OPERATIONS else slot_recipe_for
        return lowered(self.hqc, recipe_of(self.hqc, name), self.sampler.unit.jobs)

    @cached_property
    def memory(self) -> MaskedMemoryMap:
        """The place of each value in the memory."""
        moves = [move for routine in self._routines_on_values.values() for move in routine]
        return MaskedMemoryMap(moves, self.commands.key_slots)

    @cached_property
    def routines(self) -> dict[str, list[Move]]:
        """The program of each routine, in the order of the ROM."""
        clearing = Move(count=self.memory.depth, sink=Sink.MEMORY, write=self.memory.first_place)
        known = {**self._routines_on_values, CLEAR_MEMORY: [clearing]}
        return {name: known[name] for name in self.commands.routines}

    @cached_property
    def entries(self) -> dict[str, int]:
        """The address at which each routine starts."""
        starts = accumulate(map(len, self.routines.values()), initial=0)
        return dict(zip(self.routines, starts, strict=False))

    @property
    def pc_bits(self) -> int:
        """The width of the program counter."""
        return index_bits(sum(map(len, self.routines.values())))

    @property
    def address_bits(self) -> int:
        """The width of an address. A count of all the words fits too."""
        return self.memory.depth.bit_length()

    @cached_property
    def fields(self) -> list[Field]:
        """The fields of an instruction, without the sources and sinks that are not built."""
        moves = [move for routine in self.routines.values() for move in routine]
        sources = {move.source for move in moves}
        sinks = {move.sink for move in moves}
        fields = [Field("count", self.address_bits)]
        fields += [Field(f"from_{each}") for each in Source if each in sources]
        fields += [Field(f"to_{each}") for each in Sink if each in sinks]
        fields += [Field(f"starts_{each}") for each in Starts]
        fields += [Field("reads"), Field("read_addr", self.address_bits)]
        fields += [Field("write_addr", self.address_bits)]
        if self.commands.key_slots:
            meaning = "the address lies in the command's slot"
            fields += [Field("reads_slot", meaning=meaning), Field("writes_slot", meaning=meaning)]
        return [*fields, *OPTIONS, Field("returns", meaning="this is a routine's last instruction")]

    def fields_of(self, move: Move, *, returns: bool) -> dict[str, int]:
        """Return those fields of an instruction that are not zero."""
        values = {"count": move.count}
        if move.source:
            values[f"from_{move.source}"] = 1
        values[f"to_{move.sink}"] = 1
        if move.starts:
            values[f"starts_{move.starts}"] = 1
        if move.read:
            values |= {"reads": 1, "read_addr": self.memory.address(move.read)}
            values["reads_slot"] = move.read.in_slot
        if move.write:
            values["write_addr"] = self.memory.address(move.write)
            values["writes_slot"] = move.write.in_slot
        values |= {option.name: getattr(move, option.name) for option in OPTIONS}
        values["returns"] = returns
        return {name: int(value) for name, value in values.items() if value}
