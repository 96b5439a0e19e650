"""Reads YAML as a tree of text that remembers its lines, within fixed limits of size.

Scalars stay as they were typed, so a date is a revision and `010` is ten. The parameter that
takes a value decides what it means.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import yaml

from hqcdse.base.errors import InputError, choose, excerpt, folded
from hqcdse.base.files import read_text

Parsed = TypeVar("Parsed")

MAX_BYTES = 1_000_000
MAX_NODES = 50_000  # with every alias written out
MAX_DEPTH = 20

_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_MERGE_KEY = "<<"


class NodeKind(StrEnum):
    """The shapes of a node. Each value is the word that error messages use."""

    VALUE = "value"
    LIST = "list"
    MAPPING = "mapping"
    FUNCTION = "function"  # Only a config that is written in Python can hold one.


@dataclass(frozen=True)
class Node:
    """A single value, a list or a mapping, with the place where it was written.

    The argument `what` of each method says what the node is for, in an error message.
    """

    place: str  # "file:line", or the keys that lead to it in a Python mapping
    value: "str | list[Node] | list[Entry] | Callable[..., object]"
    kind: str

    @staticmethod
    def scalar(place: str, text: str) -> "Node":
        """Make a single value, for text that comes from elsewhere, such as a flag."""
        return Node(place, text, NodeKind.VALUE)

    def error(self, cause: str) -> InputError:
        """Make an error that points at this node."""
        return InputError(f"{self.place}: {cause}")

    def text(self, what: str) -> str:
        """Return the text of a single value."""
        if not isinstance(self.value, str):
            raise self.error(f"{what} must be a single value, not a {self.kind}")
        return self.value

    def items(self, what: str) -> "list[Node]":
        """Return the items of a list. Any other node counts as a list of one item."""
        if self.kind != NodeKind.LIST or not isinstance(self.value, list):
            return [self]
        if not self.value:
            raise self.error(f"{what} is an empty list")
        return [item for item in self.value if isinstance(item, Node)]

    def entries(self, what: str) -> "list[Entry]":
        """Return the entries of a mapping. An empty value counts as a mapping with none."""
        if self.value == "":
            return []
        if self.kind != NodeKind.MAPPING or not isinstance(self.value, list):
            raise self.error(f"{what} must hold `key: value` lines, not a {self.kind}")
        return [entry for entry in self.value if isinstance(entry, Entry)]

    def keyed(self, what: str, known: Iterable[str]) -> "dict[str, Node]":
        """Return a mapping whose keys must be among those known, under their known spellings."""
        known_key = partial(choose, "key", known=list(known))
        return {entry.key.parsed("a key", known_key): entry.value for entry in self.entries(what)}

    def parsed(self, what: str, parse: Callable[[str], Parsed]) -> Parsed:
        """Parse a single value, and add this node's place to any error."""
        text = self.text(what)
        try:
            return parse(text)
        except InputError as error:
            raise self.error(str(error)) from None

    def mapping(self, what: str) -> "dict[str, Node]":
        """Return a mapping with its keys as they were typed."""
        return {entry.key.text("a key"): entry.value for entry in self.entries(what)}


@dataclass(frozen=True)
class Entry:
    """One `key: value` pair of a mapping."""

    key: Node
    value: Node


def read_yaml(path: Path) -> Node:
    """Read a file that holds one YAML document."""
    text = read_text(path, MAX_BYTES).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return _TreeBuilder(path, yaml.parse(text, _LOADER)).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, text, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}:{line}: not valid YAML: it has a control character") from None


def _syntax_error(path: Path, text: str, error: yaml.MarkedYAMLError) -> InputError:
    mark = error.problem_mark or error.context_mark
    # An unclosed bracket is reported after the end of the file, where there is nothing to see.
    last_line_index = text.rstrip().count("\n")
    line_index = min(mark.line, last_line_index) if mark else 0
    line = text.split("\n")[line_index]
    if re.match(r" *\t", line):
        cause = "indent with spaces, not tabs"
    elif line.lstrip().startswith("```"):
        cause = "remove the lines of ```, which belong to the page that this was copied from"
    else:
        cause = f"{error.problem} {error.context or ''}".strip()
    return InputError(f"{path}:{line_index + 1}: not valid YAML: {cause}")


class _Anchored(NamedTuple):
    node: Node
    size: int  # how many nodes an alias of it stands for


class _TreeBuilder:
    """Builds nodes from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, path: Path, events: Iterator[yaml.Event]) -> None:
        self._path = path
        self._events = events
        self._anchors: dict[str, _Anchored] = {}
        self._size = 0

    def document(self) -> Node:
        roots = []
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                root = self._node(event, depth=0)
                if root.value != "":  # a stray `---` makes an empty document
                    roots.append(root)
        if not roots:
            raise InputError(f"{self._path}: is empty")
        if len(roots) > 1:
            raise roots[1].error("a second YAML document; list several sweeps under `sweeps:`")
        return roots[0]

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        line = event.start_mark.line + 1 if event.start_mark else 0
        place = f"{self._path}:{line}"
        if depth > MAX_DEPTH:
            raise InputError(f"{place}: nested more than {MAX_DEPTH} deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"{place}: the alias *{event.anchor} has no anchor before it")
            anchored = self._anchors[event.anchor]
            self._grow(anchored.size, place)
            return anchored.node

        size_before = self._size
        self._grow(1, place)
        if isinstance(event, yaml.ScalarEvent):
            node = Node.scalar(place, event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(place, self._children(depth), NodeKind.LIST)
        else:
            node = Node(place, _entries(self._children(depth)), NodeKind.MAPPING)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(node, size=self._size - size_before)
        return node

    def _children(self, depth: int) -> list[Node]:
        """Read nodes up to the event that ends the present list or mapping."""
        children = []
        for event in self._events:
            if not isinstance(event, yaml.NodeEvent):
                break
            children.append(self._node(event, depth + 1))
        return children

    def _grow(self, nodes: int, place: str) -> None:
        self._size += nodes
        if self._size > MAX_NODES:
            raise InputError(f"{place}: more than {MAX_NODES:,} values, with aliases written out")


def _entries(children: list[Node]) -> list[Entry]:
    """Pair a mapping's alternating keys and values, and add the entries that `<<` merges in."""
    entries: dict[str, Entry] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        typed = key.text("a key")
        name = folded(typed)
        if name in entries:
            _, _, first_line = entries[name].key.place.rpartition(":")
            raise key.error(f"duplicate key {excerpt(typed)}, first on line {first_line}")
        entries[name] = Entry(key, value)

    merge = entries.pop(_MERGE_KEY, None)
    if merge:
        for source in merge.value.items(_MERGE_KEY):
            for entry in source.entries(_MERGE_KEY):
                entries.setdefault(folded(entry.key.text("a key")), entry)
    return list(entries.values())
