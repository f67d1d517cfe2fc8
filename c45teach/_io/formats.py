"""Each format of file as numbered lines of cells: text, workbooks, ARFF and C4.5's own."""

import csv
import io
import os
import re
import zipfile
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from c45teach._engine.table import UNKNOWN, Column, as_text, warn
from c45teach._i18n import E_
from c45teach._io.columns import NumberCell, TextColumn

MAX_BYTES = 200_000_000
MAX_UNZIPPED = 1_000_000_000  # a workbook's XML spends about five times as much on a cell as CSV
SUFFIX = re.compile(r"\.(csv|tsv|txt|xlsx?|arff|data|test|names)\Z", re.I)
SEPARATORS = "\t;|,"
DOCUMENT = re.compile(r'\s*(<!doctype|<html|<\?xml|%PDF|\{\\rtf|\{\s*"|\[\s*[{\[])', re.I)
MARKDOWN_RULE = re.compile(r"\n([ |:+]*---[ |:+-]*|```\w*)$", re.M)  # or a fence
ALIGNING_SPACE = re.compile(r"(?<=\S)(?:[ \t]{2,}|\t)")  # aligned cells may hold single spaces
UNICODE = re.compile(r"ascii|utf-(8|16|32)", re.I)
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f][^\s,;|\"]{0,12}")
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
PRINTED_LITERALLY = re.compile(r'"[^"]*"|[\\_*].')  # in a number format
MERGED_DOWNWARDS = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
UNSAVED_FORMULA = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f[^<]*</f>(<v ?/>|<v></v>)?</c>')

Source = str | os.PathLike[str] | IO[str] | IO[bytes]


class Line(NamedTuple):
    number: int
    cells: list[str]


class EncodingGuess(NamedTuple):
    encoding: str
    word: str  # the first that depends on the guess, as it then reads


class Text(NamedTuple):
    content: str
    encoding: str | None  # in which it was read
    guess: EncodingGuess | None


@dataclass
class RawTable:
    """A file's lines of cells, none of them blank, and how the file was saved."""

    lines: list[Line]
    separator: str = ""  # a workbook has none
    encoding: str | None = None  # nor has it an encoding
    guess: EncodingGuess | None = None
    sheet: str | None = None
    other_sheets: list[str] = field(default_factory=list)  # that are visible and hold something
    unsaved_formula: str | None = None  # the address of a cell whose result the file lacks


def has_content(cells: Iterable[str]) -> bool:
    return any(map(str.strip, cells))


def read_cells(
    source: Path | bytes,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    sheet: str | int | None = None,
) -> RawTable:
    """The cells of a text file or a workbook, as text. Nothing is warned of or left out."""
    content = read_file(source) if isinstance(source, Path) else source
    if is_workbook(content):
        return read_workbook(content, sheet)
    return read_text(decode(content, encoding), separator)


@contextmanager
def name_in_errors(file: Path) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    try:
        yield
    except ValueError as error:
        error.args = (E_("Cannot read {name}: {error}", name=file.name, error=error),)
        raise


def open_source(source: Source) -> tuple[Path, str | bytes]:
    """The source's path, or a name for it, and its content."""
    if hasattr(source, "read"):
        path = Path(str(getattr(source, "name", E_("the table"))))
        return path, source.read(MAX_BYTES + 1)
    if isinstance(source, str) and "\n" in source.strip() and not SUFFIX.search(source):
        return Path(E_("the table")), source  # whereas "data\new.csv" is a mistyped path
    path = Path(source).expanduser()
    if path.suffix == ".names":
        path = path.with_suffix(".data")
    return path, read_file(path)


def read_file(path: Path) -> bytes:
    """The file's bytes, up to just over the limit."""
    if not path.is_file():
        what = "is a folder" if path.is_dir() else "does not exist"
        raise FileNotFoundError(f"{path.absolute()} {what}. Give the path of a table file.")
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MAX_BYTES + 1))


def check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES // 10**6} MB. Save fewer rows.")


# Text


