"""What the lecture command writes, refuses and leaves alone."""

import base64
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import c45teach as c45
from tests.website.lecturing import (
    TABLES,
    built,
    built_from_text,
    contents,
    edit,
    lecture,
    slides,
    soup,
    tasks,
    text_of,
)
from tests.website.moodle import faults_of, imported
from tests.website.visiting import ROOT

PICNIC = ["--table", TABLES / "picnic.csv", "--target", "Picnic"]


@pytest.fixture
def picnic(lecture_on, tmp_path):
    return shutil.copytree(lecture_on("picnic"), tmp_path / "moved")


def rebuilt(folder):
    return lecture("--notebook", folder / "lecture.ipynb")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Cannot read mine.csv"),
        ("x,Y\np,no\nq,yes", "'y'"),
        ("x;y\n1,200;no\n3,400;yes", "decimal or a thousands separator"),
        ("x,y\n" + "p,no\nq,yes\n" * 101, "limited to 200 rows"),
        ("x,y\np,yes\nq,yes\np,yes", "It is pure"),
        ("x,y\np,yes\np,no\np,yes", "only one value"),
    ],
    ids=["empty", "no such column", "ambiguous", "too long", "one class", "no test"],
)
def test_a_table_that_cannot_be_taught_gets_a_message_and_no_folder(tmp_path, text, message):
    (tmp_path / "mine.csv").write_text(text)
    run = lecture("--table", tmp_path / "mine.csv", "--target", "y", "--folder", tmp_path / "out")
    assert run.returncode == 1
    assert message in run.stderr
    assert "Traceback" not in run.stderr
    assert not (tmp_path / "out").exists()


def test_a_warning_goes_to_the_terminal_once_and_nowhere_else(tmp_path):
    table = tmp_path / "mine.csv"
    table.write_text("x,y\nSun,no\nSun,no\nsun,no\nRain,yes\nRain,\n")
    run = lecture("--table", table, "--target", "y", "--folder", tmp_path / "out")
    assert run.returncode == 0
    (warning,) = run.stderr.splitlines()
    assert warning.startswith("Warning: Column 'x'")
    assert "keep_case" in warning
    assert "Rows with no 'y' are left out: 1." in run.stdout
    assert not any(b"keep_case" in file for file in contents(tmp_path / "out").values())
    assert "from 4 examples" in text_of(soup(tmp_path / "out/lecture.slides.html"))


def test_ids_are_not_attributes_wherever_they_stand(tmp_path):
    text = "x,Name,No.,y\np,Ann,1,no\np,Bo,2,no\nq,Cy,3,yes\nq,Di,4,yes\nq,Ed,5,no\n"
    folder = built_from_text(tmp_path, text, "--rules", "id3")
    assert "Winner: x" in text_of(soup(folder / "lecture.key.html"))
    assert "Name x y Ann p no" in text_of(soup(folder / "lecture.sheet.html"))


def test_a_released_lecture_builds_and_its_changes_are_known(tmp_path):
    folder = shutil.copytree(ROOT / "tests/release/lecture", tmp_path / "lecture")
    refused = lecture("--table", TABLES / "gym.csv", "--target", "Renews", "--folder", folder)
    assert refused.stderr.count(str(folder / "lecture.ipynb")) == 2
    assert rebuilt(folder).returncode == 0
    deck = slides(folder / "lecture.slides.html")
    assert "Seeds cost $2" in deck["My slide"]
    assert {"When a value is unknown", "Where to cut a number"} < set(deck)
    assert "Winner: Visits" in text_of(soup(folder / "lecture.key.html"))


def test_a_changed_slide_is_built_again_and_the_first_command_leaves_it(picnic):
    edit(picnic / "lecture.ipynb", "which would you choose?", "which would *you* pick?")
    assert rebuilt(picnic).returncode == 0
    assert "which would you pick?" in slides(picnic / "lecture.slides.html")["The table"]
    before = contents(picnic)
    again = lecture(*PICNIC, "--folder", picnic)
    assert again.returncode == 1
    assert "lecture.ipynb" in again.stderr
    assert contents(picnic) == before


