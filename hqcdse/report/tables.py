"""What a table shows, whatever format it is written in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from hqcdse.results.bases import checked_against_model
from hqcdse.results.metrics import METRICS, rests_on_cycles
from hqcdse.results.record import Status
from hqcdse.results.row import Cell, Row, number
from hqcdse.results.schema import Schema

OWN_COUNT_MARK = "\N{DAGGER}"  # follows each figure that rests on cycles from a user's testbench


class TableKind(StrEnum):
    """What the rows of a table are."""

    POINTS = "points"  # our points of one design
    BREAKDOWN = "breakdown"  # the same points, with one figure divided among their units
    COMPARISON = "comparison"  # some of our points, and the published ones for the same job
    PUBLISHED = "published"
    OTHER = "other"


@dataclass(frozen=True, kw_only=True)
class Table:
    """Rows, the columns to show of them, and the notes that go below."""

    name: str  # the design, in a table of one design
    subject: str = ""  # what the table is about, or else the parameters that all rows share
    kind: TableKind = TableKind.OTHER
    naming: list[str] = field(default_factory=list)  # the columns that tell the rows apart
    columns: list[str]
    rows: list[Row]
    notes: list[str]
    schema: Schema = field(default_factory=Schema)
    renamed: dict[str, str] = field(default_factory=dict)  # headings other than the registry's
    decimals: dict[str, int] = field(default_factory=dict)  # where four digits are too few

    @property
    def title(self) -> str:
        """The name, with the subject in brackets."""
        return f"{self.name} ({self.subject})" if self.subject else self.name

    @property
    def opens_design(self) -> bool:
        """Whether this is the first table of a design, which the others follow."""
        return self.kind in (TableKind.POINTS, TableKind.PUBLISHED)

    @property
    def headings(self) -> list[str]:
        """The text above each column."""
        return [self.heading(name) for name in self.columns]

    def heading(self, column: str) -> str:
        """Return the text above one column."""
        return self.renamed.get(column) or self.schema.heading(column)

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether it holds only numbers, which are aligned to the right."""
        return [self._is_numeric(column) for column in self.columns]

    @cached_property
    def cells(self) -> list[list[str]]:
        """The text of each cell, row by row."""
        return [[self._cell(row, column) for column in self.columns] for row in self.rows]

    def is_failure(self, row: Row) -> bool:
        """Say whether a row is of a point that did not get all its figures."""
        return row.get("status", Status.OK) not in (Status.OK, Status.PUBLISHED, Status.PREDICTED)

    def is_highlighted(self, row: Row) -> bool:
        """Say whether a row stands out: ours among published ones, or a front among ours."""
        if self.kind is TableKind.COMPARISON:
            return row["status"] != Status.PUBLISHED
        return self.kind is TableKind.POINTS and bool(row["pareto"])

    def _is_numeric(self, column: str) -> bool:
        return not any(isinstance(row.get(column), str | bool) for row in self.rows)

    def _cell(self, row: Row, column: str) -> str:
        text = shown(row.get(column), is_figure=column not in self.schema.inputs)
        if column in self.decimals:
            value = number(row, column)
            if value is not None and value >= 10:
                text = f"{value:,.{self.decimals[column]}f}"
        if text and row.get("cycles_rounded") and column.startswith(("cycles", "lap")):
            text = f"~{text}"
        if text and rests_on_cycles(column) and not checked_against_model(row):
            text += OWN_COUNT_MARK
        if row.get("corrected") and column in str(row["corrected"]).split():
            text += "*"
        return text


def shown(cell: Cell, is_figure: bool = True) -> str:
    """Return a cell as people read it. A figure has thousands separators, and a parameter none."""
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int) and is_figure:
        return f"{cell:,}"
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.4g}"
    return str(cell)


def describe(row: Row, columns: Iterable[str]) -> str:
    """Name a point by some of its cells, as in "fast, level=1"."""
    parts = []
    for name in columns:
        value = row.get(name)
        if value is None:
            continue
        parts.append(str(value) if name in ("design", "preset") else f"{name}={value}")
    return ", ".join(parts)


def metric_notes(columns: Iterable[str], schema: Schema) -> list[str]:
    """Define each metric among the columns, except `lap`, whose heading is its definition."""
    notes = []
    for name in columns:
        if name in METRICS and name != "lap":
            metric = METRICS[name]
            notes.append(f"{schema.heading(name)}: {metric.definition}; {metric.source}.")
    return notes
