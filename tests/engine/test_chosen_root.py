"""fit(root=) makes that the first test, and grows the rest as usual."""

import pytest

import c45teach as c45
from tests.helpers import letters, random_table

GOLF = c45.datasets.golf()
WORDS = c45.datasets.golf(categorical=True)
PRESETS = [c45.ID3, c45.TEXTBOOK, c45.C45, c45.J48]


@pytest.mark.parametrize("root", WORDS.columns[:-1])
def test_each_branch_has_the_tree_of_its_own_rows(root):
    declared = WORDS.astype("category")
    tree = c45.fit(declared, "PlayGolf", settings=c45.ID3, root=root).to_dict()
    assert tree["attribute"] == root
    for value, rows in declared.groupby(root, observed=True):
        assert tree["branches"][value] == c45.fit(rows, "PlayGolf", settings=c45.ID3).to_dict()


@pytest.mark.parametrize("settings", PRESETS)
@pytest.mark.parametrize("seed", range(6))
def test_the_root_is_never_undone_or_pruned(seed, settings):
    table = random_table(seed).head(50)
    for root in table.columns[:-1]:
        tree = c45.fit(table, "y", settings=settings, root=root)
        assert tree.to_dict()["attribute"] == tree.explain().winner == root
        assert tree.worked().check(root).correct


@pytest.mark.parametrize("settings", PRESETS)
def test_choosing_the_winner_changes_nothing(settings):
    tree = c45.fit(WORDS, "PlayGolf", settings=settings, root="Outlook")
    assert tree.to_dict() == c45.fit(WORDS, "PlayGolf", settings=settings).to_dict()
    assert "It would have won anyway." in str(tree.explain())


@pytest.mark.parametrize(("settings", "threshold"), [(c45.TEXTBOOK, 82.5), (c45.C45, 80)])
def test_a_numeric_root_takes_its_best_cut_even_if_the_penalty_uses_up_its_gain(
    settings, threshold
):
    tree = c45.fit(GOLF, "PlayGolf", settings=settings, root="Humidity")
    assert tree.to_dict()["threshold"] == threshold


def test_the_explanations_say_that_it_was_chosen_and_what_would_have_won(tmp_path):
    tree = c45.fit(GOLF, "PlayGolf", root="Temperature")
    note = "Temperature was chosen as the root, whatever the scores. Outlook would have won."
    for result in [tree.explain(), tree.worked(), tree.worked().check("Outlook")]:
        assert note in str(result)
    assert tree.worked().check("Outlook").correct is False
    assert "chosen" not in str(tree.explain(">"))
    weighed = tree.explain_pruning().table.iloc[-1]
    assert weighed["as a leaf"] < weighed["as a tree"]
    assert weighed["verdict"] == "keep"
    for result in [tree.explain_pruning(), tree.explain_pruning(()), tree.worked(at=())]:
        assert "The root was chosen" in str(result)
    tree.worked().save(tmp_path / "paper.txt", answers=False)
    assert "Test Temperature at the root" in (tmp_path / "paper.txt").read_text("utf-8")


def test_the_cut_that_would_have_won_is_named():
    tree = c45.fit(
        letters(n=[1, 2, 3, 4], x="pqpq", y="NNYY"), "y", settings=c45.TEXTBOOK, root="x"
    )
    assert "n ≤ 2.5 would have won." in str(tree.explain())


def test_a_root_need_not_be_a_candidate():
    tree = c45.fit(letters(day="abcdef", y="NNNYYY"), "y", root="day")
    assert tree.size == 7
    assert "No test would have won." in str(tree.explain())


def test_validation_rows_may_still_prune_it():
    tree = c45.fit(letters(x="pppqq", y="YYYNN"), "y", settings=c45.ID3, root="x")
    assert tree.prune_with(letters(x="pq", y="YY")).size == 1


@pytest.mark.parametrize(
    ("table", "root", "error"),
    [
        (letters(x="ppqq", y="NNYY"), "z", r"no attribute 'z'. Choose from \['x'\]"),
        (letters(x="ppqq", y="NNYY"), "y", "no attribute 'y'"),
        (letters(x=["p", "p", None, "p"], y="NNYY"), "x", "only one value"),
        (letters(x=[1, 1, 1, 2], y="NNYY"), "x", "no cut that the rules allow"),
        (letters(x="ppqq", y="YYYY"), "x", "all of one class"),
        (letters(x=list(map(str, range(1002))), y="NY" * 501), "x", "1,002 branches"),
    ],
)
def test_a_root_that_cannot_be_a_test_is_refused(table, root, error):
    with pytest.raises(ValueError, match=error):
        c45.fit(table, "y", root=root)


def test_a_chosen_root_that_validation_prunes_is_not_said_to_have_won():
    golf = c45.datasets.golf(categorical=True)
    tree = c45.fit(golf, "PlayGolf", settings=c45.ID3, root="Wind")
    pruned = tree.prune_with(golf.assign(PlayGolf="Yes"))
    assert pruned.size == 1
    assert "Wind was pruned on the validation rows" in str(pruned.explain())
    assert "Wind won" not in str(pruned.explain())
