"""Run the lessons and save their outputs: `python -m tools.resave [NOTEBOOK ...]`.

Each edition in another language is made again from the English and its catalogue.
"""

import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

import c45teach as c45
from c45teach._i18n import override_language
from tools import editions
from tools.editions import NOTEBOOKS, ROOT

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def executed(notebook: NotebookNode) -> NotebookNode:
    """Run it in a fresh kernel and an empty folder, keeping nothing that differs between runs."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=120, record_timing=False, coalesce_streams=True)
        client.execute(cwd=folder)
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        if "outputs" in cell:  # a widget needs its kernel, and its still picture is kept
            cell.outputs = [o for o in cell.outputs if WIDGET_VIEW not in o.get("data", {})]
    return notebook


def write(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def save(notebook: NotebookNode, path: Path) -> None:
    start = time.perf_counter()
    write(path, nbformat.writes(executed(notebook)) + "\n")
    print(f"{time.perf_counter() - start:4.1f} s  {path.parent.name}/{path.name}")


def save_readme_picture(language: str, path: Path) -> None:
    golf = c45.datasets.golf(categorical=True, with_day=True)
    with override_language(language):
        pictures = [
            c45.plot_split(golf[name], golf["PlayGolf"], measure=c45.information_gain)
            for name in ["Wind", "Outlook", "Day"]
        ]
        write(path, c45.side_by_side(*pictures).to_svg() + "\n")


def save_edition(language: str, lessons: list[Path]) -> None:
    path = editions.catalogue_path(language)
    write(path, editions.in_step(editions.read_catalogue(language)))
    catalogue = editions.read_catalogue(language)
    translate = editions.translator(catalogue)
    for source in editions.PAGES:
        write(editions.edition_path(source, language), editions.page(source, translate, language))
    for source in lessons:
        notebook = editions.notebook(source, translate, language)
        save(notebook, editions.edition_path(source, language))
    if left := sum(entry.fuzzy or not entry.string for entry in catalogue if entry.id):
        print(f"Entries that are empty or fuzzy in {path}: {left}. They stay in English.")


if __name__ == "__main__":
    named = [Path(name).resolve() for name in sys.argv[1:]] or NOTEBOOKS
    if made := [path for path in named if path.parent.name in editions.languages()]:
        sys.exit(f"{made[0]} is made from the English. Edit lessons.po, and name the English file.")
    for path in named:
        save(nbformat.read(path, as_version=4), path)
    for language in editions.languages():
        save_edition(language, [path for path in named if path in NOTEBOOKS])
    if named == NOTEBOOKS:
        picture = ROOT / "docs/areas.svg"
        save_readme_picture("en", picture)
        for language in editions.languages():
            save_readme_picture(language, editions.edition_path(picture, language))
