"""The best of a student's files counts, in whichever run, and no reason is lost."""

import re
import shutil
from pathlib import Path

import pytest

from tests.homework.test_marking import ADAS, CLASS, as_csv, grades, mark, notes, rows_on, table
from tests.homework.test_teachers_folder import contents
from tests.homework.test_worksheets import run

RELEASE = Path(__file__).parents[1] / "release"
STANDS = "The best of all runs counts, so the mark of an earlier run stands."
WORSE = {"late.csv": as_csv({"id": "007", "entropy": 5})}


@pytest.fixture
def out(tmp_path):
    run(tmp_path, CLASS)
    return tmp_path / "输出"


def imported(out, source, roster=None):
    """Mark, and return the run's import.csv as marks by identifier."""
    assert mark(out, source, f"--roster={roster or out.parent / 'class list.csv'}") == 0
    rows = table(max(out.glob("marks-*")) / "import.csv")
    return {row["id"]: list(row.values())[-1] for row in rows}


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("gone", ["nothing", "feedback/*", "grades.csv"])
def test_a_worse_file_in_a_late_run_lowers_no_mark(out, gone, language):
    mark(out, {"a.csv": as_csv(ADAS | {"root": "Wind"})}, "--language", language)
    for path in (out / "marks-1").glob(gone):
        path.unlink()
    for run_ in (2, 3):
        assert imported(out, WORSE) == {"007": "35"}
        assert (grades(out, run_), notes(out, run_)) == ({"007": 35}, {"007": STANDS})
        assert not (out / f"marks-{run_}/feedback").exists()
    report = dict(rows_on(out / "marks-2/report.html"))
    assert report["Ada (007)"] == STANDS
    assert re.search("earns 0 out of 36.* is marks-1/", report["late.csv"])
    assert imported(out, {"better.csv": as_csv(ADAS)}) == {"007": "36"}
    assert (out / "marks-4/feedback/feedback-007.html").exists()


@pytest.mark.parametrize(
    ("row", "counts"),
    [("7;37,5;36", "37.5"), ("007;20;36", "20"), ("007;see me;36", "36"), ("2,0E+11;38;36", "36")],
)
def test_a_mark_that_the_teacher_changed_counts_as_changed(out, row, counts):
    mark(out, {"a.csv": as_csv(ADAS)})
    (out / "marks-1/grades.csv").write_text(f"id;mark;out of;by\n{row};Zoë\n", "cp1252")
    assert imported(out, WORSE) == {"007": counts}


def test_a_mark_with_another_maximum_is_compared_as_a_share_and_not_imported(out):
    assert imported(out, out / "keys/answers.csv")["007"] == "20"
    assert imported(out, {"a.csv": as_csv(ADAS | {"root": "Wind"})}) == {}
    (grade,) = table(out / "marks-2/grades.csv")
    assert (grade["mark"], grade["out of"], grade["note"]) == ("20", "20", STANDS)


def test_marking_the_same_files_again_adds_no_note(out):
    for _ in range(2):
        mark(out, {"a.csv": as_csv(ADAS | {"why": "=It only names the days."})})
    assert contents(out / "marks-2") == contents(out / "marks-1")


@pytest.mark.parametrize("runs", [1, 2])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"why": "No branch."}, {"why": "Bananas."}),
        ({"why": ""}, {"why": "No branch.", "root": "Wind"}),
        ({"why": "No branch.", "root": "Wind"}, {"why": ""}),
    ],
    ids=["a classmate's", "only in the worse", "only in the earlier"],
)
def test_the_teacher_sees_every_reason_and_who_sent_it(out, first, second, runs):
    sent = {"ada/1.csv": first, "cy/2.csv": second}
    files = {name: as_csv(ADAS | row) for name, row in sent.items()}
    for batch in [files] if runs == 1 else [{name: files[name]} for name in files]:
        mark(out, batch)
    (grade,) = table(out / f"marks-{runs}/grades.csv")
    seen = dict(re.findall("Another reason, from (.*?): “(.*?)”", grade["note"]))
    seen[grade["handed in as"]] = grade["why"]
    seen = {where.removeprefix("marks-1/"): why for where, why in seen.items() if why}
    assert seen == {name: row["why"] for name, row in sent.items() if row["why"]}
    assert grade["mark"] == "36"


@pytest.mark.parametrize("gone", ["nothing", "feedback/*", "grades.csv"])
@pytest.mark.parametrize("release", ["471fb43", "3f19b83"])
def test_a_run_of_an_earlier_release_counts(tmp_path, release, gone):
    out = shutil.copytree(RELEASE / release / "homework", tmp_path / "old")
    for path in (out / "marks-1").glob(gone):
        path.unlink()
    assert imported(out, WORSE, RELEASE / release / "class.csv") == {"007": "35"}


def test_a_folder_of_the_third_release_is_read_and_its_unfair_cap_lifted(tmp_path):
    """Its sheets saved both files. s-12 left out the weights, and that release capped the mark."""
    old = RELEASE / "3f19b83"
    out = shutil.copytree(old / "homework", tmp_path / "输出")
    before = contents(out)
    assert run(tmp_path, (old / "class.csv").read_bytes()) == 0
    assert contents(out) == before
    assert grades(out)["s-12"] <= 12
    assert imported(out, old / "on-time") == {"007": "35", "s-12": "35"}
    assert notes(out, 2) == {"007": "", "s-12": ""}
    assert before.items() < contents(out).items()


def test_a_mark_that_stands_keeps_the_place_of_its_own_file(out):
    mark(out, {"a.csv": as_csv(ADAS)})
    for run_ in (2, 3, 4):
        mark(out, WORSE)
        (row,) = table(out / f"marks-{run_}/grades.csv")
        assert row["handed in as"] == "marks-1/a.csv"
