"""A goal's metrics and verdicts, and the form in which a folder keeps the goal for imports."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from hqcdse.base.errors import InputError, choose
from hqcdse.explore.records import with_figures
from hqcdse.explore.search.goal import Goal
from hqcdse.results.conditions import condition_from_json, true_name
from hqcdse.results.expressions import Expression
from hqcdse.results.figures import Better
from hqcdse.results.own_metrics import OwnMetric, with_all_metrics
from hqcdse.results.record import Record
from hqcdse.results.repeats import with_medians
from hqcdse.results.store import Results, schema_of

VERDICTS = ("feasible", "optimal")


def judged(records: Sequence[Record], goal: Goal, repeats: Sequence[str]) -> list[Record]:
    """Give the records the goal's metrics, and any verdicts of it in place of earlier ones."""
    records = [_with_metrics(_without_verdicts(record), goal) for record in records]
    rows = [record.to_row() for record in records]
    if repeats:
        rows = with_medians(rows, schema_of(records, repeats))
    judged_records = []
    for record, marked in zip(records, goal.marked(rows), strict=True):
        verdicts = {name: marked[name] for name in VERDICTS if name in marked}
        judged_records.append(with_figures(record, verdicts))
    return judged_records


def judged_results(
    name: str,
    records: Sequence[Record],
    goal: Goal,
    *,
    skipped: Sequence[dict[str, str]],
    repeats: Sequence[str] = (),
) -> Results:
    """Return the judged records as results, whose schema has the goal's metrics."""
    own_figures = [metric.figure for metric in goal.metrics]
    return Results.from_records(name, judged(records, goal, repeats), skipped, repeats, own_figures)


def goal_to_json(goal: Goal) -> dict[str, Any] | None:
    """Return the objectives, constraints and metrics as plain data, or None if there are none."""
    if not goal.gives_verdicts and not goal.metrics:
        return None
    constraints = [asdict(constraint) for constraint in goal.constraints]
    contents = {"objectives": list(goal.objectives), "constraints": constraints}
    if not goal.metrics:
        return contents
    return contents | {"metrics": [_metric_to_json(metric) for metric in goal.metrics]}


def goal_from_json(contents: Any, path: Path) -> Goal:
    """Read what `goal_to_json` gave, as it stands in the file at `path`."""
    match contents:
        case None:
            return Goal()
        case {"objectives": list(objectives), "constraints": list(entries)}:
            try:
                constraints = tuple(condition_from_json(entry) for entry in entries)
                metrics = tuple(_metric_from_json(entry) for entry in contents.get("metrics", []))
            except InputError as error:
                raise InputError(f"{path}: `goal`: {error}") from None
            names = tuple(map(str, objectives))
            return Goal(objectives=names, constraints=constraints, metrics=metrics)
    raise InputError(f"{path}: `goal` must hold the lists `objectives` and `constraints`")


def _metric_to_json(metric: OwnMetric) -> dict[str, str | None]:
    formula = metric.formula.text if isinstance(metric.formula, Expression) else None
    return {"name": metric.name, "formula": formula, "better": metric.better.value}


def _metric_from_json(entry: object) -> OwnMetric:
    match entry:
        case {"name": str(name), "formula": str() | None as text, "better": str(better)}:
            formula = Expression(text, true_name) if text else None
            direction = Better(choose("direction", better, Better))
            return OwnMetric(name=name, formula=formula, better=direction)
    raise InputError("each of `metrics` must give its name, formula and better")


def _with_metrics(record: Record, goal: Goal) -> Record:
    if not goal.metrics:
        return record
    row = with_all_metrics(record.to_row(), goal.metrics)
    return with_figures(record, {metric.name: row[metric.name] for metric in goal.metrics})


def _without_verdicts(record: Record) -> Record:
    figures = {name: cell for name, cell in record.figures.items() if name not in VERDICTS}
    return replace(record, figures=figures)
