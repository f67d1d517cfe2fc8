"""Differences that our own figures explain: ties and near ties."""

from c45teach._compare.differences import (
    CONVENTION,
    OTHER_TREE,
    SEVERITY,
    Pair,
    has_same_attribute,
    node_difference,
)
from c45teach._engine.contest import Cuts
from c45teach._engine.learning import FitResult
from c45teach._engine.pruning import replay
from c45teach._engine.selection import TIES
from c45teach._i18n import N_
from c45teach.settings import MARGIN

TIE = N_("It is a tie: the two score the same, and ours takes the first column.")
CUT_TIE = N_("It is a tie: the two cuts have the same gain, and ours takes the lowest.")
NEAR_TIE = N_("It is a near tie in pruning: the two estimates are within 0.2 of an error.")


def local_cause(pair: Pair, fitted: FitResult) -> str:
    """The sentence that explains a difference from the figures at that node, or ""."""
    if pair.severity <= CONVENTION:
        return pair.difference
    if not (pair.ours.is_leaf or fitted.has_moved(pair.ours)):
        if pair.difference == "test" and is_tie(pair, fitted):
            return TIE
        if pair.difference == "threshold" and is_cut_tie(pair, fitted):
            return CUT_TIE
    if pair.difference == "test" and fitted.settings.prune and is_near_tie(pair, fitted):
        return NEAR_TIE
    return ""


def is_tie(pair: Pair, fitted: FitResult) -> bool:
    """Whether their attribute tied with ours."""
    entries = fitted.rows_as_grown(pair.ours).contest().entries
    return any(e.verdict == TIES and has_same_attribute(pair.theirs, e.attribute) for e in entries)


def is_cut_tie(pair: Pair, fitted: FitResult) -> bool:
    """Whether their cut is allowed, and gains as much as ours."""
    assert pair.theirs.threshold
    threshold = pair.theirs.threshold.value
    cuts = Cuts(fitted.rows_as_grown(pair.ours), pair.ours.column)
    is_theirs = (cuts.below <= threshold) & (threshold < cuts.above)
    return bool((is_theirs & cuts.are_best).any())


def is_near_tie(pair: Pair, fitted: FitResult) -> bool:
    """Whether their node is an option that pruning only just passed over."""
    for decision, options in replay(fitted.unpruned, fitted.settings, pair.ours):
        if decision.number != pair.ours.number:
            continue
        taken = decision.estimates[decision.choice]
        for choice, option in enumerate(options):
            is_close = abs(decision.estimates[choice] - taken) <= 2 * MARGIN
            difference = node_difference(pair.theirs, option)
            if choice != decision.choice and is_close and SEVERITY[difference] < OTHER_TREE:
                return True
    return False
