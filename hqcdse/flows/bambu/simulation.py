"""Simulates Bambu's Verilog under the testbench of the C++, and counts the cycles of each call."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from hqcdse.base.bench import Bench
from hqcdse.base.job import LOG, RunJob, encoded
from hqcdse.base.subject import Figures, SourceKind, Subject, Timings
from hqcdse.base.templates import render
from hqcdse.execution.toolbox import Toolbox
from hqcdse.flows.bambu.compiler import Hardware
from hqcdse.simulation.simulators import PROGRAM, Verilator
from hqcdse.simulation.verification import ModelVerifier, Verified

VERILATOR_FLAGS = (
    "--cc",
    *("--x-assign", "unique"),
    "-Wno-fatal",
    "-Wno-lint",
    "--no-timing",
    *("--Mdir", "."),
    *("--prefix", "Vtop"),
)

# A call has hung if it takes this many times the design's `cycles_bound`, and these cycles more.
_MOST_CYCLES_PER_BOUND = 200
_SPARE_CYCLES = 100_000

_ONLY_COMMAND = "call"  # what a top that is a single function calls its command


class _TestbenchInVerilator(Verilator):
    """With HQC_VERILOG defined, the testbench drives the Verilog in place of calling the C++."""

    def __init__(self, top: str, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._top = top

    def build(self, sources: Mapping[str, str], run: RunJob, *, traced: bool = False) -> bytes:
        """Translate the Verilog among the sources, and compile it with the others."""
        assert not traced, "only a user's own block is traced"
        verilog = {name: text for name, text in sources.items() if name.endswith(".v")}
        testbench = {name: text for name, text in sources.items() if name not in verilog}
        arguments = (*VERILATOR_FLAGS, "--top-module", self._top, *verilog)
        translated = run(self._translation(encoded(verilog), arguments, "V*.cpp", "V*.h"))

        files = {name: content for name, content in translated.items() if name != LOG}
        files |= encoded(testbench)
        units = [name for name in sorted(files) if name.endswith(".cpp")]
        files["all.cpp"] = render("simulation/unit.cpp", names=units).encode()
        files["runtime.o"] = self._runtime(run)
        macros = ("-DHQC_COUNT", "-DHQC_VERILOG")
        return self._compile(files, (*macros, "all.cpp", "runtime.o", "-pthread"), PROGRAM, run)


def verify_hardware(
    hardware: Hardware, design: Verified, toolbox: Toolbox, run: RunJob
) -> Verified:
    """Run all the cases that the C++ passed on its Verilog, or raise MismatchError."""
    software = design.subject
    testbench = {
        name: text
        for name, text in software.bench.sources.items()
        if name not in software.source_names or name.endswith(".h")
    }
    bound = int(design.figures.get("cycles_bound") or 0)
    bench = Bench(
        sources=hardware.sources | testbench,
        cases=software.bench.cases,
        cycle_limit=_MOST_CYCLES_PER_BOUND * bound + _SPARE_CYCLES,
        data=hardware.memories,
    )
    subject: Subject = replace(
        software,
        kind=SourceKind.RTL,
        bench=bench,
        source_names=list(hardware.sources),
        timing_figures=partial(cycle_figures, on_the_host=design.figures),
    )
    return ModelVerifier(_TestbenchInVerilator(software.top, toolbox)).verify(subject, run)


def cycle_figures(timings: Timings, *, on_the_host: Figures) -> Figures:
    """Return the cycles of each command's slowest call, their sum, and `constant_time`."""
    cycles = {command: [counts[0] for counts in calls] for command, calls in timings.items()}
    figures: Figures = {"cycles": sum(max(calls) for calls in cycles.values())}
    for command, calls in cycles.items():
        if command != _ONLY_COMMAND:
            figures[f"cycles_{command}"] = max(calls)

    # The design may know of a dependence on secrets that is too rare for any case to show.
    is_refuted = on_the_host.get("constant_time") is False
    are_equal = all(len(set(calls)) == 1 for calls in cycles.values())
    figures["constant_time"] = are_equal and not is_refuted
    return figures
