"""Whole cores against the model."""

import itertools
import math
from dataclasses import replace

import pytest
from helpers import lint, make_sim, point, run_bench, verified

from hqcdse.designs.bundle import write_bundle
from hqcdse.designs.core import cases
from hqcdse.designs.core.design import HqcKem
from hqcdse.designs.design import IllegalError
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.simulation.comparison import MismatchError
from hqcdse.vectors.kat import official_exchanges
from hqcdse.vectors.packets import COMMANDS, OUTRUN

REQUIRED = ("2021-06-06", "2023-04-30", "2025-08-22", "2026-02-10", "2026-10-12")
BALANCED = "hqc_kem preset=balanced revision=2021-06-06"
FAST = "hqc_kem preset=fast revision=2025-08-22"
COMPACT = "hqc_kem preset=compact revision=2025-08-22"
# The masked core is another circuit, of fewer revisions. Its matrix is in test_masked_core.py.
UNMASKED_PRESETS = [preset for preset in HqcKem.presets if preset != "masked"]

SPREAD = [
    "hqc_kem preset=balanced revision=2026-10-12",
    "hqc_kem revision=2023-04-30 level=3 multipliers=2",
    "hqc_kem revision=2026-02-10 level=5 operations=keygen bus_width=64 lanes=4",
    "hqc_kem revision=2025-02-19 operations=encaps bus_width=256 memory=lut unroll=2",
    "hqc_kem revision=2022-10-01 operations=decaps bus_width=32 lanes=4 parallel_slices=32",
]
WIDE = [
    *(
        f"hqc_kem preset={preset} level={level} revision={revision}"
        for preset, level, revision in itertools.product(UNMASKED_PRESETS, (1, 3, 5), REQUIRED)
    ),
    *(f"hqc_kem revision={revision} multipliers=2 lanes=2" for revision in REQUIRED),
]


def multiplier_issue_cycles(design, *, bits):
    """Count the cycles for this many bits of every product, without the core's own timing."""
    hqc = design.core.hqc
    weights = {"keygen": [hqc.w], "encaps": [hqc.wr, hqc.wr], "decaps": [hqc.w, hqc.wr, hqc.wr]}
    if "pk" not in hqc.revision.secret_key:
        weights["decaps"].append(hqc.w)  # s is computed again from the seed.
    words = math.ceil(bits / design.bus_width)
    cycles = 0
    for operation in design.core.operations:
        cycles += sum(words * math.ceil(weight / design.lanes) for weight in weights[operation])
    return cycles


def official_cases(design, count):
    records = official_exchanges(Hqc.of(design.core.hqc), count)
    return [cases.as_case(exchange, design.acc_rej) for exchange in records]


@pytest.mark.parametrize(
    "text", [*SPREAD, *(pytest.param(t, marks=pytest.mark.slow) for t in WIDE)]
)
def test_matches_the_model_in_constant_time(need, tmp_path, text):
    design = point(text)
    figures = verified(design)
    assert figures["constant_time"]

    # A reply may end before a product has reached the bits that v leaves out. Two multipliers may
    # work in the same cycle, which is then counted once.
    hqc = design.core.hqc
    most = multiplier_issue_cycles(design, bits=hqc.n)
    least = multiplier_issue_cycles(design, bits=8 * hqc.sizes["v"]) / design.multipliers
    assert least <= figures["unit_cycles_multiplier"] <= most
    # A probe that missed its unit's work would leave those cycles to control.
    assert 0 < figures["unit_cycles_control"] < 0.03 * figures["cycles"]
    assert design.predicted_figures()["cycles"] == pytest.approx(figures["cycles"], rel=0.02)
    assert lint(design, need("verilator"), tmp_path) == ""


@pytest.mark.parametrize(("text", "most"), [(BALANCED, 21_000), (FAST, 8_200), (COMPACT, 90_000)])
def test_presets_meet_their_cycle_targets(text, most):
    figures = verified(point(text))
    assert figures["constant_time"]
    assert figures["cycles"] <= most


def test_all_hundred_official_records():
    design = point(FAST)
    timings = run_bench(replace(design.bench(), cases=official_cases(design, 100)))
    assert [len(group) for group in timings.values()] == [100, 100, 100]
    assert design.equal_times(timings)


@pytest.mark.parametrize("revision", ["2021-06-06", "2026-10-12"])
def test_an_outrun_is_flagged_right_and_slower(revision):
    strict = point(f"hqc_kem preset=balanced revision={revision} acc_rej=0")
    timings = run_bench(strict.bench())
    assert not strict.figures(timings)["constant_time"]
    flagged = [case for case in strict.cases() if case.group and case.reply[-1] & OUTRUN]
    assert {case.request[0] for case in flagged} >= {COMMANDS["keygen"], COMMANDS["decaps"]}
    for case in flagged:
        if case.request[0] == COMMANDS["keygen"]:
            assert timings[case.group][0][0] > timings["keygen"][0][0]


