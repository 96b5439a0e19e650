"""The small routines that only the self-test and the zeroising call."""

from dataclasses import replace

from hqcdse.designs.core.assembler import Assembler, status_instruction
from hqcdse.designs.core.instructions import Engine, Instruction
from hqcdse.designs.core.memory_map import WHOLE_MEMORY
from hqcdse.designs.core.schedule import Schedule, schedule
from hqcdse.designs.core.self_test import Filling
from hqcdse.designs.core.units import Units
from hqcdse.designs.recipe.kem import recipe_for
from hqcdse.designs.recipe.key_slots import slot_recipe_for
from hqcdse.designs.recipe.steps import Purpose
from hqcdse.schemes.hqc.revisions import Hash


def clear_memory_program(depth: int) -> Schedule:
    """Return the program that writes zeros to all of the memory, with its key slots."""
    clear = Instruction(
        comment="zero the whole memory",
        engine=Engine.STORE,
        options={},
        cycles=depth,
        region=WHOLE_MEMORY,
        words=depth,
    )
    return schedule([clear])


def replace_y_program(units: Units) -> Schedule:
    """Return the program that samples a slot's y again, from the seed that is in the memory."""
    load_key = slot_recipe_for(units.hqc, "load_key")
    recipe = replace(load_key, steps=tuple(load_key.steps_for(Purpose.SAMPLE_KEY)))
    assembler = Assembler(units, recipe)
    (step,) = recipe.samples
    assembler.sample(step)
    return schedule(assembler.instructions)


def filling_program(units: Units, filling: Filling) -> Schedule:
    """Return the program that overwrites values with the hash of a constant."""
    assembler = Assembler(units, recipe_for(units.hqc, "encaps"))
    assembler.absorb(Hash("shake_256", inputs=(), domain=filling.seed))
    for overwrite in filling.overwrites:
        assembler.squeeze(overwrite.name, region=overwrite.name, from_word=overwrite.span.start)
    for name in filling.cleared:
        assembler.clear(name)
    return schedule([*assembler.instructions, status_instruction()])


def send_message_program(units: Units) -> Schedule:
    """Return the program that sends the decoded m, on which a rejection value does not depend."""
    assembler = Assembler(units, recipe_for(units.hqc, "decaps"))
    (message,) = assembler.packed(["m"])
    assembler.send(message, ends_field=True)
    return schedule([*assembler.instructions, status_instruction()])
