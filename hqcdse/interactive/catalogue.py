"""The designs and their parameters, as a frame."""

import pandas as pd

from hqcdse.designs.parameters import Parameter
from hqcdse.designs.registry import DESIGNS, find_design


def parameter_frame(name: str | None) -> pd.DataFrame:
    """Return a row for each parameter of one design, or of all of them."""
    designs = list(DESIGNS.values()) if name is None else [find_design(name)]
    rows = [
        {
            "design": design.name,
            "parameter": parameter.name,
            "values": _values(parameter),
            "default": parameter.default,
            "description": parameter.description,
        }
        for design in designs
        for parameter in design.parameters().values()
    ]
    return pd.DataFrame(rows, dtype=object)  # Any other type would turn a default of 1 into 1.0.


def _values(parameter: Parameter) -> list[int | str] | range | str:
    if parameter.bounds:
        least, greatest = parameter.bounds
        return range(least, greatest + 1)
    return list(parameter.choices) or parameter.allowed()
