"""Turns a recipe into the masked core's instructions."""

from collections.abc import Sequence

from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.sampler.unit import SamplerJob
from hqcdse.designs.blocks.shake.contract import MODES
from hqcdse.designs.masked.core.moves import Move, Place, Sink, Source, Starts
from hqcdse.designs.masked.core.packets import is_shared
from hqcdse.designs.masked.sharing import SEED_WORDS
from hqcdse.designs.recipe.kem import shake_xof
from hqcdse.designs.recipe.recipe import Piece, Recipe
from hqcdse.designs.recipe.steps import (
    Choose,
    Decode,
    Digest,
    Expand,
    Multiply,
    Purpose,
    Sample,
    Step,
)
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.revisions import Hash

# These lie in the memory unmasked. Every other value is secret.
PUBLIC_VALUES = frozenset({"seed_ek", "h", "s", "H_pk", "salt", "u", "v"})

STATUS_WORD = Move(count=1, sink=Sink.PORT, closes=True)

_CODEWORD = "codeword"  # of the message; in a decapsulation, XORed with the received v


def lowered(hqc: Params, recipe: Recipe, jobs: Sequence[SamplerJob]) -> list[Move]:
    """Return the routine of one command. `jobs` are those that the sampler is built for."""
    routine = _Routine(hqc, recipe, jobs)
    routine.receive()
    routine.run(Purpose.DERIVE_SEEDS, Purpose.SAMPLE_KEY)
    if recipe.steps_for(Purpose.COMPUTE_S):
        routine.run(Purpose.EXPAND_H)
    routine.multiply(Purpose.COMPUTE_S, meanwhile=())
    routine.multiply(Purpose.REMOVE_MASK, meanwhile=(Purpose.HASH_PK,))
    routine.run(Purpose.DECODE, Purpose.DERIVE_THETA, Purpose.SAMPLE_NOISE)
    # v comes first, because it does not need h.
    routine.multiply(Purpose.COMPUTE_V, meanwhile=(Purpose.EXPAND_H,))
    routine.multiply(Purpose.COMPUTE_U, meanwhile=(Purpose.DERIVE_REJECTION,))
    routine.run(Purpose.CHOOSE_SECRET)
    routine.send()
    recipe.check_order(routine.steps_done)
    return routine.moves


