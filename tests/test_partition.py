"""Partitioning a KEM between hardware and software."""

import itertools
import json

import pytest
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st

import hqcdse
from hqcdse.base.parameter_sets import NOT_STANDARD
from hqcdse.explore.partition.solver import Candidate, limiting_resources, solve
from hqcdse.results.store import Results, read_results, write_results

OPERATIONS = ("keygen", "encaps", "decaps")
AREAS = st.tuples(*[st.integers(0, 6)] * 4)
OWN = """
device: {name: small, lut: 1000, ff: 1000, bram36: 10, dsp: 0}
software: {name: C, time_ms_keygen: 10, time_ms_encaps: 20, time_ms_decaps: 30}
hardware:
  - {name: joint, lut: 900, ff: 1, bram36: 1, dsp: 0, mhz: 100,
     cycles_keygen: 400000, cycles_encaps: 500000, cycles_decaps: 600000}
  - {name: decapsulator, operations: decaps, time_us: 1000, lut: 500, ff: 1, bram36: 1, dsp: 0}
  - {name: dream, operations: decaps, time_us: 1, lut: 5}
"""


@given(
    st.lists(
        st.tuples(st.dictionaries(st.sampled_from(OPERATIONS), st.integers(1, 9)), AREAS),
        max_size=7,
    ),
    st.tuples(*[st.integers(0, 3)] * 3),
    st.tuples(*[st.integers(2, 12)] * 4),
)
def test_the_solver_against_brute_force(offers, counts, room):
    candidates = [Candidate(name="software", times=dict.fromkeys(OPERATIONS, 8))]
    candidates += [Candidate(name="", times=times, area=area) for times, area in offers]
    workload, outcomes = dict(zip(OPERATIONS, counts, strict=True)), []
    for built in itertools.product((False, True), repeat=len(offers)):
        present = list(itertools.compress(candidates, (True, *built)))
        area = tuple(map(sum, zip(*(c.area for c in present), strict=True)))
        if all(used <= most for used, most in zip(area, room, strict=True)):
            times = (n * min(c.times.get(o, 99) for c in present) for o, n in workload.items())
            outcomes.append((sum(times), area))
    best = solve(candidates, workload, room)
    assert (best.time, best.area) == min(outcomes)


@pytest.mark.parametrize(
    ("areas", "limiting"),
    [
        ([(9, 1, 1, 1)], [("lut",)]),
        ([(9, 1, 9, 1)], [("lut", "bram36")]),
        ([(9, 1, 1, 1), (1, 1, 1, 9), (1, 9, 9, 1)], [("lut",), ("dsp",)]),
        ([], []),
    ],
)
def test_the_smallest_sets_of_resources_that_limit_the_speed(areas, limiting):
    software = Candidate(name="software", times={"decaps": 8})
    cores = [Candidate(name="core", times={"decaps": 1}, area=area) for area in areas]
    room = (5, 5, 5, 5)
    assert limiting_resources([software, *cores], {"decaps": 1}, room, time=8) == limiting


def test_table_2_of_the_bike_paper(cli, tmp_path):
    rows = json.loads(cli("partition", "bike-zynq", "--format", "json").stdout)
    assert [(r["device"], r["time_ms"], r["speedup"], r["lut"]) for r in rows] == [
        ("software", 811.61, 1, 0),
        ("xc7z010", 617.31, 1.31, 13567),
        ("xc7z015", 482.48, 1.68, 37160),
        ("xc7z020", 288.18, 2.82, 50727),
        ("no limit", 279.65, 2.9, 73987),
    ]
    assert [r["binds"] for r in rows[3:]] == ["lut and bram36", None]
    assert "617.31" in cli("partition", "bike-zynq").stdout
    assert "xc7z015 (1.68x)" in cli("partition", "bike-zynq", "--format", "html").stdout


def test_our_cores_beside_software_of_another_revision():
    frame = hqcdse.partition("hqc-zynq")
    assert list(frame.device) == ["software", "xc7z010", "xc7z015", "xc7z020", "no limit"]
    assert frame.time_ms.is_monotonic_decreasing
    assert frame.time_ms.iloc[-1] < frame.time_ms[1] < frame.time_ms[0]
    assert frame.decaps[1].startswith("hqc_kem")
    assert frame.lut[1] <= 17_600 - 3_000
    assert any("another revision" in note for note in frame.attrs["notes"])


def test_rows_of_one_preset_have_names_of_their_own(tmp_path):
    core = read_results(ROOT / "results/hqc-kem").rows[0]
    quick_decaps = core | {"rm_lanes": 4, "cycles_decaps": 100, "cycles_keygen": 10**6}
    write_results(tmp_path, Results("two", [core, quick_decaps], []))
    (tmp_path / "p.yaml").write_text(OWN + "  - {results: ., mhz: 100}")
    unlimited = hqcdse.partition(tmp_path / "p.yaml").iloc[-1]
    assert unlimited.keygen == "hqc_kem compact rm_lanes=1"
    assert unlimited.decaps == "hqc_kem compact rm_lanes=4"


@pytest.mark.parametrize(
    ("more", "decaps", "time_ms", "binds"),
    [
        ("", "joint", 15, "lut"),
        ("workload: {decaps: 10, encaps: 1}", "decapsulator", 30, "lut"),
        ("reserved: {lut: 200}", "decapsulator", 31, "lut"),
        ("transfer_us: {keygen: 7000, encaps: 20000}", "decapsulator", 31, None),
    ],
)
def test_own_figures(tmp_path, more, decaps, time_ms, binds):
    (tmp_path / "p.yaml").write_text(OWN + more)
    frame = hqcdse.partition(tmp_path / "p.yaml")
    assert (frame.decaps[1], frame.time_ms[1], frame.binds.fillna("")[1]) == (
        decaps,
        time_ms,
        binds or "",
    )
    assert "Left out: dream, whose area (ff, bram36, dsp) is unknown." in frame.attrs["notes"]


