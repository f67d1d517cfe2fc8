"""The first page, in Markdown. The package draws its pictures as the site is built."""

import re
from itertools import groupby

import c45teach as c45
from docs.website.edition import Edition, part_of
from docs.website.markup import picture_html
from docs.website.package import Picture, _
from docs.website.quiz.notebooks import QUESTION_BANK
from docs.website.running import Lessons
from docs.website.solver.page import SOLVER

HOMEWORK = "docs/solver.md"  # a link to it leads to the solver itself


def box(kind: str, *paragraphs: str) -> str:
    """Markdown inside an element that home.css lays out."""
    return "\n\n".join([f'<div class="c45-{kind}">', *paragraphs, "</div>"])


def figure(picture: Picture, caption: str) -> str:
    image = picture_html(picture).replace("\n", "&#10;")  # a blank line would end the HTML
    return box("figure", f'<div class="c45-output">{image}</div>', caption)


def welcome() -> str:
    golf = c45.datasets.golf()
    words = box(
        "welcome",
        _("A course on the C4.5 algorithm, from entropy to pruning."),
        _("Each idea starts with a question and a picture. Then you work it out by hand."),
        _(
            "It is for students and teachers, with nothing to install. The lessons use a little "
            "Python and logarithms, and no machine learning. Checking homework needs no Python."
        ),
    )
    caption = _("Play golf today? C4.5 grew this tree from {days} days.", days=len(golf))
    return box("pair", words, figure(c45.fit(golf, target="PlayGolf").draw(), caption))


def ways_in(edition: Edition) -> str:
    student = [
        _("**I am learning**"),
        _("Read, move the sliders, and try exercises that tell you where you slipped."),
        _("[Start the first lesson]({to})", to=edition.lessons[0]),
    ]
    teacher = [
        _("**I am teaching**"),
        _("Each lesson has slides. There are class plans, and worksheets with marking."),
        _("[Plan a class]({to})", to="docs/teaching.md"),
    ]
    homework = [
        _("**I have homework**"),
        _("Have your own figures checked, or see every step for your own table."),
        _("[Check your homework]({to})", to=HOMEWORK),
    ]
    return box("ways", *(box("way", *way) for way in [student, teacher, homework]))


def glimpses() -> str:
    golf = c45.datasets.golf()
    areas = c45.plot_split(golf["Outlook"], golf["PlayGolf"], measure=c45.information_gain)
    columns = ["flipper_length_mm", "bill_length_mm"]
    penguins = c45.datasets.penguins()[[*columns, "species"]].dropna()
    tree = c45.fit(penguins, target="species", settings=c45.C45.replace(max_depth=2))
    gain = _("**Information gain is an area:** the part of the entropy that a test removes.")
    regions = _("**A tree is a map:** two thresholds sort three species of penguin.")
    return box("pair", figure(areas, gain), figure(tree.plot_regions(*columns), regions))


def for_teachers() -> str:
    return _(
        'Download the exercises as a <a href="{bank}" download>question bank for Moodle</a>. The '
        "[teaching guide]({guide}) says how to import it, and how to make a lecture on a table of "
        "your own.",
        bank=QUESTION_BANK,
        guide="docs/teaching.md",
    )


def listed(edition: Edition, lessons: Lessons, name: str) -> str:
    """A lesson's title, which Sphinx fills in, and the question in bold that it opens with."""
    questions = re.findall(r"(?m)^\*\*(.*)\*\*$", lessons[edition.source(name)][0].source)
    return f"- [](<{name}>) {''.join(questions[:1])}"


def sidebar_section(caption: str, names: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *names, "```"])


def home_page(edition: Edition, lessons: Lessons) -> str:
    title = _("See how a decision tree learns")
    ways = edition.relinked(ways_in(edition), "index.md")
    blocks = ["---\nhide-toc: true\n---", f"# {title}", welcome(), ways, glimpses()]
    sidebar = []
    for part, group in groupby(edition.lessons, part_of):
        names = list(group)
        items = "\n".join(listed(edition, lessons, name) for name in names)
        blocks += [f"## {part}", box("contents", items)]
        sidebar.append(sidebar_section(part, names))
    blocks += ["## " + _("For your own course"), edition.relinked(for_teachers(), "index.md")]
    sidebar.append(sidebar_section(_("Your own table"), [SOLVER]))
    manual = ["README <README.md>", *edition.manual[1:]]  # its own title is the site's
    sidebar.append(sidebar_section(_("Manual"), manual))
    return "\n\n".join(blocks + sidebar)
