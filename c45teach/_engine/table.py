"""A table as the learner counts it: each column's values in order, and each row's rank."""

import inspect
import warnings
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from c45teach._i18n import E_

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Cells = Sequence[Any] | NDArray[Any]

UNKNOWN = -1  # the rank of a gap. As an index, it picks whatever was appended to the values.
MAX_VALUES = 1_000
MAX_CLASSES = 100
MAX_WEIGHT = 10**9  # in all; beyond it, floats could not tell a tie between weights


def as_text(value: object) -> str:
    """A value as a person would type it. Numbers keep every digit, and lose a trailing .0."""
    if isinstance(value, float | np.floating):
        return str(value).removesuffix(".0")
    return str(value)


def warn(message: str) -> None:
    """Give a warning that points at the user's own line, however deep in the package it arises."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("c45teach."):
        frame = frame.f_back
        level += 1
    warnings.warn(message, stacklevel=level)


def is_unknown(cell: Any) -> bool:
    """Whether a cell is None, or a mark such as NaN that is not equal to itself."""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA is neither equal nor unequal
        return True


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def sort_key(value: Any) -> tuple[bool, Any]:
    """A key that puts numbers in order, and then everything else in the order of its text."""
    if isinstance(value, Real | Decimal):
        return False, value
    return True, str(value)


def as_float(value: Any) -> float:
    """The number as it prints, so that a float32's 0.2 is not 0.20000000298."""
    if isinstance(value, np.float32):
        return float(str(value))
    return float(value)


@dataclass(frozen=True, eq=False)
class Column:
    name: Hashable
    values: NDArray[Any]  # the distinct ones, in order
    ranks: Ints  # each row's place among the values, or UNKNOWN
    numeric: bool
    dtype: Any = None  # for pandas. A "category" has its values declared, used or not.

    @staticmethod
    def of(name: Hashable, cells: Cells, dtype: Any = None) -> "Column":
        """The column that has these cells, where None or NaN is unknown."""
        if isinstance(cells, np.ndarray) and cells.dtype.kind in "iuf":
            numbers, ranks = np.unique(cells, return_inverse=True)
            ranks[np.isnan(cells)] = UNKNOWN
            return Column(name, numbers[~np.isnan(numbers)], ranks, True, dtype)
        known = [cell for cell in dict.fromkeys(cells) if not is_unknown(cell)]
        known.sort(key=sort_key)
        rank_of = {value: rank for rank, value in enumerate(known)}
        ranks = np.array([rank_of.get(cell, UNKNOWN) for cell in cells], np.intp)
        numeric = bool(known) and all(map(is_number, known))
        return Column(name, np.fromiter(known, object), ranks, numeric, dtype)

    @staticmethod
    def from_codes(name: Hashable, cells: Cells, codes: Ints, dtype: Any = None) -> "Column":
        """The column whose rows hold cells[code]. Each of the cells is looked at only once."""
        column = Column.of(name, cells, dtype)
        return replace(column, ranks=np.append(column.ranks, UNKNOWN)[codes])

    @property
    def declared(self) -> bool:
        return not self.numeric and str(self.dtype) == "category"

    @property
    def kind(self) -> str:
        """Either "numeric", "date" or "categorical"."""
        if self.numeric:
            return "numeric"
        if self.declared or not len(self.values):
            return "categorical"
        are_dates = all(isinstance(value, date | time | timedelta) for value in self.values)
        if are_dates or str(self.dtype).startswith(("period", "datetime")):
            return "date"
        return "categorical"

    @property
    def has_gaps(self) -> bool:
        return bool((self.ranks == UNKNOWN).any())

    @property
    def has_fractions(self) -> bool:
        return self.numeric and bool((self.floats() % 1).any())

    def cells(self) -> list[Any]:
        """Each row's value, or None."""
        values = [*self.values.tolist(), None]
        return [values[rank] for rank in self.ranks]

    def floats(self) -> Floats:
        """The values as finite floats, or an error that says why they are not."""
        try:
            if self.values.dtype.kind in "iu" or self.values.dtype == float:
                floats = self.values.astype(float)
            else:
                floats = np.array([as_float(value) for value in self.values])
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"Column {self.name!r} must hold numbers ({error}). Correct that value, "
                f"or make it unknown with pd.to_numeric(table[{self.name!r}], errors='coerce')."
            ) from None
        if np.isinf(floats).any():
            raise ValueError(
                E_(
                    "Column {name!r} holds infinity. Correct it, or make it unknown with "
                    "table.replace([float('inf'), -float('inf')], float('nan')).",
                    name=self.name,
                )
            )
        return np.asarray(floats + 0.0)  # which turns −0 into 0

    def numbers(self) -> Floats:
        """Each row's number, or NaN."""
        return np.append(self.floats(), np.nan)[self.ranks]

    def take(self, rows: Ints) -> "Column":
        """The column for these rows alone. A value that none has goes, unless it is declared."""
        ranks = self.ranks[rows]
        if self.declared:
            return replace(self, ranks=ranks)
        used = np.unique(ranks[ranks != UNKNOWN])
        ranks = np.where(ranks == UNKNOWN, UNKNOWN, used.searchsorted(ranks))
        return replace(self, values=self.values[used], ranks=ranks)

    def as_categories(self) -> "Column":
        """The column with each of its values as a category, even if it is a number."""
        if not self.numeric and len(set(map(as_text, self.values))) < len(self.values):
            raise ValueError(
                f"Column {self.name!r} holds the same value both as text and as a number or "
                f"bool. Make it all text with table[{self.name!r}].astype('string')."
            )
        return replace(self, values=self.values.astype(object), numeric=False)

    def as_attribute(self, thresholds: bool) -> "Column":
        """The column as a tree tests it: `numeric` only if it is to be cut in two."""
        if self.kind == "date":
            raise ValueError(
                f"Column {self.name!r} holds dates or times, which a tree cannot test. Replace it "
                f"with a number, such as pd.to_datetime(table[{self.name!r}]).dt.month, or drop it."
            )
        if not self.numeric:
            return self.as_categories()
        floats = self.floats()  # refuses infinity, with or without thresholds
        if not thresholds:
            return self.as_categories()
        if self.values.dtype == float:
            return replace(self, values=floats)
        # Two huge integers can round to the same float, so the values are ranked again.
        return Column.from_codes(self.name, floats, self.ranks)


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table as it was given, in a form that needs no pandas."""

    columns: Sequence[Column]
    index: Any = None  # an array of the rows' labels, if they have any
    index_name: Hashable = None

    def __len__(self) -> int:
        return len(self.columns[0].ranks)

    def __getitem__(self, name: Hashable) -> Column:
        return self.columns[place_of(name, self.names, [self.index_name])]

    @property
    def names(self) -> list[Hashable]:
        return [column.name for column in self.columns]

    @property
    def row_labels(self) -> Any:
        if self.index is None:
            return np.arange(len(self))
        return self.index

    @property
    def counts_from_zero(self) -> bool:
        """Whether the rows' labels are only the numbers that Python gave them."""
        labels = self.row_labels
        return self.index_name is None and labels.dtype.kind == "i" and labels.min() == 0

    def row_names(self, training: "Dataset | None" = None) -> list[str]:
        """A different name for each row. No book counts from 0, so neither do these."""
        labels = self.row_labels
        if len(set(labels)) < len(labels):
            labels = range(1, len(labels) + 1)
        elif (training or self).counts_from_zero and labels.dtype.kind == "i":
            labels = labels + 1
        return list(map(as_text, labels))

    def take(self, rows: Ints) -> "Dataset":
        """These rows alone."""
        columns = [column.take(rows) for column in self.columns]
        return Dataset(columns, self.row_labels[rows], self.index_name)


