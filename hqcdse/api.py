"""The public functions. Each loads what it needs when called, so that commands start quickly."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from hqcdse.base.errors import InputError
from hqcdse.schemes import kem

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "InputError",
    "compare",
    "generate",
    "kem",
    "load_results",
    "partition",
    "published",
    "sweep",
]


def sweep(
    config: str | PathLike[str],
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
) -> "pd.DataFrame":
    """Verify and measure each point of a YAML file, or of a packaged config such as "quick".

    Returns one row per point; a failed point is a row with its `status` and `reason`. Illegal
    combinations are listed in the frame's `attrs["skipped"]`. With `output`, also writes
    results.csv, report.html and the logs there. With `export`, vendor jobs are written to that
    folder instead of being run. `flow`, `strategy`, `budget` and `seed` override the config's.
    `scheduler` is the address of a Dask cluster. `attrs["notes"]` says which earlier figures in
    `output` were kept, and where the files that were replaced are.
    """
    from hqcdse.explore.config import load_config
    from hqcdse.explore.destination import config_file
    from hqcdse.explore.evaluation import Options
    from hqcdse.explore.space import expand
    from hqcdse.explore.sweep import Observer
    from hqcdse.results.frame import to_frame
    from hqcdse.workflows import run_sweep

    space = expand(load_config(config, flow, strategy=strategy, budget=budget, seed=seed))
    options = Options(
        jobs=jobs,
        timeout=timeout,
        simulator=simulator,
        vendor_jobs=vendor_jobs,
        export=None if export is None else Path(export),
        scheduler=scheduler,
    )
    folder = None if output is None else Path(output)
    notes: list[str] = []
    observer = Observer(note=notes.append)
    outcome = run_sweep(space, options, folder, observer, config=config_file(config))
    frame = to_frame(outcome.results.rows)
    frame.attrs["notes"] = notes
    frame.attrs["skipped"] = space.skipped
    return frame


def load_results(folder: str | PathLike[str]) -> "pd.DataFrame":
    """Read the results that a sweep wrote, with the same columns as `sweep` gives."""
    from hqcdse.results.frame import to_frame
    from hqcdse.results.store import read_results

    results = read_results(Path(folder))
    frame = to_frame(results.rows)
    frame.attrs["skipped"] = results.skipped
    return frame


def published(*added: str | PathLike[str]) -> "pd.DataFrame":
    """Other people's figures, with our columns and their sources, and those of any CSV files."""
    from hqcdse.results.frame import to_frame
    from hqcdse.results.user_rows import published_and_added

    return to_frame(published_and_added(map(Path, added)))


def compare(
    *folders: str | PathLike[str],
    where: str | None = None,
    sort: str | None = None,
    at_mhz: float | None = None,
    add: Iterable[str | PathLike[str]] = (),
) -> "pd.DataFrame":
    """The results in the folders, and the published ones for the same jobs, with every metric.

    `source` says whose a row is, and `unlike` why it cannot simply be set beside ours. The other
    arguments are the options of `hqcdse report`.
    """
    from hqcdse.report.contents import results_report
    from hqcdse.results.frame import to_frame
    from hqcdse.results.metrics import METRICS
    from hqcdse.results.query import Query
    from hqcdse.results.store import combine, read_results
    from hqcdse.results.user_rows import published_and_added

    if not folders:
        raise InputError("name at least one results folder")
    results = combine([read_results(Path(folder)) for folder in folders])
    query = Query([where] if where else [], sort, metrics=list(METRICS), at_mhz=at_mhz)
    files = [add] if isinstance(add, str | PathLike) else add
    return to_frame(results_report(results, query, published_and_added(map(Path, files))).rows)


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
    results: Iterable[str | PathLike[str]] = (),
) -> Path:
    """Write one design point to a folder that stands alone, and return the folder.

    A core's datasheet quotes the closest points in the folders of `results` and in our own studies.
    """
    from hqcdse.designs.bundle import write_bundle
    from hqcdse.explore.config import single_point
    from hqcdse.results.measured_cores import measured_rows

    point = single_point(design, parameters or {}, preset)
    folders = [results] if isinstance(results, str | PathLike) else results
    write_bundle(point, Path(output), measured_rows(point.name, map(Path, folders)))
    return Path(output)
