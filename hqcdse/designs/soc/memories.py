"""Lists the memories of some RTL by elaborating it, so that the list is always the true one."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

_WRAPPERS = ("block_ram", "dual_port_ram", "lut_ram", "register_file")
_LOOP_INDEX = re.compile(r"\[\d+\]")


class Memory(NamedTuple):
    """One kind of memory. The instances of a generate loop have one path, and count together."""

    path: str
    wrapper: str
    words: int
    width: int


def memories(sources: Mapping[str, str]) -> Counter[Memory]:
    """Count the instances of each memory."""
    from pyslang import ast  # This is slow to load, and only a datasheet needs it.

    from hqcdse.base.hdl_syntax import ParsedSources

    parsed = ParsedSources(sources)
    compilation = ast.Compilation()
    compilation.addSyntaxTree(parsed.tree)
    found: Counter[Memory] = Counter()

    def note(symbol: object) -> ast.VisitAction:
        if isinstance(symbol, ast.GenerateBlockSymbol) and symbol.isUninstantiated:
            return ast.VisitAction.Skip
        if isinstance(symbol, ast.InstanceSymbol) and symbol.definition.name.endswith(_WRAPPERS):
            contents = symbol.body.find("words")
            if not isinstance(contents, ast.VariableSymbol):
                return ast.VisitAction.Advance  # It is a user's module with a like name.
            array = contents.type
            assert isinstance(array, ast.FixedSizeUnpackedArrayType)
            _top, _, path = symbol.hierarchicalPath.partition(".")
            memory = Memory(
                path=_LOOP_INDEX.sub("[*]", path),
                wrapper=symbol.definition.name,
                words=array.fixedRange.width,
                width=array.elementType.bitWidth,
            )
            found[memory] += 1
        return ast.VisitAction.Advance

    compilation.getRoot().visit(note)
    return found
