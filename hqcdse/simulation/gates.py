"""RTL as simple gates, flip-flops and whole memories, each of which knows its place in the RTL."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from hqcdse.base.hdl_sources import compiled
from hqcdse.base.job import Files, Job, JobError
from hqcdse.base.templates import render
from hqcdse.execution.tools import Tool
from hqcdse.execution.yosys_job import yosys_job

SCRIPT = "gates.ys"
NETLIST = "gates.json"

# Yosys numbers the other nets from 2.
ZERO = 0
ONE = 1

_FLATTENED = "$flatten"
_MADE_UP_NAME = re.compile(r"\.?\$.*")


class Gate(NamedTuple):
    """Every gate is a multiplexer, whose input `high` may be inverted.

    So is a flip-flop: its enable selects between its own output and its input.
    """

    output: int
    select: int
    low: int
    high: int
    inverts: bool
    scope: str  # the path of the instance that it lies in


@dataclass(frozen=True, kw_only=True)
class MemoryPort:
    """The nets of one port, lowest bit first."""

    address: list[int]
    data: list[int]
    enable: list[int]  # one for each bit that is written; a port that reads has none


@dataclass(frozen=True, kw_only=True)
class Memory:
    """A memory that is written at the clock's edge, and read within the cycle."""

    scope: str
    width: int
    depth: int
    first_address: int
    contents: int  # at the start, with the first word lowest
    reads: list[MemoryPort]
    writes: list[MemoryPort]


def gates_job(
    sources: Mapping[str, str],
    yosys: Tool,
    *,
    root: str,
    top: str,
    maps_to_luts: bool = False,
    data: Files | None = None,
) -> Job:
    """Plan the synthesis of the module `root`, which is the design `top` or has it inside."""
    script = render(
        "flows/leakage/gates.ys",
        sources=compiled(sources),
        root=root,
        top=top,
        maps_to_luts=maps_to_luts,
    )
    return yosys_job(yosys, {**sources, SCRIPT: script}, script=SCRIPT, output=NETLIST, data=data)


class GateNetlist:
    """The netlist that a `gates_job` wrote."""

    def __init__(self, netlist: bytes, *, root: str, clock: str) -> None:
        self._module = json.loads(netlist)["modules"][root]
        self.ports = {name: _nets(port["bits"]) for name, port in self._module["ports"].items()}
        self._clock = self.ports.get(clock)
        self.gates: list[Gate] = []
        self.flip_flops: list[Gate] = []
        self.memories: list[Memory] = []
        self.instances: dict[str, str] = {}  # the module of each, by its path
        for name, cell in self._module["cells"].items():
            self._add(name, cell)

    def marked(self, attribute: str) -> set[int]:
        """Return the nets of the signals that have this attribute in the RTL."""
        nets: set[int] = set()
        for signal in self._module["netnames"].values():
            if attribute in signal["attributes"]:
                nets.update(_nets(signal["bits"]))
        return nets

    def starting_high(self) -> Iterator[int]:
        """Yield the flip-flops' nets whose initial value is one."""
        for signal in self._module["netnames"].values():
            initial = signal["attributes"].get("init", "")
            for net, digit in zip(_nets(signal["bits"]), reversed(initial), strict=False):
                if digit == "1":
                    yield net

    def name_of(self, net: int, scope: str) -> str:
        """Name a net as the RTL does in the instance that drives it, or else say where it lies."""
        names = self._names.get(net, [])
        for name in names:
            if name.startswith(f"{scope}."):
                return name
        return names[0] if names else f"{scope}: a gate"

    @cached_property
    def _names(self) -> dict[int, list[str]]:
        """The names of each net, with the shortest first."""
        names: dict[int, list[str]] = {}
        for name in sorted(self._module["netnames"], key=len):
            signal = self._module["netnames"][name]
            if signal["hide_name"] or "$" in name:
                continue
            nets = _nets(signal["bits"])
            for index, net in enumerate(nets, start=signal.get("offset", 0)):
                names.setdefault(net, []).append(f"{name}[{index}]" if len(nets) > 1 else name)
        return names

    def _add(self, name: str, cell: dict[str, Any]) -> None:
        kind = cell["type"]
        if kind == "$scopeinfo":
            attributes = cell["attributes"]
            module = attributes.get("module_hdlname", attributes.get("module", ""))
            self.instances[name] = module.lstrip("\\")
            return

        scope = _scope_of(name)
        pins = {pin: _nets(bits) for pin, bits in cell["connections"].items()}
        if kind == "$mem_v2":
            self._check_clock(pins["WR_CLK"], scope)
            if "0" in cell["parameters"]["WR_CLK_POLARITY"]:
                raise _other_clock(scope)
            self.memories.append(_memory(cell["parameters"], pins, scope))
        elif kind in ("$_DFF_P_", "$_DFFE_PP_"):
            self._check_clock(pins["C"], scope)
            (output,), (data,), (enable,) = pins["Q"], pins["D"], pins.get("E", [ONE])
            self.flip_flops.append(Gate(output, enable, output, data, False, scope))
        else:
            self.gates.append(_gate(kind, pins, scope))

    def _check_clock(self, nets: list[int], scope: str) -> None:
        if any([net] != self._clock for net in nets):
            raise _other_clock(scope)


