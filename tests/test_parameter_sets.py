"""Users' own parameter sets, in the model, the vectors, the designs and the results."""

import json
import pickle
from random import Random

import galois
import pandas as pd
import pytest
from helpers import STRICT, lint, make, make_sim_strictly, point, verified
from hypothesis import assume, given
from hypothesis import strategies as st

import hqcdse
from hqcdse.designs.blocks.sampler.barrett import Barrett
from hqcdse.designs.blocks.sampler.unit import safe_acc_rej
from hqcdse.designs.bundle import write_bundle
from hqcdse.designs.design import IllegalError
from hqcdse.explore.config import load_config
from hqcdse.explore.space import expand
from hqcdse.schemes.hqc.params import LEVELS, Params
from hqcdse.schemes.hqc.revisions import REVISIONS
from hqcdse.schemes.hqc.ring_length import ring_length
from hqcdse.schemes.hqc.sampling import outrun_probability
from hqcdse.simulation.comparison import MismatchError

WARNING = "not a standard parameter set; security not assessed"
SMALL = {"n1": 20, "copies": 2, "w": 24, "wr": 20}
SMALL_OPTIONS = [word for name, value in SMALL.items() for word in (f"--{name}", value)]


def slow(text):
    return pytest.param(text, marks=pytest.mark.slow)


@st.composite
def parameter_sets(draw):
    level = draw(st.sampled_from(LEVELS))
    return {
        "scheme": f"hqc-{level}",
        "revision": draw(st.sampled_from(sorted(REVISIONS))),
        "n1": Params.of(level).k + 2 * draw(st.integers(1, 40)),
        "copies": draw(st.integers(1, 6)),
        "w": draw(st.integers(1, 70)),
        "wr": draw(st.integers(1, 70)),
    }


@given(parameter_sets(), st.integers())
def test_the_model_round_trips(arguments, seed):
    assume(hqcdse.failure_rate(**arguments) < -30)
    kem, rand = hqcdse.kem(**arguments), Random(seed).randbytes
    pk, sk = kem.keygen(rand)
    ct, ss = kem.encaps(pk, rand)
    assert (len(pk), len(ct)) == (kem.sizes["pk"], kem.sizes["ct"])
    assert pickle.loads(pickle.dumps(kem)).decaps(sk, ct) == ss
    assert kem.decaps(sk, bytes([ct[0] ^ 1]) + ct[1:]) != ss


def test_n_follows_from_the_code():
    assert [Params.of(level).n for level in LEVELS] == [17669, 35851, 57637]
    for bits in range(18 * 128, 70_000, 37 * 128):
        n = galois.next_prime(bits)
        while not galois.is_primitive_root(2, n):
            n = galois.next_prime(n)
        assert ring_length(bits) == n


def test_the_level_s_own_values_are_the_standard_set():
    assert hqcdse.kem("hqc-1", "2025-08-22", n1=46, w=66) == hqcdse.kem("hqc-1", "2025-08-22")
    assert WARNING in hqcdse.kem("hqc-1", w=66).title  # The default revision has w = 67.


def test_the_fft_multiplier_keeps_the_set():
    plain, by_fft = hqcdse.kem("hqc-1", **SMALL), hqcdse.kem("hqc-1", multiplier="fafft", **SMALL)
    by_fft = pickle.loads(pickle.dumps(by_fft))
    assert by_fft.keygen(Random(0).randbytes) == plain.keygen(Random(0).randbytes)


@pytest.mark.parametrize(
    ("scheme", "changes", "rule"),
    [
        ("hqc-1", {"n1": 45}, "n1 - k must be even"),
        ("hqc-1", {"n1": 256}, "at most 255"),
        ("hqc-5", {"n1": 32}, "greater than k, the 32 message bytes"),
        ("hqc-1", {"copies": 0}, "copies must be from 1 to 16"),
        ("hqc-1", {"w": 0}, "w must be from 1 to 500"),
        ("hqc-1", {"wr": 10**9}, "wr must be from 1 to 500"),
        ("hqc-1", {"w": 6.5}, "w must be a whole number"),
        ("bike-1", {"w": 5}, "w is a parameter of HQC"),
    ],
)
def test_an_impossible_set_names_its_rule(scheme, changes, rule):
    with pytest.raises(hqcdse.InputError, match=rule):
        hqcdse.kem(scheme, **changes)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("hqc_kem n1=45", "n1 - k must be even"),
        ("decoder n1=18 rs_lanes=4", "n1 = 18 has 2 locator coefficients"),
        ("hqc_hls n1=128 copies=4", "each position in 16 bits"),
        ("hqc_embedded n1=128 copies=4", "each position in 16 bits"),
        ("poly_mult n1=42 n=101", "n follows from n1 and copies"),
        ("hqc_kem n1=18 copies=1 w=90 self_test=on", "too noisy"),
    ],
)
def test_a_design_says_why_it_cannot_be_built(text, reason):
    with pytest.raises(IllegalError, match=reason):
        point(text)


