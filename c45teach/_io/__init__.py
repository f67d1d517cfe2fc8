"""read_table: find the table among the lines of a file, as people really save it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, count, cycle, dropwhile
from math import isclose
from operator import getitem
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from c45teach._engine.table import Dataset, warn
from c45teach._i18n import E_
from c45teach._io.columns import (
    TOTAL_NAME,
    UNKNOWN_WORDS,
    TextColumn,
    TypeFinder,
    code_to_drop,
    id_problem,
    is_gap,
    numbers_among,
    readings,
    tidy,
    without_gaps,
)
from c45teach._io.formats import (
    ARFF_START,
    DeclaredTable,
    EncodingGuess,
    Line,
    RawTable,
    Source,
    Text,
    declared_column,
    decode,
    has_content,
    is_workbook,
    name_in_errors,
    open_source,
    read_arff,
    read_c45,
    read_cells,
    read_file,
    read_text,
    read_workbook,
)
from c45teach._io.frames import data_frame
from c45teach._io.sideways import refuse_if_on_its_side

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "EncodingGuess",
    "RawTable",
    "name_in_errors",
    "read_cells",
    "read_dataset",
    "read_table",
]

MEAN = re.compile(r"(class )?(mean|average):?", re.I)
SUMMARY = re.compile(f"(sum|{TOTAL_NAME})([:：].*)?|{MEAN.pattern}", re.I)
FOOTNOTE = re.compile(r"[*#†].+|\D+[:：].+|(\S+ ){3}.+")
BOUND = re.compile(r"[<>≤≥]?=? ?\d")  # such as <18 or 5+
SAMPLE_LINES = 200
FOOTER_LINES = 20


def read_table(
    path: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
    names: Sequence[str] | None = None,
    unknown: Collection[str] | None = None,
    keep_case: bool = False,
) -> pd.DataFrame:
    """Read a text, Excel, ARFF or C4.5 (.data) table, with the right type for each column.

    `path` may also be an open file, or the table itself as a string. Everything is worked out from
    the file unless it is given. `sheet` is a name or a place from 0. `header` is a line number
    from 1, or False if there is none; `names` names the columns of such a file. `unknown` lists
    words that mean unknown, and `keep_case` keeps words such as Sunny and sunny apart.
    """
    dataset = read_dataset(
        path,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        sheet=sheet,
        header=header,
        names=names,
        unknown=unknown,
        keep_case=keep_case,
    )
    for column in dataset.columns:
        problem = id_problem(column, only_attribute=len(dataset.columns) == 2)
        if problem:
            warn(f"Column {column.name!r} {problem} {code_to_drop(column.name)}")
    return data_frame({column.name: column for column in dataset.columns})


def read_dataset(
    source: Source,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
    names: Sequence[str] | None = None,
    unknown: Collection[str] | None = None,
    keep_case: bool = False,
) -> Dataset:
    """The table that read_table gives, in a form that needs no pandas."""
    if decimal not in (None, ".", ","):
        raise ValueError(E_("decimal={decimal!r}: it must be '.' or ','.", decimal=decimal))
    if isinstance(unknown, str):
        unknown = [unknown]
    if unknown is not None:
        unknown = list(map(str, unknown))
    if isinstance(names, str):
        names = [names]
    if names is not None:
        names = list(names)  # they may be another table's columns
        if header is None:
            header = False

    path, content = open_source(source)
    with name_in_errors(path):
        table: RawTable | DeclaredTable | None = None
        if isinstance(content, bytes) and is_workbook(content):
            table = read_workbook(content, sheet)
        else:
            text = decode_and_warn(content, encoding)
            names_file = path.with_suffix(".names")
            if ARFF_START.match(text.content):
                table = read_arff(text.content)
            elif header is None and path.suffix in (".data", ".test") and names_file.is_file():
                declarations = decode_and_warn(read_file(names_file), encoding)
                table = read_c45(declarations.content, text.content)
            table = table or read_text(text, separator)

        if isinstance(table, DeclaredTable):
            untyped = text_columns(table.names, table.lines, names)
            pairs = zip(untyped, table.types, strict=True)
            columns = [
                declared_column(column, declared, unknown or [])
                for column, declared in pairs
                if declared != "ignore"
            ]
        else:
            finder = TypeFinder(table.separator, decimal, unknown, keep_case)
            columns = finder.typed_columns(find_columns(table, header, names))
    return Dataset(columns)


def decode_and_warn(content: str | bytes, encoding: str | None) -> Text:
    text = decode(content, encoding)
    if text.guess:
        warn(
            f"The encoding is a guess, {text.guess.encoding}. If {text.guess.word!r} looks wrong, "
            "pass encoding=, such as cp1252 for Western Windows or gbk for Chinese, "
            "or save the file as UTF-8."
        )
    return text


def find_columns(
    table: RawTable, header: int | None, names: Sequence[str] | None
) -> list[TextColumn]:
    """The columns of a text file or a sheet, without the lines that are not data."""
    if table.other_sheets:
        warn(f"Read the sheet {table.sheet!r}. For one of {table.other_sheets}, pass sheet=.")
    if table.unsaved_formula:
        warn(
            f"Formulas with no saved result, as in cell {table.unsaved_formula}, are read as "
            "unknown. Open the workbook in a spreadsheet program and save it again."
        )
    if not table.lines:
        raise ValueError(E_("it is empty."))
    top, rows = split_header(table.lines, header)
    if top:
        rows = without_repeats(top, rows)
    elif names and words_of(rows[0].cells) == words_of(names):
        top = rows.pop(0)
    if names and top and rows and len(entries(top)) != len(names):
        top = None  # it is replaced, so it need not fit
    rows = without_footer(rows)
    width = common_width(top, rows, must_be_full=bool(table.separator))

    if top:
        headings = [" ".join(cell.split()) for cell in top.cells[:width]]
    elif names and len(names) == len(rows[-1].cells) >= width:
        headings = list(names)  # so that an empty column is named too
    else:
        headings = [""] * width
    return text_columns(headings, rows, names)


def words_of(cells: Sequence[str]) -> list[str]:
    return " ".join(map(str, cells)).lower().split()


def text_columns(
    headings: list[str], rows: list[Line], names: Sequence[str] | None
) -> list[TextColumn]:
    """The rows as columns. One with no heading is numbered or, if it is also empty, left out."""
    if not rows:
        raise ValueError(E_("it has a header but no rows of data."))
    columns = []
    for number, column in enumerate(split_columns(headings, rows), 1):
        if column.name or has_content(column.words):
            column.name = column.name or f"column {number}"
            columns.append(column)
    if len(columns) < 2:
        raise ValueError(
            E_(
                "it has only one column, and a tree needs a class and an attribute. If it has "
                "more, pass separator= with the character that divides them."
            )
        )

    if names is not None:
        if not len(names) == len(set(names)) == len(columns):
            raise ValueError(
                E_("names= must list {n} different names, one for each column.", n=len(columns))
            )
        for column, name in zip(columns, names, strict=True):
            column.name = name
    for name, n_columns in Counter(column.name for column in columns).items():
        if n_columns > 1:
            raise ValueError(
                E_(
                    "it names two columns {name!r}. Rename one or, if it has no header, pass "
                    "header=False.",
                    name=name,
                )
            )
    return columns


def split_columns(headings: list[str], rows: list[Line]) -> list[TextColumn]:
    """A column for each heading. The cells are read row by row, as they lie in memory."""
    width = len(headings)
    for row in rows:
        row.cells[width:] = [""] * (width - len(row.cells))  # which pads it, or cuts it
    cells = chain.from_iterable(row.cells for row in rows)
    code_books = [defaultdict[str, int](count().__next__) for _heading in headings]
    codes = np.fromiter(map(getitem, cycle(code_books), cells), np.intp).reshape(-1, width)
    line_numbers = [row.number for row in rows]
    return [
        TextColumn(heading, list(code_books[place]), codes[:, place], line_numbers)
        for place, heading in enumerate(headings)
    ]


def entries(line: Line) -> dict[int, str]:
    """The line's cells that are not empty, under their places."""
    return {place: tidy(cell) for place, cell in enumerate(line.cells) if cell.strip()}


