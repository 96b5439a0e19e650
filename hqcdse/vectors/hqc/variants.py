"""Models of HQC that each make one mistake. One that reproduces a wrong answer explains it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from hqcdse.schemes.hqc import sampling
from hqcdse.schemes.hqc.code import ConcatenatedCode
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.hqc.reed_muller import ReedMuller
from hqcdse.schemes.hqc.revisions import REVISIONS, SamplingRule
from hqcdse.schemes.hqc.symmetric import ByteStream, digest
from hqcdse.schemes.model import Trace
from hqcdse.vectors.causes import Cause, Diagnosis, WrongValue
from hqcdse.vectors.exchange import Exchange
from hqcdse.vectors.hqc.faulty_samplers import FAULTY_SAMPLERS, SampleFunction

_PADDED_SIGMA_BYTES = 32

# The settings that an implementation may have taken from another revision.
_BORROWED_SETTINGS = {
    "xof_domain": Cause.XOF_DOMAIN,
    "key_sampler": Cause.KEY_SAMPLER,
    "noise_sampler": Cause.NOISE_SAMPLER,
    "rm_index_mask": Cause.REED_MULLER_BIT_ORDER,
}


@dataclass(frozen=True)
class _FaultyParams(Params):
    """These parameters bring another sampler or another Reed-Muller decoder with them."""

    sample: SampleFunction = field(default=sampling.fixed_weight, kw_only=True)
    last_tie_wins: bool = field(default=False, kw_only=True)

    def draw(self, sampler: SamplingRule, stream: ByteStream, weight: int) -> sampling.Draw:
        return self.sample(sampler, stream, self.n, weight)

    @cached_property
    def code(self) -> ConcatenatedCode:
        right_code = Params.of(self.level, self.revision.date).changed(**self.set_values).code
        if not self.last_tie_wins:
            return right_code
        return replace(right_code, inner=_LastTieWins(self.copies, self.revision.rm_index_mask))


class _LastTieWins(ReedMuller):
    """This decoder takes the last of equally high peaks, where the reference takes the first."""

    def _peaks(self, magnitudes: Any) -> Any:
        last_index = magnitudes.shape[1] - 1
        return last_index - magnitudes[:, ::-1].argmax(axis=1)


def with_last_tie(kem: Hqc) -> Hqc:
    """Return the model with a Reed-Muller decoder that breaks ties the wrong way."""
    return _with_fault(kem, last_tie_wins=True)


def variants(kem: Hqc) -> Iterator[tuple[Diagnosis, Hqc]]:
    """Yield each mistaken model, with the diagnosis that it stands for."""
    revision = kem.params.revision

    for setting in ("key_order", "noise_order"):
        right_order = getattr(revision, setting)
        for order in itertools.permutations(right_order):
            if order != right_order:
                diagnosis = Cause.SAMPLING_ORDER.diagnosis(
                    order=", ".join(order), right_order=", ".join(right_order)
                )
                yield diagnosis, _with_settings(kem, **{setting: order})

    if revision.xof == "shake":
        if revision.xof_alignment == 1:
            yield Cause.XOF_READS_ROUNDED.diagnosis(), _with_settings(kem, xof_alignment=8)
        else:
            yield Cause.XOF_READS_NOT_ROUNDED.diagnosis(), _with_settings(kem, xof_alignment=1)

    for cause, sample in FAULTY_SAMPLERS.items():
        yield cause.diagnosis(), _with_fault(kem, sample=sample)

    for setting, cause in _BORROWED_SETTINGS.items():
        last_revision_with = {getattr(other, setting): date for date, other in REVISIONS.items()}
        for value, date in last_revision_with.items():
            if value != getattr(revision, setting):
                yield cause.diagnosis(revision=date), _with_settings(kem, **{setting: value})

    rejection_hash = revision.rejection_hash
    if rejection_hash and "salt" in rejection_hash.inputs:
        inputs = tuple(name for name in rejection_hash.inputs if name != "salt")
        saltless = _with_settings(kem, rejection_hash=replace(rejection_hash, inputs=inputs))
        yield Cause.REJECTION_KEY_WITHOUT_SALT.diagnosis(), saltless


def wrong_secrets(exchange: Exchange) -> Iterator[WrongValue]:
    """Yield the shared secrets that a decapsulation gives if it decides or hashes wrongly."""
    kem = exchange.kem
    assert isinstance(kem, Hqc)
    revision = kem.params.revision
    zeros = bytes(kem.sizes["ss"])
    # The trace holds the parts of the re-encrypted ciphertext, not those of the one received.
    reencrypted = exchange.values
    received = reencrypted | kem.split(exchange.values["ct"], revision.ciphertext)

    if not exchange.rejected:
        rejection_hash = revision.rejection_hash
        rejection_key = digest(rejection_hash, received) if rejection_hash else zeros
        yield _likely_cause_of_rejection(kem, exchange).diagnosis(), rejection_key
        return
    if revision.secret_hash:
        yield Cause.ACCEPTS_ALTERED.diagnosis(), digest(revision.secret_hash, received)
    if revision.rejection_hash:
        wrong_key = digest(revision.rejection_hash, reencrypted)
        yield Cause.REJECTION_KEY_OF_REENCRYPTION.diagnosis(), wrong_key
        yield Cause.REJECTION_GIVES_ZEROS.diagnosis(), zeros

        k = kem.sizes["m"]
        partly_replaced = exchange.values["ss"][:k] + exchange.values["ss_again"][k:]
        yield Cause.SECRET_PARTLY_REPLACED.diagnosis(size=k), partly_replaced
        padded_sigma = received["sigma"].ljust(_PADDED_SIGMA_BYTES, b"\0")
        wrong_key = digest(revision.rejection_hash, received | {"sigma": padded_sigma})
        yield Cause.SIGMA_PADDED.diagnosis(), wrong_key


def wrong_block_outputs(kem: Hqc, field: str, values: Trace) -> Iterator[WrongValue]:
    """Yield the message that a Reed-Solomon decoder gives if it only passes its input on."""
    symbols = values.get("rm_decoded", values.get("received"))
    if field in ("message", "m") and isinstance(symbols, bytes):
        yield Cause.CORRECTS_NOTHING.diagnosis(), symbols[-kem.sizes["m"] :]


def design_notes(kem: Hqc) -> Iterator[str]:
    """Yield a sentence for each known weakness that a correct implementation also has."""
    revision = kem.params.revision
    date = revision.date
    if revision.rejection_hash and "salt" not in revision.rejection_hash.inputs:
        yield f"By design, {date} leaves the salt out of the rejection key (CVE-2025-48946)."
    if revision.noise_sampler.rejects:
        yield f"Without a fixed-time sampler, {date} leaks its key (Guo et al., TCHES 2022)."


def _likely_cause_of_rejection(kem: Hqc, valid: Exchange) -> Cause:
    """Tell from what is hard about a valid ciphertext why it might be rejected."""
    if valid.repeated_with(with_last_tie(kem)).rejected:
        return Cause.WRONG_TIE_BREAK
    if valid.values["rm_decoded"] != valid.values["rs_codeword"]:
        return Cause.NO_CORRECTION
    return Cause.REJECTS_VALID


def _with_settings(kem: Hqc, **settings: Any) -> Hqc:
    revision = replace(kem.params.revision, **settings)
    return Hqc.of(replace(kem.params, revision=revision))


def _with_fault(kem: Hqc, **fault: Any) -> Hqc:
    parameters = {each.name: getattr(kem.params, each.name) for each in fields(Params)}
    return Hqc.of(_FaultyParams(**parameters, **fault))
