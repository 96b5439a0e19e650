"""The widths with which the sampler reduces a candidate modulo n - i, by Barrett's method."""

from dataclasses import dataclass

from hqcdse.base.templates import index_bits

_CANDIDATE_BITS = 32
_NARROW_BITS = 20  # of each factor
_NARROW_POSITION_BITS = range(15, 17)  # With fewer, the estimate is too coarse; more do not fit.
_WIDE_RECIPROCAL_BITS = 22  # This holds 2^32 / (n - i) for every n and weight that is allowed.


@dataclass(frozen=True, kw_only=True)
class Barrett:
    """The quotient is estimated as the candidate's top bits times 2^scale_bits / (n - i)."""

    candidate_bits: int  # those of the candidate that are used
    reciprocal_bits: int
    scale_bits: int

    @staticmethod
    def of(n: int, weight: int) -> "Barrett":
        """Return the narrow widths where they are exact, as in every standard set."""
        bits = index_bits(n)
        least_divisor = n - (weight - 1)
        if bits in _NARROW_POSITION_BITS and least_divisor > 1 << (bits - 1):
            scale_bits = bits + _NARROW_BITS - 1
            return Barrett(
                candidate_bits=_NARROW_BITS, reciprocal_bits=_NARROW_BITS, scale_bits=scale_bits
            )
        return Barrett(
            candidate_bits=_CANDIDATE_BITS,
            reciprocal_bits=_WIDE_RECIPROCAL_BITS,
            scale_bits=_CANDIDATE_BITS,
        )

    @property
    def dropped_bits(self) -> int:
        """The candidate's low bits, which the estimate leaves out."""
        return _CANDIDATE_BITS - self.candidate_bits

    def reciprocal(self, divisor: int) -> int:
        """Return the scaled reciprocal of a divisor."""
        return (1 << self.scale_bits) // divisor
