"""The masked Keccak sponge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from hqcdse.base.templates import index_bits
from hqcdse.designs.blocks.shake.design import Shake
from hqcdse.designs.blocks.shake.keccak import LANE_BITS, ROUNDS, rotations, round_constants
from hqcdse.designs.design import common_sources, rtl
from hqcdse.designs.masked.block_design import MaskedBlockDesign, refuse_unless_one
from hqcdse.designs.masked.gadgets import gadget_sources
from hqcdse.designs.masked.sharing import WHOLE_WORD

_LANES = 25
_PRIMING_AND_LANDING_CYCLES = 3
_OFFERING_CYCLES = 3  # from the last read of a lane until the next may start


@dataclass(frozen=True)
class MaskedSponge:
    """The hardware of `hqc_masked_shake`."""

    slices: int

    @property
    def steps(self) -> int:
        """The cycles in which a word is absorbed."""
        return LANE_BITS // self.slices

    @property
    def pass_cycles(self) -> int:
        """The cycles of one pass over the state."""
        return self.steps + _PRIMING_AND_LANDING_CYCLES

    @property
    def permutation_cycles(self) -> int:
        """The cycles of a permutation. The first round's theta takes a pass of its own."""
        return (ROUNDS + 1) * self.pass_cycles

    @property
    def squeeze_cycles(self) -> int:
        """The cycles in which a word is squeezed."""
        return self.steps + _OFFERING_CYCLES

    @property
    def random_bits(self) -> int:
        """The fresh bits that chi takes in every cycle."""
        return _LANES * self.slices

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        constants = {"round_constants": round_constants(), "rotations": rotations()}
        sizes = {"slices": self.slices, "steps": self.steps, "step_bits": index_bits(self.steps)}
        return {
            "hqc_keccak_pkg.sv": rtl("blocks/shake/keccak_pkg", **constants),
            **common_sources("mux4", "select", "register_file"),
            **gadget_sources("delay", "masked_chi"),
            "hqc_masked_keccak.sv": rtl("masked/shake/masked_keccak", **sizes),
            "hqc_masked_shake.sv": rtl("masked/shake/masked_shake", **sizes),
        }


class MaskedShake(MaskedBlockDesign, Shake):
    """Masked Keccak sponge for SHAKE256, SHA3-256 and SHA3-512."""

    module = "hqc_masked_shake"

    def resolved(self) -> Self:
        """Refuse to unroll, since chi needs a register in every round."""
        refuse_unless_one(self, "unroll")
        return self

    @property
    def masked_block(self) -> MaskedSponge:
        """The hardware of this point."""
        return MaskedSponge(self.parallel_slices)

    def wrapper(self) -> dict[str, str]:
        """Return a `sim_top` that takes the mode and the lengths from a header word."""
        return self.wrapper_from("shake/sim_top")

    def secret_bits(self, request: Sequence[int]) -> list[int]:
        """All but the header is secret."""
        return [0] + [WHOLE_WORD] * (len(request) - 1)
