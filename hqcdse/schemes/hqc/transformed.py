"""HQC with its products made by the additive FFT. Keys, ciphertexts and secrets are the same."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import lru_cache

from hqcdse.schemes import fafft
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.model import Rand, Trace
from hqcdse.schemes.ring import Ring, from_bytes, from_support

_CACHED_TRANSFORMS = 6  # h, s and y, and what an operation transforms besides


class TransformRing(Ring):
    """The ring with products by the additive FFT.

    With `cached`, the latest transforms are kept, so a static key's are made only once.
    """

    def __init__(self, n: int, cached: bool) -> None:
        super().__init__(n)
        self.cached = cached
        self.transform = fafft.Transform.for_ring(n)
        self.counts: Counter[str] = Counter()  # of the transforms made, by direction
        self.forward = lru_cache(maxsize=_CACHED_TRANSFORMS if cached else 0)(self._forward)

    def multiply(self, dense: int, sparse: Iterable[int]) -> int:
        self.counts["inverse"] += 1
        values = fafft.multiply(self.forward(dense), self.forward(from_support(sparse)))
        return self.reduced(self.transform.inverse(values))

    def _forward(self, polynomial: int) -> fafft.Words:
        self.counts["forward"] += 1
        return self.transform.forward(polynomial)


@dataclass(frozen=True)
class _OnRing(Params):
    """Parameters whose ring is given, and not derived from n."""

    own_ring: Ring = field(kw_only=True, compare=False)

    @property
    def ring(self) -> Ring:
        return self.own_ring


class TransformedHqc(Hqc):
    """HQC on a ring of the caller's. With a cache, key generation also transforms s."""

    def keygen(
        self, rand: Rand | None = None, *, trace: Trace | None = None
    ) -> tuple[bytes, bytes]:
        pk, sk = super().keygen(rand, trace=trace)
        ring = self.params.ring
        if isinstance(ring, TransformRing) and ring.cached:
            # Transform the reduced s. Publishing F(x) + F(h) F(y) would give the secret key away.
            ring.forward(from_bytes(pk[self.sizes["seed_ek"] :]))
        return pk, sk

    def __reduce__(self) -> tuple[object, ...]:
        ring = self.params.ring
        cached = isinstance(ring, TransformRing) and ring.cached
        plain = Hqc.of(Params.of(self.level, self.revision).changed(**self.own_parameters))
        return transformed, (plain, cached)


def transformed(kem: Hqc, cached: bool) -> Hqc:
    """Return the same model with its products made by the additive FFT."""
    return on_ring(kem, TransformRing(kem.params.n, cached))


def on_ring(kem: Hqc, ring: Ring) -> Hqc:
    """Return the same model with its products made by `ring`."""
    values = {member.name: getattr(kem.params, member.name) for member in fields(Params)}
    params = _OnRing(**values, own_ring=ring)
    return TransformedHqc(
        scheme=kem.scheme, name=kem.name, level=kem.level, revision=kem.revision, params=params
    )
