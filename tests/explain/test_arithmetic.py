"""Worked arithmetic is true as printed, and likely slips in asking for it are pointed out."""

import html
import math
import re

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from tests.helpers import random_table

GOLF = c45.datasets.golf()
TO_PYTHON = {"−": "-", "×": "*", "²": "**2", "^": "**", "√": "sqrt"}


def value_of(printed):
    """Read a printed formula back as Python."""
    for sign, python in TO_PYTHON.items():
        printed = printed.replace(sign, python)
    printed = re.sub(r"(\d) (\(|log2|sqrt)", r"\1*\2", printed)
    return eval(printed, {"sqrt": math.sqrt, "log2": math.log2})


def assert_adds_up(shown):
    """Each line's numbers give its result, to the last printed digit."""
    lines = [line.split(" = ") for line in str(shown).splitlines()[1:]]
    sums = [
        line[-2:] for line in lines if len(line) > 2 and re.fullmatch(r"(log2|[\d\W])+", line[-2])
    ]
    assert sums
    for numbers, result in sums:
        assert abs(value_of(numbers) - float(result)) <= 0.0005 + 1e-9, (numbers, result)


@pytest.mark.parametrize("seed", range(40))
def test_every_line_of_a_gain_ratio_adds_up(seed):
    table = random_table(seed)
    assert_adds_up(c45.worked(c45.gain_ratio, table["colour"], table["y"]))
    assert_adds_up(c45.worked(c45.gain_ratio, table["fine"], table["y"], threshold=seed / 20 - 1))
    assert_adds_up(c45.worked(c45.entropy, counts=np.random.default_rng(seed).random(3)))


@pytest.mark.parametrize("confidence", [0.25, 0.003, 1 / 3])
@pytest.mark.parametrize(
    ("rows", "errors"),
    [(6, 0), (3.38, 0.38), (44 / 13, 5 / 13), (1.4, 1), (16, 1), (168, 1), (25_000, 7), (1 / 3, 0)],
)
def test_every_line_of_an_estimate_adds_up(rows, errors, confidence):
    shown = c45.worked(c45.estimated_errors, rows, errors, confidence=confidence)
    assert_adds_up(shown)
    assert f"= {c45.estimated_errors(rows, errors, confidence=confidence):.3f}\n" in f"{shown}\n"


def test_a_line_takes_only_the_digits_that_it_needs():
    assert "= 168 × 0.015536 = 2.610" in str(c45.worked(c45.estimated_errors, 168, 1))
    assert "= 6 × 0.2063 = 1.238" in str(c45.worked(c45.estimated_errors, 6, 0))
    assert "= 1 × 0.750 = 0.750" in str(c45.worked(c45.estimated_errors, 1, 0))


def test_the_parts_of_a_divided_row_add_up():
    tree = c45.fit(c45.datasets.votes(), "party")
    shown = str(tree.explain_prediction(dict.fromkeys(c45.datasets.votes())))
    products = re.findall(r"  ([\d./× ]+) = (\d\.\d{3})", shown)
    assert len(products) == 6
    assert all(abs(value_of(numbers.strip()) - float(p)) <= 0.0005 for numbers, p in products)


def test_fractions_are_the_right_way_up_with_or_without_styles():
    gap = GOLF["Outlook"].mask(GOLF.index == 12)
    page = c45.worked(c45.gain_ratio, gap, GOLF["PlayGolf"])._repr_html_()
    bare = html.unescape(re.sub("<.*?>", "", page))
    for words in ["13/14 × (", "3/13 × 0.000", "gain/(split information)", "0.199/1.809"]:
        assert words in bare
    assert re.search(r"border-bottom[^>]*>0\.199<", page)


@pytest.mark.parametrize(
    "counts",
    [
        [9, 5],
        (9 / 14, 5 / 14),
        [5, 4, 5],
        np.array([4, 0]),
        [0.64, 0.36],
        [2.5, 0.4, 1],
        GOLF.groupby("PlayGolf").size(),
        pd.crosstab(GOLF["Outlook"], GOLF["PlayGolf"]).loc["Sunny"],
    ],
)
def test_counts_given_as_labels_are_pointed_out(counts):
    for call in [c45.entropy, c45.split_information, lambda c: c45.worked(c45.entropy, c)]:
        with pytest.warns(UserWarning, match="counts=") as caught:
            call(counts)
        assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="counts="):
        assert c45.entropy([9, 5]) == 1


