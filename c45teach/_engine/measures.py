"""Each formula: first as the learner computes it, and then as a person would write it.

`counts` is indexed [class] and `branches` is indexed [branch, class]. Either may have more
axes in front, so the same lines score one test or a million. `unknown` is the weight of the
rows whose value is unknown, and which are therefore in no branch.
"""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from c45teach._engine.table import Bools, Floats
from c45teach._i18n import N_
from c45teach._render.blocks import Formula, Term
from c45teach.settings import SCORE_TIE, WEIGHT_TIE, Settings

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


# Release 8 reads z off this table, so 0.25 gives 0.6925 where the normal curve gives 0.6745.
CONFIDENCES = (0, 0.001, 0.005, 0.01, 0.05, 0.10, 0.20, 0.40, 1)
DEVIATIONS = (4.0, 3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0)
ONE_ERROR = 0.9999  # or so near that it counts as one


def training_errors(counts: Floats) -> Floats:
    """The rows that are not of the commonest class."""
    errors: Floats = counts.sum(axis=-1) - counts.max(axis=-1)
    return errors


def limit_with_no_errors(n: Floats, confidence: float) -> Floats:
    """The error rate at which n right answers in a row have the probability `confidence`."""
    return 1 - confidence ** (1 / n)


def deviation(settings: Settings) -> float:
    """z: how many standard deviations above the observed error rate the limit lies."""
    if settings.j48:
        return -NormalDist().inv_cdf(settings.confidence)
    return float(np.interp(settings.confidence, CONFIDENCES, DEVIATIONS))


def nearly_all_wrong(n: Floats, e: Floats) -> Bools:
    """Where Wilson's formula no longer applies."""
    return e + 0.5 >= n - WEIGHT_TIE


def limit_with_errors(n: Floats, e: Floats, settings: Settings) -> Floats:
    """The upper Wilson score limit on the error rate, after e errors in n rows."""
    z = deviation(settings)
    f = np.minimum(e + 0.5, n)
    spread = np.sqrt(f * (1 - f / n) + z**2 / 4)
    wilson = (f + z**2 / 2 + z * spread) / (n + z**2)
    if settings.j48:
        return np.where(nearly_all_wrong(n, e), 1, wilson)
    rule_of_thumb = (e + 0.67 * (n - e)) / n
    return np.where(nearly_all_wrong(n, e), rule_of_thumb, wilson)


def upper_limit(n: Floats, e: Floats, settings: Settings) -> Floats:
    """The pessimistic error rate of a leaf with e errors in n rows."""
    n = np.maximum(n, 1e-100)
    with_none = limit_with_no_errors(n, settings.confidence)
    with_some = limit_with_errors(n, np.where(e < ONE_ERROR, 1, e), settings)
    between = with_none + e * (with_some - with_none)  # fractional rows can give 0 < e < 1
    with_any = np.where(e < ONE_ERROR, between, with_some)
    return np.where(e < WEIGHT_TIE, with_none, with_any)


def estimated_errors(counts: Floats, settings: Settings) -> Floats:
    """A leaf's rows times its pessimistic error rate."""
    n: Floats = counts.sum(axis=-1)
    return n * upper_limit(n, training_errors(counts), settings)


# Steps of arithmetic. A step's value comes from the functions above. Its formula can be worked
# again with rounded numbers, with a student's own figures, or with a slip in it.

OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "@": operator.mul,
    "/": lambda top, bottom: top / bottom if bottom else 0,
    "^": operator.pow,
    "log2": lambda x: math.log2(max(x, TINY)),
    "sqrt": lambda x: math.sqrt(max(x, 0)),
    "sum": lambda *terms: sum(terms),
    "-sum": lambda *terms: -sum(terms),
}


@dataclass(frozen=True, eq=False)
class Step(Term):
    name: str  # a code, such as "gain"
    value: float
    formula: Term | None = None  # None for a count, a constant or a number looked up
    about: Any = None  # one more fact, such as the place of its branch

    def chain(self) -> list["Step"]:
        """All the steps that lead to this one, each after its inputs, and last of all itself."""
        return [*self._earlier, self]

    @cached_property
    def _earlier(self) -> list["Step"]:
        steps = [step for given in inputs(self.formula) for step in given.chain()]
        return list(dict.fromkeys(steps))

    def __getitem__(self, name: str) -> "Step":
        """The first step of that name in its chain."""
        return next(step for step in self.chain() if step.name == name)


def inputs(term: Term | None) -> Iterator[Step]:
    """The steps that stand in a formula."""
    if isinstance(term, Formula):
        for operand in term.operands:
            yield from inputs(operand)
    elif isinstance(term, Step):
        yield term


def evaluate(term: Any, value_of: Callable[[Step], float]) -> float:
    """What a formula comes to, with value_of(step) for each step in it."""
    if isinstance(term, Formula):
        operands = [evaluate(operand, value_of) for operand in term.operands]
        return OPERATIONS[term.operator](*operands)
    return value_of(term)


def constant(number: float) -> Step:
    return Step("constant", number)


def share_step(name: str, part: float, whole: float, about: object = None) -> Step:
    return Step(name, part / whole, Step("rows", part) / Step("rows", whole), about)


# Impurities. Each can score counts, write out its sum, and rank a column's cuts quickly.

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
    other_names: Names  # what else a student may type, with | between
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
    Names(N_("entropy|"), N_("entropy before|"), N_("remaining entropy|"), N_("gain|")),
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
    Names(
        N_("Gini impurity|Gini index"),
        N_("Gini impurity before|Gini index before"),
        N_("Gini index|remaining Gini|Gini after"),
        N_("gain|reduction in Gini"),
    ),
)


