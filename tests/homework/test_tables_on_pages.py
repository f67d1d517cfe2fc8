"""A classmate's table is read from its page, and not made again. No mark may come to differ."""

import shutil

import pytest

from c45teach._homework.random_days import make_days
from tests.homework.test_marking import ADAS, CLASS, as_csv, grades, mark, table
from tests.homework.test_teachers_folder import contents
from tests.homework.test_worksheets import days_on, page, run

SAME_TEMPERATURES = "bogey98455"  # as "birdie" gives to 007


@pytest.mark.parametrize("command", ["honest", "wrong figures", "new student"])
def test_one_late_student_does_not_remake_the_class_s_tables(tmp_path, command):
    roster = CLASS + "".join(f"s{n},\n" for n in range(10))
    run(tmp_path, roster)
    make_days.cache_clear()
    if command == "new student":
        assert run(tmp_path, roster + "late,Di\n") == 0
        assert len(table(tmp_path / "输出/keys/answers-2.csv")) == 1
    else:
        row = ADAS if command == "honest" else dict.fromkeys(ADAS, 0.5) | {"id": "007"}
        assert mark(tmp_path / "输出", {"a.csv": as_csv(row)}) == 0
    assert make_days.cache_info().misses <= 2


def test_another_seed_that_gives_the_same_temperatures_is_refused(tmp_path, capsys):
    run(tmp_path, "id\n007\n", seed=SAME_TEMPERATURES)
    temperatures = set(days_on(page(tmp_path, "sheet-007"))["Temperature"])
    assert temperatures == {"65", "69", "73", "76", "78", "82", "86"}
    before = contents(tmp_path / "输出")
    assert run(tmp_path, "id\n007\nlate\n") == mark(tmp_path / "输出", {}) == 1
    assert capsys.readouterr().err.count("made with another seed") == 2
    assert contents(tmp_path / "输出") == before


def test_a_sheet_left_over_from_another_seed_is_not_in_the_class(tmp_path, capsys):
    run(tmp_path, "id\nold\n", seed="bogey")
    left_over = page(tmp_path, "sheet-old")
    shutil.rmtree(out := tmp_path / "输出")
    run(tmp_path, "id\n007\n")
    (out / "sheets/sheet-old.html").write_text(left_over, "utf-8")
    assert run(tmp_path, "id\n007\n") == mark(out, {"a.csv": as_csv(ADAS)}) == 0
    assert "Marked 1 of 1 students" in capsys.readouterr().out
    assert run(tmp_path, "id\n007\nold\n") == 1


def test_a_sheet_is_marked_with_a_teacher_s_additions_but_not_with_edited_days(tmp_path):
    run(tmp_path, CLASS)
    out, sheet = tmp_path / "输出", page(tmp_path, "sheet-007")
    added_to = sheet.replace("</table>", "<tr><td>9 Yes</td></tr></table>", 1)
    added_to = added_to.replace("<body>", "<body><table><tr><td>Room D14</td></tr></table>")
    edited = sheet.replace(">Rainy<", ">Sunny<", 1)
    for number, (text, marks) in enumerate([(added_to, {"007": 36}), (edited, {})], 1):
        assert text != sheet
        (out / "sheets/sheet-007.html").write_text(text, "utf-8")
        mark(out, {"a.csv": as_csv(ADAS)})
        assert grades(out, number) == marks