def words_at(place: int, lines: list[Line]) -> Counter[str]:
    """How many of the lines have each word in that place."""
    return Counter(tidy(line.cells[place]) for line in lines if place < len(line.cells))


def extent(line: Line) -> int:
    """How many cells the line has, up to its last that is not empty."""
    return max(entries(line)) + 1


def common_width(top: Line | None, rows: list[Line], must_be_full: bool) -> int:
    """How many cells a row has, or an error that names a line that does not fit."""
    model = top or max(rows[:1000], key=extent)
    width = extent(model)
    misfits = [
        row
        for row in rows
        if has_content(row.cells[width:]) or (must_be_full and len(row.cells) < width)
    ]
    if misfits:
        odd = misfits[0]
        if len(misfits) > max(1, len(rows) / 2):
            odd, model = model, odd
        margin = min(*entries(model), *entries(odd))  # Markdown's first bar ends no cell
        raise ValueError(
            E_(
                "going by line {model}, a row has {width} cells, but line {line} has {n_cells}. "
                "Correct or delete that line. Put quotation marks round a cell that holds the "
                'separator, as in "Go Out" or "90,000".',
                model=model.number,
                width=extent(model) - margin,
                line=odd.number,
                n_cells=extent(odd) - margin,
            )
        )
    return width


