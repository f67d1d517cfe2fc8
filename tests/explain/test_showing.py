"""Explanations say what the tree does, in the user's own words."""

from dataclasses import replace
from html import escape

import pandas as pd
import pytest

import c45teach as c45
from tests.helpers import letters, svg_texts

GOLF = c45.datasets.golf()
TREE = c45.fit(GOLF, "PlayGolf")
VALUES = ["kid's", "<low>", "a:b", r"\N\l", "$x$", "&amp;", "{a|b}", "</TD>", "50%_#", "天气"]
COLUMN = 'R&D "x"'


def odd_table():
    return pd.DataFrame({COLUMN: VALUES * 4, "y": ["<b>", "$$"] * 20})


def test_values_are_written_as_typed():
    table = odd_table()
    tree = c45.fit(table, "y", settings=c45.ID3)
    for shown in [c45.worked(c45.gain_ratio, table[COLUMN], table["y"]), tree.rules()]:
        for text in [*VALUES, COLUMN, "<b>"]:
            assert text in str(shown)
            assert text in str(tree)
            assert escape(text) in shown._repr_html_()
        assert "<low>" not in shown._repr_html_()
        assert "mathjax_ignore" in shown._repr_html_()


def test_ways_to_name_a_node():
    places = [["Sunny", "<="], ("Sunny", "≤ 75"), ["Sunny", "≤"], 6]
    assert {str(TREE.explain(at)).split(":")[0] for at in places} == {
        "Where Outlook = Sunny and Humidity ≤ 75"
    }
    assert str(TREE.explain(["Rainy", True])) == str(TREE.explain(["Rainy", "True"]))
    with pytest.raises(ValueError, match=r"no branch 'Foggy'.*Overcast"):
        TREE.explain("Foggy")
    with pytest.raises(ValueError, match="no node 99"):
        TREE.draw(at=99)


@pytest.mark.parametrize(
    ("settings", "columns"),
    [
        (c45.ID3, "gain"),
        (c45.TEXTBOOK, "threshold, gain, split information, gain ratio"),
        (c45.C45, "threshold, gain, penalty, net gain, split information, gain ratio"),
    ],
)
def test_a_contest_shows_only_what_its_settings_use(settings, columns):
    contest = c45.fit(GOLF, "PlayGolf", settings=settings).explain()
    assert ", ".join(contest.table.columns) == f"{columns}, verdict"
    assert ("average" in str(contest)) == (settings is not c45.ID3)


def test_each_way_to_lose():
    with_day = c45.fit(c45.datasets.golf(with_day=True), "PlayGolf").explain().table["verdict"]
    assert "two branches with at least 2 rows" in with_day["Day"]
    assert "penalty" in with_day["Temperature"]
    assert "below the average" in with_day["Wind"]
    assert "Ties with Day" in str(c45.fit(GOLF.reset_index(), "PlayGolf").explain("Sunny"))
    assert "no cut leaves 2 rows" in TREE.explain("Rainy").table.loc["Humidity", "verdict"]
    assert "Lower gain." in str(c45.fit(GOLF, "PlayGolf", settings=c45.ID3).explain())


def test_each_way_to_become_a_leaf():
    def why(table, at=(), **changes):
        return str(c45.fit(table, "y", settings=replace(c45.C45, **changes)).explain(at))

    assert "pure" in why(letters(a="pq", y="YY"))
    assert "too few rows" in why(letters(a="pqq", y="YNN"))
    assert "max_depth=0" in why(letters(a="ppqq", y="YYNN"), max_depth=0)
    assert "No attribute qualified" in why(letters(a="pppq", y="YYNN"))
    assert "undone" in why(letters(a="pppqqq", y="YYNYYY"))
    assert "pruned" in why(letters(a="aaabbbccc", y="YYNYYNYNN"))
    assert "No training row" in why(letters(a=pd.Categorical([*"ppqq"], [*"pqz"]), y="YYNN"), "z")


def test_a_raised_subtree_explains_where_it_came_from():
    tree = c45.fit(letters(a="rrrsssssss", b="ffffffTTTT", y="NNNNNYNYYY"), "y")
    assert tree.explain().winner == "b"
    assert "grown where a = s, with 7 rows" in str(tree.explain())
    assert tree.explain_pruning(0).table["verdict"].tolist() == ["raise the branch", "keep"]
    assert "replaced by a branch" in svg_texts(tree.draw_pruning().to_svg())


