"""The contest at one node, played again so that it can be shown: each attribute, and each cut."""

from typing import NamedTuple

import numpy as np

from c45teach._engine.column import UNKNOWN, Bools, Column, Floats
from c45teach._engine.counting import count_cuts, count_values, replay_splits_to
from c45teach._engine.criteria import criterion_of
from c45teach._engine.measures import information_gain, remaining_entropy
from c45teach._engine.nodes import LEAF, Node, new_leaves
from c45teach._engine.scoring import score
from c45teach._engine.selection import TOO_SMALL, Selection
from c45teach._engine.table import Table
from c45teach._engine.thresholds import (
    far_enough_apart,
    judge_cuts,
    smallest_side,
    threshold_between,
)
from c45teach._engine.working import Split
from c45teach._i18n import N_
from c45teach.settings import SCORE_TIE, Settings


class Cuts:
    """Every cut of one numeric attribute at one node."""

    def __init__(self, here: "NodeRows", column: int) -> None:
        table = here.table
        settings = here.settings
        attribute = table.attributes[column]
        if not attribute.numeric:
            raise ValueError(
                f"{attribute.title} has no thresholds. They need a column of numbers, and "
                "settings with thresholds=True, such as TEXTBOOK or C45."
            )
        self.attribute = attribute.name
        self.classes = table.classes
        self.impurity = here.impurity
        self.unknown: Floats = here.weights[attribute.ranks[here.rows] == UNKNOWN].sum()

        counts = count_cuts(here.batch, table, [column])
        weight = here.weights.sum(keepdims=True)
        allowed, (best,) = judge_cuts(counts, weight, [column], table, settings)
        is_cut = counts.rank != UNKNOWN
        if settings.j48:
            is_cut &= far_enough_apart(counts, table, [column])
        places = np.flatnonzero(is_cut[:-1])  # nothing lies above the last value
        self.allowed = allowed[places]
        self.best = int(places.searchsorted(best)) if allowed[best] else None
        self.sides = counts.sides(places)  # [cut, side, class]
        self.remaining = remaining_entropy(self.sides, self.impurity.of)
        self.gains = information_gain(self.sides, self.unknown, self.impurity.of)

        values: Floats = attribute.values
        self.below = values[counts.rank[places]]  # the value just below each cut
        self.above = values[counts.rank[places + 1]]
        self.thresholds = [
            threshold_between(values, counts.rank[place], counts.rank[place + 1], settings)
            for place in places
        ]

    @property
    def are_best(self) -> Bools:
        """The best cut, and any allowed ones that tie with it."""
        return self.allowed & (self.gains >= self.gains[self.best] - SCORE_TIE)

    def split(self, cut: int) -> Split:
        """The counts of one cut, which is named by the value just below it."""
        value = [self.below[cut]]
        sides = self.sides[cut]
        return Split(self.attribute, value, True, self.classes, sides, self.unknown, self.impurity)


class Entry(NamedTuple):
    """One attribute in the contest at one node."""

    attribute: Column
    verdict: str  # a sentence, with blanks
    minimum: float  # the rows that a branch had to hold
    threshold: float  # or NaN
    split: Split  # at its best cut, if it is numeric
    gain: float
    penalty: float
    net_gain: float
    split_info: float
    score: float
    is_candidate: bool
    is_averaged: bool  # its gain counts in the average
    passes: bool  # nothing ruled it out
    lacks_a_cut: bool  # it is numeric, and no cut is allowed


class Contest(NamedTuple):
    entries: list[Entry]  # by column
    average: float  # of the gains that count
    winner: int | None


class NodeRows:
    """The training rows that reach a node, and what the learner makes of them."""

    def __init__(self, node: Node, settings: Settings) -> None:
        self.table = node.table
        self.settings = settings
        self.impurity = criterion_of(settings).impurity
        self.batch = replay_splits_to(node)
        self.rows = self.batch.row
        self.weights = self.batch.weight

    @staticmethod
    def of_table(table: Table, settings: Settings) -> "NodeRows":
        """All the rows, with no tree grown."""
        return NodeRows(Node(new_leaves(1, table.n_classes), table), settings)

    def contest(self) -> Contest:
        """Each attribute's scores and verdict, by the code that grows the tree."""
        table = self.table
        scores = score(self.batch, table, self.settings)
        selection = Selection(scores, table, self.settings)
        entries = []
        for column, attribute in enumerate(table.attributes):
            place = 0, column
            threshold = scores.threshold(*place, table, self.settings)
            if attribute.numeric:
                counts = count_cuts(self.batch, table, [column])
                (branches,) = counts.sides(np.flatnonzero(counts.rank == scores.below[place]))
                values = [threshold]
                minimum = float(smallest_side(branches.sum(), table.n_classes, self.settings))
            else:
                (branches,) = count_values(self.batch, table, [column])
                values = list(attribute.values)
                minimum = self.settings.min_cases
            ranks = attribute.ranks[self.rows]
            unknown = self.weights[ranks == UNKNOWN].sum()
            split = Split(
                attribute.name,
                values,
                attribute.numeric,
                table.classes,
                branches,
                unknown,
                self.impurity,
            )
            verdict = selection.verdict(*place)
            if verdict == TOO_SMALL:
                verdict = self._why_too_small(split, len(set(ranks) - {UNKNOWN}))
            entry = Entry(
                attribute,
                verdict,
                minimum,
                threshold,
                split,
                gain=scores.gain[place],
                penalty=scores.penalty[place],
                net_gain=selection.net_gain[place],
                split_info=scores.split_info[place],
                score=selection.score[place],
                is_candidate=selection.candidate[place],
                is_averaged=selection.averaged[place],
                passes=selection.still_in[place],
                lacks_a_cut=attribute.numeric and not scores.big_enough[place],
            )
            entries.append(entry)
        winner = selection.winner.item()
        return Contest(entries, selection.average.item(), None if winner == LEAF else winner)

    def _why_too_small(self, split: Split, n_values: int) -> str:
        """The verdict on an attribute that has this many values, but cannot fill two branches."""
        if n_values == 0:
            return N_("Out: its value is unknown in every row here.")
        if n_values > 1:
            return N_("Out: no cut leaves {rows} on each side.") if split.is_cut else TOO_SMALL
        if split.unknown:
            return N_("Out: only one known value here.")
        if criterion_of(self.settings).is_ratio:
            return N_("Out: only one value here, so split information is 0.")
        return N_("Out: every row here has the same value, so it divides nothing.")