class _Routine:
    """Collects the instructions of one recipe."""

    def __init__(self, hqc: Params, recipe: Recipe, jobs: Sequence[SamplerJob]) -> None:
        self._hqc = hqc
        self._recipe = recipe
        self._jobs = jobs
        self.moves: list[Move] = []
        self.steps_done: list[Step] = []

    def receive(self) -> None:
        """Take the seed and the inputs, and give each secret that was there before a new mask."""
        self.moves.append(Move(count=SEED_WORDS, source=Source.PORT, sink=Sink.SEED))
        fields = self._recipe.input_fields
        for field in fields:
            shares = (0, 1) if is_shared(field) else (0,)
            for share in shares:
                closes = field is fields[-1] and share == shares[-1]
                self._receive_field(self._recipe.pieces(field), share, closes=closes)

        for name in sorted(self._recipe.given - PUBLIC_VALUES):
            self._store(Source.RANDOM, name, plus=name)

    def _receive_field(self, pieces: list[Piece], share: int, *, closes: bool) -> None:
        """The second share is added to the first. For a public value, that unmasks it."""
        shifted = False
        for piece in pieces:
            place = self._place(piece.name)
            ragged = piece.size % WORD_BYTES != 0
            move = Move(
                count=self._words(piece.name),
                source=Source.PORT,
                read=place if share else None,
                sink=Sink.MEMORY,
                write=place,
                second_share=share == 1 and piece.name not in PUBLIC_VALUES,
                ragged=ragged,
                shifted=shifted,
                closes=closes and piece is pieces[-1],
            )
            self.moves.append(move)
            shifted = shifted or ragged

    def send(self) -> None:
        """Send each output, as two shares if it is secret, and then the status word."""
        for field in self._recipe.output_fields:
            for second_share in (False, True) if is_shared(field) else (False,):
                if self._join(field, Sink.PORT, second_share=second_share):
                    rest = Move(count=1, sink=Sink.PORT, shifted=True, second_share=second_share)
                    self.moves.append(rest)
        self.moves.append(STATUS_WORD)

    def run(self, *purposes: Purpose) -> None:
        """Do the steps of these purposes that are no products, unless they have been done."""
        for step in self._recipe.steps_for(*purposes):
            if step in self.steps_done:
                continue
            self.steps_done.append(step)
            match step:
                case Digest():
                    self._digest(step)
                case Expand():
                    self._absorb(shake_xof(self._hqc, step.seed))
                    self._store(Source.SPONGE, step.result)
                case Sample():
                    self._sample(step)
                case Decode():
                    self._store(Source.DECODER, step.result)
                case Choose():
                    self._choose(step)

    def multiply(self, purpose: Purpose, *, meanwhile: Sequence[Purpose]) -> None:
        """Do a product, if the recipe has it, and hash while the multiplier is at work."""
        steps = self._recipe.steps_for(purpose)
        if not steps:
            self.run(*meanwhile)
            return
        product = steps[0]
        assert isinstance(product, Multiply)
        comparison = self._recipe.comparison_of(product.result)
        addend = comparison.received if comparison else product.dense_addend

        self._load(product.sparse, Sink.POSITIONS, starts=Starts.MULTIPLIER)
        if product.sparse_addend:
            self._load(product.sparse_addend, Sink.ADDENDS)
        self._load(product.dense, Sink.DENSE)
        if product.message:
            self._load(product.message, Sink.ENCODER)
            self._store(Source.ENCODER, _CODEWORD, plus=addend)
            addend = _CODEWORD
        self.run(*meanwhile)

        if comparison or self._recipe.is_decoded(product.result):
            assert addend is not None
            move = Move(
                count=self._words(product.result),
                source=Source.PRODUCT,
                read=self._place(addend),
                sink=Sink.COMPARISON if comparison else Sink.DECODER,
            )
            self.moves.append(move)
        else:
            self._store(Source.PRODUCT, product.result, plus=addend)
        self.steps_done += steps

    def _digest(self, step: Digest) -> None:
        self._absorb(step.hash)
        for name in step.outputs:
            # The choice needs the rejection key only as its difference from the shared secret.
            self._store(Source.SPONGE, name, plus="ss" if name == "rejection" else None)

    def _sample(self, step: Sample) -> None:
        self._absorb(shake_xof(self._hqc, step.seed))
        for name in step.outputs:
            is_first = name == step.outputs[0]
            move = Move(
                count=self._words(name),
                source=Source.SAMPLER,
                sink=Sink.MEMORY,
                write=self._place(name),
                starts=Starts.SAMPLER if is_first else None,
                argument=self._jobs.index(step.job) if is_first else 0,
            )
            self.moves.append(move)

    def _choose(self, step: Choose) -> None:
        """Add the difference to the shared secret if the ciphertext is invalid, word by word."""
        assert step.rejection is not None
        for word in range(self._words(step.secret)):
            secret = Place(step.secret, offset=word)
            self.moves += [
                Move(count=1, read=Place(step.rejection, offset=word), sink=Sink.CHOICE),
                Move(count=1, source=Source.VERDICT, read=secret, sink=Sink.MEMORY, write=secret),
            ]

    def _absorb(self, hashed: Hash) -> None:
        shifted = self._join(hashed.inputs, Sink.SPONGE, mode=MODES.index(hashed.function))
        last_bytes = len(hashed.domain) + (self._hqc.ring.bytes % WORD_BYTES if shifted else 0)
        # The sponge's last word is never full, so a full one is followed by an empty one.
        is_full = last_bytes == WORD_BYTES
        ending = Move(
            count=1,
            sink=Sink.SPONGE,
            literal=int.from_bytes(hashed.domain),
            shifted=shifted,
            closes=not is_full,
            bytes=last_bytes % WORD_BYTES,
        )
        self.moves.append(ending)
        if is_full:
            self.moves.append(Move(count=1, sink=Sink.SPONGE, closes=True))

    def _join(
        self, names: Sequence[str], sink: Sink, *, mode: int = 0, second_share: bool = False
    ) -> bool:
        """Send values as one string of bytes, and say whether some are still held back."""
        shifted = False
        for index, piece in enumerate(self._recipe.pieces(names)):
            starts_sponge = sink is Sink.SPONGE and index == 0
            ragged = piece.size % WORD_BYTES != 0
            move = Move(
                count=self._words(piece.name),
                read=self._place(piece.name),
                sink=sink,
                starts=Starts.SPONGE if starts_sponge else None,
                argument=mode if starts_sponge else 0,
                second_share=second_share,
                ragged=ragged,
                shifted=shifted,
            )
            self.moves.append(move)
            shifted = shifted or ragged
        return shifted

    def _load(self, name: str, sink: Sink, *, starts: Starts | None = None) -> None:
        move = Move(count=self._words(name), read=self._place(name), sink=sink, starts=starts)
        self.moves.append(move)

    def _store(self, source: Source, name: str, *, plus: str | None = None) -> None:
        move = Move(
            count=self._words(name),
            source=source,
            read=self._place(plus) if plus else None,
            sink=Sink.PUBLIC if name in PUBLIC_VALUES else Sink.MEMORY,
            write=self._place(name),
            trims=name == "h",
        )
        self.moves.append(move)

    def _place(self, name: str) -> Place:
        return Place(name, in_slot=name in self._recipe.kept)

    def _words(self, name: str) -> int:
        """Return the words that a value takes in the memory. A position has a word to itself."""
        revision = self._hqc.revision
        if name in revision.key_order:
            return self._hqc.w
        if name in revision.noise_order:
            return self._hqc.wr
        return ceil_div(self._recipe.sizes["v" if name == _CODEWORD else name], WORD_BYTES)