def place_of(name: Hashable, names: Sequence[Hashable], index_names: Sequence[Hashable]) -> int:
    """The place of the one column of that name, or an error that lists the names there are."""
    if not isinstance(name, Hashable):
        raise TypeError("Give the name of a column, not the column itself.")
    if name not in names:
        raise ValueError(f"There is no column {name!r}. {choice_of(names, index_names, [name])}")
    if names.count(name) > 1:
        raise ValueError(f"The column name {name!r} is repeated. Rename or drop all but one.")
    return names.index(name)


def choice_of(
    names: Sequence[Hashable], index_names: Sequence[Hashable], missing: Sequence[Hashable]
) -> str:
    """What to tell someone who looked for the `missing` columns in vain."""
    choice = f"The columns are {list(names)}."
    for name in missing:
        if name is not None and name in index_names:
            return f"{choice} {name!r} is in the index: call reset_index() first."
    return choice


@dataclass(frozen=True, eq=False)
class Table:
    """The training rows, ready to be counted."""

    dataset: Dataset  # the rows that have a class and a weight
    attributes: tuple[Column, ...]
    target: Column
    weights: Floats  # how many rows each stands for

    @property
    def labels(self) -> Ints:
        """Each row's class, as a rank."""
        return self.target.ranks

    @property
    def classes(self) -> list[Any]:
        return list(self.target.values)

    @property
    def n_classes(self) -> int:
        return len(self.target.values)

    @cached_property
    def n_rows(self) -> float:
        return float(self.weights.sum())

    @property
    def has_gaps(self) -> bool:
        return any(attribute.has_gaps for attribute in self.attributes)

    @cached_property
    def numeric(self) -> Bools:
        """Which attributes are cut in two."""
        return np.array([attribute.numeric for attribute in self.attributes], bool)

    @cached_property
    def n_branches(self) -> Ints:
        """How many branches a test on each attribute has."""
        n_values = np.array([len(attribute.values) for attribute in self.attributes], np.intp)
        return np.where(self.numeric, 2, n_values)

    @cached_property
    def cells(self) -> Floats:
        """[attribute, row]: what a test looks at. A number, a category's rank, or NaN."""
        cells = np.empty((len(self.attributes), len(self.weights)))
        for column, attribute in enumerate(self.attributes):
            known = attribute.values if attribute.numeric else np.arange(len(attribute.values))
            cells[column] = np.append(known, np.nan)[attribute.ranks]
        return cells

    @property
    def class_bits(self) -> int:
        return (self.n_classes - 1).bit_length()

    @cached_property
    def codes(self) -> Ints:
        """[attribute, row]: the rank, counted from unknown as 0, and in the low bits the class."""
        most_values = max((len(attribute.values) for attribute in self.attributes), default=0)
        smallest_type = np.min_scalar_type(-(most_values + 1) << self.class_bits)
        codes = np.empty((len(self.attributes), len(self.weights)), smallest_type)
        for column, attribute in enumerate(self.attributes):
            codes[column] = (attribute.ranks - UNKNOWN) << self.class_bits | self.labels
        return codes

    @cached_property
    def by_n_values(self) -> dict[int, list[int]]:
        """The categorical attributes under their number of values, and the numeric under -1."""
        groups: dict[int, list[int]] = {}
        for column, attribute in enumerate(self.attributes):
            n_values = -1 if attribute.numeric else len(attribute.values)
            groups.setdefault(n_values, []).append(column)
        return groups


