"""Hashes what can change a study's figures, so that stale results are noticed without any tool.

Comments, layout and simulation-only assertions are set aside, since they change no figure.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from hqcdse.base.code_text import python_statements, synthesised_tokens, tokens
from hqcdse.base.files import json_text
from hqcdse.base.job import sha256
from hqcdse.base.subject import SourceKind
from hqcdse.base.templates import render
from hqcdse.base.writing import write_atomically
from hqcdse.designs.design import Predictable
from hqcdse.explore.point import Point
from hqcdse.explore.prediction import units_of
from hqcdse.explore.space import Space
from hqcdse.results.record import Status
from hqcdse.results.store import Results

INPUTS = "inputs.json"  # beside a study's results.csv


def study_inputs(space: Space, results: Results) -> dict[str, str]:
    """Return a hash for each kind of input, such as "sources" or "script", over a whole study.

    The results must have a row for each point of the space.
    """
    digests: defaultdict[str, list[str]] = defaultdict(list)
    predicted = []
    for point, row in zip(space.points, results.rows, strict=True):
        digests["points"].append(point.label)
        if row["status"] == Status.PREDICTED:
            predicted.append(point)
            texts = _prediction_inputs(point)
        else:
            texts = point_inputs(point)
        for kind, text in texts.items():
            digests[kind].append(sha256(text.encode()))
    for unit in units_of(predicted):
        digests["units"].append(sha256(_code_of(unit.design.sources()).encode()))
    return {kind: sha256("\n".join(parts).encode()) for kind, parts in sorted(digests.items())}


def point_inputs(point: Point) -> dict[str, str]:
    """Return the texts that decide the figures of one point that is built, by kind."""
    subject = point.design.as_subject()
    bench = subject.bench
    wrapper = {name: text for name, text in bench.sources.items() if name not in subject.sources}
    cases = subject.emulated_cases() or bench.cases
    texts = {
        "sources": _code_of(subject.sources),
        "wrapper": _code_of(wrapper),
        "cases": repr([(list(case.request), case.group, case.stall) for case in cases]),
        "counting": python_statements(subject.timing_figures),
        **point.flow.recipe(subject.kind, subject.parameters, point.settings),
    }
    if point.flow.runs_leakage_tests:
        texts["leakage tests"] = repr(subject.leakage_tests())
    if subject.kind is SourceKind.RTL:
        texts["harness"] = " ".join(
            tokens(render("simulation/harness.cpp", simulator="verilator", traced=False))
        )
        texts["counting"] += python_statements(subject.area_figures)
    return texts


def changed_inputs(folder: Path, present: Mapping[str, str]) -> list[str]:
    """Name the kinds of input that differ from those that a study's folder was made with."""
    recorded = json.loads((folder / INPUTS).read_text(encoding="utf-8"))
    kinds = sorted({*recorded, *present})
    return [kind for kind in kinds if recorded.get(kind) != present.get(kind)]


def record_inputs(folder: Path, inputs: Mapping[str, str]) -> None:
    """Store the hashes beside results that have just been made."""
    write_atomically(folder / INPUTS, json_text(inputs))


def _prediction_inputs(point: Point) -> dict[str, str]:
    design = point.design
    assert isinstance(design, Predictable), "only such a design has predicted rows"
    terms = [(count, unit.module, unit.without) for count, unit in design.area_terms()]
    return {"predictions": repr((sorted(design.predicted_figures().items()), terms))}


def _code_of(files: Mapping[str, str]) -> str:
    return "\n".join(" ".join(synthesised_tokens(text)) for text in files.values())
