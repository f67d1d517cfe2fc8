"""A student's worksheet: its table of days, its boxes, and the working that fills them.

Sheets already handed out depend on every constant, every byte drawn and every box's name here:
change none. The bytes come from SHAKE-256, because library generators may change between versions.
"""

import hashlib
import itertools
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from c45teach._engine.column import Bools, Column, Floats, Ints
from c45teach._engine.measures import (
    entropy,
    gain_ratio,
    information_gain,
    midpoint,
    split_information,
)
from c45teach._engine.steps import Step, inputs
from c45teach._engine.working import entropy_step, gain_step, mean_step, ratio_step
from c45teach._i18n import N_, _
from c45teach._io.counts import split_of
from c45teach._words import decimals, term

Days = dict[str, list[Any]]  # each column's cells

ID = "Day"
NUMERIC = "Temperature"
TARGET = "PlayGolf"
VALUES = {
    "Outlook": ("Sunny", "Rainy", "Overcast", "Foggy"),
    "Wind": ("Calm", "Gusty", "Breezy", "Stormy"),
    "Ground": ("Dry", "Wet", "Damp", "Frozen"),
}
CATEGORICAL = [ID, *VALUES]
ATTRIBUTES = [*VALUES, NUMERIC]
N_DAYS = 14
N_TEMPERATURES = 7
N_TRIES = 256
CLEAR_LEAD = 0.02  # working to three decimals moves no score by half as much


# The table


def random_bytes(seed: str, student_id: str, purpose: object, *shape: int) -> Ints:
    """An array of numbers from 0 to 255 that depends only on the arguments."""
    stream = hashlib.shake_256(json.dumps([seed, student_id, purpose]).encode())
    drawn = np.frombuffer(stream.digest(math.prod(shape)), np.uint8)
    return drawn.astype(np.intp).reshape(shape)


def has_clear_winner(scores: Floats) -> Bools:
    """Whether the highest score of each try leads by CLEAR_LEAD."""
    ordered = np.sort(scores)
    return ordered[:, -1] - ordered[:, -2] >= CLEAR_LEAD


def suitable_tries(columns: Ints, sizes: list[int], labels: Ints, root: int) -> Ints:
    """The tries that hold the course's traps. `columns` is [try, attribute, day]."""
    shape = (N_TRIES, len(ATTRIBUTES), N_TEMPERATURES, 2)  # [try, attribute, value, class]
    tries, attributes = np.indices((N_TRIES, len(ATTRIBUTES), 1), sparse=True)[:2]
    cells = np.ravel_multi_index((tries, attributes, columns, labels[:, np.newaxis]), shape)
    counts = np.bincount(cells.ravel(), minlength=math.prod(shape)).reshape(shape)

    # Everyone has equal work, and no day is alone in its branch. Most tries fail here, cheaply.
    n_days = counts[:, :-1, :, 0] + counts[:, :-1, :, 1]
    fair = ((n_days >= 2).sum(axis=-1) == sizes).all(axis=1)
    fair &= np.isin(labels.sum(axis=1), (5, 6, 8, 9))
    branches = counts[fair].astype(float)

    below = branches[:, -1].cumsum(axis=1)
    totals = below[:, -1:]
    cuts = np.stack([below, totals - below], axis=2)[:, :-1]
    cut_gains = information_gain(cuts, np.zeros(cuts.shape[:2]))
    branches = branches[:, :, : max(sizes)]
    branches[:, -1] = 0
    branches[:, -1, :2] = cuts[np.arange(len(cuts)), cut_gains.argmax(axis=1)]

    unknown = np.zeros(branches.shape[:2])
    gains = information_gain(branches, unknown)
    ratios = gain_ratio(gains, split_information(branches, unknown))
    above_average = gains - gains.mean(axis=1, keepdims=True)
    conditions = [
        *map(has_clear_winner, [cut_gains, gains, ratios]),
        entropy(totals[:, 0]) - gains.max(axis=1) >= CLEAR_LEAD,  # the ID column wins on gain
        ratios.argmax(axis=1) == root,
        gains.argmax(axis=1) != root,
        above_average[:, root] > 0,
        (abs(above_average) >= CLEAR_LEAD / 2).all(axis=1),
    ]
    return np.flatnonzero(fair)[np.all(conditions, axis=0)]


