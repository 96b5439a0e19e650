"""What the masked variants of the five blocks share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from hqcdse.base.bench import Case
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.design import Figures, IllegalError, RtlDesign, Timings, rtl
from hqcdse.designs.masked.gadgets import gadget_sources
from hqcdse.designs.masked.sharing import Sharing, shared_cases, shared_test
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.revisions import SamplingRule


class MaskedBlock(Protocol):
    """The hardware of a masked block. Its random bits come from outside."""

    @property
    def random_bits(self) -> int:
        """The fresh bits that it takes in every cycle."""

    def sources(self) -> dict[str, str]:
        """Return the block's RTL by file name, in compile order."""


class MaskedBlockDesign(RtlDesign):
    """A masked block that is swept alone. Its wrapper takes each word as a pair of shares."""

    @property
    @abstractmethod
    def masked_block(self) -> MaskedBlock:
        """The hardware of this point."""

    @abstractmethod
    def secret_bits(self, request: Sequence[int]) -> list[int]:
        """Say which bits of each word of a plain request are secret."""

    def adapted(self, case: Case) -> Case:
        """Return a case of the unmasked block with the reply that the masked one gives."""
        return case

    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""
        return self.masked_block.sources()

    def wrapper_from(self, template: str, **values: object) -> dict[str, str]:
        """Return a `sim_top`, and the generators that feed the block."""
        sim_top = rtl(f"masked/{template}", block=self.masked_block, **values)
        return gadget_sources("randomness") | {"sim_top.sv": sim_top}

    def cases(self) -> list[Case]:
        """Return the unmasked block's cases, with random shares."""
        # The class that follows this one among a variant's bases is the unmasked design.
        plain = super().cases()  # type: ignore[safe-super]
        return shared_cases([self.adapted(case) for case in plain], self.add_packet)

    def leakage_tests(self) -> list[LeakageTest]:
        """Return the unmasked block's tests, with fresh shares in each trace."""
        tests = []
        for test in super().leakage_tests():
            case = self.adapted(Case(test.name, test.request, test.reply or ()))
            tests.append(shared_test(replace(test, reply=case.reply), self.add_packet))
        return tests

    def figures(self, timings: Timings) -> Figures:
        """Add the randomness that the block takes, whose generators are not part of its area."""
        return super().figures(timings) | {"random_bits": self.masked_block.random_bits}

    def add_packet(self, sharing: Sharing, request: Sequence[int]) -> None:
        """Lay out a request as the wrapper takes it: a seed, and then each word as a pair."""
        sharing.add_seed()
        for bits in self.secret_bits(request):
            sharing.add_shared([bits])


def refuse_unless_one(design: RtlDesign, *parameters: str) -> None:
    """Refuse the kinds of parallelism that masked hardware lacks."""
    for name in parameters:
        if getattr(design, name) != 1:
            raise IllegalError(f"shares 2 needs {name} 1")


def require_maskable(hqc: Params) -> None:
    """Refuse a revision whose samplers cannot be masked as ours are."""
    revision = hqc.revision
    if revision.noise_sampler is not SamplingRule.CWW_MULTIPLY:
        raise IllegalError(f"shares 2 needs revision 2025-08-22 or later; got {revision.date}")
