"""Make the table that a seed and an identifier give.

Sheets already handed out depend on every constant and every byte drawn here: change none. The
bytes come from SHAKE-256, because library generators may change between versions.
"""

import hashlib
import itertools
import json
import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from c45teach._engine.column import Bools, Floats, Ints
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
from c45teach._homework.scores import Scores, branches_of

N_TRIES = 256
CLEAR_LEAD = 0.02  # working to three decimals moves no score by half as much


def random_bytes(seed: str, student_id: str, purpose: object, *shape: int) -> Ints:
    """An array of numbers from 0 to 255 that depends only on the arguments."""
    stream = hashlib.shake_256(json.dumps([seed, student_id, purpose]).encode())
    drawn = np.frombuffer(stream.digest(math.prod(shape)), np.uint8)
    return drawn.astype(np.intp).reshape(shape)


def has_clear_winner(scores: Floats) -> Bools:
    """Whether the highest score of each try leads by CLEAR_LEAD."""
    ordered = np.sort(scores.T)
    return ordered[:, -1] - ordered[:, -2] >= CLEAR_LEAD


def suitable_tries(tries: Ints, sizes: Sequence[int], root: int) -> Ints:
    """Those of the tables [try, column, day] that hold the course's traps."""
    # Everyone has equal work, and no day is alone in its branch. Most tries fail here.
    tries = tries[np.isin(tries[:, -1].sum(axis=1), (5, 6, 8, 9))]
    *categorical, _, labels = tries.swapaxes(0, 1)
    n_days = branches_of(categorical, labels).sum(axis=-1)
    n_branches = (n_days >= 2).sum(axis=-1)
    tries = tries[np.all(sizes == n_branches.T, axis=1)]

    scores = Scores(tries)
    gains = scores.gains
    conditions = [
        *map(has_clear_winner, [scores.cut_gains, gains, scores.ratios]),
        scores.entropy - gains.max(axis=0) >= CLEAR_LEAD,  # the ID column wins on gain
        scores.ratios.argmax(axis=0) == root,
        gains.argmax(axis=0) != root,
        gains[root] > scores.average,
        *(abs(gains - scores.average) >= CLEAR_LEAD / 2),
    ]
    return tries[np.all(conditions, axis=0)]


def make_temperatures(seed: str, student_id: str) -> Ints:
    """The temperatures of a student's table, from the coldest."""
    plan = random_bytes(seed, student_id, "plan", 3 + N_TEMPERATURES)
    coldest: int = 55 + plan[2] % 8
    return coldest + np.cumsum(2 + plan[3:] % 4)


@cache
def make_days(seed: str, student_id: str) -> Days:
    """The same table, on any machine, for the same seed and identifier."""
    root, order = random_bytes(seed, student_id, "plan", 2)
    root %= len(ATTRIBUTES)
    # A root with the most values could hardly lose on gain and yet win on gain ratio.
    orders = [each for each in itertools.permutations((2, 3, 4)) if each[root : root + 1] != (4,)]
    sizes = orders[order % len(orders)]
    temperatures = make_temperatures(seed, student_id)
    values: dict[str, Any] = {**VALUES, NUMERIC: temperatures, TARGET: ("No", "Yes")}

    for attempt in itertools.count():
        tries = random_bytes(seed, student_id, attempt, N_TRIES, len(values), N_DAYS)
        tries[:, -2] = tries[:, -2].argsort(kind="stable")  # so each temperature has two days
        tries %= np.vstack([*sizes, N_TEMPERATURES, 2])
        suitable = suitable_tries(tries, sizes, root)
        if len(suitable):
            break

    days = {ID: [f"D{day:02}" for day in range(1, N_DAYS + 1)]}
    for name, codes in zip(values, suitable[0], strict=True):
        days[name] = np.take(values[name], codes).tolist()
    return days
