"""Writes a small, working block of the user's own, with its configs and a guide."""

from pathlib import Path

from hqcdse.base.errors import InputError, choose
from hqcdse.base.subject import Value
from hqcdse.base.templates import render
from hqcdse.base.writing import write_atomically
from hqcdse.designs.blocks.shake.keccak import rotations
from hqcdse.designs.user.kinds import KINDS
from hqcdse.designs.user.ports import without_dense_ram

Axes = dict[str, tuple[Value, ...]]

# The parameters that each new block starts with, and those of our block to set beside it.
_PARAMETERS: dict[str, Axes] = {
    "poly_mult": {"bus_width": (64, 128, 32, 256)},
    "shake": {"rounds_per_cycle": (1, 2)},
}
_OURS: dict[str, Axes] = {
    "poly_mult": {"bus_width": (64, 128)},
    "shake": {"parallel_slices": (8, 64)},
    "sampler": {"set_folding": (1, 12)},
    "encoder": {"encoder_lanes": (1, 32)},
    "decoder": {"rm_lanes": (1, 4)},
}


def write_scaffold(block: str, folder: Path) -> list[str]:
    """Write the folder, and return the names of its files. No file that exists is replaced."""
    kind = KINDS[choose("block", block, KINDS)]
    ours = kind.our_point({}).block
    name = f"my_{kind.name}"
    values = {
        "name": name,
        "kind": str(kind.name),
        "contract": ours.contract,
        "ports": without_dense_ram(ours.contract),
        "facts": kind.facts(ours),
        "parameters": _PARAMETERS.get(kind.name, {}),
        "ours": _OURS[kind.name],
        "rotations": rotations(),
    }
    templates = {f"{name}.v": f"{kind.name}.v"}
    templates |= {file: file for file in ("design.yaml", "sweep.yaml", "core.yaml", "README.md")}

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file; name a folder to write to")
    for file in templates:
        if (folder / file).exists():
            raise InputError(
                f"{folder / file}: exists, so nothing was written; name another folder"
            )
    for file, template in templates.items():
        write_atomically(folder / file, render(f"new/{template}", **values))
    return list(templates)
