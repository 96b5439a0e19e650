"""Reads the keys of a config that set up a search."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from hqcdse.base.errors import InputError, choose, folded
from hqcdse.base.operations import OPERATIONS
from hqcdse.base.yaml_tree import Node
from hqcdse.designs.design import Design, Predictable
from hqcdse.designs.parameters import Parameter
from hqcdse.explore.search import optuna_search
from hqcdse.explore.search.goal import PREDICTING, Goal, Strategy
from hqcdse.explore.search.metric_settings import read_metrics
from hqcdse.results.conditions import Condition, column_named, parse_conditions
from hqcdse.results.figures import Better, Figure, Role, figures_named
from hqcdse.results.row import FIGURES, IDENTITY

SEARCH_KEYS = ("strategy", "objectives", "constraints", "budget", "seed", "batch", "metrics")

_WHOLE_NUMBER_BOUNDS = {"budget": (1, 10**6), "seed": (0, 2**32 - 1), "batch": (1, 1000)}
_STRATEGY_ALIASES = {"optuna": Strategy.TPE, "nsga_ii": Strategy.NSGA2, "nsga_iii": Strategy.NSGA3}

# A search of any design, in any flow, may name these figures.
_COMMON_FIGURES = figures_named(*FIGURES, *(f"cycles_{operation}" for operation in OPERATIONS))
# This verdict compares a row with all the others, so it is unknown until the search has ended.
_FRONT_VERDICT = "pareto"


def read_goal(
    keys: dict[str, Node],
    designs: list[type[Design]],
    *,
    flow_figures: Iterable[Figure] = (),
    settings: Iterable[str] = (),
) -> Goal:
    """Make a goal from those of `SEARCH_KEYS` that a config has.

    `designs` holds the design of each sweep in the config. Objectives and constraints
    may name the common figures, the designs' own figures, `flow_figures` and the config's metrics.
    Those may also use the flows' `settings`.
    """
    figures = [*_COMMON_FIGURES, *flow_figures]

    given: dict[str, Any] = {}
    for key, bounds in _WHOLE_NUMBER_BOUNDS.items():
        if key in keys:
            parameter = Parameter(name=key, description="", default=0, choices=(), bounds=bounds)
            given[key] = keys[key].parsed(key, parameter.parse)
    if "metrics" in keys:
        columns = [*_constraint_columns(designs, figures), *settings]
        given["metrics"] = read_metrics(keys["metrics"], columns)
        figures += [metric.figure for metric in given["metrics"]]
    if "objectives" in keys:
        columns = _objective_columns(designs, figures)
        given["objectives"] = _read_objectives(keys["objectives"], columns)
    if "constraints" in keys:
        columns = _constraint_columns(designs, figures)
        given["constraints"] = _read_constraints(keys["constraints"], columns)
    if "strategy" in keys:
        parse = partial(_parse_strategy, designs=designs, has_budget="budget" in given)
        given["strategy"] = keys["strategy"].parsed("strategy", parse)
    return Goal(**given)


def _objective_columns(designs: list[type[Design]], figures: list[Figure]) -> list[str]:
    """List the figures that can be optimised: the numbers that have a better direction."""
    columns = []
    for figure in figures:
        if figure.kind in (int, float) and figure.better is not Better.NEITHER:
            columns.append(figure.name)
    for design in designs:
        columns += design.own_figures
    return columns


def _constraint_columns(designs: list[type[Design]], figures: list[Figure]) -> list[str]:
    """List the columns that are known for a point as soon as that point is built."""
    columns = [figure.name for figure in figures if figure.role is not Role.VERDICT]
    for design in designs:
        columns += design.own_figures
    for design in designs:
        columns += design.parameters()
    columns += IDENTITY
    for figure in figures:
        if figure.role is Role.VERDICT and figure.name != _FRONT_VERDICT:
            columns.append(figure.name)
    return columns


def _read_objectives(node: Node, columns: list[str]) -> tuple[str, ...]:
    objectives = []
    for item in node.items("objectives"):
        name = item.parsed("an objective", partial(column_named, columns=columns))
        if name not in objectives:
            objectives.append(name)
    return tuple(objectives)


def _read_constraints(node: Node, columns: list[str]) -> tuple[Condition, ...]:
    constraints: list[Condition] = []
    for item in node.items("constraints"):
        constraints += item.parsed("a constraint", partial(parse_conditions, columns=columns))
    return tuple(constraints)


def _parse_strategy(text: str, *, designs: list[type[Design]], has_budget: bool) -> Strategy:
    """Find the strategy of this name, and check that it has what it needs."""
    name = _STRATEGY_ALIASES.get(folded(text), text)
    strategy = Strategy(choose("strategy", name, Strategy))
    if strategy in PREDICTING:
        for design in designs:
            if not issubclass(design, Predictable):
                raise InputError(f"{design.name} cannot be predicted; search it with `surrogate`")
            if not design.can_be_predicted:
                raise InputError("a user's own block cannot be predicted; search with `surrogate`")
    elif strategy is not Strategy.GRID and not has_budget:
        raise InputError(f"the strategy {strategy} needs a `budget`: how many points to build")
    if strategy in optuna_search.SAMPLERS:
        optuna_search.require_optuna()
    return strategy
