"""The contest at one node, played again so that it can be shown: each attribute, and each cut."""

from dataclasses import dataclass, replace

import numpy as np

from c45teach._engine.column import UNKNOWN, Bools, Column, Floats, Ints, as_text
from c45teach._engine.counting import count_cuts, count_values, replay_splits_to
from c45teach._engine.criteria import criterion_of
from c45teach._engine.impurities import Impurity
from c45teach._engine.measures import midpoint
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
from c45teach.settings import Settings


@dataclass(frozen=True)
class Cuts:
    """Every cut of one numeric attribute at one node."""

    attribute: object
    classes: list[object]
    rows: tuple[Floats, Ints, Floats]  # the value, class and weight of each known row
    unknown: Floats
    best: int | None
    below: Floats  # the value just below each cut
    above: Floats
    middles: Floats
    thresholds: list[float]
    sides: Floats  # [cut, side, class]
    remaining: Floats
    gains: Floats
    allowed: Bools
    impurity: Impurity

    def split(self, cut: int) -> Split:
        """The counts of one cut, which is named by the value just below it."""
        value = [self.below[cut]]
        sides = self.sides[cut]
        return Split(self.attribute, value, True, self.classes, sides, self.unknown, self.impurity)


@dataclass(frozen=True)
class Entry:
    """One attribute in the contest at one node."""

    attribute: Column
    verdict: str  # a sentence, with blanks
    minimum: float  # the rows that a branch had to hold
    threshold: float  # or NaN
    remaining: float
    gain: float
    penalty: float
    net_gain: float
    split_info: float
    score: float
    is_candidate: bool
    is_averaged: bool  # its gain counts in the average
    passes: bool  # nothing ruled it out


@dataclass(frozen=True)
class Contest:
    entries: list[Entry]  # by column
    average: float  # of the gains that count
    winner: int | None


class NodeRows:
    """The training rows that reach a node, and what the learner makes of them."""

    def __init__(self, node: Node, settings: Settings) -> None:
        self.table = node.table
        self.settings = settings
        self.impurity = criterion_of(settings).impurity
        self._batch = replay_splits_to(node)
        self.rows = self._batch.row
        self.weights = self._batch.weight

    @staticmethod
    def of_table(table: Table, settings: Settings) -> "NodeRows":
        """All the rows, with no tree grown."""
        return NodeRows(Node(new_leaves(1, table.n_classes), table), settings)

    def _is_known(self, column: int) -> Bools:
        return np.asarray(self.table.attributes[column].ranks[self.rows] != UNKNOWN)

    def _unknown_weight(self, column: int) -> Floats:
        return np.array(self.weights[~self._is_known(column)].sum())

    def cuts(self, column: int) -> Cuts:
        """Every cut of a numeric attribute."""
        table = self.table
        attribute = table.attributes[column]
        if not attribute.numeric:
            raise ValueError(
                f"{as_text(attribute.name)} has no thresholds. They need a column of numbers, and "
                "settings with thresholds=True, such as TEXTBOOK or C45."
            )
        counts = count_cuts(self._batch, table, [column])
        weight = self.weights.sum(keepdims=True)
        allowed, (best,) = judge_cuts(counts, weight, [column], table, self.settings)
        is_cut = np.minimum(*counts.sizes()) > 0
        if self.settings.j48:
            is_cut &= far_enough_apart(counts, table, [column])
        places = np.flatnonzero(is_cut)
        low = counts.rank[places]
        high = counts.rank[places + 1]
        values = attribute.values
        sides = counts.sides(places)
        unknown = self._unknown_weight(column)
        is_known = self._is_known(column)
        known = self.rows[is_known]
        return Cuts(
            attribute=attribute.name,
            classes=table.classes,
            rows=(table.cells[column][known], table.labels[known], self.weights[is_known]),
            unknown=unknown,
            best=int(places.searchsorted(best)) if allowed[best] else None,
            below=values[low],
            above=values[high],
            middles=midpoint(values[low], values[high]),
            thresholds=[
                threshold_between(values, below, above, self.settings)
                for below, above in zip(low, high, strict=True)
            ],
            sides=sides,
            remaining=self.impurity.remaining(sides),
            gains=self.impurity.gain(sides, unknown),
            allowed=allowed[places],
            impurity=self.impurity,
        )

    def split(self, column: int) -> Split | None:
        """The counts of an attribute's test, or None if it has none that divides the rows."""
        attribute = self.table.attributes[column]
        if attribute.numeric:
            cuts = self.cuts(column)
            if cuts.best is None:
                return None
            return replace(cuts.split(cuts.best), values=[cuts.thresholds[cuts.best]])
        (branches,) = count_values(self._batch, self.table, [column])
        if branches.any(axis=1).sum() < 2:
            return None
        values = list(attribute.values)
        unknown = self._unknown_weight(column)
        classes = self.table.classes
        return Split(attribute.name, values, False, classes, branches, unknown, self.impurity)

    def contest(self) -> Contest:
        """Each attribute's scores and verdict, by the code that grows the tree."""
        scores = score(self._batch, self.table, self.settings)
        selection = Selection(scores, self.table, self.settings)
        entries = []
        for column, attribute in enumerate(self.table.attributes):
            verdict = selection.verdict(0, column)
            if verdict == TOO_SMALL:
                verdict = self._why_too_small(column)
            place = 0, column
            entry = Entry(
                attribute,
                verdict,
                minimum=self._minimum(column),
                threshold=scores.threshold(0, column, self.table, self.settings),
                remaining=self._remaining(column, scores.below[place]),
                gain=scores.gain[place],
                penalty=scores.penalty[place],
                net_gain=selection.net_gain[place],
                split_info=scores.split_info[place],
                score=selection.score[place],
                is_candidate=selection.candidate[place],
                is_averaged=selection.averaged[place],
                passes=selection.still_in[place],
            )
            entries.append(entry)
        winner = selection.winner.item()
        return Contest(entries, selection.average.item(), None if winner == LEAF else winner)

    def _remaining(self, column: int, cut: int) -> float:
        """The impurity that an attribute's test leaves. A number is cut above the rank `cut`."""
        if self.table.attributes[column].numeric:
            counts = count_cuts(self._batch, self.table, [column])
            branches = counts.sides(np.flatnonzero(counts.rank == cut))
        else:
            branches = count_values(self._batch, self.table, [column])
        return float(self.impurity.remaining(branches).item())

    def _minimum(self, column: int) -> float:
        """The rows that two branches of an attribute must each hold."""
        if not self.table.attributes[column].numeric:
            return self.settings.min_cases
        known = np.array(self.weights[self._is_known(column)].sum())
        return float(smallest_side(known, self.table.n_classes, self.settings))

    def _why_too_small(self, column: int) -> str:
        """The verdict on an attribute that cannot fill two branches."""
        attribute = self.table.attributes[column]
        is_known = self._is_known(column)
        n_values = len(np.unique(attribute.ranks[self.rows[is_known]]))
        if n_values == 0:
            return N_("Out: its value is unknown in every row here.")
        if n_values == 1 and is_known.all() and criterion_of(self.settings).is_ratio:
            return N_("Out: only one value here, so split information is 0.")
        if n_values == 1 and is_known.all():
            return N_("Out: every row here has the same value, so it divides nothing.")
        if n_values == 1:
            return N_("Out: only one known value here.")
        if attribute.numeric:
            return N_("Out: no cut leaves {rows} on each side.")
        return TOO_SMALL
