"""Messages for the sponge, and the output that `hashlib` gives for them."""

import hashlib
from random import Random

from hqcdse.base.bench import Case, under_pressure, words
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import TIMED_GROUP
from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.shake.contract import MODES, RATE_WORDS
from hqcdse.designs.secret_inputs import input_test

_SEED_BYTES = 40
_BLOCK_BYTES = RATE_WORDS["shake_256"] * WORD_BYTES
# SHAKE256 is squeezed one word into its second block.
_OUTPUT_BYTES = {"shake_256": _BLOCK_BYTES + WORD_BYTES, "sha3_256": 32, "sha3_512": 64}

# The fields of the wrapper's header word, above the mode.
TAIL_BYTES_SHIFT = 8
_OUTPUT_WORDS_SHIFT = 32


def shake_cases() -> list[Case]:
    """Return the timed cases, then messages that end at and near the end of a word or a block."""
    random = Random(0)

    # Deshpande et al. time a 40-byte seed in and one block out.
    seeds = [random.randbytes(_SEED_BYTES), random.randbytes(_SEED_BYTES)]
    seeds += [bytes(_SEED_BYTES), b"\xff" * _SEED_BYTES]
    timed = [hash_case(seed, output_bytes=_BLOCK_BYTES, group=TIMED_GROUP) for seed in seeds]

    corners = []
    to_stall = []
    for mode in MODES:
        rate = RATE_WORDS[mode] * WORD_BYTES
        for length in (0, rate - WORD_BYTES, rate - 1, rate, rate + 1, 2 * rate + 2):
            case = hash_case(random.randbytes(length), mode=mode, output_bytes=_OUTPUT_BYTES[mode])
            corners.append(case)
            if length in (rate - 1, 2 * rate + 2):
                to_stall.append(case)

    # The corners have last words of 0, 1, 2 and 7 bytes. These have the other lengths.
    tails = [hash_case(random.randbytes(length), output_bytes=WORD_BYTES) for length in range(3, 7)]
    long = hash_case(random.randbytes(300), output_bytes=3 * _BLOCK_BYTES + WORD_BYTES)
    return [*timed, *corners, *tails, long, *under_pressure([long, *to_stall])]


def shake_leakage_test() -> LeakageTest:
    """Return the test of a secret seed, which is squeezed into a second block."""
    random = Random(0)
    return input_test(
        "SHAKE256 of one seed against random ones",
        lambda: hash_case(random.randbytes(_SEED_BYTES), output_bytes=_OUTPUT_BYTES["shake_256"]),
    )


def message_words(message: bytes) -> list[int]:
    """Pack a message. The last word has 0 to 7 of its bytes, then ones that must be ignored."""
    filler_bytes = WORD_BYTES - len(message) % WORD_BYTES
    return words(message + b"\xff" * filler_bytes)


def hash_case(
    message: bytes, *, output_bytes: int, mode: str = "shake_256", group: str | None = None
) -> Case:
    """Return the case that hashes one message."""
    if mode == "shake_256":
        digest = hashlib.shake_256(message).digest(output_bytes)
    else:
        digest = hashlib.new(mode, message).digest()
    header = MODES.index(mode)
    header |= (len(message) % WORD_BYTES) << TAIL_BYTES_SHIFT
    header |= (output_bytes // WORD_BYTES) << _OUTPUT_WORDS_SHIFT
    return Case(
        name=f"{mode}, {len(message)} bytes in, {output_bytes} out",
        request=[header, *message_words(message)],
        reply=words(digest),
        group=group,
    )
