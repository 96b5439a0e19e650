"""The bound on the probability that decryption fails.

It is that of the specification of 2025-02-19, sections 2.4 and 2.5. The probabilities are far too
small for a float, so most of them are held as logarithms to base 2.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb, log2

from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS

_OTHER_CODEWORDS = 255  # of the inner code, besides the one that was sent


@dataclass(frozen=True, kw_only=True)
class FailureBound:
    """The bound, and the two steps that lead to it."""

    bit_error: float  # the probability that a bit of the noise is 1
    symbol_error_log2: float  # at most this likely, the inner code decodes a block wrongly
    failure_log2: float  # at most this likely, more symbols are wrong than the outer code corrects


@lru_cache(maxsize=4096)
def failure_bound(p: Params) -> FailureBound:
    """Work out the bound for a parameter set."""
    bit_error = _bit_error(p.n, p.w, p.wr)
    symbol_error_log2 = _symbol_error_log2(p.copies, bit_error)
    return FailureBound(
        bit_error=bit_error,
        symbol_error_log2=symbol_error_log2,
        failure_log2=_too_many_errors_log2(p.n1, p.code.outer.t, symbol_error_log2),
    )


def _bit_error(n: int, w: int, wr: int) -> float:
    """Return the probability that a bit of x*r2 + y*r1 + e is 1."""
    # A bit of a product is 1 if one factor and a rotation of the other share an odd number of ones.
    odd_overlaps = range(1, min(w, wr) + 1, 2)
    ways = sum(comb(w, shared) * comb(n - w, wr - shared) for shared in odd_overlaps)
    in_one_product = ways / comb(n, wr)
    in_both_products = _of_sum(in_one_product, in_one_product)
    return _of_sum(in_both_products, wr / n)


def _of_sum(first: float, second: float) -> float:
    """Return the probability that the XOR of two independent bits is 1."""
    return first * (1 - second) + (1 - first) * second


def _symbol_error_log2(copies: int, bit_error: float) -> float:
    """Bound the probability that a block is decoded wrongly, taking its bits as independent."""
    length = CODEWORD_BITS * copies
    return _probability_sum(
        count_log2 + weight * log2(bit_error) + (length - weight) * log2(1 - bit_error)
        for weight, count_log2 in _misleading_errors_log2(copies).items()
    )


@cache
def _misleading_errors_log2(copies: int) -> dict[int, float]:
    """For each weight, bound the number of errors that make the inner code decode wrongly."""
    length = CODEWORD_BITS * copies
    distance = length // 2
    half = distance // 2
    of_distance = [comb(distance, ones) for ones in range(distance + 1)]
    of_half = [comb(half, ones) for ones in range(half + 1)]
    cubed = [ways**3 for ways in of_half]

    counts = {}
    for weight in range(half, length + 1):
        counts[weight] = log2(comb(length, weight))
        if weight > distance:
            continue  # The sum below would exceed the number of all errors of this weight.
        as_near_to_another = of_distance[half] * of_distance[weight - half]
        nearer_to_another = sum(
            of_distance[ones] * of_distance[weight - ones] for ones in range(half + 1, weight + 1)
        )
        as_near_to_two_others = sum(
            cubed[ones] * of_half[weight - distance + ones]
            for ones in range(distance - weight, half + 1)
        )
        # A tie is lost half the time, so this is twice the count.
        doubled = _OTHER_CODEWORDS * (as_near_to_another + 2 * nearer_to_another)
        doubled += comb(_OTHER_CODEWORDS, 2) * as_near_to_two_others
        counts[weight] = min(counts[weight], log2(doubled) - 1)
    return counts


def _too_many_errors_log2(symbols: int, t: int, wrong_log2: float) -> float:
    """Return the probability that more than t of the symbols are wrong."""
    right = 1 - 2**wrong_log2
    if right == 0:
        return 0.0
    return _probability_sum(
        log2(comb(symbols, errors)) + errors * wrong_log2 + (symbols - errors) * log2(right)
        for errors in range(t + 1, symbols + 1)
    )


def _probability_sum(logarithms: Iterable[float]) -> float:
    """Add probabilities that are given as logarithms. Rounding may not take the sum above 1."""
    terms = list(logarithms)
    largest = max(terms)
    return min(0.0, largest + log2(math.fsum(2 ** (term - largest) for term in terms)))
