"""Workbooks as their programs save them, and files as they were found in course projects."""

import io
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import c45teach as c45
from c45teach._io.read_table import read_cells

REAL = Path(__file__).parents[3] / "shared" / "reference" / "real"
SHAPES = {  # counted from the files' lines
    "X_test_class.xls": (1254, 12),
    "breast-cancer.data": (286, 10),
    "car_evaluation.csv": (1728, 7),
    "crx.data": (490, 16),
    "erik.txt": (16, 5),
    "gielda.txt": (10, 4),
    "golf.data": (14, 5),
    "iris.data": (150, 5),
    "labor-neg.data": (40, 17),
    "orings.csv": (23, 5),
    "restaurant.csv": (12, 11),
    "vote.data": (300, 17),
    "wj_input.txt": (14, 6),
    "zoo.csv": (101, 18),
}
XLS = Path(__file__).with_name("days.xls")


def test_an_xls_workbook():
    """days.xls has a hidden sheet, then Days with a merged title and a merged cell, then Notes."""
    with pytest.warns(UserWarning, match=r"sheet 'Days'. For one of \['Notes'\]|'007'"):
        table = c45.read_table(XLS)
    assert table.drop(columns="gap").to_dict("list") == {
        "sky": ["晴", "晴", "rain"],
        "heat": [1.25, 70, -3],
        "wet": [85, 7, 100],
        "code": ["007", "012", "007"],
        "day": list(pd.to_datetime(["2024-05-31", "2024-06-01", "2024-06-02"])),
        "time": ["08:15:00"] * 3,
        "play": [True, False, True],
    }
    assert table["gap"].fillna(-1).tolist() == [1, -1, -1]
    assert read_cells(XLS).other_sheets == ["Notes"]
    assert c45.read_table(XLS, sheet=0).to_dict("list") == {"hidden": [5], "y": ["Y"]}


@pytest.mark.parametrize("size", [8, 600, 4000])
def test_half_an_xls_workbook_is_refused(size):
    with pytest.raises(ValueError, match="not an Excel workbook"):
        c45.read_table(io.BytesIO(XLS.read_bytes()[:size]))


@pytest.mark.parametrize("far", ["C50000", pytest.param("C1048576", marks=pytest.mark.slow)])
def test_a_formatted_cell_far_below_takes_no_memory(far):
    book = openpyxl.Workbook()
    for row in [["My days"], ["sky", "n", "y"], ["sun", 1, "Y"], [None, 2, "N"]]:
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("A3:A4")
    book.active[far].number_format = "0.0"
    book.save(file := io.BytesIO())
    tracemalloc.start()
    table = c45.read_table(io.BytesIO(file.getvalue()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert table.to_dict("list") == {"sky": ["sun", "sun"], "n": [1, 2], "y": ["Y", "N"]}
    assert peak < 10_000_000


def edited_workbook(rows, changes):
    """A workbook with some of its XML replaced, to be as Excel would save it."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(edited := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            for before, after in changes.items():
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return io.BytesIO(edited.getvalue())


def test_a_carriage_return_in_a_cell_makes_no_category():
    rows = [["sky", "yCR"], ["sunCR", "Y"], ["sun", "NCR\n"]]
    table = c45.read_table(edited_workbook(rows, {"CR": "_x000D_"}))
    assert table.to_dict("list") == {"sky": ["sun", "sun"], "y": ["Y", "N"]}


def test_a_workbook_s_row_of_dots():
    table = c45.read_table(edited_workbook([["a", "y"], ["p", "Y"], ["…", "..."]], {}))
    assert table.to_dict("list") == {"a": ["p"], "y": ["Y"]}


def test_strict_open_xml_is_named():
    usual, strict = "http://schemas.openxmlformats.org/", "http://purl.oclc.org/ooxml/"
    parts = ["spreadsheetml/{}main", "officeDocument/{}relationships"]
    changes = {usual + part.format("2006/"): strict + part.format("") for part in parts}
    with pytest.raises(ValueError, match=r"Strict Open XML.*Save it as \.csv"):
        c45.read_table(edited_workbook([["a", "y"], ["p", "Y"]], changes))


def test_data_validation_is_passed_over_in_silence(recwarn):
    lists = '<extLst><ext uri="{CCE6A557-97BC-4b89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    table = c45.read_table(edited_workbook([["a", "y"], ["p", "Y"]], {"</worksheet>": lists}))
    assert (table.to_dict("list"), recwarn.list) == ({"a": ["p"], "y": ["Y"]}, [])


@pytest.mark.skipif(not REAL.is_dir(), reason="other people's files are not in the repository")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_files_from_course_projects():
    for path in REAL.iterdir():
        table = c45.read_table(path)
        assert table.shape == SHAPES[path.name.replace(".names", ".data")], path.name
        gaps = path.with_name(path.name.replace(".names", ".data")).read_bytes().count(b"?")
        assert table.isna().sum().sum() == (0 if path.suffix == ".xls" else gaps), path.name
