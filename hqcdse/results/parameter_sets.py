"""Rows of users' own parameter sets, and when rows of different sets may share a front."""

import re
from collections.abc import Iterable

from hqcdse.base.parameter_sets import NOT_STANDARD, SET_PARAMETERS, TRADED_FIGURES
from hqcdse.results.row import Row

# These follow from the set alone, so even a point that failed has them.
SET_FIGURES = (*TRADED_FIGURES, "parameter_set")

_SET_IN_A_TASK = re.compile(rf" ({'|'.join(SET_PARAMETERS)})=\d+")


def is_of_own_set(row: Row) -> bool:
    """Say whether a row is of a parameter set that is not standard."""
    return row.get("parameter_set") == NOT_STANDARD


def own_set_notes(rows: list[Row]) -> list[str]:
    """Return the warning that must stand under a table or a plot of these rows, if any must."""
    own = [row for row in rows if is_of_own_set(row)]
    if not own:
        return []
    which = "Each point" if len(own) == len(rows) else "A point with other n1, copies, w or wr"
    return [f"{which}: {NOT_STANDARD}."]


def contested_task(task: object, judged_by: Iterable[str]) -> object:
    """Return what rows must agree in to share a front in these figures.

    A weaker set is always smaller and quicker. So different sets compete only where one of the
    figures is a set's own.
    """
    if isinstance(task, str) and not set(judged_by).isdisjoint(TRADED_FIGURES):
        return _SET_IN_A_TASK.sub("", task)
    return task
