"""A user's own metrics: further columns, each from a formula or from a Python function."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from hqcdse.base.errors import InputError, excerpt
from hqcdse.results.expressions import Expression
from hqcdse.results.figures import Better, Figure, Role
from hqcdse.results.metrics import with_metrics
from hqcdse.results.record import Status
from hqcdse.results.row import Row, number

_WITH_FIGURES = (Status.OK, Status.DOES_NOT_FIT, Status.PREDICTED)


@dataclass(frozen=True, kw_only=True)
class OwnMetric:
    """One column that a user defines."""

    name: str
    # None stands for a function that a results folder could not store.
    formula: Expression | Callable[[Any], object] | None
    better: Better = Better.LOWER

    @property
    def figure(self) -> Figure:
        """The definition of the column."""
        return users_figure(self.name, self.better)

    def of(self, row: Row) -> float | None:
        """Work the metric out for a row, to ten digits so that rounding errors do not show."""
        if row["status"] not in _WITH_FIGURES:
            return None
        if self.formula is None:
            return number(row, self.name)
        if isinstance(self.formula, Expression):
            value = self.formula.of(row)
        else:
            value = self._called(self.formula, row)
        if value is None or not math.isfinite(value):
            return None
        return float(f"{value:.10g}")

    def _called(self, function: Callable[[Any], object], row: Row) -> float | None:
        """Give the function the row as a frame would, with NaN for what is unknown."""
        import pandas as pd

        cells = {name: math.nan if cell is None else cell for name, cell in row.items()}
        try:
            value = function(pd.Series(cells))
        except Exception as error:
            raise InputError(f"the metric {self.name} raised {error!r}") from error
        if value is None:
            return None
        if not isinstance(value, Real):
            raise InputError(
                f"the metric {self.name} must give a number; got {excerpt(str(value))}"
            )
        return float(value)


def users_figure(name: str, better: Better = Better.LOWER) -> Figure:
    """Return the definition of a column of numbers that a user has made."""
    return Figure(name=name, heading=name, unit="", kind=float, better=better, role=Role.METRIC)


def with_all_metrics(row: Row, own: Iterable[OwnMetric]) -> Row:
    """Return the row with the built-in metrics, and then a user's, which may use earlier ones."""
    row = with_metrics(row)
    for metric in own:
        row[metric.name] = metric.of(row)
    return row
