"""Quotes a user's text so that it stays text in LaTeX, BibTeX, Tcl and Markdown."""

import re
import unicodedata
from functools import lru_cache

_CACHED_TEXTS = 4096  # most cells of a long table repeat

_LATEX_ESCAPES = {
    "&": r"\&",
    "%": r"\%",
    "$": r"\$",
    "#": r"\#",
    "_": r"\_",
    "{": r"\{",
    "}": r"\}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\N{DAGGER}": r"\dag{}",
}
_LATEX_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": r"\`",
    "\N{COMBINING ACUTE ACCENT}": r"\'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": r"\^",
    "\N{COMBINING TILDE}": r"\~",
    "\N{COMBINING DIAERESIS}": r"\"",
    "\N{COMBINING CARON}": r"\v",
    "\N{COMBINING CEDILLA}": r"\c",
}
_ACCENTED_LETTER = re.compile(f"([A-Za-z])([{''.join(_LATEX_ACCENTS)}])")

_TCL_SPECIAL = re.compile(r'[\\"$\[\]{}]')
# An underscore inside a word is no emphasis, and names read better unescaped.
_MARKDOWN_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
_WITH_BACKSLASH = r"\\\g<0>"


@lru_cache(maxsize=_CACHED_TEXTS)
def latex_text(text: str) -> str:
    """Escape text for LaTeX, on one line."""
    return "".join(_LATEX_ESCAPES.get(character, character) for character in _one_line(text))


def latex_accents(text: str) -> str:
    """Write accents as LaTeX commands, because BibTeX would cut a multi-byte letter in half."""

    def as_command(match: re.Match[str]) -> str:
        letter, accent = match.groups()
        return "{" + _LATEX_ACCENTS[accent] + "{" + letter + "}}"

    return _ACCENTED_LETTER.sub(as_command, unicodedata.normalize("NFD", text))


def bibtex_text(text: str) -> str:
    """Escape text for a field of BibTeX, which counts braces even after a backslash."""
    escaped = latex_text(text)
    escaped = escaped.replace(r"\{", r"\textbraceleft{}")
    escaped = escaped.replace(r"\}", r"\textbraceright{}")
    return latex_accents(escaped)


def tcl_word(text: str) -> str:
    """Quote text as one word that Tcl takes literally."""
    escaped = _TCL_SPECIAL.sub(_WITH_BACKSLASH, text).replace("\n", r"\n")
    return f'"{escaped}"'


@lru_cache(maxsize=_CACHED_TEXTS)
def markdown_text(text: str) -> str:
    """Escape text for Markdown, on one line."""
    return _MARKDOWN_SPECIAL.sub(_WITH_BACKSLASH, _one_line(text))


def _one_line(text: str) -> str:
    return " ".join(text.split())
