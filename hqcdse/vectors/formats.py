"""The formats in which a set of vectors is written. Each yields its text piece by piece."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial

from hqcdse.base.version import __version__
from hqcdse.schemes.model import Trace
from hqcdse.vectors.kat import ANSWERS
from hqcdse.vectors.packing import Packing, Value
from hqcdse.vectors.vector_set import VectorSet

FORMAT_VERSION = 1

# Each piece is the name of a file and the next text to append to that file.
Pieces = Iterator[tuple[str, str]]


class FilePer(Enum):
    """What a format puts into each of its files. The values appear in messages."""

    SET = "set"
    GROUP = "group"
    FIELD = "field"


@dataclass(frozen=True, kw_only=True)
class ExportFormat:
    """One format, with the file name suffixes that imply it."""

    write: Callable[[VectorSet, Packing], Pieces]
    suffixes: tuple[str, ...]
    file_per: FilePer = FilePer.SET


def description(vectors: VectorSet) -> dict[str, object]:
    """Return the facts that start a manifest or a JSON export."""
    own_set: dict[str, object] = {}
    if vectors.kem.own_parameters:
        own_set = {"parameter_set": vectors.kem.title, **vectors.kem.own_parameters}
    return {
        "generator": "hqcdse",
        "version": __version__,
        "format_version": FORMAT_VERSION,
        "kind": vectors.kind.value,
        "scheme": vectors.kem.scheme,
        "revision": vectors.kem.revision,
        **own_set,
        **vectors.origin,
    }


def _rsp_line(field: str, value: Value) -> str:
    if isinstance(value, bytes):
        text = value.hex().upper()
    elif isinstance(value, list):
        text = " ".join(str(number) for number in value)
    else:
        text = str(int(value))
    return f"{field} = {text}\n"


def _write_response(vectors: VectorSet, _: Packing) -> Pieces:
    """Write NIST's response file. For KAT records it has exactly the official layout."""
    for group in vectors.groups:
        if vectors.is_kat:
            file_name, header = f"{vectors.stem}.rsp", vectors.kem.kat_header
        else:
            file_name, header = f"{group.name}.rsp", vectors.kem.title
        yield file_name, f"# {header}\n\n"
        for index, vector in enumerate(group.vectors):
            values = vector.values
            if vectors.is_kat:
                comment, fields = "", ["seed", *ANSWERS]
            else:
                comment, fields = f"# {vector.name}; catches {vector.catches}\n", list(values)
            lines = "".join(_rsp_line(field, values[field]) for field in fields)
            yield file_name, f"{comment}count = {index}\n{lines}\n"


def _write_request(vectors: VectorSet, _: Packing) -> Pieces:
    """Write NIST's request file, which has the seeds and leaves the answers blank."""
    blanks = "".join(f"{name} =\n" for name in ANSWERS)
    if vectors.kem.own_parameters:
        yield f"{vectors.stem}.req", f"# {vectors.kem.title}\n\n"
    for index, vector in enumerate(vectors.groups[0].vectors):
        seed_line = _rsp_line("seed", vector.inputs["seed"])
        yield f"{vectors.stem}.req", f"count = {index}\n{seed_line}{blanks}\n"


def _json_values(values: Trace) -> dict[str, object]:
    return {
        name: value.hex() if isinstance(value, bytes) else value for name, value in values.items()
    }


def _write_json(vectors: VectorSet, _: Packing) -> Pieces:
    """Write JSON with one vector on each line, so that no vector has to wait in memory.

    KAT records are one list in the outer object. The suite has a list for each of its `blocks`.
    """
    file_name = f"{vectors.kind.value}.json"
    unclosed_description = json.dumps(description(vectors), indent=1).removesuffix("\n}")
    yield file_name, f"{unclosed_description},"
    if not vectors.is_kat:
        yield file_name, '\n "blocks": {'

    for group_index, group in enumerate(vectors.groups):
        separator = "," if group_index > 0 else ""
        yield file_name, f'{separator}\n "{group.name}": ['
        for index, vector in enumerate(group.vectors):
            if vectors.is_kat:
                entry = {"count": index, **_json_values(vector.values)}
            else:
                entry = {
                    "count": index,
                    "name": vector.name,
                    "catches": vector.catches,
                    "binding": vector.binding,
                    "inputs": _json_values(vector.inputs),
                    "outputs": _json_values(vector.outputs),
                }
            separator = "," if index > 0 else ""
            yield file_name, f"{separator}\n  {json.dumps(entry)}"
        yield file_name, "\n ]"

    if not vectors.is_kat:
        yield file_name, "}"
    yield file_name, "\n}\n"


def _write_memh(vectors: VectorSet, packing: Packing) -> Pieces:
    """Write a file for `$readmemh` for each field."""
    for group in vectors.groups:
        for index, vector in enumerate(group.vectors):
            comment = f"// {index} {vector.name}".rstrip()
            if index == 0 and vectors.kem.own_parameters:
                comment = f"// {vectors.kem.title}\n{comment}"
            for field, value in vector.values.items():
                lines = [comment, *packing.hex_words(value)]
                yield f"{group.name}.{field}.memh", "\n".join(lines) + "\n"


def _write_coe(vectors: VectorSet, packing: Packing) -> Pieces:
    """Write a coefficient file for AMD's memory generators for each field."""
    from hqcdse.base.templates import render  # This loads Jinja, which is slow.

    header = render("vectors/header.coe", kem=vectors.kem)
    for group in vectors.groups:
        for index, vector in enumerate(group.vectors):
            ending = ";\n" if index == group.count - 1 else ",\n"
            for field, value in vector.values.items():
                file_name = f"{group.name}.{field}.coe"
                if index == 0:
                    yield file_name, header
                yield file_name, ",\n".join(packing.hex_words(value)) + ending


def _write_source(vectors: VectorSet, packing: Packing, *, suffix: str) -> Pieces:
    """Write a C header or an HDL package, from its start, one piece per vector, and its end."""
    from hqcdse.base.templates import render  # This loads Jinja, which is slow.

    file_name = f"{vectors.stem}.{suffix}"
    common = {"stem": vectors.stem, "kem": vectors.kem, "packing": packing}
    yield file_name, render(f"vectors/start.{suffix}", **common)
    for group in vectors.groups:
        for index, vector in enumerate(group.vectors):
            text = render(
                f"vectors/vector.{suffix}",
                group=group,
                vector=vector,
                index=index,
                is_first=index == 0,
                is_last=index == group.count - 1,
                byte_strings={
                    field for field, value in vector.values.items() if isinstance(value, bytes)
                },
                **common,
            )
            yield file_name, text
    yield file_name, render(f"vectors/end.{suffix}")


FORMATS = {
    "rsp": ExportFormat(write=_write_response, suffixes=(".rsp", ".kat"), file_per=FilePer.GROUP),
    "req": ExportFormat(write=_write_request, suffixes=(".req",)),
    "json": ExportFormat(write=_write_json, suffixes=(".json",)),
    "memh": ExportFormat(
        write=_write_memh, suffixes=(".memh", ".mem", ".hex"), file_per=FilePer.FIELD
    ),
    "coe": ExportFormat(write=_write_coe, suffixes=(".coe",), file_per=FilePer.FIELD),
    "c": ExportFormat(write=partial(_write_source, suffix="h"), suffixes=(".h",)),
    "sv": ExportFormat(write=partial(_write_source, suffix="sv"), suffixes=(".sv",)),
    "vhdl": ExportFormat(write=partial(_write_source, suffix="vhd"), suffixes=(".vhd", ".vhdl")),
}
