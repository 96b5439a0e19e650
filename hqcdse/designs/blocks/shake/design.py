"""The Keccak sponge, which is both a design that can be swept and a block of a core."""

from typing import Literal, Self

from pydantic import Field

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.contract import Contract
from hqcdse.designs.blocks.shake.cases import shake_cases, shake_leakage_test
from hqcdse.designs.blocks.shake.contract import MODES, SHAKE_CONTRACT
from hqcdse.designs.blocks.shake.keccak import LANE_BITS, ROUNDS, rotations, round_constants
from hqcdse.designs.blocks.shake.timing import BufferedTiming, ShakeTiming, SlicedTiming
from hqcdse.designs.design import IllegalError, RtlDesign, common_sources, rtl
from hqcdse.designs.maskable import Maskable, Shares

__all__ = ["MODES", "ParallelSlices", "Shake", "Unroll"]

ParallelSlices = Literal[1, 2, 4, 8, 16, 32, 64]
Unroll = Literal[1, 2]

# Each module's template, in compile order, for a state of whole lanes and for a sliced one.
_WHOLE_TEMPLATES = {
    "keccak_pkg": "keccak_pkg",
    "keccak_sum": "keccak_sum",
    "keccak_row": "keccak_row",
    "keccak_round": "keccak_round",
    "keccak": "keccak_whole",
    "padding": "padding",
    "input_block": "input_block",
    "output_block": "output_block",
    "shake": "shake_whole",
}
_SLICED_TEMPLATES = {
    "keccak_pkg": "keccak_pkg",
    "keccak_theta": "keccak_theta",
    "keccak_chi": "keccak_chi",
    "keccak_delay": "keccak_delay",
    "keccak": "keccak_sliced",
    "padding": "padding",
    "shake": "shake_sliced",
}


class Shake(Maskable, RtlDesign):
    """Keccak sponge for SHAKE256, SHA3-256 and SHA3-512."""

    name = "shake"
    module = "hqc_shake"

    parallel_slices: ParallelSlices = Field(64, description="slices per cycle; 64 is a round")
    unroll: Unroll = Field(1, description="rounds per cycle, with 64 slices")
    shares: Shares = 1

    def resolved(self) -> Self:
        """Check that only a state of whole lanes is unrolled."""
        if self.unroll > 1 and self._sliced:
            raise IllegalError(f"unroll {self.unroll} needs parallel_slices {LANE_BITS}")
        return self

    @property
    def _sliced(self) -> bool:
        return self.parallel_slices < LANE_BITS

    @property
    def block(self) -> Self:
        """The hardware of this point, which is the design itself."""
        return self

    @property
    def contract(self) -> Contract:
        """The ports of `hqc_shake`, its handshakes and their rules."""
        return SHAKE_CONTRACT

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        templates = _SLICED_TEMPLATES if self._sliced else _WHOLE_TEMPLATES
        sources = common_sources("mux4", "select")
        for module, template in templates.items():
            sources[f"hqc_{module}.sv"] = rtl(
                f"blocks/shake/{template}",
                slices=self.parallel_slices,
                unroll=self.unroll,
                timing=self.timing(),
                round_constants=round_constants(),
                rotations=rotations(),
            )
        return sources

    def timing(self) -> ShakeTiming:
        """Return the cycle counts that follow from the share of the state handled per cycle."""
        if not self._sliced:
            return BufferedTiming(word_cycles=1, permutation_cycles=ROUNDS // self.unroll)
        pass_cycles = LANE_BITS // self.parallel_slices  # One pass over the state.
        passes = ROUNDS + 1  # The first round's theta takes a pass of its own.
        return SlicedTiming(word_cycles=pass_cycles, permutation_cycles=passes * pass_cycles)

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes the mode and the lengths from a header word."""
        return {"sim_top.sv": rtl("blocks/shake/sim_top")}

    def cycle_limit(self) -> int:
        """Return far more cycles than any case takes, even when it is stalled."""
        return 100_000

    def cases(self) -> list[Case]:
        """Return the messages to simulate, with their hashes."""
        return shake_cases()

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the test of a fixed secret against random ones."""
        return [shake_leakage_test()]