def _other_clock(scope: str) -> JobError:
    return JobError(f"{scope} is not clocked by the rising edge of the design's one clock")


def _nets(bits: list[int | str]) -> list[int]:
    """Read Yosys's bits, in which a constant is text. An undefined one counts as zero."""
    return [bit if isinstance(bit, int) else int(bit == "1") for bit in bits]


def _scope_of(cell_name: str) -> str:
    """Return the path of the instance that a cell was flattened out of."""
    if cell_name.startswith(_FLATTENED):
        return _MADE_UP_NAME.sub("", cell_name.removeprefix(_FLATTENED)).replace("\\", "")
    if cell_name.startswith("$"):
        return ""
    path, _, _ = cell_name.rpartition(".")
    return path


def _gate(kind: str, pins: dict[str, list[int]], scope: str) -> Gate:
    if kind not in ("$_NOT_", "$_AND_", "$_OR_", "$_XOR_", "$_MUX_"):
        raise JobError(f"{scope} has a latch or a cell {kind}, which cannot be simulated as gates")
    (output,), (first,) = pins["Y"], pins["A"]
    if kind == "$_NOT_":
        return Gate(output, first, ONE, ZERO, False, scope)
    (second,) = pins["B"]
    if kind == "$_AND_":
        return Gate(output, first, ZERO, second, False, scope)
    if kind == "$_OR_":
        return Gate(output, first, second, ONE, False, scope)
    if kind == "$_XOR_":
        return Gate(output, first, second, second, True, scope)
    return Gate(output, pins["S"][0], first, second, False, scope)


def _memory(parameters: dict[str, str], pins: dict[str, list[int]], scope: str) -> Memory:
    def number(name: str) -> int:
        return int(parameters[name].replace("x", "0") or "0", 2)

    def part(pin: str, port: int, size: int) -> list[int]:
        return pins[pin][port * size : (port + 1) * size]

    width, address_bits = number("WIDTH"), number("ABITS")
    reads = [
        MemoryPort(
            address=part("RD_ADDR", port, address_bits),
            data=part("RD_DATA", port, width),
            enable=[],
        )
        for port in range(number("RD_PORTS"))
    ]
    writes = [
        MemoryPort(
            address=part("WR_ADDR", port, address_bits),
            data=part("WR_DATA", port, width),
            enable=part("WR_EN", port, width),
        )
        for port in range(number("WR_PORTS"))
    ]
    return Memory(
        scope=scope,
        width=width,
        depth=number("SIZE"),
        first_address=number("OFFSET"),
        contents=number("INIT"),
        reads=reads,
        writes=writes,
    )
