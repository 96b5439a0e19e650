"""A design point: one design, with all its parameters, in one flow with all its settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hqcdse.base.job import sha256
from hqcdse.base.version import __version__
from hqcdse.designs.design import Design
from hqcdse.flows.flow import Flow
from hqcdse.flows.settings import FlowSettings
from hqcdse.results.record import Identity, Provenance, Record, Status
from hqcdse.results.row import Row


@dataclass(frozen=True, kw_only=True)
class Point:
    """What one row of results is about."""

    design: Design
    flow: Flow[Any]
    settings: FlowSettings
    preset: str | None

    @property
    def label(self) -> str:
        """One line that tells a user which point this is."""
        values = self.design.model_dump() | self.settings.columns()
        return point_label(self.design.name, self.preset, values)

    @property
    def inputs(self) -> Row:
        """The cells of the point's row that are known before it is built."""
        names: Row = {"design": self.design.name, "flow": self.flow.name, "preset": self.preset}
        return names | self.design.model_dump() | self.settings.columns()

    @property
    def kind(self) -> str:
        """The design and the flow. Points of one kind take a similar time to build."""
        return f"{self.design.name}-{self.flow.name}"

    @property
    def digest(self) -> str:
        """A short hash that is equal for points of one kind that take the same work."""
        return sha256(f"{self.design!r} {self.settings.columns()}".encode())[:16]

    @property
    def log_name(self) -> str:
        """The name of the point's file among a sweep's logs."""
        digest = sha256(f"{self.label} {self.settings.part_name() or ''}".encode())
        return f"{self.design.name}-{digest[:12]}.log"

    def document_name(self, suffix: str) -> str:
        """Name a file that stands beside the point's log, and ends as `suffix` does."""
        return self.log_name.removesuffix("log") + suffix.removeprefix(".")

    def record(self, status: Status, reason: str | None = None) -> Record:
        """Return a record of this point that has only the figures of its parameter set."""
        return Record(
            identity=Identity(design=self.design.name, flow=self.flow.name, preset=self.preset),
            parameters=self.design.model_dump(),
            settings=self.settings.columns(),
            status=status,
            reason=reason,
            figures=self.design.scheme_figures(),
            provenance=Provenance(
                part=self.settings.part_name(),
                task=self.design.task() or None,
                hqcdse_version=__version__,
            ),
        )


def log_of_document(name: str) -> str:
    """Return the name of the log that a document of this name stands beside."""
    return re.sub(r"(-[0-9a-f]{12}\.).*", r"\1log", name)


def point_label(design: str, preset: str | None, values: Mapping[str, object]) -> str:
    """Write a design's name and its values on one line, as in "shake unroll=2"."""
    words = [design]
    for name, value in {"preset": preset, **values}.items():
        if value is not None:
            words.append(f"{name}={value}")
    return " ".join(words)
