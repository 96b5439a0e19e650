"""A results folder: the rows in results.csv, and the manifest beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from hqcdse.base.errors import InputError
from hqcdse.base.files import json_text, read_marker
from hqcdse.base.writing import atomic_file, own_folder
from hqcdse.results.column_order import in_written_order, unlisted_schema
from hqcdse.results.csv_format import csv_text, read_csv
from hqcdse.results.figures import Figure
from hqcdse.results.manifest import Manifest, schema_from_json, schema_to_json
from hqcdse.results.pareto import mark_fronts
from hqcdse.results.record import Record
from hqcdse.results.row import Row, aligned, column_names
from hqcdse.results.schema import Schema

MANIFEST = "hqcdse.json"
ROWS = "results.csv"
REPORT = "report.html"
LOGS = "logs"


@dataclass(frozen=True)
class Results:
    """The outcome of a sweep, or of several together."""

    name: str
    rows: list[Row]
    skipped: list[dict[str, str]]  # illegal combinations, each with its "point" and "reason"
    declared: Schema | None = None  # what the columns are, if the rows' maker said so

    @classmethod
    def from_records(
        cls,
        name: str,
        records: Sequence[Record],
        skipped: Sequence[dict[str, str]] = (),
        repeats: Iterable[str] = (),
        own_metrics: Iterable[Figure] = (),
    ) -> "Results":
        """Give the records the same columns, and work out their fronts."""
        rows = [record.to_row() for record in records]
        schema = schema_of(records, repeats)
        schema = replace(schema, own_figures=(*schema.own_figures, *own_metrics))
        return cls(name, mark_fronts(aligned(rows, schema.inputs), schema), list(skipped), schema)

    @cached_property
    def schema(self) -> Schema:
        """What the columns are: as declared, or else as their names suggest."""
        return self.declared or Schema.inferred(self.rows)

    @property
    def records(self) -> list[Record]:
        """The rows as typed values."""
        return [Record.from_row(row, self.schema) for row in self.rows]

    def to_json(self) -> dict[str, Any]:
        """Return the results as plain lists and dictionaries, for a file that embeds them."""
        return {
            "name": self.name,
            "rows": self.rows,
            "skipped": self.skipped,
            "columns": schema_to_json(self.schema),
        }

    @classmethod
    def from_json(cls, contents: dict[str, Any]) -> "Results":
        """Read what `to_json` gave. The key `columns` may be missing."""
        name, rows, skipped = contents["name"], contents["rows"], contents["skipped"]
        return cls(name, rows, skipped, schema_from_json(contents.get("columns")))


def schema_of(records: Sequence[Record], repeats: Iterable[str]) -> Schema:
    """Describe the records' columns. `repeats` names the settings that only repeat a run."""
    parameters: list[str] = []
    settings: list[str] = []
    figures: dict[str, None] = {}
    for record in records:
        parameters += record.parameters
        settings += record.settings
        figures.update(dict.fromkeys(record.figures))
    return Schema.of(figures, parameters=parameters, settings=settings, repeats=repeats)


def claim_folder(folder: Path, config: str | None) -> Manifest:
    """Mark the folder before any work, so that a sweep that is killed may come back to it."""
    contents = own_folder(folder, MANIFEST)
    if contents:
        return Manifest.from_json(contents, folder / MANIFEST)  # refuses an unknown format
    manifest = Manifest(name=folder.name, skipped=[], schema=None, config=config)
    write_files(folder, {MANIFEST: json_text(manifest.to_json())})
    return manifest


def write_results(folder: Path, results: Results) -> None:
    """Write the rows and the manifest, each atomically."""
    write_files(folder, result_files(results))


def result_files(
    results: Results,
    users_columns: Sequence[Row] = (),
    *,
    config: str | None = None,
    tops: dict[str, list[str]] | None = None,
    goal: object = None,
) -> dict[str, str]:
    """Return the texts of the rows and of the manifest, by the names of their files.

    `users_columns` has more cells for each row. The manifest does not list them, which is how
    they are known to be the user's.
    """
    rows = results.rows
    if users_columns:
        rows = [row | cells for row, cells in zip(rows, users_columns, strict=True)]
    manifest = Manifest(
        name=results.name,
        skipped=results.skipped,
        schema=results.schema,
        column_order=tuple(column_names(results.rows)),
        config=config,
        tops=tops or {},
        goal=goal,
    )
    return {ROWS: csv_text(rows), MANIFEST: json_text(manifest.to_json())}


def write_files(folder: Path, files: dict[str, str]) -> None:
    """Write what `result_files` gave."""
    for name, text in files.items():
        with atomic_file(folder / name, may_replace_results=True) as file:
            file.write(text.encode())


def read_manifest(folder: Path) -> Manifest | None:
    """Return a folder's manifest, if it has a sound one."""
    return _manifest_beside(folder / ROWS)


def read_results(path: Path) -> Results:
    """Read a results folder, or a results.csv on its own."""
    if not path.exists():
        raise InputError(f"{path}: no such folder")
    if not path.is_dir():
        return _read_rows(path, name=path.stem, manifest=_manifest_beside(path))

    contents = read_marker(path / MANIFEST)
    if contents is None and (path / MANIFEST).exists():
        raise InputError(f"{path / MANIFEST}: damaged; name {path / ROWS} to read the rows alone")
    if not (path / ROWS).exists():
        hint = "its sweep has not finished; run it again" if contents else "not a results folder"
        raise InputError(f"{path}: has no {ROWS}: {hint}")
    if contents is None:
        return _read_rows(path / ROWS, name=path.resolve().name, manifest=None)
    manifest = Manifest.from_json(contents, path / MANIFEST)
    results = _read_rows(path / ROWS, name=manifest.name, manifest=manifest)
    return replace(results, skipped=manifest.skipped)


def combine(parts: Sequence[Results]) -> Results:
    """Join several sets of results, and work out the fronts again over all their rows."""
    schema = Schema.joined([part.schema for part in parts])
    rows: list[Row] = []
    skipped: list[dict[str, str]] = []
    for part in parts:
        rows += part.rows
        skipped += part.skipped
    name = " + ".join(part.name for part in parts)
    return Results(name, mark_fronts(aligned(rows, schema.inputs), schema), skipped, schema)


def _manifest_beside(rows_file: Path) -> Manifest | None:
    """Return the manifest beside a results.csv, if there is a sound one."""
    path = rows_file.with_name(MANIFEST)
    contents = read_marker(path) if rows_file.name == ROWS else None
    if contents is None:
        return None
    try:
        return Manifest.from_json(contents, path)
    except InputError:
        return None  # naming the file is the way to read the rows in spite of their manifest


def _read_rows(path: Path, *, name: str, manifest: Manifest | None) -> Results:
    if manifest is not None and manifest.schema is not None:
        schema = manifest.schema
        text_columns = [figure.name for figure in schema.own_figures if figure.kind is str]
        rows = in_written_order(read_csv(path, text_columns), schema, manifest.column_order)
        return Results(name, rows, [], schema)

    describe = Schema.inferred if manifest is None else unlisted_schema
    rows = read_csv(path)
    rows = in_written_order(rows, describe(rows), listed=())
    # The rows are described again, so that the schema has the parameters in their order too.
    return Results(name, rows, [], describe(rows))
