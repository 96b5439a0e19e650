"""The packets that verify the key slots, the zeroising and the self-test.

These commands leave state behind, so each case here depends on those before it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hqcdse.base.bench import Case, under_pressure, words
from hqcdse.designs.core.cases import exchanges_for, outruns, refused
from hqcdse.designs.core.commands import Commands
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.vectors import packets
from hqcdse.vectors.exchange import Exchange
from hqcdse.vectors.kat import official_exchanges
from hqcdse.vectors.packets import ALL_COMMANDS, COMMANDS, command_word


def further_cases(hqc: Params, commands: Commands, acc_rej: int | None) -> list[Case]:
    """Return the cases of the commands beyond the three operations, built or not."""
    built = {command.name for command in commands.built}
    cases = []
    for name in ALL_COMMANDS.keys() - built - COMMANDS.keys():
        given, _ = packets.layout(Hqc.of(hqc), name)
        zeros = [word for size in given.values() for word in words(bytes(size))]
        cases.append(refused(f"{name}, which is not built", [command_word(name), *zeros]))
    cases.sort(key=lambda case: case.name)

    for name in ("zeroise", "self_test"):
        if name in built:
            cases.append(refused(f"{name}, one word long", [command_word(name), 0]))
            cases.append(refused(f"{name}, with a slot", [command_word(name, slot=1)]))
    if commands.self_test:
        cases.append(_without_fields("self_test", "alone"))
    if commands.key_slots:
        cases += _SlotCases(hqc, commands, acc_rej).cases()
    return cases


def _without_fields(command: str, when: str) -> Case:
    return Case(f"{command}, {when}", [command_word(command)], [0], group=command)


class _SlotCases:
    """Writes the cases of a core that has key slots."""

    def __init__(self, hqc: Params, commands: Commands, acc_rej: int | None) -> None:
        self._hqc = hqc
        self._commands = commands
        self._acc_rej = acc_rej
        self._slots = range(commands.key_slots)
        # Each slot gets the key of an official record of its own.
        records = list(official_exchanges(Hqc.of(hqc), commands.key_slots))
        self._keygens = [each for each in records if each.operation == "keygen"]
        self._decapsulations = [each for each in records if each.operation == "decaps"]

    def cases(self) -> Iterator[Case]:
        """Yield all the cases, in order."""
        yield from self._all_empty("after a reset")
        yield from self._corners()
        yield from self._keys_outlast_other_commands()
        yield from self._malformed_packets()
        yield from under_pressure([*self._loads(), *self._uses("back to back")])
        yield _without_fields("zeroise", "with every slot full")
        yield from self._all_empty("after zeroise")
        yield _without_fields("zeroise", "with every slot empty")

    def _corners(self) -> Iterator[Case]:
        """Run the corner suite again, in each slot by turns."""
        loads = 0
        slot, loaded_key = 0, None
        for exchange in exchanges_for(self._hqc, self._commands.operations, self._acc_rej):
            if exchange.operation == "keygen":
                yield self._case("keygen_slot", exchange, slot)
                loaded_key = None
            elif exchange.operation == "decaps":
                if exchange.values["sk"] != loaded_key:
                    loads += 1
                    slot, loaded_key = loads % len(self._slots), exchange.values["sk"]
                    yield self._case("load_key", exchange, slot)
                yield self._case("decaps_slot", exchange, slot)

    def _keys_outlast_other_commands(self) -> Iterator[Case]:
        yield from self._loads()
        if self._commands.self_test:
            yield _without_fields("self_test", "with every slot full")
        last = self._decapsulations[-1]
        plain_reply = packets.reply(last, outruns(last, self._acc_rej))
        yield Case("decaps, with every slot full", packets.request(last), plain_reply)
        yield from self._uses("after other commands")

        if "keygen" in self._commands.operations:
            for slot in self._slots:
                yield self._case("keygen_slot", self._keygens[-1 - slot], slot)
            for slot in self._slots:
                yield self._case("decaps_slot", self._decapsulations[-1 - slot], slot, "generated")

    def _malformed_packets(self) -> Iterator[Case]:
        """A bad ciphertext packet keeps the key. A bad key packet empties its own slot alone."""
        load, use = self._loads()[0], self._uses("after a malformed packet")[0]
        yield from self._loads()
        for how, request in _spoiled(use.request):
            yield refused(f"decaps_slot, {how}", request)
        yield use

        fillers = [load]
        if "keygen" in self._commands.operations:
            fillers.append(self._case("keygen_slot", self._keygens[0], 0))
        for filler in fillers:
            for how, request in _spoiled(filler.request):
                yield load
                yield refused(f"{filler.name}, {how}", request)
                yield refused(f"decaps_slot, after that was {how}", use.request)
            for slot in (len(self._slots), 4, 255):
                word = filler.request[0] | slot << packets.SLOT_SHIFT
                yield refused(f"{filler.name}, but slot {slot}", [word, *filler.request[1:]])
        yield from self._uses("after another slot was emptied")[1:]

        yield load
        for slot in (len(self._slots), 4, 255):
            request = [command_word("decaps_slot", slot), *use.request[1:]]
            yield refused(f"decaps_slot, unbuilt slot {slot}", request)

    def _all_empty(self, when: str) -> list[Case]:
        return [refused(f"{use.name}, empty", use.request) for use in self._uses(when)]

    def _loads(self) -> list[Case]:
        return [self._case("load_key", self._decapsulations[slot], slot) for slot in self._slots]

    def _uses(self, when: str) -> list[Case]:
        return [
            self._case("decaps_slot", self._decapsulations[slot], slot, when)
            for slot in self._slots
        ]

    def _case(self, command: str, exchange: Exchange, slot: int, remark: str = "") -> Case:
        request, fields = packets.slot_packets(exchange, command, slot)
        revision = self._hqc.revision
        sampled = revision.noise_order if command == "decaps_slot" else revision.key_order
        outrun = outruns(exchange, self._acc_rej, among=sampled)
        if command == "load_key":
            exchange = replace(exchange, trace={})  # It knows nothing of the ciphertext's fate.
        name = ", ".join(filter(None, [f"{command} {slot}: {exchange.name}", remark]))
        return Case(
            name=name,
            request=request,
            reply=[*fields, packets.status(exchange, outrun)],
            group=f"outrun in {name}" if outrun else command,
        )


def _spoiled(request: Sequence[int]) -> Iterator[tuple[str, Sequence[int]]]:
    yield "the command alone", request[:1]
    yield "cut in half", request[: len(request) // 2]
    yield "one word short", request[:-1]
    yield "one word long", [*request, 0]
