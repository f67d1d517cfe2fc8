"""Mark a chain of figures, so that rounding costs nothing and a slip costs once."""

import math
from collections.abc import Collection
from itertools import product
from typing import Literal, NamedTuple

from c45teach._checking.slips import SLIPS, Figures, reworked
from c45teach._engine.steps import Step, inputs
from c45teach.settings import SCORE_TIE

ROUNDING = 0.002  # what working to three decimals throughout can cost


def roundings(true: float) -> list[tuple[float, float]]:
    """The spans in which a typed figure is the true one, but for rounding."""
    down = round(true, 2)
    up = round(true + SCORE_TIE, 2)  # on paper a half rounds up
    return [(true - ROUNDING, true + ROUNDING), (down, down), (up, up)]


def rounds_to(true: float, typed: float) -> bool:
    """Whether the typed figure is the true one, but for rounding."""
    return any(low <= typed <= high for low, high in roundings(true))


class Mark(NamedTuple):
    """A figure that "follows" is right given the student's own earlier figures and slips."""

    verdict: Literal["right", "follows", "wrong"]
    slip: str = ""  # the name of the slip that explains a wrong figure, if one does


def mark(figures: Figures) -> dict[Step, Mark]:
    """The mark of each figure. They must come in the order of working."""
    marks: dict[Step, Mark] = {}
    for step in figures:
        marks[step] = mark_one(step, figures, marks.values())
    return marks


def mark_one(step: Step, figures: Figures, so_far: Collection[Mark]) -> Mark:
    """The mark of one figure, from a student who has had these marks so far."""
    typed = figures[step]
    if rounds_to(step.value, typed):
        return Mark("right")
    slips = tuple(old.slip for old in so_far if old.slip)
    none_or_all = {(), slips}
    habits = none_or_all | {(slip,) for slip in slips}
    if any(rounds_to(reworked(step, habit, figures), typed) for habit in habits):
        if all(old.verdict == "right" for old in so_far):
            return Mark("right")  # only rounding has carried it off
        return Mark("follows")

    names = where_a_slip_could_be(step, figures)
    by_distance = {math.inf: ""}  # of slips that are equally near, the first stays
    for slip, habit in product(SLIPS, none_or_all):
        if names.intersection(SLIPS[slip].steps):
            value = reworked(step, [slip, *habit], figures)
            if rounds_to(value, typed):
                by_distance.setdefault(round(abs(value - typed), 9), slip)
    return Mark("wrong", by_distance[min(by_distance)])


def where_a_slip_could_be(step: Step, figures: Figures) -> set[str]:
    """The names of a step and of those that lead to it, back to the student's own figures."""
    names = {step.name}
    for earlier in inputs(step.formula):
        if earlier not in figures:
            names |= where_a_slip_could_be(earlier, figures)
    return names
