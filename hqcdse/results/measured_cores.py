"""The measured rows that a generated folder's datasheet may quote."""

from collections.abc import Iterable

from hqcdse.base.files import data_folder
from hqcdse.results.record import Status
from hqcdse.results.repeats import summarised
from hqcdse.results.row import Row
from hqcdse.results.store import Results, read_results

_SHIPPED_STUDIES = ("hqc-kem", "soc", "routed", "masking", "leakage")


def measured_rows(design: str, users_results: Iterable[Results]) -> list[Row]:
    """Return one row for each measured point of a design: the user's first, and then our own."""
    rows = []
    shipped = [read_results(data_folder("results") / study) for study in _SHIPPED_STUDIES]
    for results in (*users_results, *shipped):
        for row in summarised(results.rows, results.schema):
            if row["design"] == design and row["status"] == Status.OK:
                rows.append(row)
    return rows
