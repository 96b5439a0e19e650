"""Rows as CSV. Reading also takes the file as a spreadsheet saves it again."""

import csv
import io
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from hqcdse.base.errors import InputError, folded
from hqcdse.results.row import COLUMNS, FIGURES, OUTCOME, Cell, Row
from hqcdse.results.sheet import FORMULA, SheetFormat, read_sheet

# A header is recognised by these columns, and no row may leave them empty.
_KEYS = ("design", "status")
# A spreadsheet may write a negative figure as (1.5), which must not pass for text.
_SIGNED_FIGURES: dict[str, type] = {"outrun_log2": float, "failure_rate": float, "slack_ns": float}
_KINDS: dict[str, type] = COLUMNS | _SIGNED_FIGURES | {"revision": date}

# The largest sweep has 100,000 points, and a row takes about 500 bytes.
MAX_BYTES = 80_000_000
MAX_LINES = 500_000


def csv_text(rows: list[Row]) -> str:
    """Return the rows as CSV, under the columns of the first row."""
    columns = list(rows[0] if rows else COLUMNS)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_cell_text(name) for name in columns)
    for row in rows:
        writer.writerow([_cell_text(row.get(name)) for name in columns])
    return text.getvalue()


def read_csv(path: Path, text_columns: Iterable[str] = ()) -> list[Row]:
    """Read a results.csv. The cells of `text_columns` stay text even if they look like numbers."""
    layout = SheetFormat(
        column=_column_name,
        kinds=_KINDS | dict.fromkeys(text_columns, str),
        is_header=_is_header,
        no_header="not a results file: no header names `design` and `status`",
        max_bytes=MAX_BYTES,
        max_lines=MAX_LINES,
        required=(*OUTCOME, *FIGURES),
    )
    return read_sheet(path, layout, _checked)


def _cell_text(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return str(cell).lower()
    if FORMULA.match(cell):
        return f"'{cell}"
    return cell


def _column_name(heading: str) -> str:
    return "_".join(folded(heading).split())


def _is_header(names: list[str]) -> bool:
    return all(key in names for key in _KEYS)


def _checked(row: Row, _place: str) -> Row:
    for name in _KEYS:
        if row[name] is None:
            raise InputError(f"{name} is empty")
    return row | {name: folded(str(row[name])) for name in _KEYS}
