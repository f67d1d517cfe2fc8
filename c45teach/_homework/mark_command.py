"""The command that marks what was handed in, and writes the grades, feedback and report."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from c45teach._checking.typed_answers import read_number
from c45teach._homework.boxes import MARKED
from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import ask_for_encoding, csv_file, read_rows, read_saved
from c45teach._homework.days import Days, days_text, fingerprint
from c45teach._homework.feedback import feedback
from c45teach._homework.folder import find_pages, next_free, page_text, student_on, write_files
from c45teach._homework.random_days import make_days
from c45teach._homework.report import report
from c45teach._homework.results import Earlier, Marker, Result
from c45teach._homework.roster import Roster
from c45teach._homework.students import Student
from c45teach._homework.submissions import Submission, read_submissions
from c45teach._i18n import ENGLISH, joined, later, override_language

FEEDBACK_TOTAL = re.compile(r"\A.*?</b>.*?<b>\D*(\d+)\D+(\d+)", re.S)  # it follows the name


def read_class(out: Path, seed: str) -> dict[Student, Days]:
    """Those who have a sheet or a key that this seed made, each with their table."""
    paths = find_pages(out, "keys/key") | find_pages(out, "sheets/sheet")
    if not paths:
        raise ValueError(f"{out} has no sheets. Give --out the folder that `worksheets` wrote.")
    tables = {}
    for student_id, path in paths.items():
        days = make_days(seed, student_id)
        if days_text(days) in page_text(path):
            tables[student_on(path, student_id)] = days
    if not tables:
        raise ValueError(f"{out} was made with another seed. Check the spelling of yours.")
    return tables


def marked_earlier(out: Path, marker: Marker, encoding: str | None) -> Earlier:
    """Each student's result in each earlier run, with any change that the teacher made to it."""
    earlier = defaultdict(list)
    for run in sorted(out.glob("marks-*")):
        rows = []
        # The feedback outlasts a grades.csv that is gone, or whose ids a spreadsheet has rounded.
        for student_id, path in find_pages(run, "feedback/feedback").items():
            for found in FEEDBACK_TOTAL.finditer(path.read_text("utf-8", "replace")):
                rows.append({"id": student_id, "mark": found[1], "out of": found[2]})
        with suppress(OSError, ValueError):  # the teacher may have made anything of it
            rows += read_rows(read_saved((run / "grades.csv").read_bytes(), encoding))[1].values()
        results = {}
        for row in rows:
            where = row.get("handed in as", "")
            if not re.match(r"marks-\d+/", where):  # or else this run only repeated the mark
                where = f"{run.name}/{where}"
            graded = Submission(where, row=row)
            total = read_number(graded.typed("mark"))
            out_of = read_number(graded.typed("out of"))
            if total is not None and out_of:
                results[marker.student_with(graded.typed("id"))] = Result(graded, total, out_of)
        for student, result in results.items():
            earlier[student].append(result)
    return earlier


def write_marks(
    source: Path, seed: str, out: Path, encoding: str | None, roster: Roster | None
) -> None:
    """Mark what was handed in, and write the grades, feedback and report to a new folder."""
    asked, submissions = read_submissions(source, encoding)
    marker = Marker(read_class(out, seed), asked)
    objection = roster and roster.changed_id(marker.tables)
    if objection:
        raise ValueError(f"{objection} Nothing was written.")
    earlier = marked_earlier(out, marker, encoding)
    results, notes = marker.mark_all(submissions, earlier)

    missing = [["id", "name", "table", *MARKED]]
    for student, days in marker.tables.items():
        if student not in results and not earlier[student]:
            notes.append((student.label, later("Missing: nothing was marked.")))
            missing.append([*student, fingerprint(days), *[""] * len(MARKED)])

    folder = next_free(out, "marks-{}")
    files = {}
    totals = {}
    for student, result in results.items():
        if result.answers:
            path = folder / f"feedback/feedback-{student.stem}.html"
            files[path] = feedback(student, result).encode()
        if result.out_of == len(asked):
            totals[student.id] = f"{result.total:g}"
    files[folder / "report.html"] = report(list(results.values()), notes).encode()
    files[folder / "missing.csv"] = csv_file(missing)
    if roster:
        files[folder / "import.csv"] = roster.gradebook(totals, len(asked))
    with override_language(ENGLISH):  # only the pages are translated
        files[folder / "grades.csv"] = grades_csv(results)
        write_files(files)
        for where, note in notes:
            print(f"{where}: {note}")
        guessed = {each.guess: each.where for each in submissions if each.guess}
        for guess, where in guessed.items():
            print_warning(f"{where}: {ask_for_encoding(guess)}")
    print(f"Marked {len(results)} of {len(marker.tables)} students. See {folder / 'report.html'}.")


def grades_csv(results: dict[Student, Result]) -> bytes:
    rows: list[list[object]] = [["id", "name", "mark", "out of", "why", "handed in as", "note"]]
    for student, result in results.items():
        note = joined(*map(str, result.notes))
        rows.append([*student, *result.grade(), result.submission.where, note])
    return csv_file(rows)
