"""The masked core as a design: what it refuses, its cases and its figures."""

from functools import lru_cache, partial
from typing import ClassVar, Self

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.base.parameter_sets import SET_PARAMETERS
from hqcdse.designs.blocks.encoder.design import Encoder
from hqcdse.designs.blocks.shake.design import Shake
from hqcdse.designs.core.cases import refused
from hqcdse.designs.core.design import HqcKem
from hqcdse.designs.design import Figures, Timings, Unit
from hqcdse.designs.masked.block_design import refuse_unless_one, require_maskable
from hqcdse.designs.masked.core.core import MaskedCore
from hqcdse.designs.masked.core.packets import add_packet
from hqcdse.designs.masked.core.prediction import predicted_cycles
from hqcdse.designs.masked.decoder import MaskedDecoderUnit
from hqcdse.designs.masked.encoder import EncoderPair
from hqcdse.designs.masked.poly_mult import MaskedMultiplier
from hqcdse.designs.masked.sampler import MaskedSamplerUnit
from hqcdse.designs.masked.shake import MaskedSponge
from hqcdse.designs.masked.sharing import SEED_WORDS, shared_cases, shared_test
from hqcdse.designs.prefix import DEFAULT_PREFIX
from hqcdse.designs.recipe.operations import operations_of
from hqcdse.schemes.hqc.kem import Hqc

# The masked blocks have only one size of these, which a point then states.
_FIXED_PARAMETERS = {"set_folding": 1, "rm_lanes": 1, "rs_lanes": 1}


class MaskedKem(HqcKem):
    """Key generation, encapsulation and decapsulation, with every secret in two shares."""

    units: ClassVar[dict[str, str]] = {
        **HqcKem.units,
        "u_verdict": "verdict",
        "u_randomness": "randomness",
    }

    def resolved(self) -> Self:
        """Refuse what only an unmasked core has, and then resolve as that does."""
        require_maskable(self.hqc)
        refuse_unless_one(self, "lanes", "multipliers", "unroll")
        return HqcKem.resolved(self.model_copy(update=_FIXED_PARAMETERS))

    @property
    def hardware(self) -> MaskedCore:
        """The hardware of this point."""
        return _build_core(self)

    def cases(self) -> list[Case]:
        """Return an unmasked core's cases with random shares, and packets cut within a share."""
        cases = shared_cases(super().cases(), partial(add_packet, Hqc.of(self.hqc)))
        first = cases[0]
        cut = [
            refused("a packet that ends within the seed", first.request[:SEED_WORDS]),
            refused("a packet that ends with the seed", first.request[: 1 + SEED_WORDS]),
            refused("a packet that lacks its very last word", first.request[:-1]),
        ]
        return [*cases, *cut, first]

    def leakage_tests(self) -> list[LeakageTest]:
        """Return an unmasked core's tests, with a fresh seed and fresh shares in each trace."""
        layout = partial(add_packet, Hqc.of(self.hqc))
        return [shared_test(test, layout) for test in super().leakage_tests()]

    def figures(self, timings: Timings) -> Figures:
        """Add the randomness that the core makes for itself."""
        return super().figures(timings) | {"random_bits": self.hardware.random_bits}

    def command_cycles(self) -> dict[str, int]:
        """Return the predicted cycles of each command that is built."""
        top, core = self._top, self.hardware
        pace = {"in_cycles": top.in_cycles, "out_cycles": top.out_cycles}
        return {
            each.name: predicted_cycles(core, each.name, **pace) for each in core.commands.built
        }

    def area_terms(self) -> list[tuple[int, Unit]]:
        """Return the sponge, the multiplier, and all the rest, whose generators feed those two."""
        sponge, multiplier = "hqc_masked_shake", "hqc_masked_poly_mult"
        rest = self.model_copy(update={"prefix": DEFAULT_PREFIX})
        multiplier_values = {*self.task_parameters, *SET_PARAMETERS, "bus_width", "memory"}
        with_this_multiplier = self.point(self.model_dump(include=multiplier_values), "masked")
        return [
            (1, Unit(design=rest, module=rest.top, without=(sponge, multiplier))),
            (1, Unit(design=self.block(Shake), module=sponge)),
            (1, Unit(design=with_this_multiplier, module=multiplier)),
        ]


@lru_cache(maxsize=64)
def _build_core(point: MaskedKem) -> MaskedCore:
    sampler = point.sampler_unit()
    unmasked = point.model_copy(update={"shares": 1})
    return MaskedCore(
        operations_of(point.operations),
        key_slots=point.key_slots,
        tests_itself=point.self_test == "on",
        sponge=MaskedSponge(point.parallel_slices),
        sampler=MaskedSamplerUnit(sampler),
        multiplier=MaskedMultiplier(
            n=point.hqc.n, weight=sampler.weight, width=point.bus_width, memory=point.memory
        ),
        encoder=EncoderPair(unmasked.block(Encoder)),
        decoder=MaskedDecoderUnit(point.hqc),
    )
