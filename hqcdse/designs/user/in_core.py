"""A whole core in which some of the blocks are a user's own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, create_model

from hqcdse.base.bench import Bench
from hqcdse.base.errors import InputError, excerpt
from hqcdse.base.subject import Subject, Value
from hqcdse.designs.core.core import RtlCore
from hqcdse.designs.core.design import HqcKem
from hqcdse.designs.design import Design, IllegalError
from hqcdse.designs.parameters import Parameter
from hqcdse.designs.user.block_design import OwnBlockDesign
from hqcdse.designs.user.design import OwnDesign

_SPELLINGS_OF_OURS = ("", "~", "null", "none")


@dataclass(frozen=True)
class _Slot:
    """One own block of a core."""

    key: str  # The core's parameter that names its folder, such as own_poly_mult.
    design: type[OwnBlockDesign]

    @property
    def own_names(self) -> list[str]:
        """Those of its parameters that the core does not decide."""
        decided = (*self.design.kind.task_fields, "implements")
        return [name for name in self.design.model_fields if name not in decided]


class OwnCore(HqcKem):
    """`with_own_blocks` makes a subclass for each choice of folders."""

    slots: ClassVar[tuple[_Slot, ...]]
    # The parameters of those of our blocks that are left out.
    replaced_fields: ClassVar[frozenset[str]]
    can_be_predicted = False

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        """Return the parameters. Those of a replaced block are accepted, and have no effect."""
        ours = HqcKem.parameters()
        return super().parameters() | {name: ours[name] for name in cls.replaced_fields}

    @classmethod
    def point(cls, values: Mapping[str, Value], preset: str | None = None) -> Self:
        """Make a point, in which the parameters of the replaced blocks are empty."""
        return super().point({**values, **dict.fromkeys(cls.replaced_fields)}, preset)

    @classmethod
    def class_for_values(cls, values: Mapping[str, Value]) -> type[Self]:
        """Refuse two shares, since a user's block has the ports of an unmasked one."""
        if values.get("shares") == 2:
            raise IllegalError(f"shares 2 needs masked blocks, and {cls.slots[0].key} is not one")
        return cls

    def resolved(self) -> Self:
        """Resolve as a core of our own blocks does, and check that the user's ones fit it."""
        point = self.with_whole_set().model_copy(
            update={"acc_rej": self._with_our_blocks().acc_rej}
        )
        for slot in self.slots:
            if "revision" in slot.design.kind.task_fields and not self.hqc.is_standard:
                raise IllegalError(f"{slot.key} can be verified alone only in a standard set")
        taken = point._with_our_blocks().sources()
        for slot in self.slots:
            if slot.design.kind.name not in {block.contract.kind for block in point.core.blocks}:
                raise IllegalError(f"{self.operations} has no use for {slot.key}")
            block = getattr(point.core.units, slot.design.kind.units_field)
            block.check_ports()
            for name, text in block.own_sources().items():
                if taken.setdefault(name, text) != text:
                    raise InputError(f"{slot.key}: the core has another file named {name}")
        return point

    @property
    def core(self) -> RtlCore:
        """The hardware of this point."""
        return _build_core(self)

    def bench(self) -> Bench:
        """Return the sources, their wrapper and the cases, with the blocks' data files."""
        data = {name: file for slot in self.slots for name, file in slot.design.folder.data.items()}
        return replace(super().bench(), data=data)

    def as_subject(self) -> Subject:
        """Render the point. Each own block must pass alone too, where nothing hides its time."""
        parts = [alone.as_subject() for slot in self.slots for alone in self._alone(slot)]
        subject = super().as_subject()
        return replace(subject, is_monitored=True, parts=[*subject.parts, *parts])

    def command_cycles(self) -> dict[str, int]:
        """Return no prediction, since only simulation can tell how long a user's block takes."""
        return {}

    def cycle_limit(self) -> int:
        """Return the most cycles that a core of ours, or any of the user's blocks, may take."""
        limits = [slot.design.folder.cycle_limit for slot in self.slots]
        return max(self._with_our_blocks().cycle_limit(), *limits)

    def config_values(self) -> dict[str, Value]:
        """Return the values for a config in another folder, which needs whole paths."""
        paths = {slot.key: str(slot.design.folder.path.resolve()) for slot in self.slots}
        return super().config_values() | paths

    def _outrun_probability(self) -> Fraction:
        return self._with_our_blocks()._outrun_probability()

    def _own_values(self, slot: _Slot) -> dict[str, Value]:
        return {name: getattr(self, f"{slot.key}.{name}") for name in slot.own_names}

    def _with_our_blocks(self) -> HqcKem:
        """Return the core that has our blocks, with the same ports, in the place of the user's."""
        values = self.model_dump(include=set(HqcKem.model_fields) - self.replaced_fields)
        for slot in self.slots:
            kind = slot.design.kind
            shaping = {**kind.interface, **self._own_values(slot)}
            values |= {name: shaping[name] for name in kind.interface if name in kind.core_fields}
        return HqcKem.point(values)

    def _alone(self, slot: _Slot) -> list[OwnBlockDesign]:
        """Return the block as a design of its own: once, or for each method of a sampler."""
        units = self._with_our_blocks().core.units
        task: dict[str, Value] = self.model_dump(include={"level", "revision", "acc_rej"})
        if not self.hqc.is_standard:
            task |= {"level": None, "n": self.hqc.n}
        tasks = [task | {"weight": units.greatest_weight}]
        if "method" in slot.design.kind.task_fields:
            methods = dict.fromkeys(job.method for job in units.sampler_jobs)
            tasks = [task | {"method": method} for method in methods]

        points = []
        for each in tasks:
            values = {name: each[name] for name in slot.design.kind.task_fields if name in each}
            for name, value in values.items():
                choices = slot.design.parameter(name).choices
                if choices and value not in (*choices, None):
                    raise IllegalError(f"{slot.design.name} is not made for {name} {value}")
            points.append(slot.design.point(values | self._own_values(slot)))
        return points


