"""A reader who has only the printed paper, and does just what each of its sentences says."""

import math
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach._explain.question_paper import question_paper
from c45teach._render.document import Document

SENTENCES = {
    "categories": r"Make a branch for each value of (.*)",
    "numbers": r"Cut (.*) in two where the gain is highest; a number may be cut again lower down",
    "lowest cut": r"If cuts tie, take the (lowest)",
    "midpoint": r"The threshold is the (midpoint)",
    "one value": r"An attribute with only one value at a node is no test (there.*)",
    "score": r"Choose the test with the highest (gain|gain ratio), even if that is 0",
    "filter": r"Its gain must be at least the (average) of the allowed tests",
    "leftmost": r"If attributes tie, take the one further (left)",
    "base": r"Logarithms are to base (2)",
    "stop": r"Stop where the rows are of one (class.*)",
    "commonest": r"A leaf takes its (commonest) class",
    "empty": r"A branch with no rows takes its (parent)'s commonest class",
    "classes": r"If classes tie, take the first of (.*)",
}


def entropy(items):
    return sum(n / len(items) * math.log2(len(items) / n) for n in Counter(items).values())


class Reader:
    """Asking for a rule that the paper does not give is a KeyError."""

    def __init__(self, paper):
        grid, rules = re.search(
            r"(?s)The table\n(.*)The rules in force\n(.*)Questions", paper
        ).groups()
        header, *lines = map(str.split, grid.strip().splitlines())
        self.attributes = header[:-1]
        self.rows = [dict(zip(header, line[1:], strict=True)) for line in lines]
        self.rules = {}
        for sentence in re.findall(r"([A-Z].*?)\.(?:\s|$)", rules):
            (rule,) = [name for name in SENTENCES if re.fullmatch(SENTENCES[name], sentence)]
            self.rules[rule] = re.fullmatch(SENTENCES[rule], sentence)[1]

    def first_best(self, options, score, tie_rule):
        best = [each for each in options if score(each) > max(map(score, options)) - 1e-9]
        assert len(best) == 1 or self.rules[tie_rule]
        return best[0]

    def commonest(self, rows):
        counts = Counter(row["y"] for row in rows)
        assert len(counts) == 1 or self.rules.get("commonest") or self.rules["empty"]
        order = self.rules["classes"].split(", ") if len(counts) > 1 else list(counts)
        return max(order, key=counts.__getitem__)

    def scored(self, name, threshold, branches, rows):
        labels = [[row["y"] for row in branch] for branch in branches.values()]
        remaining = sum(len(own) / len(rows) * entropy(own) for own in labels)
        gain = entropy([row["y"] for row in rows]) - remaining
        split = entropy([key for key in branches for _row in branches[key]])
        scores = {"gain": gain, "gain ratio": gain / split if split else 0}
        return scores | {"name": name, "threshold": threshold, "branches": branches}

    def offers(self, name, rows):
        """The attribute's one test, or none."""
        if "one value" in self.rules and len({row[name] for row in rows}) == 1:
            return []
        if name in self.rules.get("categories", "").split(", "):
            values = {row[name] for row in self.rows}
            branches = {value: [row for row in rows if row[name] == value] for value in values}
            return [self.scored(name, None, branches, rows)]
        assert name in self.rules["numbers"].split(", ")
        cuts = []
        for low, high in pairwise(sorted({float(row[name]) for row in rows})):
            below = [row for row in rows if float(row[name]) <= low]
            above = [row for row in rows if float(row[name]) > low]
            threshold = self.rules["midpoint"] and (low + high) / 2
            cuts.append(self.scored(name, threshold, {"<=": below, ">": above}, rows))
        return [self.first_best(cuts, lambda cut: cut["gain"], "lowest cut")]

    def grow(self, rows):
        if len({row["y"] for row in rows}) == 1:
            return self.commonest(rows)
        tests = [test for name in self.attributes for test in self.offers(name, rows)]
        if not tests:
            assert "no test to choose" in self.rules["stop"]
            return self.commonest(rows)
        if "filter" in self.rules:
            assert "not averaged" in self.rules["one value"]
            average = sum(test["gain"] for test in tests) / len(tests)
            tests = [test for test in tests if test["gain"] > average - 1e-9]
        test = self.first_best(tests, lambda test: test[self.rules["score"]], "leftmost")
        children = {}
        for value, own in test["branches"].items():
            children[value] = (
                self.grow(own) if own else self.rules["empty"] and self.commonest(rows)
            )
        return test["name"], test["threshold"], children


def shape(node):
    if "branches" not in node:
        return node["class"]
    children = {str(value): shape(child) for value, child in node["branches"].items()}
    return node["attribute"], node.get("threshold"), children


def with_repeats(seed):
    """A few different rows, some of them several times, and not always of one class."""
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 10)
    columns = {"a": list("pq"), "b": list("rst"), "c": list("vw"), "x": [1, 2, 4, 7, 8]}
    names = rng.permutation(list(columns))[: rng.integers(1, 5)].tolist()
    table = pd.DataFrame({name: rng.choice(columns[name], n) for name in names})
    table = table.iloc[rng.integers(0, n, n + rng.integers(1, 8))].reset_index(drop=True)
    return table.assign(y=rng.choice(list("YNM"[: rng.integers(2, 4)]), len(table)))


def assert_followed(table, settings):
    tree = c45.fit(table, "y", settings=settings)
    reader = Reader(str(Document(*question_paper(tree._fitted, None, None))))
    assert reader.grow(reader.rows) == shape(tree.to_dict()), table


@pytest.mark.parametrize("settings", [c45.ID3, c45.TEXTBOOK], ids=["ID3", "TEXTBOOK"])
def test_the_printed_rules_give_the_solution_s_tree_on_500_tables_with_repeated_rows(settings):
    for seed in range(500):
        assert_followed(with_repeats(seed), settings)


def test_an_attribute_with_one_value_left_is_not_tested():
    rows = [
        ("sun", "low", "No"),
        ("sun", "low", "Yes"),
        ("sun", "low", "Yes"),
        ("rain", "high", "No"),
    ]
    assert_followed(pd.DataFrame(rows, columns=["Sky", "Wind", "y"]), c45.ID3)
