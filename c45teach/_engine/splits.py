"""The contest at many nodes at once: score every attribute, then choose one."""

from dataclasses import dataclass

import numpy as np

from c45teach._engine import measures
from c45teach._engine.counting import (
    Batch,
    CutCounts,
    best_in_groups,
    column_blocks,
    count_cuts,
    count_values,
    first_best,
)
from c45teach._engine.measures import ENTROPY, GINI, MISCLASSIFICATION, Impurity
from c45teach._engine.nodes import LEAF
from c45teach._engine.table import Bools, Floats, Ints, Table
from c45teach._i18n import N_
from c45teach.settings import SCORE_TIE, SLACK, WEIGHT_TIE, Settings

J48_LEAST_GAP = 1e-5  # between two values that have a cut between them

# Criteria


@dataclass(frozen=True)
class Criterion:
    """What makes one test better than another."""

    impurity: Impurity
    is_ratio: bool = False  # the gain is divided by the split information

    @property
    def name(self) -> str:
        """That of the score which decides."""
        if self.is_ratio:
            return N_("gain ratio")
        return self.impurity.names.gain


CRITERIA = {
    "gain": Criterion(ENTROPY),
    "gain_ratio": Criterion(ENTROPY, is_ratio=True),
    "gini": Criterion(GINI),
    "misclassification": Criterion(MISCLASSIFICATION),
}


def criterion_of(settings: Settings) -> Criterion:
    return CRITERIA[settings.criterion]


def filters_gains(settings: Settings) -> bool:
    """Whether a candidate needs the average gain. Only a ratio can be high without it."""
    return criterion_of(settings).is_ratio and settings.gain_filter != "none"


# Where to cut a numeric attribute


def smallest_side(known: Floats, n_classes: int, settings: Settings) -> Floats:
    """The rows that each side of a cut must hold, at a node with `known` known rows."""
    if not settings.larger_minimum:
        return np.full(known.shape, float(settings.min_cases))
    larger = np.minimum(25, 0.1 * known / n_classes)
    return np.maximum(settings.min_cases, larger)


def far_enough_apart(cuts: CutCounts, table: Table, columns: list[int]) -> Bools:
    """Which cuts have a gap between their two values that J48 can see."""
    groups_each = len(cuts.lengths) // len(columns)
    ranks = np.split(cuts.rank, cuts.starts[groups_each:-1:groups_each])
    values = [np.append(table.attributes[column].values, np.nan) for column in columns]
    low = np.concatenate([own[rank] for own, rank in zip(values, ranks, strict=True)])
    high = np.roll(low, -1)
    return np.asarray(low + J48_LEAST_GAP < high)


def judge_cuts(
    cuts: CutCounts, weight: Floats, columns: list[int], table: Table, settings: Settings
) -> tuple[Bools, Ints]:
    """Which cuts are allowed, and the best in each group. `weight` is that of its node."""
    below, above = cuts.sizes()
    known = below[cuts.starts[1:] - 1]
    smallest = smallest_side(known, table.n_classes, settings) - WEIGHT_TIE
    allowed = np.minimum(below, above) >= smallest.repeat(cuts.lengths)
    if settings.j48:
        allowed &= far_enough_apart(cuts, table, columns)
    if settings.cut_by_ratio:
        sides = cuts.sides(np.arange(len(allowed)))
        unknown = np.maximum(weight - known, 0).repeat(cuts.lengths)
        gain = measures.information_gain(sides, unknown)
        ratio = measures.gain_ratio(gain, measures.split_information(sides, unknown))
        ranking = ratio * (below + above)
    else:
        classes = map(cuts.sizes, range(table.n_classes))
        ranking = criterion_of(settings).impurity.rank_cuts((below, above), classes)
    ranking = np.where(allowed, ranking, -np.inf)
    return allowed, best_in_groups(ranking, cuts.lengths, SCORE_TIE * known)


def threshold_between(values: Floats, below: int, above: int, settings: Settings) -> float:
    """The number reported for a cut between two of a column's sorted values."""
    middle = measures.midpoint(values[below], values[above])
    if settings.threshold_from_table:
        if not settings.j48:  # so that 27.1 is the midpoint of 26.9 and 27.3, as it is on paper
            middle += abs(middle) * 1e-12
        last_not_above = int(values.searchsorted(middle, side="right")) - 1
        return float(values[min(last_not_above, above - 1)])
    tidy = float(f"{middle:.15g}")  # 0.3815 rather than 0.38149999999999995
    if values[below] <= tidy < values[above]:
        return tidy
    return float(values[below])


