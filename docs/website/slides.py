"""A notebook as a reveal.js page. slides.js then fits each slide to the screen."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from html import escape
from itertools import dropwhile
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from docs.website.cell_parts import Part, exports, parts_of
from docs.website.edition import Edition, part_of
from docs.website.markup import filled
from docs.website.package import _
from docs.website.running import Lessons, slideshow, tags


@dataclass
class Slide:
    title: str = ""  # as HTML
    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    solution: list[str] = field(default_factory=list)
    brief: bool = False  # whether the solution is short enough for the exercise's own slide


def slides_of(cells: list[NotebookNode], notebook: str) -> list[Slide]:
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
            slide.solution += [part for each in exports(cell) for part in each.get("solution", [])]
            slide.brief = any(each.get("brief") for each in exports(cell))
        parts = parts_of(cell)
        if parts and parts[0].kind == "heading" and not slide.parts:
            slide.title = parts.pop(0).html
        press += kind == "fragment"
        for part in parts:
            if part.kind == "form":
                part.html = part.html.replace('href="{notebook}"', f'href="{quote(notebook)}"')
            slide.parts.append(replace(part, press=press))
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


def linked_to_pages(cell: NotebookNode, edition: Edition, name: str) -> NotebookNode:
    """The cell, with links that lead to the site's pages."""
    cell = copy(cell)
    if cell.cell_type == "markdown":
        relinked = edition.relinked(cell.source, name)
        cell.source = re.sub(r"(\]\([^):]*)\.(md|ipynb)\b", r"\1.html", relinked)
    return cell


def write_slides(edition: Edition, lessons: Lessons, site: Path) -> None:
    decks = [Path(name).with_suffix(".slides.html") for name in edition.lessons]
    for name, deck, following in zip(edition.lessons, decks, [*decks[1:], None], strict=True):
        links = {_("Lesson"): Path(name).with_suffix(".html").name, _("Print"): "?print-pdf"}
        links |= {_("Next lesson"): following.name} if following else {}
        cells = [linked_to_pages(cell, edition, name) for cell in lessons[edition.source(name)]]
        page = filled(
            "slides.html",
            slides=slides_of(cells, Path(name).name),
            header=f"c45teach · {part_of(name)}",
            address_of="../_static/{}".format,
            language=edition.language,
            links=links,
            switches=edition.switches(deck.as_posix()),
        )
        (site / deck).write_text(page, encoding="utf-8")
