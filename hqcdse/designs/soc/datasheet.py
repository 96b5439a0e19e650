"""The datasheet of a core, and the choice of the measured figures that it quotes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hqcdse.base.job import encoded, fingerprint
from hqcdse.base.parameter_sets import NOT_STANDARD
from hqcdse.base.subject import Value
from hqcdse.base.templates import render
from hqcdse.designs.design import MeasuredRow
from hqcdse.designs.soc.memories import memories
from hqcdse.designs.soc.software import CommandInterface
from hqcdse.designs.soc.tops import StreamTop
from hqcdse.schemes.hqc.failure import failure_bound

# A difference in one of these says the least about a core's area, and so counts for less.
_MINOR_PARAMETERS = ("prefix", "revision")
_METHOD_COLUMNS = ("flow", "part", "test", "netlist", "masks")


@dataclass(frozen=True, kw_only=True)
class Measured:
    """A row of some results, and how its core differs from the datasheet's."""

    row: MeasuredRow
    same_sources: bool
    differences: dict[str, object]  # The row's value of each parameter that differs.

    @property
    def distance(self) -> tuple[bool, int, int]:
        """A value that is less for a closer core."""
        major = [name for name in self.differences if name not in _MINOR_PARAMETERS]
        return not self.same_sources, len(major), len(self.differences)


def datasheet_text(
    top: StreamTop,
    *,
    module: str,
    parameters: Mapping[str, Value],
    sources: Mapping[str, str],
    predicted_cycles: Mapping[str, int],
    outrun_log2: object,
    rows: Iterable[MeasuredRow],
) -> str:
    """Return the datasheet in Markdown. Its cycles are simulated if a row has these sources."""
    core = top.core
    # What was measured on an unmasked core says nothing about a masked one, or the other way round.
    alike = [row for row in rows if str(row["shares"]) == str(core.shares)]
    closest = _closest_measurements(parameters, fingerprint(encoded(sources)), alike)
    measured = [each for each in closest if each.row.get("leakage_t") is None]
    simulated = next((each.row for each in closest if each.same_sources), {})
    names = [command.name for command in core.commands.built]
    simulated_cycles = {name: simulated.get(f"cycles_{name}") for name in names}
    cycles_are_simulated = all(simulated_cycles.values())
    return render(
        "soc/datasheet.md",
        core=core,
        bus=top if top.registers else None,
        top=module,
        ports=top.ports,
        parameters=parameters,
        commands=[CommandInterface.of(each, core) for each in core.commands.built],
        cycles=simulated_cycles if cycles_are_simulated else predicted_cycles,
        cycles_are_simulated=cycles_are_simulated,
        has_own_blocks=any(name.startswith("own_") for name in parameters),
        outrun=outrun_log2,
        not_standard=NOT_STANDARD,
        failure_log2=failure_bound(core.hqc).failure_log2,
        measured=measured,
        leakage=[each for each in closest if _is_verdict_on_masks(each.row)],
        memories=memories(sources),
    )


def _is_verdict_on_masks(row: MeasuredRow) -> bool:
    """Say whether a row is of a leakage test that reached a verdict, and was not a control."""
    is_control = row.get("masks") == "off" or row.get("test") == "control"
    return row.get("leaks") is not None and not is_control


def _closest_measurements(
    parameters: Mapping[str, Value], sources_sha256: str, rows: Iterable[MeasuredRow]
) -> list[Measured]:
    """Return, for each way to measure, the row whose core is the most like this one."""
    closest: dict[object, Measured] = {}
    for row in rows:
        differences = {
            name: row[name] for name, value in parameters.items() if str(row[name]) != str(value)
        }
        same_sources = row.get("sources_sha256") == sources_sha256
        measured = Measured(row=row, same_sources=same_sources, differences=differences)
        method = tuple(row.get(name) for name in _METHOD_COLUMNS)
        if method not in closest or measured.distance < closest[method].distance:
            closest[method] = measured
    return list(closest.values())
