"""The two top modules that a core can have, one for each value of the parameter `bus`."""

from hqcdse.designs.core.hardware import KemHardware
from hqcdse.designs.design import common_sources, generated, rtl
from hqcdse.designs.soc.ports import AXI_PORTS, INTERRUPT, STREAM_PORTS, TopPort
from hqcdse.designs.soc.registers import ADDRESS_BITS, FIFO_WORDS, Access, Register, register_map
from hqcdse.designs.soc.software import software_files

_ACCESS_CYCLES = 2  # hqc_registers takes a read, and a write, in every other cycle at most.
_POLL_CYCLES = 3  # A master must wait for STATUS before it knows how many halves it may read.


class StreamTop:
    """The core itself, with its two streams."""

    module = "hqc_kem"
    interfaces: tuple[str, ...] = ("s_axis", "m_axis")
    ports: tuple[TopPort, ...] = STREAM_PORTS
    registers: tuple[Register, ...] = ()
    core_path = ""  # What the path of each of the core's instances starts with.
    # The cycles in which the quickest host moves a word in, and a word out.
    in_cycles: float = 1
    out_cycles: float = 1

    def __init__(self, core: KemHardware) -> None:
        self.core = core

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        return self.core.sources()

    def wrapper(self) -> dict[str, str]:
        """Return `sim_top`, which counts the cycles."""
        return self.core.wrapper(bus_master=None)

    def documents(self, cycle_limit: int) -> dict[str, str]:
        """Return further files for a generated folder. No command takes `cycle_limit` cycles."""
        wrapper = generated(
            "soc/block_design_top.v", top=self.module, interfaces=self.interfaces, ports=self.ports
        )
        return {f"block_design/{self.module}_wrapper.v": wrapper}


class AxiTop(StreamTop):
    """Registers, two FIFOs and an interrupt round a core, which they leave as it is."""

    module = "hqc_kem_axi"
    interfaces = ("s_axi",)
    ports = (*AXI_PORTS, INTERRUPT)
    core_instance = "u_core"
    core_path = f"{core_instance}."
    in_cycles = 2 * _ACCESS_CYCLES
    out_cycles = 2 * (_ACCESS_CYCLES + _POLL_CYCLES / FIFO_WORDS)

    axi_ports = AXI_PORTS
    address_bits = ADDRESS_BITS
    fifo_words = FIFO_WORDS

    def __init__(self, core: KemHardware) -> None:
        super().__init__(core)
        self.registers = register_map(core)

    def register(self, name: str) -> Register:
        """Return the register of this name."""
        return next(register for register in self.registers if register.name == name)

    def sources(self) -> dict[str, str]:
        """Return the core's RTL, and then that of the bus."""
        sources = super().sources() | common_sources("register_file")
        for module in ("fifo", "registers", "kem_axi"):
            sources[f"hqc_{module}.sv"] = rtl(f"soc/{module}", bus=self, Access=Access)
        return sources

    def wrapper(self) -> dict[str, str]:
        """Return `sim_top`, in which a bus master moves the harness's packets."""
        return self.core.wrapper(lambda name: rtl("soc/sim_top", bus=self, wrapper_name=name))

    def documents(self, cycle_limit: int) -> dict[str, str]:
        """Return the driver too."""
        software = software_files(self.core, self.registers, timeout_polls=cycle_limit)
        return super().documents(cycle_limit) | software
