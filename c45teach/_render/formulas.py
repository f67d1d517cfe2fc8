"""A formula as a tree of operators, and how it is set in any notation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

ON_ONE_LINE = {"/": "{}/{}", "(/)": "({})"}  # a fraction, and brackets around its top or bottom
# How plain text writes each operator. The other formats change what they need to.
NOTATION = ON_ONE_LINE | {
    "=": "{} = {}",
    "+": "{} + {}",
    "-": "{} − {}",
    "*": "{} × {}",
    "@": "{} {}",  # a product with no sign
    "^": "{}^({})",
    "²": "{}²",
    "log2": "log2({})",
    "sqrt": "√({})",
    "Σ": "Σ {}",
    "-Σ": "−Σ {}",
    "sum": "{}",  # one term of a sum that is written out
    "-sum": "− {}",
}
BETWEEN_TERMS = {"sum": " + ", "-sum": " "}


def formula_builder(operator: str) -> Callable[[Any, Any], "Formula"]:
    """A method that joins two operands by this operator."""
    return lambda left, right: Formula(operator, (left, right))


class Term:
    """Arithmetic on a Term is not carried out: it builds a Formula."""

    __add__ = formula_builder("+")
    __sub__ = formula_builder("-")
    __mul__ = formula_builder("*")
    __matmul__ = formula_builder("@")
    __truediv__ = formula_builder("/")
    __pow__ = formula_builder("^")


@dataclass(eq=False)
class Formula(Term):
    operator: str
    operands: tuple[Any, ...]  # formulas or leaves. In a document, a leaf is a str.


Cell = str | Formula


def typeset(
    term: Cell, notation: dict[str, str] = NOTATION, leaf: Callable[[str], str] = str
) -> str:
    """A formula in this notation, with each of its leaves written by `leaf`."""
    if isinstance(term, str):
        return leaf(term)
    operator = term.operator
    inner = notation
    if operator in ("/", "^"):  # a fraction within these stays on one line
        inner = notation | ON_ONE_LINE
    parts = []
    for place, operand in enumerate(term.operands):
        part = typeset(operand, inner, leaf)
        if operator == "/" and is_several_words(operand):
            part = notation["(/)"].format(part)
        elif isinstance(operand, Formula) and needs_brackets(operand, operator, place):
            part = f"({part})"
        parts.append(part)
    if operator in BETWEEN_TERMS:
        terms = map(notation[operator].format, parts)
        return BETWEEN_TERMS[operator].join(terms) or "0"
    if operator == "^" and term.operands[1] == "2":
        operator = "²"
    return notation[operator].format(*parts)


def is_several_words(term: Cell) -> bool:
    """Whether it has a space that no brackets of its own enclose."""
    return getattr(term, "operator", "") != "log2" and " " in typeset(term)


def needs_brackets(operand: Formula, operator: str, place: int) -> bool:
    """Whether a formula could be misread, at this place among an operator's operands."""
    if operator == "^":
        return place == 0
    has_terms = operand.operator in ("+", "-", "sum") and len(operand.operands) > 1
    is_subtracted = operator == "-" and place > 0
    return (has_terms or operand.operator == "-sum") and (operator in ("*", "@") or is_subtracted)
