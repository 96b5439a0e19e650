"""Names points and series in a plot: in words, and briefly."""

import string
from collections.abc import Sequence

from hqcdse.report.tables import shown
from hqcdse.results.row import Cell, Row, varied

# The values of these columns say what they are.
_SPEAK_FOR_THEMSELVES = (
    "design",
    "preset",
    "revision",
    "operations",
    "method",
    "function",
    "source",
)
_LONGEST_LABEL = 26
_MOST_CHARACTERS = 120  # in all the labels of one series; more would crowd the plot


def cell_in_words(column: str, value: Cell) -> str:
    """Write one cell, as in "bus width 64" or "fast"."""
    if value is None:
        return f"no {column.replace('_', ' ')}"
    if column in _SPEAK_FOR_THEMSELVES:
        return str(value)
    return f"{column.replace('_', ' ').replace('.', ' ')} {shown(value, is_figure=False)}"


def in_words(row: Row, columns: Sequence[str]) -> str:
    """Name a point by some of its cells, as in "fast, level 1"."""
    return ", ".join(
        cell_in_words(name, row[name]) for name in columns if row.get(name) is not None
    )


def task_in_words(task: Cell, *, leave_out: Sequence[str] = ()) -> str:
    """Write the column `task`, whose terms are like level=1, without some of them."""
    terms = [term.partition("=") for term in str(task or "").split() if term not in leave_out]
    return ", ".join(cell_in_words(name, value) if value else name for name, _, value in terms)


def shared_terms(tasks: Sequence[Cell]) -> list[str]:
    """List the terms that all the tasks have."""
    each = [str(task or "").split() for task in tasks]
    return [term for term in each[0] if all(term in terms for terms in each)] if each else []


class Labeller:
    """Gives labels to the points of one chart. A long name gets a letter, and a line in `key`."""

    def __init__(self) -> None:
        self._letters: dict[str, str] = {}

    @property
    def key(self) -> list[str]:
        """A line for each letter that was given."""
        return [f"{letter}  {name}" for name, letter in self._letters.items()]

    def labels(self, rows: list[Row], naming: Sequence[str]) -> list[str]:
        """Return a label for each row, from those of the `naming` columns that tell them apart."""
        names = [in_words(row, varied(naming, rows)) for row in rows]
        if (
            max(map(len, names), default=0) <= _LONGEST_LABEL
            and len("".join(names)) <= _MOST_CHARACTERS
        ):
            return names
        new_names = [name for name in dict.fromkeys(names) if name not in self._letters]
        unused_letters = string.ascii_uppercase[len(self._letters) :]
        if len(new_names) > len(unused_letters):
            return [""] * len(rows)
        self._letters |= zip(new_names, unused_letters, strict=False)
        return [self._letters[name] for name in names]
