"""The c45teach command and its options."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from c45teach import __version__
from c45teach._homework.console import print_warning
from c45teach._homework.mark_command import write_marks
from c45teach._homework.roster import Roster
from c45teach._homework.worksheets_command import write_worksheets
from c45teach._i18n import ENGLISH, languages, override_language
from c45teach._io.files import name_in_errors
from c45teach._io.read_table import read_cells
from c45teach._lessons import copy_lessons, open_lab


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

    lessons = add_command(
        "lessons", "copy the lessons to a folder and open the first in JupyterLab", "lessons"
    )
    lessons.add_argument(
        "folder",
        type=path,
        nargs="?",
        metavar="FOLDER",
        help="default: c45-lessons, or c45-lessons-zh with --language zh. Notebooks that are "
        "already there are never overwritten.",
    )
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


def main(arguments: Sequence[str] | None = None) -> int:
    """Carry out a command, and return its exit status."""
    args = make_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may not be able to show every path
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if args.command == "lessons":
            # Every edition has the same file names, so each has its own folder.
            default = Path(f"c45-lessons-{args.language}".removesuffix("-en"))
            first = copy_lessons(args.folder or default, args.language)
            return 0 if args.no_open else open_lab(first)
        with override_language(args.language):
            if args.command == "worksheets":
                write_worksheets(read_roster(args), args.seed, args.out, args.overwrite)
            else:
                roster = read_roster(args) if args.roster else None
                write_marks(args.submissions, args.seed, args.out, args.encoding, roster)
        return 0
    except KeyboardInterrupt:
        print_warning("c45teach: Stopped. No file is half written. Run it again to finish.")
        return 130
    except (OSError, ValueError) as error:
        print_warning(f"c45teach: {error}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
