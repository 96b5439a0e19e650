"""The `kat` command writes known-answer tests."""

from pathlib import Path
from typing import Literal

import click

from hqcdse.cli import vector_options as shared
from hqcdse.cli.output import note
from hqcdse.schemes import kem
from hqcdse.vectors.generators import SEED_BYTES

_parse_seed = shared.hex_value(SEED_BYTES)


@click.command()
@click.argument("scheme")
@shared.revision_option
@shared.own_set_options
@click.option("--count", type=click.IntRange(min=1), help="Records to write.  [default: 100]")
@click.option(
    "--entropy", metavar="HEX", callback=_parse_seed, help="48 bytes for the master seed."
)
@click.option(
    "--seed", metavar="HEX", callback=_parse_seed, help="Write this 48-byte seed's record."
)
@shared.export_options("rsp (the default), req, json, memh, coe, c, sv or vhdl")
@click.option("--multiplier", default="sparse", help="For HQC, also fafft or fafft-cached.")
@shared.jobs_option
def kat(
    scheme: str,
    revision: str | None,
    n1: int | None,
    copies: int | None,
    w: int | None,
    wr: int | None,
    count: int | None,
    entropy: bytes | None,
    seed: bytes | None,
    format_name: str | None,
    output: Path | None,
    multiplier: str,
    jobs: int | None,
    word_bits: int,
    byte_order: Literal["little", "big"],
) -> None:
    """Write known-answer tests: by default the official file.

    SCHEME is hqc-1, -3 or -5 (or hqc-128, -192, -256); bike-1, -3 or -5; or ml-kem-512, -768 or
    -1024. The models are not constant-time, and are not for protecting real secrets.
    """
    from hqcdse.vectors.export import format_for
    from hqcdse.vectors.kat import OFFICIAL_COUNT, kat_set
    from hqcdse.vectors.packing import Packing

    if seed and (entropy or count not in (None, 1)):
        raise click.UsageError("--seed gives one record; it takes no --entropy or --count")
    model = kem(scheme, revision, multiplier=multiplier, n1=n1, copies=copies, w=w, wr=wr)
    format_name = format_for(format_name, output, default="rsp")
    packing = Packing(word_bits=word_bits, byte_order=byte_order)
    if count is None:
        count = 1 if seed else OFFICIAL_COUNT
    note(model.title)
    with shared.record_progress(total=count) as on_record:
        records = kat_set(
            model,
            count,
            entropy=entropy,
            seed=seed,
            with_answers=format_name != "req",
            jobs=jobs,
            on_record=on_record,
        )
        shared.write_vectors(records, format_name, packing, output)
