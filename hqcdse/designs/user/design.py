"""A user's own RTL as a design. `description` makes a subclass for each folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from hqcdse.base.bench import Bench, Case, under_pressure
from hqcdse.base.operations import OPERATIONS
from hqcdse.base.subject import OwnTestbench, Subject
from hqcdse.designs.design import Figures, RtlDesign, Timings, rtl
from hqcdse.designs.user.rendering import default_named, parse, render_templates, with_defaults
from hqcdse.schemes import kem
from hqcdse.schemes.model import Kem
from hqcdse.vectors import packets, suite
from hqcdse.vectors.families import family_of
from hqcdse.vectors.formats import FORMATS
from hqcdse.vectors.packing import Packing
from hqcdse.vectors.vector_set import VectorSet

WHOLE_KEM = "hqc_kem"

_STALLED_CASES = 3  # this many cases are sent a second time, with stalls


@dataclass(frozen=True, kw_only=True)
class Folder:
    """What a design.yaml says, with its files' text."""

    path: Path
    top: str
    sources: Mapping[str, str]  # a template's name ends in .j2
    spellings: Mapping[tuple[str, int], str]  # sized literals, by parameter and value
    simulation: Mapping[str, str]  # a wrapper, or a testbench
    simulation_top: str
    has_testbench: bool
    simulator: str | None
    data: Mapping[str, bytes]
    model: str | None  # a block of `hqcdse vectors`, or the whole KEM
    level: int  # unless it is a parameter, as the revision may be
    revision: str | None
    word_bits: int
    cycle_limit: int
    port_names: tuple[str, ...]  # of the top module
    has_ram_interface: bool  # it is a multiplier with RAM ports, start and done


class OwnDesign(RtlDesign):
    """A design whose sources, parameters and judge all come from a user's folder."""

    folder: ClassVar[Folder]

    @property
    def scheme(self) -> Kem:
        """The model at this point's level and revision."""
        level = getattr(self, "level", None) or self.folder.level
        revision = getattr(self, "revision", self.folder.revision)
        return kem(f"hqc-{level}", revision)

    def sources(self) -> dict[str, str]:
        """Return the user's sources, with this point's values as the top module's defaults."""
        return self._with_values(self._rendered(self.folder.sources), self.top)

    def wrapper(self) -> dict[str, str]:
        """Return the user's testbench, or else `sim_top` with any wrapper of the user's."""
        own = self._rendered(self.folder.simulation)
        if own:
            # These files may use the macros of the sources, so they are parsed after them.
            everything = self._with_values(self.sources() | own, self.folder.simulation_top)
            own = {name: everything[name] for name in own}
        if not self.folder.has_testbench:
            own["hqcdse_sim_top.sv"] = rtl("simulation/foreign", top=self.folder.simulation_top)
        return own

    def bench(self) -> Bench:
        """Return the sources, their wrapper and the cases, with the data files."""
        return replace(super().bench(), data=self.folder.data)

    def as_subject(self) -> Subject:
        """Render the point, and mark it as one whose parameters a testbench could override."""
        subject = super().as_subject()
        defaults = parse(subject.sources).defaults(self.top)
        found = [default_named(defaults, name) for name in subject.parameters]
        names = [default.name for default in found if default]
        return replace(subject, from_user=True, set_parameters=names)

    def own_testbench(self) -> OwnTestbench | None:
        """Return the user's testbench, if there is one."""
        if not self.folder.has_testbench:
            return None
        return OwnTestbench(
            top=self.folder.simulation_top,
            simulator=self.folder.simulator,
            data=self.testbench_data,
        )

    def testbench_data(self) -> dict[str, bytes]:
        """Return the data files, and the model's vectors as `hqcdse vectors` names them."""
        vectors: dict[str, bytes] = {}
        if self.folder.model:
            packing = Packing(word_bits=self.folder.word_bits)
            for name, text in FORMATS["memh"].write(self._vectors(), packing):
                vectors[name] = vectors.get(name, b"") + text.encode()
        # An old copy of the vectors in the user's folder must not stand in for the model's.
        return {**self.folder.data, **vectors}

    def cycle_limit(self) -> int:
        """Return the most cycles that one reply may take."""
        return self.folder.cycle_limit

    def cases(self) -> list[Case]:
        """Return the model's cases. A testbench brings its own."""
        if self.folder.has_testbench:
            return []
        cases = self._kem_cases() if self.folder.model == WHOLE_KEM else self._block_cases()
        return cases + under_pressure(cases[:_STALLED_CASES])

    def figures(self, timings: Timings) -> Figures:
        """Return the cycles of the slowest case of each operation, and their sum."""
        slowest = {group: max(counts[0] for counts in cases) for group, cases in timings.items()}
        figures: Figures = {
            "cycles": sum(slowest.values()),
            "constant_time": self.equal_times(timings),
        }
        for operation in OPERATIONS:
            if operation in slowest:
                figures[f"cycles_{operation}"] = slowest[operation]
        return figures

    def _kem_cases(self) -> list[Case]:
        return [
            Case(
                name=f"{exchange.operation}: {exchange.name}",
                request=packets.request(exchange),
                reply=packets.reply(exchange),
                group=exchange.operation,
            )
            for exchange in suite.exchanges(self.scheme)
        ]

    def _block_cases(self) -> list[Case]:
        return [
            Case(
                name=vector.name,
                request=_packet(vector.inputs.values()),
                reply=_packet(vector.outputs.values()),
                group="cycles",
            )
            for vector in self._vectors().groups[0].vectors
            if vector.binding
        ]

    def _vectors(self) -> VectorSet:
        blocks = OPERATIONS if self.folder.model == WHOLE_KEM else [str(self.folder.model)]
        return suite.vector_set(self.scheme, suite.DEFAULT_SEED, blocks)

    def _rendered(self, files: Mapping[str, str]) -> dict[str, str]:
        values = self.model_dump()
        return render_templates(files, folder=self.folder.path, values=values, scheme=self.scheme)

    def _with_values(self, files: Mapping[str, str], module: str) -> dict[str, str]:
        return with_defaults(files, module, self.model_dump(), self.folder.spellings)


def model_names() -> list[str]:
    """List what `model:` may name."""
    scheme = kem("hqc-1")
    return [*family_of(scheme).blocks(scheme), WHOLE_KEM]


def _packet(fields: Iterable[Any]) -> list[int]:
    """Lay out the fields of a vector in words. Each field starts on a new word."""
    words: list[int] = []
    for field in fields:
        words += Packing().words(field)
    return words
