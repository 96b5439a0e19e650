import os
import shlex
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from helpers import ODD
from hypothesis import settings

import hqcdse
from hqcdse.base import templates
from hqcdse.cli.main import main
from hqcdse.execution.runner import Runner
from hqcdse.execution.tools import NEEDS, Tool, find_program
from hqcdse.flows import vendor

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """All workers share one cache, which is never the user's.

    It starts empty, unless HQCDSE_TEST_CACHE names a folder to keep between runs.
    """
    base = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        base = base.parent
    folder = Path(os.environ.get("HQCDSE_TEST_CACHE", base)) / "cache é"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        # Under `make test`, a test's own make would announce its folders.
        for name in ("HQCDSE_SIMULATOR", "MAKEFLAGS", "MAKELEVEL", "MFLAGS"):
            patch.delenv(name, raising=False)
        yield folder / "hqcdse"


@pytest.fixture
def private_cache(tmp_path, monkeypatch, shared_cache):
    """Switches to an empty cache under an awkward path, which shares only the stages given."""

    def switch(*shared_stages):
        cache = tmp_path / ODD / "hqcdse"
        cache.mkdir(parents=True)
        for stage in shared_stages:
            (shared_cache / stage).mkdir(parents=True, exist_ok=True)
            (cache / stage).symlink_to(shared_cache / stage)
        monkeypatch.setenv("XDG_CACHE_HOME", str(cache.parent))

    return switch


@pytest.fixture
def need():
    def find(name):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        if name in NEEDS and (outdated := NEEDS[name].outdated()):
            give_up(str(outdated))
        if name in NEEDS and (tool := NEEDS[name].find()):
            return tool
        if name not in NEEDS and (program := find_program(name)):
            return Tool(name, (program,))
        give_up(f"{name} is not installed")
        return None

    return find


@pytest.fixture
def reference_vectors():
    folder = ROOT.parent / "shared" / "vectors" / "hqc"
    if not folder.is_dir():
        pytest.skip("the reference vectors are not beside the checkout, in ../shared")
    return folder


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture
def stages_run(monkeypatch):
    """The stage of each job that runs in this process."""
    stages, run = [], Runner.run

    def recorded(self, job, folder):
        stages.append(job.stage)
        return run(self, job, folder)

    monkeypatch.setattr(Runner, "run", recorded)
    return stages


@pytest.fixture
def edit_template(tmp_path, monkeypatch):
    """Changes a private copy of the templates."""
    shutil.copytree(ROOT / "templates", tmp_path / "templates")
    monkeypatch.setattr(templates, "data_folder", lambda name: tmp_path / name)

    def edit(name, old, new):
        path = tmp_path / "templates" / f"{name}.j2"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        templates._environment.cache_clear()

    templates._environment.cache_clear()
    yield edit
    templates._environment.cache_clear()


@pytest.fixture
def bench(tmp_path, monkeypatch, need, private_cache, cli):
    """Stand-ins that can be put on PATH, and a cache that has simulations but no vendor runs."""
    tclsh, folder = need("tclsh").command[0], tmp_path / "bin"
    folder.mkdir()
    private_cache("translation", "compilation", "simulation")
    monkeypatch.setenv("STANDIN_RECORD", str(tmp_path / "record"))
    programs = [name for names in vendor.LAUNCHERS.values() for name in names]
    path = [d for d in os.get_exec_path() if not any(shutil.which(p, path=d) for p in programs)]
    monkeypatch.setenv("PATH", os.pathsep.join([str(folder), *path]))

    def install(*names):
        for name in names:
            line = shlex.join([tclsh, str(ROOT / "tests/vendor/standin.tcl"), name])
            (folder / name).write_text(f'#!/bin/sh\nexec {line} "$@"\n')
            (folder / name).chmod(0o755)

    def sweep(text, *options, fault=""):
        monkeypatch.setenv("STANDIN_FAULT", fault)
        (tmp_path / f"{ODD}.yaml").write_text(text)
        return cli("sweep", f"{ODD}.yaml", "-o", "out", *options)

    def recorded():
        return [line.split("\t") for line in (tmp_path / "record").read_text().splitlines()]

    def rows():
        return hqcdse.load_results(tmp_path / "out")

    return SimpleNamespace(install=install, sweep=sweep, recorded=recorded, rows=rows)
