"""The edge at which pandas objects come in and go out. Only going out imports pandas."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from c45teach._engine.column import UNKNOWN, Cells, Column, Ints
from c45teach._engine.table import Dataset, Table, place_of
from c45teach._io.cells import numbers_among, respellings, without_gaps
from c45teach._io.column_types import are_categories
from c45teach._warnings import warn

if TYPE_CHECKING:
    import pandas as pd


def is_pandas(thing: object, class_name: str) -> bool:
    """Whether it is of that class of pandas'. Nothing can be, unless pandas has been imported."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(thing, getattr(pandas, class_name))


def is_collection(thing: object) -> bool:
    return isinstance(thing, Iterable) and not isinstance(thing, str | bytes)


def column_from(cells: Any, name: Hashable = None) -> Column:
    """A Series, or any sequence of cells, as a Column."""
    if isinstance(cells, Column):
        return cells
    if not is_collection(cells) or isinstance(cells, Mapping) or is_pandas(cells, "DataFrame"):
        raise TypeError(
            f"Expected one column of values, such as table['Outlook'], not {type(cells).__name__}."
        )
    name = getattr(cells, "name", name)
    dtype = getattr(cells, "dtype", None)
    if is_pandas(dtype, "CategoricalDtype"):
        categorical = getattr(cells, "array", cells)
        categories = np.fromiter(categorical.categories.tolist(), object)
        return Column(name, categories, categorical.codes.astype(np.intp), False, dtype)
    try:
        if isinstance(dtype, np.dtype) and dtype.kind in "iuf" and cells.ndim == 1:
            return Column.of(name, np.asarray(cells), dtype)
        if not is_pandas(cells, "Series"):
            return Column.of(name, list(cells))
        codes, distinct = cells.factorize()
    except TypeError:
        raise ValueError(
            f"Column {name!r} holds lists or other containers. "
            "Give each cell a single value, or drop the column."
        ) from None
    values = distinct.to_numpy() if cells.dtype.kind in "iuf" else distinct.tolist()
    return Column.from_codes(name, values, codes, dtype)


def check_frame(frame: pd.DataFrame, target: Hashable) -> None:
    """Refuse anything but a DataFrame that has rows, distinct names, and this target."""
    if not is_pandas(frame, "DataFrame"):
        raise TypeError(
            f"The table must be a pandas DataFrame, not {type(frame).__name__}. "
            "Make one with pd.DataFrame(...), or from a file with c45.read_table(path)."
        )
    if not len(frame):
        raise ValueError("The table has no rows. A tree needs at least one to learn from.")
    repeated = frame.columns[frame.columns.duplicated(keep=False)]
    for name in [*repeated, target]:
        place_of(name, list(frame), frame.index.names)


def dataset_from(table: pd.DataFrame | Dataset, target: Hashable) -> Dataset:
    """A training table as a Dataset, which no later change to the DataFrame can reach."""
    if isinstance(table, Dataset):
        return table
    check_frame(table, target)
    columns = [column_from(cells) for _name, cells in table.items()]
    return Dataset(columns, table.index, table.index.name)


def warn_of_typing(column: Column, could_cut: bool = False) -> None:
    """Warn of numbers stored as text, or of values that differ only in how they were typed."""
    if column.numeric or column.declared:
        return
    counts = np.bincount(column.ranks - UNKNOWN)[1:].tolist()
    words = Counter(dict(zip(column.texts, counts, strict=True)))
    name = column.name
    remedy = "check_table shows how to mend that. If it is meant, use astype('category')."
    odd = [word for word in words if not word.isdecimal()]  # digits were made text on purpose
    if could_cut and odd:
        _mark, numbers = numbers_among(words)
        strays = [word for word in without_gaps(words) if word not in numbers]
        if numbers and not (strays and are_categories(words, strays)):
            word = min(odd, key=lambda word: word in numbers)
            warn(f"Column {name!r} is text, with {word!r}, so each number is a category. {remedy}")
            return
    usual = respellings(words)
    if usual:
        one, other = usual.popitem()
        warn(f"Column {name!r} has {one!r} and {other!r}, which count as different. {remedy}")


def data_frame(
    columns: Mapping[Any, Any], index: Any = None, index_name: Hashable = None
) -> pd.DataFrame:
    """A DataFrame of these columns. Each is a Column, or just its cells."""
    import pandas as pd

    def cells_of(column: Column | Cells) -> Any:
        if not isinstance(column, Column):
            return column
        if isinstance(column.dtype, str) and column.declared:
            return pd.Categorical.from_codes(column.ranks, pd.Index(column.values.tolist()))
        values = pd.Series(column.values, dtype=column.dtype)
        return pd.Series(values.array.take(column.ranks, allow_fill=True), dtype=values.dtype)

    frame = pd.DataFrame({name: cells_of(column) for name, column in columns.items()})
    if isinstance(index, list):
        index = pd.Index(index, name=index_name, tupleize_cols=False)
    if index is not None:
        frame.index = index
    return frame


def class_series(labels: Ints, table: Table, index: Any) -> pd.Series:
    """Class ranks as a Series of labels, of the target's own type."""
    target = replace(table.target, ranks=labels)
    series = data_frame({"class": target}, index)["class"]
    series.name = target.name
    return series
