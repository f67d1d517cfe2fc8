"""Worked figures and solutions, which can check a student's own."""

import math
import os

from c45teach._engine import Cuts, FitResult
from c45teach._engine.building import KEEP
from c45teach._engine.measures import Split, Step, leaf_estimate_step
from c45teach._engine.nodes import Node
from c45teach._engine.splits import TIES
from c45teach._engine.table import as_text
from c45teach._explain import IN_PLACE, branch_names, equations
from c45teach._explain.pruning import margin_rule, work_pruning
from c45teach._explain.solution import NodeSolution, node_solution, question_paper, whole_solution
from c45teach._grading import (
    Band,
    ChoiceQuestion,
    CutQuestion,
    Feedback,
    Questions,
    Reply,
    check_figures,
)
from c45teach._grading.pruning import validation_questions, verdict_question
from c45teach._i18n import _, joined, override_language
from c45teach._render import Document
from c45teach._words import BRANCH_TERMS, TERMS, place_text, terms_of
from c45teach.settings import SCORE_TIE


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
        self._node = NodeSolution(fitted, at or fitted.grown)
        if at is None:
            super().__init__(*whole_solution(fitted))
        else:
            super().__init__(*node_solution(self._node, column))

    def check(self, answer: object = ...) -> Feedback:
        """Mark the last figure or the winner or, as a dict, any of the node's figures by name."""
        working = self._node
        with override_language(self._language):
            if self._column is not None and working.tests:
                asked = Questions({working.impurity.name: working.impurity})
                asked |= attribute_questions(working, self._column)
                last = list(asked)[-1]
            else:
                asked = questions(working) | pruning_questions(self._fitted, working.node)
                last = "winner"
            solution = self if self._at else Solution(self._fitted, working.node, None)
            note = which_node(working.node)
            if self._at:
                note = joined(note, branch_advice(self._fitted.grown, self._at))
            return check_figures(asked, last, answer, solution, note)

    def save(self, path: str | os.PathLike[str], *, answers: bool = True) -> None:
        """Write it as HTML, Markdown, LaTeX or text. Without `answers`, it is a question paper."""
        if answers:
            super().save(path)
            return
        with override_language(self._language):
            Document(*question_paper(self._fitted, self._at, self._column)).save(path)


def which_node(node: Node) -> str:
    """The sentence that says which node was checked."""
    if node.parent is None:
        return _("This is node {number}, the root.", number=node.number)
    return _("This is node {number}, where {place}.", number=node.number, place=place_text(node))


def branch_advice(root: Node, node: Node) -> str:
    """How to ask for a branch of the root whose one value is this node's number, or ""."""
    if root.is_leaf:
        return ""
    attribute = root.table.attributes[root.column]
    if len(attribute.values) != len(root.branches):
        return ""
    for value, (branch, child) in zip(attribute.values, root.branches.items(), strict=True):
        if as_text(value) == str(node.number) and child.number != node.number:
            return _(
                "For the branch where {name} is {value}, write at={at}.",
                name=as_text(attribute.name),
                value=node.number,
                at=[branch if attribute.numeric else node.number],
            )
    return ""


def named_steps(last: Step, split: Split | None) -> Questions:
    """Each worked step under the name of its line."""
    asked = Questions()
    for step in last.chain():
        if split and step.name in BRANCH_TERMS:
            name = f"{BRANCH_TERMS[step.name]} {branch_names(split)[step.about]}"
            if name in TERMS:  # a branch that is called "gain" or "before"
                name += " branch"
            asked[name] = step
        elif step.formula and step.name not in IN_PLACE:
            asked[step.name] = step
    return asked


def attribute_questions(working: NodeSolution, column: int) -> Questions:
    """One attribute's figures, in the order of working."""
    test = working.tests[column]
    asked = Questions()
    if test is None:
        return asked
    cuts = test.cuts
    if cuts:
        asked["cut"] = cut_question(cuts)
    return asked | named_steps(test.score, test.split)


def cut_question(cuts: Cuts) -> CutQuestion:
    """Where to cut. A cut that gains as much as the best is right too."""
    assert cuts.best is not None
    taken = cuts.thresholds[cuts.best]
    tie = _("Your cut ties with {cut}. The rules take that one, the lowest.", cut=as_text(taken))
    is_best = cuts.allowed & (cuts.gains >= cuts.gains[cuts.best] - SCORE_TIE)
    bands = []
    for below, above in zip(cuts.below[is_best], cuts.above[is_best], strict=True):
        reply = Reply(True, tie if below > taken else "")
        bands.append(Band(below, math.nextafter(above, below), reply))
    hint = _("Take the allowed cut with the most {gain}.", **terms_of(cuts.impurity))
    return CutQuestion(taken, hint, best=bands)


def questions(working: NodeSolution) -> Questions:
    """Every figure of a node's contest, in the order of working."""
    asked = Questions({working.impurity.name: working.impurity})
    for column in range(len(working.tests)):
        for name, step in attribute_questions(working, column).items():
            if step is not working.impurity:
                asked[f"{name} {working.name(column)}"] = step
    if working.gains:
        asked["average gain"] = working.average
    asked["winner"] = winner_question(working)
    return asked


def winner_question(working: NodeSolution) -> ChoiceQuestion:
    """Which attribute wins. The reply to any other is its verdict."""
    node = working.node
    names = [as_text(attribute.name) for attribute in node.table.attributes]
    replies = dict.fromkeys(["leaf", *names], "")
    for name, verdict in zip(names, working.verdicts, strict=False):  # a pure node has no verdicts
        replies[name] = joined(_("You chose {attribute}.", attribute=name), verdict)
    winner = "leaf" if node.is_leaf else names[node.column]
    entries = working.contest.entries if working.contest else []
    ties = [as_text(entry.attribute.name) for entry in entries if entry.verdict == TIES]
    for name in ties:
        replies[name] = joined(replies[name], _("So the rules take {attribute}.", attribute=winner))
    hint = _("Go through the rules in force, in order. If nothing wins, answer 'leaf'.")
    return ChoiceQuestion(winner, hint, replies=replies, ties=ties)


def pruning_questions(fitted: FitResult, node: Node) -> Questions:
    """The steps of the node's estimate as a leaf, and pruning's three estimates and verdict.

    Those are from its first decision. A later one is about a subtree raised into its place.
    """
    if fitted.validated:
        return validation_questions(fitted.validated, node)
    if not (fitted.settings.prune and node.weight):
        return Questions()
    asked = named_steps(leaf_estimate_step(node.counts, fitted.settings), split=None)
    first = next(work_pruning(fitted, node), None)
    if first:
        asked |= {estimate.name: estimate for estimate in first.estimates}
        asked["verdict"] = verdict_question(first.decision.choice != KEEP, margin_rule())
    return asked
