"""Mark one sheet, so that a slip costs once."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import numpy as np

from c45teach._checking.follow_through import Mark, mark, rounds_to
from c45teach._checking.slips import reworked
from c45teach._checking.typed_answers import read_choice, read_number
from c45teach._engine.column import Floats
from c45teach._engine.steps import Step, inputs
from c45teach._homework.boxes import CHOICES, CUTS, boxes_for, caption
from c45teach._homework.days import ATTRIBUTES, ID, NUMERIC, Days, thresholds
from c45teach._homework.submissions import Submission
from c45teach._homework.working import Working, scores_for, winners
from c45teach._i18n import languages, override_language

RIGHT_MARK = Mark("right")
FOLLOWS_MARK = Mark("follows")
WRONG_MARK = Mark("wrong")
CUT_GAINS = boxes_for(CUTS, "gain")
FILLER = 8  # no working puts one number in so many boxes
MISCOUNT = 2  # days. Counts that are further out could be chosen to make the sums easy.


@cache
def cut_headings() -> dict[str, str]:
    """Each cut by its heading in every language, with and without the space."""
    headings: dict[str, str] = {}
    for language in languages():
        with override_language(language):
            for cut in CUTS:
                heading = caption(cut)
                headings |= {heading: cut, heading.replace(" ", ""): cut}
    return headings


def temperature_below(typed: str, days: Days) -> int:
    """The warmest temperature that a typed threshold leaves below it, or 0."""
    threshold = read_number(typed, "cut") or 0
    return max((value for value in days[NUMERIC] if value <= threshold), default=0)


def typed_order(submission: Submission, days: Days) -> Sequence[int]:
    """The thresholds that head the student's cuts. Those that head none fill the gaps."""
    named = [temperature_below(submission.typed(cut), days) for cut in CUTS]
    unnamed = [value for value in thresholds(days) if value not in named]
    order = []
    for value in named:
        is_new_cut = value in thresholds(days) and value not in order
        order.append(value if is_new_cut else unnamed.pop(0))
    return tuple(order)


def as_counted(typed: str, true: Floats) -> Floats:
    """The two counts that are typed, in the order of the true ones, if they are near those."""
    found = re.findall(r"\d\d?", typed)
    counts = np.array([0, 0, *found][-2:], float)  # the 0 of a pure branch may be left out
    counts = np.sort(counts)[true.argsort()]
    return counts if found and abs(counts - true).max() <= MISCOUNT else true


def lost(boxes: Iterable[str], marks: dict[str, Mark]) -> list[str]:
    """Those of the boxes that earn nothing."""
    return [box for box in boxes if marks.get(box, WRONG_MARK).verdict == "wrong"]


