"""Whatever is worked, checked or explained under entropy is also under the other impurities."""

import re

import pytest

import c45teach as c45
from c45teach._checking.figures import as_question
from c45teach._checking.node_questions import questions
from c45teach._i18n import override_language
from tests.explain.test_arithmetic import value_of
from tests.explain.test_solutions import small, whole
from tests.helpers import svg_texts

COMMUTE = c45.datasets.commute()
GINI = c45.C45.replace(criterion="gini", cut_penalty=False)
ERROR = GINI.replace(criterion="misclassification")
CAR_TYPE = [[1, 3], [8, 0], [1, 7]]
OF_ENTROPY = re.compile(
    r"entrop|\bbits?\b|information|log2|logarithm|熵|比特|信息|固有值|对数", re.I
)


@pytest.mark.parametrize("settings", [GINI, ERROR])
@pytest.mark.parametrize("seed", range(4))
def test_every_line_of_a_solution_adds_up_as_printed(seed, settings, tmp_path):
    text = whole(c45.fit(small(seed), "y", settings=settings).worked(), tmp_path)
    lines = re.findall(r"(?m)^(?:weighted )?(?:Gini|misclassification).* = (.*) = (.*)$", text)
    assert len(lines) > 30
    for numbers, result in lines:
        assert abs(value_of(numbers) - value_of(result)) <= 0.0005 + 1e-9, (numbers, result)


def test_the_sums_are_written_as_books_write_them():
    assert "Gini = 1 − Σ p² = 1 − ((9/14)² + (5/14)²) = 0.459" in str(
        c45.worked(c45.gini, counts=[9, 5])
    )
    assert "= 1 − (4/4)² = 0.000" in str(c45.worked(c45.gini, counts=[4, 0]))
    assert "1 − max p = 1 − 9/14 = 0.357" in str(c45.worked(c45.misclassification, counts=[5, 9]))


@pytest.mark.parametrize(
    ("measure", "counts", "answer", "words"),
    [
        (c45.gini, [9, 5], 106 / 196, "left out the “1 −”"),
        (c45.gini, [9, 5], 0, "Square each proportion"),
        (c45.misclassification, [9, 5], 9 / 14, "left out the “1 −”"),
        (c45.gini_gain, CAR_TYPE, 0.1625, "That is the weighted Gini. Subtract it from"),
        (c45.gini_gain, CAR_TYPE, 0.5 - (0.375 + 0.21875) / 3, "plain mean"),
        (c45.gini_gain, CAR_TYPE, {"Gini index": 0.8375}, "left out the “1 −”"),
        (c45.misclassification_gain, CAR_TYPE, {"weighted error": 0.125}, "plain mean"),
        (c45.misclassification_gain, CAR_TYPE, 0.1, "That is the weighted misclassification."),
    ],
)
def test_the_usual_slips_are_named(measure, counts, answer, words):
    feedback = c45.worked(measure, counts=counts).check(answer)
    assert feedback.correct is False
    assert words in str(feedback)


def test_a_node_s_figures_are_checked_under_a_book_s_names():
    root = c45.fit(c45.datasets.golf(), "PlayGolf", settings=GINI).worked(at=())
    figures = {"Gini": 0.459, "Gini index Outlook": 0.343, "gain Wind": 0.031, "winner": "Outlook"}
    assert root.check(figures).correct is True
    assert root.check(figures | {"weighted Gini Wind": 0.031}).correct is False
    assert c45.worked(c45.gini, counts=[9, 5]).check({"Gini index": 0.459}).correct is True
    with override_language("zh"):
        root = c45.fit(c45.datasets.golf(), "PlayGolf", settings=GINI).worked(at=())
    assert root.check({"基尼值": 0.459, "Outlook 的基尼指数": 0.343}).correct is True


def test_a_branch_called_gain_is_not_taken_for_the_gain():
    shown = c45.worked(c45.gini_gain, ["gain", "gain", "loss", "loss"], list("YNNN"))
    assert shown.check(0.125).correct is True
    assert shown.check({"Gini gain branch": 0.5, "Gini loss": 0}).correct is True


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("settings", [GINI, ERROR])
def test_nothing_shown_speaks_of_entropy(settings, language, tmp_path):
    with override_language(language):
        tree = c45.fit(COMMUTE, "Late", settings=settings)
        solution = tree.worked()
        solution.save(tmp_path / "paper.txt", answers=False)
        search = c45.threshold_search(COMMUTE["Distance"], COMMUTE["Late"], settings=settings)
        pictures = [search.plot(), tree.explain().plot(), c45.flowchart(settings)]
        shown = [
            whole(solution, tmp_path),
            (tmp_path / "paper.txt").read_text(encoding="utf-8"),
            tree.explain(),
            tree.explain().table.to_csv(),
            search.table.to_csv(),
            *pictures,
            *(svg_texts(picture.to_svg()) for picture in pictures),
        ]
        for name, asked in questions(solution._node).items():
            question = as_question(asked, {})
            shown += [question.hint, *question.replies.values(), solution.check({name: 99})]
    assert OF_ENTROPY.findall(" ".join(map(str, shown))) == []
