"""A tree that is given is read as it was written, or refused with the place that is at fault."""
# ruff: noqa: RUF001

import json
import pickle
from itertools import product

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach import datasets, live
from tests.compare.test_comparing import QUINLAN, WEKA
from tests.helpers import letters, nodes_of, random_table, svg_texts

GOLF = datasets.golf()
PRESETS = {"ID3": c45.ID3, "TEXTBOOK": c45.TEXTBOOK, "C45": c45.C45, "J48": c45.J48}
INCLUDED = {
    "golf": (GOLF, "PlayGolf"),
    "golf in words": (datasets.golf(categorical=True), "PlayGolf"),
    "golf with days": (datasets.golf(with_day=True), "PlayGolf"),
    "penguins": (datasets.penguins(), "species"),
    "votes": (datasets.votes(), "party"),
    **{
        name: (table, table.columns[-1])
        for name, table in {
            "melons": datasets.watermelon(),
            "melons in English": datasets.watermelon(language="en"),
            "melons with numbers": datasets.watermelon("3.0"),
            "melons with gaps": datasets.watermelon("2.0alpha"),
            "weather": datasets.weather(),
            "electronics": datasets.all_electronics(),
            "loans": datasets.loans(),
            "restaurant": datasets.restaurant(),
            "commute": datasets.commute(),
        }.items()
    },
}
TABLES = INCLUDED | {f"seed {seed}": (random_table(seed), "y") for seed in range(1, 13)}
GOLF_TREE = """\
Outlook = Overcast: Yes (4)
Outlook = Rainy
|   Wind = False: Yes (3)
|   Wind = True: No (2)
Outlook = Sunny
|   Humidity <= 75: Yes (2)
|   Humidity > 75: No (3)"""
BARE = """\
Age < 30
|   Student = yes: 1
|   Student = no: 0
Age >= 30
|   Student = yes: 0
|   Student = maybe: 1"""


@pytest.fixture(params=list(product(TABLES, PRESETS)), ids=", ".join)
def case(request):
    name, preset = request.param
    table, target = TABLES[name]
    settings = PRESETS[preset]
    return table, target, settings, c45.fit(table, target, settings=settings)


def test_a_printed_tree_is_read_back_whole_with_its_table(case):
    table, target, settings, grown = case
    given = c45.read_tree(str(grown), table, target, settings)
    assert str(given) == str(grown)
    assert given.to_dict() == grown.to_dict()
    with_gaps = table.mask(np.random.default_rng(0).random(table.shape) < 0.2)
    for rows in [table, with_gaps]:
        pd.testing.assert_series_equal(given.predict(rows), grown.predict(rows))
        pd.testing.assert_frame_equal(given.predict_proba(rows), grown.predict_proba(rows))
    rules = [tree.rules(simplify=False).table for tree in (given, grown)]
    pd.testing.assert_frame_equal(*rules)


def test_an_unpruned_tree_gives_the_simplified_rules_and_the_pruning_of_fit(case):
    """A grown tree's simplified rules come from its paths before pruning."""
    table, target, settings, grown = case
    unpruned = str(c45.fit(table, target, settings=settings.replace(prune=False)))
    given = c45.read_tree(unpruned, table, target, settings)
    assert given.to_dict() == grown.to_dict()
    pd.testing.assert_frame_equal(given.rules().table, grown.rules().table)
    assert given.rules().default == grown.rules().default


@pytest.mark.parametrize("name", ["golf", "votes", "melons with numbers", "commute"])
def test_a_tree_of_two_classes_needs_no_table_to_be_read_back(name):
    table, target = TABLES[name]
    grown = c45.fit(table, target)
    given = c45.read_tree(str(grown))
    assert str(given) == str(grown)
    assert given.predict(table).tolist() == grown.predict(table).tolist()
    assert np.allclose(given.predict_proba(table), grown.predict_proba(table), atol=0.005)


def test_a_dict_keeps_the_counts_of_three_classes():
    table, target = TABLES["penguins"]
    expected = c45.fit(table, target).to_dict()
    given = c45.read_tree(json.dumps(expected)).to_dict()
    for (_path, read), (_same, written) in zip(nodes_of(given), nodes_of(expected), strict=True):
        assert read["counts"] == pytest.approx(written["counts"])
        assert read.get("threshold") == written.get("threshold")


