"""Figures that follow from a row's other figures. A metric with an unknown input is unknown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hqcdse.base.operations import OPERATIONS
from hqcdse.results.devices import other_technology
from hqcdse.results.row import Row, number

_DESHPANDE = 'Deshpande et al., "Fast and Efficient Hardware Implementation of HQC"'
_PHOENIX = '"PHOENIX: Crypto-Agile Hardware Sharing for ML-KEM and HQC"'


@dataclass(frozen=True, kw_only=True)
class Metric:
    """The formula of a derived figure. Its heading and direction are in the registry of figures."""

    definition: str
    source: str
    inputs: tuple[str, ...]  # the columns that the formula takes, in order
    formula: Callable[..., float]
    in_slices: bool = False  # whether it converts to the slices of AMD's devices, with their LUT6s

    def of(self, row: Row) -> float | None:
        """Work the metric out for a row, to ten digits so that rounding errors do not show."""
        values = [number(row, name) for name in self.inputs]
        if None in values or (self.in_slices and other_technology(row)):
            return None
        try:
            value = self.formula(*values)
        except ZeroDivisionError:
            return None
        if isinstance(value, int):
            return value
        return float(f"{value:.10g}")


def _time_area(time_us: float, lut: int, ff: int, bram36: float, dsp: int) -> float:
    equivalent_slices = max(lut / 4 + 128 * bram36 + 100 * dsp, ff / 8)
    return time_us / 1000 * equivalent_slices


METRICS = {
    "lap": Metric(
        definition="cycles x LUTs",
        source="the latency-area product, which rests on no clock",
        inputs=("cycles", "lut"),
        formula=lambda cycles, lut: cycles * lut,
    ),
    "time_lut": Metric(
        definition="milliseconds x LUTs",
        source=f"the sampler table of {_DESHPANDE}",
        inputs=("time_us", "lut"),
        formula=lambda time_us, lut: time_us / 1000 * lut,
    ),
    "time_slices": Metric(
        definition="milliseconds x slices",
        source=f"the multiplier table of {_DESHPANDE}",
        inputs=("time_us", "slices"),
        in_slices=True,
        formula=lambda time_us, slices: time_us / 1000 * slices,
    ),
    "sec": Metric(
        definition="LUT/4 + FF/8 + 200 BRAM + 100 DSP",
        source=f"the slice-equivalent cost of {_PHOENIX}",
        inputs=("lut", "ff", "bram36", "dsp"),
        formula=lambda lut, ff, bram36, dsp: lut / 4 + ff / 8 + 200 * bram36 + 100 * dsp,
        in_slices=True,
    ),
    "time_area": Metric(
        definition="milliseconds x max(LUT/4 + 128 BRAM + 100 DSP, FF/8)",
        source="the equivalent slices of Deshpande's lecture at Cedarcrypt 2026",
        inputs=("time_us", "lut", "ff", "bram36", "dsp"),
        formula=_time_area,
        in_slices=True,
    ),
    "throughput": Metric(
        definition="1 / time",
        source="one job after another; for a joint core, a job is all three operations",
        inputs=("time_us",),
        formula=lambda time_us: 1e6 / time_us,
    ),
}


def rests_on_cycles(column: str) -> bool:
    """Say whether a column is a count of cycles, or follows from one."""
    is_a_time = column.startswith("time_") or column == "throughput"
    return is_a_time or column in ("cycles", "lap") or column.removeprefix("cycles_") in OPERATIONS


def rests_on_clock(column: str) -> bool:
    """Say whether a column holds a clock, or a figure that is built on one."""
    if column in METRICS:
        return "time_us" in METRICS[column].inputs
    return column in ("mhz", "mhz_least", "mhz_most") or column.startswith("time_us")


def with_metrics(row: Row, names: Iterable[str] = METRICS) -> Row:
    """Return the row with the named metrics, or with all of them."""
    return row | {name: METRICS[name].of(row) for name in names}


def with_time(row: Row) -> Row:
    """Return the row with `time_us` and `lap`, the derived columns that every stored row has."""
    cycles = number(row, "cycles")
    mhz = number(row, "mhz")
    time_us = round(cycles / mhz, 3) if cycles and mhz else None
    return with_metrics(row | {"time_us": time_us}, ["lap"])
