"""Awkward tables get a right result, or an error that a beginner can act on."""

import datetime
import json
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from tests.helpers import letters

PRESETS = [c45.ID3, c45.TEXTBOOK, c45.C45]
MEASUREMENTS = [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9]


def test_an_attribute_that_is_mostly_unknown_can_still_win():
    table = letters(a="pppqqq" + "x" * 8, y="YYYNNN" + "YN" * 4).replace("x", None)
    # Half of each of the eight unknown rows goes down each branch.
    assert str(c45.fit(table, "y")) == "a = p: Y (7/2)\na = q: N (7/2)"


def test_an_unseen_value_follows_every_branch():
    tree = c45.fit(letters(a="pppqq", y="YYYNN"), "y")
    assert tree.predict_proba(letters(a="z")).iloc[0].to_dict() == {"N": 0.4, "Y": 0.6}
    assert tree.predict(letters(a="z")).tolist() == ["Y"]
    assert "a = z has no branch" in str(tree.explain_prediction({"a": "z"}))


@pytest.mark.parametrize(
    "dtype", ["int64", "Int64", "bool", "boolean", "float32", "str", "category"]
)
def test_predictions_have_the_type_of_the_target(dtype):
    table = letters(a="pppqqq", y=pd.Series([1, 1, 1, 0, 0, 0]).astype(dtype))
    table.index = list("uvwxyz")
    tree = c45.fit(table, "y")
    pd.testing.assert_series_equal(tree.predict(table), table["y"])
    pd.testing.assert_series_equal(tree.rules().predict(table), table["y"])
    assert tree.predict(table.head(0)).dtype == table["y"].dtype


def test_columns_are_matched_by_name():
    table = letters(a="ppqq", b="qpqp", y="YYNN")
    tree = c45.fit(table, "y")
    assert "".join(tree.predict(table[["b", "a", "y"]].assign(extra=1))) == "YYNN"
    assert "".join(tree.predict(table[["a"]])) == "YYNN"
    with pytest.raises(ValueError, match="no column 'a'"):
        tree.predict(table[["b"]])


def test_every_missing_column_is_named():
    golf = c45.datasets.golf()
    tree = c45.fit(golf, "PlayGolf")
    for call in (tree.predict, tree.predict_proba, tree.explain_prediction, tree.rules().predict):
        with pytest.raises(ValueError, match=r"'Outlook' or 'Humidity' or 'Wind'.*Add.*None"):
            call({"Temperature": 70})
    with pytest.raises(ValueError, match="'Wind' is in the index"):
        tree.predict(golf.set_index(["Temperature", "Wind"]))
    assert tree.predict(dict.fromkeys(["Outlook", "Humidity", "Wind"])).item() == "Yes"


def test_a_column_of_names_is_refused_only_if_it_could_be_tested():
    names = [f"name {i}" for i in range(3000)]
    table = letters(name=names, a="ppq" * 1000, y="YYN" * 1000)
    tree = c45.fit(table, "y")
    assert tree.to_dict() == c45.fit(table.drop(columns="name"), "y").to_dict()
    assert tree.size == 3
    assert tree.explain().table.loc["name", "gain"] == pytest.approx(0.9183, abs=1e-4)
    assert c45.fit(table[["name", "y"]], "y").size == 1
    for settings in (c45.ID3, c45.TEXTBOOK, replace(c45.C45, min_cases=1)):
        with pytest.raises(ValueError, match=r"'name' would have 3,000 branches.*drop"):
            c45.fit(table, "y", settings=settings)


@pytest.mark.parametrize(("rows", "least"), [(200, 10), (480, 24), (500, 25), (2000, 25)])
def test_a_cut_must_leave_a_tenth_of_the_rows_per_class_but_never_over_25(rows, least):
    table = letters(x=range(1, rows + 1), y="Y" * 8 + "N" * (rows - 8))
    tree = c45.fit(table, "y", settings=replace(c45.C45, prune=False))
    assert tree.to_dict()["threshold"] == least


def test_values_are_matched_across_types():
    tree = c45.fit(c45.datasets.golf(), "PlayGolf")
    day = {"Outlook": "Rainy", "Humidity": "80"}
    assert [tree.predict(day | {"Wind": w}).item() for w in ("True", 1, np.True_)] == ["No"] * 3
    with pytest.raises(ValueError, match=r"'Humidity' must hold numbers.*damp"):
        tree.predict(day | {"Wind": True, "Humidity": "damp"})


def test_likely_slips_get_a_warning():
    golf = c45.datasets.golf()
    with pytest.warns(UserWarning, match="Did you mean 'Sunny'"):
        c45.fit(golf, "PlayGolf").predict(dict(golf.loc[1]) | {"Outlook": "sunny"})
    with pytest.warns(UserWarning, match="counts="):
        c45.entropy(golf["PlayGolf"].value_counts())


