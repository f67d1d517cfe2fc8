"""Read and write tables as a teacher's spreadsheet saves and opens them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from c45teach._io.lines import RawTable
from c45teach._io.read_table import read_cells

Row = dict[str, str]  # by heading, in small letters. A cell with no heading is under "".

FOR_EXCEL = "utf-8-sig"  # the byte order mark tells Excel that the names are in UTF-8


def csv_file(rows: Iterable[Iterable[object]], quote_all: bool = False) -> bytes:
    """The rows as CSV, with an apostrophe before what a spreadsheet would run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    for row in rows:
        writer.writerow(re.sub("^(?=[=+@-])", "'", str(cell)) for cell in row)
    return text.getvalue().encode(FOR_EXCEL)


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
        lines[number] = cells
    tops = [top for name in id_columns for top in lines if name in map(str.lower, lines[top])]
    if not tops:
        return [], {}
    header = lines[tops[0]]
    names = [heading.lower() for heading in header]
    rows = {}
    for number, cells in lines.items():
        if number > tops[0] and cells != header:
            rows[number] = dict(zip(names, cells, strict=False))
            stray = "".join(cells[len(names) :])
            if stray:
                rows[number][""] = stray
    return header, rows
