"""A whole flow in one file: defined, registered with one line, swept with, and reported on."""

import json
import sys
from dataclasses import replace

import pytest
from helpers import point
from pydantic import Field

import hqcdse
from hqcdse.base.job import Job, encoded
from hqcdse.base.subject import SourceKind
from hqcdse.execution.tools import Need, Tool
from hqcdse.flows import registry
from hqcdse.flows.flow import Flow, Measurement
from hqcdse.flows.settings import FlowSettings
from hqcdse.results import figures
from hqcdse.results.figures import Better, Figure, Role
from hqcdse.simulation.verification import Verified

COUNT_LINES = "import sys; print(sum(1 for name in sys.argv[1:] for _ in open(name)))"
TYPESETTER = Need(
    name="typesetter",
    find=lambda: Tool("Typesetter 1", (sys.executable, "-c", COUNT_LINES)),
    purpose="counting lines",
    remedy="it comes with this test",
)


class PrintSettings(FlowSettings):
    lines_per_page: int = Field(50, ge=1)


class PrintFlow(Flow):
    """Measures a design by the paper that its listing takes."""

    name = "print"
    Settings = PrintSettings
    accepts = frozenset({SourceKind.RTL})
    figures = (
        Figure(
            name="pages",
            heading="pages of paper",
            unit="pages",
            kind=float,
            better=Better.LOWER,
            role=Role.AREA,
        ),
    )
    tools = (TYPESETTER,)

    def measure(self, design, settings, context):
        sources = design.subject.sources
        version = context.toolbox.require(TYPESETTER).version
        job = Job("printing", version, encoded(sources), (("typesetter", *sources),), ())
        lines = int(context.run(job)["log.txt"].split()[-1])
        pages = lines / settings.lines_per_page
        return Measurement(figures={"pages": pages}, area_basis="printed", tool=version)


CONFIG = "design: poly_mult\nflow: print\nparameters: {n: 101, weight: 5, bus_width: 32}\n"


def forget_the_flow():
    registry.FLOWS.pop("print", None)
    figures._REGISTERED.pop("pages", None)


@pytest.fixture
def config(tmp_path):
    registry.register_flow(PrintFlow())

    def write(more=""):
        (tmp_path / "c.yaml").write_text(CONFIG + more)
        return tmp_path / "c.yaml"

    yield write
    forget_the_flow()


def test_sweep_and_report(cli, config, tmp_path):
    assert cli("sweep", config("lines_per_page: [10, 100]\n"), "-o", "out").exit_code == 0
    assert "Typesetter 1" in cli("doctor").stdout
    assert "Flows: open, nextpnr, asic, leakage, vivado" in cli("designs", "poly_mult").stdout
    assert "print." in cli("designs", "poly_mult").stdout
    sources = point("poly_mult n=101 weight=5 bus_width=32").sources()
    lines = sum(len(text.splitlines()) for text in sources.values())

    # The folder carries the figure's definition, so it needs the flow no longer.
    forget_the_flow()
    rows = json.loads(cli("report", "out", "--sort", "pages", "--format", "json").stdout)
    assert [(r["lines_per_page"], r["pages"], r["cycles"], r["pareto"]) for r in rows] == [
        (100, lines / 100, 46, True),
        (10, lines / 10, 46, False),
    ]
    assert "pages of paper" in cli("report", "out", "--format", "md").stdout
    assert "pages of paper" in (tmp_path / "out/report.html").read_text()


def test_its_figure_can_be_an_objective(config):
    frame = hqcdse.sweep(config("lines_per_page: [10, 100]\nobjectives: [pages]\n"))
    assert list(frame.optimal) == [False, True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lines_per_page: 0", "c.yaml:4: lines_per_page should be greater than or equal to 1"),
        ("clock_mhz: 100", "c.yaml:4: `clock_mhz` is for the flow nextpnr or vivado"),
    ],
)
def test_its_keys_are_checked(config, line, cause):
    with pytest.raises(hqcdse.InputError, match=cause):
        hqcdse.sweep(config(line))


def test_it_is_never_given_a_design_that_failed(config, edit_template, monkeypatch):
    edit_template("blocks/poly_mult/poly_mult.sv", "sum & TailMask", "sum")
    measured = []
    monkeypatch.setattr(PrintFlow, "measure", lambda *arguments: measured.append(arguments))
    assert list(hqcdse.sweep(config()).status) == ["mismatch"]
    assert measured == []


def test_it_cannot_forge_a_pass(config, monkeypatch):
    def measure_other_sources(self, design, settings, context):
        replace(design, subject=point("shake").as_subject())

    monkeypatch.setattr(PrintFlow, "measure", measure_other_sources)
    assert "evidence" in hqcdse.sweep(config()).reason[0]
    with pytest.raises(TypeError, match="only a Verifier makes a Verified"):
        Verified(
            subject=None, figures={}, simulator="", against_model=True, cases=1, evidence=object()
        )


def test_it_must_declare_its_figures(config, monkeypatch):
    monkeypatch.setattr(PrintFlow, "measure", lambda *_: Measurement(figures={"ink": 1}))
    assert "does not declare its figure ink" in hqcdse.sweep(config()).reason[0]
