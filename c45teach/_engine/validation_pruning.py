"""Prune a tree on validation rows: rows with known classes that it was not trained on."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from c45teach._engine.column import Floats
from c45teach._engine.counting import Batch, divide
from c45teach._engine.nodes import LEAF, Node, Records
from c45teach._engine.table import Table
from c45teach._engine.undoing import cut_back
from c45teach.settings import WEIGHT_TIE

Pieces = dict[int, float]  # the place of each row that reaches a node, and how much of it does


@dataclass(frozen=True, eq=False)
class Validation:
    """Validation rows, with their values and classes numbered as in the training table."""

    table: Table
    cells: Floats
    has_gaps: bool  # or unseen values, in a column that the tree tests
    leaf_wins_ties: bool


@dataclass(frozen=True)
class ValidationDecision:
    """What was weighed at one test, and whether it became a leaf."""

    test: Node
    leaves: list[Node]  # below it, once the tests there had been decided
    as_tree: float  # errors on the validation rows
    as_leaf: float
    pruned: bool

    @property
    def is_tie(self) -> bool:
        return abs(self.as_tree - self.as_leaf) <= WEIGHT_TIE


def descend(batch: Batch, records: Records, cells: Floats) -> Iterator[Batch]:
    """This batch, and the batches that it becomes on its way down to the leaves."""
    yield batch
    tests = batch.only(records["column"][batch.nodes] != LEAF)
    if len(tests.row):
        for below, _parent in divide(tests, records, cells, trained=True):
            yield from descend(below, records, cells)


class ValidationPruner:
    """A tree before and after validation pruning, with the errors that decided each test."""

    def __init__(self, unpruned: Node, validation: Validation) -> None:
        self.unpruned = unpruned
        self.validation = validation
        records = unpruned.records
        self.as_leaf = np.zeros(len(records))
        for batch in self._batches():
            answers = records["label"][batch.nodes[batch.at]]
            is_wrong = answers != validation.table.labels[batch.row]
            np.add.at(self.as_leaf, batch.nodes[batch.at], batch.weight * is_wrong)
        margin = WEIGHT_TIE if validation.leaf_wins_ties else -WEIGHT_TIE
        pruned, self.as_tree = cut_back(records, self.as_leaf, margin)
        pruned.flags.writeable = False
        self.pruned = Node(pruned, unpruned.table)

    def _batches(self) -> Iterator[Batch]:
        every_row = Batch.at_root(self.validation.table.weights)
        return descend(every_row, self.unpruned.records, self.validation.cells)

    def rows_at(self, nodes: list[Node]) -> dict[int, Pieces]:
        """The validation rows that reach each of these nodes, under its number."""
        rows: dict[int, Pieces] = {node.number: {} for node in nodes}
        for batch in self._batches():
            numbers = batch.nodes[batch.at]
            for place in np.flatnonzero(np.isin(numbers, list(rows))):
                rows[numbers[place]][batch.row.item(place)] = batch.weight.item(place)
        return rows

    def errors(self, root: Node) -> float:
        """The errors that the leaves of the tree, pruned or unpruned, make in all."""
        return float(sum(self.as_leaf[node.number] for node in root.walk() if node.is_leaf))

    def decisions(self, at: Node | None) -> list[ValidationDecision]:
        """The decision at each test, from the leaves up; or at one node, if that is a test."""
        tests = [node for node in self.unpruned.walk() if not node.is_leaf]
        if at is not None:
            tests = [test for test in tests if test.number == at.number]
        tests.sort(key=lambda test: -len(test.path))
        return list(map(self._decision, tests))

    def _decision(self, test: Node) -> ValidationDecision:
        records = self.pruned.records
        subtrees = [Node(records, test.table, child.number, test) for child in test.children]
        return ValidationDecision(
            test,
            leaves=[node for subtree in subtrees for node in subtree.walk() if node.is_leaf],
            as_tree=self.as_tree.item(test.number),
            as_leaf=self.as_leaf.item(test.number),
            pruned=records["column"].item(test.number) == LEAF,
        )
