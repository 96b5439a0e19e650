"""The recipes that expand a key once, keep it in a slot, and decapsulate with it there.

They are cut out of the plain recipes: the steps that need only the key are done in advance.
"""

from dataclasses import replace

from hqcdse.designs.recipe.kem import recipe_for
from hqcdse.designs.recipe.recipe import Recipe
from hqcdse.designs.recipe.steps import Purpose, Step, stored_names
from hqcdse.schemes.hqc.params import Params


def slot_recipe_for(hqc: Params, operation: str) -> Recipe:
    """Return the recipe of keygen_slot, load_key or decaps_slot for one parameter set."""
    decaps = recipe_for(hqc, "decaps")
    secret_key, ciphertext = decaps.input_fields
    key_steps, other_steps, key_values = _split(decaps)
    read_later = {name for step in other_steps for name in step.inputs}
    kept = frozenset(key_values & read_later)

    if operation == "load_key":
        return replace(
            decaps,
            operation=operation,
            input_fields=(secret_key,),
            steps=tuple(key_steps),
            output_fields=(),
            kept=kept,
        )
    if operation == "decaps_slot":
        return replace(
            decaps,
            operation=operation,
            input_fields=(ciphertext,),
            steps=tuple(other_steps),
            kept=kept,
        )
    keygen = recipe_for(hqc, "keygen")
    return replace(
        keygen,
        operation=operation,
        steps=(*keygen.steps, *decaps.steps_for(Purpose.HASH_PK)),
        output_fields=(("pk",),),
        kept=kept,
    )


def _split(decaps: Recipe) -> tuple[list[Step], list[Step], set[str]]:
    """Return the steps that need only sk, the other steps, and all that follows from sk alone."""
    key_values = set(stored_names(decaps.input_fields[0]))
    key_steps: list[Step] = []
    other_steps: list[Step] = []
    for step in decaps.steps:
        if key_values.issuperset(step.inputs):
            key_steps.append(step)
            key_values.update(step.outputs)
        else:
            other_steps.append(step)
    return key_steps, other_steps, key_values
