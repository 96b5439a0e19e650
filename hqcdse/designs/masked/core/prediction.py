"""Predicts a masked core's cycles without simulation, by replaying its instructions in turn."""

from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BITS, WORD_BYTES
from hqcdse.designs.blocks.sampler.unit import CANDIDATE_BYTES, SamplerJob
from hqcdse.designs.blocks.shake.contract import MODES, RATE_WORDS
from hqcdse.designs.core.units import CALL_CYCLES, COMMAND_CYCLES
from hqcdse.designs.masked.core.core import LAUNCH_CYCLES, MaskedCore
from hqcdse.designs.masked.core.moves import Move, Sink, Source, Starts
from hqcdse.designs.masked.gadgets import WARM_UP_CYCLES
from hqcdse.designs.masked.sampler import MaskedSamplerUnit
from hqcdse.designs.masked.shake import MaskedSponge

_MOVER_STAGES = 5
_DONE_CYCLES = 1
_DENSE_WORD_CYCLES = 2
_FOLD_READ_CYCLES = 2  # for each row of a product, in which no word is given
_QUICKEST_WORD_CYCLES = 2  # in which the sponge absorbs a word
_LANDING_CYCLES = 2  # from the last word of a block to its permutation


def predicted_cycles(core: MaskedCore, command: str, *, in_cycles: float, out_cycles: float) -> int:
    """Return the cycles from the command word to the status word.

    The host moves a word in, and a word out, in so many cycles each.
    """
    replay = _Replay(core)
    for call in core.commands.scripts[command]:
        replay.now += CALL_CYCLES
        for move in core.routines[call.routine]:
            start = replay.now
            replay.perform(move)
            if not call.internal and move.source is Source.PORT:
                replay.now = max(replay.now, start + round(move.count * in_cycles))
            if not call.internal and move.sink is Sink.PORT:
                replay.now = max(replay.now, start + round(move.count * out_cycles))
    return replay.now


class _Sponge:
    """When the sponge can take or give its next word."""

    def __init__(self, hardware: MaskedSponge, mode: int, start: int) -> None:
        self._hardware = hardware
        self._rate = RATE_WORDS[MODES[mode]]
        self._lane = 0
        self._free = start + hardware.pass_cycles

    def absorb(self, offered: int, *, closes: bool) -> int:
        """Return the cycle in which a word is taken."""
        taken = max(offered, self._free - 1)
        self._free = taken + 1 + max(self._hardware.steps, _QUICKEST_WORD_CYCLES)
        self._lane += 1
        if closes or self._lane == self._rate:
            self._lane = 0
            self._free += _LANDING_CYCLES + self._hardware.permutation_cycles
        return taken

    def squeeze(self, wanted: int) -> int:
        """Return the cycle in which the next word is taken."""
        hardware = self._hardware
        was_read = self._free + hardware.steps
        taken = max(wanted, self._free + hardware.squeeze_cycles - 1)
        self._free = taken + 1
        self._lane += 1
        if self._lane == self._rate:
            self._lane = 0
            self._free = max(self._free, was_read + hardware.permutation_cycles)
        return taken


class _Replay:
    """The time, and when each unit that works on its own will be done."""

    def __init__(self, core: MaskedCore) -> None:
        self._core = core
        self.now = COMMAND_CYCLES
        self._sponge = _Sponge(core.sponge, mode=0, start=0)
        self._weight = 0
        self._ready: dict[Source | None, int] = {}  # the cycle of each source's first word
        self._vector_ends: list[int] = []

    def perform(self, move: Move) -> None:
        """Move the time on to the end of an instruction."""
        start = self.now + LAUNCH_CYCLES
        if move.starts is Starts.SPONGE:
            self._sponge = _Sponge(self._core.sponge, move.argument, start)
        elif move.starts is Starts.SAMPLER:
            job = self._core.sampler.unit.jobs[move.argument]
            self._vector_ends = _vector_ends(self._core.sampler, job, self._sponge, start)
        first_taken = max(start, self._ready.get(move.source, 0))
        last_taken = self._last_taken(move, first_taken)
        last_given = self._last_given(move, first_taken + _MOVER_STAGES)
        self.now = max(last_taken + _MOVER_STAGES, last_given) + 1 + _DONE_CYCLES

    def _last_taken(self, move: Move, first: int) -> int:
        """Return the cycle in which the source can give the instruction's last word."""
        if move.source is Source.SPONGE:
            return max(self._sponge.squeeze(first) for _ in range(move.count))
        if move.source is Source.SAMPLER:
            return self._vector_ends.pop(0)
        if move.source is Source.PRODUCT:
            rows = ceil_div(move.count * WORD_BITS, self._core.multiplier.width)
            return first + move.count + rows * _FOLD_READ_CYCLES
        return first + move.count - 1

    def _last_given(self, move: Move, first: int) -> int:
        """Return the cycle in which the sink can take it, and note what that sets off."""
        core = self._core
        last = first
        if move.sink is Sink.SEED:
            last += move.count + WARM_UP_CYCLES
        elif move.sink is Sink.SPONGE:
            for _ in range(move.count - move.ragged):
                last = self._sponge.absorb(last, closes=move.closes)
        elif move.sink is Sink.POSITIONS:
            self._weight = move.count
        elif move.sink is Sink.DENSE:
            last += _DENSE_WORD_CYCLES * move.count
            self._ready[Source.PRODUCT] = last + core.multiplier.cycles(self._weight)
        elif move.sink is Sink.ENCODER:
            self._ready[Source.ENCODER] = last + core.encoder.encoder.timing().latency
        elif move.sink is Sink.DECODER:
            self._ready[Source.DECODER] = first + core.decoder.cycles
        return last


def _vector_ends(
    sampler: MaskedSamplerUnit, job: SamplerJob, sponge: _Sponge, start: int
) -> list[int]:
    """Return the cycle in which each of a job's vectors gets its last position."""
    if job.rule.rejects:
        *_, buffered = _reduced(sampler, job, sponge, start, count=sampler.first_needed(job))
        trials = job.weight + sampler.unit.acc_rej
        vector_cycles = trials * sampler.key_trial_cycles + job.weight
        return [buffered + (done + 1) * vector_cycles for done in range(job.vectors)]

    reduced = _reduced(sampler, job, sponge, start, count=job.vectors * job.weight)
    rows = [size // sampler.lanes + 1 for size in range(job.weight)]
    vector_cycles = sum(sampler.trial_cycles(each) + 1 for each in rows)
    ends = [start]
    for buffered in reduced[job.weight - 1 :: job.weight]:
        ends.append(max(ends[-1], buffered) + vector_cycles)
    return ends[1:]


def _reduced(
    sampler: MaskedSamplerUnit, job: SamplerJob, sponge: _Sponge, start: int, *, count: int
) -> list[int]:
    """Return the cycle in which each of so many candidates leaves the reducer's ring."""
    slots = sampler.ring_slots
    free_from = [start] * slots
    now = start
    bytes_left = 0
    finished = []
    for number in range(1, count + 1):
        for _ in range(CANDIDATE_BYTES[job.method]):
            if bytes_left == 0:
                now = sponge.squeeze(now) + 1
                bytes_left = WORD_BYTES
            bytes_left -= 1
            now += 1
        if sampler.unit.aligned and number % job.weight == 0:
            bytes_left = 0
        while free_from[now % slots] > now:
            now += 1
        free_from[now % slots] = now + sampler.laps(job) * slots
        finished.append(free_from[now % slots])
        now += 1
    return finished
