"""A sheet worked step by step, and its right answers. The key and the marks come from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from c45teach._engine.column import Column, Floats
from c45teach._engine.steps import inputs
from c45teach._engine.working import entropy_step, gain_step, mean_step, ratio_step
from c45teach._homework.boxes import CHOICES, CUTS
from c45teach._homework.days import ATTRIBUTES, CATEGORICAL, ID, NUMERIC, TARGET, Days
from c45teach._io.counts import split_of
from c45teach._words import decimals


def scores_for(choice: str, figures: dict[str, float]) -> dict[str, float]:
    """The figure by which each option of a choice is judged."""
    measure, options = CHOICES[choice]
    return {option: figures[f"{measure} {option}"] for option in options}


def winners(choice: str, figures: dict[str, float]) -> list[str]:
    """The options that these figures make right. There is more than one only in a tie."""
    scores = scores_for(choice, figures)
    if choice == "root":
        for name in ATTRIBUTES:
            if figures[f"gain {name}"] < figures["average gain"]:
                del scores[name]
    return [option for option in scores if scores[option] == max(scores.values())]


class Working:
    """Each box's step, in the order of working, with the thresholds taken in this `order`.

    A student may take another `cut` for the best, and have other `counts` for some tests.
    """

    def __init__(
        self,
        days: Days,
        order: Sequence[int],
        cut: str | None = None,
        counts: Iterable[tuple[str, Floats]] = (),
    ) -> None:
        self.columns = {name: Column.of(name, cells) for name, cells in days.items()}
        labels = self.columns[TARGET]
        splits = {name: split_of(self.columns[name], labels) for name in CATEGORICAL}
        for name, threshold in zip(CUTS, order, strict=True):
            splits[name] = split_of(self.columns[NUMERIC], labels, threshold)
        for name, branches in counts:
            splits[name] = replace(splits[name], branches=branches)

        self.class_counts = splits[ID].branches.sum(axis=0)
        entropy = entropy_step(self.class_counts, "entropy before")
        steps = {"entropy": entropy}
        gains = {name: gain_step(split, entropy) for name, split in splits.items()}
        for name, gain in gains.items():
            steps[f"remaining entropy {name}"] = list(inputs(gain.formula))[-1]
            steps[f"gain {name}"] = gain

        cut = cut or max(CUTS, key=lambda name: gains[name].value)
        splits[NUMERIC] = splits[cut]
        gains[NUMERIC] = replace(gains[cut], formula=gains[cut])
        steps["gain Temperature"] = gains[NUMERIC]
        for name in ATTRIBUTES:
            ratio = ratio_step(splits[name], gains[name])
            steps[f"split information {name}"] = list(inputs(ratio.formula))[-1]
            steps[f"gain ratio {name}"] = ratio
        steps["average gain"] = mean_step("average gain", [gains[name] for name in ATTRIBUTES])

        self.splits = splits
        self.steps = steps
        self.figures = {box: step.value for box, step in steps.items()}
        self.best_cut = cut
        self.threshold = order[CUTS.index(cut)]
        above = min(value for value in days[NUMERIC] if value > self.threshold)
        self.midpoint = (self.threshold + above) / 2

    def answers(self) -> dict[str, str]:
        """What belongs in each marked box."""
        answers = {box: decimals(figure) for box, figure in self.figures.items()}
        answers |= {choice: winners(choice, self.figures)[0] for choice in CHOICES}
        return answers | {"best cut": str(self.threshold), "midpoint": f"{self.midpoint:g}"}
