"""The `report` command."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from hqcdse.base.errors import choose
from hqcdse.base.files import listing_reads
from hqcdse.cli.report_options import (
    output_options,
    printing_warnings,
    query_of,
    query_options,
    show,
)
from hqcdse.cli.unused_options import warn_if_given


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=Path)
@query_options
@click.option("--at-mhz", type=float, help="Restate our times at this clock, where it is reached.")
@click.option(
    "--published/--no-published",
    default=None,
    help="Set the rows beside published ones.  [default: except in json and csv]",
)
@output_options("table, json, csv, md, latex, bibtex, html, pdf, svg, png or paper")
@click.option("--plot", metavar="NAME", help="The one plot to write as pdf, svg or png.")
@click.option("--x", metavar="COLUMN", help="Draw one plot of your own, with this figure across.")
@click.option("--y", metavar="COLUMN", help="The figure upwards in that plot.")
@click.option("--colour", "--color", metavar="COLUMN", help="Give each of its values a colour.")
@click.option("--marker", metavar="COLUMN", help="Give each of its values a marker.")
@click.option("--panels", metavar="COLUMN", help="Give each of its values a panel.")
@click.option(
    "--page",
    metavar="NAME",
    help="Size plots and fonts for screen, ieee (one column), ieee-wide or lncs.  "
    "[default: screen; for paper, ieee-wide]",
)
@printing_warnings()
def report(
    folders: tuple[Path, ...],
    added: tuple[Path, ...],
    published: bool | None,
    format_name: str | None,
    output: Path | None,
    plot: str | None,
    page: str | None,
    **query: Any,
) -> None:
    """Filter, rank and compare the results of sweeps.

    \b
    The fastest point under 10,000 LUTs:
      hqcdse report DIR --where "lut < 10000" --sort time_us --top 1
    Tables, figures and references for a paper:
      hqcdse report DIR --format paper -o comparison
    Time against block RAM, for one column of an IEEE paper:
      hqcdse report DIR --x bram36 --y time_us --colour level --page ieee -o plot.pdf
    """
    from hqcdse.report.chosen_chart import PlotChoice
    from hqcdse.report.contents import results_report
    from hqcdse.report.drawing import IMAGE_FORMATS
    from hqcdse.report.formats import DATA_FORMATS, format_for
    from hqcdse.report.pages import PAGES
    from hqcdse.results.input_warnings import warn
    from hqcdse.results.store import combine, read_results
    from hqcdse.results.user_rows import published_and_added

    chosen_format = format_for(format_name, output)
    if chosen_format not in IMAGE_FORMATS:
        warn_if_given("--plot", because="it is for the formats pdf, svg and png")
    choice = PlotChoice(**{field.name: query.pop(field.name) for field in fields(PlotChoice)})
    if chosen_format not in (*IMAGE_FORMATS, "paper"):
        warn_if_given("--page", because="it is for the formats pdf, svg, png and paper")
    if chosen_format not in (*IMAGE_FORMATS, "paper", "html"):
        of_a_plot = ("--x", "--y", "--colour", "--marker", "--panels")
        warn_if_given(*of_a_plot, because=f"the format {chosen_format} has no plot")
        choice = PlotChoice()
    chosen_page = PAGES[choose("page", page, PAGES)] if page else None
    if published is None:
        published = bool(added) or chosen_format not in DATA_FORMATS
    if added and not published:
        warn("The rows of --add are not used, because --no-published hides them.")
    with listing_reads() as inputs:
        results = combine([read_results(folder) for folder in folders])
        theirs = published_and_added(added) if published else []
    contents = results_report(
        results,
        query_of(**query),
        published=theirs,
        brief=chosen_format != "html",
        plot=choice if choice.columns else None,
    )
    if chosen_format == "html":
        from hqcdse.designs.registry import DESIGNS

        contents = replace(contents, generable=list(DESIGNS))
    show(contents, chosen_format, output, inputs=[*inputs, *added], plot=plot, page=chosen_page)
