"""The figures in results/ meet their targets, and stand in the docs."""

import runpy

import pytest
from helpers import ROOT

import hqcdse
from hqcdse.base.parts import overflow
from hqcdse.results.store import read_results

# Deshpande et al. through the same flow, in the order of configs/baseline.yaml:
# cycles, LUTs, BRAM and DSP.
BASELINE = [
    (27815, 471, 1, 0),
    (14015, 782, 2, 0),
    (7151, 1397, 4, 0),
    (2408, 1824, 0, 0),
    (302, 2620, 0, 0),
    (74, 5902, 0, 0),
    (1479, 775, 2.5, 0),
    (3062, 440, 2, 4),
]


def committed(study):
    return read_results(ROOT / "results" / study).rows


def assert_beats_the_baseline(rows):
    for row, (cycles, lut, bram36, dsp) in zip(rows, BASELINE, strict=True):
        assert (row["status"], row["constant_time"]) == ("ok", True)
        assert row["lap"] <= 0.9 * cycles * lut
        assert row["bram36"] <= bram36
        assert row["dsp"] <= dsp
        assert row["mhz"] >= 180


def test_committed_results_beat_the_baseline():
    assert_beats_the_baseline(committed("baseline"))


@pytest.mark.slow
def test_a_fresh_sweep_beats_the_baseline():
    assert_beats_the_baseline(hqcdse.sweep("baseline").to_dict("records"))


def test_few_slices_are_much_smaller_than_a_whole_round():
    luts = {row["parallel_slices"]: row["lut"] for row in committed("shake") if row["unroll"] == 1}
    assert max(luts[slices] for slices in (1, 2, 4, 8)) < 0.7 * luts[64]


def test_docs_give_the_committed_figures():
    page = (ROOT / "docs/results.md").read_text()
    for row, (cycles, lut, *_) in zip(committed("baseline"), BASELINE, strict=True):
        ours = " | ".join(
            f"{row[name]:,g}" for name in ("cycles", "lut", "ff", "bram36", "dsp", "mhz")
        )
        assert f"| {ours} | **{row['lap'] / (cycles * lut):.2f}** |" in page


def level_1_core(preset, revision):
    rows = (r for r in committed("hqc-kem") if (r["level"], r["revision"]) == (1, revision))
    return next(row for row in rows if row["preset"] == preset)


def balanced_at_160_mhz():
    frame = hqcdse.compare(ROOT / "results/hqc-kem", at_mhz=160)
    return frame.query("preset == 'balanced' and level == 1 and revision == '2025-08-22'").iloc[0]


def test_committed_cores_meet_their_targets():
    balanced = level_1_core("balanced", "2021-06-06")
    fast, compact = (level_1_core(preset, "2025-08-22") for preset in ("fast", "compact"))
    limits = [
        (balanced, {"lap": 2.08e8, "bram36": 22, "dsp": 8}),
        (balanced_at_160_mhz(), {"time_area": 800}),
        (fast, {"cycles": 8_200}),
        (compact, {"lut": 4_700, "bram36": 9, "cycles": 90_000}),
        (level_1_core("efficient", "2025-08-22"), {"lap": 1.45e8, "bram36": 24}),
        *((row, {"bram36": 52}) for row in committed("hqc-kem") if row["preset"] == "fast"),
    ]
    for row, most in limits:
        assert all(row[name] <= most[name] for name in most), row
    assert overflow("xc7a100t", fast) is None
    for row in committed("hqc-kem"):
        assert row["constant_time"]
        assert row["mhz"] >= 160


def test_a_cores_luts_are_counted_for_the_right_units():
    alone = {(r["parallel_slices"], r["unroll"]): r["lut"] for r in committed("shake")}
    for row in committed("hqc-kem"):
        sponge = alone[row["parallel_slices"], row["unroll"]]
        assert row["unit_lut_shake"] == pytest.approx(sponge, rel=0.02)
        assert row["lut_without_shake"] == pytest.approx(row["lut"] - sponge, rel=0.02)
        # Control is what no unit claims, so a unit whose cells were missed would show up here.
        assert 0 < row["unit_lut_control"] < 0.25 * row["lut"]
        assert all(row[name] > 0 for name in row if name.startswith("unit_lut_"))


def test_docs_give_the_committed_cores():
    page = (ROOT / "docs/results.md").read_text()
    names = (
        "cycles_keygen",
        "cycles_encaps",
        "cycles_decaps",
        "cycles",
        "lut",
        "lut_without_shake",
    )
    for row in committed("hqc-kem"):
        cells = [f"{row[name]:,g}" for name in (*names, "ff", "bram36", "dsp", "mhz")]
        assert " | ".join([row["preset"], str(row["level"]), row["revision"], *cells]) in page


