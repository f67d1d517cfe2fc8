"""Who is in the class, and whose each submission is."""

from collections import defaultdict
from pathlib import Path

from c45teach._homework.boxes import FORMAT, MARKED
from c45teach._homework.days import fingerprint
from c45teach._homework.random_days import make_days
from c45teach._homework.scores import figures_of
from c45teach._homework.stored_pages import made_by, stored_tables
from c45teach._homework.students import Student, normalize_id
from c45teach._homework.submissions import Submission
from c45teach._i18n import Later, later


class Register:
    """Those who have a sheet or a key that this seed made, with their tables."""

    def __init__(self, out: Path, seed: str) -> None:
        stored = stored_tables(out)
        if not stored:
            raise ValueError(f"{out} has no sheets. Give --out the folder that `worksheets` wrote.")
        self.seed = seed
        self.tables = made_by(seed, stored)
        if not self.tables:
            raise ValueError(f"{out} was made with another seed. Check the spelling of yours.")
        self.by_fingerprint = {}
        self.by_id = defaultdict(list)
        for student, days in self.tables.items():
            self.by_fingerprint[fingerprint(days)] = student
            self.by_id[normalize_id(student.id)].append(student)
        self.figures = figures_of(self.tables.values())

    def student_with(self, typed_id: str) -> Student | None:
        """The one student who has this identifier, or had it before a spreadsheet changed it."""
        found = self.by_id[normalize_id(typed_id)]
        if len(found) > 1:
            found = [student for student in found if student.id == typed_id]
        return found[0] if found else None

    def owner(self, submission: Submission) -> Student | Later:
        """Whose submission this is, or why it cannot be marked."""
        if submission.fault:
            return later(
                "Not a sheet's answers: {reason}. Ask for the file that the sheet saves, or type "
                "the student's answers into missing.csv and mark that.",
                reason=submission.fault,
            )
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
            return later(
                "It gives the id of {student}, but is from another sheet.", student=named.label
            )
        # A mark must not rest on a page that has been edited.
        if student and self.tables[student] == make_days(self.seed, student.id):
            return student
        return later("Unknown: no sheet made with this seed has the id {id!r}.", id=typed_id[:40])
