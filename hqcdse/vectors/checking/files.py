"""Tells what kind of file it is given, and checks every record in it."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from hqcdse.base.errors import InputError, choose
from hqcdse.base.files import read_text, text_lines
from hqcdse.base.operations import OPERATIONS
from hqcdse.base.parallel import ordered_map
from hqcdse.schemes import models
from hqcdse.schemes.model import Kem
from hqcdse.vectors.checking.derivation import Derivation
from hqcdse.vectors.checking.json_reader import MAX_JSON_BYTES, SchemeRecords, read_json
from hqcdse.vectors.checking.kat_record import KatRecord
from hqcdse.vectors.checking.listing import HEADING, check_listing
from hqcdse.vectors.checking.own_sets import with_stated_set
from hqcdse.vectors.checking.recognition import Recognition, recognise
from hqcdse.vectors.checking.records import (
    Gap,
    Judgement,
    field_size,
    has_right_length,
    judge,
    judge_fields,
)
from hqcdse.vectors.checking.rsp_reader import read_records
from hqcdse.vectors.checking.verdict import FileCheck, FileVerdict
from hqcdse.vectors.kat import ANSWERS
from hqcdse.vectors.suite import sized_vector_set, vector_set

MAX_PIPED_JSON_LINES = 1_000_000

_RECORDS_FOR_RECOGNITION = 3
_LINES_THAT_SHOW_THE_KIND = 40
# A response file may start with a bracket too, as in `[HQC-1]`.
_START_OF_JSON = re.compile(r"\s*(\[\s*)?\{")

OnRecord = Callable[[], object]


def check_path(
    path: Path,
    candidates: Sequence[Kem],
    *,
    jobs: int | None = 1,
    on_record: OnRecord = lambda: None,
) -> list[FileCheck]:
    """Check a file of any kind that we read. There is one result for each scheme in it."""
    source = str(path)
    if path.suffix.lower() == ".json":  # It may be one line, too long for `text_lines`.
        text = read_text(path, MAX_JSON_BYTES)
        candidates = with_stated_set(source, text, candidates)
    else:
        lines = text_lines(path)
        first_lines = list(itertools.islice(lines, _LINES_THAT_SHOW_THE_KIND))
        lines = itertools.chain(first_lines, lines)
        candidates = with_stated_set(source, "".join(first_lines), candidates)
        if any(HEADING.fullmatch(line) for line in first_lines):
            return [check_listing(source, lines, candidates)]
        if not _START_OF_JSON.match("".join(first_lines)):
            return [check_file(source, lines, candidates, jobs=jobs, on_record=on_record)]
        text = read_text(path, MAX_JSON_BYTES) if path.is_file() else _piped_json(source, lines)

    checks = [
        _check_json_records(source, found, candidates, jobs, on_record)
        for found in read_json(source, text)
    ]
    if all(check.verdict is FileVerdict.INCOMPLETE and not check.compared for check in checks):
        raise InputError(f"{source}: has no answers that can be checked; is it a request file?")
    return checks


def check_file(
    source: str,
    lines: Iterable[str],
    candidates: Sequence[Kem],
    *,
    jobs: int | None = 1,
    on_record: OnRecord = lambda: None,
) -> FileCheck:
    """Recognise which of the candidates a response file is for, and check all its records."""
    records = read_records(source, lines)
    first_records = list(itertools.islice(records, _RECORDS_FOR_RECOGNITION))
    check = FileCheck(source=source, recognition=recognise(source, first_records, candidates))
    kem = check.recognition.kem
    required = [name for name in ANSWERS if name in first_records[0].values]

    all_records = itertools.chain(first_records, records)
    for record, judgement in ordered_map(partial(_judged, kem), all_records, jobs):
        label = check.label_of(record)
        if record.is_last:
            place = _place_of_cut(kem, record, required, is_only_record=check.record_count == 0)
            if place:
                check.cut_off = f"the file is cut off in record {label}, {place}"
                break
        check.add(record, judgement)
        if record.cut_off_after:
            check.cut_off = f"the file is cut off after record {label}"
        on_record()
    return check


def _piped_json(source: str, lines: Iterable[str]) -> str:
    data = bytearray()
    for number, line in enumerate(lines, start=1):
        if number > MAX_PIPED_JSON_LINES:
            limit = f"{MAX_PIPED_JSON_LINES:,} lines"
            raise InputError(f"{source}: longer than the limit of {limit}; save it as a file")
        data += line.encode()
        if len(data) > MAX_JSON_BYTES:
            raise InputError(f"{source}: larger than the limit of {MAX_JSON_BYTES:,} bytes")
    return data.decode()


def _check_json_records(
    source: str,
    found: SchemeRecords,
    candidates: Sequence[Kem],
    jobs: int | None,
    on_record: OnRecord,
) -> FileCheck:
    recognition = _recognise_stated_model(source, found, candidates)
    kem = recognition.kem
    check = FileCheck(source=source, recognition=recognition, cut_off=found.cut_off)
    of_blocks = []
    of_operations = []
    for record in found.records:
        if found.suite_seed is None or record.group in OPERATIONS:
            of_operations.append(record)
        else:
            of_blocks.append(record)

    judged = itertools.chain(
        _judged_blocks(source, kem, found, of_blocks),
        ordered_map(partial(_judged, kem), of_operations, jobs),
    )
    for record, judgement in judged:
        check.add(record, judgement)
        on_record()
    return check


def _recognise_stated_model(
    source: str, found: SchemeRecords, candidates: Sequence[Kem]
) -> Recognition:
    """Take the scheme that a JSON file states, and its revision too if it states one."""
    try:
        stated = models(found.scheme)
        if found.revision is not None:
            revision = choose("revision", found.revision, [kem.revision for kem in stated])
            stated = [kem for kem in stated if kem.revision == revision]
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    stated_names = {(kem.scheme, kem.revision) for kem in stated}
    fitting = [kem for kem in candidates if (kem.scheme, kem.revision) in stated_names]
    if not fitting:
        raise InputError(f"{source}: is for {stated[0].title}; --scheme or --revision excludes it")
    if len(fitting) == 1:
        return Recognition(kem=fitting[0], equally_good=[], certain=True)
    valid = [record for record in found.records if record.claims_valid is not False]
    return recognise(source, valid[:_RECORDS_FOR_RECOGNITION], fitting)


def _judged_blocks(
    source: str, kem: Kem, found: SchemeRecords, records: Sequence[KatRecord]
) -> Iterator[tuple[KatRecord, Judgement]]:
    """Compare the vectors of hardware blocks with those that the file's seed gives."""
    seed = found.suite_seed or ""
    for block, of_block in itertools.groupby(records, key=lambda record: record.group):
        try:
            if found.size:
                n, weight = found.size
                (group,) = sized_vector_set(kem, seed, n=n, weight=weight).groups
            else:
                (group,) = vector_set(kem, seed, [block]).groups
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        vectors = iter(group.vectors)
        for record in of_block:
            derivation = Derivation()
            if vector := next(vectors, None):
                derivation.inputs = [name.lower() for name in vector.inputs]
                derivation.expected = {name.lower(): value for name, value in vector.values.items()}
            judgement = judge_fields(record, derivation)
            for name in derivation.expected:
                if name not in record.field_lines:
                    judgement.gaps[name] = Gap.LOST
            yield record, judgement


def _judged(kem: Kem, record: KatRecord) -> tuple[KatRecord, Judgement]:
    """Return the record with its judgement, since this may run in another process."""
    return record, judge(kem, record)


def _place_of_cut(
    kem: Kem, record: KatRecord, required: Sequence[str], *, is_only_record: bool
) -> str | None:
    """Say where the last record stops, or return None if it is whole."""
    if not record.values and not any(record.texts.values()):
        return "before its first value"
    *_, last_field = record.field_lines
    value = record.values.get(last_field)
    if value is None:
        # A blank or unknown field is reported as such, unless a required one is lost with it.
        is_lost = required and required[-1] not in record.values and not record.texts[last_field]
        return f"before the value of {last_field}" if is_lost else None
    if len(value) < field_size(kem, last_field) and not has_right_length(kem, last_field, value):
        return f"after {len(value)} bytes of {last_field}"
    if is_only_record and "seed" in record.values:
        required = ANSWERS  # No other record shows what to expect, so the official layout does.
    if required and required[-1] not in record.field_lines:
        return f"after {last_field}"
    return None
