"""The reader changes no value, and drops no row, on a guess."""

import subprocess
import sys
import warnings

import pytest

import c45teach as c45

AGES = [20 + 7 * i % 23 for i in range(30)]


def column(*cells, separator=";"):
    return f"x{separator}y\n" + "".join(f"{cell}{separator}k\n" for cell in cells)


def read(content, **options):
    """The table as lists, with None for unknown, and its warnings as one text."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        table = c45.read_table(content, **options)
    lists = table.astype(object).where(table.notna(), None).to_dict("list")
    return lists, "\n".join(str(warning.message) for warning in caught)


@pytest.mark.parametrize("times", [1, 2, 3, 40])
@pytest.mark.parametrize("word", ["5+", "<18", "5more", "3plus", "more"])
def test_a_word_among_a_few_numbers_is_a_category_however_often_it_occurs(word, times):
    cells = ["2", "3", "4"] * 8 + [word] * times
    table, said = read(column(*cells))
    assert table["x"] == cells
    assert f"{word!r} on line 26" in said
    assert "correct" not in said.lower()


@pytest.mark.parametrize("times", [1, 2, 3, 40])
@pytest.mark.parametrize("word", ["65+", "<18", "5more", "3plus", "3O", "inf"])
def test_a_bound_among_many_numbers_stops_however_often_it_occurs(word, times):
    content = column(*AGES, *[word] * times)
    with pytest.raises(ValueError, match="on line 32") as caught:
        c45.read_table(content)
    assert f"unknown=[{word!r}]" in str(caught.value)
    assert read(content, unknown=[word]) == (
        {"x": AGES + [None] * times, "y": ["k"] * (30 + times)},
        "",
    )


def test_tickets_of_which_most_are_numbers_are_text():
    cells = [*map(str, AGES), *(f"PC {n}" for n in range(8))]
    table, said = read(column(*cells))
    assert table["x"] == cells
    assert "kept as text" in said


@pytest.mark.parametrize("times", [1, 3, 12])
def test_words_with_no_digit_among_many_numbers_are_unknown(times):
    table, said = read(column(*AGES, *["unknown"] * times))
    assert (table["x"], said) == (AGES + [None] * times, "")
    table, said = read(column(*AGES, *["refused"] * times, "lost"))
    assert table["x"] == AGES + [None] * (times + 1)
    assert "'refused' on line 32" in said
    assert "'lost'" in said


def test_none_among_numbers_may_mean_zero():
    content = column(*["None"] * 4, 1, 2, 1, 3)
    table, said = read(content)
    assert table["x"] == [None] * 4 + [1, 2, 1, 3]
    assert "'None' on line 2" in said
    assert "zero" in said
    assert read(content, unknown=["None"]) == (table, "")


def test_following_the_advice_on_a_word_changes_nothing_else():
    cells = [*AGES, "TR", *["-"] * 40]
    content = "rain,sky,y\n" + "".join(f"{cell},{'?p'[i % 2]},k\n" for i, cell in enumerate(cells))
    table, said = read(content)
    assert "unknown=['TR']" in said
    assert table["rain"] == AGES + [None] * 41
    assert table["sky"][:2] == [None, "p"]
    assert read(content, unknown=["TR"]) == (table, "")


def test_a_list_that_is_empty_or_has_a_usual_word_is_the_whole_list():
    content = column("?", "NA", "p", "p")
    assert read(content, unknown=[])[0]["x"] == ["?", "NA", "p", "p"]
    assert read(content, unknown=["NA"])[0]["x"] == ["?", None, "p", "p"]
    assert read(content, unknown=["?", "p"])[0]["x"] == [None, "NA", None, None]


@pytest.mark.parametrize("separator", "\t;| ")
def test_a_point_before_three_digits_is_not_guessed(separator):
    content = column(800, 950, "1.200", "2.500", separator=separator)
    with pytest.raises(ValueError, match=r"'1.200' on line 4.*decimal="):
        c45.read_table(content)
    assert read(content, decimal=",")[0]["x"] == [800, 950, 1200, 2500]
    assert read(content, decimal=".")[0]["x"] == [800, 950, 1.2, 2.5]


def test_commas_between_cells_or_another_column_settle_the_point():
    assert read("x,y\n1.200,k\n2.500,k\n") == ({"x": [1.2, 2.5], "y": ["k", "k"]}, "")
    assert read("x\ty\n1.200\t0.5\n") == ({"x": [1.2], "y": [0.5]}, "")


def test_trailing_zeros_are_no_cause_for_a_warning():
    assert read(column("2.5", "2.50")) == ({"x": [2.5, 2.5], "y": ["k", "k"]}, "")


MARKS = "group,mark,passed\na,60,{0}\nb,90,{1}\na,70,{0}\nb,80,{1}\n"


@pytest.mark.parametrize("classes", [(0, 1), ("no", "yes")])
@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    "footer", ["Total,300,2\nAverage,75,0.5\n", "Mean,75.0,-\n", "合计,300,\n* of 100\n"]
)
def test_rows_of_sums_and_means_are_left_out(footer, separator, classes):
    content = MARKS.format(*classes) + footer
    if separator == ";":
        content = content.replace(",", ";").replace(".", ",")
    table, said = read(content)
    assert table["mark"] == [60, 90, 70, 80]
    assert "Left out line 6" in said


@pytest.mark.parametrize("row", ["Total,9,yes", "Total,300,yes", "Sum,75,no", "Average,75,no"])
def test_a_last_row_with_a_class_is_data(row):
    table, said = read(MARKS.format("no", "yes") + row)
    assert (table["group"][4:], said) == ([row.split(",")[0]], "")


@pytest.mark.parametrize("row", ["Sum,75,1", "Total,300,1", "Average,75,1", "Average,76,"])
def test_a_last_row_with_other_numbers_is_kept(row):
    table, said = read(MARKS.format(0, 1) + row)
    assert len(table["group"]) == 5
    assert "Kept line 6" in said


def test_a_student_named_sum_counts_towards_the_total():
    table, said = read(MARKS.format("no", "yes") + "Sum,50,no\nTotal,350,\n")
    assert table["mark"] == [60, 90, 70, 80, 50]
    assert "Left out line 7" in said


@pytest.mark.parametrize(
    "content",
    [
        "0,1,2\n5.1,3.5,1\n4.9,3.0,0\n",
        "0,1,2\n5.1,3.5,a\n4.9,3.0,a\n",
        "0,1,2\n1,0,2\n0,1,2\n2,1,0\n",
        "Rain,Wind,Play\nRain,Calm,no\nDry,Wind,yes\nDry,Calm,yes\n",
        "Outlook,Wind,Play\nsun,weak,Play\nrain,weak,Stay\nsun,strong,Play\n",
    ],
)
def test_a_header_that_resembles_its_data(content):
    table, said = read(content)
    assert list(table) == content.split("\n")[0].split(",")
    assert {len(cells) for cells in table.values()} == {content.count("\n") - 1}
    assert "header=False" in said


@pytest.mark.parametrize(
    "content",
    [
        "sunny,no\novercast,yes\nrain,yes\nrain,no\novercast,yes\n",
        "<18,no\n25,yes\n30,no\n",
        "foggy,hot,weak,no\nsun,hot,weak,yes\nsun,cool,strong,no\n",
    ],
)
def test_a_first_row_is_never_lost_unsaid(content):
    assert "line 1" in read(content)[1].lower()


@pytest.mark.parametrize("top", ["a,a,y", "a,,y", "1,2,3"])
def test_names_replace_any_header(top):
    table, said = read(f"{top}\n1,p,Y\n", header=1, names=["n", "s", "y"])
    assert (table, said) == ({"n": [1], "s": ["p"], "y": ["Y"]}, "")


@pytest.mark.parametrize("cell", ["a, b, c\nd", "a, b\nc", 'say "hi",\n\n"bye"', "\nb"])
@pytest.mark.parametrize("row", ["{},Y", "Y,{}", " {} ,Y"])
def test_a_quoted_cell_may_hold_commas_and_lines(cell, row):
    quoted = '"' + cell.replace('"', '""') + '"'
    table, _said = read(f"a,b\np,q\n{row.format(quoted)}\np,q\n")
    assert {table["a"][1], table["b"][1]} == {cell.strip(), "Y"}
    assert len(table["a"]) == 3


@pytest.mark.parametrize(
    ("name", "encoding"), [("王伟", "gbk"), ("José", "cp1252"), ("Пётр", "cp1251")]
)
@pytest.mark.parametrize("times", [1, 200])
def test_a_file_that_is_not_unicode_always_gets_a_message(tmp_path, name, encoding, times):
    path = tmp_path / "t.csv"
    path.write_bytes(column(*["Ann", "Bob"] * 15, *[name] * times).encode(encoding))
    table, said = read(path)
    assert "The encoding is a guess" in said
    assert repr(table["x"][-1]) in said
    table, said = read(path, encoding=encoding)
    assert (table["x"][-1], said) == (name, "")


def test_the_watermelon_table_in_gbk(tmp_path):
    melons = c45.datasets.watermelon("3.0")
    melons.to_csv(tmp_path / "t.csv", index=False, encoding="gbk")
    table, said = read(tmp_path / "t.csv")
    assert table == melons.to_dict("list")
    assert "If '色泽' looks wrong" in said


def test_a_pasted_table_is_read_with_numpy_alone():
    program = """
import importlib.util, sys
# Only the reader is imported, without the rest of the package.
sys.modules["c45teach"] = importlib.util.module_from_spec(importlib.util.find_spec("c45teach"))
sys.modules.update(dict.fromkeys(["pandas", "chardet", "openpyxl", "xlrd"]))
from c45teach._io.read_table import read_dataset
dataset = read_dataset("id,n,day,y\\na,1.5,2024-05-31,TRUE\\nb,?,,false\\nc,2,,\\nd,2,,true\\n")
print(dataset.names, dataset["n"].cells(), dataset["y"].cells(), dataset["day"].kind)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr == ""  # what to do about the ID is for read_table to say, in pandas
    assert (
        done.stdout
        == "['id', 'n', 'day', 'y'] [1.5, None, 2.0, 2.0] [True, False, None, True] date\n"
    )