def decode(content: str | bytes, given_encoding: str | None) -> Text:
    """The text, with plain line ends. Only Unicode can be told from the bytes without a guess."""
    check_size(content)
    not_a_table = E_("it holds binary data or a document, not a table. Save it as .csv or .xlsx.")
    encoding = given_encoding
    if isinstance(content, bytes):
        import chardet  # a pasted table needs no library

        content = content.removesuffix(b"\n\x1a")  # how files ended under DOS
        encoding = encoding or chardet.detect(content, max_bytes=MAX_BYTES)["encoding"]
        if encoding is None:
            raise ValueError(not_a_table)
        try:
            content = content.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(
                f"it is not valid {encoding} ({error}). Give the right encoding, such as cp1252."
            ) from None
    text = content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or DOCUMENT.match(text):
        raise ValueError(not_a_table)
    guess = None
    if encoding and not given_encoding and not UNICODE.match(encoding):
        word = NON_ASCII_WORD.search(text)
        if word:
            guess = EncodingGuess(encoding, word[0])
    return Text(text, encoding, guess)


class Agreement(NamedTuple):
    """How many lines a separator divides alike, and into how many cells."""

    n_lines: int
    n_cells: int


def agreement(lines: list[str], separator: str) -> Agreement:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    agreements = [Agreement(n_lines, width) for width, n_lines in widths.items()]
    return max(agreements, default=Agreement(0, 0))


def find_separator(text: str) -> tuple[str, str]:
    """The text, with tabs for any spaces that align it, and its separator."""
    lines = [line.strip(" ") for line in text[:100_000].split("\n") if line.strip()][:200]
    separator = max(SEPARATORS, key=partial(agreement, lines))
    separated = agreement(lines, separator)
    spaced = agreement([" ".join(line.split()) for line in lines], " ")
    aligned = agreement([ALIGNING_SPACE.sub("\t", line) for line in lines], "\t")
    most_by_spaces = max(spaced.n_lines, aligned.n_lines)

    # Spaces are the last resort, since they also occur in cells.
    if separated.n_lines <= len(lines) / 2:  # a one-word first line heads a single column
        use_spaces = most_by_spaces > len(lines) / 2 and len(lines[0].split()) > 1
    elif separator == "\t":  # tabs may only be aligning the cells
        use_spaces = aligned.n_lines == len(lines) and aligned > separated
    else:  # it may be inside cells, as a decimal comma is
        fit_better = most_by_spaces == len(lines) > separated.n_lines
        use_spaces = fit_better and f"{separator} " not in text
    if not use_spaces:
        return text, separator
    if aligned.n_lines >= spaced.n_lines:
        return ALIGNING_SPACE.sub("\t", text), "\t"
    return text, " "


def read_text(decoded: Text, separator: str | None) -> RawTable:
    """The cells of text in which a character divides them, as in CSV."""
    text = decoded.content
    if separator is None:
        text = MARKDOWN_RULE.sub("\n", "\n" + text).removeprefix("\n")
        text, separator = find_separator(text)
    if len(separator) != 1:
        raise ValueError(E_("separator={separator!r} must be one character.", separator=separator))
    if separator == " ":
        text = re.sub(r"[^\S\n]", " ", text)
    source = [line + "\n" for line in text.split("\n")]
    source.append("\n")  # so that an open quotation always takes in another line
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    lines = []
    start = 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                check_quotations("".join(source[start : reader.line_num]), separator)
            if has_content(cells):
                lines.append(Line(start + 1, cells))
            start = reader.line_num
    except csv.Error:
        raise ValueError(
            E_('line {line} opens a quotation mark (") that it never closes.', line=start + 1)
        ) from None
    return RawTable(lines, separator, decoded.encoding, decoded.guess)


def check_quotations(row: str, separator: str) -> None:
    """A row may break only inside a cell that is quoted whole. A lone " is a ditto mark."""
    edge = re.escape(separator)
    quoted_cell = rf'(^|{edge}) *"(?!{edge})([^"]|"")*+(?<!{edge})" *(?={edge}|$)'
    if "\n" in re.sub(quoted_cell, "", row.removesuffix("\n")):
        raise csv.Error


# Workbooks


