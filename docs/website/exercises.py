"""An exercise as a form. The package exports its reader and its replies; the page looks them up."""

import json
from collections.abc import Iterator
from typing import Any

from docs.website.blocks import block_html
from docs.website.markup import filled
from docs.website.package import (
    MAX_LENGTH,
    VERDICTS,
    Block,
    ChoiceQuestion,
    Equations,
    Feedback,
    FunctionQuestion,
    Group,
    Lead,
    NumberQuestion,
    Question,
    Reply,
    Step,
    _,
    as_question,
    browser_reader,
    content_of,
    label,
    option_name,
    pointer,
    questions_of,
)
from docs.website.quiz.answers import Marking, marking_of

MOST_LINES = 9  # in one part of a solution, so that a slide can break between parts


def exported(reply: Reply) -> dict[str, Any]:
    return {"correct": reply.correct, "text": reply.text}


def caption(option: str) -> str:
    """An option on the page: a letter in brackets, or a word."""
    if len(option) == 1 and option.islower():
        return f"({option})"
    return option_name(option)


def box(name: str, question: Question) -> dict[str, Any]:
    """What the page needs to ask one question: its options, or its bands of numbers."""
    shared = {
        "label": label(name) if name else _("Your answer"),
        "hint": question.hint,
        "pointers": {json.dumps(correct): pointer(name, correct) for correct in (False, None)},
    }
    if isinstance(question, ChoiceQuestion):
        options = question.options()
        replies = [exported(question.judge(option)) for option in options]
        captions = [caption(option) for option in options]
        return shared | {"options": captions, "replies": replies}
    assert isinstance(question, NumberQuestion)
    return shared | {
        "kind": question.kind,
        "bands": [(float(low), float(high), exported(r)) for low, high, r in question.bands()],
        "otherwise": exported(question.otherwise()),
        "unreadable": exported(question.judge("")),
    }


def needs_python(feedback: Feedback) -> bool:
    questions = questions_of(feedback)
    return not questions or isinstance(questions.get(""), FunctionQuestion)


def markings(feedback: Feedback) -> dict[str, Marking]:
    """How a quiz marks each box, by its label. There, each box is a question by itself."""
    if needs_python(feedback):
        return {}
    questions = questions_of(feedback)
    return {label(name): marking_of(as_question(questions[name], {})) for name in questions}


def exercise_form(feedback: Feedback) -> str:
    """The HTML of the form, or of a note if the exercise needs Python."""
    if needs_python(feedback):
        return filled(
            "needs-python.html",
            note=_("This exercise needs Python."),
            link=_("Do it in the notebook."),
            how=_("How do I open it?"),
            hint=feedback.hint,
            hint_label=_("Hint"),
        )
    boxes = []
    # Only the first wrong box gets a reply, so those before it are taken as right.
    earlier: dict[Step, float] = {}
    for name, asked in questions_of(feedback).items():
        boxes.append(box(name, as_question(asked, earlier)))
        if isinstance(asked, Step):
            earlier[asked] = asked.value
    verdicts = {json.dumps(correct): _(verdict) for correct, verdict in VERDICTS.items()}
    return filled(
        "exercise.html",
        exported={"boxes": boxes, "verdicts": verdicts, "blank": _("Type your answer first.")},
        reader=browser_reader(),
        longest=MAX_LENGTH,
        check=_("Check"),
        hint_label=_("Hint"),
    )


def parts(block: Block) -> Iterator[Block]:
    """The pieces of a solution, between which a slide may break."""
    match block:
        case Group(blocks, kind="" | "together" | "series"):
            for inner in filter(None, blocks):
                yield from parts(inner)
        case Equations(lines):
            for start in range(0, len(lines), MOST_LINES):
                yield Equations(lines[start : start + MOST_LINES])
        case _:
            yield block


def has_brief_solution(feedback: Feedback) -> bool:
    """Whether it is a paragraph or two, with no working or picture."""
    pieces = [*parts(content_of(feedback.solution))]
    return len(pieces) <= 2 and all(isinstance(piece, str | Lead) for piece in pieces)


def solution_parts(feedback: Feedback) -> list[str]:
    """The HTML of each piece of the solution."""
    return [
        f'<div class="c45-output">{block_html(part)}</div>'
        for part in parts(content_of(feedback.solution))
    ]
