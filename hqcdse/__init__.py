"""Generate, verify and measure hardware designs of the HQC post-quantum KEM.

The names in `__all__` are public. Nothing else is.
"""

from importlib import import_module

# Python binds a subpackage's name here when it first loads it, which would hide the function
# `designs`. So the subpackage of that name is loaded first.
import_module("hqcdse.designs")

from hqcdse.api import (  # noqa: E402
    InputError,
    compare,
    designs,
    failure_rate,
    generate,
    kem,
    load_results,
    pareto,
    partition,
    plot,
    predict,
    published,
    sweep,
)
from hqcdse.base.version import __version__ as __version__  # noqa: E402

__all__ = [
    "InputError",
    "compare",
    "designs",
    "failure_rate",
    "generate",
    "kem",
    "load_results",
    "pareto",
    "partition",
    "plot",
    "predict",
    "published",
    "sweep",
]
