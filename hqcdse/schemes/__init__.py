"""Bit-exact models. They are not constant-time: never protect real secrets with them."""

import re

from hqcdse.base.errors import InputError, choose, unknown_name
from hqcdse.schemes.bike.kem import Bike
from hqcdse.schemes.hqc.failure import failure_bound
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import LEVELS, Params
from hqcdse.schemes.hqc.revisions import DEFAULT_REVISION, REVISIONS
from hqcdse.schemes.mlkem.kem import MlKem
from hqcdse.schemes.model import Kem

MULTIPLIERS = ("sparse", "fafft", "fafft-cached")

_OTHER_NAMES = {
    "hqc128": "hqc1",
    "hqc192": "hqc3",
    "hqc256": "hqc5",
    "bikel1": "bike1",
    "bikel3": "bike3",
    "bikel5": "bike5",
}


def kem(
    scheme: str,
    revision: str | None = None,
    *,
    multiplier: str = "sparse",
    n1: int | None = None,
    copies: int | None = None,
    w: int | None = None,
    wr: int | None = None,
) -> Kem:
    """Return the model of `scheme` ("hqc-1", "HQC-128", "bike-3", "ml-kem-768", ...) in a revision.

    HQC gives the same bytes with the `multiplier` "fafft" or "fafft-cached", only more slowly.
    `n1`, `copies`, `w` and `wr` make a parameter set of your own, whose security is not assessed.
    The model is not constant-time and must not protect real secrets.
    """
    revisions = {model.revision: model for model in models(scheme)}
    name = next(iter(revisions)) if revision is None else str(revision)
    model = revisions[choose("revision", name, sorted(revisions))]
    changes = {"n1": n1, "copies": copies, "w": w, "wr": wr}
    if given := [name for name, value in changes.items() if value is not None]:
        if not isinstance(model, Hqc):
            raise InputError(f"{given[0]} is a parameter of HQC, not of {model.name}")
        model = Hqc.of(model.params.changed(**changes))
    multiplier = choose("multiplier", multiplier, MULTIPLIERS)
    if multiplier == "sparse":
        return model
    if not isinstance(model, Hqc):
        raise InputError(f"only HQC has a choice of multiplier, not {model.name}")
    from hqcdse.schemes.hqc.transformed import transformed  # numpy is slow to load

    return transformed(model, cached=multiplier == "fafft-cached")


def failure_rate(
    scheme: str,
    revision: str | None = None,
    *,
    n1: int | None = None,
    copies: int | None = None,
    w: int | None = None,
    wr: int | None = None,
) -> float:
    """Return log2 of the 2025 specification's bound on HQC's rate of decryption failures.

    The arguments are those of `kem`. The bound says nothing of how hard a set is to attack.
    """
    model = hqc_model(scheme, revision, n1=n1, copies=copies, w=w, wr=wr)
    return failure_bound(model.params).failure_log2


def hqc_model(scheme: str, revision: str | None = None, **changes: int | None) -> Hqc:
    """Return a model whose failure rate can be worked out, which only those of HQC are."""
    model = kem(scheme, revision)
    if not isinstance(model, Hqc):
        raise InputError(f"the failure rate is worked out for HQC alone, not for {model.name}")
    return Hqc.of(model.params.changed(**changes))


def models(scheme: str | None = None) -> list[Kem]:
    """Return every model, or those of one scheme, with the default revision first."""
    every: list[Kem] = []
    for date in dict.fromkeys([DEFAULT_REVISION, *reversed(REVISIONS)]):
        every += [Hqc.of(Params.of(level, date)) for level in LEVELS]
    every += [Bike.of(level) for level in LEVELS]
    every += [MlKem.of(level) for level in LEVELS]
    if scheme is None:
        return every

    wanted = _bare(scheme)
    wanted = _OTHER_NAMES.get(wanted, wanted)
    found = [model for model in every if _bare(model.scheme) == wanted]
    if not found:
        known = dict.fromkeys(model.scheme for model in every)
        raise InputError(unknown_name("scheme", scheme, known))
    return found


def _bare(name: str) -> str:
    """Return a name in lower case and without separators."""
    return re.sub(r"[-_ ]", "", name.lower())
