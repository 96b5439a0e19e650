"""Predicts an operation's cycles, by replaying its program as the sequencer issues it.

This is closer than the scheduler's own estimate, which knows nothing of the order of issue, of
the pipelines, or of the memory's one write port. Every latency here is a sum of register stages:
those of the blocks come from their timing, and those of the core from `units`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hqcdse.designs.blocks.contract import WORD_BITS
from hqcdse.designs.core.instructions import (
    MULTIPLY_ENGINES,
    READ_ENGINES,
    Engine,
    Instruction,
    Option,
    Resource,
    UnitState,
)
from hqcdse.designs.core.schedule import Times
from hqcdse.designs.core.units import (
    CURSOR_STAGES,
    QUEUE_STAGES,
    READ_STAGES,
    READ_STAGES_AFTER_BUSY,
    SUM_STAGES,
    Units,
)

# The engines that write to the memory. An earlier one here gets the write port before a later one.
_WRITE_PRIORITY = (Engine.RECEIVE, *MULTIPLY_ENGINES, Engine.STORE)

_READERS = (Engine.ABSORB, *READ_ENGINES)

# An instruction can lose the write port to one that is issued after it. So the program is
# replayed several times, and each pass takes the times of later instructions from the last pass.
_PASSES = 3


@dataclass(kw_only=True, slots=True)
class _Run(Times):
    """An instruction with its times."""

    instruction: Instruction
    words_written: int

    @property
    def write_duty(self) -> float:
        """The share of its working cycles in which it uses the write port."""
        if self.instruction.engine is Engine.RECEIVE:
            return 1  # It holds the port even while it waits for a slow host.
        cycles = max(self.done - self.working, 1)
        return min(1, self.words_written / cycles)


def replayed_cycles(instructions: Sequence[Instruction], units: Units) -> int:
    """Return the predicted cycles from the issue of a routine's first instruction to its end.

    The status word is on the port in the cycle after those.
    """
    runs: list[_Run] = []
    for _ in range(_PASSES):
        last_pass, runs = runs, _replay(instructions, units, last_pass=runs)
        if runs == last_pass:
            break
    return round(max(run.done for run in runs))


def _replay(
    instructions: Sequence[Instruction], units: Units, *, last_pass: Sequence[_Run]
) -> list[_Run]:
    runs: list[_Run] = []
    idle_from: dict[Engine, float] = {}
    writers: dict[Resource, _Run] = {}
    # The latest known times of each instruction that uses the write port, by its index.
    port_users = {index: run for index, run in enumerate(last_pass) if run.words_written}
    next_issue = 0.0
    for index, instruction in enumerate(instructions):
        issued = max(next_issue, idle_from.get(instruction.engine, 0))
        for engine in instruction.waits:
            issued = max(issued, idle_from.get(engine, 0))
        next_issue = issued + 1

        working = _start_of_work(instruction, issued, writers)
        if UnitState.CODEWORD in instruction.awaits:
            working = max(working, writers[UnitState.CODEWORD].done + _wait_for_the_encoder(units))
        words = _words_written(instruction)
        cycles = _work_cycles(instruction, units)
        end_of_work = working + cycles
        if words:
            outranking = _WRITE_PRIORITY[: _WRITE_PRIORITY.index(instruction.engine)]
            rivals = [
                run
                for run in port_users.values()
                if run.done > working and run.instruction.engine in outranking
            ]
            end_of_work = _end_of_work(start=working, cycles=cycles, words=words, rivals=rivals)
        done = max(issued + instruction.words, end_of_work + _latency(instruction, units))
        for resource in instruction.follows:
            if resource in writers:
                # A word that is read from a region has the reader's stages still to pass.
                stages = CURSOR_STAGES + READ_STAGES if resource == instruction.region else 0
                done = max(done, writers[resource].done + stages + instruction.unit_latency)
        idle_from[instruction.engine] = done - _cycles_after_the_engine(instruction)

        run = _Run(
            instruction=instruction, words_written=words, issued=issued, working=working, done=done
        )
        runs.append(run)
        if words:
            port_users[index] = run
        for resource in instruction.writes:
            writers[resource] = run
    return runs


def _start_of_work(
    instruction: Instruction, issued: float, writers: Mapping[Resource, _Run]
) -> float:
    # The decoder does not wait for the instruction that stores its message.
    start = 0.0 if UnitState.DECODER in instruction.awaits else issued + CURSOR_STAGES
    for resource in instruction.reads:
        if resource in writers:
            share = instruction.awaits.get(resource, 0.0)
            start = max(start, writers[resource].after_share(share))
    return start


def _work_cycles(instruction: Instruction, units: Units) -> int:
    """Return the cycles of an instruction's work, with the stalls that its consumer causes."""
    if Option.TO_DENSE in instruction.options:
        return units.multiplier_timing.load_cycles
    if instruction.engine not in MULTIPLY_ENGINES:
        return instruction.cycles
    cycles = max(instruction.cycles, _cycles_cutting_into_beats(units))
    if Option.DECODER in instruction.options:
        return max(cycles, _cycles_feeding_the_decoder(units))
    return cycles


