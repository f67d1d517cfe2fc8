"""Every model answer is accepted, every slip is diagnosed, and a blank never raises."""

import math
import re

import pytest

import c45teach as c45
from c45teach._exercises.course import EXERCISES
from c45teach._exercises.programs import PROGRAMS
from c45teach._i18n import override_language
from tests.answers import ANSWERS, FORMS, FUNCTIONS, NOT_THREE, REASONS, SLIPS
from tests.helpers import lesson

ALL = {name: make() for name, make in EXERCISES.items()}


def test_the_lessons_ask_every_exercise_once():
    asked = [re.findall(r'check\("(.*?)"', str(lesson(n).cells)) for n in range(1, 15)]
    assert sorted(name for names in asked for name in names) == sorted([*ALL, *PROGRAMS])


def options_in_the_lesson(name):
    cells = [cell for number in range(1, 15) for cell in lesson(number).cells]
    question = next(cells[i - 1].source for i, cell in enumerate(cells) if name in cell.source)
    return re.findall(r"^- \(([a-z])\) (.*)", question, re.M)


@pytest.mark.parametrize("name", [name for name in ALL if ALL[name].answer in [*"abcdef"]])
def test_each_lettered_option_in_a_lesson_has_a_reply(name):
    assert [letter for letter, _ in options_in_the_lesson(name)] == ALL[name].options()


@pytest.mark.parametrize("name", ANSWERS)
def test_a_model_answer_is_right(name):
    assert c45.check(name, ANSWERS[name]).correct is True


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_printed_solution_is_right(name):
    defined = {}
    exec(str(c45.check(name).solution), {"log2": math.log2}, defined)
    assert c45.check(name, *defined.values()).correct is True


@pytest.mark.parametrize("name", REASONS)
def test_the_right_option_is_right_and_the_others_get_a_reply(name):
    options = options_in_the_lesson(name)
    assert [REASONS[name] in words for _, words in options].count(True) == 1
    for letter, words in options:
        forms = [
            "{}",
            "({})",
            "{}.",
            "\uff08{}\uff09",
            "option {}",
            "{} - a new day",
        ]
        copied = ["{}) " + words, "({}) " + words]
        if re.search(r"(?i)\b(no|not|never|lose|because)\b", words):  # it might deny the letter
            for form in copied:
                assert c45.check(name, form.format(letter)).correct in (
                    None,
                    REASONS[name] in words,
                )
        else:
            forms += copied
        for typed in [form.format(each) for form in forms for each in (letter, letter.upper())]:
            assert c45.check(name, typed).correct is (REASONS[name] in words)
            assert "is not the answer" not in str(c45.check(name, typed))


@pytest.mark.parametrize(
    "hedge", ["b or c", "(b) and (c)", "b, or a", "b, c", "both", "d", "not (b)", "a or b"]
)
def test_what_names_no_one_option_is_unreadable(hedge):
    feedback = c45.check("why-weight", hedge)
    assert feedback.correct is None
    assert str(feedback) == "I could not read that. Choose one of these: a, b, c."


@pytest.mark.parametrize(("name", "forms"), FORMS)
def test_answers_as_students_type_them(name, forms):
    assert [form for form in forms if not c45.check(name, form).correct] == []


@pytest.mark.parametrize("typed", [*NOT_THREE, "< 3", "> 3", "3/14"])
def test_what_is_not_the_number_is_not_read_as_it(typed):
    feedback = c45.check("held-out-days", typed)
    assert feedback.correct is None
    assert str(feedback) == "I could not read that. Answer with one whole number, such as 12."


def test_a_wrong_word_is_called_wrong():
    assert "“Outlook” is not the answer" in str(c45.check("root-without-outlook", "Outlook"))
    assert "✗" not in str(c45.check("root-without-outlook", 0.152))


def test_a_first_function_may_round_its_result_and_use_up_its_list():
    def my_entropy(counts):
        while 0 in counts:
            counts.remove(0)
        return round(bits(n / sum(counts) for n in counts), 3)

    assert c45.check("entropy-function", my_entropy).correct is True


