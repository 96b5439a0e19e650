"""What a user reads beside a row of the flow `leakage`: a report, and a plot of t over time."""

import io
import math
import threading
from collections import Counter
from typing import NamedTuple

from hqcdse.base.templates import render
from hqcdse.flows.leakage.assessment import FALSE_ALARM_RATE, Assessment, Finding, Leak

_NETS_LISTED = 5  # for each unit
_MOST_PLOTTED_POINTS = 500  # for each line
_PLOT_WIDTH_INCHES = 9
_PANEL_HEIGHT_INCHES = 2.4
_LINE_STYLES = ("-", "--", ":")
_COLOURS = 10  # in Matplotlib's default cycle

_drawing = threading.Lock()  # Matplotlib's settings and fonts are shared by all threads.


class _UnitLeaks(NamedTuple):
    unit: str
    nets: int
    clearest: list[Leak]


def report_text(assessment: Assessment, *, top: str, has_masks: bool) -> str:
    """Return the report, which names the leaking nets of each unit."""
    return render(
        "flows/leakage/report.txt",
        assessment=assessment,
        top=top,
        has_masks=has_masks,
        false_alarm_rate=FALSE_ALARM_RATE,
        leaks_by_unit=_leaks_by_unit,
    )


def _leaks_by_unit(finding: Finding) -> list[_UnitLeaks]:
    counts = Counter(leak.unit for leak in finding.leaks)
    units = []
    for unit, nets in counts.most_common():
        leaks = [leak for leak in finding.leaks if leak.unit == unit]
        # A signal's name says more than a gate's place does.
        leaks.sort(key=lambda leak: leak.net.endswith("a gate"))
        units.append(_UnitLeaks(unit, nets, leaks[:_NETS_LISTED]))
    return units


def plot_svg(assessment: Assessment, *, top: str) -> str:
    """Draw each unit's greatest t against the cycle, with a panel for each test."""
    import matplotlib as mpl  # slow to load, and every command loads the flows
    import numpy as np
    from matplotlib.figure import Figure

    findings = assessment.findings
    with (
        _drawing,
        mpl.rc_context(
            {"svg.hashsalt": "hqcdse", "svg.fonttype": "none", "text.parse_math": False}
        ),
    ):
        height = 1 + _PANEL_HEIGHT_INCHES * len(findings)
        figure = Figure(figsize=(_PLOT_WIDTH_INCHES, height), layout="constrained")
        panels = figure.subplots(len(findings), squeeze=False)[:, 0]
        for panel, finding in zip(panels, findings, strict=True):
            # Each point is the greatest of some cycles, so that no peak is lost.
            cycles = finding.outcome.cycles
            starts = np.arange(0, cycles, math.ceil(cycles / _MOST_PLOTTED_POINTS))
            peaks = np.maximum.reduceat(finding.outcome.timeline, starts)
            for index, unit in enumerate(assessment.circuit.units):
                style = _LINE_STYLES[index // _COLOURS % len(_LINE_STYLES)]
                panel.plot(starts, peaks[:, index], style, linewidth=0.8, label=unit)
            panel.axhline(assessment.threshold, color="black", linestyle="--", label="threshold")
            panel.set(title=f"Test {finding.test.name}", ylabel="greatest |t|")
            panel.set(xlim=(0, cycles), ylim=(0, 1.15 * max(finding.t, assessment.threshold)))
        panels[-1].set_xlabel("cycle")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
        figure.suptitle(f"{top}: {assessment.verdict}")
        text = io.StringIO()
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
