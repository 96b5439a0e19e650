"""Turns an exchange into the packets of a core that has the ports of `hqc_kem`."""

from hqcdse.base.bench import words
from hqcdse.schemes.model import Kem, Values
from hqcdse.vectors.exchange import OUTPUTS, Exchange, input_names

# The first word of a request.
COMMANDS = {"keygen": 1, "encaps": 2, "decaps": 3}
# These come with the parameters `key_slots` and `self_test`.
ALL_COMMANDS = COMMANDS | {
    "keygen_slot": 4,
    "load_key": 5,
    "decaps_slot": 6,
    "zeroise": 7,
    "self_test": 8,
}
SLOT_SHIFT = 8  # The command word's second byte names the slot.

# The bits of the status word, which ends a reply.
REJECTED = 1  # The ciphertext was rejected, in a revision whose rejection is explicit.
OUTRUN = 2  # A sampler dropped more candidates than its fixed time allows for.
MALFORMED = 4  # An unknown command, an empty or unbuilt slot, or a request of the wrong length.
SELF_TEST_FAILED = 8


def layout(kem: Kem, command: str) -> tuple[dict[str, int], dict[str, int]]:
    """Return the length in bytes of each field of the request, and of each field of the reply."""
    given, returned = _fields(kem, command)
    return {name: kem.sizes[name] for name in given}, {name: kem.sizes[name] for name in returned}


def _fields(kem: Kem, command: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    match command:
        case "keygen" | "encaps" | "decaps":
            return input_names(kem, command), OUTPUTS[command]
        case "keygen_slot":
            return input_names(kem, "keygen"), ("pk",)
        case "load_key":
            return ("sk",), ()
        case "decaps_slot":
            return ("ct",), ("ss",)
    return (), ()


def command_word(command: str, slot: int = 0) -> int:
    """Return the first word of a request."""
    return ALL_COMMANDS[command] | slot << SLOT_SHIFT


def command_request(kem: Kem, command: str, values: Values, slot: int = 0) -> list[int]:
    """Return the request of any command, whose fields are among `values`."""
    given, _ = _fields(kem, command)
    return [command_word(command, slot), *_field_words({name: values[name] for name in given})]


def slot_packets(exchange: Exchange, command: str, slot: int) -> tuple[list[int], list[int]]:
    """Return the request of a command with a key slot, and its reply without the status word."""
    _, returned = _fields(exchange.kem, command)
    outputs = _field_words({name: exchange.values[name] for name in returned})
    return command_request(exchange.kem, command, exchange.values, slot), outputs


def request(exchange: Exchange) -> list[int]:
    """Return the command word, followed by the words of the inputs."""
    return [COMMANDS[exchange.operation], *_field_words(exchange.inputs)]


def reply(exchange: Exchange, outrun: bool = False) -> list[int]:
    """Return the words of the outputs, followed by the status word."""
    return [*_field_words(exchange.outputs), status(exchange, outrun)]


def status(exchange: Exchange, outrun: bool = False) -> int:
    """Return the status word. It never reveals an implicit rejection."""
    word = 0
    if exchange.rejected_explicitly:
        word |= REJECTED
    if outrun:
        word |= OUTRUN
    return word


def _field_words(fields: Values) -> list[int]:
    """Start each field in a new word."""
    return [word for value in fields.values() for word in words(value)]