@pytest.mark.parametrize(
    "form",
    [
        WEKA,
        QUINLAN[QUINLAN.index("Simplified") :],
        "\ufeff" + GOLF_TREE.replace(":", "：").replace("|", "｜").replace("\n", "\r\n"),
        "\n".join(f"#> {line}" for line in GOLF_TREE.splitlines()),
        GOLF_TREE.replace(" = ", " == "),
        c45.fit(GOLF, "PlayGolf"),
        {
            "outlook": {
                "sunny": {"Humidity<=75": {True: "yes", False: "no"}},
                "overcast": "yes",
                "rainy": {"Wind": {False: ["Yes"], True: ["No"]}},
            }
        },
    ],
    ids=["Weka", "Quinlan", "full width", "R Markdown", "==", "Tree", "dict"],
)
def test_every_form_that_compare_reads_gives_the_tree(form):
    assert str(c45.read_tree(form, GOLF, "PlayGolf")) == GOLF_TREE


def test_the_estimates_of_quinlans_program_are_never_taken_for_counts():
    assert c45.read_tree(QUINLAN).worked().check({"errors": 4}).correct
    simplified = c45.read_tree(QUINLAN[QUINLAN.index("Simplified") :])
    assert "(" not in str(simplified)


@pytest.mark.parametrize(
    "leaves",
    [
        ["a (4 a, 1 b)", "c (3 c, 2 b)"],
        ["(4 a, 1 b)", "[2 b, 3 c]"],
        ["a（4 a，1 b）", "c(3c,2b,0a)"],
        ["a (4 in class a, 1 in class b)", "c (2 c, 2 b, 1 c)"],
    ],
)
def test_a_leaf_may_give_its_rows_of_each_class(leaves):
    tree = c45.read_tree("x = p: {}\nx = q: {}".format(*leaves))
    assert str(tree) == "x = p: a (5/1)\nx = q: c (5/2)"
    assert tree.to_dict()["counts"] == {"a": 4, "b": 3, "c": 3}
    assert tree.predict_proba({"x": None}).iloc[0].tolist() == pytest.approx([0.4, 0.3, 0.3])


def test_brackets_that_hold_no_counts_are_part_of_the_class():
    text = "x = p: Small (1 bedroom)\nx = q: none\nx = r: (0, 5]"
    assert c45.read_tree(text).predict(letters(x="pqr")).tolist() == [
        "Small (1 bedroom)",
        "none",
        "(0, 5]",
    ]


def test_classes_and_values_are_typed_as_a_table_holds_them():
    tree = c45.read_tree("windy = TRUE: +1 (3/1)\nwindy = FALSE: -1 (2)")
    rows = c45.read_table("windy,y\nTRUE,+1\nFALSE,-1\n")
    assert (tree.predict(rows) == rows["y"]).all()
    assert tree.prune_with(rows).size == 3


def test_a_leaf_keeps_its_class_though_its_rows_disagree():
    text = "Outlook = Overcast: No\nOutlook = Rainy: No\nOutlook = Sunny: No"
    tree = c45.read_tree(text, GOLF, "PlayGolf")
    assert str(tree).splitlines() == [
        "Outlook = Overcast: No (4/4)",
        "Outlook = Rainy: No (5/3)",
        "Outlook = Sunny: No (5/2)",
    ]
    assert set(tree.predict(GOLF)) == set(tree.predict({"Outlook": None})) == {"No"}
    assert tree.rules(simplify=False).table["errors"].tolist() == [4, 3, 2]
    assert tree.worked().check("9/14").correct
    explanation = str(tree.explain_prediction({"Outlook": "Rainy"}))
    assert "Prediction: No" in explanation
    assert "its rows disagree" in explanation
    assert str(c45.read_tree(tree.to_dict())) == str(c45.read_tree(str(tree), GOLF, "PlayGolf"))


def test_a_leaf_keeps_its_class_in_a_tie():
    tree = c45.read_tree("x = p: Yes (4/2)\nx = q: No (4/2)")
    assert tree.predict(letters(x="pq")).tolist() == ["Yes", "No"]
    assert np.allclose(tree.predict_proba(letters(x="pq")), 0.5)
    assert "Prediction: Yes (50.0%)" in str(tree.explain_prediction({"x": "p"}))


def test_a_strict_cut_sends_its_own_number_to_the_second_branch():
    tree = c45.read_tree(BARE)
    assert str(tree) == BARE
    rows = pd.DataFrame({"Age": [29.999, 30, 30.001], "Student": "yes"})
    assert tree.predict(rows).tolist() == tree.rules().predict(rows).tolist() == [1, 0, 0]
    assert "≥ 30" in svg_texts(tree.draw([]).to_svg())
    counted = c45.read_tree("Humidity < 80: Yes\nHumidity >= 80: No", GOLF, "PlayGolf")
    assert counted.to_dict()["branches"]["<="]["weight"] == (GOLF["Humidity"] < 80).sum()
    assert "Where Humidity ≥ 80" in str(counted.worked(">= 80"))


