"""The only maker of a `Verified`, which is all that a flow will measure."""

from abc import ABC, abstractmethod
from dataclasses import InitVar, dataclass, replace

from hqcdse.base.arm_target import ArmTarget
from hqcdse.base.job import RunJob
from hqcdse.base.subject import Figures, OwnTestbench, SourceKind, Subject, Timings
from hqcdse.execution.toolbox import Toolbox
from hqcdse.simulation.arm import Emulator
from hqcdse.simulation.comparison import MismatchError, simulate
from hqcdse.simulation.post_mortem import explained
from hqcdse.simulation.simulators import (
    HostCompiler,
    RtlSimulator,
    Simulator,
    find_simulator,
    with_data,
)
from hqcdse.simulation.testbench import TestbenchSimulator

_PASSED = object()  # no other module has this, so no other module can make a Verified


@dataclass(frozen=True, kw_only=True)
class Verified:
    """A design point that has passed simulation, with the very sources that passed."""

    subject: Subject
    figures: Figures  # what simulation showed, such as the cycles
    simulator: str  # its name and version
    against_model: bool  # false where a user's own testbench was the judge
    cases: int | None  # the number that were compared with the model
    remark: str = ""  # what a reader must know about how far the pass goes
    evidence: InitVar[object]

    def __post_init__(self, evidence: object) -> None:
        if evidence is not _PASSED:
            raise TypeError("only a Verifier makes a Verified, after a simulation that passed")


class Verifier(ABC):
    """One way to judge design points. Making one checks that its tools are installed."""

    @abstractmethod
    def verify(self, subject: Subject, run: RunJob) -> Verified:
        """Simulate the subject, and raise MismatchError unless it passes."""


class ModelVerifier(Verifier):
    """Compares each reply of the design with the model's."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator

    def verify(self, subject: Subject, run: RunJob) -> Verified:
        """Run every case of the subject's bench."""
        parts = [self._verified_part(part, run) for part in subject.parts]
        figures = subject.timing_figures(
            self._simulate(subject, with_data(run, subject.bench.data))
        )
        if not all(part.figures["constant_time"] for part in parts):
            figures["constant_time"] = False
        if subject.from_user:
            from hqcdse.simulation.same_design import check_same_design

            # Only one instance may be wired to the ports, and we cannot tell which.
            macros = self._simulator.macros
            check_same_design(
                subject, simulation_top="sim_top", macros=macros, others_allowed=False
            )
        return Verified(
            subject=subject,
            figures=figures,
            simulator=self._simulator.version,
            against_model=True,
            cases=len(subject.bench.cases),
            evidence=_PASSED,
        )

    def _verified_part(self, part: Subject, run: RunJob) -> Verified:
        try:
            return self.verify(part, run)
        except MismatchError as error:
            raise MismatchError(f"{part.top} alone: {error}", documents=error.documents) from None

    def _simulate(self, subject: Subject, run: RunJob) -> Timings:
        try:
            return simulate(subject.bench, self._simulator, run)
        except MismatchError as error:
            if subject.is_monitored and isinstance(self._simulator, RtlSimulator):
                raise explained(error, subject.bench, self._simulator, run) from None
            raise


class EmulatorVerifier(ModelVerifier):
    """Compares embedded C with the model as it runs on an emulated processor."""

    def __init__(self, *, target: ArmTarget, compiler: str, toolbox: Toolbox) -> None:
        super().__init__(Emulator(target, compiler, toolbox))

    def verify(self, subject: Subject, run: RunJob) -> Verified:
        """Run the few cases that there is time to emulate."""
        bench = replace(subject.bench, cases=subject.emulated_cases())
        return super().verify(replace(subject, bench=bench), run)


class OwnTestbenchVerifier(Verifier):
    """Takes the word of a user's own testbench."""

    def __init__(self, testbench: OwnTestbench, toolbox: Toolbox) -> None:
        self._top = testbench.top
        self._simulator = TestbenchSimulator(testbench, toolbox)

    def verify(self, subject: Subject, run: RunJob) -> Verified:
        """Run the testbench. The largest cycle count that it prints is the design's."""
        from hqcdse.simulation.same_design import Presence, check_same_design

        counts = self._simulator.run(subject.bench.sources, run)
        presence = check_same_design(
            subject, simulation_top=self._top, macros=self._simulator.macros, others_allowed=True
        )
        remark = "it printed PASS, and hqcdse itself compared no outputs"
        if presence is Presence.ABSENT:
            remark = (
                f"it printed PASS, but has no instance of {subject.top}, which was not simulated"
            )
        if presence is Presence.AMONG_OTHERS:
            remark += f"; it also runs {subject.top} with other values, so its cycles are left out"
        if presence is not Presence.ALONE:
            counts = []
        return Verified(
            subject=subject,
            figures={"cycles": max(counts)} if counts else {},
            simulator=self._simulator.version,
            against_model=False,
            cases=None,
            remark=remark,
            evidence=_PASSED,
        )


def usual_verifier(
    kind: SourceKind, *, testbench: OwnTestbench | None, simulator: str | None, toolbox: Toolbox
) -> Verifier:
    """Choose the verifier for a kind of source. `simulator` names the one for RTL, if any."""
    if testbench is not None:
        return OwnTestbenchVerifier(testbench, toolbox)
    if kind is SourceKind.RTL:
        return ModelVerifier(find_simulator(simulator, toolbox))
    return ModelVerifier(HostCompiler(toolbox))
