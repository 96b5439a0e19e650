"""The bound on decryption failures: the specification's figures, and each step by simulation."""

import json
import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.schemes.hqc import pke
from hqcdse.schemes.hqc.failure import failure_bound
from hqcdse.schemes.hqc.params import Params
from hqcdse.schemes.ring import from_bytes


@pytest.mark.parametrize(
    ("level", "bit_error", "symbol_error", "failure"),
    [(1, 0.3398, -10.79, -132.9), (3, 0.3618, -14.14, -193.9), (5, 0.3725, -11.32, -260.6)],
)
def test_the_standard_sets(level, bit_error, symbol_error, failure):
    bound = failure_bound(Params.of(level, "2025-08-22"))
    assert bound.bit_error == pytest.approx(bit_error, abs=0.00005)
    assert bound.symbol_error_log2 == pytest.approx(symbol_error, abs=0.005)
    assert hqcdse.failure_rate(f"hqc-{level}", "2025-08-22") == pytest.approx(failure, abs=0.05)


def test_the_default_revision_has_heavier_weights():
    bounds = [hqcdse.failure_rate(f"hqc-{level}") for level in (1, 3, 5)]
    assert bounds == pytest.approx([-117.4, -185.6, -242.4], abs=0.05)


@given(st.integers(9, 60), st.integers(1, 4), st.integers(1, 200), st.integers(1, 200))
def test_the_bound_is_a_probability_that_grows_with_the_noise(half_n1, copies, w, wr):
    def bound(extra):
        return hqcdse.failure_rate("hqc-1", n1=2 * half_n1, copies=copies, w=w, wr=wr + extra)

    assert -math.inf < bound(0) <= bound(1) + 1e-9
    assert bound(1) <= 0


def simulated(params, trials):
    """Return the shares of flipped bits, of wrong symbols and of failed decryptions."""
    random = Random(0)
    flipped = wrong = failed = 0
    for _ in range(trials):
        seed_dk, seed_ek, theta = (random.randbytes(32) for _ in range(3))
        message, trace = random.randbytes(params.k), {}
        pk = pke.public_key(params, seed_dk, seed_ek, {})
        u, v = pke.encrypt(params, pk, message, theta, trace)
        failed += pke.decrypt(params, seed_dk, u, v, trace) != message
        flipped += (from_bytes(trace["noisy_codeword"]) ^ from_bytes(trace["codeword"])).bit_count()
        symbols = zip(trace["rm_decoded"], trace["rs_codeword"], strict=True)
        wrong += sum(got != sent for got, sent in symbols)
    return flipped / (trials * 8 * params.sizes["v"]), wrong / (trials * params.n1), failed / trials


@pytest.mark.parametrize(
    "changes",
    [{"n1": 18, "copies": 1, "w": 21, "wr": 23}, {"n1": 20, "copies": 2, "w": 38, "wr": 42}],
)
def test_each_step_holds_in_a_set_that_is_weak_enough_to_fail(changes):
    params = Params.of(1).changed(**changes)
    bound = failure_bound(params)
    flipped, wrong, failed = simulated(params, trials=1000)
    assert flipped == pytest.approx(bound.bit_error, rel=0.005)
    # A bound holds from above. The factors below show that it is not vacuous.
    symbol_error = 2**bound.symbol_error_log2
    assert symbol_error / 2 < wrong < symbol_error
    assert 2**bound.failure_log2 / 5 < failed < 2**bound.failure_log2

    # The last step alone is exact, if the symbols are independent.
    n1, t = params.n1, params.code.outer.t
    tail = sum(math.comb(n1, k) * wrong**k * (1 - wrong) ** (n1 - k) for k in range(t + 1, n1 + 1))
    assert failed == pytest.approx(tail, rel=0.25)


def test_the_command(cli):
    assert "at most 2^-132.9" in cli("failure-rate", "hqc-1", "--revision", "2025-08-22").stdout
    own = ("failure-rate", "hqc-1", "--n1", 42, "--w", 62, "--wr", 70)
    assert "not a standard parameter set; security not assessed" in cli(*own).stdout
    data = json.loads(cli(*own, "--json").stdout)
    assert data["failure_rate"] == hqcdse.failure_rate("hqc-1", n1=42, w=62, wr=70)
    assert (data["n"], data["ct_bytes"]) == (16139, 2018 + 42 * 48 + 16)

    refused = cli("failure-rate", "bike-1")
    assert refused.exit_code == 2
    assert "for HQC alone" in refused.stderr
