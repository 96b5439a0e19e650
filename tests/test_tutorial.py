"""The tutorial's commands work as they are written."""

import re
import shlex
import subprocess

import pytest
from helpers import ROOT

import hqcdse


def commands():
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    return [shlex.split(line) for block in blocks for line in block.splitlines()]


def test_it_has_fewer_than_ten_commands():
    assert 0 < len(commands()) < 10


@pytest.mark.slow
def test_it_goes_from_a_new_block_to_a_table_and_a_figure(cli, tmp_path):
    printed = ""
    for program, *arguments in commands():
        if program == "hqcdse":
            result = cli(*arguments)
            assert result.exit_code == 0, result.output
            printed += result.stdout
        else:
            subprocess.run([program, *arguments], check=True)

    before, after = (hqcdse.load_results(f"runs/{name}") for name in ("before", "after"))
    assert list(before.cycles - after.cycles) == [1, 1, 0, 0]
    assert after.task.nunique() == 1
    assert "what your own blocks change" in printed
    table = (tmp_path / "table.tex").read_text()
    assert r"my\_poly\_mult" in table
    assert r"\cite{deshpande2023}" in table
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")
