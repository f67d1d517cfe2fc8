"""Check several figures at once, and point to the first that is wrong."""

from collections.abc import Mapping

from c45teach._checking.figure_names import by_name, label
from c45teach._checking.follow_through import mark
from c45teach._checking.questions import RIGHT, Feedback, NumberQuestion, Question, Questions, Reply
from c45teach._checking.slips import Figures, reworked, wrong_values
from c45teach._checking.typed_answers import is_blank, read_number
from c45teach._engine.steps import Step
from c45teach._explain.arithmetic import by_hand, in_words
from c45teach._i18n import _, joined
from c45teach._render.document import Document
from c45teach._render.formulas import typeset
from c45teach._words import listing, term


def as_question(asked: Step | Question, earlier: Figures) -> Question:
    """A step as a question, for a student who has these earlier figures right."""
    if isinstance(asked, Question):
        return asked
    formula = f"{term(asked.name)} = {typeset(in_words(asked.formula))}"
    rounded_on_the_way = [by_hand(asked, 2), by_hand(asked, 3), reworked(asked, [], earlier)]
    slips = wrong_values(asked, earlier)
    return NumberQuestion(asked.value, formula, replies=slips, also=rounded_on_the_way)


def check_figures(
    questions: Questions, last: str, answer: object, solution: Document, note: str = ""
) -> Feedback:
    """Feedback on the first figure that is not right. `answer` is a dict, or the figure `last`."""
    given = by_name(answer, questions) if isinstance(answer, Mapping) else {last: answer}
    asked = {name: questions[name] for name in questions if name in given}
    blanks = [name for name in asked if is_blank(given[name])]
    answered = [name for name in asked if name not in blanks]

    figures: dict[Step, float] = {}
    right_figures: dict[Step, float] = {}
    faults: dict[str, Reply] = {}
    remarks = []  # on right answers
    for name in answered:
        step = asked[name]
        reply = as_question(step, right_figures).judge(given[name])
        assert reply  # only a function can turn out to be blank
        if reply.correct:
            remarks.append(reply.text)
        else:
            faults[name] = reply
        number = read_number(given[name])
        if isinstance(step, Step) and number is not None:
            figures[step] = number
            if reply.correct:
                right_figures[step] = number

    first = [*faults, *blanks, last][0]
    correct, text, _evidence = faults.get(first, RIGHT)
    if correct and blanks:
        text = _("Still to answer: {names}.", names=listing(map(label, blanks)))
    if faults and len(answered) > 1:
        text = joined(pointer(first, correct), text)
    if len(faults) > 1:
        following = [step for step, found in mark(figures).items() if found.verdict == "follows"]
        if all(asked[name] in following for name in faults if name != first):
            text = joined(text, _("Your later errors follow from it, or repeat it."))
    reply = Reply(correct, joined(text, *remarks)) if answered else None
    hint = as_question(questions[first], {}).hint
    return Feedback(reply, hint, [solution], asked, note, faults)


def pointer(name: str, correct: bool | None) -> str:
    """The sentence that says which of several figures is wrong or unreadable."""
    if correct is None:
        return _("Look at {name}.", name=label(name))
    return _("The first step that is wrong is {name}.", name=label(name))
