"""The sheet's questions, each with its answer for the key and its figures for the quiz."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from c45teach import Tree
from docs.website.package import (
    ESTIMATES,
    Block,
    Blocks,
    Code,
    FitResult,
    Grid,
    Group,
    Html,
    Lead,
    Node,
    NodeSolution,
    NumberQuestion,
    Question,
    Reply,
    Step,
    _,
    as_question,
    as_text,
    attribute_questions,
    blank_scores,
    content_of,
    decimals,
    fit_result_of,
    image,
    is_unknown,
    joined,
    label,
    listing,
    option_name,
    outline,
    pruning_questions,
    score_names,
    simplification,
    term,
    text_width,
    whole_tree,
    winner_question,
)
from docs.website.quiz.answers import Marking, answer, marking_of

NO_FIGURE = "–"
FOR_A_DRAWING = 3  # marks: for its tests, its branches and its leaves
# So that the key is one page. Lengths are in pixels.
KEY_WIDTH = 560
KEY_HEIGHT = 680  # that is left for the attributes' lines and the trees
ATTRIBUTE_HEIGHT = 40
LINE_HEIGHT = 13  # of a tree as text
LONGEST_LINE = 85  # characters
IN_PRINT = 0.8  # a picture can be this much smaller than on a screen

Row = dict[Any, Any]


class Ask(NamedTuple):
    """One figure or choice. It earns one mark, on the sheet as in the quiz."""

    name: str
    text: Block
    marking: Marking
    working: Block


@dataclass
class Task:
    text: str
    key: Blocks
    asks: list[Ask] = field(default_factory=list)
    written_marks: int = 0  # for a reason or a drawing, which the quiz cannot mark
    form: Block = ""  # to fill in

    @property
    def marks(self) -> int:
        return len(self.asks) + self.written_marks


def ask(name: str, text: str, asked: Step | Question, working: Block) -> Ask:
    return Ask(name, text, marking_of(as_question(asked, {})), working)


def right_answer(asked: Step | Question) -> str:
    if isinstance(asked, Step):
        return decimals(asked.value)
    return option_name(as_text(asked.answer))


def one_figure(text: str, step: Step, working: Block) -> Task:
    name = label(step.name)
    key = _("{figure}: {answer}", figure=name, answer=right_answer(step))
    return Task(text, [key], [ask(name, text, step, working)])


def drawn(root: Node, height: int) -> Block:
    """The tree as a picture or else as text, if that can be read in the room that it has."""
    picture = whole_tree(root)
    if picture.least_width * IN_PRINT <= min(KEY_WIDTH, height * picture.aspect_ratio):
        return Html(image(picture.svg, picture.text, f'style="max-height:{height}px"'))
    text = outline(root)
    lines = text.splitlines()
    if len(lines) * LINE_HEIGHT <= height and max(map(text_width, lines)) <= LONGEST_LINE:
        return Code(text)
    return _("The tree is too big for this page. The solution has it.")


def scores_task(tree: Tree, root: NodeSolution) -> Task:
    form = blank_scores(root.fitted, None)
    attributes = root.node.table.attributes
    scores = score_names(tree.settings, any(attribute.numeric for attribute in attributes))
    rows = []
    asks = []
    for column, attribute in enumerate(attributes):
        asked = attribute_questions(root, column)
        if "cut" in asked:
            asked["threshold"] = asked["cut"]
        working = content_of(tree.worked(attribute=attribute.name))
        blanks = zip(scores, form.rows[column][1:], strict=True)
        cells = {score: NO_FIGURE if blank else "" for score, blank in blanks}
        for score in filter(asked.__contains__, scores):
            cells[score] = right_answer(asked[score])
            name = _("{step} {subject}", step=term(score), subject=attribute.title)
            text = _(
                "At the root, what is the {score} of {attribute}?",
                score=term(score),
                attribute=attribute.title,
            )
            asks.append(ask(name, text, asked[score], working))
        rows.append([attribute.title, *cells.values()])
    text = _("Fill in each attribute's scores at the root.")
    if any(NO_FIGURE in row[1:] for row in rows):
        text = joined(text, _("Put a dash for any figure that the rules do not give."))
    key = Grid(form.header, rows, range(1, len(form.header)), compact=True)
    return Task(text, [_("Each figure earns one mark."), key], asks, form=form)


def winner_task(root: NodeSolution, working: Block) -> Task:
    question = winner_question(root)
    by_verdict = defaultdict(list)
    for column, verdict in enumerate(root.verdicts):
        by_verdict[verdict].append(root.name(column))
    winner = root.name(root.node.column)
    key: Blocks = [_("Winner: {name}, for one mark. The reasons earn the other.", name=winner)]
    for verdict, names in by_verdict.items():
        key.append(Lead(_("{attribute}.", attribute=listing(names)), verdict))
    text = _("Which attribute wins the root? If none does, choose “leaf”.")
    choice = ask(label("winner"), text, question, working)
    on_paper = _("Which attribute wins the root? Say why each of the others loses.")
    return Task(on_paper, key, [choice], written_marks=1)


def growing_task(grown: Node, height: int) -> Task:
    n_leaves = len(grown.leaves())
    hint = _("Hold the contest again in each branch, on its rows alone.")
    question = NumberQuestion(n_leaves, hint, kind="count")
    how_many = _("How many leaves does it have? Count any that have no rows.")
    in_the_quiz = joined(_("Grow the whole tree, and do not simplify it."), how_many)
    leaves = ask(_("leaves"), in_the_quiz, question, whole_tree(grown))
    grow = _("Do the same in each branch, until all end in leaves.")
    key = _("Leaves: {n}, for one mark.", n=n_leaves)
    text = joined(grow, _("Draw the tree."), how_many)
    return Task(text, [key, drawn(grown, height)], [leaves], FOR_A_DRAWING)


def pruning_task(fitted: FitResult, height: int) -> Task:
    """If every split is undone, nothing is left to prune, and only the drawing earns marks."""
    prune = _("Undo any useless splits. Then prune, from the leaves up.")
    asked = pruning_questions(fitted, fitted.grown)
    working = Group([*simplification(fitted, fitted.grown)])
    asks = []
    answers = []
    for name in filter(asked.__contains__, [*ESTIMATES, "verdict"]):
        text = _("What are the root's estimated errors {option}?", option=label(name))
        if name == "verdict":
            text = _("Is the test at the root kept, or pruned?")
        asks.append(ask(label(name), joined(prune, text), asked[name], working))
        answers.append(
            _("{figure}: {answer}", figure=label(name), answer=right_answer(asked[name]))
        )
    key = _("At the root, for one mark each: {answers}.", answers=listing(answers))
    if not answers:
        key = _("Every split is undone, so no test is left to prune.")
    text = joined(
        prune,
        _("If the root is still a test, give its three estimates of the errors, and the verdict."),
        _("Draw the final tree, with the class and the rows of each leaf."),
    )
    return Task(text, [key, drawn(fitted.final, height)], asks, FOR_A_DRAWING)


def classifying_task(tree: Tree, row: Row) -> Task:
    classes = fit_result_of(tree).table.target.texts
    right = as_text(tree.predict(row).item())
    hint = _("Start at the root, and follow the row's own values to a leaf.")
    answers = [answer(name, Reply(name == right)) for name in classes]
    text = _("Which class does the final tree give to this row?")
    values = ["?" if is_unknown(value) else as_text(value) for value in row.values()]
    form = Grid(list(map(as_text, row)), [values])
    working = content_of(tree.explain_prediction(row))
    marking = Marking(kind="multichoice", answers=answers, hint=hint, form="")
    choice = Ask(_("a new row"), Group([text, form]), marking, working)
    return Task(text, [right], [choice], form=form)


def check_workable(tree: Tree) -> None:
    """Refuse a table that is too big for a whole solution, or on which no tree grows."""
    tree.worked()
    if fit_result_of(tree).grown.is_leaf:
        raise ValueError(
            f"By these rules the table gives no test, and so no tree.\n{tree.explain()}"
        )


def tasks_on(tree: Tree, row: Row) -> list[Task]:
    check_workable(tree)
    fitted = fit_result_of(tree)
    root = NodeSolution(fitted, fitted.grown)
    contest = Group([*root.blocks()])
    impurity = root.impurity
    text = _("What is the {impurity} at the root?", impurity=term(impurity.name))
    tasks = [one_figure(text, impurity, Group([*root.opening()])), scores_task(tree, root)]
    if len(root.gains) > 1:
        text = _("What is the average gain at the root, over the tests that count in it?")
        tasks.append(one_figure(text, root.average, contest))
    tasks.append(winner_task(root, contest))
    room = KEY_HEIGHT - ATTRIBUTE_HEIGHT * len(root.tests)
    if tree.settings.prune:
        half = room // 2 - ATTRIBUTE_HEIGHT
        tasks += [growing_task(fitted.grown, half), pruning_task(fitted, half)]
    else:
        tasks.append(growing_task(fitted.grown, room))
    return [*tasks, classifying_task(tree, row)]
