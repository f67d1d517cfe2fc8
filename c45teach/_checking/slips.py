"""The usual slips in arithmetic, and what each makes of a step."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from c45teach._engine.impurities import ENTROPY, GINI, IMPURITIES, MISCLASSIFICATION, Impurity
from c45teach._engine.steps import Step, constant, evaluate, inputs
from c45teach._engine.working import entropy_step
from c45teach._i18n import N_, _
from c45teach._render.formulas import Formula, Term
from c45teach._words import BRANCH_TERMS, terms_of
from c45teach.settings import SCORE_TIE

BEFORE = [impurity.names.before for impurity in IMPURITIES]
STARTS = [*BEFORE, *BRANCH_TERMS.values()]  # a gain starts from the known rows, or from all
REMAINING = [impurity.names.remaining for impurity in IMPURITIES]
GAINS = [impurity.names.gain for impurity in IMPURITIES]

Figures = Mapping[Step, float]  # what a student wrote for some steps


class Slip(NamedTuple):
    """A usual mistake: some steps are worked by another formula."""

    steps: Collection[str]
    formula: Callable[[Step], Term]
    sentence: str


def sums_of(impurity: Impurity) -> list[str]:
    """The names of the steps that work out this impurity from counts."""
    return [impurity.names.impurity, impurity.names.before, impurity.names.branch]


def among(step: Step, names: Collection[str]) -> tuple[Step, ...]:
    """Those steps of its working that have one of these names."""
    return tuple(earlier for earlier in step.chain() if earlier.name in names)


def impurity_of(step: Step) -> Impurity:
    """The impurity that a step rests on."""
    return next((found for found in IMPURITIES if among(step, sums_of(found))), ENTROPY)


def plain_sum(remaining: Step) -> Formula:
    return Formula("sum", among(remaining, BRANCH_TERMS))


def numerator(ratio: Step) -> Step:
    """The gain or, after a penalty, the net gain."""
    return next(inputs(ratio.formula))


ENTROPIES = [*sums_of(ENTROPY), "split information"]
IN_BITS = [*ENTROPIES, "penalty"]
SLIPS = {
    "natural log": Slip(
        IN_BITS,
        lambda bits: constant(math.log(2)) * bits.formula,
        N_("You used natural logarithms (ln). Use base 2."),
    ),
    "log 10": Slip(
        IN_BITS,
        lambda bits: constant(math.log10(2)) * bits.formula,
        N_("You used base-10 logarithms. Use base 2."),
    ),
    "log classes": Slip(
        sums_of(ENTROPY),
        lambda bits: constant(1) / Formula("log2", (constant(bits["p"].about),)) * bits.formula,
        N_("You took the number of classes as the base of the logarithms. Use base 2."),
    ),
    "sign": Slip(
        ENTROPIES,
        lambda bits: constant(-1) * bits.formula,
        N_("The sign is wrong: each log2 p is negative, so the formula starts with a minus."),
    ),
    "no 1 minus": Slip(
        sums_of(GINI) + sums_of(MISCLASSIFICATION),
        lambda impurity: constant(1) - impurity.formula,
        N_("You left out the “1 −” at the start, so you measured how pure the rows are."),
    ),
    "no squares": Slip(
        sums_of(GINI),
        lambda gini: constant(1) - Formula("sum", among(gini, ["p"])),
        N_("Square each proportion before you add them. Unsquared, they always add up to 1."),
    ),
    "all rows": Slip(
        BEFORE,
        lambda before: before.about or constant(before.value),
        N_("You took the {impurity} of all the rows. Start from the rows whose value is known."),
    ),
    "plain mean": Slip(
        REMAINING,
        lambda remaining: plain_sum(remaining) / constant(len(among(remaining, BRANCH_TERMS))),
        N_("You took a plain mean of the branches. Weight each by its share of the rows."),
    ),
    "no weights": Slip(
        REMAINING,
        plain_sum,
        N_("You added the branches with no weights. Weight each by its share of the rows."),
    ),
    "not subtracted": Slip(
        GAINS,
        lambda gain: among(gain, REMAINING)[0],
        N_("That is the {remaining}. Subtract it from the {before} to get the {gain}."),
    ),
    "no known fraction": Slip(
        GAINS,
        lambda gain: among(gain, STARTS)[0] - among(gain, REMAINING)[0],
        N_("That is the {gain} on the known rows. Multiply it by the known fraction."),
    ),
    "no unknown branch": Slip(
        ["split information"],
        lambda split: entropy_step(np.array(split.about)),
        N_("In split information, the unknown rows count as one more branch."),
    ),
    "every cut": Slip(
        ["cuts"],
        lambda cuts: constant(cuts.about),
        N_("You counted every cut. Count only the allowed ones."),
    ),
    "no penalty": Slip(
        ["net gain"],
        lambda net: net["gain"],
        N_("You left out the penalty. Take it off the gain first."),
    ),
    "not divided": Slip(
        ["gain ratio"],
        numerator,
        N_("That is the gain. Divide it by the split information."),
    ),
    "class entropy": Slip(
        ["gain ratio"],
        lambda ratio: numerator(ratio) / among(ratio, STARTS)[0],
        N_("You divided by the entropy of the class. Divide by that of the branch sizes."),
    ),
    "divisor": Slip(
        ["gain ratio"],
        lambda ratio: ratio["split information"],
        N_("That is the split information. The ratio is the gain divided by it."),
    ),
    "upside down": Slip(
        ["gain ratio"],
        lambda ratio: ratio["split information"] / numerator(ratio),
        N_("That is upside down: the gain goes on top."),
    ),
    "not shared": Slip(
        ["penalty"],
        lambda penalty: Formula("log2", (penalty["cuts"],)),
        N_("Divide by the number of rows at the node."),
    ),
    "no half": Slip(
        ["f"],
        lambda f: constant(f.value - 0.5),
        N_("You left out the 0.5 that Release 8 adds to the errors. Some books do too."),
    ),
    "not multiplied": Slip(
        ["estimated errors"],
        lambda errors: errors["upper limit"],
        N_("That is the limit on the error rate. Multiply it by the rows."),
    ),
}


def diagnosis(slip: str, impurity: Impurity = ENTROPY) -> str:
    """What a student is told about this slip."""
    return _(SLIPS[slip].sentence, **terms_of(impurity))


def reworked(step: Step, slips: Sequence[str], figures: Figures) -> float:
    """A step worked again with these slips, and from these figures for any earlier steps."""

    def value_of(earlier: Step) -> float:
        if earlier in figures:
            return figures[earlier]
        return reworked(earlier, slips, figures)

    for slip in slips:
        if step.name in SLIPS[slip].steps:
            return evaluate(SLIPS[slip].formula(step), value_of)
    if step.formula is None:
        return step.value
    return evaluate(step.formula, value_of)


def wrong_values(step: Step, figures: Figures) -> dict[float, str]:
    """What each slip makes of this step, with its diagnosis. Of two that agree, the first stays.

    A student may go on from their earlier figures, or work this one again from the start.
    """
    right = [reworked(step, [], figures), reworked(step, [], {})]
    found: dict[float, str] = {}
    for earlier, slip in product([figures, {}], SLIPS):
        value = reworked(step, [slip], earlier)
        if all(abs(value - other) > SCORE_TIE for other in [*right, *found]):
            found[value] = diagnosis(slip, impurity_of(step))
    return found
