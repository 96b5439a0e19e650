"""The masked core: its packets, its cycles, its leakage, and what it leaves behind."""

from dataclasses import replace
from random import Random

import pytest
from helpers import lint, make, make_sim, point, run_bench

import hqcdse
from hqcdse.base.bench import Case, words
from hqcdse.base.templates import render
from hqcdse.designs.bundle import write_bundle
from hqcdse.designs.design import IllegalError
from hqcdse.designs.masked.core.lowering import PUBLIC_VALUES
from hqcdse.designs.masked.core.moves import Sink, Source
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.simulation.comparison import replies
from hqcdse.simulation.simulators import find_simulator
from hqcdse.vectors.kat import official_exchanges
from hqcdse.vectors.packets import SELF_TEST_FAILED, command_word

slow = pytest.mark.slow

# A parameter set that is far too weak for use, and has every step of a real one.
SMALL_SET = {"n1": 22, "copies": 1, "w": 4, "wr": 5}
SMALL_CORE = {"revision": "2025-08-22", "key_slots": 2, **SMALL_SET}
SMALL = " ".join(f"{name}={value}" for name, value in SMALL_CORE.items())
REVISIONS = ("2025-08-22", "2026-02-10", "2026-10-12")
EVERY_STANDARD_SET = [
    f"level={level} revision={revision}" for level in (1, 3, 5) for revision in REVISIONS
]


def masked(text=""):
    return point(f"hqc_kem preset=masked {text}")


@pytest.mark.parametrize(
    "text",
    [
        SMALL,
        *(
            pytest.param(text, marks=slow)
            for text in [
                *EVERY_STANDARD_SET,
                "revision=2026-02-10 operations=decaps key_slots=1",
                "level=3 revision=2025-08-22 bus_width=256 parallel_slices=16",
                "level=5 revision=2026-10-12 bus_width=512",
                "operations=keygen revision=2025-08-22 acc_rej=0 prefix=mine",
                "operations=encaps bus_width=64 memory=lut encoder_lanes=4",
                "n1=28 copies=2 w=9 wr=3 key_slots=3",
                "n1=28 copies=2 w=4 wr=5 operations=decaps self_test=on",
                "operations=encaps revision=2025-08-22 self_test=on",
                "revision=2025-08-22 key_slots=1 self_test=on bus=axi4-lite",
            ]
        ),
    ],
)
def test_the_core_passes_the_corner_suite_in_the_predicted_time(need, tmp_path, text):
    design = masked(text)
    timings = run_bench(design.bench())
    assert design.equal_times(timings)
    figures = design.figures(timings)
    for command, cycles in design.command_cycles().items():
        assert cycles == pytest.approx(figures[f"cycles_{command}"], rel=0.02)
    assert lint(design, need("verilator"), tmp_path) == ""


def test_it_is_verified_on_every_case_of_an_unmasked_core():
    unmasked = point("hqc_kem preset=compact revision=2025-08-22").cases()
    ours = masked("revision=2025-08-22").cases()[: len(unmasked)]
    assert [(case.name, case.reply) for case in ours] == [(c.name, c.reply) for c in unmasked]


def test_the_preset_is_predicted_to_meet_its_target():
    assert masked("revision=2025-08-22").predicted_figures()["cycles"] <= 140_000


def two_shares(value, random):
    mask = random.randbytes(len(value))
    return words(mask) + words(bytes(a ^ b for a, b in zip(value, mask, strict=True)))


def test_the_ports_carry_a_seed_and_shares_as_documented():
    """This sends packets that are written out here, to the bare core, and adds up the shares."""
    design = masked(SMALL)
    keygen, encaps, _ = official_exchanges(Hqc.of(design.hqc), 1)
    values = keygen.values | encaps.values
    pk, sk, ct, ss = (words(values[name]) for name in ("pk", "sk", "ct", "ss"))
    random = Random(1)

    def seed():
        return words(random.randbytes(32))

    def shares(*names):
        return [word for name in names for word in two_shares(values[name], random)]

    unmasked_seed = words(values["seed_kem"]) + [0] * 4
    use_slot = [6 | 1 << 8, *seed(), *ct]
    exchanges = [
        ([1, *seed(), *shares("seed_kem")], pk, sk),
        ([1, *seed(), *unmasked_seed], pk, sk),
        ([2, *seed(), *pk, *shares("m", "salt")], ct, ss),
        ([3, *seed(), *shares("sk"), *ct], [], ss),
        ([5 | 1 << 8, *seed(), *shares("sk")], [], []),
        (use_slot, [], ss),
        (use_slot, [], ss),
    ]
    bare = render("simulation/ports.sv") + "logic [5:0] activity; hqc_kem u_dut (.*); endmodule"
    cases = [Case("", request, []) for request, _, _ in exchanges]
    bench = replace(design.bench(), sources=design.sources() | {"sim_top.sv": bare}, cases=cases)
    simulator = find_simulator()
    run = Cache(cache_folder(), Runner(simulator.programs(), timeout=1800)).run
    received = replies(bench, simulator.build(bench.sources, run), 9999, simulator, run)

    seen = set()
    for (_, public, secret), reply in zip(exchanges, received, strict=True):
        *fields, status = reply.words
        first, second = fields[len(public) :][: len(secret)], fields[len(public) + len(secret) :]
        assert (fields[: len(public)], status) == (public, 0)
        assert [a ^ b for a, b in zip(first, second, strict=True)] == secret
        # The last four words of sk and of ss are secret, and each time they have new masks.
        for share in (*first[-4:-1], *second[-4:-1]):
            assert share not in {0, *secret, *seen}
            seen.add(share)


