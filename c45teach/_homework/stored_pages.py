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

FEEDBACK_TOTAL = re.compile(r"</b>.*?<b>\D*(\d+)\D+(\d+)", re.S)


def find_pages(out: Path, pattern: str) -> dict[str, Path]:
    """The pages that match, by their students' identifiers."""
    found = {}
    for path in sorted(out.glob(f"{pattern}-*.html")):
        stem = path.stem.partition("-")[2]
        found[unicodedata.normalize("NFC", unquote(stem))] = path
    return found


def page_text(path: Path) -> str:
    """What a sheet or key says, down to the end of its last day."""
    body = path.read_text("utf-8", "replace").split("</head>", 1)[-1]
    last_day = body.find("D14", body.find("D13"))  # an identifier may hold D14 too
    end = body.find("</tr>", last_day)
    text = re.sub(r"<[^<>]*>", " ", body[:end])
    return " ".join(html.unescape(text).split())


def student_on(path: Path, student_id: str) -> Student:
    """The student, with the name that their page gives."""
    label = re.search("<b>(.*?)</b>", path.read_text("utf-8", "replace"), re.S)
    name = html.unescape(label[1] if label else "").rpartition(f" ({student_id})")[0]
    return Student(student_id, name)


def tables_on(pages: dict[str, Path], seed: str) -> dict[str, Days]:
    """The tables that this seed made, by identifier. To make each again would take far longer.

    Another seed gives the same temperatures to one student in 40,000, so one table is made too.
    """
    names = [ID, *ATTRIBUTES, TARGET]
    tables = {}
    for student_id, path in pages.items():
        cells = page_text(path).split()[-N_DAYS * len(names) :]
        days: Days = {name: cells[place :: len(names)] for place, name in enumerate(names)}
        if set(days[NUMERIC]) == set(map(str, make_temperatures(seed, student_id))):
            days[NUMERIC] = list(map(int, days[NUMERIC]))
            tables[student_id] = days
    return tables if any(tables[each] == make_days(seed, each) for each in tables) else {}


def grades_on_feedback(run: Path) -> list[Row]:
    """The mark on each feedback page of a run, as a row of grades.csv."""
    rows = []
    for student_id, path in find_pages(run, "feedback/feedback").items():
        total = FEEDBACK_TOTAL.search(path.read_text("utf-8", "replace"))
        if total:
            rows.append({"id": student_id, "mark": total[1], "out of": total[2]})
    return rows
