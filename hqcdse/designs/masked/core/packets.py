"""The packets of a masked core: a seed after the command word, and each secret field twice."""

from collections.abc import Sequence

from hqcdse.base.bench import words
from hqcdse.designs.masked.sharing import Sharing
from hqcdse.schemes.model import Kem
from hqcdse.vectors import packets
from hqcdse.vectors.packets import ALL_COMMANDS

SEED_FIELD = "mask_seed"
SEED_BYTES = 32

# By their names, or by those of the values that they are made of.
_PUBLIC_FIELDS = (("pk",), ("ct",), ("u", "v", "salt"))
_COMMAND_NAMES = {code: name for name, code in ALL_COMMANDS.items()}
_CODE_MASK = 0xFF


def is_shared(field: Sequence[str]) -> bool:
    """Say whether the field that is made of these values crosses the ports as two shares."""
    return tuple(field) not in _PUBLIC_FIELDS


def masked_layout(kem: Kem, command: str) -> tuple[dict[str, int], dict[str, int]]:
    """Return the length in bytes of each field of the request, and of each field of the reply."""
    given, returned = packets.layout(kem, command)
    seed = {SEED_FIELD: SEED_BYTES} if given else {}
    return seed | _with_shares(given), _with_shares(returned)


def _with_shares(sizes: dict[str, int]) -> dict[str, int]:
    fields: dict[str, int] = {}
    for name, size in sizes.items():
        if is_shared([name]):
            fields |= {f"{name}_share0": size, f"{name}_share1": size}
        else:
            fields[name] = size
    return fields


def add_packet(kem: Kem, sharing: Sharing, request: Sequence[int]) -> None:
    """Lay out a plain request. One that is too short or too long stays so."""
    sharing.add_public(1)
    words_left = len(request) - 1
    given, _ = packets.layout(kem, _COMMAND_NAMES.get(request[0] & _CODE_MASK, ""))
    if given and words_left:
        sharing.add_seed()
    for name, size in given.items():
        live_bits = words(b"\xff" * size)[:words_left]
        words_left -= len(live_bits)
        if is_shared([name]):
            sharing.add_shared(live_bits)
        else:
            sharing.add_public(len(live_bits))
    sharing.add_public(words_left)
