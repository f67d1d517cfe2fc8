"""A student's program differs from ours in known ways, and compare must say which.

`python -m tests.compare.test_causes` prints the figures that the docs give.
"""

import random
import re
import time
from ast import literal_eval
from dataclasses import replace

import pandas as pd
import pytest

import c45teach as c45
from tests.compare import student
from tests.helpers import letters, random_table

GOLF = c45.datasets.golf()
WAYS = {
    "criterion": ["gain"],
    "gain_filter": ["none", "average"],
    "thresholds": [False],
    "threshold_from_table": [False],
    "min_cases": [1, 3, 4, 5, 10],
    "larger_minimum": [False],
    "cut_penalty": [False],
    "undo_splits": [False],
    "prune": [False],
    "confidence": [0.05, 0.1, 0.5],
    "max_depth": [1, 2, 3, 4],
    "j48": [True],
    "margin": [0],
    "cut_by_ratio": [True],
    "numbers_once": [True],
    "needs_gain": [True],
    "last_column": [True],
    "gaps": ["dropped", "mode", "mean", "median"],
}
WORDS = {  # for the habits that are no field of Settings
    "to the lower estimate": {"margin": 0},
    "each cut by gain ratio": {"cut_by_ratio": True},
    "never using a numeric": {"numbers_once": True},
    "no test gains anything": {"needs_gain": True},
    "to the last column": {"last_column": True},
    "dropping the rows": {"gaps": "dropped"},
    "commonest value": {"gaps": "mode"},
    "column's mean": {"gaps": "mean"},
    "column's median": {"gaps": "median"},
}


def rows_of(table):
    return table.astype(object).where(table.notna(), None).to_dict("records")


def shape(tree):
    """A tree's tests, classes and rows, without its empty branches."""
    if "branches" not in tree:
        return tree["class"], round(tree["weight"], 4)
    branches = {name: shape(child) for name, child in tree["branches"].items() if child["weight"]}
    return tree["attribute"], tree.get("threshold"), branches


def named_sets(reply):
    """The habits in each set that the reply says gives the whole tree."""
    if "One way to get your whole tree is by" not in reply:
        return []
    sets = []
    for line in reply.splitlines():
        if line.startswith(("One way to get your whole tree is by", "Another is by")):
            habits = {k: literal_eval(v) for k, v in re.findall(r"(\w+)=(.*?)[,)]", line)}
            for words in WORDS:
                if words in line:
                    habits |= WORDS[words]
            sets.append(habits)
    return sets


def habits_that_matter(rows, habits):
    """These habits, less any that the tree does not need."""
    tree = shape(student.learn(rows, **habits))
    for way in habits:
        others = {other: habits[other] for other in habits if other != way}
        if shape(student.learn(rows, **others)) == tree:
            return habits_that_matter(rows, others)
    return habits


def program_for(rows, seed):
    """Two, three or four habits at random, each of which changes the tree, or None."""
    chance = random.Random(seed)
    wanted = 2 + seed // 3 % 3  # the remainder of the seed decides the table's gaps
    for _attempt in range(12):
        ways = chance.sample(list(WAYS), wanted + 2)
        habits = habits_that_matter(rows, {way: chance.choice(WAYS[way]) for way in ways})
        if len(habits) == wanted:
            return habits
    return None


def outcomes(how_many):
    """For each program: its habits, the sets named, and the seconds. Each set is checked."""
    seed = 0
    for _program in range(how_many):
        habits = None
        while not habits:
            seed += 1
            table = random_table(seed).head(40)
            rows = rows_of(table)
            habits = program_for(rows, seed)
        theirs = student.learn(rows, **habits)
        start = time.process_time()
        reply = str(c45.compare(theirs, c45.fit(table, "y")))
        seconds = time.process_time() - start
        assert "different table" not in reply, seed
        sets = named_sets(reply)
        for named in sets:
            assert shape(student.learn(rows, **named)) == shape(theirs), (seed, named)
        yield habits, sets, seconds


def test_a_few_programs_with_several_habits_are_explained():
    for habits, sets, _seconds in outcomes(4):
        assert sets, habits
        assert len(sets[0]) <= len(habits)


@pytest.mark.slow
def test_at_least_95_programs_in_100_are_explained():
    assert sum(bool(sets) for _habits, sets, _seconds in outcomes(100)) >= 95


@pytest.mark.parametrize("seed", range(6))
def test_the_student_with_no_habits_writes_release_8(seed):
    table = random_table(seed).head(40)
    assert c45.compare(student.learn(rows_of(table)), c45.fit(table, "y")).same


