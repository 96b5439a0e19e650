"""What the designs share that can be built for a user's own parameter set of HQC."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field

from hqcdse.base.errors import InputError
from hqcdse.base.parameter_sets import NOT_STANDARD, SET_PARAMETERS, TRADED_FIGURES
from hqcdse.designs.design import Design, IllegalError, SetFigures
from hqcdse.schemes.hqc.failure import failure_bound
from hqcdse.schemes.hqc.params import MOST_COPIES, MOST_SYMBOLS, MOST_WEIGHT, Params

_BY_DEFAULT = "by default the level's"

CodeLength = Annotated[
    int | None,
    Field(ge=1, le=MOST_SYMBOLS, description=f"bytes in a Reed-Solomon codeword; {_BY_DEFAULT}"),
]
Copies = Annotated[
    int | None,
    Field(ge=1, le=MOST_COPIES, description=f"copies of each Reed-Muller word; {_BY_DEFAULT}"),
]
KeyWeight = Annotated[
    int | None, Field(ge=1, le=MOST_WEIGHT, description=f"weight of x and y; {_BY_DEFAULT}")
]
NoiseWeight = Annotated[
    int | None, Field(ge=1, le=MOST_WEIGHT, description=f"weight of r1, r2 and e; {_BY_DEFAULT}")
]


class HqcDesign(Design):
    """A design for one parameter set of HQC.

    Each subclass declares the fields below itself, after its own, since fields order the columns.
    """

    own_figures: ClassVar[tuple[str, ...]] = TRADED_FIGURES

    if TYPE_CHECKING:
        n1: CodeLength = None
        copies: Copies = None
        w: KeyWeight = None
        wr: NoiseWeight = None

    @property
    def hqc(self) -> Params:
        """The parameter set of this point."""
        level = getattr(self, "level", None) or 1
        return _parameter_set(level, getattr(self, "revision", None), **self.set_changes)

    @property
    def set_changes(self) -> dict[str, int]:
        """Those of n1, copies, w and wr that this point states."""
        values = {name: getattr(self, name) for name in SET_PARAMETERS}
        return {name: value for name, value in values.items() if value is not None}

    def with_whole_set(self) -> Self:
        """Check the set. If the point states any of its four values, fill in the others."""
        if not self.set_changes:
            return self
        return self.model_copy(update=self.hqc.set_values)

    def task(self) -> str:
        """Say what the point computes. A user's own set is a task of its own."""
        if self.hqc.is_standard:
            return super().task()
        values = [f"{name}={value}" for name, value in self.hqc.set_values.items()]
        return " ".join([super().task(), *values])

    def scheme_figures(self) -> SetFigures:
        """Mark a user's own set. Any set that is stated gets its sizes and its failure rate."""
        if not self.set_changes:
            return {}
        return set_figures(self.hqc)


class KemDesign(HqcDesign):
    """A design for the whole KEM, whose rows always have the sizes and the failure rate."""

    def scheme_figures(self) -> SetFigures:
        """Return the figures of the point's parameter set."""
        return set_figures(self.hqc)


def set_figures(hqc: Params) -> SetFigures:
    """Return the columns that follow from a parameter set alone."""
    figures: SetFigures = {
        "pk_bytes": hqc.sizes["pk"],
        "ct_bytes": hqc.sizes["ct"],
        "failure_rate": round(failure_bound(hqc).failure_log2, 2) + 0.0,  # The sum makes -0.0 zero.
    }
    if not hqc.is_standard:
        figures["parameter_set"] = NOT_STANDARD
    return figures


@lru_cache(maxsize=1024)
def _parameter_set(level: int, revision: str | None, **changes: int) -> Params:
    try:
        return Params.of(level, revision).changed(**changes)
    except InputError as error:
        raise IllegalError(str(error)) from None
