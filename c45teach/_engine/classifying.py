"""Classify rows by sending them down a tree."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from c45teach._engine.column import Floats, Ints
from c45teach._engine.counting import PIECE, Batch, first_best, to_leaves
from c45teach._engine.measures import proportions
from c45teach._engine.nodes import Node, label_sources
from c45teach._engine.steps import Step, share_step
from c45teach._render.formulas import Term
from c45teach.settings import SCORE_TIE, Settings


def leaf_probabilities(root: Node, settings: Settings) -> Floats:
    """[node, class]: its proportions. An empty leaf is certain or, in J48, has its parent's."""
    counts = root.records["counts"]
    if settings.j48:
        counts = counts[label_sources(root.records)]
    certain = np.eye(root.table.n_classes)[root.records["label"]]
    has_rows = counts.any(axis=-1, keepdims=True)
    return np.where(has_rows, proportions(counts), certain)


def probabilities(root: Node, cells: Floats, settings: Settings) -> Floats:
    """[row, class]: the proportions at each leaf, weighted by the part of the row that is there."""
    n_rows = cells.shape[1]
    at_nodes = leaf_probabilities(root, settings).T
    every_row = Batch.at_root(np.ones(n_rows))
    by_class = np.zeros((root.table.n_classes, n_rows))
    for start in range(0, n_rows, PIECE):
        piece = every_row.part(every_row.row[start : start + PIECE])
        for leaves, _root in to_leaves(piece, root.records, cells, trained=True):
            for sums, p in zip(by_class, at_nodes, strict=True):
                np.add.at(sums, leaves.row, leaves.weight * p[leaves.nodes][leaves.at])
    return by_class.T


def most_probable(by_class: Floats) -> Ints:
    """Each row's most probable class: the first, on a tie."""
    return first_best(by_class, SCORE_TIE)


@dataclass(frozen=True)
class Route:
    leaf: Node
    divided_at: list[Node]  # the tests where the row had no branch of its own
    weight: Step  # the part of the row that gets here


def routes_of(root: Node, cells: Floats) -> list[Route]:
    """The route that one row takes through a tree or, if it has unknown values, its routes."""
    weights: dict[int, float] = {}
    for leaves, _root in to_leaves(Batch.at_root(np.ones(1)), root.records, cells, trained=True):
        weights.update(zip(leaves.nodes[leaves.at].tolist(), leaves.weight.tolist(), strict=True))

    @cache
    def divisions(node: Node) -> tuple[list[Node], Term | None]:
        """The tests that divide the row on its way here, and the product of its shares."""
        test = node.parent
        if test is None:
            return [], None
        tests, product = divisions(test)
        if not np.isnan(cells[test.column, 0]):
            return tests, product
        share = share_step("share", node.weight, test.weight)
        return [*tests, test], product * share if product else share

    routes = []
    for leaf in root.leaves():
        if leaf.number in weights:
            tests, product = divisions(leaf)
            routes.append(Route(leaf, tests, Step("weight", weights[leaf.number], product)))
    return routes