@pytest.mark.parametrize("revision", REVISIONS)
def test_the_programs_unmask_only_public_values_and_refresh_a_slot_at_each_use(revision):
    core = masked(f"revision={revision} key_slots=1").hardware
    moves = [move for routine in core.routines.values() for move in routine]
    published = {move.write.name for move in moves if move.sink is Sink.PUBLIC}
    assert published == {"seed_ek", "h", "s", "H_pk", "u", "v"}
    assert {move.read.name for move in moves if move.sink is Sink.DENSE} <= PUBLIC_VALUES

    refreshed = {
        move.write.name
        for move in core.routines["decaps_slot"]
        if move.source is Source.RANDOM and move.read == move.write and move.write.in_slot
    }
    assert refreshed == set(core.memory.slot_regions) - PUBLIC_VALUES == {"y", "sigma"}
    sent = {move.read.name for move in moves if move.sink is Sink.PORT and move.read}
    assert "y" not in sent


def assessed(parameters, **keys):
    config = {"design": "hqc_kem", "preset": "masked", "flow": "leakage", "parameters": parameters}
    (row,) = hqcdse.sweep(config | keys).to_dict("records")
    assert row["status"] == "ok", row["reason"]
    return row


@pytest.mark.parametrize("test", ["key", "oracle", "verdict", pytest.param("all", marks=slow)])
def test_no_leakage_is_found_in_a_small_core(test):
    assert assessed(SMALL_CORE, traces=512, test=test)["leaks"] is False


def test_with_the_masks_off_every_unit_that_holds_a_secret_leaks():
    row = assessed(SMALL_CORE, traces=512, masks="off", test="key")
    units = "u_decoder u_encoder u_memory u_mover u_product0 u_sampler u_shake u_verdict"
    assert set(units.split()) <= set(row["leaking_units"].split())


@slow
def test_no_leakage_is_found_where_the_key_is_only_a_seed():
    assert assessed({"revision": "2026-10-12", **SMALL_SET}, traces=2048)["leaks"] is False


@slow
def test_the_verdict_test_notices_an_unmasked_verdict(edit_template):
    edit_template("masked/core/verdict.sv", "both ^ 2'b01;", "{1'b0, !(^both)};")
    row = assessed(SMALL_CORE, traces=512, test="verdict")
    assert row["leaking_units"].split()[-1] == "u_verdict"


@slow
def test_a_generated_folder_passes_in_a_simulator_of_four_states(need, tmp_path, monkeypatch):
    design = masked(f"{SMALL} key_slots=0")
    first_record = design.cases()[:3]
    monkeypatch.setattr(type(design), "cases", lambda _self: first_record)
    write_bundle(design, tmp_path)
    assert "PASS: 3 cases" in make_sim(tmp_path, need("iverilog"), "icarus").stdout


@slow
@pytest.mark.parametrize(
    ("template", "right", "wrong"),
    [
        ("masked/core/verdict", "both ^ 2'b01;", "2'b00;"),
        ("masked/decoder/masked_decoder", "stored ^ error[s]", "stored"),
        ("masked/gadgets/masked_chi", "after_next_i[1-s]", "after_next_i[s]"),
    ],
)
def test_a_planted_fault_fails_the_self_test(edit_template, template, right, wrong):
    edit_template(f"{template}.sv", right, wrong)
    design = masked(f"{SMALL} key_slots=0 self_test=on")
    failing = Case("self-test", [command_word("self_test")], [SELF_TEST_FAILED], group="failed")
    assert run_bench(replace(design.bench(), cases=[failing]))["failed"]


@slow
def test_the_drivers_example_runs_on_the_simulated_core(need, tmp_path):
    write_bundle(masked(f"{SMALL} self_test=on bus=axi4-lite"), tmp_path)
    strict = "-O2 -Wall -Wextra -Wconversion -pedantic -Werror"
    example = make(tmp_path, need("verilator"), "example", f"CFLAGS={strict}")
    assert example.stdout.endswith("PASS\n"), example.stdout + example.stderr
    assert not (tmp_path / "driver/api.h").exists()


def test_the_datasheet_gives_the_shares_and_the_limits(cli, tmp_path):
    arguments = ("--preset", "masked", "-p", "revision=2025-08-22", "-o", "core")
    assert cli("generate", "hqc_kem", *arguments).exit_code == 0
    datasheet = (tmp_path / "core/DATASHEET.md").read_text()
    fields = "mask_seed (32 bytes), sk_share0 (2321 bytes), sk_share1 (2321 bytes), ct (4433 bytes)"
    assert f"| 3, decaps | {fields} | 1142 |" in datasheet
    assert "no first-order leakage found in 4,096 simulated traces" in datasheet
    assert "Horizontal, second-order and fault attacks are not addressed" in datasheet
    assert "secure" not in datasheet.lower()
    assert "flow: leakage" in (tmp_path / "core/sweep.yaml").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("revision=2023-04-30", "needs revision 2025-08-22 or later"),
        ("multipliers=2", "needs multipliers 1"),
        ("lanes=2", "needs lanes 1"),
        ("bus_width=32", "bus_width of at least 64"),
    ],
)
def test_what_only_an_unmasked_core_has_is_refused(text, cause):
    with pytest.raises(IllegalError, match=cause):
        masked(text)


def test_one_share_makes_the_preset_an_unmasked_core():
    assert "hqc_trivium.sv" not in masked("shares=1").sources()
