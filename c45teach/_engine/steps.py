"""A step of arithmetic: its value, and the formula that a person would write for it.

The formula can be worked again with rounded numbers, with a student's own figures, or with a slip.
"""

import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from c45teach._engine.measures import TINY
from c45teach._render.formulas import Formula, Term

OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "@": operator.mul,
    "/": lambda top, bottom: top / bottom if bottom else 0,
    "^": operator.pow,
    "log2": lambda x: math.log2(max(x, TINY)),
    "sqrt": lambda x: math.sqrt(max(x, 0)),
    "sum": lambda *terms: sum(terms),
    "-sum": lambda *terms: -sum(terms),
}


@dataclass(eq=False)
class Step(Term):
    name: str  # a code, such as "gain"
    value: float
    formula: Term | None = None  # None for a count, a constant or a number looked up
    about: Any = None  # one more fact, such as the place of its branch

    def chain(self) -> list["Step"]:
        """All the steps that lead to this one, each after its inputs, and last of all itself."""
        if self.formula is None:
            return [self]
        return [*self._earlier, self]

    @cached_property
    def _earlier(self) -> dict["Step", None]:
        return dict.fromkeys(step for given in inputs(self.formula) for step in given.chain())

    def __getitem__(self, name: str) -> "Step":
        """The first step of that name in its chain."""
        return next(step for step in self.chain() if step.name == name)


def inputs(term: Term | None) -> Iterator[Step]:
    """The steps that stand in a formula."""
    if isinstance(term, Formula):
        for operand in term.operands:
            yield from inputs(operand)
    elif isinstance(term, Step):
        yield term


def evaluate(term: Any, value_of: Callable[[Any], float]) -> float:
    """What a formula comes to, with value_of(leaf) for each step or written number in it."""
    if isinstance(term, Formula):
        operands = [evaluate(operand, value_of) for operand in term.operands]
        return OPERATIONS[term.operator](*operands)
    return value_of(term)


def constant(number: float) -> Step:
    return Step("constant", number)


def share_step(name: str, part: float, whole: float, about: object = None) -> Step:
    return Step(name, part / whole, Step("rows", part) / Step("rows", whole), about)
