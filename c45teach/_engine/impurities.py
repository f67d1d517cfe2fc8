"""Entropy, Gini and misclassification. Each scores counts, writes out its sum, and ranks cuts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from c45teach._engine.column import Floats
from c45teach._engine.measures import (
    TINY,
    Measure,
    entropy,
    gini,
    information_gain,
    misclassification,
    remaining_entropy,
)
from c45teach._engine.steps import Step, constant, share_step
from c45teach._i18n import N_
from c45teach._render.formulas import Formula, Term

Sides = tuple[np.ndarray, np.ndarray]  # the weight below each cut, and the weight above it


class Names(NamedTuple):
    """What an impurity's four figures are called. These are the names of their steps."""

    impurity: str
    before: str
    remaining: str
    gain: str

    @property
    def branch(self) -> str:
        return f"branch {self.impurity}"


@dataclass(frozen=True)
class Impurity:
    """A measure of how mixed the classes are."""

    of: Measure
    formula: Callable[[list[Step]], Term]  # from the proportions that are not 0
    rank_cuts: Callable[[Sides, Iterator[Sides]], Floats]  # known rows × gain + a constant
    names: Names
    unit: str = ""

    def remaining(self, branches: Floats) -> Floats:
        return remaining_entropy(branches, self.of)

    def gain(self, branches: Floats, unknown: Floats) -> Floats:
        return information_gain(branches, unknown, self.of)

    def step(self, counts: Floats, name: str = "", about: object = None, symbol: str = "p") -> Step:
        """The impurity of these counts, written out. Each share is `about` how many there are."""
        rows = counts.sum()
        shares = [share_step(symbol, n, rows, len(counts)) for n in counts.tolist() if n > 0]
        value = float(self.of(counts))
        return Step(name or self.names.impurity, value, self.formula(shares), about)


def n_log_n(n: np.ndarray, most: float) -> Floats:
    """n log2 n, for counts up to `most`. Integers are looked up, which is far faster."""
    if n.dtype.kind == "i":
        power_of_two = 1 << int(most).bit_length()
        return n_log_n_below(power_of_two).take(n)
    return np.asarray(n * np.log2(np.maximum(n, TINY)))


@cache
def n_log_n_below(limit: int) -> Floats:
    return n_log_n(np.arange(float(limit)), limit)


def rank_cuts_by_entropy(sizes: Sides, classes: Iterator[Sides]) -> Floats:
    """Minus the known rows times the remaining entropy, for each cut.

    Multiplied out, that is n log n of each class on each side, less that of each side.
    """
    below, above = sizes
    most = below.max()
    ranking = -n_log_n(below, most) - n_log_n(above, most)
    for sides in classes:
        for side in sides:
            ranking += n_log_n(side, most)
    return ranking


def entropy_formula(shares: list[Step]) -> Term:
    return Formula("-sum", tuple(p @ Formula("log2", (p,)) for p in shares))


ENTROPY = Impurity(
    entropy,
    entropy_formula,
    rank_cuts_by_entropy,
    Names(N_("entropy"), N_("entropy before"), N_("remaining entropy"), N_("gain")),
    unit=N_("bits"),
)


def rank_cuts_by_gini(sizes: Sides, classes: Iterator[Sides]) -> Floats:
    """The known rows times (1 − weighted Gini): each side's squared counts over its size.

    It overwrites the counts, because making new arrays would take much of the time.
    """
    below, above = sizes
    squares_below, squares_above = next(classes)
    squares_below *= squares_below
    squares_above *= squares_above
    for class_below, class_above in classes:
        squares_below += np.square(class_below, out=class_below)
        squares_above += np.square(class_above, out=class_above)
    with np.errstate(divide="ignore", invalid="ignore"):  # a cut with an empty side is not allowed
        ranking: Floats = squares_below / below
        ranking += squares_above / above
    return ranking


def gini_formula(shares: list[Step]) -> Term:
    squares = tuple(p ** constant(2) for p in shares)
    return constant(1) - Formula("sum", squares)


GINI = Impurity(
    gini,
    gini_formula,
    rank_cuts_by_gini,
    Names(N_("Gini"), N_("Gini before"), N_("weighted Gini"), N_("Gini gain")),
)


def rank_cuts_by_misclassification(sizes: Sides, classes: Iterator[Sides]) -> Floats:
    """The rows that a leaf on each side would get right."""
    below, above = next(classes)
    for class_below, class_above in classes:
        below = np.maximum(below, class_below)
        above = np.maximum(above, class_above)
    return np.asarray(below + above)


def misclassification_formula(shares: list[Step]) -> Term:
    largest = max(shares, key=lambda p: p.value, default=constant(1))
    return constant(1) - replace(largest, name="max p")


MISCLASSIFICATION = Impurity(
    misclassification,
    misclassification_formula,
    rank_cuts_by_misclassification,
    Names(
        N_("misclassification"),
        N_("misclassification before"),
        N_("weighted misclassification"),
        N_("misclassification gain"),
    ),
)
IMPURITIES = (ENTROPY, GINI, MISCLASSIFICATION)