def test_gain_and_gain_ratio_disagree():
    table = letters(A="aabbccdd", B="pppqqqqq", C="uvuvuvuv", y="YYYYNNNN")
    roots = [c45.fit(table, "y", settings=s).to_dict()["attribute"] for s in PRESETS[:2]]
    assert roots == ["A", "B"]


def test_exclusive_or():
    table = letters(k=[5] * 4, a=[0, 0, 1, 1], b=[0, 1, 0, 1], y="NYYN")
    assert str(c45.fit(table, "y")) == "N (4/2)"
    assert "".join(c45.fit(table, "y", settings=c45.ID3).predict(table)) == "NYYN"


@pytest.mark.parametrize("settings", PRESETS)
@pytest.mark.parametrize(
    "table",
    [
        letters(a="pqpq", y="YYYY"),
        letters(a="p", y="Y"),
        letters(a="ppppp", n=[1] * 5, y="YNYNY"),
        letters(a=[None] * 5, n=[np.nan] * 5, c=pd.Categorical([None] * 5), y="YNYNY"),
        letters(a=pd.array([pd.NA] * 5, "Int64"), y="YNYNY"),
        letters(y="YNYNY"),
    ],
)
def test_nothing_to_learn_gives_one_leaf(table, settings):
    tree = c45.fit(table, "y", settings=settings)
    assert tree.size == 1
    assert set(tree.predict(table)) == set(tree.rules().predict(table)) == {"Y"}
    assert "This is a leaf that answers Y." in str(tree.explain())
    assert "Y" in tree.to_svg()
    assert "Prediction: Y" in str(tree.explain_prediction(table.head(1)))


def test_nothing_left_to_average():
    table = letters(a="pppqqq", k=[5] * 6, y="YYYNNN")
    tree = c45.fit(table, "y")
    assert tree.size == 1
    assert "nothing is left to average. settings=TEXTBOOK" in str(tree.explain())
    assert c45.fit(table, "y", settings=c45.TEXTBOOK).explain().winner == "a"


def test_a_constant_column_has_a_gain_ratio_of_0():
    assert c45.gain_ratio([5] * 4, list("YYNN")) == 0
    assert "split information is 0" in str(c45.worked(c45.gain_ratio, [5] * 4, list("YYNN")))
    contest = c45.fit(letters(k="kkkk", a="ppqq", y="YYNN"), "y", settings=c45.TEXTBOOK).explain()
    assert "split information is 0" in contest.table.loc["k", "verdict"]


def test_rows_without_a_class_are_counted_and_left_out():
    with pytest.warns(UserWarning, match="Left out 2 of 6 rows"):
        tree = c45.fit(letters(a="ppqqpq", y=[*"YYNN", None, None]), "y")
    assert tree.to_dict()["weight"] == 4


def test_every_way_to_store_numbers_and_gaps():
    numbers = [1, 2, 3, None, 7, 8, 9]
    forms = [pd.Series(numbers, dtype=dtype) for dtype in (float, "Int64", "Float32", object)]
    forms.append(forms[1].astype(object))
    trees = [c45.fit(letters(x=form, y="YYYYNNN"), "y").to_dict() for form in forms]
    assert [tree["threshold"] for tree in trees] == [3] * 5
    assert trees == trees[:1] * 5


def test_the_table_is_neither_changed_nor_shared():
    golf = c45.datasets.golf()
    tree = c45.fit(golf, "PlayGolf")
    pd.testing.assert_frame_equal(golf, c45.datasets.golf())
    before = str(tree.explain())
    golf.loc[:, "Humidity"], golf.loc[:, "PlayGolf"] = 0, "No"
    assert str(tree.explain()) == before


@pytest.mark.parametrize(
    ("table", "target", "message"),
    [
        (letters(a="", y=""), "y", "no rows"),
        (letters(a="pq", y="YN"), "Y", r"no column 'Y'. The columns are \['a', 'y'\]"),
        (letters(a="pq", y="YN").set_index("y"), "y", "reset_index"),
        (letters(a="pq", y=[None, None]), "y", "unknown in every row"),
        (letters(a="pq", b="pq", y="YN").set_axis(list("aay"), axis=1), "y", "'a' is repeated"),
        (letters(a=[1, np.inf], y="YN"), "y", "'a' holds infinity.*replace"),
        (letters(a=pd.to_datetime(["2020-01-01", None]), y="YN"), "y", "'a' holds dates.*month"),
        (letters(a=[datetime.date(2020, 1, 1), None], y="YN"), "y", "'a' holds dates"),
        (letters(a=[[1], [2]], y="YN"), "y", "'a' holds lists"),
        (letters(a=[1, "1"], y="YN"), "y", "both as text and as a number"),
        (letters(a=range(300), y=np.linspace(0, 1, 300)), "y", "classifier.*qcut"),
        (letters(x=range(1, 11), y=MEASUREMENTS), "y", r"not whole.*astype\('category'\)"),
        (letters(a="pq", y=[1, 1.5]), "y", "not whole"),
        (letters(a=range(101), y=range(101)), "y", "limit is 100"),
        (letters(a=[*map(str, range(1002))] * 2, y="YN" * 1002), "y", "1,002 branches.*drop"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(table, target, message):
    with pytest.raises(ValueError, match=message):
        c45.fit(table, target)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"min_cases": 0}, "1 or more"),
        ({"min_cases": 1.5}, "whole number"),
        ({"confidence": 25}, "write 25% as 0.25"),
        ({"confidence": float("nan")}, "above 0"),
        ({"criterion": "variance"}, "gain_ratio"),
        ({"criterion": "gini"}, "cut_penalty=False"),
        ({"max_depth": -1}, "0 or more"),
        ({"prune": "no"}, "True or False"),
    ],
)
def test_bad_settings_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        c45.Settings(**change)


