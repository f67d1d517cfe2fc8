"""A lesson as a reveal.js page. slides.js then fits each slide to the screen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import dropwhile
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from docs.website.edition import Edition, part_of
from docs.website.exporting import EXPORTED
from docs.website.markup import filled, mathml, output_html
from docs.website.package import _
from docs.website.running import Lessons, slideshow, tags

MARKDOWN = MarkdownIt().enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=lambda latex, how: mathml(latex, how["display_mode"]))


@dataclass
class Part:
    html: str
    kind: str  # "heading", "prose", "output", "beside", "form", "answer" or "solution"
    press: int = 0  # how many presses bring it on


@dataclass
class Slide:
    title: str = ""  # as HTML
    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    solution: list[str] = field(default_factory=list)
    brief: bool = False  # whether the solution is short enough for the exercise's own slide


def prose_parts(markdown: str) -> Iterator[Part]:
    block = []
    for token in MARKDOWN.parse(re.sub(r"(\]\([^):]*)\.(md|ipynb)\b", r"\1.html", markdown)):
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            html = MARKDOWN.renderer.render(block, MARKDOWN.options, {}).strip()
            heading = re.fullmatch(r"<h\d>(.*)</h\d>", html)
            yield Part(heading[1], "heading") if heading else Part(html, "prose")
            block = []


def code_parts(cell: NotebookNode, notebook: str) -> Iterator[Part]:
    if "show-code" in tags(cell):
        code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True, style="xcode"))
        yield Part(code, "code")
    for output in cell.outputs:
        if exported := output.get("data", {}).get(EXPORTED):
            yield Part(exported["form"].replace("{notebook}", notebook), "form")
        else:
            yield Part(output_html(output), "output")


def slides_of(edition: Edition, name: str, cells: list[NotebookNode]) -> list[Slide]:
    """A second exercise on a slide starts a new one, and an exercise's solution follows it."""
    slides = [Slide()]
    press = 0
    for cell in cells:
        kind = slideshow(cell).get("slide_type")
        is_left_off = "no-slide" in tags(cell)
        how = {} if is_left_off else slideshow(cell)  # it can still end a slide
        if kind in ("slide", "subslide") or slides[-1].solution:
            slides.append(Slide(escape(how.get("title", ""))))
            press = 0
        slide = slides[-1]
        slide.notes += filter(None, [how.get("notes"), cell.source if kind == "notes" else ""])
        if is_left_off or kind in ("skip", "notes") or cell.cell_type == "raw":
            continue
        if cell.cell_type == "code":
            parts = [*code_parts(cell, Path(name).name)]
            exported = [output.get("data", {}).get(EXPORTED, {}) for output in cell.outputs]
            slide.solution += [part for each in exported for part in each.get("solution", [])]
            slide.brief = any(each.get("brief") for each in exported)
        else:
            parts = [*prose_parts(edition.relinked(cell.source, name))]
        if parts and parts[0].kind == "heading" and not slide.parts:
            slide.title = parts.pop(0).html
        press += kind == "fragment"
        beside = [Part(output_html(output), "beside") for output in cell.beside]
        for part in [*beside, *parts] if cell.cell_type == "code" else [*parts, *beside]:
            slide.parts.append(Part(part.html, part.kind, press))
    return [*titled(slides)]


def titled(slides: list[Slide]) -> Iterator[Slide]:
    """A slide with no title of its own keeps the last one. A solution starts at what is new."""
    title = ""
    shown: set[str] = set()
    for slide in slides:
        if slide.brief:
            press = slide.parts[-1].press + 1
            slide.parts.append(Part("".join(slide.solution), "answer", press))
        if slide.parts or slide.title:
            title = slide.title = slide.title or title
            yield slide
        if slide.solution and not slide.brief:
            new = [*dropwhile(shown.__contains__, slide.solution)] or slide.solution
            shown.update(new)
            yield Slide(_("Worked solution"), [Part(html, "solution") for html in new])


def write_slides(edition: Edition, lessons: Lessons, site: Path) -> None:
    decks = [Path(name).with_suffix(".slides.html") for name in edition.lessons]
    for name, deck, following in zip(edition.lessons, decks, [*decks[1:], None], strict=True):
        links = {_("Lesson"): Path(name).with_suffix(".html").name, _("Print"): "?print-pdf"}
        links |= {_("Next lesson"): following.name} if following else {}
        page = filled(
            "slides.html",
            slides=slides_of(edition, name, lessons[edition.source(name)]),
            course_part=part_of(name),
            language=edition.language,
            links=links,
            switches=edition.switches(deck.as_posix()),
        )
        (site / deck).write_text(page, encoding="utf-8")
