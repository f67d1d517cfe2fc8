"""Excel's workbooks, .xlsx and .xls."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from c45teach._engine.column import as_text
from c45teach._io.cells import NumberCell, tidy
from c45teach._io.files import check_size
from c45teach._io.lines import Line, Lines, RawTable

MAX_UNZIPPED = 1_000_000_000  # a workbook's XML spends about five times as much on a cell as CSV
NOT_IN_A_CELL = re.compile(r"_x000D_|\A(\.\.\.|…+)\Z")  # Excel's carriage return, or only dots
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
PRINTED_LITERALLY = re.compile(r'"[^"]*"|[\\_*].')  # in a number format
MERGED_DOWNWARDS = re.compile(r'mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
UNSAVED_FORMULA = re.compile(r'<c r="(\w+)"(?: s="\d+")?><f[^<]*</f>(<v ?/>|<v></v>)?</c>')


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
        if any(cells):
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
        if any(cells):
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


def fill_down(lines: Lines, place: int, top: int, bottom: int) -> None:
    """Repeat a cell that is merged from one line number to another."""
    merged = lines[bisect_left(lines, (top,)) : bisect_left(lines, (bottom + 1,))]
    for line in merged:
        line.cells.extend([""] * (place + 1 - len(line.cells)))
        line.cells[place] = merged[0].cells[place]


def as_shown(value: object, number_format: str) -> str:
    """A workbook's cell as text. A number keeps every digit."""
    text = "" if value is None else as_text(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return tidy(NOT_IN_A_CELL.sub("", text))
    if "%" in number_format:  # 85 for 85%, as in a CSV
        scale = 100 if "%" in PRINTED_LITERALLY.sub("", number_format) else 1
        return NumberCell(f"{value * scale:.15g}%")
    if text.isdigit() and len(text) < len(number_format) and set(number_format) == {"0"}:
        return text.zfill(len(number_format))  # 7, formatted to show as the code 007
    return NumberCell(text)