def test_arguments_of_the_wrong_kind():
    golf = c45.datasets.golf()
    for call, message in [
        (lambda: c45.fit("golf.csv", "PlayGolf"), "read_table"),
        (lambda: c45.fit(golf, golf["PlayGolf"]), "name of a column"),
        (lambda: c45.fit(golf, "PlayGolf", settings="ID3"), r"c45\.ID3"),
        (lambda: c45.fit(golf, "PlayGolf").predict(golf.to_numpy()), "DataFrame"),
        (lambda: c45.information_gain("Outlook", "PlayGolf"), "column of values"),
        (lambda: c45.entropy(), "either labels or counts"),
        (lambda: c45.worked(c45.entropy(counts=[1, 1])), "without calling it"),
    ]:
        with pytest.raises(TypeError, match=message):
            call()


def test_bad_arguments_to_the_measures():
    for call, message in [
        (lambda: c45.entropy(counts=[1, -1]), "0 or more"),
        (lambda: c45.entropy([]), "no rows"),
        (lambda: c45.plot(pd.Series(["a"])), "value_counts"),
        (lambda: c45.gain_ratio([1, 2], [1]), "2 values but 1 labels"),
        (lambda: c45.gain_ratio(["a"], [1], threshold=1), "must hold numbers"),
        (lambda: c45.estimated_errors(3, 4), "between 0 and rows"),
        (lambda: c45.threshold_search(["a", "b"], [0, 1]), "column of numbers"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_depth_is_limited_and_everything_works_up_to_the_limit():
    def zigzag(rows):
        return letters(x=range(rows), y=np.arange(rows) % 2)

    with pytest.raises(ValueError, match=r"300 levels.*max_depth"):
        c45.fit(zigzag(3000), "y", settings=c45.TEXTBOOK)
    table = zigzag(301)
    tree = pickle.loads(pickle.dumps(c45.fit(table, "y", settings=c45.TEXTBOOK)))
    assert tree.predict(table).equals(table["y"])
    assert json.dumps(tree.to_dict()).count("threshold") == 300
    assert "pure" in str(tree.explain([">"] * 300))
    assert "folded away" in tree.to_svg()
    assert c45.fit(table, "y", settings=replace(c45.TEXTBOOK, prune=True)).size < tree.size


@pytest.mark.parametrize("settings", PRESETS[1:])
@pytest.mark.parametrize(
    ("low", "high"),
    [(1234567, 1234568), (0.1, 0.2), (1, np.nextafter(1, 2)), (-1e308, 1e308), (1e-12, 2e-12)],
)
def test_the_printed_threshold_is_the_one_that_predicts(low, high, settings):
    table = letters(x=[low, low, high, high], y="YYNN")
    tree = c45.fit(table, "y", settings=settings)
    printed = float(str(tree).split("<= ")[1].split(":")[0])
    assert low <= printed < high
    assert "".join(tree.predict(letters(x=[printed, np.nextafter(printed, np.inf)]))) == "YN"


def test_a_threshold_is_never_minus_zero():
    assert "x <= 0:" in str(c45.fit(letters(x=[-0.0, -0.0, 1, 1], y="YYNN"), "y"))


def test_decimals_that_are_declared_categories_are_classes():
    table = letters(a="pppqq", y=pd.Categorical(np.array([0, 0, 0, 0.1, 0.1], np.float32)))
    tree = c45.fit(table, "y")
    assert tree.predict_proba(table)[tree.predict(table).iloc[4]].tolist() == [0, 0, 0, 1, 1]


def test_replace_changes_a_copy_of_the_settings():
    changed = c45.ID3.replace(thresholds=True)
    assert (changed.thresholds, changed.criterion, c45.ID3.thresholds) == (True, "gain", False)
    with pytest.raises(TypeError, match=r"no setting 'threshold'.*'thresholds'"):
        c45.ID3.replace(threshold=True)
    with pytest.raises(ValueError, match="min_cases=0"):
        c45.ID3.replace(min_cases=0)
