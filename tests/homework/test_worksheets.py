"""Worksheets. The keys are recomputed from the printed sheets, without the package."""

import csv
import re
from collections import Counter
from math import log2

import openpyxl
import pytest

from c45teach.__main__ import main

FOUR = ["Outlook", "Wind", "Ground", "Temperature"]
PINNED = {
    "Day": "D01 D02 D03 D04 D05 D06 D07 D08 D09 D10 D11 D12 D13 D14",
    "Outlook": "Overcast Rainy Sunny Overcast Overcast Sunny Sunny "
    "Sunny Sunny Overcast Sunny Rainy Overcast Sunny",
    "Wind": "Stormy Calm Gusty Calm Gusty Stormy Breezy "
    "Breezy Stormy Stormy Breezy Calm Breezy Calm",
    "Ground": "Dry Dry Dry Dry Dry Dry Wet Wet Wet Wet Wet Dry Dry Wet",
    "Temperature": "69 76 65 76 73 82 65 78 82 69 86 73 86 78",
    "PlayGolf": "No Yes No Yes No Yes Yes Yes Yes No Yes Yes No Yes",
}


def run(folder, roster, *options, seed="birdie"):
    path = folder / "class list.csv"
    path.write_bytes(roster.encode() if isinstance(roster, str) else roster)
    return main(["worksheets", str(path), "--seed", seed, "--out", str(folder / "输出"), *options])


def answers(folder):
    with (folder / "输出/keys/answers.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def page(folder, name):
    return (folder / "输出" / f"{name.split('-')[0]}s" / f"{name}.html").read_text(encoding="utf-8")


def days_on(sheet):
    rows = re.findall(r"<tr.*?</tr>", sheet.split("</table>")[0])
    header, *body = (re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row) for row in rows)
    return dict(zip(header, zip(*body, strict=True), strict=True))


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def gain(values, labels):
    groups = [
        [y for v, y in zip(values, labels, strict=True) if v == value] for value in set(values)
    ]
    return entropy(labels) - sum(len(group) / len(labels) * entropy(group) for group in groups)


def clear_winner(scores):
    second, first = sorted(scores, key=scores.get)[-2:]
    assert scores[first] - scores[second] > 0.0199
    return first


def test_200_keys_are_right_and_hold_the_traps(tmp_path, capsys):
    assert run(tmp_path, "id\n" + "\n".join(f"{n:03}" for n in range(200))) == 0
    assert "200/200" in capsys.readouterr().err
    keys, tables = answers(tmp_path), set()
    for key in keys:
        days = days_on(page(tmp_path, f"sheet-{key['id']}"))
        tables.add(tuple(days.values()))
        play, heat = days.pop("PlayGolf"), [int(t) for t in days["Temperature"]]
        assert sorted(len(set(column)) for column in days.values()) == [2, 3, 4, 7, 14]
        cut = clear_winner({c: gain([t <= c for t in heat], play) for c in sorted(set(heat))[:-1]})
        days["Temperature"] = [t <= cut for t in heat]
        gains = {name: gain(column, play) for name, column in days.items()}
        ratios = {name: gains[name] / entropy(days[name]) for name in FOUR}
        average = sum(gains[name] for name in FOUR) / 4
        root, greedy = clear_winner(ratios), clear_winner({name: gains[name] for name in FOUR})
        assert clear_winner(gains) == key["highest gain"] == "Day"
        assert key["root"] == root != greedy == key["highest gain without Day"]
        assert gains[root] > average
        assert min(abs(gains[name] - average) for name in FOUR) > 0.0099
        numbers = {"entropy": entropy(play), "best cut": cut, "average gain": average}
        numbers["midpoint"] = (cut + min(t for t in heat if t > cut)) / 2
        numbers |= {f"gain {name}": gains[name] for name in gains}
        numbers |= {f"split information {name}": entropy(days[name]) for name in FOUR}
        numbers |= {f"gain ratio {name}": ratios[name] for name in FOUR}
        assert {name: float(key[name]) for name in numbers} == pytest.approx(numbers, abs=0.000501)
        worked = page(tmp_path, f"key-{key['id']}")
        assert all(key[name] in worked for name in numbers)
        assert f"the root is {root}." in worked
    assert len(tables) == 200
    assert min(Counter(key["root"] for key in keys)[name] for name in FOUR) > 30


