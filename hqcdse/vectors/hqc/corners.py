"""Whole operations of HQC that reach what the official records seldom or never do.

A drop is a candidate position that a sampler discards, as a duplicate or as too large.
"""

from collections.abc import Iterator, Sequence
from random import Random

from hqcdse.schemes.hqc import pke
from hqcdse.schemes.hqc.failure import failure_bound
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.revisions import SamplingRule
from hqcdse.schemes.model import Trace
from hqcdse.schemes.ring import from_bytes, from_support, to_bytes
from hqcdse.vectors.corners import (
    MOST_ATTEMPTS,
    SamplerCorner,
    attempts_for,
    find_inputs,
    holds_position,
    is_counted,
)
from hqcdse.vectors.exchange import Exchange, decaps, encaps, keygen, served
from hqcdse.vectors.hqc.variants import with_last_tie
from hqcdse.vectors.tags import Tag

# The search for a number of symbol errors changes the flipped bits of s by this many at a time.
_FLIP_STEP = 4


def corners(kem: Hqc, key: Exchange, random: Random) -> Iterator[Exchange]:
    """Yield the corners of the samplers and the decoder, and then a key with its padding set."""
    yield from _sampler_cases(kem, key, random)
    yield from _correction_cases(kem, key, random)

    pk = key.values["pk"]
    padding_mask = (0xFF << (kem.params.n % 8)) & 0xFF
    padded_pk = pk[:-1] + bytes([pk[-1] | padding_mask])
    yield encaps(kem, padded_pk, random.randbytes).named(
        "padding bits in s",
        "clearing the padding bits of a public key, which the references keep",
        Tag.KEY_PADDING_SET,
    )


def doctored_key_probe(kem: Hqc, key: Exchange) -> Exchange | None:
    """Decapsulate a ciphertext that has no symbol error, with a key whose s has a bit flipped."""
    pk, sk = key.values["pk"], key.values["sk"]
    if pk not in sk:
        return None
    doctored_pk = key.values["seed_ek"] + to_bytes(from_bytes(key.values["s"]) ^ 1, kem.sizes["s"])
    random = Random(0)
    while True:
        ct, _ = kem.encaps(doctored_pk, random.randbytes)
        probe = decaps(kem, sk.replace(pk, doctored_pk), ct)
        if probe.values["rm_decoded"] == probe.values["rs_codeword"]:
            return probe


def sampler_corners(order: Sequence[str], rule: SamplingRule, n: int) -> list[SamplerCorner]:
    """List the corners of a sampler that draws the vectors in `order` from one stream."""

    def has_drop(trace: Trace, vector: str) -> bool:
        return bool(trace[f"{vector}_duplicates"] or trace[f"{vector}_rejections"])

    wanted = [
        SamplerCorner(
            name="no drop",
            catches="the shortest run, against which the others' cycles are set",
            occurs_in=lambda trace: not any(has_drop(trace, vector) for vector in order),
            is_baseline=True,
        ),
        SamplerCorner(
            name="drops in the first two vectors",
            catches="a stream position that goes wrong only after two restarts",
            occurs_in=lambda trace: all(has_drop(trace, vector) for vector in order[:2]),
        ),
    ]
    for vector in order:
        duplicate = SamplerCorner(
            name=f"a duplicate in {vector}",
            catches="a missed or wrongly replaced duplicate, and a wrong start of the next vector",
            occurs_in=is_counted(f"{vector}_duplicates"),
            is_one_drop=True,
        )
        wanted.append(duplicate)
        if rule.rejects:
            rejection = SamplerCorner(
                name=f"a rejection in {vector}",
                catches="a missing or wrong threshold, and a wrong start of the next vector",
                occurs_in=is_counted(f"{vector}_rejections"),
                is_one_drop=True,
            )
            wanted.append(rejection)

    multiplied_vector = "y" if "y" in order else "r2"
    for position, spelling in ((0, "0"), (n - 1, "n-1")):
        end_of_ring = SamplerCorner(
            name=f"position {spelling} in {multiplied_vector}",
            catches="an end of the ring, in the sampler and in the multiplier's rotation",
            occurs_in=holds_position(multiplied_vector, position),
        )
        wanted.append(end_of_ring)
    return wanted


