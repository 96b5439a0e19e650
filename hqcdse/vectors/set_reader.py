"""Reads back a folder of vectors that `hqcdse vectors -o` wrote."""

import json
from pathlib import Path
from typing import Any

from hqcdse.base.errors import InputError
from hqcdse.base.files import read_bytes, read_marker
from hqcdse.base.parameter_sets import SET_PARAMETERS
from hqcdse.schemes import kem
from hqcdse.schemes.model import Trace
from hqcdse.vectors.export import MANIFEST
from hqcdse.vectors.formats import FORMAT_VERSION
from hqcdse.vectors.packing import Packing
from hqcdse.vectors.vector_set import Group, SetKind, Vector, VectorSet

MAX_SET_BYTES = 100_000_000


def read_set(folder: Path) -> tuple[VectorSet, Packing]:
    """Return the folder's vectors, and the packing with which they were written."""
    manifest = read_marker(folder / MANIFEST)
    if not manifest or manifest.get("kind") != SetKind.CORNER_SUITE.value:
        raise InputError(f"{folder}: not a folder that `hqcdse vectors -o` wrote")
    if manifest.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{folder / MANIFEST}: is of a later hqcdse; upgrade")
    vectors_json = read_bytes(folder / "vectors.json", MAX_SET_BYTES)
    try:
        packing = Packing(word_bits=int(manifest["word_bits"]), byte_order=manifest["byte_order"])
        blocks = json.loads(vectors_json)["blocks"]
        groups = [
            Group(name=name, vectors=[_vector(entry) for entry in entries], count=len(entries))
            for name, entries in blocks.items()
        ]
        own_set: dict[str, Any] = {name: manifest.get(name) for name in SET_PARAMETERS}
        model = kem(manifest["scheme"], manifest["revision"], **own_set)
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise InputError(f"{folder}: damaged ({error!r}); write the vectors again") from None
    return VectorSet(kem=model, kind=SetKind.CORNER_SUITE, origin={}, groups=groups), packing


def _vector(entry: dict[str, Any]) -> Vector:
    return Vector(
        name=entry["name"],
        catches=entry["catches"],
        inputs=_values(entry["inputs"]),
        outputs=_values(entry["outputs"]),
        binding=entry["binding"],
    )


def _values(stored: dict[str, Any]) -> Trace:
    return {
        name: bytes.fromhex(value) if isinstance(value, str) else value
        for name, value in stored.items()
    }
