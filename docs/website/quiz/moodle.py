"""Questions in Moodle XML, with the fields that its question/format/xml/format.php reads."""

import mimetypes
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bs4 import BeautifulSoup, Tag
from bs4.formatter import HTMLFormatter

from docs.website.package import Lead, _, render
from docs.website.quiz.answers import Marking, numeral

PICTURE = re.compile(r"data:(?P<kind>[^;,]+);base64,(?P<content>.*)", re.DOTALL)
# Moodle would find a formula in $$, a smiley in (y), and the place of the answer's box in _____.
MEANS_SOMETHING = re.compile(r"[&<>$\\_@(){}\[\]]|(?<=[^\s\d])-|[.:](?=[^\s\d])")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class QuizQuestion(NamedTuple):
    name: str
    text: str  # as HTML
    solution: str  # as HTML
    marking: Marking


class Category(NamedTuple):
    """The questions after it are imported into a category of this name."""

    name: str


class AsText(HTMLFormatter):
    """Writes a sign as its number, so that Moodle's filters do not see it."""

    def substitute(self, text: str) -> str:
        return MEANS_SOMETHING.sub(lambda sign: f"&#{ord(sign[0])};", text)

    def attributes(self, tag: Tag) -> Iterator[tuple[str, str]]:
        """A picture's text form has the table's names too."""
        for name in tag.attrs:
            value = " ".join(tag.get_attribute_list(name))
            yield name, self.substitute(value) if name == "alt" else escape(value)

    def attribute_value(self, value: str) -> str:
        return value


def add_text(parent: Element, field: str, text: str) -> Element:
    element = SubElement(parent, field)
    SubElement(element, "text").text = text
    return element


def attach(image: Tag, field: Element) -> None:
    """Move a picture out of its img, into a file of this field."""
    picture = PICTURE.fullmatch(str(image["src"]))
    if picture:
        name = f"picture-{len(field)}{mimetypes.guess_extension(picture['kind'])}"
        SubElement(field, "file", name=name, path="/", encoding="base64").text = picture["content"]
        image["src"] = f"@@PLUGINFILE@@/{name}"
    image["style"] = "max-width:100%"


def restyle(table: Tag) -> None:
    """Leave a table's look to Moodle's Bootstrap, which makes the file several times smaller."""
    table.attrs = {"class": "table table-sm w-auto"}
    for part in table.find_all(["tr", "th", "td"]):
        if "bold" not in str(part.get("style")):  # as a winner's row is
            del part["style"]


def write_html(field: Element, html: str) -> None:
    """Fill a field with HTML that needs nothing of the website's."""
    field.set("format", "html")
    text = SubElement(field, "text")
    soup = BeautifulSoup(html and f"<div>{html}</div>", "html.parser")
    for unseen in soup.select("style, script, .c45-advice"):
        unseen.decompose()
    for link in soup.select("a:not([href^=http])"):
        link.unwrap()
    for table in soup.select("table:has(th)"):
        restyle(table)
    for image in soup.select("img[src]"):
        attach(image, field)
    text.text = soup.decode(formatter=AsText())


def question_element(question: QuizQuestion) -> Element:
    kind, hint = question.marking["kind"], question.marking["hint"]
    element = Element("question", type=kind)
    add_text(element, "name", escape(question.name, quote=False))
    write_html(
        SubElement(element, "questiontext"), question.text + render(question.marking["form"])
    )
    # A reply may speak of the hint, which Moodle shows by itself only between tries.
    after_the_attempt = render(Lead(_("Hint"))) + render(hint) + question.solution
    write_html(SubElement(element, "generalfeedback"), after_the_attempt)
    SubElement(element, "defaultgrade").text = "1"
    if kind == "multichoice":
        SubElement(element, "single").text = "true"
        SubElement(element, "shuffleanswers").text = "false"
        SubElement(element, "answernumbering").text = "none"
    for answer in question.marking["answers"]:
        field = SubElement(element, "answer", fraction="100" if answer["is_right"] else "0")
        if kind == "multichoice":
            write_html(field, escape(answer["text"]))
        else:
            SubElement(field, "text").text = answer["text"]
            SubElement(field, "tolerance").text = numeral(answer["tolerance"])
        write_html(SubElement(field, "feedback"), escape(answer["feedback"]))
    write_html(SubElement(element, "hint"), escape(hint))
    return element


def category_element(category: Category) -> Element:
    """A single slash would start a category inside it."""
    element = Element("question", type="category")
    add_text(element, "category", "c45teach/" + category.name.replace("/", "//"))
    return element


def moodle_xml(entries: Iterable[QuizQuestion | Category]) -> bytes:
    quiz = Element("quiz")
    for entry in entries:
        if isinstance(entry, Category):
            quiz.append(category_element(entry))
        else:
            quiz.append(question_element(entry))
    indent(quiz)
    xml = tostring(quiz, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{NOT_IN_XML.sub(" ", xml)}\n'.encode()
