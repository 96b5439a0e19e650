"""The packets that each core is verified on. Official records alone would pass most real bugs."""

from collections.abc import Iterator, Sequence

from hqcdse.base.bench import Case, under_pressure
from hqcdse.designs.blocks.sampler.unit import safe_acc_rej
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.vectors import packets, suite
from hqcdse.vectors.exchange import Exchange
from hqcdse.vectors.packets import ALL_COMMANDS, MALFORMED
from hqcdse.vectors.tags import Tag

_SHARE_BEFORE_A_CUT = 2 / 3  # By then several engines are at work.


def exchanges_for(hqc: Params, operations: Sequence[str], acc_rej: int | None) -> list[Exchange]:
    """Return the exchanges of the corner suite that a design with these operations must match."""
    # What a design decodes from noise need not be what the model decodes, so neither need the
    # candidates that it drops afterwards. That shows in the status if `acc_rej` is small.
    skips_noise = acc_rej is not None and acc_rej < safe_acc_rej(hqc)
    exchanges = []
    for exchange in suite.exchanges(Hqc.of(hqc)):
        if skips_noise and Tag.NOISE in exchange.tags:
            continue
        if exchange.operation in operations:
            exchanges.append(exchange)
    return exchanges


def kem_cases(hqc: Params, operations: Sequence[str], acc_rej: int | None) -> list[Case]:
    """Return the corner suite, then malformed packets, then some of both with random stalls."""
    corners = [as_case(exchange, acc_rej) for exchange in exchanges_for(hqc, operations, acc_rej)]

    first_record = [
        exchange
        for exchange in suite.exchanges(Hqc.of(hqc))
        if Tag.FIRST_KAT_RECORD in exchange.tags
    ]
    samples = []  # One good case of each operation that is built.
    malformed = []
    for exchange in first_record:
        if exchange.operation in operations:
            samples.append(as_case(exchange, acc_rej))
        else:
            name = f"{exchange.operation}, which is not built"
            malformed.append(refused(name, packets.request(exchange)))
    malformed += _unknown_commands(samples[0])
    for sample in samples:
        malformed += _wrong_lengths(sample)

    stalled = []
    for sample in samples:
        kept_words = round(_SHARE_BEFORE_A_CUT * len(sample.request))
        stalled += [refused(f"{sample.name}, cut off", sample.request[:kept_words]), sample]
    overlong_then_good = malformed[-2:]
    stalled += [*overlong_then_good, corners[-1], samples[0]]
    return corners + malformed + under_pressure(stalled)


def as_case(exchange: Exchange, acc_rej: int | None) -> Case:
    """Return an exchange as a request and its reply.

    The cases of one group must take equally long. One that outruns `acc_rej` takes longer, and so
    has a group to itself.
    """
    outrun = outruns(exchange, acc_rej)
    return Case(
        name=exchange.label,
        request=packets.request(exchange),
        reply=packets.reply(exchange, outrun),
        group=f"outrun in {exchange.label}" if outrun else exchange.operation,
    )


def outruns(exchange: Exchange, acc_rej: int | None, *, among: Sequence[str] | None = None) -> bool:
    """Tell whether a vector that is sampled by rejection drops more than `acc_rej` candidates.

    `among` names the vectors that count, if the command samples only some of the exchange's.
    """
    assert isinstance(exchange.kem, Hqc)
    revision = exchange.kem.params.revision
    by_rejection: list[str] = []
    if revision.key_sampler.rejects:
        by_rejection += revision.key_order
    if revision.noise_sampler.rejects:
        by_rejection += revision.noise_order
    if among is not None:
        by_rejection = [vector for vector in by_rejection if vector in among]
    allowed = acc_rej or 0
    return any(sum(exchange.drops(vector)) > allowed for vector in by_rejection)


def _unknown_commands(sample: Case) -> Iterator[Case]:
    command, *body = sample.request
    # A core that decoded only the low bits of the word would accept some of these.
    with_a_stray_bit = [command | 1 << bit for bit in (7, 8, 63)]
    for word in (0, len(ALL_COMMANDS) + 1, *with_a_stray_bit):
        yield refused(f"command {word:#x}", [word, *body[:8]])
    yield refused("an unknown command alone", [0xFF])


def _wrong_lengths(sample: Case) -> Iterator[Case]:
    request = sample.request
    yield refused(f"{sample.name}, the command alone", request[:1])
    yield refused(f"{sample.name}, one word short", request[:-1])
    yield refused(f"{sample.name}, one word long", [*request, 0])
    yield refused(f"{sample.name}, twice in one packet", [*request, *request])
    yield sample  # This shows that the refused packets have left nothing behind.


def refused(name: str, request: Sequence[int]) -> Case:
    """Return a case whose reply is the status word of a malformed packet."""
    return Case(name=name, request=request, reply=[MALFORMED])
