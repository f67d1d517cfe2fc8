"""Turn a tree's paths into rules, simplify them, and classify rows by them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from c45teach._engine.column import Floats, Ints
from c45teach._engine.counting import first_best
from c45teach._engine.estimates import upper_limit
from c45teach._engine.growing import MAX_DEPTH
from c45teach._engine.measures import TINY
from c45teach._engine.nodes import Condition, Node
from c45teach._engine.table import Table
from c45teach._i18n import N_
from c45teach.settings import SCORE_TIE, WEIGHT_TIE, Settings

MAX_PATHS = 5_000
KEPT = N_("kept")

Faults = NDArray[np.int16]


@dataclass(frozen=True)
class Rule:
    """The path to a leaf, or what is left of it."""

    leaf: Node
    conditions: tuple[Condition, ...]
    covered: float
    errors: float
    estimated: float = np.nan  # error rate
    fate: str = KEPT  # or why it was discarded


class Round(NamedTuple):
    """One round of simplifying. Each array has the rule first, then it without each condition."""

    rule: Rule
    covered: Floats
    errors: Floats
    observed: Floats  # error rates
    estimated: Floats
    dropped: int | None  # the place of a condition


def leaf_rules(root: Node) -> list[Rule]:
    """One rule for each leaf: the whole of its path, with the leaf's own rows and errors."""
    return [Rule(leaf, leaf.conditions, leaf.weight, leaf.errors) for leaf in root.leaves()]


def default_rate(leaf: Node) -> float:
    """The error rate of always answering this leaf's class, by Laplace's rule of succession."""
    at_root: float = leaf.records["counts"][0, leaf.label]
    return 1 - (at_root + 1) / (leaf.table.n_rows + 2)


def least_useful(observed: Floats, estimated: Floats) -> int | None:
    """The place of the condition to drop, or None if losing any would raise both rates."""
    no_worse = observed[1:] <= observed[0] + SCORE_TIE
    no_worse |= estimated[1:] <= estimated[0] + SCORE_TIE
    if not no_worse.any():
        return None
    without = estimated[1:]
    lowest = np.flatnonzero(without <= without.min() + SCORE_TIE)
    return int(lowest[-1])


def failing(node: Node) -> Faults:
    """For each training row that fails the branch to this node: 1, and under that its depth.

    Summed over a rule, these say how many conditions a row fails and, if just one, which.
    """
    fails = ~node.condition.is_met(node.table.cells)
    return np.array([[1], [len(node.conditions)]], np.int16) * fails


def simplify(
    leaf: Node, settings: Settings, failing: Callable[[Node], Faults] = failing
) -> Iterator[Round]:
    """Each round of dropping the least useful condition, until none can be spared."""
    table = leaf.table
    default = default_rate(leaf)
    kept = leaf.path
    faults = sum(map(failing, kept), np.zeros((2, len(table.labels)), np.int16))
    n_failed, blamed = faults
    while True:
        near = np.flatnonzero(n_failed <= 1)  # no other row is within one condition of the rule
        is_wrong = table.labels[near] != leaf.label
        bins = np.bincount(2 * blamed[near] + is_wrong, table.weights[near], 2 * MAX_DEPTH + 2)
        depths = [len(node.conditions) for node in kept]
        counts = bins.reshape(-1, 2)[[0, *depths]].astype(float)  # [condition, right or wrong]
        counts[1:] += counts[0]  # without a condition, it still covers the rows that meet them all
        covered = counts.sum(axis=1)
        errors = counts[:, 1]
        observed = errors / covered.clip(TINY)
        estimated = np.where(covered > 0, upper_limit(covered, errors, settings), default)
        conditions = tuple(node.condition for node in kept)
        rule = Rule(leaf, conditions, covered.item(0), errors.item(0), estimated.item(0))
        dropped = least_useful(observed, estimated)
        yield Round(rule, covered, errors, observed, estimated, dropped)
        if dropped is None:
            return
        faults -= failing(kept.pop(dropped))


def fate_of(rule: Rule, is_repeat: bool) -> str:
    """KEPT, or why the rule is discarded."""
    if not rule.conditions:
        return N_("discarded: no condition is left")
    if rule.covered == 0:
        return N_("discarded: it covers no rows")
    if is_repeat:
        return N_("discarded: the same as an earlier rule")
    if rule.estimated >= default_rate(rule.leaf) - SCORE_TIE:
        return N_("discarded: no better than the default rate, {default}")
    return KEPT


def paths_to_rules(root: Node, settings: Settings) -> list[Rule]:
    """What becomes of the path to each leaf that holds at least one row."""
    leaves = [leaf for leaf in root.leaves() if leaf.weight >= 1 - WEIGHT_TIE]
    if len(leaves) > MAX_PATHS:
        raise ValueError(
            f"This tree would give {len(leaves):,} rules to simplify; the limit is {MAX_PATHS:,}. "
            "Grow a smaller one, with a larger min_cases or a max_depth."
        )
    rules = []
    seen = set()
    remembered = lru_cache(64)(failing)  # neighbouring leaves share most of their paths
    for leaf in leaves:
        rule = list(simplify(leaf, settings, remembered))[-1].rule
        identity = leaf.label, frozenset(rule.conditions)
        rules.append(replace(rule, fate=fate_of(rule, identity in seen)))
        seen.add(identity)
    return rules


def first_match(rules: list[Rule], cells: Floats) -> Ints:
    """For each row, the place of the first rule that it meets; len(rules) if it meets none."""
    match = np.full(cells.shape[1], len(rules))
    for place in reversed(range(len(rules))):
        met = [condition.is_met(cells) for condition in rules[place].conditions]
        match[np.all(met, axis=0)] = place
    return match


def default_class(rules: list[Rule], table: Table) -> int:
    """The commonest class among the rows that no rule covers, or failing those among all."""
    uncovered = first_match(rules, table.cells) == len(rules)
    weights = table.weights
    if uncovered.any():
        weights = weights * uncovered
    counts = np.bincount(table.labels, weights).astype(float)
    return int(first_best(counts, WEIGHT_TIE))
