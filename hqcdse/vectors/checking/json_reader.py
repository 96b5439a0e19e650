"""Reads test vectors in JSON: our own, and those of NIST's ACVP and of Project Wycheproof."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from hqcdse.base.errors import InputError, excerpt
from hqcdse.vectors.checking.kat_record import MAX_LABEL_CHARACTERS, KatRecord, field_name
from hqcdse.vectors.formats import FORMAT_VERSION

MAX_JSON_BYTES = 64_000_000

# These keys describe a test or a group of tests, and hold no value of the scheme.
_DESCRIPTIONS = frozenset(
    [
        "count",
        "name",
        "catches",
        "binding",
        "inputs",
        "outputs",
        "tcid",
        "tgid",
        "tests",
        "testtype",
        "type",
        "parameterset",
        "function",
        "keyformat",
        "deferred",
        "reason",
        "comment",
        "flags",
        "source",
    ]
)
_QUOTED_CHARACTERS = 20
_KEY_UNDER_TEST = {"encapsulationKeyCheck": "pk", "decapsulationKeyCheck": "sk"}
_VALIDITY_OF_RESULT = {"valid": True, "acceptable": True, "invalid": False}
_TYPE_NAMES: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


@dataclass(kw_only=True)
class SchemeRecords:
    """The records that a JSON file has for one scheme."""

    scheme: str
    revision: str | None = None
    suite_seed: str | None = None  # set if `hqcdse vectors` wrote the file
    size: tuple[int, int] | None = None  # n and the weight, if it was given `--n` or `--weight`
    records: list[KatRecord] = field(default_factory=list)
    cut_off: str | None = None


class _JsonObject(dict[str, Any]):
    """An object that remembers its repeated keys, of which `json` keeps only the last value."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(self) < len(pairs) else {}
        self.repeated = [key for key, count in counts.items() if count > 1]


def read_json(source: str, text: str) -> list[SchemeRecords]:
    """Return the file's records, by scheme. Error messages call the file `source`."""
    if not text.strip():
        raise InputError(f"{source}: is empty")
    try:
        document = json.loads(text, object_pairs_hook=_JsonObject)
    except json.JSONDecodeError as error:
        rest = text[error.pos : error.pos + _QUOTED_CHARACTERS]
        found_there = f"at {excerpt(rest)}" if rest else "but the file ends"
        problem = f"not valid JSON: {error.msg}, {found_there}"
        raise InputError(f"{source}:{error.lineno}: {problem}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{source}: is nested too deeply, or has too long a number") from None

    # ACVP's protocol sends a list, in which the vector set follows the protocol's version.
    found = []
    for part in document if isinstance(document, list) else [document]:
        if isinstance(part, dict) and "testGroups" in part:
            found += _read_test_groups(source, part)
        elif isinstance(part, dict) and ("records" in part or "blocks" in part):
            found.append(_read_our_own(source, part))
        elif not (isinstance(part, dict) and "acvVersion" in part):
            raise InputError(f"{source}: is not JSON from `kat`, `vectors`, ACVP or Wycheproof")
    if not found or not all(each.records for each in found):
        raise InputError(f"{source}: has no records")
    return found


def _read_our_own(source: str, document: Any) -> SchemeRecords:
    if str(document.get("format_version", FORMAT_VERSION)) != str(FORMAT_VERSION):
        raise InputError(f"{source}: is of a later hqcdse; upgrade")
    found = SchemeRecords(
        scheme=_member(source, document, "scheme", str),
        revision=_member(source, document, "revision", str),
    )
    if "records" in document:
        for index, entry in enumerate(_objects(source, document, "records")):
            found.records.append(_record(source, str(entry.get("count", index)), [entry]))
        return found

    found.suite_seed = _member(source, document, "seed", str)
    if "weight" in document:
        found.size = _size(source, document, "n"), _size(source, document, "weight")
    blocks = _member(source, document, "blocks", dict)
    for block in blocks:
        for index, entry in enumerate(_objects(source, blocks, block)):
            inputs = _member(source, entry, "inputs", dict)
            outputs = _member(source, entry, "outputs", dict)
            record = _record(source, f"{index} of {block}", [entry, inputs, outputs])
            record.group = block
            found.records.append(record)
    return found


def _read_test_groups(source: str, document: Any) -> list[SchemeRecords]:
    by_scheme: dict[str, SchemeRecords] = {}
    for index, group in enumerate(_objects(source, document, "testGroups")):
        if "parameterSet" not in group:
            raise InputError(
                f"{source}: a test group has no parameterSet, so it is no test of a KEM with "
                "both inputs and answers; of ACVP's files, check internalProjection.json"
            )
        scheme = _member(source, group, "parameterSet", str)
        for test in _objects(source, group, "tests"):
            record = _read_test(source, group, test)
            record.group = str(index)
            by_scheme.setdefault(scheme, SchemeRecords(scheme=scheme)).records.append(record)

    found = list(by_scheme.values())
    count = sum(len(each.records) for each in found)
    stated_count = document.get("numberOfTests")
    if found and isinstance(stated_count, int) and count < stated_count:
        found[-1].cut_off = f"the file has only {count} of the {stated_count} tests that it states"
    return found


def _read_test(source: str, group: Any, test: Any) -> KatRecord:
    """Read a test, with the keys that its group holds for all its tests."""
    claims_valid = None
    if isinstance(test.get("testPassed"), bool):
        claims_valid = test.pop("testPassed")
    elif str(test.get("result")) in _VALIDITY_OF_RESULT:
        claims_valid = _VALIDITY_OF_RESULT[test.pop("result")]
    record = _record(source, str(test.get("tcId", "")), [group, test])
    record.claims_valid = claims_valid

    function = str(group.get("function"))
    if function in _KEY_UNDER_TEST:
        unused = [name for name in record.field_lines if name in ("pk", "sk", "d", "z")]
        unused = [name for name in unused if name != _KEY_UNDER_TEST[function]]
    else:
        unused = ["m"] if function == "decapsulation" and "m" in record.field_lines else []
    for name in unused:
        del record.field_lines[name]
        record.texts.pop(name, None)
        record.values.pop(name, None)
        record.skipped[name] = f"{function} does not use it"
    return record


def _record(source: str, label: str, objects: list[Any]) -> KatRecord:
    record = KatRecord(count=field_name(label[: 2 * MAX_LABEL_CHARACTERS]))
    for json_object in objects:
        record.repeated += [field_name(key) for key in json_object.repeated]
        for key, value in json_object.items():
            name = field_name(key)
            if name in record.field_lines:
                record.repeated.append(name)
            elif name not in _DESCRIPTIONS:
                record.set_field(source, name, _as_text(value))
    return record


def _as_text(value: object) -> str:
    """Write a value as a response file would have it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, list):
        return " ".join(str(item) for item in value)
    return str(value)


def _member(source: str, parent: Any, key: str, kind: type) -> Any:
    if key in parent.repeated:
        raise InputError(f"{source}: {excerpt(key)} is given more than once")
    if not isinstance(parent.get(key), kind):
        raise InputError(f"{source}: {excerpt(key)} is missing, or is not {_TYPE_NAMES[kind]}")
    return parent[key]


def _objects(source: str, parent: Any, key: str) -> list[Any]:
    items: list[Any] = _member(source, parent, key, list)
    if not all(isinstance(item, dict) for item in items):
        raise InputError(f"{source}: {excerpt(key)} must be a list of objects")
    return items


def _size(source: str, document: dict[str, Any], key: str) -> int:
    text = _member(source, document, key, str)
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise InputError(f"{source}: `{key}` must be a whole number; got {excerpt(text)}")
    return int(text)
