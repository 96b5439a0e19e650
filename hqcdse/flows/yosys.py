"""Synthesis for AMD's 7-series with Yosys, and the figures that are read from its netlist."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from hqcdse.base.hdl_sources import compiled
from hqcdse.base.job import LOG, Files, Job, fingerprint, sha256
from hqcdse.base.templates import render
from hqcdse.execution.tools import YOSYS, Tool
from hqcdse.execution.yosys_job import yosys_job
from hqcdse.flows.flow import Context
from hqcdse.flows.technology import series7_area, series7_timing

SCRIPT = "synthesise.ys"
NETLIST = "net.json"

# How a flattened cell's name starts: with an instance in the top module, and perhaps one in that.
# The name is complete only for instances that were kept whole.
_INSTANCES = re.compile(r"(?:\$flatten\\)?((\w+)(?:\.\w+)?)\.")


@dataclass(frozen=True, kw_only=True)
class NetlistFigures:
    """All that is kept of a netlist once it has been read."""

    area: dict[str, float]  # by resource
    lut_by_instance: dict[str, float]
    mhz: int | None  # an estimate, if any path leads from one register to another
    longest_path: str


def synthesise(
    sources: Mapping[str, str],
    top: str,
    context: Context,
    *,
    without: Sequence[str] = (),
    data: Files | None = None,
) -> NetlistFigures:
    """Synthesise a design and read its netlist. A netlist is large, so both steps are cached."""
    tool = context.toolbox.require(YOSYS)
    job = synthesis_job(sources, top, tool, without=without, data=data)

    def read() -> Files:
        outputs = context.cache.run(job)
        figures = read_netlist(outputs[NETLIST], top)
        return {"figures.json": json.dumps(asdict(figures)).encode(), LOG: outputs[LOG]}

    key = sha256((job.key + _reader_version()).encode())
    files = context.cache.remember("figures", key, read)
    figures = NetlistFigures(**json.loads(files["figures.json"]))
    context.log.append(files[LOG].decode(errors="replace"))
    context.log.append(f"Longest path: {figures.longest_path}\n")
    return figures


def synthesis_job(
    sources: Mapping[str, str],
    top: str,
    yosys: Tool,
    *,
    without: Sequence[str] = (),
    data: Files | None = None,
) -> Job:
    """Plan the synthesis of a design. The modules in `without` are left out of it."""
    script = render(
        "flows/yosys/synthesise.ys",
        sources=compiled(sources),
        top=top,
        without=without,
    )
    return yosys_job(yosys, {**sources, SCRIPT: script}, script=SCRIPT, output=NETLIST, data=data)


def read_netlist(netlist: bytes, top: str) -> NetlistFigures:
    """Count the resources of a flattened netlist in Yosys's JSON, and estimate its clock."""
    module = json.loads(netlist)["modules"][top]
    area = series7_area.count(cell["type"] for cell in module["cells"].values())
    path = series7_timing.longest_path(module)

    cells_by_instance = defaultdict(list)
    for name, cell in module["cells"].items():
        paths = _INSTANCES.match(name)
        if paths:
            for instance in set(paths.groups()):
                cells_by_instance[instance].append(cell["type"])
    lut_by_instance = {
        name: series7_area.count(cells)["lut"] for name, cells in cells_by_instance.items()
    }
    return NetlistFigures(
        area=area, lut_by_instance=lut_by_instance, mhz=path.mhz, longest_path=str(path)
    )


@cache
def _reader_version() -> str:
    """Hash the code that reads netlists, so that they are read again when it changes."""
    paths = [Path(name) for name in (__file__, series7_area.__file__, series7_timing.__file__)]
    return fingerprint({path.name: path.read_bytes() for path in paths})
