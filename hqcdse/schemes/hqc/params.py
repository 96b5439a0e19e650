"""A parameter set of HQC: a security level in one revision, or a user's changes to that."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from numbers import Integral

from hqcdse.base.errors import InputError, choose, excerpt
from hqcdse.base.parameter_sets import SET_PARAMETERS
from hqcdse.schemes.hqc import sampling
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.field import Field
from hqcdse.schemes.hqc.reed_muller import CODEWORD_BITS, CODEWORD_BYTES, ReedMuller
from hqcdse.schemes.hqc.reed_solomon import ReedSolomon
from hqcdse.schemes.hqc.revisions import DEFAULT_REVISION, REVISIONS, Hash, Revision, SamplingRule
from hqcdse.schemes.hqc.ring_length import ring_length
from hqcdse.schemes.hqc.symmetric import ByteStream
from hqcdse.schemes.ring import Ring

_SALT_BYTES = 16
_DOMAIN_OF_I = b"\x02"

MOST_SYMBOLS = 255  # A Reed-Solomon code has a position for each nonzero element of GF(256).
MOST_COPIES = 16  # This keeps n below 2^19, which the hardware's reduction modulo n relies on.
MOST_WEIGHT = 500  # This is far below the least n, so that sampling by rejection ends quickly.


@dataclass(frozen=True, kw_only=True)
class _Lengths:
    """The parameters of a level that are the same in every revision. `Params` explains them."""

    n1: int
    k: int
    copies: int


_LENGTHS = {
    1: _Lengths(n1=46, k=16, copies=3),
    3: _Lengths(n1=56, k=24, copies=5),
    5: _Lengths(n1=90, k=32, copies=5),
}
LEVELS = tuple(_LENGTHS)


@dataclass(frozen=True)
class Params:
    """One parameter set in one revision, under the specification's symbols."""

    level: int
    revision: Revision
    n1: int  # bytes in a Reed-Solomon codeword
    k: int  # bytes in a message
    copies: int  # of each Reed-Muller codeword: the multiplicity, n2 / 128
    w: int  # weight of x and y: omega
    wr: int  # weight of r1, r2 and e: omega_r, which equals omega_e

    @staticmethod
    def of(level: int, revision: str | None = None) -> "Params":
        """Return the parameters of a level, in the revision of that date or the default one."""
        date = DEFAULT_REVISION if revision is None else str(revision)
        return _params(level, choose("revision", date, REVISIONS))

    def changed(self, **changes: int | None) -> "Params":
        """Return the set that has other values of n1, copies, w or wr. None keeps a value."""
        values = self.set_values
        for name, value in changes.items():
            if value is None:
                continue
            if isinstance(value, bool) or not isinstance(value, Integral):
                raise InputError(f"{name} must be a whole number; got {excerpt(str(value))}")
            values[name] = int(value)
        return _own_params(self.level, self.revision.date, *values.values())

    @property
    def set_values(self) -> dict[str, int]:
        """The values of those parameters that a user may change."""
        return {name: getattr(self, name) for name in SET_PARAMETERS}

    @cached_property
    def is_standard(self) -> bool:
        """Whether this is the specification's set for its level."""
        return self.set_values == _params(self.level, self.revision.date).set_values

    @property
    def name(self) -> str:
        """The level's name in the specification, with the values of a user's own set."""
        of_level = self.revision.names[LEVELS.index(self.level)]
        if self.is_standard:
            return of_level
        values = " ".join(f"{name}={value}" for name, value in self.set_values.items())
        return f"{of_level} with {values}"

    @cached_property
    def n(self) -> int:
        """The bits in a vector."""
        return ring_length(self.n1 * self.copies * CODEWORD_BITS)

    @cached_property
    def ring(self) -> Ring:
        """The ring R = GF(2)[X] / (X^n - 1), in which the vectors lie."""
        return Ring(self.n)

    @cached_property
    def code(self) -> ConcatenatedCode:
        """The public code C."""
        revision = self.revision
        field = Field(revision.field_modulus, revision.field_generator)
        return ConcatenatedCode(
            outer=ReedSolomon(field, self.n1, self.k, revision.rs_error_values),
            inner=ReedMuller(self.copies, revision.rm_index_mask),
        )

    @cached_property
    def sizes(self) -> dict[str, int]:
        """The length in bytes of every named byte string."""
        revision = self.revision
        seeds = ("seed_kem", "seed_pke", "seed_dk", "seed_ek", "theta")
        sizes = dict.fromkeys(seeds, revision.seed_bytes)
        sizes |= {
            "m": self.k,
            "sigma": self.k,
            "salt": _SALT_BYTES,
            "d": 64,  # a 512-bit hash
            "H_pk": 32,  # a 256-bit hash
            "s": self.ring.bytes,
            "u": self.ring.bytes,
            "v": self.n1 * self.copies * CODEWORD_BYTES,
        }
        sizes["pk"] = sizes["seed_ek"] + sizes["s"]
        sizes["pk_prefix"] = revision.pk_prefix_bytes
        sizes["sk"] = sum(sizes[name] for name in revision.secret_key)
        sizes["ct"] = sum(sizes[name] for name in revision.ciphertext)
        # The secret is a 512-bit hash of its own, or else half of G's output.
        sizes["ss"] = 64 if revision.secret_hash else 32
        return sizes

    @cached_property
    def key_hashes(self) -> list[tuple[Hash, tuple[str, ...]]]:
        """The hashes that derive the key's seeds from seed_kem, each with its output's parts."""
        domain = self.revision.kem_seed_domain
        if domain is None:
            return []
        domain_byte = bytes([self.k]) if domain == "k" else domain
        expansion = Hash("shake_256", ("seed_kem",), domain_byte)
        hash_i = Hash("sha3_512", ("seed_pke",), _DOMAIN_OF_I)
        return [(expansion, ("seed_pke", "sigma")), (hash_i, ("seed_dk", "seed_ek"))]

    def draw(self, sampler: SamplingRule, stream: ByteStream, weight: int) -> sampling.Draw:
        """Draw one vector of this weight from the stream."""
        return sampling.fixed_weight(sampler, stream, self.n, weight)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle by name, so that another process uses the tables that it has already built."""
        return _own_params, (self.level, self.revision.date, *self.set_values.values())


@cache
def _params(level: int, date: str) -> Params:
    revision = REVISIONS[date]
    column = LEVELS.index(level)
    lengths = _LENGTHS[level]
    return Params(
        level=level,
        revision=revision,
        n1=lengths.n1,
        k=lengths.k,
        copies=lengths.copies,
        w=revision.key_weights[column],
        wr=revision.noise_weights[column],
    )


@lru_cache(maxsize=1024)
def _own_params(level: int, date: str, n1: int, copies: int, w: int, wr: int) -> Params:
    standard = _params(level, date)
    params = replace(standard, n1=n1, copies=copies, w=w, wr=wr)
    _check_rules(params)
    return standard if params == standard else params


def _check_rules(p: Params) -> None:
    """Raise InputError, with the rule that is broken, unless the parameters make a KEM."""
    if p.n1 > MOST_SYMBOLS:
        raise InputError(
            f"n1 must be at most {MOST_SYMBOLS}, the length of a Reed-Solomon code over GF(256); "
            f"got {p.n1}"
        )
    if p.n1 <= p.k:
        raise InputError(
            f"n1 must be greater than k, the {p.k} message bytes of level {p.level}; got {p.n1}"
        )
    if (p.n1 - p.k) % 2:
        raise InputError(
            f"n1 - k must be even, because each correctable error takes two parity bytes; "
            f"got n1 = {p.n1}, and level {p.level} has k = {p.k}"
        )
    for name, most in (("copies", MOST_COPIES), ("w", MOST_WEIGHT), ("wr", MOST_WEIGHT)):
        value = getattr(p, name)
        if not 1 <= value <= most:
            raise InputError(f"{name} must be from 1 to {most}; got {value}")
