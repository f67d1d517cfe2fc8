"""The command that writes a lecture, from a table or from a notebook."""

import argparse
import sys
import tempfile
import warnings
from pathlib import Path

import nbformat

from c45teach import set_language
from docs.website.lecture.building import built_from
from docs.website.lecture.folder import NOTEBOOK, check_unchanged, write_files
from docs.website.lecture.template import notebook_for, table_files
from docs.website.package import ENGLISH, WORDINGS, languages
from docs.website.solver.browser.problem import RULE_SETS
from docs.website.wordings import IN_A_LECTURE


def from_table(table: Path, target: str, rules: str, language: str, folder: Path) -> None:
    """The folder is touched only once the whole lecture is ready."""
    set_language(language)
    WORDINGS.update(IN_A_LECTURE)
    with warnings.catch_warnings(action="ignore"):  # the notebook gives them again
        notebook = notebook_for(table, target, rules, language)
    sources = table_files(table) | {NOTEBOOK: f"{nbformat.writes(notebook)}\n".encode()}
    check_unchanged(folder, sources)
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in sources.items():
            Path(scratch, name).write_bytes(content)
        built = built_from(Path(scratch, NOTEBOOK))
    write_files(folder, built | sources)


def from_notebook(notebook: Path) -> None:
    write_files(notebook.parent, built_from(notebook))


def path(name: str) -> Path:
    return Path(name).expanduser()


def new_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m docs.website lecture",
        description="Write slides, a sheet with its key and solution, and a Moodle quiz.",
    )
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--table", type=path, help="a CSV, Excel or ARFF file of examples")
    source.add_argument("--notebook", type=path, help="build from this notebook, into its folder")
    options = parser.add_argument_group("with --table")
    options.add_argument("--target", help="the name of the column to predict")
    options.add_argument("--rules", choices=RULE_SETS, help="default: textbook")
    options.add_argument("--language", choices=languages(), help=f"default: {ENGLISH}")
    options.add_argument("--folder", type=path, help="default: lecture")
    return parser


def main(arguments: list[str]) -> None:
    parser = new_parser()
    given = parser.parse_args(arguments)
    if given.table and given.target is None:
        parser.error("name the column to predict, as in --target Renews")
    if given.notebook and (given.target or given.rules or given.language or given.folder):
        parser.error("--notebook takes no other option: the notebook's own code sets the rest")
    try:
        if given.notebook:
            from_notebook(given.notebook)
        else:
            rules = given.rules or "textbook"
            language = given.language or ENGLISH
            from_table(given.table, given.target, rules, language, given.folder or Path("lecture"))
    except (OSError, ValueError) as error:
        sys.exit(f"The lecture was not written. {error}")
