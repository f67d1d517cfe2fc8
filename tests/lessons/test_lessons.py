"""The saved notebooks, and the checks that guard them."""

import random
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import c45teach as c45
from c45teach._lessons import copy_lessons
from tests.answers import COMMUTE
from tests.helpers import lesson, printed
from tools.editions import LESSONS
from tools.resave import WIDGET_VIEW, executed

ROOT = Path(__file__).parents[2]
each_lesson = pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))

# Decimals in the prose that the lesson does not compute, with where each comes from.
GIVEN = {
    8: {"0.5": "the formula", "0.1": "the rule"},
    11: {"2.0": "a version", "3.0": "a version"},
    14: dict.fromkeys(["3.09", "2.58", "1.65", "1.28"], "the table of z"),
}


@each_lesson
def test_every_cell_was_run_cleanly_and_none_is_hidden_from_nbval(number):
    notebook = lesson(number)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert any('class="node"' in o.get("data", {}).get("image/svg+xml", "") for o in outputs)
    assert not re.search(r"(?i)nbval|raises-exception", str([(c.source, c.metadata) for c in code]))
    assert not re.search(
        r"rows x \d+ columns|\.\.\.  |/root/|/tmp/|/home/| at 0x", printed(notebook)
    )
    assert WIDGET_VIEW not in str(outputs)


@each_lesson
def test_decimals_in_the_prose_are_in_the_outputs(number):
    notebook = lesson(number)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    prose = re.sub(r"CC BY 4\.0|C4\.5|c4\.5|C5\.0", "", prose.split("## Exercise")[0])
    computed = [float(x) for x in re.findall(r"\d+\.\d+", printed(notebook))]
    claims = set(re.findall(r"\d+\.\d+", prose)) - set(GIVEN.get(number, ()))
    places = {claim: len(claim.split(".")[1]) for claim in claims}
    assert [c for c in claims if c not in {f"{x:.{places[c]}f}" for x in computed}] == []


@each_lesson
def test_a_guess_hides_its_answer_in_the_notebook_and_on_its_slide(number):
    cells = lesson(number).cells
    for place, cell in enumerate(cells):
        if cell.source.startswith(("### Guess", "### Check:")):
            assert cell.metadata.get("jp-MarkdownHeadingCollapsed"), cell.source
            answer = cells[place + 1].metadata
            assert answer.get("slideshow", {}).get("slide_type") in ("slide", "fragment")
            assert any(later.source.startswith("##") for later in cells[place + 1 :])


@each_lesson
def test_links_and_minutes(number):
    notebook = lesson(number)
    neighbours = [LESSONS[i].name for i in (number - 2, number) if 0 <= i < len(LESSONS)]
    assert re.findall(r"\]\((.*?)\)", notebook.cells[-1].source) == [*neighbours, "glossary.md"]
    minutes = re.search(r"about (\d+) minutes", notebook.cells[0].source)[1]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert re.search(rf"{LESSONS[number - 1].name}\).*\| {minutes} \|", readme)


@pytest.mark.slow
@each_lesson
def test_any_cell_can_be_run_again_with_the_same_output(number):
    """After Run All, run the cells from the bottom up, and then in a shuffled order."""
    notebook = lesson(number)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    sources = [*code, *reversed(code), *random.Random(number).sample(code, len(code))]
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    first = {}
    for cell in executed(notebook).cells:
        shown = [output.get("text") or output.data for output in cell.outputs]
        assert shown == first.setdefault(cell.source, shown), cell.source


@each_lesson
def test_the_exercises_say_what_to_run_first(number):
    cells = lesson(number).cells
    first = next(place for place, cell in enumerate(cells) if ".check(" in cell.source)
    assert any(re.search("NameError.*Run All Cells", cell.source) for cell in cells[:first])


@pytest.mark.parametrize("number", [12, 14])
def test_the_exercises_on_humidity_show_it(number):
    notebook = lesson(number)
    start = [cell.source.startswith("## Exercises") for cell in notebook.cells].index(True)
    notebook.cells = notebook.cells[start:]
    humidities = "65 70 70 70 75 78 80 80 80 85 90 90 95 96"
    assert humidities in " ".join(re.findall(r"\d+", printed(notebook)))


@pytest.mark.slow
def test_saving_again_changes_nothing():
    """Lesson 5 has a tree, plots and a control."""
    assert nbformat.writes(executed(lesson(5))) == nbformat.writes(executed(lesson(5)))


def test_lesson_10_runs_on_another_table(tmp_path):
    path = tmp_path / "my 表.xlsx"
    c45.datasets.watermelon("3.0").to_excel(path, index=False)
    notebook = lesson(10)
    cell = next(cell for cell in notebook.cells if cell.cell_type == "code")
    cell.source = cell.source.replace('c45.datasets.path("penguins")', repr(str(path)))
    cell.source = cell.source.replace('"species"', '"好瓜"')
    assert "13 training rows and 4 test rows" in printed(executed(notebook))


