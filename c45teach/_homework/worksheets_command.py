"""The command that writes the sheets, keys and answers that a folder lacks."""

import csv
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from c45teach._homework.boxes import ANSWER_COLUMNS
from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import FOR_EXCEL, csv_file
from c45teach._homework.days import N_DAYS, days_text
from c45teach._homework.folder import find_pages, next_free, page_text, student_on, write_files
from c45teach._homework.key import key
from c45teach._homework.random_days import make_days
from c45teach._homework.roster import Roster
from c45teach._homework.sheet import on_paper, questions, sheet, whole_class
from c45teach._homework.students import Student
from c45teach._homework.working import Working

ANSWERS_CSV = "keys/answers.csv"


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
        print_warning(objection)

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
            print_warning(
                f"Left {sheet_path.name} alone, though it does not say {student.label}. To rename "
                "it, delete it and its key, and run again."
            )
        if not (is_due(sheet_path) or is_due(key_path)):
            continue
        working = Working(make_days(seed, student.id))
        if is_due(sheet_path):
            asked = questions(student, working.days)
            sheets[sheet_path] = sheet(student, working, asked).encode()
            paper = on_paper(student, asked)
            if overwrite or paper not in printed:
                papers.append(paper)
        if is_due(key_path):
            keys[key_path] = key(student, working).encode()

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
        write_files({print_path: whole_class(papers).encode()})
        print(f"To print all the new sheets at once, open {print_path}.")
    write_files(files)
    rows = f"{answers_path.name} rows {len(rowless)}"
    print(f"New in {out}: sheets {len(sheets)}, keys {len(keys)}, {rows}.")
    if rowless and kept is None:
        print("Left answers.csv alone, as it has been changed.")
    others = [path.name for each, path in old_sheets.items() if each not in listed]
    if others and not other_seed:
        print(f"Left alone, from an earlier run: {', '.join(others)}.")
