"""A design's fields as users meet them: described, and parsed from text."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, get_args, get_origin

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from hqcdse.base.errors import InputError, choose, excerpt
from hqcdse.base.revision_dates import parse_revision
from hqcdse.base.subject import Value as Value
from hqcdse.base.switch import Switch as Switch
from hqcdse.base.switch import parse_switch
from hqcdse.base.verilog import whole_number
from hqcdse.schemes.hqc.revisions import DEFAULT_REVISION, REVISIONS

_LONGEST_IDENTIFIER = 32
Identifier = Annotated[
    str, Field(pattern=rf"^[A-Za-z_][A-Za-z0-9_]{{0,{_LONGEST_IDENTIFIER - 1}}}$")
]

_INTEGER = TypeAdapter(int)
_SPELLINGS_OF_UNSET = ("", "~", "null", "none")


@dataclass(frozen=True)
class Parameter:
    """One parameter of a design. It has a list of choices or a range, or is an identifier."""

    name: str
    description: str
    default: Value  # None if the design works the value out from the others
    choices: tuple[int | str, ...]
    bounds: tuple[int, int] | None  # the least and the greatest value, where there are no choices
    pattern: str | None = None  # of an identifier

    def allowed(self) -> str:
        """Describe the allowed values, for a listing or an error message."""
        if self.pattern:
            return (
                f"up to {_LONGEST_IDENTIFIER} letters, digits and underscores, with no digit first"
            )
        if self.bounds:
            least, greatest = self.bounds
            return f"{least} to {greatest}"
        return ", ".join(str(choice) for choice in self.choices)

    def parse(self, text: str) -> Value:
        """Return the value that a user's text stands for, or raise InputError."""
        if self.pattern:
            if not re.fullmatch(self.pattern, text.strip()):
                raise InputError(f"{self.name} must be {self.allowed()}; got {excerpt(text)}")
            return text.strip()
        word = text.strip().lower()
        if self.default is None and word in _SPELLINGS_OF_UNSET:
            return None
        if self.bounds:
            return self._parse_number(text, *self.bounds)
        if self.choices == get_args(Switch):
            return parse_switch(self.name, text)
        if self.name == "revision" and text not in self.choices:
            date = parse_revision(text)
            if date in self.choices:
                return date
        return self._parse_choice(text)

    def _parse_number(self, text: str, least: int, greatest: int) -> int:
        number = _whole_number(text)
        if number is None or not least <= number <= greatest:
            raise InputError(
                f"{self.name} must be a whole number from {self.allowed()}; got {excerpt(text)}"
            )
        return number

    def _parse_choice(self, text: str) -> Value:
        number = _whole_number(text)
        if number is not None and text not in self.choices:
            text = str(number)  # so that "064" and "64.0" both choose 64
        by_name = {str(choice): choice for choice in self.choices}
        return by_name[choose(self.name, text, by_name)]


def revision_field() -> str:
    """Return the field for a revision of HQC. Revisions are data, so no Literal can list them."""
    return Field(
        DEFAULT_REVISION, description="HQC revision", json_schema_extra={"choices": [*REVISIONS]}
    )


@cache
def parameters_of(model: type[BaseModel]) -> dict[str, Parameter]:
    """Return a parameter for each field of a design's class."""
    return {name: _parameter(name, field) for name, field in model.model_fields.items()}


def _parameter(name: str, field: FieldInfo) -> Parameter:
    choices = _choices_of(field)
    pattern = next((each.pattern for each in field.metadata if hasattr(each, "pattern")), None)
    return Parameter(
        name=name,
        description=field.description or "",
        default=field.default,
        choices=choices,
        bounds=None if choices or pattern else _bounds_of(field),
        pattern=pattern,
    )


def _choices_of(field: FieldInfo) -> tuple[int | str, ...]:
    extra = field.json_schema_extra
    if isinstance(extra, dict) and isinstance(extra["choices"], list):
        return tuple(str(choice) for choice in extra["choices"])
    # The type is a Literal, or the union of a Literal and None.
    choices: list[int | str] = []
    for alternative in (field.annotation, *get_args(field.annotation)):
        if get_origin(alternative) is Literal:
            choices += get_args(alternative)
    return tuple(choices)


def _bounds_of(field: FieldInfo) -> tuple[int, int]:
    """Return the limits that the field was given as `ge` and `le`."""
    least = next(constraint.ge for constraint in field.metadata if hasattr(constraint, "ge"))
    greatest = next(constraint.le for constraint in field.metadata if hasattr(constraint, "le"))
    return least, greatest


def _whole_number(text: str) -> int | None:
    try:
        return _INTEGER.validate_python(text)
    except ValidationError:
        return whole_number(text)