# Scoring every attribute


@dataclass(frozen=True)
class Scores:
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
        return threshold_between(attribute.values, self.below[place], self.above[place], settings)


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
        gain.put(groups, criterion_of(settings).impurity.gain(branches, unknown))
        split_info.put(groups, measures.split_information(branches, unknown))
    return Scores(
        gain=gain.T,
        penalty=penalty.T,
        split_info=split_info.T,
        big_enough=big_enough.T,
        below=below.T,
        above=above.T,
    )


# Choosing one. A verdict is its sentence, whose blanks _explain/splits.py fills in.
# NodeRows puts TOO_SMALL more exactly where it can, as that needs the node's own rows.

TOO_SMALL = N_("Out: needs two branches with at least {rows} each.")
WINS = N_("Wins: highest {measure}.")
WINS_THE_REST = N_("Wins: highest {measure} of those still in.")
TIES = N_("Ties with {rival}, which comes first in the table.")
LOWER = N_("Lower {measure}.")


class Selection:
    """The choice of a test at each node. Each array is indexed [node, attribute].

    The order of the `rule_out` calls matters. An attribute's verdict is the first that fits it,
    and one that is out before `candidate` is set does not count in the average gain.
    """

    def __init__(self, scores: Scores, table: Table, settings: Settings) -> None:
        self.net_gain = scores.gain - scores.penalty
        self.still_in = np.ones_like(scores.big_enough)
        self.ruled_out: dict[str, Bools] = {}

        self.rule_out(TOO_SMALL, ~scores.big_enough)
        if settings.cut_penalty:
            used_up = table.numeric & (self.net_gain <= SCORE_TIE)
            self.rule_out(N_("Out: the penalty uses up its gain."), used_up)
        self.candidate = self.still_in
        self.averaged = self.candidate
        if settings.gain_filter == "release8":
            self.averaged = self.candidate & ~many_valued(table)
        self.average = average_gain(self.net_gain, self.averaged)
        if filters_gains(settings):
            self.filter_gains(scores.split_info, settings)

        self.score = self.net_gain
        if criterion_of(settings).is_ratio:
            self.score = measures.gain_ratio(self.net_gain, scores.split_info)
        self.winner = np.full(len(self.still_in), LEAF)
        if table.attributes:
            best = first_best(np.where(self.still_in, self.score, -np.inf), SCORE_TIE)
            self.winner = np.where(self.still_in.any(axis=-1), best, LEAF)

    def rule_out(self, verdict: str, fails: Bools) -> None:
        """Put the attributes that fail out of the contest, and record why."""
        self.ruled_out[verdict] = fails
        self.still_in = self.still_in & ~fails

    def filter_gains(self, split_info: Floats, settings: Settings) -> None:
        """Rule out the candidates that have less than the average gain."""
        average = self.average[:, np.newaxis]
        allowance = SCORE_TIE
        if settings.gain_filter == "release8":
            allowance = SLACK
            nothing_to_average = np.isinf(average).repeat(split_info.shape[1], axis=1)
            self.rule_out(N_("Out: there is no average gain to reach."), nothing_to_average)
            self.rule_out(N_("Out: split information is almost 0."), split_info <= SLACK)
        self.rule_out(N_("Out: {gain} below the average."), self.net_gain < average - allowance)

    def verdict(self, node: int, column: int) -> str:
        """Why an attribute won or lost at a node."""
        for verdict, fails in self.ruled_out.items():
            if fails[node, column]:
                return verdict
        scores = self.score[node]
        best = scores[self.winner[node]]
        if column != self.winner[node]:
            return TIES if scores[column] >= best - SCORE_TIE else LOWER
        if (scores > best + SCORE_TIE).any():
            return WINS_THE_REST
        return WINS


def many_values(table: Table) -> float:
    """How many values make a categorical column many-valued: 3 for every 10 rows."""
    return 3 * table.n_rows / 10


def many_valued(table: Table) -> Bools:
    """The columns that Release 8 leaves out of the average gain: none, if it would be all."""
    many = ~table.numeric & (table.n_branches >= many_values(table))
    if many.all():
        return np.zeros_like(many)
    return many


def average_gain(gain: Floats, counted: Bools) -> Floats:
    """The mean of the gains that count. With none to count, no gain can reach it."""
    n = counted.sum(axis=-1)
    mean = (gain * counted).sum(axis=-1) / np.maximum(n, 1)
    return np.where(n > 0, mean, np.inf)
