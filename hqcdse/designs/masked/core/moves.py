"""The masked core's one kind of instruction, which moves words from a source to a sink."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Source(StrEnum):
    """Where the words come from."""

    PORT = auto()
    SPONGE = auto()
    PRODUCT = auto()
    ENCODER = auto()
    DECODER = auto()
    SAMPLER = auto()
    VERDICT = auto()  # the word that was sent to be chosen on, or zero
    RANDOM = auto()  # a fresh sharing of zero


class Sink(StrEnum):
    """Where they go."""

    MEMORY = auto()
    PUBLIC = auto()  # the memory, once they are unmasked
    SEED = auto()
    SPONGE = auto()
    POSITIONS = auto()
    ADDENDS = auto()
    DENSE = auto()
    ENCODER = auto()
    DECODER = auto()
    COMPARISON = auto()
    CHOICE = auto()
    PORT = auto()


class Starts(StrEnum):
    """The unit that begins a new job with an instruction."""

    SPONGE = auto()
    MULTIPLIER = auto()
    SAMPLER = auto()


@dataclass(frozen=True)
class Place:
    """A word of a value in the memory."""

    name: str
    in_slot: bool = False
    offset: int = 0

    def __str__(self) -> str:
        name = f"the slot's {self.name}" if self.in_slot else self.name
        return f"{name} + {self.offset}" if self.offset else name


@dataclass(frozen=True, kw_only=True)
class Move:
    """One instruction. `OPTIONS` explains the fields from `literal` on."""

    count: int
    source: Source | None = None
    read: Place | None = None  # what is XORed into the source's words
    sink: Sink
    write: Place | None = None
    starts: Starts | None = None

    literal: int = 0
    argument: int = 0
    second_share: bool = False
    ragged: bool = False
    shifted: bool = False
    trims: bool = False
    closes: bool = False
    bytes: int = 0

    @property
    def comment(self) -> str:
        """What it does, for the listing of the program."""
        if self.sink is Sink.PORT and self.closes:
            return "port <- the status word"
        terms = [str(term) for term in (self.source, self.read) if term is not None]
        origin = " ^ ".join(terms) or f"{self.literal:#04x}"
        if self.sink is Sink.PUBLIC:
            return f"{self.write} <- {origin}, unmasked"
        return f"{self.write or self.sink} <- {origin}"


@dataclass(frozen=True)
class Field:
    """One field of an instruction in the ROM."""

    name: str
    width: int = 1
    meaning: str = ""


OPTIONS = (
    Field("literal", 8, "share 0 of each word, if there is no source"),
    Field("argument", 2, "the mode of the sponge, or the job of the sampler, that is started"),
    Field("second_share", meaning="the port gives or gets share 1"),
    Field("ragged", meaning="the last word has only RaggedBytes bytes"),
    Field("shifted", meaning="the value follows a ragged one"),
    Field("trims", meaning="the last word that is unmasked loses its bits from n up"),
    Field("closes", meaning="this ends a packet, or what the sponge absorbs"),
    Field("bytes", 3, "those of a hash's input in its closing word"),
)
