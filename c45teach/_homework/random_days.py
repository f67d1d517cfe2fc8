"""Make the table that a seed and an identifier give.

Sheets already handed out depend on every constant and every byte drawn here: change none. The
bytes come from SHAKE-256, because library generators may change between versions.
"""

import hashlib
import itertools
import json
import math
from functools import cache
from typing import Any

import numpy as np

from c45teach._engine.column import Bools, Floats, Ints
from c45teach._engine.measures import entropy, gain_ratio, information_gain, split_information
from c45teach._homework.days import (
    ATTRIBUTES,
    ID,
    N_DAYS,
    N_TEMPERATURES,
    NUMERIC,
    TARGET,
    VALUES,
    Days,
)

N_TRIES = 256
CLEAR_LEAD = 0.02  # working to three decimals moves no score by half as much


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
