"""HQC-KEM (section 3.6). It is not constant-time: never protect real secrets with it."""

from collections.abc import Mapping
from dataclasses import dataclass

from hqcdse.schemes.hqc import pke
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.symmetric import digest
from hqcdse.schemes.model import KatGenerator, Kem, Rand, Trace, Values, joined


@dataclass(frozen=True, repr=False)
class Hqc(Kem):
    """HQC at one level, in one revision. It is not constant-time, and not for real secrets."""

    params: Params

    @staticmethod
    def of(p: Params) -> "Hqc":
        """Return the model that has these parameters."""
        return Hqc(
            scheme=f"hqc-{p.level}", name=p.name, level=p.level, revision=p.revision.date, params=p
        )

    @property
    def own_parameters(self) -> Mapping[str, int]:
        return {} if self.params.is_standard else self.params.set_values

    @property
    def kat_generator(self) -> KatGenerator:
        revision = self.params.revision
        return KatGenerator(revision.kat_generator, revision.kat_domain)

    @property
    def sizes(self) -> Mapping[str, int]:
        return self.params.sizes

    @property
    def parts(self) -> Mapping[str, tuple[str, ...]]:
        revision = self.params.revision
        return {"pk": ("seed_ek", "s"), "sk": revision.secret_key, "ct": revision.ciphertext}

    @property
    def draws(self) -> Mapping[str, tuple[str, ...]]:
        revision = self.params.revision
        return {"keygen": revision.key_draws, "encaps": revision.encaps_draws, "decaps": ()}

    @property
    def padded(self) -> Mapping[str, int]:
        return {"s": self.params.n, "u": self.params.n}

    def keygen(
        self, rand: Rand | None = None, *, trace: Trace | None = None
    ) -> tuple[bytes, bytes]:
        """Return pk and sk (HQC-KEM.Keygen)."""
        trace = {} if trace is None else trace
        drawn = self._draw("keygen", rand)
        key = self._expand_key(drawn, trace)
        return key["pk"], joined(key, self.params.revision.secret_key)

    def encaps(
        self, pk: bytes, rand: Rand | None = None, *, trace: Trace | None = None
    ) -> tuple[bytes, bytes]:
        """Return ct and ss (HQC-KEM.Encaps)."""
        trace = {} if trace is None else trace
        pk = self._checked("pk", pk)
        drawn = self._draw("encaps", rand)
        values = self._encapsulate({"pk": pk} | drawn, trace)
        return joined(values, self.params.revision.ciphertext), values["ss"]

    def decaps(self, sk: bytes, ct: bytes, *, trace: Trace | None = None) -> bytes:
        """Return ss, or the rejection value if ct was not honestly made (HQC-KEM.Decaps)."""
        trace = {} if trace is None else trace
        p, revision = self.params, self.params.revision

        # Parse the key and the ciphertext. A key that is only a seed is generated again.
        key = self.split(self._checked("sk", sk), revision.secret_key)
        if "pk" not in key:
            key = self._expand_key(key, trace)
        trace.update(key)
        received = self.split(self._checked("ct", ct), revision.ciphertext)

        # m' = HQC-PKE.Decrypt(dkPKE, cPKE)
        m = pke.decrypt(p, key["seed_dk"], received["u"], received["v"], trace)

        # Encapsulate m' with the salt received. Every byte must agree, padding bits included.
        again = self._encapsulate(key | received | {"m": m}, trace)
        ct_again = joined(again, revision.ciphertext)
        rejected = ct_again != bytes(ct)

        if not rejected:
            ss = again["ss"]
        elif revision.rejection_hash:
            # Implicit rejection: J(H(ekKEM) || sigma || cKEM), over the bytes as received.
            ss = digest(revision.rejection_hash, again | received)
        else:
            ss = bytes(p.sizes["ss"])

        del trace["ss"]  # That was the re-encryption's. The result follows it in the trace.
        trace.update(ct_again=ct_again, ss_again=again["ss"], ss=ss, rejected=rejected)
        trace["return_code"] = revision.rejection_code if rejected else 0
        return ss

    def keys_from(self, sk: bytes) -> tuple[bytes, bytes]:
        """Generate the key pair again from the seeds that `sk` holds (HQC-KEM.Keygen)."""
        revision = self.params.revision
        stored = self.split(self._checked("sk", sk), revision.secret_key)
        if "pk" in stored:
            stored |= self.split(stored["pk"], ("seed_ek",))
        drawn = {name: stored[name] for name in revision.key_draws}
        key = self._expand_key(drawn, trace={})
        return key["pk"], joined(key, revision.secret_key)

    def _expand_key(self, drawn: Values, trace: Trace) -> Values:
        """Derive every part of the key pair from the randomness of HQC-KEM.Keygen."""
        p = self.params
        values = dict(drawn)
        # (seedPKE, sigma) come from XOF(seedKEM), and then (seedPKE.dk, seedPKE.ek) = I(seedPKE).
        # Revisions before 2025-08-22 draw the seeds directly, and have no such hashes.
        for recipe, outputs in p.key_hashes:
            values |= self.split(digest(recipe, values), outputs)
        trace.update(values)
        values["pk"] = pke.public_key(p, values["seed_dk"], values["seed_ek"], trace)
        trace["pk"] = values["pk"]
        return values

    def _encapsulate(self, given: Values, trace: Trace) -> Values:
        """Derive ss and every part of ct from pk, m and the salt, as HQC-KEM.Encaps does."""
        p, revision = self.params, self.params.revision
        values = dict(given)

        # (K, theta) = G(H(ekKEM) || m || salt). Before 2025-08-22, G gives only theta, and takes
        # pk itself, its first bytes or none of it.
        if revision.pk_prefix_bytes:
            values["pk_prefix"] = values["pk"][: revision.pk_prefix_bytes]
        if revision.pk_hash:
            values["H_pk"] = digest(revision.pk_hash, values)
        outputs = ("theta",) if revision.secret_hash else ("ss", "theta")
        values |= self.split(digest(revision.theta_hash, values), outputs)
        # In a decapsulation, u, v and d are still those received, which the trace does not show.
        trace.update({name: values[name] for name in values if name not in ("u", "v", "d")})

        # cPKE = HQC-PKE.Encrypt(ekKEM, m, theta)
        values["u"], values["v"] = pke.encrypt(p, values["pk"], values["m"], values["theta"], trace)

        # Older revisions send a hash d of the message, and hash the ciphertext into the secret.
        if revision.d_hash:
            values["d"] = digest(revision.d_hash, values)
        if revision.secret_hash:
            values["ss"] = digest(revision.secret_hash, values)
        trace.update(values)
        return values
