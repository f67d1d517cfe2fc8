"""Mark one sheet, so that a slip costs once, and only if the work starts from its own table."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from c45teach._engine.measures import Step, inputs, split_information_step
from c45teach._grading.answers import as_typed, read_choice, read_number
from c45teach._grading.mistakes import Mark, mark, reworked, rounds_to
from c45teach._homework.files import Student, Submission, normalize_id
from c45teach._homework.worksheet import (
    ATTRIBUTES,
    CHOICES,
    CUTS,
    FORMAT,
    ID,
    MARKED,
    N_DAYS,
    NUMERIC,
    TARGET,
    Days,
    Working,
    caption,
    fingerprint,
    scores_for,
    winners,
)
from c45teach._i18n import N_, Later, languages, later, override_language

Note = tuple[str | Later, Later]  # a submission or student, and what there is to say

RIGHT = Mark("right")
FOLLOWS = Mark("follows")
WRONG = Mark("wrong")
FEW = 4  # fewer stray figures than this may be chance, and earn little
CARELESS_ROUNDING = 0.01
UNITS = (1, math.log(2), math.log10(2), -1)  # a bit, under the slips that scale every figure

UNKNOWN_ID = N_("Unknown: no sheet made with this seed has the id {id!r}.")
ANOTHER_SHEET = N_("It gives the id of {student}, but is from another sheet.")
REPEATED = N_("Repeated: it earns {total}. The one that counts for {student} is {where}.")
UNREADABLE = N_("Yours to mark, as it could not be read: {boxes}.")


@cache
def cut_headings() -> dict[str, str]:
    """Each cut by its heading in every language, with and without the space."""
    headings: dict[str, str] = {}
    for language in languages():
        with override_language(language):
            for cut in CUTS:
                heading = as_typed(caption(cut))
                headings |= {heading: cut, heading.replace(" ", ""): cut}
    return headings


def temperature_below(typed: str, days: Days) -> int:
    """The warmest temperature that a typed threshold leaves below it, or 0."""
    threshold = read_number(typed, "cut") or 0
    return max((value for value in days[NUMERIC] if value <= threshold), default=0)


class MarkedSheet:
    """The mark of each box that could be read, with full credit for what follows from a slip."""

    def __init__(self, days: Days, submission: Submission) -> None:
        self.typed = submission.typed
        self.working = Working(days, [temperature_below(self.typed(cut), days) for cut in CUTS])
        self.marks: dict[str, Mark] = {}
        self.numbers: dict[str, float] = {}
        for box in self.working.steps:
            number = read_number(self.typed(box))
            if number is not None:
                self.numbers[box] = number
        chosen_cut = self.read_cut()
        self.cut = chosen_cut or self.working.best_cut
        self.steps = self.working.steps
        if self.cut != self.working.best_cut:
            self.steps = self.working.steps_with(self.cut)
        self.figures = {self.steps[box]: number for box, number in self.numbers.items()}

        self.mark_figures()
        self.slips = [own.slip for own in self.marks.values() if own.slip]
        self.follow_counts()
        self.mark_choices(chosen_cut)
        self.mark_midpoint()

    def read_cut(self) -> str | None:
        """The cut named by its heading, place, gain or temperature; or "" if there is no such."""
        typed = self.typed("best cut")
        number = read_number(typed, "cut")
        if number is None:
            return read_choice(typed, CUTS, cut_headings())
        if number in range(1, len(CUTS) + 1):
            return f"cut {number:g}"
        cuts = {value: cut for cut, value in self.working.below.items()}
        below = temperature_below(typed, self.working.days)
        return cuts.get(below) or self.read_score("best cut") or ""

    def read_score(self, choice: str) -> str | None:
        """The one option whose score, the student's or the true one, is typed in its place."""
        number = read_number(self.typed(choice))
        if number is None:
            return None
        for figures in (self.working.figures | self.numbers, self.working.figures):
            scores = scores_for(choice, figures)
            named = [option for option in scores if rounds_to(scores[option], number)]
            if len(named) == 1:
                return named[0]
        return None

    def mark_figures(self) -> None:
        by_step = mark(self.figures)
        wrong_zeros: set[Step] = set()  # from which zeros would follow for ever
        for box, number in self.numbers.items():
            step = self.steps[box]
            own = by_step[step]
            true = self.working.figures[box]
            if rounds_to(true, number):
                own = RIGHT
            elif number == 0 and not wrong_zeros.isdisjoint(inputs(step.formula)):
                own = WRONG
            elif own == RIGHT and step.value != true:  # right for their own cut
                own = FOLLOWS
            if number == 0 and own.verdict == "wrong":
                wrong_zeros.add(step)
            self.marks[box] = own

    def follow_counts(self) -> None:
        """A miscount that has cost the cut's remaining entropy is not to cost a second mark."""
        box = "split information Temperature"
        if not self.is_wrong(box) or not self.is_wrong(f"remaining entropy {self.cut}"):
            return
        branches = np.zeros((2, 2))
        for branch, side in zip(branches, ("below", "above"), strict=True):
            counts = re.findall(r"\d\d?", self.typed(f"counts {side} {self.cut}"))
            branch[0] = sum(map(int, counts[-2:]))  # only the size of the branch matters
        if branches[:, 0].all():
            counted = replace(self.working.splits[self.cut], branches=branches)
            expected = reworked(split_information_step(counted), self.slips, {})
            if rounds_to(expected, self.numbers[box]):
                self.marks[box] = FOLLOWS

    def mark_choices(self, chosen_cut: str | None) -> None:
        their_figures = dict(self.numbers)
        for box in self.steps.keys() - self.numbers:
            their_figures[box] = reworked(self.steps[box], self.slips, self.figures)
        for choice in CHOICES:
            chosen = chosen_cut
            if choice != "best cut":
                named = read_choice(self.typed(choice), [ID, *ATTRIBUTES])
                chosen = named or self.read_score(choice)
            if chosen in winners(choice, self.working.figures):
                self.marks[choice] = RIGHT
            elif chosen in winners(choice, their_figures):
                self.marks[choice] = FOLLOWS
            elif chosen is not None:
                self.marks[choice] = WRONG

    def mark_midpoint(self) -> None:
        number = read_number(self.typed("midpoint"), "cut")
        if number == self.working.midpoint(self.working.best_cut):
            self.marks["midpoint"] = RIGHT
        elif number == self.working.midpoint(self.cut):
            self.marks["midpoint"] = FOLLOWS
        elif number is not None:
            self.marks["midpoint"] = WRONG

    def is_wrong(self, box: str) -> bool:
        return self.marks.get(box, RIGHT).verdict == "wrong"

    def starting_figures(self) -> dict[str, float]:
        """The figures that are worked from the table. The ID's say nothing about which table."""
        results = self.figures.keys() - {self.working.entropy}
        starts = {}
        for box, number in self.numbers.items():
            if results.isdisjoint(inputs(self.steps[box].formula)) and not box.endswith(ID):
                starts[box] = number
        return starts

    def is_stray(self, box: str) -> bool:
        """Whether a figure is wrong by more than rounding."""
        error = abs(self.steps[box].value - self.numbers[box])
        return self.is_wrong(box) and error > CARELESS_ROUNDING

    def misreads_one_day(self, starts: Mapping[str, float], n_own: int) -> bool:
        """Whether the figures are those of the student's table with one day in the wrong class."""
        divisors = [box for box in starts if box.startswith("split information")]
        if sum(map(self.is_stray, divisors)) > 1:  # no class enters these, so spare the search
            return False
        days = self.working.days
        misread = []
        for day in range(N_DAYS):
            labels = list(days[TARGET])
            labels[day] = "No" if labels[day] == "Yes" else "Yes"
            misread.append(days | {TARGET: labels})
        tables = TableSearch(misread, list(self.working.below.values()))
        return tables.source_of(starts, n_own) is not None


