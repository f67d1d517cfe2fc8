"""Prune a tree by C4.5's estimates of its errors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from c45teach._engine.column import Floats, Ints
from c45teach._engine.counting import (
    Batch,
    best_in_groups,
    class_counts,
    divide,
    first_best,
    replay_splits_to,
    to_leaves,
)
from c45teach._engine.estimates import estimated_errors
from c45teach._engine.nodes import LEAF, Node, Records, children_of, label_sources
from c45teach.settings import WEIGHT_TIE, Settings

KEEP, MAKE_LEAF, RAISE_BRANCH = range(3)  # the options at a test


def verdict(tree: Floats, leaf: Floats, branch: Floats, margin: float) -> Ints:
    """The option that pruning takes, given three estimates of the errors."""
    to_leaf = leaf <= np.minimum(tree, branch) + margin
    to_branch = branch <= tree + margin
    return np.where(to_leaf, MAKE_LEAF, np.where(to_branch, RAISE_BRANCH, KEEP))


class Decision(NamedTuple):
    """What was weighed at one test, and which option was taken."""

    number: int
    origin: int  # differs from `number` when a raised subtree is being pruned again
    counts: Floats
    estimates: tuple[float, float, float]  # of each option
    largest: int  # the number of its largest child
    choice: int


class Pruner:
    """A tree while it is pruned. With `keep_log`, it notes each decision."""

    def __init__(self, unpruned: Node, settings: Settings, keep_log: bool) -> None:
        self.records = unpruned.records.copy()
        self.table = unpruned.table
        self.settings = settings
        self.keep_log = keep_log
        self.log: list[Decision] = []
        self.prune(Batch.at_root(self.table.weights), recount=False)

    def prune(self, batch: Batch, recount: bool) -> Floats:
        """Prune the subtrees at these nodes, and return their estimated errors."""
        records = self.records
        if recount:
            records["counts"][batch.nodes] = class_counts(batch, self.table)
        counts = records["counts"][batch.nodes]
        is_test = records["column"][batch.nodes] != LEAF  # never empty: raising only adds rows
        if not is_test.any():
            return estimated_errors(counts, self.settings)
        tests = batch.only(is_test)

        as_tree = np.zeros(len(tests.nodes))
        for below, parent in divide(tests, records, self.table.cells):
            if recount:  # the top of a raised subtree has a new number
                records["parent"][below.nodes] = tests.nodes[parent]
            np.add.at(as_tree, parent, self.prune(below, recount))

        largest = self.largest_children(tests.nodes)
        leaf_counts, ancestors = self.send_down(tests, largest)
        # These nodes and those leaves are estimated together, as a call is slow to start.
        estimates = estimated_errors(np.concatenate([counts, leaf_counts]), self.settings)
        errors = estimates[: len(counts)]
        as_leaf = errors[is_test]
        as_branch = np.zeros(len(tests.nodes))
        np.add.at(as_branch, ancestors, estimates[len(counts) :])

        choice = verdict(as_tree, as_leaf, as_branch, self.settings.pruning_margin)
        if self.keep_log:
            origins = records["origin"][tests.nodes]
            options = zip(as_tree, as_leaf, as_branch, strict=True)
            facts = tests.nodes, origins, counts[is_test], options, largest, choice
            self.log.extend(map(Decision, *facts))

        carry_out(choice, tests.nodes, largest, records)
        raised = choice == RAISE_BRANCH
        if raised.any():
            as_tree[raised] = self.prune(tests.only(raised), recount=True)
        errors[is_test] = np.where(choice == MAKE_LEAF, as_leaf, as_tree)
        return errors

    def largest_children(self, tests: Ints) -> Ints:
        """The child of each test that has the most rows: on a tie the last, as in Release 8."""
        children = children_of(self.records, tests)
        sizes = self.records["counts"][children].sum(axis=-1)
        n_children = self.records["n_children"][tests]
        return children[best_in_groups(sizes, n_children, WEIGHT_TIE, last=True)]

    def send_down(self, tests: Batch, subtrees: Ints) -> tuple[Floats, Ints]:
        """The counts at the leaves if each test's rows go down its subtree, and each one's test."""
        counts = []
        ancestors = []
        moved = tests._replace(nodes=subtrees)
        for leaves, ancestor in to_leaves(moved, self.records, self.table.cells):
            counts.append(class_counts(leaves, self.table))
            ancestors.append(ancestor)
        return np.concatenate(counts), np.concatenate(ancestors)


def carry_out(choice: ArrayLike, tests: ArrayLike, largest: ArrayLike, records: Records) -> None:
    """Change one test, or each of several, as its choice says."""
    records["column"][np.extract(np.equal(choice, MAKE_LEAF), tests)] = LEAF
    raised = np.equal(choice, RAISE_BRANCH)
    if raised.any():
        records[np.extract(raised, tests)] = records[np.extract(raised, largest)]


def prune(unpruned: Node, settings: Settings) -> Node:
    """The pruned tree."""
    records = Pruner(unpruned, settings, keep_log=False).records
    has_rows = records["counts"].any(axis=-1)
    records["label"][has_rows] = first_best(records["counts"][has_rows], WEIGHT_TIE)
    if settings.j48:
        records["label"] = records["label"][label_sources(records)]
    return Node(records, unpruned.table)


def decisions(unpruned: Node, settings: Settings) -> list[Decision]:
    """Each of pruning's decisions, in the order in which it made them."""
    return Pruner(unpruned, settings, keep_log=True).log


def replay(
    unpruned: Node, settings: Settings, at: Node | None
) -> Iterator[tuple[Decision, list[Node]]]:
    """Each decision, or each about one test, with what each option would have made of the test."""
    records = unpruned.records.copy()
    for decision in decisions(unpruned, settings):
        if at is None or at.number in (decision.number, decision.origin):
            options = []
            for choice in (KEEP, MAKE_LEAF, RAISE_BRANCH):
                root = Node(records.copy(), unpruned.table)
                carry_out(choice, decision.number, decision.largest, root.records)
                options.append(root.by_number()[decision.number])
            yield decision, options
        carry_out(decision.choice, decision.number, decision.largest, records)


def recounted_leaves(subtree: Node) -> dict[Node, Floats]:
    """The class counts at each leaf that gets any, when the training rows go down afresh."""
    counts = np.zeros_like(subtree.records["counts"])
    for leaves, _top in to_leaves(replay_splits_to(subtree), subtree.records, subtree.table.cells):
        counts[leaves.nodes] = class_counts(leaves, subtree.table)
    return {leaf: counts[leaf.number] for leaf in subtree.leaves() if counts[leaf.number].any()}
