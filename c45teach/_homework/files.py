"""The tables that a teacher gives or gets: class lists, submissions and the gradebook."""

import csv
import io
import re
import sys
import unicodedata
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from tqdm import tqdm

from c45teach._homework.worksheet import MARKED
from c45teach._i18n import Later, later
from c45teach._io.cells import TOTAL_NAME
from c45teach._io.files import name_in_errors, read_file
from c45teach._io.footer import FOOTNOTE
from c45teach._io.lines import EncodingGuess, RawTable
from c45teach._io.read_table import read_cells
from c45teach._io.workbooks import is_workbook

Row = dict[str, str]  # by heading, in small letters. A cell with no heading is under "".

FOR_EXCEL = "utf-8-sig"  # the byte order mark tells Excel that the names are in UTF-8
NAME_IS_UTF8 = 0x800  # a flag of a zip's entry
MAX_STUDENTS = 5_000
MAX_STEM_BYTES = 200
MAX_KILOBYTES = 100  # a sheet saves about 2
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
# What macOS adds to a zip or a folder, a zip's folders, and the receipt that Blackboard adds
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$)|/$|_attempt_\d{4}(-\d\d){5}\.txt$")


class Student(NamedTuple):
    id: str
    name: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    @property
    def stem(self) -> str:
        """The identifier, with whatever a file system might misread spelled as %XX."""
        return re.sub(r"[^\w@-]", lambda sign: "%" + sign[0].encode().hex("%").upper(), self.id)


def warn(message: str) -> None:
    tqdm.write(message, sys.stderr)  # without breaking a progress bar


def normalize_id(student_id: str) -> str:
    """An identifier without what a spreadsheet adds or drops, or a file system ignores."""
    return student_id.lstrip("'+0").casefold() or student_id[-1:]  # 0 is not an empty cell


def csv_file(rows: Iterable[Iterable[object]], quote_all: bool = False) -> bytes:
    """The rows as CSV, with an apostrophe before what a spreadsheet would run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    for row in rows:
        writer.writerow(re.sub("^(?=[=+@-])", "'", str(cell)) for cell in row)
    return text.getvalue().encode(FOR_EXCEL)


def ask_for_encoding(guess: EncodingGuess) -> str:
    return (
        f"it is not in UTF-8, and its encoding cannot be told for sure. In {guess.encoding}, a "
        f"word reads {guess.word!r}. Pass --encoding {guess.encoding} if that is right, or else "
        "another, such as cp1252 for Western Windows or gbk for Chinese."
    )


def encoding_of(content: bytes, given: str | None) -> str | None:
    """The teacher's encoding or UTF-8, since one download may hold both; or None, if neither fits.

    Some bytes fit both. Read in the wrong one, a letter falls apart into several.
    """
    lengths = {}
    for encoding in filter(None, [given, FOR_EXCEL]):
        with suppress(UnicodeError, LookupError):
            lengths[encoding] = len(content.decode(encoding))
    return min(lengths, key=lengths.__getitem__, default=None)


def read_saved(content: bytes, encoding: str | None) -> RawTable:
    """The cells of a file that may be in the teacher's encoding."""
    with suppress(ValueError):  # UTF-16 fits some code pages, but is no table in them
        return read_cells(content, encoding=encoding_of(content, encoding))
    return read_cells(content)


def read_rows(
    table: RawTable, id_columns: Sequence[str] = ("id",)
) -> tuple[list[str], dict[int, Row]]:
    """The first line that names a column of identifiers, if any; and the rows under it, by line.

    Where the encoding is a guess, every character that depends on it becomes a question mark.
    """
    lines = {}
    for number, cells in table.lines:
        if table.guess:
            cells = [cell.encode("ascii", "replace").decode() for cell in cells]
        lines[number] = [unicodedata.normalize("NFC", cell.strip()) for cell in cells]
    tops = [top for name in id_columns for top in lines if name in map(str.lower, lines[top])]
    if not tops:
        return [], {}
    header = lines[tops[0]]
    names = [heading.lower() for heading in header]
    rows = {}
    for number, cells in lines.items():
        if number > tops[0] and cells != header:
            rows[number] = dict(zip(names, cells, strict=False))
            if any(cells[len(names) :]):
                rows[number][""] = "".join(cells[len(names) :])
    return header, rows


# The class list


