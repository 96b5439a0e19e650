"""The `vectors` command writes the corner suite."""

from pathlib import Path
from typing import Literal

import click

from hqcdse.base.errors import folded
from hqcdse.base.operations import OPERATIONS
from hqcdse.cli import vector_options as shared
from hqcdse.cli.output import note
from hqcdse.cli.unused_options import warn_if_given
from hqcdse.schemes import kem


@click.command()
@click.argument("scheme")
@shared.revision_option
@shared.own_set_options
@click.option(
    "--block", "blocks", metavar="NAME", multiple=True, help="Only this block or operation."
)
@click.option(
    "--seed", default="0", show_default=True, help="Any text; all vectors follow from it."
)
@click.option(
    "--key-seed",
    metavar="HEX",
    callback=shared.hex_value(),
    help="Your own randomness for key generation, all of it in order.",
)
@click.option("--message", metavar="HEX", callback=shared.hex_value(), help="Your own m.")
@click.option("--salt", metavar="HEX", callback=shared.hex_value(), help="Your own salt.")
@click.option(
    "--n", type=click.IntRange(16, 1 << 20), help="The multiplier's vectors, at this length."
)
@click.option("--weight", type=click.IntRange(1, 4096), help="The same, at this weight.")
@click.option("--list", "listing", is_flag=True, help="Say what each vector catches, and no more.")
@shared.export_options("json (the default), rsp, memh, coe, c, sv or vhdl")
def vectors(
    scheme: str,
    revision: str | None,
    n1: int | None,
    copies: int | None,
    w: int | None,
    wr: int | None,
    blocks: tuple[str, ...],
    seed: str,
    key_seed: bytes | None,
    message: bytes | None,
    salt: bytes | None,
    n: int | None,
    weight: int | None,
    listing: bool,
    format_name: str | None,
    output: Path | None,
    word_bits: int,
    byte_order: Literal["little", "big"],
) -> None:
    """Write corner cases for each block and operation, with their intermediate values.

    Your own values make a first vector of each operation, named `given`.
    """
    from hqcdse.vectors.export import format_for
    from hqcdse.vectors.packing import Packing
    from hqcdse.vectors.suite import given_values, sized_vector_set, vector_set

    model = kem(scheme, revision, n1=n1, copies=copies, w=w, wr=wr)
    format_name = format_for(format_name, output, default="json")
    if format_name == "req":
        raise click.UsageError("the format req is for `hqcdse kat`")
    given = given_values(model, key_seed=key_seed, message=message, salt=salt)
    if n or weight:
        if any(folded(block) != "multiplier" for block in blocks):
            raise click.UsageError("--n and --weight are for the block multiplier alone")
        suite = sized_vector_set(model, seed, n=n, weight=weight)
    else:
        suite = vector_set(model, seed, wanted=blocks, given=given)
    note(model.title)
    names = {group.name for group in suite.groups}
    if names.isdisjoint(OPERATIONS):
        warn_if_given("--key-seed", because="--block names none of keygen, encaps and decaps")
    if names.isdisjoint(("encaps", "decaps")):
        warn_if_given("--message", "--salt", because="--block names neither encaps nor decaps")
    if listing:
        of_files = ("--format", "--word-bits", "--byte-order", "--output")
        warn_if_given(*of_files, because="--list only prints the names")
        for group in suite.groups:
            for vector in group.vectors:
                click.echo(f"{group.name}: {vector.name}; catches {vector.catches}")
    else:
        packing = Packing(word_bits=word_bits, byte_order=byte_order)
        shared.write_vectors(suite, format_name, packing, output)
