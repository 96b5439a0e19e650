"""Reads the key `metrics` of a config, which defines a user's own metrics."""

import re
from collections.abc import Collection
from functools import partial

from hqcdse.base.errors import InputError, choose, excerpt, folded
from hqcdse.base.yaml_tree import Node, NodeKind
from hqcdse.results.conditions import column_named
from hqcdse.results.expressions import Expression
from hqcdse.results.figures import Better, find_figure
from hqcdse.results.own_metrics import OwnMetric
from hqcdse.results.row import COLUMNS

MAX_METRICS = 100

_DIRECTIONS = (Better.LOWER, Better.HIGHER)
# Reports add these columns, or take these words for other columns.
_RESERVED = ("rank", "source", "unlike", "time", "luts", "ffs", "bram", "dsps")


def read_metrics(node: Node, columns: Collection[str]) -> tuple[OwnMetric, ...]:
    """Read the metrics, which may use these columns, any figure, and the metrics before them."""
    entries = node.entries("metrics")
    if len(entries) > MAX_METRICS:
        raise node.error(f"{len(entries):,} metrics, and the limit is {MAX_METRICS}")
    known = list(columns)
    metrics = []
    for entry in entries:
        name = entry.key.parsed("a metric's name", partial(_new_name, taken=known))
        metrics.append(_metric(name, entry.value, known))
        known.append(name)
    return tuple(metrics)


def _new_name(text: str, *, taken: Collection[str]) -> str:
    name = folded(text)
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise InputError(
            "a metric's name is a letter and up to 39 more letters, digits or underscores; "
            f"got {excerpt(text)}"
        )
    if name in (*taken, *COLUMNS, *_RESERVED) or find_figure(name):
        raise InputError(f"there is already a column {name}; give the metric another name")
    return name


def _metric(name: str, node: Node, columns: Collection[str]) -> OwnMetric:
    better = Better.LOWER
    if node.kind == NodeKind.MAPPING:
        keys = node.keyed(name, ("formula", "better"))
        if "formula" not in keys:
            raise node.error(f"the metric {name} needs `formula:`")
        if "better" in keys:
            direction = partial(choose, "direction", known=_DIRECTIONS)
            better = Better(keys["better"].parsed("better", direction))
        node = keys["formula"]
    if callable(node.value):
        return OwnMetric(name=name, formula=node.value, better=better)
    parse = partial(Expression, column_named=partial(_numeric_column, columns=columns))
    return OwnMetric(name=name, formula=node.parsed(name, parse), better=better)


def _numeric_column(text: str, *, columns: Collection[str]) -> str:
    name = folded(text) if find_figure(folded(text)) else column_named(text, columns)
    figure = find_figure(name)
    kind = figure.kind if figure else COLUMNS.get(name)
    if kind is str or name == "revision":
        raise InputError(f"{name} is text, and a formula needs numbers")
    return name
