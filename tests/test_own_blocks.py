"""Users' own blocks: the five scaffolds alone and in a core, and what happens when they break."""

import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, point, row, stored

import hqcdse
from hqcdse.base.errors import InputError
from hqcdse.designs.user.kinds import KINDS
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.explore.config import load_config
from hqcdse.explore.space import expand
from hqcdse.schemes.ring import Ring, from_bytes, to_bytes
from hqcdse.simulation.comparison import MismatchError
from hqcdse.simulation.simulators import find_simulator
from hqcdse.simulation.verification import ModelVerifier

SMALL = "n: 301, weight: 7"
slow = pytest.mark.slow


@pytest.fixture
def new(cli):
    """Writes a scaffold to a folder named after its block, with one edit if one is given."""

    def write(block, right="", wrong="", *, file=None):
        assert cli("new", block, "-o", block).exit_code == 0
        with Path(block, "design.yaml").open("a") as description:
            description.write("verify: {max_cycles: 600000}\n")
        source = Path(block, file or f"my_{block}.v")
        assert right in source.read_text()
        source.write_text(source.read_text().replace(right, wrong))

    return write


def designs_of(design, parameters="", more=""):
    Path("config.yaml").write_text(f"design: {design}\nparameters: {{{parameters}}}\n{more}")
    return [each.design for each in expand(load_config("config.yaml")).points]


def figures_of(design, parameters="", more="", simulator=None):
    (only,) = designs_of(design, parameters, more)
    simulator = find_simulator(simulator)
    cache = Cache(cache_folder(), Runner(simulator.programs(), timeout=1800))
    return ModelVerifier(simulator).verify(only.as_subject(), cache.run).figures


@pytest.mark.parametrize(
    ("block", "parameters"),
    [
        *((block, "") for block in KINDS),
        ("poly_mult", "n: 17, weight: 1, bus_width: 128"),
        pytest.param("poly_mult", "n: 512, weight: 16, bus_width: 32", marks=slow),
        pytest.param("poly_mult", "level: 5, bus_width: 256", marks=slow),
        pytest.param("shake", "rounds_per_cycle: 2", marks=slow),
        ("sampler", "method: fnb, revision: 2021-06-06, weight: 9, acc_rej: 2"),
        pytest.param("sampler", "method: fnb", marks=slow),
        pytest.param("sampler", "revision: 2023-04-30, level: 3", marks=slow),
        pytest.param("encoder", "revision: 2021-06-06, level: 5", marks=slow),
        pytest.param("decoder", "revision: 2021-06-06, level: 3", marks=slow),
    ],
)
def test_a_scaffold_passes_alone(new, block, parameters):
    new(block)
    figures = figures_of(f"./{block}", parameters)
    assert figures["constant_time"] == ("acc_rej: 2" not in parameters)


@pytest.mark.parametrize(
    ("blocks", "parameters"),
    [
        (list(KINDS), "revision: 2025-08-22"),
        *(pytest.param([block], "level: 1", marks=slow) for block in KINDS),
        pytest.param(list(KINDS), "revision: 2021-06-06, key_slots: 1, multipliers: 2", marks=slow),
    ],
)
def test_scaffolds_pass_in_a_core(new, blocks, parameters):
    for block in blocks:
        new(block)
    folders = "".join(f", own_{block}: {block}" for block in blocks)
    if "poly_mult" in blocks:
        folders += ", own_poly_mult.bus_width: 256"
    figures = figures_of("hqc_kem", parameters + folders, "preset: balanced")
    assert figures["constant_time"]
    assert figures["unit_cycles_control"] < 0.05 * figures["cycles"]