# The header


class Likeness:
    """How the cells of a line compare with the columns below it."""

    def __init__(self, top: Line, below: list[Line]) -> None:
        self.words = list(entries(top).values())
        self.numbers = []  # that stand above numbers
        self.recurs = []  # for each word above categories, whether it is one of them
        self.n_names = 0  # words that stand above numbers
        rows = [line for line in below[:SAMPLE_LINES] if line.cells != top.cells]
        for place, word in entries(top).items():
            column = words_at(place, rows)
            if not readings(without_gaps(column)):
                if word in column or len(column) < len(rows):
                    self.recurs.append(word in column)
            elif word in UNKNOWN_WORDS or readings(Counter([word])):
                self.numbers.append(word)
            elif not is_gap(word) and not BOUND.match(word):
                self.n_names += 1
        self.n_like_data = len(self.numbers) + sum(self.recurs)

    def is_data(self) -> bool:
        """Whether the line is likelier to be data than names."""
        are_places = len(self.words) > 2 and self.words == list(map(str, range(len(self.words))))
        if self.n_names or are_places:  # pandas names columns by their places
            return False
        if not self.numbers:  # Rain may head Rain and Dry, but a class seldom names its column
            return sum(self.recurs) > max(1, len(self.recurs) / 2) and self.recurs[-1]
        has_names = self.recurs and not any(self.recurs)
        return not (has_names and are_rising(self.numbers))  # such as 2019, 2020, class


def are_rising(numbers: list[str]) -> bool:
    """Whether they are whole numbers, and each is greater than the last."""
    return all(map(str.isdecimal, numbers)) and numbers == sorted(set(numbers), key=int)


