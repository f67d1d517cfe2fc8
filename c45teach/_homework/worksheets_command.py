"""The command that writes the sheets, keys and answers that a folder lacks."""

from pathlib import Path

from tqdm import tqdm

from c45teach._homework.answers_csv import ANSWERS_CSV, ANSWERS_HEADER, answer_rows, unchanged_rows
from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import csv_file
from c45teach._homework.days import Days
from c45teach._homework.folder import back_up, next_free, write_files
from c45teach._homework.key import key
from c45teach._homework.random_days import make_days
from c45teach._homework.roster import Roster
from c45teach._homework.sheet import on_paper, questions, sheet, whole_class
from c45teach._homework.stored_pages import find_pages, page_text, student_on, tables_on


def wrong_seed(
    out: Path, pages: dict[str, Path], tables: dict[str, Days], listed: set[str]
) -> str | None:
    """Why the seed, which made these `tables`, cannot be trusted to be that of the `pages`."""
    if not pages and (out / ANSWERS_CSV).exists():
        return f"{out} has an answers.csv, but no sheet or key to check the seed against."
    # Students who are not on the list may be left over from a class with another seed.
    for student_id in sorted(listed.intersection(pages) or pages):
        if student_id not in tables:
            return f"{pages[student_id]} was made with another seed. Check the spelling of yours."
    return None


def write_worksheets(roster: Roster, seed: str, out: Path, overwrite: bool) -> None:
    """Write the sheets, keys and rows of answers that the folder lacks."""
    if not seed.strip():
        raise ValueError("The seed is empty. Choose a word that your students cannot guess.")
    old_sheets = find_pages(out, "sheets/sheet")
    old_keys = find_pages(out, "keys/key")
    old_prints = sorted(out.glob("print-*.html"))
    earlier = [student_on(path, each) for each, path in (old_keys | old_sheets).items()]
    listed = {student.id for student in roster.rows}
    old_pages = [*old_sheets.items(), *old_keys.items()]
    with_days = {each: path for each, path in old_pages if " D14 " in page_text(path)}
    tables = tables_on(with_days, seed)
    other_seed = wrong_seed(out, with_days, tables, listed)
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
    kept = [] if is_due(answers_path) else unchanged_rows(answers_path, seed, tables)
    have_rows = {row[0] for row in kept or []}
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
        if is_due(sheet_path):
            days = make_days(seed, student.id)
            asked = questions(student, days)
            sheets[sheet_path] = sheet(student, days, asked)
            paper = on_paper(student, asked)
            if overwrite or paper not in printed:
                papers.append(paper)
        elif " ".join(student.label.split()) not in page_text(sheet_path):
            print_warning(
                f"Left {sheet_path.name} alone, though it does not say {student.label}. To rename "
                "it, delete it and its key, and run again."
            )
        if is_due(key_path):
            keys[key_path] = key(student, make_days(seed, student.id))

    files = dict(sheets)
    if rowless:
        new_rows = answer_rows(rowless, seed, {})
        files[answers_path] = csv_file([ANSWERS_HEADER, *(kept or []), *new_rows])
    files |= keys  # last, since a key vouches for its row: a run that is cut short can be repeated
    replaced = [*files, *old_prints, *out.glob("keys/answers-*.csv")]
    if other_seed:
        replaced += [*old_sheets.values(), *old_keys.values(), *out.glob("marks-*")]
    if overwrite:
        back_up(out, replaced)
    if papers:
        print_path = next_free(out, "print-{}.html")
        write_files({print_path: whole_class(papers)})
        print(f"To print all the new sheets at once, open {print_path}.")
    write_files(files)
    rows = f"{answers_path.name} rows {len(rowless)}"
    print(f"New in {out}: sheets {len(sheets)}, keys {len(keys)}, {rows}.")
    if rowless and kept is None:
        print("Left answers.csv alone, as it has been changed.")
    others = [path.name for each, path in old_sheets.items() if each not in listed]
    if others and not other_seed:
        print(f"Left alone, from an earlier run: {', '.join(others)}.")
