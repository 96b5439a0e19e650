"""The flow `open`, which needs no vendor's tool.

RTL gets its area and an estimated clock from Yosys. C and C++ are only verified, on this machine.
"""

from collections.abc import Mapping
from typing import Annotated

from hqcdse.base.code_text import python_statements, script_commands
from hqcdse.base.parts import DEFAULT_PART, RESOURCES, overflow, parse_part
from hqcdse.base.subject import SourceKind, Value
from hqcdse.execution.toolbox import Toolbox
from hqcdse.execution.tools import YOSYS
from hqcdse.flows import yosys
from hqcdse.flows.flow import Context, Flow, Measurement
from hqcdse.flows.settings import FlowSettings, Parser
from hqcdse.flows.technology import series7_area, series7_timing
from hqcdse.flows.vitis_hls import allowed_dialects
from hqcdse.results.bases import Basis
from hqcdse.results.figures import figures_named
from hqcdse.results.record import Status
from hqcdse.simulation.verification import Verified


class OpenSettings(FlowSettings):
    """The part decides only whether a design fits."""

    part: Annotated[str, Parser(parse_part)] = DEFAULT_PART


class OpenFlow(Flow[OpenSettings]):
    """Synthesis for AMD's 7-series with Yosys."""

    name = "open"
    Settings = OpenSettings
    accepts = frozenset(SourceKind)
    default_for = frozenset({SourceKind.RTL, SourceKind.HLS})
    figures = figures_named(*RESOURCES, "mhz")
    tools = (YOSYS,)

    def equip(
        self, kind: SourceKind, parameters: Mapping[str, Value], toolbox: Toolbox
    ) -> dict[str, Value]:
        """Require Yosys for RTL. No HLS tool runs here, so C++ gets the preferred dialect."""
        if kind is SourceKind.RTL:
            toolbox.require(YOSYS)
        if kind is SourceKind.HLS:
            return {"dialect": allowed_dialects(parameters)[0]}
        return {}

    def measure(self, design: Verified, settings: OpenSettings, context: Context) -> Measurement:
        """Synthesise RTL, and say whether it fits the part."""
        subject = design.subject
        if subject.kind is not SourceKind.RTL:
            return Measurement()

        netlist = yosys.synthesise(subject.sources, subject.top, context, data=subject.bench.data)
        lut_by_unit = dict.fromkeys(subject.units.values(), 0)
        for instance, unit in subject.units.items():
            lut_by_unit[unit] += int(netlist.lut_by_instance.get(instance, 0))
        area_by_unit = subject.area_figures(int(netlist.area["lut"]), lut_by_unit)
        if subject.adapter:
            adapter = yosys.synthesise(subject.adapter.sources, subject.adapter.top, context).area
            area_by_unit |= {
                "adapter_lut": int(adapter["lut"]),
                "adapter_bram36": adapter["bram36"],
            }
        shortage = overflow(settings.part, netlist.area)
        return Measurement(
            status=Status.DOES_NOT_FIT if shortage else Status.OK,
            reason=shortage,
            figures={**netlist.area, **area_by_unit, "mhz": netlist.mhz},
            area_basis=Basis.YOSYS,
            mhz_basis=Basis.ESTIMATED if netlist.mhz else None,
            tool=context.toolbox.require(YOSYS).version,
        )

    def recipe(
        self, kind: SourceKind, parameters: Mapping[str, Value], settings: OpenSettings
    ) -> dict[str, str]:
        """Return the version of Yosys, its script, and the code that reads its netlist."""
        if kind is not SourceKind.RTL:
            return {}
        tool = Toolbox().require(YOSYS)
        job = yosys.synthesis_job({}, "top", tool, without=["left_out"])
        return {
            "tool": tool.version,
            "script": script_commands(job.files[yosys.SCRIPT].decode()),
            "area costs": python_statements(series7_area),
            "clock estimator": python_statements(series7_timing),
        }
