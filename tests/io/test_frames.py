"""A DataFrame's columns are taken as they are, with a warning where that is likely a slip."""

import io

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach.estimator import C45Classifier


@pytest.mark.parametrize("pair", [("No", "No "), ("清晰", " 清晰"), ("No", "no"), ("é", "e\u0301")])
@pytest.mark.parametrize("name", ["a", "y"])
def test_two_spellings_stay_apart_with_a_warning(pair, name):
    table = pd.DataFrame({"a": [*"ppqq"], "y": [*"YYNN"]}).assign(**{name: np.repeat(pair, 2)})
    with pytest.warns(UserWarning, match=f"'{name}' has .* count as different") as caught:
        tree = c45.fit(table, "y", settings=c45.TEXTBOOK)
    assert tree.predict(table).tolist() == table["y"].tolist()
    assert [warning.filename for warning in caught] == [__file__]
    c45.fit(table.astype("category"), "y")


@pytest.mark.parametrize("cell", ["?", "high", "85%"])
def test_numbers_that_one_cell_made_text(cell):
    text = c45.datasets.path("golf").read_text().replace("85,85", f"85,{cell}")
    table = pd.read_csv(io.StringIO(text), index_col="Day")
    with pytest.warns(UserWarning, match="'Humidity' is text, with '.+'.*check_table") as caught:
        C45Classifier().fit(table.drop(columns="PlayGolf"), table["PlayGolf"]).predict(
            table.iloc[:, :-1]
        )
    assert [warning.filename for warning in caught] == [__file__]
    assert repr(cell) in str(caught[0].message)


def test_numbers_made_text_on_purpose_and_the_included_tables_are_quiet(recwarn):
    c45.fit(c45.datasets.golf().astype("str"), "PlayGolf")
    c45.fit(c45.datasets.votes(), "party")
    c45.fit(c45.datasets.penguins(), "species")
    for version in ("2.0", "2.0alpha", "3.0"):
        c45.fit(c45.datasets.watermelon(version), "好瓜")
    assert not recwarn.list


def test_a_number_finds_its_interval():
    table = pd.DataFrame({"Humidity": pd.cut([60, 70, 80, 90, 95], [0, 75, 100]), "y": [*"YYNNN"]})
    tree = c45.fit(table, "y", settings=c45.TEXTBOOK)
    new = pd.DataFrame({"Humidity": [70, 75, 75.5, 120]})
    assert tree.predict_proba(new)["Y"].tolist() == pytest.approx([1, 1, 0, 0.4])


@pytest.mark.parametrize("dtype", ["float32", "Float32"])
def test_single_precision_numbers_are_the_numbers_they_show(dtype):
    x = pd.Series([0.1, 0.1, 0.2, 0.2, 0.3, 0.3], dtype=dtype)
    assert c45.information_gain(x, [*"aaaabb"], threshold=0.2) == pytest.approx(0.918, abs=5e-4)
    tree = c45.fit(pd.DataFrame({"x": x, "y": [*"aaaabb"]}), "y")
    assert str(tree).startswith("x <= 0.2: a")


@pytest.mark.parametrize("dtype", ["float32", "Float32"])
def test_a_single_precision_validation_row_on_the_threshold_goes_below_it(dtype):
    x = pd.Series([0.1, 0.2, 0.3, 0.3, 0.3], dtype=dtype)
    table = pd.DataFrame({"x": x, "y": [*"aabbb"]})
    tree = c45.fit(table, "y", settings=c45.C45.replace(prune=False))
    assert str(tree).startswith("x <= 0.2: a")
    verdicts = tree.prune_with(table.iloc[[1]], leaf_wins_ties=True).explain_pruning().table
    assert verdicts["verdict"].tolist() == ["keep"]


def test_changing_the_table_afterwards_leaves_the_tree_s_working_alone():
    golf = c45.datasets.golf()
    tree = c45.fit(golf, "PlayGolf")
    golf.loc[1, ["Outlook", "Humidity"]] = "Foggy", 12345
    assert str(tree.worked()) == str(c45.fit(c45.datasets.golf(), "PlayGolf").worked())


@pytest.mark.parametrize("word", ["5more", "more"])
def test_categories_that_look_like_numbers_are_spoken_of_once(word):
    text = "doors,y\n" + f"2,no\n4,yes\n{word},yes\n" * 4
    with pytest.warns(UserWarning, match="kept as text") as caught:
        tree = c45.fit(c45.read_table(text), "y", settings=c45.TEXTBOOK)
    assert len(caught) == 1
    assert f"doors = {word}: yes" in str(tree)
