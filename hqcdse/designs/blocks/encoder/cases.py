"""Messages for the encoder, and the codewords that the model gives for them."""

from random import Random

from hqcdse.base.bench import Case, under_pressure, words
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.designs.blocks.block import TIMED_GROUP
from hqcdse.designs.secret_inputs import input_test
from hqcdse.schemes.hqc.code import ConcatenatedCode

_SYMBOL_VALUES = 256
_CASES_TO_STALL = 3


def encoder_cases(code: ConcatenatedCode) -> list[Case]:
    """Return extreme messages, and messages that between them hold every symbol."""
    random = Random(0)
    k = code.outer.k
    messages = {
        "random": random.randbytes(k),
        "zeros": bytes(k),
        "ones": b"\xff" * k,
        "first bit": b"\x01" + bytes(k - 1),
        "last bit": bytes(k - 1) + b"\x80",
    }
    every_symbol = bytes(range(_SYMBOL_VALUES)) + random.randbytes(k)
    for first in range(0, _SYMBOL_VALUES, k):
        messages[f"symbols from {first}"] = every_symbol[first : first + k]

    cases = []
    for name, message in messages.items():
        codeword = words(code.encode(message))
        cases.append(Case(name=name, request=words(message), reply=codeword, group=TIMED_GROUP))
    return cases + under_pressure(cases[-_CASES_TO_STALL:])


def encoder_leakage_test(code: ConcatenatedCode) -> LeakageTest:
    """Return the test of the message."""
    random = Random(0)

    def random_case() -> Case:
        message = random.randbytes(code.outer.k)
        return Case(name="random", request=words(message), reply=words(code.encode(message)))

    return input_test("one message against random ones", random_case)
