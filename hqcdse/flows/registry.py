"""Every flow, by name."""

from typing import Any

from hqcdse.base.errors import choose
from hqcdse.base.subject import SourceKind
from hqcdse.flows.arm import ArmFlow
from hqcdse.flows.asic.flow import AsicFlow
from hqcdse.flows.bambu.flow import BambuFlow
from hqcdse.flows.flow import Flow
from hqcdse.flows.leakage.flow import LeakageFlow
from hqcdse.flows.nextpnr.flow import NextpnrFlow
from hqcdse.flows.open_flow import OpenFlow
from hqcdse.flows.vitis_hls import VitisHlsFlow
from hqcdse.flows.vivado import VivadoFlow
from hqcdse.results.figures import register_figures

FLOWS: dict[str, Flow[Any]] = {}


def register_flow(flow: Flow[Any]) -> None:
    """Let configs name a flow and its keys, and let reports know its figures."""
    if flow.name in FLOWS:
        raise ValueError(f"there is already a flow named {flow.name}")
    register_figures(flow.figures)
    FLOWS[flow.name] = flow


def find_flow(name: str) -> Flow[Any]:
    """Return the flow of this name, or raise InputError."""
    return FLOWS[choose("flow", name, FLOWS)]


def flows_for(kind: SourceKind) -> dict[str, Flow[Any]]:
    """Return the flows that take a kind of source, by name. The default comes first."""
    accepting = [flow for flow in FLOWS.values() if kind in flow.accepts]
    accepting.sort(key=lambda flow: kind not in flow.default_for)
    return {flow.name: flow for flow in accepting}


def flows_by_key() -> dict[str, list[str]]:
    """Return each config key that any flow has, with the names of the flows that have it."""
    names: dict[str, list[str]] = {}
    for flow in FLOWS.values():
        for key in flow.Settings.model_fields:
            names.setdefault(key, []).append(flow.name)
    return names


register_flow(OpenFlow())
register_flow(NextpnrFlow())
register_flow(AsicFlow())
register_flow(LeakageFlow())
register_flow(VivadoFlow())
register_flow(VitisHlsFlow())
register_flow(BambuFlow())
register_flow(ArmFlow())