@pytest.mark.parametrize(
    ("block", "right", "wrong"),
    [
        ("poly_mult", "reduced & LAST_WORD_MASK", "reduced"),
        pytest.param("shake", "mode == 2 ? 8 : 16", "16", marks=slow),
        pytest.param("sampler", "unusable ? index : position", "position", marks=slow),
        pytest.param("encoder", " ^ INDEX_MASK[6:0]", "", marks=slow),
        pytest.param("decoder", "locator == 0 ? evaluator : 8'd0", "8'd0", marks=slow),
    ],
)
def test_a_broken_scaffold_fails_alone_and_in_a_core(new, block, right, wrong):
    new(block, right, wrong)
    with pytest.raises(MismatchError, match="the model gives") as failure:
        figures_of(f"./{block}")
    assert "$enddefinitions" in failure.value.documents["waveform.vcd"]
    with pytest.raises(MismatchError, match=f"my_{block} alone: case"):
        figures_of("hqc_kem", f"own_{block}: {block}")


@pytest.mark.parametrize(
    ("right", "wrong", "message", "simulator"),
    [
        (
            "default: if (product_ready_i) begin",
            "default: begin",
            r"in cycle [\d,]+, my_poly_mult: product_valid_o fell before product_ready_i",
            None,
        ),
        (
            "REDUCE: state <= GIVE;",
            "REDUCE: state <= REDUCE;",
            # The reset takes 2 cycles, the operands 13, and the start is in cycle 15.
            r"no reply in 600000 cycles; since cycle 16, my_poly_mult: product_valid_o .* low$",
            "cxxrtl",
        ),
        pytest.param(
            "start_ready_o = state == WAIT",
            "start_ready_o = state == WAIT || state == GIVE",
            r"in cycle \d+, .*start_ready_o, product_valid_o}\) is false. Loading, waiting",
            None,
            marks=slow,
        ),
        pytest.param(
            "if (state == REDUCE) product_data_o <=",
            "if (state == GIVE) product_data_o <= ~product_data_o; else product_data_o <=",
            "product_data_o changed while its word waited",
            None,
            marks=slow,
        ),
        pytest.param(
            "count == WORDS - 1;",
            "count == WORDS - 2;",
            "word 5 of 5, and with no",
            None,
            marks=slow,
        ),
        pytest.param(
            "count == GRAINS - 1",
            "count == GRAINS - 2",
            "dense_ready_o has stayed",
            None,
            marks=slow,
        ),
    ],
)
def test_a_broken_handshake_is_named_and_leaves_a_waveform(
    cli, new, right, wrong, message, simulator
):
    new("poly_mult", right, wrong)
    Path("config.yaml").write_text(f"design: ./poly_mult\nparameters: {{{SMALL}}}")
    options = ["--simulator", simulator] if simulator else []
    assert cli("sweep", "config.yaml", "-o", "out", *options).exit_code == 1
    (failed,) = hqcdse.load_results("out").to_dict("records")
    reason, _, waveform = failed["reason"].partition("; see ")
    assert (failed["status"], failed["implements"]) == ("mismatch", "poly_mult")
    assert re.search(message, reason)

    recorded = Path("out", waveform).read_text()
    cycle = int(re.search(r"cycle ([\d,]+)", reason)[1].replace(",", ""))
    assert f"\n#{10 * cycle + 5}\n" in recorded
    assert all(signal in recorded for signal in ("product_valid_o", "position_index"))


