"""The figures that hqcdse's own designs, flows, searches and metrics write."""

import re
from dataclasses import dataclass, replace

from hqcdse.base.operations import OPERATIONS
from hqcdse.results.figure_definition import Better, Figure, Role


def _figure(
    name: str,
    role: Role,
    unit: str = "",
    *,
    heading: str | None = None,
    kind: type = int,
    better: Better = Better.LOWER,
) -> Figure:
    """Define a figure. One that is given a heading is a main figure."""
    return Figure(
        name=name,
        heading=heading or name,
        unit=unit,
        kind=kind,
        better=better,
        role=role,
        main=heading is not None,
    )


def _verdict(name: str, heading: str) -> Figure:
    return _figure(name, Role.VERDICT, heading=heading, kind=bool, better=Better.HIGHER)


# Tables show the main figures in this order.
_MAIN = (
    _figure("cycles", Role.LATENCY, "cycles", heading="cycles"),
    *(_figure(f"cycles_{name}", Role.DETAIL, "cycles", heading=name) for name in OPERATIONS),
    _figure("cycles_bound", Role.BOUND, "cycles (bound)", heading="cycles (bound)"),
    _figure("instructions", Role.LATENCY, "instructions", heading="instructions"),
    _figure("ram_bytes", Role.AREA, "bytes of RAM", heading="RAM (bytes)"),
    _figure("stack_bytes", Role.RESOURCE, "bytes", heading="stack (bytes)"),
    _figure("code_bytes", Role.RESOURCE, "bytes", heading="code (bytes)"),
    _figure("lut", Role.AREA, "LUTs", heading="LUT"),
    _figure("lut_estimate", Role.ESTIMATE, "LUTs", heading="est. LUT"),
    _figure("gate_equivalents", Role.AREA, "gate equivalents", heading="GE", kind=float),
    _figure("area_um2", Role.RESOURCE, "square micrometres", heading="area (um2)", kind=float),
    _figure("memory_bits", Role.RESOURCE, "bits of memory", heading="memory (bits)"),
    _figure("ff", Role.RESOURCE, "flip-flops", heading="FF"),
    _figure("bram36", Role.RESOURCE, "36 Kb block RAMs", heading="BRAM36", kind=float),
    _figure("uram", Role.RESOURCE, "UltraRAM blocks", heading="URAM"),
    _figure("dsp", Role.RESOURCE, "DSP blocks", heading="DSP"),
    _figure("slices", Role.RESOURCE, "slices", heading="slices"),
    _figure("adapter_lut", Role.DETAIL, "LUTs", heading="adapter LUT"),
    _figure(
        "adapter_bram36", Role.DETAIL, "36 Kb block RAMs", heading="adapter BRAM36", kind=float
    ),
    _figure("mhz", Role.CLOCK, "MHz", heading="MHz", kind=float, better=Better.HIGHER),
    # A report adds these three where it takes several runs of a point together.
    _figure(
        "mhz_least", Role.DETAIL, "MHz", heading="least MHz", kind=float, better=Better.NEITHER
    ),
    _figure("mhz_most", Role.DETAIL, "MHz", heading="most MHz", kind=float, better=Better.NEITHER),
    _figure("repeat_count", Role.DETAIL, "runs", heading="runs", better=Better.NEITHER),
    _verdict("timing_met", "timing met"),
    _verdict("ii_met", "II met"),
    _figure("time_us", Role.TIME, "us", heading="time (us)", kind=float),
    _figure("lap", Role.METRIC, heading="cycles x LUT"),
    _figure("time_lut", Role.METRIC, heading="ms x LUT", kind=float),
    _figure("time_slices", Role.METRIC, heading="ms x slices", kind=float),
    _figure("sec", Role.METRIC, heading="SEC", kind=float),
    _figure("time_area", Role.METRIC, heading="time-area", kind=float),
    _figure("throughput", Role.METRIC, heading="per second", kind=float, better=Better.HIGHER),
    _verdict("constant_time", "const. time"),
    _figure("leaks", Role.VERDICT, heading="leaks", kind=bool),
    _figure("leakage_t", Role.DETAIL, "t", heading="greatest t", kind=float),
    _figure(
        "leakage_threshold",
        Role.DETAIL,
        "t",
        heading="threshold",
        kind=float,
        better=Better.NEITHER,
    ),
    _figure("leaking_units", Role.DETAIL, heading="leaking units", kind=str, better=Better.NEITHER),
    _verdict("pareto", "front"),
    _verdict("feasible", "feasible"),
    _verdict("optimal", "optimal"),
    _figure("predicted_cycles", Role.ESTIMATE, "cycles", heading="predicted cycles"),
    _figure("predicted_lut", Role.ESTIMATE, "LUTs", heading="predicted LUT"),
)

