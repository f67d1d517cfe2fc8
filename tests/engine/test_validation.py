"""Pruning on validation rows: Zhou's example, a naive program, and all that a pruned tree shows."""

import pickle
import re

import pandas as pd
import pytest

import c45teach as c45
from c45teach._io.read_table import read_dataset
from tests.helpers import letters, nodes_of, random_table

TRAINING = [1, 2, 3, 6, 7, 10, 14, 15, 16, 17]


@pytest.fixture(scope="module")
def melons():
    """As in section 4.3 of Zhou's book, where 脐部 and 是 win their ties."""
    table = c45.datasets.watermelon()
    table.insert(0, "脐部", table.pop("脐部"))
    table["好瓜"] = pd.Categorical(table["好瓜"], ["是", "否"])
    return table


@pytest.fixture(scope="module")
def held_out(melons):
    return melons.drop(TRAINING)


@pytest.fixture(scope="module")
def grown(melons):
    return c45.fit(melons.loc[TRAINING], "好瓜", settings=c45.ID3)


@pytest.fixture(scope="module")
def pruned(grown, held_out):
    return grown.prune_with(held_out)


def test_zhous_trees_have_the_books_sizes_and_accuracies(grown, pruned, held_out):
    smallest = grown.prune_with(held_out, leaf_wins_ties=True)
    trees = [grown, pruned, smallest]
    assert [tree.size for tree in trees] == [16, 10, 4]
    assert [(tree.predict(held_out) == held_out["好瓜"]).sum() for tree in trees] == [3, 5, 5]


def test_each_of_zhous_decisions_is_listed_from_the_leaves_up(pruned):
    table = pruned.explain_pruning().table
    assert table.drop(columns="node").to_numpy().tolist() == [
        ["纹理", 2, 1, "make a leaf"],
        ["色泽", 1, 1, "keep"],
        ["色泽", 2, 1, "make a leaf"],
        ["根蒂", 1, 1, "keep"],
        ["脐部", 2, 4, "keep"],
    ]
    assert "on 7 rows: 4 errors before pruning, and 2 errors after" in str(pruned.explain_pruning())


def test_one_decision_names_the_rows_that_reach_each_leaf_and_the_wrong_ones(pruned):
    lines = [" ".join(line.split()) for line in str(pruned.explain_pruning("凹陷")).splitlines()]
    assert lines[2:] == [
        "色泽 = 浅白 否 5 5 1",
        "色泽 = 青绿 是 4, 13 13 1",
        "one leaf in its place 是 4, 5, 13 13 1",
        "As a tree: 2 errors. As a leaf: 1 error. Verdict: make a leaf.",
    ]
    assert "On a tie, the test stays. Verdict: keep." in str(pruned.explain_pruning("稍凹"))
    assert "nothing to decide" in str(pruned.explain_pruning("平坦"))


def test_a_students_errors_and_verdict_are_checked(pruned):
    check = pruned.worked("凹陷").check
    assert check({"as a tree": 2, "as a leaf": 1, "verdict": "prune"}).correct
    assert check({"as a tree": 1}).correct is False
    wrong = check({"as a tree": 2, "as a leaf": 1, "verdict": "keep"})
    assert "The first step that is wrong is verdict" in str(wrong)
    assert "As a tree: 2 errors" in str(wrong.solution)
    assert pruned.worked("稍凹").check({"verdict": "keep"}).correct


def test_c45s_own_verdict_is_checked_too():
    days = letters(Wind="ccc" + "w" * 8, y="yyn" + "yyynnnnn")
    assert c45.fit(days, "y").worked(at=()).check({"verdict": "prune"}).correct
    golf = c45.fit(c45.datasets.golf(), "PlayGolf")
    assert golf.worked(at=()).check({"verdict": "prune"}).correct is False


