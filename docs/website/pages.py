"""Lay out one edition's lessons and manual for Sphinx, and have it write the pages."""

import ast
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from docs.website.edition import LINK, ROOT, Edition
from docs.website.exporting import EXPORTED
from docs.website.home import home_page
from docs.website.markup import ANSWER, filled, output_html
from docs.website.package import _
from docs.website.running import Lessons, tags
from docs.website.solver.page import SOLVER, solver_page, with_code_boxes

FOLDED = "jp-MarkdownHeadingCollapsed"  # in the metadata of a cell that JupyterLab opens folded


def is_guess(cell: NotebookNode) -> bool:
    """Whether it is folded, or is headed as a guess. JupyterLab saves an opened one as open."""
    heading = re.match("#+ " + _("Guess:"), cell.source)
    return bool(heading or cell.metadata.get(FOLDED))


def folded(summary: str, parts: list[str]) -> str:
    return filled("folded.html", summary=summary, parts=parts) if parts else ""


def page_cell(cell: NotebookNode, name: str) -> NotebookNode:
    source, shown = cell.source, []
    for output in cell.outputs:
        if exported := output.get("data", {}).get(EXPORTED):
            shown += [folded(_("What you need for it"), [*map(output_html, cell.beside)])]
            shown += [exported["form"].replace("{notebook}", Path(name).name)]
            shown += [folded(_("Worked solution"), exported.get("solution", []))]
        else:
            shown += [output_html(output)]
    if any("solution" in output.get("data", {}).get(EXPORTED, {}) for output in cell.outputs):
        asks = ast.parse(source).body[-1].lineno  # the form stands in for that statement
        source = "\n".join(source.splitlines()[: asks - 1]).rstrip()
    outputs = [new_output("display_data", {"text/html": "".join(shown)})] if shown else []
    hidden = {"tags": ["remove-input"] * (not source)}  # myst-nb drops a cell with no source
    on_page: NotebookNode = new_code_cell(source or cell.source, outputs=outputs, metadata=hidden)
    return on_page


def with_code_folded(cell: NotebookNode) -> list[NotebookNode]:
    """A cell's code under a line that opens it, and then its outputs."""
    summary = _("Show the code")
    return [
        new_markdown_cell(f'<details class="c45-code"><summary>{summary}</summary>'),
        new_code_cell(cell.source),
        new_markdown_cell("</details>"),
        new_code_cell(cell.source, outputs=cell.outputs, metadata={"tags": ["remove-input"]}),
    ]


def page_cells(edition: Edition, name: str, cell: NotebookNode) -> list[NotebookNode]:
    """What stands on the page for one cell of a lesson."""
    if cell.cell_type == "code":
        shown = page_cell(cell, name)
        if "hide-input" in tags(cell) and "remove-input" not in tags(shown):
            return with_code_folded(shown)
        return [shown]
    if cell.cell_type != "markdown":
        return []
    prose = new_markdown_cell(edition.relinked(cell.source, name))
    if is_guess(cell):
        summary = _("Show the answer")
        return [prose, new_markdown_cell(f"{ANSWER}<summary>{summary}</summary>")]
    return [prose]


def lesson_page(edition: Edition, name: str, cells: list[NotebookNode]) -> str:
    notebook = new_notebook(metadata={"language_info": {"name": "python"}})
    for cell in with_code_boxes(cells, edition):
        notebook.cells += page_cells(edition, name, cell)
    note = _(
        "The code on this page has been run for you. To change it, [use the notebook]({to}).",
        to="../README.md",
    )
    notebook.cells.insert(1, new_markdown_cell(f"```{{note}}\n:class: c45-about-code\n{note}\n```"))
    return str(nbformat.writes(notebook))


def lay_out(edition: Edition, lessons: Lessons, folder: Path) -> None:
    texts = {"index.md": home_page(edition, lessons)}
    for name in edition.lessons:
        texts[name] = lesson_page(edition, name, lessons[edition.source(name)])
    for name in edition.manual:
        texts[name] = edition.relinked(edition.source(name).read_text(encoding="utf-8"), name)
    texts[SOLVER] = solver_page(edition)
    for name, text in texts.items():
        links = [link[2] for link in LINK.finditer(text)] + re.findall(r'<img src="(.*?)"', text)
        for file in {((ROOT / name).parent / link).resolve() for link in links if len(link) < 200}:
            if file.is_file() and (linked := file.relative_to(ROOT).as_posix()) not in texts:
                (folder / linked).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / linked)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def write_pages(edition: Edition, lessons: Lessons, site: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "build")
        lay_out(edition, lessons, source)
        (source / "conf.py").write_text(
            f"from docs.website.conf import *\nglobals().update(settings({edition.language!r}))\n"
        )
        # Sphinx keeps its language in global state, so each edition gets a process of its own.
        command = [sys.executable, "-m", "sphinx", "-M", "html", str(source), str(built), "-q"]
        if subprocess.run(command, cwd=ROOT, check=False).returncode:
            raise ValueError("Sphinx stopped, for the reason above.")
        shutil.copytree(built / "html", site, dirs_exist_ok=True)
        # Sphinx renames a file that is linked to, but a slide links to it by its own path.
        pages = shutil.ignore_patterns("*.md", "*.ipynb", "conf.py", "__pycache__")
        shutil.copytree(source, site, ignore=pages, dirs_exist_ok=True)
    for name in edition.lessons:
        shutil.copyfile(edition.source(name), site / name)
