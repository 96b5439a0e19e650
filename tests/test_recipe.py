"""The KEM's recipe, and its lowering to the RTL core, to HLS and to embedded C."""

import re
from dataclasses import replace

import pytest
from helpers import point

from hqcdse.designs.core import design as core_design
from hqcdse.designs.core.lowering import Lowering
from hqcdse.designs.recipe import kem
from hqcdse.designs.recipe.recipe import OrderError
from hqcdse.designs.recipe.steps import Purpose
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.revisions import REVISIONS

REVISION = "2025-08-22"
DESIGNS = ("hqc_kem", "hqc_hls", "hqc_embedded")


def generated_code(design):
    """Return a design's sources without comments, and without using a core built earlier."""
    core_design._build_core.cache_clear()
    sources = point(f"{design} revision={REVISION}").sources()
    core_design._build_core.cache_clear()
    return re.sub(r"//[^\n]*|/\*.*?\*/", "", "".join(sources.values()), flags=re.DOTALL)


def change_encapsulation(monkeypatch, purpose, change):
    """Replace the recipe's step of this purpose with the steps that `change` makes of it."""
    original = kem._encapsulate

    def changed(*arguments, **names):
        steps = []
        for step in original(*arguments, **names):
            steps += change(step) if step.purpose is purpose else [step]
        return steps

    monkeypatch.setattr(kem, "_encapsulate", changed)


def another_domain(step):
    return [replace(step, hash=replace(step.hash, domain=b"\x5a"))]


def another_addend(step):
    return [replace(step, sparse_addend="e")]


def another_order_of_vectors(step):
    return [replace(step, outputs=step.outputs[::-1])]


def one_more_hash(step):
    return [step, step]


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(
    ("purpose", "change"),
    [
        (Purpose.DERIVE_THETA, another_domain),
        (Purpose.COMPUTE_U, another_addend),
        (Purpose.SAMPLE_NOISE, another_order_of_vectors),
        (Purpose.HASH_PK, one_more_hash),
    ],
)
def test_a_change_to_the_recipe_reaches_every_design(monkeypatch, design, purpose, change):
    before = generated_code(design)
    assert generated_code(design) == before
    change_encapsulation(monkeypatch, purpose, change)
    assert generated_code(design) != before


@pytest.mark.parametrize("revision", REVISIONS)
@pytest.mark.parametrize("operation", ["keygen", "encaps", "decaps"])
def test_each_step_has_its_inputs_and_the_outputs_are_made(revision, operation):
    recipe = kem.recipe_for(Params.of(1, revision), operation)
    recipe.check_order(recipe.steps)
    known = recipe.given.union(*(step.outputs for step in recipe.steps))
    for field in recipe.output_fields:
        assert {piece.name for piece in recipe.pieces(field)} <= known


def encaps_lowering():
    units = point(f"hqc_kem revision={REVISION}").core.units
    return Lowering(units, kem.recipe_for(units.hqc, "encaps"))


def test_a_lowering_may_not_leave_a_step_out():
    lowering = encaps_lowering()
    lowering.expand_h(region="u")
    lowering.run(Purpose.HASH_PK, Purpose.DERIVE_THETA, Purpose.SAMPLE_NOISE, Purpose.COMPUTE_U)
    with pytest.raises(OrderError, match="COMPUTE_V is left out"):
        lowering.finish()


def test_a_lowering_may_not_run_a_step_before_its_inputs():
    lowering = encaps_lowering()
    lowering.run(Purpose.DERIVE_THETA, Purpose.HASH_PK)
    with pytest.raises(OrderError, match="DERIVE_THETA runs before H_pk exists"):
        lowering.finish()


def test_the_core_may_not_read_a_value_that_h_has_overwritten():
    lowering = encaps_lowering()
    lowering.expand_h(region="s")
    with pytest.raises(OrderError, match="s is read after h has overwritten it"):
        lowering.run(Purpose.HASH_PK)
