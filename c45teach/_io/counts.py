"""The arguments of a measure, which are columns or counts, as the counts of a test."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from c45teach._engine.column import UNKNOWN, Column, Floats, as_float, is_unknown
from c45teach._engine.working import Split
from c45teach._io.cells import TOTAL_NAME
from c45teach._io.frames import column_from, is_collection, is_pandas, warn_of_typing
from c45teach._warnings import warn

Values = Iterable[Any]
Counts = Iterable[Any]  # a row for each branch, or a DataFrame
MARGIN_NAME = re.compile(f"all|sum|{TOTAL_NAME}", re.IGNORECASE)


def paired(values: Values | Column, labels: Values | Column) -> tuple[Column, Column]:
    """The two columns, without the rows that have no class."""
    column = column_from(values)
    classes = column_from(labels)
    if len(column.ranks) != len(classes.ranks):
        raise ValueError(f"There are {len(column.ranks)} values but {len(classes.ranks)} labels.")
    rows = np.flatnonzero(classes.ranks != UNKNOWN)
    if not len(rows):
        raise ValueError("There are no rows with a class, so there is nothing to measure.")
    if classes.has_gaps:
        return column.take(rows), classes.take(rows)
    return column, classes


def warn_if_counts(given: Any, column: Column) -> None:
    """Warn of a few numbers that are large or not whole, which are likelier counts than labels."""
    is_of_a_table = is_pandas(given, "Series") and given.index.dtype.kind == "i" and given.name
    are_counts = column.name in ("count", "proportion")
    if not is_of_a_table and column.numeric and 1 < len(column.ranks) <= 10:
        are_counts = column.has_fractions or column.numbers().max() >= len(column.ranks)
    if are_counts:
        warn("These look like counts, but are read as labels. For counts, write counts=[...].")


def counts_given(labels: Values | None, counts: Iterable[float] | None) -> tuple[Floats, list[Any]]:
    """The count of each class, and the classes if they are known."""
    if labels is not None and counts is None:
        column = column_from(labels)
        warn_if_counts(labels, column)
        split = split_of(np.zeros_like(column.ranks), column)  # one branch
        return split.branches[0], split.classes
    if counts is None or labels is not None:
        raise TypeError("Give either labels or counts, as in counts=[9, 5].")
    numbers = column_from(counts, "counts").numbers()
    if not (numbers >= 0).all() or not numbers.any():
        raise ValueError("Counts must be 0 or more, and not all 0.")
    return numbers, []


def split_given(counts: Counts | None, threshold: float | None, **columns: Any) -> Split:
    """A test's counts, from the arguments of a measure: its `columns`, or else `counts`."""
    given = [column for column in columns.values() if column is not None]
    if counts is not None and not given and threshold is None:
        return split_of_counts(counts, least_classes=len(columns))
    if counts is not None or len(given) < len(columns):
        raise TypeError(f"Give either {' and '.join(columns)}, or counts=[[2, 3], [4, 0]] alone.")
    values = column_from(columns["values"])
    if "labels" in columns:
        return split_of(values, columns["labels"], threshold)
    if threshold is None:
        warn_if_counts(columns["values"], values)
    return split_of(values, np.zeros_like(values.ranks), threshold)  # one class


def without_total(counts: Any) -> Any:
    """The DataFrame without a last row that is named as the total of the others, and is."""
    names = counts.index.get_level_values(0)
    if len(names) > 1 and MARGIN_NAME.fullmatch(str(names[-1])):
        others = counts.iloc[:-1]
        if np.allclose(counts.iloc[-1], others.sum()):
            return others
    return counts


def split_of_counts(counts: Any, least_classes: int) -> Split:
    """The test that has these counts."""
    if is_pandas(counts, "DataFrame"):
        crosstab = without_total(without_total(counts.T).T)
        split = split_of_counts(crosstab.to_numpy(), least_classes)
        branches = crosstab.index
        return replace(
            split, attribute=branches.name, values=list(branches), classes=list(crosstab)
        )
    if isinstance(counts, Mapping) or not is_collection(counts):
        counts = []
    numbers = []
    for row in counts:
        numbers.append(column_from(row if is_collection(row) else [row], "counts").numbers())
    widths = {len(row) for row in numbers}
    is_table = len(widths) == 1 and min(widths) >= least_classes
    if not (is_table and (np.array(numbers) >= 0).all() and np.any(numbers)):
        raise ValueError(
            "Give a row for each branch, with a count for each class, as in [[2, 3], [4, 0]]. "
            "Counts must be 0 or more, and not all 0."
        )
    values = range(1, len(numbers) + 1)
    classes = range(1, min(widths) + 1)
    return Split(None, values, False, list(classes), np.array(numbers), np.array(0.0))


def split_of(
    values: Values | Column, labels: Values | Column, threshold: float | None = None
) -> Split:
    """The counts of the test with a branch for each value, or of the test value <= threshold."""
    column, classes = paired(values, labels)
    warn_of_typing(classes)
    classes = classes.as_categories()
    if threshold is None:
        warn_of_typing(column)
        names = list(column.as_categories().values)
        n_branches = len(names)
        branch = column.ranks
    elif is_unknown(threshold):
        raise ValueError("The threshold must be a number, not NaN.")
    else:
        names = [threshold]
        n_branches = 2
        is_above = column.numbers() > as_float(threshold)
        branch = np.where(column.ranks == UNKNOWN, UNKNOWN, is_above)
    counts = np.zeros((n_branches + 1, len(classes.values)))
    np.add.at(counts, (branch, classes.ranks), 1)
    unknown = np.array(counts[UNKNOWN].sum())
    is_cut = threshold is not None
    return Split(column.name, names, is_cut, list(classes.values), counts[:UNKNOWN], unknown)
