"""Vectors for testing each of HQC's hardware blocks alone."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from hqcdse.schemes.hqc import pke, sampling
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS, ReedMuller
from hqcdse.schemes.hqc.revisions import SamplingRule
from hqcdse.schemes.hqc.symmetric import xof
from hqcdse.schemes.model import Trace
from hqcdse.schemes.ring import Ring, from_bytes, from_support, to_bytes
from hqcdse.vectors.corners import find_inputs
from hqcdse.vectors.hqc.corners import sampler_corners
from hqcdse.vectors.vector_set import Vector, VectorMaker

_ORDINARY = "an ordinary input"
_READ_LENGTHS = (5, 131, 17, 300)  # None is a multiple of 8, and some cross the sponge's rate.
_SYMBOLS = 256
_SIGN_BIT = 128  # This bit of a symbol inverts its whole Reed-Muller codeword.


def blocks(kem: Hqc) -> dict[str, VectorMaker]:
    """Return the function that makes each block's vectors, by the block's name."""
    params, revision = kem.params, kem.params.revision
    return {
        "xof": partial(_xof, params),
        "dense_sampler": partial(_dense_sampler, params),
        "key_sampler": partial(
            _sparse_sampler,
            params,
            rule=revision.key_sampler,
            order=revision.key_order,
            weight=params.w,
        ),
        "noise_sampler": partial(
            _sparse_sampler,
            params,
            rule=revision.noise_sampler,
            order=revision.noise_order,
            weight=params.wr,
        ),
        "multiplier": partial(multiplier_vectors, n=params.n, weight=params.wr),
        "fafft": partial(_fafft, params),
        "rs_encoder": lambda random: _rs_encoder(params.code, random),
        "rm_encoder": lambda random: _rm_encoder(params.code),
        "rm_decoder": lambda random: _rm_decoder(params.code, random),
        "rs_decoder": lambda random: _rs_decoder(params.code, random),
    }


def with_symbol_errors(word: bytes, positions: Sequence[int], random: Random) -> bytes:
    """Add a random, nonzero error to the symbols at these positions."""
    damaged = bytearray(word)
    for position in sorted(set(positions)):
        damaged[position] ^= random.randint(1, _SYMBOLS - 1)
    return bytes(damaged)


def noisy_block(inner: ReedMuller, symbol: int, random: Random) -> bytes:
    """Encode a symbol, and flip fewer bits than half the code's minimum distance."""
    bits = CODEWORD_BITS * inner.copies
    flip_count = random.randrange(bits // 4)
    flips = from_support(random.sample(range(bits), flip_count))
    return to_bytes(_codeword(inner, symbol) ^ flips, bits // 8)


def tied_block(inner: ReedMuller, random: Random) -> bytes:
    """Return a block halfway between two codewords, whose symbols often differ in one bit."""
    bits = CODEWORD_BITS * inner.copies
    first_symbol = random.randrange(_SYMBOLS)
    one_bit = 1 << random.randrange(7)
    any_bits = random.randrange(1, _SIGN_BIT)
    second_symbol = first_symbol ^ random.choice((one_bit, any_bits))
    second_symbol ^= random.choice((0, _SIGN_BIT))

    first = _codeword(inner, first_symbol)
    difference = first ^ _codeword(inner, second_symbol)
    differing_bits = [bit for bit in range(bits) if (difference >> bit) & 1]
    half_of_them = from_support(random.sample(differing_bits, bits // 4))
    return to_bytes(first ^ half_of_them, bits // 8)


def undecided_block(inner: ReedMuller) -> bytes:
    """Return a block in which half the copies of each bit are 1. There must be an even number."""
    half = inner.copies // 2 * CODEWORD_BITS // 8
    return bytes(half) + b"\xff" * half


def _codeword(inner: ReedMuller, symbol: int) -> int:
    return from_bytes(inner.encode(bytes([symbol])))


def _fillings(size: int, random: Random) -> dict[str, bytes]:
    return {"random": random.randbytes(size), "zeros": bytes(size), "ones": b"\xff" * size}


def _xof(params: Params, random: Random) -> Iterator[Vector]:
    lengths = ", ".join(str(length) for length in _READ_LENGTHS)
    for name, seed in _fillings(params.revision.seed_bytes, random).items():
        in_one_read = xof(params.revision, seed).read(sum(_READ_LENGTHS))
        stream = xof(params.revision, seed)
        in_several_reads = b"".join(stream.read(length) for length in _READ_LENGTHS)
        yield Vector(
            name=name,
            catches=f"the domain byte; in `reads`, where reads of {lengths} bytes start",
            inputs={"seed": seed},
            outputs={"stream": in_one_read, "reads": in_several_reads},
        )


def _dense_sampler(params: Params, random: Random) -> Iterator[Vector]:
    for name, seed in _fillings(params.revision.seed_bytes, random).items():
        h = sampling.dense(xof(params.revision, seed), params.ring)
        yield Vector(
            name=name,
            catches="padding bits that are not cleared",
            inputs={"seed": seed},
            outputs={"h": to_bytes(h, params.ring.bytes)},
        )


def _sparse_sampler(
    params: Params, random: Random, *, rule: SamplingRule, order: tuple[str, ...], weight: int
) -> Iterator[Vector]:
    def trace_of(seed: bytes) -> Trace:
        trace: Trace = {}
        pke.sparse_vectors(params, seed, rule, order, weight, trace)
        return trace

    def attempt() -> tuple[bytes, Trace]:
        seed = random.randbytes(params.revision.seed_bytes)
        return seed, trace_of(seed)

    corners = sampler_corners(order, rule, params.n)
    for corner, seed in find_inputs(Hqc.of(params), corners, attempt).items():
        trace = trace_of(seed)
        yield Vector(
            name=corner.name,
            catches=corner.catches,
            inputs={"seed": seed},
            outputs={name: trace[name] for name in order},
        )


def multiplier_vectors(random: Random, *, n: int, weight: int) -> Iterator[Vector]:
    """Yield the multiplier's vectors, which exist for any size."""
    ring = Ring(n)

    def random_dense() -> int:
        return random.getrandbits(n)

    def random_sparse(*required: int) -> list[int]:
        distinct = dict.fromkeys(
            [*(position % n for position in required), *random.sample(range(n), weight)]
        )
        return list(distinct)[:weight]

    def vector(name: str, catches: str, *, dense: int, sparse: list[int]) -> Vector:
        return Vector(
            name=name,
            catches=catches,
            inputs={"dense": to_bytes(dense, ring.bytes), "sparse": sparse},
            outputs={"product": to_bytes(ring.multiply(dense, sparse), ring.bytes)},
        )

    word_starts = (32, 64, 1024, n - n % 64)
    word_edges = [start + offset for start in word_starts for offset in (-1, 0, 1)]
    yield vector("random", _ORDINARY, dense=random_dense(), sparse=random_sparse())
    yield vector(
        "positions 0 and n-1",
        "the shortest and the longest rotation",
        dense=random_dense(),
        sparse=random_sparse(0, n - 1),
    )
    yield vector(
        "positions at word edges",
        "a shift by a whole word",
        dense=random_dense(),
        sparse=random_sparse(*word_edges),
    )
    yield vector(
        "consecutive positions",
        "reading a word before it is written",
        dense=random_dense(),
        sparse=list(range(weight)),
    )
    yield vector(
        "the last positions",
        "the reduction's partial word",
        dense=random_dense(),
        sparse=list(range(n - weight, n)),
    )
    yield vector(
        "the dense factor X^(n-1)",
        "a wrap that is off by one",
        dense=1 << (n - 1),
        sparse=random_sparse(0, 1),
    )
    yield vector(
        "the dense factor all ones",
        "bits that leak into the padding",
        dense=(1 << n) - 1,
        sparse=random_sparse(),
    )
    yield vector(
        "padding bits set",
        "masking what the references fold in",
        dense=(random_dense() | (0b111 << n)) % (1 << 8 * ring.bytes),
        sparse=random_sparse(n - 1),
    )


def _fafft(params: Params, random: Random) -> Iterator[Vector]:
    n, ring = params.n, params.ring
    all_ones = (1 << n) - 1
    for name, a, b in (
        ("random", random.getrandbits(n), random.getrandbits(n)),
        ("ones", all_ones, all_ones),
    ):
        yield Vector(
            name=name,
            catches="the first stage of the additive FFT that goes wrong",
            inputs={"a": to_bytes(a, ring.bytes), "b": to_bytes(b, ring.bytes)},
            outputs=_fafft_stages(params, a, b),
        )


def _fafft_stages(params: Params, a: int, b: int) -> Trace:
    """Multiply by the Frobenius additive FFT, and return the result of every stage."""
    from hqcdse.schemes import fafft  # This loads numpy, which is slow.

    transform = fafft.Transform.for_ring(params.n)
    stages: Trace = {}

    def keep(stage: str, value: int | fafft.Words) -> None:
        if isinstance(value, int):
            stages[stage] = to_bytes(value, 4 * transform.words)
        else:
            stages[stage] = value.astype("<u4").tobytes()

    def forward(name: str, factor: int) -> fafft.Words:
        converted = transform.convert(factor)
        keep(f"{name}_converted", converted)
        encoded = transform.encode(converted)
        keep(f"{name}_encoded", encoded)
        transformed = transform.butterflies(encoded)
        keep(f"{name}_transformed", transformed)
        return transformed

    pointwise = fafft.multiply(forward("a", a), forward("b", b))
    keep("pointwise", pointwise)
    interpolated = transform.butterflies(pointwise, inverse=True)
    keep("interpolated", interpolated)
    decoded = transform.decode(interpolated)
    keep("decoded", decoded)
    unreduced = transform.convert(decoded, inverse=True)
    keep("unreduced", unreduced)
    stages["product"] = to_bytes(params.ring.reduced(unreduced), params.ring.bytes)
    return stages


def _rs_encoder(code: ConcatenatedCode, random: Random) -> Iterator[Vector]:
    def vector(name: str, catches: str, message: bytes) -> Vector:
        outputs: Trace = {"codeword": code.outer.encode(message)}
        return Vector(name=name, catches=catches, inputs={"message": message}, outputs=outputs)

    for name, message in _fillings(code.outer.k, random).items():
        yield vector(name, _ORDINARY, message)
    yield vector("one", "a wrong generator, which this parity is", to_bytes(1, code.outer.k))


def _words_of_all_symbols(code: ConcatenatedCode) -> Iterator[bytes]:
    """Yield words as long as a Reed-Solomon codeword that together hold every symbol."""
    length = code.outer.length
    for start in range(0, _SYMBOLS, length):
        yield bytes((start + offset) % _SYMBOLS for offset in range(length))


def _rm_encoder(code: ConcatenatedCode) -> Iterator[Vector]:
    for symbols in _words_of_all_symbols(code):
        yield Vector(
            name=f"symbols from {symbols[0]}",
            catches="any wrong codeword",
            inputs={"symbols": symbols},
            outputs={"codeword": code.inner.encode(symbols)},
        )


def _rm_decoder(code: ConcatenatedCode, random: Random) -> Iterator[Vector]:
    inner = code.inner

    def vector(name: str, catches: str, received: bytes) -> Vector:
        outputs: Trace = {"symbols": inner.decode(received)}
        return Vector(name=name, catches=catches, inputs={"received": received}, outputs=outputs)

    for symbols in _words_of_all_symbols(code):
        clean = inner.encode(symbols)
        yield vector(f"clean symbols from {symbols[0]}", "overflow at a peak", clean)
        noisy = b"".join(noisy_block(inner, symbol, random) for symbol in symbols)
        yield vector(f"noisy symbols from {symbols[0]}", "a wrong transform or sign", noisy)
    for index in range(2):
        ties = b"".join(tied_block(inner, random) for _ in range(code.outer.length))
        yield vector(f"ties {index}", "a tie that the smallest symbol does not win", ties)
    if inner.copies % 2 == 0:
        undecided = undecided_block(inner) * code.outer.length
        yield vector("every vote tied", "a peak of zero that is taken for positive", undecided)


def _rs_decoder(code: ConcatenatedCode, random: Random) -> Iterator[Vector]:
    outer = code.outer
    length, t = outer.length, outer.t
    last_symbol = length - 1  # It is part of the message, so an error there always matters.
    error_positions: dict[str, Sequence[int]] = {}
    for count in range(1, t + 2):
        others = random.sample(range(last_symbol), count - 1)
        error_positions[f"{count} errors"] = [*others, last_symbol]
    error_positions["no error"] = []
    error_positions["t errors at the start"] = range(t)
    error_positions["t errors at the end"] = range(length - t, length)

    for name, positions in error_positions.items():
        codeword = outer.encode(random.randbytes(outer.k))
        received = with_symbol_errors(codeword, positions, random)
        correctable = len(positions) <= t
        catches = "a wrong locator or value" if correctable else "a hang; decoders may differ here"
        yield Vector(
            name=name,
            catches=catches,
            inputs={"received": received},
            outputs={"message": outer.decode(received)},
            binding=correctable,
        )
