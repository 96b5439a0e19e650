"""The whole core as a design: its parameters, presets and figures."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import ClassVar, Literal, Self, TypeVar

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.base.parameter_sets import SET_PARAMETERS, TRADED_FIGURES
from hqcdse.base.subject import Subject
from hqcdse.base.templates import render
from hqcdse.designs.blocks.contract import BlockKind
from hqcdse.designs.blocks.decoder.design import Decoder, DecoderLanes
from hqcdse.designs.blocks.encoder.design import Encoder, EncoderLanes
from hqcdse.designs.blocks.poly_mult.design import BusWidth, Lanes, Memory, Multiplier
from hqcdse.designs.blocks.sampler.unit import (
    NEGLIGIBLE,
    SamplerUnit,
    SetFolding,
    outrun_figures,
    safe_acc_rej,
)
from hqcdse.designs.blocks.shake.design import ParallelSlices, Shake, Unroll
from hqcdse.designs.core.cases import kem_cases
from hqcdse.designs.core.commands import operations_run
from hqcdse.designs.core.core import RtlCore
from hqcdse.designs.core.hardware import Activity, KemHardware
from hqcdse.designs.core.leakage_tests import kem_leakage_tests
from hqcdse.designs.core.prediction import predicted_cycles
from hqcdse.designs.core.slot_cases import further_cases
from hqcdse.designs.core.units import Units
from hqcdse.designs.design import (
    Design,
    Figures,
    IllegalError,
    Level,
    MeasuredRow,
    Predictable,
    Timings,
    Unit,
)
from hqcdse.designs.maskable import Maskable, Shares
from hqcdse.designs.parameter_set import CodeLength, Copies, KemDesign, KeyWeight, NoiseWeight
from hqcdse.designs.parameters import Identifier, Switch, Value, revision_field
from hqcdse.designs.prefix import DEFAULT_PREFIX, files_with_prefix, with_prefix
from hqcdse.designs.recipe.operations import (
    Operations,
    kem_sampler,
    operations_of,
    outrun_probability,
    require_keccak_only,
)
from hqcdse.designs.soc.datasheet import datasheet_text
from hqcdse.designs.soc.tops import AxiTop, StreamTop
from hqcdse.vectors.packets import COMMANDS

_BlockDesign = TypeVar("_BlockDesign", bound=Design)

# A simulation gives up after this many times the predicted cycles, and a margin on top.
_CYCLE_LIMIT_FACTOR = 4
_CYCLE_LIMIT_MARGIN = 100_000

# The parameters that do not change an operation's cycles, each with a value that any core may
# have. Cores that differ only in these share one prediction of that operation.
_WITHOUT_EFFECT: dict[str, dict[str, Value]] = {
    "keygen": {"rm_lanes": 1, "rs_lanes": 1, "encoder_lanes": 1, "multipliers": 1},
    "encaps": {"rm_lanes": 1, "rs_lanes": 1},
}


class HqcKem(Maskable, KemDesign, Predictable):
    """Key generation, encapsulation and decapsulation, wholly in hardware."""

    name = "hqc_kem"
    module = "hqc_kem"
    clock = "aclk"
    own_figures = ("outrun_log2", *TRADED_FIGURES)
    typical_seconds = 150
    task_parameters = ("level", "revision", "operations")
    folder_parameters = tuple(f"own_{kind}" for kind in BlockKind)
    presets: ClassVar[dict[str, dict[str, Value]]] = {
        "compact": {
            "bus_width": 128,
            "parallel_slices": 8,
            "set_folding": 12,
            "rm_lanes": 1,
            "rs_lanes": 1,
        },
        "balanced": {"bus_width": 512, "parallel_slices": 64, "rm_lanes": 4, "rs_lanes": 2},
        "efficient": {
            "bus_width": 512,
            "lanes": 2,
            "parallel_slices": 64,
            "encoder_lanes": 2,
            "rm_lanes": 8,
            "rs_lanes": 2,
        },
        "fast": {
            "bus_width": 1024,
            "lanes": 2,
            "parallel_slices": 64,
            "encoder_lanes": 4,
            "rm_lanes": 16,
            "rs_lanes": 8,
        },
        "masked": {"shares": 2, "bus_width": 128, "parallel_slices": 8},
    }
    units: ClassVar[dict[str, str]] = {
        "u_shake": "shake",
        "u_sampler": "sampler",
        "u_product0": "multiplier",
        "u_product1": "multiplier",
        "u_encoder": "encoder",
        "u_decoder": "decoder",
    }

    level: Level = Field(1, description="security level")
    revision: str = revision_field()
    operations: Operations = Field(
        "joint", description="one operation, or all three on shared units"
    )
    bus_width: BusWidth = Field(512, description="bits of a product made at a time")
    lanes: Lanes = Field(1, description="positions that a multiplier handles at once")
    memory: Memory = Field("block", description="where a multiplier keeps its dense operand")
    multipliers: Literal[1, 2] = Field(1, description="2 makes u and v at the same time")
    parallel_slices: ParallelSlices = Field(64, description="Keccak slices per cycle")
    unroll: Unroll = Field(1, description="Keccak rounds per cycle, with 64 slices")
    acc_rej: int | None = Field(
        None,
        ge=0,
        le=1000,
        description="drops per vector that cost no time; by default a safe number",
    )
    set_folding: SetFolding = 1
    encoder_lanes: EncoderLanes = Field(1, description="parity bytes updated per cycle")
    rm_lanes: DecoderLanes = Field(4, description="values of the Hadamard transform per cycle")
    rs_lanes: DecoderLanes = Field(2, description="Reed-Solomon coefficients per cycle")
    key_slots: Literal[0, 1, 2, 3, 4] = Field(
        0, description="secret keys that the core can keep; adds commands 4 to 7"
    )
    self_test: Switch = Field("off", description="adds command 8, a known-answer test")
    bus: Literal["stream", "axi4-lite"] = Field(
        "stream", description="axi4-lite adds registers, an interrupt and a C driver"
    )
    prefix: Identifier = Field(DEFAULT_PREFIX, description="starts each module's name")
    shares: Shares = 1
    n1: CodeLength = None
    copies: Copies = None
    w: KeyWeight = None
    wr: NoiseWeight = None

    def resolved(self) -> Self:
        """Fill in `acc_rej`, or empty it if nothing is sampled by rejection."""
        require_keccak_only(self.hqc)
        if self.multipliers > 1 and self.operations == "keygen":
            raise IllegalError("key generation has no use for a second multiplier")
        if self.key_slots and "decaps" not in operations_of(self.operations):
            raise IllegalError(f"key slots serve decapsulation, which {self.operations} lacks")
        acc_rej = safe_acc_rej(self.hqc) if self.acc_rej is None else self.acc_rej
        point = self.with_whole_set().model_copy(update={"acc_rej": acc_rej})
        hardware = point.hardware  # Building the blocks also checks their own rules.
        if self.self_test == "on" and not self.hqc.is_standard:
            _ = hardware.self_test  # A set may be too noisy to have one.
        if any(job.rule.rejects for job in point.sampler_unit().jobs):
            return point
        return point.model_copy(update={"acc_rej": None})

    @property
    def core(self) -> RtlCore:
        """The hardware of this point, if it is not masked."""
        return _build_core(self)

    @property
    def hardware(self) -> KemHardware:
        """The hardware of this point."""
        return self.core

    def sampler_unit(self) -> SamplerUnit:
        """Return the one sampler that serves all the operations that this core runs."""
        operations = operations_run(
            operations_of(self.operations), self_test=self.self_test == "on"
        )
        return kem_sampler(self.hqc, operations, self.acc_rej, set_folding=self.set_folding)

    def block(self, block: type[_BlockDesign]) -> _BlockDesign:
        """Return the block that has the core's values for the parameters that the two share."""
        return block.point(self.model_dump(include=set(block.parameters())))

    @property
    def _top(self) -> StreamTop:
        return AxiTop(self.hardware) if self.bus == "axi4-lite" else StreamTop(self.hardware)

    @property
    def top(self) -> str:
        """The name of the top module."""
        return with_prefix(self._top.module, self.prefix)

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        return files_with_prefix(self._top.sources(), self.prefix)

    def wrapper(self) -> dict[str, str]:
        """Return the top module for simulation, which counts the cycles."""
        return files_with_prefix(self._top.wrapper(), self.prefix)

    def as_subject(self) -> Subject:
        """Render the point. Behind a bus, its units lie one level down."""
        units = {self._top.core_path + instance: unit for instance, unit in self.units.items()}
        subject = replace(super().as_subject(), units=units)
        if self.hqc.is_standard or not self.hardware.has_decoder:
            return subject
        # In a user's own set, no ciphertext of the suite may have a symbol that needs correcting.
        return replace(subject, parts=[self.block(Decoder).as_subject()])

    def documents(self) -> dict[str, str]:
        """Return the top for block designs, any driver, and a config that measures this point."""
        files = files_with_prefix(self._top.documents(self.cycle_limit()), self.prefix)
        config = render("soc/sweep.yaml", design=self.name, parameters=self.config_values())
        return files | {"sweep.yaml": config}

    def config_values(self) -> dict[str, Value]:
        """Return the parameters with which a config in any folder gives this point."""
        unstated = set(SET_PARAMETERS) - set(self.set_changes)
        return self.model_dump(exclude=unstated)

    def datasheet(self, measured: Sequence[MeasuredRow]) -> str:
        """Return the datasheet, with the figures of the closest cores that have been measured."""
        # Results from before a parameter existed describe cores that have its default.
        defaults = {name: parameter.default for name, parameter in self.parameters().items()}
        return datasheet_text(
            self._top,
            module=self.top,
            parameters=self.model_dump(),
            sources=self.sources(),
            predicted_cycles=self.command_cycles(),
            outrun_log2=outrun_figures(self._outrun_probability())["outrun_log2"],
            rows=[{**defaults, **row} for row in measured],
        )

    def cycle_limit(self) -> int:
        """Return far more cycles than any case should take, even when it is stalled."""
        longest = max(self.command_cycles().values())
        return _CYCLE_LIMIT_MARGIN + _CYCLE_LIMIT_FACTOR * longest

    def cases(self) -> list[Case]:
        """Return the packets to simulate, with the replies that the model expects."""
        core = self.hardware
        cases = kem_cases(core.hqc, core.operations, self.acc_rej)
        return cases + further_cases(core.hqc, core.commands, self.acc_rej)

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the tests of the operations that are built."""
        tests = kem_leakage_tests(
            self.hqc,
            operations_of(self.operations),
            has_slots=self.key_slots > 0,
            acc_rej=self.acc_rej,
        )
        return list(tests)

    def figures(self, timings: Timings) -> Figures:
        """Return the cycles of each command's slowest case, and how the operations spent theirs."""
        core = self.hardware
        cycles = {command.name: max(timings[command.name])[0] for command in core.commands.built}
        spent = dict.fromkeys(Activity, 0)
        for operation in core.operations:
            _, *activity_counts = max(timings[operation])
            # The harness reports more probes than the core uses.
            for activity, count in zip(Activity, activity_counts, strict=False):
                spent[activity] += count
        total = sum(cycles[operation] for operation in core.operations)

        probability = self._outrun_probability()
        return {
            "cycles": total,
            "constant_time": self.equal_times(timings) and probability < NEGLIGIBLE,
            **_command_columns(cycles),
            **outrun_figures(probability),
            **{f"unit_cycles_{activity}": count for activity, count in spent.items()},
            "unit_cycles_control": total - sum(spent.values()),
        }

    def area_figures(self, lut: int, by_unit: dict[str, int]) -> Figures:
        """Return the LUTs of each unit. Those that lie in no unit count as control."""
        return {
            "lut_without_shake": lut - by_unit["shake"],
            **{f"unit_lut_{name}": count for name, count in by_unit.items()},
            "unit_lut_control": lut - sum(by_unit.values()),
        }

    def predicted_figures(self) -> Figures:
        """Return the cycles that a replay of the programs predicts, without any simulation."""
        cycles = self.command_cycles()
        return {
            "cycles": sum(cycles[operation] for operation in self.hardware.operations),
            **_command_columns(cycles),
            **outrun_figures(self._outrun_probability()),
        }

    def command_cycles(self) -> dict[str, int]:
        """Return the predicted cycles of each command that is built."""
        cycles = {}
        for command in self.core.commands.built:
            point = self.model_copy(update=_WITHOUT_EFFECT.get(command.name))
            cycles[command.name] = _predicted_cycles(point, command.name)
        return cycles

    def area_terms(self) -> list[tuple[int, Unit]]:
        """Return the modules whose areas, each times its factor, add up to about the core's."""
        core = self.core
        unit_modules = ["hqc_shake", "hqc_sampler", "hqc_product_unit"]
        if core.has_encoder:
            unit_modules.append("hqc_encoder")
        if core.has_decoder:
            unit_modules.append("hqc_decoder")

        control_parameters = ("multipliers", "key_slots", "self_test", "bus")
        control = self._unit(self._top.module, *control_parameters, without=tuple(unit_modules))
        shake = Unit(design=self.block(Shake), module="hqc_shake")
        terms = [
            (1, control),
            (1, shake),
            (1, self._unit("hqc_sampler", "acc_rej", "set_folding")),
            (self.multipliers, self._unit("hqc_product_unit", "bus_width", "lanes", "memory")),
        ]
        if core.has_encoder:
            terms.append((1, self._unit("hqc_encoder", "encoder_lanes")))
        if core.has_decoder:
            # The decoder's two halves hardly affect each other, so each is varied alone. The two
            # terms then hold one smallest decoder too many.
            terms.append((1, self._unit("hqc_decoder", "rm_lanes")))
            terms.append((1, self._unit("hqc_decoder", "rs_lanes")))
            terms.append((-1, self._unit("hqc_decoder")))
        return terms

    def _unit(self, module: str, *parameters: str, without: tuple[str, ...] = ()) -> Unit:
        """Return a module of the compact core that shares only these parameters with this one.

        All the points that agree in those parameters can then share one synthesis of the module.
        """
        values = self.model_dump(include={*self.task_parameters, *SET_PARAMETERS, *parameters})
        return Unit(design=_compact_point(**values), module=module, without=without)

    def _outrun_probability(self) -> Fraction:
        return outrun_probability(self.sampler_unit(), self.hardware.operations)


