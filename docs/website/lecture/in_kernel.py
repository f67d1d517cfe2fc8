"""What a lecture's kernel runs before the notebook's cells, and after them."""

import warnings
from typing import Any

from docs.website.exporting import export
from docs.website.lecture.papers import papers, quiz
from docs.website.lecture.tasks import tasks_on
from docs.website.package import WORDINGS, current_language, fit_result_of
from docs.website.wordings import IN_A_LECTURE


def plain_warning(message: object, *place: object, **more: object) -> str:
    """Without its place, which is in a temporary file."""
    return f"Warning: {message}\n"


def begin() -> None:
    WORDINGS.update(IN_A_LECTURE)
    warnings.formatwarning = plain_warning


def end(variables: dict[str, Any], conditions: list[list[str]]) -> None:
    """Export whether each cell's conditions hold. With a `sheet_row`, add papers on the `tree`."""
    holds = [all(eval(condition, variables) for condition in own) for own in conditions]
    pages: dict[str, str] = {}
    questions = []
    if "sheet_row" in variables:
        tree = variables["tree"]
        names = [attribute.name for attribute in fit_result_of(tree).table.attributes]
        row = {name: variables["sheet_row"].get(name) for name in names}
        tasks = tasks_on(tree, row)
        pages = papers(tree, row, tasks)
        questions = [*quiz(tree, tasks)]
    export(language=current_language(), holds=holds, papers=pages, quiz=questions)
