"""Assembles the corner suite of one model. All of it follows from one seed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random

from hqcdse.base.errors import InputError, choose
from hqcdse.base.operations import OPERATIONS
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.model import Kem
from hqcdse.vectors.corners import altered_ciphertexts, extreme_randomness
from hqcdse.vectors.exchange import Exchange, round_trip, served
from hqcdse.vectors.families import family_of
from hqcdse.vectors.hqc.blocks import multiplier_vectors
from hqcdse.vectors.kat import official_exchanges
from hqcdse.vectors.tags import Tag
from hqcdse.vectors.vector_set import Group, SetKind, Vector, VectorSet

DEFAULT_SEED = "0"
# The sizes at which the multiplier has vectors.
_LENGTHS = range(16, 2**20 + 1)
_WEIGHTS = range(1, 4097)


@lru_cache(maxsize=32)
def exchanges(kem: Kem, seed: str = DEFAULT_SEED) -> list[Exchange]:
    """Return the suite's whole operations, starting with those of two official records."""
    random = _generator(kem, seed, purpose="kem")
    key, sent, _ = round_trip(kem, random.randbytes)
    return [
        *official_exchanges(kem, count=2),
        *extreme_randomness(kem),
        *family_of(kem).corners(kem, key, random),
        *altered_ciphertexts(kem, key.values["sk"], sent.values["ct"], random),
    ]


def honest_keys(kem: Kem, seed: str = DEFAULT_SEED) -> dict[bytes, Exchange]:
    """Map each secret key of the suite to its key generation. Any other key is a doctored one."""
    first_key, _, _ = round_trip(kem, _generator(kem, seed, purpose="kem").randbytes)
    keygens = [each for each in exchanges(kem, seed) if each.operation == "keygen"]
    return {key.values["sk"]: key for key in (first_key, *keygens)}


def vector_set(
    kem: Kem, seed: str, wanted: Sequence[str] = (), given: Mapping[str, bytes] | None = None
) -> VectorSet:
    """Return the vectors of the `wanted` blocks and operations, or of all if none is named.

    `given` holds random values of the user's own, which make a first vector of each operation.
    """
    blocks = family_of(kem).blocks(kem)
    names = [*blocks, *OPERATIONS]
    if wanted:
        chosen = {choose("block", name, names) for name in wanted}
        names = [name for name in names if name in chosen]

    origin = {"seed": seed}
    whole_operations: list[Exchange] = []
    if given:
        origin |= {name: value.hex() for name, value in given.items()}
        whole_operations += _given_exchanges(kem, seed, given)
    if any(name in OPERATIONS for name in names):
        whole_operations += exchanges(kem, seed)

    groups = []
    for name in names:
        if name in blocks:
            vectors = list(blocks[name](_generator(kem, seed, purpose=name)))
        else:
            vectors = [_as_vector(each) for each in whole_operations if each.operation == name]
        groups.append(Group(name=name, vectors=vectors, count=len(vectors)))
    return VectorSet(kem=kem, kind=SetKind.CORNER_SUITE, origin=origin, groups=groups)


def sized_vector_set(kem: Kem, seed: str, *, n: int | None, weight: int | None) -> VectorSet:
    """Return the multiplier's vectors at any size. What is not given is that of HQC's noise."""
    if not isinstance(kem, Hqc):
        raise InputError(f"{kem.name} has vectors only at its own sizes")
    if n is not None and weight is None:
        raise InputError("n needs a weight beside it")
    n, weight = n or kem.params.n, weight or kem.params.wr
    if n not in _LENGTHS or weight not in _WEIGHTS:
        raise InputError(
            f"n must be from {_LENGTHS[0]} to {_LENGTHS[-1]:,}, and the weight at most "
            f"{_WEIGHTS[-1]:,}; got {n:,} and {weight:,}"
        )
    if weight > n:
        raise InputError(f"a weight of {weight} does not fit in {n} bits")
    random = _generator(kem, seed, purpose="multiplier")
    vectors = list(multiplier_vectors(random, n=n, weight=weight))
    group = Group(name="multiplier", vectors=vectors, count=len(vectors))
    origin = {"seed": seed, "n": str(n), "weight": str(weight)}
    return VectorSet(kem=kem, kind=SetKind.CORNER_SUITE, origin=origin, groups=[group])


def given_values(
    kem: Kem, *, key_seed: bytes | None, message: bytes | None, salt: bytes | None
) -> dict[str, bytes]:
    """Return the user's own random values under the names by which the model draws them."""
    given = {}
    if message is not None:
        drawn_name = kem.draws["encaps"][0]
        if len(message) == kem.sizes["m"]:
            # BIKE draws more bytes for its message than it uses.
            message = message.ljust(kem.sizes[drawn_name], b"\0")
        given[drawn_name] = message
    if salt is not None:
        given["salt"] = salt
    if key_seed is not None:
        names = kem.draws["keygen"]
        size = sum(kem.sizes[name] for name in names)
        if len(key_seed) != size:
            raise InputError(
                f"the key seed of {kem.title}, is {' and '.join(names)}, of {size} bytes; "
                f"got {len(key_seed)}"
            )
        given |= kem.split(key_seed, names)
    return given


def _as_vector(exchange: Exchange) -> Vector:
    """Make a vector whose outputs are the intermediate values in order, and then the results."""
    inputs, results = exchange.inputs, exchange.outputs
    intermediates = {
        name: value
        for name, value in exchange.trace.items()
        if name not in inputs and name not in results
    }
    return Vector(
        name=exchange.name,
        catches=exchange.catches,
        inputs=dict(inputs),
        outputs={**intermediates, **results},
    )


def _given_exchanges(kem: Kem, seed: str, given: Mapping[str, bytes]) -> Iterator[Exchange]:
    """Run each operation on the user's values. Those that are not given follow from the seed."""
    names = [*kem.draws["keygen"], *kem.draws["encaps"]]
    for name, value in given.items():
        if name not in names:
            raise InputError(f"{kem.title}, draws no {name}, only {', '.join(names)}")
        if len(value) != kem.sizes[name]:
            raise InputError(
                f"{name} of {kem.title}, has {kem.sizes[name]} bytes; got {len(value)}"
            )
    random = _generator(kem, seed, purpose="given")
    randomness = b"".join(given.get(name, random.randbytes(kem.sizes[name])) for name in names)
    for exchange in round_trip(kem, served(randomness)):
        yield exchange.named("given", "your own values", Tag.GIVEN)


def _generator(kem: Kem, seed: str, *, purpose: str) -> Random:
    """Give each purpose its own generator, so that choosing blocks changes no vector."""
    return Random(f"{kem.scheme} {kem.revision} {purpose} {seed}")
