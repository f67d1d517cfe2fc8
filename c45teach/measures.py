"""The measures for columns of values: their results, their arithmetic and their source."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from c45teach import plain
from c45teach._engine import NodeRows, building, measures
from c45teach._engine.measures import ENTROPY, GINI, MISCLASSIFICATION, Split, Step
from c45teach._engine.table import (
    UNKNOWN,
    Column,
    Dataset,
    Floats,
    as_float,
    is_number,
    is_unknown,
    make_table,
    warn,
)
from c45teach._explain import split_heading
from c45teach._explain.splits import ThresholdSearch
from c45teach._grading.solutions import Worked
from c45teach._i18n import _, joined
from c45teach._io.columns import TOTAL_NAME
from c45teach._io.frames import column_from, is_collection, is_pandas, warn_of_typing
from c45teach._render import Document
from c45teach._render.blocks import Code
from c45teach._words import amount, errors_text, listing, rows_text, tally
from c45teach.settings import C45, Settings, check_settings

Values = Iterable[Any]
Counts = Iterable[Any]  # a row for each branch, or a DataFrame

FORMULAS: tuple[Callable[..., Any], ...] = (
    measures.entropy,
    measures.gini,
    measures.misclassification,
    measures.remaining_entropy,
    measures.known_fraction,
    measures.information_gain,
    measures.split_information,
    measures.gain_ratio,
    measures.upper_limit,
    measures.estimated_errors,
    building.verdict,
)
MARGIN_NAME = re.compile(f"all|sum|{TOTAL_NAME}", re.IGNORECASE)
REMARK = re.compile(r'(?m)(?<=""")[^"{}\n]+(?=""")|(?<=  # )[^{}\n]+$')  # a docstring or a comment


def entropy(labels: Values | None = None, *, counts: Iterable[float] | None = None) -> float:
    """The entropy, in bits, of a sequence of class labels, or of the count of each class."""
    class_counts, _classes = counts_given(labels, counts)
    return float(measures.entropy(class_counts))


def information_gain(
    values: Values | None = None,
    labels: Values | None = None,
    *,
    threshold: float | None = None,
    counts: Counts | None = None,
) -> float:
    """The entropy removed by a test with a branch per value, or by the test value <= threshold.

    Or give the `counts`: a row for each branch, with a count for each class.
    """
    return split_given(values=values, labels=labels, threshold=threshold, counts=counts).gain


def split_information(
    values: Values | None = None, *, threshold: float | None = None, counts: Counts | None = None
) -> float:
    """The entropy of the sizes of a test's branches."""
    return split_given(values=values, threshold=threshold, counts=counts).split_info


def gain_ratio(
    values: Values | None = None,
    labels: Values | None = None,
    *,
    threshold: float | None = None,
    counts: Counts | None = None,
) -> float:
    """Information gain divided by split information."""
    return split_given(values=values, labels=labels, threshold=threshold, counts=counts).ratio


def gini(labels: Values | None = None, *, counts: Iterable[float] | None = None) -> float:
    """The Gini impurity, 1 − Σ p², of a sequence of class labels, or of the count of each class."""
    class_counts, _classes = counts_given(labels, counts)
    return float(GINI.of(class_counts))


def gini_gain(
    values: Values | None = None,
    labels: Values | None = None,
    *,
    threshold: float | None = None,
    counts: Counts | None = None,
) -> float:
    """The Gini impurity that a test removes. The arguments are those of `information_gain`."""
    split = split_given(values=values, labels=labels, threshold=threshold, counts=counts)
    return replace(split, impurity=GINI).gain


def misclassification(
    labels: Values | None = None, *, counts: Iterable[float] | None = None
) -> float:
    """The share of the rows that are not of the commonest class, from their labels or counts."""
    class_counts, _classes = counts_given(labels, counts)
    return float(MISCLASSIFICATION.of(class_counts))


def misclassification_gain(
    values: Values | None = None,
    labels: Values | None = None,
    *,
    threshold: float | None = None,
    counts: Counts | None = None,
) -> float:
    """The misclassification that a test removes. The arguments are those of `information_gain`."""
    split = split_given(values=values, labels=labels, threshold=threshold, counts=counts)
    return replace(split, impurity=MISCLASSIFICATION).gain


# The impurity behind each measure of a set of rows, and behind each measure of a test.
OF_ROWS: dict[Callable[..., float], measures.Impurity] = {
    entropy: ENTROPY,
    gini: GINI,
    misclassification: MISCLASSIFICATION,
}
IMPURITY_OF = OF_ROWS | {
    information_gain: ENTROPY,
    split_information: ENTROPY,
    gain_ratio: ENTROPY,
    gini_gain: GINI,
    misclassification_gain: MISCLASSIFICATION,
}


def estimated_errors(rows: float, errors: float, *, confidence: float = C45.confidence) -> float:
    """The errors that pruning expects of a leaf that gets `errors` of its `rows` wrong."""
    return estimate_given(rows, errors, confidence).value


def threshold_search(
    values: Values, labels: Values, *, settings: Settings = C45
) -> ThresholdSearch:
    """Every cut of a numeric column, with its gain."""
    check_settings(settings)
    column, classes = paired(values, labels)
    name = "value" if column.name is None else column.name
    target = f"{name}'s class"
    dataset = Dataset([replace(column, name=name), replace(classes, name=target)])
    table = make_table(dataset, target, settings.thresholds)
    return ThresholdSearch(NodeRows.of_table(table, settings).cuts(0))


def worked(measure: Callable[..., float], /, *args: Any, **kwargs: Any) -> Worked:
    """The arithmetic behind measure(*args, **kwargs): the formula, the numbers and the result."""
    known = [*IMPURITY_OF, estimated_errors]
    if measure not in known:
        names = ", ".join(function.__name__ for function in known)
        raise TypeError(
            f"Give one of {names} "
            "without calling it, then its arguments: c45.worked(c45.entropy, counts=[9, 5])."
        )
    call = inspect.signature(measure).bind(*args, **kwargs)
    call.apply_defaults()
    given = call.arguments
    if measure in OF_ROWS:
        counts, classes = counts_given(**given)
        return Worked(counts_heading(counts, classes), OF_ROWS[measure].step(counts))
    if measure is estimated_errors:
        step = estimate_given(**given)
        rows = rows_text(given["rows"])
        errors = errors_text(given["errors"])
        return Worked(_("A leaf with n = {rows} and e = {errors}.", rows=rows, errors=errors), step)
    split = replace(split_given(**given), impurity=IMPURITY_OF[measure])
    heading = split_heading(split, with_classes="labels" in given)
    if given["counts"] is None and len(split.values) > 2 and all(map(is_number, split.values)):
        advice = _("Each number has a branch here. For C4.5's cut, give threshold=.")
        heading = joined(heading, advice)
    write_out: Callable[[Split], Step] = measures.gain_step
    if measure is split_information:
        write_out = measures.split_information_step
    elif measure is gain_ratio:
        write_out = measures.ratio_step
    return Worked(heading, write_out(split), split)


def source(*names: str) -> Document:
    """The code of these functions: a formula such as "entropy", or a step such as "grow".

    Where a formula and plain.py share a name it means the formula; "plain.entropy" is the other.
    """
    functions: dict[str, Callable[..., Any]] = {}
    for name, function in inspect.getmembers(plain, inspect.isfunction):
        functions[name] = function
        functions[f"plain.{name}"] = function
    functions |= {formula.__name__: formula for formula in FORMULAS}
    for name in names:
        if name not in functions:
            raise ValueError(f"There is no function {name!r}. Choose from {sorted(functions)}.")
    code = "\n".join(inspect.getsource(functions[name]) for name in names)
    translated = REMARK.sub(lambda remark: _(remark[0]), code)
    return Document(Code(translated.rstrip()))


def estimate_given(rows: float, errors: float, confidence: float) -> Step:
    """The estimate for a leaf, or an error if there can be no such leaf."""
    if not (0 <= errors <= rows and 0 < rows < np.inf):
        raise ValueError("rows must be above 0, and errors must be between 0 and rows.")
    return measures.estimate_step(rows, errors, replace(C45, confidence=confidence))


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
    """Warn of a few large numbers, or shares of 1, which are likelier counts than labels."""
    is_of_a_table = is_pandas(given, "Series") and given.index.dtype.kind == "i" and given.name
    are_counts = column.name in ("count", "proportion")
    if not is_of_a_table and column.numeric and 1 < len(column.ranks) <= 10:
        numbers = column.numbers()
        are_shares = numbers.max() < 1 and abs(numbers.sum() - 1) < 0.02
        are_large = numbers.max() >= len(numbers)
        are_counts = numbers.min() >= 0 and (are_large or are_shares)
    if are_counts:
        warn("These look like counts, but are read as labels. For counts, write counts=[...].")


def counts_given(labels: Values | None, counts: Iterable[float] | None) -> tuple[Floats, list[Any]]:
    """The count of each class, and the classes if they are known."""
    if labels is not None and counts is None:
        column = column_from(labels)
        warn_if_counts(labels, column)
        one_branch = np.zeros(len(column.ranks))
        split = split_of(one_branch, column)
        return split.branches[0], split.classes
    if counts is None or labels is not None:
        raise TypeError("Give either labels or counts, as in counts=[9, 5].")
    numbers = column_from(counts, "counts").numbers()
    if not (numbers >= 0).all() or not numbers.any():
        raise ValueError("Counts must be 0 or more, and not all 0.")
    return numbers, []


def counts_heading(counts: Floats, classes: list[Any]) -> str:
    rows = rows_text(counts.sum())
    if classes:
        return _("{rows}: {counts}.", rows=rows, counts=tally(counts, classes))
    return _("{rows}, in classes of {sizes}.", rows=rows, sizes=listing(map(amount, counts)))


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
    one_class = np.zeros(len(values.ranks))
    return split_of(values, one_class, threshold)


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
    rows = counts
    if is_pandas(counts, "DataFrame"):
        counts = without_total(without_total(counts.T).T)
        rows = counts.to_numpy()
    if isinstance(rows, Mapping) or not is_collection(rows):
        rows = []
    numbers = []
    for row in rows:
        numbers.append(column_from(row if is_collection(row) else [row], "counts").numbers())
    widths = {len(row) for row in numbers}
    is_table = len(widths) == 1 and min(widths) >= least_classes
    if not (is_table and (np.array(numbers) >= 0).all() and np.any(numbers)):
        raise ValueError(
            "Give a row for each branch, with a count for each class, as in [[2, 3], [4, 0]]. "
            "Counts must be 0 or more, and not all 0."
        )
    branches = np.array(numbers)
    none = np.array(0.0)
    if is_pandas(counts, "DataFrame"):
        classes = list(counts.columns)
        return Split(counts.index.name, list(counts.index), False, classes, branches, none)
    n_branches, n_classes = branches.shape
    classes = list(range(1, n_classes + 1))
    return Split(None, list(range(1, n_branches + 1)), False, classes, branches, none)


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
