"""Measures the leakage simulator against Verilator, and how its memory grows with the traces."""

import pickle
import resource
import tempfile
from dataclasses import replace
from pathlib import Path

from commands import run_python

from hqcdse.designs.core.design import HqcKem
from hqcdse.execution.cache import Cache, cache_folder
from hqcdse.execution.runner import Runner
from hqcdse.execution.tools import COMPILER
from hqcdse.flows.flow import Context
from hqcdse.flows.leakage import runs
from hqcdse.flows.leakage.flow import synthesised_circuit
from hqcdse.simulation.simulators import find_simulator

FEW_TRACES = 1024
MANY_TRACES = 8192
VERILATOR_DECAPSULATIONS = 100

# Runs a job that was pickled, so that the memory of its programs is measured apart from ours.
RUN_JOB = """
import pickle, sys
from pathlib import Path
from hqcdse.execution.runner import Runner
job, programs = pickle.loads(Path(sys.argv[1]).read_bytes())
Runner(programs, timeout=3600).run(job, Path(sys.argv[1]).parent)
"""


def cpu_seconds_and_memory(job, programs):
    """Run a job without the cache, and return its CPU time and its greatest memory."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        pickled = Path(folder, "job.pickle")
        pickled.write_bytes(pickle.dumps((job, programs)))
        cost = run_python("-c", RUN_JOB, str(pickled))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, cost.peak_memory


def main():
    design = HqcKem.point({"level": 1}, "balanced")
    subject = design.as_subject()
    simulator = find_simulator()
    programs = simulator.programs()
    cache = Cache(cache_folder(), Runner(programs, timeout=3600))
    context = Context(toolbox=simulator.toolbox, cache=cache, licence=None, log=[])

    decapsulation = next(case for case in subject.bench.cases if case.group == "decaps")
    bench = replace(subject.bench, cases=[decapsulation] * VERILATOR_DECAPSULATIONS)
    job = simulator.job(simulator.build(bench.sources, cache.run), bench, 100, cache.run)
    seconds, _ = cpu_seconds_and_memory(job, programs)
    verilator_rate = VERILATOR_DECAPSULATIONS / seconds
    print(f"{simulator.version}, with no statistics: {verilator_rate:.0f} decapsulations a second")

    circuit = synthesised_circuit(subject, context, maps_to_luts=False)
    key_test = runs.Run(test=subject.leakage_tests()[0], seed=1)
    memories = []
    for traces in (FEW_TRACES, MANY_TRACES):
        job = runs.runs_job(
            circuit,
            [key_test],
            simulator.toolbox.require(COMPILER),
            traces=traces,
            has_masks=True,
            cycle_limit=bench.cycle_limit,
        )
        seconds, memory = cpu_seconds_and_memory(job, programs)
        memories.append(memory)
        rate = traces / seconds
        print(
            f"{traces:,} traces of {circuit.tested_nets:,} nets, with compiling: {seconds:.1f} s, "
            f"{rate:.0f} decapsulations a second, {rate / verilator_rate:.1f} x the above"
        )
    print(f"memory: {MANY_TRACES:,} traces take {memories[1] / memories[0]:.2f} x {FEW_TRACES:,}")


if __name__ == "__main__":
    main()
