"""Conditions on a row, such as `lut < 10000 and fits xc7a35t`. They are parsed, never run."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from hqcdse.base.errors import InputError, choose, excerpt, folded
from hqcdse.base.parts import RESOURCES, overflow, parse_part
from hqcdse.base.revision_dates import parse_revision
from hqcdse.results.devices import device_family
from hqcdse.results.figures import find_figure
from hqcdse.results.metrics import METRICS
from hqcdse.results.notation import parse_typed_number
from hqcdse.results.row import COLUMNS, Row, number
from hqcdse.results.schema import Schema

MAX_CHARACTERS = 10_000

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
# A clause runs up to the next " and " that is not inside quotes.
_CLAUSE = re.compile(r"""(?:"[^"]*"|'[^']*'|(?! and ).)+""", re.IGNORECASE)
_FITS = re.compile(r"fits (?P<part>\S+)", re.IGNORECASE)
_FLAG = re.compile(r"(?P<negated>not )?(?P<column>\w+)", re.IGNORECASE)
_COMPARISON = re.compile(
    rf"(?P<column>[\w-]+) *(?P<sign>{'|'.join(_OPERATORS)}) *(?P<operand>[^<>=!]+)"
)
_COUNTED_PARAMETERS = ("n",)  # those that run into thousands
_SCALES = {"k": 1_000, "m": 1_000_000}
_ALIASES = {"luts": "lut", "ffs": "ff", "bram": "bram36", "dsps": "dsp", "time": "time_us"}
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True, kw_only=True)
class Bound:
    """A comparison of one column with a constant."""

    column: str
    sign: str
    text: str  # the constant as it was written, in lower case
    value: float | None  # the constant as a number, if it is one

    def holds(self, row: Row) -> bool:
        """Say whether the row meets the condition. An unknown figure meets no numeric bound."""
        cell = row.get(self.column)
        compare = _OPERATORS[self.sign]
        if isinstance(cell, bool):
            return compare(cell, _TRUTH.get(self.text, self.value or 0))
        if isinstance(cell, str):
            return compare(folded(cell), folded(self.text))
        if self.value is None:
            return self.sign == "!="  # a number or an empty cell differs from any text
        if cell is None:
            return False
        return compare(cell, self.value)

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that the condition reads."""
        return (self.column,)


@dataclass(frozen=True)
class Fits:
    """The condition that a part has enough of each resource, and that a row's are all known."""

    part: str
    columns = RESOURCES

    def holds(self, row: Row) -> bool:
        """Say whether the row meets the condition."""
        if self.is_of_another_family(row):
            return False
        used = {}
        for name in RESOURCES:
            amount = number(row, name)
            if amount is None:
                return False
            used[name] = amount
        return not overflow(self.part, used)

    def is_of_another_family(self, row: Row) -> bool:
        """Say whether the row's resources were counted on a family of devices unlike the part's."""
        return device_family(row.get("part")) not in (None, device_family(self.part))


Condition = Bound | Fits


def condition_from_json(entry: object) -> Condition:
    """Make a condition from the mapping of its fields."""
    match entry:
        case {"part": str(part)}:
            return Fits(parse_part(part))
        case {
            "column": str(column),
            "sign": str(sign),
            "text": str(text),
            "value": int() | float() | None as value,
        } if sign in _OPERATORS:
            return Bound(column=column, sign=sign, text=text, value=value)
    raise InputError(f"cannot read the condition {excerpt(str(entry))}")


def true_name(text: str) -> str:
    """Return the proper spelling of a column's name, whether or not any row has that column."""
    return _ALIASES.get(folded(text), folded(text))


def column_named(text: str, columns: Collection[str]) -> str:
    """Return the column or metric that a user means by `text`."""
    known = dict.fromkeys([*columns, *METRICS])
    return choose("column", _ALIASES.get(folded(text), text), known)


def parse_conditions(
    text: str, columns: Collection[str], schema: Schema | None = None
) -> list[Condition]:
    """Read clauses that are joined by `and`. A schema lets more of the constants be checked."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"a condition is longer than the limit of {MAX_CHARACTERS:,} characters")
    kinds = COLUMNS | dict.fromkeys(METRICS, float)
    for name in columns:
        if figure := schema.figure(name) if schema else find_figure(name):
            kinds[name] = figure.kind
    if schema is not None:
        kinds |= {figure.name: figure.kind for figure in schema.figures}

    conditions = []
    rest = " ".join(text.split())
    while clause := _CLAUSE.match(rest):
        conditions.append(_parse_clause(clause[0], columns, kinds))
        rest = rest[clause.end() + len(" and ") :]
    if not conditions:
        raise InputError("a condition is empty; write one like `lut < 10000`")
    return conditions


def _parse_clause(clause: str, columns: Collection[str], kinds: Mapping[str, type]) -> Condition:
    if fits := _FITS.fullmatch(clause):
        return Fits(parse_part(fits["part"]))

    if flag := _FLAG.fullmatch(clause):
        column = column_named(flag["column"], columns)
        if kinds.get(column, bool) is not bool:
            raise InputError(f"{column} needs something to be compared with, as in `lut < 10000`")
        truth = "false" if flag["negated"] else "true"
        return Bound(column=column, sign="=", text=truth, value=None)

    comparison = _COMPARISON.fullmatch(clause)
    if not comparison:
        raise InputError(
            f"cannot read the condition {excerpt(clause)}; "
            "write `lut < 10000`, `preset = fast` or `fits xc7a35t`, and join them with `and`"
        )
    column = column_named(comparison["column"], columns)
    operand = comparison["operand"]
    text = operand.strip("\"'").lower()
    if column == "revision":
        text = parse_revision(text) or text
    value = None
    if kinds.get(column) is not str:
        is_count = kinds.get(column) is int or column in _COUNTED_PARAMETERS
        value = _scaled_number(text, is_count=is_count)
    if kinds.get(column) in (int, float) and value is None:
        raise InputError(f"{column} is compared with a number; got {excerpt(operand)}")
    if kinds.get(column) is bool and text not in (*_TRUTH, "0", "1"):
        raise InputError(f"{column} is true or false; got {excerpt(operand)}")
    return Bound(column=column, sign=comparison["sign"], text=text, value=value)


def _scaled_number(text: str, *, is_count: bool) -> float | None:
    """Read a number such as 10_000 or 10k. Return None if the text is not a number."""
    scale = 1
    if text[-1:] in _SCALES:
        scale = _SCALES[text[-1]]
        text = text[:-1]
    value = parse_typed_number(text, is_count=is_count and scale == 1)
    if value is None:
        return None
    return value * scale