def test_acc_rej_is_the_least_that_is_safe():
    for revision in REVISIONS:
        assert [safe_acc_rej(Params.of(level, revision)) for level in LEVELS] == [23, 38, 43]
    core = point("hqc_kem n1=20 copies=2 w=90 wr=20")
    chances = [outrun_probability(5147, 90, core.acc_rej - less) for less in (0, 1)]
    assert chances[0] < 2**-128 <= chances[1]


@given(st.integers(2309, 2**19), st.integers(1, 1000), st.integers(0, 2**32 - 1))
def test_barrett_s_estimate_is_at_most_one_short(n, weight, candidate):
    barrett = Barrett.of(n, weight)
    for divisor in (n, n - weight + 1):
        reciprocal = barrett.reciprocal(divisor)
        assert reciprocal < 2**barrett.reciprocal_bits
        for z in (candidate, 2**32 - 1):
            product = (z >> barrett.dropped_bits) * reciprocal
            assert z // divisor - (product >> barrett.scale_bits - barrett.dropped_bits) in (0, 1)


@pytest.mark.parametrize("format_name", ["rsp", "req", "json", "memh", "coe", "c", "sv", "vhdl"])
def test_every_vector_file_has_the_warning(cli, tmp_path, format_name):
    (tmp_path / "kat").mkdir()
    options = [*SMALL_OPTIONS, "--format", format_name]
    assert cli("kat", "hqc-1", "--count", 1, "-j", 1, *options, "-o", "kat").exit_code == 0
    if format_name != "req":
        assert cli("vectors", "hqc-1", "--block", "xof", *options, "-o", "suite").exit_code == 0
    files = list(tmp_path.glob("*/*"))
    assert files
    assert [path.name for path in files if WARNING not in path.read_text()] == []


@pytest.mark.parametrize("name", ["own.rsp", "own.json"])
def test_check_recognises_the_set_of_a_file(cli, tmp_path, name):
    cli("kat", "hqc-1", "--count", 2, *SMALL_OPTIONS, "-o", name)
    right = cli("check", name)
    assert right.exit_code == 0
    assert f"n1=20 copies=2 w=24 wr=20, revision 2026-10-12 ({WARNING})" in right.stdout

    cli("kat", "hqc-1", "--count", 2, *SMALL_OPTIONS, "--wr", 21, "-o", f"other{name}")
    (tmp_path / name).write_text((tmp_path / f"other{name}").read_text().replace("wr=21", "wr=20"))
    assert cli("check", name).exit_code == 1


@pytest.mark.parametrize("weight", [1, 300], ids=["no duplicate can occur", "decryption fails"])
def test_the_suite_leaves_out_the_corners_that_a_set_lacks(cli, weight):
    options = ["--n1", 18, "--copies", 1, "--w", weight, "--wr", weight, "--list"]
    listing = cli("vectors", "hqc-1", "--block", "keygen", *options).stdout
    assert ("keygen: a duplicate in x" in listing) == (weight > 1)
    assert ("keygen: no drop" in listing) == (weight == 1)


@pytest.mark.parametrize(
    "text",
    [
        # One correctable error, and w above wr.
        "hqc_kem n1=18 copies=1 w=9 wr=5 bus_width=64 parallel_slices=8 revision=2025-08-22",
        # An even number of copies, and a vector that fills its last word.
        "hqc_kem preset=compact n1=98 copies=2 w=64 wr=64 revision=2021-06-06",
        # A vector that is more than a word longer than the code.
        "hqc_kem n1=50 copies=1 w=16 wr=12 key_slots=2 self_test=on lanes=2 bus_width=256",
        "decoder n1=20 copies=2 rs_lanes=2",
        "sampler n1=18 copies=1 w=64 wr=256 revision=2023-04-30",
        slow("hqc_kem n1=42 w=62 wr=70 revision=2025-08-22"),
        slow("hqc_kem level=3 n1=94 copies=5 w=90 wr=100 preset=efficient bus=axi4-lite"),
        slow("hqc_kem n1=18 copies=1 w=1 wr=1 bus_width=1024 lanes=4 revision=2023-04-30"),
        slow("hqc_kem n1=20 copies=1 w=100 wr=128 bus_width=32 key_slots=1 revision=2025-08-22"),
        slow("hqc_kem n1=32 copies=4 w=32 wr=16 operations=encaps revision=2025-02-19"),
        slow("hqc_kem level=5 n1=74 copies=7 w=20 wr=30 bus_width=256 revision=2023-04-30"),
        slow("decoder n1=254 copies=1 rs_lanes=8 rm_lanes=16"),
        slow("decoder level=5 n1=34 copies=16 rm_lanes=32"),
        slow("decoder n1=22 copies=7 rm_lanes=2"),
        slow("encoder n1=254 copies=16"),
        slow("sampler n1=254 copies=16 w=20 wr=16 revision=2023-04-30"),
        slow("sampler n1=254 copies=16 w=20 wr=16 method=fnb"),
        slow("poly_mult n1=42 w=62"),
    ],
)
def test_rtl_matches_the_model(need, tmp_path, text):
    design = point(text)
    assert verified(design)["constant_time"]
    assert lint(design, need("verilator"), tmp_path) == ""


