"""Predicts a point's figures from its own model of its cycles, and from its units' areas."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from hqcdse.base.parts import RESOURCES
from hqcdse.designs.design import Predictable, Unit
from hqcdse.explore.point import Point
from hqcdse.explore.records import with_derived_figures, with_figures
from hqcdse.results.bases import Basis
from hqcdse.results.record import Record, Status
from hqcdse.results.row import Cell


def units_of(points: Sequence[Point]) -> list[Unit]:
    """List the distinct units that must be synthesised to predict the points."""
    units: dict[Unit, None] = {}
    for point in points:
        for _count, unit in _predictable(point).area_terms():
            units[unit] = None
    return list(units)


def predicted_record(point: Point, unit_figures: Mapping[Unit, Mapping[str, float]]) -> Record:
    """Add up the areas of a point's units, and take the clock of the slowest."""
    design = _predictable(point)
    terms = [(count, unit_figures[unit]) for count, unit in design.area_terms()]
    figures: dict[str, Cell] = {}
    for resource in RESOURCES:
        figures[resource] = sum(count * unit[resource] for count, unit in terms)
    # A term with a negative count takes a unit's area away, and says nothing of the clock.
    figures["mhz"] = min(unit["mhz"] for count, unit in terms if count > 0)

    record = with_figures(predicted_cycles_record(point), figures)
    basis = Basis.PREDICTED.value
    provenance = replace(record.provenance, area_basis=basis, mhz_basis=basis)
    return with_derived_figures(replace(record, provenance=provenance))


def predicted_cycles_record(point: Point) -> Record:
    """Return what can be predicted with no tool: the cycles, and neither area nor clock."""
    record = point.record(Status.PREDICTED)
    figures = {**_predictable(point).predicted_figures(), **record.figures}
    provenance = replace(record.provenance, cycles_basis=Basis.PREDICTED.value)
    return replace(record, figures=figures, provenance=provenance)


def _predictable(point: Point) -> Predictable:
    assert isinstance(point.design, Predictable), "reading the config has checked this"
    return point.design
