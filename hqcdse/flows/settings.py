"""A flow's config keys, as the fields of a model."""

import dataclasses
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from hqcdse.base.errors import InputError, choose, excerpt
from hqcdse.base.switch import Switch, parse_switch
from hqcdse.results.row import Cell

SEARCH_PATH = "HQCDSE_PATH"  # the environment's list of further folders that have users' files

_SLOWEST_MHZ = 1
_FASTEST_MHZ = 2000
_MEGAHERTZ = re.compile(r"(?P<number>\d{1,4}(\.\d+)?) ?(mhz)?")


@dataclass(frozen=True)
class Parser:
    """In a field's annotation, names the function that reads its value from a user's text."""

    parse: Callable[[str], object]


@dataclass(frozen=True)
class Repeats:
    """In a field's annotation, says that its values only repeat a measurement, as seeds do."""


@dataclass(frozen=True, kw_only=True)
class UserFile:
    """The value of a key that names a file. A config can be read while the file is absent."""

    path: Path
    modified_ns: int | None  # so that an edited file is another value; None if there is no file
    place: str = dataclasses.field(compare=False)  # where the config names it, as "file:line"

    @classmethod
    def find(cls, text: str, *, folder: Path, place: str) -> "UserFile":
        """Look for a file from a folder, and then from each folder in HQCDSE_PATH."""
        name = os.path.expanduser(text.strip().replace("\\", "/"))  # noqa: PTH111
        listed = os.environ.get(SEARCH_PATH, "").split(os.pathsep)
        for start in [folder, *(Path(entry) for entry in listed if entry)]:
            path = (start / name).absolute()
            try:
                return cls(path=path, modified_ns=path.stat().st_mtime_ns, place=place)
            except (OSError, ValueError):
                continue
        return cls(path=folder / name, modified_ns=None, place=place)


class FlowSettings(BaseModel):
    """Each field is a config key, which a config may give a list to sweep.

    A config must give each key that has no default, and the field's description says what it is.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def parse(cls, key: str, text: str) -> object:
        """Read one value of a key, or raise InputError."""
        field = cls.model_fields[key]
        for note in field.metadata:
            if isinstance(note, Parser):
                return note.parse(text)
        if get_args(field.annotation) == get_args(Switch):
            return parse_switch(key, text)
        if get_origin(field.annotation) is Literal:
            choices = {str(choice): choice for choice in get_args(field.annotation)}
            return choices[choose(key, text, choices)]
        annotation: Any = field.rebuild_annotation()
        try:
            return TypeAdapter(annotation).validate_python(text.strip())
        except ValidationError as error:
            cause = error.errors()[0]["msg"].removeprefix("Input ")
            raise InputError(f"{key} {cause}; got {excerpt(text)}") from None

    @classmethod
    def repeats(cls) -> list[str]:
        """Name the keys over whose values a report takes the median."""
        return [name for name, field in cls.model_fields.items() if Repeats() in field.metadata]

    def require(self) -> None:
        """Raise InputError if a file that the settings name is missing or unusable."""

    def part_name(self) -> str | None:
        """Return what the column `part` says: by default the key `part`, if the flow has one."""
        return getattr(self, "part", None)

    def columns(self) -> dict[str, Cell]:
        """Return the settings that stand in a row beside the design's parameters."""
        return self.model_dump(mode="json", exclude={"part"}, exclude_none=True)


def whole_number(key: str, lowest: int, highest: int) -> Parser:
    """Return the parser for a key that takes a whole number within bounds."""
    adapter = TypeAdapter(int)

    def parse(text: str) -> int:
        try:
            number = adapter.validate_python(text)
        except ValidationError:
            number = None
        if number is None or not lowest <= number <= highest:
            raise InputError(
                f"{key} must be a whole number from {lowest} to {highest}; got {excerpt(text)}"
            )
        return number

    return Parser(parse)


def _parse_megahertz(text: str) -> float:
    match = _MEGAHERTZ.fullmatch(text.strip().lower())
    if match is None or not _SLOWEST_MHZ <= float(match["number"]) <= _FASTEST_MHZ:
        raise InputError(
            f"clock_mhz must be a number from {_SLOWEST_MHZ} to {_FASTEST_MHZ}; got {excerpt(text)}"
        )
    return float(match["number"])


Megahertz = Annotated[float, Parser(_parse_megahertz)]
