"""The kinds of question, how each judges an answer, and the feedback that a student sees."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, NamedTuple

from c45teach._checking.follow_through import roundings
from c45teach._checking.typed_answers import (
    Kind,
    as_typed,
    is_blank,
    option_name,
    read_choice,
    read_number,
)
from c45teach._engine.steps import Step
from c45teach._i18n import N_, _
from c45teach._render.blocks import Block, Blocks, Group, Lead
from c45teach._render.document import Document
from c45teach._words import listing

VERDICTS = {True: N_("✓ Right."), False: N_("✗ Not yet."), None: N_("I could not read that.")}
FORMS = {
    "figure": N_("Answer with one number, such as 0.123."),
    "count": N_("Answer with one whole number, such as 12."),
    "cut": N_("Answer with one number, written like 1234.5."),
}
LAST_DIGIT = 0.0005  # how far rounding to three decimals can move a figure


class Reply(NamedTuple):
    """An answer is right, wrong or, if `correct` is None, unreadable."""

    correct: bool | None
    text: str = ""
    evidence: Sequence[Block] = ()


RIGHT = Reply(True)


@dataclass(frozen=True)
class Question:
    answer: Any
    hint: str
    solution: Sequence[Block | Document] = ()
    replies: Mapping[Any, str] = field(default_factory=dict)  # to the wrong answers foreseen

    def judge(self, given: Any) -> Reply | None:
        """The reply to an answer, or None if it turns out to be blank."""
        raise NotImplementedError

    def check(self, answer: object = ...) -> "Feedback":
        """The reply, with the hint and the solution."""
        reply = None if is_blank(answer) else self.judge(answer)
        return Feedback(reply, self.hint, self.solution, {"": self})


@dataclass(frozen=True)
class ChoiceQuestion(Question):
    """The options are the answer and the keys of `replies`. An empty reply means a general one."""

    aliases: Mapping[str, str] = field(default_factory=dict)
    ties: Sequence[str] = ()  # options that are as good as the answer

    def __repr__(self) -> str:
        """A dataclass's own would give the answer away."""
        return "Add .check(answer=...) to answer this exercise."

    def options(self) -> list[str]:
        """In an order that does not give the answer away."""
        return sorted({self.answer, *self.replies})

    def judge(self, given: Any) -> Reply:
        option = read_choice(given, self.options(), self.aliases)
        if option is None:
            names = listing(map(option_name, self.options()))
            return Reply(None, _("Choose one of these: {names}.", names=names))
        if option == self.answer:
            return RIGHT
        general = _("“{given}” is not the answer. The hint may help.", given=option_name(option))
        return Reply(option in self.ties, self.replies[option] or general)


def multiple_choice(*, right: str, hint: str, **replies: str) -> ChoiceQuestion:
    """A lettered exercise, whose `check(answer)` marks a letter.

    Give a reply to each letter, as in a="...", b="...". The reply to `right` is the solution.
    """
    if len(replies) < 2 or set(replies).difference(ascii_lowercase):
        raise ValueError(
            "Give a reply to each option under its small letter, as in a='...', b='...'. "
            f"There must be two or more, and these are {list(replies)}."
        )
    if right not in list(replies):
        raise ValueError(f"right={right!r}: it must be one of the letters {list(replies)}.")
    for name, text in [("hint", hint), *replies.items()]:
        if not isinstance(text, str):
            raise TypeError(f"{name}={text!r}: it must be text, in quotes.")
    solution = f"({right}) {replies.pop(right)}"
    return ChoiceQuestion(right, hint, [solution], replies)


class Band(NamedTuple):
    """The reply to the numbers from `low` to `high`, inclusive."""

    low: float
    high: float
    reply: Reply


@dataclass(frozen=True)
class NumberQuestion(Question):
    """A number gets the reply of the first band that holds it. The website uses the same bands."""

    kind: Kind = "figure"  # nobody rounds a count or a cut
    also: Sequence[float] = ()  # other right answers

    def judge(self, given: Any) -> Reply:
        number = read_number(given, self.kind)
        if number is None:
            return Reply(None, _(FORMS[self.kind]))
        for low, high, reply in self.bands():
            if low <= number <= high:
                return reply
        return self.otherwise()

    def otherwise(self) -> Reply:
        """The reply to a number that is in no band."""
        return Reply(False, _("Check your working against the hint."))

    def bands(self) -> list[Band]:
        """The right answers, then the slips, then what is nearly right."""
        right = [(value, RIGHT) for value in [self.answer, *self.also]]
        slips = [(value, Reply(False, text)) for value, text in self.replies.items()]
        if self.kind != "figure":
            return [Band(value, value, reply) for value, reply in right + slips]
        bands = [Band(*span, reply) for value, reply in right for span in roundings(value)]
        # Two slips may lie so close that only the last digit tells them apart.
        bands += [Band(value - LAST_DIGIT, value + LAST_DIGIT, reply) for value, reply in slips]
        bands += [Band(*span, reply) for value, reply in slips for span in roundings(value)]

        percent = round(100 * self.answer, 9)
        rough = [round(self.answer, 1), math.floor(percent) / 100, math.ceil(percent) / 100]
        close = _("That is close, but too roughly rounded to tell. Give three decimals.")
        bands += [Band(value, value, Reply(False, close)) for value in rough]
        if percent >= 2:  # a smaller one looks like an entropy or a Gini, not a percentage
            as_percent = _("That looks like a percentage. Give it as a fraction of 1.")
            bands.append(Band(percent - 0.5, percent + 0.5, Reply(False, as_percent)))
        return bands


@dataclass(frozen=True)
class CutQuestion(NumberQuestion):
    """Books report a cut in several ways, so any threshold that divides the rows alike is right."""

    kind: Kind = "cut"
    best: Sequence[Band] = ()  # the cut, and any that tie with it

    def judge(self, given: Any) -> Reply:
        number = read_number(given, self.kind)
        if number is not None and re.search("<(?!=)|≥|>=", as_typed(given)):
            given = math.nextafter(number, -math.inf)  # x < 85 leaves 85 above the cut
        return super().judge(given)

    def otherwise(self) -> Reply:
        return Reply(False, _("That is not the allowed cut with the most gain."))

    def bands(self) -> list[Band]:
        return list(self.best)


class Feedback(Document):
    """`correct` is True, False, or None if the answer is blank or cannot be read.

    `hint` and `solution` can be printed.
    """

    def __init__(
        self,
        reply: Reply | None,
        hint: str,
        solution: Sequence[Block | Document],
        asked: "Questions",
        note: str = "",
        faults: Collection[str] = (),
    ) -> None:
        self._asked = asked  # so that the website can ask the same
        self._faults = faults  # the figures' names, so that the solver's page can mark each box
        self.correct = reply.correct if reply else None
        self.hint = hint
        working = [part._content if isinstance(part, Document) else part for part in solution]
        self.solution = Document(*working)

        blocks: Blocks
        if reply:
            blocks = [Lead(_(VERDICTS[reply.correct]), reply.text), *reply.evidence]
        else:
            blocks = [_("Not answered yet. Replace the three dots, then run the cell again.")]
        blocks.append(note)
        if not self.correct:
            blocks.append(Group([hint], summary=_("Hint")))
        super().__init__(*blocks, Group(working, summary=_("Worked solution")))


Questions = dict[str, Step | Question]  # by name, in the order of working
