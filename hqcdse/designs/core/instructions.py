"""The instructions of the core's sequencer, and what each depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple


class Engine(StrEnum):
    """A part of the core that runs one instruction at a time. The value names it in the RTL."""

    RECEIVE = auto()
    ABSORB = auto()
    STORE = auto()
    SAMPLE = auto()
    READ0 = auto()
    READ1 = auto()
    MULTIPLY0 = auto()
    MULTIPLY1 = auto()


class UnitState(IntEnum):
    """Something outside the memory that one instruction leaves for another."""

    PACKET = auto()  # The input packet has had the right length so far.
    SPONGE = auto()
    POSITIONS = auto()  # The positions of the sampled vectors.
    DENSE0 = auto()  # The dense operand in the first multiplier.
    DENSE1 = auto()
    CODEWORD = auto()  # The encoder's output.
    DECODER = auto()


# A resource is the state of a unit, or the name of a region in the memory or of a verdict.
Resource = UnitState | str

# Each multiplier has an engine, a reader and a dense operand of its own. Its number is the index.
MULTIPLY_ENGINES = (Engine.MULTIPLY0, Engine.MULTIPLY1)
READ_ENGINES = (Engine.READ0, Engine.READ1)
DENSE_OPERANDS = (UnitState.DENSE0, UnitState.DENSE1)


class Option(StrEnum):
    """A field of the RTL's `op_t`. `OPTION_FIELDS` says what each means."""

    RAGGED = auto()
    SHIFTED = auto()
    IMMEDIATE = auto()
    OPENS = auto()
    CLOSES = auto()
    DOMAIN = auto()
    MODE = auto()
    FROM_SPONGE = auto()
    DECODER = auto()
    COMPARE = auto()
    TO_DENSE = auto()
    TO_OUTPUT = auto()
    BY_VERDICT = auto()
    ADD_OPERAND = auto()
    ADD_CODE = auto()
    ADD_SPARSE = auto()
    NOISE = auto()
    SPARSE = auto()
    ADDEND = auto()
    IN_SLOT = auto()
    KEPT_Y = auto()


class OptionField(NamedTuple):
    """The width of an option, and its comment in the RTL."""

    width: int
    meaning: str


# In the order of `op_t`, from its highest bit down.
OPTION_FIELDS = {
    Option.RAGGED: OptionField(1, "The value is a vector, whose last word is not full."),
    Option.SHIFTED: OptionField(1, "It follows a vector in the same field or hash input."),
    Option.IMMEDIATE: OptionField(1, "It is one word that is not in memory."),
    Option.OPENS: OptionField(1, "It starts a hash."),
    Option.CLOSES: OptionField(1, "It ends a packet, or the input of a hash."),
    Option.DOMAIN: OptionField(1, "The immediate word is a domain byte."),
    Option.MODE: OptionField(2, "absorb: the hash function. sample: the job."),
    Option.FROM_SPONGE: OptionField(1, "store: take the sponge's output."),
    Option.DECODER: OptionField(1, "store: take the decoder's output. multiply: feed the decoder."),
    Option.COMPARE: OptionField(1, "A difference rejects the ciphertext."),
    Option.TO_DENSE: OptionField(1, "read: load the multiplier's dense operand."),
    Option.TO_OUTPUT: OptionField(1, "read: send to the output port."),
    Option.BY_VERDICT: OptionField(1, "read: if rejected, pass on the rejection value instead."),
    Option.ADD_OPERAND: OptionField(1, "multiply: add what is read. read: supply it."),
    Option.ADD_CODE: OptionField(1, "multiply: add the codeword. read: feed the encoder."),
    Option.ADD_SPARSE: OptionField(1, "multiply: add the sampled vector `addend`."),
    Option.NOISE: OptionField(1, "multiply: the weight is that of r2, not that of y."),
    Option.SPARSE: OptionField(2, "multiply: the sampled vector to multiply by."),
    Option.ADDEND: OptionField(2, "multiply: the sampled vector to add."),
    Option.IN_SLOT: OptionField(1, "The value lies in the command's key slot."),
    Option.KEPT_Y: OptionField(1, "sample: keep y in the key slot. multiply: multiply by that y."),
}
KEY_SLOT_OPTIONS = (Option.IN_SLOT, Option.KEPT_Y)  # Only a core with key slots has these.
_OPTIONS_BY_NAME = {option.value: option for option in Option}


def options(**values: int) -> dict[Option, int]:
    """Return the options that are not zero, in the order given."""
    return {_OPTIONS_BY_NAME[name]: int(value) for name, value in values.items() if value}


@dataclass(eq=False, kw_only=True, slots=True)  # Like `Times`, it is not frozen, for speed.
class Instruction:
    """One instruction, with the resources that it uses.

    It is not issued until earlier instructions have finished with what it `writes`, and have
    written what it `needs`. It may be issued while what it `follows` or `awaits` is still being
    written, because the hardware then holds it back.
    """

    comment: str  # This appears in the generated program, and nothing depends on it.
    engine: Engine
    options: Mapping[Option, int]
    cycles: int  # The cycles of its work, without the pipelines that the work passes through.
    unit_latency: int = 0  # The cycles that the block which it drives adds to those.

    region: str | None = None  # The place in the memory that it walks through.
    first_word: int = 0  # within that region
    words: int = 1
    immediate_byte: int = 0

    writes: tuple[Resource, ...] = ()
    needs: tuple[Resource, ...] = ()
    follows: tuple[Resource, ...] = ()  # It keeps behind the writer of these, word by word.
    # It starts to work when the writer of each of these has done the given share of its work.
    awaits: Mapping[Resource, float] = field(default_factory=dict)

    waits: tuple[Engine, ...] = ()  # These must be idle first. The scheduler fills them in.

    @property
    def reads(self) -> set[Resource]:
        """All the resources that the instruction reads."""
        return {*self.needs, *self.follows, *self.awaits}

    def must_wait_for(self, earlier: "Instruction") -> bool:
        """Tell whether an earlier instruction must be over before this one is issued."""
        for resource in self.writes:
            if resource in earlier.writes or resource in earlier.reads:
                return True
        return not set(self.needs).isdisjoint(earlier.writes)
