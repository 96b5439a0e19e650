"""A parameter or a setting that is on or off, and the other ways in which users spell those."""

from typing import Literal, get_args

from hqcdse.base.errors import choose

Switch = Literal["on", "off"]

_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


def parse_switch(name: str, text: str) -> str:
    """Return "on" or "off", or raise an InputError that names the switch."""
    return _SYNONYMS.get(text.strip().lower()) or choose(name, text, get_args(Switch))
