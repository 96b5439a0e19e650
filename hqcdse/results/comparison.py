"""Our rows beside the published ones that do the same job, and what makes each pair unlike.

A job is what a design computes, as opposed to how: its level or size, its operations and so on.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from hqcdse.base.errors import folded
from hqcdse.results.bases import (
    area_tool,
    checked_against_model,
    clock_depends_on_device,
    clock_stage,
    is_leakage_test,
    is_masked,
    is_remeasured,
    is_software,
)
from hqcdse.results.devices import counts_lut4s, device_of, is_in_cells, other_technology
from hqcdse.results.parameter_sets import is_of_own_set
from hqcdse.results.record import Status
from hqcdse.results.row import Row, job_design

OURS = "this work"  # the `source` of a row that is not published

# Designs that do the job of another design by other means, with the published rows' name for it.
_PUBLISHED_NAMES = {
    "hqc_hls": "hqc_kem",
    "bike_hls": "bike_kem",
    "phoenix": "ntt",
    "hqc_embedded": "hqc_software",
}
_SIZES = ("n", "level")
_CHOICES = ("method", "operations", "function", "modes", "full_product", "cpu")


class Aspect(Enum):
    """The respects in which two rows can be unlike."""

    AREA_TOOL = auto()
    TECHNOLOGY = auto()  # what the area is counted in
    PROCESSOR = auto()
    CLOCK = auto()
    JOB = auto()
    COVERAGE = auto()  # what the figures include


@dataclass(frozen=True)
class Caveat:
    """One reason why a row cannot simply be set beside ours."""

    aspect: Aspect
    text: str


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """Our rows for one job, and the published rows for that job."""

    design: str
    job: Row  # the parameters that say what is computed
    technology: str | None  # that of our rows, as `other_technology` names it
    ours: list[Row]
    theirs: list[Row]


def comparisons(rows: list[Row], published: list[Row]) -> list[Comparison]:
    """Return one comparison for each job of ours that someone has published figures for.

    Our rows for ECP5, those for each cell library, and masked ones get comparisons of their own.
    Rows of a user's own parameter set get none, since no published design does their job.
    """
    rows_by_job: dict[object, list[Row]] = {}
    for row in rows:
        is_measured = row["status"] in (Status.OK, Status.DOES_NOT_FIT) and not is_leakage_test(row)
        if is_measured and not is_of_own_set(row):
            key = (job_design(row), other_technology(row), is_masked(row), *_job(row).items())
            rows_by_job.setdefault(key, []).append(row)

    found = []
    for ours in rows_by_job.values():
        first = ours[0]
        theirs = [row for row in published if _same_job(first, row) and _is_of_use(first, row)]
        if theirs:
            comparison = Comparison(
                design=job_design(first),
                job=_job(first),
                technology=other_technology(first),
                ours=ours,
                theirs=theirs,
            )
            found.append(comparison)
    return found


def marked(row: Row, reference: Row) -> Row:
    """Return the row with its `source`, and with its caveats against `reference` in `unlike`."""
    unlike = "; ".join(caveat.text for caveat in caveats(reference, row))
    return row | {"source": row.get("source") or OURS, "unlike": unlike or None}


def caveats(ours: Row, other: Row) -> Iterator[Caveat]:
    """Yield each reason why the other row's figures are not like ours."""
    is_published = other["status"] == Status.PUBLISHED
    if _has_area(ours) and _has_area(other) and _logic(ours) != _logic(other):
        yield Caveat(Aspect.TECHNOLOGY, f"area in {_logic(ours)} against {_logic(other)}")
    if _has_any(ours, "lut") and _has_any(other, "lut") and area_tool(ours) != area_tool(other):
        yield Caveat(Aspect.AREA_TOOL, f"area from {area_tool(ours)} against {area_tool(other)}")
    if is_published and is_software(ours):
        yield from _software_caveats(ours, other)
    if _has_any(ours, "time_us", "mhz") and _has_any(other, "time_us", "mhz"):
        yield from _clock_caveats(ours, other)
    if checked_against_model(ours) != checked_against_model(other):
        yield Caveat(Aspect.COVERAGE, "cycles counted by a user's own testbench on one side")
    if is_masked(ours) != is_masked(other):
        yield Caveat(Aspect.JOB, "masked on one side")
    yield from _job_caveats(ours, other)
    if is_published and _published_name(ours) == "hqc_kem" and not ours.get("function"):
        yield from _coverage_caveats(other)


