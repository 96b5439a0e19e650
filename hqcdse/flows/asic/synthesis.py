"""Plans the job in which Yosys and ABC map a design to a library's cells."""

from collections.abc import Mapping

from hqcdse.base.hdl_sources import compiled
from hqcdse.base.job import Files, Job, JobError
from hqcdse.base.templates import render
from hqcdse.execution.tools import Tool
from hqcdse.execution.yosys_job import yosys_job
from hqcdse.flows.asic.cells import Library

SCRIPT = "map.ys"
NETLIST = "net.json"

# The script stops early if a selection of these names is not empty.
_REFUSALS = {
    "@latches": "the design has a latch, and the flow asic maps only flip-flops",
    "@asynchronous": (
        "the design has an asynchronous set or reset, and the library has no flip-flop with one"
    ),
}


def mapping_job(
    sources: Mapping[str, str], top: str, library: Library, yosys: Tool, *, data: Files
) -> Job:
    """Plan the synthesis of a design."""
    flip_flops = [cell.flip_flop for cell in library.cells.values() if cell.flip_flop]
    has_asynchronous = any(flip_flop.is_asynchronous for flip_flop in flip_flops)
    texts = {
        SCRIPT: mapping_script(compiled(sources), top, has_asynchronous=has_asynchronous),
        "cells.lib": usable_liberty(library),
        "ports.constr": render("flows/asic/ports.constr", library=library),
    }
    return yosys_job(yosys, {**sources, **texts}, script=SCRIPT, output=NETLIST, data=data)


def mapping_script(sources: list[str], top: str, *, has_asynchronous: bool) -> str:
    """Return the script for Yosys. It is told whether any flip-flop has an asynchronous pin."""
    return render("flows/asic/map.ys", sources=sources, top=top, has_asynchronous=has_asynchronous)


def usable_liberty(library: Library) -> str:
    """Write the usable cells as Liberty again, so that Yosys maps to the cells that we can time."""
    table_sizes = {
        (len(table.rows), len(table.columns))
        for cell in library.cells.values()
        for output in cell.outputs.values()
        for arc in output.arcs
        for table in (*arc.delays, *arc.transitions)
    }
    return render("flows/asic/cells.lib", library=library, table_sizes=sorted(table_sizes))


def explained(error: JobError) -> JobError:
    """Put the script's own refusals into plain words."""
    for selection, cause in _REFUSALS.items():
        if selection in str(error):
            return JobError(f"synthesis: {cause}", error.log)
    return error
