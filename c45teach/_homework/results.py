"""What a submission earns, and the cap on a copy."""

import math
from dataclasses import dataclass, field

import numpy as np

from c45teach._checking.follow_through import Mark
from c45teach._homework.boxes import boxes_for
from c45teach._homework.days import ATTRIBUTES, thresholds
from c45teach._homework.marking import RIGHT_MARK, WRONG_MARK, MarkedSheet, lost, typed_order
from c45teach._homework.register import Register
from c45teach._homework.students import Student
from c45teach._homework.submissions import Submission
from c45teach._i18n import Later, later

Note = tuple[str | Later, Later]  # a submission or student, and what there is to say

# A bit, under the slips that scale every figure
BIT_SIZES = np.vstack([1, math.log(2), math.log10(2), -1])
TWO_DECIMALS = 0.00501  # how far rounding to them moves a figure
FEW = 4  # fewer figures than this from another table may be slips
NEARLY_ALL = 12  # of a full sheet's 14 starting figures
# Tables are small, so in a big class some classmate's fits any one part of a sheet by chance.
NEEDED_FOR_PROOF = set(boxes_for(ATTRIBUTES, "gain", "split information"))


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


def result_of(
    submission: Submission, student: Student, register: Register, asked: list[str]
) -> Result:
    """The marks, with the cuts as the student headed them or from the coldest, if better."""
    days = register.tables[student]
    orders = dict.fromkeys([typed_order(submission, days), thresholds(days)])
    sheets = [MarkedSheet(days, order, submission) for order in orders]
    sheet = min(sheets, key=lambda each: len(lost(asked, each.marks)))
    every_answer = sheet.true.answers()
    answers = {box: every_answer[box] for box in asked}
    total = len(asked) - len(lost(asked, sheet.marks))
    result = Result(submission, total, len(asked), answers, sheet.marks)
    check_source(result, sheet, student, register)

    unreadable = [box for box in asked if sheet.typed(box) and box not in sheet.marks]
    if unreadable:
        boxes = "; ".join(f"{box} = {sheet.typed(box)[:60]!r}" for box in unreadable)
        result.notes.append(later("Yours to mark, as it could not be read: {boxes}.", boxes=boxes))
    if submission.guess:
        result.notes.append(later("It is not in UTF-8, so some letters may show as ?."))
    return result


def check_source(result: Result, sheet: MarkedSheet, student: Student, register: Register) -> None:
    """Cap the marks if a classmate's table gives every starting figure. Only note a doubt."""
    starts = sheet.starting_figures()
    fits = np.zeros((len(BIT_SIZES), len(register.tables)))
    for box, number in starts.items():
        fits += abs(register.figures[box] - number / BIT_SIZES) <= TWO_DECIMALS
    n_fits = dict(zip(register.tables, fits.max(axis=0), strict=True))
    source = max(n_fits, key=n_fits.__getitem__)
    fits_better = n_fits[source] >= n_fits[student] + FEW

    if fits_better and n_fits[source] == len(starts) and set(sheet.numbers) >= NEEDED_FOR_PROOF:
        note = later(
            "Its figures fit the table of {student}. As the student's own work, it would earn {n}.",
            student=source.label,
            n=result.total,
        )
        result.is_copy = True
        result.marks = {
            box: own if own == RIGHT_MARK else WRONG_MARK for box, own in sheet.marks.items()
        }
        n_right = result.out_of - len(lost(result.answers, result.marks))
        result.total = min(n_right, result.out_of // 3)
    elif fits_better and n_fits[source] >= NEARLY_ALL:
        note = later(
            "The table of {student} gives most of its figures. That is no proof: see the working.",
            student=source.label,
        )
    elif len(lost(starts, sheet.marks)) >= max(FEW, len(starts) / 2):
        note = later("Many of its figures are wrong, and follow from nothing. See the working.")
    else:
        return
    result.notes.append(note)
