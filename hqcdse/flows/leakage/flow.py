"""The flow `leakage`, which needs only Yosys and a C++ compiler."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from hqcdse.base.code_text import python_statements, script_commands, tokens
from hqcdse.base.errors import InputError, choose
from hqcdse.base.job import LOG, Files, JobError, fingerprint, sha256
from hqcdse.base.leakage_test import Experiment, LeakageTest
from hqcdse.base.subject import SourceKind, Subject, Value
from hqcdse.base.switch import Switch
from hqcdse.execution.toolbox import Toolbox
from hqcdse.execution.tools import COMPILER, YOSYS
from hqcdse.flows.flow import Context, Flow, Measurement
from hqcdse.flows.leakage import assessment, circuit, documents, runs
from hqcdse.flows.leakage.circuit import CLOCK, ROOT, Circuit
from hqcdse.flows.settings import FlowSettings, Parser, whole_number
from hqcdse.results.figures import figures_named
from hqcdse.simulation import gates
from hqcdse.simulation.verification import Verified

FEWEST_TRACES = 16
MOST_TRACES = 1_000_000

_EVERY_TEST = "all"
_CONTROL = "control"
_TEST_NAMES = (_EVERY_TEST, _CONTROL, *(str(name) for name in Experiment))


def _parse_test(text: str) -> str:
    return choose("test", text, _TEST_NAMES)


class LeakageSettings(FlowSettings):
    """How many traces are simulated, of which tests, and on which netlist."""

    traces: Annotated[int, whole_number("traces", FEWEST_TRACES, MOST_TRACES)] = 1024
    masks: Switch = "on"
    test: Annotated[str, Parser(_parse_test)] = _EVERY_TEST
    netlist: Literal["gates", "luts"] = "gates"


class LeakageFlow(Flow[LeakageSettings]):
    """Tests of every net for first-order leakage, fixed against random."""

    name = "leakage"
    Settings = LeakageSettings
    accepts = frozenset({SourceKind.RTL})
    figures = figures_named("leaks", "leakage_t", "leakage_threshold", "leaking_units")
    tools = (YOSYS, COMPILER)
    runs_leakage_tests = True
    default_timeout = 6 * 3600.0
    advice: ClassVar[Mapping[str, str]] = {
        "part": "the flow leakage simulates gates, and takes no `part`",
        "clock_mhz": "the flow leakage has no delays, and takes no `clock_mhz`",
    }

    def equip(
        self, kind: SourceKind, parameters: Mapping[str, Value], toolbox: Toolbox
    ) -> dict[str, Value]:
        """Refuse a user's parameter that would share its column with one of the flow's keys."""
        for key in LeakageSettings.model_fields:
            if key in parameters:
                raise InputError(f"the flow leakage has a key {key}; rename the design's parameter")
        return super().equip(kind, parameters, toolbox)

    def measure(self, design: Verified, settings: LeakageSettings, context: Context) -> Measurement:
        """Synthesise the design in its wrapper, and run its tests on that netlist."""
        subject = design.subject
        tests = _chosen_tests(subject, settings.test)
        context.stage("synthesis")
        synthesised = synthesised_circuit(subject, context, maps_to_luts=settings.netlist == "luts")
        has_masks = settings.masks == "on"

        def perform(wanted: Sequence[runs.Run]) -> list[runs.Outcome]:
            job = runs.runs_job(
                synthesised,
                wanted,
                context.toolbox.require(COMPILER),
                traces=settings.traces,
                has_masks=has_masks,
                cycle_limit=subject.bench.cycle_limit,
            )
            outputs = context.run(job)
            return [runs.outcome_of(outputs, index, synthesised) for index in range(len(wanted))]

        context.stage("traces")
        found = assessment.assess(synthesised, tests, perform, traces=settings.traces)
        return Measurement(
            figures={
                "leaks": found.leaks,
                "leakage_t": round(found.t, 2),
                "leakage_threshold": round(found.threshold, 2),
                "leaking_units": " ".join(found.leaking_units) or None,
            },
            reason=found.verdict if found.leaks is None else None,
            tool=context.toolbox.require(YOSYS).version,
            documents={
                "leakage.txt": documents.report_text(found, top=subject.top, has_masks=has_masks),
                "leakage.svg": documents.plot_svg(found, top=subject.top),
            },
        )

    def recipe(
        self, kind: SourceKind, parameters: Mapping[str, Value], settings: LeakageSettings
    ) -> dict[str, str]:
        """Return the version of Yosys, its script, the simulator and the statistics."""
        tool = Toolbox().require(YOSYS)
        job = gates.gates_job({}, tool, root=ROOT, top="top", maps_to_luts=True)
        return {
            "tool": tool.version,
            "script": script_commands(job.files[gates.SCRIPT].decode()),
            "simulator": " ".join(tokens(runs.simulator_source(settings.traces))),
            "statistics": python_statements(assessment),
        }


def _chosen_tests(subject: Subject, name: str) -> list[LeakageTest]:
    tests = list(subject.leakage_tests())
    if not tests:
        raise JobError("a leakage test needs several of the model's packets, all of one length")
    if name == _EVERY_TEST:
        return tests
    if name == _CONTROL:
        return [tests[0].control()]
    chosen = [test for test in tests if test.name == name]
    if not chosen:
        names = ", ".join(test.name for test in tests)
        raise JobError(f"this design has no test {name}, only {names}")
    return chosen


def synthesised_circuit(subject: Subject, context: Context, *, maps_to_luts: bool) -> Circuit:
    """Synthesise and order the netlist. It is large, so both steps are cached."""
    job = gates.gates_job(
        subject.bench.sources,
        context.toolbox.require(YOSYS),
        root=ROOT,
        top=subject.top,
        maps_to_luts=maps_to_luts,
        data=subject.bench.data,
    )

    def order() -> Files:
        outputs = context.cache.run(job)
        netlist = gates.GateNetlist(outputs[gates.NETLIST], root=ROOT, clock=CLOCK)
        ordered = circuit.circuit_of(netlist, top=subject.top, unit_paths=subject.units)
        return {"circuit.json": ordered.stored(), LOG: outputs[LOG]}

    key = sha256(f"{job.key} {subject.top} {sorted(subject.units)} {_reader_version()}".encode())
    files = context.cache.remember("figures", key, order)
    context.log.append(files[LOG].decode(errors="replace"))
    return Circuit.restored(files["circuit.json"])


@cache
def _reader_version() -> str:
    """Hash the code that orders netlists, so that they are ordered again when it changes."""
    paths = [Path(gates.__file__), Path(circuit.__file__)]
    return fingerprint({path.name: path.read_bytes() for path in paths})