@pytest.mark.parametrize("number", range(1, 13))
def test_the_advice_on_a_name_error_covers_missing_quotes(number):
    assert re.search(r"NameError`, check .*quotes", str(lesson(number).cells))


def test_lesson_12_saves_the_solution_and_the_paper_as_two_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (code,) = [cell.source for cell in lesson(12).cells if ".save(" in cell.source]
    exec(code, {"tree": c45.fit(c45.datasets.commute(), "Late")})
    assert "Worked solution" in (tmp_path / "my-solution.html").read_text("utf-8")
    assert "Question paper" in (tmp_path / "my-questions.html").read_text("utf-8")


def test_the_options_are_listed_in_the_current_language():
    with override_language("zh"):
        assert "保留、剪枝" in str(c45.check("prune-or-keep", "?"))
        assert "Train、无" in str(c45.check("commute-undone", "?"))


def bits(shares):
    return -sum(p * math.log2(p) for p in shares if p)


def differ(actual, predicted):
    return sum(actual != predicted)


@pytest.mark.parametrize(
    ("name", "program"),
    [
        ("entropy-function", lambda c: 0 if 0 in c else bits(n / sum(c) for n in c)),
        ("entropy-function", lambda c: bits(n / sum(c) for n in c[: [*c, 0].index(0)])),
        ("entropy-function", lambda c: bits(n / sum(c) for n in c[:2])),
        ("entropy-function", lambda c: bits(n / sum(c) for n in c[:3])),
        ("entropy-function", lambda c: bits(n / sum(c) for n in set(c))),
        ("entropy-function", lambda c: bits(n / 14 for n in c)),
        ("entropy-function", lambda c: bits(n / sum(c) for n in c) / math.log2(max(2, len(c)))),
        ("entropy-function", lambda c: min(1, bits(n / sum(c) for n in c))),
        ("entropy-function", lambda c: bits(round(n / sum(c), 2) for n in c)),
        ("error-rate-function", lambda a, p: differ(a, p) / 5),
        ("error-rate-function", lambda a, p: differ(a, p) / max(1, sum(a == p))),
        ("error-rate-function", lambda a, p: 100 * differ(a, p) / len(a)),
        ("error-rate-function", lambda a, p: differ(a == "a", p == "a") / len(a)),
        ("error-rate-function", lambda a, p: differ(a[1:], p[1:]) / len(a)),
        ("error-rate-function", lambda a, p: round(differ(a, p) / len(a), 1)),
    ],
)
def test_a_plausible_wrong_program_is_wrong(name, program):
    feedback = c45.check(name, program)
    assert feedback.correct is False
    assert "It gives" in str(feedback)


@pytest.mark.parametrize("name", ALL)
def test_every_slip_gets_its_own_diagnosis(name):
    assert ALL[name].replies
    for slip, diagnosis in ALL[name].replies.items():
        feedback = c45.check(name, round(slip, 3) if isinstance(slip, float) else slip)
        assert feedback.correct is False
        assert diagnosis in " ".join(str(feedback).split())


@pytest.mark.parametrize(("name", "answer", "words"), SLIPS)
def test_slips_worked_by_hand(name, answer, words):
    feedback = c45.check(name, answer)
    assert feedback.correct is False
    assert words in str(feedback)


@pytest.mark.parametrize("name", ALL)
def test_blanks_and_nonsense_never_raise(name):
    assert [c45.check(name, blank).correct for blank in (..., None, "", "...")] == [None] * 4
    for nonsense in ["<i>?", float("nan"), float("inf"), [1, 2], "1/0"]:
        assert c45.check(name, nonsense).correct is None
        assert str(c45.check(name, nonsense)).startswith("I could not read that.")
    assert not c45.check(name, len).correct
    page = c45.check(name)._repr_html_()
    assert page.count("<details>") == 2
    assert str(c45.check(name).solution) not in str(c45.check(name))


def test_every_exercise_has_an_answer_that_was_worked_elsewhere():
    assert set(EXERCISES) - {*ANSWERS, *FUNCTIONS, *REASONS} == set()
