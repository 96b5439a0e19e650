"""A table of text as spreadsheets save it: any delimiter, titles above it, local number formats."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from hqcdse.base.errors import InputError, excerpt
from hqcdse.base.files import read_text
from hqcdse.base.revision_dates import parse_revision
from hqcdse.results.input_warnings import warn
from hqcdse.results.notation import AmbiguousNumberError, decimal_mark, parse_number
from hqcdse.results.row import Cell, Row

# A spreadsheet runs text that starts with one of these as a formula, unless a quote comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")

_UNKNOWN = ("-", "--", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "#n/a", "nan", "null")
_TRUTH = {"true": True, "yes": True, "wahr": True, "vrai": True}
_TRUTH |= {"false": False, "no": False, "falsch": False, "faux": False}
_EXPECTED = {int: "a whole number", float: "a number", bool: "true or false"}
_DELIMITERS = ",;\t|"
_MOST_LINES_TO_HEADER = 50
_LONGEST_HEADER = 50_000  # characters
MAX_COLUMNS = 500  # that have a heading


@dataclass(frozen=True, kw_only=True)
class SheetFormat:
    """What one kind of table looks like."""

    column: Callable[[str], str]  # gives the column that a heading means
    kinds: Mapping[str, type]  # other columns hold whatever their cells look like
    is_header: Callable[[list[str]], bool]
    no_header: str  # the error if no line is a header
    max_bytes: int
    max_lines: int
    is_used: Callable[[str], bool] = bool  # whether a column is; the others get a warning
    required: tuple[str, ...] = ()
    short_rows: bool = False  # whether a row may end early


@dataclass(frozen=True)
class _Line:
    number: int  # in the file, counted from 1
    cells: list[str]


def read_sheet(path: Path, layout: SheetFormat, finish: Callable[[Row, str], Row]) -> list[Row]:
    """Read a table, and pass each row through `finish`, with its place as "file:line".

    An error names the file and the line. A warning names each filled column that is not used.
    """
    text_lines = _text_lines(path, layout)
    start, delimiter = _find_header(path, text_lines, layout)
    header = [layout.column(heading) for heading in _split_header(text_lines[start], delimiter)]
    if sum(map(bool, header)) > MAX_COLUMNS:
        raise InputError(f"{path}:{start + 1}: more than the limit of {MAX_COLUMNS} columns")

    headings, *body = _split_into_cells(path, text_lines, start, delimiter, layout)
    header = [layout.column(heading) for heading in headings.cells]
    columns = {index: name for index, name in enumerate(header) if name}
    body = [line for line in body if line.cells != headings.cells]  # without repeats of the header
    decimal = decimal_mark(
        counts=_cells_of_kind(int, columns, body, layout),
        others=_cells_of_kind(float, columns, body, layout),
        delimiter=delimiter,
    )

    rows = []
    line = headings
    try:
        _check_header(header, layout)
        _name_unused_columns(f"{path}:{headings.number}", headings.cells, body, layout)
        for line in body:
            _check_length(line.cells, len(header), max(columns) + 1, layout)
            rows.append(finish(_row(columns, line.cells, layout, decimal), f"{path}:{line.number}"))
    except InputError as error:
        raise InputError(f"{path}:{line.number}: {error}") from None
    if not rows:
        raise InputError(f"{path}: has no rows")
    return rows


def _text_lines(path: Path, layout: SheetFormat) -> list[str]:
    text = read_text(path, layout.max_bytes)
    if text.count("\n") > layout.max_lines:
        raise InputError(f"{path}: more than the limit of {layout.max_lines:,} lines")
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ").split("\n")


def _find_header(path: Path, lines: list[str], layout: SheetFormat) -> tuple[int, str]:
    """Return the index of the header among the lines, and the delimiter that it uses."""
    for index, line in enumerate(lines[:_MOST_LINES_TO_HEADER]):
        if len(line) > _LONGEST_HEADER:
            raise InputError(
                f"{path}:{index + 1}: longer than the limit of {_LONGEST_HEADER:,} characters "
                "for a title or a header"
            )
        for delimiter in _DELIMITERS:
            if layout.is_header([layout.column(name) for name in _split_header(line, delimiter)]):
                return index, delimiter
    raise InputError(f"{path}: {layout.no_header}")


def _split_header(line: str, delimiter: str) -> list[str]:
    return [heading.strip(' "') for heading in line.split(delimiter)]


def _split_into_cells(
    path: Path, lines: list[str], start: int, delimiter: str, layout: SheetFormat
) -> list[_Line]:
    """Split the lines from the header on, and leave out those that are empty."""
    # The empty line at the end becomes a row of its own, unless a quote is still open.
    ended_lines = (f"{line}\n" for line in [*lines[start:], ""])
    reader = csv.reader(ended_lines, delimiter=delimiter, skipinitialspace=True)
    # A row that a pair of stray quotes has swallowed brings this many delimiters into a cell.
    delimiters_of_a_row = 1 if layout.short_rows else lines[start].count(delimiter)
    found = []
    first = start + 1
    try:
        for cells in reader:
            last = start + reader.line_num
            if cells and last > len(lines):
                raise InputError(
                    f"{path}:{first}: a quote opens a cell and is never closed, so the rows after "
                    "it cannot be read; remove the quote, or close it"
                )
            if last > first and any(
                "\n" in cell and cell.count(delimiter) >= delimiters_of_a_row for cell in cells
            ):
                warn(
                    f"{path}:{first}: lines {first} to {last} are read as one row, because a "
                    "quoted cell spans them. If they are several rows, remove the stray quotes."
                )
            stripped = [cell.strip() for cell in cells]
            if any(stripped):
                found.append(_Line(first, stripped))
            first = last + 1
    except csv.Error as error:
        raise InputError(f"{path}:{first}: {error}; a quote may have been left open") from None
    return found


def _check_header(header: list[str], layout: SheetFormat) -> None:
    for name, count in Counter(header).items():
        if name and count > 1:
            raise InputError(f"the column {excerpt(name)} is there twice")
    for name in layout.required:
        if name not in header:
            raise InputError(f"the column {name} is missing")


def _name_unused_columns(
    place: str, headings: list[str], body: list[_Line], layout: SheetFormat
) -> None:
    filled = {index for line in body for index, text in enumerate(line.cells) if text}
    for index, heading in enumerate(headings):
        if index not in filled or layout.is_used(layout.column(heading)):
            continue
        if heading:
            warn(
                f"{place}: the column {excerpt(heading)} is not used, because it is not one that "
                "hqcdse compares. A figure's heading must give its unit, as in 'Encaps (cycles)'."
            )
        else:
            warn(f"{place}: column {index + 1} is not used, because it has no heading.")


def _cells_of_kind(
    kind: type, columns: dict[int, str], body: list[_Line], layout: SheetFormat
) -> set[str]:
    texts: set[str] = set()
    for index, name in columns.items():
        if layout.kinds.get(name) is kind:
            texts.update(line.cells[index] for line in body if index < len(line.cells))
    return texts


def _check_length(cells: list[str], headings: int, width: int, layout: SheetFormat) -> None:
    """`width` is the number of columns up to the last one that has a heading."""
    is_too_short = len(cells) < width and not layout.short_rows
    is_too_long = any(cells[headings:])
    if is_too_short or is_too_long:
        raise InputError(f"{len(cells)} cells under {width} columns")


def _row(
    columns: dict[int, str], cells: list[str], layout: SheetFormat, decimal: str | None
) -> Row:
    row: Row = {}
    for index, name in columns.items():
        text = cells[index] if index < len(cells) else ""
        row[name] = _cell(name, layout.kinds.get(name), text, decimal) if text else None
    return row


def _cell(column: str, kind: type | None, text: str, decimal: str | None) -> Cell:
    """Read one cell. A column of no known kind holds a truth value, a number or text."""
    if kind is not str and text.lower() in _UNKNOWN:
        return None
    if kind is date:
        return _date(column, text)
    if kind is bool and text in ("0", "1"):
        return text == "1"
    if kind in (bool, None) and text.lower() in _TRUTH:
        return _TRUTH[text.lower()]
    if kind in (int, float, None):
        try:
            value = parse_number(text, decimal, whole=kind is int)
        except AmbiguousNumberError as error:
            if kind is int:
                raise InputError(f"{column} must be a whole number, and {error}") from None
            raise InputError(f"{error} for {column}") from None
        if value is not None:
            return value
    if kind in (str, None):
        is_quoted_formula = text.startswith("'") and FORMULA.match(text)
        return text[1:] if is_quoted_formula else text
    raise InputError(f"{column} must be {_EXPECTED[kind]}; got {excerpt(text)}")


def _date(column: str, text: str) -> str:
    revision = parse_revision(text)
    if revision is None:
        raise InputError(
            f"{column} must be a date like 2025-08-22; got {excerpt(text)}. "
            "A spreadsheet may have changed its format"
        )
    return revision