def test_a_processor_takes_the_given_clock_and_a_core_no_more_than_its_own(tmp_path):
    (tmp_path / "rows.csv").write_text(
        "source,operations,cycles,mhz,lut,ff,bram36,dsp\n"
        "slow,keygen,100000,50,1,1,0,0\n"
        "fast,decaps,100000,400,1,1,0,0\n"
    )
    (tmp_path / "p.yaml").write_text(
        "device: xc7z010\n"
        "workload: {keygen: 1, decaps: 3}\n"
        "software: {csv: rows.csv, mhz: 100}\n"
        "hardware: {csv: rows.csv, mhz: 200}\n"
    )
    software, device, _ = hqcdse.partition(tmp_path / "p.yaml").itertuples()
    assert (software.time_ms_keygen, software.time_ms_decaps) == (1, 3)
    # The slow core would need 2 ms at its own 50 MHz, so key generation stays in software.
    assert (device.keygen, device.decaps) == ("software", "fast, decaps")
    assert (device.time_ms, device.speedup) == (2.5, 1.6)


def test_a_row_with_no_cycles_keeps_its_times_at_any_clock(tmp_path):
    # This row has the flag `cycles_rounded`, which is no count of cycles.
    entry = "  - {published: design = sike_kem and time_us = 67900, mhz: 200}\n"
    (tmp_path / "p.yaml").write_text(OWN.replace("software: {", f"software:\n{entry}  - {{"))
    software = hqcdse.partition(tmp_path / "p.yaml").iloc[0]
    assert software.time_ms_decaps == 15.1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN.replace("time_ms_keygen: 10, ", ""), "p.yaml:3: there is no time for keygen"),
        (OWN.replace("lut: 900", "lut: -1"), "p.yaml:5: expected a number"),
        (OWN + "reserved: {dsp: 1}", "small has less dsp than is reserved"),
        (OWN + "workload: {decap: 1}", "did you mean 'decaps'"),
        (OWN + "  - published: design = hqc_kem", "more than one level"),
        (
            OWN + f"  - {{results: '{ROOT}/results/hqc-kem', where: level = 1}}",
            r"more than one revision of hardware \(2021-06-06, 2025-08-22, 2026-10-12\)",
        ),
        (
            OWN
            + "  - published: design = bike_hls and level = 1\n"
            + "  - published: design = hqc_kem and level = 1",
            r"more than one scheme \(bike, hqc\)",
        ),
        (OWN + "  - {name: two, csv: origins}", "p.yaml:9: an entry needs one of"),
        (OWN + "  - {csv: rows.csv, lut: 1}", "p.yaml:9: `lut` is for your own figures"),
        (OWN + "  - published: lut < 0", "p.yaml:9: no row meets"),
        (OWN + "  - results: nowhere", "p.yaml:9: .*no such folder"),
        ("devices: xc7z010", "needs `software:`"),
    ],
)
def test_unusable_configs(tmp_path, text, message):
    (tmp_path / "p.yaml").write_text(text)
    with pytest.raises(hqcdse.InputError, match=message):
        hqcdse.partition(tmp_path / "p.yaml")


@pytest.mark.parametrize(
    "text",
    [
        OWN.replace("lut: 900", "lut: 9.000"),
        OWN.replace("time_us: 1000", "time_us: '1,250'"),
        OWN + "workload: {decaps: 1.500}",
    ],
)
def test_a_number_with_two_readings_is_refused(tmp_path, text):
    (tmp_path / "p.yaml").write_text(text)
    with pytest.raises(hqcdse.InputError, match=r"p.yaml:\d: .* two ways"):
        hqcdse.partition(tmp_path / "p.yaml")


def test_the_notes_say_which_clock_was_used(tmp_path):
    core = read_results(ROOT / "results/hqc-kem").rows[0] | {"mhz": 180}
    write_results(tmp_path, Results("one", [core], []))
    (tmp_path / "p.yaml").write_text(OWN + "  - {results: ., mhz: 450}")
    notes = " ".join(hqcdse.partition(tmp_path / "p.yaml").attrs["notes"])
    assert "180 MHz, not the 450 MHz of the config. That is its own limit, an estimate." in notes


def test_a_core_named_software_is_still_hardware(cli, tmp_path):
    (tmp_path / "p.yaml").write_text(OWN.replace("name: joint", "name: software"))
    assert "Hardware 1: software." in cli("partition", "p.yaml").stdout


def test_a_core_of_an_own_parameter_set_is_no_candidate(tmp_path):
    standard = read_results(ROOT / "results/hqc-kem").rows[0]
    own = standard | {"parameter_set": NOT_STANDARD}
    (tmp_path / "p.yaml").write_text(OWN + "  - {results: out}")
    write_results(tmp_path / "out", Results("cores", [own, standard], []))
    with pytest.warns(UserWarning, match="p.yaml:9: the rows of your own parameter sets"):
        hqcdse.partition(tmp_path / "p.yaml")
    write_results(tmp_path / "out", Results("cores", [own], []))
    with pytest.raises(hqcdse.InputError, match="every row is of a parameter set of your own"):
        hqcdse.partition(tmp_path / "p.yaml")
