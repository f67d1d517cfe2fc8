"""The two commands that keep a teacher's folder: write the worksheets, and write their marks."""

import csv
import html
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from tqdm import tqdm

from c45teach._grading.answers import read_number
from c45teach._homework import pages
from c45teach._homework.files import (
    FOR_EXCEL,
    Roster,
    Student,
    Submission,
    ask_for_encoding,
    csv_file,
    read_rows,
    read_saved,
    read_submissions,
    warn,
)
from c45teach._homework.results import Earlier, Marker, Result
from c45teach._homework.worksheet import (
    ANSWER_COLUMNS,
    MARKED,
    N_DAYS,
    Days,
    Working,
    days_text,
    fingerprint,
    make_days,
)
from c45teach._i18n import ENGLISH, joined, later, override_language
from c45teach._render import write_whole

ANSWERS_CSV = "keys/answers.csv"
FEEDBACK_TOTAL = re.compile(r"\A.*?</b>.*?<b>\D*(\d+)\D+(\d+)", re.S)  # it follows the name


# The folder. Its pages are all that is stored: they say who is in the class, and show up a seed.


def find_pages(out: Path, pattern: str) -> dict[str, Path]:
    """The pages that match, by their students' identifiers."""
    found = {}
    for path in sorted(out.glob(f"{pattern}-*.html")):
        stem = path.stem.partition("-")[2]
        found[unicodedata.normalize("NFC", unquote(stem))] = path
    return found


def page_text(path: Path) -> str:
    """What a page says, whichever release laid it out."""
    text = re.sub(r"<[^<>]*>", " ", path.read_text("utf-8", "replace"))
    return " ".join(html.unescape(text).split())


def student_on(path: Path, student_id: str) -> Student:
    """The student, with the name that their page gives."""
    label = re.search("<b>(.*?)</b>", path.read_text("utf-8", "replace"), re.S)
    name = html.unescape(label[1] if label else "").rpartition(f" ({student_id})")[0]
    return Student(student_id, name)


def next_free(out: Path, name: str, first: int = 1) -> Path:
    """The path with the first number that is not yet taken."""
    paths = (out / name.format(number) for number in itertools.count(first))
    return next(itertools.filterfalse(Path.exists, paths))


def write_files(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)


# Setting the homework


def wrong_seed(out: Path, seed: str, listed: set[str]) -> str | None:
    """Why the seed cannot be trusted to be the folder's, if it cannot."""
    printed = {}
    for pattern in ("keys/key", "sheets/sheet"):
        for student_id, path in find_pages(out, pattern).items():
            if student_id not in printed and f" D{N_DAYS} " in page_text(path):
                printed[student_id] = path
    if not printed and (out / ANSWERS_CSV).exists():
        return f"{out} has an answers.csv, but no sheet or key to check the seed against."
    # Students who are not on the list may be left over from a class with another seed.
    for student_id in sorted(listed.intersection(printed) or printed):
        path = printed[student_id]
        if days_text(make_days(seed, student_id)) not in page_text(path):
            return f"{path} was made with another seed. Check the spelling of yours."
    return None


def back_up(out: Path, paths: Iterable[Path]) -> None:
    """Move those of the paths that exist to a new folder."""
    existing = set(filter(Path.exists, paths))
    if existing:
        backup = next_free(out, "backup-{}")
        print(f"Moving the files that are replaced, with any marks in them, to {backup}.")
        for path in existing:
            moved = backup / path.relative_to(out)
            moved.parent.mkdir(parents=True, exist_ok=True)
            path.rename(moved)


def answers_csv(seed: str, students: list[Student]) -> bytes:
    """The right answers, with a row for each student."""
    rows = [["id", "name", *ANSWER_COLUMNS]]
    for student in students:
        answers = Working(make_days(seed, student.id)).answers()
        rows.append([*student, *(answers[box] for box in ANSWER_COLUMNS)])
    return csv_file(rows)


def students_in(path: Path, seed: str) -> list[Student] | None:
    """Those who have a row of answers in the file, or None if the teacher has changed it."""
    rows = csv.DictReader(path.read_text(FOR_EXCEL, "replace").splitlines(), restval="")
    students = []
    for row in rows:
        students.append(Student(row.get("id", "").removeprefix("'"), row.get("name", "")))
    return students if path.read_bytes() == answers_csv(seed, students) else None


