"""The exact check of a small masked circuit, against one probe that sees glitches and transitions.

A glitch can show any input of the logic before a net, and a transition shows two cycles at once. So
a probe sees all the registers and inputs in a net's cone, in two successive cycles. What it sees
must have one joint distribution for all secrets. That is checked by trying every mask.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hqcdse.base.errors import InputError
from hqcdse.simulation.gates import ONE, Gate, GateNetlist

MOST_VARIABLES = 24  # the input bits that one probe may depend on
_MOST_SEEN = 64

Variable = tuple[int, int]  # an input's net, and a cycle
Table = NDArray[np.uint8]  # a bit for each assignment of the variables, packed into bytes


@dataclass(frozen=True, kw_only=True)
class Stimulus:
    """What a circuit's inputs are. Its registers start at zero."""

    masked: Sequence[str]  # ports whose upper half is the second share of the lower one
    random: Sequence[str]  # ports that are uniform, and fresh in every cycle
    public: Mapping[str, int] = field(default_factory=dict)  # any other input is zero
    cycles: int  # probes watch every pair of successive cycles below this
    holds_shares: bool = False  # the masked inputs keep their shares, and get no new ones


def leaking_nets(netlist: GateNetlist, stimulus: Stimulus) -> list[str]:
    """Name the registers and outputs at whose input a probe learns something about a secret."""
    circuit = _UnrolledCircuit(netlist, stimulus)
    leaking = []
    for name, cone in circuit.probes():
        for cycle in range(1, stimulus.cycles):
            seen = [(net, each) for net in sorted(cone) for each in (cycle - 1, cycle)]
            if not circuit.is_independent(seen, name):
                leaking.append(name)
                break
    return leaking


class _UnrolledCircuit:
    """Gives each net in each cycle as a function of the inputs up to then."""

    def __init__(self, netlist: GateNetlist, stimulus: Stimulus) -> None:
        if netlist.memories:
            raise InputError("the exact check takes no circuit that has a memory")
        self._netlist = netlist
        self._holds_shares = stimulus.holds_shares
        self._gates = {gate.output: gate for gate in netlist.gates}
        self._flip_flops = {gate.output: gate for gate in netlist.flip_flops}
        self._random = {net for port in stimulus.random for net in netlist.ports[port]}
        self._second_share: dict[int, int] = {}
        for port in stimulus.masked:
            nets = netlist.ports[port]
            half = len(nets) // 2
            self._second_share |= dict(zip(nets[:half], nets[half:], strict=True))
        self._shares = {*self._second_share, *self._second_share.values()}
        self._ones = {ONE}
        for port, value in stimulus.public.items():
            self._ones |= {net for bit, net in enumerate(netlist.ports[port]) if value >> bit & 1}
        self._cone = cache(self._find_cone)
        self._support = cache(self._find_support)

    def probes(self) -> Iterator[tuple[str, frozenset[int]]]:
        """Yield the cones that end at a register or a port. Every other cone lies within one."""
        for gate in self._flip_flops.values():
            inputs = [gate.select, gate.high] if gate.select == ONE else _inputs_of(gate)
            cone = frozenset().union(*(self._cone(net) for net in inputs))
            yield self._netlist.name_of(gate.output, gate.scope), cone
        for port, nets in self._netlist.ports.items():
            for bit, net in enumerate(nets):
                yield f"{port}[{bit}]", self._cone(net)

    def is_independent(self, seen: Sequence[Variable], probe: str) -> bool:
        """Say whether these nets in these cycles have the same distribution for all secrets."""
        support = frozenset().union(*(self._support(*each) for each in seen))
        # A secret can matter only if both of its shares do.
        secrets = [
            (net, cycle)
            for net, cycle in sorted(support)
            if net in self._second_share and (self._second_share[net], cycle) in support
        ]
        if not secrets:
            return True
        if len(support) > MOST_VARIABLES:
            raise InputError(
                f"a probe at {probe} depends on {len(support)} input bits, "
                f"and the exact check takes at most {MOST_VARIABLES}"
            )

        # The secrets are the highest bits of an assignment's number.
        variables = [*sorted(support.difference(secrets)), *secrets]
        numbers = np.arange(2 ** len(variables), dtype=np.uint32)
        tables = {
            variable: np.packbits((numbers >> place).astype(np.uint8) & 1)
            for place, variable in enumerate(variables)
        }
        for net, cycle in secrets:
            tables[net, cycle] = tables[net, cycle] ^ tables[self._second_share[net], cycle]

        if len(seen) > _MOST_SEEN:
            raise InputError(f"a probe at {probe} sees more than {_MOST_SEEN} bits")
        views = np.zeros(len(numbers), np.uint64)
        for place, each in enumerate(seen):
            bits = np.unpackbits(self._table(*each, tables), count=len(numbers))
            views |= bits.astype(np.uint64) << np.uint64(place)
        by_secret = np.sort(views.reshape(2 ** len(secrets), -1), axis=1)
        return bool((by_secret == by_secret[0]).all())

    def _find_cone(self, net: int) -> frozenset[int]:
        if net not in self._gates:
            return frozenset({net})
        return frozenset().union(*(self._cone(each) for each in _inputs_of(self._gates[net])))

    def _variable(self, net: int, cycle: int) -> Variable | None:
        if net in self._shares:
            return net, 0 if self._holds_shares else cycle
        return (net, cycle) if net in self._random else None

    def _driver(self, net: int, cycle: int) -> tuple[Gate, int] | None:
        """Return the gate that gives a net in a cycle, and the cycle in which it is evaluated."""
        if net in self._gates:
            return self._gates[net], cycle
        if net in self._flip_flops and cycle > 0:
            gate = self._flip_flops[net]
            # Without an enable, a register does not depend on its own past.
            return gate._replace(low=ONE) if gate.select == ONE else gate, cycle - 1
        return None

    def _find_support(self, net: int, cycle: int) -> frozenset[Variable]:
        if variable := self._variable(net, cycle):
            return frozenset({variable})
        driver = self._driver(net, cycle)
        if driver is None:
            return frozenset()
        gate, earlier = driver
        return frozenset().union(*(self._support(each, earlier) for each in _inputs_of(gate)))

    def _table(self, net: int, cycle: int, tables: dict[Variable, Table]) -> Table:
        key = self._variable(net, cycle) or (net, cycle)
        if key not in tables:
            driver = self._driver(net, cycle)
            if driver is None:
                any_table = next(iter(tables.values()))
                tables[key] = np.full_like(any_table, 0xFF if net in self._ones else 0)
            else:
                gate, earlier = driver
                select, low, high = (
                    self._table(each, earlier, tables) for each in _inputs_of(gate)
                )
                tables[key] = (select & (~high if gate.inverts else high)) | (~select & low)
        return tables[key]


def _inputs_of(gate: Gate) -> list[int]:
    return [gate.select, gate.low, gate.high]