def test_a_branch_that_is_left_out_and_has_no_rows_takes_its_parents_class():
    table = letters(x="ppppqq", z="aabbcc", y="NNNYYY")
    nested = {"x": {"p": {"z": {"a": "N", "b": "Y"}}, "q": "Y"}}
    assert "z = c: N (0)" in str(c45.read_tree(nested, table, "y"))
    text = "x = p\n| z = a: N (3)\n| z = b: Y (1)\nx = q\n| z = a: N (1)\n| z = c: Y (3)"
    assert c45.read_tree(text).predict(letters(x="pq", z="cb")).tolist() == ["N", "Y"]


def test_a_tree_with_no_counts_is_drawn_gives_rules_and_classifies():
    tree = c45.read_tree(BARE)
    assert tree.size == 7
    drawn = svg_texts(tree.draw(highlight={"Age": 50, "Student": "maybe"}).to_svg())
    assert set(drawn) == {"Age?", "Student?", "< 30", "≥ 30", "yes", "no", "maybe", "0", "1"}
    assert tree.rules().table.to_dict("list") == {
        "if": [
            "Age < 30 and Student = yes",
            "Age < 30 and Student = no",
            "Age ≥ 30 and Student = yes",
            "Age ≥ 30 and Student = maybe",
        ],
        "then": [1, 0, 0, 1],
    }
    assert tree.rules().default is None
    assert "Simplifying needs the table" in str(tree.rules())
    assert str(tree.explain_prediction({"Age": 3, "Student": "no"})).endswith("Prediction: 0.")
    assert tree.predict({"Age": 3, "Student": "no", "Other": None}).item() == 0
    assert tree.to_dict()["branches"][">"]["branches"] == {
        "yes": {"class": 0},
        "maybe": {"class": 1},
    }
    assert str(pickle.loads(pickle.dumps(tree))) == BARE


def test_a_tree_with_no_counts_can_be_compared_with_a_grown_one():
    bare = c45.read_tree("\n".join(line.split(" (")[0] for line in GOLF_TREE.splitlines()))
    assert c45.compare(bare, c45.fit(GOLF, "PlayGolf")).same


@pytest.mark.parametrize(
    "call",
    [
        lambda tree: tree.predict({"Age": None, "Student": "yes"}),
        lambda tree: tree.predict({"Age": 50, "Student": "no"}),
        lambda tree: tree.predict({"Age": 50, "Student": "never"}),
        lambda tree: tree.explain_prediction({"Age": None, "Student": "yes"}),
        lambda tree: tree.draw(highlight={"Age": 50, "Student": "no"}),
        lambda tree: tree.predict_proba({"Age": 50, "Student": "yes"}),
        lambda tree: tree.rules().predict({"Age": 50, "Student": "no"}),
        lambda tree: tree.worked(),
        lambda tree: tree.prune_with(pd.DataFrame({"Age": [3], "Student": "no", "y": 1})),
        lambda tree: c45.read_tree(tree, settings=c45.C45),
    ],
)
def test_whatever_needs_counts_says_so(call):
    with pytest.raises(ValueError, match=r"needs.* counts"):
        call(c45.read_tree(BARE))


def test_no_part_of_a_row_is_lost_at_a_test_that_has_no_rows():
    tree = c45.read_tree("x = p: Y (3/1)\nx = q\n| z = a: Y (0)\n| z = b: N (0)")
    assert tree.predict({"x": "q", "z": "b"}).item() == "N"
    rows = letters(x="pq", z=["a", None], y="YN")
    for call in [tree.predict, tree.prune_with]:
        with pytest.raises(ValueError, match="test on z"):
            call(rows)


@pytest.mark.parametrize(
    "call",
    [
        lambda tree: tree.explain(),
        lambda tree: tree.explain("Overcast"),
        lambda tree: tree.threshold_search("Humidity", "Sunny"),
        lambda tree: tree.worked(attribute="Wind"),
        lambda tree: live.step_through(tree, guess=True),
        lambda tree: c45.compare(GOLF_TREE, tree),
    ],
)
def test_what_only_a_grown_tree_has_is_refused(call):
    with pytest.raises(ValueError, match="given, not grown"):
        call(c45.read_tree(GOLF_TREE, GOLF, "PlayGolf"))


