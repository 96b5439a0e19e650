"""The files that software needs: the C driver, its example, and the registers in SystemRDL."""

from collections.abc import Sequence
from dataclasses import dataclass

from hqcdse.designs.core.commands import Command
from hqcdse.designs.core.hardware import KemHardware
from hqcdse.designs.design import generated
from hqcdse.designs.soc.registers import FIFO_WORDS, Access, Register
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.vectors import packets
from hqcdse.vectors.kat import official_exchanges

# By the path of each file in a generated folder.
_TEMPLATES = {
    "driver/hqc_registers.h": "soc/driver/registers.h",
    "driver/hqc_driver.h": "soc/driver/driver.h",
    "driver/hqc_driver.c": "soc/driver/driver.c",
    "driver/api.h": "soc/driver/api.h",
    "driver/hqc_nist.c": "soc/driver/nist.c",
    "driver/example.c": "soc/driver/example.c",
    "driver/example_vectors.h": "soc/driver/example_vectors.h",
    "sim/simulated_platform.cpp": "soc/simulated_platform.cpp",
    "hqc_registers.rdl": "soc/registers.rdl",
}
# NIST's API has no place for shares, so a masked core's driver goes without it.
_NIST_FILES = ("driver/api.h", "driver/hqc_nist.c")
_MASKED_TEMPLATES = {
    **{path: template for path, template in _TEMPLATES.items() if path not in _NIST_FILES},
    "driver/example.c": "masked/core/example.c",
}


@dataclass(frozen=True, kw_only=True)
class CommandInterface:
    """A command as a host sees it. Its fields are given with their sizes in bytes."""

    name: str
    code: int
    summary: str
    takes_slot: bool
    given: dict[str, int]
    returned: dict[str, int]
    random_fields: dict[str, int]  # Those of the given fields that must be random.

    @staticmethod
    def of(command: Command, core: KemHardware) -> "CommandInterface":
        """Describe a command of one core."""
        given, returned = core.layout(command.name)
        kem = Hqc.of(core.hqc)
        values, _ = packets.layout(kem, command.name)
        return CommandInterface(
            name=command.name,
            code=command.code,
            summary=command.summary,
            takes_slot=command.fills_slot or command.reads_slot,
            given=given,
            returned=returned,
            random_fields={name: size for name, size in values.items() if name not in kem.parts},
        )


def software_files(
    core: KemHardware, registers: Sequence[Register], *, timeout_polls: int
) -> dict[str, str]:
    """Return the files by their paths in a generated folder."""
    kem = Hqc.of(core.hqc)
    fields = ("pk", "sk", "ct", "ss", *kem.draws["keygen"], *kem.draws["encaps"])
    calls = [CommandInterface.of(command, core) for command in core.commands.built]
    sizes = {name: kem.sizes[name] for name in fields}
    for call in calls:
        sizes |= call.given | call.returned
    values = {
        "Access": Access,
        "calls": calls,
        "core": core,
        "fifo_words": FIFO_WORDS,
        "kem": kem,
        "packets": packets,
        "record": _first_record(kem),
        "registers": registers,
        "sizes": sizes,
        "timeout_polls": timeout_polls,
    }
    templates = _TEMPLATES if core.shares == 1 else _MASKED_TEMPLATES
    return {path: generated(template, **values) for path, template in templates.items()}


def _first_record(kem: Hqc) -> dict[str, bytes]:
    keygen, encaps, _ = official_exchanges(kem, 1)
    randomness = {"keygen_randomness": keygen.randomness, "encaps_randomness": encaps.randomness}
    return randomness | keygen.outputs | encaps.outputs
