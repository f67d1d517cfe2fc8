"""Run the lessons, with their controls and exercises exported in a form that needs no kernel."""

import os
import subprocess
import tempfile
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from c45teach._for_website import WORDINGS, Feedback, control_of, live_control_class
from docs.website.edition import ROOT

if TYPE_CHECKING:
    from c45teach._for_website import LiveControl

EXPORTED = "application/vnd.c45teach+json"
SETUP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from docs.website.running import export_from_now_on
export_from_now_on()
"""
Lessons = dict[Path, list[NotebookNode]]  # the cells of each, with their outputs


def export_from_now_on() -> None:
    """Called in the lesson's kernel."""
    from IPython import get_ipython
    from IPython.display import display

    from docs.website.controls import control_form
    from docs.website.exercises import exercise_form, has_brief_solution, solution_parts
    from docs.website.markup import display_for_site
    from docs.website.wordings import IN_EXERCISES

    def control(shown: "LiveControl") -> None:
        display({EXPORTED: {"form": control_form(control_of(shown))}}, raw=True)

    def exercise(shown: Feedback) -> None:
        exported = {
            "form": exercise_form(shown),
            "solution": solution_parts(shown),
            "brief": has_brief_solution(shown),
        }
        display({EXPORTED: exported}, raw=True)

    WORDINGS.update(IN_EXERCISES)
    display_for_site(get_ipython())
    formatter = get_ipython().display_formatter.ipython_display_formatter
    formatter.for_type(live_control_class(), control)
    formatter.for_type(Feedback, exercise)


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def slideshow(cell: NotebookNode) -> dict[str, str]:
    return cell.metadata.get("slideshow", {})


def run_lesson(path: Path) -> list[NotebookNode]:
    """A cell with something to stand beside it gains `beside`: the outputs of that expression."""
    notebook = nbformat.read(path, as_version=4)
    cells = notebook.cells
    besides = {}
    notebook.cells = [new_code_cell(SETUP)]
    for place, cell in enumerate(cells):
        notebook.cells.append(cell)
        if "beside" in slideshow(cell):
            besides[place] = new_code_cell(slideshow(cell)["beside"])
            notebook.cells.append(besides[place])
    with tempfile.TemporaryDirectory() as folder:  # some lessons save files
        client = NotebookClient(notebook, timeout=600, coalesce_streams=True, kernel_name="python3")
        try:
            client.execute(cwd=folder, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise ValueError(f"{path.relative_to(ROOT)}: {error}") from None
    for place, cell in enumerate(cells):
        cell.beside = besides[place].outputs if place in besides else []
        for output in cell.beside:
            if output.get("name") == "stderr":  # no notebook shows it, so nobody has seen it
                raise ValueError(f"{path.relative_to(ROOT)}: a `beside` warns. {output.text}")
    print(f"Ran {path.relative_to(ROOT)}", flush=True)
    return [cell for cell in cells if "notebook-only" not in tags(cell)]


def run_lessons(paths: Collection[Path]) -> Lessons:
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        return dict(zip(sorted(paths), pool.map(run_lesson, sorted(paths)), strict=True))
