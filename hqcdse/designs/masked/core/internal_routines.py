"""The small routines that only the masked core's self-test calls."""

from hqcdse.designs.blocks.contract import WORD_BYTES
from hqcdse.designs.blocks.shake.contract import MODES
from hqcdse.designs.core.self_test import Filling
from hqcdse.designs.masked.core.lowering import PUBLIC_VALUES, STATUS_WORD
from hqcdse.designs.masked.core.moves import Move, Place, Sink, Source, Starts
from hqcdse.schemes.hqc.params import Params


def filling_routine(hqc: Params, filling: Filling) -> list[Move]:
    """Return the routine that overwrites values with the hash of a constant."""
    absorb = Move(
        count=1,
        sink=Sink.SPONGE,
        starts=Starts.SPONGE,
        argument=MODES.index("shake_256"),
        literal=int.from_bytes(filling.seed),
        closes=True,
        bytes=len(filling.seed),
    )
    moves = [absorb]
    for overwrite in filling.overwrites:
        squeeze = Move(
            count=len(overwrite.span),
            source=Source.SPONGE,
            sink=Sink.PUBLIC if overwrite.name in PUBLIC_VALUES else Sink.MEMORY,
            write=Place(overwrite.name, offset=overwrite.span.start),
            trims=overwrite.name == "s",
        )
        moves.append(squeeze)
    for name in filling.cleared:
        moves.append(Move(count=hqc.sizes[name] // WORD_BYTES, sink=Sink.MEMORY, write=Place(name)))
    return [*moves, STATUS_WORD]


def message_routine(hqc: Params) -> list[Move]:
    """Return the routine that sends the decoded m, on which a rejection value does not depend."""
    return [Move(count=hqc.k // WORD_BYTES, read=Place("m"), sink=Sink.PORT), STATUS_WORD]
