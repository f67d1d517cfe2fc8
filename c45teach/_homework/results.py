"""Whose each submission is, what it earns, whether it is a copy, and which one counts."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from c45teach._checking.follow_through import Mark
from c45teach._homework.boxes import FORMAT, MARKED, boxes_for
from c45teach._homework.days import ATTRIBUTES, Days, fingerprint, thresholds
from c45teach._homework.marking import RIGHT_MARK, WRONG_MARK, MarkedSheet, typed_order
from c45teach._homework.students import Student, normalize_id
from c45teach._homework.submissions import Submission
from c45teach._homework.working import Working
from c45teach._i18n import N_, Later, later

Note = tuple[str | Later, Later]  # a submission or student, and what there is to say

UNITS = (1, math.log(2), math.log10(2), -1)  # a bit, under the slips that scale every figure
TWO_DECIMALS = 0.00501  # how far rounding to them moves a figure
FEW = 4  # fewer figures than this from another table may be slips
NEARLY_ALL = 12  # of a full sheet's 14 starting figures
# Tables are small, so in a big class some classmate's fits any one part of a sheet by chance.
NEEDED_FOR_PROOF = set(boxes_for(ATTRIBUTES, "gain", "split information"))

UNKNOWN_ID = N_("Unknown: no sheet made with this seed has the id {id!r}.")
ANOTHER_SHEET = N_("It gives the id of {student}, but is from another sheet.")
NOT_ANSWERS = N_(
    "Not a sheet's answers: {reason}. Ask for the file that the sheet saves, or type the "
    "student's answers into missing.csv and mark that."
)
UNREADABLE = N_("Yours to mark, as it could not be read: {boxes}.")
COPIED = N_("Its figures fit the table of {student}. As the student's own work, it would earn {n}.")
ALIKE = N_("The table of {student} gives most of its figures. That is no proof: see the working.")
ASTRAY = N_("Many of its figures are wrong, and follow from nothing. See the working.")
STANDS = N_("The best of all runs counts, so the mark of an earlier run stands.")
OTHER_REASON = N_("Another reason, from {where}: “{why}”")
REPEATED = N_(
    "Repeated: it earns {total:g} out of {boxes:g}. The one that counts for {student} is {where}."
)


@dataclass
class Result:
    """What a submission earns. A box with no mark is empty or unreadable."""

    submission: Submission
    total: float
    out_of: float
    answers: dict[str, str] = field(default_factory=dict)  # none, if an earlier run marked it
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[Later] = field(default_factory=list)  # for the teacher alone
    is_copy: bool = False

    @property
    def why(self) -> str:
        return self.submission.typed("why")

    def grade(self) -> list[str]:
        """The mark, its maximum and the reason, as grades.csv has them."""
        return [f"{self.total:g}", f"{self.out_of:g}", self.why]

    def precedence(self) -> tuple[float, bool]:
        """Of a student's results the greatest counts, so no second file can lower a mark."""
        return self.total / self.out_of, bool(self.why)

    def lost(self) -> list[str]:
        """The boxes that earn nothing."""
        return [box for box in self.answers if self.marks.get(box, WRONG_MARK).verdict == "wrong"]


Earlier = defaultdict[Student | None, list[Result]]  # from the runs before this one


class Marker:
    """Matches what was handed in to the students of a class, and marks the boxes `asked`."""

    def __init__(self, tables: dict[Student, Days], asked: list[str]) -> None:
        self.tables = tables
        self.asked = asked
        worked = [Working(days).figures for days in tables.values()]
        self.figures = {box: np.array([each[box] for each in worked]) for box in worked[0]}
        self.by_fingerprint = {fingerprint(days): student for student, days in tables.items()}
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
            return later(NOT_ANSWERS, reason=submission.fault)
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

    def result(self, student: Student, submission: Submission) -> Result:
        """The marks, with the cuts as the student headed them or from the coldest, if better."""
        days = self.tables[student]
        orders = dict.fromkeys([typed_order(submission, days), thresholds(days)])
        sheets = [MarkedSheet(days, order, submission) for order in orders]
        sheet = max(sheets, key=lambda each: each.total(self.asked))
        answers = sheet.working.answers()
        answers = {box: answers[box] for box in self.asked}
        result = Result(submission, sheet.total(self.asked), len(answers), answers, sheet.marks)
        self.check_source(student, sheet, result)

        typed = {box: submission.typed(box) for box in self.asked if box not in sheet.marks}
        unreadable = [f"{box} = {text[:60]!r}" for box, text in typed.items() if text]
        if unreadable:
            result.notes.append(later(UNREADABLE, boxes="; ".join(unreadable)))
        if submission.guess:
            result.notes.append(later("It is not in UTF-8, so some letters may show as ?."))
        return result

    def check_source(self, student: Student, sheet: MarkedSheet, result: Result) -> None:
        """Cap the marks if a classmate's table gives every starting figure. Only note a doubt."""
        starts = sheet.starting_figures()
        fits = np.zeros((len(UNITS), len(self.tables)))
        for box, number in starts.items():
            in_bits = number / np.vstack(UNITS)
            fits += abs(self.figures[box] - in_bits) <= TWO_DECIMALS
        n_fits = dict(zip(self.tables, fits.max(axis=0), strict=True))
        source = max(n_fits, key=n_fits.__getitem__)
        fits_better = n_fits[source] >= n_fits[student] + FEW

        if fits_better and n_fits[source] == len(starts) and set(sheet.numbers) >= NEEDED_FOR_PROOF:
            result.notes.append(later(COPIED, student=source.label, n=result.total))
            result.is_copy = True
            result.marks = {
                box: own if own == RIGHT_MARK else WRONG_MARK for box, own in sheet.marks.items()
            }
            result.total = min(result.out_of - len(result.lost()), result.out_of // 3)
        elif fits_better and n_fits[source] >= NEARLY_ALL:
            result.notes.append(later(ALIKE, student=source.label))
        elif sum(map(sheet.is_wrong, starts)) >= max(FEW, len(starts) / 2):
            result.notes.append(later(ASTRAY))

    def mark_all(
        self, submissions: list[Submission], earlier: Earlier
    ) -> tuple[dict[Student, Result], list[Note]]:
        """The result that counts for each student who handed in, and the notes for the teacher."""
        notes: list[Note] = []
        handed_in = defaultdict(list)
        for submission in submissions:
            student = self.owner(submission)
            if isinstance(student, Student):
                handed_in[student].append(self.result(student, submission))
            else:
                notes.append((submission.where, student))

        counting = {}
        for student in filter(handed_in.get, self.tables):
            now = handed_in[student]
            again = [each.grade() for each in now]  # as when a whole download is marked twice
            before = [old for old in earlier[student] if old.grade() not in again]
            *others, best = sorted(before + now, key=Result.precedence)  # of equals, the later
            counting[student] = best
            if not best.answers:
                best.notes.append(later(STANDS))
            for other in others:
                where = other.submission.where
                if other.why not in ("", best.why):
                    best.notes.append(later(OTHER_REASON, where=where, why=other.why))
                note = later(
                    REPEATED,
                    student=student.label,
                    total=other.total,
                    boxes=other.out_of,
                    where=best.submission.where,
                )
                notes += [(where, each) for each in [*other.notes, note]]
            notes += [(student.label, note) for note in best.notes]
        return counting, notes
