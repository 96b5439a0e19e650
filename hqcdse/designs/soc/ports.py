"""The ports of the two top modules, apart from `aclk` and `aresetn`."""

from typing import Literal, NamedTuple

from hqcdse.designs.blocks.contract import WORD_BITS
from hqcdse.designs.soc.registers import ADDRESS_BITS, REGISTER_BITS


class TopPort(NamedTuple):
    """One port, and what the datasheet says of it."""

    direction: Literal["input", "output"]
    width: int
    name: str
    meaning: str


STREAM_PORTS = (
    TopPort("input", WORD_BITS, "s_axis_tdata", "A word of the request."),
    TopPort("input", 1, "s_axis_tvalid", "The host offers that word."),
    TopPort("output", 1, "s_axis_tready", "The core takes it."),
    TopPort("input", 1, "s_axis_tlast", "It is the request's last word."),
    TopPort("output", WORD_BITS, "m_axis_tdata", "A word of the reply."),
    TopPort("output", 1, "m_axis_tvalid", "The core offers that word."),
    TopPort("input", 1, "m_axis_tready", "The host takes it."),
    TopPort("output", 1, "m_axis_tlast", "It is the status word, which ends the reply."),
)

AXI_PORTS = (
    TopPort("input", ADDRESS_BITS, "s_axi_awaddr", "The byte address of a write."),
    TopPort("input", 1, "s_axi_awvalid", "The master offers that address."),
    TopPort("output", 1, "s_axi_awready", "The core takes it, together with the data."),
    TopPort("input", REGISTER_BITS, "s_axi_wdata", "The data of a write."),
    TopPort("input", REGISTER_BITS // 8, "s_axi_wstrb", "Its byte strobes, which must all be set."),
    TopPort("input", 1, "s_axi_wvalid", "The master offers that data."),
    TopPort("output", 1, "s_axi_wready", "The core takes it, together with the address."),
    TopPort("output", 2, "s_axi_bresp", "The response to a write: OKAY or SLVERR."),
    TopPort("output", 1, "s_axi_bvalid", "The core offers that response."),
    TopPort("input", 1, "s_axi_bready", "The master takes it."),
    TopPort("input", ADDRESS_BITS, "s_axi_araddr", "The byte address of a read."),
    TopPort("input", 1, "s_axi_arvalid", "The master offers that address."),
    TopPort("output", 1, "s_axi_arready", "The core takes it."),
    TopPort("output", REGISTER_BITS, "s_axi_rdata", "The data of a read."),
    TopPort("output", 2, "s_axi_rresp", "The response to a read: OKAY or SLVERR."),
    TopPort("output", 1, "s_axi_rvalid", "The core offers that data and response."),
    TopPort("input", 1, "s_axi_rready", "The master takes them."),
)

INTERRUPT = TopPort("output", 1, "irq", "High while a condition holds that IRQ_ENABLE selects.")
