"""The multiplier as a block of a core."""

from hqcdse.designs.blocks.contract import Contract
from hqcdse.designs.blocks.poly_mult.contract import multiplier_contract
from hqcdse.designs.blocks.poly_mult.dimensions import Dimensions
from hqcdse.designs.blocks.poly_mult.timing import (
    ACCUMULATE_STAGES,
    ADDRESS_STAGES,
    MultiplierTiming,
)
from hqcdse.designs.design import common_sources, ram_source, rtl

_MODULES = ("dense_ram", "dense_loader", "shift_stage", "shifter", "poly_mult")


class Multiplier(Dimensions):
    """The hardware of one multiplier."""

    @property
    def contract(self) -> Contract:
        """The ports of `hqc_poly_mult`, its handshakes and their rules."""
        return multiplier_contract(self)

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        sources = ram_source(self.memory) | common_sources("register_file")
        if self.pairs_copies:
            sources |= common_sources("dual_port_ram")
        modules = ("addend", *_MODULES) if self.addends else _MODULES
        for module in modules:
            sources[f"hqc_{module}.sv"] = rtl(f"blocks/poly_mult/{module}", multiplier=self)
        return sources

    def outer_ram_sources(self) -> dict[str, str]:
        """Return just the files of the RAMs that stand outside the multiplier."""
        dense_ram = rtl("blocks/poly_mult/dense_ram", multiplier=self)
        return ram_source(self.memory) | {"hqc_dense_ram.sv": dense_ram}

    def timing(self) -> MultiplierTiming:
        """Return the cycle counts that follow from the loader and the pipeline."""
        return MultiplierTiming(
            load_cycles=self.input_words,
            repeat_cycles=self.stored_words - self.input_words,
            words=self.words,
            lanes=self.lanes,
            pipeline_stages=self.accumulate_stage + ACCUMULATE_STAGES,
        )

    @property
    def accumulate_stage(self) -> int:
        """The number of the pipeline's last stage, counting from 0."""
        return ADDRESS_STAGES + self.shift_latency
