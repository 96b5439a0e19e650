"""The parameter `shares`, which chooses between a design and its masked variant."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal, Self, cast

from pydantic import Field

from hqcdse.base.subject import Value
from hqcdse.designs.design import Design

Shares = Annotated[Literal[1, 2], Field(description="2 masks every secret, to first order")]


class Maskable(Design):
    """A design that has a masked variant, which is a subclass of it in `masked/`.

    Each subclass declares the field `shares` itself, since fields order the columns.
    """

    if TYPE_CHECKING:
        shares: Shares = 1

    @classmethod
    def class_for_values(cls, values: Mapping[str, Value]) -> type[Self]:
        """Return the masked variant, if the values ask for two shares."""
        if values.get("shares") != 2:
            return cls
        # The variants extend the designs, and so can be imported only after them.
        from hqcdse.designs.masked.variants import MASKED_VARIANTS

        return cast(type[Self], MASKED_VARIANTS[cls.name])

    def task(self) -> str:
        """Say what the point computes. Masked points compete only with each other."""
        if self.shares == 1:
            return super().task()
        return f"{super().task()} shares={self.shares}".strip()
