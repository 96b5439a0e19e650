"""Verilator, CXXRTL and the host's compiler. Each builds a program that runs a bench's packets."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace

from hqcdse.base.bench import Bench
from hqcdse.base.errors import choose
from hqcdse.base.hdl_sources import compiled
from hqcdse.base.job import LOG, Files, Job, RunJob, encoded
from hqcdse.base.templates import render
from hqcdse.execution.toolbox import Toolbox, compiler_for
from hqcdse.execution.tools import COMPILER, VERILATOR, YOSYS, Need

PROGRAM = "simulation.exe" if os.name == "nt" else "simulation"
TRANSCRIPT = "transcript.txt"
VERILATOR_MACROS = ("VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG")

# -O0 builds no faster and runs six times slower; -O2 only builds slower.
_COMPILER_FLAGS = ("-std=c++17", "-O1", "-w")
_VERILATOR_FLAGS = (
    "--cc",
    "--assert",
    "-DHQC_PROBES",
    *("--x-assign", "unique"),
    "-Wno-fatal",
    "-Wno-lint",
    "--no-timing",
    *("--Mdir", "."),
    *("--top-module", "sim_top"),
)


class Simulator(ABC):
    """Plans the jobs that build a simulation, and the job that runs it."""

    need: Need  # the tool that the simulator is named after
    macros: tuple[str, ...] = ()  # those that are defined while it reads Verilog

    def __init__(self, toolbox: Toolbox | None = None) -> None:
        self.toolbox = toolbox or Toolbox()
        self._tool = self.toolbox.require(self.need)
        self.compiler = self.toolbox.require(COMPILER)

    @property
    def version(self) -> str:
        """The simulator's name and version, as a row's `verified_by` gives them."""
        return self._tool.version

    @abstractmethod
    def build(self, sources: Mapping[str, str], run: RunJob) -> bytes:
        """Return the program that simulates the sources."""

    def job(self, program: bytes, bench: Bench, most_words: int, run: RunJob) -> Job:
        """Plan a run of the program. A reply of more than `most_words` words is a fault."""
        return Job(
            stage="simulation",
            tools=self.version,
            files={PROGRAM: program, "stimulus.hex": bench.stimulus_hex().encode()},
            commands=((f"./{PROGRAM}", str(bench.cycle_limit), str(most_words)),),
            outputs=(TRANSCRIPT,),
        )

    def programs(self) -> dict[str, tuple[str, ...]]:
        """Return the command line for each tool that the jobs call."""
        return self.toolbox.programs

    def _translation(self, files: Files, arguments: tuple[str, ...], *outputs: str) -> Job:
        """Plan the job that turns RTL into C++."""
        return Job(
            stage="translation",
            tools=self.version,
            files=files,
            commands=((self.need.name, *arguments),),
            outputs=outputs,
        )

    def _compile(self, files: Files, arguments: tuple[str, ...], output: str, run: RunJob) -> bytes:
        """Compile C++ against the simulator's own headers, and return the file that is made."""
        job = Job(
            stage="compilation",
            tools=f"{self.version}, {self.compiler.version}",
            files=files,
            commands=((compiler_for(self.need), *_COMPILER_FLAGS, *arguments, "-o", output),),
            outputs=(output,),
        )
        return run(job)[output]


class RtlSimulator(Simulator):
    """A simulator of RTL, which can also record a waveform."""

    @abstractmethod
    def build(self, sources: Mapping[str, str], run: RunJob, *, traced: bool = False) -> bytes:
        """Return the program. A `traced` one records the cycles that window.txt names."""