_OF_DESIGNS = (
    _figure("outrun_probability", Role.DETAIL, kind=float),
    _figure("outrun_log2", Role.DETAIL, kind=float),
    _figure("pk_bytes", Role.DETAIL, "bytes of public key"),
    _figure("ct_bytes", Role.DETAIL, "bytes of ciphertext"),
    _figure("failure_rate", Role.DETAIL, "log2 of the bound on the failure rate", kind=float),
    _figure("parameter_set", Role.DETAIL, kind=str, better=Better.NEITHER),
    _figure("lut_without_shake", Role.DETAIL, "LUTs"),
    _figure("random_bits", Role.DETAIL, "random bits a cycle"),
    _figure("memory_accesses", Role.DETAIL, "accesses"),
    _figure("static_bytes", Role.DETAIL, "bytes"),
    _figure("cycles_per_instruction", Role.DETAIL, kind=float),
)

_OF_FLOWS = (
    _figure("critical_path", Role.DETAIL, kind=str, better=Better.NEITHER),
    _figure("ii_reached", Role.DETAIL, kind=str, better=Better.NEITHER),
    _figure("ii_missed", Role.DETAIL, kind=str, better=Better.NEITHER),
    _figure("period_ns", Role.DETAIL, "ns", kind=float),
    _figure("slack_ns", Role.DETAIL, "ns", kind=float, better=Better.HIGHER),
    _figure("power_w", Role.POWER, "W", kind=float),
    _figure("ff_estimate", Role.ESTIMATE, "flip-flops"),
    _figure("bram36_estimate", Role.ESTIMATE, "36 Kb block RAMs", kind=float),
    _figure("uram_estimate", Role.ESTIMATE, "UltraRAM blocks"),
    _figure("dsp_estimate", Role.ESTIMATE, "DSP blocks"),
    _figure("mhz_estimate", Role.ESTIMATE, "MHz", kind=float, better=Better.HIGHER),
)

_OF_PUBLISHED_ROWS = (
    _figure("speedup", Role.DETAIL, kind=float, better=Better.HIGHER),
    *(
        _figure(f"speedup_{name}", Role.DETAIL, kind=float, better=Better.HIGHER)
        for name in OPERATIONS
    ),
    *(_figure(f"time_us_{name}", Role.DETAIL, "us", kind=float) for name in OPERATIONS),
    *(_figure(f"stack_bytes_{name}", Role.DETAIL, "bytes") for name in OPERATIONS),
)

BUILT_IN = {
    figure.name: figure for figure in (*_MAIN, *_OF_DESIGNS, *_OF_FLOWS, *_OF_PUBLISHED_ROWS)
}


@dataclass(frozen=True)
class Family:
    """Figures that differ only in the operation or the unit that their name ends with."""

    pattern: str  # a regular expression for the names
    model: Figure  # what every member is, but for its name

    def member(self, name: str) -> Figure | None:
        """Return the member of this name, if there is one."""
        if not re.fullmatch(self.pattern, name):
            return None
        return replace(self.model, name=name, heading=name)


_ANY_OPERATION = "|".join(OPERATIONS)

FAMILIES = (
    Family(r"unit_cycles_\w+", _figure("", Role.SHARE, "cycles")),
    Family(r"unit_lut_\w+", _figure("", Role.SHARE, "LUTs")),
    Family(r"cycles_bound_\w+", _figure("", Role.DETAIL, "cycles (bound)")),
    # A name such as cycles_per_round is a likely parameter of a user's own design.
    Family(r"(bus_)?cycles_(?!per_|basis$)\w+", _figure("", Role.DETAIL, "cycles")),
    Family(
        rf"instructions_({_ANY_OPERATION})(_least|_most)?",
        _figure("", Role.DETAIL, "instructions"),
    ),
    Family(r"\w+_printed", _figure("", Role.DETAIL, kind=float, better=Better.NEITHER)),
)
