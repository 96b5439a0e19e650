"""The self-test: its inputs, and the signature that the model's replies to them give.

The core stores no vectors. It draws the inputs from the SHAKE256 of one constant byte, runs its
own routines on them, and folds every word of their replies into one signature.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hqcdse.base.bench import words
from hqcdse.designs.blocks.block import ceil_div
from hqcdse.designs.blocks.contract import WORD_BITS, WORD_BYTES
from hqcdse.designs.core.cases import outruns
from hqcdse.designs.core.commands import (
    DRAW_INPUTS,
    SEND_MESSAGE,
    Commands,
    altering_routine,
    operations_run,
)
from hqcdse.designs.design import IllegalError
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.model import Values, joined
from hqcdse.vectors import packets
from hqcdse.vectors.exchange import Exchange, perform_with_draws

SIGNATURE_FEEDBACK = 0b11011  # x^64 = x^4 + x^3 + x + 1

_INPUT_SEED = b"\x00"
_ALTERING_SEEDS = [bytes([number]) for number in range(1, 256)]


@dataclass(frozen=True, kw_only=True)
class Overwrite:
    """Some words of one value, which are replaced by the next words of a hash."""

    name: str
    span: range  # of words


@dataclass(frozen=True, kw_only=True)
class Filling:
    """The work of a routine that overwrites values with the SHAKE256 of a constant."""

    seed: bytes
    overwrites: tuple[Overwrite, ...]
    cleared: tuple[str, ...] = ()  # values that it sets to zero besides


@dataclass(frozen=True, kw_only=True)
class SelfTest:
    """The self-test of one core, as the model has run it."""

    fillings: dict[str, Filling]  # by the names of their routines
    outcomes: list[Exchange | bytes]  # for each call, its exchange or else the bytes that it sends

    @staticmethod
    def of(hqc: Params, commands: Commands) -> "SelfTest":
        """Return the first self-test whose alterations have the effect that they are meant to."""
        for seed in _ALTERING_SEEDS:
            fillings = _fillings(hqc, commands, seed)
            test = SelfTest(fillings=fillings, outcomes=list(_rehearsal(hqc, commands, fillings)))
            if test._is_thorough(hqc):
                return test
        raise IllegalError(
            f"the self-test needs a ciphertext that has no symbol error until it is altered, "
            f"and {hqc.name} is too noisy for that"
        )

    def exchanges(self, operation: str) -> list[Exchange]:
        """Return the runs of one operation, in order."""
        exchanges = [outcome for outcome in self.outcomes if isinstance(outcome, Exchange)]
        return [exchange for exchange in exchanges if exchange.operation == operation]

    def expected_signature(self, acc_rej: int) -> int:
        """Return the signature of a core that has no fault."""
        replies: list[int] = []
        for outcome in self.outcomes:
            if isinstance(outcome, Exchange):
                replies += packets.reply(outcome, outruns(outcome, acc_rej))
            else:
                replies += [*words(outcome), 0]  # Every routine ends with a status word.
        return signature_of(replies)

    def _is_thorough(self, hqc: Params) -> bool:
        """Random words may happen to change nothing, or to decode to the right symbol."""
        altered = self.exchanges("decaps")[1:]
        if not altered:
            return True
        sent = self.exchanges("encaps")[0].values
        symbols = zip(altered[0].values["rm_decoded"], sent["rs_codeword"], strict=True)
        if sum(decoded != right for decoded, right in symbols) != hqc.code.outer.t:
            return False
        return all(each.rejected and each.values["m"] == sent["m"] for each in altered)


def _fillings(hqc: Params, commands: Commands, altering_seed: bytes) -> dict[str, Filling]:
    """Return the routines that draw the self-test's inputs and alter its ciphertext."""
    operations = operations_run(commands.operations, self_test=True)
    inputs = [name for operation in operations for name in Hqc.of(hqc).draws[operation]]
    if "keygen" not in operations:
        inputs += ["seed_ek", "s"]  # Any bits will do as a public key.
    drawn = tuple(Overwrite(name=name, span=range(_words_of(hqc, name))) for name in inputs)

    routines = {DRAW_INPUTS: Filling(seed=_INPUT_SEED, overwrites=drawn)}
    for part in commands.compared_parts:
        # Without m in the memory, only the decoder can bring it back.
        routines[altering_routine(part)] = Filling(
            seed=altering_seed, overwrites=(_alteration(hqc, part),), cleared=("m",)
        )
    return routines


def _alteration(hqc: Params, part: str) -> Overwrite:
    """Alter the end of a part, but only so much that the message can still be decoded."""
    end = _words_of(hqc, part)
    altered_words = 1
    if part == "v":
        # Its last symbols are those of the message. The decoder must correct all that it can.
        altered_words = hqc.code.outer.t * end // hqc.n1
    return Overwrite(name=part, span=range(end - altered_words, end))


def _words_of(hqc: Params, name: str) -> int:
    return ceil_div(hqc.sizes[name], WORD_BYTES)


def _rehearsal(
    hqc: Params, commands: Commands, fillings: dict[str, Filling]
) -> Iterator[Exchange | bytes]:
    kem = Hqc.of(hqc)
    memory: Values = {}
    for call in commands.testing_calls():
        if call.routine in fillings:
            _fill(hqc, memory, fillings[call.routine])
            yield b""
        elif call.routine == SEND_MESSAGE:
            yield memory["m"]
        else:
            given = dict(memory)
            for field in ("pk", "ct"):
                if memory.keys() >= set(kem.parts[field]):
                    given[field] = joined(memory, kem.parts[field])
            exchange = perform_with_draws(kem, call.routine, given)
            memory |= exchange.values
            yield exchange


def _fill(hqc: Params, memory: Values, filling: Filling) -> None:
    total_words = sum(len(overwrite.span) for overwrite in filling.overwrites)
    stream = hashlib.shake_256(filling.seed).digest(WORD_BYTES * total_words)
    for overwrite in filling.overwrites:
        size = hqc.sizes[overwrite.name]
        start, length = WORD_BYTES * overwrite.span.start, WORD_BYTES * len(overwrite.span)
        value = bytearray(memory.get(overwrite.name, b""))
        value[start:], stream = stream[:length], stream[length:]
        bits = Hqc.of(hqc).padded.get(overwrite.name, 8 * size)
        number = int.from_bytes(value, "little") % (1 << bits)
        memory[overwrite.name] = number.to_bytes(size, "little")
    for name in filling.cleared:
        memory[name] = bytes(hqc.sizes[name])


def signature_of(reply_words: Iterable[int]) -> int:
    """Fold words together as `hqc_sender` does."""
    signature = 0
    for word in reply_words:
        carry, shifted = divmod(signature << 1, 1 << WORD_BITS)
        signature = shifted ^ (SIGNATURE_FEEDBACK if carry else 0) ^ word
    return signature
