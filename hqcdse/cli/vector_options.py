"""The options and helpers that `kat`, `vectors`, `check` and `verify` share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hqcdse.base.errors import InputError, choose
from hqcdse.cli.option_groups import F, all_of
from hqcdse.cli.output import note, write_data
from hqcdse.cli.unused_options import warn_if_given
from hqcdse.schemes import models
from hqcdse.schemes.hqc.revisions import DEFAULT_REVISION, REVISIONS
from hqcdse.schemes.model import Kem

if TYPE_CHECKING:
    from hqcdse.vectors.packing import Packing
    from hqcdse.vectors.vector_set import VectorSet

_MAX_RECORDS_WITHOUT_BAR = 100
_FORMATS_OF_WORDS = ("memh", "coe", "sv", "vhdl")

revision_option = click.option(
    "--revision", help=f"Of HQC: {', '.join(REVISIONS)}.  [default: {DEFAULT_REVISION}]"
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), help="Processes.  [default: one per core]"
)


def own_set_options(command: F) -> F:
    """Add the options that make a parameter set of the user's own."""
    return all_of(
        click.option("--n1", type=int, help="Your own set: bytes in a Reed-Solomon codeword."),
        click.option("--copies", type=int, help="Your own set: copies of each Reed-Muller word."),
        click.option("--w", type=int, help="Your own set: the weight of x and y."),
        click.option("--wr", type=int, help="Your own set: the weight of r1, r2 and e."),
    )(command)


def export_options(formats: str) -> Callable[[F], F]:
    """Return the options that say how and where vectors are written."""
    return all_of(
        click.option("--format", "format_name", help=f"{formats}; or by the output's name."),
        click.option(
            "--word-bits",
            type=click.IntRange(1, 65536),
            default=64,
            show_default=True,
            help="For memh, coe, sv and vhdl.",
        ),
        click.option(
            "--byte-order",
            type=click.Choice(["little", "big"], case_sensitive=False),
            default="little",
            show_default=True,
            help="Whether a word's first byte is its lowest or its highest.",
        ),
        click.option("-o", "--output", type=Path, help="A file, or a folder for several."),
    )


def narrowing_options(command: F) -> F:
    """Add `--json`, and the options that narrow the choice of models."""
    return all_of(
        click.option("--scheme", help="Take it for this, such as hqc-1.  [default: recognise it]"),
        click.option("--revision", help="Take it for this revision.  [default: recognise it]"),
        click.option("--json", "as_json", is_flag=True, help="The result as data."),
    )(command)


def candidates(scheme: str | None, revision: str | None) -> list[Kem]:
    """Return the models that `--scheme` and `--revision` leave to choose from."""
    of_scheme = models(scheme)
    if revision is None:
        return list(of_scheme)
    revision = choose("revision", revision, sorted({model.revision for model in of_scheme}))
    return [model for model in of_scheme if model.revision == revision]


def hex_value(size: int | None = None) -> Callable[..., bytes | None]:
    """Return an option's callback that reads hex digits, as `size` bytes if that is given."""

    def parse(_context: click.Context, _option: click.Parameter, text: str | None) -> bytes | None:
        from hqcdse.vectors.kat import parse_hex

        if text is None:
            return None
        try:
            return parse_hex(text, size)
        except InputError as error:
            raise click.BadParameter(str(error)) from None

    return parse


def write_vectors(
    vectors: "VectorSet", format_name: str, packing: "Packing", output: Path | None
) -> None:
    """Write vectors to a file or a folder, or else to standard output."""
    from hqcdse.vectors import export

    if output is None or str(output) == "-":
        # Beside a file of any format, the manifest records these options.
        if format_name not in _FORMATS_OF_WORDS:
            warn_if_given(
                "--word-bits", "--byte-order", because=f"the format {format_name} has no words"
            )
        write_data(export.as_one_text(vectors, format_name, packing), None)
        return
    manifest = export.write_set(vectors, format_name, packing, output)
    if manifest:
        note(f"Wrote {output}, with {manifest}")


@contextmanager
def record_progress(total: int | None) -> Iterator[Callable[[], None]]:
    """Show a progress bar on a terminal, and yield the function to call after each record."""
    is_quick = total is not None and total <= _MAX_RECORDS_WITHOUT_BAR
    if is_quick or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn()
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("records", total=total)
        yield lambda: bar.advance(task)
