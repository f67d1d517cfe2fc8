"""compare reads trees as people have them, and says where they part."""
# ruff: noqa: RUF001

import json
import re

import numpy as np
import pytest

import c45teach as c45
from tests.helpers import letters, picture_in, random_table, svg_texts

GOLF = c45.datasets.golf()
TREE = c45.fit(GOLF, "PlayGolf")
WEKA = """=== Run information ===

Scheme:       weka.classifiers.trees.J48 -C 0.25 -M 2
Test mode:    10-fold cross-validation

=== Classifier model (full training set) ===

J48 pruned tree
------------------

outlook = sunny
|   humidity <= 75: yes (2.0)
|   humidity > 75: no (3.0)
outlook = overcast: yes (4.0)
outlook = rainy
|   wind = TRUE: no (2.0)
|   wind = FALSE: yes (3.0)

Number of Leaves  : \t5

=== Confusion Matrix ===
 a b   <-- classified as
 7 2 | a = yes
"""
QUINLAN = """C4.5 [release 8] decision tree generator

Read 14 cases (4 attributes) from golf.data

Decision Tree:

Outlook = Overcast: Yes (4.0)
Outlook = Sunny: No (5.0/2.0)
Outlook = Rainy: Yes (5.0/2.0)


Simplified Decision Tree:

Outlook = Overcast: Yes (4.0/1.2)
Outlook = Sunny:
|   Humidity <= 75 : Yes (2.0/1.0)
|   Humidity > 75 : No (3.0/1.1)
Outlook = Rainy:[S1]

Subtree [S1]

Wind = true: No (2.0/1.0)
Wind = false: Yes (3.0/1.1)

Tree saved
"""
ID3 = """=== Classifier model (full training set) ===

Id3


Outlook = Sunny
|  Humidity <= 75: Yes
|  Humidity > 75: No
Outlook = Overcast: Yes
Outlook = Rainy
|  Wind = TRUE: No
|  Wind = FALSE: Yes

Time taken to build model: 0 seconds
"""


def nested(sunny):
    return {
        "Outlook": {
            "Sunny": sunny,
            "Overcast": "Yes",
            "Rainy": {"Wind": {True: "No", False: "Yes"}},
        }
    }


@pytest.mark.parametrize(
    "theirs",
    [
        TREE,
        TREE.to_dict(),
        str(TREE),
        "\n    " + str(TREE).replace("\n", "\r\n    "),
        WEKA,
        QUINLAN,
        nested({"Humidity": {"<=75": "Yes", ">75": "No"}}),
        nested({"Humidity": {"Humidity>75.0": "no", "Humidity ≤ 75.0": "yes"}}),
        nested({"Humidity<=75": {True: "Yes", False: "No"}}),
        nested({"Humidity": {"<=75": ["Yes"], ">75": np.array(["No"])}}),
        str(nested({"Humidity": {"<=75": "Yes", ">75": np.str_("No")}})),
        str(TREE.to_dict()),
        json.dumps(TREE.to_dict(), indent=2),
        "\n".join("## " + line for line in WEKA.splitlines()),
        "\n".join(f"#> {line}".strip() for line in QUINLAN.splitlines()),
        "tree = " + json.dumps(TREE.to_dict(), indent=2),
        f"my_tree={TREE.to_dict()}",
        str(TREE).replace("|", "│"),
        ID3,
        ID3.replace("75: Yes", "75: Yes {No=0, Yes=2}"),
    ],
    ids=range(20),
)
def test_the_same_tree_in_every_form(theirs):
    assert c45.compare(theirs, TREE).same is True
    assert c45.compare(theirs, c45.fit(GOLF, "PlayGolf", settings=c45.TEXTBOOK)).same is False


@pytest.mark.parametrize("settings", [c45.ID3, c45.TEXTBOOK, c45.C45])
@pytest.mark.parametrize("seed", range(8))
def test_any_printed_tree_is_read_back_and_a_changed_line_is_noticed(seed, settings):
    odd = {"r": "a: b", "g": "<=0", "b": "x = (1)", "k": "75"}
    table = random_table(seed).head(30).replace({"colour": odd}).rename(columns={"flag": "a>b"})
    tree = c45.fit(table, "y", settings=settings)
    assert c45.compare(str(tree), tree).same
    assert not c45.compare(str(tree).removesuffix(")").rpartition("(")[0] + "(99)", tree).same


