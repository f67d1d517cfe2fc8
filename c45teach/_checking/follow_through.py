"""Mark a chain of figures, so that rounding costs nothing and a slip costs once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class Mark:
    """A figure that "follows" is right given the student's own earlier figures and slips."""

    verdict: Literal["right", "follows", "wrong"]
    slip: str = ""  # the name of the slip that explains a wrong figure, if one does


def mark(figures: Figures) -> dict[Step, Mark]:
    """The mark of each figure. They must come in the order of working."""
    marks: dict[Step, Mark] = {}
    slips: list[str] = []
    for step in figures:
        found = mark_one(step, figures, slips)
        if found.verdict == "follows" and all(old.verdict == "right" for old in marks.values()):
            found = Mark("right")  # only rounding has carried it off
        if found.slip:
            slips.append(found.slip)
        marks[step] = found
    return marks


def mark_one(step: Step, figures: Figures, slips: Sequence[str]) -> Mark:
    """The mark of one figure, from a student who has made these slips so far."""
    typed = figures[step]
    if rounds_to(step.value, typed):
        return Mark("right")
    none_or_all = {(), tuple(slips)}
    habits = none_or_all | {(slip,) for slip in slips}
    if any(rounds_to(reworked(step, habit, figures), typed) for habit in habits):
        return Mark("follows")

    names = where_a_slip_could_be(step, figures)
    misses = []
    for slip in SLIPS:
        if names.intersection(SLIPS[slip].steps):
            values = [reworked(step, [slip, *habit], figures) for habit in none_or_all]
            misses += [(slip, abs(value - typed)) for value in values if rounds_to(value, typed)]
    if not misses:
        return Mark("wrong")
    nearest = min(misses, key=lambda miss: round(miss[1], 9))
    return Mark("wrong", nearest[0])


def where_a_slip_could_be(step: Step, figures: Figures) -> set[str]:
    """The names of a step and of those that lead to it, back to the student's own figures."""
    names = {step.name}
    for earlier in inputs(step.formula):
        if earlier not in figures:
            names |= where_a_slip_could_be(earlier, figures)
    return names