@cache
def make_days(seed: str, student_id: str) -> Days:
    """The same table, on any machine, for the same seed and identifier."""
    plan = random_bytes(seed, student_id, "plan", 3 + N_TEMPERATURES)
    root, order, coldest = plan[:3]
    root %= len(ATTRIBUTES)
    temperatures = 55 + coldest % 8 + np.cumsum(2 + plan[3:] % 4)
    # A root with the most values could hardly lose on gain and yet win on gain ratio.
    orders = [each for each in itertools.permutations((2, 3, 4)) if each[root : root + 1] != (4,)]
    sizes = list(orders[order % len(orders)])

    for attempt in itertools.count():
        drawn = random_bytes(seed, student_id, attempt, N_TRIES, len(ATTRIBUTES) + 1, N_DAYS)
        columns = drawn[:, :-1]
        columns[:, -1] = columns[:, -1].argsort(kind="stable")  # so each temperature has two days
        columns %= np.array([*sizes, N_TEMPERATURES])[:, np.newaxis]
        labels = drawn[:, -1] % 2
        suitable = suitable_tries(columns, sizes, labels, root)
        if len(suitable):
            break

    values: dict[str, Any] = {**VALUES, NUMERIC: temperatures, TARGET: ("No", "Yes")}
    codes = [*columns[suitable[0]], labels[suitable[0]]]
    days = {ID: [f"D{day:02}" for day in range(1, N_DAYS + 1)]}
    for name, column in zip(values, codes, strict=True):
        days[name] = np.take(values[name], column).tolist()
    return days


def day_rows(days: Days) -> list[list[str]]:
    """The table's cells as text, row by row."""
    return [list(map(str, day)) for day in zip(*days.values(), strict=True)]


def days_text(days: Days) -> str:
    """The table's cells, row by row, with spaces between."""
    return " ".join(itertools.chain(*day_rows(days)))


def fingerprint(days: Days) -> str:
    """A code that tells tables apart. The t keeps it text in a spreadsheet."""
    return "t" + hashlib.sha256(days_text(days).encode()).hexdigest()[:12]


# The boxes, whose names head the file that a student hands in

FORMAT = "c45teach answers 1"
CUTS = [f"cut {n}" for n in range(1, N_TEMPERATURES)]


def boxes_for(columns: list[str], *measures: str) -> list[str]:
    """The names of a grid of boxes, such as "gain Wind", row by row."""
    return [f"{measure} {column}" for measure in measures for column in columns]


COUNTS = boxes_for(CUTS, "counts below", "counts above")
BOXES = [  # as they stand on the page, a question to a line
    *["Yes", "No", "entropy"],
    *boxes_for(CATEGORICAL, "remaining entropy", "gain"),
    *[*CUTS, *COUNTS, *boxes_for(CUTS, "remaining entropy", "gain"), "best cut", "midpoint"],
    *["highest gain", "why"],
    *boxes_for(ATTRIBUTES, "gain", "split information", "gain ratio"),
    *["highest gain without Day", "average gain", "root"],
]
UNMARKED = ["Yes", "No", *CUTS, *COUNTS, "why"]
MARKED = [box for box in dict.fromkeys(BOXES) if box not in UNMARKED]
ANSWER_COLUMNS = [  # of keys/answers.csv
    *["entropy", "best cut", "midpoint", "gain Day"],
    *boxes_for(ATTRIBUTES, "gain", "split information", "gain ratio"),
    *["highest gain", "highest gain without Day", "average gain", "root"],
]
CHOICES = {  # the measure that decides each choice, and its options
    "best cut": ("gain", CUTS),
    "highest gain": ("gain", [ID, *ATTRIBUTES]),
    "highest gain without Day": ("gain", ATTRIBUTES),
    "root": ("gain ratio", ATTRIBUTES),
}
CAPTIONS = {
    "best cut": N_("best cut"),
    "midpoint": N_("midpoint"),
    "highest gain": N_("highest gain"),
    "highest gain without Day": N_("highest gain of the four"),
    "root": N_("root"),
    "why": N_("why"),
    "counts below": N_("counts below"),
    "counts above": N_("counts above"),
}


def caption(box: str) -> str:
    """What a page calls a box."""
    if box in CUTS:
        return _("cut {n}", n=CUTS.index(box) + 1)
    if box in CAPTIONS:
        return _(CAPTIONS[box])
    for column in [ID, *ATTRIBUTES, *CUTS]:
        measure = box.removesuffix(f" {column}")
        if measure != box:
            return _("{measure} of {column}", measure=caption(measure), column=caption(column))
    return term(box)


# The working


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


def thresholds(days: Days) -> Sequence[int]:
    """The temperature just below each cut, from the coldest."""
    return tuple(sorted(set(days[NUMERIC]))[:-1])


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