def test_a_sheet_is_the_same_in_every_release(tmp_path):
    """Sheets already handed out depend on this. Never change the expected table."""
    run(tmp_path, "id\n007\n")
    assert {k: " ".join(v) for k, v in days_on(page(tmp_path, "sheet-007")).items()} == PINNED


def test_a_sheet_depends_on_the_seed_and_the_id_alone(tmp_path):
    run(tmp_path, "id,name\n007,A\n")
    first = days_on(page(tmp_path, "sheet-007"))
    run(tmp_path, "Name;ID\nLate;7\nB;007\n", "--overwrite")
    assert first == days_on(page(tmp_path, "sheet-007")) != days_on(page(tmp_path, "sheet-7"))
    run(tmp_path, "id\n007\n", "--overwrite", seed="bogey")
    assert first != days_on(page(tmp_path, "sheet-007"))


def test_a_sheet_stands_alone_and_gives_nothing_away(tmp_path):
    run(tmp_path, "id\nx\n")
    sheet = page(tmp_path, "sheet-x")
    assert "3.8074" in sheet
    assert not re.search(r"birdie|https?:|src=|href=|0\.\d{3}\b", sheet)
    run(tmp_path, "id\nx\n", "--overwrite", seed="bogey")
    # Another seed changes only the days, their temperatures as options, and their fingerprint.
    differences = r"<table(?:(?!</table>).)*D14.*?</table>|\[[\d, ]+]|\bt[0-9a-f]{12}\b"
    rest = {re.sub(differences, "", text) for text in (sheet, page(tmp_path, "sheet-x"))}
    assert len(rest) == 1
    assert [path.name for path in (tmp_path / "输出/sheets").iterdir()] == ["sheet-x.html"]


def test_names_stay_text(tmp_path):
    roster = 'id,name\n../up,<script>x</script>\n=1+1,"@SUM(1,2)"\nCON,张三\nNA,\n'
    assert run(tmp_path, roster) == 0
    assert [(key["id"], key["name"]) for key in answers(tmp_path)] == [
        ("../up", "<script>x</script>"),
        ("'=1+1", "'@SUM(1,2)"),
        ("CON", "张三"),
        ("NA", ""),
    ]
    assert "<script>" not in page(tmp_path, "sheet-%2E%2E%2Fup") + page(tmp_path, "key-%2E%2E%2Fup")
    assert "<script" not in (tmp_path / "输出/print-1.html").read_text(encoding="utf-8")
    assert {path.parent.name for path in tmp_path.rglob("*.html")} == {"sheets", "keys", "输出"}


def test_rosters_saved_in_other_ways(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class 2"], ["id", "name"], [7, "张三"]]:
        book.active.append(row)
    book.active["A3"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    for roster, options in [
        ((tmp_path / "t.xlsx").read_bytes(), []),
        ("Class 2\r\n\r\nid\tname\r\n 007 \t张三\r\n".encode("utf-16"), []),
        ("id;name\n007;张三\n".encode("gbk"), ["--encoding", "gbk"]),
    ]:
        assert run(tmp_path, roster, "--overwrite", *options) == 0
        assert [(key["id"], key["name"]) for key in answers(tmp_path)] == [("007", "张三")]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("id,name\n1,A\n2,B\n1,C\n", "'1' on line 4 repeats line 2"),
        ("id\nab\nAB\n", "'AB' on line 3 repeats line 2"),
        ("id,name\n1,A\n ,B\n", "id on line 3 is empty"),
        ("number,name\n1,A\n", "no column named id"),
        ("id,name\n", "no rows"),
        ("id,name\n1,King, Ada\n", "line 2 has more cells"),
        ("id,ID\n1,2\n", "differ only in capitals"),
        ("id,name\n,A\n", "identifiers is missing or empty"),
        ("id\n2.02401E+11\n", "has rounded it"),
        ("id\n" + "x" * 300, "too long"),
        ("id\n" + "\n".join(map(str, range(5001))), "over 5,000"),
    ],
    ids=range(11),
)
def test_a_bad_roster_writes_nothing(tmp_path, capsys, roster, message):
    assert run(tmp_path, roster) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "输出").exists()


CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (101),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"King, Ada",5001,007,ak,ML 1,8.00,80.00
"Student, Test",9999,,f3a9,ML 1,,
"""
TWO_NAMES = """\
LastName,FirstName,ID,SIS Login ID,Section,Quiz 1 (101)
    Points Possible,,,,,10.00
