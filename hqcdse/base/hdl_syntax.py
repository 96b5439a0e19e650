"""Parses a user's Verilog with pyslang. Import this module late: most commands do not need it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pyslang import Bag, SourceManager
from pyslang.ast import ArgumentDirection, Compilation, CompilationOptions
from pyslang.parsing import PreprocessorOptions, Token, TokenKind
from pyslang.syntax import SyntaxKind, SyntaxPrinter, SyntaxTree

from hqcdse.base.errors import InputError, choose
from hqcdse.base.hdl_sources import compiled

# The sources are parsed as if they lay in this folder, so that no `include finds a stray file.
_DIRECTIONS = {ArgumentDirection.In: "input", ArgumentDirection.Out: "output"}
_FOLDER = "/hqcdse-sources"
_MEMORY_READERS = ("$readmemh", "$readmemb")


@dataclass(frozen=True, kw_only=True)
class Default:
    """The default value of one `parameter`, and the bytes of its file that spell it."""

    name: str
    file: str
    start: int
    end: int
    is_missing: bool  # the parameter has no default, and `start` is just after its name
    is_number: bool  # the default is made of numbers alone
    is_string: bool


class ParsedSources:
    """Files that are parsed in order as one unit, so that a macro holds in all later files."""

    def __init__(self, sources: Mapping[str, str], macros: Sequence[str] = ()) -> None:
        self._manager = SourceManager()
        buffers = {
            name: self._manager.assignText(f"{_FOLDER}/{name}", text)
            for name, text in sources.items()
        }
        preprocessor = PreprocessorOptions()
        preprocessor.predefines = list(macros)
        self._options = Bag([preprocessor])
        units = [buffers[name] for name in compiled(sources)] or [self._manager.assignText("")]
        self.tree = SyntaxTree.fromBuffers(units, self._manager, self._options)

        root: Any = self.tree.root
        self._members = list(root.members)
        self.modules: dict[str, Any] = {
            member.header.name.valueText: member
            for member in self._members
            if member.kind == SyntaxKind.ModuleDeclaration
        }

    def module_named(self, name: str) -> str:
        """Return the proper spelling of a module that a user has named."""
        return name if name in self.modules else choose("module", name, self.modules)

    def has_package(self) -> bool:
        """Say whether the sources declare a package."""
        return any(member.kind == SyntaxKind.PackageDeclaration for member in self._members)

    def outermost(self, modules: Iterable[str]) -> list[str]:
        """List those of the modules that none of the others has inside it, at any depth."""
        candidates = list(modules)
        inner: set[str] = set()
        waiting = list(candidates)
        while waiting:
            module = waiting.pop()
            for node in _nodes(self.modules[module], SyntaxKind.HierarchyInstantiation):
                name = node.type.valueText
                if name != module and name in self.modules and name not in inner:
                    inner.add(name)
                    waiting.append(name)
        return [name for name in candidates if name not in inner]

    def top_with_port(self, port: str) -> str:
        """Return the outermost module that has a port of this name."""
        tops = self.outermost(name for name in self.modules if port in self.port_names(name))
        if len(tops) != 1:
            found = f"{' and '.join(tops)} have" if tops else "no module has"
            raise InputError(f"{found} the port {port}; name the top one with --top")
        return tops[0]

    def code_by_unit(self) -> dict[str, list[str]]:
        """Return the text of each declaration of each module and package, with macros expanded."""
        code: dict[str, list[str]] = {}
        for member in self._members:
            if member.kind in (SyntaxKind.ModuleDeclaration, SyntaxKind.PackageDeclaration):
                printer = SyntaxPrinter().setIncludeComments(False).setIncludeDirectives(False)
                words = printer.print(member).str().split()
                code.setdefault(member.header.name.valueText, []).append(" ".join(words))
        return code

    def memory_files(self) -> list[str]:
        """List the files that `$readmemh` and `$readmemb` name by a plain string."""
        names = []
        for call in _nodes(self.tree.root, SyntaxKind.InvocationExpression):
            if call.getFirstToken().valueText in _MEMORY_READERS and call.arguments:
                for argument in _nodes(call.arguments, SyntaxKind.OrderedArgument)[:1]:
                    first = argument.getFirstToken()
                    if first.kind == TokenKind.StringLiteral:
                        names.append(first.valueText)
        return list(dict.fromkeys(names))

    def ports(self, module: str) -> dict[str, tuple[str, int]]:
        """Elaborate a module with its defaults, and return each port's direction and width."""
        options = CompilationOptions()
        options.topModules = {module}
        compilation = Compilation(Bag([options]))
        compilation.addSyntaxTree(self.tree)
        tops: Any = compilation.getRoot().topInstances
        if not tops:
            raise InputError(f"{module} cannot be elaborated alone; give each parameter a default")
        return {
            port.name: (_DIRECTIONS.get(port.direction, "inout"), port.type.bitWidth)
            for port in tops[0].body.portList
        }

    def defaults(self, module: str) -> list[Default]:
        """List the parameters of a module whose default can be rewritten."""
        if module not in self.modules:
            return []
        syntax = self.modules[module]
        declarations = []
        if syntax.header.parameters:
            declarations += _without_commas(syntax.header.parameters.declarations)
        for member in syntax.members:
            if member.kind == SyntaxKind.ParameterDeclarationStatement:
                declarations.append(member.parameter)

        defaults = []
        is_local = False
        for declaration in declarations:
            if declaration.keyword:  # a declaration without one is of the same kind as the last
                is_local = declaration.keyword.kind == TokenKind.LocalParamKeyword
            if is_local or declaration.kind != SyntaxKind.ParameterDeclaration:
                continue
            for declarator in _without_commas(declaration.declarators):
                if not self._manager.isMacroLoc(declarator.name.location):
                    defaults.append(self._default(declarator))
        return defaults

    def _default(self, declarator: Any) -> Default:
        name = declarator.name
        start = end = declarator.sourceRange.end
        has_string = has_name = False
        if declarator.initializer:
            value = declarator.initializer.expr
            start, end = value.sourceRange.start, value.sourceRange.end
            has_string = bool(_nodes(value, SyntaxKind.StringLiteralExpression))
            has_name = bool(_nodes(value, SyntaxKind.IdentifierName))
        # Where the value starts or ends in a macro, it is the use of that macro that is replaced.
        while self._manager.isMacroLoc(start):
            start = self._manager.getExpansionRange(start).start
        while self._manager.isMacroLoc(end):
            end = self._manager.getExpansionRange(end).end
        return Default(
            name=name.valueText,
            file=self._manager.getFullPath(name.location.buffer).name,
            start=start.offset,
            end=end.offset,
            is_missing=not declarator.initializer,
            is_number=bool(declarator.initializer) and not has_string and not has_name,
            is_string=has_string and not has_name,
        )

    def port_names(self, module: str) -> list[str]:
        ports = self.modules[module].header.ports
        if not ports:
            return []
        declared = _nodes(ports, SyntaxKind.Declarator) + _nodes(ports, SyntaxKind.PortReference)
        return [port.name.valueText for port in declared]


def _nodes(root: Any, kind: SyntaxKind) -> list[Any]:
    """List the nodes of one kind in a syntax tree, outer ones first."""
    found: list[Any] = []
    root.visit(lookup_table={kind: found.append})
    return found


def _without_commas(items: Iterable[Any]) -> list[Any]:
    return [item for item in items if not isinstance(item, Token)]