def count_titles(lines: list[Line]) -> int:
    """How many of the first lines are too narrow to be part of the table."""
    sample = lines[:SAMPLE_LINES]
    later = sample[len(sample) // 2 :]
    usual_length = Counter(len(line.cells) for line in later).most_common(1)[0][0]
    widest = max(map(entries, later), key=len)
    for place, line in enumerate(sample):
        is_comment = line.cells[0].startswith("# ") and len(line.cells) != usual_length
        if not is_comment and len(entries(line)) > max(1, len(widest) / 2):
            return place
        if max(entries(line)) == max(widest):  # it may be a header that names only the class
            below = lines[place + 1 :] or lines
            if not Likeness(below[0], below[1:]).n_names:
                return place
    return 0


def find_header(lines: list[Line]) -> tuple[Line | None, list[Line]]:
    """The header, if the table's first line looks like one, and the other lines from there on."""
    n_titles = count_titles(lines)
    top, *rows = lines[n_titles:]
    refuse_if_on_its_side([top, *rows])
    likeness = Likeness(top, rows)
    if likeness.is_data():
        warn(
            E_(
                "Line {line} looks like data, so the columns are numbered. Name them with "
                "names=[...] or, if that line is the header, pass header={line}.",
                line=top.number,
            )
        )
        return None, [top, *rows]
    could_be_data = likeness.n_like_data > likeness.n_names
    if could_be_data or any(len(entries(title)) > 1 for title in lines[:n_titles]):
        warn(
            E_(
                "Took line {line} as the header. If it is not, pass header= with the right "
                "line's number, or header=False if there is none.",
                line=top.number,
            )
        )
    return top, rows


def split_header(lines: list[Line], header: int | None) -> tuple[Line | None, list[Line]]:
    """The header, if there is one, and the other lines from there on."""
    if header is None:
        return find_header(lines)
    if header is False:
        return None, list(dropwhile(lambda title: len(title.cells) == 1, lines)) or lines
    for place, line in enumerate(lines):
        if line.number == header:
            return line, lines[place + 1 :]
    raise ValueError(
        E_(
            "header={header!r} must be False, or the number, from 1, of a line with text.",
            header=header,
        )
    )


def without_repeats(top: Line, rows: list[Line]) -> list[Line]:
    """The rows, but for those that repeat the header, unless it could be data."""
    repeats = [row.number for row in rows if row.cells == top.cells]
    if not repeats or Likeness(top, rows).n_like_data == len(entries(top)):
        return rows
    warn(E_("Left out line {line}, and any others that repeat the header.", line=repeats[0]))
    return [row for row in rows if row.cells != top.cells]


# The footer


def without_footer(lines: list[Line]) -> list[Line]:
    """The lines without the footnotes, totals and means at their end."""
    end = len(lines)
    while end > max(1, len(lines) - FOOTER_LINES) and looks_like_footer(lines[end - 1], lines[0]):
        end -= 1
    rows = lines[:end]
    for line in lines[end:]:
        cells = entries(line)
        if any(is_word(cell) and cell in words_at(place, rows) for place, cell in cells.items()):
            rows.append(line)  # Average, say, is one of the column's values
        elif len(cells) == 1 or is_summary(cells, rows):
            warn(
                E_(
                    "Left out line {line}, which is a row of totals or means, or a footnote. If "
                    "it is data, move it higher up.",
                    line=line.number,
                )
            )
        else:
            warn(
                E_(
                    "Kept line {line}, which starts with {word!r} but does not hold the "
                    "columns' sums or means. If it is not data, delete it.",
                    line=line.number,
                    word=cells[min(cells)],
                )
            )
            rows.append(line)
    return rows


def looks_like_footer(line: Line, first_row: Line) -> bool:
    """Whether the line starts with a label such as Total, or is a note in one cell."""
    first, *others = entries(line).values()
    is_alone = not others and len(first_row.cells) > 1
    return bool(SUMMARY.fullmatch(first) or (is_alone and FOOTNOTE.fullmatch(first)))


def is_word(cell: str) -> bool:
    """Whether the cell is neither a number nor a gap."""
    return not is_gap(cell) and not readings(Counter([cell]))


def is_summary(cells: dict[int, str], rows: list[Line]) -> bool:
    """Whether a label is followed by the sums of the numeric columns, or by their means."""
    statistic = fmean if MEAN.fullmatch(cells[min(cells)]) else sum
    agrees = []
    for place, cell in cells.items():
        column = words_at(place, rows)
        _mark, numbers = numbers_among(column + Counter([cell]))
        values = [numbers[word] for word in column.elements() if word in numbers]
        if values and cell in numbers:
            rounding = min(0.51, abs(numbers[cell]) / 10)  # a class of 1 is no mean of 0.5
            agrees.append(isclose(statistic(values), numbers[cell], rel_tol=1e-3, abs_tol=rounding))
    return bool(agrees) and all(agrees)
