"""The leakage tests of a whole core.

Public inputs are distributed alike in both classes of a test, so only secrets can set them apart.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random

from hqcdse.base.leakage_test import Draw, Experiment, LeakageTest, Patch, difference, one_of
from hqcdse.designs.core.cases import as_case
from hqcdse.designs.secret_inputs import RANDOM_SECRETS
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.model import joined
from hqcdse.schemes.ring import from_bytes, to_bytes
from hqcdse.vectors import packets
from hqcdse.vectors.exchange import Exchange, decaps, encaps, keygen
from hqcdse.vectors.hqc.blocks import with_symbol_errors

# Any sum of this many random vectors may be u, so that no two traces have the same.
_SPANNING_VECTORS = 128
_VALID_CIPHERTEXTS = 64
_FLIPPED_BITS = 1024
_FEWEST_KEYS = 16


def kem_leakage_tests(
    hqc: Params, operations: Sequence[str], *, has_slots: bool, acc_rej: int | None
) -> Iterator[LeakageTest]:
    """Yield the tests of the operations that a core has."""
    tests = _Tests(hqc, acc_rej)
    if "decaps" in operations:
        yield tests.key()
        yield tests.oracle(Experiment.ORACLE, errors=0)
        yield tests.oracle(Experiment.NOISY_ORACLE, errors=hqc.code.outer.t)
        yield tests.verdict()
    if "encaps" in operations:
        yield tests.message()
    if "keygen" in operations:
        yield tests.keygen()
    if has_slots:
        yield tests.slot()


class _Tests:
    """Writes the tests of one parameter set, round one key and one ciphertext."""

    def __init__(self, hqc: Params, acc_rej: int | None) -> None:
        self._hqc = hqc
        self._kem = Hqc.of(hqc)
        self._acc_rej = acc_rej
        self._random = Random(0)

        # Whether a key's sampler drops a candidate is no secret, so it must not vary.
        keys = [keygen(self._kem, self._random.randbytes) for _ in range(RANDOM_SECRETS)]
        without_drops = [key for key in keys if not _drops_candidates(key, hqc)]
        self._drops_vary = len(without_drops) < _FEWEST_KEYS
        self._key, *self._other_keys = keys if self._drops_vary else without_drops

        self._sent = encaps(self._kem, self._key.values["pk"], self._random.randbytes)
        self._received = decaps(self._kem, self._key.values["sk"], self._sent.values["ct"])

    def key(self) -> LeakageTest:
        """Return the test of decapsulation with one secret key, against random ones."""
        case = as_case(self._received, self._acc_rej)
        others = [self._decaps_request(sk=sk) for sk in self._other_secret_keys]
        return LeakageTest(
            name=Experiment.KEY,
            meaning="decapsulation of one ciphertext, with one secret key against random ones",
            request=case.request,
            varied=[one_of(case.request, others)],
            reply=case.reply,
            pins_revealed=self._key_shows,
        )

    def slot(self) -> LeakageTest:
        """Return the key's test again, with the key loaded into a slot."""
        load, _ = packets.slot_packets(self._received, "load_key", 0)
        use, _ = packets.slot_packets(self._received, "decaps_slot", 0)
        others = [
            packets.command_request(self._kem, "load_key", {"sk": sk})
            for sk in self._other_secret_keys
        ]
        return LeakageTest(
            name=Experiment.SLOT,
            meaning="one secret key against random ones, loaded into a slot and then used",
            request=[*load, *use],
            packet_starts=[len(load)],
            varied=[one_of(load, others)],
            pins_revealed=self._key_shows,
        )

    def oracle(self, name: Experiment, *, errors: int) -> LeakageTest:
        """Return the test of chosen ciphertexts that decrypt to one message, against any."""
        code, ring, random = self._hqc.code, self._hqc.ring, self._random
        wrong_places = random.sample(range(self._hqc.n1), errors)
        symbol_errors = with_symbol_errors(bytes(self._hqc.n1), wrong_places, random)
        noise = from_bytes(code.inner.encode(symbol_errors))

        def hiding(message: bytes, u: int) -> list[int]:
            y = self._key.trace["y"]
            assert isinstance(y, list)
            v = from_bytes(code.encode(message)) ^ ring.multiply(u, y) ^ noise
            parts = {"u": to_bytes(u, ring.bytes), "v": to_bytes(v, self._hqc.sizes["v"])}
            return self._decaps_request(ct=self._ciphertext_with(parts))

        message = self._sent.values["m"]
        request = hiding(message, u=0)
        any_u: list[Draw] = [
            [{}, difference(request, hiding(message, random.getrandbits(ring.n)))]
            for _ in range(_SPANNING_VECTORS)
        ]
        others = [hiding(random.randbytes(len(message)), u=0) for _ in range(RANDOM_SECRETS)]
        return LeakageTest(
            name=name,
            meaning=f"random ciphertexts with {errors} symbol errors, which decrypt to one message "
            "against random ones",
            request=request,
            fixed=any_u,
            varied=[*any_u, one_of(request, others)],
        )

    def verdict(self) -> LeakageTest:
        """Return the test of valid ciphertexts, against the same ones with a bit flipped."""
        request = self._decaps_request()
        pk, ct = self._key.values["pk"], self._sent.values["ct"]
        valid = [self._kem.encaps(pk, self._random.randbytes)[0] for _ in range(_VALID_CIPHERTEXTS)]
        any_valid = one_of(request, [self._decaps_request(ct=each) for each in valid])

        def flip(bit: int) -> Patch:
            first_word = len(request) - (len(ct) + 7) // 8
            return {first_word + bit // 64: 1 << bit % 64}

        bits = self._random.sample(range(8 * len(ct)), _FLIPPED_BITS)
        return LeakageTest(
            name=Experiment.VERDICT,
            meaning="valid ciphertexts, against the same ones with a random bit flipped",
            request=request,
            fixed=[any_valid],
            varied=[any_valid, [flip(bit) for bit in bits]],
        )

    def message(self) -> LeakageTest:
        """Return the test of encapsulation with one message, against random ones."""
        case = as_case(self._sent, self._acc_rej)
        messages = [self._random.randbytes(self._hqc.k) for _ in range(RANDOM_SECRETS)]
        others = [
            packets.command_request(self._kem, "encaps", self._sent.values | {"m": message})
            for message in messages
        ]
        return LeakageTest(
            name=Experiment.MESSAGE,
            meaning="encapsulation to one public key, of one message against random ones",
            request=case.request,
            varied=[one_of(case.request, others)],
            reply=case.reply,
            pins_revealed=True,
        )

    def keygen(self) -> LeakageTest:
        """Return the test of key generation from one seed, against random ones."""
        case = as_case(self._key, self._acc_rej)
        return LeakageTest(
            name=Experiment.KEYGEN,
            meaning="key generation from one seed, against random ones",
            request=case.request,
            varied=[one_of(case.request, [packets.request(key) for key in self._other_keys])],
            reply=case.reply,
            pins_revealed=True,
        )

    @property
    def _key_shows(self) -> bool:
        """Whether decapsulation unmasks anything that differs between the keys."""
        return self._drops_vary or "pk" not in self._hqc.revision.secret_key

    @cached_property
    def _other_secret_keys(self) -> list[bytes]:
        """Other keys. If a secret key holds a public one, that stays: no core checks it."""
        public = {"pk": self._key.values["pk"]}
        parts = self._hqc.revision.secret_key
        return [joined(key.values | public, parts) for key in self._other_keys]

    def _ciphertext_with(self, parts: Mapping[str, bytes]) -> bytes:
        return joined({**self._sent.values, **parts}, self._hqc.revision.ciphertext)

    def _decaps_request(self, **changes: bytes) -> list[int]:
        return packets.command_request(self._kem, "decaps", self._received.values | changes)


def _drops_candidates(key: Exchange, hqc: Params) -> bool:
    revision = hqc.revision
    return revision.key_sampler.rejects and any(sum(key.drops(name)) for name in revision.key_order)
