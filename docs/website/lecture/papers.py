"""The sheet, its key and its whole solution as pages, and the same questions as a quiz."""

from collections.abc import Iterator

from c45teach import Tree
from docs.website.lecture.tasks import Row, Task
from docs.website.package import (
    ROUNDING,
    Block,
    Blocks,
    Group,
    Heading,
    Lead,
    _,
    content_of,
    fit_result_of,
    joined,
    ngettext,
    page,
    problem,
    render,
    subject,
)
from docs.website.quiz.moodle import QuizQuestion
from docs.website.solver.browser.requests import classified_row

STYLE = """
h2 + table th, .task th { overflow-wrap: anywhere } /* or a wide table runs off the paper */
.task { display: grid; grid-template-columns: 2em minmax(0, 1fr) auto; column-gap: 1em }
.task { break-inside: avoid }
.task + .task { border-top: 1px solid #ddd }
.task > :last-child { color: #555; white-space: nowrap }
.task img { max-width: 100% }
"""
KEY_STYLE = """
body { font-size: 10pt } .task div { margin-block: 2px !important }
pre { font-size: 8pt !important; line-height: 13px !important }
"""


def marks_text(marks: int) -> str:
    return ngettext("{n} mark", "{n} marks", str(marks))


def numbered(number: int, task: Task, blocks: Blocks) -> Group:
    """These blocks, between the task's number and its marks."""
    return Group([Lead(f"{number}."), Group(blocks), marks_text(task.marks)], "task")


def total(tasks: list[Task]) -> str:
    return _("There are {marks} in all.", marks=marks_text(sum(task.marks for task in tasks)))


def sheet(tree: Tree, tasks: list[Task]) -> Iterator[Block]:
    fitted = fit_result_of(tree)
    yield Heading(_("Question paper: {tree}", tree=subject(fitted)), 1)
    yield _("Name: {blank}", blank="_" * 40)
    yield from problem(fitted)
    first, *others = [numbered(n, task, [task.text, task.form]) for n, task in enumerate(tasks, 1)]
    advice = joined(_("Work to three decimals, on your own paper."), total(tasks))
    yield Group([Heading(_("Questions"), 2), advice, first], "together")
    yield from others


def key(tree: Tree, tasks: list[Task]) -> Iterator[Block]:
    yield Heading(_("Key: {tree}", tree=subject(fit_result_of(tree))), 1)
    rounding = _(
        "Allow {rounding} either way in a figure, and any threshold that divides the rows alike.",
        rounding=ROUNDING,
    )
    drawing = _("A drawing earns a mark each for its tests, its branches and its leaves.")
    yield joined(total(tasks), rounding, drawing)
    for number, task in enumerate(tasks, 1):
        yield numbered(number, task, task.key)


def solution(tree: Tree, row: Row) -> Iterator[Block]:
    yield from content_of(tree.worked()).blocks
    yield classified_row(tree, row)


def titled(blocks: Iterator[Block], style: str = "") -> str:
    """A page that takes its title from its first heading."""
    title, *rest = blocks
    assert isinstance(title, Heading)
    return page(Group([title, *rest]), title.text, STYLE + style)


def papers(tree: Tree, row: Row, tasks: list[Task]) -> dict[str, str]:
    """The HTML of each page, by name."""
    return {
        "sheet": titled(sheet(tree, tasks)),
        "key": titled(key(tree, tasks), KEY_STYLE),
        "solution": titled(solution(tree, row)),
    }


def quiz(tree: Tree, tasks: list[Task]) -> Iterator[QuizQuestion]:
    """Each question has the table and the rules, as Moodle may put it on a page by itself."""
    fitted = fit_result_of(tree)
    target = _("The column to predict is {name}.", name=fitted.table.target.title)
    given = [target, *map(folded, problem(fitted))]
    for number, task in enumerate(tasks, 1):
        for place, ask in enumerate(task.asks, 1):
            name = _("Sheet {number}", number=number) + f".{place:02} {ask.name}"
            text = Group([*given, ask.text])
            yield QuizQuestion(name, render(text), render(ask.working), ask.marking)


def folded(block: Block) -> Block:
    """A part of the problem as a quiz shows it: with no heading, or else folded under it."""
    match block:
        case Heading():
            return ""
        case Group([Heading(text), *blocks]):
            return Group(blocks, summary=text)
    return block