class TableSearch:
    """The figures of many tables, to find the one from which a sheet was worked."""

    def __init__(self, tables: Iterable[Days], order: Sequence[int] = ()) -> None:
        worked = [Working(days, order).figures for days in tables]
        self.figures = {box: np.outer([each[box] for each in worked], UNITS) for box in worked[0]}

    def source_of(self, starts: Mapping[str, float], n_own: int) -> int | None:
        """The place of a table that gives most of the figures, and clearly more than `n_own`."""
        matches = [abs(self.figures[box] - starts[box]) <= CARELESS_ROUNDING / 2 for box in starts]
        n_matches = np.sum(matches, axis=0).max(axis=1)
        if n_matches.max() >= max(n_own + FEW, 0.75 * len(starts)):
            return int(n_matches.argmax())
        return None


@dataclass
class Result:
    """What a submission earns. A box with no mark is empty or unreadable."""

    submission: Submission
    answers: dict[str, str]  # the right ones, for the boxes that were asked
    marks: dict[str, Mark]
    total: int
    suspicions: list[Later]  # why the work is not from the student's own table, if it is not

    def lost(self) -> list[str]:
        """The boxes that earn nothing."""
        return [box for box in self.answers if self.marks.get(box, WRONG).verdict == "wrong"]

    def precedence(self) -> tuple[int, bool, tuple[float, str]]:
        """Of a student's results, the one with the greatest counts.

        That is the best, so that nobody can spoil a classmate's mark by handing in under their id.
        """
        return self.total, bool(self.submission.typed("why")), self.submission.order

    def doubts(self) -> list[Later]:
        """What the teacher must look at before the mark is final."""
        found = list(self.suspicions)
        typed = {box: self.submission.typed(box) for box in self.answers if box not in self.marks}
        unreadable = [f"{box} = {text[:60]!r}" for box, text in typed.items() if text]
        if unreadable:
            found.append(later(UNREADABLE, boxes="; ".join(unreadable)))
        if self.submission.guess:
            found.append(later("It is not in UTF-8, so some letters may show as ?."))
        return found