def test_a_changed_sheet_is_kept_and_never_gets_another_key(picnic):
    sheet = picnic / "lecture.sheet.html"
    sheet.write_text("my own sheet")
    run = rebuilt(picnic)
    assert run.returncode == 0
    assert "lecture.sheet.html" in run.stdout.partition("Kept")[2]

    edit(picnic / "lecture.ipynb", "rules = c45", 'table = table.drop(columns="Sky")\nrules = c45')
    before = contents(picnic)
    run = rebuilt(picnic)
    assert run.returncode == 1
    assert "lecture.sheet.html" in run.stderr
    assert contents(picnic) == before
    assert sheet.read_text() == "my own sheet"

    sheet.rename(picnic / "mine.html")
    assert rebuilt(picnic).returncode == 0
    pages = [text_of(soup(page)) for page in picnic.glob("lecture.*.html")]
    questions = [question.text for question in imported(picnic / "lecture.quiz.xml")]
    assert len(pages) == 4
    assert all("Ground" in text and "Sky" not in text for text in pages + questions)


def test_the_slides_follow_a_change_to_the_table(lecture_on, tmp_path):
    gym = shutil.copytree(lecture_on("gym"), tmp_path / "gym")
    original = (gym / "gym.csv").read_text()
    some = {"When a value is unknown", "Where to cut a number"}
    (gym / "gym.csv").write_text(original.replace("3,,", "3,30,"))
    dropping = 'table = table.drop(columns=["Age", "Visits"])\nrules = c45'
    edit(gym / "lecture.ipynb", "rules = c45", dropping)
    assert rebuilt(gym).returncode == 0
    assert some & set(slides(gym / "lecture.slides.html")) == set()

    (gym / "gym.csv").write_text(original.replace("M02,Basic", "M02,"))
    assert rebuilt(gym).returncode == 0
    assert some & set(slides(gym / "lecture.slides.html")) == {"When a value is unknown"}


def test_a_lecture_that_was_not_changed_gives_way_to_a_new_one(picnic):
    (picnic / "notes.txt").write_text("mine")
    built(picnic, TABLES / "gym.csv", "--target", "Renews")
    assert "Renews" in text_of(soup(picnic / "lecture.key.html"))
    assert (picnic / "notes.txt").read_text() == "mine"


def test_a_file_of_the_same_name_from_elsewhere_is_not_replaced(tmp_path):
    (tmp_path / "lecture.slides.html").write_text("last year's")
    run = lecture(*PICNIC, "--folder", tmp_path)
    assert run.returncode == 1
    assert contents(tmp_path) == {"lecture.slides.html": b"last year's"}


def test_a_failing_cell_is_shown_and_changes_nothing(picnic):
    edit(picnic / "lecture.ipynb", "working(strong)", "working(stronk)")
    before = contents(picnic)
    run = rebuilt(picnic)
    assert run.returncode == 1
    assert "'stronk' is not defined" in run.stderr
    assert contents(picnic) == before


@pytest.mark.parametrize("text", ["a,b\n1,2", "[1]", "{}", '{"nbformat": 4}'])
def test_what_is_not_a_notebook_is_refused(tmp_path, text):
    (tmp_path / "talk.ipynb").write_text(text)
    run = lecture("--notebook", tmp_path / "talk.ipynb")
    assert run.returncode == 1
    assert "cannot be read as a notebook" in run.stderr


