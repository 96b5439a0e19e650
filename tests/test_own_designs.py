"""A user's own folder, swept without touching the package."""

import os
import shutil
from types import SimpleNamespace

import pytest
from helpers import ROOT

import hqcdse
from hqcdse.base import hdl_sources
from hqcdse.base.job import encoded
from hqcdse.explore.config import load_config
from hqcdse.explore.space import expand
from hqcdse.flows import vivado

ADDER = """module adder (input clk, input {{ width | bits }} a, output reg {{ width | bits }} sum);
  initial sum = 0;
  always @(posedge clk) sum <= sum {{ "-" if width == 6 else "+" }} a;
endmodule
"""
TESTBENCH = """module tb;
  parameter WIDTH = 1;
  reg clk = 0;
  reg [7:0] message [0:63];
  wire [WIDTH-1:0] sum;
  adder dut (clk, WIDTH'(3), sum);
  initial begin
    $readmemh("rs_encoder.message.memh", message);
    repeat (5) #1 clk = !clk;
    #1 if (sum == 9 && message[32] == 255) $display("PASS, cycles = %0d", WIDTH);
    else $display("FAIL: the sum is %0d", sum);
    $finish;
  end
endmodule
"""


@pytest.fixture
def example(tmp_path):
    folder = shutil.copytree(ROOT / "examples/own-design", tmp_path / "my désign")

    def edit(name, old, new):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new), "utf-8-sig", newline="\r\n")
        return folder / "sweep.yaml"

    return edit


def test_the_example_against_our_model(example):
    config = example("sweep.yaml", "[8, 16, 32, 64]", "[8, 64]")
    frame = hqcdse.sweep(config)
    assert list(zip(frame.design, frame.status, frame.cycles, strict=True)) == [
        ("rm_stream_encoder", "ok", 2209 - 383),
        ("rm_stream_encoder", "ok", 277 - 47),
    ]
    assert frame.lut[0] < frame.lut[1]
    example("design.yaml", "2025-08-22", "2026-10-12")
    assert set(hqcdse.sweep(config).status) == {"mismatch"}


@pytest.mark.parametrize("simulator", ["icarus", pytest.param("verilator", marks=pytest.mark.slow)])
def test_a_template_with_its_own_testbench(cli, tmp_path, need, simulator):
    need(simulator)
    files = {
        "adder.v.j2": ADDER,
        "tb.sv": TESTBENCH,
        "design.yaml": "top: adder\nsources: [adder.v.j2]\nparameters: {width: [8, 6]}\nverify:\n"
        f"  {{testbench: tb.sv, simulator: {simulator}, model: rs_encoder, word_bits: 8}}",
        "c.yaml": "design: ./design.yaml\nparameters: {width: [8, 6]}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = cli("sweep", "c.yaml", "-o", "out")
    frame = hqcdse.load_results("out")
    assert (result.exit_code, list(frame.status), frame.cycles[0], frame.ff[0]) == (
        1,
        ["ok", "mismatch"],
        8,
        8,
    )
    assert "FAIL: the sum is 55" in frame.reason[1]
    assert "Checked with its own testbench" in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("top: rm_stream_encoder", "top: rm_encoder", "design.yaml:2: unknown module"),
        ("encoder.v", "encoder.sv", "design.yaml:4: .*cannot read it"),
        ("bits_per_cycle", "bits", "design.yaml:6: bits is no parameter of the module"),
        ("bits_per_cycle", "lut", "we use it ourselves"),
        ("  model: rm_encoder\n", "", "needs a `model:` or a `testbench:`"),
        ("model: rm_encoder", "model: rm_encode", "did you mean 'rm_encoder'"),
        ("level: 1", "level: 2", "design.yaml:9: unknown scheme"),
        ("clock: aclk", "name: shake", "is one of our designs"),
    ],
)
def test_unusable_descriptions(example, old, new, message):
    with pytest.raises(hqcdse.InputError, match=message):
        load_config(example("design.yaml", old, new))


ROM = """module flip (input [5:0] a, output [5:0] y); assign y = ~a; endmodule
(* keep_hierarchy *) module pair (input [5:0] a, output [5:0] y);
  (* keep_hierarchy = "yes", keep *) flip inner (a, y);
endmodule
module lookup #(parameter [63:0] KEEP = 0) (input clk, input [2:0] at, output reg [5:0] q);
  reg [5:0] words [0:7];
  wire [5:0] y;
  initial $readmemh("mem/words.hex", words);
  (* keep_hierarchy = "yes" *) pair outer (words[at], y);
  always @(posedge clk) q <= y & KEEP[63:58];
endmodule
"""
WRAPPER = """module outer (
  input aclk, aresetn, s_axis_tvalid, s_axis_tlast, m_axis_tready, input [63:0] s_axis_tdata,
  output s_axis_tready, m_axis_tvalid, m_axis_tlast, output [63:0] m_axis_tdata
);
  reg [7:0] key [0:1];
  wire [63:0] data;
  initial $readmemh("key.hex", key);
  assign m_axis_tdata = data ^ key[aresetn] ^ 8'hff;
  rm_stream_encoder #(64) inner (.m_axis_tdata(data), .*);
endmodule
"""
ROM_TESTBENCH = """module tb;
  reg clk = 0;
  wire [5:0] q;
  lookup dut (clk, 3'd1, q);
  initial begin
    #1 clk = 1;
    #1 if (q === 6'h28) $display("1 PASSED, 0 FAILED, cycles = 1,024"); else $display("Failed");
  end
endmodule
"""


