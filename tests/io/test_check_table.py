"""The look before fitting flags each trap, and its line of pandas really mends it."""

import datetime

import numpy as np
import pandas as pd
import pytest

import c45teach as c45

DATES = pd.Series(pd.date_range("2020-01-13", periods=14, freq="31D"))
TRAPS = [
    ([f"D{i}" for i in range(14)], "an ID"),
    (range(101, 115), "an ID"),
    ([f"D{i % 12}" for i in range(14)], "much like an ID"),
    ([1, 2, 3] * 4 + [1, 2], "codes"),
    (["k"] * 14, "at most one value"),
    ([None] * 14, "at most one value"),
    (DATES, "dates"),
    (DATES.dt.date, "dates"),
    (DATES.dt.strftime("%d/%m/%Y"), "dates"),
    (DATES.dt.strftime("%Y年%m月%d日"), "dates"),
    (DATES.dt.to_period("M"), "dates"),
    (DATES.dt.tz_localize("Asia/Shanghai"), "dates"),
    (DATES.dt.time.where(DATES.index > 6, datetime.time(8, 15)), "times"),
    (DATES - DATES[0], "times"),
    ([np.inf, *np.linspace(0, 1, 13)], "infinity"),
    (["5", "?", "7", "9", "5", "?", "7"] * 2, "numbers stored as text"),
    (["Yes", "yes "] * 6 + ["No"] * 2, "capitals"),
    (["1.5", "2.5"] * 7, "numbers stored as text"),
]


def mended(table, column, target):
    check = c45.check_table(table, target)
    assert check.table.loc[column, "remedy"] in str(check)
    names = {"table": table.copy(), "pd": pd}
    exec(check.table.loc[column, "remedy"], names)
    once = names["table"].copy()
    exec(check.table.loc[column, "remedy"], names)
    pd.testing.assert_frame_equal(names["table"], once)
    assert c45.fit(once, target).size >= 1
    return check.table.loc[column, "problem"], once


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["125K", "100K", "70K", "95K"], [125, 100, 70, 95]),
        (["1.5 m", "2 m", "0.75 m", "3 m"], [1.5, 2, 0.75, 3]),
        (["1,5 (m)", "2 (m)", "0,75 (m)", "3 (m)"], [1.5, 2, 0.75, 3]),
    ],
)
def test_measurements_with_a_unit_become_numbers_and_are_not_dropped(cells, numbers):
    table = pd.DataFrame({"size": cells, "y": ["a", "b", "a", "b"]})
    problem, after = mended(table, "size", "y")
    assert "numbers stored as text" in problem
    assert after["size"].tolist() == numbers


@pytest.mark.parametrize(("values", "word"), TRAPS)
def test_a_trap_and_its_remedy(values, word):
    table = c45.datasets.golf().reset_index(drop=True).assign(**{"kid's": values})
    problem, after = mended(table, "kid's", "PlayGolf")
    assert word in problem
    assert not c45.check_table(after, "PlayGolf").table["problem"].str.contains(word).any()


@pytest.mark.parametrize(
    ("classes", "cause"),
    [
        (np.linspace(0, 1, 200), "not whole"),
        ([0.5, 1.5, 2.5, 3.5] * 50, "not whole"),
        (range(200), "too many"),
        ([f"c{i}" for i in range(200)], "too many"),
    ],
)
def test_a_target_that_does_not_hold_classes(classes, cause):
    problem, after = mended(pd.DataFrame({"a": ["p", "q"] * 100, "y": classes}), "y", "y")
    assert cause in problem
    assert after["y"].nunique() <= 6


def test_a_target_with_gaps():
    table = pd.DataFrame({"a": [*"pqpq"], "y": ["Y", None, "Y", "N"]})
    problem, after = mended(table, "y", "y")
    assert "unknown in 1 of the rows" in problem
    assert after["y"].tolist() == ["Y", "Y", "N"]


def test_a_sound_table_is_described_and_not_flagged():
    golf = c45.datasets.golf()
    golf.loc[12, "Outlook"] = None
    check = c45.check_table(golf, "PlayGolf")
    assert check.table.iloc[:, :3].to_numpy().tolist() == [
        ["categorical", 3, 1],
        ["numeric", 12, 0],
        ["numeric", 9, 0],
        ["categorical", 2, 0],
        ["the class", 2, 0],
    ]
    assert "No traps found." in str(check)


@pytest.mark.parametrize(
    ("cells", "right"),
    [
        (["0", "1", "2", "3+"], ["0", "1", "2", "3+"]),
        (["70", "warm", "75"], ["70", "warm", "75"]),
        (["85%", "0.85", "3"], ["85%", "0.85", "3"]),
        (["2.5", "2.50", "3.2"], [2.5, 2.5, 3.2]),
        (["1,200", "950", "?"], [1200, 950, None]),
        (["1.200,5", "2,5", " 7 "], [1200.5, 2.5, 7]),
        (["$1,200.50", "−$3", "$\uff15", "N/A"], [1200.5, -3, 5, None]),
        ([1.5, "?", 2, None], [1.5, None, 2, None]),
        (["No", "No ", "no", "No", "Yes", None], ["No", "No", "No", "No", "Yes", None]),
    ],
)
@pytest.mark.parametrize("dtype", [object, None])
def test_a_remedy_loses_and_misreads_nothing(cells, right, dtype):
    table = pd.DataFrame({"x": pd.Series(cells * 2, dtype=dtype), "y": ["p", "q"] * len(cells)})
    _, after = mended(table, "x", "y")
    assert [None if pd.isna(cell) else cell for cell in after["x"]] == right * 2


def test_a_reading_that_could_be_wrong_is_spelled_out():
    table = pd.DataFrame({"n": ["950", "1,200"], "y": [*"pq"]})
    problems = c45.check_table(table, "y").table["problem"]
    assert "If '1,200' is the number 1200" in problems["n"]


@pytest.mark.parametrize(
    "days",
    [
        ["5/3/2024", "6/3/2024"],
        ["May 3, 2024", "4 June 2024"],
        ["2024/5/3", "2023-05-03 08:15"],
        ["8:15 PM", "23:59:30"],
    ],
)
def test_what_a_date_stands_for_is_not_guessed(days):
    table = pd.DataFrame({"day": days, "a": [*"pq"], "y": [*"pq"]})
    problem, after = mended(table, "day", "y")
    assert "dates or times" in problem
    assert list(after) == ["a", "y"]


def test_an_unknown_class_does_not_become_other():
    table = pd.DataFrame({"a": [*"pq"] * 100, "y": [None, *(f"c{i}" for i in range(199))]})
    with pytest.warns(UserWarning, match="Left out 1 of 200"):
        assert mended(table, "y", "y")[1]["y"].isna().tolist() == [True] + [False] * 199


def test_a_mistyped_target_gets_the_error_that_fit_gives():
    errors = []
    for call in (c45.check_table, c45.fit):
        with pytest.raises(ValueError, match=r"no column 'playgolf'.*'PlayGolf'") as caught:
            call(c45.datasets.golf(), "playgolf")
        errors.append(str(caught.value))
    assert errors[0] == errors[1]


def test_genotypes_are_no_slips_of_spelling():
    table = pd.DataFrame({"gene": ["AA", "Aa", "aa"] * 2, "y": [*"ppq"] * 2})
    assert "No traps found." in str(c45.check_table(table, "y"))
    assert c45.fit(table, "y", settings=c45.ID3).size == 4
