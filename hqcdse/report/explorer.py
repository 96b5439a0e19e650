"""What the page's script needs to filter, sort and plot one table of points."""

from collections.abc import Collection
from dataclasses import dataclass

from hqcdse.report.evidence import has_estimated_clock
from hqcdse.report.tables import Table, describe, shown
from hqcdse.report.wording import shared_terms, task_in_words
from hqcdse.results.bases import checked_against_model
from hqcdse.results.devices import as_counted
from hqcdse.results.metrics import rests_on_clock
from hqcdse.results.pareto import Contest, contests
from hqcdse.results.row import Row, job_design, number

_MOST_CONTESTS_WITH_BEST = 6


@dataclass(frozen=True, kw_only=True)
class Best:
    """The best point of one contest in one respect."""

    respect: str
    figures: str
    point: str
    row: int  # its index in the table


def best_points(table: Table) -> dict[str, list[Best]]:
    """Return each contest's quickest, smallest and best-balanced point, by its name."""
    all_contests = contests(table.rows, table.schema)
    index_of = {id(row): index for index, row in enumerate(table.rows)}
    best = {}
    for contest in all_contests[:_MOST_CONTESTS_WITH_BEST]:
        costs = [contest.costs(row) for row in contest.rows]
        respects = {
            f"Fewest {contest.latency.quantity}": costs,
            f"Fewest {contest.area.quantity}": [(area, latency) for latency, area in costs],
            "Least product of the two": [(latency * area, area) for latency, area in costs],
        }
        points = []
        for respect, keys in respects.items():
            row = contest.rows[keys.index(min(keys))]
            amounts = [
                f"{shown(row[each.name])} {each.quantity}"
                for each in (contest.latency, contest.area)
            ]
            name = describe(row, table.naming) or str(row["design"])
            points.append(
                Best(respect=respect, figures=", ".join(amounts), point=name, row=index_of[id(row)])
            )
        best[_contest_name(contest, all_contests)] = points
    return best


def explorer_data(table: Table, generable: Collection[str]) -> dict[str, object]:
    """Return the table as JSON. `generable` names the designs that `hqcdse generate` can write."""
    all_contests = contests(table.rows, table.schema)
    contest_of = {id(row): index for index, each in enumerate(all_contests) for row in each.rows}
    schema = table.schema
    first = all_contests[0] if all_contests else None
    parameters = [name for name in schema.parameters if name in table.rows[0]]
    columns = [
        {
            "name": name,
            "heading": table.heading(name).replace("_", " "),
            "numeric": numeric and any(number(row, name) is not None for row in table.rows),
            "main": name
            in (*table.naming, *schema.main_figures, "rank", "status", "mhz_basis", "lut_kind"),
            "moreIsBetter": schema.more_is_better(name),
            "restsOnClock": rests_on_clock(name),
        }
        for name, numeric in zip(table.columns, table.numeric, strict=True)
    ]
    rows = [
        {
            "cells": cells,
            "contest": contest_of.get(id(row)),
            "front": bool(row["pareto"]),
            "failed": table.is_failure(row),
            "marker": _marker(row),
            "design": row["design"],
            "preset": row["preset"],
            "values": [row[name] for name in parameters],
        }
        for row, cells in zip(table.rows, table.cells, strict=True)
    ]
    return {
        "columns": columns,
        "rows": rows,
        "parameters": parameters,
        "generable": sorted(generable),
        "contests": [_contest_name(contest, all_contests) for contest in all_contests],
        "x": first.area.name if first else None,
        "y": first.latency.name if first else None,
    }


def _marker(row: Row) -> str:
    if not checked_against_model(row):
        return "own testbench"
    if row["cycles_basis"] == "predicted":
        return "predicted"
    return "estimated clock" if has_estimated_clock(row) else "measured"


def _contest_name(contest: Contest, all_contests: list[Contest]) -> str:
    row = contest.rows[0]
    shared = shared_terms([other.rows[0]["task"] for other in all_contests])
    name = task_in_words(row["task"], leave_out=shared) or job_design(row)
    namesakes = [other for other in all_contests if other.rows[0]["task"] == row["task"]]
    if len(namesakes) > 1:
        judge = "" if checked_against_model(row) else ", own testbench"
        name += f" ({as_counted(contest.area, row).quantity}, {row['area_basis']}{judge})"
    return name
