"""The public functions, on mappings and frames."""

import itertools
import re
import subprocess
import sys
from datetime import date

import nbformat
import numpy as np
import pandas as pd
import pytest
from helpers import HOSTILE, ROOT, row, stored
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from nbclient import NotebookClient

import hqcdse
from hqcdse.explore.config import load_config
from hqcdse.explore.space import expand
from hqcdse.explore.sweep import Sweep
from hqcdse.results.frame import to_frame
from hqcdse.results.row import OWN_TESTBENCH, aligned

ENCODERS = {"design": "encoder", "parameters": {"encoder_lanes": [1, 4, 32]}}


def labels(config):
    return [point.label for point in expand(load_config(config)).points]


def study(name):
    return hqcdse.load_results(ROOT / "results" / name)


def test_a_mapping_gives_the_points_of_the_same_yaml(tmp_path):
    (tmp_path / "c.yaml").write_text(
        "design: hqc_kem\npreset: [compact, fast]\nparameters:\n  level: [1, 3]\n  lanes: [1, 2]\n"
        "  revision: 2025-08-22\n  self_test: off\n  acc_rej: ~\n  rm_lanes: [4, 8]\n"
    )
    parameters = {
        "level": range(1, 4, 2),
        "lanes": np.array([1, 2]),
        "revision": date(2025, 8, 22),
        "self_test": False,
        "acc_rej": None,
        "rm_lanes": {8.0, 4.0},
    }
    mapping = {"design": "hqc_kem", "preset": ("compact", "fast"), "parameters": parameters}
    assert labels(mapping) == labels(tmp_path / "c.yaml")


def endless_mapping():
    mapping = {"design": "shake"}
    mapping["parameters"] = mapping
    return mapping


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"design": "shake", "parameters": {"unrol": 1}}, "['parameters']['unrol']: unknown"),
        ({"design": "shake", "parameters": {"unroll": [1, 99]}}, "['unroll']: unknown unroll '99'"),
        ({"design": "shake", "parameters": {"unroll": []}}, "unroll is an empty list"),
        ({"design": "shake", "parameters": {"unroll": len}}, "not a function"),
        ({"design": "shake", "unroll": 1}, "config['unroll']: `unroll` belongs under"),
        ({"design": "shake", "Design": "shake"}, "config['Design']: is given twice"),
        ({"design": "shake", "parameters": {"unroll": itertools.count()}}, "more than 50,000"),
        (endless_mapping(), "nested more than 20 deep"),
        ({}, "config: a sweep needs `design:`"),
        (["shake"], "a mapping or a file, not a list"),
    ],
)
def test_errors_name_the_key(config, message):
    with pytest.raises(hqcdse.InputError, match=re.escape(message)):
        hqcdse.sweep(config)


def test_designs_stays_a_function_once_the_package_of_that_name_is_loaded():
    script = "import hqcdse; hqcdse.designs(); import hqcdse.designs.registry; hqcdse.designs()"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0

    listing = hqcdse.designs().set_index(["design", "parameter"])
    assert listing.loc[("hqc_kem", "level"), ["values", "default"]].tolist() == [[1, 3, 5], 1]
    assert listing.loc[("hqc_kem", "w"), "values"] == range(1, 501)
    assert set(hqcdse.designs("Shake").design) == {"shake"}


def test_cycles_are_predicted_with_no_tool(monkeypatch, stages_run):
    monkeypatch.setenv("PATH", "")
    parameters = {"level": [1, 3, 5], "revision": "2025-08-22"}
    frame = hqcdse.predict("hqc_kem", parameters, preset=["compact", "fast"], area=False)
    assert stages_run == []
    assert set(frame.status) == set(frame.cycles_basis) == {"predicted"}
    assert frame.lut.isna().all()
    both = frame.merge(study("hqc-kem"), on=["preset", "level", "revision"])
    assert len(both) == 6
    assert both.cycles_x.tolist() == pytest.approx(both.cycles_y.tolist(), rel=0.02)


def test_predict_refuses_what_it_cannot_do():
    with pytest.raises(hqcdse.InputError, match="only hqc_kem can be predicted"):
        hqcdse.predict("shake")
    with pytest.raises(hqcdse.InputError, match=r"^parameters\['lane'\]: unknown"):
        hqcdse.predict("hqc_kem", {"lane": 1})


@pytest.mark.slow
def test_predict_adds_the_area():
    (core,) = hqcdse.predict("hqc_kem", {"revision": "2025-08-22"}, preset="compact").itertuples()
    built = study("hqc-kem").query("preset == 'compact' and level == 1").iloc[0]
    assert (core.lut, core.area_basis) == (pytest.approx(built.lut, rel=0.05), "predicted")


@pytest.mark.parametrize("name", ["hqc-kem", "routed", "embedded", "phoenix"])
def test_a_frame_compares_as_its_folder_does(name):
    of_folder = hqcdse.compare(ROOT / "results" / name, sort="cycles")
    frame = study(name)
    pd.testing.assert_frame_equal(hqcdse.compare(frame, sort="cycles"), of_folder)
    frame.attrs.clear()
    pd.testing.assert_frame_equal(hqcdse.compare(frame, sort="cycles"), of_folder)


def test_frames_may_be_filtered_joined_and_compared_again():
    folders = [ROOT / "results" / name for name in ("shake", "hqc-kem")]
    joined = pd.concat(map(hqcdse.load_results, folders))
    pd.testing.assert_frame_equal(hqcdse.compare(joined), hqcdse.compare(*folders))

    chosen = hqcdse.compare(joined.query("level == 3").set_index("preset"))
    expected = hqcdse.compare(*folders, where="level = 3")
    columns = ["preset", "cycles", "source", "unlike", "pareto"]
    pd.testing.assert_frame_equal(chosen[columns], expected[columns])
    pd.testing.assert_frame_equal(hqcdse.compare(expected)[columns], expected[columns])


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame({"cycles": [1]}), "no column `design`"),
        (pd.DataFrame(columns=["design", "status"]), "has no rows"),
        (7, "a folder or a frame, not a int"),
    ],
)
def test_a_frame_that_is_no_results_is_refused(frame, message):
    with pytest.raises(hqcdse.InputError, match=message):
        hqcdse.compare(frame)


