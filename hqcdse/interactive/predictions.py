"""Predictions for the arguments of `hqcdse.predict`."""

from collections.abc import Mapping
from pathlib import Path

from hqcdse.base.errors import InputError
from hqcdse.base.python_tree import python_tree
from hqcdse.base.yaml_tree import Entry, Node, NodeKind
from hqcdse.designs.design import Predictable
from hqcdse.designs.registry import DESIGNS, find_design
from hqcdse.explore.config import read_config
from hqcdse.explore.evaluation import Options
from hqcdse.explore.prediction import predicted_cycles_record
from hqcdse.explore.search.goal import Strategy
from hqcdse.explore.space import expand
from hqcdse.explore.sweep import Observer
from hqcdse.explore.verdicts import judged_results
from hqcdse.results.store import Results
from hqcdse.workflows import run_sweep


def predicted_results(arguments: Mapping[str, object], *, area: bool, jobs: int | None) -> Results:
    """Predict a space whose config has these keys. Errors name them as the caller's arguments."""
    design = find_design(str(arguments["design"]))
    if not issubclass(design, Predictable):
        names = [name for name, each in DESIGNS.items() if issubclass(each, Predictable)]
        raise InputError(f"only {', '.join(names)} can be predicted; sweep {design.name} instead")

    entries = [
        Entry(Node.scalar(key, key), python_tree(value, key))
        for key, value in arguments.items()
        if value is not None
    ]
    root = Node("parameters", entries, NodeKind.MAPPING)
    space = expand(read_config(root, Path("predictions"), strategy=Strategy.PREDICT))
    if area:
        return run_sweep(space, Options(jobs=jobs), None, Observer(), config=None).results
    records = [predicted_cycles_record(point) for point in space.points]
    return judged_results(space.name, records, space.goal, skipped=space.skipped)