def test_docs_give_the_headline_figures():
    page, readme = ((ROOT / name).read_text() for name in ("docs/results.md", "README.md"))
    balanced = level_1_core("balanced", "2021-06-06")
    fast, compact = (level_1_core(preset, "2025-08-22") for preset in ("fast", "compact"))
    ratio = balanced["lap"] / (19_592 * (13_869 + 30_825 + 45_599))
    assert f"{balanced['lap'] / 1e8:.2f}e8 cycles x LUTs, or **{ratio:.2f}**" in page
    assert f"| {fast['cycles'] / 160:.0f} us at 160 MHz" in page
    assert f" {balanced_at_160_mhz().time_area:.0f} at 160 MHz" in page
    assert f"| {compact['lut']:,} LUTs and {compact['cycles']:,} cycles" in page
    assert f"{balanced['cycles']:,} cycles on {balanced['lut']:,} LUTs" in readme


@pytest.mark.parametrize(
    ("study", "columns"),
    [
        ("phoenix", ("lut", "ff", "bram36", "mhz", "sec")),
        ("embedded", ("instructions", "memory_accesses", "ram_bytes", "code_bytes")),
        ("bike-hls", ("cycles_bound",)),
    ],
)
def test_docs_give_every_row(study, columns):
    page = (ROOT / "docs/results.md").read_text()
    for row in committed(study):
        assert "| " + " | ".join(f"{row[name]:,.0f}" for name in columns) + " |" in page


def test_docs_give_the_committed_bounds():
    page = (ROOT / "docs/results.md").read_text()
    for row in committed("hls"):
        line = f"| {row['preset']} | {row['operations']} | {row['cycles_bound']:,} |"
        assert row["operations"] == "joint" or line in page


def routed_points():
    """Return one row for each routed point, with the median clock of its seeds."""
    with_published = hqcdse.compare(ROOT / "results/routed")
    return with_published.dropna(subset="sources_sha256").to_dict("records")


@pytest.mark.parametrize(
    ("preset", "least_mhz"), [("compact", 130), ("balanced", 120), ("fast", 100)]
)
def test_routed_cores_reach_their_clocks(preset, least_mhz):
    (row,) = (row for row in routed_points() if row["preset"] == preset)
    assert row["mhz"] >= least_mhz


def test_docs_give_the_routed_rows():
    page = (ROOT / "docs/results.md").read_text()
    for row in routed_points():
        counts = " | ".join(f"{row[name]:,g}" for name in ("cycles", "lut", "ff", "bram36", "dsp"))
        assert f"| {counts} | {row['mhz']:.1f} | {row['time_us']:,.1f} |" in page
        assert "$" not in row["critical_path"]


def test_docs_give_the_routed_core_as_a_share_of_the_baseline():
    (balanced,) = (row for row in routed_points() if row["preset"] == "balanced")
    ratio = balanced["time_us"] * balanced["lut"] / (90_293 / 57.0 * 28_850)
    assert f"**{ratio:.3f}** of the baseline's" in (ROOT / "docs/results.md").read_text()
    figures = f"{balanced['mhz']:.0f} MHz, and takes {balanced['time_us']:.0f} us"
    readme = (ROOT / "README.md").read_text()
    assert figures in readme
    assert f"time and LUTs is **{ratio:.3f}**" in readme


def test_the_additions_for_a_system_on_chip_are_cheap_and_stand_in_the_docs():
    page = (ROOT / "docs/results.md").read_text()
    *synthesised, routed = committed("soc")
    for row in synthesised:
        added = row["lut"] / level_1_core("balanced", row["revision"])["lut"] - 1
        assert added <= 0.12
        assert f"| {row['cycles_decaps']:,} | {row['cycles_decaps_slot']:,} |" in page
        assert (
            f"| {row['lut']:,} | {row['ff']:,} | {row['bram36']:g} | {100 * added:.1f} % |" in page
        )
    assert f"{routed['mhz']:.1f} MHz on {routed['lut']:,} LUT4s" in page
    (plain,) = (row for row in routed_points() if row["preset"] == "balanced")
    assert routed["mhz"] >= 0.95 * plain["mhz"]


def test_docs_give_the_rows_in_standard_cells():
    page = (ROOT / "docs/results.md").read_text()
    for row in committed("cells"):
        names = ("area_um2", "ff", "memory_bits", "mhz")
        rest = " | ".join(f"{row[name]:,.0f}" for name in names)
        assert f"| {row['cycles']:,} | {row['gate_equivalents'] / 1000:.1f} | {rest} |" in page


