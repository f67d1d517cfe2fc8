"""What must hold on any table, tried on seeded random ones."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import c45teach as c45
from c45teach._engine import counting, growing
from tests.helpers import nodes_of, random_table

PRESETS = [c45.C45, c45.TEXTBOOK, c45.C45, c45.ID3, replace(c45.C45, criterion="gain", min_cases=1)]


@pytest.fixture(params=range(30))
def case(request):
    table, settings = random_table(request.param), PRESETS[request.param % len(PRESETS)]
    if settings is not c45.C45:
        table = table.head(40)
    return table, settings, c45.fit(table, "y", settings=settings)


def test_row_order_and_index_do_not_matter(case):
    table, settings, tree = case
    shuffled = table.sample(frac=1, random_state=1).set_axis([0] * len(table))
    assert c45.fit(shuffled, "y", settings=settings).to_dict() == tree.to_dict()


def test_column_names_do_not_matter(case):
    table, settings, tree = case
    names = {"coarse": "weight", "colour": 7, "fine": "class", "flag": 0, "y": "count"}
    renamed = c45.fit(table.rename(columns=names), "count", settings=settings)
    expected = tree.to_dict()
    for _, node in nodes_of(expected):
        if "attribute" in node:
            node["attribute"] = names[node["attribute"]]
    assert renamed.to_dict() == expected
    assert renamed.predict(table.rename(columns=names)).tolist() == tree.predict(table).tolist()
    assert renamed.explain().winner == expected.get("attribute")


def test_leaf_weights_add_up_to_the_root(case):
    table, _, tree = case
    leaves = [node["weight"] for _, node in nodes_of(tree.to_dict()) if "branches" not in node]
    assert sum(leaves) == pytest.approx(len(table))


def test_probabilities_add_up_and_decide_the_prediction(case):
    _, _, tree = case
    rows = random_table(101).assign(colour=lambda t: t["colour"].replace("k", "unseen"))
    chances = tree.predict_proba(rows)
    assert np.allclose(chances.sum(axis=1), 1)
    assert chances.round(9).idxmax(axis=1).tolist() == tree.predict(rows).tolist()
    for day in rows.index[:4]:
        paths = tree.explain_prediction(rows.loc[day]).table
        assert np.allclose(paths["weight"] @ paths.drop(columns="weight"), chances.loc[day])


def test_pruning_never_grows_a_tree(case):
    table, settings, _ = case
    pruned, unpruned = (
        c45.fit(table, "y", settings=replace(settings, prune=p)) for p in (True, False)
    )
    assert pruned.size <= unpruned.size
    cut_something = (pruned.explain_pruning().table["verdict"] != "keep").any()
    assert cut_something == (pruned.size < unpruned.size)
    assert ("Cut:" in repr(pruned.draw_pruning(levels=99))) == cut_something


def test_an_explanation_names_the_test_that_the_tree_makes(case):
    _, _, tree = case
    for path, node in nodes_of(tree.to_dict()):
        explanation = tree.explain(path)
        if "attribute" not in node:
            assert "This is a leaf" in str(explanation)
            continue
        sheet = explanation.table
        winners = sheet.index[sheet["verdict"].str.startswith("Wins")].tolist()
        assert winners == [explanation.winner] == [node["attribute"]]
        if "threshold" in node:
            assert tree.threshold_search(node["attribute"], path).threshold == node["threshold"]


@pytest.mark.parametrize("seed", range(40))
def test_the_best_cut_is_the_first_allowed_one_with_the_most_gain(seed):
    """The learner ranks cuts by n log n; the table scores them by their gain."""
    table = random_table(seed)
    settings = replace(c45.TEXTBOOK, min_cases=1 + seed % 5)
    search = c45.threshold_search(table["fine"], table["y"] > 0, settings=settings)
    allowed = search.table[search.table["allowed"]]
    best = allowed["threshold"][allowed["gain"] >= allowed["gain"].max() - 1e-9]
    assert search.threshold == next(iter(best), None)
    for cut, gain in search.table["gain"].head(3).items():
        assert c45.information_gain(table["fine"], table["y"] > 0, threshold=cut) == pytest.approx(
            gain
        )


def test_working_in_small_pieces_gives_the_same_tree(case, monkeypatch):
    table, settings, tree = case
    rows = random_table(101)
    chances = tree.predict_proba(rows)
    monkeypatch.setattr(counting, "BLOCK", 1)
    monkeypatch.setattr(counting, "PIECE", 20)
    monkeypatch.setattr(growing, "MAX_COUNTS", 40)
    again = c45.fit(table, "y", settings=settings)
    assert again.to_dict() == tree.to_dict()
    assert repr(again.draw(levels=99, numbered=True)) == repr(tree.draw(levels=99, numbered=True))
    assert np.allclose(again.predict_proba(rows), chances)


def test_rules_cover_what_they_say_and_the_first_decides(case):
    table, _, tree = case
    rules = tree.rules()
    expected = np.full(len(table), rules.default)
    for rule in rules.table[::-1].to_dict("records"):
        met = np.ones(len(table), bool)
        for condition in rule["if"].split(" and "):
            name, relation, value = condition.split()
            value = value if name in ("colour", "flag") else float(value)
            met &= {"=": table[name].eq, "≤": table[name].le, ">": table[name].gt}[relation](value)
        assert (met.sum(), (table["y"][met] != rule["then"]).sum()) == (
            rule["rows"],
            rule["errors"],
        )
        expected[met] = rule["then"]
    assert rules.predict(table).tolist() == expected.tolist()
    assert rules.table["estimated accuracy"].round(9).is_monotonic_decreasing


def test_a_tree_survives_pickle_and_json(case):
    _, _, tree = case
    copy = pickle.loads(pickle.dumps(tree))
    assert json.dumps(copy.to_dict()) == json.dumps(tree.to_dict())
    assert str(copy.explain()) == str(tree.explain())
