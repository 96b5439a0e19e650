"""What an integrator needs of a generated core: its prefix, other tops, FuseSoC and a datasheet."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import HOSTILE, make, point, row, stored

import hqcdse
from hqcdse.explore.config import load_config
from hqcdse.explore.space import expand

SOC = {"key_slots": 2, "self_test": "on", "bus": "axi4-lite"}


def rtl_of(folder):
    return [folder / name for name in (folder / "files.f").read_text().split()]


def lint_files(verilator, files, *options):
    command = [*verilator.command, "--lint-only", "-Wall", *options, *files]
    return subprocess.run(command, capture_output=True, text=True).stderr


def test_two_cores_with_their_drivers_share_one_design(need, tmp_path):
    left = hqcdse.generate("hqc_kem", tmp_path / "l", SOC | {"prefix": "Left"}, preset="compact")
    right = hqcdse.generate("hqc_kem", tmp_path / "r", SOC | {"prefix": "r5", "level": 5})
    assert lint_files(need("verilator"), rtl_of(left) + rtl_of(right), "-Wno-MULTITOP") == ""
    for path in rtl_of(left):
        assert re.findall(r"^(?:module|package) (\w+)", path.read_text(), re.MULTILINE) == [
            path.stem
        ]
        assert path.stem.startswith("Left_")

    (tmp_path / "both.c").write_text(
        '#include "l/driver/Left_driver.h"\n#include "r/driver/r5_driver.h"\n'
        "int main(void) { return Left_reset(0) != LEFT_ERROR_ARGUMENT"
        " || r5_reset(0) != R5_ERROR_ARGUMENT || LEFT_PK_BYTES >= R5_PK_BYTES; }\n"
    )
    sources = ["both.c", "l/driver/Left_driver.c", "r/driver/r5_driver.c"]
    subprocess.run([*need("cc").command, *sources, "-o", "both"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "both"], check=True)


@pytest.mark.parametrize("prefix", ["hqc_left", "HQC_a", "_"])
def test_a_name_is_prefixed_only_once(prefix):
    design = point(f"hqc_kem operations=keygen prefix={prefix}")
    assert design.top == f"{prefix}_kem"
    assert f"module {prefix}_kem (\n`ifdef HQC_PROBES" in design.sources()[f"{prefix}_kem.sv"]


@pytest.mark.parametrize("prefix", ["", "9a", "a b", "a-b", "é", "a;b", "$(x)", "a\nb", "x" * 33])
def test_a_prefix_must_be_an_identifier(cli, prefix):
    result = cli("generate", "hqc_kem", "-p", f"prefix={prefix}", "-o", "core")
    assert result.exit_code == 2
    assert "prefix must be up to 32 letters, digits and underscores" in result.stderr


@pytest.mark.parametrize("parameters", [{}, SOC | {"prefix": "my"}])
def test_the_top_for_block_designs_is_verilog_2001(need, tmp_path, parameters):
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", parameters, preset="compact")
    (wrapper,) = folder.glob("block_design/*.v")
    alone = [*need("icarus").command, "-g2001", "-gno-xtypes", "-i", "-t", "null", wrapper]
    subprocess.run(alone, check=True)
    options = ["+1364-2001ext+v", "--top-module", wrapper.stem]
    assert lint_files(need("verilator"), [*rtl_of(folder), wrapper], *options) == ""


def test_only_yosys_sees_the_rom_style_that_only_it_knows(need, tmp_path):
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", {"revision": "2023-04-30"})
    command = [*need("verilator").command, "-E", *rtl_of(folder)]
    styles = re.findall(r'rom_style = "(\w+)"', subprocess.check_output(command, text=True))
    assert styles == ["distributed", "distributed"]


@pytest.fixture
def fusesoc(need, tmp_path):
    """Runs a target of a generated folder, with only our set-up's tools and no CXX."""
    folders = [str(Path(need(name).command[0]).parent) for name in ("verilator", "icarus")]
    environment = os.environ | {"PATH": os.pathsep.join([*folders, os.environ["PATH"]])}
    environment.pop("CXX", None)

    def run(folder, *arguments):
        (core,) = folder.glob("*.core")
        command = [sys.executable, "-m", "fusesoc.main", "--cores-root", folder, "run", *arguments]
        command.append(f"hqcdse:designs:{core.stem}")
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(
    ("design", "parameters", "tool"),
    [
        ("poly_mult", {"n": 301, "weight": 7}, "icarus"),
        ("poly_mult", {"n": 301, "weight": 7}, "verilator"),
        pytest.param("hqc_kem", SOC | {"prefix": "my"}, "verilator", marks=pytest.mark.slow),
    ],
)
def test_fusesoc_simulates(fusesoc, tmp_path, design, parameters, tool):
    folder = hqcdse.generate(design, tmp_path / "core", parameters)
    assert "PASS" in fusesoc(folder, "--target", "sim", "--tool", tool)