def test_compact_is_above_100_mhz_in_standard_cells():
    (compact,) = (row for row in committed("cells") if row["preset"] == "compact")
    assert compact["mhz"] > 100


def test_docs_say_how_well_the_estimate_ranks_routed_clocks():
    benchmark = runpy.run_path(ROOT / "benchmarks/clock_estimate.py")
    clocks = benchmark["both_clocks"]()
    correlation = benchmark["rank_correlation"](clocks)
    ratios = clocks.estimated / clocks.routed
    page = " ".join((ROOT / "docs/measuring.md").read_text().split())
    assert len(clocks) >= 20
    assert f"{len(clocks)} points, **Spearman's rank correlation is {correlation:.2f}**" in page
    assert f"is {ratios.min():.1f} to {ratios.max():.1f} times the routed clock" in page


def test_the_joint_kem_through_bambu_meets_its_targets():
    joint = committed("bambu")[0]
    assert (joint["operations"], joint["level"], joint["revision"]) == ("joint", 1, "2026-10-12")
    assert joint["clock_mhz"] >= 100
    assert joint["cycles"] <= 440_000
    assert joint["lut"] <= 27_220


def test_docs_give_the_rows_from_bambu_and_their_distance_from_the_bound():
    page = (ROOT / "docs/results.md").read_text()
    rows = committed("bambu")
    for row in rows:
        counts = " | ".join(f"{row[name]:,}" for name in ("cycles", "cycles_bound", "lut", "ff"))
        assert f"| {counts} | {row['bram36']:g} | {row['dsp']} | {row['mhz']:.0f} |" in page
        assert row["constant_time"]

    def span(rows):
        ratios = [row["cycles"] / row["cycles_bound"] for row in rows]
        return f"{min(ratios):.1f} to {max(ratios):.1f} times"

    assert f"are {span(rows)} the bound" in page
    assert f"{span(row for row in rows if row['operations'])} for whole operations" in page


def masked_core():
    rows = (row for row in committed("masking") if row["flow"] == "open" and row["level"] == 1)
    return next(row for row in rows if row["revision"] == "2025-08-22")


def test_the_masked_core_meets_its_targets():
    assert masked_core()["lut"] <= 19_000
    assert masked_core()["cycles"] <= 140_000
    assert all(row["constant_time"] for row in committed("masking"))


def test_docs_give_what_masking_costs():
    page = (ROOT / "docs/results.md").read_text()
    masked, compact = masked_core(), level_1_core("compact", "2025-08-22")
    for unit in ("multiplier", "shake", "sampler", "encoder", "decoder", "control"):
        assert f"| {compact[f'unit_lut_{unit}']:,} | {masked[f'unit_lut_{unit}']:,} |" in page
    assert f"| {compact['lut']:,} | {masked['lut']:,} |" in page
    assert f"| {compact['cycles']:,} | {masked['cycles']:,} |" in page
    assert (
        f"{masked['cycles']:,} cycles on {masked['lut']:,} LUTs" in (ROOT / "README.md").read_text()
    )

    ours = hqcdse.compare(ROOT / "results/masking").dropna(subset="sources_sha256")
    for row in ours.to_dict("records"):
        if row["flow"] == "nextpnr":
            assert f"| {row['random_bits']:.0f} | {row['mhz']:.1f} |" in page
        else:
            names = ("cycles_keygen", "cycles_encaps", "cycles_decaps", "cycles", "lut", "ff")
            assert " | ".join(f"{row[name]:,.0f}" for name in names) in page


def test_no_leakage_was_found_with_masks_and_all_else_leaks():
    traces = {}
    for row in committed("leakage"):
        is_protected = row["shares"] == 2 and row["masks"] == "on"
        assert row["leaks"] is not is_protected
        assert bool(row["leaking_units"]) is not is_protected
        if is_protected:
            traces[row["design"], row["test"]] = row["traces"]
    for block in ("poly_mult", "shake", "sampler", "encoder", "decoder"):
        assert traces[block, "all"] >= 100_000
    for test in ("key", "oracle", "noisy_oracle", "verdict"):
        assert traces["hqc_kem", test] >= 4096


def test_docs_give_every_leakage_test():
    page = (ROOT / "docs/results.md").read_text()
    for row in committed("leakage"):
        figures = f"{row['traces']:,} | {row['leakage_t']:.1f} | {row['leakage_threshold']:.1f}"
        assert f"| {figures} |" in page
