"""Tree.rules against the Rules section of docs/algorithm.md, done slowly and row by row."""

import operator
from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

import c45teach as c45
from tests.helpers import letters, nodes_of, random_table

RELATIONS = {"=": operator.eq, "≤": operator.le, ">": operator.gt}  # all false for NaN
Z = {0.25: 0.6925, 0.1: 1.28}


def estimated_rate(n, e, confidence):
    """Rules cover whole rows, so e is a whole number."""
    if e == 0:
        return 1 - confidence ** (1 / n)
    if e == n:
        return 1
    z, f = Z[confidence], e + 0.5
    return (f + z * z / 2 + z * sqrt(f * (1 - f / n) + z * z / 4)) / (n + z * z)


def paths(node, conditions=()):
    if "branches" not in node and node["weight"] >= 1 - 1e-6:
        yield conditions, node["class"]
    for branch, child in node.get("branches", {}).items():
        if "threshold" in node:
            test = {"<=": "≤", ">": ">"}[branch], node["threshold"]
        else:
            test = "=", branch
        yield from paths(child, (*conditions, (node["attribute"], *test)))


def covers(conditions, row):
    return all(RELATIONS[relation](row[name], value) for name, relation, value in conditions)


def default_rate(label, rows):
    return 1 - (sum(row["y"] == label for row in rows) + 1) / (len(rows) + 2)


def measured(conditions, label, rows, confidence):
    classes = [row["y"] for row in rows if covers(conditions, row)]
    n, e = len(classes), len(classes) - classes.count(label)
    return {
        "if": conditions,
        "then": label,
        "rows": n,
        "errors": e,
        "observed": e / n if n else 0,
        "estimated": estimated_rate(n, e, confidence) if n else default_rate(label, rows),
    }


def simplified(conditions, label, rows, confidence):
    rule = measured(conditions, label, rows, confidence)
    shorter = [
        measured(conditions[:i] + conditions[i + 1 :], label, rows, confidence)
        for i in range(len(conditions))
    ]
    if not any(r[rate] <= rule[rate] + 1e-9 for r in shorter for rate in ("estimated", "observed")):
        return rule
    lowest = min(r["estimated"] for r in shorter)
    last = [r for r in shorter if r["estimated"] <= lowest + 1e-9][-1]
    return simplified(last["if"], label, rows, confidence)


def naive_rules(tree, rows, confidence):
    rules = []
    for conditions, label in paths(tree):
        rule = simplified(conditions, label, rows, confidence)
        repeat = any(set(r["if"]) == set(rule["if"]) and r["then"] == label for r in rules)
        weak = rule["estimated"] >= default_rate(label, rows) - 1e-9
        if rule["if"] and rule["rows"] and not repeat and not weak:
            rules.append(rule)
    left = [row for row in rows if not any(covers(rule["if"], row) for rule in rules)]
    votes = Counter(row["y"] for row in left or rows)
    default = max(sorted(votes), key=votes.get)
    return sorted(rules, key=lambda rule: round(rule["estimated"], 9)), default


def parsed(text):
    conditions = map(str.split, text.split(" and "))
    return tuple((name, sign, v if sign == "=" else float(v)) for name, sign, v in conditions)


@pytest.mark.parametrize("seed", range(60))
def test_the_rules_are_those_of_the_naive_program(seed):
    table = random_table(seed).head(40 if seed % 2 else 100)
    confidence = 0.25 if seed % 5 else 0.1
    settings = replace(c45.TEXTBOOK if seed % 2 else c45.C45, confidence=confidence)
    unpruned = c45.fit(table, "y", settings=replace(settings, prune=False)).to_dict()
    expected, default = naive_rules(unpruned, table.to_dict("records"), confidence)

    rules = c45.fit(table, "y", settings=settings).rules()
    assert [parsed(text) for text in rules.table["if"]] == [rule["if"] for rule in expected]
    for name in ("then", "rows", "errors"):
        assert rules.table[name].tolist() == [rule[name] for rule in expected]
    accuracy = [1 - rule["estimated"] for rule in expected]
    assert rules.table["estimated accuracy"].tolist() == pytest.approx(accuracy)
    assert rules.default == default

    new = random_table(seed + 100)
    assert rules.predict(new).tolist() == [
        next((rule["then"] for rule in expected if covers(rule["if"], row)), default)
        for row in new.to_dict("records")
    ]


def test_the_default_class_is_for_the_rows_that_no_rule_covers():
    table = letters(a=[*"ppppppqqq", None, None], y="YYYYYYNNNNN")
    assert c45.fit(table, "y").rules().default == "N"


def test_id3_on_golf_has_the_textbooks_five_plain_rules():
    tree = c45.fit(c45.datasets.golf(categorical=True), "PlayGolf", settings=c45.ID3)
    assert tree.rules(simplify=False).table.to_numpy().tolist() == [
        ["Outlook = Overcast", "Yes", 4, 0],
        ["Outlook = Rainy and Wind = False", "Yes", 3, 0],
        ["Outlook = Rainy and Wind = True", "No", 2, 0],
        ["Outlook = Sunny and Humidity = High", "No", 3, 0],
        ["Outlook = Sunny and Humidity = Normal", "Yes", 2, 0],
    ]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("settings", [c45.TEXTBOOK, c45.C45], ids=["grown", "pruned"])
def test_plain_rules_are_the_leaves_of_the_tree_as_it_is_drawn(seed, settings):
    tree = c45.fit(random_table(seed), "y", settings=settings)
    rules = tree.rules(simplify=False)
    leaves = [node for _path, node in nodes_of(tree.to_dict()) if "branches" not in node]
    assert rules.table["then"].tolist() == [leaf["class"] for leaf in leaves]
    assert rules.table["rows"].tolist() == pytest.approx([leaf["weight"] for leaf in leaves])
    without_gaps = random_table(300)
    assert rules.predict(without_gaps).equals(tree.predict(without_gaps))


def test_a_row_that_meets_no_plain_rule_gets_the_commonest_class():
    rules = c45.fit(letters(x="abb", y="nyy"), "y", settings=c45.ID3).rules(simplify=False)
    assert rules.predict({"x": None}).item() == rules.default == "y"
    assert "None was simplified" in str(rules.explain())


def test_a_tree_of_one_leaf_has_one_plain_rule():
    rules = c45.fit(letters(x="aaa", y="nyy"), "y").rules(simplify=False)
    assert rules.table.to_numpy().tolist() == [["always", "y", 3, 1]]


def test_a_list_with_no_rules_says_what_became_of_them():
    tree = c45.fit(letters(a="ppqq", b="vwvw", y="NYYN"), "y", settings=c45.ID3)
    said = str(tree.rules())
    assert "Every rule was discarded, 4 in all" in said
    assert said.count("discarded: ") == 4
    assert "rules(simplify=False)" in said
    assert len(tree.rules(simplify=False).table) == 4
    assert "discarded" not in str(c45.fit(c45.datasets.golf(), "PlayGolf").rules())
