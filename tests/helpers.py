import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

from hqcdse.designs.bundle import write_bundle
from hqcdse.designs.registry import find_design
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.results import store
from hqcdse.results.metrics import with_time
from hqcdse.results.pareto import mark_fronts
from hqcdse.results.row import aligned
from hqcdse.simulation.comparison import simulate
from hqcdse.simulation.simulators import find_simulator

ROOT = Path(__file__).resolve().parent.parent
ODD = "my $dir [exit 3] {é}"
HOSTILE = r"=1+1 <script>x</script> $\input{a}_b & 5% | *c*"


def row(cycles=1000, lut=200, **changes):
    basics = {"design": "shake", "flow": "open", "unroll": 1, "status": "ok", "bram36": 0.5}
    figures = {"cycles": cycles, "lut": lut, "mhz": 250, "mhz_basis": "estimated"}
    return with_time(basics | figures | changes)


def stored(folder, *rows):
    store.write_results(folder, store.Results(HOSTILE, mark_fronts(aligned(list(rows))), []))
    return folder


def point(text):
    """A design from a line such as "shake parallel_slices=8"."""
    name, *pairs = text.split()
    values = dict(pair.split("=") for pair in pairs)
    preset = values.pop("preset", None)
    return find_design(name).from_text(values, preset)


def run_bench(bench, simulator=None):
    simulator = find_simulator(simulator)
    cache = Cache(cache_folder(), Runner(simulator.programs(), timeout=1800))
    return simulate(bench, simulator, cache.run)


def verified(design, simulator=None):
    """The design's figures from simulation. Raises MismatchError unless it matches the model."""
    return design.figures(run_bench(design.bench(), simulator))


def lint(design, verilator, folder):
    """What Verilator has to say against the design's sources."""
    for name, source in design.sources().items():
        (folder / name).write_text(source)
    command = [*verilator.command, "--lint-only", "-Wall", "--top-module", design.top]
    done = subprocess.run([*command, *design.sources()], cwd=folder, capture_output=True, text=True)
    return done.stderr or ("failed" if done.returncode else "")


def make(folder, tool, *arguments):
    """Runs make in a generated folder, with this tool on PATH."""
    path = f"{Path(tool.command[0]).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path}
    command = ["make", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def make_sim(folder, tool, simulator):
    return make(folder, tool, "sim", f"SIMULATOR={simulator}")


def table_lines(name):
    lines = (ROOT / "tests" / name).read_text().splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


STRICT = "-O1 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"


def make_sim_strictly(design, folder):
    write_bundle(design, folder)
    done = subprocess.run(
        ["make", "sim", f"CXXFLAGS={STRICT}"], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr if done.returncode else done.stdout.splitlines()[-1]


def code_of(design):
    return re.sub(r"//.*", "", "".join(design.sources().values()))


TRACER = """
#include <cstdint>
extern uint64_t hqc_cycles;
extern "C" void __sanitizer_cov_trace_pc() {
  hqc_cycles = hqc_cycles * 1000003 + reinterpret_cast<uintptr_t>(__builtin_return_address(0));
}
"""


def paths_taken(need, design, folder):
    """For each operation, the distinct hashes of every basic block that a call went through."""
    bench = design.bench()
    bench = replace(bench, cases=[case for case in bench.cases if case.group])
    for name, text in {
        **bench.sources,
        "tracer.cpp": TRACER,
        "stimulus.hex": bench.stimulus_hex(),
    }.items():
        (folder / name).write_text(text)
    compiler = [*need("c++").command, "-w", "-DHQC_COUNT"]
    traced = ["-O0", "-fsanitize-coverage=trace-pc", "-c", f"{design.name}.cpp"]
    for arguments in (traced, ["-O1", f"{design.name}.o", "testbench.cpp", "tracer.cpp"]):
        subprocess.run([*compiler, *arguments], cwd=folder, check=True)
    subprocess.run([folder / "a.out"], cwd=folder, check=True)
    hashes = re.findall(r"end (\d+)", (folder / "transcript.txt").read_text())
    pairs = set(zip((case.group for case in bench.cases), hashes, strict=True))
    return sorted(group for group, _ in pairs)
