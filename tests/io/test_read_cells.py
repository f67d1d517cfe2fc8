"""The cells of a file, with the facts about how it was saved, for callers that word their own."""

import io

import openpyxl
import pytest

from c45teach._io.read_table import read_cells

CLASS_LIST = "id;name\n007;José\n\n8;Ann Lee\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_no_guess(encoding):
    content = CLASS_LIST.encode(encoding)
    table = read_cells(content)
    assert table.lines == [(1, ["id", "name"]), (2, ["007", "José"]), (4, ["8", "Ann Lee"])]
    assert (table.separator, table.guess) == (";", None)


@pytest.mark.parametrize(("name", "encoding"), [("José", "cp1252"), ("王伟", "gbk")])
def test_any_other_encoding_is_a_guess_unless_it_is_given(name, encoding):
    content = CLASS_LIST.replace("José", name).encode(encoding)
    guess = read_cells(content).guess
    assert guess.word == name.encode(encoding).decode(guess.encoding)
    given = read_cells(content, encoding=encoding)
    assert (given.guess, given.lines[1].cells[1]) == (None, name)


def test_the_sheet_that_was_read_and_the_others():
    book = openpyxl.Workbook()
    for name in ("May", "June"):
        book.create_sheet(name).append(["id", name])
    book.save(file := io.BytesIO())
    table = read_cells(file.getvalue())
    assert (table.sheet, table.other_sheets) == ("May", ["June"])
    assert read_cells(file.getvalue(), sheet="June").lines == [(1, ["id", "June"])]


def test_short_lines_under_a_wide_one_are_not_padded():
    table = read_cells(b"id" + b"," * 49_000 + b"\n1" * 24_000)
    assert sum(len(line.cells) for line in table.lines) == 49_001 + 24_000


def test_one_column_is_not_divided_at_the_space_in_its_name():
    assert read_cells(b"ID number\n007\n").lines == [(1, ["ID number"]), (2, ["007"])]