def test_a_leaf_that_gained_rows_is_described_as_it_stands():
    tree = c45.fit(letters(a="qqqpppppqp", b="rsrrsrsrrr", c="uuuuuuutut", y="NNNNYNYYNN"), "y")
    words = str(tree.explain("s"))
    assert "3 rows (1 N, 2 Y)" in words
    assert "with 2 rows" in words
    assert "the rows that it had then were of one class" in words
    assert "is pure" not in words


def test_a_search_at_a_raised_node_says_whose_rows_it_counts():
    tree = c45.fit(letters(a="rrrsssssss", b=[0] * 6 + [1] * 4, y="NNNNNYNYYY"), "y")
    assert tree.explain().winner == "b"
    assert "grown where a = s, with 7 rows" in str(tree.threshold_search("b"))
    assert "grown" not in str(TREE.threshold_search("Humidity", "Sunny"))


def test_a_tie_between_classes_is_called_a_tie():
    tree = c45.fit(letters(a=pd.Categorical([*"ppqq"], [*"pqz"]), y="YYNN"), "y")
    assert "parent's commonest classes were tied" in str(tree.explain("z"))
    assert "classes are tied" in str(tree.explain_prediction({"a": None}))
    assert "classes are tied" in str(c45.fit(letters(y="YN"), "y").explain())
    assert "tied" not in str(tree.explain("p")) + str(tree.explain_prediction({"a": "p"}))


def test_a_long_search_shows_the_rows_around_the_best():
    penguins = c45.datasets.penguins()
    search = c45.threshold_search(penguins["bill_length_mm"], penguins["species"])
    assert len(search.table) == 163
    assert "of 163 are shown" in str(search)
    assert "best" in str(search)
    assert {"cut not allowed", "Gentoo"} <= set(svg_texts(search.plot().to_svg()))


def test_a_long_gini_sum_is_shortened_on_the_screen():
    assert "more)" in str(c45.worked(c45.gini, counts=range(1, 41)))


def test_source_is_the_code_that_runs():
    assert "np.log2" in str(c45.source("entropy"))
    assert "np." not in str(c45.source("plain.entropy"))
    assert "grow(parts" in str(c45.source("grow")) == str(c45.source("plain.grow"))
    with pytest.raises(ValueError, match="Choose from"):
        c45.source("entropie")


@pytest.mark.parametrize(
    "branch", ["<= 97.5", "<=97.5", "≤ 97.5", "Income <= 97.5", "income<=97.5"]
)
def test_a_cut_may_be_named_as_print_writes_it(branch):
    table = letters(Income=[60, 70, 95, 100, 120, 220], y="YYYNNN")
    tree = c45.fit(table, "y", settings=c45.TEXTBOOK)
    assert str(tree.worked(branch)).startswith("Where Income ≤ 97.5: 3 rows (3 Y).")
    with pytest.raises(ValueError, match="no branch '<= 99'"):
        tree.worked("<= 99")


def test_capitals_matter_in_a_branch_only_where_two_differ_in_nothing_else():
    assert str(TREE.worked(["rainy", "true"])).startswith("Where Outlook = Rainy and Wind = True")
    genes = letters(gene=pd.Categorical(["AA", "Aa", "aa"]), y="PQR")
    tree = c45.fit(genes, "y", settings=c45.ID3)
    assert "answers Q" in str(tree.explain("Aa"))
    with pytest.raises(ValueError, match="no branch 'aA'"):
        tree.explain("aA")


def test_a_test_that_sets_almost_nothing_aside_is_out_under_release_8():
    """Two rows in 100,000 have a split information of 0.0003, and so a gain ratio of 1."""
    table = letters(a="pq", y="YN", n=[2, 99_998])
    settings = replace(c45.C45, prune=False)
    tree = c45.fit(table, "y", settings=settings, weights="n")
    assert tree.explain().table.loc["a", "verdict"] == "Out: split information is almost 0."
    assert tree.size == 1
    assert c45.fit(table, "y", settings=c45.TEXTBOOK, weights="n").size == 3


def test_a_cut_is_put_out_by_its_net_gain():
    table = letters(x=range(8), a="ppqpqqqq", b="vvvwwwww", y="YYNYNNNN")
    table = table.loc[table.index.repeat(2)]
    contest = c45.fit(table, "y").explain()
    assert contest.table.loc["x", "gain"] > contest.table["net gain"].mean()
    assert contest.table.loc["x", "verdict"] == "Out: net gain below the average."
    assert contest.table.loc["b", "verdict"] == "Out: gain below the average."
    assert "out: net gain 0.373" in str(contest.plot())  # 0.549 − log2(7)/16
