"""Saved solutions, worksheets, marks and copied lessons, in Chinese."""

import re
import shutil
import zipfile
from html import unescape

import pytest

import c45teach as c45
from c45teach import _lessons as lessons
from c45teach.__main__ import main
from c45teach._homework.days import ID, NUMERIC, TARGET, VALUES
from c45teach._i18n import current_language, override_language
from tests.homework.test_marking import SAMPLE, grades, table
from tests.render.test_saving import compiled, run
from tests.test_language import BADLY_JOINED, COMMUTE, GOLF, english, figures

DATA = {ID, NUMERIC, TARGET, *VALUES, *sum(VALUES.values(), ()), "Yes", "No", "Ada"}


@pytest.fixture(scope="module")
def documents():
    with override_language("zh"):
        tree, odd = c45.fit(COMMUTE, "Late"), GOLF.reset_index(names="编号 (ID)")
        return [
            tree.worked(),
            c45.fit(c45.datasets.watermelon("3.0"), "好瓜").worked(),
            tree.rules().explain(),
            c45.check("why-weight", "a"),
            c45.check_table(odd, "PlayGolf"),
        ]


def test_html_says_its_language(documents, tmp_path):
    documents[0].save(tmp_path / "x.html")
    assert '<html lang="zh">' in (tmp_path / "x.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("reader", ["markdown", "gfm+tex_math_dollars"])
def test_markdown_has_no_stray_asterisks(documents, tmp_path, reader):
    for shown in documents:
        shown.save(tmp_path / "x.md")
        run("pandoc", "--fail-if-warnings", "-f", reader, "x.md", "-o", "x.docx", folder=tmp_path)
        xml = zipfile.ZipFile(tmp_path / "x.docx").read("word/document.xml").decode()
        assert re.findall("[*$]|。 ", re.sub("<.*?>", "", xml.replace("</w:p>", "\n"))) == []


@pytest.mark.slow
def test_latex_compiles_within_its_margins(documents, tmp_path):
    text = compiled(documents[0], tmp_path, "xelatex").replace(" ", "")
    assert "详细解答：预测Late的决策树" in text
    assert "无缺失值样本比例" in text
    assert "Mode = Bike 且 Rain = No" in compiled(documents[2], tmp_path, "xelatex")


def set_homework(out, language, roster="id,name\n007,Ada\n"):
    (path := out.with_suffix(".csv")).write_text(roster, "utf-8")
    assert (
        main(["worksheets", str(path), "--seed=birdie", f"--out={out}", "--language", language])
        == 0
    )


def mark(out, source, language):
    assert main(["mark", str(source), "--seed=birdie", f"--out={out}", "--language", language]) == 0


def page(path):
    return unescape(re.sub("<.*?>", "\n", path.read_text("utf-8").split("</head>")[1]))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_homework_differs_only_in_the_words_of_its_pages(tmp_path, capsys):
    (handed := tmp_path / "handed").mkdir()
    (handed / "007.csv").write_bytes(SAMPLE.read_bytes())
    (handed / "1.csv").write_text("id,entropy\n1,2\n3,4\n")
    (handed / "2.csv").write_text("id,entropy\n99,1\n")
    (handed / "3.csv").write_text("a,b\n1,2\n")
    (typed := tmp_path / "typed.csv").write_text("id,entropy\n007,1\n007,2\n")
    printed = {}
    for language in ("en", "zh"):
        set_homework(out := tmp_path / language, language, "id,name\n007,Ada\n8,王五\n")
        mark(out, typed, language)
        mark(out, handed, language)
        printed[language] = capsys.readouterr().out.replace(str(out), "")
    assert printed["zh"] == printed["en"]
    assert current_language() == "en"
    written, why = files(tmp_path / "zh"), table(SAMPLE)[0]["why"].lstrip("'")
    assert len(written) == 14
    for path, content in written.items():
        original = tmp_path / "en" / path.relative_to(tmp_path / "zh")
        if path.suffix == ".csv":
            assert content == original.read_bytes()
            continue
        assert b'<html lang="zh">' in content
        ours = page(path).replace(why, "").replace("王五 (8)", "")
        ours = re.sub(r"missing\.csv|marks-1/line \d", "", ours)  # files, and a place in one
        assert english(ours) <= DATA | {"csv", "id"}
        assert BADLY_JOINED.findall(ours) == []
        assert figures(page(path)) == figures(page(original))


@pytest.mark.parametrize(("made", "marked"), [("en", "zh"), ("zh", "en")])
def test_a_sheet_is_marked_in_either_language(tmp_path, made, marked):
    set_homework(tmp_path / "out", made)
    mark(tmp_path / "out", SAMPLE.parent, marked)
    assert grades(tmp_path / "out") == {"007": 35}


def test_a_student_who_hands_in_a_blank_sheet_is_not_said_to_have_handed_in_nothing(tmp_path):
    set_homework(out := tmp_path / "out", "zh")
    (handed := tmp_path / "handed").mkdir()
    (handed / "007.csv").write_text("id,entropy\n007,\n")
    mark(out, handed, "zh")
    report = page(out / "marks-1/report.html")
    assert "尚无成绩" in report
    assert "未交" not in report


def test_a_cut_is_known_by_its_heading_in_any_language(tmp_path):
    set_homework(out := tmp_path / "out", "zh")
    found = {}
    for form in ("cut {}", "划分点{}。"):
        for n in range(1, 7):
            (typed := tmp_path / "x.csv").write_text(
                f"id,best cut\n007,{form.format(n)}\n", "utf-8"
            )
            mark(out, typed, "en")
            found.setdefault(form, []).append(grades(out)["007"])
            shutil.rmtree(out / "marks-1")
    assert sum(found["cut {}"]) == 1
    assert found["划分点{}。"] == found["cut {}"]


def test_adding_a_student_in_another_language_changes_no_page(tmp_path):
    set_homework(out := tmp_path / "out", "en")
    before = files(out)
    set_homework(out, "zh", "id,name\n007,Ada\n8,Bo\n")
    assert all(path.read_bytes().startswith(content) for path, content in before.items())
    assert "作业" in page(out / "sheets/sheet-8.html")
    assert "Ada" not in page(out / "print-2.html")


@pytest.fixture
def editions(tmp_path, monkeypatch):
    for folder, title in [("shipped", "Entropy"), ("shipped/zh", "信息熵")]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "01-a.ipynb").write_text(f'"# 1. {title}\\n",\n', "utf-8")
        (tmp_path / folder / "glossary.md").write_text(title, "utf-8")
    monkeypatch.setattr(lessons, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr(lessons, "LINKED", [])
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("editions")
def test_each_edition_of_the_lessons_has_its_own_folder(tmp_path, capsys):
    assert main(["lessons", "--no-open"]) == 0
    with (tmp_path / "c45-lessons/01-a.ipynb").open("a") as mine:
        mine.write("my work")
    before = files(tmp_path / "c45-lessons")
    for _ in range(2):
        assert main(["lessons", "--no-open", "--language", "zh"]) == 0
    assert sorted(files(tmp_path / "c45-lessons-zh").values()) == sorted(
        files(tmp_path / "shipped/zh").values()
    )
    assert main(["lessons", "c45-lessons", "--no-open", "--language", "zh"]) == 0
    assert "Left 01-a.ipynb alone: yours differs" in capsys.readouterr().out
    assert files(tmp_path / "c45-lessons") == before