@dataclass
class XlsxSheet:
    page: Any  # openpyxl's, in its read-only mode, which makes nothing for the cells not saved
    name: str
    visible: bool

    def lines(self) -> Iterator[Line]:
        self.page.reset_dimensions()  # some programs record the wrong size
        for row in filter(None, self.page.iter_rows()):
            cells = [as_shown(cell.value, cell.number_format) for cell in row]
            if has_content(cells):
                yield Line(row[-1].row, cells)

    def read(self) -> RawTable:
        from openpyxl.utils import column_index_from_string

        table = RawTable(list(self.lines()), sheet=self.name)
        with self.page._get_source() as source:  # that mode reports neither of these
            xml = source.read()
        for letters, top, bottom in MERGED_DOWNWARDS.findall(xml):
            place = column_index_from_string(letters.decode()) - 1
            fill_down(table.lines, place, int(top), int(bottom))
        formula = UNSAVED_FORMULA.search(xml)
        if formula:
            table.unsaved_formula = formula[1].decode()
        return table


@dataclass
class XlsSheet:
    page: Any  # xlrd's
    name: str
    visible: bool

    def lines(self) -> Iterator[Line]:
        for number, row in enumerate(self.page.get_rows(), 1):
            cells = [self.text_of(cell) for cell in row]
            if has_content(cells):
                yield Line(number, cells)

    def text_of(self, cell: Any) -> str:
        import xlrd  # type: ignore[import-untyped]

        book = self.page.book
        if cell.ctype == xlrd.XL_CELL_NUMBER:
            number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
            return as_shown(cell.value, number_format.format_str or "")
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return str(moment.time() if cell.value < 1 else moment)
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        return str(cell.value)

    def read(self) -> RawTable:
        lines = list(self.lines())
        for top, bottom, left, right in self.page.merged_cells:  # from 0, and without the ends
            if right == left + 1:
                fill_down(lines, left, top + 1, bottom)
        return RawTable(lines, sheet=self.name)


def is_workbook(content: bytes) -> bool:
    return content.startswith(XLS_SIGNATURE) or zipfile.is_zipfile(io.BytesIO(content))


def open_sheets(content: bytes) -> list[XlsSheet | XlsxSheet]:
    if content.startswith(XLS_SIGNATURE):
        import xlrd

        pages = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return [XlsSheet(page, page.name, page.visibility == 0) for page in pages]
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED:
            raise ValueError(f"it unzips to over {MAX_UNZIPPED // 10**6:,} MB")
    pages = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    return [XlsxSheet(page, page.title, page.sheet_state == "visible") for page in pages]


def read_workbook(content: bytes, wanted: str | int | None) -> RawTable:
    """The sheet with that name or place, or else the first visible one that holds something."""
    check_size(content)
    try:
        sheets = open_sheets(content)
        if wanted is None:
            chosen = [sheet for sheet in sheets if sheet.visible and any(sheet.lines())]
        else:
            chosen = [sheet for place, sheet in enumerate(sheets) if wanted in (place, sheet.name)]
        table = chosen[0].read() if chosen else RawTable([])
    except Exception as error:  # a damaged workbook can make its library fail in any way
        raise ValueError(
            f"it is not an Excel workbook that can be opened ({error}). Save it as .csv."
        ) from None
    if wanted is not None and not chosen:
        names = [sheet.name for sheet in sheets]
        raise ValueError(f"it has no sheet {wanted!r}. Its sheets are {names}.")
    table.other_sheets = [sheet.name for sheet in chosen[1:]]
    return table


def fill_down(lines: list[Line], place: int, top: int, bottom: int) -> None:
    """Repeat a cell that is merged from one line number to another."""
    merged = lines[bisect_left(lines, (top,)) : bisect_left(lines, (bottom + 1,))]
    for line in merged:
        line.cells.extend([""] * (place + 1 - len(line.cells)))
        line.cells[place] = merged[0].cells[place]


