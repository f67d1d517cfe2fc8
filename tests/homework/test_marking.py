"""The mark command. Each student's figures are worked from their sheet, without the package."""

import csv
import hashlib
import io
import os
import re
import shutil
import zipfile
from html import unescape
from math import log
from pathlib import Path

import openpyxl
import pytest

from c45teach.__main__ import main
from tests.homework.test_teachers_folder import contents
from tests.homework.test_worksheets import (
    CANVAS,
    FOUR,
    MOODLE,
    PINNED,
    days_on,
    entropy,
    gain,
    page,
    run,
)

CLASS = "id,name\n007,Ada\ns-12,张三\n202401000001,<i>Bo</i>\n=1+1,Cy\n"
SAMPLE = Path(__file__).parents[1] / "handed-in/answers-007.csv"
NATURAL = "You used natural logarithms (ln). Use base 2."


def solved(days, scale=1.0, **given):
    """A student's boxes, each worked from the earlier ones, but for those that are `given`."""

    def write(box, value):
        value = round(value, 3) if isinstance(value, float) else value
        boxes[box] = given.get(box.replace(" ", "_"), value)
        return boxes[box]

    def write_gain(name, values):
        left = write(f"remaining entropy {name}", scale * (entropy(play) - gain(values, play)))
        return write(f"gain {name}", whole - left)

    boxes, play, heat = {}, days["PlayGolf"], [int(t) for t in days["Temperature"]]
    whole, heats = write("entropy", scale * entropy(play)), sorted(set(heat))
    gains = {name: write_gain(name, days[name]) for name in ["Day", *FOUR[:3]]}
    cuts = {c: write_gain(f"cut {n}", [t <= c for t in heat]) for n, c in enumerate(heats[:-1], 1)}
    cut = write("best cut", max(cuts, key=cuts.get))
    write("midpoint", (cut + heats[heats.index(cut) + 1]) / 2)
    gains["Temperature"] = write("gain Temperature", cuts[cut])
    write("highest gain", max(gains, key=gains.get))
    ratios, days = {}, days | {"Temperature": [t <= cut for t in heat]}
    for name in FOUR:
        divisor = write(f"split information {name}", scale * entropy(days[name]))
        ratios[name] = write(f"gain ratio {name}", gains[name] / divisor)
    write("highest gain without Day", max(FOUR, key=gains.get))
    average = write("average gain", sum(gains[name] for name in FOUR) / 4)
    write("root", max((name for name in FOUR if gains[name] >= average), key=ratios.get))
    return boxes


ADAS_DAYS = {name: column.split() for name, column in PINNED.items()}
ADAS = {"id": "007"} | solved(ADAS_DAYS)


