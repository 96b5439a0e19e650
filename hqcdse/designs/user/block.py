"""A user's module as a block: inside a shell that has the name and the ports of ours."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from hqcdse.base.subject import Value
from hqcdse.designs.blocks.block import Block
from hqcdse.designs.blocks.contract import CLOCK, RESET, Contract, Direction, Port
from hqcdse.designs.blocks.poly_mult.unit import Multiplier
from hqcdse.designs.design import ram_source, rtl
from hqcdse.designs.user.design import Folder
from hqcdse.designs.user.kinds import Kind
from hqcdse.designs.user.ports import check_ports, contract_ports, ram_ports, without_dense_ram
from hqcdse.designs.user.rendering import render_templates, with_defaults
from hqcdse.schemes.model import Kem

RAM_ADAPTER = "hqc_ram_adapter"
ADDEND_PORT = "add_i"

# hqc_addend_adapter stands between the core and the multiplier on these ports.
_PASSED_THROUGH_ADDEND = (
    *("start_valid_i", "start_ready_o", "weight_i"),
    *("product_valid_o", "product_ready_i", "product_data_o"),
    *("sparse_read_o", "sparse_row_o"),
)


@dataclass(frozen=True)
class _Instance:
    module: str
    name: str
    connections: dict[str, str]  # by port


@dataclass(frozen=True, kw_only=True)
class OwnBlock:
    """A user's block at one design point. `ours` is our block of the same task and ports."""

    kind: Kind
    folder: Folder
    values: Mapping[str, Value]  # of its parameters
    scheme: Kem
    ours: Block[Any]

    @property
    def contract(self) -> Contract:
        """The ports of the shell, its handshakes and their rules."""
        return self.ours.contract

    def timing(self) -> Any:
        """Return our block's cycle counts. They only choose the order of a core's instructions."""
        return self.ours.timing()

    def sources(self) -> dict[str, str]:
        """Return all the RTL by file name, in compile order."""
        return self.own_sources() | self.shell_sources()

    def own_sources(self) -> dict[str, str]:
        """Return the user's files, with this point's values as the top module's defaults."""
        given = {name: value for name, value in self.values.items() if value is not None}
        values = given | self.kind.facts(self.ours)
        folder = self.folder
        files = render_templates(
            folder.sources, folder=folder.path, values=values, scheme=self.scheme
        )
        return with_defaults(files, folder.top, values, folder.spellings)

    def check_ports(self) -> None:
        """Raise InputError unless the user's module has the ports that the shell connects."""
        check_ports(self.own_sources(), self.folder.top, self.own_ports())

    def own_ports(self) -> list[Port]:
        """Return the ports that the user's module must have."""
        if self.folder.has_ram_interface:
            return ram_ports(self._multiplier)
        contract = self._without_addend.contract if self._lacks_addend else self.contract
        return contract_ports(contract, self.folder.port_names)

    def ram_adapter_sources(self) -> dict[str, str]:
        """Return the files of the adapter for `interface: ram`."""
        adapter = rtl(
            "user/ram_adapter",
            size=self._multiplier,
            outer_ports=_signals(without_dense_ram(self._without_addend.contract)),
            ram_ports=_signals(self.own_ports()),
        )
        return ram_source("block") | {f"{RAM_ADAPTER}.sv": adapter}

    def shell_sources(self) -> dict[str, str]:
        """Return the shell, its adapters, and the modules of ours that are used beside it."""
        sources: dict[str, str] = {}
        if isinstance(self.ours, Multiplier):
            sources |= self.ours.outer_ram_sources()
        if self._lacks_addend:
            adapter = rtl("user/addend_adapter", size=self.ours)
            sources |= ram_source("block") | {"hqc_addend_adapter.sv": adapter}
        if self.folder.has_ram_interface:
            sources |= self.ram_adapter_sources()
        return sources | {f"{self.contract.module}.sv": self._shell()}

    def _shell(self) -> str:
        """Connect the shell's ports to the user's module, through the adapters that it needs."""
        wires = {port.name: port.name for port in self.contract.ports}  # by the port that they feed
        inner_wires: list[Port] = []
        instances = []

        if self._lacks_addend:
            passed = [self.contract.port(name) for name in _PASSED_THROUGH_ADDEND]
            inner_wires += [replace(port, name=f"inner_{port.name}") for port in passed]
            names = [CLOCK.name, RESET.name, ADDEND_PORT, "addend_data_i"]
            names += [port.name for port in (*passed, *inner_wires)]
            instances.append(
                _Instance("hqc_addend_adapter", "u_addend", {name: name for name in names})
            )
            wires |= {name: f"inner_{name}" for name in _PASSED_THROUGH_ADDEND}

        if self.folder.has_ram_interface:
            outer = without_dense_ram(self._without_addend.contract)
            connections = {port.name: wires[port.name] for port in outer}
            for port in _signals(self.own_ports()):
                inner_wires.append(replace(port, name=f"ram_{port.name}"))
                wires[port.name] = connections[f"ram_{port.name}"] = f"ram_{port.name}"
            instances.append(_Instance(RAM_ADAPTER, "u_rams", connections))

        own = {port.name: wires[port.name] for port in self.own_ports()}
        left_out = set(self.contract.ports) - set(without_dense_ram(self.contract))
        return rtl(
            "user/shell",
            top=self.folder.top,
            contract=self.contract,
            inner_wires=inner_wires,
            instances=[*instances, _Instance(self.folder.top, "u_own", own)],
            undriven=sorted(
                port.name
                for port in left_out
                if port.direction is Direction.OUTPUT and port.name not in own
            ),
            awaited_result="done_o" if self.folder.has_ram_interface else None,
            patience=self.folder.cycle_limit // 2,
        )

    @property
    def _multiplier(self) -> Multiplier:
        assert isinstance(self.ours, Multiplier), "only a multiplier has adapters"
        return self.ours

    @property
    def _without_addend(self) -> Multiplier:
        return replace(self._multiplier, addends=0)

    @property
    def _lacks_addend(self) -> bool:
        """Whether a core wants a sparse vector added, and the user's multiplier cannot do it."""
        is_wanted = isinstance(self.ours, Multiplier) and self.ours.addends > 0
        return is_wanted and ADDEND_PORT not in self.folder.port_names


def _signals(ports: list[Port]) -> list[Port]:
    return [port for port in ports if port not in (CLOCK, RESET)]
