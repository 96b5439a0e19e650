"""A chart as plain values. The `*_charts` modules fill them in, and `drawing` draws them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from hqcdse.results.row import Cell

# Beyond these counts, a legend or the labels would cover the plot.
MOST_SERIES = 30
MOST_LABELS = 40


class Style(Enum):
    """What the marks of a series are, which decides how they are drawn."""

    FRONT = auto()  # our points on a Pareto front
    FRONT_LINE = auto()  # the steps of a front, whose points are in series of their own
    POINTS = auto()
    SHAPE = auto()  # for the legend: a marker, of no colour
    SWATCH = auto()  # for the legend: a colour, of no marker
    BEHIND = auto()  # our other points
    PREDICTED = auto()  # points that were not built, faint behind those that were
    ONLY_PREDICTED = auto()  # such points where none was built
    LINE = auto()
    ALIKE = auto()  # published points whose area is from the same tool as ours
    UNLIKE = auto()  # other published points
    REMEASURED = auto()  # released RTL that was measured again, with the same area tool as ours
    REMEASURED_UNLIKE = auto()  # and with another
    NO_AREA = auto()  # published points that have a y and no x, drawn as horizontal lines


class Evidence(Enum):
    """What one of our points rests on. The filling of its marker shows that."""

    MEASURED = "measured"
    ESTIMATED = "estimated"
    OWN_TESTBENCH = "cycles from its own testbench"


@dataclass(frozen=True, kw_only=True)
class Mark:
    """One point of a plot."""

    x: float
    y: float
    name: str = ""  # shown on hover
    label: str = ""  # written beside it, where there is room


@dataclass(frozen=True, kw_only=True)
class Series:
    """Marks that look the same."""

    name: str  # in the legend; a series without a name is left out of it
    style: Style
    colour: int = 0  # an index into the cycle of colours and markers
    marker: int | None = None  # another index for the marker
    evidence: Evidence = Evidence.MEASURED
    marks: Sequence[Mark]


@dataclass(frozen=True, kw_only=True)
class Panel:
    """One pair of axes."""

    title: str = ""
    x_title: str
    y_title: str
    series: list[Series]
    log_x: bool = True
    log_y: bool = True
    x_names: list[str] = field(default_factory=list)  # written in place of x = 0, 1, 2 and so on


@dataclass(frozen=True, kw_only=True)
class Scatter:
    """A chart of one or more panels, which share a legend."""

    name: str
    caption: str
    panels: list[Panel]
    legend: list[Series] = field(default_factory=list)  # entries besides those of the series
    key: list[str] = field(default_factory=list)  # lines that explain numbered and lettered marks


@dataclass(frozen=True, kw_only=True)
class Bars:
    """A chart of horizontal bars, each of which is cut into the same parts."""

    name: str
    caption: str
    x_title: str
    y_title: str = ""
    bars: list[str]
    parts: dict[str, list[float]]  # each part's length in each bar


Chart = Scatter | Bars


def chart_name(prefix: str, *subjects: Cell) -> str:
    """Join the words into a name that is safe as the stem of a file, and in LaTeX."""
    words = [re.sub(r"[^\w-]+", "_", str(word), flags=re.ASCII)[:40] for word in subjects]
    return "-".join([prefix, *words])