def as_shown(value: object, number_format: str) -> str:
    """A workbook's cell as text. A number keeps every digit."""
    text = "" if value is None else as_text(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return text
    if "%" in number_format:  # 85 for 85%, as in a CSV
        scale = 100 if "%" in PRINTED_LITERALLY.sub("", number_format) else 1
        return NumberCell(f"{value * scale:.15g}%")
    if text.isdigit() and len(text) < len(number_format) and set(number_format) == {"0"}:
        return text.zfill(len(number_format))  # 7, formatted to show as the code 007
    return NumberCell(text)


# Formats that declare their types, so that nothing is guessed

DeclaredType = str | list[str]  # "number", "text", a date's format, or the categories in order


@dataclass
class DeclaredTable:
    names: list[str]
    types: list[DeclaredType]
    lines: list[Line]  # where an empty cell is unknown


def declared_column(column: TextColumn, declared: DeclaredType, unknown: list[str]) -> Column:
    """The column as the type that its file declares."""
    words = column.counts(unknown)
    remedy = "Correct that, or if it means unknown, list it in unknown=."
    if isinstance(declared, list):
        categories = list(dict.fromkeys(declared))
        rank_of = {word: rank for rank, word in enumerate(categories) if word in words}
        for word in words:
            if word not in rank_of:
                raise column.error(word, f"which is not among its declared values. {remedy}")
        ranks = np.array([rank_of.get(word, UNKNOWN) for word in column.words], np.intp)
        values = np.array(categories, object)
        return Column(column.name, values, ranks[column.codes], False, "category")
    if declared == "number":
        numbers = {}
        for word in words:
            try:
                numbers[word] = float(word)
            except ValueError:
                raise column.error(word, f"which is not a number. {remedy}") from None
        return column.with_numbers(numbers)
    if "%" in declared:
        with suppress(ValueError, re.error):  # a date that does not fit leaves the column as text
            return column.with_values({word: datetime.strptime(word, declared) for word in words})
    return column.with_values({word: word for word in words})


# ARFF

ARFF_START = re.compile(r"(\s*%.*+)*\s*@(relation|attribute)\s", re.I)
# Commas and blanks only divide tokens. A quotation ends with its line at the latest.
ARFF_TOKEN = re.compile(r"""'(?:\\.|[^'])*+'?|"(?:\\.|[^"])*+"?|%.*|[{}]|[^\0- ,'"%{}]+""")
ARFF_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
ARFF_TYPES = {"numeric": "number", "real": "number", "integer": "number", "string": "text"}
DATE_FIELDS = {"yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d"}
DATE_FIELDS |= {"H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p", "E": "%a"}


def read_arff(text: str) -> DeclaredTable:
    table = DeclaredTable([], [], [])
    in_data = False
    left_out = []
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [token for token in ARFF_TOKEN.findall(line) if token[0] != "%"]
        if not tokens:
            continue
        keyword = tokens[0].lower()
        try:
            if in_data:
                read_row = sparse_row if keyword == "{" else dense_row
                cells, rest = read_row(tokens, table.types)
                table.lines.append(Line(number, cells))
                if rest:
                    left_out.append(Line(number, rest))
            elif keyword == "@attribute" and len(tokens) > 2:
                table.names.append(unquote(tokens[1]))
                table.types.append(arff_type(*tokens[2:]))
            elif keyword == "@data":
                in_data = True
            elif keyword != "@relation":
                raise ValueError("should be @data, or @attribute with a name and a type")
        except ValueError as error:
            raise ValueError(f"it is not valid ARFF: line {number} {error}.") from None
    if len(table.names) < 2:
        raise ValueError("it declares under two attributes, and a tree needs a class and one more.")
    if left_out:
        number, rest = left_out[0]
        what = "weights" if rest[0] == "{" else "values past the last attribute"
        warn(f"Left out {what}, such as {''.join(rest)} on line {number}.")
    return table


def unquote(token: str) -> str:
    quote = token[0]
    if quote not in "'\"":
        return token
    return re.sub(rf"\\(.)|{quote}", lambda hit: ARFF_ESCAPES.get(hit[1], hit[1] or ""), token)


def arff_cell(token: str) -> str:
    return "" if token == "?" else unquote(token)


def arff_type(kind: str, *rest: str) -> DeclaredType:
    if kind == "{" and rest[-1:] == ("}",):
        return list(map(unquote, rest[:-1]))
    if kind.lower() == "date":
        java_format = unquote(rest[0]) if rest else "yyyy-MM-dd'T'HH:mm:ss"
        return re.sub(r"'(.*?)'|([A-Za-z])\2*", date_field, java_format)
    if kind.lower() in ARFF_TYPES:  # a range may follow, which is only a remark
        return ARFF_TYPES[kind.lower()]
    raise ValueError(f"has the type {kind!r}. Use numeric, string, date or {{a, b}}")


def date_field(match: re.Match[str]) -> str:
    """One part of Java's date format, as Python writes it."""
    quoted, letter = match.groups()
    return quoted or DATE_FIELDS.get(match[0]) or DATE_FIELDS.get(letter, match[0])


def dense_row(tokens: list[str], types: list[DeclaredType]) -> tuple[list[str], list[str]]:
    """A row's cells, and the tokens left over."""
    width = len(types)
    n_values = [*tokens, "{"].index("{")  # a weight may follow them, in braces
    if n_values < width:
        raise ValueError(f"has values for only {n_values} of {width} attributes. Write ? in a gap")
    return list(map(arff_cell, tokens[:width])), tokens[width:]


def sparse_row(tokens: list[str], types: list[DeclaredType]) -> tuple[list[str], list[str]]:
    """The cells of a row such as {0 5, 2 yes}, and the tokens left over."""
    width = len(types)
    end = tokens.index("}") if "}" in tokens else 0
    places = tokens[1:end:2]
    if end % 2 == 0 or not all(place.isdecimal() and int(place) < width for place in places):
        raise ValueError(f"should pair places below {width} with values, as in {{0 5, 2 yes}}")
    cells = list(map(omitted_value, types))
    for place, token in zip(places, tokens[2:end:2], strict=True):
        cells[int(place)] = arff_cell(token)
    return cells, tokens[end + 1 :]


def omitted_value(declared: DeclaredType) -> str:
    """What a sparse row means by leaving a cell out."""
    if declared and isinstance(declared, list):
        return declared[0]
    return "0" if declared == "number" else ""


# C4.5

# A backslash escapes any character. Substituting \1 drops a match, but keeps an escape.
COMMENT = re.compile(r"(\\.)|\|.*")
ENTRY = re.compile(r"(?:\\.|,\s*|\.(?=\S)|[^.\n])+")  # after a comma, it may go on to a new line
ATTRIBUTE = re.compile(r"((?:\\.|[^:])++):(.+)", re.S)
FULL_STOP = re.compile(r"(\\.)|\.\s*$")
VALUE = re.compile(r"((?:\\.|[^,])*+),")
C45_TYPES = {"continuous": "number", "ignore": "ignore"}


def read_c45(declarations: str, data: str) -> DeclaredTable | None:
    """The data under the declared names, or None if the .names file is only prose."""
    entries = ENTRY.findall(COMMENT.sub(r"\1", declarations))
    entries = [entry.strip() for entry in entries if entry.strip()]
    if len(entries) < 2:
        return None
    classes = c45_values(entries[0])
    opens_with_classes = len(classes) >= 2 and not ATTRIBUTE.fullmatch(entries[0])
    if not (opens_with_classes and ATTRIBUTE.fullmatch(entries[1])):
        return None

    remedy = "Correct that, or pass header=False to read the data without the .names file."
    table = DeclaredTable([], [], [])
    for entry in entries[1:]:
        attribute = ATTRIBUTE.fullmatch(entry)
        if not attribute:
            raise ValueError(f"its .names file has {entry!r} in place of 'name: values'. {remedy}")
        table.names.append(unescape(attribute[1]))
        table.types.append(c45_type(attribute[2].strip()))
    table.names.append("class")
    table.types.append(classes)

    for number, line in enumerate(COMMENT.sub(r"\1", data).split("\n"), 1):
        cells = c45_values(FULL_STOP.sub(r"\1", line))
        if cells == [""]:
            continue
        if len(cells) != len(table.names):
            raise ValueError(
                f"its .names file declares {len(table.names)} values with the class, "
                f"but line {number} has {len(cells)}. {remedy}"
            )
        table.lines.append(Line(number, ["" if cell == "?" else cell for cell in cells]))
    while "ignore" in table.types:
        place = table.types.index("ignore")
        del table.names[place], table.types[place]
        for row in table.lines:
            del row.cells[place]
    return table


def c45_type(text: str) -> DeclaredType:
    if re.fullmatch(r"discrete\s+\d+", text):
        return "text"
    return C45_TYPES.get(text.lower()) or c45_values(text)


def c45_values(text: str) -> list[str]:
    """The values between the commas, in a declaration or in a row."""
    return list(map(unescape, VALUE.findall(text + ",")))


def unescape(text: str) -> str:
    if "\\" in text:
        text = re.sub(r"\\(.)", r"\1", text)
    return " ".join(text.split())
