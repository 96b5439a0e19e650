"""What ends in a results folder: the rows from `explore`, and their page from `report`."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from hqcdse.base.backup import Backup
from hqcdse.base.errors import InputError
from hqcdse.base.writing import locked_folder, own_folder
from hqcdse.designs.registry import DESIGNS
from hqcdse.execution.cache import remember_text
from hqcdse.explore import export, importing
from hqcdse.explore.destination import config_reference
from hqcdse.explore.evaluation import Options
from hqcdse.explore.records import tops_by_design
from hqcdse.explore.search.goal import Goal
from hqcdse.explore.space import Space
from hqcdse.explore.sweep import Observer, Sweep
from hqcdse.explore.verdicts import goal_from_json, goal_to_json
from hqcdse.report.chart_types import Chart
from hqcdse.report.contents import results_report
from hqcdse.report.drawing import drawing_key, svg
from hqcdse.report.page import Documents, page_files, plot_file
from hqcdse.results import store
from hqcdse.results.earlier import MEASURED, EarlierResults, point_key
from hqcdse.results.published import published_rows

Note = Callable[[str], None]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The rows that a sweep or an import leaves, and where they are."""

    results: store.Results
    folder: Path | None
    tool_failed: bool  # true even if the rows do not show it, because earlier figures were kept
    interrupted: bool = False  # whether the rows are only those that had finished


def run_sweep(
    space: Space,
    options: Options,
    output: Path | None,
    observer: Observer,
    *,
    config: Path | None,
    returns_when_interrupted: bool = False,
) -> Outcome:
    """Run a sweep, and write its export and its results folder if they are asked for.

    `config` is the file that the space was read from, if there is one.
    """
    if options.export:
        export.check_request(options.export, output, space)
    with ExitStack() as held:
        sweep = held.enter_context(closing(Sweep(space, options, observer=observer)))
        folder = None
        if output:
            reference = config_reference(config, output) if config else None
            inputs = {name for point in space.points for name in point.inputs}
            folder = _ResultsFolder(output, inputs, held, config=reference)
        if options.export:
            held.enter_context(locked_folder(options.export))
            export.claim_folder(options.export)

        earlier = folder.earlier if folder else EarlierResults(None, ())
        interrupted = False
        try:
            results = sweep.run(earlier, folder.write_log if folder else None)
        except KeyboardInterrupt:
            if not returns_when_interrupted or not sweep.recorded_points or options.export:
                raise
            interrupted = True
            results = sweep.results_so_far()
            if earlier.records or earlier.problem:
                folder = None  # A part of a sweep never replaces the rows that a folder has.
        tops = tops_by_design(sweep.recorded_points)
        if folder:
            documents = sweep.documents(folder.files_among_logs())
            folder.write(results, tops, space.goal, observer.note, documents)
        if options.export:
            export.write_export(options.export, sweep, tops, output, observer.note)
    return Outcome(
        results=results,
        folder=output if folder else None,
        tool_failed=sweep.tool_failed,
        interrupted=interrupted,
    )


def import_export(folder: Path, output: Path | None, note: Note) -> Outcome:
    """Take the reports of an exported sweep into its results."""
    jobs = importing.read_export(folder)
    for name in jobs.unused:
        note(f"Not used, because {export.MANIFEST} lists no such job or report: {folder / name}")
    inputs = set(jobs.exported.schema.inputs)
    own_results = folder / importing.OWN_RESULTS

    destination = output or own_results
    if output is None and jobs.output is not None:
        if jobs.belongs_with(EarlierResults(jobs.output, inputs)):
            destination = jobs.output
        elif jobs.output.exists():
            note(f"{jobs.output} holds other points or sources now, and is left as it is.")

    with ExitStack() as held:
        target = _ResultsFolder(destination, inputs, held, config=None)
        earlier = target.earlier
        if jobs.belongs_with(earlier):
            # The folder may have been swept again since the export, with another goal.
            tops = earlier.manifest.tops if earlier.manifest else {}
            stored_goal = earlier.manifest.goal if earlier.manifest else None
            goal = goal_from_json(stored_goal, destination / store.MANIFEST)
            results = jobs.joined_to(earlier, goal, note)
        elif earlier.records and destination != own_results:
            raise InputError(
                f"{destination}: holds results of other points or sources than {folder}; "
                "nothing was written. Name another folder"
            )
        else:
            results, tops, goal = jobs.results(note), jobs.tops, jobs.goal
        target.write(results, tops, goal, note, documents={})
    tool_failed = any(outcome.failed for outcome in jobs.outcomes.values())
    return Outcome(results=results, folder=destination, tool_failed=tool_failed)


class _ResultsFolder:
    """A results folder that is locked until `held` closes. It keeps all that it replaces."""

    def __init__(
        self, path: Path, inputs: set[str], held: ExitStack, *, config: str | None
    ) -> None:
        own_folder(path, store.MANIFEST)  # a folder that is not ours gets no lock file either
        held.enter_context(locked_folder(path))
        manifest = store.claim_folder(path, config)
        self._path = path
        self._config = config or manifest.config
        self._backup = Backup(path, always=(store.ROWS, store.MANIFEST))
        self.earlier = EarlierResults(path, inputs)

    def write_log(self, name: str, text: str) -> None:
        """Write the log of one point, or a document beside it."""
        self._backup.write(f"{store.LOGS}/{name}", text.encode())

    def files_among_logs(self) -> list[str]:
        """Name the logs, and the documents beside them."""
        return [path.name for path in (self._path / store.LOGS).glob("*")]

    def write(
        self,
        results: store.Results,
        tops: dict[str, list[str]],
        goal: Goal,
        note: Note,
        documents: Documents,
    ) -> None:
        """Write the rows, the manifest, the page and its plots, and say what they replaced."""
        users_columns = self.earlier.users_columns(results)
        files = store.result_files(
            results, users_columns, config=self._config, tops=tops, goal=goal_to_json(goal)
        )
        if not (self._path / store.ROWS).exists():
            store.write_files(self._path, files)  # the manifest so far only marked the folder
        for name, text in files.items():
            self._backup.write(name, text.encode())

        report = results_report(results, published=published_rows(), brief=False)
        page = page_files(replace(report, generable=list(DESIGNS)), _cached_svg, documents)
        for name in self._outdated_plots(set(page)):
            self._backup.move(name)
        for name, text in page.items():
            self._backup.write(name, text.encode())
        self._say_what_was_replaced(results, note)

    def _outdated_plots(self, current: set[str]) -> set[str]:
        """Name the plots that were drawn for the earlier rows, and are not drawn for the new."""
        others = {path.name for path in self._path.glob("*.svg")} - current
        if not others or self.earlier.results is None:
            return set()
        report = results_report(self.earlier.results, published=published_rows(), brief=False)
        return others & {plot_file(chart) for chart in report.charts}

    def _say_what_was_replaced(self, results: store.Results, note: Note) -> None:
        if self._backup.path is None:
            return
        if self.earlier.problem:
            note(f"The earlier rows could not be read, so none was kept: {self.earlier.problem}")
        measured = {point_key(record) for record in results.records if record.status in MEASURED}
        gone = 0
        for key, record in self.earlier.records.items():
            if record.status in MEASURED and key not in measured:
                gone += 1
        if gone:
            note(f"Points that were measured before, and have no such figures now: {gone:,}.")
        note(f"What this run replaced is in {self._backup.path}")


def _cached_svg(chart: Chart) -> str:
    """Draw a chart once. Loading matplotlib takes longer than all the rest of a cached sweep."""
    return remember_text("plots", drawing_key(chart), lambda: svg(chart))
