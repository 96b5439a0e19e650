"""Rows as a pandas frame."""

import pandas as pd

from hqcdse.results.manifest import schema_to_json
from hqcdse.results.row import COLUMNS, Row
from hqcdse.results.schema import Schema
from hqcdse.results.store import Results

SCHEMA_KEY = "columns"  # of a frame's `attrs`, which pandas keeps through a filter


def to_frame(rows: list[Row], schema: Schema | None = None) -> pd.DataFrame:
    """Return the rows as a frame, in which an unknown figure is NaN."""
    frame = pd.DataFrame(rows, columns=list(rows[0] if rows else COLUMNS))
    kinds = dict(COLUMNS)
    if schema is not None:
        frame.attrs[SCHEMA_KEY] = schema_to_json(schema)
        kinds |= {figure.name: figure.kind for figure in schema.own_figures if figure.name in frame}
    for name, kind in kinds.items():
        is_integer_with_gaps = kind is int and frame[name].isna().any()
        if kind is float or is_integer_with_gaps:
            frame[name] = frame[name].astype(float)
    return frame


def results_frame(results: Results) -> pd.DataFrame:
    """Return results as a frame, with the combinations that were skipped in its `attrs`."""
    frame = to_frame(results.rows, results.schema)
    frame.attrs["skipped"] = results.skipped
    return frame