def test_the_rest_of_the_tree_tells_the_same_story(pruned, tmp_path):
    assert "pruned on the validation rows" in str(pruned.explain("凹陷"))
    assert pruned.draw_pruning().to_svg().count("now a leaf") == 2
    assert len(pruned.rules(simplify=False).table) == 7
    pruned.worked().save(tmp_path / "solution.txt")
    solution = (tmp_path / "solution.txt").read_text(encoding="utf-8")
    assert solution.count("Verdict:") == 5
    assert solution.endswith(f"{pruned}\n")
    assert "estimat" not in solution
    pruned.worked().save(tmp_path / "paper.txt", answers=False)
    paper = (tmp_path / "paper.txt").read_text(encoding="utf-8")
    assert "The validation rows" in paper
    assert "Verdict" not in paper


def test_compare_shows_the_validation_errors_where_the_trees_part(grown, pruned, held_out):
    assert c45.compare(str(pruned), pruned).same
    comparison = str(c45.compare(grown.prune_with(held_out, leaf_wins_ties=True), pruned))
    assert "As a tree: 1 error. As a leaf: 1 error. On a tie, the test stays." in comparison
    assert "As a tree: 2 errors. As a leaf: 1 error." in str(c45.compare(grown, pruned))
    assert "One way" not in str(c45.compare(grown, pruned))


def test_a_pickle_keeps_the_pruning(pruned):
    copy = pickle.loads(pickle.dumps(pruned))
    assert copy.to_dict() == pruned.to_dict()
    assert str(copy.explain_pruning()) == str(pruned.explain_pruning())


def naive_pieces(node, row, weight):
    """Each branch that a row goes down, with how much of it does."""
    value = row[node["attribute"]]
    if "threshold" in node and not pd.isna(value):
        value = "<=" if value <= node["threshold"] else ">"
    if value in node["branches"]:
        return {value: weight}
    branches = node["branches"].items()
    return {name: weight * child["weight"] / node["weight"] for name, child in branches}


def naive_prune(node, rows, leaf_wins_ties):
    """The pruned to_dict() tree and its errors. `rows` has pairs of a row and its weight."""
    leaf = {key: node[key] for key in ["class", "weight", "counts"]}
    as_leaf = sum(weight for row, weight in rows if row["y"] != node["class"])
    if "branches" not in node:
        return leaf, as_leaf
    branches = {}
    as_tree = 0
    for name, child in node["branches"].items():
        below = [(row, naive_pieces(node, row, weight).get(name, 0)) for row, weight in rows]
        below = [(row, weight) for row, weight in below if weight]
        branches[name], errors = naive_prune(child, below, leaf_wins_ties)
        as_tree += errors
    is_tie = abs(as_tree - as_leaf) < 1e-6
    if leaf_wins_ties if is_tie else as_leaf < as_tree:
        return leaf, as_leaf
    return node | {"branches": branches}, as_tree


@pytest.mark.parametrize("seed", range(18))  # two seeds in three have gaps
@pytest.mark.parametrize("leaf_wins_ties", [False, True])
def test_pruning_agrees_with_a_naive_program(seed, leaf_wins_ties):
    settings = [c45.TEXTBOOK, c45.J48.replace(prune=False)][seed % 2]
    table = random_table(seed)
    tree = c45.fit(table, "y", settings=settings)
    validation = random_table(seed + 300)
    validation = validation[validation["y"].isin(table["y"])]
    validation.loc[validation.index[::9], "colour"] = "unseen"
    rows = [(row, 1) for row in validation.to_dict("records")]
    before = tree.to_dict()
    expected, errors = naive_prune(before, rows, leaf_wins_ties)
    pruned = tree.prune_with(validation, leaf_wins_ties=leaf_wins_ties)
    assert pruned.to_dict() == expected
    assert tree.to_dict() == before
    decisions = pruned.explain_pruning().table
    assert len(decisions) == sum("branches" in node for _path, node in nodes_of(before))
    if len(decisions):
        assert decisions.iloc[-1][["as a tree", "as a leaf"]].min() == pytest.approx(errors)


