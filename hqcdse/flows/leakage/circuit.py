"""Orders a netlist into the steps of one clock cycle, in the form that the simulator reads."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import NamedTuple

from hqcdse.base.job import JobError
from hqcdse.simulation.gates import ONE, ZERO, Gate, GateNetlist, Memory, MemoryPort

ROOT = "sim_top"
CLOCK = "aclk"

# The RTL marks two kinds of signal with these attributes.
_RANDOMNESS_MARK = "fresh_randomness"
_REVEALED_MARK = "revealed"

# The simulator drives these, and reads those. It knows them by their order.
_INPUTS = ("aresetn", "m_axis_tready", "s_axis_tvalid", "s_axis_tlast", "s_axis_tdata")
_OUTPUTS = ("s_axis_tready", "m_axis_tvalid", "m_axis_tlast", "m_axis_tdata")

# The flags of a step.
_INVERTS = 1
_IS_RANDOM = 2
_IS_REVEALED = 4

UNTESTED = 0  # the unit of the wrapper's nets; the design's units are numbered from 1
_LOOP_INDEX = re.compile(r"\[\d+\]")


@dataclass(frozen=True, kw_only=True)
class Circuit:
    """A design in its wrapper. Each step computes one net, whose value and toggles are tested."""

    numbers: list[int]  # the simulator's input file
    units: list[str]  # from unit 1 on
    step_units: list[int]
    step_names: list[str]

    @property
    def tested_nets(self) -> int:
        """The number of nets that lie in the design."""
        return sum(unit != UNTESTED for unit in self.step_units)

    def stored(self) -> bytes:
        """Return the circuit as a file for the cache."""
        return json.dumps(asdict(self)).encode()

    @staticmethod
    def restored(stored: bytes) -> "Circuit":
        """Read what `stored` wrote."""
        return Circuit(**json.loads(stored))


class _Read(NamedTuple):
    memory: int
    port: MemoryPort


def circuit_of(netlist: GateNetlist, *, top: str, unit_paths: Iterable[str]) -> Circuit:
    """Order a netlist. `unit_paths` names any units that lie below an instance of the top."""
    order = _Order(netlist)
    namer = _UnitNamer(netlist.instances, top, unit_paths)
    scopes = {step.scope for step in order.steps}
    unit_of_scope = {scope: namer.unit_of(scope) for scope in scopes}
    units = sorted({unit for unit in unit_of_scope.values() if unit is not None})
    if not units:
        raise JobError(f"{top} has no gates that reach an output")
    unit_numbers = {None: UNTESTED} | {unit: number for number, unit in enumerate(units, start=1)}
    step_units = [unit_numbers[unit_of_scope[step.scope]] for step in order.steps]
    names = [netlist.name_of(step.output, step.scope) for step in order.steps]
    return Circuit(
        numbers=order.numbers(step_units),
        units=units,
        step_units=step_units,
        step_names=[namer.within_design(name) for name in names],
    )


class _UnitNamer:
    """Tells which instance of the design's top module a place belongs to."""

    def __init__(self, instances: Mapping[str, str], top: str, unit_paths: Iterable[str]) -> None:
        self._top = top
        self._designs = [path for path, module in instances.items() if module == top]
        self._instances = instances
        self._unit_paths = set(unit_paths)

    def unit_of(self, scope: str) -> str | None:
        """Return the unit's name, or None for a place in the wrapper."""
        for design in self._designs:
            if f"{scope}.".startswith(f"{design}."):
                return self._unit_below(design, scope.removeprefix(design).split(".")[1:])
        return None

    def _unit_below(self, design: str, names: list[str]) -> str:
        paths = [".".join(names[:length]) for length in range(1, len(names) + 1)]
        for path in paths:
            if path in self._unit_paths:
                return path
        for path in paths:
            if f"{design}.{path}" in self._instances:
                return _LOOP_INDEX.sub("", path)
        return self._top

    def within_design(self, name: str) -> str:
        """Let a name start at the design's top module, and not at the wrapper."""
        for design in self._designs:
            if name.startswith((f"{design}.", f"{design}:")):
                return self._top + name.removeprefix(design)
        return name


