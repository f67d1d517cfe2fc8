"""The measures for columns of values, and their arithmetic."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from c45teach._checking.solutions import Worked
from c45teach._engine import measures
from c45teach._engine.column import Floats, is_number
from c45teach._engine.contest import Cuts, NodeRows
from c45teach._engine.impurities import ENTROPY, GINI, MISCLASSIFICATION, Impurity
from c45teach._engine.steps import Step
from c45teach._engine.table import Dataset, make_table
from c45teach._engine.working import estimate_step, gain_step, ratio_step, split_information_step
from c45teach._explain.arithmetic import split_heading
from c45teach._explain.thresholds import ThresholdSearch
from c45teach._i18n import _, joined
from c45teach._io.counts import Counts, Values, counts_given, paired, split_given
from c45teach._words import amount, errors_text, listing, rows_text, tally
from c45teach.settings import C45, Settings, check_settings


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
    return split_given(counts, threshold, values=values, labels=labels).gain


def split_information(
    values: Values | None = None, *, threshold: float | None = None, counts: Counts | None = None
) -> float:
    """The entropy of the sizes of a test's branches."""
    return split_given(counts, threshold, values=values).split_info


def gain_ratio(
    values: Values | None = None,
    labels: Values | None = None,
    *,
    threshold: float | None = None,
    counts: Counts | None = None,
) -> float:
    """Information gain divided by split information."""
    return split_given(counts, threshold, values=values, labels=labels).ratio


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
    split = split_given(counts, threshold, values=values, labels=labels)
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
    split = split_given(counts, threshold, values=values, labels=labels)
    return replace(split, impurity=MISCLASSIFICATION).gain


# The impurity behind each measure of a set of rows, and behind each measure of a test.
OF_ROWS: dict[Callable[..., float], Impurity] = {
    entropy: ENTROPY,
    gini: GINI,
    misclassification: MISCLASSIFICATION,
}
OF_TESTS: dict[Callable[..., float], Impurity] = {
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
    return ThresholdSearch(Cuts(NodeRows.of_table(table, settings), 0))


def worked(measure: Callable[..., float], /, *args: Any, **kwargs: Any) -> Worked:
    """The arithmetic behind measure(*args, **kwargs): the formula, the numbers and the result."""
    if measure not in [*OF_ROWS, *OF_TESTS, estimated_errors]:
        raise TypeError(
            "Give one of the measures without calling it, then its arguments: "
            "c45.worked(c45.entropy, counts=[9, 5])."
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
    split = replace(split_given(**given), impurity=OF_TESTS[measure])
    heading = split_heading(split, with_classes="labels" in given)
    if given["counts"] is None and len(split.values) > 2 and all(map(is_number, split.values)):
        advice = _("Each number has a branch here. For C4.5's cut, give threshold=.")
        heading = joined(heading, advice)
    if measure is split_information:
        return Worked(heading, split_information_step(split), split)
    write_out = ratio_step if measure is gain_ratio else gain_step
    return Worked(heading, write_out(split), split)


def estimate_given(rows: float, errors: float, confidence: float) -> Step:
    """The estimate for a leaf, or an error if there can be no such leaf."""
    if not (0 <= errors <= rows and 0 < rows < np.inf):
        raise ValueError("rows must be above 0, and errors must be between 0 and rows.")
    return estimate_step(rows, errors, replace(C45, confidence=confidence))


def counts_heading(counts: Floats, classes: list[Any]) -> str:
    rows = rows_text(counts.sum())
    if classes:
        return _("{rows}: {counts}.", rows=rows, counts=tally(counts, classes))
    return _("{rows}, in classes of {sizes}.", rows=rows, sizes=listing(map(amount, counts)))