def test_a_block_whose_time_depends_on_a_secret_is_not_constant_even_if_the_core_hides_it(new):
    """The encoder is now and then a cycle late, which no product has to wait for."""
    late = "if (count == K - 1) state <= message[0] ? 2'd3 : GIVE;\n      end\n      3: begin\n"
    new("encoder", "if (count == K - 1) state <= GIVE;", f"{late}        state <= GIVE;")
    assert not figures_of("./encoder")["constant_time"]
    assert not figures_of("hqc_kem", "own_encoder: encoder, operations: encaps")["constant_time"]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("product_last_o", "product_end_o", "no output product_last_o; it has product_end_o"),
        (
            "[GRAIN-1:0] dense_data_i",
            "[7:0] dense_data_i",
            "dense_data_i of my_poly_mult has 8 bits",
        ),
        ("output wire sparse_read_o", "inout wire sparse_read_o", "sparse_read_o .* is an inout"),
        ("wire rst_ni,", "wire rst_ni, input wire enable_i,", "has a port enable_i, which"),
        ("endmodule", "endmodule module hqc_mux4; endmodule", "rename hqc_mux4"),
    ],
)
def test_a_wrong_port_is_refused_before_any_work(cli, new, stages_run, right, wrong, message):
    new("poly_mult", right, wrong)
    for config in ("sweep.yaml", "core.yaml"):
        result = cli("sweep", f"poly_mult/{config}", "-o", "out")
        assert result.exit_code == 2
        assert re.search(message, result.stderr)
    assert stages_run == []


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("implements: poly_mult", "implements: polymult", "did you mean 'poly_mult'"),
        ("implements: poly_mult", "implements: shake\ninterface: ram", "no parameter|interface"),
        ("[64, 128,", "[64, 100,", r"design.yaml:5: .*bus_width"),
        ("{max_cycles: 600000}", "{model: multiplier}", "our bench is the judge"),
        ("{max_cycles: 600000}", "{level: 3}", "in the sweep's parameters"),
    ],
)
def test_a_wrong_description(new, right, wrong, message):
    new("poly_mult", right, wrong, file="design.yaml")
    with pytest.raises(InputError, match=message):
        designs_of("./poly_mult")


def test_the_choices_of_a_core(new):
    new("poly_mult")
    own = "own_poly_mult: [none, poly_mult], own_poly_mult.bus_width: [32, 64]"
    cores = designs_of("hqc_kem", f"bus_width: [128, 256], {own}")
    values = [(core.bus_width, getattr(core, "own_poly_mult.bus_width", None)) for core in cores]
    assert values == [(128, None), (256, None), (None, 32), (None, 64)]
    assert [core.core.units.product_width for core in cores] == [128, 256, 32, 64]
    assert cores[0].sources() == point("hqc_kem bus_width=128").sources()

    for parameters, more, message in [
        ("own_shake: poly_mult", "", "needs `implements: shake`"),
        ("own_shake: nowhere", "", r"config.yaml:2: .*nowhere"),
        (f"{own}, own_poly_mult.width: 1", "", "did you mean"),
        ("own_poly_mult.bus_width: 64", "", "own_poly_mult.bus_width"),
        (own, "strategy: predict", "cannot be predicted"),
    ]:
        with pytest.raises(InputError, match=message):
            designs_of("hqc_kem", parameters, more)


def test_a_core_with_an_own_block_can_be_generated(cli, new):
    new("shake")
    values = ["-p", "own_shake=shake", "-p", "own_shake.rounds_per_cycle=2"]
    assert cli("generate", "hqc_kem", *values, "-o", "core").exit_code == 0
    assert "ROUNDS_PER_CYCLE = 2" in Path("core/rtl/my_shake.v").read_text()
    assert "cannot be predicted" in Path("core/DATASHEET.md").read_text()
    measured, _ = expand(load_config("core/sweep.yaml")).points
    assert measured.design.sources()["my_shake.v"] == Path("core/rtl/my_shake.v").read_text()


def test_new_replaces_nothing(cli, new):
    new("shake", "IDLE", "RESTING")
    result = cli("new", "shake", "-o", "shake")
    assert (result.exit_code, "nothing was written" in result.stderr) == (2, True)
    assert "RESTING" in Path("shake/my_shake.v").read_text()
    assert "did you mean 'shake'" in cli("new", "shaek").stderr


def test_a_multiplier_with_ram_ports_passes_alone(cli):
    example = json.dumps(str(ROOT / "examples/ram-multiplier"))
    assert figures_of(example, f"{SMALL}, bus_width: 128")["constant_time"]


