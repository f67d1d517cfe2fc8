"""Lesson 13's tasks, and the wrong programs that students usually write for them.

Each wrong program makes one mistake on purpose, to recognise it in a student's.
"""

import math
from itertools import takewhile
from types import FunctionType
from typing import Any

from c45teach import plain
from c45teach._checking.slips import reworked
from c45teach._engine.working import limit_step
from c45teach._exercises.program_inputs import SEEDS, node_case, random_node
from c45teach._exercises.trying_functions import Function, FunctionQuestion
from c45teach._i18n import N_, _
from c45teach._render.document import Document
from c45teach.plain import Row, Setup, Test, Tree
from c45teach.settings import C45


def with_names_replaced(function: Function, **meanings: Any) -> Function:
    """A copy of one of plain.py's functions, in which some names have other meanings."""
    names = dict(vars(plain))
    copy = FunctionType(function.__code__, names)
    names[function.__name__] = copy
    names.update(meanings)
    return copy


def known_rows(rows: list[Row], test: Test) -> list[Row]:
    return plain.known(rows, test["attribute"])


def divide_with_whole_gaps(rows: list[Row], test: Test) -> Any:
    """The branches if a row with a gap is shared out from a weight of 1, not from its own."""
    gaps = [row._replace(weight=1) for row in rows if plain.branch_of(row.cells, test) is None]
    return plain.divide(known_rows(rows, test) + gaps, test)


def gain_from_all_rows(rows: list[Row], test: Test) -> float:
    known = known_rows(rows, test)
    excess = plain.entropy(rows) - plain.entropy(known)
    return plain.information_gain(rows, test) + excess * plain.weight(known) / plain.weight(rows)


def without_empty_branches(tree: Tree) -> Tree:
    if "branches" not in tree:
        return tree
    branches = tree["branches"].items()
    kept = {answer: without_empty_branches(node) for answer, node in branches if node["weight"]}
    return tree | {"branches": kept}


def limit_with_no_half(n: float, e: float, confidence: float) -> float:
    return reworked(limit_step(n, e, C45.replace(confidence=confidence)), ["no half"], {})


def estimate_from_old_counts(tree: Tree, rows: list[Row], setup: Setup) -> Any:
    """The estimate if each leaf's errors come from its stored counts, and not from these rows."""
    estimate = with_names_replaced(
        plain.estimated_errors,
        make_leaf=lambda rows, setup: tree,
        estimated_errors=estimate_from_old_counts,
    )
    return estimate(tree, rows, setup)


def estimate_barring_branches(tree: Tree, rows: list[Row], setup: Setup) -> float:
    """The estimate, but infinite for a branch given all the rows, so that none is raised."""
    is_branch = tree["weight"] < plain.weight(rows) - plain.TIE
    return math.inf if is_branch else plain.estimated_errors(tree, rows, setup)


def prune_once(tree: Tree, rows: list[Row], setup: Setup) -> Any:
    """The pruned tree if a raised subtree is not pruned again."""

    def prune_unless_raised(subtree: Tree, part: list[Row], setup: Setup) -> Any:
        return subtree if part is rows else prune_once(subtree, part, setup)

    return with_names_replaced(plain.prune, prune=prune_unless_raised)(tree, rows, setup)


# Each task, with the programs that students usually write in its place.
TASKS: dict[str, dict[str, Function]] = {
    "entropy": {
        N_("counts the rows, and not their weights"): with_names_replaced(
            plain.entropy, weight=len
        ),
        N_("uses natural logarithms"): with_names_replaced(plain.entropy, log2=math.log),
        N_("leaves out the minus sign"): lambda rows: -plain.entropy(rows),
    },
    "divide": {
        N_("drops the rows with a gap"): lambda rows, test: plain.divide(
            known_rows(rows, test), test
        ),
        N_("forgets that a row may be a piece already"): divide_with_whole_gaps,
        N_("takes shares of all the rows"): with_names_replaced(
            plain.divide,
            known=lambda rows, attribute: rows,
            sorted=lambda branches: sorted(branches - {None}),
        ),
    },
    "information_gain": {
        N_("leaves out the known fraction"): lambda rows, test: plain.information_gain(
            known_rows(rows, test) or rows, test
        ),
        N_("starts from the entropy of all the rows"): gain_from_all_rows,
    },
    "split_information": {
        N_("leaves out the gaps"): lambda rows, test: plain.split_information(
            known_rows(rows, test), test
        ),
    },
    "allowed_tests": {
        N_("has no larger minimum"): with_names_replaced(plain.allowed_tests, min=lambda *limits: 0)
    },
    "best_test": {N_("has no penalty"): with_names_replaced(plain.best_test, log2=lambda cuts: 0)},
    "contest": {
        N_("has no average-gain filter"): with_names_replaced(
            plain.contest, average_gain=lambda gains, setup: -math.inf
        ),
        N_("goes by gain, and not by gain ratio"): with_names_replaced(
            plain.contest, split_information=lambda rows, test: 1
        ),
    },
    "grow": {
        N_("never undoes a useless split"): with_names_replaced(plain.grow, SLACK=-math.inf),
        N_("leaves out empty branches"): lambda rows, setup: without_empty_branches(
            plain.grow(rows, setup)
        ),
    },
    "upper_limit": {N_("does not add 0.5 to the errors"): limit_with_no_half},
    "estimated_errors": {N_("trusts a leaf's old counts"): estimate_from_old_counts},
    "prune": {
        N_("has no margin"): with_names_replaced(plain.prune, MARGIN=0),
        N_("never raises a subtree"): with_names_replaced(
            plain.prune, estimated_errors=estimate_barring_branches
        ),
        N_("does not prune a raised subtree again"): prune_once,
    },
    "probability": {},
}
PROGRAMS = {"write-" + task.replace("_", "-"): task for task in TASKS}


def program_question(task: str, solution: Document) -> FunctionQuestion:
    """The question that asks for this function of plain.py."""
    reply = N_("A program that {slip} gives what yours does.")
    earlier = takewhile(lambda other: other != task, TASKS)
    return FunctionQuestion(
        getattr(plain, task),
        _("Work the case by hand, a step of the task at a time. Add print() to see yours."),
        [solution],
        {wrong: _(reply, slip=_(slip)) for slip, wrong in TASKS[task].items()},
        name=task,
        cases=lambda: (node_case(task, seed, *random_node(seed)) for seed in SEEDS),
        may_give_none=task in ("best_test", "contest"),
        ordered=task == "divide",  # the order of its branches settles a tie in pruning
        helpers={other: getattr(plain, other) for other in earlier},
    )
