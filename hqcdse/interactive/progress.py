"""A sweep's progress in a Jupyter notebook, as one output that is updated in place."""

import html
import sys
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any

from hqcdse.explore.point import Point
from hqcdse.explore.sweep import Observer
from hqcdse.results.record import Record


def notebook_observer(total: int, note: Callable[[str], None]) -> Observer:
    """Return an observer that shows progress in a notebook, and is silent anywhere else."""
    ipython: Any = sys.modules.get("IPython")  # Only a notebook has loaded it, or needs it.
    if total == 0 or ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
        return Observer(note=note)
    display = _Display(total, ipython.display.DisplayHandle())
    return Observer(
        note=note, stage_started=display.stage_started, point_finished=display.point_finished
    )


class _Display:
    """A bar, the count of each status, and a line for each point that is running."""

    def __init__(self, total: int, handle: Any) -> None:
        self._total = total
        self._handle = handle
        self._lock = threading.Lock()
        self._stages: dict[Point, str] = {}
        self._statuses: Counter[str] = Counter()
        handle.display(self._contents(), raw=True)

    def stage_started(self, point: Point, stage: str) -> None:
        with self._lock:
            self._stages[point] = stage
            self._handle.update(self._contents(), raw=True)

    def point_finished(self, point: Point, record: Record) -> None:
        with self._lock:
            self._stages.pop(point, None)
            self._statuses[record.status] += 1
            self._handle.update(self._contents(), raw=True)

    def _contents(self) -> dict[str, str]:
        finished = self._statuses.total()
        tally = [f"{count} {status}" for status, count in self._statuses.items()]
        lines = [", ".join([f"{finished} of {self._total} points", *tally])]
        lines += [f"{stage}: {point.label}" for point, stage in self._stages.items()]
        bar = f'<progress value="{finished}" max="{self._total}"></progress> '
        return {
            "text/plain": "\n".join(lines),
            "text/html": bar + "<br>".join(map(html.escape, lines)),
        }