def test_fusesoc_lints_and_sets_up_vivado(fusesoc, tmp_path):
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", SOC, preset="compact")
    fusesoc(folder, "--target", "lint")
    fusesoc(folder, "--target", "synth", "--setup")
    scripts = "".join(path.read_text() for path in tmp_path.glob("build/*/synth*/*.tcl"))
    for wanted in ("set_property top hqc_kem_axi", "xc7a200t", "constraints.xdc", "hqc_fifo.sv"):
        assert wanted in scripts


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 3, 5])
@pytest.mark.parametrize("revision", ["2025-08-22", "2026-10-12"])
def test_a_generated_folder_runs_without_hqcdse(need, tmp_path, level, revision):
    parameters = SOC | {"level": level, "revision": revision}
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", parameters, preset="balanced")
    assert not re.search("python|hqcdse", (folder / "Makefile").read_text())
    for target in ("sim", "example"):
        done = make(folder, need("verilator"), target)
        assert (done.returncode, "PASS" in done.stdout) == (0, True), done.stdout + done.stderr


def datasheet_of(tmp_path, parameters, **options):
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", parameters, **options)
    text = (folder / "DATASHEET.md").read_text()
    shutil.rmtree(folder)
    return text


def test_the_datasheet_has_every_section_and_the_true_memories(tmp_path):
    text = datasheet_of(tmp_path, SOC | {"revision": "2025-08-22"}, preset="balanced")
    assert re.findall(r"^## (.*)", text, re.MULTILINE) == [
        *("Block diagram", "Ports", "Timing diagram", "Packets", "Registers", "Area and clock"),
        *("Memories", "Reset", "Randomness", "Threat model"),
    ]
    assert "| `u_core.u_read0.u_ram` | 1 | 1,996 | 64 | `hqc_block_ram` |" in text
    assert "gen_copy[*].u_ram.gen_column[*].u_ram` | 8 | 277 | 64 |" in text
    assert "| 6, decaps_slot | ct (4433 bytes) | 556 | ss (32 bytes) | 5 |" in text
    assert "- For encaps: m (16 bytes), salt (16 bytes)." in text


def test_the_datasheet_of_a_plain_core_promises_no_zeroising(tmp_path):
    text = datasheet_of(tmp_path, {})
    assert "A reset does not erase secrets" in text
    assert "zeroise" not in text


def test_the_datasheet_never_passes_off_another_cores_figures(tmp_path):
    text = datasheet_of(tmp_path, {"rs_lanes": 4, "revision": "2025-08-22"})
    assert "**predicted**" in text
    assert "these very sources" not in text
    assert "| yosys | estimated | **another core**, with rs_lanes=2 |" in text


def test_the_datasheet_quotes_a_users_results_for_the_same_sources(cli, tmp_path):
    cli("generate", "hqc_kem", "-p", "operations=keygen", "-o", "core")
    (measured, _routed) = expand(load_config(tmp_path / "core/sweep.yaml")).points
    assert measured.design == point("hqc_kem operations=keygen")

    manifest = (tmp_path / "core/design.json").read_text()
    sources = re.search(r'"sources_sha256": "(\w+)"', manifest)[1]
    figures = {"cycles_keygen": 4321, "lut": 7654, "sources_sha256": sources, "part": HOSTILE}
    stored(tmp_path / "mine", row(design="hqc_kem", **measured.design.model_dump(), **figures))
    cli("generate", "hqc_kem", "-p", "operations=keygen", "-o", "core", "--results", "mine")
    text = (tmp_path / "core/DATASHEET.md").read_text()
    for wanted in ("| 4,321 |", "**simulated**", "| 7,654 |", "these very sources"):
        assert wanted in text
    assert "<script>" not in text.replace("\\<", "")

    missing = cli("generate", "hqc_kem", "-o", "other", "--results", "nowhere")
    assert (missing.exit_code, "nowhere: no such folder" in missing.stderr) == (2, True)
