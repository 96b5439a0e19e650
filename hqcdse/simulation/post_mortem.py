"""Explains why a user's block failed, from its monitor's lines, and records a waveform.

The monitor is in `templates/user/monitor.sv.j2`. Nothing here runs unless a simulation has failed.
"""

import re
from dataclasses import replace

from hqcdse.base.bench import Bench
from hqcdse.base.job import LOG, RunJob
from hqcdse.simulation.comparison import MismatchError
from hqcdse.simulation.simulators import RtlSimulator

WAVEFORM = "waveform.vcd"
_WINDOW = "window.txt"

_MONITOR_LINE = re.compile(r"^hqcdse (fault|wait) +(\d+) (.*)$", re.MULTILINE)
_CYCLES_RUN = re.compile(r"^hqcdse cycles (\d+)$", re.MULTILINE)
_RECORDED_CYCLES = 2_000
_CYCLES_INTO_A_HANG = 200


def explained(
    error: MismatchError, bench: Bench, simulator: RtlSimulator, run: RunJob
) -> MismatchError:
    """Return the error with the signal and the cycle at fault, and with a waveform up to there."""
    assert error.case_index is not None
    bench = replace(bench, cases=bench.cases[: error.case_index + 1])
    program = simulator.build(bench.sources, run, traced=True)
    longest_reply = max(len(case.reply) for case in bench.cases)

    def record(first: int, last: int) -> tuple[str, str]:
        job = simulator.job(program, bench, longest_reply, run)
        files = {**job.files, _WINDOW: f"{first} {last}\n".encode()}
        outputs = run(replace(job, files=files, outputs=(WAVEFORM,)))
        return outputs[LOG].decode(errors="replace"), outputs[WAVEFORM].decode(errors="replace")

    log, _ = record(0, 0)
    last_cycle = int(_CYCLES_RUN.findall(log)[-1])
    lines = [(kind, int(cycle), text) for kind, cycle, text in _MONITOR_LINE.findall(log)]
    faults = [f"in cycle {cycle:,}, {text}" for kind, cycle, text in lines if kind == "fault"]
    # A long wait in an earlier case, which ended, is not what hung.
    waits = {
        text: cycle
        for kind, cycle, text in lines
        if kind == "wait" and cycle >= last_cycle - 2 * bench.cycle_limit
    }

    message = str(error)
    if faults:
        message = f"case '{bench.cases[-1].name}': {faults[0]}"
    elif error.hung and waits:
        message += "".join(f"; since cycle {cycle:,}, {text}" for text, cycle in waits.items())
        last_cycle = max(waits.values()) + _CYCLES_INTO_A_HANG
    _, waveform = record(max(0, last_cycle - _RECORDED_CYCLES), last_cycle)
    return MismatchError(message, documents={WAVEFORM: waveform})
