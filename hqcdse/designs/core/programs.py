"""The order in which the core runs the steps of each operation's recipe.

The recipe says what each step computes. This module only says when: where the steps can go in
more than one sensible order, each order is scheduled, and the quickest is kept.
"""

import itertools
from collections.abc import Iterator

from hqcdse.base.operations import OPERATIONS
from hqcdse.designs.core.assembler import status_instruction
from hqcdse.designs.core.instructions import Instruction
from hqcdse.designs.core.lowering import Lowering
from hqcdse.designs.core.schedule import Schedule, quickest_schedule, schedule
from hqcdse.designs.core.units import Units
from hqcdse.designs.recipe.kem import recipe_for
from hqcdse.designs.recipe.key_slots import slot_recipe_for
from hqcdse.designs.recipe.recipe import Recipe
from hqcdse.designs.recipe.steps import Purpose


def program(units: Units, operation: str) -> Schedule:
    """Return the quickest program that is found for an operation, with a key slot or without."""
    orders = {
        "keygen": _keygen_orders,
        "encaps": _encaps_orders,
        "decaps": _decaps_orders,
        "keygen_slot": _key_expansion_orders,
        "load_key": _key_expansion_orders,
        "decaps_slot": _slot_decaps_orders,
    }
    if operation in OPERATIONS:
        recipe = recipe_for(units.hqc, operation)
    else:
        recipe = slot_recipe_for(units.hqc, operation)
    return quickest_schedule(orders[operation](units, recipe))


def status_program() -> Schedule:
    """Return the program that replies with the status word alone."""
    return schedule([status_instruction()])


def _keygen_orders(units: Units, recipe: Recipe) -> Iterator[list[Instruction]]:
    lowering = Lowering(units, recipe)
    _derive_key_pair(lowering)
    yield lowering.finish()


def _encaps_orders(units: Units, recipe: Recipe) -> Iterator[list[Instruction]]:
    yield _encaps_with_v_first(units, recipe)
    yield _encaps_with_u_first(units, recipe)


def _decaps_orders(units: Units, recipe: Recipe) -> Iterator[list[Instruction]]:
    # pk can be hashed first only if it arrives within sk, and need not be derived.
    pk_first_choices = [False] if recipe.steps_for(Purpose.COMPUTE_S) else [False, True]
    # h overwrites s, so it cannot be expanded early if the hash that gives theta reads s.
    theta_reads_s = any("s" in step.inputs for step in recipe.steps_for(Purpose.DERIVE_THETA))
    h_early_choices = [False] if theta_reads_s else [False, True]

    choices = itertools.product(pk_first_choices, [False, True], h_early_choices)
    for pk_first, rejection_early, h_early in choices:
        yield _decaps(
            units, recipe, pk_first=pk_first, rejection_early=rejection_early, h_early=h_early
        )


def _key_expansion_orders(units: Units, recipe: Recipe) -> Iterator[list[Instruction]]:
    # pk can be hashed first, while it arrives, only if it need not be derived.
    pk_first_choices = [False] if recipe.steps_for(Purpose.COMPUTE_S) else [False, True]
    for pk_first in pk_first_choices:
        lowering = Lowering(units, recipe)
        if pk_first:
            lowering.run(Purpose.HASH_PK)
        _derive_key_pair(lowering)
        if not pk_first:
            lowering.run(Purpose.HASH_PK)
        yield lowering.finish()


def _slot_decaps_orders(units: Units, recipe: Recipe) -> Iterator[list[Instruction]]:
    """The steps that the key slot has made needless are not in the recipe, and are passed over."""
    for rejection_early in (False, True):
        yield _decaps(units, recipe, pk_first=False, rejection_early=rejection_early, h_early=False)


def _encaps_with_v_first(units: Units, recipe: Recipe) -> list[Instruction]:
    """Expand h while v is being multiplied."""
    lowering = Lowering(units, recipe)
    lowering.preload(Purpose.COMPUTE_V)
    lowering.run(Purpose.HASH_PK)
    _sample_noise(lowering)
    lowering.run(Purpose.COMPUTE_V)
    lowering.expand_h(region="u")
    lowering.run(Purpose.COMPUTE_U, Purpose.COMPUTE_D, Purpose.DERIVE_SECRET)
    return lowering.finish()


def _encaps_with_u_first(units: Units, recipe: Recipe) -> list[Instruction]:
    """Expand h while pk arrives, and send u while it is being multiplied."""
    lowering = Lowering(units, recipe)
    lowering.expand_h(region="u")
    lowering.preload(Purpose.COMPUTE_U)
    if units.multipliers > 1:
        lowering.preload(Purpose.COMPUTE_V)
    lowering.run(Purpose.HASH_PK)
    _sample_noise(lowering)
    lowering.run(Purpose.COMPUTE_U)
    lowering.send_next()  # The ciphertext starts with u.
    lowering.run(Purpose.COMPUTE_V, Purpose.COMPUTE_D, Purpose.DERIVE_SECRET)
    return lowering.finish()


def _decaps(
    units: Units, recipe: Recipe, *, pk_first: bool, rejection_early: bool, h_early: bool
) -> list[Instruction]:
    """Decrypt, encrypt again and compare. Work that is early overlaps with the decryption."""
    lowering = Lowering(units, recipe)
    if pk_first:
        lowering.run(Purpose.HASH_PK)
    if recipe.steps_for(Purpose.COMPUTE_S):
        _derive_key_pair(lowering)
    else:
        lowering.run(Purpose.SAMPLE_KEY)

    lowering.run(Purpose.REMOVE_MASK)
    if not pk_first:
        lowering.run(Purpose.HASH_PK)
    if rejection_early:
        lowering.prepare_rejection()
    lowering.preload(Purpose.COMPUTE_V)  # This frees the region of s for h.
    if h_early:
        lowering.expand_h(region="s")
    lowering.run(Purpose.DECODE)

    _sample_noise(lowering)
    lowering.run(Purpose.COMPUTE_V)
    if not h_early:
        lowering.expand_h(region="s")
    lowering.run(Purpose.COMPUTE_U, Purpose.DERIVE_SECRET)
    if not rejection_early:
        lowering.prepare_rejection()
    lowering.run(Purpose.COMPUTE_D, Purpose.CHOOSE_SECRET)
    return lowering.finish()


def _derive_key_pair(lowering: Lowering) -> None:
    lowering.run(Purpose.DERIVE_SEEDS)
    lowering.expand_h(region="s")
    lowering.preload(Purpose.COMPUTE_S)
    lowering.run(Purpose.SAMPLE_KEY, Purpose.COMPUTE_S)


def _sample_noise(lowering: Lowering) -> None:
    lowering.start_encoding()
    lowering.run(Purpose.DERIVE_THETA, Purpose.SAMPLE_NOISE)
