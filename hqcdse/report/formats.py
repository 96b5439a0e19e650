"""Every format of a report, and the files that each is written to."""

from collections.abc import Callable, Collection
from pathlib import Path

from hqcdse.base.backup import Backup
from hqcdse.base.errors import InputError, choose
from hqcdse.base.files import json_text
from hqcdse.base.templates import render
from hqcdse.base.writing import (
    atomic_file,
    file_digest,
    own_folder,
    refuse_to_replace_inputs,
    remove_unless_edited,
    write_atomically,
)
from hqcdse.report.chart_types import Chart
from hqcdse.report.contents import Report
from hqcdse.report.drawing import IMAGE_FORMATS, image, svg
from hqcdse.report.page import html_page
from hqcdse.report.pages import PAGES, SCREEN, Page
from hqcdse.report.references import references_text, refuse_to_lose_references
from hqcdse.report.terminal import terminal_text
from hqcdse.results.csv_format import csv_text

TEXT_FORMATS: dict[str, Callable[[Report], str]] = {
    "table": lambda report: terminal_text(report.tables),
    "json": lambda report: json_text(report.rows),
    "csv": lambda report: csv_text(report.rows),
    "md": lambda report: render("report/tables.md", report=report),
    "latex": lambda report: render("report/tables.tex", report=report),
    "bibtex": lambda report: references_text(report.works),
    "html": html_page,
}
DATA_FORMATS = ("json", "csv")
FORMATS = (*TEXT_FORMATS, *IMAGE_FORMATS, "paper")

_SUFFIXES = {"tex": "latex", "bib": "bibtex", "htm": "html", "markdown": "md"}
_PAPER_MARKER = "hqcdse-paper.json"


def format_for(name: str | None, output: Path | None) -> str:
    """Return the format that is named, or else the one that the output's name implies."""
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    implied = _SUFFIXES.get(suffix, suffix)
    if implied not in FORMATS:
        implied = "table"
    chosen = choose("format", name or implied, FORMATS)
    if chosen not in TEXT_FORMATS and (output is None or str(output) == "-"):
        raise InputError(f"the format {chosen} needs a place to go: add `-o PATH`")
    return chosen


def write_files(
    report: Report,
    format_name: str,
    output: Path,
    *,
    plot: str | None,
    page: Page | None,
    inputs: Collection[Path],
) -> list[Path]:
    """Write a report to a file or a folder, and return the files that were written.

    `inputs` are the files that the report was made from, none of which may be replaced.
    """
    if format_name == "paper":
        return _write_paper(report, output, page or PAGES["ieee-wide"], inputs)
    if format_name in IMAGE_FORMATS:
        return _write_images(report, format_name, output, plot, page or SCREEN, inputs)
    files = {output: TEXT_FORMATS[format_name](report)}
    if format_name == "latex" and report.works and output.suffix.lower() == ".tex":
        references = output.with_suffix(".bib")
        files[references] = TEXT_FORMATS["bibtex"](report)
        refuse_to_lose_references(references, report.works)
    refuse_to_replace_inputs(files, inputs)
    for path, text in files.items():
        write_atomically(path, text)
    return list(files)


def _write_images(
    report: Report,
    image_format: str,
    output: Path,
    plot: str | None,
    page: Page,
    inputs: Collection[Path],
) -> list[Path]:
    """A file takes one plot, by default the first with published points. A folder takes all."""
    charts = {chart.name: chart for chart in report.charts}
    if not charts:
        raise InputError("there is nothing to plot: no row of ours has both cycles and an area")
    if plot:
        plot = choose("plot", plot, charts)
        charts = {plot: charts[plot]}
    if output.suffix.lower() == f".{image_format}":
        preferred = [] if plot else report.comparison_charts
        candidates = preferred or list(charts.values())
        files = {output: candidates[0]}
    else:
        files = {output / f"{name}.{image_format}": chart for name, chart in charts.items()}
    refuse_to_replace_inputs(files, inputs)
    for path, chart in files.items():
        _write_image(path, chart, image_format, page)
    return list(files)


def _write_image(path: Path, chart: Chart, image_format: str, page: Page) -> None:
    with atomic_file(path) as file:
        file.write(
            svg(chart, page).encode() if image_format == "svg" else image(chart, image_format, page)
        )


def _write_paper(report: Report, folder: Path, page: Page, inputs: Collection[Path]) -> list[Path]:
    """Write all that a paper needs, and remove the files of an earlier run that are outdated."""
    earlier_digests = own_folder(folder, _PAPER_MARKER).get("sha256", {})
    charts = report.charts
    files = {
        "tables.tex": TEXT_FORMATS["latex"](report),
        "figures.tex": render("report/figures.tex", charts=charts, page=page),
        "references.bib": TEXT_FORMATS["bibtex"](report),
        "preview.tex": render("report/preview.tex", report=report),
        "data.csv": TEXT_FORMATS["csv"](report),
    }
    names = [*files, *(f"{chart.name}.pdf" for chart in charts)]
    refuse_to_replace_inputs([folder / name for name in names], inputs)
    marker = {"generator": "hqcdse", "files": names, "sha256": earlier_digests}
    backup = Backup(folder)
    for name in names:
        backup.copy_if_edited(name, earlier_digests.get(name))
    # Written first, the marker shows the folder to be ours even if this run is cut short.
    write_atomically(folder / _PAPER_MARKER, json_text(marker))
    outdated = {name: digest for name, digest in earlier_digests.items() if name not in names}
    remove_unless_edited(folder, outdated)
    for name, text in files.items():
        write_atomically(folder / name, text)
    for chart in charts:
        _write_image(folder / f"{chart.name}.pdf", chart, "pdf", page)
    marker["sha256"] = {name: file_digest(folder / name) for name in names}
    write_atomically(folder / _PAPER_MARKER, json_text(marker))
    return [folder / name for name in names]
