"""Renames the modules and packages of generated text, so that two cores can share one design."""

import re
from collections.abc import Mapping

DEFAULT_PREFIX = "hqc"

# Macros have the prefix in capitals. All cores share HQC_PROBES, which only simulation defines.
_NAME_START = re.compile(r"\b(?:hqc|(?P<macro>HQC))_(?!PROBES)")


def with_prefix(text: str, prefix: str) -> str:
    """Return the text with this prefix in every name that has the default one."""
    return _NAME_START.sub(lambda start: f"{prefix.upper() if start['macro'] else prefix}_", text)


def files_with_prefix(files: Mapping[str, str], prefix: str) -> dict[str, str]:
    """Rename both the files and the names in them."""
    return {with_prefix(name, prefix): with_prefix(text, prefix) for name, text in files.items()}
