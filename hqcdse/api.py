"""The public functions. Each loads what it needs when called, so that commands start quickly."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from hqcdse.base.errors import InputError
from hqcdse.schemes import failure_rate, kem

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from hqcdse.interactive.sources import Source

__all__ = [
    "InputError",
    "compare",
    "designs",
    "failure_rate",
    "generate",
    "kem",
    "load_results",
    "pareto",
    "partition",
    "plot",
    "predict",
    "published",
    "sweep",
]

Item = TypeVar("Item")


def sweep(
    config: str | PathLike[str] | Mapping[str, object],
    output: str | PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    simulator: str | None = None,
    vendor_jobs: int | None = None,
    export: str | PathLike[str] | None = None,
    flow: str | None = None,
    strategy: str | None = None,
    budget: int | None = None,
    seed: int | None = None,
    scheduler: str | None = None,
    metrics: Mapping[str, object] | None = None,
) -> "pd.DataFrame":
    """Verify and measure each point of a config: a mapping, a YAML file, or a name such as "quick".

    Returns one row per point; a failed point is a row with its `status` and `reason`. Illegal
    combinations are listed in the frame's `attrs["skipped"]`. With `output`, also writes
    results.csv, report.html and the logs there. With `export`, vendor jobs are written to that
    folder instead of being run. `flow`, `strategy`, `budget` and `seed` override the config's.
    `scheduler` is the address of a Dask cluster. `attrs["notes"]` says which earlier figures in
    `output` were kept, and where the files that were replaced are. `metrics` adds columns of
    your own, each a formula or a function of a row.

    An interrupt returns the rows that have finished, with a warning and `attrs["interrupted"]`.
    """
    from hqcdse.explore.config import load_config
    from hqcdse.explore.destination import config_file
    from hqcdse.explore.evaluation import Options
    from hqcdse.explore.space import expand
    from hqcdse.interactive.progress import notebook_observer
    from hqcdse.results.frame import results_frame
    from hqcdse.results.input_warnings import warn
    from hqcdse.workflows import run_sweep

    search = {"strategy": strategy, "budget": budget, "seed": seed}
    space = expand(load_config(config, flow, metrics=metrics, **search))
    options = Options(
        jobs=jobs,
        timeout=timeout,
        simulator=simulator,
        vendor_jobs=vendor_jobs,
        export=None if export is None else Path(export),
        scheduler=scheduler,
    )
    notes: list[str] = []
    outcome = run_sweep(
        space,
        options,
        None if output is None else Path(output),
        notebook_observer(space.most_builds, notes.append),
        config=None if isinstance(config, Mapping) else config_file(config),
        returns_when_interrupted=True,
    )
    frame = results_frame(outcome.results)
    frame.attrs |= {"notes": notes, "interrupted": outcome.interrupted}
    if outcome.interrupted:
        kept = f" {output} keeps its earlier rows." if output and not outcome.folder else ""
        warn(f"Interrupted, with {len(frame):,} rows.{kept} The sweep resumes if it is run again.")
    return frame


def predict(
    design: str,
    parameters: Mapping[str, object] | None = None,
    *,
    preset: str | Iterable[str] | None = None,
    area: bool = True,
    metrics: Mapping[str, object] | None = None,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """Predict the figures of every combination of the parameters, without building any of them.

    The cycles need no tool. The area and the clock come from a synthesis of each distinct unit,
    which `area=False` leaves out. Nothing is verified, and every row has the status `predicted`.
    """
    from hqcdse.interactive.predictions import predicted_results
    from hqcdse.results.frame import results_frame

    arguments = {"design": design, "parameters": parameters, "preset": preset, "metrics": metrics}
    return results_frame(predicted_results(arguments, area=area, jobs=jobs))


def designs(design: str | None = None) -> "pd.DataFrame":
    """One row for each parameter of each design, or of one, with its `values` and `default`."""
    from hqcdse.interactive.catalogue import parameter_frame

    return parameter_frame(design)


def load_results(folder: "Source") -> "pd.DataFrame":
    """Read the results that a sweep wrote, with the same columns as `sweep` gives."""
    from hqcdse.interactive.sources import results_of
    from hqcdse.results.frame import results_frame

    return results_frame(results_of(folder))


def pareto(
    results: "Source",
    columns: Iterable[str] = ("cycles", "lut"),
    *,
    by: Iterable[str] | None = None,
) -> "pd.DataFrame":
    """The rows that no comparable row beats in all of these columns.

    A "-" before a column asks for its largest values. Rows are comparable if they do the same job
    and were measured alike, or else if they agree in the columns `by`.
    """
    from hqcdse.interactive.fronts import front_of

    frame = load_results(results) if isinstance(results, str | PathLike) else results
    return front_of(frame, _several(columns), None if by is None else _several(by))


def plot(
    results: "Source",
    x: str | None = None,
    y: str | None = None,
    *,
    colour: str | None = None,
    marker: str | None = None,
    panels: str | None = None,
    page: str = "screen",
) -> "Figure":
    """Plot one column against another; by default the latency against the area.

    `colour`, `marker` and `panels` each name a column. `page` sizes the figure and its fonts for
    "screen", "ieee", "ieee-wide" or "lncs".
    """
    from hqcdse.interactive.figures import plot_results
    from hqcdse.report.chosen_chart import PlotChoice

    choice = PlotChoice(x=x, y=y, colour=colour, marker=marker, panels=panels)
    return plot_results(results, choice, page)


def published(*added: str | PathLike[str]) -> "pd.DataFrame":
    """Other people's figures, with our columns and their sources, and those of any CSV files."""
    from hqcdse.results.frame import to_frame
    from hqcdse.results.user_rows import published_and_added

    return to_frame(published_and_added(map(Path, added)))


