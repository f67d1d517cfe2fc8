"""Build a tree: grow it a level at a time, undo the useless splits, and prune it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from c45teach._engine.counting import (
    Batch,
    best_in_groups,
    class_counts,
    divide,
    first_best,
    replay_splits_to,
    to_leaves,
)
from c45teach._engine.measures import estimated_errors, training_errors
from c45teach._engine.nodes import (
    LEAF,
    Node,
    Records,
    children_of,
    label_sources,
    levels,
    new_leaves,
    starts_of,
)
from c45teach._engine.splits import Scores, Selection, score
from c45teach._engine.table import MAX_VALUES, Bools, Floats, Ints, Table
from c45teach._i18n import E_, N_
from c45teach.settings import SCORE_TIE, SLACK, WEIGHT_TIE, Settings

MAX_DEPTH = 300  # deeper than this, nested dicts and pruning would near Python's recursion limit
MAX_NODES = 1_000_000
MAX_COUNTS = 1_000_000  # counts and scores in one contest; a wider level is grown in two halves


class Reason(NamedTuple):
    """Why a node is a leaf."""

    sentence: str
    if_moved: str = ""  # to be said instead, if pruning has since given it other rows


PURE = Reason(
    N_("It is pure: every row is of the same class, so there is nothing left to ask."),
    N_("It was made a leaf because the rows that it had then were of one class."),
)
SMALL = Reason(
    N_("It has too few rows to fill two branches with {least} each."),
    N_("It then had too few rows to fill two branches with {least} each."),
)
DEEP = Reason(
    N_("It is as deep as max_depth={depth} allows."),
    N_("It was then as deep as max_depth={depth} allows."),
)


def reasons_to_stop(counts: Floats, depth: int, settings: Settings) -> dict[Reason, Bools]:
    """The reasons for which a node becomes a leaf without a contest, and where each holds."""
    return {
        PURE: training_errors(counts) <= WEIGHT_TIE,
        SMALL: counts.sum(axis=-1) < 2 * settings.min_cases - WEIGHT_TIE,
        DEEP: np.full(counts.shape[:-1], depth == settings.max_depth),
    }


class Grower:
    """A tree while it grows."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table = table
        self.settings = settings
        self.records = new_leaves(1_000, table.n_classes)  # with room to spare
        self.size = 1
        most_branches = table.n_branches[table.n_branches <= MAX_VALUES].max(initial=0)
        self.counts_per_node = most_branches * table.n_classes + len(table.attributes)

    def grow(self, batch: Batch, depth: int) -> None:
        """Grow the subtrees at these nodes."""
        counts = class_counts(batch, self.table)
        self.records["counts"][batch.nodes] = counts
        reasons = reasons_to_stop(counts, depth, self.settings)
        must_stop = np.logical_or.reduce(list(reasons.values()))
        batch = batch.only(~must_stop)
        n_nodes = len(batch.nodes)
        if n_nodes > 1 and n_nodes * self.counts_per_node > MAX_COUNTS:
            first_half = np.arange(n_nodes) < n_nodes // 2
            self.grow(batch.only(first_half), depth)
            self.grow(batch.only(~first_half), depth)
        elif n_nodes:
            at_tests = self.choose_tests(batch)
            if len(at_tests.nodes):
                self.add_children(at_tests, depth + 1)
                for below, _parent in divide(at_tests, self.records, self.table.cells):
                    self.grow(below, depth + 1)

    def choose_tests(self, batch: Batch) -> Batch:
        """Record each node's winner as its test, and return the rows at the nodes that have one."""
        scores = score(batch, self.table, self.settings, MAX_VALUES)
        if self.settings.numbers_once:
            self.bar_tested_attributes(batch, scores)
        winner = Selection(scores, self.table, self.settings).winner
        has_winner = winner != LEAF
        if self.settings.needs_gain:
            has_winner &= (scores.big_enough & (scores.gain > SCORE_TIE)).any(axis=-1)
        numbers = batch.nodes[has_winner]
        self.records["column"][numbers] = winner[has_winner]
        self.records["threshold"][numbers] = [
            scores.threshold(place, winner.item(place), self.table, self.settings)
            for place in has_winner.nonzero()[0].tolist()
        ]
        return batch.only(has_winner)

    def bar_tested_attributes(self, batch: Batch, scores: Scores) -> None:
        """Keep out of each node's contest the attributes that are tested above it."""
        for place, number in enumerate(batch.nodes):
            while number:
                number = self.records["parent"][number]
                scores.big_enough[place, self.records["column"][number]] = False

    def add_children(self, batch: Batch, depth: int) -> None:
        """Give each of these tests its children, which are at that depth."""
        n_children = self.table.n_branches[self.records["column"][batch.nodes]]
        first = self.size
        self.size += int(n_children.sum())
        check_limits(depth, self.size)
        if self.size > len(self.records):  # doubled, so that the tree is seldom copied
            spare = new_leaves(self.size, self.table.n_classes)
            self.records = np.concatenate([self.records, spare])
        self.records["n_children"][batch.nodes] = n_children
        self.records["first_child"][batch.nodes] = first + starts_of(n_children)
        self.records["parent"][first : self.size] = batch.nodes.repeat(n_children)


