"""Run the lessons, with their controls and exercises exported in a form that needs no kernel."""

import os
import subprocess
import tempfile
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from docs.website.edition import ROOT

SETUP = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from docs.website.exporting import export_from_now_on
export_from_now_on()
"""
Lessons = dict[Path, list[NotebookNode]]  # the cells of each, with their outputs


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def slideshow(cell: NotebookNode) -> dict[str, str]:
    return dict(cell.metadata.get("slideshow", {}))


def run_cells(cells: list[NotebookNode], folder: Path, name: Path) -> None:
    """Each cell gains its outputs, and `beside`: those of any expression that stands beside it."""
    besides = {}
    notebook = new_notebook(cells=[new_code_cell(SETUP)])
    for place, cell in enumerate(cells):
        notebook.cells.append(cell)
        if "beside" in slideshow(cell):
            besides[place] = new_code_cell(slideshow(cell)["beside"])
            notebook.cells.append(besides[place])
    client = NotebookClient(notebook, timeout=600, coalesce_streams=True, kernel_name="python3")
    try:
        client.execute(cwd=str(folder), stderr=subprocess.DEVNULL)
    except CellExecutionError as error:
        raise ValueError(f"{name}: {error}") from None
    for place, cell in enumerate(cells):
        cell.beside = besides[place].outputs if place in besides else []


def is_warning(output: NotebookNode) -> bool:
    return bool(output.get("name") == "stderr")


def shown_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if "notebook-only" not in tags(cell)]


def run_lesson(path: Path) -> list[NotebookNode]:
    name = path.relative_to(ROOT)
    cells = nbformat.read(path, as_version=4).cells
    with tempfile.TemporaryDirectory() as folder:  # some lessons save files
        run_cells(cells, Path(folder), name)
    for cell in cells:
        for output in filter(is_warning, cell.beside):  # which no notebook shows
            raise ValueError(f"{name}: a `beside` warns. {output.text}")
    print(f"Ran {name}", flush=True)
    return shown_cells(cells)


def run_lessons(paths: Collection[Path]) -> Lessons:
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        return dict(zip(sorted(paths), pool.map(run_lesson, sorted(paths)), strict=True))
