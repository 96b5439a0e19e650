"""The command `generate`."""

from pathlib import Path

import click

from hqcdse import api
from hqcdse.base.errors import excerpt
from hqcdse.cli.output import note


def _parse_assignments(
    _context: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> dict[str, str]:
    """Turn the NAME=VALUE texts of `--parameter` into a mapping."""
    values = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"{excerpt(text)} is not NAME=VALUE")
        if name in values:
            raise click.BadParameter(f"{excerpt(name)} is given twice")
        values[name] = value
    return values


@click.command()
@click.argument("design")
@click.option("--preset", metavar="NAME", help="Start from this preset's values.")
@click.option(
    "-p",
    "--parameter",
    "parameters",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse_assignments,
    help="Set a parameter; `hqcdse designs` lists them.",
)
@click.option("-o", "--output", metavar="DIR", required=True, type=Path)
@click.option(
    "--results",
    metavar="DIR",
    multiple=True,
    type=Path,
    help="A sweep's folder, whose figures a core's datasheet should quote.",
)
def generate(
    design: str,
    preset: str | None,
    parameters: dict[str, str],
    output: Path,
    results: tuple[Path, ...],
) -> None:
    """Write a design's sources and a self-checking testbench.

    The folder stands alone: `make sim` runs there without hqcdse.
    """
    api.generate(design, output, parameters, preset=preset, results=results)
    note(f"Wrote {output}. Run `make sim` there to check it.")
