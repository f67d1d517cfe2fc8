"""The page that tells a student how each box was marked."""

from c45teach._checking.slips import diagnosis
from c45teach._homework.boxes import caption
from c45teach._homework.marking import lost
from c45teach._homework.pages import page
from c45teach._homework.results import Result
from c45teach._homework.students import Student
from c45teach._i18n import N_, _, joined
from c45teach._render.blocks import Blocks, Grid, Lead

REMARKS = {
    "right": N_("✓ Right."),
    "follows": N_("✓ Follows from your earlier work."),
    "wrong": N_("✗ Wrong."),
}


def remark(result: Result, box: str) -> str:
    """What a student is told about one box."""
    if not result.submission.typed(box):
        return _("✗ Not answered.")
    if box not in result.marks:
        return _("? This could not be read, so it is for your teacher to mark.")
    own = result.marks[box]
    return joined(_(REMARKS[own.verdict]), own.slip and diagnosis(own.slip))


def feedback(student: Student, result: Result) -> bytes:
    """Each box, with the student's answer, the right one and a remark."""
    rule = _("A slip costs once: a step that is right given your earlier work earns its mark.")
    if result.is_copy:
        rule = _(
            "Your figures fit a classmate's table, not your own. So only right answers count, "
            "for a third of the marks at most. If that is unfair, show your teacher your working."
        )
    rows = []
    for box, answer in result.answers.items():
        rows.append([caption(box), result.submission.typed(box), answer, remark(result, box)])
    marked = list(map(list(result.answers).index, lost(result.answers, result.marks)))
    header = [_("box"), _("yours"), _("answer"), _("mark")]
    total = Lead(_("{total} out of {boxes}.", total=result.total, boxes=len(rows)))
    blocks: Blocks = [total, rule, Grid(header, rows, marked=marked, compact=True)]
    if result.why:
        blocks.append(Lead(_("Your reason in question 4 is for your teacher to mark:"), result.why))
    return page(_("C4.5 worksheet: feedback"), student.label, blocks)
