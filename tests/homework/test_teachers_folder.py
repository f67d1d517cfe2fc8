"""A teacher's folder is stored data, whether this release wrote it or the first did."""

import csv
import errno
import io
import itertools
import os
import re
import shutil
from pathlib import Path

import pytest

from c45teach.__main__ import main
from tests.homework.test_worksheets import days_on, page, run

CLASS = "id,name\n007,Ada\ns-12,张三\n"
LATE = CLASS + "late,Bo\n"
ANSWERS = "keys/answers.csv"


@pytest.fixture(params=["first release", "this release"])
def out(request, tmp_path):
    if request.param == "first release":
        shutil.copytree(Path(__file__).parents[1] / "release/worksheets", tmp_path / "输出")
    else:
        run(tmp_path, CLASS)
    return tmp_path / "输出"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def mark_in_excel(out, encoding="utf-8-sig", separator=",", point="."):
    """Add marks, a title and a total, sort, and save numbers as a spreadsheet does."""

    def saved(cell):
        return f"{float(cell):G}".replace(".", point) if re.fullmatch(r"[\d.]+", cell) else cell

    header, *rows = csv.reader((out / ANSWERS).read_text(encoding="utf-8-sig").splitlines())
    rows = [[f"8{point}5", *map(saved, row), "Good,\nbut late"] for row in reversed(rows)]
    blank = [""] * len(header)
    lines = [["Week 3", "", *blank], ["mark", *header, "comment"], *rows, ["17", "Total", *blank]]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(lines)
    (out / ANSWERS).write_bytes(text.getvalue().rstrip("\r\n").encode(encoding, "replace"))


@pytest.mark.parametrize("roster", [LATE, "id,name\nlate,Bo\n"], ids=["everyone", "alone"])
@pytest.mark.parametrize(
    ("encoding", "separator", "point"),
    [("utf-8-sig", ",", "."), ("cp1252", ";", ","), ("gbk", ",", "."), ("utf-16", "\t", ",")],
)
def test_a_late_student_changes_nothing_that_is_there(out, roster, encoding, separator, point):
    mark_in_excel(out, encoding, separator, point)
    before = contents(out)
    assert run(out.parent, roster) == 0
    after = contents(out)
    assert run(out.parent, roster) == 0
    assert contents(out) == after

    printed = "print-2.html" if "print-1.html" in before else "print-1.html"
    new = {"sheets/sheet-late.html", "keys/key-late.html", "keys/answers-2.csv", printed}
    assert set(after) - set(before) == new
    assert set(re.findall("<b>(.*?)</b>", after[printed].decode())) == {"Bo (late)"}
    assert before.items() <= after.items()
    (fresh := out.parent / "fresh").mkdir()
    run(fresh, "id,name\nlate,Bo\n")
    assert after["keys/answers-2.csv"] == contents(fresh / "输出")[ANSWERS]


@pytest.mark.parametrize("edited", [False, True])
def test_late_students_get_a_file_of_answers_of_their_own(out, capsys, edited):
    if edited:
        (out / ANSWERS).write_text("who,mark\n7,10\n")
    before = (out / ANSWERS).read_bytes()
    for number, late in [(2, "b,李四"), (3, 'a,"Zoë, ""Z"""')]:
        assert run(out.parent, f"{CLASS}{late}\n") == 0
        path = out / f"keys/answers-{number}.csv"
        (row,) = path.read_text("utf-8").splitlines()[1:]
        assert row.startswith(late)
        assert f"The new answers are in {path}." in capsys.readouterr().out
    assert (out / ANSWERS).read_bytes() == before
    run(out.parent, CLASS, "--overwrite")
    assert [path.name for path in out.glob("keys/*.csv")] == ["answers.csv"]
    assert len(list(out.glob("backup-1/keys/*.csv"))) == 3


