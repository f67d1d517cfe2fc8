"""Read back the pages in a teacher's folder, which are its only record of the class.

Every release has put the student's label in a page's first <b>, the total in a feedback page's
second, and the days in a table. Those places are a stored format: see tests/release.
"""

import html
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from c45teach._homework.csv_files import Row
from c45teach._homework.days import ATTRIBUTES, ID, N_DAYS, NUMERIC, TARGET, Days
from c45teach._homework.random_days import make_days, make_temperatures
from c45teach._homework.students import Student

COLUMNS = [ID, *ATTRIBUTES, TARGET]
FEEDBACK_TOTAL = re.compile(r"</b>.*?<b>\D*(\d+)\D+(\d+)", re.S)

Tables = dict[Student, Days]


def find_pages(out: Path, pattern: str) -> dict[str, Path]:
    """The pages that match, by their students' identifiers."""
    found = {}
    for path in sorted(out.glob(f"{pattern}-*.html")):
        stem = path.stem.partition("-")[2]
        found[unicodedata.normalize("NFC", unquote(stem))] = path
    return found


def days_on(body: str) -> Days:
    """The words that end a page's table of days, by column. An edited page may have others."""
    last_day = body.find("D14", body.find("D13"))  # an identifier may hold D14 too
    end = body.find("</tr>", last_day)
    words = re.sub(r"<[^<>]*>", " ", body[:end]).split()
    cells = words[-N_DAYS * len(COLUMNS) :]
    return {name: cells[place :: len(COLUMNS)] for place, name in enumerate(COLUMNS)}


def stored_tables(out: Path) -> Tables:
    """The student and the table on each sheet, or on its key if the sheet is gone."""
    pages = find_pages(out, "keys/key") | find_pages(out, "sheets/sheet")
    tables = {}
    for student_id, path in pages.items():
        body = path.read_text("utf-8", "replace").split("</head>", 1)[-1]
        label = re.search("<b>(.*?)</b>", body, re.S)
        name = html.unescape(label[1] if label else "").rpartition(f" ({student_id})")[0]
        tables[Student(student_id, name)] = days_on(body)
    return tables


def made_by(seed: str, stored: Tables) -> Tables:
    """Those of the tables that this seed made. To make each again would take far longer.

    Another seed gives the same temperatures to one student in 40,000, so one table is made too.
    """
    tables = {}
    for student, days in stored.items():
        if set(days[NUMERIC]) == set(map(str, make_temperatures(seed, student.id))):
            tables[student] = days | {NUMERIC: list(map(int, days[NUMERIC]))}
    return tables if any(tables[each] == make_days(seed, each.id) for each in tables) else {}


def grades_on_feedback(run: Path) -> list[Row]:
    """The mark on each feedback page of a run, as a row of grades.csv."""
    rows = []
    for student_id, path in find_pages(run, "feedback/feedback").items():
        total = FEEDBACK_TOTAL.search(path.read_text("utf-8", "replace"))
        if total:
            rows.append({"id": student_id, "mark": total[1], "out of": total[2]})
    return rows
