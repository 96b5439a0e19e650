"""What every flow provides, what it is given to work with, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from hqcdse.base.job import LOG, Files, Job
from hqcdse.base.subject import SourceKind, Value
from hqcdse.execution.cache import Cache
from hqcdse.execution.toolbox import Toolbox
from hqcdse.execution.tools import Need
from hqcdse.flows.settings import FlowSettings
from hqcdse.results.figures import Figure
from hqcdse.results.record import Status
from hqcdse.results.row import Cell
from hqcdse.simulation.verification import Verified, Verifier

SettingsT = TypeVar("SettingsT", bound=FlowSettings)


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """What a flow found. Each basis says how a figure was obtained; `results.bases` lists them."""

    figures: Mapping[str, Cell] = field(default_factory=dict)
    status: Status = Status.OK
    reason: str | None = None
    cycles_basis: str | None = None  # only if the flow counts the cycles in its own way
    area_basis: str | None = None
    mhz_basis: str | None = None
    tool: str | None = None  # its name and version
    # Texts to keep beside the point's log, by the ends of their file names, as "timing.txt".
    documents: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Context:
    """The tools, the cache and the log that a flow works with while it measures one point."""

    toolbox: Toolbox
    cache: Cache
    licence: AbstractContextManager[object]  # hold this while a licensed tool runs
    log: list[str]
    stage: Callable[[str], None] = lambda _name: None  # tells the user what runs next, as "routing"

    def run(self, job: Job, check: Callable[[Files], object] | None = None) -> Files:
        """Return a job's outputs, and log its run. `check` may raise to keep them uncached."""
        outputs = self.cache.run(job, check)
        self.log.append(outputs[LOG].decode(errors="replace"))
        return outputs


class Flow(ABC, Generic[SettingsT]):
    """One way to measure designs. To add one, subclass this and register it in `registry`."""

    name: ClassVar[str]  # as a config's `flow` gives it
    Settings: type[SettingsT]
    accepts: ClassVar[frozenset[SourceKind]]
    figures: ClassVar[tuple[Figure, ...]]
    tools: ClassVar[tuple[Need, ...]] = ()  # all that it may use; `hqcdse doctor` lists them

    default_for: ClassVar[frozenset[SourceKind]] = frozenset()  # where a config names no flow
    default_timeout: ClassVar[float] = 3600.0  # seconds for each job, unless the user says
    typical_seconds: ClassVar[int | None] = None  # for a dry run; None takes the design's guess
    runs_leakage_tests: ClassVar[bool] = False  # If so, its figures depend on those of the design.
    # What to tell a user who gives this flow one of another flow's keys.
    advice: ClassVar[Mapping[str, str]] = {}
    # Values of the design's parameters that hold in this flow unless the config gives others.
    implied_parameters: ClassVar[Mapping[str, Value]] = {}

    def equip(
        self, kind: SourceKind, parameters: Mapping[str, Value], toolbox: Toolbox
    ) -> dict[str, Value]:
        """Require the tools for one point, so that a sweep without them stops before any work.

        Return any of the design's parameters whose values follow from which tools were found.
        """
        for need in self.tools:
            toolbox.require(need)
        return {}

    def verifier(self, parameters: Mapping[str, Value], toolbox: Toolbox) -> Verifier | None:
        """Return the verifier that this flow needs, or None for the usual one."""
        return None

    @abstractmethod
    def measure(self, design: Verified, settings: SettingsT, context: Context) -> Measurement:
        """Measure a design that has passed. Run each program as a job, through the context."""

    def recipe(
        self, kind: SourceKind, parameters: Mapping[str, Value], settings: SettingsT
    ) -> dict[str, str]:
        """Return the texts that decide the flow's figures, such as its scripts, without comments.

        Stored results are known to be stale when one of these has changed.
        """
        return {}

    def __repr__(self) -> str:
        return f"<flow {self.name}>"