@pytest.mark.parametrize(
    "theirs",
    [
        "纹理 = 清晰\n｜ 密度 ≤ 0.381：否\n｜ 密度 > 0.381：是\n纹理 = 模糊：否",
        "纹理＝清晰：\n｜\u3000密度＜＝０．３８１：否（2）\n｜\u3000密度＞0.381：是（2）\n纹理＝模糊：否（4）",
        "树 = {'纹理'：{'清晰'：{'密度'：{'≤0.381'：'否'，'>0.381'：'是'}}，'模糊'：'否'}}",
    ],
)
def test_a_tree_typed_on_a_chinese_keyboard(theirs):
    texture = ["清晰"] * 4 + ["模糊"] * 4
    density = [0.2, 0.3, 0.462, 0.6, 0.5, 0.5, 0.6, 0.7]
    table = letters(纹理=texture, 密度=density, 好瓜="否否是是否否否否")
    assert c45.compare(theirs, c45.fit(table, "好瓜", settings=c45.TEXTBOOK)).same


def test_a_table_s_own_wide_punctuation_and_braces_are_read_back():
    table = letters(**{"价（元）": ["早：低", "早：低", "{a: b}", "{a: b}"]}, y="YYNN")
    for named in (table, table.set_axis(["tree", "y"], axis=1).replace("早：低", "~")):
        tree = c45.fit(named, "y")
        assert tree.size == 3
        assert c45.compare(str(tree), tree).same


def test_rounding_in_print_is_no_difference_but_another_value_is():
    melons = c45.fit(c45.datasets.watermelon("3.0"), "好瓜", settings=c45.TEXTBOOK)
    assert "0.3815" in str(melons)
    assert c45.compare(str(melons).replace("0.3815", "0.38"), melons).same
    assert not c45.compare(str(melons).replace("0.3815", "0.36"), melons).same
    tree = c45.fit(letters(x=[0.12, 0.124, 0.124, 0.2, 0.2], y="YYYNN"), "y")
    assert not c45.compare(str(tree).replace("0.124", "0.12"), tree).same


@pytest.mark.parametrize(
    ("theirs", "words"),
    [
        (nested({"Humidity": {"<=70": "Yes", ">70": "No"}}), "the same cut"),
        (nested({"Humidity": {"<85": "Yes", ">=85": "No"}}), "the same cut"),
        (
            c45.fit(GOLF, "PlayGolf", settings=c45.ID3),
            "These presets give it too: ID3.",
        ),
        (nested({"Wind": {True: "No", False: "Yes"}}), "No cause that can be shown"),
        (nested({"Humidity": {"<85": "Yes", ">=85": "No"}}), "the test Humidity < 85."),
        (
            WEKA.replace("overcast: yes (4.0)", "overcast: yes (4.0)\noutlook = fog: no (2.0)"),
            "different table",
        ),
        (WEKA.replace("(4.0)", "(6.0)"), "different table"),
        (c45.fit(c45.datasets.golf(categorical=True), "PlayGolf"), "different table"),
        ("Yes", "The trees part at the root.\nYours has the leaf Yes."),
    ],
    ids=range(9),
)
def test_a_difference_and_its_cause(theirs, words):
    comparison = c45.compare(theirs, TREE)
    assert comparison.same is False
    assert words in str(comparison)
    assert "Wins" in str(comparison) or "leaf that answers" in str(comparison)


def test_ties_of_attributes_cuts_and_classes():
    numbered = c45.fit(GOLF.reset_index(), "PlayGolf")
    assert "It is a tie: the two score the same" in str(c45.compare(TREE, numbered))
    cuts = c45.fit(letters(x=[1, 2, 3], y="YNY"), "y", settings=c45.TEXTBOOK)
    theirs = {"x": {"<=2.5": {"x": {"<=1.5": "Y", ">1.5": "N"}}, ">2.5": "Y"}}
    assert "the two cuts have the same gain" in str(c45.compare(theirs, cuts))
    assert "tie between classes" in str(c45.compare(": Y (2.0/1.0)", c45.fit(letters(y="YN"), "y")))


def test_both_trees_are_drawn_with_the_node_marked_and_their_text_stays_text(tmp_path):
    comparison = c45.compare(nested({"Wind": {"<b>&": "No", False: "Yes"}}), TREE)
    page = comparison._repr_html_()
    theirs, ours = (picture_in(part) for part in page.split("<b>Ours</b>"))
    assert "<b>&" in svg_texts(theirs)
    assert "<b>&" not in page
    marked_box = r'<(?:polygon fill="none"|rect)[^>]* stroke="#d55e00"'
    assert [len(re.findall(marked_box, svg)) for svg in (theirs, ours)] == [1, 1]
    assert "Sunny: Humidity?  ←" in str(comparison)
    for ending in ("md", "tex"):
        comparison.save(tmp_path / f"x.{ending}")
    assert (tmp_path / "x.tex").read_text(encoding="utf-8").count("ultra thick") == 2


