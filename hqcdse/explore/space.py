"""Expands a config's grids into distinct legal points, and lists the combinations that are not."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hqcdse.base.errors import InputError
from hqcdse.designs.design import IllegalError
from hqcdse.explore.config import Config
from hqcdse.explore.point import Point, point_label
from hqcdse.explore.search.goal import Goal, Strategy
from hqcdse.explore.search.trial import Place


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Points that do the same job, so that a search chooses among them."""

    indices: list[int]  # into the space's points
    budget: int | None  # this contest's share of the points that may be built


@dataclass(frozen=True, kw_only=True)
class Space:
    """All the points of a config."""

    name: str
    points: list[Point]
    skipped: list[dict[str, str]]  # illegal combinations, each with its "point" and "reason"
    places: list[Place]  # where each point lies in its grid, for a search
    goal: Goal

    @property
    def most_builds(self) -> int:
        """The number of points that a sweep builds, unless its search ends early."""
        if self.goal.strategy is Strategy.PREDICT:
            return 0
        return min(len(self.points), self.goal.budget or len(self.points))

    def contests(self) -> list[Contest]:
        """Group the points that compete, and share the budget as evenly as the groups allow."""
        groups: dict[tuple[str, object], list[int]] = {}
        for index, point in enumerate(self.points):
            task = self.goal.contested_task(point.design.task())
            groups.setdefault((point.kind, task), []).append(index)
        if self.goal.budget is None:
            return [Contest(indices=group, budget=None) for group in groups.values()]

        # The smallest groups go first, so that what they cannot use is left for the others.
        contests = []
        budget_left = self.goal.budget
        groups_left = len(groups)
        for group in sorted(groups.values(), key=len):
            share = min(len(group), math.ceil(budget_left / groups_left))
            if share:
                contests.append(Contest(indices=group, budget=share))
            budget_left -= share
            groups_left -= 1
        return contests


def expand(config: Config) -> Space:
    """List the points of a config. One that several combinations lead to is listed once."""
    places: dict[Point, Place] = {}
    skipped = []
    for grid_number, grid in enumerate(config.grids):
        all_settings = [
            (chosen, grid.flow.Settings(**chosen)) for chosen in _combinations(grid.settings)
        ]
        for preset, values in itertools.product(grid.presets, _combinations(grid.axes)):
            implied = {
                name: value
                for name, value in grid.flow.implied_parameters.items()
                if values.get(name) is None
            }
            try:
                design = grid.design.point(values | implied, preset)
            except IllegalError as error:
                label = point_label(grid.design.name, preset, values)
                skipped.append({"point": label, "reason": str(error)})
                continue
            for chosen, settings in all_settings:
                point = Point(design=design, flow=grid.flow, settings=settings, preset=preset)
                place = {"sweep": str(grid_number), "preset": preset, **values, **chosen}
                places.setdefault(point, place)

    config_place = config.grids[0].place
    if not places:
        first = skipped[0]
        raise InputError(
            f"{config_place}: no combination is legal. {first['point']}: {first['reason']}"
        )
    if config.goal.constraints:
        places = {point: place for point, place in places.items() if _may_meet(config.goal, point)}
        if not places:
            raise InputError(f"{config_place}: no point's parameters meet the constraints")
    return Space(
        name=config.name,
        points=list(places),
        skipped=skipped,
        places=list(places.values()),
        goal=config.goal,
    )


def _combinations(axes: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """Yield each way to choose one value for every name."""
    for chosen in itertools.product(*axes.values()):
        yield dict(zip(axes, chosen, strict=True))


def _may_meet(goal: Goal, point: Point) -> bool:
    """Check those of the constraints that need no build, because the parameters decide them."""
    row = point.inputs | point.design.scheme_figures()
    for constraint in goal.constraints:
        can_be_checked = all(column in row for column in constraint.columns)
        if can_be_checked and not constraint.holds(row):
            return False
    return True
