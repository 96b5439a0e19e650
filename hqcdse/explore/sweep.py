"""Builds a space's points in parallel. A point that fails is a row, and stops no other."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from hqcdse.base.job import JobError
from hqcdse.explore.evaluation import Options, start_evaluator
from hqcdse.explore.point import Point, log_of_document
from hqcdse.explore.prediction import predicted_record, units_of
from hqcdse.explore.records import sources_digest, top_of, with_derived_figures, with_figures
from hqcdse.explore.search.confirm import worth_building
from hqcdse.explore.search.goal import PREDICTING, Strategy
from hqcdse.explore.search.strategies import run_strategy
from hqcdse.explore.search.trial import Trial
from hqcdse.explore.space import Contest, Space
from hqcdse.explore.verdicts import VERDICTS, judged_results
from hqcdse.results.earlier import INCONCLUSIVE, EarlierResults
from hqcdse.results.record import Record, Status
from hqcdse.results.row import Row
from hqcdse.results.store import LOGS, Results
from hqcdse.simulation.comparison import MismatchError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# A point that was predicted and then built keeps these predictions beside its figures.
_KEPT_PREDICTIONS = ("cycles", "lut")
# These figures depend on the other rows or on the search, so a row that is kept loses them.
_OF_ONE_SWEEP = ("pareto", *VERDICTS, "predicted_cycles", "predicted_lut")


def _ignore(*_arguments: object) -> None:
    """Do nothing."""


@dataclass(frozen=True, kw_only=True)
class Observer:
    """What a sweep tells its caller as it goes."""

    note: Callable[[str], None] = _ignore
    stage_started: Callable[[Point, str], None] = _ignore  # called from the point's own thread
    point_finished: Callable[[Point, Record], None] = _ignore


class Sweep:
    """One run of a space. Making one checks that the tools are there, and writes nothing."""

    def __init__(self, space: Space, options: Options, *, observer: Observer) -> None:
        self._space = space
        self.goal = space.goal
        self._observer = observer
        self._evaluator = start_evaluator(space.points, options)
        self._points = self._evaluator.points
        self._earlier = EarlierResults(None, ())
        self._write_log: Callable[[str, str], None] | None = None
        self._records: dict[int, Record] = {}  # by the index of the point
        self._set_aside: dict[int, Record] = {}  # this run's, where an earlier record was kept
        self.plans = self._evaluator.plans

    @property
    def tool_failed(self) -> bool:
        """Whether a tool failed or timed out on a point whose earlier figures were kept."""
        return any(record.status is not Status.PENDING for record in self._set_aside.values())

    def close(self) -> None:
        """Release the cluster, if there is one."""
        self._evaluator.close()

    @property
    def recorded_points(self) -> list[Point]:
        """The points that were built or predicted, in the order of the results' rows."""
        return [self._points[index] for index in sorted(self._records)]

    def documents(self, earlier_files: Iterable[str]) -> dict[str, list[str]]:
        """Name the files of each point's documents, by the point's label.

        A point whose earlier figures were kept has its documents among `earlier_files`.
        """
        earlier_by_log: dict[str, list[str]] = {}
        for name in sorted(earlier_files):
            if not name.endswith(".log"):
                earlier_by_log.setdefault(log_of_document(name), []).append(name)

        documents: dict[str, list[str]] = {}
        for index, record in sorted(self._records.items()):
            point = self._points[index]
            if index in self._set_aside:
                names = earlier_by_log.get(point.log_name, [])
            else:
                names = [point.document_name(suffix) for suffix in record.documents]
            if names:
                part = record.provenance.part
                documents[f"{point.label} ({part})" if part else point.label] = names
        return documents

    def run(self, earlier: EarlierResults, write_log: Callable[[str, str], None] | None) -> Results:
        """Build or predict the points that the strategy chooses.

        A point that gets no result keeps its measurement in `earlier`, if that still holds.
        `write_log` is given the name and the text of each point's log.
        """
        self._earlier = earlier
        self._write_log = write_log
        strategy = self.goal.strategy
        if strategy in PREDICTING:
            self._predict()
        if strategy is Strategy.PREDICT_THEN_CONFIRM:
            self._confirm()
        elif strategy is Strategy.GRID and self.goal.budget is None:
            self._build(range(len(self._points)))
        elif strategy is not Strategy.PREDICT:
            for contest in self._space.contests():
                self._search(contest)

        return self.results_so_far()

    def results_so_far(self) -> Results:
        """Return the points that have finished, which after an interrupt are not all of them."""
        return self._results(self._records)

    def results_as_built(self) -> Results:
        """Return what this run itself found, without the earlier figures that were kept."""
        return self._results(self._records | self._set_aside)

    def _results(self, by_index: dict[int, Record]) -> Results:
        records = [by_index[index] for index in sorted(by_index)]
        kinds_of_settings = dict.fromkeys(type(point.settings) for point in self._points)
        repeats = [name for settings in kinds_of_settings for name in settings.repeats()]
        space = self._space
        return judged_results(
            space.name, records, self.goal, skipped=space.skipped, repeats=repeats
        )

    def _predict(self) -> None:
        units = units_of(self._points)
        self._observer.note(
            f"Predicting {len(self._points):,} points from {len(units)} syntheses of units"
        )
        figures = self._in_parallel(self._evaluator.unit_figures, units)
        unit_figures = dict(zip(units, figures, strict=True))
        for index, point in enumerate(self._points):
            self._records[index] = predicted_record(point, unit_figures)

    def _confirm(self) -> None:
        """Build the points that their predictions single out."""
        chosen = []
        for contest in self._space.contests():
            predictions = [self._records[index].to_row() for index in contest.indices]
            for position in worth_building(self.goal, predictions, contest.budget):
                chosen.append(contest.indices[position])
        self._build(chosen)

    def _search(self, contest: Contest) -> None:
        def build(positions: Iterable[int]) -> list[Row]:
            records = self._build([contest.indices[position] for position in positions])
            return [record.to_row() for record in records]

        places = [self._space.places[index] for index in contest.indices]
        budget = contest.budget or len(contest.indices)
        run_strategy(Trial(self.goal, places, budget, build))

    def _build(self, indices: Sequence[int]) -> list[Record]:
        self._in_parallel(self._built, indices, on_done=self._finish)
        return [self._records[index] for index in indices]

    def _finish(self, index: int, built: Record) -> None:
        """Record a point as soon as it is built, so that an interrupt does not lose it."""
        record = self._or_earlier(index, built)
        prediction = self._records.get(index)
        kept = {}
        if prediction is not None:
            kept = {f"predicted_{name}": prediction.figures[name] for name in _KEPT_PREDICTIONS}
        self._records[index] = with_figures(record, kept)
        self._observer.point_finished(self._points[index], built)

    def _or_earlier(self, index: int, record: Record) -> Record:
        """Return the point's earlier measurement if this run gave none, and else `record`."""
        point = self._points[index]
        if record.status not in INCONCLUSIVE:
            return record
        earlier = self._earlier.measurement_of(record, top_of(point))
        if earlier is None or _cycles_differ(earlier, self._evaluator.passed.get(point)):
            return record

        self._set_aside[index] = record
        self._observer.note(
            f"Kept the earlier figures of {point.label}, whose sources are unchanged. "
            f"This run gave {record.status}: {record.reason}"
        )
        # An empty cell may be in a column that only another design's rows had.
        of_the_flow = {figure.name for figure in point.flow.figures}
        outdated = {*_OF_ONE_SWEEP, *self._earlier.own_metrics}
        figures = {
            name: cell
            for name, cell in earlier.figures.items()
            if (cell is not None or name in of_the_flow) and name not in outdated
        }
        return replace(
            record,
            status=earlier.status,
            reason=earlier.reason,
            figures=figures | point.design.scheme_figures(),
            provenance=earlier.provenance,
        )

    def _built(self, index: int) -> Record:
        """Build one point and write its log. Any failure becomes its record."""
        point = self._points[index]
        log = [f"{point.label}\n"]
        try:
            stage = partial(self._observer.stage_started, point)
            record = self._evaluator.evaluate(point, log, stage)
            record = with_derived_figures(record, point.design.stored_metrics)
        except MismatchError as error:
            reason = str(error)
            if self._write_log:
                reason += "".join(
                    f"; see {LOGS}/{point.document_name(name)}" for name in error.documents
                )
            record = replace(_failure(point, Status.MISMATCH, reason), documents=error.documents)
        except JobError as error:
            record = _failure(point, Status(error.status), str(error))
            log.append(error.log)
        except Exception as error:  # a fault in a design's module or templates, or a full disk
            record = _failure(point, Status.TOOL_ERROR, f"{type(error).__name__}: {error}")
            log.append(traceback.format_exc())
        if self._write_log:
            log.append(f"{record.status} {record.reason or ''}\n")
            self._write_log(point.log_name, "\n".join(log))
            for suffix, text in record.documents.items():
                self._write_log(point.document_name(suffix), text)
        return record

    def _in_parallel(
        self,
        work: Callable[[Item], Outcome],
        items: Sequence[Item],
        on_done: Callable[[Item, Outcome], None] = _ignore,
    ) -> list[Outcome]:
        # Threads are enough, because the work is done by the tools' own processes.
        with ThreadPoolExecutor(self._evaluator.jobs) as pool:
            try:
                futures = {pool.submit(work, item): item for item in items}
                for future in as_completed(futures):
                    on_done(futures[future], future.result())
            except BaseException:
                self._evaluator.cancel()
                pool.shutdown(cancel_futures=True)
                raise
        return [future.result() for future in futures]


def _failure(point: Point, status: Status, reason: str) -> Record:
    """Return the record of a point that failed, which says which sources it was that failed."""
    record = point.record(status, reason)
    with suppress(Exception):  # the failure may be that the sources cannot be rendered
        digest = sources_digest(point.design.as_subject())
        record = replace(record, provenance=replace(record.provenance, sources_sha256=digest))
    return record


def _cycles_differ(earlier: Record, passed: Record | None) -> bool:
    """Say whether this run simulated other cycles, as it may after a change to a testbench."""
    if passed is None or passed.provenance.cycles_basis != earlier.provenance.cycles_basis:
        return False
    return passed.figures.get("cycles") != earlier.figures.get("cycles")
