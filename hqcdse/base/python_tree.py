"""Turns Python's mappings and lists into the tree that a YAML file gives, within its limits."""

from collections.abc import Iterable, Mapping

from hqcdse.base.errors import InputError, excerpt, folded
from hqcdse.base.yaml_tree import MAX_DEPTH, MAX_NODES, Entry, Node, NodeKind


def python_tree(value: object, name: str) -> Node:
    """Return the tree of a value. Each node's place is its path, as in `config['flow']`."""
    return _TreeBuilder().node(value, name, depth=0)


class _TreeBuilder:
    """Builds nodes, and stops as soon as a limit is passed, even within an endless iterator."""

    def __init__(self) -> None:
        self._size = 0

    def node(self, value: object, place: str, depth: int) -> Node:
        self._size += 1
        if self._size > MAX_NODES:
            raise InputError(f"{place}: more than {MAX_NODES:,} values")
        if depth > MAX_DEPTH:
            raise InputError(f"{place}: nested more than {MAX_DEPTH} deep")

        if isinstance(value, Mapping):
            return Node(place, self._entries(value, place, depth), NodeKind.MAPPING)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            if isinstance(value, set | frozenset):
                value = sorted(value, key=str)  # so that the rows have the same order in every run
            return Node(place, [self.node(item, place, depth + 1) for item in value], NodeKind.LIST)
        if callable(value):
            return Node(place, value, NodeKind.FUNCTION)
        return Node.scalar(place, "" if value is None else str(value))

    def _entries(self, mapping: Mapping[object, object], place: str, depth: int) -> list[Entry]:
        entries: dict[str, Entry] = {}
        for key, value in mapping.items():
            typed = str(key)
            of_key = f"{place}[{excerpt(typed)}]"
            if folded(typed) in entries:
                raise InputError(f"{of_key}: is given twice, in different spellings")
            entries[folded(typed)] = Entry(
                Node.scalar(of_key, typed), self.node(value, of_key, depth + 1)
            )
        return list(entries.values())
