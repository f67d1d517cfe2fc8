"""Copy the lessons to a folder, and open them in JupyterLab."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from c45teach._i18n import ENGLISH
from c45teach._render.saving import write_whole

PACKAGE = Path(__file__).parent
SHIPPED = PACKAGE / "notebooks"
if not SHIPPED.is_dir():  # in a checkout they are beside the package
    SHIPPED = PACKAGE.parent / "notebooks"
# JupyterLab's defaults for the lessons: wrap long lines of code, and lay out every cell at once,
# so that a control does not move under the mouse.
LAB_CONFIG = PACKAGE / "_lab"
# A copy of the lessons has these beside it, as they link to them. It has no other page of the
# manual, so it keeps only the words of a link to one.
LINKED = [PACKAGE / "plain.py", SHIPPED.parent / "docs/solver.md"]
OTHER_FOLDER = re.compile(rb"(?<=\]\()(\.\./)+\w+/")
MANUAL_LINK = re.compile(rb"\[([^][]*)\]\((?!glossary|solver)[./\w-]+\.md[^)]*\)")


def edition(language: str) -> Path:
    """The folder of the lessons in this language."""
    return SHIPPED if language == ENGLISH else SHIPPED / language


def copy_lessons(folder: Path, language: str = ENGLISH) -> Path:
    """Copy what is missing, say what was done, and return the first lesson."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    lessons = sorted(edition(language).glob("[0-9]*.ipynb"))
    if not lessons:
        raise ValueError(f"The lessons have not been translated into {language!r}.")
    folder.mkdir(parents=True, exist_ok=True)
    n_new = sum(not os.path.lexists(folder / lesson.name) for lesson in lessons)
    for original in [*lessons, edition(language) / "glossary.md", *LINKED]:
        copy = folder / original.name
        content = MANUAL_LINK.sub(rb"\1", OTHER_FOLDER.sub(b"", original.read_bytes()))
        if not os.path.lexists(copy):
            write_whole(copy, content)
        elif not copy.is_file() or copy.read_bytes() != content:
            print(f"Left {copy.name} alone: yours differs. Rename it to get a fresh copy.")
    print(f"Copied {n_new} of {len(lessons)} lessons to {folder.absolute()}.", flush=True)
    return folder / lessons[0].name


def open_lab(notebook: Path) -> int:
    """Run JupyterLab on the notebook until it stops, and return its exit status."""
    # A container's user is root. For anyone else the flag does nothing.
    command = [sys.executable, "-m", "jupyterlab", notebook.name, "--allow-root"]
    config_paths = filter(None, [os.getenv("JUPYTER_CONFIG_PATH"), str(LAB_CONFIG)])
    environment = os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(config_paths)}
    lab = subprocess.Popen(command, cwd=notebook.parent, env=environment)
    while True:
        with suppress(KeyboardInterrupt):  # JupyterLab gets the same Ctrl-C, and asks what to do
            return lab.wait()
