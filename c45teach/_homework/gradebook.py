"""The marks as tables: grades.csv for the teacher, and import.csv for a learning platform."""

from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import csv_file
from c45teach._homework.results import Result
from c45teach._homework.roster import Roster
from c45teach._homework.students import Student
from c45teach._i18n import joined


def grades_csv(results: dict[Student, Result]) -> bytes:
    rows = [["id", "name", "mark", "out of", "why", "handed in as", "note"]]
    for student, result in results.items():
        note = joined(*map(str, result.notes))
        rows.append([*student, *result.grade(), str(result.submission.where), note])
    return csv_file(rows)


def import_csv(roster: Roster, results: dict[Student, Result], out_of: int) -> bytes:
    """The list's identifying columns, and the marks that have this maximum."""
    totals = {each.id: result.total for each, result in results.items() if result.out_of == out_of}
    columns = [name for name in roster.spelling if name in roster.identifying]
    lines = []
    if columns[0] in ("student", "lastname") and {"id", "section"} <= set(columns):  # Canvas's
        columns[: columns.index("id")] = ["student"]  # a byte order mark would hide LastName
        lines.append(["Points Possible", *[""] * len(columns[1:]), out_of])
    for student, row in roster.rows.items():
        if student.id in totals:
            cells = {"student": student.name} | row
            total = totals.pop(student.id)
            lines.append([*(cells.get(name, "") for name in columns), f"{total:g}"])
    for student_id in sorted(totals):
        print_warning(
            f"{student_id} has a mark, but is not on the class list, so is not in import.csv."
        )
    header = [roster.spelling.get(name, "Student") for name in columns]
    # Blackboard asks for quotes. Canvas cannot read one after a byte order mark.
    return csv_file([[*header, f"C4.5 worksheet (out of {out_of})"], *lines], "username" in columns)
