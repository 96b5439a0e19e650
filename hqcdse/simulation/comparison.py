"""Runs a bench, and compares every word that comes back with the model's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from hqcdse.base.bench import Bench, Case
from hqcdse.base.job import RunJob
from hqcdse.simulation.simulators import TRANSCRIPT, Simulator

_HANG_KEYWORD = "no reply"  # what a harness writes after "fault" at the cycle limit
_FAILED_LINE = re.compile(r"(?P<file>\S+\.sv):(?P<line>\d+)$")
_ASSERTION_LABEL = re.compile(r"(\w+) : assert")


class MismatchError(Exception):
    """The design does not do what the model does."""

    status = "mismatch"  # what the design point's row says

    def __init__(
        self,
        message: str,
        *,
        case_index: int | None = None,
        hung: bool = False,
        documents: Mapping[str, str] | None = None,
    ) -> None:
        """`documents` help to find the fault. They are given by the ends of their file names."""
        super().__init__(message)
        self.case_index = case_index
        self.hung = hung
        self.documents = documents or {}


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What a design sent back for one case."""

    words: list[int]
    counts: list[int]  # one for each probe
    fault: str | None  # why the simulation stopped here, such as a failed assertion

    @property
    def hung(self) -> bool:
        """Whether the design had not answered by the cycle limit."""
        return self.fault is not None and self.fault.startswith(_HANG_KEYWORD)


def simulate(bench: Bench, simulator: Simulator, run: RunJob) -> dict[str, list[list[int]]]:
    """Return the probes' counts for each case, by group. The comparison itself is never cached."""
    program = simulator.build(bench.sources, run)
    longest_reply = max(len(case.reply) for case in bench.cases)
    received = replies(bench, program, longest_reply, simulator, run)
    timings = defaultdict(list)
    for index, (case, reply) in enumerate(zip(bench.cases, received, strict=True)):
        compares_words = case.binding or bench.compares_all
        if problem := reply.fault or _difference(case, reply.words, compares_words):
            raise MismatchError(f"case '{case.name}': {problem}", case_index=index, hung=reply.hung)
        if case.group:
            timings[case.group].append(reply.counts)
    return dict(timings)


def replies(
    bench: Bench, program: bytes, most_words: int, simulator: Simulator, run: RunJob
) -> Iterator[Reply]:
    """Run a simulation, and yield the reply to each case, up to the first that has a fault."""
    outputs = run(simulator.job(program, bench, most_words, run))
    lines = iter(outputs[TRANSCRIPT].decode().splitlines())
    for _ in bench.cases:
        reply = _next_reply(lines, bench)
        yield reply
        if reply.fault:
            return


def _next_reply(lines: Iterator[str], bench: Bench) -> Reply:
    """Read words in hexadecimal, up to a line "end COUNT..." or "fault REASON"."""
    words: list[int] = []
    for line in lines:
        first, _, rest = line.partition(" ")
        if first == "end":
            return Reply(words=words, counts=[int(count) for count in rest.split()], fault=None)
        if first == "fault":
            return Reply(words=words, counts=[], fault=_with_assertion_label(rest, bench))
        words.append(int(line, 16))
    return Reply(words=words, counts=[], fault=_HANG_KEYWORD)


def _difference(case: Case, reply: Sequence[int], compares_words: bool) -> str | None:
    for index, (got, expected) in enumerate(zip(reply, case.reply, strict=False)):
        if compares_words and got != expected:
            return f"word {index} is {got:016x}; the model gives {expected:016x}"
    if len(reply) != len(case.reply):
        return f"{len(reply)} words came; the model gives {len(case.reply)}"
    return None


def _with_assertion_label(fault: str, bench: Bench) -> str:
    """A simulator gives only the line of an assertion that failed. Add the label on that line."""
    place = _FAILED_LINE.search(fault)
    if place is None or place["file"] not in bench.sources:
        return fault
    lines = bench.sources[place["file"]].splitlines()
    line_number = int(place["line"])
    if line_number > len(lines):
        return fault
    label = _ASSERTION_LABEL.search(lines[line_number - 1])
    if label is None:
        return fault
    return f"{fault} ({label[1].replace('_', ' ')})"
