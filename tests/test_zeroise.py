"""After zeroise, no signal or memory word of a simulated core tells what it did before."""

import subprocess
from dataclasses import replace
from functools import partial

import pytest
from helpers import point

from hqcdse.base.bench import Case
from hqcdse.designs.core.cases import as_case
from hqcdse.designs.masked.core.packets import add_packet
from hqcdse.designs.masked.sharing import shared_cases
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.schemes.hqc.kem import Hqc
from hqcdse.simulation import simulators
from hqcdse.vectors import packets
from hqcdse.vectors.kat import official_exchanges

ZEROISE = Case("zeroise", [packets.command_word("zeroise")], [0])
SOC = "hqc_kem preset=balanced key_slots=2 self_test=on bus=axi4-lite"

DUMP_EVERY_VARIABLE = """
    FILE* dump = fopen("state.txt", "w");
    for (const auto& [path, scope] : *context_.scopeNameMap()) {
      if (!scope->varsp()) continue;
      for (const auto& [name, variable] : *scope->varsp()) {
        fprintf(dump, "%s.%s ", path, name);
        const auto* bytes = static_cast<const unsigned char*>(variable.datap());
        for (size_t i = 0; i < variable.totalSize(); i++) fprintf(dump, "%02x", bytes[i]);
        fputs("\\n", dump);
      }
    }
    fclose(dump);
    delete top_;
"""


@pytest.fixture
def final_state_of(need, edit_template, monkeypatch, tmp_path):
    """Builds a design, and returns a function from cases to all its variables after them."""
    need("verilator")
    edit_template("simulation/verilator.hpp", "delete top_;", DUMP_EVERY_VARIABLE)
    edit_template("simulation/verilator.hpp", '"verilated.h"', '"verilated_syms.h"')
    flags = (*simulators._VERILATOR_FLAGS, "--public-flat-rw")
    monkeypatch.setattr(simulators, "_VERILATOR_FLAGS", flags)
    simulator = simulators.Verilator()
    cache = Cache(cache_folder(), Runner(simulator.programs(), timeout=1800))

    def build(design):
        bench = design.bench()
        program = tmp_path / "simulation"
        program.write_bytes(simulator.build(bench.sources, cache.run))
        program.chmod(0o755)

        def final_state(cases):
            (tmp_path / "stimulus.hex").write_text(replace(bench, cases=cases).stimulus_hex())
            subprocess.run([program, str(bench.cycle_limit), "9999"], cwd=tmp_path, check=True)
            transcript = (tmp_path / "transcript.txt").read_text().splitlines()
            replies = [int(line, 16) for line in transcript if not line.startswith("end")]
            assert replies == [word for case in cases for word in case.reply]
            return dict(line.split() for line in (tmp_path / "state.txt").read_text().splitlines())

        return final_state

    return build


def secret_work(design, record):
    """Every command that handles a secret, on one official record."""
    exchanges = list(official_exchanges(Hqc.of(design.hqc), record + 1))[-3:]
    keygen, _, decaps = exchanges
    cases = [as_case(exchange, design.acc_rej) for exchange in exchanges]
    commands = [(keygen, "keygen_slot", 0), (decaps, "load_key", 1), (decaps, "decaps_slot", 1)]
    for exchange, command, slot in commands:
        request, fields = packets.slot_packets(exchange, command, slot)
        cases.append(Case(command, request, [*fields, 0]))
    return cases


def differences(first, second):
    assert first.keys() == second.keys()
    return sorted(name for name in first if first[name] != second[name])


BALANCED_CORES = [
    pytest.param(
        f"{SOC} level={level} revision={revision}",
        marks=() if (level, revision) == (1, "2025-08-22") else pytest.mark.slow,
    )
    for level in (1, 3, 5)
    for revision in ("2025-08-22", "2026-10-12")
]


@pytest.mark.parametrize("text", BALANCED_CORES)
def test_two_runs_with_different_secrets_end_equal_only_with_zeroise(final_state_of, text):
    design = point(text)
    final_state = final_state_of(design)
    first, second = secret_work(design, 0), secret_work(design, 1)
    assert differences(final_state([*first, ZEROISE]), final_state([*second, ZEROISE])) == []

    left_behind = " ".join(differences(final_state(first), final_state(second)))
    for holder in ("u_read0.u_ram.words", "u_sparse.words", "u_dense", "u_shake", "u_decoder"):
        assert holder in left_behind


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "preset=compact key_slots=1 revision=2025-08-22",
        "preset=fast key_slots=4 level=3 acc_rej=0",
        "key_slots=3 revision=2021-06-06 multipliers=2 lanes=4 bus_width=64 memory=lut unroll=2",
        "key_slots=2 revision=2023-04-30 operations=decaps bus_width=32 lanes=4 self_test=on",
    ],
)
def test_zeroise_undoes_the_whole_corner_suite(final_state_of, text):
    design = point(f"hqc_kem {text}")
    final_state = final_state_of(design)
    assert differences(final_state([ZEROISE]), final_state([*design.cases(), ZEROISE])) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", ["revision=2025-08-22 key_slots=2", "key_slots=2 n1=28 copies=2 w=9 wr=3"]
)
def test_a_masked_core_keeps_nothing_but_its_masks(final_state_of, text):
    """Both runs have the same seeds and take as long, so they also end with the same masks."""
    design = point(f"hqc_kem preset=masked {text}")
    final_state = final_state_of(design)
    layout = partial(add_packet, Hqc.of(design.hqc))
    first, second = (shared_cases(secret_work(design, record), layout) for record in (0, 1))
    # The wrapper stands for the host, and keeps a share of the last reply to add it up.
    assert differences(final_state([*first, ZEROISE]), final_state([*second, ZEROISE])) == [
        "TOP.sim_top.first_share"
    ]
    assert "u_memory" in " ".join(differences(final_state(first), final_state(second)))
