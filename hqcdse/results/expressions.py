"""Arithmetic on a row's figures, as a user writes it in a config. It can run no code."""

import ast
import math
import operator
from collections.abc import Callable

from simpleeval import SimpleEval

from hqcdse.base.errors import InputError, excerpt, unknown_name
from hqcdse.results.row import Row, number

MAX_CHARACTERS = 300  # This also keeps the evaluator within Python's limit on recursion.

_FUNCTIONS: dict[str, Callable[..., float]] = {
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "log2": math.log2,
    "log10": math.log10,
    "max": max,
    "min": min,
    "sqrt": math.sqrt,
}
_OF_SEVERAL_NUMBERS = ("max", "min")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # This overflows at once, where a power of integers would fill the memory.
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


class Expression:
    """A formula of columns and numbers. Making one checks all of it."""

    def __init__(self, text: str, column_named: Callable[[str], str]) -> None:
        """`column_named` gives the column that a name stands for, or raises InputError."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"a formula is longer than the limit of {MAX_CHARACTERS} characters")
        self.text = " ".join(text.split())
        try:
            self._tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError):
            raise InputError(
                f"cannot read the formula {excerpt(text)}; write one like `cycles * lut`"
            ) from None
        self._column_of = {
            name: column_named(name) for name in _checked_names(self._tree, self.text)
        }

    @property
    def columns(self) -> list[str]:
        """The columns that the formula reads."""
        return list(self._column_of.values())

    def of(self, row: Row) -> float | None:
        """Return the value for a row, or None if an input is unknown or the value is undefined."""
        values = {name: number(row, column) for name, column in self._column_of.items()}
        if None in values.values():
            return None
        evaluator = SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS, names=values)
        try:
            return float(evaluator.eval(self.text, previously_parsed=self._tree))
        except (ArithmeticError, ValueError):
            return None


def _checked_names(tree: ast.expr, text: str) -> list[str]:
    """Return the names of the columns in a formula, or refuse the part that is not arithmetic."""
    names = []
    parts = [tree]
    while parts:
        match part := parts.pop():
            case ast.Constant(value=int() | float()):
                pass
            case ast.Name(id=name):
                names.append(name)
            case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
                parts.append(operand)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
                parts += [right, left]
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                _check_call(name, len(arguments))
                parts += arguments
            case _:
                written = ast.get_source_segment(text, part) or text
                raise InputError(
                    f"{excerpt(written)} is not arithmetic; a formula has columns, "
                    f"numbers, + - * / ** and the functions {', '.join(_FUNCTIONS)}"
                )
    return names


def _check_call(name: str, argument_count: int) -> None:
    if name not in _FUNCTIONS:
        raise InputError(unknown_name("function", name, _FUNCTIONS))
    if name in _OF_SEVERAL_NUMBERS and argument_count < 2:
        raise InputError(f"{name} takes two numbers or more")
    if name not in _OF_SEVERAL_NUMBERS and argument_count != 1:
        raise InputError(f"{name} takes one number")
