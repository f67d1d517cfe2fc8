"""Which of a student's results counts, among those of this run and of the earlier ones."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from c45teach._checking.typed_answers import read_number
from c45teach._homework.csv_files import read_rows, read_saved
from c45teach._homework.register import Register
from c45teach._homework.results import Note, Result
from c45teach._homework.stored_pages import grades_on_feedback
from c45teach._homework.students import Student
from c45teach._homework.submissions import Submission
from c45teach._i18n import later

Earlier = defaultdict[Student | None, dict[Path, Result]]  # by run


def marked_earlier(out: Path, register: Register, encoding: str | None) -> Earlier:
    """Each student's result in each earlier run, with any change that the teacher made to it."""
    earlier: Earlier = defaultdict(dict)
    for run in sorted(out.glob("marks-*")):
        # The feedback outlasts a grades.csv that is gone, or whose ids a spreadsheet has rounded.
        rows = grades_on_feedback(run)
        with suppress(OSError, ValueError):  # the teacher may have made anything of it
            rows += read_rows(read_saved((run / "grades.csv").read_bytes(), encoding))[1].values()
        for row in rows:
            where = row.get("handed in as", "")
            if not re.match(r"marks-\d+/", where):  # or else this run only repeated the mark
                where = f"{run.name}/{where}"
            graded = Submission(where, row)
            total = read_number(graded.typed("mark"))
            out_of = read_number(graded.typed("out of"))
            if total is not None and out_of:
                student = register.student_with(graded.typed("id"))
                earlier[student][run] = Result(graded, total, out_of)
    return earlier


def precedence(result: Result) -> tuple[float, bool]:
    """Of a student's results the greatest counts, so no second file can lower a mark."""
    return result.total / result.out_of, bool(result.why)


def best_of(student: Student, earlier: Earlier, now: list[Result], notes: list[Note]) -> Result:
    """The result that counts. What the teacher must know of any of them is added to `notes`."""
    again = [each.grade() for each in now]  # as when a whole download is marked twice
    before = [old for old in earlier[student].values() if old.grade() not in again]
    *others, best = sorted(before + now, key=precedence)  # of equals, the later
    if not best.answers:
        best.notes.append(
            later("The best of all runs counts, so the mark of an earlier run stands.")
        )
    for other in others:
        where = other.submission.where
        if other.why not in ("", best.why):
            best.notes.append(
                later("Another reason, from {where}: “{why}”", where=where, why=other.why)
            )
        repeated = later(
            "Repeated: it earns {total:g} out of {boxes:g}. The one that counts for {student} is "
            "{where}.",
            student=student.label,
            total=other.total,
            boxes=other.out_of,
            where=best.submission.where,
        )
        notes += [(where, note) for note in [*other.notes, repeated]]
    notes += [(student.label, note) for note in best.notes]
    return best
