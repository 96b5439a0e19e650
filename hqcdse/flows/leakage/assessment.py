"""Decides which nets leak: those over the threshold, and over it again with new randomness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from hqcdse.base.job import JobError
from hqcdse.base.leakage_test import LeakageTest
from hqcdse.flows.leakage.circuit import UNTESTED, Circuit
from hqcdse.flows.leakage.runs import Outcome, Run

FALSE_ALARM_RATE = 0.01  # the chance that any of all the comparisons exceeds the threshold by luck
_COMPARISONS_PER_NET = 2  # its value and its toggle, in each cycle
_FIRST_SEED = 1
_SECOND_SEED = 2

Perform = Callable[[Sequence[Run]], list[Outcome]]


@dataclass(frozen=True, kw_only=True)
class Leak:
    """A net that tells the two classes apart."""

    unit: str
    net: str
    cycle: int  # in which it does so most clearly
    t: float


@dataclass(frozen=True, kw_only=True)
class Finding:
    """What one test showed."""

    test: LeakageTest
    outcome: Outcome
    hits: int  # the nets that exceeded the threshold in the first run
    leaks: list[Leak]  # those that did so again, with the clearest first

    @property
    def t(self) -> float:
        """The greatest t of any net in any cycle."""
        return float(self.outcome.timeline.max())


@dataclass(frozen=True, kw_only=True)
class Assessment:
    """What all the tests of one design showed."""

    circuit: Circuit
    traces: int
    comparisons: int
    threshold: float
    findings: list[Finding]

    @property
    def t(self) -> float:
        """The greatest t in any test."""
        return max(finding.t for finding in self.findings)

    @property
    def leaking_units(self) -> list[str]:
        """The units that leak in any test, in alphabetical order."""
        return sorted({leak.unit for finding in self.findings for leak in finding.leaks})

    @property
    def leaks(self) -> bool | None:
        """Whether any net leaks. It is unknown if even a bare secret could have gone unseen."""
        if self.leaking_units:
            return True
        # A bit that is constant in one class and uniform in the other has t^2 = traces / 3.
        if self.traces / 3 < self.threshold**2:
            return None
        return False

    @property
    def verdict(self) -> str:
        """What may be claimed."""
        if self.leaks is None:
            return f"{self.traces:,} traces are too few to show even an unmasked bit"
        found = "first-order leakage found" if self.leaks else "no first-order leakage found"
        return f"{found} in {self.traces:,} simulated traces"


def threshold_for(comparisons: int) -> float:
    """Return the t that luck exceeds in any of so many comparisons only at the false alarm rate."""
    return -NormalDist().inv_cdf(FALSE_ALARM_RATE / comparisons / 2)


def assess(
    circuit: Circuit, tests: Sequence[LeakageTest], perform: Perform, *, traces: int
) -> Assessment:
    """Run each test, and run again those in which a net exceeded the threshold."""
    outcomes = perform([Run(test=test, seed=_FIRST_SEED) for test in tests])
    for test, outcome in zip(tests, outcomes, strict=True):
        if test.reply is not None and outcome.reply != list(test.reply):
            raise JobError(f"in the test {test.name}, the netlist's reply is not the model's")

    cycles = sum(outcome.cycles for outcome in outcomes)
    comparisons = _COMPARISONS_PER_NET * circuit.tested_nets * cycles
    threshold = threshold_for(comparisons)
    hits = [_steps_over(threshold, outcome, circuit) for outcome in outcomes]

    repeats = {
        index: Run(test=test, seed=_SECOND_SEED, watched_cycles=outcome.peak_cycles.tolist())
        for index, (test, outcome) in enumerate(zip(tests, outcomes, strict=True))
        if hits[index]
    }
    repeated = dict(zip(repeats, perform(list(repeats.values())), strict=True)) if repeats else {}

    findings = []
    for index, (test, outcome) in enumerate(zip(tests, outcomes, strict=True)):
        leaks = _recurring(hits[index], outcome, repeated[index], circuit) if hits[index] else []
        findings.append(Finding(test=test, outcome=outcome, hits=len(hits[index]), leaks=leaks))
    return Assessment(
        circuit=circuit,
        traces=traces,
        comparisons=comparisons,
        threshold=threshold,
        findings=findings,
    )


def _steps_over(threshold: float, outcome: Outcome, circuit: Circuit) -> list[int]:
    (steps,) = (outcome.peaks > threshold).nonzero()
    return [step for step in steps.tolist() if circuit.step_units[step] != UNTESTED]


def _recurring(hits: list[int], first: Outcome, second: Outcome, circuit: Circuit) -> list[Leak]:
    """Look at each hit again in its own cycle. These are few comparisons, so the bar is lower."""
    threshold = threshold_for(_COMPARISONS_PER_NET * len(hits))
    leaks = [
        Leak(
            unit=circuit.units[circuit.step_units[step] - 1],
            net=circuit.step_names[step],
            cycle=int(first.peak_cycles[step]),
            t=float(first.peaks[step]),
        )
        for step in hits
        if second.watched[step] > threshold
    ]
    return sorted(leaks, key=lambda leak: (-leak.t, leak.cycle))