def _sampler_cases(kem: Hqc, key: Exchange, random: Random) -> Iterator[Exchange]:
    """Reach each corner of both samplers, and reach it again in decapsulation."""
    revision, n = kem.params.revision, kem.params.n

    def attempt_keygen() -> tuple[bytes, Trace]:
        exchange = keygen(kem, random.randbytes)
        return exchange.randomness, exchange.trace

    key_corners = sampler_corners(revision.key_order, revision.key_sampler, n)
    for corner, randomness in find_inputs(kem, key_corners, attempt_keygen).items():
        corner_key = keygen(kem, served(randomness))
        ct, _ = kem.encaps(corner_key.values["pk"], random.randbytes)
        yield corner.case(corner_key)
        yield corner.case(decaps(kem, corner_key.values["sk"], ct), prefix="a key with ")
        if corner.is_baseline:
            key = corner_key  # With this key, one decapsulation below has no drop at all.

    def attempt_encaps() -> tuple[bytes, Trace]:
        exchange = encaps(kem, key.values["pk"], random.randbytes)
        return exchange.randomness, exchange.trace

    noise_corners = sampler_corners(revision.noise_order, revision.noise_sampler, n)
    for corner, randomness in find_inputs(kem, noise_corners, attempt_encaps).items():
        sent = encaps(kem, key.values["pk"], served(randomness))
        yield corner.case(sent)
        yield corner.case(decaps(kem, key.values["sk"], sent.values["ct"]))


def _correction_cases(kem: Hqc, key: Exchange, random: Random) -> Iterator[Exchange]:
    """Yield valid ciphertexts that are rejected unless the Reed-Solomon decoder corrects them."""
    t = kem.params.code.outer.t
    catches = "a Reed-Solomon decoder that does not correct"
    if _has_honest_errors(kem) and (
        honest := next(_with_symbol_errors(kem, key, random, count=1, flips=0), None)
    ):
        yield honest.named(
            "an honest symbol error", catches, Tag.SYMBOL_ERRORS, Tag.HONEST_SYMBOL_ERROR
        )
    if "pk" not in kem.params.revision.secret_key:
        return  # Decapsulation derives its own public key, so the noise cannot be raised.

    caveat = "; the key's s has been made noisier"
    counts_below_t = [count for count in dict.fromkeys((2, t // 2)) if 0 < count < t]
    for count in counts_below_t:
        if noisy := next(_with_symbol_errors(kem, key, random, count=count, flips=1), None):
            yield noisy.named(f"{count} symbol errors", catches + caveat, Tag.SYMBOL_ERRORS)

    at_the_limit = _with_symbol_errors(kem, key, random, count=t, flips=1)
    if most_errors := next(at_the_limit, None):
        yield most_errors.named(
            f"{t} symbol errors",
            f"{catches} t errors{caveat}",
            Tag.SYMBOL_ERRORS,
            Tag.MOST_SYMBOL_ERRORS,
        )
    other_tie_break = with_last_tie(kem)
    for exchange in at_the_limit:
        if exchange.repeated_with(other_tie_break).rejected:
            yield exchange.named(
                f"{t} symbol errors and a tie",
                f"a Reed-Muller decoder that breaks ties otherwise{caveat}",
                Tag.SYMBOL_ERRORS,
            )
            return


def _has_honest_errors(kem: Hqc) -> bool:
    """Say whether a search is likely to meet a wrong symbol among those of an honest message."""
    symbol_error: float = 2 ** failure_bound(kem.params).symbol_error_log2
    return MOST_ATTEMPTS * kem.params.k * symbol_error >= 1


def _with_symbol_errors(
    kem: Hqc, key: Exchange, random: Random, *, count: int, flips: int
) -> Iterator[Exchange]:
    """Yield decapsulations in which `count` Reed-Solomon symbols are wrong.

    Each flipped bit of the public key's s adds a shifted r2 to the noise that decryption must
    remove. The search starts with `flips` such bits and adjusts their number; with none, the key
    stays honest. At least one error lies in the message, where it changes the result.
    """
    params = kem.params
    parity_symbols = 2 * params.code.outer.t
    for _ in attempts_for(kem):
        flipped_bits = from_support(random.sample(range(params.n), flips))
        noisy_s = from_bytes(key.values["s"]) ^ flipped_bits
        noisy_pk = key.values["seed_ek"] + to_bytes(noisy_s, params.sizes["s"])
        sent = encaps(kem, noisy_pk, random.randbytes).values
        received = pke.received_word(params, key.values["seed_dk"], sent["u"], sent["v"], {})
        symbols = params.code.inner.decode(received)
        errors = [j for j, symbol in enumerate(symbols) if symbol != sent["rs_codeword"][j]]

        if len(errors) == count and max(errors) >= parity_symbols:
            noisy_sk = key.values["sk"].replace(key.values["pk"], noisy_pk)
            yield decaps(kem, noisy_sk, sent["ct"])
        elif flips and len(errors) < count:
            flips = min(params.n, flips + _FLIP_STEP)
        elif flips:
            flips = max(1, flips - _FLIP_STEP)
