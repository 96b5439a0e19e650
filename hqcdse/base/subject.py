"""A design point as simulators and flows see it. Neither of them knows any design by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from hqcdse.base.bench import Bench, Case
from hqcdse.base.leakage_test import LeakageTest

Value = int | str | None  # of a design's parameter; None leaves the choice to the design
Figures = dict[str, int | float | bool | None]
# For each group of cases, what each probe counted in each case. Probe 0 counts the cycles.
Timings = Mapping[str, Sequence[list[int]]]


class SourceKind(StrEnum):
    """The language that a design is written in, which decides the flows that can take it."""

    RTL = "RTL"
    HLS = "HLS C++"
    EMBEDDED_C = "embedded C"


@dataclass(frozen=True, kw_only=True)
class OwnTestbench:
    """A user's testbench, which judges the design in place of hqcdse's comparison."""

    top: str
    simulator: str | None  # the one that the user asked for
    data: Callable[[], Mapping[str, bytes]]  # makes the files that the testbench reads


@dataclass(frozen=True)
class Adapter:
    """RTL of ours that a user's design needs beside it, and whose area is counted apart."""

    sources: Mapping[str, str]
    top: str


def parameter_key(name: str) -> str:
    """Return what all spellings of a parameter's name share, such as BusWidth and bus_width."""
    return name.replace("_", "").lower()


def _no_area_figures(lut: int, lut_by_unit: dict[str, int]) -> Figures:
    return {}


@dataclass(frozen=True, kw_only=True)
class Subject:
    """One rendered design point, with what is needed to verify it and then to measure it."""

    kind: SourceKind
    top: str  # the top module or function
    parameters: Mapping[str, Value]
    bench: Bench
    source_names: Sequence[str]  # those of the bench's files that are the design itself
    # Turns the probes' counts into the design's figures.
    timing_figures: Callable[[Timings], Figures]

    # For RTL. `units` has the instances that synthesis keeps whole, and the unit that each counts
    # for. `area_figures` turns the LUTs in all and by unit into further figures.
    clock: str = "clk_i"
    units: Mapping[str, str] = field(default_factory=dict)
    area_figures: Callable[[int, dict[str, int]], Figures] = _no_area_figures
    leakage_tests: Callable[[], Sequence[LeakageTest]] = tuple

    # For a user's own RTL, whose testbench or wrapper could change the design that is simulated.
    # `set_parameters` names those parameters of the top module that were given the point's values.
    from_user: bool = False
    set_parameters: Sequence[str] = ()

    # For a user's own block, alone or in a core. A monitor in the bench can explain a failure.
    is_monitored: bool = False
    adapter: Adapter | None = None
    parts: Sequence["Subject"] = ()  # the blocks that must also pass alone

    # For HLS: the kinds of call that the top takes, each with its number in the testbench.
    commands: Mapping[str, int] = field(default_factory=dict)

    # For embedded C: makes the few cases that an emulator has time for.
    emulated_cases: Callable[[], Sequence[Case]] = tuple

    @property
    def sources(self) -> dict[str, str]:
        """The design's own files. They are the very text in the bench, not a second rendering."""
        return {name: self.bench.sources[name] for name in self.source_names}