class Verilator(RtlSimulator):
    """Verilator's makefile is not used: it rebuilds the runtime, and fails on paths with spaces."""

    need = VERILATOR
    macros = (*VERILATOR_MACROS, "HQC_PROBES")

    def build(self, sources: Mapping[str, str], run: RunJob, *, traced: bool = False) -> bytes:
        """Translate the sources under `sim_top`, and compile them with the harness."""
        arguments = (*_VERILATOR_FLAGS, *(["--trace"] if traced else []), *compiled(sources))
        translated = run(self._translation(encoded(sources), arguments, "V*.cpp", "V*.h"))
        files = {name: content for name, content in translated.items() if name != LOG}

        # All is compiled as one unit, so that the runtime's headers are parsed only once.
        units = [name for name in sorted(files) if name.endswith(".cpp")]
        if traced:
            units.insert(0, "verilated_vcd_c.cpp")  # It specialises templates that the rest use.
        files["harness.cpp"] = render(
            "simulation/harness.cpp", simulator="verilator", traced=traced
        ).encode()
        files["all.cpp"] = render("simulation/unit.cpp", names=[*units, "harness.cpp"]).encode()
        files["runtime.o"] = self._runtime(run)
        return self._compile(files, ("all.cpp", "runtime.o", "-pthread"), PROGRAM, run)

    def _runtime(self, run: RunJob) -> bytes:
        """Compile Verilator's runtime, which is the same for every design and so is cached."""
        source = render("simulation/unit.cpp", names=["verilated.cpp", "verilated_threads.cpp"])
        arguments = ("-DVL_USER_STOP", "-c", "runtime.cpp")
        return self._compile({"runtime.cpp": source.encode()}, arguments, "runtime.o", run)


class Cxxrtl(RtlSimulator):
    """The simulator that comes with Yosys. It is slower than Verilator, but always there."""

    need = YOSYS
    macros = ("YOSYS", "HQC_PROBES")

    @property
    def version(self) -> str:
        """The simulator's name, and the version of Yosys."""
        return f"CXXRTL of {self._tool.version}"

    def build(self, sources: Mapping[str, str], run: RunJob, *, traced: bool = False) -> bytes:
        """Translate the sources under `sim_top`, and compile them with the harness."""
        script = render("flows/yosys/cxxrtl.ys", sources=compiled(sources), traced=traced)
        inputs = encoded({**sources, "cxxrtl.ys": script})
        model = run(self._translation(inputs, ("cxxrtl.ys",), "model.cpp"))["model.cpp"]
        harness = render("simulation/harness.cpp", simulator="cxxrtl", traced=traced)
        files = {"model.cpp": model, "harness.cpp": harness.encode()}
        # Without this flag, reading past a memory's end aborts even if the word is never used.
        return self._compile(files, ("-DCXXRTL_NDEBUG", "harness.cpp"), PROGRAM, run)


class HostCompiler(Simulator):
    """Runs C, or C++ that is meant for HLS, on this machine."""

    need = COMPILER

    def build(self, sources: Mapping[str, str], run: RunJob) -> bytes:
        """Compile the sources with their own testbench, which counts the trips of HLS loops."""
        c_files = [name for name in sources if name.endswith(".c")]
        if c_files:
            arguments = ["-std=c99"]
            for name in c_files:
                arguments += ["-x", "c", name]  # a C++ driver forgets the language after each file
        else:
            arguments = ["-std=c++14", *(name for name in sources if name.endswith(".cpp"))]
        job = Job(
            stage="compilation",
            tools=self.version,
            files=encoded(sources),
            commands=((COMPILER.name, "-O1", "-w", "-DHQC_COUNT", *arguments, "-o", PROGRAM),),
            outputs=(PROGRAM,),
        )
        return run(job)[PROGRAM]


_RTL_SIMULATORS: dict[str, type[Simulator]] = {"verilator": Verilator, "cxxrtl": Cxxrtl}


def with_data(run: RunJob, data: Files) -> RunJob:
    """Give a design's data files to the jobs that may read them.

    CXXRTL reads a memory's file as it translates the design, and Verilator as the simulation runs.
    """

    def run_with_data(job: Job) -> Files:
        if data and job.stage in ("translation", "simulation"):
            job = replace(job, files={**data, **job.files})
        return run(job)

    return run_with_data


def find_simulator(name: str | None = None, toolbox: Toolbox | None = None) -> Simulator:
    """Return the RTL simulator named here or in HQCDSE_SIMULATOR, or else the quickest found."""
    toolbox = toolbox or Toolbox()
    name = name or os.environ.get("HQCDSE_SIMULATOR", "")
    if name.strip():
        return _RTL_SIMULATORS[choose("simulator", name, _RTL_SIMULATORS)](toolbox)
    if toolbox.find(VERILATOR):
        return Verilator(toolbox)
    return Cxxrtl(toolbox)
