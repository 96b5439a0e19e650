"""Plans the jobs that decide each condition of a contract, and reads their verdicts."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum

from hqcdse.base.job import LOG, Job, JobTimeoutError, RunJob
from hqcdse.base.templates import render
from hqcdse.designs.blocks.contract import Contract, Party
from hqcdse.execution.tools import Need, Tool, find_yosys, package_folder
from hqcdse.execution.yosys_job import yosys_job
from hqcdse.proofs.properties import CHECKER, checker, duties, events

_SCRIPT = "model.ys"
_MODEL = "model.aig"
_NEVER = re.compile(r"^(Property proved\.|The miter is proved unreachable)", re.MULTILINE)
_FOUND = re.compile(r"^Output 0 of miter .* was asserted in frame \d+", re.MULTILINE)


def find_abc() -> Tool | None:
    """Look for the ABC that comes with pyosys."""
    folder = package_folder("pyosys")
    yosys = find_yosys()
    if folder is None or yosys is None or not (folder / "yosys-abc").is_file():
        return None
    return Tool(version=f"ABC of {yosys.version}", command=(str(folder / "yosys-abc"),))


ABC = Need(name="abc", find=find_abc, purpose="proofs", remedy="pip install pyosys==0.70")


class Engine(StrEnum):
    """A way to cover runs of every length. The value is ABC's command."""

    PDR = "pdr -s -f"
    # This computes every reachable state, so it suits long counts in few registers.
    BDD = "reach -F 100000 -B 1000000"


class Verdict(Enum):
    """What was found about a condition that is said to hold in every cycle."""

    PROVED = "proved"
    REFUTED = "refuted"
    UNDECIDED = "undecided"


def read_verdict(log: str) -> Verdict:
    """Read ABC's log. Whatever is neither a proof nor a counterexample is undecided."""
    if _FOUND.search(log):
        return Verdict.REFUTED
    if _NEVER.search(log):
        return Verdict.PROVED
    return Verdict.UNDECIDED


class Prover:
    """Decides the conditions of one block, under the environment's rules."""

    def __init__(
        self,
        contract: Contract,
        sources: Mapping[str, str],
        *,
        yosys: Tool,
        abc: Tool,
        run: RunJob,
        cut_points: Sequence[str] = (),
    ) -> None:
        """Build the model. Each of `cut_points` is a wire that may then take any value."""
        self._abc = abc
        self._run = run
        targets = {duty.name: f"!({duty.expression})" for duty in duties(contract, Party.BLOCK)}
        targets |= {event.name: event.expression for event in events(contract)}
        self._names = list(targets)

        files = {**sources, f"{CHECKER}.sv": checker(contract, list(targets.values()))}
        script = render(
            "proofs/model.ys", sources=list(files), top=CHECKER, cut_points=cut_points, model=_MODEL
        )
        job = yosys_job(
            yosys, {**files, _SCRIPT: script}, script=_SCRIPT, output=_MODEL, stage="modelling"
        )
        self._model = run(job)[_MODEL]

    def prove(self, name: str, engine: Engine) -> Verdict:
        """Decide whether the block always keeps the duty of this name."""
        # Only the logic that can affect this one output is kept.
        cone = f"&get; &cone -O {self._names.index(name)}; &put; scleanup"
        job = Job(
            stage="proof",
            tools=self._abc.version,
            files={_MODEL: self._model},
            commands=((ABC.name, "-s", "-c", f"read {_MODEL}; {cone}; {engine}"),),
            outputs=(),
        )
        try:
            log = self._run(job)[LOG]
        except JobTimeoutError:
            return Verdict.UNDECIDED
        return read_verdict(log.decode(errors="replace"))

    def reaches(self, event: str, engine: Engine) -> bool:
        """Say whether a run with this event was found, which refutes that it never happens."""
        return self.prove(event, engine) is Verdict.REFUTED
