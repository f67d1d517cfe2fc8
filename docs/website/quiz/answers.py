"""A question's replies as Moodle's answers. A kernel imports this, and exports them as JSON."""

import math
from collections.abc import Iterator
from typing import Literal, TypedDict

from docs.website.package import ChoiceQuestion, NumberQuestion, Question, Reply, _, option_name

ANY_NUMBER = "*"


class Answer(TypedDict):
    text: str
    tolerance: float
    is_right: bool
    feedback: str


class Marking(TypedDict):
    """Moodle gives a number the first answer that holds it, as the package does with its bands."""

    kind: Literal["numerical", "multichoice"]
    answers: list[Answer]
    hint: str
    form: str  # how to write the answer


def answer(text: str, reply: Reply, tolerance: float = 0) -> Answer:
    return Answer(text=text, tolerance=tolerance, is_right=bool(reply.correct), feedback=reply.text)


def numeral(number: float) -> str:
    """With the 14 digits that Moodle keeps."""
    return f"{number:z.14g}"


def open_ends(low: float, high: float) -> Iterator[float]:
    """Any number that could be typed, at an end of this range, that the range stops just short of.

    A cut between 70 and 75 stops short of 75. Moodle's ranges always take in both their ends.
    """
    for end in (low, high):
        typed = round(float(f"{end:.12g}"), 15)
        if math.isclose(typed, end, rel_tol=1e-15, abs_tol=1e-16) and not low <= typed <= high:
            yield typed


def number_answers(question: NumberQuestion) -> Iterator[Answer]:
    """Moodle shows the first as the right answer, so it is written as a student would write it."""
    shown = round(question.answer, 3) if question.kind == "figure" else question.answer
    yield answer(numeral(shown), question.judge(shown))
    covered = [(shown, shown)]
    for low, high, reply in question.bands():
        if any(start <= low and high <= end for start, end in covered):
            continue
        covered.append((low, high))
        for number in open_ends(low, high):
            yield answer(numeral(number), question.judge(number))
        yield answer(numeral((low + high) / 2), reply, float(high - low) / 2)
    yield answer(ANY_NUMBER, question.otherwise())


def marking_of(question: Question) -> Marking:
    if isinstance(question, ChoiceQuestion):
        options = [answer(option_name(each), question.judge(each)) for each in question.options()]
        return Marking(kind="multichoice", answers=options, hint=question.hint, form="")
    assert isinstance(question, NumberQuestion)
    form = _("Give one number, to three decimals.") if question.kind == "figure" else ""
    answers = [*number_answers(question)]
    return Marking(kind="numerical", answers=answers, hint=question.hint, form=form)
