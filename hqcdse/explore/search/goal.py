"""What a search looks for, and the settings that say how it looks."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from hqcdse.results.conditions import Condition
from hqcdse.results.expressions import Expression
from hqcdse.results.figures import Better, Role, more_is_better
from hqcdse.results.own_metrics import OwnMetric, with_all_metrics
from hqcdse.results.parameter_sets import contested_task
from hqcdse.results.pareto import AxisChooser, likeness, undominated
from hqcdse.results.record import Status
from hqcdse.results.row import Row, number
from hqcdse.results.schema import Schema


class Strategy(StrEnum):
    """The ways to choose which points to build. Each value is the name that a config uses."""

    GRID = "grid"
    RANDOM = "random"
    SURROGATE = "surrogate"
    TPE = "tpe"
    NSGA2 = "nsga2"
    NSGA3 = "nsga3"
    PREDICT = "predict"
    PREDICT_THEN_CONFIRM = "predict-then-confirm"


# These strategies predict the figures of every point before they build any.
PREDICTING = (Strategy.PREDICT, Strategy.PREDICT_THEN_CONFIRM)

# A search that names no objectives uses the two axes of the Pareto front.
_DEFAULT_ROLES = (Role.LATENCY, Role.AREA)

# A point has one score for each objective. It is the figure on a logarithmic scale, with the sign
# that makes a lower score better.
Scores = tuple[float, ...]


@dataclass(frozen=True)
class Goal:
    """The objectives and constraints of a search, and the strategy that pursues them."""

    strategy: Strategy = Strategy.GRID
    objectives: tuple[str, ...] = ()  # names of figures; if empty, the latency and the area
    constraints: tuple[Condition, ...] = ()
    metrics: tuple[OwnMetric, ...] = ()  # further columns, which those two may name
    budget: int | None = None  # the most points to build
    seed: int = 0
    batch: int = 2  # the points to build between one decision and the next

    @property
    def objective_count(self) -> int:
        """The number of scores that each point has."""
        return len(self.objectives or _DEFAULT_ROLES)

    @property
    def gives_verdicts(self) -> bool:
        """Whether rows get the columns `feasible` and `optimal`."""
        return bool(self.objectives or self.constraints)

    def scores(self, row: Row) -> Scores | None:
        """Score a row on each objective, or return None if one of those figures is unknown."""
        objectives = self._objectives_of(row)
        if objectives is None:
            return None
        row = with_all_metrics(row, self.metrics)
        scores = []
        for name in objectives:
            value = number(row, name)
            if value is None:
                return None
            score = _on_logarithmic_scale(value)
            scores.append(-score if self._more_is_better(name) else score)
        return tuple(scores)

    def is_feasible(self, row: Row) -> bool:
        """Say whether a point passed or was predicted, and meets every constraint."""
        if row["status"] not in (Status.OK, Status.PREDICTED):
            return False
        row = with_all_metrics(row, self.metrics)
        return all(constraint.holds(row) for constraint in self.constraints)

    def marked(self, rows: Sequence[Row]) -> list[Row]:
        """Add the columns `feasible` and `optimal`, if the goal has objectives or constraints.

        A point is optimal if it was built, is feasible, and no comparable point of that kind beats
        it in the objectives.
        """
        if not self.gives_verdicts:
            return list(rows)
        marked = [row | {"feasible": self.is_feasible(row), "optimal": False} for row in rows]

        comparable: dict[Hashable, list[tuple[Row, Scores]]] = {}
        for row in marked:
            if not row["feasible"] or row["status"] != Status.OK:
                continue
            scores = self.scores(row)
            if scores is not None:
                comparable.setdefault(self._comparison_key(row), []).append((row, scores))

        for group in comparable.values():
            for index in undominated([scores for _, scores in group]):
                row, _ = group[index]
                row["optimal"] = True
        return marked

    def contested_task(self, task: object) -> object:
        """Return the part of a task in which points must agree if they are to compete."""
        judged_by = {*self.objectives}
        for constraint in self.constraints:
            judged_by.update(constraint.columns)
        for metric in reversed(self.metrics):
            if metric.name in judged_by and isinstance(metric.formula, Expression):
                judged_by.update(metric.formula.columns)
        return contested_task(task, judged_by)

    def _more_is_better(self, name: str) -> bool:
        for metric in self.metrics:
            if metric.name == name:
                return metric.better is Better.HIGHER
        return more_is_better(name)

    def _objectives_of(self, row: Row) -> tuple[str, ...] | None:
        """Name the figures that a row is judged by, or return None if it has none to offer."""
        if self.objectives:
            return self.objectives
        chooser = _axis_chooser(tuple(row))
        latency = chooser.latency(row)
        area = chooser.area(row)
        if latency is None or area is None:
            return None
        return latency.name, area.name

    def _comparison_key(self, row: Row) -> Hashable:
        """Return a value that is equal for rows whose figures can fairly be compared."""
        return likeness(row, self.contested_task(row.get("task"))), self._objectives_of(row)


@lru_cache(maxsize=64)
def _axis_chooser(columns: tuple[str, ...]) -> AxisChooser:
    return AxisChooser(Schema.of(columns, parameters=()))


def _on_logarithmic_scale(value: float) -> float:
    """Take the logarithm, and continue it below 1 as a straight line.

    The line gives a score to a count of zero, and to a figure that is negative.
    """
    if value >= 1:
        return math.log(value)
    return value - 1
