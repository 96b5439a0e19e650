"""The length n of HQC's vectors, which follows from the length of its code."""

import itertools
import math
from functools import cache


@cache
def ring_length(code_bits: int) -> int:
    """Return the smallest prime above `code_bits` of which 2 is a primitive root.

    Then X^n - 1 has only two irreducible factors over GF(2), which thwarts structural attacks.
    """
    return next(n for n in itertools.count(code_bits + 1) if _is_primitive_prime(n))


def _is_primitive_prime(n: int) -> bool:
    if _prime_factors(n) != {n}:
        return False
    order = n - 1
    return all(pow(2, order // factor, n) != 1 for factor in _prime_factors(order))


def _prime_factors(number: int) -> set[int]:
    factors = set()
    for divisor in range(2, math.isqrt(number) + 1):
        while number % divisor == 0:
            factors.add(divisor)
            number //= divisor
    if number > 1:
        factors.add(number)
    return factors
