"""A question paper gives the rules that decide its tree, few others, and nothing of the answer."""

import re

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach._explain.question_paper import question_paper
from c45teach._render.document import Document
from tests.compare import student
from tests.helpers import letters, nodes_of

GOLF = c45.datasets.golf()
GINI = c45.TEXTBOOK.replace(criterion="gini")
SETTINGS = [
    c45.ID3,
    c45.TEXTBOOK,
    c45.C45,
    GINI,
    GINI.replace(criterion="misclassification", undo_splits=True),
    c45.ID3.replace(max_depth=2, undo_splits=True),
    c45.TEXTBOOK.replace(larger_minimum=True),
    c45.TEXTBOOK.replace(prune=True, confidence=0.1),
    c45.C45.replace(min_cases=3, prune=False),
]
CRITERIA = {
    "gain": "gain",
    "gain ratio": "gain_ratio",
    "Gini gain": "gini",
    "misclassification gain": "misclassification",
}


def paper(table, settings, target="y", **options):
    """It is made directly, since tree.worked() would first work the whole solution."""
    tree = c45.fit(table, target, settings=settings, **options)
    return str(Document(*question_paper(tree._fitted, None, None)))


def rules_of(paper):
    return paper.partition("The rules in force\n")[2].partition("Questions")[0]


def exam_table(seed):
    """Some of four columns; a few have gaps, and half have no two rows alike."""
    rng = np.random.default_rng(seed)
    n = rng.choice([6, 10, 14, 45])
    table = pd.DataFrame(
        {
            "a": rng.choice(list("pq"), n),
            "b": rng.choice(list("rstu"), n),
            "c": rng.choice(list("vw"), n),
            "x": rng.integers(0, 40, n).astype(float),
        }
    )
    table = table[rng.permutation(table.columns)[: rng.integers(1, 5)]]
    if seed % 2:
        table = table.drop_duplicates()
    if seed % 5 == 0:
        table = table.mask(rng.random(table.shape) < 0.1)
    classes = pd.Categorical(rng.choice(list("YN"), len(table)), rng.permutation(list("YN")))
    return table.assign(y=classes)


def habits_from(rules, classes):
    """How a reader would work. Where the rules are silent, they do not do what the key does."""

    def found(pattern, otherwise=None):
        match = re.search(pattern, rules)
        return match[1] if match else otherwise

    gain_filter = "none"
    if "at least the average" in rules:
        gain_filter = "release8" if "less 0.001" in rules else "average"
    depth = found(r"at depth (\d+);")
    return {
        "criterion": CRITERIA[found(r"test with the highest ([\w ]+), even if that is 0")],
        "gain_filter": gain_filter,
        "many_valued": found(r"Leave (.*?) out of the average", "").split(", "),
        "thresholds": "in two where" in rules,
        "numbers_once": "cut again" not in rules,
        "threshold_from_table": "threshold is the midpoint" not in rules,
        "min_cases": float(found(r"two branches get at least (\d+) row", 1e-5)),
        "larger_minimum": "(10 × classes)" in rules,
        "cut_penalty": "log2(allowed cuts) / rows" in rules,
        "gaps": "shared" if "Share an unknown row" in rules else "dropped",
        "last_column": "further left" not in rules,
        "classes": found(r"take the first of ([^.]+)\.", ", ".join(classes[::-1])).split(", "),
        "max_depth": depth and int(depth),
        "undo_splits": "Undo a split" in rules,
        "prune": "Prune from the leaves up" in rules,
        "margin": float(found(r"at most (\S+) worse", 0)),
        "confidence": float(found(r"confidence (\S+) and", 1)),
    }


def outline(tree):
    """Each node's place, with its test or its class, and its rows."""
    return {
        tuple(path): (
            (node["attribute"], node.get("threshold")) if "branches" in node else node["class"],
            round(node["weight"], 4),
        )
        for path, node in nodes_of(tree)
    }


@pytest.mark.parametrize("settings", SETTINGS)
def test_a_reader_who_has_only_the_paper_gets_the_key_s_tree(settings):
    for seed in range(60):
        table = exam_table(seed)
        rules = rules_of(paper(table, settings))
        rows = table.astype(object).where(table.notna(), None).to_dict("records")
        theirs = student.learn(rows, **habits_from(rules, list(table["y"].cat.categories)))
        key = c45.fit(table, "y", settings=settings)
        assert outline(theirs) == outline(key.to_dict()), seed
        if "A branch with no rows" not in rules:
            assert all(node["weight"] for _path, node in nodes_of(theirs)), seed
        if "A leaf takes its commonest class" not in rules:
            assert (key.predict(table) == table["y"]).all(), seed


@pytest.mark.parametrize("settings", SETTINGS)
def test_other_classes_for_the_same_rows_change_nothing_but_the_table(settings):
    for seed in range(10):
        table = exam_table(seed)
        others = [
            table["y"].sample(frac=1, random_state=seed).array,
            table["y"].sort_values().array,
        ]
        papers = [paper(table.assign(y=classes), settings) for classes in [table["y"], *others]]
        assert len({text.partition("The rules in force")[2] for text in papers}) == 1


def test_a_plain_table_gets_three_short_rules():
    table = letters(a="ppqq", b="vwvw", y="YNNY")
    assert rules_of(paper(table, GINI)).splitlines() == [
        "1. Make a branch for each value of a, b. "
        "An attribute with only one value at a node is no test there.",
        "2. Choose the test with the highest Gini gain, even if that is 0. "
        "If attributes tie, take the one further left.",
        "3. Stop where the rows are of one class.",
    ]


def test_release_8_s_fine_print_is_given_only_where_the_table_calls_for_it():
    small = paper(GOLF, c45.J48, "PlayGolf")
    for words in [
        "10 × classes",
        "out of the average",
        "0.00001",
        "64-bit",
        "unknown",
        "0 < e < 1",
        "over",
    ]:
        assert words not in small
    table = letters(x=[1, 1.000001, 2, None], a="pqrs", n=[9000] * 4, y="YNYN")
    large = paper(table, c45.J48, weights="n")
    for words in [
        "10 × classes",
        "0.00001",
        "64-bit",
        "unknown",
        "0 < e < 1",
        "be over 0.001",
        "36000 rows",
    ]:
        assert words in large


def test_a_value_that_no_row_has_is_named():
    table = letters(a=pd.Categorical([*"ppqq"], [*"zpq"]), y="YYNN")
    assert "each value of a (z, p, q)" in paper(table, c45.ID3)


def test_a_paper_on_one_node_has_no_rules_for_leaves_or_pruning(tmp_path):
    c45.fit(GOLF, "PlayGolf").worked("Sunny").save(tmp_path / "paper.txt", answers=False)
    text = (tmp_path / "paper.txt").read_text(encoding="utf-8")
    assert "What is the entropy of the rows where Outlook = Sunny?" in text
    assert not re.search("Stop|Undo|[Pp]run", text)


def test_a_value_that_is_a_question_mark_does_not_look_like_a_gap():
    text = paper(letters(a=["?", None, "p", "p"], y="YYNN"), c45.ID3)
    assert re.findall(r"(?m)^\d +(\?.*?) +Y$", text) == ["? (a value)", "?"]


def test_rows_that_share_a_label_are_counted_instead():
    table = letters(a="ppqq", y="YYNN").set_axis([5, 6, 5, 6])
    assert re.findall(r"(?m)^(\d) +[pq] ", paper(table, c45.ID3)) == list("1234")