def test_of_a_big_tree_only_the_way_to_the_node_is_drawn():
    votes = c45.datasets.votes()
    theirs = c45.fit(votes, "party", settings=c45.TEXTBOOK)
    drawn = (
        str(c45.compare(theirs, c45.fit(votes, "party"))).split("\nYours\n")[1].split("\nOurs\n")[0]
    )
    assert theirs.size > 50
    assert len(drawn.splitlines()) < 12


def test_a_harmless_difference_does_not_hide_one_that_matters():
    reply = str(c45.compare(nested({"Humidity": {"<=77.5": "Yes", ">77.5": "Yes"}}), TREE))
    assert reply.startswith(
        "The first difference that matters is where Outlook = Sunny and Humidity > 75.\n"
        "Yours has the leaf Yes. Ours has the leaf No (3)."
    )


@pytest.mark.parametrize(
    "theirs",
    [
        "a = p: Y\na = q: N\na = r: null",
        {"a": {"p": "Y", "q": "N", "r": None}},
        '{"a": {"p": "Y", "q": "N", "r": null}}',
    ],
)
def test_a_leaf_with_no_class(theirs):
    table = letters(a="ppqq", y="YYNN")
    table["a"] = table["a"].astype("category").cat.add_categories("r")
    assert "No training row reaches this leaf" in str(c45.compare(theirs, c45.fit(table, "y")))
    reply = str(c45.compare(theirs, c45.fit(letters(a="ppqqr", y="YYNNN"), "y", settings=c45.ID3)))
    assert "where a = r" in reply
    assert "different table" not in reply


def test_empty_branches_left_out():
    table = letters(a="ppqq", y="YYNN")
    table["a"] = table["a"].astype("category").cat.add_categories("r")
    reply = str(c45.compare("a = p: Y\na = q: N", c45.fit(table, "y")))
    assert "Those branches are empty" in reply
    assert "One way" not in reply


def test_the_last_bits_of_a_number_are_no_difference():
    table = letters(x=[0.1, 0.403, 0.403, 0.7, 0.7], y="YYYNN")
    by_value = {"x": {0.1: "Y", 0.40299999999999997: "Y", 0.7: "N"}}
    assert c45.compare(by_value, c45.fit(table, "y", settings=c45.ID3)).same
    by_cut = {"x": {"<=0.40299999999999997": "Y", ">0.40299999999999997": "N"}}
    assert c45.compare(by_cut, c45.fit(table, "y")).same


def test_a_branch_for_minus_zero_is_no_sign_of_another_table():
    tree = c45.fit(letters(x=[-0.0, 1.0], y="YN"), "y", settings=c45.TEXTBOOK)
    assert "(thresholds=False)" in str(c45.compare("x = -0: Y (1)\nx = 1: N (1)", tree))


def test_wekas_rounding_may_pass_several_values_of_the_table():
    table = letters(x=[1, 53.13010235, 53.13010236, 60, 61, 62], y="YYYNNN")
    theirs = "x <= 53.130102: Y (3.0)\nx > 53.130102: N (3.0)"
    assert c45.compare(theirs, c45.fit(table, "y")).same
    assert "different table" not in str(c45.compare(theirs, c45.fit(table, "y", settings=c45.ID3)))


def test_a_class_that_differs_in_their_table_is_shown_by_the_errors():
    changed = GOLF.copy()
    changed.loc[[3, 7, 12], "PlayGolf"] = "No"
    assert "different table" in str(c45.compare(WEKA, c45.fit(changed, "PlayGolf")))


def test_a_name_that_ends_in_a_question_mark_is_drawn_with_one():
    tree = c45.fit(letters(**{"work?": "ppqq"}, y="YYNN"), "y")
    assert "\nwork?  ←" in str(c45.compare("N", tree))


@pytest.mark.parametrize(("a", "is_same_cut"), [("q", True), ("p", False), (None, False)])
def test_a_row_between_two_thresholds_counts_only_if_it_reaches_the_node(a, is_same_cut):
    table = letters(a=[*"ppppqqqq", a], x=[1, 2, 8, 9, 1, 2, 8, 9, 3], y="YYNNZZZZY")
    tree = c45.fit(table, "y", settings=c45.TEXTBOOK.replace(max_depth=2))
    under_q = tree.to_dict()["branches"]["q"]
    theirs = {"a": {"p": {"x": {"<=2.5": "Y", ">2.5": "N"}}, "q": under_q}}
    assert ("It is the same cut" in str(c45.compare(theirs, tree))) == is_same_cut


def test_a_leaf_is_shown_with_its_errors():
    tree = c45.fit(GOLF, "PlayGolf", settings=c45.ID3.replace(max_depth=0))
    shown = str(c45.compare("Wind = False: Yes (8.0/2.0)\nWind = True: No (6.0/3.0)", tree))
    assert "Yes (14/5)" in shown
    assert "Yes (8/2)" in shown