def grow(table: Table, settings: Settings) -> Records:
    """The tree as grown, before any split is undone or pruned."""
    root = Batch.at_root(table.weights)
    check_branches(root, table, settings)
    grower = Grower(table, settings)
    grower.grow(root, depth=0)

    # Number the nodes level by level, whatever the order in which the pieces grew.
    records = grower.records.take(np.concatenate(list(levels(grower.records))))
    numbers = np.arange(len(records))
    records["origin"] = numbers
    records["first_child"] = 1 + starts_of(records["n_children"])
    records["parent"][1:] = numbers.repeat(records["n_children"])
    has_rows = records["counts"].any(axis=-1)
    label_source = np.where(has_rows, numbers, records["parent"])
    records["label"] = first_best(records["counts"][label_source], WEIGHT_TIE)
    return records


def check_branches(root: Batch, table: Table, settings: Settings) -> None:
    """Refuse a column with too many values, unless it could never be tested."""
    too_many = table.n_branches > MAX_VALUES
    if not too_many.any():
        return
    (testable,) = score(root, table, settings).big_enough  # if not at the root, then nowhere
    for column in np.flatnonzero(too_many & testable):
        name = table.attributes[column].name
        raise ValueError(
            E_(
                "Column {name!r} would have {n:,} branches; the limit is {limit:,}. If it is an "
                "ID, drop it: table = table.drop(columns={name!r}). If it is a measurement, store "
                "it as numbers and use settings with thresholds, such as c45.C45.",
                name=name,
                n=table.n_branches[column],
                limit=MAX_VALUES,
            )
        )


def check_limits(depth: int, size: int) -> None:
    """Refuse a tree that is too deep or too big."""
    if depth > MAX_DEPTH or size > MAX_NODES:
        raise ValueError(
            E_(
                "The tree has grown past the limit of {depth} levels or {size:,} nodes: it is "
                "memorising single rows. Drop any ID column, or stop it earlier with a larger "
                "min_cases or a max_depth, as in settings=c45.TEXTBOOK.replace(max_depth=20).",
                depth=MAX_DEPTH,
                size=MAX_NODES,
            )
        )


def undo_useless_splits(grown: Records) -> tuple[Records, Floats]:
    """The tree without each test whose leaves make as many training errors as one leaf would."""
    return cut_back(grown, training_errors(grown["counts"]), SLACK)


def cut_back(grown: Records, as_leaf: Floats, margin: float) -> tuple[Records, Floats]:
    """The tree without each test that saves no more than `margin` errors, from the leaves up.

    `as_leaf` has each node's errors as a leaf. With the tree come the errors of each test's leaves.
    """
    records = grown.copy()
    as_tree = np.zeros(len(grown))
    for level in reversed(list(levels(grown))):
        is_useless = as_tree[level] >= as_leaf[level] - margin
        records["column"][level[is_useless]] = LEAF
        is_leaf = records["column"][level] == LEAF
        errors = np.where(is_leaf, as_leaf[level], as_tree[level])
        if level[0] != 0:  # the root has no parent
            np.add.at(as_tree, records["parent"][level], errors)
    return records, as_tree


# Pruning

KEEP, MAKE_LEAF, RAISE_BRANCH = range(3)  # the options at a test


def verdict(tree: Floats, leaf: Floats, branch: Floats, margin: float) -> Ints:
    """The option that pruning takes, given three estimates of the errors."""
    to_leaf = leaf <= np.minimum(tree, branch) + margin
    to_branch = branch <= tree + margin
    return np.where(to_leaf, MAKE_LEAF, np.where(to_branch, RAISE_BRANCH, KEEP))


@dataclass(frozen=True)
class Decision:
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
        is_test = (records["column"][batch.nodes] != LEAF) & counts.any(axis=-1)
        if not is_test.any():
            return estimated_errors(counts, self.settings)
        tests = batch.only(is_test)

        as_tree = np.zeros(len(tests.nodes))
        for below, parent in divide(tests, records, self.table.cells):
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


def carry_out(choice: Ints, tests: Ints, largest: Ints, records: Records) -> None:
    """Change each of these tests as its choice says."""
    records["column"][tests[choice == MAKE_LEAF]] = LEAF
    raised = choice == RAISE_BRANCH
    if raised.any():
        records[tests[raised]] = records[largest[raised]]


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


class Option(NamedTuple):
    """What a test might become, and the rows that each of its leaves would then have."""

    node: Node
    leaves: list[tuple[Node, Floats]]  # those that get any, with their class counts


def replay(
    unpruned: Node, settings: Settings, at: Node | None
) -> Iterator[tuple[Decision, list[Option]]]:
    """Each decision, or each about one test, with its options in the tree as it then stood."""

    def after(choice: int, decision: Decision, before: Records) -> Records:
        records = before.copy()
        facts = np.array([[choice], [decision.number], [decision.largest]])
        carry_out(facts[0], facts[1], facts[2], records)
        return records

    records = unpruned.records
    for decision in decisions(unpruned, settings):
        if at is None or at.number in (decision.number, decision.origin):
            trees = [after(choice, decision, records) for choice in (KEEP, MAKE_LEAF, RAISE_BRANCH)]
            yield decision, [option_in(tree, decision.number, unpruned.table) for tree in trees]
        if decision.choice != KEEP:
            records = after(decision.choice, decision, records)


def option_in(records: Records, number: int, table: Table) -> Option:
    """The subtree at that number, with the training rows counted again at its leaves."""
    node = Node(records, table).by_number()[number]
    leaves = []
    for below in node.walk():
        if below.is_leaf:
            (counts,) = class_counts(replay_splits_to(below), table)
            if counts.any():
                leaves.append((below, counts))
    return Option(node, leaves)
