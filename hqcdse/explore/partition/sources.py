"""Reads one entry of a partition's `software:` or `hardware:` as rows of figures."""

from enum import StrEnum
from functools import partial
from pathlib import Path

from hqcdse.base.errors import InputError, choose, excerpt
from hqcdse.base.operations import JOINT, OPERATIONS
from hqcdse.base.parts import RESOURCES
from hqcdse.base.revision_dates import parse_revision
from hqcdse.base.yaml_tree import Node
from hqcdse.explore.partition.times import COLUMN_SUFFIXES, at_clock, with_estimated_cycles
from hqcdse.results.conditions import parse_conditions
from hqcdse.results.input_warnings import warn
from hqcdse.results.notation import parse_number, parse_typed_number
from hqcdse.results.parameter_sets import is_of_own_set
from hqcdse.results.published import published_rows
from hqcdse.results.record import Status
from hqcdse.results.repeats import summarised
from hqcdse.results.row import Cell, Row, aligned, number, varied
from hqcdse.results.schema import Schema
from hqcdse.results.store import read_results
from hqcdse.results.user_rows import read_user_rows, rounding_of, warn_of_contradictions
from hqcdse.results.works import source_label

MICROSECONDS_PER_MS = 1000
ASKED_MHZ = "asked_mhz"  # the column for the clock that a row's entry asked for
OWN_MHZ = "own_mhz"  # and the one for the clock that the row had before


class Side(StrEnum):
    """Where an operation can run. Each value is the config's key for that side's entries."""

    SOFTWARE = "software"
    HARDWARE = "hardware"


class _Origin(StrEnum):
    """Where an entry's figures come from. Each value is the key that says so."""

    PUBLISHED = "published"
    RESULTS = "results"
    CSV = "csv"
    INLINE = "name"  # the figures are written in the entry itself


# Each key for a time in milliseconds, with the column that holds it in microseconds.
_MILLISECOND_KEYS = {f"time_ms{suffix}": f"time_us{suffix}" for suffix in COLUMN_SUFFIXES}
_FIGURE_KEYS = (
    *RESOURCES,
    *_MILLISECOND_KEYS.values(),
    *_MILLISECOND_KEYS,
    *(f"cycles{suffix}" for suffix in COLUMN_SUFFIXES),
)
_COUNT_KEYS = ("lut", "ff", "dsp", *(f"cycles{suffix}" for suffix in COLUMN_SUFFIXES))
_INLINE_KEYS = ("operations", "revision", *_FIGURE_KEYS)
_ENTRY_KEYS = (*map(str, _Origin), "where", "mhz", "cycles_per_instruction", *_INLINE_KEYS)


def read_entry(entry: Node, *, side: Side, folder: Path) -> list[Row]:
    """Return the rows that an entry stands for, each with a `name`. Paths start at `folder`."""
    keys = entry.keyed("an entry", _ENTRY_KEYS)
    origin = _origin(entry, keys)

    if origin is _Origin.RESULTS:
        results = keys[origin].parsed(origin, lambda path: read_results(folder / path))
        rows = _selected(summarised(results.rows, results.schema), keys, "where")
        rows = _of_standard_sets(rows, keys[origin])
        names = _result_names(rows, results.schema)
    else:
        rows = _selected(_cited_rows(origin, keys, folder), keys, "where")
        names = [_cited_name(row) for row in rows]

    if "cycles_per_instruction" in keys:
        factor = _positive_amount(keys, "cycles_per_instruction")
        rows = [with_estimated_cycles(row, factor) for row in rows]
    if "mhz" in keys:
        mhz = _positive_amount(keys, "mhz")
        rows = [
            at_clock(row, _reachable_clock(row, mhz, side))
            | {ASKED_MHZ: mhz, OWN_MHZ: row.get("mhz")}
            for row in rows
        ]
    return [row | {"name": name} for row, name in zip(rows, names, strict=True)]


def read_amount(node: Node, key: str) -> float:
    """Read a number that is not negative. Its key says whether it is a count, as `lut` is."""
    return node.parsed(key, partial(_parse_amount, is_count=key in _COUNT_KEYS))


def read_repeats(node: Node, key: str) -> float:
    """Read how often an operation is done. That may be a fraction, so 1.500 is in doubt."""

    def parse(text: str) -> float:
        if "." in text:
            parse_number(text.strip(), decimal=None)  # raises an error if it is in doubt
        return _parse_amount(text, is_count=True)

    return node.parsed(key, parse)


def _parse_amount(text: str, *, is_count: bool) -> float:
    value = parse_typed_number(text, is_count=is_count)
    if value is None or value < 0:
        raise InputError(f"expected a number that is not negative; got {excerpt(text)}")
    return value