class _Order:
    """The flip-flops, which take the values of the cycle before, and then the gates.

    Step i writes slot i of the simulator's values. The slots after those hold the constants, the
    inputs, and what the memories give.
    """

    def __init__(self, netlist: GateNetlist) -> None:
        self._netlist = netlist
        self._spare_net = -1  # Yosys has no negative nets.
        self._raw_data: dict[int, int] = {}
        self._drivers: dict[int, Gate | _Read] = {gate.output: gate for gate in netlist.gates}
        for index, memory in enumerate(netlist.memories):
            for port in memory.reads:
                self._add_read(_Read(index, port), memory.scope)

        self._flip_flops = list(self._updatable_in_place(netlist.flip_flops))
        self.steps = list(self._flip_flops)
        self._reads: list[tuple[int, _Read]] = []  # each with the number of steps before it
        self._placed: set[int] = set()
        for net in self._ends():
            self._place(net)

    def _new_net(self) -> int:
        self._spare_net -= 1
        return self._spare_net

    def _add_read(self, read: _Read, scope: str) -> None:
        """Put a buffer after each bit that is read, since only steps are tested."""
        for net in read.port.data:
            raw = self._raw_data[net] = self._new_net()
            self._drivers[raw] = read
            self._drivers[net] = Gate(net, ONE, ZERO, raw, False, scope)

    def _updatable_in_place(self, flip_flops: list[Gate]) -> Iterator[Gate]:
        """Give a flip-flop a buffer, where it reads one that has been updated before it."""
        updated: set[int] = set()
        for flip_flop in flip_flops:
            inputs = {}
            for pin, net in (("select", flip_flop.select), ("high", flip_flop.high)):
                inputs[pin] = net
                if net in updated:
                    buffer = inputs[pin] = self._new_net()
                    self._drivers[buffer] = Gate(buffer, ONE, ZERO, net, False, "")
            updated.add(flip_flop.output)
            yield flip_flop._replace(select=inputs["select"], high=inputs["high"])

    def _ends(self) -> Iterator[int]:
        """Yield the nets that must be known at the end of a cycle."""
        for flip_flop in self._flip_flops:
            yield from (flip_flop.select, flip_flop.high)
        for memory in self._netlist.memories:
            for port in memory.writes:
                yield from (*port.address, *port.data, *port.enable)
        for name in _OUTPUTS:
            yield from self._netlist.ports[name]

    def _place(self, end: int) -> None:
        """Place a net after all that it depends on. Going depth first keeps neighbours close."""
        path = [end]
        entered = {end}
        while path:
            net = path[-1]
            driver = self._drivers.get(net)
            if driver is None or net in self._placed:
                path.pop()
            elif (missing := self._missing_input(driver)) is not None:
                if missing in entered:
                    raise JobError("the design has a combinational loop")
                entered.add(missing)
                path.append(missing)
            elif isinstance(driver, Gate):
                self.steps.append(driver)
                self._placed.add(net)
            else:
                self._reads.append((len(self.steps), driver))
                self._placed.update(self._raw_data[bit] for bit in driver.port.data)

    def _missing_input(self, driver: Gate | _Read) -> int | None:
        if isinstance(driver, Gate):
            inputs = [driver.select, driver.low, driver.high]
        else:
            inputs = driver.port.address
        for net in inputs:
            if net in self._drivers and net not in self._placed:
                return net
        return None

    def numbers(self, step_units: list[int]) -> list[int]:
        """Write the file that `Circuit` in circuit.hpp reads. A list starts with its length."""
        netlist = self._netlist
        slots = {step.output: slot for slot, step in enumerate(self.steps)}

        def slots_of(nets: Iterable[int]) -> list[int]:
            return [slots.setdefault(net, len(slots)) for net in nets]

        def listed(nets: Iterable[int]) -> list[int]:
            found = slots_of(nets)
            return [len(found), *found]

        random = netlist.marked(_RANDOMNESS_MARK)
        revealed = netlist.marked(_REVEALED_MARK)
        numbers = [len(self._flip_flops), len(self.steps)]
        for step, unit in zip(self.steps, step_units, strict=True):
            flags = _INVERTS if step.inverts else 0
            if step.output in random:
                flags |= _IS_RANDOM
            if step.output in revealed:
                flags |= _IS_REVEALED
            numbers += [*slots_of([step.select, step.low, step.high]), flags, unit]

        numbers += listed([ONE, *netlist.starting_high()])
        for name in (*_INPUTS, *_OUTPUTS):
            numbers += listed(netlist.ports[name])

        numbers.append(len(netlist.memories))
        for memory in netlist.memories:
            numbers += [memory.width, memory.depth, memory.first_address]
            numbers += _ones_of(memory)
            numbers.append(len(memory.writes))
            for port in memory.writes:
                numbers += listed(port.address) + listed(port.data) + listed(port.enable)

        numbers.append(len(self._reads))
        for steps_before, read in self._reads:
            raw_data = [self._raw_data[bit] for bit in read.port.data]
            numbers += [steps_before, read.memory, *listed(read.port.address), *listed(raw_data)]
        return [len(slots), *numbers]


def _ones_of(memory: Memory) -> list[int]:
    """List the bits of a memory that are one at the start."""
    digits = reversed(f"{memory.contents:b}")
    ones = [place for place, digit in enumerate(digits) if digit == "1"]
    return [len(ones), *ones]
