"""The multiplier's ports and rules."""

from hqcdse.designs.blocks.contract import (
    BlockKind,
    Channel,
    Contract,
    MemoryRead,
    Party,
    Rule,
    Strobe,
    input_port,
    output_port,
)
from hqcdse.designs.blocks.poly_mult.dimensions import Dimensions


def multiplier_contract(size: Dimensions) -> Contract:
    """Return the contract of a multiplier of these dimensions."""
    return Contract(
        kind=BlockKind.POLY_MULT,
        module="hqc_poly_mult",
        channels=(_dense(size), _start(size), _product(size)),
        strobes=(_dense_ram_write(size),),
        memory_reads=(_sparse_ram_read(size), _dense_ram_read(size)),
        rules=_rules(size),
    )


def _dense(size: Dimensions) -> Channel:
    meaning = "The next bytes, first byte lowest, with zeros after the last byte."
    return Channel(
        name="dense",
        sender=Party.ENVIRONMENT,
        meaning="The dense operand, which must be given again for each product.",
        payload=(input_port("dense_data_i", meaning, width=size.grain),),
        holds_until_ready=False,
        words=size.input_words,
    )


def _start(size: Dimensions) -> Channel:
    payload = [input_port("weight_i", "The number of positions.", width=size.weight_bits)]
    if size.addends:
        payload.append(input_port("add_i", "Add the second sparse vector to the product."))
    return Channel(
        name="start",
        sender=Party.ENVIRONMENT,
        meaning="Starts a product. It is accepted once the dense operand is loaded.",
        payload=tuple(payload),
        holds_until_ready=False,
        words=1,
    )


def _product(size: Dimensions) -> Channel:
    return Channel(
        name="product",
        sender=Party.BLOCK,
        meaning="The product, lowest word first.",
        payload=(
            output_port("product_last_o", "This is the last word."),
            output_port("product_data_o", "Bits from n upwards are zero.", width=size.width),
        ),
        holds_until_ready=True,
        last="product_last_o",
        words=size.words,
    )


def _sparse_ram_read(size: Dimensions) -> MemoryRead:
    row_bits = size.lanes * size.position_bits
    data = [input_port("sparse_data_i", "One position for each lane.", width=row_bits)]
    if size.addends:
        data.append(input_port("addend_data_i", "The same row of the addend.", width=row_bits))
    return MemoryRead(
        name="sparse",
        enable=output_port("sparse_read_o", "Read a row of the sparse operand's positions."),
        address=output_port("sparse_row_o", "The row to read.", width=size.term_bits),
        data=tuple(data),
    )


def _dense_ram_write(size: Dimensions) -> Strobe:
    meaning = "Write the dense operand's RAM. There is one bit for each column."
    return Strobe(
        name="ram_write",
        enable=output_port("ram_write_o", meaning, width=size.columns),
        payload=(
            output_port("ram_write_row_o", "The row to write.", width=size.row_bits),
            output_port("ram_write_data_o", "One column of that row.", width=size.grain),
        ),
    )


def _dense_ram_read(size: Dimensions) -> MemoryRead:
    return MemoryRead(
        name="ram_read",
        enable=output_port("ram_read_o", "Read a row of the dense operand's RAM."),
        address=output_port("ram_read_row_o", "The row to read.", width=size.row_bits),
        data=(input_port("ram_read_data_i", "That row.", width=size.row_width),),
    )


def _rules(size: Dimensions) -> tuple[Rule, ...]:
    return (
        Rule(
            name="weight_out_of_range",
            party=Party.ENVIRONMENT,
            meaning=f"The weight is from 1 to {size.weight}.",
            invariant="!(start_valid_i && start_ready_o) "
            f"|| (weight_i != 0 && weight_i <= {size.weight})",
        ),
        Rule(
            name="positions_invalid",
            party=Party.ENVIRONMENT,
            meaning="Each position is below n, and none changes from the start to the last word. "
            "The positions of an addend all differ.",
        ),
        Rule(
            name="phases_overlap",
            party=Party.BLOCK,
            meaning="Loading, waiting for the start and giving the product never overlap.",
            invariant="$onehot0({dense_ready_o, start_ready_o, product_valid_o})",
        ),
        Rule(
            name="read_collides_with_write",
            party=Party.BLOCK,
            meaning="No row of the dense operand's RAM is read while it is written.",
            invariant="!(ram_read_o && ram_write_o != 0 && ram_read_row_o == ram_write_row_o)",
        ),
    )
