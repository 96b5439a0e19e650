"""The ports that a user's block must have, and the check that it has just those."""

from collections.abc import Collection, Mapping, Sequence

from hqcdse.base.errors import InputError, nearest_name
from hqcdse.designs.blocks.contract import CLOCK, RESET, Contract, Port, input_port, output_port
from hqcdse.designs.blocks.poly_mult.dimensions import Dimensions
from hqcdse.designs.user.rendering import parse

_DENSE_RAM = "ram_"  # Starts the name of each port to the multiplier's RAM outside.


def without_dense_ram(contract: Contract) -> list[Port]:
    """Return the ports of a block that has no use for the multiplier's RAM outside."""
    return [port for port in contract.ports if not port.name.startswith(_DENSE_RAM)]


def contract_ports(contract: Contract, declared: Collection[str]) -> list[Port]:
    """Return the ports that a block with these `declared` ones must have to keep a contract."""
    if any(name.startswith(_DENSE_RAM) for name in declared):
        return list(contract.ports)
    return without_dense_ram(contract)


def ram_ports(size: Dimensions) -> list[Port]:
    """Return the ports of a multiplier with `interface: ram`."""
    positions = size.lanes * size.position_bits
    return [
        CLOCK,
        RESET,
        input_port("start_i", "High for one cycle, once both operands are in their RAMs."),
        input_port("weight_i", "The number of positions, which holds.", width=size.weight_bits),
        output_port("done_o", "The product is written. It may be a pulse, or hold until a start."),
        output_port("dense_addr_o", "A word of the dense operand.", width=size.word_bits),
        input_port("dense_data_i", "That word, one cycle later.", width=size.width),
        output_port("sparse_addr_o", "A row of positions.", width=size.term_bits),
        input_port("sparse_data_i", "That row, one cycle later.", width=positions),
        output_port("product_write_o", "Write a word of the product."),
        output_port("product_addr_o", "The word's number.", width=size.word_bits),
        output_port("product_data_o", "Bits from n upwards are zero.", width=size.width),
    ]


def check_ports(sources: Mapping[str, str], top: str, wanted: Sequence[Port]) -> None:
    """Raise InputError for the first port that is missing, is extra, or has another shape."""
    found = parse(sources).ports(top)
    extra = [name for name in found if name not in {port.name for port in wanted}]
    for port in wanted:
        if port.name not in found:
            near = nearest_name(port.name, extra)
            hint = f"; it has {near} instead" if near else ""
            raise InputError(f"{top} has no {port.direction} {port.name}{hint}")
        direction, width = found[port.name]
        if direction != port.direction:
            raise InputError(
                f"{port.name} of {top} is an {direction}, and must be an {port.direction}"
            )
        if width != port.width:
            raise InputError(f"{port.name} of {top} has {width} bits, and must have {port.width}")
    if extra:
        raise InputError(f"{top} has a port {extra[0]}, which its contract lacks")