def _software_caveats(ours: Row, other: Row) -> Iterator[Caveat]:
    yield Caveat(Aspect.PROCESSOR, "emulated instructions against a board's cycles")
    if folded(str(ours.get("cpu"))) not in folded(str(other["part"])):
        yield Caveat(Aspect.PROCESSOR, "another processor")
    if other.get("ram_bytes") and not other.get("stack_bytes_decaps"):
        yield Caveat(Aspect.COVERAGE, "stack left out")


def _clock_caveats(ours: Row, other: Row) -> Iterator[Caveat]:
    if clock_stage(ours) != clock_stage(other):
        yield Caveat(Aspect.CLOCK, f"{clock_stage(ours)} clock against {clock_stage(other)}")
    if clock_depends_on_device(ours) and device_of(ours) != device_of(other):
        yield Caveat(Aspect.CLOCK, "another device or speed grade")


def _job_caveats(ours: Row, other: Row) -> Iterator[Caveat]:
    # The length n settles the size of a job, and an NTT has the same size at every level.
    both_state_n = _has_any(ours, "n") and _has_any(other, "n")
    level_matters = not both_state_n and _published_name(ours) != "ntt"
    for name in ("revision", "weight", "level"):
        if ours.get(name) is None or other.get(name) == ours[name]:
            continue
        if other.get(name) is not None:
            yield Caveat(Aspect.JOB, f"another {name}")
        elif name != "level" or level_matters:
            yield Caveat(Aspect.JOB, f"{name} not stated")


def _coverage_caveats(published: Row) -> Iterator[Caveat]:
    """Our whole KEM's area includes SHAKE, and its cycles include input and output."""
    for part, included, affected_figures in (
        ("SHAKE", published["shake_included"], ("lut",)),
        ("I/O", published["io_included"], ("cycles", "time_us")),
    ):
        if included or not _has_any(published, *affected_figures):
            continue
        if included is None:
            yield Caveat(Aspect.COVERAGE, f"{part} may be left out")
        else:
            yield Caveat(Aspect.COVERAGE, f"{part} left out")


def _is_of_use(ours: Row, other: Row) -> bool:
    """RTL was measured again in our flows only to be like our rows of the same technology."""
    is_from_our_flows = is_remeasured(other) and other.get("flow") is not None
    return not is_from_our_flows or other_technology(ours) == other_technology(other)


def _has_area(row: Row) -> bool:
    return _has_any(row, "lut", "gate_equivalents")


def _logic(row: Row) -> str:
    """Name what a row's area is counted in."""
    if is_in_cells(row):
        return "standard cells"
    return "LUT4s" if counts_lut4s(row) else "LUT6s"


def _has_any(row: Row, *columns: str) -> bool:
    return any(row.get(name) is not None for name in columns)


def _job(row: Row) -> Row:
    return {name: row[name] for name in (*_SIZES, *_CHOICES) if row.get(name) is not None}


def _same_job(ours: Row, other: Row) -> bool:
    """Say whether a published row does our job, as far as its source states."""
    if _published_name(ours) != _published_name(other):
        return False
    if ours.get("function") != other["function"]:
        return False
    if other["function"]:
        return ours.get("level") == other["level"]
    if ours.get("n") is not None:
        size = "n" if other["n"] is not None else "level"
        return other[size] is not None and ours.get(size) == other[size]
    for name in ("level", *_CHOICES):
        if _has_any(ours, name) and _has_any(other, name) and ours[name] != other[name]:
            return False
    return True


def _published_name(row: Row) -> str:
    """Return the name under which figures for this row's kind of design are published."""
    design = job_design(row)
    if design == "phoenix" and (row.get("modes") == "fafft" or row.get("full_product") == "on"):
        return "fafft"  # the cycles of such a row are not those of an NTT
    return _PUBLISHED_NAMES.get(design, design)
