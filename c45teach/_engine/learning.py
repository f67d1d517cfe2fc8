"""The whole algorithm, and its result: the tree at each stage, and why each leaf is one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from c45teach._engine.contest import NodeRows
from c45teach._engine.cutting_back import undo_useless_splits
from c45teach._engine.growing import Reason, grow, reasons_to_stop
from c45teach._engine.nodes import LEAF, Node
from c45teach._engine.pruning import prune
from c45teach._engine.table import Table
from c45teach._engine.validation_pruning import ValidationPruner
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
    N_("The test of {winner} was pruned on the validation rows. tree.explain_pruning() says why.")
)


@dataclass(frozen=True, eq=False)
class FitResult:
    """The root of a tree at each of its three stages. A node has the same number in all."""

    table: Table
    settings: Settings
    grown: Node
    unpruned: Node
    final: Node
    validated: ValidationPruner | None = None  # if it was pruned on validation rows
    is_given: bool = False  # then `grown` is the tree as it was given

    @property
    def is_pruned(self) -> bool:
        return self.settings.prune or self.validated is not None

    @cached_property
    def _grown_nodes(self) -> dict[int, Node]:
        return self.grown.by_number()

    def check_grown(self) -> None:
        """Refuse a tree that was given."""
        if self.is_given:
            raise ValueError(
                "This tree was given, not grown, so no contest chose its tests. tree.worked() "
                "gives its errors. For contests, grow a tree with c45.fit, where root= chooses "
                "the first test."
            )

    def as_grown(self, node: Node) -> Node:
        """The node where it was first grown, before any subtree was raised."""
        self.check_grown()
        return self._grown_nodes[node.origin]

    def has_moved(self, node: Node) -> bool:
        """Whether pruning has given a node other rows than it was grown or given with."""
        grown = self._grown_nodes[node.origin]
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

    def why_a_leaf(self, leaf: Node) -> Reason:
        """Why a leaf is not a test."""
        if self.as_grown(leaf).is_leaf:
            return self.reason_to_stop(leaf) or NO_WINNER
        if self.unpruned.records["column"][leaf.origin] == LEAF:
            return UNDONE
        return FAILED_VALIDATION if self.validated else PRUNED


def learn(table: Table, settings: Settings) -> FitResult:
    """The whole algorithm: grow, undo, prune."""
    grown = Node(grow(table, settings), table)
    unpruned = undo_useless_splits(grown).after if settings.undo_splits else grown
    final = prune(unpruned, settings) if settings.prune else unpruned
    return FitResult(table, settings, grown, unpruned, final)
