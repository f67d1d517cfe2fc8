"""What was weighed when a tree was pruned by its estimates."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from c45teach._engine.column import as_text
from c45teach._engine.learning import FitResult
from c45teach._engine.measures import training_errors
from c45teach._engine.nodes import Node
from c45teach._engine.pruning import KEEP, Decision, decisions
from c45teach._i18n import N_, _, joined
from c45teach._io.frames import data_frame
from c45teach._render.blocks import Block, Grid, Group, Lead
from c45teach._render.document import Document
from c45teach._words import branch_name, decimals, errors_text, place_text, rows_text
from c45teach.settings import MARGIN

if TYPE_CHECKING:
    import pandas as pd


# Both are in the order of a Decision's estimates.
ESTIMATES = "as a tree", "as a leaf", "as its largest branch"
ACTIONS = N_("keep"), N_("make a leaf"), N_("raise the branch")
COLUMNS = N_("node"), N_("test"), *ESTIMATES, N_("verdict")
NOTHING_TO_DECIDE = N_("This is a leaf already, so pruning has nothing to decide.")


class PruningExplanation(Document):
    """Pruning's decisions, from the leaves up.

    `table` has a row for each: the node, its test, the three estimates and the verdict.
    """

    def __init__(self, fitted: FitResult, at: Node | None) -> None:
        self._nodes = fitted.unpruned.by_number()
        self._log = decisions(fitted.unpruned, fitted.settings)
        if at is not None:
            self._log = [decision for decision in self._log if decision.number == at.number]
        if not self._log:
            super().__init__(_(NOTHING_TO_DECIDE))
        elif at is None:
            super().__init__(*self._summary())
        else:
            super().__init__(*map(self._in_full, self._log))

    @cached_property
    def table(self) -> pd.DataFrame:
        rows = [self._facts(decision) for decision in self._log]
        return data_frame({name: [row[i] for row in rows] for i, name in enumerate(COLUMNS)})

    def _test(self, decision: Decision) -> str:
        return as_text(self._nodes[decision.origin].attribute.name)

    def _facts(self, decision: Decision) -> list[Any]:
        """A decision's row, in the order of COLUMNS."""
        return [
            decision.number,
            self._test(decision),
            *decision.estimates,
            ACTIONS[decision.choice],
        ]

    def _summary(self) -> Iterator[Block]:
        rows = []
        for number, test, *estimates, action in map(self._facts, self._log):
            rows.append([str(number), test, *map(decimals, estimates), _(action)])
        pruned = [place for place, decision in enumerate(self._log) if decision.choice != KEEP]
        yield _("Estimated errors at each test, from the leaves up:")
        yield Grid([_(name) for name in COLUMNS], rows, (2, 3, 4), marked=pruned)
        if len({decision.number for decision in self._log}) < len(self._log):
            yield _("A node appears again when a raised subtree is pruned afresh.")

    def _in_full(self, decision: Decision) -> Block:
        node = self._nodes[decision.number]
        rows = rows_text(decision.counts.sum())
        errors = errors_text(training_errors(decision.counts))
        largest = branch_name(self._nodes[decision.largest].condition, node.table)
        options = [
            _("keep the test on {test}", test=self._test(decision)),
            _("make one leaf, with {errors} in {rows}", errors=errors, rows=rows),
            _("send every row down the largest branch ({name})", name=largest),
        ]
        lines = list(zip(options, map(decimals, decision.estimates), strict=True))
        opening = _("Again, after a subtree was raised: {rows}.", rows=rows)
        if decision is self._log[0]:
            opening = _("At {place}: {rows}.", place=place_text(node), rows=rows)
        grid = Grid([_("option"), _("estimated errors")], lines, (1,), [decision.choice])
        return Group([Lead(opening), grid, verdict_text(decision)])


def verdict_text(decision: Decision) -> str:
    verdict = _("Verdict: {action}.", action=_(ACTIONS[decision.choice]))
    return joined(verdict, margin_rule())


def margin_rule() -> str:
    return _("A simpler option wins unless it is over {margin} worse.", margin=MARGIN)