def golf_rows():
    numbers = GOLF.astype({"Temperature": float, "Humidity": float})
    return rows_of(numbers.rename(columns={"PlayGolf": "y"}))


def test_the_commonest_student_program_on_golf():
    """It takes the highest ratio, with no filter, minimum, penalty or pruning."""
    habits = {"gain_filter": "none", "min_cases": 1, "threshold_from_table": False}
    habits |= dict.fromkeys(["cut_penalty", "larger_minimum", "undo_splits", "prune"], False)
    theirs = student.learn(golf_rows(), **habits)
    reply = str(c45.compare(theirs, c45.fit(GOLF, "PlayGolf")))
    assert "Yours has the test Temperature ≤ 84." in reply
    named = named_sets(reply)[0]
    assert named["gain_filter"] == "none"
    assert shape(student.learn(golf_rows(), **named)) == shape(theirs)
    assert habits_that_matter(golf_rows(), named) == named
    reply = str(c45.compare(theirs, c45.fit(GOLF, "PlayGolf", settings=c45.TEXTBOOK)))
    assert named_sets(reply) == [{"gain_filter": "none"}]


@pytest.mark.parametrize(
    ("criterion", "words"), [("gini", "Gini gain"), ("misclassification", "misclassification gain")]
)
def test_another_impurity_is_named_with_all_the_settings_that_it_needs(criterion, words):
    table = random_table(6).head(40)
    habits = {"criterion": criterion, "cut_penalty": False}
    reply = str(c45.compare(student.learn(rows_of(table), **habits), c45.fit(table, "y")))
    assert f"choosing by {words} in place of gain ratio" in reply
    assert habits in named_sets(reply)
    ours = c45.fit(table, "y", settings=c45.C45.replace(**habits))
    assert f"in place of {words}" in str(c45.compare(c45.fit(table, "y"), ours))


def test_gini_s_settings_are_complete_even_where_the_penalty_changes_nothing():
    table = random_table(20).head(40)[["colour", "flag", "y"]]
    for_gini = c45.C45.replace(criterion="gini", cut_penalty=False)
    reply = str(c45.compare(c45.fit(table, "y", settings=for_gini), c45.fit(table, "y")))
    assert {"criterion": "gini", "cut_penalty": False} in named_sets(reply)


def test_a_limit_on_depth_is_found_and_two_sets_that_do_are_both_named():
    stump = {"Outlook": {"Sunny": "No", "Overcast": "Yes", "Rainy": "Yes"}}
    ours = c45.fit(GOLF, "PlayGolf", settings=replace(c45.C45, prune=False))
    sets = named_sets(str(c45.compare(stump, ours)))
    assert {"max_depth": 1} in sets
    assert {"min_cases": 3} in sets
    assert all(len(named) == 1 for named in sets)


def test_a_program_that_does_more_than_ours_is_explained():
    ours = c45.fit(GOLF, "PlayGolf", settings=c45.ID3)
    reply = str(c45.compare(c45.fit(GOLF, "PlayGolf"), ours))
    assert named_sets(reply)[0]["thresholds"] is True
    assert "These presets give it too: C45, J48." in reply


def test_thresholds_of_their_own_do_not_hide_the_other_causes():
    stump = {"x": {"<3": "N", ">=3": "Y"}}
    reply = str(c45.compare(stump, c45.fit(letters(x=[1, 3, 4], y="NYY"), "y")))
    assert "apart from tied classes or the thresholds reported, is by" in reply
    assert "(min_cases=1)" in reply
    assert not named_sets(reply)


def test_a_change_that_gives_only_their_node_is_not_said_to_give_the_tree():
    theirs = {"x": {"<=1": "N", ">1": "N"}}
    reply = str(c45.compare(theirs, c45.fit(letters(x=[1, 3, 4], y="NYY"), "y")))
    assert "One way to get your node, though not your whole tree, is by" in reply
    assert not named_sets(reply)


def test_gaps_treated_in_a_way_of_their_own_are_not_blamed_on_the_table():
    table = letters(a=[*"pppqqq", None, None], y="YYYNNNNN")
    reply = str(c45.compare("a = p: Y (3)\na = q: N (5)", c45.fit(table, "y")))
    assert "different table" not in reply


def test_a_table_whose_every_row_has_a_gap_is_compared():
    table = letters(a=[*"pppqqq"], b=[None] * 6, y="YYYNNN")
    assert "dropping" not in str(c45.compare("Y", c45.fit(table, "y", settings=c45.ID3)))


def test_on_a_large_table_the_search_stops_and_says_so_whatever_the_clock_says():
    ours = c45.fit(pd.concat([GOLF] * 10_000), "PlayGolf")
    theirs = {"Wind": {True: "Yes", False: "No"}}
    reply = str(c45.compare(theirs, ours))
    assert re.search(r"reached its limit of work. Sets of changes tried: \d\d?\d?\.", reply)
    assert str(c45.compare(theirs, ours)) == reply


