"""Turns the reports of an exported folder back into rows, and joins them to those of a sweep."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hqcdse.base.backup import BACKUPS
from hqcdse.base.errors import InputError
from hqcdse.base.files import read_bytes, read_marker
from hqcdse.base.job import LOG, JobError, fingerprint
from hqcdse.explore.export import FORMAT_VERSION, JOBS, MANIFEST
from hqcdse.explore.records import (
    failed_record,
    measured_record,
    with_derived_figures,
    with_figures,
)
from hqcdse.explore.search.goal import Goal
from hqcdse.explore.verdicts import VERDICTS, goal_from_json, judged_results
from hqcdse.flows.exportable import ExportableFlow, ForeignReportError, store_imported
from hqcdse.flows.flow import Measurement
from hqcdse.flows.registry import find_flow
from hqcdse.flows.vendor import BATCH_SCRIPT, SHELL_SCRIPT
from hqcdse.results import store
from hqcdse.results.earlier import INCONCLUSIVE, MEASURED, EarlierResults, point_key
from hqcdse.results.metrics import METRICS
from hqcdse.results.record import Record, Status
from hqcdse.simulation.comparison import MismatchError

OWN_RESULTS = "results"  # the subfolder for results that have no other place
MAX_JOB_FILE_BYTES = 100_000_000  # for each log, report or source of a job

_REFUSED = "refused: "


@dataclass(frozen=True, kw_only=True)
class JobOutcome:
    """What the folder of one job has to say about its point."""

    point: str  # the point's label
    record: Record
    measurement: Measurement | None = None
    failed: bool = False  # whether it ran, and its reports gave no figures or were refused


@dataclass(frozen=True, kw_only=True)
class Export:
    """An exported folder, with its reports read."""

    exported: store.Results  # the rows as they were when the jobs were written
    outcomes: dict[int, JobOutcome]  # by the number of the row
    output: Path | None  # the results folder of its sweep
    tops: dict[str, list[str]]
    goal: Goal
    unused: list[str]  # the paths in the folder that belong to none of its jobs

    def results(self, note: Callable[[str], None]) -> store.Results:
        """Return the exported rows, with the reports' figures."""
        records = self.exported.records
        for row_number, outcome in self.outcomes.items():
            records[row_number] = outcome.record
        return _with_records(self.exported, records, self.goal, note)

    def belongs_with(self, present: EarlierResults) -> bool:
        """Say whether a folder has each of the exported points, with the same sources."""
        for design, tops in self.tops.items():
            if not all(present.had_top(design, top) for top in tops):
                return False
        # The folders that record no tops also leave out the sources of a point that failed.
        records_all_sources = bool(self.tops and present.manifest and present.manifest.tops)
        for record in self.exported.records:
            now = present.record_of(record)
            if now is None:
                return False
            sources = now.provenance.sources_sha256
            if sources is None and not records_all_sources:
                continue
            if sources != record.provenance.sources_sha256:
                return False
        return True

    def joined_to(
        self, present: EarlierResults, goal: Goal, note: Callable[[str], None]
    ) -> store.Results:
        """Return the rows of a folder that this export belongs with, with the reports' figures."""
        assert present.results is not None, "a folder that has the points has results"
        records = dict(present.records)
        for outcome in self.outcomes.values():
            key = point_key(outcome.record)
            now, new = records[key], outcome.record
            if _stays(now, new):
                found = new.reason or "its reports do not undo a mismatch; sweep again"
                note(f"Kept the earlier {now.status} row of {outcome.point}: {found}")
            elif now.status is Status.PENDING and outcome.measurement is not None:
                # The folder's row is the newer, if the point was simulated again since.
                records[key] = _measured(now, outcome.measurement)
            else:
                records[key] = new
        return _with_records(present.results, list(records.values()), goal, note)


def read_export(folder: Path) -> Export:
    """Read an exported folder. The reports that give figures also enter the cache."""
    manifest = read_marker(folder / MANIFEST)
    if not manifest or manifest.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{folder}: has no finished {MANIFEST} that this hqcdse can read")
    try:
        exported = store.Results.from_json(manifest["results"])
        records = exported.records
        outcomes = {}
        for job in manifest["jobs"]:
            outcomes[job["row"]] = _outcome(records[job["row"]], folder / JOBS / job["name"], job)
        return Export(
            exported=exported,
            outcomes=outcomes,
            output=Path(manifest["output"]) if manifest["output"] else None,
            tops=dict(manifest.get("tops", {})),
            goal=goal_from_json(manifest.get("goal"), folder / MANIFEST),
            unused=_unused(folder, {job["name"] for job in manifest["jobs"]}),
        )
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise InputError(f"{folder / MANIFEST}: damaged: {error!r}") from None


