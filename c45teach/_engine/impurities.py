"""Entropy, Gini and misclassification. Each scores counts, writes out its sum, and ranks cuts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import NamedTuple

import numpy as np

from c45teach._engine.column import Floats
from c45teach._engine.measures import TINY, Measure, entropy, gini, misclassification
from c45teach._engine.steps import Step, constant, share_step
from c45teach._i18n import N_
from c45teach._render.formulas import Formula, Term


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
    """A measure of how mixed the classes are.

    `purity` is a quick way to rank cuts. Added over a cut's two sides, it is the known rows times
    the gain, plus a constant.
    """

    of: Measure
    formula: Callable[[list[Step]], Term]  # from the proportions that are not 0
    purity: Callable[[Floats, Iterator[Floats]], Floats]  # from each side's size and class counts
    names: Names
    unit: str = ""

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


def entropy_purity(size: Floats, classes: Iterator[Floats]) -> Floats:
    """Minus the rows times their entropy: n log n of each class, less that of all the rows."""
    most = size.max()
    purity = -n_log_n(size, most)
    for count in classes:
        purity += n_log_n(count, most)
    return purity


def entropy_formula(shares: list[Step]) -> Term:
    return Formula("-sum", tuple(p @ Formula("log2", (p,)) for p in shares))


ENTROPY = Impurity(
    entropy,
    entropy_formula,
    entropy_purity,
    Names(N_("entropy"), N_("entropy before"), N_("remaining entropy"), N_("gain")),
    unit=N_("bits"),
)


def gini_purity(size: Floats, classes: Iterator[Floats]) -> Floats:
    """The rows times (1 − their Gini): the squared counts over the size.

    It overwrites the counts, because making new arrays would take much of the time.
    """
    squares = next(classes)
    squares *= squares
    for count in classes:
        squares += np.square(count, out=count)
    with np.errstate(divide="ignore", invalid="ignore"):  # a cut with an empty side is not allowed
        return squares / size


def gini_formula(shares: list[Step]) -> Term:
    squares = tuple(p ** constant(2) for p in shares)
    return constant(1) - Formula("sum", squares)


GINI = Impurity(
    gini,
    gini_formula,
    gini_purity,
    Names(N_("Gini"), N_("Gini before"), N_("weighted Gini"), N_("Gini gain")),
)


def misclassification_purity(size: Floats, classes: Iterator[Floats]) -> Floats:
    """The rows that a leaf would get right."""
    return reduce(np.maximum, classes)


def misclassification_formula(shares: list[Step]) -> Term:
    largest = max(shares, key=lambda p: p.value, default=constant(1))
    return constant(1) - replace(largest, name="max p")


MISCLASSIFICATION = Impurity(
    misclassification,
    misclassification_formula,
    misclassification_purity,
    Names(
        N_("misclassification"),
        N_("misclassification before"),
        N_("weighted misclassification"),
        N_("misclassification gain"),
    ),
)
IMPURITIES = (ENTROPY, GINI, MISCLASSIFICATION)