@pytest.mark.parametrize("name", ["Number of leaves", "Tree saved", "=== a", "{a}", "Id3"])
def test_a_name_may_start_like_a_line_of_a_report(name):
    tree = c45.fit(letters(**{name: [1, 1, 2, 2]}, y="YYNN"), "y")
    assert tree.size == 3
    assert c45.compare(str(tree), tree).same


def chained(how_many):
    parts = [f"Wind = True: No\nWind = False:[S{n}]\n\nSubtree [S{n}]\n" for n in range(how_many)]
    return "".join(parts) + "Wind = True: No\nWind = False: Yes"


def test_a_tree_as_deep_as_the_limit_is_compared():
    assert "The trees part at the root." in str(c45.compare(chained(299), TREE))


@pytest.mark.parametrize(
    ("theirs", "message"),
    [
        ("", "no tree in it"),
        ("Dear teacher,\nhere is my tree", r"not a tree at line 1 \('Dear teacher,'\)"),
        (WEKA.replace("humidity", "damp"), r"line 12 .* tests 'damp', which is not an attribute"),
        (WEKA.replace("wind =", "windy ="), "line 16 .* tests 'windy', .* Rename it"),
        (nested("Maybe"), "At Outlook Sunny, your leaf is 'Maybe', which is not a class"),
        (nested(["No", 3]), "At Outlook Sunny, your leaf is"),
        (nested(["No", [3, 2]]), "At Outlook Sunny, your leaf is"),
        (WEKA.replace("yes (4.0)", "array(['no'])"), "line 14 .* your leaf is"),
        ({"Outlook": {"== Sunny": "No", "!= Sunny": "Yes"}}, "none of .* is a value of Outlook"),
        ("|--- Humidity <= 82.50\n|   |--- class: Yes", "layout.* is not read"),
        ("Decision tree:\n\nOutlook = Sunny:\n:...Humidity <= 75: Yes (2)", "layout.* is not read"),
        ("{'Outlook': {'Sunny': ", "starts like a dict"),
        ('{"Wind": ' * 5000, "starts like a dict"),
        (chained(2000), "over 300 levels deep"),
        (WEKA.replace("|   wind = TRUE", "|   |   wind = TRUE"), "line 16 .*bars"),
        (WEKA.replace("wind = FALSE", "wind = TRUE"), "line 17 .*does not fit"),
        (WEKA.replace("> 75", "> 80"), "line 13 .*different thresholds"),
        ("Outlook = Sunny\nOutlook = Rainy: No", "line 2"),
        ("Outlook = Rainy: No\nOutlook = Sunny", "stops short at line 2"),
        ("Outlook <= 3: No", "line 1 .*column of numbers"),
        (nested({"Moon": {"full": "No"}}), "At Outlook Sunny, your tree tests 'Moon'"),
        ({"a": 1, "b": 2}, "not a tree"),
        ({}, "not a tree"),
        ("Humidity <= high: No", "line 1 .*a cut needs a number"),
        ("Wind = True: No\nWind = TRUE: Yes", "line 2 .*does not fit"),
        ("Wind = True: No\nWind = False:[S1]\n\nSubtree [S1]", "line 2 .*your leaf is"),
        (nested([{"Wind": {True: "No"}}]), "At Outlook Sunny, your leaf is"),
    ],
    ids=range(27),
)
def test_what_is_not_a_tree_is_refused_with_its_place(theirs, message):
    with pytest.raises(ValueError, match=message):
        c45.compare(theirs, TREE)


def test_arguments_of_the_wrong_kind():
    for theirs, ours in [(TREE, str(TREE)), ([1], TREE), (..., TREE)]:
        with pytest.raises(TypeError, match=r"tree first|your tree as"):
            c45.compare(theirs, ours)


def test_j48_is_named_where_it_differs_from_release_8():
    """The tree is what Weka 3.6.14 prints for this table."""
    days = letters(Wind="cccggggggg", y="YYNYYYNNNN")
    words = str(c45.compare("Wind = c: Y (3.0/1.0)\nWind = g: N (7.0/3.0)", c45.fit(days, "y")))
    assert "It is a near tie in pruning" in words
    assert "These presets give it too: ID3, TEXTBOOK, J48." in words


@pytest.mark.parametrize(("n_no", "is_near"), [(4, True), (5, False)])
def test_a_tie_in_pruning_is_near_only_within_a_fifth_of_an_error(n_no, is_near):
    """The leaf and the tree are estimated at 3.416 and 3.228 with 4; 3.471 and 3.268 with 5."""
    days = letters(Wind="ccc" + "g" * n_no, y="YYN" + "N" * n_no)
    words = str(c45.compare("N", c45.fit(days, "y")))
    assert "Ours has a branch for each value of Wind." in words
    assert ("It is a near tie in pruning" in words) == is_near
