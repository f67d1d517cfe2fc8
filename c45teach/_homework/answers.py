"""What a sheet's figures decide: the right choices, and the text that belongs in each box."""

from collections.abc import Sequence

from c45teach._homework.boxes import CHOICES, CUTS
from c45teach._homework.days import ATTRIBUTES, Days, midpoint
from c45teach._words import decimals

ByBox = dict[str, float]


def scores_for(choice: str, figures: ByBox) -> dict[str, float]:
    """The figure by which each option of a choice is judged."""
    measure, options = CHOICES[choice]
    return {option: figures[f"{measure} {option}"] for option in options}


def winners(choice: str, figures: ByBox) -> list[str]:
    """The options that these figures make right. There is more than one only in a tie."""
    scores = scores_for(choice, figures)
    if choice == "root":
        for name in ATTRIBUTES:
            if figures[f"gain {name}"] < figures["average gain"]:
                del scores[name]
    return [option for option in scores if scores[option] == max(scores.values())]


def answers_from(figures: ByBox, days: Days, order: Sequence[int]) -> dict[str, str]:
    """What belongs in each marked box, with the thresholds taken in this order."""
    answers = {box: decimals(figures[box]) for box in figures}
    answers |= {choice: winners(choice, figures)[0] for choice in CHOICES}
    best = order[CUTS.index(answers["best cut"])]
    return answers | {"best cut": str(best), "midpoint": f"{midpoint(days, best):g}"}