def test_a_row_with_a_gap_is_wrong_in_pieces():
    tree = c45.fit(letters(x="aaab", y="yyyn"), "y", settings=c45.ID3)
    pruned = tree.prune_with(letters(x=[None, "b"], y="yn"))
    assert "V1 (weight 0.25), V2" in str(pruned.explain_pruning(()))
    assert pruned.worked(at=()).check({"as a tree": 0.25, "as a leaf": 1}).correct
    assert "Each piece" in str(pruned.worked())


def test_validation_rows_are_counted_by_the_training_tables_column_of_counts():
    tree = c45.fit(letters(x="ab", y="yn", n=[3, 1]), "y", settings=c45.ID3, weights="n")
    validation = letters(x="bbb", y="nny", n=[1, 1, 5])
    assert tree.prune_with(validation).size == 1
    assert tree.prune_with(validation.drop(columns="n")).size == 3


def test_pasted_rows_need_no_dataframe():
    tree = c45.fit(read_dataset("x,y\n1,a\n2,a\n3,b\n"), "y", settings=c45.TEXTBOOK)
    assert tree.prune_with(read_dataset("y,x\na,3\na,?\n")).size == 1


def test_rows_that_will_not_do_are_refused(grown, held_out):
    classes = held_out["好瓜"].astype("str")
    for rows, words in [
        (held_out.drop(columns="色泽"), "no column '色泽', which the tree needs"),
        (held_out.drop(columns="好瓜"), "no column '好瓜'"),
        (held_out.head(0), "no validation rows"),
        (held_out.assign(好瓜=classes.mask(classes.index == 8)), "row 8 has no '好瓜'"),
        (held_out.assign(好瓜=classes.replace("否", "no")), "row 9 has the class 'no'"),
    ]:
        with pytest.raises(ValueError, match=words):
            grown.prune_with(rows)


def test_a_pruned_tree_is_not_pruned_again(melons, pruned, held_out):
    with pytest.raises(ValueError, match=r"already pruned.*prune=False"):
        c45.fit(melons, "好瓜").prune_with(held_out)
    with pytest.raises(ValueError, match="already pruned"):
        pruned.prune_with(held_out)


def test_a_column_that_is_written_another_way_is_refused():
    golf = c45.datasets.golf()
    tree = c45.fit(golf, "PlayGolf", settings=c45.TEXTBOOK)
    reworded = golf.assign(Wind=golf["Wind"].map({True: "Strong", False: "Weak"}))
    with pytest.raises(ValueError, match=r"none of .* 'Wind', such as 'Weak'"):
        tree.prune_with(reworded)
    assert "Wind" not in str(tree.prune_with(golf.assign(Wind=None, PlayGolf="Yes")))


def test_the_working_names_the_rows_whose_value_has_no_branch():
    golf = c45.datasets.golf()
    rows = golf.astype({"Outlook": object}).set_axis(range(21, 35))
    rows.loc[[22, 27], "Outlook"] = "Foggy"
    rows.loc[30, "Outlook"] = None
    pruned = c45.fit(golf, "PlayGolf", settings=c45.TEXTBOOK).prune_with(rows)
    for working in [pruned.explain_pruning(), pruned.explain_pruning(()), pruned.worked()]:
        notes = re.findall(r"Node (\d) has no branch for (.*?), so .*?: (.*?)\.", str(working))
        assert notes == [("0", "Outlook = Foggy", "22, 27")]


@pytest.mark.parametrize(
    ("training", "validation", "names"),
    [
        (range(10), range(10, 14), [*range(1, 15)]),
        (range(4, 14), range(4), [*range(4, 14), *range(4)]),
        (range(10), range(4), [*range(1, 11), "V1", "V2", "V3", "V4"]),
    ],
)
def test_one_name_is_for_one_row(training, validation, names):
    golf = c45.datasets.golf().reset_index(drop=True)
    tree = c45.fit(golf.loc[training], "PlayGolf", settings=c45.TEXTBOOK)
    solution = str(tree.prune_with(golf.loc[validation]).worked())
    assert re.findall(r"(?m)^(\w+) +(?:Sunny|Overcast|Rainy) +\d", solution) == [*map(str, names)]
