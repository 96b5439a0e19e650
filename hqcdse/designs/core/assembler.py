"""Writes the core's instructions, one method for each thing that an engine can do.

A slot is a named range of words in the core's memory. Every value starts on a word there, although
a field of a packet, or the input of a hash, joins its values with no gaps.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.sampler.timing import START_CYCLES as SAMPLER_START_CYCLES
from hqcdse.designs.blocks.shake.contract import MODES
from hqcdse.designs.core.instructions import (
    DENSE_OPERANDS,
    MULTIPLY_ENGINES,
    READ_ENGINES,
    Engine,
    Instruction,
    Option,
    Resource,
    UnitState,
    options,
)
from hqcdse.designs.core.units import Units
from hqcdse.designs.recipe.recipe import Recipe
from hqcdse.designs.recipe.steps import Compare, Multiply, Sample
from hqcdse.schemes.hqc.revisions import Hash

# The rejection value has a slot of its own even in the revisions where it is all zeros.
REJECTION_SLOT = "rejection"

_ALL_OF_IT = 1.0  # A share of a writer's work.


class Destination(Enum):
    """Where a product goes."""

    MEMORY = auto()
    COMPARISON = auto()
    DECODER = auto()


@dataclass(frozen=True, kw_only=True)
class PackedValue:
    """One value as a part of a field, or of the input of a hash."""

    slot: str
    words: int
    ragged: bool  # Its last word is not full.
    shifted: bool  # It comes after a ragged value, and so does not start on a word.

    @property
    def leaves_bytes_over(self) -> bool:
        """Whether a part of a word is still to be passed on after this value."""
        return self.ragged or self.shifted


def status_instruction() -> Instruction:
    """Return the instruction that ends every reply."""
    return Instruction(
        comment="send the status",
        engine=Engine.READ0,
        options=options(to_output=True, immediate=True, closes=True),
        cycles=1,
        needs=(UnitState.POSITIONS,),  # The status tells whether the sampler took extra time.
    )


class Assembler:
    """Collects the `instructions` of one operation, in an order in which they could run singly."""

    def __init__(self, units: Units, recipe: Recipe) -> None:
        self.instructions: list[Instruction] = []
        self._units = units
        self._recipe = recipe
        self._shake = units.shake.timing()
        # The hash under way, and the words that have gone into it and come out of it.
        self._mode = MODES[0]
        self._words_in = 0
        self._words_out = 0
        # For each vector whose positions the multipliers hold, the share of the sampler's time
        # after which it is complete.
        self._sampled: dict[str, float] = {}

    def packed(self, names: Iterable[str]) -> list[PackedValue]:
        """Return how these values lie when they are joined into one byte string."""
        values = []
        shifted = False
        for piece in self._recipe.pieces(names):
            ragged = piece.size % WORD_BYTES != 0
            words = ceil_div(piece.size, WORD_BYTES)
            values.append(PackedValue(slot=piece.name, words=words, ragged=ragged, shifted=shifted))
            shifted = shifted or ragged
        return values

    def receive(self, value: PackedValue, *, ends_packet: bool) -> None:
        """Write a value of the input packet to its slot."""
        instruction = Instruction(
            comment=f"receive {value.slot}",
            engine=Engine.RECEIVE,
            options=options(ragged=value.ragged, shifted=value.shifted, closes=ends_packet),
            cycles=value.words,
            slot=value.slot,
            words=value.words,
            writes=(value.slot, UnitState.PACKET),
        )
        self.instructions.append(instruction)

    def send(self, value: PackedValue, *, ends_field: bool) -> None:
        """Send a value, but only after the input packet has proved to have the right length."""
        flags = options(to_output=True, ragged=value.ragged, shifted=value.shifted)
        self._read(f"send {value.slot}", value.slot, flags, needs=(UnitState.PACKET,))
        if ends_field and value.leaves_bytes_over:
            last_bytes = Instruction(
                comment="send the field's last bytes",
                engine=Engine.READ0,
                options=options(to_output=True, immediate=True, shifted=True),
                cycles=1,
            )
            self.instructions.append(last_bytes)

    def send_by_verdict(self, secret: str, verdicts: Sequence[str]) -> None:
        """Send the secret, or the rejection value if any comparison has found a difference."""
        self._read(
            f"send {secret}, or the rejection value",
            secret,
            options(to_output=True, by_verdict=True),
            needs=(UnitState.PACKET, secret, REJECTION_SLOT, *verdicts),
        )

    def absorb(self, hashed: Hash) -> None:
        """Start a hash, and absorb all of its input."""
        self._mode = hashed.function
        self._words_in = 0
        self._words_out = 0
        values = self.packed(hashed.inputs)
        for index, value in enumerate(values):
            comment = f"absorb {value.slot}"
            flags = options(ragged=value.ragged, shifted=value.shifted)
            if index == 0:
                comment += f" into a new {hashed.function}"
                flags = options(opens=True, mode=MODES.index(hashed.function)) | flags
            instruction = Instruction(
                comment=comment,
                engine=Engine.ABSORB,
                options=flags,
                cycles=self._absorbing_cycles(value.words - value.ragged),
                slot=value.slot,
                words=value.words,
                writes=(UnitState.SPONGE,),
                follows=(value.slot,),
            )
            self.instructions.append(instruction)
        self._end_input(hashed.domain, shifted=values[-1].leaves_bytes_over)

    def _end_input(self, domain: bytes, *, shifted: bool) -> None:
        last_word_in = self._shake.word_in(self._words_in, self._mode)
        first_word_out = self._shake.first_word_out(self._words_in, self._mode)
        instruction = Instruction(
            comment=f"end the input with {domain.hex()}" if domain else "end the input",
            engine=Engine.ABSORB,
            options=options(immediate=True, closes=True, domain=len(domain), shifted=shifted),
            cycles=self._absorbing_cycles(1),
            unit_latency=first_word_out - last_word_in - 1,
            immediate_byte=int.from_bytes(domain),
            writes=(UnitState.SPONGE,),
        )
        self.instructions.append(instruction)

    def _absorbing_cycles(self, words: int) -> int:
        """Count so many more words into the hash, and return the cycles that they take."""
        before = self._shake.word_in(self._words_in - 1, self._mode) if self._words_in else 0
        self._words_in += words
        return self._shake.word_in(self._words_in - 1, self._mode) - before

    def _squeezing_cycles(self, words: int) -> int:
        """Count so many more words out of the hash, and return the cycles that they take."""
        before = self._shake.word_out(self._words_out - 1, self._mode) if self._words_out else -1
        self._words_out += words
        return self._shake.word_out(self._words_out - 1, self._mode) - before

    def squeeze(self, name: str, *, slot: str) -> None:
        """Write the sponge's next output to a slot, as the value `name`."""
        comment = f"squeeze {name}"
        if slot != name:
            comment += f" into the slot of {slot}"
        ragged = self._recipe.sizes[name] % WORD_BYTES != 0
        self._squeeze(comment, slot, options(from_sponge=True, ragged=ragged), outcome=slot)

    def compare_squeezed(self, comparison: Compare) -> None:
        """Compare the sponge's next output with a received value, and store nothing."""
        slot = comparison.received
        flags = options(from_sponge=True, compare=True)
        self._squeeze(f"squeeze {slot} and compare it", slot, flags, outcome=comparison.verdict)
        self._read(
            f"read {slot} for that", slot, options(compare=True), follows=(comparison.verdict,)
        )

    def _squeeze(self, comment: str, slot: str, flags: dict[Option, int], *, outcome: str) -> None:
        instruction = Instruction(
            comment=comment,
            engine=Engine.STORE,
            options=flags,
            cycles=self._squeezing_cycles(self._words(slot)),
            slot=slot,
            words=self._words(slot),
            writes=(outcome,),
            awaits={UnitState.SPONGE: _ALL_OF_IT},
        )
        self.instructions.append(instruction)

    def clear(self, slot: str) -> None:
        """Fill a slot with zeros."""
        instruction = Instruction(
            comment=f"zero {slot}",
            engine=Engine.STORE,
            options={},
            cycles=self._words(slot),
            slot=slot,
            words=self._words(slot),
            writes=(slot,),
        )
        self.instructions.append(instruction)

    def sample(self, step: Sample) -> None:
        """Draw vectors from the sponge's output. They replace those that were drawn before."""
        job_index = self._units.sampler_jobs.index(step.job)
        timing = self._units.sampler.timing().jobs[job_index]
        # The sampler's own timing assumes that a word of the stream is ready in every cycle.
        delays = [
            self._shake.waiting_cycles(words, timing.word_cycles, self._mode)
            for words in timing.words_needed
        ]
        settled = timing.settled_if_late(delays)
        instruction = Instruction(
            comment=f"sample {', '.join(step.outputs)}",
            engine=Engine.SAMPLE,
            options=options(mode=job_index),
            # The sampler is set up while the sponge still works on its first block.
            cycles=round(settled[-1]) - SAMPLER_START_CYCLES,
            writes=(UnitState.POSITIONS,),
            awaits={UnitState.SPONGE: _ALL_OF_IT},
        )
        self.instructions.append(instruction)
        shares = [cycles / settled[-1] for cycles in settled]
        self._sampled = dict(zip(step.outputs, shares, strict=True))

    def load(self, name: str, *, slot: str, unit: int) -> None:
        """Load the value `name` from a slot as the dense operand of a multiplier."""
        flags = options(to_dense=True)
        self._read(
            f"load {name}",
            slot,
            flags,
            unit=unit,
            unit_latency=self._units.multiplier.timing().repeat_cycles,
            writes=(DENSE_OPERANDS[unit],),
        )

    def encode(self, message: str) -> None:
        """Give a message to the encoder, which keeps it until a product takes the codeword."""
        flags = options(add_code=True)
        self._read(f"encode {message}", message, flags, writes=(UnitState.CODEWORD,))

    def multiply(
        self, step: Multiply, *, unit: int, destination: Destination, slot: str, outcome: Resource
    ) -> None:
        """Multiply the loaded operand by a sampled vector, and add the step's other terms.

        A product that goes to the memory is written to `slot`. Any other has `slot` added to it.
        """
        addend = step.sparse_addend or step.sparse
        vectors = list(self._sampled)
        adds_operand = destination is not Destination.MEMORY
        flags = options(
            noise=step.weight != self._units.hqc.w,
            sparse=vectors.index(step.sparse),
            addend=vectors.index(addend),
            add_sparse=step.sparse_addend is not None,
            add_code=step.message is not None,
            add_operand=adds_operand,
            compare=destination is Destination.COMPARISON,
            decoder=destination is Destination.DECODER,
        )

        # The product starts as soon as its own vectors are sampled, even if others are to come.
        awaits: dict[Resource, float] = {
            DENSE_OPERANDS[unit]: _ALL_OF_IT,
            UnitState.POSITIONS: max(self._sampled[step.sparse], self._sampled[addend]),
        }
        if step.message:
            awaits[UnitState.CODEWORD] = _ALL_OF_IT

        timing = self._units.multiplier.timing()
        cycles = timing.issue_cycles(step.weight)
        if destination is Destination.DECODER:
            decoder = self._units.decoder.timing()
            cycles = max(cycles, timing.terms(step.weight) + decoder.input_cycles)

        instruction = Instruction(
            comment=f"multiply {step.formula}: {step.result} to the {destination.name.lower()}",
            engine=MULTIPLY_ENGINES[unit],
            options=flags,
            cycles=cycles,
            unit_latency=timing.latency - timing.repeat_cycles,  # Those count with the load.
            slot=slot,
            words=self._words(slot),
            writes=(outcome,),
            awaits=awaits,
        )
        self.instructions.append(instruction)
        if adds_operand:
            flags = options(add_operand=True)
            self._read(f"read {slot} for that", slot, flags, unit=unit, follows=(outcome,))

    def store_decoded(self, slot: str) -> None:
        """Write the decoder's message to a slot."""
        timing = self._units.decoder.timing()
        instruction = Instruction(
            comment=f"store the decoded {slot}",
            engine=Engine.STORE,
            options=options(decoder=True),
            cycles=timing.solver_cycles,
            unit_latency=timing.syndrome_latency + timing.output_latency,
            slot=slot,
            words=self._words(slot),
            writes=(slot,),
            awaits={UnitState.DECODER: _ALL_OF_IT},
        )
        self.instructions.append(instruction)

    def _read(
        self,
        comment: str,
        slot: str,
        flags: dict[Option, int],
        *,
        unit: int = 0,
        unit_latency: int = 0,
        writes: tuple[Resource, ...] = (),
        needs: tuple[Resource, ...] = (),
        follows: tuple[Resource, ...] = (),
    ) -> None:
        instruction = Instruction(
            comment=comment,
            engine=READ_ENGINES[unit],
            options=flags,
            cycles=self._words(slot),
            unit_latency=unit_latency,
            slot=slot,
            words=self._words(slot),
            writes=writes,
            needs=needs,
            follows=(slot, *follows),
        )
        self.instructions.append(instruction)

    def _words(self, slot: str) -> int:
        return ceil_div(self._recipe.sizes[slot], WORD_BYTES)