@pytest.mark.parametrize(
    "labels", [[0, 1], [1, 2, 1, 2], [-1, 1], [True, False], ["9", "5"], GOLF["Humidity"].head(2)]
)
def test_numbers_can_be_labels_without_a_warning(labels):
    assert c45.entropy(labels) == 1


def test_a_branch_for_each_number_comes_with_a_line_about_thresholds():
    columns = GOLF["Temperature"], GOLF["PlayGolf"]
    assert "threshold=" in str(c45.worked(c45.gain_ratio, *columns))
    assert "threshold=" in str(c45.worked(c45.split_information, columns[0]))
    assert "threshold=" not in str(c45.worked(c45.gain_ratio, *columns, threshold=70))
    assert "threshold=" not in str(c45.worked(c45.gain_ratio, GOLF["Wind"], columns[1]))


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        ([0, 0, 1, 2], "2 in class 0, 1 in class 1, 1 in class 2"),
        ([-1, -1, -1, 1], "3 in class -1, 1 in class 1"),
        (["<=50K", "more", "more"], "1 in class <=50K, 2 in class more"),
        (["是", "no"], "1 no, 1 是"),
    ],
)
def test_a_count_is_told_from_its_class(labels, words):
    assert words in str(c45.worked(c45.entropy, labels))


@pytest.mark.parametrize("kind", [float, np.float32])
def test_a_float32_value_is_not_above_the_threshold_that_it_prints_as(kind):
    x = pd.Series([0.1, 0.1, 0.7, 0.7, 0.9, 0.9], dtype="float32")
    assert round(c45.information_gain(x, [*"aaaabb"], threshold=kind(0.7)), 3) == 0.918


def test_the_margins_of_a_crosstab_are_not_counted():
    counts = pd.crosstab(GOLF["Outlook"], GOLF["PlayGolf"], margins=True)
    assert round(c45.information_gain(counts=counts), 3) == 0.247
    agreement = pd.DataFrame([[3, 0], [0, 3]], ["No", "Yes"], ["No", "Yes"])
    assert c45.information_gain(counts=agreement) == 1


@pytest.mark.parametrize("name", ["All", "TOTAL", "Grand Total", "合计"])
def test_margins_are_known_by_their_name(name):
    counts = pd.crosstab(GOLF["Outlook"], GOLF["PlayGolf"], margins=True, margins_name=name)
    assert round(c45.gain_ratio(counts=counts), 3) == 0.156


@pytest.mark.parametrize(
    ("names", "counts", "gain"),
    [
        (["High", "Low", "Medium"], [[2, 0, 2], [0, 1, 1], [2, 1, 7]], 0.201),
        (["High", "Low", "Medium"], [[1, 0, 1], [0, 1, 1], [1, 1, 2]], 0.25),
        (["None", "Some", "All"], [[2, 0, 2], [0, 1, 1], [2, 1, 7]], 0.201),
        ([0, 1], [[1, 1], [1, 1]], 0),
    ],
)
def test_a_real_last_row_and_column_are_counted_although_they_add_up(names, counts, gain):
    crosstab = pd.DataFrame(counts, names, names)
    assert round(c45.information_gain(counts=crosstab), 3) == gain


def test_an_even_crosstab_has_one_bit_of_split_information():
    meals = c45.datasets.restaurant()
    assert c45.split_information(counts=pd.crosstab(meals["Alt"], meals["WillWait"])) == 1


def test_totals_may_be_on_one_side_or_under_two_levels_of_names():
    meals = c45.datasets.restaurant()
    counts = pd.crosstab(meals["Pat"], meals["WillWait"], margins=True, margins_name="Total")
    for one_side in [counts.iloc[:-1], counts.iloc[:, :-1]]:
        assert round(c45.information_gain(counts=one_side), 3) == 0.541
    pairs = pd.crosstab([meals["Pat"], meals["Alt"]], meals["WillWait"], margins=True)
    assert round(c45.information_gain(counts=pairs), 3) == 0.595
