"""The command line, and the shape of the package."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import c45teach as c45
from c45teach.__main__ import main
from tools.editions import LESSONS

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_lessons_are_copied_and_a_changed_one_is_left_alone(tmp_path, capsys):
    folder = tmp_path / "my 课程"
    assert main(["lessons", str(folder), "--no-open"]) == 0
    shipped = [*LESSONS, LESSONS[0].with_name("glossary.md")]
    names = [*(path.name for path in shipped), "plain.py", "solver.md"]
    assert [path.name for path in sorted(folder.iterdir())] == names
    for original in shipped:
        copy = (folder / original.name).read_text(encoding="utf-8")
        text = original.read_text(encoding="utf-8")
        assert copy == re.sub(r"\]\(\.\./(docs|c45teach)/", "](", text)
        assert "docs/" not in copy
    (folder / LESSONS[0].name).write_text("my work")
    (folder / LESSONS[1].name).unlink()
    capsys.readouterr()
    assert main(["lessons", str(folder), "--no-open"]) == 0
    assert (folder / LESSONS[0].name).read_text() == "my work"
    assert re.match(f"Left {LESSONS[0].name} alone.*\nCopied 1 of 14", capsys.readouterr().out)


def test_notes_in_the_glossary_are_kept(tmp_path):
    (tmp_path / "glossary.md").write_text("my words")
    assert main(["lessons", str(tmp_path), "--no-open"]) == 0
    assert (tmp_path / "glossary.md").read_text() == "my words"


def test_a_file_is_not_a_folder(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["lessons", str(tmp_path / "file")]) == 1
    assert "is a file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flag", "words"), [("--help", "worksheets"), ("--version", c45.__version__)]
)
def test_help_and_version(flag, words):
    assert words in subprocess.check_output([sys.executable, "-m", "c45teach", flag], text=True)


def test_the_students_command_installs_no_test_tools():
    command = re.search(r"^python3 .* c45teach lessons$", read("README.md"), re.M)[0]
    for_a_lecture = "--group site -m docs.website lecture"
    assert "--group" not in command + read("docs/teaching.md").replace(for_a_lecture, "")
    assert PYPROJECT["tool"]["uv"]["default-groups"] == []


def test_each_dependency_has_a_recorded_version_and_no_host():
    recorded = PYPROJECT["tool"]["uv"]["constraint-dependencies"]
    assert [line for line in recorded if not re.fullmatch(r"[\w-]+==[\w.]+( ;[^:]*)?", line)] == []
    wanted = PYPROJECT["project"]["dependencies"] + PYPROJECT["dependency-groups"]["dev"]
    assert {re.split("[<>=]", line)[0] for line in wanted} <= {r.split("==")[0] for r in recorded}


@pytest.mark.parametrize("name", ["python", "pandas", "numpy", "scikit-learn", "matplotlib-base"])
def test_conda_holds_a_version_in_the_form_that_binder_reads(name):
    assert re.search(rf"^  - {name}=\d+\.\d+$", read("environment.yml"), re.M)
