"""Metrics that users define, as formulas or as functions."""

import json
import math
import re
from contextlib import suppress

import pytest
from helpers import row
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.explore.config import load_config
from hqcdse.explore.verdicts import goal_from_json, goal_to_json
from hqcdse.results.own_metrics import with_all_metrics
from hqcdse.results.row import OWN_TESTBENCH

ENCODERS = {"design": "encoder", "parameters": {"encoder_lanes": [1, 4, 32]}}


def goal_with(metrics, **keys):
    return load_config({"design": "shake", "metrics": metrics, **keys}).goal


def value(formula, **cells):
    return with_all_metrics(row(**cells), goal_with({"mine": formula}).metrics)["mine"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("cycles * (LUTs + 200 * bram36)", 300_000),
        ("-2 ** 2 + lap / 1e3", 196),
        ("max(lut, 300, unroll) + ceil(bram36) + log2(8)", 304),
        ("lut / (unroll - 1)", None),
        ("sqrt(-lut)", None),
        ("9 ** 9 ** 9 ** 9", None),
        ("lut + ff", None),
    ],
)
def test_formulas(formula, expected):
    assert value(formula) == expected


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("__import__('os')", "unknown function '__import__'"),
        ("lut.__class__", "is not arithmetic"),
        ("[lut for lut in cycles]", "is not arithmetic"),
        ("(lambda: 1)()", "is not arithmetic"),
        ("'a' * lut", "is not arithmetic"),
        ("~" * 297 + "lut", "is not arithmetic"),
        ("lut ^ 2", "is not arithmetic"),
        ("sqrt", "unknown column 'sqrt'"),
        ("min(lut)", "min takes two numbers or more"),
        ("cycels * lut", "did you mean 'cycles'"),
        ("design + 1", "design is text"),
        ("lut +", "cannot read the formula"),
        ("1+" * 300 + "1", "limit of 300 characters"),
        ({"better": "higher"}, "needs `formula:`"),
    ],
)
def test_what_is_not_arithmetic_is_refused_with_its_key(formula, message):
    with pytest.raises(
        hqcdse.InputError, match=rf"\['metrics'\]\['mine'\]: .*{re.escape(message)}"
    ):
        goal_with({"mine": formula})


def test_the_deepest_formula_is_worked_out():
    assert value("-" * 297 + "lut") == -200


@given(st.lists(st.sampled_from([*"+-*/(),.0 ", "**", "lut", "1e308", "max", "log2", "j"])))
def test_any_text_gives_a_number_or_nothing_or_an_error(pieces):
    with suppress(hqcdse.InputError):
        result = value("".join(pieces))
        assert result is None or math.isfinite(result)


@pytest.mark.parametrize("name", ["lut", "LAP", "unroll", "status", "rank", "my metric", "=1"])
def test_a_name_must_be_new_and_plain(name):
    with pytest.raises(hqcdse.InputError, match=r"already a column|name is a letter"):
        goal_with({name: "1"})


def test_a_function_gets_a_row_as_a_frame_has_it():
    assert value(lambda row: row.lut + row["cycles"]) == 1200
    assert value(lambda row: row.lut + row.ff, ff=None) is None
    assert value(lambda row: 1 / 0, status="mismatch") is None
    with pytest.raises(hqcdse.InputError, match=r"the metric mine raised KeyError\('lot'\)"):
        value(lambda row: row["lot"])
    with pytest.raises(hqcdse.InputError, match="mine must give a number"):
        value(lambda row: "small")


def test_a_goal_s_metrics_survive_an_export(tmp_path):
    metrics = {"twice": "2 * LUTs", "rate": {"formula": "1 / twice", "better": "higher"}}
    stored = json.loads(json.dumps(goal_to_json(goal_with(metrics, objectives="rate"))))
    marked = goal_from_json(stored, tmp_path).marked([row(lut=10), row(lut=20)])
    assert [each["optimal"] for each in marked] == [True, False]


def test_cycles_from_a_user_s_own_testbench_are_judged_apart():
    rows = [row(20, verified_by="Verilator"), row(10, verified_by=f"{OWN_TESTBENCH}, in Verilator")]
    marked = goal_with({}, objectives="cycles").marked(rows)
    assert [each["optimal"] for each in marked] == [True, True]


def test_a_metric_is_stored_sorted_plotted_and_searched_on(cli, tmp_path):
    rate = {"formula": "1000 / cycles", "better": "higher"}
    config = ENCODERS | {"metrics": {"rate": rate}, "objectives": "rate", "constraints": "few < 9"}
    frame = hqcdse.sweep(config, "out", metrics={"few": lambda row: row.encoder_lanes})
    assert frame.rate.tolist() == pytest.approx((1000 / frame.cycles).tolist())
    assert frame.optimal.tolist() == [False, True, False]

    ranked = json.loads(cli("report", "out", "--sort", "rate", "--format", "json").stdout)
    assert [each["encoder_lanes"] for each in ranked] == [32, 4, 1]
    assert cli("report", "out", "--x", "few", "--y", "rate", "-o", "plot.svg").exit_code == 0
    assert hqcdse.pareto(frame[frame.few > 1], ["rate"]).encoder_lanes.tolist() == [32]

    searched = hqcdse.sweep(
        ENCODERS | {"objectives": "slow"},
        "out",
        metrics={"slow": lambda row: -row.cycles},
        strategy="surrogate",
        budget=3,
    )
    assert searched[searched.optimal].encoder_lanes.tolist() == [1]
    assert "rate" not in hqcdse.load_results("out")
