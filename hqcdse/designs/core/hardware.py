"""What an unmasked core and a masked one have in common, as their tops and datasheets see them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cached_property
from typing import ClassVar

from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.core.commands import Commands
from hqcdse.designs.core.self_test import SIGNATURE_FEEDBACK, SelfTest
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.vectors import packets


class Activity(StrEnum):
    """What a simulated cycle is counted for. If several are under way, it is the first of these."""

    MULTIPLIER = auto()
    DECODER = auto()
    SAMPLER = auto()
    SHAKE = auto()
    OPERANDS = auto()
    IO = auto()


class KemHardware(ABC):
    """The RTL of a module `hqc_kem` that takes these commands."""

    activities = tuple(Activity)
    signature_feedback = SIGNATURE_FEEDBACK
    shares: ClassVar[int] = 1

    def __init__(self, hqc: Params, commands: Commands, acc_rej: int) -> None:
        self.acc_rej = acc_rej
        self.hqc = hqc
        self.commands = commands
        self.operations = commands.operations
        self.revision = hqc.revision.date
        self.has_encoder = self.operations != ("keygen",)
        self.has_decoder = "decaps" in self.operations
        self.rejects_explicitly = hqc.revision.rejection_hash is None
        # If a vector fills its last word, no value is ever shifted, and any width will do here.
        self.ragged_bytes = hqc.ring.bytes % WORD_BYTES or 1

    @abstractmethod
    def sources(self) -> dict[str, str]:
        """Return the RTL by file name, in compile order."""

    @abstractmethod
    def wrapper(self, bus_master: Callable[[str], str] | None) -> dict[str, str]:
        """Return `sim_top` and its parts. For a bus, `bus_master` renders a master by any name."""

    @cached_property
    def self_test(self) -> SelfTest:
        """What the self-test does, if the core has one."""
        return SelfTest.of(self.hqc, self.commands)

    @property
    def expected_signature(self) -> int:
        """The signature with which the self-test ends, by the model."""
        return self.self_test.expected_signature(self.acc_rej)

    def layout(self, command: str) -> tuple[dict[str, int], dict[str, int]]:
        """Return the length in bytes of each field of a request, and of each field of its reply."""
        return packets.layout(Hqc.of(self.hqc), command)
