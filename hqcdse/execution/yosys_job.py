"""The job that runs one script of Yosys."""

from collections.abc import Mapping

from hqcdse.base.job import Files, Job, encoded
from hqcdse.execution.tools import YOSYS, Tool


def yosys_job(
    yosys: Tool,
    texts: Mapping[str, str],
    *,
    script: str,
    output: str,
    data: Files | None = None,
    stage: str = "synthesis",
) -> Job:
    """Plan a run of the script of this name, which is among the texts and writes one file."""
    return Job(
        stage=stage,
        tools=yosys.version,
        files={**(data or {}), **encoded(texts)},
        commands=((YOSYS.name, script),),
        outputs=(output,),
    )