def test_regions_need_the_table():
    text = "Humidity <= 80: Yes\nHumidity > 80: No"
    regions = c45.read_tree(text, GOLF, "PlayGolf").plot_regions("Humidity", "Temperature")
    assert "Humidity > 80" in str(regions)
    with pytest.raises(ValueError, match="no table"):
        c45.read_tree(text).plot_regions("Humidity", "Humidity")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "no tree in it"),
        ("x = p: Y\nFigure 3\nx = q: N", "not a tree at line 2"),
        ("x = p: Y\nx = q", "stops short at line 2"),
        ("x = p: Y\n| | z = q: N", "line 2 .* the bars"),
        ("x = p: Y (2)\nx = q: N (3/5)", "line 2 .* do not add up"),
        ("x = p: Y (2)\nx = q: N (3000000000)", "line 2 .* 1,000,000,000 rows"),
        ("x = p: Y (2)\nx = q: N", "line 2 .* has no counts"),
        ("x = p: Y (2)\nx = q: N (two)", "line 2 .* has no counts"),
        ("x = p: 8 Yes, 4 No\nx = q: 1 Yes, 4 No", "line 2 .* has no counts that can be read"),
        ("x = p: (Yes 8, No 4)\nx = q: Yes=1, No=4", "line 2 .* has no counts that can be read"),
        ("x = p: a (2)\nx = q: b (3/1)\nx = r: c (1)", "line 2 .* which class"),
        ("x = p: a (2/1)\nx = q: a (3)", "line 1 .* which class"),
        ("x = p: Y\nx = q\n| n <= 3: N", "line 3 .* needs two branches"),
        ("n < 3: Y\nn > 3: N", "line 1 .* needs two branches"),
        ("n <= 3: Y\nn > 4: N", "line 2 .* different thresholds"),
        ("\n".join(f"x = {n}: c{n}" for n in range(101)), "over 100 classes"),
        ({"x": {"p": {"class": "Y", "weight": 3, "counts": {"Y": 1}}}}, "x p, .* do not add up"),
        (
            {"x": {v: {"class": v, "counts": {v: n}} for v, n in [("p", 3), ("q", None)]}},
            "x q, .* has no counts",
        ),
    ],
)
def test_a_fault_in_the_tree_is_named_with_its_place(text, error):
    with pytest.raises(ValueError, match=error):
        c45.read_tree(text)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("Wind", "Windy", "line 3 .* 'Windy', which is not an attribute"),
        ("Rainy", "Wet", "line 2 .* 'Wet' is not a value of Outlook"),
        ("No (2)", "Never (2)", "line 4 .* 'Never', which is not a class"),
        ("Yes (3)", "Yes (4)", r"line 3 .* the table, which gives \(3\)"),
        ("No (3)", "No (3/1)", r"line 7 .* the table, which gives \(3\)"),
        ("Yes (4)", "No (4 No, 0 Yes)", r"line 1 .* which gives \(4/4\)"),
        ("|   Wind = True: No (2)\n", "", "line 3 .* no branch for Wind = True"),
        ("Humidity <= 75", "Humidity = 70", "line 6 .* needs two branches"),
    ],
)
def test_a_tree_that_does_not_fit_its_table_is_refused_with_the_place(old, new, error):
    with pytest.raises(ValueError, match=error):
        c45.read_tree(GOLF_TREE.replace(old, new), GOLF, "PlayGolf")


def test_rows_that_no_branch_can_take_are_not_lost():
    table = letters(x="ppqq", z=[None, None, "a", "b"], y="YNYN")
    with pytest.raises(ValueError, match=r"line 2 .* z is unknown in every row"):
        c45.read_tree("x = p\n| z = a: Y\n| z = b: N\nx = q: Y", table, "y")


def test_the_class_must_be_named_unless_only_one_column_can_be_it():
    with pytest.raises(TypeError, match="target="):
        c45.read_tree(GOLF_TREE, GOLF)
    with pytest.raises(ValueError, match="target="):
        c45.read_tree(GOLF_TREE).prune_with(GOLF)
    assert c45.read_tree(GOLF_TREE, target="PlayGolf").prune_with(GOLF).size == 8


def test_a_trees_words_stay_text(tmp_path):
    tree = c45.read_tree(
        '<b>"&$x = <i>%_: \\end{x} (3/1)\n<b>"&$x = q: <script> (2)'.replace("<b>", "b")
    )
    assert {'b"&$x?', "<i>%_", "\\end{x}", "<script>"} <= set(svg_texts(tree.to_svg()))
    tree.worked().save(tmp_path / "a.html")
    tree.worked().save(tmp_path / "a.tex")
    assert "<script>" not in (tmp_path / "a.html").read_text("utf-8")
    assert "\\end{x}" not in (tmp_path / "a.tex").read_text("utf-8")
