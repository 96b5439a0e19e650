"""A design point as a folder that stands alone: sources, a testbench and a Makefile."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hqcdse.base import bambu_call
from hqcdse.base.bench import Bench
from hqcdse.base.c_project import hls_script
from hqcdse.base.errors import InputError
from hqcdse.base.files import json_text
from hqcdse.base.job import encoded, fingerprint
from hqcdse.base.parts import SERIES7_CLOCK_BUFFER
from hqcdse.base.templates import render
from hqcdse.base.version import __version__
from hqcdse.base.writing import (
    content_digest,
    own_folder,
    refuse_to_lose_edits,
    remove_unless_edited,
    write_atomically,
)
from hqcdse.designs.design import Design, HlsDesign, MeasuredRow, RtlDesign, rtl

MANIFEST = "design.json"
_FUSESOC_PART = "xc7a200tfbg676-1"  # Vivado needs a package and a speed grade too.


def write_bundle(design: Design, folder: Path, measured: Sequence[MeasuredRow] = ()) -> None:
    """Write a design's folder. An earlier bundle is replaced, unless that would lose an edit.

    The manifest records a digest of every file, by which a later run tells edited files from ours.
    A datasheet takes its area and clock from the `measured` rows.
    """
    earlier_digests = _earlier_digests(folder)
    files = _files(design)
    if datasheet := design.datasheet(measured):
        files["DATASHEET.md"] = datasheet
    digests = {name: content_digest(text.encode()) for name, text in files.items()}
    refuse_to_lose_edits(folder, digests, earlier_digests)

    manifest = json_text(
        {
            "generator": "hqcdse",
            "version": __version__,
            "design": design.name,
            "top": design.top,
            "parameters": design.model_dump(),
            "sources_sha256": fingerprint(encoded(design.sources())),
            "files": digests,
        }
    )
    if not earlier_digests:
        # Written first, the manifest marks the folder as ours even if this run is cut short.
        write_atomically(folder / MANIFEST, manifest)
    for name, text in files.items():
        write_atomically(folder / name, text)
    obsolete = {name: digest for name, digest in earlier_digests.items() if name not in files}
    remove_unless_edited(folder, obsolete)
    write_atomically(folder / MANIFEST, manifest)


def _earlier_digests(folder: Path) -> Mapping[str, str]:
    """Return the digests that an earlier bundle recorded, by file name."""
    listed = own_folder(folder, MANIFEST).get("files")
    return listed if isinstance(listed, dict) else {}


def _files(design: Design) -> dict[str, str]:
    """Return the text of every file but the manifest, by its path in the folder."""
    bench = design.bench()
    if bench.data:
        raise InputError(f"a generated folder cannot hold data files, such as {min(bench.data)}")
    if isinstance(design, HlsDesign):
        files = _hls_files(design, bench)
    elif isinstance(design, RtlDesign):
        files = _rtl_files(design, bench)
    else:
        files = design.project(design.sources(), bench)

    design_sources = [name for name in files if name.startswith(("rtl/", "src/"))]
    files["files.f"] = "".join(f"{name}\n" for name in design_sources)
    # A testbench reports a failed case by its number, which this list explains.
    files["sim/cases.txt"] = "".join(
        f"{number}: {case.name}\n" for number, case in enumerate(bench.cases)
    )
    return files | design.documents()


def _hls_files(design: HlsDesign, bench: Bench) -> dict[str, str]:
    files = design.project(design.sources(), bench)
    units = [name for name in files if name.endswith(".cpp")]
    makefile = render(
        "bundle/hls.Makefile",
        name=design.name,
        units=units,
        dialect=design.written_dialect(),
        top=design.top,
        bambu=bambu_call,
    )
    if design.written_dialect() == "bambu":
        return files | {"Makefile": makefile}  # Bambu takes flags, and no script
    script = hls_script(
        files,
        top=design.top,
        dialect=design.written_dialect(),
        commands=design.commands,
        stamp="hqcdse",
    )
    return files | {"hls.tcl": script, "Makefile": makefile}


def _rtl_files(design: RtlDesign, bench: Bench) -> dict[str, str]:
    testbench = rtl(
        "bundle/testbench",
        top=design.top,
        stimulus_words=sum(len(case.request) for case in bench.cases),
        expected_words=sum(len(case.reply) for case in bench.cases),
        cycle_limit=bench.cycle_limit,
    )
    sources = {f"rtl/{name}": text for name, text in design.sources().items()}
    simulation = {f"sim/{name}": text for name, text in design.wrapper().items()}
    simulation["sim/testbench.sv"] = testbench
    driver = [name for name in design.documents() if name.endswith(".c")]
    return {
        **sources,
        **simulation,
        "sim/stimulus.hex": bench.stimulus_hex(),
        "sim/expected.hex": bench.expected_hex(),
        "constraints.xdc": render("bundle/constraints.xdc", clock=design.clock),
        "out_of_context.xdc": render(
            "bundle/out_of_context.xdc", clock=design.clock, clock_buffer=SERIES7_CLOCK_BUFFER
        ),
        f"{design.top}.core": render(
            "bundle/fusesoc.core",
            top=design.top,
            version=__version__,
            summary=design.summary(),
            sources=list(sources),
            bench=list(simulation),
            part=_FUSESOC_PART,
        ),
        "Makefile": render(
            "bundle/Makefile",
            top=design.top,
            bench=list(simulation),
            driver=driver,
        ),
    }