def test_lesson_12_accepts_the_right_figures():
    notebook = lesson(12)
    asking = [cell for cell in notebook.cells if cell.cell_type == "code" and "..." in cell.source]
    for cell, answers in zip(asking, COMMUTE, strict=True):
        assert cell.outputs[0].data["text/plain"].startswith("Not answered")
        assert cell.source.count("...") == len(answers)
        for answer in answers:
            cell.source = cell.source.replace("...", repr(answer), 1)
    assert printed(executed(notebook)).count("Right") == len(COMMUTE)


def homework_cells():
    """The code of lesson 12, as far as "The question"."""
    cells = lesson(12).cells
    end = [cell.source.startswith("## The question") for cell in cells].index(True)
    return [cell.source for cell in cells[:end] if cell.cell_type == "code"]


@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("loans", "house"),
        ("watermelon", "texture"),
        ("all_electronics", "age"),
        ("restaurant", "Pat"),
        ("weather", "Outlook"),
    ],
)
def test_lesson_12_shows_a_textbook_s_table_in_english(name, root, tmp_path, monkeypatch):
    """Each root is the one in its book."""
    monkeypatch.chdir(tmp_path)
    imports, reading, *rest = homework_cells()
    line = f"table = c45.datasets.{name}("
    code = [imports, reading.replace(f"# {line}", line), *rest]
    exec("\n".join(code).replace("c45.TEXTBOOK", "c45.ID3.replace(thresholds=True)"), names := {})
    shown = eval(reading.splitlines()[-1], names)
    assert root in shown
    assert shown.to_csv().isascii()
    assert names["tree"].worked(at=()).check({"winner": root}).correct
    assert f"a tree for {shown.columns[-1]}" in Path("my-solution.html").read_text(encoding="utf-8")


def test_advice_runs_when_pasted_into_lesson_12():
    imports, reading, fitting, *_rest = homework_cells()
    rows = "".join(f"P{n},group {n % 30},{'YN'[n % 2]}\n" for n in range(60))
    reading = re.sub(r'(?s)""".*"""', lambda match: repr(f"Name,Group,y\n{rows}"), reading)
    with pytest.warns(UserWarning, match="Name") as warned:
        exec(f"{imports}\n{reading}", names := {})
    (advice,) = re.findall(r"table = .*", "\n".join(str(each.message) for each in warned))
    exec(f"{advice}\n{fitting}", names)
    assert list(names["table"]) == ["Group", "y"]
    advice = re.search(r"Show every branch with (.*?\))", repr(names["tree"]))[1]
    assert "folded" not in repr(eval(advice, names))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_link_in_a_student_s_copy_leads_where_it_says(language, tmp_path):
    copy_lessons(tmp_path, language)
    appendix = nbformat.read(tmp_path / LESSONS[-1].name, as_version=4)
    headings = {f"cell-id={cell.id}": cell.source for cell in appendix.cells}
    texts = [path.read_text(encoding="utf-8") for path in tmp_path.glob("*.md")]
    for path in tmp_path.glob("*.ipynb"):
        cells = nbformat.read(path, as_version=4).cells
        texts += [cell.source for cell in cells if cell.cell_type == "markdown"]
    links = re.findall(r"\[([^][]+)\]\(([^)#:]+)#?([^):]*)\)", "\n".join(texts))
    assert {"plain.py", "solver.md"} <= {file for _words, file, _part in links}
    for words, file, part in links:
        assert (tmp_path / file).is_file(), file
        if label := re.search(r"A\d+", words):
            assert headings[part].startswith(f"## {label[0]}. "), words


def test_lesson_8_s_slider_changes_the_tree_on_both_sides_of_the_usual_confidence():
    code = [cell.source for cell in lesson(8).cells if cell.cell_type == "code"]
    place = ["switch_rules" in source for source in code].index(True)
    exec("\n".join([*code[:place], f"control = {code[place]}"]), names := {})
    sizes = []
    for confidence in [0.05, 0.25, 0.35, 0.5]:
        names["control"]._set(confidence=confidence)
        sizes.append(int(re.search(r"(\d+) nodes", repr(names["control"]))[1]))
    assert sizes == sorted(set(sizes))


def test_nbval_catches_a_changed_number(tmp_path):
    """Change the data and keep the saved outputs, as a bug in the package would."""
    shown = [
        'golf[["Temperature"]]',
        'c45.worked(c45.information_gain, golf["Temperature"], golf["PlayGolf"], threshold=84)',
        'c45.fit(golf[["Temperature", "PlayGolf"]], "PlayGolf", settings=c45.TEXTBOOK)',
        'c45.threshold_search(golf["Temperature"], golf["PlayGolf"]).plot()',
        'c45.plot(golf["Temperature"])',
        'golf["Outlook"].head()',  # unaffected, so it must pass
    ]
    setup = "import c45teach as c45\ngolf = c45.datasets.golf()"
    notebook = lesson(1)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in [setup, *shown]]
    executed(notebook).cells[0].source += '\ngolf.loc[1, "Temperature"] = 84'
    nbformat.write(notebook, path := tmp_path / "changed.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", "pyproject.toml", "-v", "--tb=no", path]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    assert re.findall(r"Cell \d+ ([A-Z]+) ", report) == ["PASSED", *["FAILED"] * 5, "PASSED"]
