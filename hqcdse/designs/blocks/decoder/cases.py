"""Received words for the decoder, and the messages that the model finds in them."""

from collections.abc import Sequence
from random import Random

from hqcdse.base.bench import Case, under_pressure, words
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import TIMED_GROUP
from hqcdse.designs.secret_inputs import input_test
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS
from hqcdse.schemes.hqc.reed_solomon import ReedSolomon
from hqcdse.vectors.hqc.blocks import noisy_block, tied_block, undecided_block, with_symbol_errors

_ERRORS_PAST_CAPACITY = 3
_UNCORRECTABLE_PAIRS = 4


def decoder_cases(code: ConcatenatedCode) -> list[Case]:
    """Return words with each number of symbol errors, extreme words, ties and pure noise."""
    random = Random(0)
    inner, outer = code.inner, code.outer
    n1, t = outer.length, outer.t
    # Past t errors the references differ, which no KEM can see. The hardware answers as
    # revision 2026-10-12 does, in either field.
    oracle = ReedSolomon(outer.field, n1, outer.k, "derivative")

    def case(name: str, received: bytes) -> Case:
        symbols = inner.decode(received)
        message = oracle.decode(symbols)
        wrong_symbols = sum(a != b for a, b in zip(symbols, outer.encode(message), strict=True))
        return Case(
            name=name,
            request=words(received),
            reply=words(message),
            group=TIMED_GROUP,
            binding=wrong_symbols <= t,
        )

    def symbols_with_errors(positions: Sequence[int]) -> bytes:
        codeword = outer.encode(random.randbytes(outer.k))
        return with_symbol_errors(codeword, positions, random)

    by_error_count = {}
    for count in (*range(t + _ERRORS_PAST_CAPACITY + 1), 2 * t, n1):
        symbols = symbols_with_errors(random.sample(range(n1), count))
        received = b"".join(noisy_block(inner, symbol, random) for symbol in symbols)
        by_error_count[count] = case(f"{count} errors", received)

    extremes = [
        case("errors at the start", inner.encode(symbols_with_errors(range(t)))),
        case("errors at the end", inner.encode(symbols_with_errors(range(n1 - t, n1)))),
        case("zeros", inner.encode(bytes(n1))),
        case("ones", inner.encode(b"\xff" * n1)),
    ]

    if inner.copies % 2 == 0:
        extremes.append(case("every vote tied", undecided_block(inner) * n1))

    # These words cannot be corrected, so each block's own answer shows in the message.
    uncorrectable = []
    word_bytes = n1 * inner.copies * CODEWORD_BITS // 8
    for number in range(_UNCORRECTABLE_PAIRS):
        ties = b"".join(tied_block(inner, random) for _ in range(n1))
        uncorrectable.append(case(f"ties {number}", ties))
        uncorrectable.append(case(f"noise {number}", random.randbytes(word_bytes)))

    stalled = under_pressure([by_error_count[t], by_error_count[1], uncorrectable[-1]])
    return [*by_error_count.values(), *extremes, *uncorrectable, *stalled]


def decoder_leakage_test(code: ConcatenatedCode) -> LeakageTest:
    """Return the test of the received word: its message, its noise and its symbol errors."""
    random = Random(0)
    inner, outer = code.inner, code.outer

    def random_case() -> Case:
        message = random.randbytes(outer.k)
        wrong_places = random.sample(range(outer.length), random.randint(0, outer.t))
        symbols = with_symbol_errors(outer.encode(message), wrong_places, random)
        received = b"".join(noisy_block(inner, symbol, random) for symbol in symbols)
        return Case(name="random", request=words(received), reply=words(message))

    return input_test("one noisy codeword against random ones, with 0 to t errors", random_case)
