"""What a results folder held before a sweep or an import, and which of that must stay."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from pathlib import Path

from hqcdse.base.errors import InputError, folded
from hqcdse.results import store
from hqcdse.results.csv_format import MAX_BYTES, MAX_LINES
from hqcdse.results.figures import find_figure
from hqcdse.results.manifest import Manifest
from hqcdse.results.record import Record, Status
from hqcdse.results.row import COLUMNS, Cell, Row, column_names
from hqcdse.results.sheet import SheetFormat, read_sheet

# A tool ran to its end and gave these.
MEASURED = (Status.OK, Status.DOES_NOT_FIT)
# These say nothing about the design. A mismatch does, so it is not among them.
INCONCLUSIVE = (Status.PENDING, Status.TIMEOUT, Status.TOOL_ERROR)
# Parameters that a release did not have, each with the value that describes that release's designs.
_ADDED_PARAMETERS = {
    "set_folding": 1,
    "key_slots": 0,
    "self_test": "off",
    "bus": "stream",
    "prefix": "hqc",
    "shares": 1,
}


class EarlierResults:
    """The rows that are in a folder, by their points. A new folder has none."""

    def __init__(self, folder: Path | None, inputs: Iterable[str]) -> None:
        """`inputs` names the parameters and settings of the points that will be looked up."""
        self.manifest: Manifest | None = None
        self.results: store.Results | None = None
        self.problem: str | None = None  # why rows that are there could not be read
        self.records: dict[Hashable, Record] = {}
        self._users_cells: dict[Hashable, Row] = {}
        if folder is None or not (folder / store.ROWS).exists():
            return
        try:
            self._read(folder, set(inputs))
        except InputError as error:
            self.problem = str(error)

    @property
    def own_metrics(self) -> list[str]:
        """The names of the metrics that the earlier sweep's config defined."""
        figures = self.results.schema.own_figures if self.results else ()
        return [figure.name for figure in figures if find_figure(figure.name) is None]

    def record_of(self, record: Record) -> Record | None:
        """Return the earlier record of the same point, whatever its sources were."""
        return self.records.get(point_key(record))

    def measurement_of(self, record: Record, top: str) -> Record | None:
        """Return the earlier measurement of the same point, sources and top module, if any."""
        earlier = self.record_of(record)
        if earlier is None or earlier.status not in MEASURED:
            return None
        sources = record.provenance.sources_sha256
        if sources is None or sources != earlier.provenance.sources_sha256:
            return None
        return earlier if self.had_top(record.identity.design, top) else None

    def had_top(self, design: str, top: str) -> bool:
        """Say whether a design had this top module. One that is not recorded is taken as equal."""
        tops = self.manifest.tops if self.manifest else {}
        return design not in tops or top in tops[design]

    def users_columns(self, results: store.Results) -> list[Row]:
        """Return, for each of the new rows, the cells that a user added to its point's row."""
        if not self._users_cells:
            return [{} for _ in results.rows]
        ours = set(column_names(results.rows))
        found = [self._users_cells.get(point_key(record), {}) for record in results.records]
        headings = [name for name in column_names(found) if _column_name(name) not in ours]
        return [{heading: cells.get(heading) for heading in headings} for cells in found]

    def _read(self, folder: Path, inputs: set[str]) -> None:
        self.manifest = store.read_manifest(folder)
        self.results = results = store.read_results(folder)
        schema = results.schema
        if self.manifest is None or self.manifest.schema is None:
            # Where only names tell, a column of notes has been taken for a parameter.
            parameters = tuple(name for name in schema.parameters if name in inputs)
            schema = replace(schema, parameters=parameters)

        written = self.manifest.column_order if self.manifest else ()
        added = set()
        for name in set(column_names(results.rows)) - set(COLUMNS) - schema.inputs:
            if schema.figure(name) is None or (written and name not in written):
                added.add(name)

        keys = []
        for row in results.rows:
            ours = {name: cell for name, cell in row.items() if name not in added}
            record = Record.from_row(ours, schema)
            keys.append(point_key(record))
            self.records[keys[-1]] = record
        if added:
            for key, typed in zip(keys, _rows_as_typed(folder / store.ROWS), strict=True):
                self._users_cells[key] = {
                    heading: text
                    for heading, text in typed.items()
                    if _column_name(heading) in added
                }


def point_key(record: Record) -> Hashable:
    """Return a value that is equal for records of one point, also after a trip through CSV."""
    cells = {
        **vars(record.identity),
        "design": folded(record.identity.design),
        **record.parameters,
        **record.settings,
        "part": record.provenance.part,
    }
    filled = {
        name: cell
        for name, cell in cells.items()
        if cell not in (None, "", _ADDED_PARAMETERS.get(name))
    }
    return frozenset((_column_name(name), _comparable(cell)) for name, cell in filled.items())


def _comparable(cell: Cell) -> str:
    """A spreadsheet saves 100.0 as 100, and true as TRUE."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = str(cell)
    return text.lower() if text.lower() in ("true", "false") else text


def _column_name(heading: str) -> str:
    return "_".join(folded(heading).split())


def _rows_as_typed(path: Path) -> list[Row]:
    """Read a results.csv with its headings as they stand, and every cell as text."""
    kinds: dict[str, type] = {}

    def text_column(heading: str) -> str:
        kinds[heading] = str
        return heading

    layout = SheetFormat(
        column=text_column,
        kinds=kinds,
        is_header=lambda headings: {"design", "status"} <= set(map(_column_name, headings)),
        no_header="no header names `design` and `status`",
        max_bytes=MAX_BYTES,
        max_lines=MAX_LINES,
    )
    return read_sheet(path, layout, lambda row, _place: row)