def _command_columns(cycles: dict[str, int]) -> Figures:
    """Return a column for each operation, even an unbuilt one, and for each further command."""
    return {f"cycles_{name}": cycles.get(name) for name in (*COMMANDS, *cycles)}


@lru_cache(maxsize=4096)
def _predicted_cycles(point: HqcKem, command: str) -> int:
    top = point._top
    return predicted_cycles(point.core, command, in_cycles=top.in_cycles, out_cycles=top.out_cycles)


@cache
def _compact_point(**values: Value) -> HqcKem:
    return HqcKem.point(values, "compact")


@lru_cache(maxsize=64)
def _build_core(point: HqcKem) -> RtlCore:
    """Choose the blocks of a point. No other part of the core knows which ones they are."""
    sampler = point.sampler_unit()
    multiplier = Multiplier(
        n=sampler.hqc.n,
        weight=sampler.weight,
        width=point.bus_width,
        lanes=point.lanes,
        memory=point.memory,
        addends=1,
    )
    units = Units(
        hqc=sampler.hqc,
        multiplier=multiplier,
        multipliers=point.multipliers,
        shake=point.block(Shake),
        sampler=sampler,
        sampler_jobs=sampler.jobs,
        decoder=point.block(Decoder),
        encoder=point.block(Encoder),
    )
    return RtlCore(
        units,
        operations_of(point.operations),
        key_slots=point.key_slots,
        tests_itself=point.self_test == "on",
        acc_rej=sampler.acc_rej,
    )
