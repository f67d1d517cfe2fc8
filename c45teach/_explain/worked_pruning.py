"""The arithmetic of undoing and pruning, as a model answer has it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from c45teach._engine.column import Floats, as_text
from c45teach._engine.learning import FitResult, Undoing
from c45teach._engine.measures import training_errors
from c45teach._engine.nodes import Node
from c45teach._engine.pruning import KEEP, Decision, replay
from c45teach._engine.steps import Step
from c45teach._engine.working import leaf_estimate_step
from c45teach._explain.arithmetic import equations
from c45teach._explain.pruning import ESTIMATES, verdict_text
from c45teach._i18n import _
from c45teach._render.blocks import Block, Grid, Group, Heading, Lead
from c45teach._render.formulas import Formula
from c45teach._words import amount, branch_name, conditions_text, decimals, place_text, tally, term


def worked_undoing(undoings: Sequence[Undoing]) -> Grid:
    """A row for each test: its errors both ways, and whether it was undone."""
    rows = []
    for undoing in undoings:
        test = undoing.test
        errors = [amount(undoing.errors_of_leaves), amount(test.errors)]
        verdict = _("undo") if undoing.undone else _("keep")
        rows.append([place_text(test), as_text(test.attribute.name), *errors, verdict])
    header = [_("node"), _("test"), _("errors of its leaves"), _("errors as one leaf")]
    undone = [place for place, undoing in enumerate(undoings) if undoing.undone]
    return Grid([*header, _("verdict")], rows, (2, 3), undone)


class WorkedLeaf(NamedTuple):
    node: Node
    counts: Floats
    estimate: Step


class WorkedDecision(NamedTuple):
    """A decision, with the arithmetic of each of its options."""

    decision: Decision
    test: Node  # as it then stood
    leaves: list[list[WorkedLeaf]]
    estimates: list[Step]


def work_pruning(fitted: FitResult, at: Node | None) -> Iterator[WorkedDecision]:
    """The arithmetic of every decision, or of those about one test."""
    if not fitted.settings.prune:
        return
    for decision, options in replay(fitted.unpruned, fitted.settings, at):
        worked = WorkedDecision(decision, options[KEEP].node, [], [])
        for name, total, option in zip(ESTIMATES, decision.estimates, options, strict=True):
            leaves = [
                WorkedLeaf(leaf, counts, leaf_estimate_step(counts, fitted.settings))
                for leaf, counts in option.leaves
            ]
            formula = Formula("sum", tuple(leaf.estimate for leaf in leaves))
            worked.leaves.append(leaves)
            worked.estimates.append(Step(name, float(total), formula))
        yield worked


def worked_pruning(worked: Sequence[WorkedDecision]) -> Iterator[Block]:
    """Each decision in full: every leaf of every option, and the verdict."""
    seen: set[tuple[float, float]] = set()
    for decision, test, leaves, estimates in worked:
        name = as_text(test.attribute.name)
        yield Heading(_("The test on {test}, at: {place}", test=name, place=place_text(test)), 3)
        if decision.number != decision.origin or not np.allclose(test.counts, decision.counts):
            yield _("A subtree was raised, so this test is weighed again with its new rows.")
        largest = test.by_number()[decision.largest]
        recount = _(
            "Send all the rows down its largest branch, {name}, and count them again.",
            name=branch_name(largest.condition, test.table),
        )
        openings = [_("Keep the test."), _("Make one leaf."), recount]
        for opening, own_leaves, estimate in zip(openings, leaves, estimates, strict=True):
            first, *rest = [leaf_working(test, leaf, seen) for leaf in own_leaves]
            yield Group([Lead(opening), first], "together")
            if rest:
                yield from rest
                yield equations([estimate])
        totals = [decimals(total) for total in decision.estimates]
        grid = Grid([term(name) for name in ESTIMATES], [totals], range(3))
        yield Group([grid, Lead(verdict_text(decision))], "together")


def leaf_working(test: Node, leaf: WorkedLeaf, seen: set[tuple[float, float]]) -> Block:
    """A leaf's estimate. It is worked out the first time, and noted in `seen` to be quoted."""
    n = float(leaf.counts.sum())
    e = float(training_errors(leaf.counts))
    below_test = [step.condition for step in leaf.node.path[len(test.path) :]]
    blanks = {
        "rows": conditions_text(below_test, test.table) or _("All the rows"),
        "counts": tally(leaf.counts, test.table.classes),
        "n": amount(n),
        "e": amount(e),
        "errors": decimals(leaf.estimate.value),
    }
    key = round(n, 9), round(e, 9)
    if key in seen:
        return _("{rows}: {counts}. With n = {n} and e = {e}, as above: {errors}.", **blanks)
    seen.add(key)
    opening = _("{rows}: {counts}. So n = {n} and e = {e}.", **blanks)
    return Group([opening, equations(leaf.estimate.chain())], "together")