@pytest.mark.parametrize(
    ("text", "template", "right", "wrong", "case"),
    [
        (BALANCED, "blocks/decoder/decoder", "stored ^ error", "stored", "honest symbol error"),
        (
            BALANCED,
            "core/storer",
            "differs_o <= step &&",
            "differs_o <= step && !at_last &&",
            "bit of d",
        ),
        (
            BALANCED,
            "core/product_unit",
            "compared_q <= step &&",
            "compared_q <= step && !at_last &&",
            "padding bit",
        ),
    ],
)
def test_bugs_that_official_records_miss_are_caught(
    edit_template, text, template, right, wrong, case
):
    edit_template(f"{template}.sv", right, wrong)
    design = point(text)
    assert run_bench(replace(design.bench(), cases=official_cases(design, 3)))
    with pytest.raises(MismatchError, match=case):
        verified(design)


def test_valid_ciphertexts_need_up_to_t_corrections():
    accepted = {case.name for case in point(BALANCED).cases() if case.reply[-1] == 0}
    assert {"decaps: an honest symbol error", "decaps: 15 symbol errors"} <= accepted


def test_no_reply_starts_before_its_packet_is_in(edit_template):
    """A host that writes everything and only then reads."""
    edit_template("simulation/harness.cpp", "in.ready = ", "in.ready = sent > answered && ")
    assert verified(point(BALANCED))["constant_time"]


@pytest.mark.slow
@pytest.mark.parametrize("text", [BALANCED, f"{FAST} level=3", f"{COMPACT} revision=2026-10-12"])
def test_yosys_reads_the_core_as_verilator_does(need, text):
    need("verilator")
    design = point(text)
    chosen = [case for case in design.cases() if "record 0" in case.name or "error" in case.name]
    bench = replace(design.bench(), cases=[*chosen[:6], design.cases()[-2]])
    assert run_bench(bench, "cxxrtl") == run_bench(bench, "verilator")


def test_icarus_sees_no_unknown_output(need, tmp_path, monkeypatch):
    design = point("hqc_kem preset=balanced revision=2025-08-22")
    chosen = official_cases(design, 1)
    monkeypatch.setattr(HqcKem, "cases", lambda _: chosen)
    write_bundle(design, tmp_path / "core")
    bench = tmp_path / "core/sim/testbench.sv"
    handshakes = "{s_axis_tready, m_axis_tvalid"
    assert handshakes in bench.read_text()
    bench.write_text(
        bench.read_text().replace(handshakes, f"{handshakes}, m_axis_tdata, m_axis_tlast")
    )
    done = make_sim(tmp_path / "core", need("icarus"), "icarus")
    assert "PASS: 3 cases" in done.stdout, done.stdout + done.stderr


def test_generated_folder_stands_alone(cli, need, tmp_path):
    assert cli("generate", "hqc_kem", "--preset", "balanced", "-o", "my core").exit_code == 0
    folder = tmp_path / "my core"
    done = make_sim(folder, need("verilator"), "verilator")
    assert (done.returncode, "PASS" in done.stdout) == (0, True), done.stdout + done.stderr
    assert "| 3, decaps | sk (32 bytes), ct (4433 bytes) | 560 | ss (32 bytes) | 5 |" in (
        (folder / "DATASHEET.md").read_text()
    )
    assert "[get_ports aclk]" in (folder / "constraints.xdc").read_text()
    assert all(
        f"- {name}\n" in (folder / "hqc_kem.core").read_text()
        for name in (folder / "files.f").read_text().split()
    )


def test_the_core_uses_the_very_blocks_that_are_swept():
    sources = point(BALANCED).sources()
    for block in (
        "shake parallel_slices=64",
        "encoder revision=2021-06-06",
        "decoder revision=2021-06-06 rm_lanes=4 rs_lanes=2",
        "poly_mult weight=75 bus_width=512 addends=1",
    ):
        assert point(block).sources().items() <= sources.items()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("revision=2020-10-01", "needs AES and SHA-512"),
        ("operations=keygen multipliers=2", "no use for a second multiplier"),
        ("preset=compact unroll=2", "needs parallel_slices 64"),
        ("rs_lanes=32", "too few for rs_lanes 32"),
    ],
)
def test_illegal_cores(text, reason):
    with pytest.raises(IllegalError, match=reason):
        point(f"hqc_kem {text}")


@pytest.mark.parametrize(("level", "acc_rej"), [(1, 23), (3, 38), (5, 43)])
def test_presets_allow_enough_drops(level, acc_rej):
    assert {point(f"hqc_kem preset={p} level={level}").acc_rej for p in HqcKem.presets} == {acc_rej}


def test_an_assertion_stops_a_program_that_breaks_an_engines_rule(edit_template):
    """Here every instruction that takes the sponge's output also asks for the decoder's."""
    edit_template("core/program.sv", "op_o} = word;", "op_o} = word | (word & FromSponge) >> 1;")
    design = point("hqc_kem preset=compact operations=keygen")
    with pytest.raises(MismatchError, match=r"assertion failed: hqc_storer.*two sources"):
        run_bench(replace(design.bench(), cases=design.cases()[:1]))
