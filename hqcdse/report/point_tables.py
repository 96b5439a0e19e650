"""The tables of our own points: one for each design, and where its cycles and LUTs go."""

from dataclasses import dataclass, replace

from hqcdse.base.operations import OPERATIONS
from hqcdse.base.parameter_sets import TRADED_FIGURES
from hqcdse.report.qualifiers import qualified
from hqcdse.report.tables import OWN_COUNT_MARK, Table, TableKind, describe, metric_notes
from hqcdse.results.bases import (
    Basis,
    area_basis,
    checked_against_model,
    clock_basis,
    cycles_basis,
    is_leakage_test,
    is_software,
)
from hqcdse.results.devices import device_family
from hqcdse.results.figures import Role
from hqcdse.results.parameter_sets import is_of_own_set, own_set_notes
from hqcdse.results.record import Status
from hqcdse.results.row import COLUMNS, Row, filled, varied
from hqcdse.results.schema import Schema

_MOST_FAILURES = 50


@dataclass(frozen=True, kw_only=True)
class Breakdown:
    """A figure that a design can divide among its units, in columns named unit_FIGURE_UNIT."""

    figure: str
    subject: str
    note: str
    chart_name: str

    def units(self, table: Table) -> dict[str, str]:
        """Return the table's filled columns of this breakdown, each with the name of its unit."""
        prefix = f"unit_{self.figure}_"
        columns = [name for name in table.rows[0] if name.startswith(prefix)]
        shares = [name for name in columns if _is_share(name, table.schema)]
        return {name: name.removeprefix(prefix) for name in filled(shares, table.rows)}


BREAKDOWNS = (
    Breakdown(
        figure="cycles",
        subject="cycles per unit",
        note="A cycle in which several units work counts for the one furthest to the left.",
        chart_name="unit-cycles",
    ),
    Breakdown(
        figure="lut",
        subject="LUTs per unit",
        note="The last unit has all that moves data between the others.",
        chart_name="unit-luts",
    ),
)


def point_table(design: str, rows: list[Row], schema: Schema, *, brief: bool) -> Table:
    """Return the table of one design's points. A `brief` one has only the main columns.

    Predicted points are shown only if no point was built.
    """
    built = [row for row in rows if row["status"] != Status.PREDICTED]
    predictions = len(rows) - len(built)
    rows = built or rows
    is_ranked = "rank" in rows[0]
    parameters = ["preset", *_named_inputs(rows, schema)]
    differing = varied(["design", "flow", *parameters, "part"], rows)
    naming = naming_columns(rows, schema)

    columns = ["rank"] if is_ranked else []
    columns += naming if brief else differing
    columns.append("status")
    columns += filled(schema.main_figures, rows)
    if not brief:
        columns += filled(_detail_columns(rows[0], schema), rows)
    elif any(map(is_of_own_set, rows)):
        columns += filled(TRADED_FIGURES, rows)

    notes = [
        *own_set_notes(rows),
        *provenance_notes(rows),
        *median_notes(rows, schema),
        *metric_notes(columns, schema),
        *_failure_notes(rows, naming),
    ]
    if not built:
        notes.append("These figures are predictions. No point was built or verified.")
    elif predictions:
        notes.append(f'{predictions:,} more were only predicted: --where "status = predicted".')
    if is_ranked and len({row["task"] for row in rows}) > 1:
        notes.append("These points do different jobs, and are ranked together all the same.")

    table = Table(
        name=design,
        subject=describe(rows[0], [name for name in parameters if name not in differing]),
        kind=TableKind.POINTS,
        naming=naming,
        columns=columns,
        rows=rows,
        notes=notes,
        schema=schema,
        renamed={name: f"est. {schema.heading(name)}" for name in _estimated_columns(rows)},
    )
    return qualified(table)


def breakdown_table(points: Table, breakdown: Breakdown) -> Table | None:
    """Divide a figure of the points among their units, or return None if no row does that."""
    units = breakdown.units(points)
    if not units:
        return None
    table = replace(
        points,
        subject=breakdown.subject,
        kind=TableKind.BREAKDOWN,
        columns=[*points.naming, *units, breakdown.figure],
        rows=[row for row in points.rows if any(row[name] is not None for name in units)],
        notes=[breakdown.note],
        renamed=units | {breakdown.figure: "all"},
    )
    return qualified(table)


