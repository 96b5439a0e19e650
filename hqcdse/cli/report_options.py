"""What `report`, `published` and `diff` share."""

import warnings
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hqcdse.cli.option_groups import F, all_of
from hqcdse.cli.output import note, write_data
from hqcdse.results.input_warnings import InputWarning

if TYPE_CHECKING:
    from hqcdse.report.contents import Report
    from hqcdse.report.pages import Page
    from hqcdse.results.query import Query

_QUERY_OPTIONS = (
    click.option(
        "--where",
        metavar="CONDITION",
        multiple=True,
        help="Keep the rows that meet it, as in 'lut < 10000 and level = 1'.",
    ),
    click.option("--fits", metavar="PART", help="Keep the rows that fit it, such as xc7a35t."),
    click.option("--sort", metavar="COLUMN", help="Rank by a column or metric, the best first."),
    click.option("--top", type=int, metavar="N", help="Keep the first N rows."),
    click.option(
        "--metric",
        "metrics",
        metavar="NAME",
        multiple=True,
        help="Also show lap, time_lut, time_slices, sec, time_area or throughput.",
    ),
    click.option(
        "--add",
        "added",
        metavar="FILE",
        multiple=True,
        type=Path,
        help="More published rows, from a CSV file of your own.",
    ),
)


def query_options(command: F) -> F:
    """Add the options that choose and order rows."""
    return all_of(*_QUERY_OPTIONS)(command)


def output_options(formats: str) -> Callable[[F], F]:
    """Add `--format`, whose help lists `formats`, and `--output`."""
    format_option = click.option(
        "--format", "format_name", help=f"{formats}.  [default: by the output's name, or table]"
    )
    return all_of(format_option, click.option("-o", "--output", type=Path))


@contextmanager
def printing_warnings() -> Iterator[None]:
    """Print warnings as notes when a command ends, where a long table cannot hide them."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        try:
            yield
        finally:
            for message in dict.fromkeys(str(warning.message) for warning in caught):
                note(f"Warning: {message}")


def query_of(where: tuple[str, ...], fits: str | None, **others: Any) -> "Query":
    """Turn the values of the options into a query."""
    from hqcdse.results.query import Query

    conditions = list(where)
    if fits:
        conditions.append(f"fits {fits}")
    return Query(where=conditions, **others)


def show(
    report: "Report",
    format_name: str,
    output: Path | None,
    *,
    inputs: Collection[Path],
    plot: str | None = None,
    page: "Page | None" = None,
) -> None:
    """Write a report to standard output, or to `output` if that is given and is no input."""
    from hqcdse.report.formats import TEXT_FORMATS, write_files

    if not report.sections:
        note("No row meets the conditions.")
    if output is None or str(output) == "-":
        write_data([TEXT_FORMATS[format_name](report)], None)
    else:
        written = write_files(report, format_name, output, plot=plot, page=page, inputs=inputs)
        note("Wrote " + ", ".join(str(path) for path in written))