def compare(
    *folders: "Source",
    where: str | None = None,
    sort: str | None = None,
    at_mhz: float | None = None,
    add: Iterable[str | PathLike[str]] = (),
) -> "pd.DataFrame":
    """The rows of folders or frames, and the published ones for the same jobs, with every metric.

    `source` says whose a row is, and `unlike` why it cannot simply be set beside ours. The other
    arguments are the options of `hqcdse report`.
    """
    from hqcdse.interactive.sources import combined_results
    from hqcdse.report.contents import results_report
    from hqcdse.results.frame import to_frame
    from hqcdse.results.metrics import METRICS
    from hqcdse.results.query import Query
    from hqcdse.results.user_rows import published_and_added

    results = combined_results(folders)
    query = Query([where] if where else [], sort, metrics=list(METRICS), at_mhz=at_mhz)
    theirs = published_and_added(map(Path, _several(add)))
    return to_frame(results_report(results, query, theirs).rows, results.schema)


def partition(config: str | PathLike[str]) -> "pd.DataFrame":
    """The quickest split between hardware and software on each device of a config.

    The first row is all in software, and the last has no limit on area. What was left out, and
    what is unlike, is in the frame's `attrs["notes"]`.
    """
    import pandas as pd

    from hqcdse.explore.partition.study import run_study

    study = run_study(Path(config))
    frame = pd.DataFrame(study.rows)
    frame.attrs["notes"] = study.notes
    return frame


def generate(
    design: str,
    output: str | PathLike[str],
    parameters: Mapping[str, object] | None = None,
    *,
    preset: str | None = None,
    results: "Source | Iterable[Source]" = (),
) -> Path:
    """Write one design point to a folder that stands alone, and return the folder.

    A core's datasheet quotes the closest points in `results` and in our own studies.
    """
    from hqcdse.designs.bundle import write_bundle
    from hqcdse.explore.config import single_point
    from hqcdse.interactive.sources import each_results
    from hqcdse.results.measured_cores import measured_rows

    point = single_point(design, parameters or {}, preset)
    write_bundle(point, Path(output), measured_rows(point.name, each_results(results)))
    return Path(output)


def _several(given: Iterable[Item]) -> list[Item]:
    """Take a single name or path, where several are expected, as a list of one."""
    if isinstance(given, str | PathLike):
        return [cast(Item, given)]
    return list(given)
