"""The working of one sheet, and the answers that it leads to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from c45teach._engine.column import Column, Floats
from c45teach._engine.measures import midpoint
from c45teach._engine.steps import Step, inputs
from c45teach._engine.working import entropy_step, gain_step, mean_step, ratio_step
from c45teach._homework.boxes import CHOICES, CUTS
from c45teach._homework.days import ATTRIBUTES, CATEGORICAL, ID, NUMERIC, TARGET, Days, thresholds
from c45teach._io.counts import split_of
from c45teach._words import decimals


def scores_for(choice: str, figures: Mapping[str, float]) -> dict[str, float]:
    """The figure by which each option of a choice is judged."""
    measure, options = CHOICES[choice]
    return {option: figures[f"{measure} {option}"] for option in options}


def winners(choice: str, figures: Mapping[str, float]) -> list[str]:
    """The options that these figures make right. There is more than one only in a tie."""
    scores = scores_for(choice, figures)
    if choice == "root":
        for name in ATTRIBUTES:
            if figures[f"gain {name}"] < figures["average gain"]:
                del scores[name]
    return [option for option in scores if scores[option] == max(scores.values())]


class Working:
    """The step behind each figure of a sheet. The key shows it, and the marks come from it.

    A student may take the thresholds in another `order`, and have other `counts` for some tests.
    """

    def __init__(
        self, days: Days, order: Sequence[int] = (), counts: Iterable[tuple[str, Floats]] = ()
    ) -> None:
        self.days = days
        self.below = dict(zip(CUTS, order or thresholds(days), strict=True))
        self.columns = {name: Column.of(name, cells) for name, cells in days.items()}
        labels = self.columns[TARGET]
        self.splits = {name: split_of(self.columns[name], labels) for name in CATEGORICAL}
        for cut, threshold in self.below.items():
            self.splits[cut] = split_of(self.columns[NUMERIC], labels, threshold)
        for name, branches in counts:
            self.splits[name] = replace(self.splits[name], branches=branches)
        self.entropy = entropy_step(self.splits[ID].branches.sum(axis=0), "entropy before")
        self.gains = {name: gain_step(split, self.entropy) for name, split in self.splits.items()}
        self.best_cut = max(CUTS, key=lambda cut: self.gains[cut].value)
        self.splits[NUMERIC] = self.splits[self.best_cut]
        self.steps = self.steps_with(self.best_cut)
        self.figures = {box: step.value for box, step in self.steps.items()}

    def steps_with(self, cut: str) -> dict[str, Step]:
        """Each box's step, in the order of working, with `cut` taken as the best."""
        steps = {"entropy": self.entropy}
        for name, gain in self.gains.items():
            steps[f"remaining entropy {name}"] = list(inputs(gain.formula))[-1]
            steps[f"gain {name}"] = gain
        steps["gain Temperature"] = replace(self.gains[cut], formula=self.gains[cut])
        splits = self.splits | {NUMERIC: self.splits[cut]}
        for name in ATTRIBUTES:
            ratio = ratio_step(splits[name], steps[f"gain {name}"])
            steps[f"split information {name}"] = list(inputs(ratio.formula))[-1]
            steps[f"gain ratio {name}"] = ratio
        gains = [steps[f"gain {name}"] for name in ATTRIBUTES]
        steps["average gain"] = mean_step("average gain", gains)
        return steps

    def midpoint(self, cut: str) -> float:
        """The temperature halfway across a cut."""
        above = min(value for value in self.days[NUMERIC] if value > self.below[cut])
        return float(midpoint(np.array(self.below[cut]), np.array(above)))

    def answers(self) -> dict[str, str]:
        """What belongs in each marked box."""
        answers = {box: decimals(value) for box, value in self.figures.items()}
        answers |= {choice: winners(choice, self.figures)[0] for choice in CHOICES}
        answers["best cut"] = str(self.below[self.best_cut])
        answers["midpoint"] = f"{self.midpoint(self.best_cut):g}"
        return answers
