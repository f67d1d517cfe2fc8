"""Read a quiz file, and mark an answer, by the rules in Moodle's source."""

from typing import NamedTuple
from xml.etree import ElementTree

from bs4 import BeautifulSoup

EPSILON = 1e-14  # PHP's default precision is 14 digits


def words(html):
    """What a reader sees."""
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


class Answer(NamedTuple):
    text: str
    tolerance: float
    is_right: bool
    feedback: str


class Question:
    def __init__(self, element, category):
        self.element = element
        self.category = category
        self.kind = element.get("type")
        self.name = element.findtext("name/text")
        self.text = words(element.findtext("questiontext/text"))
        self.answers = [
            Answer(
                words(answer.findtext("text")),
                float(answer.findtext("tolerance", 0)),
                {"100": True, "0": False}[answer.get("fraction")],
                words(answer.findtext("feedback/text")),
            )
            for answer in element.findall("answer")
        ]

    @property
    def right_answer(self):
        """The one that Moodle shows."""
        return next(answer.text for answer in self.answers if answer.is_right)

    def mark(self, given):
        """The first answer that matches."""
        if self.kind == "multichoice":
            return next(answer for answer in self.answers if answer.text == given)
        return next(answer for answer in self.answers if holds(answer, float(given)))


def holds(answer, number):
    if answer.text == "*":
        return True
    middle = float(answer.text)
    reach = answer.tolerance + EPSILON * max(answer.tolerance, abs(middle), EPSILON)
    return middle - reach <= number <= middle + reach


def imported(path):
    questions, category = [], None
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            category = element.findtext("category/text")
        else:
            questions.append(Question(element, category))
    return questions


def faults_of(question):
    """Whatever Moodle's importer would refuse, or would lose."""
    faults = []
    if question.kind not in ("numerical", "multichoice") or not 0 < len(question.name) <= 255:
        faults.append("its type or name")
    if len(question.answers) < 2 or not any(answer.is_right for answer in question.answers):
        faults.append("its answers")
    for field in question.element.iterfind(".//*[@format]"):
        files = {f"@@PLUGINFILE@@/{file.get('name')}" for file in field.findall("file")}
        html = BeautifulSoup(field.findtext("text"), "html.parser")
        if {tag.get("src") or tag["href"] for tag in html.select("[src], [href]")} != files:
            faults.append(f"a picture or link in {field.tag}")
    return [(question.name, fault) for fault in faults]