def test_a_datasheet_quotes_a_frame(tmp_path):
    measured = study("hqc-kem").query("preset == 'compact' and level == 3").assign(lut=4321)
    parameters = {"level": 3, "revision": "2025-08-22"}
    hqcdse.generate("hqc_kem", tmp_path / "core", parameters, preset="compact", results=measured)
    assert any("| 4,321 |" in path.read_text() for path in (tmp_path / "core").glob("*.md"))


@given(st.lists(st.tuples(*[st.integers(1, 5)] * 3), min_size=1, max_size=12))
def test_pareto_keeps_exactly_the_rows_that_none_beats(figures):
    frame = to_frame(aligned([row(cycles, lut, mhz=mhz) for cycles, lut, mhz in figures]))
    costs = [(cycles, lut, -mhz) for cycles, lut, mhz in figures]
    unbeaten = [
        index
        for index, cost in enumerate(costs)
        if not any(other != cost and all(np.less_equal(other, cost)) for other in costs)
    ]
    assert hqcdse.pareto(frame, ["cycles", "LUTs", "mhz"]).index.tolist() == unbeaten


def test_pareto_sets_like_against_like(tmp_path):
    rows = [row(10, 10, task="a"), row(20, 20, task="b"), row(1, 1, task="a", status="mismatch")]
    frame = hqcdse.load_results(stored(tmp_path, *rows)).assign(mine=[1.5, 2.5, 9])
    assert hqcdse.pareto(tmp_path).index.tolist() == [0, 1]
    assert hqcdse.pareto(frame, ["lap"], by=[]).index.tolist() == [0]
    assert hqcdse.pareto(frame, "-mine", by="design").index.tolist() == [1]
    with pytest.raises(hqcdse.InputError, match="no row has a number for dsp"):
        hqcdse.pareto(frame, ["cycles", "dsp"])


def test_cycles_from_a_user_s_own_testbench_have_a_front_of_their_own():
    ours = row(20, 20, verified_by="Verilator", cycles_basis="simulated")
    theirs = row(10, 10, verified_by=f"{OWN_TESTBENCH}, in Verilator", cycles_basis="simulated")
    assert hqcdse.pareto(to_frame(aligned([ours, theirs]))).index.tolist() == [0, 1]


def test_plot_draws_the_frame_s_own_rows_and_columns():
    frame = study("hqc-kem").query("level == 1").assign(cost=lambda rows: rows.lut + rows.ff)
    figure = hqcdse.plot(frame, x="cost", y="time_area", colour="preset", page="ieee")
    assert isinstance(figure, Figure)
    (axes,) = figure.axes
    series = [
        line for line in axes.lines if line.get_marker() != "None"
    ]  # The rest lead to labels.
    assert sorted(x for line in series for x in line.get_xdata()) == sorted(frame.cost)
    assert "estimated" in axes.get_ylabel()
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(hqcdse.InputError, match="unknown column 'cots'; did you mean 'cost'"):
        hqcdse.plot(frame, x="cots")


def test_plot_shows_published_rows_and_keeps_text_as_text():
    compared = hqcdse.compare(ROOT / "results/hqc-kem", where="level = 1").assign(note=HOSTILE)
    figure = hqcdse.plot(compared, "lut", "cycles", colour="note")
    assert figure._repr_png_()
    legend = [text.get_text() for text in figure.legends[0].get_texts()]
    assert any("published" in text for text in legend)


@pytest.fixture
def interrupt_after_two(monkeypatch):
    finish, finished = Sweep._finish, []

    def interrupted(self, index, record):
        finish(self, index, record)
        finished.append(index)
        if len(finished) % 2 == 0:
            raise KeyboardInterrupt

    return lambda: monkeypatch.setattr(Sweep, "_finish", interrupted)


def test_an_interrupt_keeps_the_finished_rows(tmp_path, interrupt_after_two):
    assert not hqcdse.sweep(ENCODERS, tmp_path / "whole").attrs["interrupted"]
    interrupt_after_two()
    for folder, rows_in_folder in (("new", 2), ("whole", 3)):
        with pytest.warns(UserWarning, match="Interrupted, with 2 rows"):
            frame = hqcdse.sweep(ENCODERS, tmp_path / folder, jobs=1)
        assert frame.status.tolist() == ["ok", "ok"]
        assert frame.attrs["interrupted"]
        assert len(hqcdse.load_results(tmp_path / folder)) == rows_in_folder


def test_progress_shows_in_a_notebook():
    cell = nbformat.v4.new_code_cell(f"import hqcdse\nframe = hqcdse.sweep({ENCODERS})")
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), timeout=600).execute()
    (output,) = notebook.cells[0].outputs
    assert output.data["text/plain"] == "3 of 3 points, 3 ok"
    assert '<progress value="3" max="3">' in output.data["text/html"]


def test_the_reference_has_an_example_of_each_function_and_they_run(tmp_path, monkeypatch):
    page = (ROOT / "docs/python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert [name for name in hqcdse.__all__ if f"hqcdse.{name}" not in "".join(examples)] == []
    (tmp_path / "results").symlink_to(ROOT / "results")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples:
        exec(example, names)
    assert (tmp_path / "cores.pdf").exists()
