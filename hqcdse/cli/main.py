"""The `hqcdse` command, and its exit statuses."""

import gc
import io
import sys
from typing import Any

import click

from hqcdse.base.errors import InputError
from hqcdse.base.job import JobError
from hqcdse.base.version import __version__
from hqcdse.cli.cache import cache
from hqcdse.cli.check import check
from hqcdse.cli.designs import designs
from hqcdse.cli.diff import diff
from hqcdse.cli.doctor import doctor
from hqcdse.cli.failure_rate import failure_rate
from hqcdse.cli.generate import generate
from hqcdse.cli.import_reports import import_reports
from hqcdse.cli.kat import kat
from hqcdse.cli.new import new
from hqcdse.cli.partition import partition
from hqcdse.cli.published import published
from hqcdse.cli.report import report
from hqcdse.cli.sweep import sweep
from hqcdse.cli.vectors import vectors
from hqcdse.cli.verify import verify

_EXIT_UNUSABLE_INPUT = 2
_EXIT_INTERRUPTED = 130  # as shells report SIGINT


class _UnusableError(click.ClickException):
    exit_code = _EXIT_UNUSABLE_INPUT


class _Commands(click.Group):
    """Turns the errors that a user can cause into a message and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, JobError) as error:
            raise _UnusableError(str(error)) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise _UnusableError(f"{place}{error.strerror or error}") from None
        except KeyboardInterrupt:
            click.echo("Interrupted. A sweep resumes when it is run again.", err=True)
            sys.exit(_EXIT_INTERRUPTED)


@click.group(
    cls=_Commands,
    commands=[
        sweep,
        report,
        diff,
        published,
        partition,
        designs,
        new,
        generate,
        kat,
        vectors,
        failure_rate,
        check,
        verify,
        import_reports,
        cache,
        doctor,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="hqcdse")
def main() -> None:
    """Generate, verify and measure hardware designs of the HQC post-quantum KEM.

    Start with `hqcdse sweep quick`. Exit status: 0, success; 1, a check or a design point failed;
    2, unusable input.
    """
    # Imports make many lasting objects, and collecting among them finds nothing.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal need not be UTF-8
