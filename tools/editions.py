"""Make the course in another language from the English and `notebooks/LANGUAGE/lessons.po`.

Each function that rewrites takes `translate(text, context=None)`. Given one that only takes note,
the same functions list the catalogue's entries.
"""

import copy
import io
import os
import re
from functools import cache
from pathlib import Path
from typing import Protocol

import nbformat
from babel.messages import Catalog, pofile
from nbformat import NotebookNode

import c45teach as c45

ROOT = Path(__file__).resolve().parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
TEMPLATE = ROOT / "docs/website/lecture/template.ipynb"  # of a teacher's own lecture
NOTEBOOKS = [*LESSONS, TEMPLATE]
PAGES = [ROOT / "notebooks/glossary.md", ROOT / "docs/teaching.md"]

PARAGRAPH = re.compile(r"(?ms)^```.*?^```|^[^\n]+(?:\n[^\n]+)*")
FORMULA = re.compile(r"(?s)\$\$.*?\$\$|\$[^$\n]+\$")
FORMULA_WORDS = re.compile(r"\\text\{.*?\}")
LINK = re.compile(r"(?<=\]\()[^)]+")
BLANK = re.compile(r"\{[^{}]*\}")
WORD = re.compile("[A-Za-z]{2}")
COMMENT_OR_STRING = re.compile(
    r"""(?sx) \#\ (?P<comment>[^\n]+)
    | (?P<before>c45\.check\(|:\n\ +|\bf)? (?P<quote>"{3}|"|') (?P<string>.*?) (?<!\\)(?P=quote)"""
)


class Translate(Protocol):
    def __call__(self, text: str, context: str | None = None) -> str: ...


def languages() -> list[str]:
    return sorted(path.parent.name for path in ROOT.glob("notebooks/*/lessons.po"))


def catalogue_path(language: str) -> Path:
    return ROOT / "notebooks" / language / "lessons.po"


def edition_path(source: Path, language: str) -> Path:
    return source.parent / language / source.name


@cache
def data_words() -> set[str]:
    """The names and values in the lessons' tables, which are the same in every edition."""
    tables = [c45.datasets.golf(categorical=True, with_day=True), c45.datasets.commute()]
    tables += [c45.datasets.penguins(), c45.datasets.votes()]
    return {str(word) for table in tables for name in table for word in [name, *table[name]]}


def prose(text: str, translate: Translate, by_row: bool = False) -> str:
    def paragraph(match: re.Match[str]) -> str:
        source = match[0]
        if source.startswith("```"):
            return source
        if by_row and source.startswith("|"):
            return "\n".join(prose(row, translate) for row in source.split("\n"))
        has_words = WORD.search(FORMULA.sub("", source)) or FORMULA_WORDS.search(source)
        return translate(source) if has_words else source

    return PARAGRAPH.sub(paragraph, text)


def code(source: str, translate: Translate, lesson: str) -> str:
    """A string has one translation in a lesson, because it may also be a key there."""

    def string(text: str, is_f_string: bool) -> str:
        if text not in data_words() and WORD.search(BLANK.sub("", text)):
            text = translate(text, lesson)
        if is_f_string:
            return BLANK.sub(lambda blank: code(blank[0], translate, lesson), text)
        return text

    def piece(match: re.Match[str]) -> str:
        before, quote = match["before"] or "", match["quote"]
        if before == "c45.check(" or match[0].startswith("# noqa"):
            return match[0]
        if match["comment"]:
            return "# " + translate(match["comment"])
        if before.startswith(":") and quote == '"""':  # a docstring
            return before + quote + translate(match["string"]) + quote
        return before + quote + string(match["string"], before == "f") + quote

    return COMMENT_OR_STRING.sub(piece, source)


def notebook(source: Path, translate: Translate, language: str) -> NotebookNode:
    """The lesson at `source`, translated and not yet run."""
    lesson: NotebookNode = nbformat.read(source, as_version=4)
    for cell in lesson.cells:
        slide = cell.metadata.get("slideshow", {})
        if "title" in slide:
            slide["title"] = translate(slide["title"])
        if cell.cell_type == "markdown":
            cell.source = prose(cell.source, translate)
            cell.source = cell.source.replace("](../", "](../../")  # one folder deeper
        else:
            cell.source = code(cell.source, translate, source.stem)
        if "notes" in slide:
            slide["notes"] = translate(slide["notes"])
        if "beside" in slide:
            slide["beside"] = code(slide["beside"], translate, source.stem)
    first = next(cell for cell in lesson.cells if cell.cell_type == "code")
    end = [*re.finditer(r"(?m)^(import|from) .*", first.source)][-1].end()
    first.source = f'{first.source[:end]}\n\nc45.set_language("{language}")' + re.sub(
        r"^\n\n(?!\n)", "\n", first.source[end:]
    )
    return lesson


def page(source: Path, translate: Translate, language: str) -> str:
    """The Markdown page at `source`, translated, with links and commands that suit its edition."""

    def moved(link: re.Match[str]) -> str:
        name, mark, section = link[0].partition("#")
        if ":" in name or not name:
            return link[0]
        target = (source.parent / name).resolve()
        if target in [*LESSONS, *PAGES]:
            target = edition_path(target, language)
        return Path(os.path.relpath(target, source.parent / language)).as_posix() + mark + section

    text = prose(source.read_text(encoding="utf-8"), translate, by_row=True)
    text = text.replace("c45teach lessons", f"c45teach lessons --language {language}")
    text = text.replace("c45-lessons/", f"c45-lessons-{language}/")
    return LINK.sub(moved, text)


def english() -> Catalog:
    """A catalogue of all that there is to translate, in reading order."""
    template = Catalog()
    for source in [*NOTEBOOKS, *PAGES]:

        def note(text: str, context: str | None = None, name: str = source.name) -> str:
            template.add(text, context=context, locations=[(name, 0)])
            return text

        (page if source in PAGES else notebook)(source, note, "en")
    return template


def read_catalogue(language: str) -> Catalog:
    with catalogue_path(language).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def in_step(catalogue: Catalog) -> str:
    """As a file, with today's English. Reworded English keeps its translation, marked fuzzy."""
    catalogue = copy.deepcopy(catalogue)
    catalogue.update(english(), update_creation_date=False)
    for message in catalogue:  # Babel takes "25% chance" for a format
        message.flags &= {"fuzzy"}
    pofile.write_po(file := io.BytesIO(), catalogue, width=0, ignore_obsolete=True)
    return file.getvalue().decode().rstrip() + "\n"


def translator(catalogue: Catalog) -> Translate:
    """What has no translation, or a fuzzy one, stays in English."""

    def translate(text: str, context: str | None = None) -> str:
        message = catalogue.get(text, context)
        return str(message.string) if message and message.string and not message.fuzzy else text

    return translate
