"""The command `new`."""

from pathlib import Path

import click

from hqcdse.cli.output import note


@click.command()
@click.argument("block")
@click.option("-o", "--output", metavar="DIR", type=Path, help="The folder.  [default: my_BLOCK]")
def new(block: str, output: Path | None) -> None:
    """Start a block of your own, from plain Verilog that works.

    BLOCK is poly_mult, shake, sampler, encoder or decoder.
    """
    from hqcdse.base.errors import folded
    from hqcdse.designs.user.scaffold import write_scaffold

    folder = output or Path(f"my_{folded(block)}")
    files = write_scaffold(block, folder)
    note(f"Wrote {', '.join(files)} to {folder}. README.md says what to do next.")