def _cycles_cutting_into_beats(units: Units) -> int:
    """Return the fewest cycles of a product. A word's last term waits for all the word before."""
    multiplier = units.multiplier_timing
    beats = units.product_width // WORD_BITS
    word_cycles = multiplier.pipeline_stages + beats * units.beat_cycles
    return multiplier.terms(units.hqc.w) + (multiplier.words - 1) * word_cycles


def _cycles_feeding_the_decoder(units: Units) -> int:
    """Return the cycles of a product that stalls while the decoder transforms each symbol."""
    multiplier = units.multiplier_timing
    decoder = units.decoder_timing
    weight = units.hqc.w
    # The last word that fits ahead is finished only after the one before it has been taken.
    resumes = decoder.transform_cycles + multiplier.least_word_cycles
    stall = resumes - _words_ahead(units) * multiplier.word_cycles(weight)
    return multiplier.issue_cycles(weight) + decoder.symbols * stall


def _wait_for_the_encoder(units: Units) -> int:
    """Return the cycles after the message from which a product never waits for its codeword."""
    word_cycles = units.multiplier_timing.word_cycles(units.hqc.wr)
    return units.encoder.timing().latency - _words_ahead(units) * word_cycles


def _words_ahead(units: Units) -> int:
    """Return the words that fit in a stalled multiplier's accumulator, output and buffers."""
    buffered_bits = (units.queued_beats + SUM_STAGES) * WORD_BITS
    return buffered_bits // units.product_width + 2


def _latency(instruction: Instruction, units: Units) -> int:
    """Return the cycles that an instruction takes besides those of its work."""
    latency = instruction.unit_latency
    if instruction.engine in _READERS:
        latency += READ_STAGES
    if instruction.engine in MULTIPLY_ENGINES:
        latency += units.last_word_beats * units.beat_cycles + SUM_STAGES
        if units.queued_beats:
            latency += QUEUE_STAGES
    return latency


def _cycles_after_the_engine(instruction: Instruction) -> int:
    """Return how many of an instruction's last cycles pass while its engine is idle again."""
    if instruction.engine not in _READERS:
        return 0
    if Option.CLOSES in instruction.options:
        return instruction.unit_latency
    return instruction.unit_latency + READ_STAGES_AFTER_BUSY


def _words_written(instruction: Instruction) -> int:
    """Return how many words an instruction writes to the memory."""
    if instruction.engine not in _WRITE_PRIORITY or Option.COMPARE in instruction.options:
        return 0
    if instruction.engine in MULTIPLY_ENGINES and Option.DECODER in instruction.options:
        return 0
    return instruction.words


def _end_of_work(*, start: float, cycles: int, words: int, rivals: Sequence[_Run]) -> float:
    """Return when work ends that gets only what its rivals leave of the write port."""
    # Between two of these moments, the same rivals are at work.
    changes = {run.working for run in rivals} | {run.done for run in rivals}
    now = start
    cycles_left: float = cycles
    for change in sorted(moment for moment in changes if moment > start):
        share_taken = sum(run.write_duty for run in rivals if run.working <= now < run.done)
        share_free = max(0, 1 - share_taken)
        speed = min(1, share_free * cycles / words)
        progress = speed * (change - now)
        if cycles_left <= progress:
            return now + cycles_left / speed
        now = change
        cycles_left -= progress
    return now + cycles_left