def _with_records(
    results: store.Results, records: list[Record], goal: Goal, note: Callable[[str], None]
) -> store.Results:
    """Replace the records of some results, and work out again all that compares them."""
    repeats = results.schema.repeats
    had_verdicts = any(name in row for row in results.rows for name in VERDICTS)
    if had_verdicts and not goal.gives_verdicts:
        note(
            "The columns feasible and optimal are left empty, because the sweep did not record its "
            "objectives and constraints. Sweep again to fill them: it uses the imported reports."
        )
        records = [with_figures(record, dict.fromkeys(VERDICTS)) for record in records]
        return store.Results.from_records(results.name, records, results.skipped, repeats)
    return judged_results(results.name, records, goal, skipped=results.skipped, repeats=repeats)


def _measured(record: Record, measurement: Measurement) -> Record:
    """Give a pending record its figures, and fill in each metric that it has a column for."""
    metrics = [name for name in record.figures if name in METRICS]
    return with_derived_figures(measured_record(record, measurement), metrics)


def _stays(now: Record, new: Record) -> bool:
    """Say whether a row that is in the folder outranks the one that was imported."""
    if now.status is Status.MISMATCH:
        return new.status is not Status.MISMATCH
    return now.status in MEASURED and new.status in INCONCLUSIVE


def _outcome(record: Record, folder: Path, job: dict[str, Any]) -> JobOutcome:
    """Give a pending record its job's figures, or the reason why it has none."""
    point = job["point"]
    place = f"{JOBS}/{folder.name}"
    outputs = _contents(folder, [folder / LOG, *folder.glob("reports/*")])
    if not outputs:
        return JobOutcome(point=point, record=replace(record, reason=f"{place} has not been run"))

    sources = _contents(folder, [folder / name for name in job["files"]])
    if fingerprint(sources) != job["sha256"]:
        refused = replace(record, reason=f"{_REFUSED}the sources in {place} were changed")
        return JobOutcome(point=point, record=refused, failed=True)
    try:
        measurement = _read_outputs(outputs, job)
    except ForeignReportError as error:
        refused = replace(record, reason=f"{_REFUSED}{place}/{error}")
        return JobOutcome(point=point, record=refused, failed=True)
    except (JobError, MismatchError) as error:
        failure = failed_record(record, Status(error.status), str(error))
        return JobOutcome(point=point, record=failure, failed=True)

    store_imported(job["stamp"], outputs)
    measured = _measured(record, measurement)
    return JobOutcome(point=point, record=measured, measurement=measurement)


def _read_outputs(outputs: Mapping[str, bytes], job: dict[str, Any]) -> Measurement:
    # A manifest may also list other flows' keys, as null.
    values = {key: value for key, value in job["target"].items() if value is not None}
    flow = find_flow(values.pop("flow"))
    if not isinstance(flow, ExportableFlow):
        raise ValueError(f"the flow {flow.name} exports no jobs")
    return flow.read(outputs, job["stamp"], flow.Settings(**values))


def _contents(folder: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    """Read those of the files that exist, by their paths from the folder."""
    files = {}
    for path in paths:
        if path.is_file():
            # A copy through Windows may have changed the line ends, which changes no design.
            content = read_bytes(path, MAX_JOB_FILE_BYTES).replace(b"\r\n", b"\n")
            files[path.relative_to(folder).as_posix()] = content
    return files


def _unused(folder: Path, job_names: set[str]) -> list[str]:
    """List what is neither ours nor a job's, and the reports that lie where none is read."""
    ours = (MANIFEST, SHELL_SCRIPT, BATCH_SCRIPT, JOBS, OWN_RESULTS, BACKUPS)
    paths = [path for path in folder.iterdir() if path.name not in ours]
    for job in folder.glob(f"{JOBS}/*"):
        if job.name in job_names:
            paths += [*job.glob("*.rpt"), *job.glob("*.xml")]
            paths += [path for path in job.glob("reports/*") if path.is_dir()]
        else:
            paths.append(job)
    visible = [path for path in paths if not path.name.startswith(".")]
    return sorted(path.relative_to(folder).as_posix() for path in visible)
