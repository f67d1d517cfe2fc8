"""The command that marks what was handed in, and writes the grades, feedback and report."""

from collections import defaultdict
from pathlib import Path

from c45teach._homework.boxes import MARKED
from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import csv_file
from c45teach._homework.days import fingerprint
from c45teach._homework.feedback import feedback
from c45teach._homework.folder import next_free, write_files
from c45teach._homework.gradebook import grades_csv, import_csv
from c45teach._homework.register import Register
from c45teach._homework.report import report
from c45teach._homework.results import Note, result_of
from c45teach._homework.roster import Roster
from c45teach._homework.runs import best_of, marked_earlier
from c45teach._homework.students import Student
from c45teach._homework.submissions import read_submissions
from c45teach._i18n import ENGLISH, later, override_language


def write_marks(
    source: Path, seed: str, out: Path, encoding: str | None, roster: Roster | None
) -> None:
    """Mark what was handed in, and write the grades, feedback and report to a new folder."""
    asked, submissions = read_submissions(source, encoding)
    register = Register(out, seed)
    objection = roster and roster.changed_id(register.tables)
    if objection:
        raise ValueError(f"{objection} Nothing was written.")

    notes: list[Note] = []
    handed_in = defaultdict(list)
    for submission in submissions:
        owner = register.owner(submission)
        if isinstance(owner, Student):
            handed_in[owner].append(result_of(submission, owner, register, asked))
        else:
            notes.append((submission.where, owner))

    earlier = marked_earlier(out, register, encoding)
    folder = next_free(out, "marks-{}")
    results = {}
    files = {}
    for student in filter(handed_in.get, register.tables):
        best = best_of(student, earlier, handed_in[student], notes)
        results[student] = best
        if best.answers:
            files[folder / f"feedback/feedback-{student.stem}.html"] = feedback(student, best)

    missing = [["id", "name", "table", *MARKED]]
    for student, days in register.tables.items():
        if student not in results and not earlier[student]:
            notes.append((student.label, later("Missing: nothing was marked.")))
            missing.append([*student, fingerprint(days), *[""] * len(MARKED)])

    files[folder / "report.html"] = report(results.values(), notes)
    files[folder / "missing.csv"] = csv_file(missing)
    if roster:
        files[folder / "import.csv"] = import_csv(roster, results, len(asked))
    with override_language(ENGLISH):  # only the pages are translated
        files[folder / "grades.csv"] = grades_csv(results)
        write_files(files)
        for where, note in notes:
            print(f"{where}: {note}")
    if any(submission.guess for submission in submissions):
        print_warning(
            f"Not everything is in UTF-8. To read every letter, delete {folder} and pass "
            "--encoding, such as cp1252 for Western Windows or gbk for Chinese."
        )
    print(
        f"Marked {len(results)} of {len(register.tables)} students. See {folder / 'report.html'}."
    )