def naming_columns(rows: list[Row], schema: Schema) -> list[str]:
    """List the columns that tell the rows apart, less those that follow from the preset."""
    differing = varied(["design", "flow", "preset", *_named_inputs(rows, schema), "part"], rows)
    presets = {row["preset"] for row in rows}
    if len({row["design"] for row in rows}) > 1:
        # A parameter that only some designs have, and never vary, tells nothing but the design.
        groups = [
            [row for row in rows if row["design"] == name]
            for name in {row["design"] for row in rows}
        ]
        differing = [
            name
            for name in differing
            if name == "design"
            or any(varied([name], group) for group in groups)
            or len({row[name] for row in rows} - {None}) > 1
        ]
    if None in presets:
        return differing

    def varies_within_a_preset(name: str) -> bool:
        return len({(row["preset"], row[name]) for row in rows}) > len(presets)

    return [name for name in differing if name == "preset" or varies_within_a_preset(name)]


def _named_inputs(rows: list[Row], schema: Schema) -> list[str]:
    """List the parameters and settings. A table's name already says what its rows implement."""
    return [name for name in schema.inputs_of(rows[0]) if name != "implements"]


def provenance_notes(rows: list[Row]) -> list[str]:
    """Say how the rows were checked and where their figures came from, without repeats."""
    notes = [_provenance_note(row) for row in rows if row["verified_by"]]
    if any(row["cycles"] and not checked_against_model(row) for row in rows):
        notes.append(
            f"Figures with {OWN_COUNT_MARK} rest on cycles that a user's own testbench counted, "
            "perhaps between other events than ours do."
        )
    return list(dict.fromkeys(notes))


def median_notes(rows: list[Row], schema: Schema) -> list[str]:
    """Explain the rows that stand for several runs, if there are any."""
    if not any(row.get("repeat_count") for row in rows):
        return []
    return [
        f"Runs that differ only in {' and '.join(schema.repeats)} are shown as one row. Its clock "
        "is their median, beside the least and the most, and its time follows from the median."
    ]


def _is_share(column: str, schema: Schema) -> bool:
    figure = schema.figure(column)
    return figure is not None and figure.role is Role.SHARE


def _detail_columns(row: Row, schema: Schema) -> list[str]:
    """List the columns that neither the brief table nor a breakdown shows."""
    shown_elsewhere = {*COLUMNS, *schema.inputs, *schema.main_figures, "rank"}
    return [name for name in row if name not in shown_elsewhere and not _is_share(name, schema)]


def _estimated_columns(rows: list[Row]) -> list[str]:
    """List the columns of cycles if all are estimates, so that their headings can say so."""
    if all(cycles_basis(row) == Basis.ESTIMATED for row in rows if row["cycles"]):
        return ["cycles", *(f"cycles_{operation}" for operation in OPERATIONS)]
    return []


def _failure_notes(rows: list[Row], naming: list[str]) -> list[str]:
    failed = [row for row in rows if row["reason"]]
    notes = []
    for row in failed[:_MOST_FAILURES]:
        point = describe(row, naming) or row["design"]
        notes.append(f"{row['status']} ({point}): {row['reason']}")
    if len(failed) > _MOST_FAILURES:
        notes.append(f"The column `reason` of the CSV has {len(failed) - _MOST_FAILURES} more.")
    return notes


def _provenance_note(row: Row) -> str:
    if checked_against_model(row):
        sentences = [f"Checked against the model with {row['verified_by']}."]
    else:
        sentences = [f"Checked with {row['verified_by']}."]

    if row["cycles_basis"]:
        sentences.append(f"Cycles: {row['cycles_basis']}.")
    elif row.get("cycles_bound"):
        sentences.append("Cycles and area are empty, because only an HLS tool can give them.")
        sentences.append("The bound counts the loops' trips, and enters no front.")

    tool = row["synthesis_tool"]
    if is_software(row):
        sentences.append(f"Compiled with {tool}; no board has run it.")
    elif is_leakage_test(row):
        sentences.append(f"Leakage: first order only, simulated on a netlist from {tool}.")
        sentences.append("A pass says nothing of glitches, or of a device.")
    elif area_basis(row) == Basis.YOSYS:
        family = device_family(row["part"]) or "7-series"
        sentences.append(f"Area: {tool}, {family}, not placed.")
    elif area_basis(row) == Basis.YOSYS_CELLS:
        sentences.append(f"Area: {tool}, in the cells of {row['part']}, with memories apart.")
    elif area_basis(row) == Basis.NEXTPNR_ROUTED:
        sentences.append(f"Area: {tool}, in the LUT4s of the {row['part']}, placed and routed.")
    elif row["area_basis"] and tool:
        sentences.append(f"Area: {row['area_basis']}, {tool}.")
    elif row["area_basis"]:
        sentences.append(f"Area: {row['area_basis']}.")
    elif row.get("lut_estimate"):
        sentences.append(f"Area: not implemented, so only estimated, by {tool}.")

    if row["mhz_basis"]:
        sentences.append(f"Clock: {row['mhz_basis']}.")
    if clock_basis(row) == Basis.PRE_LAYOUT:
        sentences.append("It counts no wires, so layout will lower it.")
    return " ".join(sentences)
