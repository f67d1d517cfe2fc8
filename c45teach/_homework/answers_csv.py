"""The teacher's table of right answers, with a row for each student."""

import csv
from pathlib import Path

from c45teach._homework.answers import answers_from
from c45teach._homework.boxes import RATIO_BOXES
from c45teach._homework.csv_files import FOR_EXCEL, csv_file
from c45teach._homework.days import Days, thresholds
from c45teach._homework.random_days import make_days
from c45teach._homework.scores import figures_of
from c45teach._homework.students import Student

ANSWERS_CSV = "keys/answers.csv"
ANSWERS_HEADER = [
    "id", "name", "entropy", "best cut", "midpoint", "gain Day", *RATIO_BOXES,
    "highest gain", "highest gain without Day", "average gain", "root",
]  # fmt: skip


def answer_rows(
    students: list[Student], seed: str, printed: dict[Student, Days]
) -> list[list[str]]:
    """Each student's row. Only the tables that are not `printed` have to be made."""
    tables = [printed.get(student) or make_days(seed, student.id) for student in students]
    figures = figures_of(tables)
    rows = []
    for place, days in enumerate(tables):
        own = {box: figures[box][place] for box in figures}
        cells = students[place]._asdict() | answers_from(own, days, thresholds(days))
        rows.append([cells[heading] for heading in ANSWERS_HEADER])
    return rows


def unchanged_rows(path: Path, seed: str, printed: dict[Student, Days]) -> list[list[str]] | None:
    """The file's rows, or None if the teacher has changed it."""
    saved = csv.DictReader(path.read_text(FOR_EXCEL, "replace").splitlines(), restval="")
    students = [Student(row.get("id", "").removeprefix("'"), row.get("name", "")) for row in saved]
    rows = answer_rows(students, seed, printed)
    return rows if path.read_bytes() == csv_file([ANSWERS_HEADER, *rows]) else None
