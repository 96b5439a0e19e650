"""The command `sweep`."""

import sys
from pathlib import Path
from typing import Any

import click

from hqcdse.cli.output import finish_sweep, note

_MOST_LISTED = 20


@click.command()
@click.argument("config")
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Where results.csv, report.html and the logs go.  [default: runs/CONFIG]",
)
@click.option("-j", "--jobs", type=int, help="Points to work on at once.  [default: one per core]")
@click.option(
    "--timeout",
    type=float,
    help="Seconds for each run of a tool.  [default: 3600; 21600 with the flow nextpnr]",
)
@click.option("--simulator", help="verilator or cxxrtl.  [default: verilator, if it is found]")
@click.option(
    "--vendor-jobs", type=int, help="At most this many vendor tools at once, for licences."
)
@click.option(
    "--export", metavar="DIR", type=Path, help="Write the vendor jobs there, to run them elsewhere."
)
@click.option("--flow", help="Run the points through this flow instead of the config's.")
@click.option(
    "--strategy",
    help="grid, random, surrogate, tpe, nsga2, nsga3, predict or predict-then-confirm.",
)
@click.option("--budget", type=int, help="Build at most this many points.")
@click.option("--seed", type=int, help="For the strategy.  [default: 0]")
@click.option(
    "--scheduler", metavar="ADDRESS", help="Run the tools on this Dask cluster, or `local`."
)
@click.option("--dry-run", is_flag=True, help="List the points and what they would cost.")
def sweep(
    config: str,
    output: Path | None,
    jobs: int | None,
    timeout: float | None,
    simulator: str | None,
    vendor_jobs: int | None,
    export: Path | None,
    flow: str | None,
    scheduler: str | None,
    dry_run: bool,
    **search: Any,
) -> None:
    """Verify and measure each point of a config.

    CONFIG is a YAML file, or the name of a packaged one, such as quick. Finished work is cached,
    so a sweep that was stopped resumes.
    """
    # These imports are slow, and `hqcdse --help` should not wait for them.
    from hqcdse.cli.progress import sweep_progress
    from hqcdse.explore.config import load_config
    from hqcdse.explore.destination import config_file, default_folder
    from hqcdse.explore.evaluation import Options
    from hqcdse.explore.forecast import forecast
    from hqcdse.explore.space import expand
    from hqcdse.results import store
    from hqcdse.results.record import Status
    from hqcdse.workflows import run_sweep

    space = expand(load_config(config, flow, **search))
    options = Options(
        jobs=jobs,
        timeout=timeout,
        simulator=simulator,
        vendor_jobs=vendor_jobs,
        export=export,
        scheduler=scheduler,
    )
    for entry in space.skipped[:_MOST_LISTED]:
        note(f"Illegal, not run: {entry['point']}: {entry['reason']}")
    if len(space.skipped) > _MOST_LISTED:
        note(f"The report lists {len(space.skipped) - _MOST_LISTED} more that are illegal.")
    if dry_run:
        click.echo("\n".join(point.label for point in space.points))
        note(str(forecast(space, options)))
        return

    config_path = config_file(config)
    if output is None:
        output = default_folder(config_path, space)
        if output.name != space.name:
            note(f"{output.with_name(space.name)} is another config's, so this one uses {output}")
    with sweep_progress(space.most_builds, output / store.LOGS) as observer:
        outcome = run_sweep(space, options, output, observer, config=config_path)
    status = finish_sweep(outcome, fine=(Status.OK, Status.PENDING, Status.PREDICTED))
    if export:
        note(f"Run {export / 'run.sh'} where the tools are, then `hqcdse import` the folder.")
        note("On Windows, run.bat does the same.")
    sys.exit(status)
