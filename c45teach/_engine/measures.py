"""The formulas by which a test is scored.

`counts` is indexed [class] and `branches` is indexed [branch, class]. Either may have more
axes in front, so the same lines score one test or a million. `unknown` is the weight of the
rows whose value is unknown, and which are therefore in no branch.
"""

from collections.abc import Callable

import numpy as np

from c45teach._engine.column import Floats
from c45teach.settings import SCORE_TIE

TINY = 1e-300  # stands in for 0 under a division or a logarithm

Measure = Callable[[Floats], Floats]  # of class counts


def total(numbers: Floats) -> Floats:
    """The sum along the last axis: over the classes, or over the branches."""
    sums: Floats = np.add.reduce(numbers, axis=-1)
    return sums


def proportions(counts: Floats) -> Floats:
    """Each count as a fraction of their total."""
    return counts / np.maximum(total(counts), TINY)[..., np.newaxis]


def entropy(counts: Floats) -> Floats:
    """The sum over the classes of -p log2 p, where 0 log2 0 is 0."""
    p = proportions(counts)
    surprise = -np.log2(np.maximum(p, TINY))
    return total(p * surprise)


def gini(counts: Floats) -> Floats:
    """1 - the sum over the classes of p squared, in a form that gives 0 for no rows."""
    p = proportions(counts)
    return total(p * (1 - p))


def misclassification(counts: Floats) -> Floats:
    """1 - the largest p: the share of the rows that a leaf would get wrong. It is 0 for no rows."""
    return training_errors(counts) / np.maximum(total(counts), TINY)


def remaining_entropy(branches: Floats, impurity: Measure = entropy) -> Floats:
    """The mean entropy of the branches, each weighted by its share of the rows."""
    shares = proportions(total(branches))
    return total(shares * impurity(branches))


def known_fraction(branches: Floats, unknown: Floats) -> Floats:
    """The share of the rows whose value is known."""
    known = total(total(branches))
    return known / np.maximum(known + unknown, TINY)


def information_gain(branches: Floats, unknown: Floats, impurity: Measure = entropy) -> Floats:
    """The entropy that a test removes. Rows with an unknown value gain nothing."""
    before = impurity(branches.sum(axis=-2))
    after = remaining_entropy(branches, impurity)
    return known_fraction(branches, unknown) * np.maximum(before - after, 0)


def split_information(branches: Floats, unknown: Floats) -> Floats:
    """The entropy of the branch sizes, with the unknown rows as one more branch."""
    sizes = total(branches)
    return entropy(np.concatenate([sizes, unknown[..., np.newaxis]], axis=-1))


def gain_ratio(gain: Floats, split_info: Floats) -> Floats:
    """Gain per bit of split information; 0 for a test that divides nothing."""
    return np.where(split_info > SCORE_TIE, gain / np.maximum(split_info, SCORE_TIE), 0)


def cut_penalty(n_cuts: Floats, weight: Floats) -> Floats:
    """The bits it takes to say which cut was chosen, shared among the rows at the node."""
    return np.log2(np.maximum(n_cuts, 1)) / weight


def midpoint(low: Floats, high: Floats) -> Floats:
    """Halfway between two numbers. Each is halved first, so that the sum cannot overflow."""
    return low / 2 + high / 2


def training_errors(counts: Floats) -> Floats:
    """The rows that are not of the commonest class."""
    errors: Floats = counts.sum(axis=-1) - counts.max(axis=-1)
    return errors
