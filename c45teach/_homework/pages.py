"""What the pages share: the title, the questions and the table of days."""

from collections.abc import Sequence

from c45teach._homework.days import CATEGORICAL, ID, NUMERIC, TARGET, Days, day_rows
from c45teach._i18n import N_, _
from c45teach._render import html
from c45teach._render.blocks import Block, Blocks, Grid, Group, Heading, Lead
from c45teach._words import listing

QUESTIONS = (
    N_("What is the entropy of {target}?"),
    N_("Find the information gain of {words}, with one branch for each value."),
    N_("Find the gain of each cut of {numeric}. Which cut is best, and what is its midpoint?"),
    N_("Which column has the highest gain? Why would a tree that tests it be of no use tomorrow?"),
    N_(
        "From here on, leave {id} out and use {numeric} at its best cut, with no penalty. Find "
        "each attribute's split information and gain ratio."
    ),
    N_(
        "Which of these four has the highest gain? What is their average gain? Among those with "
        "at least average gain, which has the highest gain ratio, and so becomes the root?"
    ),
)


def page(title: str, label: str, blocks: Blocks, style: str = "", script: str = "") -> bytes:
    """A whole page, under its title and the label that says whose it is."""
    content = Group([Heading(title, 1), Lead(label), *blocks])
    return html.page(content, f"{title}: {label}", style, script).encode()


def numbered(answers: Sequence[Sequence[Block]], kind: str = "") -> Blocks:
    """Each question, with what goes under it."""
    parts: Blocks = []
    for number, (question, blocks) in enumerate(zip(QUESTIONS, answers, strict=True), 1):
        asked = _(question, target=TARGET, words=listing(CATEGORICAL), numeric=NUMERIC, id=ID)
        parts.append(Group([Heading(f"{number}. {asked}", 2), *blocks], kind))
    return parts


def days_grid(days: Days) -> Grid:
    return Grid(list(days), day_rows(days), compact=True)
