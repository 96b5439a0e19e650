"""Puts a program's instructions in the order in which they can start, and works out their waits.

The sequencer issues in order, so an instruction that waits holds up all those after it. The times
here are estimates that only choose the order: the waits make any such order correct.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from hqcdse.designs.core.instructions import Engine, Instruction, Resource
from hqcdse.designs.core.units import CURSOR_STAGES, READ_STAGES, READ_STAGES_AFTER_BUSY

# Every instruction is charged the busy stages of a reader, which is the commonest kind of engine.
_STARTUP_CYCLES = CURSOR_STAGES + READ_STAGES - READ_STAGES_AFTER_BUSY


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """A program in its order of issue, with a rough estimate of its cycles."""

    instructions: list[Instruction]
    cycles: int


@dataclass(kw_only=True, slots=True)  # Freezing would slow down predictions, which make millions.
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
    return quickest_schedule([instructions])


def quickest_schedule(orders: Iterable[Sequence[Instruction]]) -> Schedule:
    """Schedule the quickest of several orders of the same work, or the first of equals."""
    times = min(map(_earliest_times, orders), key=_cycles)
    ordered = sorted(times, key=lambda instruction: times[instruction].issued)
    return Schedule(instructions=_with_waits(ordered), cycles=_cycles(times))


def _cycles(times: Mapping[Instruction, Times]) -> int:
    return round(max(each.done for each in times.values()))


def _earliest_times(instructions: Sequence[Instruction]) -> dict[Instruction, Times]:
    """Give each instruction the earliest times that `must_wait_for` and its engine allow."""
    times = {}
    idle_from: dict[Engine, float] = {}
    unused_from: dict[Resource, float] = {}
    # Only a resource's last writer matters, as the others were over before that was issued.
    writers: dict[Resource, Times] = {}
    for instruction in instructions:
        issued = idle_from.get(instruction.engine, 0.0)
        working = done = 0.0
        for resource in instruction.writes:
            issued = max(issued, unused_from.get(resource, 0.0))
        reads = instruction.reads
        for resource in reads & writers.keys():
            writer = writers[resource]
            issued = max(issued, writer.done if resource in instruction.needs else writer.issued)
            working = max(working, writer.after_share(instruction.awaits.get(resource, 0.0)))
            if resource in instruction.follows:
                done = max(done, writer.done)
        working = max(working, issued)
        done = max(done, working + instruction.cycles + instruction.unit_latency) + _STARTUP_CYCLES

        times[instruction] = Times(issued=issued, working=working, done=done)
        idle_from[instruction.engine] = done
        for resource in reads:
            unused_from[resource] = max(done, unused_from.get(resource, 0.0))
        for resource in instruction.writes:
            unused_from[resource] = done
            writers[resource] = times[instruction]
    return times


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
        scheduled.append(replace(instruction, waits=tuple(waits)) if waits else instruction)
        latest[instruction.engine] = instruction
    return scheduled
