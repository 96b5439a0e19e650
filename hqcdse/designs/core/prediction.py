"""Predicts the cycles of a whole command, from a replay of each routine in its script."""

from dataclasses import replace

from hqcdse.designs.core.core import RtlCore
from hqcdse.designs.core.instructions import Engine, Instruction, Option
from hqcdse.designs.core.replay import replayed_cycles
from hqcdse.designs.core.units import COMMAND_CYCLES

_RETURN_CYCLES = 1  # The instruction that ends a routine, or the cycle of the status word.


def predicted_cycles(
    core: RtlCore, script: str, *, in_cycles: float = 1, out_cycles: float = 1
) -> int:
    """Return the cycles from the command word to the status word, both included.

    The host takes `in_cycles` to move each word into the core, and `out_cycles` to move one out.
    """
    start_of_routine = core.first_issue_cycle - COMMAND_CYCLES
    cycles = COMMAND_CYCLES
    for call in core.commands.scripts[script]:
        instructions = core.routine(call.routine).instructions
        if call.internal:
            instructions = [each for each in instructions if each.engine is not Engine.RECEIVE]
        else:
            instructions = [_at_pace(each, in_cycles, out_cycles) for each in instructions]
        cycles += start_of_routine + replayed_cycles(instructions, core.units) + _RETURN_CYCLES
    return cycles


def _at_pace(instruction: Instruction, in_cycles: float, out_cycles: float) -> Instruction:
    if instruction.engine is Engine.RECEIVE:
        return replace(instruction, cycles=round(instruction.cycles * in_cycles))
    if Option.TO_OUTPUT in instruction.options:
        return replace(instruction, cycles=round(instruction.cycles * out_cycles))
    return instruction
