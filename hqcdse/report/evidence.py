"""How far a plotted point can be trusted, which its marker shows."""

from collections.abc import Iterable

from hqcdse.report.chart_types import Evidence
from hqcdse.results.bases import Basis, checked_against_model, clock_basis, cycles_basis
from hqcdse.results.figures import Role
from hqcdse.results.metrics import METRICS, rests_on_clock, rests_on_cycles
from hqcdse.results.row import Row
from hqcdse.results.schema import Schema

_ESTIMATES = (Basis.ESTIMATED, Basis.HLS_ESTIMATE, Basis.ASSUMED, Basis.PRE_LAYOUT)


def has_estimated_clock(row: Row) -> bool:
    """Say whether a row's clock was never reached on a routed design."""
    return clock_basis(row) in _ESTIMATES


def evidence_of(row: Row, columns: Iterable[str], schema: Schema) -> Evidence:
    """Return the weakest evidence among these figures of one of our rows."""
    found = Evidence.MEASURED
    for column in columns:
        figure = schema.figure(column)
        # What a user's own metric rests on is not recorded, so it may be anything.
        is_own_metric = figure is not None and figure.role is Role.METRIC and column not in METRICS
        on_cycles = is_own_metric or rests_on_cycles(column)
        on_clock = is_own_metric or rests_on_clock(column)
        if on_cycles and not checked_against_model(row):
            return Evidence.OWN_TESTBENCH
        if (
            (figure is not None and figure.role in (Role.ESTIMATE, Role.BOUND))
            or (on_clock and has_estimated_clock(row))
            or (on_cycles and cycles_basis(row) in _ESTIMATES)
        ):
            found = Evidence.ESTIMATED
    return found