def rank_cuts_by_misclassification(sizes: Sides, classes: Iterator[Sides]) -> Floats:
    """The rows that a leaf on each side would get right."""
    below, above = sizes
    most_below = np.zeros_like(below)
    most_above = np.zeros_like(above)
    for class_below, class_above in classes:
        most_below = np.maximum(most_below, class_below)
        most_above = np.maximum(most_above, class_above)
    return np.asarray(most_below + most_above, float)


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
    Names(
        N_("error|error rate|misclassification error|classification error"),
        N_("error before|error rate before"),
        N_("weighted error|remaining error|error after"),
        N_("gain|error gain|reduction in error"),
    ),
)
IMPURITIES = (ENTROPY, GINI, MISCLASSIFICATION)


@dataclass(frozen=True)
class Split:
    """One test's counts."""

    attribute: object
    values: list[object]  # of the branches; or, if `is_cut`, the one threshold
    is_cut: bool
    classes: list[object]
    branches: Floats  # [branch, class]
    unknown: Floats
    impurity: Impurity = ENTROPY

    @property
    def gain(self) -> float:
        return float(self.impurity.gain(self.branches, self.unknown))

    @property
    def split_info(self) -> float:
        return float(split_information(self.branches, self.unknown))

    @property
    def ratio(self) -> float:
        return float(gain_ratio(np.array(self.gain), np.array(self.split_info)))


entropy_step = ENTROPY.step


def remaining_step(split: Split) -> Step:
    """The sum of share × impurity over the branches that have rows."""
    impurity = split.impurity
    known = float(split.branches.sum())
    terms = []
    for place, counts in enumerate(split.branches):
        if counts.any():
            share = share_step("share", counts.sum(), known)
            terms.append(share * impurity.step(counts, impurity.names.branch, place))
    remaining = float(impurity.remaining(split.branches))
    return Step(impurity.names.remaining, remaining, Formula("sum", tuple(terms)))


def gain_step(split: Split, whole: Step | None = None) -> Step:
    """A test's gain. With no unknown values it starts from `whole`, the node's own impurity."""
    names = split.impurity.names
    if whole is None or split.unknown:
        before = split.impurity.step(split.branches.sum(axis=0), names.before, about=whole)
    else:
        before = whole
    formula = before - remaining_step(split)
    if split.unknown:
        known = float(split.branches.sum())
        formula = share_step("known fraction", known, known + float(split.unknown)) * formula
    return Step(names.gain, split.gain, formula)


def split_information_step(split: Split) -> Step:
    """The entropy of the branch sizes. It is `about` the sizes without the unknown rows."""
    sizes = split.branches.sum(axis=1)
    with_unknown = np.append(sizes, split.unknown)
    return entropy_step(with_unknown, "split information", tuple(sizes), symbol="share")


def ratio_step(split: Split, gain: Step | None = None) -> Step:
    """A test's gain ratio, from its own gain unless another is given."""
    gain = gain or gain_step(split)
    divisor = split_information_step(split)
    ratio = gain_ratio(np.array(gain.value), np.array(divisor.value))
    return Step("gain ratio", float(ratio), gain / divisor)


def penalty_step(allowed: Bools, rows: float) -> Step:
    """The penalty for the cuts that are allowed. Their count is `about` that of all the cuts."""
    cuts = Step("cuts", int(allowed.sum()), about=len(allowed))
    penalty = cut_penalty(np.array(cuts.value), np.array(rows))
    return Step("penalty", float(penalty), Formula("log2", (cuts,)) / Step("rows", rows))


def mean_step(name: str, steps: Sequence[Step]) -> Step:
    formula = Formula("sum", tuple(steps)) / constant(len(steps))
    return Step(name, evaluate(formula, lambda step: step.value), formula)


def limit_step(rows: float, errors: float, settings: Settings, name: str = "upper limit") -> Step:
    """The upper limit on a leaf's error rate, by whichever formula applies."""
    n = Step("n", rows)
    e = Step("e", errors)
    one = constant(1)
    if errors < WEIGHT_TIE:
        formula = one - Step("confidence", settings.confidence) ** (one / n)
    elif errors < ONE_ERROR:
        low = limit_step(rows, 0, settings, "limit at 0")
        high = limit_step(rows, 1, settings, "limit at 1")
        formula = low + e * (high - low)
    elif not nearly_all_wrong(np.array(rows), np.array(errors)):
        count = one if name == "limit at 1" else e  # there, e is the leaf's own fraction
        f = Step("f", errors + 0.5, count + constant(0.5))
        z = Step("z", deviation(settings), about=settings)
        square = z ** constant(2)
        spread = Formula("sqrt", (f @ (one - f / n) + square / constant(4),))
        formula = (f + square / constant(2) + z @ spread) / (n + square)
    elif settings.j48:
        formula = n / n
    else:
        formula = (e + constant(0.67) * (n - e)) / n
    limit = upper_limit(np.array(rows), np.array(errors), settings)
    return Step(name, float(limit), formula)


def estimate_step(rows: float, errors: float, settings: Settings) -> Step:
    """A leaf's rows times its upper limit."""
    limit = limit_step(rows, errors, settings)
    return Step("estimated errors", rows * limit.value, Step("n", rows) * limit)


def leaf_estimate_step(counts: Floats, settings: Settings) -> Step:
    """The estimated errors of a leaf with these class counts."""
    return estimate_step(float(counts.sum()), float(training_errors(counts)), settings)