def test_any_notebook_gives_a_deck_and_a_quiz(tmp_path):
    pasted = base64.b64encode(b"a picture").decode()
    question = new_markdown_cell("## A question\n\n![](attachment:a.png)\n\n- (a) Few\n- (b) Many")
    question.attachments = {"a.png": {"image/png": pasted}}
    cells = [
        new_markdown_cell("# Week 3"),
        new_code_cell("import warnings\nimport c45teach as c45\nwarnings.warn('Look out')"),
        new_markdown_cell("## Gain\n\nWhat is it?"),
        new_code_cell("c45.worked(c45.information_gain, counts=[[3, 1], [2, 4]]).check(...)"),
        question,
        new_code_cell("c45.multiple_choice(right='b', hint='Count.', a='No.', b='Yes.').check()"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "week 3.ipynb")
    run = lecture("--notebook", tmp_path / "week 3.ipynb")
    assert (run.returncode, run.stderr) == (0, "Warning: Look out\n")
    deck = tmp_path / "week 3.slides.html"
    assert [*slides(deck)] == ["Week 3", "Gain", "Worked solution", "A question"]
    assert soup(deck).img["src"].endswith(pasted)
    assert not [*tmp_path.glob("*sheet*")]

    gain, choice = imported(tmp_path / "week 3.quiz.xml")
    assert gain.right_answer == "0.125"  # 1 − (4 × 0.811 + 6 × 0.918) / 10
    assert "remaining entropy" in gain.mark("0.875").feedback
    assert (choice.right_answer, choice.mark("(a) Few").feedback) == ("(b) Many", "No.")
    assert choice.element.findtext("questiontext/file") == pasted
    assert faults_of(gain) + faults_of(choice) == []


def test_the_rows_to_classify_are_new_and_reach_different_leaves(lecture_on):
    notebook = nbformat.read(lecture_on("picnic") / "lecture.ipynb", as_version=4)
    (cell,) = [cell for cell in notebook.cells if "new_row = " in cell.source]
    rows = [eval(line.partition(" = ")[2]) for line in cell.source.splitlines()[-2:]]
    table = c45.read_table(TABLES / "picnic.csv")
    tree = c45.fit(table, "Picnic", settings=c45.TEXTBOOK)
    assert not any(row in table.drop(columns="Picnic").to_dict("records") for row in rows)
    assert len({tree.explain_prediction(row).table.index[0] for row in rows}) == 2
    assert tasks(lecture_on("picnic") / "lecture.sheet.html")[-1].endswith(
        " ".join([*rows[1].values(), "1 mark"])
    )


def test_each_format_of_table_is_taken_along(tmp_path):
    (tmp_path / "m.names").write_text("no, yes.\nx: p, q, r.\nz: continuous.\n")
    (tmp_path / "m.data").write_text("p,1,no\np,1,no\nq,?,yes\nq,4,yes\nq,4,no\n")
    target = c45.read_table(tmp_path / "m.data").columns[-1]
    folder = built(tmp_path / "out", tmp_path / "m.data", "--target", target)
    assert {"m.names", "m.data"} < set(contents(folder))
    c45.datasets.golf().to_excel(tmp_path / "golf.xlsx", index=False)
    folder = built(tmp_path / "golf", tmp_path / "golf.xlsx", "--target", "PlayGolf")
    assert "entropy: 0.940" in tasks(folder / "lecture.key.html")[0]


def test_names_and_values_stay_text(tmp_path):
    name, other = "<b>$$a$$</b> \\(b\\)", "it's {x} & _____"
    values = ["<img src=x>", "@@PLUGINFILE@@/x (y) :-)", "]]> *z* [a](b.md)"]
    rows = [f"{values[n % 3]},{'pq'[n % 2]},{['<i>no', '&amp;'][n % 3 == 0]}" for n in range(9)]
    folder = built_from_text(tmp_path, "\n".join([f"{name},{other},y", *rows]))
    typed = [name, other, *values, "<i>no", "&amp;"]
    for page in ["slides", "sheet", "solution"]:
        text = text_of(soup(folder / f"lecture.{page}.html"))
        assert [each for each in typed if each not in text] == []
    questions = imported(folder / "lecture.quiz.xml")
    assert [each for each in typed if each not in questions[0].text] == []
    assert [answer.text for answer in questions[-1].answers] == ["&amp;", "<i>no"]
    for question in questions:
        assert faults_of(question) == []
        assert "<" not in question.name
        for field in question.element.iterfind(".//*[@format]"):
            html = field.findtext("text").replace('src="@@PLUGINFILE@@/picture', "")
            read_by_moodle = ["$$", "\\(", "_____", "(y)", ":-)", "@@"]
            assert [sign for sign in read_by_moodle if sign in html] == []


def test_no_file_holds_a_path_of_this_machine(lecture_on):
    folder = lecture_on("gym")
    for content in contents(folder).values():
        assert str(ROOT).encode() not in content
        assert str(folder.parent).encode() not in content
