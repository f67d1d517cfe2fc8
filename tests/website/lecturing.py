"""Run the lecture command as a teacher does. The four tables are made up."""

import subprocess
import sys
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

from tests.website.visiting import ROOT

TABLES = Path(__file__).with_name("tables")
OPTIONS = {
    "picnic": ["--target", "Picnic"],  # categories only
    "gym": ["--target", "Renews"],  # an ID, and numbers with a gap
    "clinic": ["--target", "Where the patient is sent"],  # three classes, and long names
    "deliveries": ["--target", "准时", "--language", "zh"],
}


def lecture(*arguments):
    command = [sys.executable, "-m", "docs.website", "lecture", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def built(folder, table, *options):
    run = lecture("--table", table, "--folder", folder, *options)
    assert (run.returncode, run.stderr) == (0, ""), run.stderr
    return folder


def built_from_text(tmp_path, text, *options):
    """The last column is y."""
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    return built(tmp_path / "out", tmp_path / "mine.csv", "--target", "y", *options)


def soup(path):
    page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
    for unseen in page.select("script, style"):
        unseen.decompose()
    return page


def text_of(part):
    return " ".join(part.get_text(" ").split())


def slides(path):
    """The words of each slide, notes included, by title."""
    return {text_of(slide.h2): text_of(slide) for slide in soup(path).select("section")}


def tasks(path):
    """The words of each numbered part of a sheet or a key."""
    return [text_of(task) for task in soup(path).select(".task")]


def edit(path, old, new):
    notebook = nbformat.read(path, as_version=4)
    (cell,) = [cell for cell in notebook.cells if old in cell.source]
    cell.source = cell.source.replace(old, new)
    nbformat.write(notebook, path)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}