PLAIN_GAIN = {"criterion": "gain", "min_cases": 1, "threshold_from_table": False}
PLAIN_GAIN |= dict.fromkeys(["cut_penalty", "larger_minimum", "undo_splits", "prune"], False)


@pytest.mark.parametrize("seed", [3, 6, 15, 27])
def test_plain_information_gain_is_named_first_and_no_idle_confidence_at_all(seed):
    """On these tables Gini, or a confidence of 0.5 that prunes nothing, gives the tree too."""
    table = random_table(seed).head(24)
    theirs = student.learn(rows_of(table), **PLAIN_GAIN)
    sets = named_sets(str(c45.compare(theirs, c45.fit(table, "y"))))
    assert sets[0]["criterion"] == "gain"
    assert sets[0].items() <= PLAIN_GAIN.items()
    assert not any("confidence" in named for named in sets)


def test_a_confidence_that_prunes_something_is_named():
    table = random_table(3).head(40)
    theirs = student.learn(rows_of(table), confidence=0.05)
    assert {"confidence": 0.05} in named_sets(str(c45.compare(theirs, c45.fit(table, "y"))))


def test_stopping_where_nothing_gains_is_named_before_a_limit_on_depth():
    """Under a = q the class is b XOR c, so neither gains anything alone."""
    table = letters(a="ppppqqqq", b="uuvvuuvv", c="stststst", y="YYYYNYYN")
    reply = c45.compare({"a": {"p": "Y", "q": "N"}}, c45.fit(table, "y", settings=c45.ID3))
    assert named_sets(str(reply))[0] == {"needs_gain": True}


def test_a_set_is_offered_as_one_way_with_a_means_to_test_it():
    """This program stops at fewer than 6 rows, which is no habit that compare knows."""
    stump = {"Outlook": {"Sunny": "No", "Overcast": "Yes", "Rainy": "Yes"}}
    reply = str(c45.compare(stump, c45.fit(GOLF, "PlayGolf", settings=c45.ID3)))
    assert "One way to get your whole tree is by" in reply
    assert "make a tree of another table as you made this one, and compare again" in reply
    assert "their" not in reply.lower()


ROADS = letters(sky="sssrrff", road="dddwddw", y="YYNNYNN")
UNDER_RAIN = {"road": {"d": "Y", "w": "N"}}


@pytest.mark.parametrize(
    "branches", [{"d": "Y"}, {"d": "Y", "w": None}, {"d": {"sky": {"s": "Y"}}}]
)
def test_a_test_that_divides_nothing_is_named_and_the_rest_is_the_same(branches):
    table = ROADS.assign(road=list("dddwddd"))
    theirs = {"sky": {"s": {"road": branches}, "r": UNDER_RAIN, "f": "N"}}
    comparison = c45.compare(theirs, c45.fit(table, "y", settings=c45.ID3))
    assert not comparison.same
    assert "a test that divides nothing, on road" in str(comparison)
    assert str(comparison).endswith("Apart from that, the trees are the same.")


def test_beside_a_test_that_divides_nothing_the_other_causes_are_found():
    theirs = {"sky": {"s": {"road": {"d": "Y"}}, "r": UNDER_RAIN, "f": "N"}}
    reply = str(c45.compare(theirs, c45.fit(ROADS.assign(road=list("dddwddd")), "y")))
    assert "divides nothing" in reply
    assert named_sets(reply)[0]["min_cases"] == 1


def test_a_test_that_only_lacks_a_branch_is_not_said_to_divide_nothing():
    theirs = {"sky": {"s": "Y", "r": {"road": {"d": "Y"}}, "f": "N"}}
    reply = str(c45.compare(theirs, c45.fit(ROADS, "y", settings=c45.ID3)))
    assert "Your tree has a test that divides nothing" not in reply


if __name__ == "__main__":
    results = list(outcomes(100))
    for size in (2, 3, 4):
        some = [(habits, sets) for habits, sets, _seconds in results if len(habits) == size]
        explained = [(habits, sets) for habits, sets in some if sets]
        own = sum(habits in sets for habits, sets in explained)
        larger = sum(len(sets[0]) > size for _habits, sets in explained)
        print(f"{size} habits: {len(explained)} of {len(some)}; own set {own}; larger {larger}")
    seconds = sorted(seconds for _habits, _sets, seconds in results)
    print(f"seconds: median {seconds[50]:.1f}, most {seconds[-1]:.1f}")
