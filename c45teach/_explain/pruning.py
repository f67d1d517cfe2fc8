"""What was weighed when a tree was pruned by its estimates."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from c45teach._engine.learning import FitResult
from c45teach._engine.measures import training_errors
from c45teach._engine.nodes import Node
from c45teach._engine.pruning import Decision, decisions
from c45teach._i18n import N_, _, joined
from c45teach._io.frames import data_frame
from c45teach._render.blocks import Block, Blocks, Grid, Group, Lead
from c45teach._render.document import Document
from c45teach._words import decimals, errors_text, place_text, rows_text, term
from c45teach.settings import MARGIN

if TYPE_CHECKING:
    import pandas as pd


# Both are in the order of a Decision's estimates. A Weighing's is_cut picks one of the first two.
ESTIMATES = "as a tree", "as a leaf", "as its largest branch"
ACTIONS = N_("keep"), N_("make a leaf"), N_("raise the branch")

Facts = list[Any]  # a row of a PruningExplanation's table


class PruningExplanation(Document):
    """Pruning's decisions, from the leaves up.

    `table` has a row for each: the node, its test, the errors of each option, and the verdict.
    """

    def __init__(self, options: Sequence[str], facts: list[Facts], blocks: Iterable[Block]) -> None:
        self._columns = {}
        for place, name in enumerate(["node", "test", *options, "verdict"]):
            self._columns[name] = [row[place] for row in facts]
        if not facts:
            blocks = [_("This is a leaf already, so pruning has nothing to decide.")]
        super().__init__(*blocks)

    @cached_property
    def table(self) -> pd.DataFrame:
        return data_frame(self._columns)


def explain_estimates(fitted: FitResult, at: Node | None) -> PruningExplanation:
    """A line for every decision, or each decision at one test in full."""
    nodes = fitted.unpruned.by_number()
    facts = []
    in_detail: Blocks = []
    for decision in decisions(fitted.unpruned, fitted.settings):
        if at is None or at.number == decision.number:
            test = nodes[decision.origin].attribute.title
            facts.append([decision.number, test, *decision.estimates, ACTIONS[decision.choice]])
            if at:
                in_detail.append(in_full(decision, test, nodes, is_repeat=bool(in_detail)))
    return PruningExplanation(ESTIMATES, facts, in_detail or summary(facts))


def verdict_grid(between: list[str], rows: list[list[str]], numeric: tuple[int, ...]) -> Grid:
    """A row for each test: its node, its name, some figures, and the verdict."""
    changed = [place for place, row in enumerate(rows) if row[-1] != _("keep")]
    return Grid([_("node"), _("test"), *between, _("verdict")], rows, numeric, changed)


def summary(facts: list[Facts]) -> Iterator[Block]:
    rows = []
    for number, test, *estimates, action in facts:
        rows.append([str(number), test, *map(decimals, estimates), _(action)])
    yield _("Estimated errors at each test, from the leaves up:")
    yield verdict_grid(list(map(term, ESTIMATES)), rows, (2, 3, 4))
    if len({row[0] for row in rows}) < len(rows):
        yield _("A node appears again when a raised subtree is pruned afresh.")


def in_full(decision: Decision, test: str, nodes: dict[int, Node], is_repeat: bool) -> Block:
    node = nodes[decision.number]
    rows = rows_text(decision.counts.sum())
    errors = errors_text(training_errors(decision.counts))
    largest = nodes[decision.largest].condition.branch
    options = [
        _("keep the test on {test}", test=test),
        _("make one leaf, with {errors} in {rows}", errors=errors, rows=rows),
        _("send every row down the largest branch ({name})", name=largest),
    ]
    lines = list(zip(options, map(decimals, decision.estimates), strict=True))
    opening = _("At {place}: {rows}.", place=place_text(node), rows=rows)
    if is_repeat:
        opening = _("Again, after a subtree was raised: {rows}.", rows=rows)
    grid = Grid([_("option"), _("estimated errors")], lines, (1,), [decision.choice])
    return Group([Lead(opening), grid, verdict_text(decision)])


def test_title(test: Node) -> str:
    name = test.attribute.title
    return _("The test on {test}, at: {place}", test=name, place=place_text(test))


def verdict_text(decision: Decision) -> str:
    verdict = _("Verdict: {action}.", action=_(ACTIONS[decision.choice]))
    return joined(verdict, margin_rule())


def margin_rule() -> str:
    return _("A simpler option wins unless it is over {margin} worse.", margin=MARGIN)
