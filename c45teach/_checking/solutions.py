"""Worked figures and solutions, which can check a student's own."""

import os
from functools import cached_property

from c45teach._checking.figures import check_figures
from c45teach._checking.node_questions import (
    attribute_questions,
    named_steps,
    pruning_questions,
    questions,
)
from c45teach._checking.questions import Feedback, Questions
from c45teach._engine.learning import FitResult
from c45teach._engine.nodes import Node
from c45teach._engine.steps import Step
from c45teach._engine.working import Split
from c45teach._explain.arithmetic import equations
from c45teach._explain.question_paper import question_paper
from c45teach._explain.solution import NodeSolution, node_solution, whole_solution
from c45teach._i18n import _, override_language
from c45teach._render.document import Document
from c45teach._words import place_text


class Worked(Document):
    """The arithmetic that leads to one figure."""

    def __init__(self, heading: str, step: Step, split: Split | None = None) -> None:
        self._step = step
        self._split = split
        super().__init__(heading, equations(step.chain(), split))

    def check(self, answer: object = ...) -> Feedback:
        """Mark the last figure or, as a dict, any of the figures by name."""
        asked = named_steps(self._step, self._split)
        with override_language(self._language):
            return check_figures(asked, list(asked)[-1], answer, self)


class Solution(Document):
    """Worked in full. `check` marks your own figures, and `save` makes a hand-out."""

    def __init__(self, fitted: FitResult, at: Node | None, column: int | None) -> None:
        self._fitted = fitted
        self._at = at
        self._column = column
        if at is None:
            super().__init__(*whole_solution(fitted))
        else:
            super().__init__(*node_solution(self._node, column))

    @cached_property
    def _node(self) -> NodeSolution:
        return NodeSolution(self._fitted, self._at or self._fitted.grown)

    def check(self, answer: object = ...) -> Feedback:
        """Mark the last figure or the winner or, as a dict, any of the node's figures by name."""
        with override_language(self._language):
            working = self._node
            node = working.node
            if self._column is not None and working.tests:
                asked = Questions({working.impurity.name: working.impurity})
                asked |= attribute_questions(working, self._column)
                last = list(asked)[-1]
            else:
                asked = questions(working) | pruning_questions(self._fitted, node)
                last = "winner"
            solution = self if self._at else Solution(self._fitted, node, None)
            note = _("This is node {number}, the root.", number=node.number)
            if node.parent:
                place = place_text(node)
                note = _("This is node {number}, where {place}.", number=node.number, place=place)
            return check_figures(asked, last, answer, solution, note)

    def save(self, path: str | os.PathLike[str], *, answers: bool = True) -> None:
        """Write it as HTML, Markdown, LaTeX or text. Without `answers`, it is a question paper."""
        if answers:
            super().save(path)
            return
        with override_language(self._language):
            Document(*question_paper(self._fitted, self._at, self._column)).save(path)
