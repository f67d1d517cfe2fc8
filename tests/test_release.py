"""What was written against release dec6d93, or stored by it, still works.

tests/release/ was made by that release and is never made again. Its lessons keep their code and
what they printed. Its worksheets are for class.csv, with the seed "birdie". The folders named
after later releases were made by those, and are tested in tests/homework/.
"""

import doctest
import re
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest

import c45teach as c45
from c45teach.__main__ import main
from tools.resave import executed

RELEASE = Path(__file__).parent / "release"
OLD_LESSONS = sorted((RELEASE / "lessons").glob("*.ipynb"))


def streams(notebook):
    return [[o.text for o in c.outputs if o.output_type == "stream"] for c in notebook.cells]


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 12))
def test_a_student_s_old_lesson_runs_and_prints_the_same(number):
    notebook = nbformat.read(OLD_LESSONS[number - 1], as_version=4)
    saved = streams(notebook)
    assert streams(executed(notebook)) == saved


def test_the_documented_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (RELEASE / "examples.txt").read_text(encoding="utf-8")
    # One result is corrected: the old remedy raised an error when it was run twice.
    text = text.replace("columns=['Day'])", "columns=['Day'], errors='ignore')")
    # And the remark on rounding is now made once in a whole solution, not under every sum.
    text = text.replace("Each step is shown rounded, but the calculation keeps every digit.\n", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "examples", "examples.txt", 0)
    assert tuple(doctest.DocTestRunner().run(examples)) == (0, text.count(">>>"))


@pytest.mark.parametrize(
    "name", ["entropy", "information_gain", "upper_limit", "verdict", "grow", "plain.entropy"]
)
def test_source_takes_the_names_that_docs_and_lessons_gave(name):
    assert f"def {name.removeprefix('plain.')}(" in str(c45.source(name))


def test_the_same_seed_gives_the_old_tables_and_answers(tmp_path):
    def days(folder):
        sheets = sorted((folder / "sheets").glob("sheet-*.html"))
        tables = [sheet.read_text(encoding="utf-8").split("</table>")[0] for sheet in sheets]
        return [re.findall(r"<td.*?>(.*?)</td>", table) for table in tables]

    def answers(folder):
        return pd.read_csv(folder / "keys/answers.csv", dtype=str)

    old = RELEASE / "worksheets"
    command = ["worksheets", str(RELEASE / "class.csv"), "--seed=birdie", f"--out={tmp_path}"]
    assert main([*command, "--overwrite", "--encoding=utf-8"]) == 0
    assert [len(cells) for cells in days(old)] == [84, 84]
    assert days(tmp_path) == days(old)
    pd.testing.assert_frame_equal(answers(tmp_path), answers(old))


def test_the_same_command_leaves_an_old_folder_as_it_is(tmp_path):
    old = RELEASE / "worksheets"
    copy = shutil.copytree(old, tmp_path / "homework")
    assert main(["worksheets", str(RELEASE / "class.csv"), "--seed=birdie", f"--out={copy}"]) == 0
    files = [path.relative_to(old) for path in old.glob("*/*")]
    assert len(files) == 5
    assert [name for name in files if (copy / name).read_bytes() != (old / name).read_bytes()] == []