King,Ada,5001,ak,ML 1,8.00
Student,Test,9999,f3a9,ML 1,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"
Ada,King,007,,,ak@example.org,-
"""


@pytest.mark.parametrize(
    ("roster", "options", "student", "columns"),
    [
        (CANVAS, [], ("5001", "King, Ada"), "ID, and names from Student"),
        (CANVAS, ["--id-column", "sis user id"], ("007", "King, Ada"), "SIS User ID,"),
        (MOODLE, [], ("007", "Ada King"), "ID number, and names from First name and Last name"),
        (MOODLE.replace("Last name", "Surname"), [], ("007", "Ada King"), "and Surname"),
        (MOODLE.replace("007", ""), [], ("ak@example.org", "Ada King"), "Email address,"),
        (MOODLE, ["--name-column=Last name", "--name-column=First name"], ("007", "King Ada"), ""),
        ("点名册,,\n序号,学号,姓名\n1,007,张三\n", [], ("007", "张三"), "names from 姓名"),
        ("学号,id,姓名\n007,1,张三\n", [], ("1", "张三"), "id,"),
        ("id,room\n007,2\n", [], ("007", ""), "id, and names from no column"),
        ("Class 2\nid\nAda King\n", [], ("Ada King", ""), "id,"),
        (TWO_NAMES, [], ("5001", "Ada King"), "names from FirstName and LastName"),
        ("学号,姓,名\n007,张,三\n", [], ("007", "张三"), "names from 姓 and 名"),
        ("序号,学号,姓名\n1,007,张三\n合计,,1人\n教师：李四,,\n", [], ("007", "张三"), "学号,"),
        ("name,id\nMaria de los Santos,7\n", [], ("7", "Maria de los Santos"), "id,"),
        ("Student ID\n007\n", [], ("007", ""), "Student ID,"),
        ("ID,Name\n1.50,Test Student\nTotal,1\n", [], ("1.50", "Test Student"), "ID,"),
    ],
    ids=range(16),
)  # fmt: skip
def test_lists_as_platforms_export_them(tmp_path, capsys, roster, options, student, columns):
    assert run(tmp_path, roster, *options) == 0
    assert [(key["id"], key["name"]) for key in answers(tmp_path)] == [student]
    assert columns in capsys.readouterr().out


@pytest.mark.parametrize("option", ["--id-column", "--name-column"])
def test_a_column_that_is_not_there_is_named(tmp_path, capsys, option):
    assert run(tmp_path, MOODLE, option, "nickname") == 1
    assert "nickname" in capsys.readouterr().err


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Muñoz"), ("gbk", "张三")])
def test_no_name_is_written_by_a_guess(tmp_path, capsys, encoding, name):
    roster = "id,name\n" + "".join(f"{n},Smith\n" for n in range(2)) + f"2,{name}\n"
    assert run(tmp_path, roster.encode(encoding)) == 1
    guess, word = re.search(r"In (\S+), a word reads '(.+?)'", capsys.readouterr().err).groups()
    assert word in name.encode(encoding).decode(guess)
    assert not (tmp_path / "输出").exists()
    for saved, options in [(encoding, ["--encoding", encoding]), ("utf-8", []), ("utf-16", [])]:
        assert run(tmp_path, roster.encode(saved), "--overwrite", *options) == 0
        assert answers(tmp_path)[2]["name"] == name


def test_an_export_whose_ids_have_changed_names_the_column_to_choose(tmp_path, capsys):
    assert run(tmp_path, MOODLE.replace("007", "")) == 0
    assert run(tmp_path, MOODLE) == 1
    assert '--id-column "Email address"' in capsys.readouterr().err
    assert run(tmp_path, MOODLE, "--id-column", "Email address") == 0
    assert [key["id"] for key in answers(tmp_path)] == ["ak@example.org"]


@pytest.mark.parametrize(
    ("later", "status"),
    [
        ("id,学号,姓名\n71,1,张三\n", 1),  # the earlier id is in another column
        ("学号,姓名\n71,张三\n72,李四\n", 0),  # namesakes
        ("序号,学号,姓名\n1,71,王五\n", 0),  # a line number that is somebody's id
    ],
)
def test_a_class_under_new_ids_is_told_from_new_students(tmp_path, later, status):
    run(tmp_path, "id,name\n1,张三\n2,李四\n")
    assert run(tmp_path, later) == status
