"""What the solver's page can ask. Each request takes and gives what JSON can hold."""

import base64
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from c45teach import Tree, compare
from docs.website.blocks import block_html
from docs.website.package import (
    MAX_ROWS,
    Block,
    Document,
    Figure,
    Group,
    Heading,
    Lead,
    _,
    as_text,
    block_of,
    content_of,
    decode,
    fit_result_of,
    is_workbook,
    joined,
    listing,
    question_paper,
    rows_text,
)
from docs.website.solver.browser.checking import marked, node_at, node_form
from docs.website.solver.browser.offers import (
    counts_question,
    misplaced_tree,
    ways_to_grow,
    ways_to_read,
)
from docs.website.solver.browser.problem import ROLES, Complaint, Problem, problem_of

Json = dict[str, Any]

SMALL_ROWS = 30
SMALL_COLUMNS = 12


def lowered(block: Block) -> Block:
    """The block with its headings put below those of the page."""
    match block:
        case Heading(text, level):
            return Heading(text, level + 2)
        case Group(blocks):
            return replace(block, blocks=list(map(lowered, blocks)))
    return block


def shown(blocks: Iterable[Block]) -> Json:
    """The HTML of each block, so that the page can put in a long solution a little at a time."""
    return {"parts": [block_html(lowered(block)) for block in blocks if block]}


def drawing(tree: Tree, row: Json | None = None) -> Figure:
    figure = block_of(tree.draw(highlight=row))
    assert isinstance(figure, Figure)
    return replace(figure, advice="")  # which is for Python's users


def notes_on(problem: Problem) -> Iterator[str]:
    """What a student should know about how the columns are used."""
    for name, role in problem.roles.items():
        if name == problem.target or not problem.looks_like_id(name):
            continue
        if role == "left out":
            yield _(
                "{column} looks like an ID, so it is left out. If your problem uses it as an "
                "attribute, change that under its name.",
                column=name,
            )
        else:
            yield _(
                "{column} may be an ID, as no value occurs twice. If so, mark it as left out.",
                column=name,
            )
    if problem.columns[problem.target].has_gaps:
        yield _("Rows with no {column} are left out.", column=problem.target)


def table_as_read(problem: Problem) -> Json:
    columns = []
    for name, column in problem.columns.items():
        texts = [*map(as_text, column.values), "?"]  # the rank of a gap picks the last
        columns.append(
            {
                "name": name,
                "role": problem.roles[name],
                "choices": [[role, _(ROLES[role])] for role in problem.choices(name)],
                "cells": [texts[rank] for rank in column.ranks[:MAX_ROWS]],
            }
        )
    n_rows = len(problem.columns[problem.target].ranks)
    summary = _("Read as {rows} and {n} columns.", rows=rows_text(n_rows), n=len(columns))
    if n_rows > MAX_ROWS:
        summary = joined(summary, _("The first {n} rows are shown.", n=MAX_ROWS))
    return {"columns": columns, "target": problem.target, "summary": summary}


def row_form(tree: Tree) -> list[Json]:
    """A box for each attribute of a new row."""
    boxes = []
    for attribute in fit_result_of(tree).table.attributes:
        box: Json = {"name": attribute.name, "label": attribute.name}
        if not attribute.numeric:
            box["options"] = [[as_text(value)] * 2 for value in attribute.values]
        boxes.append(box)
    return boxes


def describe(problem: Json, path: list[str]) -> Json:
    """The table as it was read and, if a tree can be grown from it, the forms."""
    misplaced = misplaced_tree(problem)
    if misplaced:
        return misplaced
    try:
        read = problem_of(problem)
    except ValueError as error:
        offers = ways_to_read(problem, error)
        return {"error": str(error), "offers": offers, "isUnreadable": not offers}
    view: Json = {}
    if read.columns:
        view = {"table": table_as_read(read), "messages": [*read.messages, *notes_on(read)]}
        view |= counts_question(read)
    try:
        tree = read.tree
    except Complaint as error:
        return view | {"error": str(error), "box": error.box}
    except ValueError as error:
        return {"offers": ways_to_grow(read)} | view | {"error": str(error)}
    view |= {"node": node_form(tree, path), "row": row_form(tree)}
    return view | {"views": views_of(tree), "validation": read.validation_notes}


def views_of(tree: Tree) -> list[str]:
    """The buttons of step 3 that can do something with this tree. The first hides the answer."""
    fitted = fit_result_of(tree)
    if not fitted.is_given:
        return ["check", "solution", "classify", "compare", "save"]
    if fitted.final.is_counted:
        return ["check", "solution", "classify", "save"]
    return ["classify", "solution", "save"]


def check(problem: Json, path: list[str], figures: dict[str, str]) -> Json:
    blocks, marks = marked(problem_of(problem).tree, path, figures)
    return shown(blocks) | {"marks": marks}


def node_working(problem: Json, path: list[str]) -> Json:
    tree = problem_of(problem).tree
    return shown(content_of(tree.worked(node_at(tree, path).number)).blocks)


def solution(problem: Json) -> Json:
    return solved(problem_of(problem))


