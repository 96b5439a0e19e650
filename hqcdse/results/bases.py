"""How a row's figures were obtained. This is the one place that interprets its provenance.

The columns `cycles_basis`, `area_basis` and `mhz_basis` each hold a tag, which a comma and a remark
may follow, as in "vivado-routed, from slack". A flow may write a tag that `Basis` does not list.
Such a tag is shown as it stands, and is like no other.
"""

import re
from collections.abc import Iterable
from enum import StrEnum

from hqcdse.base.errors import folded
from hqcdse.results.row import OWN_TESTBENCH, Row


class Basis(StrEnum):
    """The tags that hqcdse's own flows and the published rows use."""

    SIMULATED = "simulated"
    COSIMULATED = "cosimulated"
    ESTIMATED = "estimated"  # by a formula, from a netlist or a count of instructions
    PREDICTED = "predicted"  # without building the point
    PUBLISHED = "published"
    ASSUMED = "assumed"  # a clock that the user named
    FIXED = "fixed"  # a clock that the authors chose, rather than the highest
    YOSYS = "yosys"
    HLS_ESTIMATE = "hls-estimate"
    VIVADO = "vivado"  # at a stage that the source does not state
    VIVADO_SYNTHESISED = "vivado-synthesised"
    VIVADO_ROUTED = "vivado-routed"
    NEXTPNR_ROUTED = "nextpnr-routed"
    YOSYS_CELLS = "yosys-cells"  # an area in the standard cells of a library, before layout
    PRE_LAYOUT = "pre-layout"  # a clock from the cells' delays, with no wires and an ideal clock


NOT_STATED = "not stated"  # is shown for a clock whose basis is unknown

# Areas from one tool can be compared, whatever its stage.
_AREA_TOOLS: dict[str | None, str] = {
    None: "an unstated tool",
    Basis.YOSYS: "Yosys",
    Basis.HLS_ESTIMATE: "an HLS estimate",
    Basis.VIVADO: "Vivado",
    Basis.VIVADO_SYNTHESISED: "Vivado",
    Basis.VIVADO_ROUTED: "Vivado",
    Basis.NEXTPNR_ROUTED: "nextpnr",
    Basis.YOSYS_CELLS: "Yosys, in standard cells",
}
_CLOCK_STAGES: dict[str | None, str] = {
    None: "unstated",
    Basis.VIVADO: "Vivado's",
    Basis.VIVADO_SYNTHESISED: "synthesised",
    Basis.VIVADO_ROUTED: "routed",
    Basis.NEXTPNR_ROUTED: "routed",
}


def cycles_basis(row: Row) -> str | None:
    """Return the tag that says how the cycles were counted."""
    return _tag(row, "cycles_basis")


def area_basis(row: Row) -> str | None:
    """Return the tag that says how the area was found."""
    return _tag(row, "area_basis")


def clock_basis(row: Row) -> str | None:
    """Return the tag that says how the clock was found."""
    return _tag(row, "mhz_basis")


def area_tool(row: Row) -> str:
    """Name the tool that the area is from."""
    tag = area_basis(row)
    if tag in _AREA_TOOLS:
        return _AREA_TOOLS[tag]
    # A user's own row may name a stage of its own, as in "vivado-placed".
    tool = re.split(r"[- ]", str(tag))[0]
    return _AREA_TOOLS.get(tool, str(tag))


def clock_stage(row: Row) -> str:
    """Say in a word what kind of clock the row has, such as "routed" or "estimated"."""
    tag = clock_basis(row)
    return _CLOCK_STAGES.get(tag, str(tag))


def clock_bases(rows: Iterable[Row]) -> list[str]:
    """List the bases of those rows that have a clock or a time, once each."""
    bases = [clock_basis(row) or NOT_STATED for row in rows if has_clock(row)]
    return list(dict.fromkeys(bases))


def has_clock(row: Row) -> bool:
    """Say whether the row has a clock, or a time that rests on one."""
    if row.get("mhz") is not None:
        return True
    return any(cell is not None for name, cell in row.items() if name.startswith("time_us"))


def is_remeasured(row: Row) -> bool:
    """Say whether the row is of a work's released RTL, with figures that are not the work's."""
    return folded(str(row.get("evidence"))) == "remeasured"


def clock_depends_on_device(row: Row) -> bool:
    """Say whether the clock was found for one device and speed grade."""
    return clock_basis(row) not in (Basis.ESTIMATED, Basis.ASSUMED)


def checked_against_model(row: Row) -> bool:
    """Say whether hqcdse's model was the judge, rather than the design's own testbench."""
    return _tag(row, "verified_by") != OWN_TESTBENCH


def is_software(row: Row) -> bool:
    """Say whether the row is of a program whose instructions were counted in an emulator."""
    return bool(row.get("instructions"))


def is_masked(row: Row) -> bool:
    """Say whether the row is of a design that keeps its secrets in shares."""
    return "shares=2" in str(row.get("task")).split()


def is_leakage_test(row: Row) -> bool:
    """Say whether the row has the outcome of a test for leakage, and so neither area nor clock."""
    return row.get("leakage_threshold") is not None


def _tag(row: Row, column: str) -> str | None:
    cell = row.get(column)
    if not cell:
        return None
    tag, _comma, _remark = str(cell).partition(",")
    return tag.strip()