@pytest.fixture
def rom(tmp_path):
    files = {
        "lookup.v": ROM,
        "tb.v": ROM_TESTBENCH,
        "mem/words.hex": "01\r\n12\r\n23\r\n34\r\n0f\r\n3a\r\n19\r\n2c\r\n",
        "design.yaml": "top: lookup\nsources: lookup.v\nverify: {testbench: tb.v}\n"
        "parameters: {keep: [0xE000_0000_0000_0000]}",
        "c.yaml": "design: .\nparameters: {keep: [64'hE000000000000000, 0xe000000000000000]}",
    }
    (tmp_path / "mem").mkdir()
    for name, content in encoded(files).items():
        (tmp_path / name).write_bytes(content)
    return tmp_path / "c.yaml"


def test_a_data_file_kept_instances_and_a_wide_literal(rom, need, cli):
    need("icarus")
    assert cli("sweep", rom, "-o", "out").exit_code == 0
    (row,) = hqcdse.load_results("out").to_dict("records")
    assert (row["status"], row["ff"], row["cycles"]) == ("ok", 3, 1024)
    assert int(row["keep"]) == 0xE << 60
    assert "compared no outputs" in row["verified_by"]


def test_a_vendor_job_holds_the_data_files(rom):
    subject = expand(load_config(rom)).points[0].design.as_subject()
    design = SimpleNamespace(subject=subject)
    plan = vivado.VivadoFlow().plan(design, vivado.VivadoSettings())
    assert plan.files["mem/words.hex"].startswith(b"01\n12\n")
    assert b"words.hex" not in plan.files["run.tcl"]


@pytest.mark.parametrize(
    ("name", "limit"),
    [("lookup.v", hdl_sources.MAX_SOURCE_BYTES), ("mem/words.hex", hdl_sources.MAX_DATA_BYTES)],
)
def test_files_past_the_limit_are_refused(rom, name, limit):
    os.truncate(rom.parent / name, limit + 1)
    with pytest.raises(hqcdse.InputError, match=f"design.yaml:2: .*limit of {limit:,} bytes"):
        load_config(rom)


@pytest.mark.parametrize(
    ("value", "message"), [("true", "is not a number"), ("4'hFF", "does not fit in 4 bits")]
)
def test_values_that_verilog_would_misread(example, value, message):
    with pytest.raises(hqcdse.InputError, match=f"design.yaml:6: .*{message}"):
        load_config(example("design.yaml", "[64,", f"[{value},"))


@pytest.mark.parametrize("simulator", ["verilator", pytest.param("cxxrtl", marks=pytest.mark.slow)])
def test_a_wrapper_that_reads_a_file_and_overrides_a_parameter(example, need, simulator):
    if simulator == "verilator":
        need(simulator)
    config = example("sweep.yaml", "[8, 16, 32, 64]", "8")
    example("design.yaml", "  level: 1", "  level: 1\n  wrapper: outer.sv")
    (config.parent / "key.hex").write_text("0\nff\n")
    (config.parent / "outer.sv").write_text(WRAPPER)
    frame = hqcdse.sweep(config, simulator=simulator)
    # The replies are right only if the file was read, and are compared before the parameters are.
    assert list(frame.status) == ["mismatch"]
    assert "is 64, but synthesis has 8" in frame.reason[0]


@pytest.mark.parametrize("name", ["variant", "shares", "masks", "traces", "leaks", "random_bits"])
def test_a_name_that_the_release_allowed_is_still_a_parameters(tmp_path, name):
    """Neither a new method of designs nor a new column may take a likely name from users."""
    (tmp_path / "top.v").write_text(f"module top #(parameter {name.upper()} = 1) (); endmodule")
    description = f"top: top\nsources: top.v\nparameters: {{{name}: [1, 2]}}\n"
    (tmp_path / "design.yaml").write_text(description + "verify: {model: rm_encoder}\n")
    (tmp_path / "sweep.yaml").write_text(f"design: .\nparameters: {{{name}: 2}}\n")
    (only,) = expand(load_config(str(tmp_path / "sweep.yaml"))).points
    assert only.inputs[name] == 2


def test_an_empty_design_is_the_one_beside_the_config(example):
    config = example("sweep.yaml", "design: .", "design:")
    (grid,) = load_config(str(config)).grids
    assert grid.design.name == "rm_stream_encoder"
