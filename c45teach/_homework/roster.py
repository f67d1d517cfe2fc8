"""Read the class list, as a learning platform exports it."""

import re
from collections.abc import Collection

from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import Row, read_rows
from c45teach._homework.students import Student, normalize_id
from c45teach._io.cells import TOTAL_NAME
from c45teach._io.footer import FOOTNOTE
from c45teach._io.lines import RawTable

MAX_STUDENTS = 5_000
MAX_STEM_BYTES = 200
# The identifier decides the table, so a list must always give the same one: add only at the end.
ID_COLUMNS = ["id", "id number", "student id", "学号", "学号/工号", "username", "email address"]
NAME_COLUMNS = [
    ["name"],
    ["姓名"],
    ["full name"],
    ["student name"],
    ["first name", "last name"],
    ["first name", "surname"],
    ["firstname", "lastname"],
    ["student"],
    ["姓", "名"],
]
CANVAS_COLUMNS = ["sis user id", "sis login id", "integration id", "root account", "section"]
CANVAS_TEST_STUDENT = re.compile("Student,? Test|Test Student")
TOTAL = re.compile(f"({TOTAL_NAME})([:：].*)?", re.I)


class Roster:
    """A class list: each student, with the row that names them."""

    def __init__(
        self, table: RawTable, id_column: str | None, name_columns: list[str] | None
    ) -> None:
        guess = table.guess
        if guess:
            raise ValueError(
                f"it is not in UTF-8, and its encoding cannot be told for sure. In {guess.encoding}"
                f", a word reads {guess.word!r}. Pass --encoding {guess.encoding} if that is "
                "right, or else another, such as cp1252 for Western Windows or gbk for Chinese."
            )
        id_columns = [id_column.lower()] if id_column else ID_COLUMNS
        self.header, self.lines = read_rows(table, id_columns)
        if not self.header:
            raise ValueError(
                f"it has no column named {id_columns[0]}. Give the heading of the students' "
                "identifiers with --id-column."
            )
        self.spelling = {heading.lower(): heading for heading in self.header}
        self.leave_out_other_lines()
        if not self.lines:
            raise ValueError("it has a header but no rows of data.")
        if len(self.lines) > MAX_STUDENTS:
            raise ValueError(
                f"it has over {MAX_STUDENTS:,} students. Divide it into several lists."
            )

        ids = self.first_filled([[name] for name in id_columns])
        names = self.first_filled([name_columns] if name_columns else NAME_COLUMNS)
        if not ids or (name_columns and not names):
            wanted = f"names, {name_columns}," if ids else "identifiers"
            raise ValueError(f"its column of {wanted} is missing or empty. It has {self.header}.")
        self.identifying = {*ids, *names, *ID_COLUMNS, *CANVAS_COLUMNS}.union(*NAME_COLUMNS)
        self.rows = self.by_student(ids[0], names)
        self.ids = {student.id for student in self.rows}

        named = " and ".join(self.spelling[name] for name in names) or "no column"
        print(f"Identifiers are from {self.spelling[ids[0]]}, and names from {named}.")
        print("To use other columns, pass --id-column or --name-column.")
        if table.other_sheets:
            print_warning(
                f"Read the sheet {table.sheet!r}. For one of {table.other_sheets}, pass --sheet."
            )

    def leave_out_other_lines(self) -> None:
        """Canvas puts lines of its own around the students, and a register may end in a footer."""
        filled = {number: list(filter(None, row.values())) for number, row in self.lines.items()}
        points = [number for number in filled if filled[number][:1] == ["Points Possible"]]
        for number, cells in reversed(filled.items()):
            opening = " ".join(cells[:2])
            from_canvas = points and (number <= points[0] or CANVAS_TEST_STUDENT.match(opening))
            is_footnote = len(cells) == 1 < len(self.header) and FOOTNOTE.fullmatch(opening)
            is_total = cells and TOTAL.fullmatch(cells[0])
            if from_canvas or ((is_footnote or is_total) and number == max(self.lines)):
                print_warning(f"Left out line {number}, which is not a student: {opening}")
                del self.lines[number]

    def first_filled(self, choices: list[list[str]]) -> list[str]:
        """The first choice of columns that are all there and filled in."""
        for choice in choices:
            names = [name.lower() for name in choice]
            if all(any(row.get(name) for row in self.lines.values()) for name in names):
                found = [heading for heading in self.header if heading.lower() in names]
                if len(found) > len(names):
                    raise ValueError(f"its columns {found} differ only in capitals. Rename one.")
                return names
        return []

    def by_student(self, id_column: str, name_columns: list[str]) -> dict[Student, Row]:
        """Each student's row, or an error if an identifier will not do."""
        rows = {}
        line_of: dict[str, int] = {}
        for number, row in self.lines.items():
            between = "" if name_columns == ["姓", "名"] else " "
            name = between.join(row.get(column, "") for column in name_columns)
            student = Student(row.get(id_column, ""), name.strip())
            if "" in row and "" not in self.spelling:
                raise ValueError(f"line {number} has more cells than the header. Correct it.")
            if not student.id:
                raise ValueError(
                    f"the id on line {number} is empty. Fill it in, or use --id-column."
                )
            if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
                raise ValueError(
                    f"the id on line {number} is {student.id}: a spreadsheet has rounded it. "
                    "Format the column as text, and enter the identifiers again."
                )
            if len(student.stem.encode()) > MAX_STEM_BYTES:
                raise ValueError(f"the id on line {number} is too long to be a file name.")
            # Windows and macOS would give ab and AB the same file.
            first = line_of.setdefault(student.id.casefold(), number)
            if first != number:
                raise ValueError(f"the id {student.id!r} on line {number} repeats line {first}.")
            rows[student] = row
        return rows

    def changed_id(self, earlier: Collection[Student]) -> str | None:
        """Why a student who is new to the list seems to be one of the earlier ones, if any does."""
        earlier_ids = {student.id for student in earlier}
        unlisted = {normalize_id(old.id): old for old in earlier if old.id not in self.ids}
        for student, row in self.rows.items():
            if student.id in earlier_ids:
                continue
            twin = unlisted.get(normalize_id(student.id))
            if twin:
                return (
                    f"The id {student.id} would get another table than {twin.id}, who has a sheet. "
                    f"A spreadsheet may have changed it: write {twin.id} again or, if they are "
                    "two students, list both."
                )
            for column, cell in row.items():
                twin = unlisted.get(normalize_id(cell))
                if twin and twin.name in ("", student.name) and column in self.identifying:
                    return (
                        f"{student.label} already has a sheet, under the id {twin.id}. To keep "
                        f'the earlier identifiers, pass --id-column "{self.spelling[column]}".'
                    )
        return None
