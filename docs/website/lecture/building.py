"""Run a notebook, and make its deck, its quiz and any papers."""

import re
import sys
import tempfile
from itertools import compress
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from c45teach import set_language
from docs.website.assets import embedded, write_assets
from docs.website.cell_parts import exports
from docs.website.lecture.folder import Files
from docs.website.markup import filled
from docs.website.package import _, current_language
from docs.website.quiz.moodle import QuizQuestion, moodle_xml
from docs.website.quiz.notebooks import quiz_of
from docs.website.running import is_warning, run_cells, shown_cells, slideshow
from docs.website.slides import slides_of

OPENING = "from docs.website.lecture import in_kernel as _lecture; _lecture.begin()"
ENDING = "_lecture.end(globals(), {conditions!r})"


def read_cells(path: Path) -> list[NotebookNode]:
    if not path.is_file():
        raise FileNotFoundError(f"There is no notebook at {path.absolute()}.")
    text = path.read_text(encoding="utf-8", errors="replace")
    try:
        return list(nbformat.reads(text, as_version=4).cells)
    except (AttributeError, ValueError, nbformat.ValidationError) as error:
        raise ValueError(f"{path} cannot be read as a notebook. {error}") from None


def conditions(cell: NotebookNode) -> list[str]:
    """Python expressions in the notebook's variables. The cell is shown only if all are true."""
    return list(cell.metadata.get("only_if", []))


def start_slides_at_headings(cells: list[NotebookNode]) -> None:
    """A cell that opens with # or ## starts a slide, unless its Slide Type says otherwise."""
    for cell in cells:
        is_heading = cell.cell_type == "markdown" and re.match("##? ", cell.source)
        if is_heading and not slideshow(cell).get("slide_type"):
            cell.metadata.slideshow = slideshow(cell) | {"slide_type": "slide"}


def move_warnings_to_the_terminal(cells: list[NotebookNode]) -> None:
    lines = []
    for cell in cells:
        for outputs in (cell.get("outputs", []), cell.beside):
            for warning in [*filter(is_warning, outputs)]:
                lines += warning.text.splitlines()
                outputs.remove(warning)
    for line in dict.fromkeys(lines):
        print(line, file=sys.stderr)


def deck(cells: list[NotebookNode], notebook: Path) -> str:
    """One file, which holds its own scripts, styles and font."""
    slides = slides_of(cells, notebook.name)
    if not slides:
        raise ValueError(f"{notebook} has nothing to show on a slide.")
    with tempfile.TemporaryDirectory() as scratch:
        write_assets(Path(scratch))
        return filled(
            "slides.html",
            slides=slides,
            header="c45teach",
            kind="c45-lecture",
            address_of=lambda name: embedded(Path(scratch, name)),
            language=current_language(),
            links={_("Print"): "?print-pdf"},
        )


def built_from(notebook: Path) -> Files:
    """Each file is named after the notebook, so that several lectures can share a folder."""
    cells = read_cells(notebook)
    ending = new_code_cell(ENDING.format(conditions=[*map(conditions, cells)]))
    print(f"Running {notebook.name}...", flush=True)
    run_cells([new_code_cell(OPENING), *cells, ending], notebook.parent, Path(notebook.name))
    move_warnings_to_the_terminal([*cells, ending])
    (exported,) = exports(ending)
    set_language(exported["language"])
    start_slides_at_headings(cells)
    cells = shown_cells([*compress(cells, exported["holds"])])

    pages = {"slides": deck(cells, notebook)} | exported["papers"]
    files = {f"{notebook.stem}.{name}.html": html.encode() for name, html in pages.items()}
    questions = [*(QuizQuestion(*fields) for fields in exported["quiz"]), *quiz_of(cells)]
    if questions:
        files[f"{notebook.stem}.quiz.xml"] = moodle_xml(questions)
    return files
