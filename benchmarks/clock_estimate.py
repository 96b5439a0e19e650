"""Measures how well the open flow's estimate of the clock ranks designs that were also routed.

Both clocks come from the committed results, so no tool runs.
"""

from pathlib import Path

import pandas as pd

from hqcdse.results.repeats import summarised
from hqcdse.results.store import read_results

RESULTS = Path(__file__).resolve().parent.parent / "results"
ESTIMATED_STUDIES = ("poly-mult", "shake", "sampler", "codec", "hqc-kem")


def points_of(*studies):
    """Yield a row for each point. One that was routed with several seeds has their median clock."""
    for study in studies:
        results = read_results(RESULTS / study)
        yield from summarised(results.rows, results.schema)


def both_clocks():
    """Return a table of each routed point's two clocks. Equal sources make two rows one point."""
    estimates = {row["sources_sha256"]: row["mhz"] for row in points_of(*ESTIMATED_STUDIES)}
    return pd.DataFrame(
        {
            "design": row["design"],
            "estimated": estimates[row["sources_sha256"]],
            "routed": row["mhz"],
        }
        for row in points_of("routed")
    )


def rank_correlation(clocks):
    """Return Spearman's coefficient, which is the ordinary correlation of the ranks."""
    return clocks["estimated"].rank().corr(clocks["routed"].rank())


if __name__ == "__main__":
    clocks = both_clocks()
    clocks["ratio"] = clocks["estimated"] / clocks["routed"]
    print(clocks.sort_values("routed").round(2).to_string(index=False))
    print(f"Spearman's rank correlation over {len(clocks)} points: {rank_correlation(clocks):.2f}")
