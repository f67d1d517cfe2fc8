"""The question paper that a model answer goes with."""

from collections.abc import Iterator

from c45teach._engine.criteria import criterion_of
from c45teach._engine.learning import FitResult
from c45teach._engine.nodes import Node
from c45teach._explain.possibilities import Possibilities
from c45teach._explain.rules_in_force import problem
from c45teach._explain.score_sheet import score_names
from c45teach._i18n import _
from c45teach._render.blocks import Block, Grid, Group, Heading
from c45teach._words import place_text, term, terms_of

BLANK = "_______"
OF_A_CUT = ("threshold", "penalty", "net gain")


def question_paper(fitted: FitResult, at: Node | None, column: int | None) -> Iterator[Block]:
    """The questions that a solution answers. Nothing here may depend on how the tree turned out."""
    settings = fitted.settings
    terms = terms_of(criterion_of(settings).impurity)
    tasks = [_("What is the {impurity} at the root?", **terms)]
    if at and at.parent:
        tasks = [
            _("What is the {impurity} of the rows where {place}?", place=place_text(at), **terms)
        ]
    tasks.append(_("Fill in the scores there. Show your working."))
    if column is None:
        tasks.append(_("Which attribute wins, if any, and why does each other lose?"))
    if at is None:
        tasks.append(_("Do the same in each branch, until all end in leaves."))
        if Possibilities(fitted.table, settings).undo:
            tasks.append(_("Which splits, if any, are undone?"))
        if settings.prune:
            tasks.append(
                _("At each test, find the three estimates of the errors. What does pruning do?")
            )
        if fitted.validated:
            tasks.append(_("At each test, count the validation errors. What does pruning do?"))
        tasks.append(_("Draw the final tree, with the class and the rows of each leaf."))
    questions = [Group([f"{number}. {task}"]) for number, task in enumerate(tasks, 1)]
    questions[1] = Group([*questions[1].blocks, blank_scores(fitted, column)])

    yield Heading(_("Question paper: a tree for {name}", name=fitted.table.target.title), 1)
    yield from problem(fitted, whole_tree=at is None)
    yield Group([Heading(_("Questions"), 2), _("Work to three decimals."), *questions], "together")


def blank_scores(fitted: FitResult, column: int | None) -> Grid:
    """A table to fill in, for every attribute or for one."""
    attributes = fitted.table.attributes
    if column is not None:
        attributes = (attributes[column],)
    scores = score_names(fitted.settings, any(attribute.numeric for attribute in attributes))
    rows = []
    for attribute in attributes:
        unused = () if attribute.numeric else OF_A_CUT
        blanks = ["" if score in unused else BLANK for score in scores]
        rows.append([attribute.title, *blanks])
    return Grid(["", *map(term, scores)], rows)