@lru_cache(maxsize=64)
def _build_core(point: OwnCore) -> RtlCore:
    ours = point._with_our_blocks().core
    blocks: dict[str, Any] = {}
    for slot in point.slots:
        name = slot.design.kind.units_field
        blocks[name] = replace(point._alone(slot)[0].block, ours=getattr(ours.units, name))
    units = replace(ours.units, **blocks, multiplier_is_ours="multiplier" not in blocks)
    return ours.with_units(units)


def with_own_blocks(
    design: type[Design], paths: Mapping[str, str], load: Callable[[Path], type[OwnDesign]]
) -> type[Design]:
    """Return the design with the blocks in these folders, by keys such as own_poly_mult.

    The path `none` stands for our own block.
    """
    one_of: Any = Literal
    slots = []
    fields: dict[str, Any] = {}
    replaced: set[str] = set()
    for key, path in paths.items():
        if means_ours(path):
            continue
        slot = _Slot(key, _block_in(path, key, load))
        slots.append(slot)
        replaced.update(slot.design.kind.core_fields)
        fields[key] = (one_of[path], Field(path))
        for name in slot.own_names:
            field = slot.design.model_fields[name]
            fields[f"{key}.{name}"] = (field.annotation, field)
    if not slots:
        return design

    for name in sorted(replaced):
        fields[name] = (HqcKem.model_fields[name].annotation | None, None)  # type: ignore[operator]
    core = create_model(design.name, __base__=OwnCore, __doc__=design.__doc__, **fields)
    core.slots = tuple(slots)
    core.replaced_fields = frozenset(replaced)
    return core


def means_ours(path: str) -> bool:
    """Say whether the value of a key such as own_poly_mult asks for our own block."""
    return path.strip().lower() in _SPELLINGS_OF_OURS


def _block_in(path: str, key: str, load: Callable[[Path], type[OwnDesign]]) -> type[OwnBlockDesign]:
    design = load(Path(path.replace("\\", "/")))
    wanted = key.removeprefix("own_")
    if not issubclass(design, OwnBlockDesign) or design.kind.name != wanted:
        raise InputError(f"{key}: the design in {excerpt(path)} needs `implements: {wanted}`")
    if design.folder.has_testbench:
        raise InputError(f"{key}: a block with a testbench of its own cannot go into a core")
    return design
