"""Numbers as people write them. What can be read in two ways is an error."""

import math
import re
from collections.abc import Iterable
from enum import StrEnum

from hqcdse.base.errors import InputError, excerpt

_LONGEST_NUMBER = 100
# A number such as 1234.5 or 1e-9.
_PLAIN = re.compile(r"[+-]?(\d{1,30}\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
# A number with thousands separators, such as 1,234.5 or 1.234,5.
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<separator>[.,' ])\d{3}(?:(?P=separator)\d{3})*)"
    r"(?:(?!(?P=separator))[.,](?P<decimals>\d+))?",
    re.ASCII,
)
# A number such as 1,234, whose mark may stand before decimals or before thousands.
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,])\d{3}", re.ASCII)
_WITH_DECIMALS = re.compile(
    r"[+-]?[\d.,' ]*\d(?P<mark>[.,])\d+(e[+-]?\d+)?", re.IGNORECASE | re.ASCII
)
_LOOKALIKES = str.maketrans(
    "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{MINUS SIGN}"
    "\N{RIGHT SINGLE QUOTATION MARK}",
    "   -'",
)


class DecimalMark(StrEnum):
    """What stands before the decimals of the numbers in one text."""

    POINT = "."
    COMMA = ","
    # YAML, conditions and comma-separated files use a point, but their writer may not know that.
    PRESUMED_POINT = "presumed point"


class AmbiguousNumberError(InputError):
    """A number's mark may stand before decimals or before thousands."""

    def __init__(self, text: str) -> None:
        small = float(text.replace(",", "."))
        large = re.sub("[.,]", "", text)
        # With no decimals, or with four, the smaller reading is beyond doubt.
        decimals = 0 if small.is_integer() else 4
        super().__init__(
            f"{excerpt(text)} may have a decimal mark or a thousands separator, so it can be read "
            f"in two ways; write {large} or {small:.{decimals}f}"
        )


def parse_number(
    text: str, decimal: str | None = DecimalMark.PRESUMED_POINT, whole: bool = False
) -> int | float | None:
    """Read a number in any local format, or return None if the text is not one.

    `decimal` is a `DecimalMark`, or None if that is unknown, and decides what 1,234 means. With
    `whole`, only a whole number is accepted.
    """
    if len(text) > _LONGEST_NUMBER:
        return None
    if text.isascii() and text.isdigit():
        return int(text)
    text = text.translate(_LOOKALIKES)
    either_way = _EITHER_WAY.fullmatch(text)
    grouped = _GROUPED.fullmatch(text)
    if grouped and (not either_way or _separates_thousands(either_way, decimal, whole=whole)):
        text = grouped["whole"].replace(grouped["separator"], "")
        if grouped["decimals"]:
            text += f".{grouped['decimals']}"

    text = text.replace(",", ".")
    if not _PLAIN.fullmatch(text):
        return None
    value = float(text)
    if not math.isfinite(value):
        return None
    if whole:
        return int(value) if value.is_integer() else None
    return int(text) if text.lstrip("+-").isdigit() else value


def parse_typed_number(text: str, *, is_count: bool) -> int | float | None:
    """Read a number of a config or a condition, where even a count may have a fraction."""
    text = text.strip().replace("_", "")
    count = parse_number(text, whole=True) if is_count else None
    return parse_number(text) if count is None else count


def decimal_mark(*, counts: Iterable[str], others: Iterable[str], delimiter: str) -> str | None:
    """Tell a table's decimal mark from those of its numbers that can be read in only one way."""
    before_decimals = set()
    before_thousands = set()
    for texts, are_counts in ((counts, True), (others, False)):
        for text in texts:
            found = _WITH_DECIMALS.fullmatch(text)
            if not found:
                continue
            if text.count(found["mark"]) > 1:
                before_thousands.add(found["mark"])
            elif not _EITHER_WAY.fullmatch(text):
                before_decimals.add(found["mark"])
            elif are_counts and not text.endswith("000"):
                before_thousands.add(found["mark"])

    if before_decimals:
        return before_decimals.pop() if len(before_decimals) == 1 else None
    if before_thousands == {","}:
        return DecimalMark.POINT
    if delimiter == ",":
        return None if before_thousands else DecimalMark.PRESUMED_POINT
    return DecimalMark.COMMA if before_thousands == {"."} else None


def _separates_thousands(number: re.Match[str], decimal: str | None, *, whole: bool) -> bool:
    """Say what the mark in a number such as 1,234 does, or raise an error if that is in doubt."""
    text, mark = number[0], number["mark"]
    is_known = decimal in (DecimalMark.POINT, DecimalMark.COMMA)
    is_presumed = decimal == DecimalMark.PRESUMED_POINT
    if is_known and mark != decimal:
        return True
    if whole:
        if is_presumed and mark == ",":
            return True
        if text.endswith("000"):  # both readings are whole numbers
            raise AmbiguousNumberError(text)
        return not is_known
    if is_known or (is_presumed and mark == "."):
        return False
    raise AmbiguousNumberError(text)
