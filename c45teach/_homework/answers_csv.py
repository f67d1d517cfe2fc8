"""The teacher's table of right answers, with a row for each student."""

from c45teach._homework.boxes import RATIO_BOXES
from c45teach._homework.csv_files import csv_file
from c45teach._homework.days import thresholds
from c45teach._homework.random_days import make_days
from c45teach._homework.students import Student
from c45teach._homework.working import Working

ANSWERS_CSV = "keys/answers.csv"
ANSWERS_HEADER = [
    "id", "name", "entropy", "best cut", "midpoint", "gain Day", *RATIO_BOXES,
    "highest gain", "highest gain without Day", "average gain", "root",
]  # fmt: skip


def answers_csv(students: list[Student], seed: str) -> bytes:
    rows = [ANSWERS_HEADER]
    for student in students:
        days = make_days(seed, student.id)
        cells = student._asdict() | Working(days, thresholds(days)).answers()
        rows.append([cells[heading] for heading in ANSWERS_HEADER])
    return csv_file(rows)
