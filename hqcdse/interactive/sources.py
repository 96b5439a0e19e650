"""Reads results from whatever a caller has: a folder, or a frame that pandas has worked on."""

import math
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral, Real
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from hqcdse.base.errors import InputError
from hqcdse.designs.registry import DESIGNS
from hqcdse.flows.registry import flows_by_key
from hqcdse.results.figures import find_figure
from hqcdse.results.frame import SCHEMA_KEY
from hqcdse.results.manifest import schema_from_json
from hqcdse.results.own_metrics import users_figure
from hqcdse.results.published import published_rows
from hqcdse.results.record import Status
from hqcdse.results.row import COLUMNS, Cell, Row, aligned, filled, number
from hqcdse.results.schema import Schema, usual_repeats
from hqcdse.results.store import Results, combine, read_results

Source = str | PathLike[str] | pd.DataFrame

_NEEDED_COLUMNS = ("design", "status")
_ADDED_BY_COMPARE = ("source", "unlike", "rank")


def results_of(source: Source) -> Results:
    """Return our own rows of a folder or a frame. A frame's published rows are left out."""
    if isinstance(source, str | PathLike):
        return read_results(Path(source))
    rows = rows_of(source)
    ours = [row for row in rows if row["status"] != Status.PUBLISHED]
    if not ours:
        raise InputError("the frame has only published rows")
    if len(ours) < len(rows) or "unlike" in rows[0]:
        theirs = {*published_rows()[0], *_ADDED_BY_COMPARE}
        unused = theirs - set(COLUMNS) - set(filled(theirs, ours)) | set(_ADDED_BY_COMPARE)
        ours = [{name: row[name] for name in row if name not in unused} for row in ours]
    schema = schema_of(source, ours)
    return Results("frame", aligned(ours, schema.inputs), source.attrs.get("skipped", []), schema)


def each_results(sources: Source | Iterable[Source]) -> list[Results]:
    """Return the results of one folder or frame, or of each of several."""
    if isinstance(sources, str | PathLike | pd.DataFrame):
        return [results_of(sources)]
    return [results_of(source) for source in sources]


def combined_results(sources: Iterable[Source]) -> Results:
    """Join the results of several folders or frames, with their fronts worked out again."""
    parts = each_results(sources)
    if not parts:
        raise InputError("name at least one results folder or frame")
    return combine(parts)


def rows_of(frame: pd.DataFrame) -> list[Row]:
    """Return a frame's rows with plain values, and with every column that all rows have."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"results are a folder or a frame, not a {type(frame).__name__}")
    if any(frame.index.names):  # Some columns have been made the index.
        frame = frame.reset_index(allow_duplicates=True)
    for name in _NEEDED_COLUMNS:
        if name not in frame.columns:
            raise InputError(f"the frame has no column `{name}`, which every row of results needs")
    if frame.empty:
        raise InputError("the frame has no rows")
    names = [str(name) for name in frame.columns]
    empty: Row = dict.fromkeys([*names, *COLUMNS])
    return [
        empty | {name: _cell(name, value) for name, value in zip(names, values, strict=True)}
        for values in frame.itertuples(index=False, name=None)
    ]


def schema_of(frame: pd.DataFrame, rows: list[Row]) -> Schema:
    """Say what a frame's columns are. After `concat` the frame no longer says that itself."""
    declared = schema_from_json(frame.attrs.get(SCHEMA_KEY))
    known = declared or Schema()
    parameters = {name for design in DESIGNS.values() for name in design.parameters()}
    of_own_designs = [row for row in rows if row["design"] not in DESIGNS]
    of_own_designs = [row for row in of_own_designs if row["status"] != Status.PUBLISHED]

    for name in rows[0]:
        if name in COLUMNS or name in known.inputs or known.figure(name):
            continue
        if name in flows_by_key():
            known = replace(known, settings=(*known.settings, name))
        elif (
            name in parameters
            or name.startswith("own_")
            or (declared is None and filled([name], of_own_designs))
        ):
            known = replace(known, parameters=(*known.parameters, name))
        elif any(number(row, name) is not None for row in rows) and name not in _ADDED_BY_COMPARE:
            known = replace(known, own_figures=(*known.own_figures, users_figure(name)))
    return replace(known, repeats=known.repeats or usual_repeats(known.settings))


def _cell(column: str, value: object) -> Cell:
    """Undo what pandas does to cells: NaN for what is unknown, and floats beside any NaN."""
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, Integral):
        return int(value)
    if not isinstance(value, Real):
        return str(value)
    real = float(value)
    if not math.isfinite(real):
        return None
    figure = find_figure(column)
    is_whole = real.is_integer() and (figure is None or figure.kind is int)
    return int(real) if is_whole else real
