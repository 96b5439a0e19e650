"""The interface that the model of every KEM provides."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from hqcdse.base.errors import InputError
from hqcdse.base.parameter_sets import NOT_STANDARD

Rand = Callable[[int], bytes]
Values = dict[str, bytes]  # byte strings under the specification's names
# Byte strings, lists of positions or coefficients, and counts, by name, as they are worked out.
Trace = dict[str, bytes | list[int] | int]


@dataclass(frozen=True)
class KatGenerator:
    """The deterministic generator that serves `rand` in the official KAT files."""

    kind: Literal["drbg", "shake"]
    domain: bytes = b""

    def __str__(self) -> str:
        if self.kind == "drbg":
            return "NIST's AES-256 DRBG"
        return f"SHAKE256 with the domain byte {self.domain.hex()}"


@dataclass(frozen=True, repr=False)
class Kem(ABC):
    """A KEM at one level, in one revision. It is not constant-time, and not for real secrets.

    `rand(n)` gives n bytes; the default is the system's generator. Pass a dict as `trace` to
    have it filled with the intermediate values, by name.
    """

    scheme: str  # as commands take it
    name: str  # as its specification has it
    level: int
    revision: str

    @property
    def family(self) -> str:
        """The scheme without its level, such as "hqc"."""
        family, _, _ = self.scheme.rpartition("-")
        return family

    @property
    def own_parameters(self) -> Mapping[str, int]:
        """The values of a user's own parameter set. A standard set has none."""
        return {}

    @property
    def title(self) -> str:
        """The name and the revision, for messages and for the heads of files."""
        title = f"{self.name}, revision {self.revision}"
        return f"{title} ({NOT_STANDARD})" if self.own_parameters else title

    @property
    def kat_header(self) -> str:
        """The name in the first line of a KAT file."""
        return self.title if self.own_parameters else self.name

    @property
    def kat_generator(self) -> KatGenerator:
        """The generator with which the official KAT files were made."""
        return KatGenerator("drbg")

    @property
    @abstractmethod
    def sizes(self) -> Mapping[str, int]:
        """The length in bytes of pk, sk, ct and ss, of their parts, and of what is drawn."""

    @property
    @abstractmethod
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        """The names of the parts of pk, sk and ct, in order."""

    @property
    @abstractmethod
    def draws(self) -> Mapping[str, tuple[str, ...]]:
        """The name of what each call of `rand` gives, in order, for each operation."""

    @property
    def padded(self) -> Mapping[str, int]:
        """The parts whose last byte is not full, and how many bits each has."""
        return {}

    @abstractmethod
    def keygen(
        self, rand: Rand | None = None, *, trace: Trace | None = None
    ) -> tuple[bytes, bytes]:
        """Return pk and sk."""

    @abstractmethod
    def encaps(
        self, pk: bytes, rand: Rand | None = None, *, trace: Trace | None = None
    ) -> tuple[bytes, bytes]:
        """Return ct and ss."""

    @abstractmethod
    def decaps(self, sk: bytes, ct: bytes, *, trace: Trace | None = None) -> bytes:
        """Return ss, or the rejection value.

        The trace has `rejected`, the reference's `return_code`, and `ct_again` and `ss_again`:
        what encapsulating the decrypted message gives.
        """

    @abstractmethod
    def keys_from(self, sk: bytes) -> tuple[bytes, bytes]:
        """Return the pair that the secrets in `sk` make. An inconsistent sk comes back changed."""

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def split(self, data: bytes, names: Iterable[str]) -> Values:
        """Cut `data` into the named byte strings, in order."""
        parts = {}
        start = 0
        for name in names:
            end = start + self.sizes[name]
            parts[name] = data[start:end]
            start = end
        return parts

    def _draw(self, operation: str, rand: Rand | None) -> Values:
        """Draw the randomness of an operation."""
        rand = rand or os.urandom
        return {name: self._checked(name, rand(self.sizes[name])) for name in self.draws[operation]}

    def _checked(self, name: str, data: bytes) -> bytes:
        """Return `data` as bytes, or raise an error if it lacks the length of `name`."""
        if not isinstance(data, bytes | bytearray | memoryview):
            raise TypeError(f"{name} must be bytes, not {type(data).__name__}")
        size = self.sizes[name]
        if len(data) != size:
            raise InputError(f"{name} of {self.title}, has {size} bytes; got {len(data)}")
        return bytes(data)


def joined(values: Mapping[str, bytes], names: Iterable[str]) -> bytes:
    """Join the named byte strings, in order."""
    return b"".join(values[name] for name in names)