def solve_ahead(problem: Json) -> Json:
    """Solve a small table before the student asks, as that takes only a moment."""
    read = problem_of(problem)
    n_rows = max((len(column.ranks) for column in read.columns.values()), default=0)
    if n_rows <= SMALL_ROWS and len(read.columns) <= SMALL_COLUMNS:
        solved(read)
    return {}


@lru_cache(maxsize=1)
def solved(problem: Problem) -> Json:
    """The tree, and then the whole solution, unless the table is past the package's limit."""
    tree = problem.tree
    try:
        working = whole_solution(tree)
    except ValueError as error:
        if not fit_result_of(tree).final.is_counted:
            return shown([drawing(tree), *rules_of(tree), str(error)])
        advice = _("You can still check any node, and see its working, under “Check my figures”.")
        return shown([Lead(str(error)), advice, drawing(tree)])
    if fit_result_of(tree).is_given:  # which the solution starts with
        return shown(working.blocks)
    *_earlier, final = figures_in(working)
    is_folded = repr(tree) != final.text  # if not, the solution has drawn it already
    return shown([drawing(tree) if is_folded else final, *working.blocks])


def whole_solution(tree: Tree) -> Group:
    """The package's solution, to which a given tree adds its rules."""
    working = content_of(tree.worked())
    if fit_result_of(tree).is_given:
        return Group([*working.blocks, *rules_of(tree)])
    return working


def rules_of(tree: Tree) -> list[Block]:
    return [Heading(_("A rule for each leaf"), 2), content_of(tree.rules(simplify=False))]


def typed_row(problem: Problem, typed: dict[str, str]) -> Json:
    """A new row, with None for what was left out."""
    row: Json = {}
    for attribute in fit_result_of(problem.tree).table.attributes:
        name = str(attribute.name)
        text = typed.get(name, "")
        row[name] = problem.new_number(name, text) if attribute.numeric else text or None
    return row


def prediction(tree: Tree, row: Json) -> list[Block]:
    """The row as it was read, and then its way to a class."""
    values = [f"{name} = {'?' if value is None else as_text(value)}" for name, value in row.items()]
    used = Lead(_("The row, as it was read:"), listing(values))
    return [used, *content_of(tree.explain_prediction(row)).blocks]


def classify(problem: Json, typed: dict[str, str]) -> Json:
    read = problem_of(problem)
    row = typed_row(read, typed)
    return shown([*prediction(read.tree, row), drawing(read.tree, row)])


def compare_trees(problem: Json, yours: str) -> Json:
    return shown(content_of(compare(yours, problem_of(problem).tree)).blocks)


def classified_row(tree: Tree, row: Json) -> Group:
    title = Heading(_("Classifying a new row"), 2)
    return Group([title, *prediction(tree, row)], "together")


def paper(problem: Json, answers: bool, row: dict[str, str]) -> Group:
    """The question paper, or the solution with any new row that the student has typed."""
    tree = problem_of(problem).tree
    fit_result_of(tree).final.check_counted()
    if not answers:
        return Group(list(question_paper(fit_result_of(tree), None, None)))
    blocks = list(whole_solution(tree).blocks)
    if any(row.values()):
        blocks.append(classified_row(tree, typed_row(problem_of(problem), row)))
    return Group(blocks)


def figures_in(block: Block) -> Iterator[Figure]:
    match block:
        case Figure():
            yield block
        case Group(blocks):
            for inner in blocks:
                yield from figures_in(inner)


def with_pngs(block: Block, pngs: dict[str, str]) -> Block:
    match block:
        case Figure(svg=svg):
            return replace(block, png=lambda: base64.b64decode(pngs[svg]))
        case Group(blocks):
            return replace(block, blocks=[with_pngs(inner, pngs) for inner in blocks])
    return block


def drawings(problem: Json, answers: bool, row: dict[str, str]) -> Json:
    """Markdown holds its trees as PNG. This Graphviz cannot make that, so the page does."""
    return {"svgs": [figure.svg for figure in figures_in(paper(problem, answers, row))]}


def file_text(
    problem: Json, answers: bool, row: dict[str, str], name: str, pngs: dict[str, str]
) -> Json:
    """What `save` writes in a file of this name."""
    blocks = [with_pngs(block, pngs) for block in paper(problem, answers, row).blocks]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, name)
        Document(*blocks).save(file)
        return {"text": file.read_bytes().decode()}


def text_of_file(content: str) -> Json:
    """A file, given in base 64, as text for the table's box."""
    raw = base64.b64decode(content)
    if is_workbook(raw):
        raise ValueError(_("That is a workbook. Copy its cells and paste them, or save it as CSV."))
    try:
        text = decode(raw, None)
    except ValueError:
        raise ValueError(_("That file is not a table of text. Save the table as CSV.")) from None
    note = ""
    if text.guess:
        note = _(
            "The file's encoding is a guess, {encoding}. If “{word}” looks wrong, save the file "
            "as UTF-8, or copy its cells and paste them.",
            encoding=text.guess.encoding,
            word=text.guess.word,
        )
    return {"text": text.content, "note": note}


REQUESTS: list[Callable[..., Json]] = [
    describe,
    check,
    node_working,
    solution,
    solve_ahead,
    classify,
    compare_trees,
    drawings,
    file_text,
    text_of_file,
]