def write_worksheets(roster: Roster, seed: str, out: Path, overwrite: bool) -> None:
    """Write the sheets, keys and rows of answers that the folder lacks."""
    if not seed.strip():
        raise ValueError("The seed is empty. Choose a word that your students cannot guess.")
    old_sheets = find_pages(out, "sheets/sheet")
    old_keys = find_pages(out, "keys/key")
    old_prints = sorted(out.glob("print-*.html"))
    earlier = [student_on(path, each) for each, path in (old_keys | old_sheets).items()]
    listed = {student.id for student in roster.rows}
    other_seed = wrong_seed(out, seed, listed)
    objection = other_seed or roster.changed_id(earlier)
    if objection and not overwrite:
        raise ValueError(
            f"{objection} Nothing was written. To start again, choose another --out, or pass "
            "--overwrite."
        )
    if objection:
        warn(objection)

    def is_due(path: Path) -> bool:
        return overwrite or not path.exists()

    answers_path = out / ANSWERS_CSV
    kept = [] if is_due(answers_path) else students_in(answers_path, seed)
    have_rows = {student.id for student in kept or []}
    if kept is None:
        answers_path = next_free(out, "keys/answers-{}.csv", 2)
        have_rows = set(old_keys)
    rowless = [student for student in roster.rows if student.id not in have_rows]
    printed = "".join(path.read_text("utf-8", "replace") for path in old_prints)
    sheets = {}
    keys = {}
    papers = []
    for student in tqdm(roster.rows, desc="Worksheets", unit="student"):
        sheet_path = out / f"sheets/sheet-{student.stem}.html"
        key_path = out / f"keys/key-{student.stem}.html"
        if not is_due(sheet_path) and " ".join(student.label.split()) not in page_text(sheet_path):
            warn(
                f"Left {sheet_path.name} alone, though it does not say {student.label}. To rename "
                "it, delete it and its key, and run again."
            )
        if not (is_due(sheet_path) or is_due(key_path)):
            continue
        working = Working(make_days(seed, student.id))
        if is_due(sheet_path):
            asked = pages.questions(student, working.days)
            sheets[sheet_path] = pages.sheet(student, working, asked).encode()
            paper = pages.on_paper(student, asked)
            if overwrite or paper not in printed:
                papers.append(paper)
        if is_due(key_path):
            keys[key_path] = pages.key(student, working).encode()

    files = dict(sheets)
    if rowless:
        files[answers_path] = answers_csv(seed, (kept or []) + rowless)
    files |= keys  # last, since a key vouches for its row: a run that is cut short can be repeated
    replaced = [*files, *old_prints, *out.glob("keys/answers-*.csv")]
    if other_seed:
        replaced += [*old_sheets.values(), *old_keys.values(), *out.glob("marks-*")]
    if overwrite:
        back_up(out, replaced)
    if papers:
        print_path = next_free(out, "print-{}.html")
        write_files({print_path: pages.whole_class(papers).encode()})
        print(f"To print all the new sheets at once, open {print_path}.")
    write_files(files)
    rows = f"{answers_path.name} rows {len(rowless)}"
    print(f"New in {out}: sheets {len(sheets)}, keys {len(keys)}, {rows}.")
    if rowless and kept is None:
        print("Left answers.csv alone, as it has been changed.")
    others = [path.name for each, path in old_sheets.items() if each not in listed]
    if others and not other_seed:
        print(f"Left alone, from an earlier run: {', '.join(others)}.")


# Marking it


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
            files[path] = pages.feedback(student, result).encode()
        if result.out_of == len(asked):
            totals[student.id] = f"{result.total:g}"
    files[folder / "report.html"] = pages.report(list(results.values()), notes).encode()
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
            warn(f"{where}: {ask_for_encoding(guess)}")
    print(f"Marked {len(results)} of {len(marker.tables)} students. See {folder / 'report.html'}.")


def grades_csv(results: dict[Student, Result]) -> bytes:
    rows: list[list[object]] = [["id", "name", "mark", "out of", "why", "handed in as", "note"]]
    for student, result in results.items():
        note = joined(*map(str, result.notes))
        rows.append([*student, *result.grade(), result.submission.where, note])
    return csv_file(rows)