class Roster:
    """A class list: each student, with the row that names them."""

    def __init__(
        self, table: RawTable, id_column: str | None, name_columns: list[str] | None
    ) -> None:
        if table.guess:
            raise ValueError(ask_for_encoding(table.guess))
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

        named = " and ".join(self.spelling[name] for name in names) or "no column"
        print(f"Identifiers are from {self.spelling[ids[0]]}, and names from {named}.")
        print("To use other columns, pass --id-column or --name-column.")
        if table.other_sheets:
            warn(f"Read the sheet {table.sheet!r}. For one of {table.other_sheets}, pass --sheet.")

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
                warn(f"Left out line {number}, which is not a student: {opening}")
                del self.lines[number]

    def first_filled(self, choices: Sequence[Sequence[str]]) -> list[str]:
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
        listed_ids = {student.id for student in self.rows}
        unlisted = {normalize_id(old.id): old for old in earlier if old.id not in listed_ids}
        new = [student for student in self.rows if student.id not in earlier_ids]
        for student in new:
            twin = unlisted.get(normalize_id(student.id))
            if twin:
                return (
                    f"The id {student.id} would get another table than {twin.id}, who has a sheet. "
                    f"A spreadsheet may have changed it: write {twin.id} again or, if they are "
                    "two students, list both."
                )
            for column, cell in self.rows[student].items():
                twin = unlisted.get(normalize_id(cell))
                if twin and twin.name in ("", student.name) and column in self.identifying:
                    return (
                        f"{student.label} already has a sheet, under the id {twin.id}. To keep "
                        f'the earlier identifiers, pass --id-column "{self.spelling[column]}".'
                    )
        return None

    def gradebook(self, totals: dict[str, str], out_of: int) -> bytes:
        """The list's identifying columns and a column of marks, for those with a total, as CSV."""
        columns = [name for name in self.spelling if name in self.identifying]
        lines = []
        if columns[0] in ("student", "lastname") and {"id", "section"} <= set(columns):  # Canvas's
            columns[: columns.index("id")] = ["student"]  # a byte order mark would hide LastName
            lines.append(["Points Possible", *[""] * len(columns[1:]), str(out_of)])
        for student, row in self.rows.items():
            if student.id in totals:
                cells = {"student": student.name} | row
                lines.append([*(cells.get(name, "") for name in columns), totals[student.id]])
        for student_id in sorted(totals.keys() - {student.id for student in self.rows}):
            warn(f"{student_id} has a mark, but is not on the class list, so is not in import.csv.")
        header = [self.spelling.get(name, "Student") for name in columns]
        # Blackboard asks for quotes. Canvas cannot read one after a byte order mark.
        return csv_file(
            [[*header, f"C4.5 worksheet (out of {out_of})"], *lines], "username" in columns
        )


# What was handed in


@dataclass
class Submission:
    """A file, or a line of a table for the whole class."""

    where: str | Later
    row: Row = field(default_factory=dict)
    guess: EncodingGuess | None = None
    fault: Later | None = None  # why it has no row

    def typed(self, box: str) -> str:
        return self.row.get(box.lower(), "").lstrip("'")


def files_in(source: Path, encoding: str | None) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    """Each file's name and a way to open it, oldest first. No zip is unpacked, nor link followed.

    Of two that are as old, "x (1)" comes after "x".
    """
    if source.is_dir():
        paths = [path for path in source.rglob("*") if path.is_file() and not path.is_symlink()]
        for path in sorted(paths, key=lambda path: (path.stat().st_mtime, path.stem, path)):
            yield path.relative_to(source).as_posix(), partial(io.FileIO, path)
        return
    try:
        archive = zipfile.ZipFile(source, metadata_encoding="latin-1")  # which keeps every byte
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is not a whole zip file. Download it again.") from None
    with archive:
        for entry in sorted(
            archive.infolist(), key=lambda it: (it.date_time, Path(it.filename).stem)
        ):
            name = entry.orig_filename
            if not entry.flag_bits & NAME_IS_UTF8:
                spelt = name.encode("latin-1")
                name = spelt.decode(encoding_of(spelt, encoding) or "ascii", "replace")
                if "\ufffd" in name:
                    warn(f"{name!r} is not in UTF-8. To read it, pass --encoding, such as gbk.")
            yield name, partial(archive.open, entry)


def read_handed_in(submission: Submission, content: bytes, encoding: str | None) -> Later | None:
    """Fill in a submission from the file that a sheet saved, or return why it is not one."""
    if len(content) > 1000 * MAX_KILOBYTES:
        return later("it is over {size} kB", size=MAX_KILOBYTES)
    if is_workbook(content):  # which may unpack to any size
        return later("it is a workbook, a document or a zip")
    table = read_saved(content, encoding)
    header, rows = read_rows(table)
    if not header:
        return later("it has no column named id")
    if len(rows) != 1:
        return later("it has {n} rows under its headings, not one", n=len(rows))
    (submission.row,) = rows.values()
    submission.guess = table.guess
    return None


def read_download(source: Path, encoding: str | None) -> list[Submission]:
    """A submission for each student's file in a folder or zip."""
    submissions = []
    for name, open_file in files_in(source, encoding):
        if CLUTTER.search(name):
            continue
        submission = Submission("".join(sign if sign.isprintable() else "?" for sign in name))
        try:
            with open_file() as file:
                content = file.read(1000 * MAX_KILOBYTES + 1)
            submission.fault = read_handed_in(submission, content, encoding)
        except Exception:  # a file, or an entry of a zip, can be broken in any way
            submission.fault = later("it is a picture, a document or a damaged file")
        submissions.append(submission)
    return submissions


def read_submissions(source: Path, encoding: str | None) -> tuple[list[str], list[Submission]]:
    """The boxes to mark, and what was handed in: a folder, a zip, or one table for the class."""
    if not source.exists():
        raise ValueError(f"{source} does not exist. Give a folder, a zip or a table of answers.")
    if source.is_dir() or source.suffix.lower() == ".zip":
        return MARKED, read_download(source, encoding)
    with name_in_errors(source):
        table = read_saved(read_file(source), encoding)
        header, rows = read_rows(table)
        asked = [box for box in MARKED if box.lower() in map(str.lower, header)]
        if not asked:
            raise ValueError(
                "it has no column named id, or none of its columns is named as in answers.csv, "
                "such as entropy."
            )
    return asked, [Submission(later("line {n}", n=n), row, table.guess) for n, row in rows.items()]