@slow
def test_the_ram_adapter_is_counted_apart_and_shares_our_front(cli):
    shutil.copytree(ROOT / "examples/ram-multiplier", "ram")
    sweeps = [f"- {{design: {name}, parameters: {{{SMALL}}}}}\n" for name in ("./ram", "poly_mult")]
    Path("config.yaml").write_text("sweeps:\n" + "".join(sweeps))
    own, ours = hqcdse.sweep("config.yaml", "out").to_dict("records")
    assert (own["implements"], own["task"]) == ("poly_mult", ours["task"])
    assert own["adapter_lut"] > 0
    assert own["adapter_bram36"] > own["bram36"]
    assert own["cycles"] > ours["cycles"]
    assert own["pareto"] == (own["lut"] < ours["lut"])
    table = cli("report", "out", "--format", "md").stdout
    assert table.count("| design |") == 1
    assert all(f"| {name} |" in table.replace("\\", "") for name in ("ram_mult", "poly_mult"))


@slow
def test_a_multiplier_with_ram_ports_passes_in_a_core(cli):
    example = ROOT / "examples/ram-multiplier"
    parameters = f"own_poly_mult: {json.dumps(str(example))}, own_poly_mult.bus_width: 128"
    assert figures_of("hqc_kem", parameters)["constant_time"]


def test_cycles_from_a_users_testbench_are_marked_and_beat_nothing(cli, tmp_path):
    task = {"task": "n=17669 weight=66", "n": 17669, "weight": 66, "level": 1}
    ours = row(900, 500, design="poly_mult", verified_by="Verilator", **task)
    judge = "its own testbench, in Icarus"
    theirs = row(100, 100, design="mine", implements="poly_mult", verified_by=judge, **task)
    stored(tmp_path / "r", ours, theirs)
    assert list(hqcdse.load_results("r").pareto) == [True, True]
    for name, dagger in (("table", "†"), ("md", "†"), ("html", "†"), ("latex", r"\dag")):
        text = cli("report", "r", "--format", name).stdout
        assert len(re.findall(rf"100\W*{re.escape(dagger)}", text)) >= 2  # and beside the published
        assert not re.search(rf"900\W*{re.escape(dagger)}", text)
    cli("report", "r", "--plot", "latency-area-poly_mult", "-o", "plot.svg")
    assert "cycles from its own testbench" in Path("plot.svg").read_text()


def test_check_knows_the_size_of_such_vectors(cli):
    cli("vectors", "hqc-1", "--n", 301, "--weight", 7, "-o", "sized.json")
    assert cli("check", "sized.json").exit_code == 0
    text = Path("sized.json").read_text()
    for n, status in ((302, 1), (10**8, 2), ("many", 2)):
        Path("sized.json").write_text(text.replace('"n": "301"', f'"n": "{n}"'))
        assert cli("check", "sized.json").exit_code == status


@pytest.mark.parametrize(("n", "weight"), [(16, 16), (301, 7), (1024, 1), (12323, 71)])
def test_vectors_at_any_size(cli, n, weight):
    written = cli("vectors", "hqc-1", "--n", n, "--weight", weight).stdout
    (vectors,) = json.loads(written)["blocks"].values()
    assert len(vectors) == 8
    for vector in vectors:
        dense, sparse = bytes.fromhex(vector["inputs"]["dense"]), vector["inputs"]["sparse"]
        assert len(set(sparse)) == weight
        assert max(sparse) < n
        product = to_bytes(Ring(n).multiply(from_bytes(dense), sparse), (n + 7) // 8)
        assert vector["outputs"]["product"] == product.hex()


@pytest.mark.parametrize(
    "arguments",
    [
        ["hqc-1", "--n", 100],
        ["hqc-1", "--n", 100, "--weight", 101],
        ["hqc-1", "--weight", 5, "--block", "xof"],
        ["ml-kem-512", "--weight", 5],
    ],
)
def test_sizes_that_have_no_vectors(cli, arguments):
    assert cli("vectors", *arguments).exit_code == 2
