"""Columns whose types the file declares, so that nothing is guessed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from c45teach._engine.column import UNKNOWN, Column
from c45teach._i18n import E_
from c45teach._io.column_types import TextColumn
from c45teach._io.lines import Lines

DeclaredType = str | list[str]  # "number", "text", "ignore", a date's format, or the categories


@dataclass
class DeclaredTable:
    names: list[str]
    types: list[DeclaredType]
    lines: Lines  # where an empty cell is unknown


def declared_column(column: TextColumn, declared: DeclaredType, unknown: list[str]) -> Column:
    """The column as the type that its file declares."""
    words = column.words(unknown)
    if isinstance(declared, str) and declared != "number":
        with suppress(ValueError, re.error):  # a date that does not fit leaves the column as text
            if "%" in declared:
                dates = {word: datetime.strptime(word, declared) for word in words}
                return column.with_values(dates)
        return column.with_values({word: word for word in words})

    rank_of = {category: rank for rank, category in enumerate(dict.fromkeys(declared))}
    numbers = {}  # of which a category's is its rank
    for word in words:
        try:
            numbers[word] = float(word) if declared == "number" else rank_of[word]
        except (ValueError, KeyError):
            problem = E_(
                "which its declaration does not allow. Correct it, or list it in unknown=."
            )
            raise ValueError(column.about(word, problem)) from None
    if declared == "number":
        return column.with_numbers(numbers)
    ranks = np.array([numbers.get(cell, UNKNOWN) for cell in column.cells])
    return Column(column.name, np.fromiter(rank_of, object), ranks, False, "category")
