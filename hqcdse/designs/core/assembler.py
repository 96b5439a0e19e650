"""Writes the core's instructions, one method for each thing that an engine can do.

A region is a named range of words in the core's memory. Every value starts on a word there,
although a field of a packet, or the input of a hash, joins its values with no gaps.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.sampler.timing import START_CYCLES as SAMPLER_START_CYCLES
from hqcdse.designs.blocks.shake.contract import MODES
from hqcdse.designs.core.hash_progress import HashProgress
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
from hqcdse.designs.core.memory_map import REJECTION_REGION
from hqcdse.designs.core.units import Units
from hqcdse.designs.recipe.kem import shake_xof
from hqcdse.designs.recipe.recipe import Recipe
from hqcdse.designs.recipe.steps import Compare, Multiply, Sample
from hqcdse.schemes.hqc.revisions import Hash

_ALL_OF_IT = 1.0  # A share of a writer's work.


class Destination(Enum):
    """Where a product goes."""

    MEMORY = auto()
    COMPARISON = auto()
    DECODER = auto()


@dataclass(frozen=True, kw_only=True)
class PackedValue:
    """One value as a part of a field, or of the input of a hash."""

    region: str
    words: int
    ragged: bool  # Its last word is not full.
    shifted: bool  # It comes after a ragged value, and so does not start on a word.

    @property
    def leaves_bytes_over(self) -> bool:
        """Whether a part of a word is still to be passed on after this value."""
        return self.ragged or self.shifted


def status_instruction(*, after: Iterable[Resource] = ()) -> Instruction:
    """Return the instruction that ends every reply. It waits until `after` has been written."""
    return Instruction(
        comment="send the status",
        engine=Engine.READ0,
        options=options(to_output=True, immediate=True, closes=True),
        cycles=1,
        # The status tells whether the sampler took extra time.
        needs=(UnitState.POSITIONS, *after),
    )


class Assembler:
    """Collects the `instructions` of one operation, in an order in which they could run singly."""

    def __init__(self, units: Units, recipe: Recipe) -> None:
        self.instructions: list[Instruction] = []
        self._units = units
        self._recipe = recipe
        self._hash = HashProgress(units.shake_timing, MODES[0])  # The hash under way.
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
            values.append(
                PackedValue(region=piece.name, words=words, ragged=ragged, shifted=shifted)
            )
            shifted = shifted or ragged
        return values

    def receive(self, value: PackedValue, *, ends_packet: bool) -> None:
        """Write a value of the input packet to its region."""
        instruction = Instruction(
            comment=f"receive {value.region}",
            engine=Engine.RECEIVE,
            options=options(ragged=value.ragged, shifted=value.shifted, closes=ends_packet),
            cycles=value.words,
            region=value.region,
            words=value.words,
            writes=(value.region, UnitState.PACKET),
        )
        self._add(instruction)

    def send(self, value: PackedValue, *, ends_field: bool) -> None:
        """Send a value, but only after the input packet has proved to have the right length."""
        flags = options(to_output=True, ragged=value.ragged, shifted=value.shifted)
        self._read(f"send {value.region}", value.region, flags, needs=(UnitState.PACKET,))
        if ends_field and value.leaves_bytes_over:
            last_bytes = Instruction(
                comment="send the field's last bytes",
                engine=Engine.READ0,
                options=options(to_output=True, immediate=True, shifted=True),
                cycles=1,
            )
            self._add(last_bytes)

    def send_by_verdict(self, secret: str, verdicts: Sequence[str]) -> None:
        """Send the secret, or the rejection value if any comparison has found a difference."""
        words = 2 * self._words(secret)  # It reads both.
        instruction = Instruction(
            comment=f"send {secret}, or the rejection value",
            engine=Engine.READ0,
            options=options(to_output=True, by_verdict=True),
            cycles=words,
            region=secret,
            words=words,
            needs=(UnitState.PACKET, secret, REJECTION_REGION, *verdicts),
        )
        self._add(instruction)

    def absorb(self, hashed: Hash) -> None:
        """Start a hash, and absorb all of its input."""
        self._hash = HashProgress(self._units.shake_timing, hashed.function)
        opening = options(opens=True, mode=MODES.index(hashed.function))
        values = self.packed(hashed.inputs)
        for index, value in enumerate(values):
            comment = f"absorb {value.region}"
            flags = options(ragged=value.ragged, shifted=value.shifted)
            if index == 0:
                comment += f" into a new {hashed.function}"
                flags = opening | flags
            instruction = Instruction(
                comment=comment,
                engine=Engine.ABSORB,
                options=flags,
                cycles=self._hash.absorb(value.words - value.ragged),
                region=value.region,
                words=value.words,
                writes=(UnitState.SPONGE,),
                follows=(value.region,),
            )
            self._add(instruction)
        if values:
            self._end_input(hashed.domain, options(shifted=values[-1].leaves_bytes_over))
        else:
            self._end_input(hashed.domain, opening)

    def _end_input(self, domain: bytes, flags: dict[Option, int]) -> None:
        latency = self._hash.closing_latency()
        instruction = Instruction(
            comment=f"end the input with {domain.hex()}" if domain else "end the input",
            engine=Engine.ABSORB,
            options=options(immediate=True, closes=True, domain=len(domain)) | flags,
            cycles=self._hash.absorb(1),
            unit_latency=latency,
            immediate_byte=int.from_bytes(domain),
            writes=(UnitState.SPONGE,),
        )
        self._add(instruction)

    def squeeze(self, name: str, *, region: str, from_word: int = 0) -> None:
        """Write the sponge's next output to a region, as the value `name` or as its end."""
        comment = f"squeeze {name}"
        if from_word:
            comment += f" from its word {from_word} on"
        if region != name:
            comment += f" into the region of {region}"
        # A vector's padding bits must be cleared even if its bytes fill its last word.
        is_vector = self._recipe.sizes[name] == self._units.hqc.ring.bytes
        flags = options(from_sponge=True, ragged=is_vector)
        self._squeeze(comment, region, flags, outcome=region, from_word=from_word)

    def compare_squeezed(self, comparison: Compare) -> None:
        """Compare the sponge's next output with a received value, and store nothing."""
        region = comparison.received
        flags = options(from_sponge=True, compare=True)
        self._squeeze(f"squeeze {region} and compare it", region, flags, outcome=comparison.verdict)
        self._read(
            f"read {region} for that", region, options(compare=True), follows=(comparison.verdict,)
        )

    def _squeeze(
        self,
        comment: str,
        region: str,
        flags: dict[Option, int],
        *,
        outcome: str,
        from_word: int = 0,
    ) -> None:
        words = self._words(region) - from_word
        instruction = Instruction(
            comment=comment,
            engine=Engine.STORE,
            options=flags,
            cycles=self._hash.squeeze(words),
            region=region,
            first_word=from_word,
            words=words,
            writes=(outcome,),
            awaits={UnitState.SPONGE: _ALL_OF_IT},
        )
        self._add(instruction)

    def clear(self, region: str) -> None:
        """Fill a region with zeros."""
        instruction = Instruction(
            comment=f"zero {region}",
            engine=Engine.STORE,
            options={},
            cycles=self._words(region),
            region=region,
            words=self._words(region),
            writes=(region,),
        )
        self._add(instruction)

    def sample(self, step: Sample) -> None:
        """Draw vectors from the XOF of a seed. They replace those that were drawn before."""
        self.absorb(shake_xof(self._units.hqc, step.seed))
        job_index = self._units.sampler_jobs.index(step.job)
        timing = self._units.sampler_timing.jobs[job_index]
        # The sampler's own timing assumes that a word of the stream is ready in every cycle.
        delays = [
            self._hash.waiting_cycles(words, timing.word_cycles) for words in timing.words_needed
        ]
        settled = timing.settled_if_late(delays)
        instruction = Instruction(
            comment=f"sample {', '.join(step.outputs)}",
            engine=Engine.SAMPLE,
            options=options(mode=job_index, kept_y=not self._recipe.kept.isdisjoint(step.outputs)),
            # The sampler is set up while the sponge still works on its first block.
            cycles=round(settled[-1]) - SAMPLER_START_CYCLES,
            writes=(UnitState.POSITIONS,),
            awaits={UnitState.SPONGE: _ALL_OF_IT},
        )
        self._add(instruction)
        shares = [cycles / settled[-1] for cycles in settled]
        self._sampled = dict(zip(step.outputs, shares, strict=True))

    def load(self, name: str, *, region: str, unit: int) -> None:
        """Load the value `name` from a region as the dense operand of a multiplier."""
        flags = options(to_dense=True)
        self._read(
            f"load {name}",
            region,
            flags,
            unit=unit,
            unit_latency=self._units.multiplier_timing.repeat_cycles,
            writes=(DENSE_OPERANDS[unit],),
        )

    def encode(self, message: str) -> None:
        """Give a message to the encoder, which keeps it until a product takes the codeword."""
        flags = options(add_code=True)
        self._read(f"encode {message}", message, flags, writes=(UnitState.CODEWORD,))

    def multiply(
        self, step: Multiply, *, unit: int, destination: Destination, region: str, outcome: Resource
    ) -> None:
        """Multiply the loaded operand by a sampled vector, and add the step's other terms.

        A product that goes to the memory is written to `region`. Any other has that added to it.
        """
        adds_operand = destination is not Destination.MEMORY
        kept_y = step.sparse in self._recipe.kept
        vectors = list(self._sampled)
        flags = options(
            noise=step.weight != self._units.hqc.w,
            kept_y=kept_y,
            sparse=0 if kept_y else vectors.index(step.sparse),
            addend=vectors.index(step.sparse_addend) if step.sparse_addend else 0,
            add_sparse=step.sparse_addend is not None,
            add_code=step.message is not None,
            add_operand=adds_operand,
            compare=destination is Destination.COMPARISON,
            decoder=destination is Destination.DECODER,
        )

        awaits: dict[Resource, float] = {DENSE_OPERANDS[unit]: _ALL_OF_IT}
        needs: tuple[Resource, ...] = ()
        if kept_y:
            needs = (UnitState.POSITIONS,)
        else:
            # The product starts as soon as its own vectors are sampled, even if others are to come.
            last_vector = max(flags.get(Option.SPARSE, 0), flags.get(Option.ADDEND, 0))
            awaits[UnitState.POSITIONS] = self._sampled[vectors[last_vector]]
        if step.message:
            awaits[UnitState.CODEWORD] = _ALL_OF_IT

        timing = self._units.multiplier_timing
        cycles = timing.issue_cycles(step.weight)
        if destination is Destination.DECODER:
            decoder = self._units.decoder_timing
            cycles = max(cycles, timing.terms(step.weight) + decoder.input_cycles)

        instruction = Instruction(
            comment=f"multiply {step.formula}: {step.result} to the {destination.name.lower()}",
            engine=MULTIPLY_ENGINES[unit],
            options=flags,
            cycles=cycles,
            unit_latency=timing.latency - timing.repeat_cycles,  # Those count with the load.
            region=region,
            words=self._words(region),
            writes=(outcome,),
            needs=needs,
            awaits=awaits,
        )
        self._add(instruction)
        if adds_operand:
            flags = options(add_operand=True)
            self._read(f"read {region} for that", region, flags, unit=unit, follows=(outcome,))

    def store_decoded(self, region: str) -> None:
        """Write the decoder's message to a region."""
        timing = self._units.decoder_timing
        instruction = Instruction(
            comment=f"store the decoded {region}",
            engine=Engine.STORE,
            options=options(decoder=True),
            cycles=timing.solver_cycles,
            unit_latency=timing.syndrome_latency + timing.output_latency,
            region=region,
            words=self._words(region),
            writes=(region,),
            awaits={UnitState.DECODER: _ALL_OF_IT},
        )
        self._add(instruction)

    def _read(
        self,
        comment: str,
        region: str,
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
            cycles=self._words(region),
            unit_latency=unit_latency,
            region=region,
            words=self._words(region),
            writes=writes,
            needs=needs,
            follows=(region, *follows),
        )
        self._add(instruction)

    def _add(self, instruction: Instruction) -> None:
        if instruction.region in self._recipe.kept:
            flags = {**instruction.options, **options(in_slot=True)}
            instruction = replace(instruction, options=flags)
        self.instructions.append(instruction)

    def _words(self, region: str) -> int:
        return ceil_div(self._recipe.sizes[region], WORD_BYTES)