class Marker:
    """Matches what was handed in to the students of a class, and marks it."""

    def __init__(self, tables: dict[Student, Days]) -> None:
        self.tables = tables
        self.search = TableSearch(tables.values())
        self.fingerprints = {student: fingerprint(days) for student, days in tables.items()}
        self.by_fingerprint = {table: student for student, table in self.fingerprints.items()}
        self.by_id = defaultdict(list)
        for student in tables:
            self.by_id[normalize_id(student.id)].append(student)

    def student_with(self, typed_id: str) -> Student | None:
        """The one student who has this identifier, or had it before a spreadsheet changed it."""
        found = self.by_id[normalize_id(typed_id)]
        if len(found) > 1:
            found = [student for student in found if student.id == typed_id.lstrip("'")]
        return found[0] if found else None

    def owner(self, submission: Submission) -> Student | Later:
        """Whose submission this is, or why it cannot be marked."""
        if submission.fault:
            return later("Not a sheet's answers: {reason}.", reason=submission.fault)
        if submission.typed("format") not in ("", FORMAT):
            return later("It is in a format that this release does not know.")
        if submission.typed(""):
            return later("It has a cell with no heading. Look for a stray comma.")
        if not any(map(submission.typed, [*MARKED, "why"])):
            return later("It holds no answers.")
        typed_id = submission.typed("id")
        table = submission.typed("table")
        named = self.student_with(typed_id)
        student = self.by_fingerprint.get(table) if table else named
        if named and student not in self.by_id[normalize_id(typed_id)]:
            return later(ANOTHER_SHEET, student=named.label)
        return student or later(UNKNOWN_ID, id=typed_id[:40])

    def result(self, student: Student, submission: Submission, asked: list[str]) -> Result:
        """The marks of the boxes that were asked. Work from elsewhere earns a third at most."""
        sheet = MarkedSheet(self.tables[student], submission)
        answers = sheet.working.answers()
        marks = {box: sheet.marks[box] for box in asked if box in sheet.marks}
        total = sum(own.verdict != "wrong" for own in marks.values())
        suspicions = self.suspicions(sheet)
        if suspicions:
            suspicions.append(later("As the student's own work, it would earn {n}.", n=total))
            marks |= {box: WRONG for box in marks if marks[box] != RIGHT}
            total = min(list(marks.values()).count(RIGHT), len(asked) // 3)
        return Result(submission, {box: answers[box] for box in asked}, marks, total, suspicions)

    def suspicions(self, sheet: MarkedSheet) -> list[Later]:
        """Why the work does not start from the student's own table, if it does not."""
        starts = sheet.starting_figures()
        n_strays = sum(map(sheet.is_stray, starts))
        n_own = len(starts) - n_strays
        if n_strays < FEW:
            return []
        source = self.search.source_of(starts, n_own)
        if source is None and n_strays < n_own:
            return []
        if sheet.misreads_one_day(starts, n_own):
            return []
        if source is None:
            return [later("Most of its figures do not come from the student's table.")]
        classmate = list(self.tables)[source]
        return [later("Its figures fit the table of {student}.", student=classmate.label)]

    def mark_all(
        self, submissions: list[Submission], asked: list[str]
    ) -> tuple[dict[Student, Result], list[Note]]:
        """The result that counts for each student who has one, and the notes for the teacher."""
        notes: list[Note] = []
        handed_in = defaultdict(list)
        for submission in submissions:
            student = self.owner(submission)
            if isinstance(student, Student):
                handed_in[student].append(self.result(student, submission, asked))
            else:
                notes.append((submission.where, student))

        counting = {}
        for student in filter(handed_in.get, self.tables):
            results = handed_in[student]
            best = max(results, key=Result.precedence)
            counting[student] = best
            notes += [(student.label, doubt) for doubt in best.doubts()]
            for result in results:
                if result is not best:
                    note = later(
                        REPEATED,
                        student=student.label,
                        total=result.total,
                        where=best.submission.where,
                    )
                    notes.append((result.submission.where, note))
        return counting, notes