class MarkedSheet:
    """The mark of each box that could be read, with full credit for what follows from a slip."""

    def __init__(self, days: Days, order: Sequence[int], submission: Submission) -> None:
        self.typed = submission.typed
        self.true = Working(days, order)
        self.numbers: dict[str, float] = {}
        for box in self.true.steps:
            number = read_number(self.typed(box))
            if number is not None:
                self.numbers[box] = number
        cut = self.read_cut(days, order)
        theirs = self.true
        if cut and cut != theirs.best_cut:
            theirs = Working(days, order, cut)
        self.steps = theirs.steps
        self.figures = {self.steps[box]: number for box, number in self.numbers.items()}

        self.marks = self.mark_figures(self.steps)
        counted = Working(days, order, theirs.best_cut, self.counts())
        if counted.figures != theirs.figures:
            # Counts earn no marks, so a miscount costs the first figure that it spoils.
            marks = self.mark_figures(counted.steps)
            spoilt = [box for box in lost(marks, self.marks) if marks[box].verdict != "wrong"]
            self.marks |= dict.fromkeys(spoilt[1:], FOLLOWS_MARK)
        self.mark_choices(cut)
        midpoint = read_number(self.typed("midpoint"), "cut")
        self.judge("midpoint", midpoint, self.true.midpoint, [theirs.midpoint])

    def read_cut(self, days: Days, order: Sequence[int]) -> str | None:
        """The cut named by its heading, place, gain or temperature; or "" if there is no such."""
        typed = self.typed("best cut")
        number = read_number(typed, "cut")
        if number is None:
            return read_choice(typed, CUTS, cut_headings())
        if number in range(1, len(CUTS) + 1):
            return f"cut {number:g}"
        cuts = dict(zip(order, CUTS, strict=True))
        return cuts.get(temperature_below(typed, days)) or self.read_score("best cut") or ""

    def read_score(self, choice: str) -> str | None:
        """The one option whose score, the student's or the true one, is typed in its place."""
        number = read_number(self.typed(choice))
        if number is None:
            return None
        for figures in (self.true.figures | self.numbers, self.true.figures):
            scores = scores_for(choice, figures)
            named = [option for option in scores if rounds_to(scores[option], number)]
            if len(named) == 1:
                return named[0]
        return None

    def mark_figures(self, steps: dict[str, Step]) -> dict[str, Mark]:
        by_step = mark({steps[box]: number for box, number in self.numbers.items()})
        n_boxes = Counter(self.numbers.values())
        marks = {}
        fillers = set()  # such as a wrong 0, from which zeros would follow for ever
        for box, number in self.numbers.items():
            step = steps[box]
            own = by_step[step]
            true = self.true.figures[box]
            if rounds_to(true, number):
                own = RIGHT_MARK
            elif any((given, number) in fillers for given in inputs(step.formula)):
                own = WRONG_MARK
            elif own == RIGHT_MARK and step.value != true:  # right for their own cut or counts
                own = FOLLOWS_MARK
            if own.verdict == "wrong" and (number == 0 or n_boxes[number] >= FILLER):
                fillers.add((step, number))
            marks[box] = own
        return marks

    def counts(self) -> Iterator[tuple[str, Floats]]:
        """The student's branches for the ID and for each cut."""
        classes = f"{self.typed('Yes')} {self.typed('No')}"
        yield ID, np.diag(as_counted(classes, self.true.class_counts))
        for cut in CUTS:
            sides = [self.typed(f"counts {side} {cut}") for side in ("below", "above")]
            yield cut, np.array(list(map(as_counted, sides, self.true.splits[cut].branches)))

    def mark_choices(self, chosen_cut: str | None) -> None:
        slips = [own.slip for own in self.marks.values() if own.slip]
        blanks = self.steps.keys() - self.numbers
        their_figures = {box: reworked(self.steps[box], slips, self.figures) for box in blanks}
        if self.numbers.keys() & CUT_GAINS:  # a skipped cut is not their best
            their_figures |= dict.fromkeys(CUT_GAINS, -math.inf)
        their_figures |= self.numbers
        for choice in CHOICES:
            chosen = chosen_cut
            if choice != "best cut":
                named = read_choice(self.typed(choice), [ID, *ATTRIBUTES])
                chosen = named or self.read_score(choice)
            theirs = winners(choice, their_figures)
            if len(theirs) >= len(ATTRIBUTES):  # such a tie decides nothing
                theirs = []
            self.judge(choice, chosen, winners(choice, self.true.figures)[0], theirs)

    def judge(self, box: str, given: object, right: object, following: Sequence[object]) -> None:
        """Mark an answer that is not rounded, unless it is None."""
        if given == right:
            self.marks[box] = RIGHT_MARK
        elif given is not None:
            self.marks[box] = FOLLOWS_MARK if given in following else WRONG_MARK

    def starting_figures(self) -> dict[str, float]:
        """The figures that are worked from the table. The ID's say nothing about which table."""
        results = self.figures.keys() - {self.steps["entropy"]}
        starts = {}
        for box, number in self.numbers.items():
            if results.isdisjoint(inputs(self.steps[box].formula)) and not box.endswith(ID):
                starts[box] = number
        return starts
