"""Runs tests on a circuit in the bit-sliced simulator, and reads back their statistics."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hqcdse.base.job import Files, Job
from hqcdse.base.leakage_test import Draw, LeakageTest
from hqcdse.base.templates import render
from hqcdse.execution.tools import COMPILER, Tool
from hqcdse.flows.leakage.circuit import Circuit
from hqcdse.simulation.simulators import PROGRAM

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SOURCE = "simulator.cpp"
_CIRCUIT = "circuit.bin"
# The program is built for the very processor that runs it, so it is never cached.
_COMPILER_FLAGS = ("-std=c++17", "-O3", "-march=native", "-fno-trapping-math", "-w")
_NARROW_COUNTS = 2**16  # Counts below this take half the room.


@dataclass(frozen=True, kw_only=True)
class Run:
    """One test, with the randomness that it is run with."""

    test: LeakageTest
    seed: int
    watched_cycles: Sequence[int] = ()  # for each step, a cycle whose t is wanted


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The statistics of one run. Each t is the greater of those of a net's value and its toggle."""

    peaks: "NDArray[np.float32]"  # the greatest t of each step
    peak_cycles: "NDArray[np.uint32]"
    watched: "NDArray[np.float32]"  # the t of each step in its watched cycle
    timeline: "NDArray[np.float32]"  # the greatest t, by cycle and then by unit from unit 1 on
    reply: list[int]  # of the first trace, which is of the fixed class

    @property
    def cycles(self) -> int:
        """The length of a trace."""
        return len(self.timeline)


def simulator_source(traces: int) -> str:
    """Return the simulator, with counts that are wide enough."""
    fixed_traces, _ = _class_sizes(traces)
    count_type = "uint16_t" if fixed_traces < _NARROW_COUNTS else "uint32_t"
    return render("flows/leakage/simulator.cpp", count_type=count_type)


def runs_job(
    circuit: Circuit,
    runs: Sequence[Run],
    compiler: Tool,
    *,
    traces: int,
    has_masks: bool,
    cycle_limit: int,
) -> Job:
    """Plan the job that builds the simulator, and performs each run."""
    files = {_SOURCE: simulator_source(traces).encode(), _CIRCUIT: _packed(circuit.numbers)}
    commands: list[tuple[str, ...]] = [(COMPILER.name, *_COMPILER_FLAGS, _SOURCE, "-o", PROGRAM)]
    for index, run in enumerate(runs):
        header = [*_class_sizes(traces), run.seed, cycle_limit, has_masks, run.test.pins_revealed]
        numbers = header + _listed(run.watched_cycles) + _test_numbers(run.test, has_masks)
        files[f"{index}.test"] = _packed(numbers)
        arguments = (_CIRCUIT, f"{index}.test", f"{index}.statistics", f"{index}.reply")
        commands.append((f"./{PROGRAM}", *arguments))
    return Job(
        stage="leakage",
        tools=compiler.version,
        files=files,
        commands=tuple(commands),
        outputs=("*.statistics", "*.reply"),
    )


def outcome_of(outputs: Files, index: int, circuit: Circuit) -> Outcome:
    """Read the outputs of the job's run of this index."""
    import numpy as np  # slow to load, and every command loads the flows

    steps = len(circuit.step_units)
    numbers = np.frombuffer(outputs[f"{index}.statistics"], np.float32)
    peaks, peak_cycles, watched, timeline = np.split(numbers, [steps, 2 * steps, 3 * steps])
    return Outcome(
        peaks=np.sqrt(peaks),
        peak_cycles=peak_cycles.view(np.uint32),
        watched=np.sqrt(watched),
        timeline=np.sqrt(timeline.reshape(-1, len(circuit.units) + 1)[:, 1:]),
        reply=list(array("Q", outputs[f"{index}.reply"])),
    )


def _class_sizes(traces: int) -> tuple[int, int]:
    return traces - traces // 2, traces // 2


def _test_numbers(test: LeakageTest, has_masks: bool) -> list[int]:
    """Write what `Requests` in host.hpp reads."""
    length = len(test.request)
    starts = {*test.packet_starts, length}
    numbers = _listed(test.request) + _listed([index + 1 in starts for index in range(length)])
    numbers += _draw_numbers(test.fixed) + _draw_numbers(test.varied)
    masks = test.masks if has_masks else ()
    numbers.append(len(masks))
    for mask in masks:
        numbers += [*_listed(mask.words), mask.bits]
    return numbers


def _draw_numbers(draws: Sequence[Draw]) -> list[int]:
    numbers = [len(draws)]
    for draw in draws:
        numbers.append(len(draw))
        for patch in draw:
            numbers += _listed(list(patch)) + _listed(list(patch.values()))
    return numbers


def _listed(items: Sequence[int]) -> list[int]:
    return [len(items), *items]


def _packed(numbers: Iterable[int]) -> bytes:
    return array("Q", numbers).tobytes()
