"""Sweep studies again into results/, and record the inputs that their figures follow from.

Usage: python scripts/sweep_studies.py STUDY...
"""

import shutil
import subprocess
import sys
from pathlib import Path

from hqcdse.explore.config import load_config
from hqcdse.explore.inputs import record_inputs, study_inputs
from hqcdse.explore.space import Space, expand
from hqcdse.results.store import read_results

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "results"


def main(studies: list[str]) -> int:
    """Return the exit status of the first sweep that fails, or 0."""
    for study in studies:
        folder = RESULTS / study
        sweep = subprocess.run([sys.executable, "-m", "hqcdse", "sweep", study, "-o", folder])
        if sweep.returncode:
            return sweep.returncode
        space = expand(load_config(study))
        record_inputs(folder, study_inputs(space, read_results(folder)))
        if study == "leakage":
            copy_leakage_plot(space, folder)
    return 0


def copy_leakage_plot(space: Space, folder: Path) -> None:
    """Give the docs one plot of t over time. No row holds its data, so `make images` cannot."""
    for point in space.points:
        if point.preset == "balanced" and point.settings.columns()["test"] == "key":
            plot = folder / "logs" / point.document_name("leakage.svg")
            shutil.copyfile(plot, ROOT / "docs/images/leakage-over-time.svg")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
