"""A student's table of days: its columns, its cuts and its fingerprint.

Sheets already handed out depend on every name and number here: change none.
"""

import hashlib
import itertools
from collections.abc import Sequence
from typing import Any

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


def day_rows(days: Days) -> list[list[str]]:
    """The table's cells as text, row by row."""
    return [list(map(str, day)) for day in zip(*days.values(), strict=True)]


def fingerprint(days: Days) -> str:
    """A code that tells tables apart. The t keeps it text in a spreadsheet."""
    cells = " ".join(itertools.chain(*day_rows(days)))
    return "t" + hashlib.sha256(cells.encode()).hexdigest()[:12]


def thresholds(days: Days) -> Sequence[int]:
    """The temperature just below each cut, from the coldest."""
    return tuple(sorted(set(days[NUMERIC]))[:-1])
