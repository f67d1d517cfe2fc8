"""What was weighed when a tree was pruned on validation rows."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from c45teach._engine.column import UNKNOWN, as_text
from c45teach._engine.nodes import Node
from c45teach._engine.pruning import KEEP, MAKE_LEAF
from c45teach._engine.validation_pruning import (
    Pieces,
    Validation,
    ValidationDecision,
    ValidationPruner,
)
from c45teach._explain.pruning import ACTIONS, NOTHING_TO_DECIDE
from c45teach._i18n import _, joined
from c45teach._io.frames import data_frame
from c45teach._render.blocks import Block, Grid, Group, Heading, Lead
from c45teach._render.document import Document
from c45teach._words import (
    amount,
    class_name,
    conditions_text,
    errors_text,
    listing,
    piece_text,
    place_text,
    rows_grid,
    rows_text,
    term,
)

if TYPE_CHECKING:
    import pandas as pd

MAX_NAMED = 12  # rows in one cell; more are only counted


class ValidationExplanation(Document):
    """The decisions of pruning on validation rows, from the leaves up.

    `table` has a row for each: the node, its test, the errors with and without it, and the verdict.
    """

    def __init__(self, pruner: ValidationPruner, at: Node | None) -> None:
        self._decisions = pruner.decisions(at)
        if not self._decisions:
            super().__init__(_(NOTHING_TO_DECIDE))
        elif at is None:
            super().__init__(*summary(pruner, self._decisions))
        else:
            super().__init__(in_full(pruner, *self._decisions))

    @cached_property
    def table(self) -> pd.DataFrame:
        decisions = self._decisions
        columns = {
            "node": [decision.test.number for decision in decisions],
            "test": [as_text(decision.test.attribute.name) for decision in decisions],
            "as a tree": [decision.as_tree for decision in decisions],
            "as a leaf": [decision.as_leaf for decision in decisions],
            "verdict": list(map(action, decisions)),
        }
        return data_frame(columns)


def action(decision: ValidationDecision) -> str:
    return ACTIONS[MAKE_LEAF if decision.pruned else KEEP]


def named(pieces: Pieces, names: list[str]) -> str:
    """Such as "4, 5, 13 (weight 0.4)"."""
    if len(pieces) > MAX_NAMED:
        return rows_text(sum(pieces.values()))
    return listing(piece_text(names[row], pieces[row]) for row in sorted(pieces)) or "–"


def divided_rows(test: Node, pieces: Pieces, validation: Validation, names: list[str]) -> str:
    """The sentence on the rows whose value has no branch at a test, or "" if there are none."""
    given = validation.table.dataset[test.attribute.name]
    cells = validation.cells[test.column]
    rows = [row for row in pieces if math.isnan(cells[row]) and given.ranks[row] != UNKNOWN]
    if not rows:
        return ""
    values = given.values[sorted(set(given.ranks[rows]))]
    return _(
        "Node {node} has no branch for {name} = {values}, so it divides these rows among all its "
        "branches: {rows}.",
        node=test.number,
        name=as_text(given.name),
        values=listing(map(as_text, values)),
        rows=named(dict.fromkeys(rows, 1), names),
    )


def tie_rule(validation: Validation) -> str:
    if validation.leaf_wins_ties:
        return _("On a tie, the leaf wins.")
    return _("On a tie, the test stays.")


def summary(pruner: ValidationPruner, decisions: list[ValidationDecision]) -> Iterator[Block]:
    """A row for each test, and the errors of the whole tree before and after."""
    table = pruner.validation.table
    names = table.dataset.row_names()
    rows_at = pruner.rows_at([decision.test for decision in decisions])
    rows = []
    notes = []
    for decision in decisions:
        test = decision.test
        notes.append(divided_rows(test, rows_at[test.number], pruner.validation, names))
        facts = [str(test.number), as_text(test.attribute.name), named(rows_at[test.number], names)]
        errors = [amount(decision.as_tree), amount(decision.as_leaf)]
        rows.append([*facts, *errors, _(action(decision))])
    header = [_("node"), _("test"), _("validation rows"), term("as a tree"), term("as a leaf")]
    pruned = [place for place, decision in enumerate(decisions) if decision.pruned]
    yield _("Errors on the validation rows at each test, from the leaves up:")
    yield Grid([*header, _("verdict")], rows, (3, 4), pruned)
    yield joined(*notes)
    totals = _(
        "In all, on {rows}: {before} before pruning, and {after} after.",
        rows=rows_text(table.n_rows),
        before=errors_text(pruner.errors(pruner.unpruned)),
        after=errors_text(pruner.errors(pruner.pruned)),
    )
    yield joined(tie_rule(pruner.validation), totals)


def in_full(pruner: ValidationPruner, decision: ValidationDecision) -> Block:
    """The rows that reach each leaf of the test, and the one leaf that might replace it."""
    test = decision.test
    table = pruner.validation.table
    names = table.dataset.row_names()
    rows_at = pruner.rows_at([test, *decision.leaves])

    def line(name: str, leaf: Node) -> list[str]:
        pieces = rows_at[leaf.number]
        wrong = {row: pieces[row] for row in pieces if table.labels[row] != leaf.label}
        answer = class_name(leaf.label, test.table)
        errors = amount(pruner.as_leaf[leaf.number])
        return [name, answer, named(pieces, names), named(wrong, names), errors]

    lines = []
    for leaf in decision.leaves:
        if rows_at[leaf.number]:
            below_test = [step.condition for step in leaf.path[len(test.path) :]]
            lines.append(line(conditions_text(below_test, test.table), leaf))
    lines.append(line(_("one leaf in its place"), test))
    header = [_("leaf"), _("class"), _("validation rows"), _("wrong"), _("errors")]
    title = _(
        "The test on {test}, at: {place}", test=as_text(test.attribute.name), place=place_text(test)
    )
    totals = _(
        "As a tree: {tree}. As a leaf: {leaf}.",
        tree=errors_text(decision.as_tree),
        leaf=errors_text(decision.as_leaf),
    )
    if decision.is_tie:
        totals = joined(totals, tie_rule(pruner.validation))
    verdict = _("Verdict: {action}.", action=_(action(decision)))
    note = divided_rows(test, rows_at[test.number], pruner.validation, names)
    ending = joined(note, totals, verdict)
    return Group([Lead(title), Grid(header, lines, (4,)), ending], "together")


def worked_validation(pruner: ValidationPruner, at: Node | None) -> Iterator[Block]:
    """Each decision in full, or the decision at one test."""
    decisions = pruner.decisions(at)
    if decisions:
        yield Heading(_("Pruning"), 2)
    for decision in decisions:
        yield in_full(pruner, decision)


def validation_problem(validation: Validation) -> Iterator[Block]:
    """What is given: the rule and the rows."""
    table = validation.table
    yield Heading(_("The validation rows"), 2)
    rule = _(
        "From the leaves up, a test becomes a leaf if that makes fewer errors on these rows. "
        "The leaf answers with the commonest class of its training rows."
    )
    yield joined(rule, tie_rule(validation))
    if validation.has_gaps:
        yield _(
            "A row with an unknown or unseen value goes down every branch, in proportion to the "
            "training rows there. Each piece that reaches a leaf of another class is an error of "
            "that weight."
        )
    yield rows_grid(table, range(len(table.dataset)))
