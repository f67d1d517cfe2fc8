"""Each format of file as numbered lines of cells: text, workbooks, ARFF and C4.5's own."""

import csv
import io
import os
import re
import warnings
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

from c45teach._engine.table import UNKNOWN, Column, as_text
from c45teach._i18n import E_
from c45teach._io.columns import NumberCell, TextColumn

MAX_BYTES = 200_000_000
MAX_UNZIPPED = 1_000_000_000  # a workbook's XML spends about five times as much on a cell as CSV
SUFFIX = re.compile(r"\.(csv|tsv|txt|xlsx?|arff|data|test|names)\Z", re.I)
SEPARATORS = "\t;|,"
CHINESE_COMMA = re.compile("[\uff0c\uff1b、]")  # or semicolon
DOCUMENT = re.compile(r'\s*(<!doctype|<html|<\?xml|%PDF|\{\\rtf|\{\s*"|\[\s*(\{|\[\n))', re.I)
PYTHON_ROW = re.compile(
    r"""^\ *(\w+\ *=\ *)?  # it may be given a name
        ( [\[({]+\ *u?['"].*  # ['sun', 'dry'],
        | \[+\ *-?[\d.]+,[^][()\n]*  # [1, 0, 'yes'],
        | \[[^][\n]*,[^][\n]*(?=\],?\n\ *\[)  # [sun, dry], above another
        ) [])}],?\ *(\#.*)?$""",
    re.M | re.X,
)
NOT_A_ROW = re.compile(
    r"""\n( [ |:+]*(---|===)[ |:+=-]*  # a rule
          | ```\w*  # a fence
          | [ \t|,;]*+([A-Za-z]?\d++[ \t|,;]++(?=[.…]++[ \t|,;]++[.…]))?  # perhaps a number, and
            (\.\ ?\.\ ?\.|[…⋮⋯]|。。。)[ \t|,;\uff0c、.。…⋮⋯]*  # dots that stand for more rows
          )$""",
    re.M | re.X,
)
NOT_IN_A_CELL = re.compile(r"_x000D_|\A(\.\.\.|…+)\Z")  # Excel's carriage return, or only dots
SHORT_RULE = re.compile(
    r"""\A([^|]*\|.*\n)  # under the first line that has a bar,
        (?!-[ |-]*\|\ *(-+)\ *$(?s:.*)\|\ *\2\ *$)  # unless it ends with a class, such as -
        [ \t|:]*[-–—][ \t|:–—-]*$""",
    re.M | re.X,
)
EMPHASIS = re.compile(r"(?<![^|\n]) *(\*{1,3}|__?|`)([^\s*_`|][^*`|\n]*?)\1 *(?![^|\n])")
ALIGNING_SPACE = re.compile(r"(?<=\S)(?:[ \t]{2,}|\t)")  # aligned cells may hold single spaces
UNICODE = re.compile(r"ascii|utf-(8|16|32)", re.I)
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f][^\s,;|\"]{0,12}")
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
PRINTED_LITERALLY = re.compile(r'"[^"]*"|[\\_*].')  # in a number format
MERGED_DOWNWARDS = re.compile(r'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
UNSAVED_FORMULA = re.compile(r'<c r="(\w+)"(?: s="\d+")?><f[^<]*</f>(<v ?/>|<v></v>)?</c>')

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
    sheet: str = ""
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
        # After blank lines, a name such as BMI is not taken for the signature of a bitmap.
        margin = b"\n\n" if content[:2].isalnum() else b""
        encoding = encoding or chardet.detect(margin + content, max_bytes=MAX_BYTES)["encoding"]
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
    lines = [
        line.strip(" ") for line in text[:100_000].split("\n") if line.replace(",", "").strip()
    ][:200]
    separator = max(SEPARATORS, key=partial(agreement, lines))
    separated = agreement(lines, separator)
    spaced = agreement([" ".join(line.split()) for line in lines], " ")
    aligned = agreement([ALIGNING_SPACE.sub("\t", line) for line in lines], "\t")
    most_by_spaces = max(spaced.n_lines, aligned.n_lines)
    by_commas = agreement([CHINESE_COMMA.sub(",", line) for line in lines], ",").n_lines
    if by_commas > max(separated.n_lines, len(lines) / 2) and by_commas >= most_by_spaces:
        return CHINESE_COMMA.sub(",", text), ","

    # Spaces are the last resort, since they also occur in cells.
    if separated.n_lines <= len(lines) / 2:
        # One word above lines of two is the name of a single column, such as Name above Ann Lee.
        has_two_names = most_by_spaces > len(lines) / 2 and len(lines[0].split()) > 1
        use_spaces = has_two_names or (spaced.n_cells > 2 and most_by_spaces >= len(lines) / 2)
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
    text = NOT_A_ROW.sub("\n", "\n" + decoded.content).removeprefix("\n")
    code = PYTHON_ROW.search(text, endpos=10_000)
    if code:
        raise ValueError(
            E_(
                "it is Python code, such as {code}. Take out the brackets and the quotation "
                "marks, and put the names of the columns on the first line.",
                code=code[0].strip(" ,"),
            )
        )
    if separator is None:
        text, separator = find_separator(text)
    if separator == "|":
        text = EMPHASIS.sub(r"\2", SHORT_RULE.sub(r"\1", text))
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


class Sheet(NamedTuple):
    name: str
    visible: bool
    page: Any  # as its library holds it
    rows: Iterator[Iterable[object]]  # its values, which are not read until they are needed


def is_workbook(content: bytes) -> bool:
    return content.startswith(XLS_SIGNATURE) or zipfile.is_zipfile(io.BytesIO(content))


def open_xlsx(content: bytes) -> list[Sheet]:
    import openpyxl

    file = io.BytesIO(content)
    if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNZIPPED:
        raise ValueError(f"it unzips to over {MAX_UNZIPPED // 10**6:,} MB")
    # The read-only mode makes nothing for the cells that were not saved.
    pages = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
    if not pages:  # openpyxl finds none in that format
        raise ValueError("it seems to be Strict Open XML")
    for page in pages:
        page.reset_dimensions()  # some programs record the wrong size
    return [Sheet(page.title, page.sheet_state == "visible", page, page.values) for page in pages]


def read_xlsx(page: Any) -> RawTable:
    from openpyxl.utils import column_index_from_string

    table = RawTable([], sheet=page.title)
    for row in page.iter_rows():
        cells = [as_shown(cell.value, cell.number_format) for cell in row]
        if has_content(cells):
            table.lines.append(Line(row[-1].row, cells))
    with page._get_source() as source:  # the read-only mode reports neither of these
        xml = source.read().decode(errors="replace")
    for letters, top, bottom in MERGED_DOWNWARDS.findall(xml):
        fill_down(table.lines, column_index_from_string(letters) - 1, int(top), int(bottom))
    formula = UNSAVED_FORMULA.search(xml)
    if formula:
        table.unsaved_formula = formula[1]
    return table


def open_xls(content: bytes) -> list[Sheet]:
    import xlrd  # type: ignore[import-untyped]

    pages = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return [
        Sheet(page.name, page.visibility == 0, page, map(page.row_values, range(page.nrows)))
        for page in pages
    ]


def read_xls(page: Any) -> RawTable:
    lines = []
    for number, row in enumerate(page.get_rows(), 1):
        cells = [xls_text(cell, page.book) for cell in row]
        if has_content(cells):
            lines.append(Line(number, cells))
    for top, bottom, left, right in page.merged_cells:  # from 0, and without the ends
        if right == left + 1:
            fill_down(lines, left, top + 1, bottom)
    return RawTable(lines, sheet=page.name)


def xls_text(cell: Any, book: Any) -> str:
    import xlrd

    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return str(moment.time() if cell.value < 1 else moment)
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
    number_format = book.format_map[book.xf_list[cell.xf_index].format_key]
    return as_shown(cell.value, number_format.format_str or "")


def read_workbook(content: bytes, wanted: str | int | None) -> RawTable:
    """The sheet with that name or place, or else the first visible one that holds something."""
    check_size(content)
    is_xls = content.startswith(XLS_SIGNATURE)
    try:
        with warnings.catch_warnings(action="ignore"):  # of what openpyxl could not save again
            sheets = open_xls(content) if is_xls else open_xlsx(content)
            chosen = [sheet for place, sheet in enumerate(sheets) if wanted in (place, sheet.name)]
            if wanted is None:
                chosen = [sheet for sheet in sheets if sheet.visible and any(map(any, sheet.rows))]
            read = read_xls if is_xls else read_xlsx
            table = read(chosen[0].page) if chosen else RawTable([])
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
        return NOT_IN_A_CELL.sub("", text)
    if "%" in number_format:  # 85 for 85%, as in a CSV
        scale = 100 if "%" in PRINTED_LITERALLY.sub("", number_format) else 1
        return NumberCell(f"{value * scale:.15g}%")
    if text.isdigit() and len(text) < len(number_format) and set(number_format) == {"0"}:
        return text.zfill(len(number_format))  # 7, formatted to show as the code 007
    return NumberCell(text)


# Formats that declare their types, so that nothing is guessed

DeclaredType = str | list[str]  # "number", "text", "ignore", a date's format, or the categories


@dataclass
class DeclaredTable:
    names: list[str]
    types: list[DeclaredType]
    lines: list[Line]  # where an empty cell is unknown


def declared_column(column: TextColumn, declared: DeclaredType, unknown: list[str]) -> Column:
    """The column as the type that its file declares."""
    words = column.counts(unknown)
    if isinstance(declared, str) and declared != "number":
        with suppress(ValueError, re.error):  # a date that does not fit leaves the column as text
            if "%" in declared:
                dates = {word: datetime.strptime(word, declared) for word in words}
                return column.with_values(dates)
        return column.with_values({word: word for word in words})

    categories = list(dict.fromkeys(declared))
    numbers = {}  # of which a category's is its rank
    for word in words:
        try:
            numbers[word] = float(word) if declared == "number" else categories.index(word)
        except ValueError:
            problem = E_(
                "which its declaration does not allow. Correct it, or list it in unknown=."
            )
            raise column.error(word, problem) from None
    if declared == "number":
        return column.with_numbers(numbers)
    ranks = np.array([numbers.get(word, UNKNOWN) for word in column.words], np.intp)
    return Column(column.name, np.array(categories, object), ranks[column.codes], False, "category")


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
    for number, line in enumerate(text.split("\n"), 1):
        tokens = [token for token in ARFF_TOKEN.findall(line) if token[0] != "%"]
        if not tokens:
            continue
        keyword = tokens[0].lower()
        try:
            if in_data:
                table.lines.append(Line(number, arff_row(tokens, table.types)))
            elif keyword == "@attribute" and len(tokens) > 2:
                table.names.append(unquote(tokens[1]))
                table.types.append(arff_type(*tokens[2:]))
            elif keyword == "@data":
                in_data = True
            elif keyword != "@relation":
                raise ValueError(E_("should be @data, or @attribute with a name and a type."))
        except ValueError as error:
            raise ValueError(
                E_("it is ARFF, and line {line} {problem}", line=number, problem=error)
            ) from None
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
    raise ValueError(E_("has the type {kind!r}. Use numeric, string, date or a list.", kind=kind))


def date_field(match: re.Match[str]) -> str:
    """One part of Java's date format, as Python writes it."""
    quoted, letter = match.groups()
    return quoted or DATE_FIELDS.get(match[0]) or DATE_FIELDS.get(letter, match[0])


def arff_row(tokens: list[str], types: list[DeclaredType]) -> list[str]:
    """The cells of a row such as 5,?,yes or, if it is sparse, {0 5, 2 yes}."""
    width = len(types)
    if "{" in tokens[1:]:
        raise ValueError(
            E_("has a weight in braces. Make the weights an attribute, or delete them.")
        )
    if tokens[0] != "{":
        if len(tokens) != width:
            raise ValueError(E_("should have {n} values, with ? in any gap.", n=width))
        return list(map(arff_cell, tokens))
    cells = list(map(omitted_value, types))
    try:
        pairs = tokens[1 : tokens.index("}")]
        for place, token in zip(pairs[::2], pairs[1::2], strict=True):
            cells[int(place)] = arff_cell(token)
    except (ValueError, IndexError):
        raise ValueError(E_("should pair places below {n} with values.", n=width)) from None
    return cells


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
    if len(entries) < 2 or ATTRIBUTE.fullmatch(entries[0]) or not ATTRIBUTE.fullmatch(entries[1]):
        return None
    classes = c45_values(entries[0])
    if len(classes) < 2:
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
