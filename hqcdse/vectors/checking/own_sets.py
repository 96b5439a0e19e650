"""Recognises a file of a user's own parameter set, by the title that hqcdse wrote into it."""

import re
from collections.abc import Sequence

from hqcdse.base.errors import InputError
from hqcdse.schemes import kem
from hqcdse.schemes.model import Kem

_TITLE = re.compile(
    r"(?P<scheme>HQC-\d{1,3}) with n1=(?P<n1>\d{1,9}) copies=(?P<copies>\d{1,9}) "
    r"w=(?P<w>\d{1,9}) wr=(?P<wr>\d{1,9}), revision (?P<revision>[\d-]{10})",
    re.IGNORECASE,
)


def with_stated_set(source: str, text: str, candidates: Sequence[Kem]) -> Sequence[Kem]:
    """Return the model of the set whose title is in the text, or else the candidates."""
    title = _TITLE.search(text)
    if title is None:
        return candidates
    scheme, revision = title["scheme"], title["revision"]
    n1, copies, w, wr = map(int, title.group("n1", "copies", "w", "wr"))
    try:
        stated = kem(scheme, revision, n1=n1, copies=copies, w=w, wr=wr)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    if kem(scheme, revision) not in candidates:
        raise InputError(f"{source}: is for {stated.title}; --scheme or --revision excludes it")
    return [stated]
