"""The command that writes the sheets, keys and answers that a folder lacks."""

from pathlib import Path

from tqdm import tqdm

from c45teach._homework.answers_csv import ANSWERS_CSV, answers_csv
from c45teach._homework.console import print_warning
from c45teach._homework.days import ID
from c45teach._homework.folder import back_up, next_free, write_files
from c45teach._homework.key import key
from c45teach._homework.random_days import make_days
from c45teach._homework.roster import Roster
from c45teach._homework.sheet import questions, sheet, whole_class
from c45teach._homework.stored_pages import Tables, made_by, stored_tables
from c45teach._homework.students import Student


def pages_of(student: Student, out: Path) -> list[Path]:
    return [out / f"sheets/sheet-{student.stem}.html", out / f"keys/key-{student.stem}.html"]


def wrong_seed(out: Path, seed: str, stored: Tables, roster: Roster) -> str | None:
    """Why the seed cannot be trusted to be that of the folder's tables."""
    with_days = {student.id for student in stored if "D14" in stored[student][ID]}
    if not with_days and (stored or (out / ANSWERS_CSV).exists()):
        return f"{out} has been used, but has no sheet or key to check the seed against."
    # Students who are not on the list may be left over from a class with another seed.
    checked = with_days & roster.ids or with_days
    others = checked - {student.id for student in made_by(seed, stored)}
    if others:
        return f"{min(others)}'s sheet was made with another seed. Check the spelling of yours."
    return None


def write_worksheets(roster: Roster, seed: str, out: Path, overwrite: bool) -> None:
    """Write the sheets, keys and rows of answers that the folder lacks."""
    if not seed.strip():
        raise ValueError("The seed is empty. Choose a word that your students cannot guess.")
    stored = stored_tables(out)
    other_seed = wrong_seed(out, seed, stored, roster)
    objection = other_seed or roster.changed_id(stored)
    if objection and not overwrite:
        raise ValueError(
            f"{objection} Nothing was written. To start again, choose another --out, or pass "
            "--overwrite."
        )
    if objection:
        print_warning(objection)
    if overwrite:
        replaced = [out / ANSWERS_CSV, *out.glob("keys/answers-*.csv"), *out.glob("print-*.html")]
        for student in roster.rows:
            replaced += pages_of(student, out)
        if other_seed:
            for pattern in ("sheets/sheet-*.html", "keys/key-*.html", "marks-*"):
                replaced += out.glob(pattern)
        back_up(out, replaced)

    answers_path = out / ANSWERS_CSV
    rowless = list(roster.rows)
    if answers_path.exists():
        answers_path = next_free(out, "keys/answers-{}.csv", 2)
        rowless = [student for student in rowless if not pages_of(student, out)[-1].exists()]
    sheets = {}
    keys = {}
    papers = {}
    for student in tqdm(roster.rows, desc="Worksheets", unit="student"):
        sheet_path, key_path = pages_of(student, out)
        if not sheet_path.exists():
            days = make_days(seed, student.id)
            papers[student] = questions(student, days)
            sheets[sheet_path] = sheet(student, days, papers[student])
        elif student not in stored:
            print_warning(
                f"Left {sheet_path.name} alone, though it does not say {student.label}. To rename "
                "it, delete it and its key, and run again."
            )
        if not key_path.exists():
            keys[key_path] = key(student, make_days(seed, student.id))

    if papers:
        print_path = next_free(out, "print-{}.html")
        write_files({print_path: whole_class(papers)})
        print(f"To print all the new sheets at once, open {print_path}.")
    write_files(sheets)
    if rowless:
        write_files({answers_path: answers_csv(rowless, seed)})
        print(f"The new answers are in {answers_path}.")
    write_files(keys)  # last, since a key vouches for its row: a run cut short can be repeated
    print(f"New in {out}: sheets {len(sheets)}, keys {len(keys)}.")
