"""The learner, and the account that it gives of what it did.

It works on a whole level of the tree at once, because calling numpy node by node is slow. The
batches and record arrays that this takes stay inside: what leaves is about one node at a time.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from c45teach._engine import measures, splits
from c45teach._engine.building import Reason, grow, prune, reasons_to_stop, undo_useless_splits
from c45teach._engine.counting import count_cuts, count_values, replay_splits_to
from c45teach._engine.measures import Impurity, Split
from c45teach._engine.nodes import LEAF, Node, new_leaves
from c45teach._engine.table import UNKNOWN, Bools, Column, Floats, Ints, Table, as_text
from c45teach._engine.validating import ValidationPruner
from c45teach._i18n import N_
from c45teach.settings import Settings

WAS_EMPTY = N_("It was made a leaf when no training row came this way.")
EMPTY = Reason(
    N_("No training row came this way, so it took its parent's commonest class."), WAS_EMPTY
)
EMPTY_UNDER_A_TIE = Reason(
    N_(
        "No training row came this way. Its parent's commonest classes were tied, "
        "so it took the first."
    ),
    WAS_EMPTY,
)
NO_WINNER = Reason(N_("No attribute qualified as a test."))
UNDONE = Reason(
    N_(
        "{winner} won, but the test was undone: its leaves made as many training errors as this "
        "one leaf does."
    ),
    N_("{winner} won, but the test was undone: it removed no training error then."),
)
PRUNED = Reason(
    N_("{winner} won, but the test was pruned. tree.explain_pruning() gives the estimates.")
)
FAILED_VALIDATION = Reason(
    N_(
        "{winner} won, but the test was pruned on the validation rows. "
        "tree.explain_pruning() says why."
    )
)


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
        self.impurity = splits.criterion_of(settings).impurity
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
        allowed, (best,) = splits.judge_cuts(counts, weight, [column], table, self.settings)
        is_cut = np.minimum(*counts.sizes()) > 0
        if self.settings.j48:
            is_cut &= splits.far_enough_apart(counts, table, [column])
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
            middles=measures.midpoint(values[low], values[high]),
            thresholds=[
                splits.threshold_between(values, below, above, self.settings)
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
        scores = splits.score(self._batch, self.table, self.settings)
        selection = splits.Selection(scores, self.table, self.settings)
        entries = []
        for column, attribute in enumerate(self.table.attributes):
            verdict = selection.verdict(0, column)
            if verdict == splits.TOO_SMALL:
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
        return float(splits.smallest_side(known, self.table.n_classes, self.settings))

    def _why_too_small(self, column: int) -> str:
        """The verdict on an attribute that cannot fill two branches."""
        attribute = self.table.attributes[column]
        is_known = self._is_known(column)
        n_values = len(np.unique(attribute.ranks[self.rows[is_known]]))
        if n_values == 0:
            return N_("Out: its value is unknown in every row here.")
        if n_values == 1 and is_known.all() and splits.criterion_of(self.settings).is_ratio:
            return N_("Out: only one value here, so split information is 0.")
        if n_values == 1 and is_known.all():
            return N_("Out: every row here has the same value, so it divides nothing.")
        if n_values == 1:
            return N_("Out: only one known value here.")
        if attribute.numeric:
            return N_("Out: no cut leaves {rows} on each side.")
        return splits.TOO_SMALL


@dataclass(frozen=True)
class Undoing:
    """What was weighed at one test when the useless splits were undone."""

    test: Node
    errors_of_leaves: float
    undone: bool


@dataclass(frozen=True, eq=False)
class FitResult:
    """The root of a tree at each of its three stages. A node has the same number in all."""

    table: Table
    settings: Settings
    grown: Node
    unpruned: Node
    final: Node
    validated: ValidationPruner | None = None  # if it was pruned on validation rows

    @property
    def is_pruned(self) -> bool:
        return self.settings.prune or self.validated is not None

    def as_grown(self, node: Node) -> Node:
        """The node where it was first grown, before any subtree was raised."""
        return self._grown_node(node.origin)

    def _grown_node(self, number: int) -> Node:
        if number == 0:
            return self.grown
        parent = self._grown_node(int(self.grown.records["parent"][number]))
        return replace(self.grown, number=number, parent=parent)

    def has_moved(self, node: Node) -> bool:
        """Whether pruning has given a node other rows than it was grown with."""
        grown = self.as_grown(node)
        return node.number != grown.number or not np.allclose(node.counts, grown.counts)

    def rows_as_grown(self, node: Node) -> NodeRows:
        """The rows that a node had when it was grown."""
        return NodeRows(self.as_grown(node), self.settings)

    def reason_to_stop(self, node: Node) -> Reason | None:
        """Why no contest was held at a node, or None if one was."""
        grown = self.as_grown(node)
        if grown.weight == 0:
            parent = node.parent if self.settings.j48 else grown.parent
            return EMPTY_UNDER_A_TIE if parent and parent.is_tied else EMPTY
        reasons = reasons_to_stop(grown.counts, len(grown.path), self.settings)
        return next((reason for reason, holds in reasons.items() if holds), None)

    def contest(self, node: Node) -> Contest | None:
        """The contest that was held at a node, if one was."""
        if self.reason_to_stop(node):
            return None
        return self.rows_as_grown(node).contest()

    def why_a_leaf(self, leaf: Node) -> Reason:
        """Why a leaf is not a test."""
        if self.as_grown(leaf).is_leaf:
            return self.reason_to_stop(leaf) or NO_WINNER
        if self.unpruned.records["column"][leaf.origin] == LEAF:
            return UNDONE
        return FAILED_VALIDATION if self.validated else PRUNED

    @cached_property
    def undoings(self) -> list[Undoing]:
        """What was weighed at every test as grown, from the leaves up."""
        if not self.settings.undo_splits:
            return []
        records, errors = undo_useless_splits(self.grown.records)
        undone = records["column"] == LEAF
        tests = [node for node in self.grown.walk() if not node.is_leaf]
        tests.sort(key=lambda test: -len(test.path))
        return [Undoing(test, errors[test.number], undone[test.number]) for test in tests]


def learn(table: Table, settings: Settings) -> FitResult:
    """The whole algorithm: grow, undo, prune."""
    grown = Node(grow(table, settings), table)
    unpruned = grown
    if settings.undo_splits:
        records, _errors = undo_useless_splits(grown.records)
        unpruned = Node(records, table)
    final = unpruned
    if settings.prune:
        final = prune(unpruned, settings)
    final.records.flags.writeable = False
    return FitResult(table, settings, grown, unpruned, final)
