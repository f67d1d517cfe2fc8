"""A node's own check: what it reads, what it names, and which node it is about."""

import pytest

import c45teach as c45
from tests.helpers import letters

COMMUTE = c45.fit(c45.datasets.commute(), "Late")
BITS = letters(a=[0, 0, 0, 0, 1, 1, 1, 1], b=[0, 1] * 4, y="NNNNYYYY")


def said(feedback):
    return " ".join(str(feedback).split())


@pytest.mark.parametrize("typed", ["Humidity <= 75", "Humidity (0.971)", "humidity ≤ 75"])
def test_a_winner_may_come_with_its_cut_or_its_score(typed):
    assert c45.fit(c45.datasets.golf(), "PlayGolf").worked("Sunny").check(typed).correct is True


def test_a_winner_is_right_wrong_or_unreadable():
    root = COMMUTE.worked(())
    answers = ["Mode", "Rain", "leaf", "Mode or Rain", "not Mode", 0.128]
    assert [root.check(typed).correct for typed in answers] == [True, False, False] + [None] * 3
    assert "Choose one of these: Distance, Mode, Rain, leaf." in said(root.check(0.128))
    assert COMMUTE.worked(["Bus", ">"]).check("Rain").correct is False


def test_an_unreadable_figure_among_several_is_named_and_is_not_wrong():
    feedback = COMMUTE.worked(()).check({"entropy": 0.989, "gain Rain": "high"})
    assert feedback.correct is None
    assert said(feedback).startswith("I could not read that. Look at gain Rain. Answer with one")


@pytest.mark.parametrize(
    ("figures", "follows"),
    [
        ({"entropy before": 0.989}, False),
        ({"entropy before": 0.989, "gain": 15 / 16 * (0.989 - 0.724)}, True),
        ({"gain": 0.2485}, False),
    ],
)
def test_the_entropy_of_all_the_rows_for_that_of_the_known_rows_is_named(figures, follows):
    feedback = COMMUTE.worked(attribute="Mode").check(figures)
    assert feedback.correct is False
    assert "entropy of all the rows" in said(feedback)
    assert ("later errors follow" in said(feedback)) is follows


@pytest.mark.parametrize("answer", [..., "Distance", "Rain", "?", {"entropy": 9, "winner": "Rain"}])
def test_every_reply_names_its_node(answer):
    assert "where Mode = Bus." in said(COMMUTE.worked("Bus").check(answer))
    assert said(COMMUTE.worked().check(answer)).endswith("This is node 0, the root.")


def test_a_number_that_could_be_a_branch_says_how_to_ask_for_that():
    tree = c45.fit(BITS, "y", settings=c45.ID3)
    advice = "This is node 1, where a = 0. For the branch where a is 1, write at=[1]."
    assert said(tree.worked(1).check("leaf")).endswith(advice)
    assert said(tree.worked([1]).check("leaf")).endswith("This is node 2, where a = 1.")
    assert "write at=[0]" in said(tree.worked(0).check("a"))


def test_a_column_of_0s_and_1s_that_is_cut_gets_that_advice_too():
    tree = c45.fit(BITS, "y")
    assert "For the branch where a is 1, write at=['>']." in said(tree.worked(1).check("leaf"))
    assert "where a > 0." in said(tree.worked([">"]).check("leaf"))


def test_a_cut_may_be_called_a_threshold_as_in_the_question_paper():
    assert COMMUTE.worked("Bus").check({"threshold Distance": 7}).correct
    assert COMMUTE.worked("Bus", "Distance").check({"threshold": 12}).correct is False


def root_of(**columns):
    return c45.fit(letters(**columns), "y", settings=c45.TEXTBOOK).worked(at=())


def test_a_cut_that_ties_is_right_and_the_reply_gives_the_rules_own():
    root = root_of(x=[n / 10 for n in range(1, 11)], y="+++----+++")
    assert said(root.check({"cut x": 0.35})) == "✓ Right. This is node 0, the root."
    tied = root.check({"cut x": 0.75, "gain x": 0.281})
    assert tied.correct is True
    assert "Your cut ties with 0.35. The rules take that one, the lowest." in said(tied)
    assert root.check({"cut x": 0.55}).correct is False
    assert root.check({"cut x": 0.8}).correct is False


def test_an_attribute_that_ties_is_right_and_the_reply_gives_the_rules_own():
    root = root_of(a="ppqq", b="vvww", c="stst", y="YYNN")
    assert root.check("b").correct is True
    assert "So the rules take a." in said(root.check("b"))
    assert "rules take" not in said(root.check("a"))
    assert root.check("c").correct is False


def test_a_cut_with_a_thousands_comma_is_not_wrong():
    root = root_of(x=[90_000, 95_000, 100_000, 120_000], y="NNYY")
    assert [root.check({"cut x": cut}).correct for cut in ["97,500", "97500"]] == [None, True]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("names", [["x", "X"], ["a", "A"], ["debt", "debt ratio"]])
def test_a_figure_goes_to_the_column_that_is_named_exactly(names, order):
    perfect, useless = names[::order]
    root = root_of(**{perfect: "ppqq", useless: "vwvw"}, y="YYNN")
    for form in ["Gain({})", "gain {}", "{} gain"]:
        assert root.check({form.format(perfect): 1, form.format(useless): 0}).correct is True
        assert root.check({form.format(useless): 1}).correct is False
    assert root.check({f"Gain ratio({perfect})": 1}).correct is True


def test_the_sign_of_a_cut_says_on_which_side_its_number_lies():
    root = root_of(x=[70, 80, 85, 90], y="NNYY")
    right = ["x ≤ 80", "> 80", "x < 82.5", "x < 85", "x >= 85"]
    wrong = ["x < 80", "≥ 80", "x <= 85", "> 85"]
    assert [cut for cut in right + wrong if root.check({"cut x": cut}).correct] == right


@pytest.mark.parametrize("name", ["debt ratio", "Ratio", "Sex Ratio", "net gain"])
def test_a_column_may_have_a_figure_s_word_in_its_name(name):
    golf = c45.datasets.golf().rename(columns={"Outlook": name})
    root = c45.fit(golf, "PlayGolf", settings=c45.TEXTBOOK).worked(at=())
    for form in ["{} {}", "{}({})"]:
        gain, ratio = form.format("gain", name), form.format("gain ratio", name)
        assert root.check({gain: 0.247, ratio: 0.156}).correct is True
        assert [root.check(wrong).correct for wrong in [{gain: 0.156}, {ratio: 0.247}]] == [
            False
        ] * 2


def test_a_name_that_fits_two_columns_alike_is_refused():
    with pytest.raises(ValueError, match="Choose from"):
        root_of(Ab="ppqq", aB="vwvw", y="YYNN").check({"gain ab": 1})