def test_a_peak_of_zero_is_not_taken_for_positive(edit_template):
    edit_template("blocks/decoder/rm_decoder.sv", " && best_q[EntryBits-1:8] != '0", "")
    with pytest.raises(MismatchError, match="every vote tied"):
        verified(point("decoder n1=20 copies=2 rs_lanes=2"))


def test_a_core_s_decoder_is_verified_alone_too():
    (part,) = point("hqc_kem n1=42").as_subject().parts
    assert (part.top, part.parameters["n1"]) == ("hqc_decoder", 42)


C_SETS = [
    "n1=20 copies=2 w=24 wr=20 revision=2025-08-22",
    slow("n1=18 copies=1 w=1 wr=1 revision=2023-04-30"),
    slow("n1=98 copies=2 w=64 wr=64 revision=2021-06-06"),
    slow("n1=50 copies=1 w=16 wr=300"),
    slow("level=5 n1=254 copies=2 w=90 wr=100"),
    slow("n1=18 copies=16 w=90 wr=100 revision=2025-02-19"),
]


@pytest.mark.parametrize("text", C_SETS)
@pytest.mark.parametrize("preset", ["perf", slow("compact")])
def test_hls_matches_the_model(tmp_path, preset, text):
    design = point(f"hqc_hls preset={preset} {text}")
    assert make_sim_strictly(design, tmp_path) == f"PASS: {len(design.cases())} cases"


@pytest.mark.parametrize("text", C_SETS)
@pytest.mark.parametrize("preset", ["low-ram", slow("constant-time")])
def test_embedded_c_matches_the_model(need, tmp_path, preset, text):
    design = point(f"hqc_embedded preset={preset} {text}")
    write_bundle(design, tmp_path)
    done = make(tmp_path, need("cc"), "sim", f"CFLAGS={STRICT} -pedantic")
    assert f"PASS: {len(design.cases())} cases" in done.stdout, done.stdout + done.stderr


def test_the_datasheet_has_the_warning(tmp_path):
    folder = hqcdse.generate("hqc_kem", tmp_path / "core", SMALL)
    (datasheet,) = (path for path in folder.iterdir() if path.name.lower() == "datasheet.md")
    assert WARNING in datasheet.read_text()
    assert WARNING not in point("hqc_kem").datasheet([])


def test_rows_carry_the_set_and_its_figures():
    frame = hqcdse.predict("hqc_kem", {"revision": "2025-08-22", "n1": [42, 43, 46]}, area=False)
    own, standard = frame.itertuples()
    assert (own.n1, own.copies, own.w, own.wr, own.parameter_set) == (42, 3, 66, 75, WARNING)
    assert (standard.pk_bytes, standard.ct_bytes, standard.failure_rate) == (2241, 4433, -132.89)
    assert pd.isna(standard.parameter_set)
    assert "n1 - k must be even" in frame.attrs["skipped"][0]["reason"]

    # The weaker set is quicker, but beats the other only on a front that can tell what it costs.
    assert len(hqcdse.pareto(frame, ["cycles"])) == 2
    assert len(hqcdse.pareto(frame, ["cycles", "failure_rate"])) == 2
    assert hqcdse.pareto(frame, ["cycles", "ct_bytes"]).n1.tolist() == [42]


@pytest.mark.parametrize("design", ["hqc_kem", "decoder", "poly_mult"])
def test_sets_compete_in_a_search_that_bounds_their_failure_rate(design):
    config = {"design": design, "parameters": {"n1": [40, 50, 60]}}
    assert len(expand(load_config(config)).contests()) == 3
    bounded = expand(load_config(config | {"constraints": "failure_rate <= -128"}))
    assert [each.design.n1 for each in bounded.points] == [50, 60]
    # A multiplier's task is its n, which differs between the sets.
    assert len(bounded.contests()) == (2 if design == "poly_mult" else 1)


def test_an_own_set_is_never_set_beside_published_figures(cli, tmp_path):
    config = {"design": "encoder", "parameters": {"n1": [20, 46], "revision": "2021-06-06"}}
    frame = hqcdse.sweep(config, tmp_path / "out")
    assert frame.status.tolist() == ["ok", "ok"]
    assert frame.pareto.all()
    assert (hqcdse.compare(frame[frame.n1 == 46]).status == "published").any()
    assert hqcdse.compare(frame[frame.n1 == 20]).status.tolist() == ["ok"]

    assert WARNING in " ".join(cli("report", "out").stdout.split())
    rows = json.loads(
        cli("report", "out", "--where", "failure_rate > -100", "--format", "json").stdout
    )
    assert [row["parameter_set"] for row in rows] == [WARNING]
