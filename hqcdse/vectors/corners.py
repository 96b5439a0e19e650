"""The corner cases that every KEM has, and the search for inputs that reach a corner."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from hqcdse.schemes.model import Kem, Trace
from hqcdse.vectors.exchange import Exchange, decaps, round_trip
from hqcdse.vectors.tags import Tag

MOST_ATTEMPTS = 2000  # of one search, in a parameter set of the user's own


@dataclass(frozen=True, kw_only=True)
class SamplerCorner:
    """A rare event in a sampler, which the suite reaches by trying random inputs."""

    name: str
    catches: str
    occurs_in: Callable[[Trace], bool]
    is_baseline: bool = False  # True for the run in which no candidate is dropped
    is_one_drop: bool = False  # True for a duplicate or a rejection in one given vector

    def case(self, exchange: Exchange, prefix: str = "") -> Exchange:
        """Name and tag an exchange that reaches this corner."""
        tags = [Tag.SAMPLER_CORNER]
        if self.is_one_drop and exchange.operation != "decaps":
            tags.append(Tag.ONE_DROP)
        return exchange.named(prefix + self.name, self.catches, *tags)


def is_counted(counter: str) -> Callable[[Trace], bool]:
    """Return a test of whether a counter in a trace is above zero."""
    return lambda trace: bool(trace[counter])


def holds_position(vector: str, position: int) -> Callable[[Trace], bool]:
    """Return a test of whether a sparse vector in a trace has a one at this position."""

    def holds(trace: Trace) -> bool:
        positions = trace[vector]
        return isinstance(positions, list) and position in positions

    return holds


def attempts_for(kem: Kem) -> Iterable[int]:
    """Count the attempts of one search for a corner.

    Each corner can be reached in a standard set. In a user's own it may be impossible, such as a
    duplicate in a vector of weight 1, so there the search ends.
    """
    return range(MOST_ATTEMPTS) if kem.own_parameters else itertools.count()


def find_inputs(
    kem: Kem, corners: Sequence[SamplerCorner], attempt: Callable[[], tuple[bytes, Trace]]
) -> dict[SamplerCorner, bytes]:
    """Repeat a random attempt until each corner has an input of its own that reaches it.

    A corner that the attempts do not reach is left out.
    """
    found: dict[SamplerCorner, bytes] = {}
    for _ in attempts_for(kem):
        tried_input, trace = attempt()
        for corner in corners:
            if corner not in found and corner.occurs_in(trace):
                found[corner] = tried_input
                break
        if len(found) == len(corners):
            break
    return {corner: found[corner] for corner in corners if corner in found}


def altered_ciphertexts(kem: Kem, sk: bytes, ct: bytes, random: Random) -> Iterator[Exchange]:
    """Decapsulate noise, and copies of a valid ciphertext that have one bit flipped."""

    def with_bit_flipped(bit: int) -> Exchange:
        altered = int.from_bytes(ct, "little") ^ (1 << bit)
        return decaps(kem, sk, altered.to_bytes(len(ct), "little"))

    noise = decaps(kem, sk, random.randbytes(len(ct)))
    yield noise.named(
        "a ciphertext of noise", "a decoder that hangs or overruns when it fails", Tag.NOISE
    )
    part_start = 0
    for part in kem.parts["ct"]:
        stored_bits = 8 * kem.sizes[part]
        used_bits = kem.padded.get(part, stored_bits)
        for bit in range(used_bits, stored_bits):
            yield with_bit_flipped(part_start + bit).named(
                f"padding bit {bit} set",
                f"clearing the padding bits of {part} on input",
                Tag.PADDING_BIT_SET,
            )
        for end, bit in (("first", 0), ("last", used_bits - 1)):
            yield with_bit_flipped(part_start + bit).named(
                f"{end} bit of {part} altered",
                f"a comparison that misses the {end} word of {part}; a wrong rejection value",
                Tag.BIT_ALTERED,
            )
        part_start += stored_bits


def extreme_randomness(kem: Kem) -> Iterator[Exchange]:
    """Run each operation with randomness of all zeros, and then of all ones."""
    sources = {"zeros": lambda count: b"\0" * count, "ones": lambda count: b"\xff" * count}
    for filling, rand in sources.items():
        for exchange in round_trip(kem, rand):
            yield exchange.named(
                f"randomness of all {filling}",
                "a seed taken for a string or a number",
                Tag.EXTREME_RANDOMNESS,
            )
