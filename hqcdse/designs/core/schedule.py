"""Puts a program's instructions in the order in which they can start, and works out their waits.

The sequencer issues in order, so an instruction that waits holds up all those after it. The times
here are estimates that only choose the order: the waits make any such order correct.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from hqcdse.designs.core.instructions import Engine, Instruction
from hqcdse.designs.core.units import CURSOR_STAGES, READ_STAGES, READ_STAGES_AFTER_BUSY

# Every instruction is charged the busy stages of a reader, which is the commonest kind of engine.
_STARTUP_CYCLES = CURSOR_STAGES + READ_STAGES - READ_STAGES_AFTER_BUSY


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """A program in its order of issue, with a rough estimate of its cycles."""

    instructions: list[Instruction]
    cycles: int


@dataclass(frozen=True, kw_only=True)
class Times:
    """The cycles in which an instruction is issued, starts to work, and is over."""

    issued: float
    working: float
    done: float

    def after_share(self, share: float) -> float:
        """Return the cycle by which this share of the work is done."""
        return self.working + share * (self.done - self.working)


def schedule(instructions: Sequence[Instruction]) -> Schedule:
    """Schedule instructions that are given in an order that would be right if each ran alone."""
    times: dict[Instruction, Times] = {}
    for instruction in instructions:
        times[instruction] = _earliest_times(instruction, times)
    ordered = sorted(instructions, key=lambda instruction: times[instruction].issued)
    cycles = round(max(each.done for each in times.values()))
    return Schedule(instructions=_with_waits(ordered), cycles=cycles)


def _earliest_times(instruction: Instruction, earlier: Mapping[Instruction, Times]) -> Times:
    issued = working = done = 0.0
    for other, times in earlier.items():
        if other.engine is instruction.engine or instruction.must_wait_for(other):
            issued = max(issued, times.done)
        for resource in instruction.reads.intersection(other.writes):
            issued = max(issued, times.issued)
            working = max(working, times.after_share(instruction.awaits.get(resource, 0.0)))
            if resource in instruction.follows:
                done = max(done, times.done)
    working = max(working, issued)
    done = max(done, working + instruction.cycles + instruction.unit_latency) + _STARTUP_CYCLES
    return Times(issued=issued, working=working, done=done)


def _with_waits(ordered: Sequence[Instruction]) -> list[Instruction]:
    """Give each instruction the other engines that must be idle before it is issued."""
    # Only an engine's latest instruction matters, as its earlier ones were over before that began.
    latest: dict[Engine, Instruction] = {}
    scheduled = []
    for instruction in ordered:
        waits = []
        for engine, other in latest.items():
            if engine is not instruction.engine and instruction.must_wait_for(other):
                waits.append(engine)
        scheduled.append(replace(instruction, waits=tuple(waits)))
        latest[instruction.engine] = instruction
    return scheduled
