"""Moodle's rule for marking gives what the package's own `check` gives."""

import re
from math import log, log10

import pandas as pd
import pytest

import c45teach as c45
from tests.website.lecturing import TABLES, built_from_text
from tests.website.moodle import faults_of, imported
from tests.website.visiting import FOLDERS, SITE, each_edition

SETTINGS = {
    "textbook": c45.TEXTBOOK,
    "release8": c45.C45,
    "gini": c45.TEXTBOOK.replace(criterion="gini"),
}


def near_misses(question):
    """Each answer, and each end of its range, to a few decimals, and a digit either way."""
    typed = set()
    for answer in question.answers[:-1]:
        middle = float(answer.text)
        for number in [middle - answer.tolerance, middle, middle + answer.tolerance]:
            for places in range(1, 5):
                typed |= {f"{number + step / 10**places:.{places}f}" for step in (-1, 0, 1)}
    return typed


def disagreements(question, check):
    """What may be typed or chosen, if Moodle would mark it otherwise or say something else."""
    tries = [answer.text for answer in question.answers]
    if question.kind == "numerical":
        tries = near_misses(question)
    found = []
    for given in tries:
        moodle, ours = question.mark(given), check(given)
        said = " ".join(str(ours).split())
        if moodle.is_right != ours.correct or moodle.feedback not in said:
            found.append((question.name, given, moodle, said))
        assert moodle.is_right or moodle.feedback
    return found


def figure_name(question):
    return question.name.split(" ", 2)[2].replace("threshold", "cut")


@pytest.mark.parametrize("rules", SETTINGS)
def test_a_lectures_quiz_marks_as_check_does(lecture_on, rules):
    table = pd.read_csv(TABLES / "gym.csv", index_col="Member")
    root = c45.fit(table, "Renews", settings=SETTINGS[rules]).worked(at=())
    questions = imported(lecture_on("gym", rules) / "lecture.quiz.xml")
    at_the_root = [each for each in questions if figure_name(each) not in ("leaves", "a new row")]
    assert len(at_the_root) >= 12
    assert all("The column to predict is Renews." in question.text for question in questions)
    for question in at_the_root:
        name = figure_name(question)
        assert disagreements(question, lambda given, name=name: root.check({name: given})) == []
    assert [fault for question in questions for fault in faults_of(question)] == []


def test_each_usual_slip_earns_nothing_and_is_named(lecture_on):
    questions = {
        figure_name(each): each for each in imported(lecture_on("gym") / "lecture.quiz.xml")
    }

    def entropy(*counts, log=lambda p: log(p, 2)):
        return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts)

    before, no, yes = entropy(7, 8), entropy(6, 4), entropy(1, 4)  # of Trainer's branches
    gain = before - (10 * no + 5 * yes) / 15
    on_known_rows = entropy(6, 8) - 11 / 14 * entropy(3, 8)
    for name, slip, words in [
        ("entropy", entropy(7, 8, log=log), "natural logarithms"),
        ("entropy", entropy(7, 8, log=log10), "base-10"),
        ("entropy", -before, "sign"),
        ("gain Trainer", before - (no + yes) / 2, "plain mean"),
        ("gain Trainer", before - gain, "Subtract it"),
        ("gain Age", on_known_rows, "known fraction"),
        ("split information Age", entropy(3, 11), "one more branch"),
        ("gain ratio Trainer", entropy(10, 5) / gain, "upside down"),
    ]:
        answer = questions[name].mark(f"{slip:.3f}")
        assert not answer.is_right
        assert words in answer.feedback
    assert questions["gain Trainer"].right_answer == f"{gain:.3f}"


@pytest.mark.parametrize(("low", "high"), [(70, 75), (-0.3, 0), (999_999.5, 1_000_000)])
def test_a_cut_takes_in_the_value_below_it_and_not_the_one_above(tmp_path, low, high):
    rows = [f"{low - 7},no", f"{low},no", f"{low},no", f"{high},yes", f"{high + 7},yes"]
    quiz = imported(built_from_text(tmp_path, "\n".join(["x,y", *rows])) / "lecture.quiz.xml")
    (cut,) = [question for question in quiz if figure_name(question) == "cut x"]
    typed = [low - 0.01, low, (low + high) / 2, high - 0.01, high]
    assert [cut.mark(number).is_right for number in typed] == [False, True, True, True, False]


@each_edition
def test_the_first_page_offers_a_bank_that_moodle_can_read(page, home, language):
    page.goto(f"{home}{FOLDERS[language]}index.html")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Moodle").click()
    assert saved.value.path().stat().st_size < 2_000_000  # PHP's default limit on an upload
    bank = imported(saved.value.path())
    assert [fault for question in bank for fault in faults_of(question)] == []
    lessons = {int(re.match(r"c45teach/(\d+)", question.category)[1]) for question in bank}
    assert lessons == {*range(1, 13), 14}  # lesson 13 asks only for code
    assert all(bool(re.search("[一-鿿]", each.text)) == (language == "zh") for each in bank)


@pytest.mark.usefixtures("wordings")
def test_the_bank_marks_as_the_lessons_do():
    bank = imported(SITE / "moodle-questions.xml")
    for name, words in [
        ("high-humidity-entropy", "when Humidity is High"),
        ("three-unknown-gain", "Days 3, 4 and 7"),
        ("pure-leaf-estimate", "4 rows and no errors"),
        ("prune-or-keep", "three leaves, each with 3 rows"),
        ("held-out-days", "leave-one-out"),
        ("humidity-best-cut", "With every cut allowed"),
        ("long-id-ratio", "1,024 rows"),
        ("why-weight", "weighted by its share"),
    ]:
        (question,) = [each for each in bank if words in each.text]

        def check(given, name=name):
            return c45.check(name, re.sub(r"^\((\w)\) .*", r"\1", given))

        assert disagreements(question, check) == []
