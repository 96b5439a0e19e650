"""Fills in a point's record: first with what simulation showed, then with what a flow measured."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from hqcdse.base.job import encoded, fingerprint
from hqcdse.base.subject import Subject
from hqcdse.explore.point import Point
from hqcdse.flows.flow import Measurement
from hqcdse.results.bases import Basis
from hqcdse.results.figures import find_figure
from hqcdse.results.metrics import METRICS, with_time
from hqcdse.results.parameter_sets import SET_FIGURES
from hqcdse.results.record import Provenance, Record, Status
from hqcdse.results.row import OWN_TESTBENCH, Cell
from hqcdse.simulation.verification import Verified


def verified_record(point: Point, design: Verified) -> Record:
    """Return the record of a point that has passed, and that no flow has measured yet."""
    record = point.record(Status.OK)
    verified_by = design.simulator
    if not design.against_model:
        verified_by = f"{OWN_TESTBENCH}, in {design.simulator}"
    if design.remark:
        verified_by += f"; {design.remark}"
    provenance = replace(
        record.provenance,
        verified_by=verified_by,
        cases=design.cases,
        cycles_basis=Basis.SIMULATED.value if "cycles" in design.figures else None,
        sources_sha256=sources_digest(design.subject),
    )
    return replace(record, figures={**design.figures, **record.figures}, provenance=provenance)


def sources_digest(subject: Subject) -> str:
    """Return the hash by which a row says which sources it is about."""
    return fingerprint({**subject.bench.data, **encoded(subject.sources)})


def top_of(point: Point) -> str:
    """Name the top module and its clock, which a user can change without changing a source."""
    clock = getattr(point.design, "clock", None)  # software has none
    return f"{point.design.top} {clock}" if clock else point.design.top


def tops_by_design(points: Iterable[Point]) -> dict[str, list[str]]:
    """List the distinct values of `top_of` for each design."""
    tops: dict[str, set[str]] = {}
    for point in points:
        tops.setdefault(point.design.name, set()).add(top_of(point))
    return {design: sorted(names) for design, names in tops.items()}


def measured_record(record: Record, measurement: Measurement) -> Record:
    """Add a flow's figures, and their origin, to the record of a point that has passed."""
    for name in measurement.figures:
        if find_figure(name) is None:
            raise ValueError(f"the flow {record.identity.flow} does not declare its figure {name}")
    provenance = replace(
        record.provenance,
        cycles_basis=_text(measurement.cycles_basis) or record.provenance.cycles_basis,
        area_basis=_text(measurement.area_basis),
        mhz_basis=_text(measurement.mhz_basis),
        synthesis_tool=measurement.tool,
    )
    return replace(
        record,
        status=measurement.status,
        reason=measurement.reason,
        figures={**record.figures, **measurement.figures},
        provenance=provenance,
        documents=measurement.documents,
    )


def failed_record(record: Record, status: Status, reason: str) -> Record:
    """Keep only what says which point a record is of, and add why that point failed."""
    provenance = Provenance(
        part=record.provenance.part,
        task=record.provenance.task,
        hqcdse_version=record.provenance.hqcdse_version,
        sources_sha256=record.provenance.sources_sha256,
    )
    figures = {name: cell if name in SET_FIGURES else None for name, cell in record.figures.items()}
    return replace(record, status=status, reason=reason, figures=figures, provenance=provenance)


def with_derived_figures(record: Record, metrics: Iterable[str] = ()) -> Record:
    """Add the time and the latency-area product, which every row has, and some other metrics."""
    figures = with_time(dict(record.figures))
    # Some metrics depend on the device, which only the whole row tells.
    row = record.to_row() | figures
    return replace(record, figures=figures | {name: METRICS[name].of(row) for name in metrics})


def with_figures(record: Record, figures: Mapping[str, Cell]) -> Record:
    """Return a copy of a record that has some more figures."""
    return replace(record, figures={**record.figures, **figures})


def _text(basis: str | None) -> str | None:
    """A flow may give a member of `Basis`, and a cell must be plain text."""
    return None if basis is None else str(basis)
