"""A notebook's exercises as a quiz, and all the lessons' as a question bank."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from nbformat import NotebookNode

from docs.website.cell_parts import exports, parts_of
from docs.website.edition import Edition
from docs.website.package import Lead, _, render
from docs.website.quiz.answers import Marking
from docs.website.quiz.moodle import Category, QuizQuestion, moodle_xml
from docs.website.running import Lessons, tags

QUESTION_BANK = "moodle-questions.xml"
LETTERED = re.compile(r"<li>(\((\w)\) [^<]*)</li>")  # an option in plain words


def question_text(cells: list[NotebookNode]) -> str:
    """The last Markdown cell, and all that is shown from there on."""
    start = max((n for n, cell in enumerate(cells) if cell.cell_type == "markdown"), default=0)
    pieces = []
    for cell in cells[start:]:
        for part in parts_of(cell):
            if part.kind == "heading":
                pieces.append(f"<h5>{part.html}</h5>")
            elif part.kind != "form":
                pieces.append(part.html)
    return "".join(dict.fromkeys(pieces))  # what stands beside an exercise may be there already


def with_options_in_full(text: str, marking: Marking) -> tuple[str, Marking]:
    """A question whose listed options are moved to their buttons."""
    listed = {letter: unescape(option) for option, letter in LETTERED.findall(text)}
    answers = marking["answers"]
    if [*listed] != [answer["text"] for answer in answers]:
        return text, marking
    in_full = [answer | {"text": listed[answer["text"]]} for answer in answers]
    return LETTERED.sub("", text), marking | {"answers": in_full}


def exercises_of(cells: list[NotebookNode]) -> Iterator[tuple[str, str, dict[str, Marking]]]:
    """The text and the solution of each exercise, and how each of its boxes is marked."""
    for place, cell in enumerate(cells):
        for exported in exports(cell):
            if exported.get("markings") and "no-quiz" not in tags(cell):
                text = question_text(cells[: place + 1])
                yield text, "".join(exported["solution"]), exported["markings"]


def quiz_of(cells: list[NotebookNode]) -> Iterator[QuizQuestion]:
    """A question for each box. Its name has a leading zero, because Moodle sorts names as text."""
    for number, (text, solution, markings) in enumerate(exercises_of(cells), 1):
        for place, (label, marking) in enumerate(markings.items(), 1):
            name = _("Question {number}", number=str(number).zfill(2))
            asked, marking = with_options_in_full(text, marking)
            if len(markings) > 1:
                name += f".{place:02} {label}"
                asked += render(Lead(_("Here, give only this: {figure}", figure=label)))
            yield QuizQuestion(name, asked, solution, marking)


def write_question_bank(edition: Edition, lessons: Lessons, site: Path) -> None:
    """With a category for each lesson, which has the lesson's title."""
    entries: list[Category | QuizQuestion] = []
    for name in edition.lessons:
        cells = lessons[edition.source(name)]
        questions = [*quiz_of(cells)]
        if questions:
            title = cells[0].source.partition("\n")[0].lstrip("# ")
            entries += [Category(title), *questions]
    (site / QUESTION_BANK).write_bytes(moodle_xml(entries))