def as_csv(*rows, separator=","):
    writer = csv.DictWriter(text := io.StringIO(), rows[0], delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    run(folder := tmp_path_factory.mktemp("class"), CLASS)
    return folder / "输出"


@pytest.fixture
def out(original, tmp_path):
    return shutil.copytree(original, tmp_path / "输出")


def mark(out, source, *options, seed="birdie"):
    """`source` is a path, or the files of a folder."""
    if isinstance(files := source, dict):
        shutil.rmtree(source := out.parent / "handed in", ignore_errors=True)
        source.mkdir()
        for name, content in files.items():
            (source / name).parent.mkdir(exist_ok=True)
            (source / name).write_bytes(content)
    return main(["mark", str(source), "--seed", seed, "--out", str(out), *options])


def table(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def grades(out, run=1):
    return {row["id"]: int(row["mark"]) for row in table(out / f"marks-{run}/grades.csv")}


def notes(out, run=1):
    return {row["id"]: row["note"] for row in table(out / f"marks-{run}/grades.csv")}


def rows_on(path):
    rows = re.findall("<tr.*?</tr>", path.read_text(encoding="utf-8"))
    return [[*map(unescape, re.findall("<t[hd].*?>(.*?)</t[hd]>", row))] for row in rows]


def lost(out):
    rows = rows_on(out / "marks-1/feedback/feedback-007.html")
    return {box: remark for box, *_, remark in rows if remark.startswith("✗")}


@pytest.mark.parametrize(
    ("slip", "box"),
    [
        ({"scale": log(2)}, "entropy"),
        ({"scale": log(2, 10)}, "entropy"),
        ({"scale": -1.0}, "entropy"),
        ({"entropy": 1.2}, "entropy"),
        ({"remaining_entropy_Ground": 0.2}, "remaining entropy of Ground"),  # another root
        ({"remaining_entropy_Ground": 0.94}, "remaining entropy of Ground"),  # a gain of 0
        ({"remaining_entropy_Day": 0.8}, "remaining entropy of Day"),  # another winner
        ({"gain_cut_1": 0.6}, "gain of cut 1"),  # another cut, midpoint, ratio and root
        ({"best_cut": 76}, "best cut"),
        ({"gain_Temperature": 0.7}, "gain of Temperature"),
        ({"split_information_Wind": 1.1}, "split information of Wind"),
        ({"average_gain": 0.4}, "average gain"),
        ({"midpoint": 75}, "midpoint"),
        ({"root": "Wind"}, "root"),
    ],
)
def test_a_slip_costs_once(out, slip, box):
    assert mark(out, {"a.csv": as_csv({"id": "007"} | solved(ADAS_DAYS, **slip))}) == 0
    assert grades(out) == {"007": 35}
    assert list(lost(out)) == [box]
    assert notes(out) == {"007": ""}


def test_whole_classes_in_bits_and_in_nats(tmp_path):
    run(tmp_path, "\n".join(["id", *map(str, range(20))]))
    days = [days_on(page(tmp_path, f"sheet-{n}")) for n in range(20)]
    rows = [{"id": n} | solved(days[n], log(2) if n % 4 else 1) for n in range(20)]
    (tmp_path / "all.csv").write_bytes(as_csv(*rows))
    assert mark(tmp_path / "输出", tmp_path / "all.csv") == 0
    assert grades(tmp_path / "输出") == {str(n): 35 if n % 4 else 36 for n in range(20)}
    report = rows_on(tmp_path / "输出/marks-1/report.html")
    assert report == [["students", "slip"], ["15", NATURAL], ["students", "box"], ["15", "entropy"]]


@pytest.mark.parametrize("best", ["≤ 74.5", "73°", "Cut 4", "4"])
def test_answers_as_people_write_them(out, best):
    """The cuts are warmest first, and named by their midpoints."""
    middles = [84, 80, 77, 74.5, 71, 67]
    row = ADAS | {f"cut {n}": middle for n, middle in enumerate(middles, 1)}
    for measure in ["gain", "remaining entropy"]:
        row |= {f"{measure} cut {n}": ADAS[f"{measure} cut {7 - n}"] for n in range(1, 7)}
    row |= {"entropy": "0,94 bits", "best cut": best, "root": " outlook. "}
    mark(out, {"a.csv": as_csv(row)})
    assert grades(out) == {"007": 36}


@pytest.mark.parametrize(
    ("junk", "earns"),
    [(0, 1), (1, 0), (0.5, 0), ("Day", 1), ("1e999", 0), ("1" * 2500 + "!", 0)],
    ids=range(6),
)
def test_junk_follows_from_nothing(out, junk, earns):
    """Day's remaining entropy is 0, and it has the highest gain."""
    mark(out, {"a.csv": as_csv(dict.fromkeys(ADAS, junk) | {"root": "Wind", "id": "007"})})
    assert grades(out) == {"007": earns}
    assert ["students", "slip"] not in rows_on(out / "marks-1/report.html")


def test_zeros_after_real_work_earn_nothing(out):
    zeros = [box for box in ADAS if box.startswith(("split", "gain ratio"))]
    mark(out, {"a.csv": as_csv(ADAS | dict.fromkeys(zeros, 0))})
    assert grades(out) == {"007": 28}


def test_a_file_of_format_1_is_read_by_every_release(out):
    """The sample was saved by a sheet. Never change it."""
    assert mark(out, {"a.csv": SAMPLE.read_bytes()}) == 0
    assert lost(out) == {"entropy": f"✗ Wrong. {NATURAL}"}
    cells = " ".join(cell for day in zip(*ADAS_DAYS.values(), strict=True) for cell in day)
    assert table(SAMPLE)[0]["table"] == "t" + hashlib.sha256(cells.encode()).hexdigest()[:12]


@pytest.mark.parametrize("zipped", [False, True])
def test_a_download_full_of_trouble(out, capsys, zipped):
    (sample,) = table(SAMPLE)
    bo = re.search(r"\bt[0-9a-f]{12}\b", page(out.parent, "sheet-202401000001"))[0]
    good = {
        "Ada_11_assignsubmission_file/answers-007 (1).csv": SAMPLE.read_bytes(),
        "bo_LATE_5_77_answers.txt": as_csv(
            {"id": "2,02401E+11", "table": bo, "highest gain": "Day"}, separator=";"
        ),
    }
    bad = {
        "spoiler.csv": (as_csv({"id": "007", "entropy": 5}), "counts for Ada (007) is Ada_11_"),
        "borrowed.csv": (as_csv(sample | {"id": "s-12"}), "id of 张三 (s-12), but is from another"),
        "stranger.csv": (as_csv(ADAS | {"id": "../x"}), "Unknown"),
        "future.csv": (as_csv(sample | {"format": "c45teach answers 2"}), "format"),
        "blank.csv": (b"id,entropy\ns-12,\n", "no answers"),
        "comma.csv": (b"id,entropy,root\ns-12,0,9,Wind\n", "stray comma"),
        "two.csv": (as_csv(ADAS, ADAS | {"id": "s-12"}), "2 rows"),
        "huge.csv": (as_csv(ADAS) + b"\n" * 10**6, "over 100 kB"),
        "photo.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a picture"),
        "sheet.html": (page(out.parent, "sheet-007").encode(), "a document"),
        "quote.csv": (b'id,entropy\n"s-12,1\n', "a damaged file"),
        "empty.csv": (b"", "Not a sheet's answers"),
        "inner.zip": (b"PK\5\6" + bytes(18), "or a zip"),
    }
    source = good | {name: content for name, (content, _) in bad.items()}
    if zipped:
        with zipfile.ZipFile(out.parent / "all.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in source.items():
                archive.writestr(name, content)
    assert mark(out, out.parent / "all.ZIP" if zipped else source) == 0
    assert grades(out) == {"007": 35, "202401000001": 1}
    assert [row["handed in as"] for row in table(out / "marks-1/grades.csv")] == list(good)
    noted, said = dict(rows_on(out / "marks-1/report.html")), capsys.readouterr().out
    assert [name for name, (_, words) in bad.items() if words not in noted[name]] == []
    assert all(f"{name}: {noted[name]}" in said for name in [*bad, "张三 (s-12)"])
    assert {row["name"] for row in table(out / "marks-1/missing.csv")} == {"张三", "Cy"}


def test_what_is_handed_in_stays_text(out):
    row = {"id": "'=1+1", "entropy": "<img src=x>", "root": "{total}", "why": "=1+<script>"}
    mark(out, {"=cmd.csv": as_csv(row), "<img src=x>\x1b.csv": b"?"})
    (grade,) = table(out / "marks-1/grades.csv")
    assert [*grade.values()][:6] == ["'=1+1", "Cy", "0", "36", "'=1+<script>", "'=cmd.csv"]
    written = b"".join(text for name, text in contents(out / "marks-1").items() if ".html" in name)
    assert written.count(b"&lt;img src=x&gt;") == 3  # as a file, as an answer, and as unreadable
    assert not re.search(b"<img|<script|<i>|\x1b", written)


def test_a_second_run_changes_nothing_that_is_there(out):
    mark(out, {"a.csv": as_csv(ADAS)})
    (out / "marks-1/grades.csv").write_text("id,mark\n007,38\n")
    before = contents(out)
    mark(out, {"late.csv": b"id,entropy\ns-12,0.985\n"})
    assert before.items() < contents(out).items()
    assert grades(out, 2) == {"s-12": 1}


@pytest.mark.parametrize(
    ("source", "seed", "folder", "message"),
    [
        ("输出/keys/answers.csv", "Birdie", "输出", "another seed"),
        ("输出/keys/answers.csv", "birdie", "marks", "has no sheets"),
        ("nothing.csv", "birdie", "输出", "does not exist"),
        ("list.csv", "birdie", "输出", "none of its columns"),
        ("list.zip", "birdie", "输出", "not a whole zip"),
    ],
)
def test_a_teacher_s_slip_writes_nothing(out, tmp_path, capsys, source, seed, folder, message):
    for name in ["list.csv", "list.zip"]:
        (tmp_path / name).write_text(CLASS, encoding="utf-8")
    before = contents(tmp_path)
    assert mark(tmp_path / folder, tmp_path / source, seed=seed) == 1
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_paper_sheets_from_the_first_release(tmp_path):
    out = shutil.copytree(Path(__file__).parents[1] / "release/worksheets", tmp_path / "old")
    assert mark(out, {}) == 0
    ada, other = table(out / "marks-1/missing.csv")
    assert (set(ada), other["name"]) == ({"name", "table", *ADAS}, "张三")

    typed = {box: str(n).replace(".", ",") for box, n in solved(ADAS_DAYS, log(2)).items()}
    kept = table(out / "keys/answers.csv")[0]
    row = {box: typed.get(box, "7") for box in kept}  # a spreadsheet has made 007 into 7
    (tmp_path / "typed.csv").write_bytes(as_csv(row, separator=";").decode().encode("utf-16"))
    assert mark(out, tmp_path / "typed.csv") == mark(out, out / "keys/answers.csv") == 0
    assert [*table(out / "marks-2/grades.csv")[0].values()][:4] == ["007", "Ada", "19", "20"]
    assert grades(out, 3) == {"007": 20, "s-12": 20}


def test_the_template_filled_in_and_saved_as_a_workbook(out, tmp_path):
    mark(out, {})
    rows = {row["name"]: row for row in table(out / "marks-1/missing.csv")}
    ada, bo = rows["Ada"], rows["<i>Bo</i>"]
    book = openpyxl.Workbook()
    for row in [ada, (ada | ADAS | {"id": 7}).values(), (bo | {"highest gain": "Day"}).values()]:
        book.active.append(list(row))
    book.active["A3"] = "2.02401E+11"
    book.save(tmp_path / "typed.xlsx")
    assert mark(out, tmp_path / "typed.xlsx") == 0
    assert grades(out, 2) == {"007": 36, "202401000001": 1}


def test_a_miscount_of_the_best_cut_costs_once(out):
    """Ada's best cut is the third, at 73. She puts one of the 8 warmer days, a Yes, below it."""
    below, above = "YYNNNNY", "YYYYYYN"
    assert sorted(below + above) == sorted(word[0] for word in ADAS_DAYS["PlayGolf"])
    slips = {
        "remaining_entropy_cut_3": round((entropy(below) + entropy(above)) / 2, 3),
        "split_information_Temperature": 1.0,
        "best_cut": 73,
    }
    row = {"id": "007"} | solved(ADAS_DAYS, **slips)
    for counts, earns in [
        (["3 Yes, 4 No", "6 Yes, 1 No"], 35),
        (["7 (4N 3Y)", "1/6"], 35),
        (["2 Yes, 4 No", "7 Yes, 1 No"], 34),
        (["", ""], 34),
    ]:
        typed = dict(zip(["counts below cut 3", "counts above cut 3"], counts, strict=True))
        mark(out, {"a.csv": as_csv(row | typed)})
        assert grades(out) == {"007": earns}
        shutil.rmtree(out / "marks-1")


def test_counts_made_up_to_spare_the_sums_earn_nothing(out):
    row = {"id": "007"} | solved(ADAS_DAYS, **{f"remaining_entropy_cut_{n}": 0.0 for n in "123456"})
    for n in "123456":
        row |= {f"counts below cut {n}": "9, 0", f"counts above cut {n}": "0, 5"}
    mark(out, {"a.csv": as_csv(row)})
    assert {f"remaining entropy of cut {n}" for n in "123456"} <= set(lost(out))


@pytest.mark.parametrize(
    "heads", ["69 73 76 78 82 86", "65 69 76 76 78 82", "73 73 73 73 73 73", "1 2 3 4 5 6"]
)
def test_right_figures_under_wrong_temperatures_lose_nothing(out, heads):
    row = ADAS | {f"cut {n}": head for n, head in enumerate(heads.split(), 1)}
    mark(out, {"a.csv": as_csv(row)})
    assert grades(out) == {"007": 36}


def test_one_cut_worked_six_times_is_marked_once(out):
    row = dict(ADAS)
    for n in "123456":
        row |= {f"{box} cut {n}": ADAS[f"{box} cut 3"] for box in ("remaining entropy", "gain")}
        row[f"cut {n}"] = 73
    mark(out, {"a.csv": as_csv(row)})
    assert sum(box.startswith("remaining entropy") for box in lost(out)) == 5


@pytest.mark.parametrize(
    ("box", "typed"),
    [
        ("root", "Outlook (0.270)"),
        ("root", "根结点是Outlook"),
        ("root", ADAS["gain ratio Outlook"]),
        ("highest gain", "Day (ID)"),
        ("highest gain", ADAS["gain Day"]),
        ("highest gain without Day", ADAS["gain Wind"]),
        ("best cut", "Temperature ≤ 73"),
    ],
)
def test_a_choice_written_on_paper_is_read(out, box, typed):
    mark(out, {"a.csv": as_csv(ADAS | {box: typed})})
    assert (grades(out), notes(out)) == ({"007": 36}, {"007": ""})


def test_a_wrong_choice_is_wrong_however_it_is_written(out):
    row = {"root": "Temperature ≤ 73", "highest gain without Day": ADAS["gain Ground"]}
    mark(out, {"a.csv": as_csv(ADAS | row)})
    assert lost(out) == {"highest gain of the four": "✗ Wrong.", "root": "✗ Wrong."}


@pytest.mark.parametrize(
    ("box", "typed"),
    [
        ("root", "Wind or Outlook"),
        ("root", "Outlok"),
        ("highest gain", "0.777"),
        ("entropy", "0.94O2"),
        ("best cut", "the middle one"),
        ("midpoint", "73-76"),
    ],
)
def test_what_cannot_be_read_goes_to_the_teacher(out, capsys, box, typed):
    mark(out, {"a.csv": as_csv(ADAS | {box: typed})})
    assert (grades(out), lost(out)) == ({"007": 35}, {})
    note = f"Yours to mark, as it could not be read: {box} = {typed!r}."
    assert notes(out) == {"007": note}
    assert ["Ada (007)", note] in rows_on(out / "marks-1/report.html")
    assert note in capsys.readouterr().out
    assert "for your teacher to mark." in (out / "marks-1/feedback/feedback-007.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("first_reason", ["", "A first thought."])
@pytest.mark.parametrize(
    ("earlier", "later", "hours"),
    [("b.csv", "a.csv", 1), ("answers-007.csv", "answers-007 (1).csv", 0)],
)
def test_of_two_equal_files_the_later_counts(out, earlier, later, hours, first_reason):
    (folder := out.parent / "folder").mkdir()
    with zipfile.ZipFile(out.parent / "all.zip", "w") as archive:
        for name, why, hour in [(later, "No branch. " * 60, hours), (earlier, first_reason, 0)]:
            (folder / name).write_bytes(as_csv(ADAS | {"why": why}))
            os.utime(folder / name, (10**9 + 3600 * hour,) * 2)
            archive.write(folder / name, name)
    for run_, source in enumerate([folder, out.parent / "all.zip"], 1):
        mark(out, source)
        (grade,) = table(out / f"marks-{run_}/grades.csv")
        assert (grade["why"], grade["handed in as"]) == (("No branch. " * 60).strip(), later)
        note = dict(rows_on(out / f"marks-{run_}/report.html"))[earlier]
        assert note.endswith(f"The one that counts for Ada (007) is {later}.")


def test_a_reason_alone_is_kept(out):
    mark(out, {"a.csv": as_csv({"id": "007", "why": "No branch."})})
    assert table(out / "marks-1/grades.csv")[0]["why"] == "No branch."


@pytest.mark.parametrize(
    ("encoding", "why"), [("gbk", "它只是编号 no use"), ("cp1252", "Ça sert à rien: no use")]
)
def test_a_file_saved_again_in_a_code_page_gives_no_guessed_text(out, capsys, encoding, why):
    files = {
        "a.csv": as_csv(ADAS | {"why": why}).decode().encode(encoding),
        "b.csv": as_csv({"id": "s-12", "why": "没有用"}),
    }
    mark(out, files)
    assert grades(out)["007"] == 36
    kept = table(out / "marks-1/grades.csv")[0]["why"]
    assert kept.isascii()
    assert kept.endswith("no use")
    assert "not in UTF-8" in notes(out)["007"]
    assert re.search("delete .*marks-1 and pass --encoding", capsys.readouterr().err)
    shutil.rmtree(out / "marks-1")
    mark(out, files, "--encoding", encoding)
    assert [row["why"] for row in table(out / "marks-1/grades.csv")] == [why, "没有用"]
    assert notes(out)["007"] == capsys.readouterr().err == ""


@pytest.mark.parametrize("why", ["唯一", "没用", "每天唯一", "ID 唯一。"])
@pytest.mark.parametrize("saved_in", ["gbk", "utf-8", "utf-8-sig", "utf-16"])
def test_a_reason_whose_bytes_fit_two_encodings(out, why, saved_in):
    """唯一 in GBK is also UTF-8, and 没用 in UTF-8 is also GBK."""
    row = {"id": "007", "why": why}
    mark(out, {"a.csv": as_csv(row).decode().encode(saved_in)}, "--encoding=gbk")
    assert table(out / "marks-1/grades.csv")[0]["why"] == why


@pytest.mark.parametrize(
    ("saved_in", "options", "readable"),
    [
        ("gbk", ["--encoding=gbk"], True),
        ("utf-8", ["--encoding=gbk"], True),
        ("utf-8", [], True),
        ("gbk", [], False),
    ],
)
def test_a_zip_that_does_not_say_how_its_names_are_spelt(out, capsys, saved_in, options, readable):
    name = "张三_作业/答案.csv"
    stand_in = "x" * len(name.encode(saved_in))
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("empty/", "")
        archive.writestr(stand_in, as_csv(ADAS))
    path = out.parent / "all.zip"
    path.write_bytes(content.getvalue().replace(stand_in.encode(), name.encode(saved_in)))
    mark(out, path, *options)
    (grade,) = table(out / "marks-1/grades.csv")
    assert (grade["mark"], grade["handed in as"] == name) == ("36", readable)
    said = capsys.readouterr()
    assert ("pass --encoding" in said.err) != readable
    assert "empty/" not in said.out


@pytest.mark.parametrize("size", [300, 2_000_000])
def test_the_advice_on_a_photograph_works(out, size):
    mark(out, {"IMG_1.jpg": b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(size)})
    advice = dict(rows_on(out / "marks-1/report.html"))["IMG_1.jpg"]
    assert "type the student's answers into missing.csv and mark that" in advice
    assert "Save it as" not in advice
    rows = table(path := out / "marks-1/missing.csv")
    path.write_bytes(as_csv(*(row | ADAS if row["name"] == "Ada" else row for row in rows)))
    mark(out, path)
    assert grades(out, 2) == {"007": 36}


@pytest.mark.parametrize("gone", ["nothing", "feedback/*", "grades.csv"])
def test_only_those_with_no_mark_in_any_run_are_missing(out, capsys, gone):
    mark(out, {"a.csv": as_csv(ADAS), "b.csv": as_csv({"id": "=1+1", "entropy": 1})})
    for path in (out / "marks-1").glob(gone):
        path.unlink()
    capsys.readouterr()
    mark(out, {"late.csv": b"id,entropy\ns-12,0.985\n"})
    assert [row["id"] for row in table(out / "marks-2/missing.csv")] == ["202401000001"]
    assert re.findall("(.*): Missing", capsys.readouterr().out) == ["<i>Bo</i> (202401000001)"]


def test_marks_for_another_seed_s_tables_do_not_count(out):
    mark(out, {"a.csv": as_csv(ADAS)})
    before = contents(out / "marks-1")
    run(out.parent, "id\n007\n", "--overwrite", seed="bogey")
    assert contents(out / "backup-1/marks-1") == before
    mark(out, {}, seed="bogey")
    assert [row["id"] for row in table(out / "marks-1/missing.csv")] == ["007"]


def test_what_a_platform_or_a_mac_adds_to_a_download_is_ignored(out, capsys):
    attempt = "Trees_ak_attempt_2026-03-02-10-15-00"
    with zipfile.ZipFile(out.parent / "all.zip", "w") as archive:
        archive.writestr(f"{attempt}.txt", "Name: Ada King (ak)\nAssignment: Trees\n")
        archive.writestr(f"{attempt}_answers-007.txt", as_csv(ADAS))
        archive.writestr("__MACOSX/._answers-007.csv", b"\0\5\26\7")
        archive.writestr("week 3/.DS_Store", b"\0\0\0\1Bud1")
    mark(out, out.parent / "all.zip")
    assert grades(out) == {"007": 36}
    assert not re.search("attempt|MACOSX|DS_Store", capsys.readouterr().out)


def test_a_file_of_many_headings_and_many_lines_is_listed(out, capsys):
    """Padding each line to the width of the header would make a thousand million cells."""
    mark(out, {"a.csv": as_csv(ADAS), "wide.csv": b"id" + b"," * 49_000 + b"\n1" * 24_000})
    assert grades(out) == {"007": 36}
    assert "wide.csv: Not a sheet's answers: it has 24000 rows" in capsys.readouterr().out


BLACKBOARD = """\ufeff\
"Last Name","First Name","Username","Student ID","Last Access","Quiz [Total Pts: 10 Score] |53"
"King","Ada","ak","007","2026-03-02 10:15:00","8.00"
"Late","Bo","bl","008","",""
"""


@pytest.mark.parametrize(
    ("roster", "options", "expected"),
    [
        (
            CANVAS,
            ["--id-column=SIS User ID"],
            "Student,ID,SIS User ID,SIS Login ID,Section,C4.5 worksheet (out of 36)\r\n"
            'Points Possible,,,,,36\r\n"King, Ada",5001,007,ak,ML 1,36\r\n',
        ),
        (
            "LastName,FirstName,ID,SIS Login ID,Section,Notes\n Points Possible,,,,,\n"
            "King,Adé,007,ak,ML 1,x\nStudent,Test,9999,f3a9,ML 1,\n",
            [],
            "Student,ID,SIS Login ID,Section,C4.5 worksheet (out of 36)\r\n"
            "Points Possible,,,,36\r\nAdé King,007,ak,ML 1,36\r\n",
        ),
        (
            BLACKBOARD,
            [],
            '"Last Name","First Name","Username","Student ID","C4.5 worksheet (out of 36)"\r\n'
            '"King","Ada","ak","007","36"\r\n',
        ),
        (
            MOODLE,
            [],
            "First name,Last name,ID number,Email address,C4.5 worksheet (out of 36)\r\n"
            "Ada,King,007,ak@example.org,36\r\n",
        ),
        ("学号,姓名\n007,张三\n", [], "学号,姓名,C4.5 worksheet (out of 36)\r\n007,张三,36\r\n"),
    ],
    ids=["Canvas", "Canvas with two names", "Blackboard", "Moodle", "Chinese"],
)
def test_the_marks_go_back_under_the_platform_s_own_columns(tmp_path, roster, options, expected):
    """Canvas needs its leading columns up to Section, and Blackboard the user name, in quotes.

    A spreadsheet needs the byte order mark, after which Canvas can read no quote.
    """
    run(tmp_path, roster, *options)
    options = [*options, f"--roster={tmp_path / 'class list.csv'}", "--encoding=gbk"]
    assert mark(tmp_path / "输出", {"a.csv": as_csv(ADAS)}, *options) == 0
    assert (tmp_path / "输出/marks-1/import.csv").read_bytes() == expected.encode("utf-8-sig")


def test_marks_on_paper_go_back_with_their_own_maximum(tmp_path):
    run(tmp_path, CANVAS, "--id-column=SIS User ID")
    out = tmp_path / "输出"
    options = [f"--roster={tmp_path / 'class list.csv'}", "--id-column=SIS User ID"]
    mark(out, out / "keys/answers.csv", *options)
    column = [row["C4.5 worksheet (out of 20)"] for row in table(out / "marks-1/import.csv")]
    assert column == ["20", "20"]  # Points Possible, and Ada


def test_a_class_list_that_does_not_match_the_marks_is_named(tmp_path, capsys):
    run(tmp_path, CANVAS, "--id-column=SIS User ID")
    roster = tmp_path / "class list.csv"
    assert mark(tmp_path / "输出", {"a.csv": as_csv(ADAS)}, f"--roster={roster}") == 1
    assert '--id-column "SIS User ID"' in capsys.readouterr().err
    roster.write_text("id,name\n8,Bo\n")
    assert mark(tmp_path / "输出", {"a.csv": as_csv(ADAS)}, f"--roster={roster}") == 0
    assert "007 has a mark, but is not on the class list" in capsys.readouterr().err


def test_a_marked_folder_of_the_second_release_is_read_and_extended(tmp_path, capsys):
    """Its late file was saved by its own sheet, with three right choices typed in odd ways."""
    old = Path(__file__).parents[1] / "release/471fb43"
    out = shutil.copytree(old / "homework", tmp_path / "输出")
    before = contents(out)
    assert run(tmp_path, (old / "class.csv").read_bytes() + b"new,Bo\n") == 0
    assert mark(out, old / "late") == mark(out, old / "on-time") == 0
    after = contents(out)
    assert [row["id"] for row in table(out / "keys/answers-2.csv")] == ["new"]
    assert before.items() < after.items()
    assert (grades(out, 2), notes(out, 2)) == ({"s-12": 36}, {"s-12": ""})
    assert [row["id"] for row in table(out / "marks-2/missing.csv")] == ["new"]
    (then,) = table(out / "marks-1/grades.csv")
    assert table(out / "marks-3/grades.csv") == [then | {"note": ""}]
    feedback = "feedback/feedback-007.html"
    assert rows_on(out / "marks-3" / feedback) == rows_on(out / "marks-1" / feedback)


def test_a_file_in_another_code_page_than_the_one_given_is_still_marked(out):
    mark(out, {"a.csv": as_csv(ADAS | {"why": "é."}).decode().encode("cp1252")}, "--encoding=gbk")
    assert grades(out) == {"007": 36}
    assert "not in UTF-8" in notes(out)["007"]


def test_ids_that_differ_only_in_their_zeros_are_kept_apart(tmp_path):
    run(tmp_path, "id\n0\n7\n007\n")
    (tmp_path / "typed.csv").write_bytes(as_csv(ADAS, ADAS | {"id": ""}))
    mark(tmp_path / "输出", tmp_path / "typed.csv")
    assert grades(tmp_path / "输出") == {"007": 36}
    assert [row["id"] for row in table(tmp_path / "输出/marks-1/missing.csv")] == ["0", "7"]
