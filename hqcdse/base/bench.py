"""What a design hands to a simulator: sources under `sim_top`, packets in, and packets expected."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

# The bits of the hex digit that stands before each word in a testbench's files.
_LAST_FLAG = 0b001
_STALL_FLAG = 0b010
_EAGER_FLAG = 0b100


@dataclass(frozen=True)
class Case:
    """One packet to send to a design, and the packet that it must send back."""

    name: str
    request: Sequence[int]  # 64-bit words
    reply: Sequence[int]
    # Cases in one group differ only in their secrets, so their cycle counts should be equal.
    group: str | None = None
    stall: bool = False  # both streams pause at random
    eager: bool = False  # the request is sent without waiting for the previous reply
    binding: bool = True  # false where right designs may give other words, but as many


@dataclass(frozen=True)
class Bench:
    """A design's sources, with the cases that verify them."""

    sources: Mapping[str, str]  # in compile order
    cases: Sequence[Case]
    cycle_limit: int  # a design whose reply takes longer has hung
    data: Mapping[str, bytes] = field(default_factory=dict)  # files that `$readmemh` may read
    compares_all: bool = True  # even the words of the cases that are not binding

    def stimulus_hex(self) -> str:
        """Return all the requests as text for `$readmemh`."""
        return "".join(_hex_lines(case, case.request) for case in self.cases)

    def expected_hex(self) -> str:
        """Return all the replies as text for `$readmemh`."""
        return "".join(_hex_lines(case, case.reply) for case in self.cases)


def words(data: bytes, bits: int = 64) -> list[int]:
    """Split bytes into little-endian words, padding the last word with zeros."""
    size = bits // 8
    starts = range(0, len(data), size)
    return [int.from_bytes(data[start : start + size], "little") for start in starts]


def under_pressure(cases: Iterable[Case]) -> list[Case]:
    """Return the same cases again, to be sent back to back and with random stalls."""
    return [
        replace(case, name=f"{case.name}, stalled", group=None, stall=True, eager=True)
        for case in cases
    ]


def _hex_lines(case: Case, packet: Sequence[int]) -> str:
    """Write one line for each word of a packet: its flags, an underscore, and the word."""
    flags = 0
    if case.stall:
        flags |= _STALL_FLAG
    if case.eager:
        flags |= _EAGER_FLAG

    lines = []
    for position, word in enumerate(packet, start=1):
        if position == len(packet):
            flags |= _LAST_FLAG
        lines.append(f"{flags:x}_{word:016x}\n")
    return "".join(lines)