def row_weights(dataset: Dataset, target: Hashable, name: Hashable | None) -> Floats:
    """How many rows each stands for: 1, or what the named column says."""
    if name is None:
        return np.ones(len(dataset))
    if not isinstance(name, Hashable) or name == target:
        raise TypeError("weights must be the name of a column of counts, other than the target.")
    weights = dataset[name].numbers()
    is_valid = weights >= 0
    if not is_valid.all():
        row = dataset.row_labels[~is_valid][0]
        raise ValueError(
            E_(
                "The weight {name!r} is negative or unknown in row {row}. Give every row a "
                "count of 0 or more.",
                name=name,
                row=row,
            )
        )
    if not 0 < weights.sum() <= MAX_WEIGHT:
        raise ValueError(
            E_(
                "The weights {name!r} must total over 0, and at most {most:,}.",
                name=name,
                most=MAX_WEIGHT,
            )
        )
    return weights


def make_table(
    dataset: Dataset, target: Hashable, thresholds: bool, weights_name: Hashable | None = None
) -> Table:
    """The rows that a tree can learn from, or an error that says why it cannot."""
    has_class = dataset[target].ranks != UNKNOWN
    weights = row_weights(dataset, target, weights_name)
    has_weight = weights > 0  # a row without any is as if absent
    kept = np.flatnonzero(has_weight & has_class)
    if not len(kept):
        raise ValueError(
            E_(
                "The target {target!r} is unknown in every row that counts. Choose another column.",
                target=target,
            )
        )
    left_out = np.count_nonzero(has_weight & ~has_class)
    if left_out:
        warn(f"Left out {left_out} of {len(dataset)} rows, which have no {target!r}.")
    if len(kept) < len(dataset):
        dataset = dataset.take(kept)

    if dataset[target].has_fractions:
        raise ValueError(
            E_(
                "The target {target!r} holds numbers that are not whole. C4.5 is a classifier, "
                "and predicts no quantity. Group them into classes with "
                "pd.qcut(table[{target!r}], 3) or, if each is a class, write "
                "table[{target!r}].astype('category').",
                target=target,
            )
        )
    classes = dataset[target].as_categories()
    if len(classes.values) > MAX_CLASSES:
        raise ValueError(
            E_(
                "The target {target!r} has {n:,} different values, where the limit is "
                "{limit}. C4.5 is a classifier: choose a column of classes, or group "
                "numbers into classes with pd.qcut(table[{target!r}], 3).",
                target=target,
                n=len(classes.values),
                limit=MAX_CLASSES,
            )
        )
    not_attributes = [target] if weights_name is None else [target, weights_name]
    columns = [column for column in dataset.columns if column.name not in not_attributes]
    attributes = tuple(column.as_attribute(thresholds) for column in columns)
    return Table(dataset, attributes, classes, weights[kept])
