"""The c45teach command: its options, and how it copies and opens the lessons."""

import argparse
import errno
import io
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from c45teach import __version__
from c45teach._homework.files import Roster
from c45teach._homework.mark_command import write_marks
from c45teach._homework.worksheets_command import write_worksheets
from c45teach._i18n import ENGLISH, languages, override_language
from c45teach._io.files import name_in_errors
from c45teach._io.read_table import read_cells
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


def default_folder(language: str) -> Path:
    """A folder for this language alone, as every edition has the same file names."""
    return Path("c45-lessons" if language == ENGLISH else f"c45-lessons-{language}")


def title(notebook: Path) -> list[bytes]:
    """The line of a notebook's file that has its numbered title, if there is one."""
    return re.findall(rb'"# \d.*', notebook.read_bytes())[:1]


def holds_english_lessons(folder: Path) -> bool:
    """Whether some file in the folder has the name and the title of an English lesson."""
    for original in SHIPPED.glob("[0-9]*.ipynb"):
        copy = folder / original.name
        if copy.is_file() and title(copy) == title(original):
            return True
    return False


def copy_lessons(folder: Path, language: str = ENGLISH) -> Path:
    """Copy what is missing, say what was done, and return the first lesson."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    lessons = sorted(edition(language).glob("[0-9]*.ipynb"))
    if not lessons:
        raise ValueError(f"The lessons have not been translated into {language!r}.")
    if language != ENGLISH and holds_english_lessons(folder):
        raise ValueError(
            f"{folder} holds the English lessons, which have the same file names. Nothing was "
            f"copied. Name another folder, such as {default_folder(language)}."
        )
    folder.mkdir(parents=True, exist_ok=True)
    kept = sum(os.path.lexists(folder / lesson.name) for lesson in lessons)
    for original in [*lessons, edition(language) / "glossary.md", *LINKED]:
        copy = folder / original.name
        content = MANUAL_LINK.sub(rb"\1", OTHER_FOLDER.sub(b"", original.read_bytes()))
        if not os.path.lexists(copy):
            write_whole(copy, content)
        elif not copy.is_file() or copy.read_bytes() != content:
            print(f"Left {copy.name} alone: yours differs. Rename it to get a fresh copy.")
    report = f"Copied {len(lessons) - kept} of {len(lessons)} lessons to {folder.absolute()}"
    if kept:
        report += f"; {kept} were already there"
    print(f"{report}.", flush=True)
    return folder / lessons[0].name


def open_lab(notebook: Path) -> int:
    """Run JupyterLab on the notebook until it stops, and return its exit status."""
    command = [sys.executable, "-m", "jupyterlab", notebook.name]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        command.append("--allow-root")
    config_path = str(LAB_CONFIG)
    users_path = os.environ.get("JUPYTER_CONFIG_PATH")
    if users_path:
        config_path = users_path + os.pathsep + config_path
    environment = os.environ | {"JUPYTER_CONFIG_PATH": config_path}
    lab = subprocess.Popen(command, cwd=notebook.parent, env=environment)
    while True:
        with suppress(KeyboardInterrupt):  # JupyterLab gets the same Ctrl-C, and asks what to do
            return lab.wait()


RESUME = "Run the same command again to finish."
REMEDIES = {
    errno.ENOSPC: "The disk is full, so make some room.",
    errno.EACCES: "If another program has that file open, close it.",
}


def path(text: str) -> Path:
    return Path(text).expanduser()


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="c45teach", description="Learn and teach C4.5.")
    parser.add_argument("--version", action="version", version=f"c45teach {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add_command(name: str, about: str, written: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        about = f"of the {written}; default: %(default)s"
        command.add_argument("--language", choices=languages(), default=ENGLISH, help=about)
        return command

    about = "copy the lessons to a folder and open the first in JupyterLab"
    lessons = add_command("lessons", about, "lessons")
    about = (
        "default: c45-lessons, or c45-lessons-zh with --language zh. Notebooks that are already "
        "there are never overwritten."
    )
    lessons.add_argument("folder", type=path, nargs="?", metavar="FOLDER", help=about)
    lessons.add_argument("--no-open", action="store_true", help="only copy")

    about = "write a different worksheet, with its key, for each student"
    sheets = add_command("worksheets", about, "new sheets and keys")
    option = sheets.add_argument
    option("roster", type=path, metavar="ROSTER", help="the class list")
    option("--overwrite", action="store_true", help="start again; old files go to a backup")

    marks = add_command("mark", "mark the worksheets that were handed in", "feedback and report")
    option = marks.add_argument
    option("submissions", type=path, metavar="SUBMISSIONS", help="a folder, a zip or one table")
    option("--roster", type=path, help="your platform's class list, to write import.csv for it")

    for option in (sheets.add_argument, marks.add_argument):
        option("--seed", required=True, metavar="WORD", help="decides the tables; keep it secret")
        option("--out", required=True, type=path, metavar="FOLDER", help="the worksheets' folder")
        option("--encoding", help="of the files that are not in UTF-8, such as cp1252 or gbk")
        option("--id-column", metavar="HEADING", help="the roster's column of identifiers")
        option(
            "--name-column", metavar="HEADING", action="append", help="of names; may be repeated"
        )
        option("--sheet", help="the roster's sheet, if it is a workbook with several")
    return parser


def read_roster(args: argparse.Namespace) -> Roster:
    with name_in_errors(args.roster):
        encoding = args.encoding
        if args.command == "mark" and not read_cells(args.roster, sheet=args.sheet).guess:
            encoding = None  # it was given for the submissions
        table = read_cells(args.roster, encoding=encoding, sheet=args.sheet)
        if table.separator == " ":  # a list of one column, whose cells hold spaces
            table = read_cells(args.roster, encoding=encoding, separator=",")
        return Roster(table, args.id_column, args.name_column)


def run(args: argparse.Namespace) -> int:
    """Carry out a command, and return its exit status."""
    if args.command == "lessons":
        first = copy_lessons(args.folder or default_folder(args.language), args.language)
        return 0 if args.no_open else open_lab(first)
    with override_language(args.language):
        if args.command == "worksheets":
            write_worksheets(read_roster(args), args.seed, args.out, args.overwrite)
        else:
            roster = read_roster(args) if args.roster else None
            write_marks(args.submissions, args.seed, args.out, args.encoding, roster)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    args = make_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may not be able to show every path
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return run(args)
    except KeyboardInterrupt:
        print(f"c45teach: Stopped. No file is half written. {RESUME}", file=sys.stderr)
        return 130
    except (OSError, ValueError) as error:
        message = f"c45teach: {error}"
        remedy = REMEDIES.get(getattr(error, "errno", 0))
        if remedy:
            message += f". {remedy} {RESUME}"
        print(message, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
