"""The core's registers, described once. Their RTL, header, SystemRDL and manual follow."""

from dataclasses import dataclass
from enum import StrEnum

from hqcdse.designs.core.hardware import KemHardware

REGISTER_BITS = 32
ADDRESS_BITS = 12  # The peripheral answers in a window of 4 KiB.
FIFO_WORDS = 32

_IDENTITY = int.from_bytes(b"HQC1")


class Access(StrEnum):
    """How a field behaves. The value is how the manual says so."""

    CONSTANT = "constant"
    STATE = "read-only"  # It shows a signal of the hardware.
    SETTING = "read-write"
    EVENT = "write 1 to clear"  # The hardware sets it.
    TRIGGER = "write 1 to act"
    PUSH = "write-only"  # Each write hands a word to the hardware, which may refuse it.
    POP = "a read removes it"  # Each read takes a word from the hardware, which may have none.


_READABLE = {Access.CONSTANT, Access.STATE, Access.SETTING, Access.EVENT, Access.POP}
_WRITABLE = {Access.SETTING, Access.EVENT, Access.TRIGGER, Access.PUSH}


@dataclass(frozen=True)
class Field:
    """Some adjacent bits of a register."""

    name: str
    meaning: str
    lowest_bit: int = 0
    width: int = 1
    value: int = 0  # of a constant, or after a reset

    @property
    def highest_bit(self) -> int:
        """The number of its last bit."""
        return self.lowest_bit + self.width - 1

    @property
    def mask(self) -> int:
        """Its bits within the register."""
        return ((1 << self.width) - 1) << self.lowest_bit


@dataclass(frozen=True)
class Register:
    """One word of the address space. All of its fields behave alike."""

    name: str
    offset: int
    access: Access
    fields: tuple[Field, ...]

    @property
    def readable(self) -> bool:
        """Whether it may be read. Any other read gets an error response."""
        return self.access in _READABLE

    @property
    def writable(self) -> bool:
        """Whether it may be written. Any other write gets an error response."""
        return self.access in _WRITABLE

    @property
    def value(self) -> int:
        """The whole word, if it is a constant."""
        return sum(field.value << field.lowest_bit for field in self.fields)


def register_map(core: KemHardware) -> tuple[Register, ...]:
    """Return the registers. Only the values of the constants differ from one core to another."""
    count_bits = FIFO_WORDS.bit_length()
    command_mask = sum(1 << command.code for command in core.commands.built)
    revision_digits = int(core.revision.replace("-", ""), 16)
    config = (
        Field("commands", "Bit c is set if command c is built.", 0, 16, command_mask),
        Field("level", "The security level.", 16, 4, core.hqc.level),
        Field("key_slots", "The number of key slots.", 20, 4, core.commands.key_slots),
    )
    status = (
        Field("in_room", "The halves that the input FIFO can take.", 0, count_bits, FIFO_WORDS),
        Field("out_count", "The halves in the output FIFO.", 8, count_bits),
        Field("reply_ends", "The last of those halves is the last of a reply.", 16),
        Field("half_written", "The next half to be written is an upper one.", 17),
    )
    errors = (
        Field("write_refused", "A write had an error response, and no effect.", 0),
        Field("read_refused", "A read had an error response, and returned zero.", 1),
    )
    interrupts = (
        Field("in_empty", "Interrupt while the input FIFO is empty.", 0),
        Field("out_ready", "Interrupt while the output FIFO is full or ends a reply.", 1),
        Field("error", "Interrupt while a bit of ERRORS is set.", 2),
    )
    reset = Field("reset", "Reset the core, and empty both FIFOs and every key slot.")
    return (
        Register("id", 0x00, Access.CONSTANT, _word("The letters HQC1.", _IDENTITY)),
        Register(
            "revision",
            0x04,
            Access.CONSTANT,
            _word("The date of HQC's revision, one digit to four bits.", revision_digits),
        ),
        Register("config", 0x08, Access.CONSTANT, config),
        Register("control", 0x0C, Access.TRIGGER, (reset,)),
        Register("status", 0x10, Access.STATE, status),
        Register("errors", 0x14, Access.EVENT, errors),
        Register("irq_enable", 0x18, Access.SETTING, interrupts),
        Register("data_in", 0x20, Access.PUSH, _word("The next half of a request's word.")),
        Register("data_in_last", 0x24, Access.PUSH, _word("The upper half of its last word.")),
        Register("data_out", 0x28, Access.POP, _word("The next half of a reply's word.")),
    )


def _word(meaning: str, value: int = 0) -> tuple[Field]:
    return (Field("value", meaning, 0, REGISTER_BITS, value),)
