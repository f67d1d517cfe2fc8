"""Score every attribute, at many nodes at once."""

from typing import NamedTuple

import numpy as np

from c45teach._engine import measures
from c45teach._engine.column import Bools, Floats, Ints
from c45teach._engine.counting import Batch, column_blocks, count_cuts, count_values
from c45teach._engine.criteria import criterion_of
from c45teach._engine.table import Table
from c45teach._engine.thresholds import judge_cuts, threshold_between
from c45teach.settings import WEIGHT_TIE, Settings


class Scores(NamedTuple):
    """Each array is indexed [node, attribute]."""

    gain: Floats  # before the penalty
    penalty: Floats
    split_info: Floats
    big_enough: Bools  # two branches hold enough rows
    below: Ints  # the ranks of the values on either side of the best cut
    above: Ints

    def threshold(self, node: int, column: int, table: Table, settings: Settings) -> float:
        """The threshold of an attribute's best cut, or NaN if it has none."""
        attribute = table.attributes[column]
        place = node, column
        if not (attribute.numeric and self.big_enough[place]):
            return np.nan
        below = self.below.item(place)
        return threshold_between(attribute.values, below, self.above.item(place), settings)


def two_branches_big_enough(branches: Floats, min_cases: int) -> Bools:
    """Whether at least two branches each hold min_cases rows."""
    is_big = branches.sum(axis=-1) >= min_cases - WEIGHT_TIE
    n_big: Ints = is_big.sum(axis=-1)
    return n_big >= 2


def score(batch: Batch, table: Table, settings: Settings, most_values: float = np.inf) -> Scores:
    """The scores of every attribute with up to `most_values` values, at every node."""
    n_nodes = len(batch.nodes)
    shape = len(table.attributes), n_nodes
    gain, penalty, split_info = np.zeros((3, *shape))
    below, above = np.zeros((2, *shape), np.intp)
    big_enough = np.zeros(shape, bool)
    impurity = criterion_of(settings).impurity.of
    node_weight = np.bincount(batch.at, batch.weight).astype(float)
    for columns in column_blocks(batch, table, most_values):
        groups = np.add.outer(np.array(columns) * n_nodes, np.arange(n_nodes)).ravel()
        weight = node_weight[groups % n_nodes]
        if table.attributes[columns[0]].numeric:
            cuts = count_cuts(batch, table, columns)
            allowed, best = judge_cuts(cuts, weight, columns, table, settings)
            branches = cuts.sides(best)
            big_enough.put(groups, allowed[best])
            below.put(groups, cuts.rank[best])
            above.put(groups, cuts.rank.take(best + 1, mode="clip"))
            if settings.cut_penalty:
                n_cuts = np.add.reduceat(allowed, cuts.starts[:-1], dtype=np.intp)
                penalty.put(groups, measures.cut_penalty(n_cuts, weight))
        else:
            branches = count_values(batch, table, columns)
            big_enough.put(groups, two_branches_big_enough(branches, settings.min_cases))
        unknown = np.maximum(weight - branches.sum(axis=(-2, -1)), 0)
        gain.put(groups, measures.information_gain(branches, unknown, impurity))
        split_info.put(groups, measures.split_information(branches, unknown))
    return Scores(
        gain=gain.T,
        penalty=penalty.T,
        split_info=split_info.T,
        big_enough=big_enough.T,
        below=below.T,
        above=above.T,
    )