def _positive_amount(keys: dict[str, Node], key: str) -> float:
    value = read_amount(keys[key], key)
    if not value:
        raise keys[key].error(f"{key} must be more than 0")
    return value


def _origin(entry: Node, keys: dict[str, Node]) -> _Origin:
    """Find the entry's one origin, and check that its other keys go with it."""
    origins = [origin for origin in _Origin if origin in keys]
    if len(origins) != 1:
        raise entry.error("an entry needs one of `published:`, `results:`, `csv:` and `name:`")
    origin = origins[0]
    if origin is not _Origin.INLINE:
        for key, node in keys.items():
            if key in _INLINE_KEYS:
                raise node.error(f"`{key}` is for your own figures, which have a `name:`")
    return origin


def _cited_rows(origin: _Origin, keys: dict[str, Node], folder: Path) -> list[Row]:
    """Read figures that hqcdse did not measure. Each of these rows names its source."""
    if origin is _Origin.PUBLISHED:
        return _selected(published_rows(), keys, origin)
    if origin is _Origin.CSV:
        return keys[origin].parsed(origin, lambda path: aligned(read_user_rows(folder / path)))
    return [_inline_row(keys)]


def _inline_row(keys: dict[str, Node]) -> Row:
    row: Row = {"status": Status.OK, "source": keys[_Origin.INLINE].text("name")}
    rounding = {}
    for key, node in keys.items():
        if key not in _FIGURE_KEYS:
            continue
        column = _MILLISECOND_KEYS.get(key, key)
        if column in row:
            raise node.error("this time is given twice, in milliseconds and in microseconds")
        amount = read_amount(node, key)
        row[column] = amount * MICROSECONDS_PER_MS if key in _MILLISECOND_KEYS else amount
        rounding[column] = rounding_of(amount)
    if "mhz" in keys:
        clocked = row | {"mhz": _positive_amount(keys, "mhz")}
        warn_of_contradictions(clocked, keys["mhz"].place, rounding)
    if "operations" in keys:
        parse_operation = partial(choose, "operation", known=(*OPERATIONS, JOINT))
        row["operations"] = keys["operations"].parsed("operations", parse_operation)
    if "revision" in keys:
        row["revision"] = keys["revision"].parsed(
            "revision", lambda text: parse_revision(text) or text
        )
    return row


def _selected(rows: list[Row], keys: dict[str, Node], key: str) -> list[Row]:
    """Keep the rows that meet the conditions under `key`, or all if the entry has no such key."""
    if key not in keys:
        return rows
    conditions = keys[key].parsed(key, partial(parse_conditions, columns=rows[0]))
    selected = [row for row in rows if all(condition.holds(row) for condition in conditions)]
    if not selected:
        raise keys[key].error("no row meets this")
    return selected


def _of_standard_sets(rows: list[Row], node: Node) -> list[Row]:
    """Leave out users' own parameter sets, which do another job than all the other entries."""
    standard = [row for row in rows if not is_of_own_set(row)]
    if not standard:
        raise node.error("every row is of a parameter set of your own, which is not partitioned")
    if len(standard) < len(rows):
        warn(f"{node.place}: the rows of your own parameter sets are left out.")
    return standard


def _reachable_clock(row: Row, mhz: float, side: Side) -> float:
    """Return the clock that was asked for, or a core's own clock if that is lower."""
    own_mhz = number(row, "mhz")
    if side is Side.HARDWARE and own_mhz:
        return min(mhz, own_mhz)
    return mhz


def _cited_name(row: Row) -> str:
    """Name a row by its source. A paper's cores for single operations also say which they do."""
    columns = ["variant"]
    is_cited_core = row.get("work") and row.get("lut")
    if is_cited_core and row.get("operations") in OPERATIONS:
        columns.append("operations")
    details = [str(row[column]) for column in columns if row.get(column)]
    return ", ".join([source_label(row), *details])


def _result_names(rows: list[Row], schema: Schema) -> list[str]:
    """Name each row by its design, its preset, and what tells it from that preset's other rows."""
    by_preset: dict[Cell, list[Row]] = {}
    for row in rows:
        by_preset.setdefault(row["preset"], []).append(row)
    differing = {
        preset: varied(schema.inputs_of(group[0]), group) for preset, group in by_preset.items()
    }

    names = []
    for row in rows:
        words = [str(row[column]) for column in ("design", "preset") if row[column]]
        words += [f"{column}={row[column]}" for column in differing[row["preset"]]]
        names.append(" ".join(words))
    return names
