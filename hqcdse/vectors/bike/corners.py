"""Whole operations of BIKE that reach what the official records seldom or never do."""

import hashlib
from collections.abc import Iterator
from random import Random

from hqcdse.schemes.bike.kem import Bike
from hqcdse.schemes.model import Trace
from hqcdse.schemes.ring import from_bytes, to_bytes
from hqcdse.vectors.corners import SamplerCorner, find_inputs, holds_position, is_counted
from hqcdse.vectors.exchange import Exchange, decaps, encaps, keygen, served
from hqcdse.vectors.tags import Tag

# The sparse vectors that are sampled from one seed.
KEY_VECTORS = ("h0", "h1")
ERROR_VECTORS = ("e",)

_SEED_BYTES = 32
_BYTES_PER_POSITION = 4


def corners(kem: Bike, key: Exchange, random: Random) -> Iterator[Exchange]:
    """Yield the corners of both samplers, and then a ciphertext with a spare bit set."""
    for corner, seed in corner_seeds(kem, KEY_VECTORS, random).items():
        corner_key = keygen(kem, served(seed + random.randbytes(_SEED_BYTES)))
        ct, _ = kem.encaps(corner_key.values["pk"], random.randbytes)
        yield corner.case(corner_key)
        yield corner.case(decaps(kem, corner_key.values["sk"], ct), prefix="a key with ")

    pk, sk = key.values["pk"], key.values["sk"]
    for corner, message in corner_seeds(kem, ERROR_VECTORS, random).items():
        sent = encaps(kem, pk, served(message + random.randbytes(_SEED_BYTES)))
        yield corner.case(sent)
        yield corner.case(decaps(kem, sk, sent.values["ct"]))

    # X^r equals 1 in the ring, so flipping both bits leaves the polynomial c0 as it was.
    bits_0_and_r = 1 | (1 << kem.params.r)
    moved = to_bytes(from_bytes(sent.values["ct"]) ^ bits_0_and_r, kem.sizes["ct"])
    yield decaps(kem, sk, moved).named(
        "bit 0 of c0 moved into its spare bits",
        "masking spare bits, which the reference folds in",
        Tag.BIT_MOVED_TO_PADDING,
    )


def sampler_trace(kem: Bike, vectors: tuple[str, ...], seed: bytes) -> Trace:
    """Sample the key's vectors or the error vector from a seed, and return the trace."""
    if vectors == ERROR_VECTORS:
        weight, length = kem.params.t, 2 * kem.params.r
    else:
        weight, length = kem.params.d, kem.params.r
    bytes_per_vector = _BYTES_PER_POSITION * weight
    read = served(hashlib.shake_256(seed).digest(bytes_per_vector * len(vectors)))
    trace: Trace = {}
    for vector in vectors:
        kem.sample(read(bytes_per_vector), length, vector, trace)
    return trace


def corner_seeds(kem: Bike, vectors: tuple[str, ...], random: Random) -> dict[SamplerCorner, bytes]:
    """Find a seed for each corner of the first of these vectors."""
    vector = vectors[0]
    wanted = [
        SamplerCorner(
            name=f"a duplicate in {vector}",
            catches="a wrongly replaced duplicate",
            occurs_in=is_counted(f"{vector}_duplicates"),
        ),
        SamplerCorner(
            name=f"position r-1 in {vector}",
            catches="the ring's last, partial word",
            occurs_in=holds_position(f"{vector}_positions", kem.params.r - 1),
        ),
    ]
    if vectors == ERROR_VECTORS:
        wanted.append(
            SamplerCorner(
                name="position r in e",
                catches="the border between e0 and e1",
                occurs_in=holds_position("e_positions", kem.params.r),
            )
        )

    def attempt() -> tuple[bytes, Trace]:
        seed = random.randbytes(_SEED_BYTES)
        return seed, sampler_trace(kem, vectors, seed)

    return find_inputs(kem, wanted, attempt)