@pytest.mark.parametrize(
    ("roster", "seed", "deleted", "message"),
    [
        (LATE, "Birdie", "none", "made with another seed"),
        ("id\nlate\n", "birdy", "none", "made with another seed"),
        (LATE, "birdy", "sheets/*", "made with another seed"),
        (LATE, "birdy", "keys/*", "made with another seed"),
        (LATE, "birdy", "*/*.html", "no sheet or key to check the seed"),
        (LATE.replace("007", "7"), "birdie", "none", "id 7 would get another table than 007"),
        (LATE.replace("s-12", "S-12"), "birdie", "none", "another table than s-12"),
    ],
    ids=range(7),
)
def test_a_slip_is_named_and_writes_nothing(out, capsys, roster, seed, deleted, message):
    for path in out.glob(deleted):
        path.unlink()
    before = contents(out)
    assert run(out.parent, roster, seed=seed) == 1
    assert message in capsys.readouterr().err
    assert contents(out) == before


def test_a_changed_name_is_pointed_out(out, capsys):
    before = contents(out)
    assert run(out.parent, CLASS.replace("Ada", "Ada O'Neill")) == 0
    assert re.findall(r"does not say (.*?\))", capsys.readouterr().err) == ["Ada O'Neill (007)"]
    assert contents(out) == before
    for path in out.glob("*/*-007.html"):
        path.unlink()
    for _ in range(2):
        assert run(out.parent, CLASS.replace("Ada", "Ada O'Neill")) == 0
    assert "does not say" not in capsys.readouterr().err
    assert contents(out)[ANSWERS] == before[ANSWERS]


def test_what_was_deleted_comes_back_and_what_was_edited_stays(out):
    days, before = days_on(page(out.parent, "sheet-007")), (out / ANSWERS).read_bytes()
    (out / "sheets/sheet-007.html").unlink()
    (out / "keys/key-s-12.html").write_text("my notes")
    (out / ANSWERS).unlink()
    assert run(out.parent, CLASS) == 0
    assert days_on(page(out.parent, "sheet-007")) == days
    assert page(out.parent, "key-s-12") == "my notes"
    assert (out / ANSWERS).read_bytes() == before


def test_overwrite_moves_what_it_replaces_to_a_backup(out, capsys):
    mark_in_excel(out)
    before = contents(out)
    assert run(out.parent, "id\n007\n", "--overwrite") == 0
    assert contents(out / "backup-1") == {k: v for k, v in before.items() if "s-12" not in k}
    assert str(out / "backup-1") in capsys.readouterr().out
    assert (out / "sheets/sheet-s-12.html").exists()

    before = {k: v for k, v in contents(out).items() if "backup" not in k}
    assert run(out.parent, "id\n007\n", "--overwrite", seed="bogey") == 0
    assert "another seed" in capsys.readouterr().err
    assert contents(out / "backup-2") == before
    assert list(contents(out / "sheets")) == ["sheet-007.html"]


def test_the_seed_is_stored_nowhere(out):
    assert len(contents(out)) >= 5
    assert not any(b"birdie" in content for content in contents(out).values())


@pytest.mark.parametrize("writes", range(6))
@pytest.mark.parametrize("command", ["lessons", "worksheets"])
@pytest.mark.parametrize(
    ("accident", "message"),
    [(KeyboardInterrupt(), "Stopped"), (OSError(errno.ENOSPC, "No space left"), "No space left")],
)
def test_a_run_that_is_cut_short_can_be_repeated(
    tmp_path, monkeypatch, capsys, writes, command, accident, message
):
    def fail_later(_):
        if next(count) == writes:
            raise accident

    def attempt(name):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        if command == "lessons":
            return main(["lessons", str(folder), "--no-open"])
        return run(folder, CLASS)

    count = itertools.count()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_later)
        assert attempt("cut") != 0
    assert message in capsys.readouterr().err
    assert attempt("whole") == 0
    assert contents(tmp_path / "cut").items() < contents(tmp_path / "whole").items()
    assert attempt("cut") == 0
    finished = contents(tmp_path / "cut")
    for repeated in ["print-2.html", "keys/answers-2.csv"]:
        finished.pop(f"输出/{repeated}", None)
    assert finished == contents(tmp_path / "whole")
