"""The pages that are written: a student's sheet, key and feedback, and the teacher's report."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from c45teach._checking.slips import diagnosis
from c45teach._checking.typed_answers import browser_reader
from c45teach._engine.table import Dataset
from c45teach._explain.arithmetic import equations, split_heading
from c45teach._homework.files import Student
from c45teach._homework.results import Note, Result
from c45teach._homework.worksheet import (
    ATTRIBUTES,
    BOXES,
    CATEGORICAL,
    CHOICES,
    COUNTS,
    CUTS,
    FORMAT,
    ID,
    MARKED,
    N_DAYS,
    NUMERIC,
    TARGET,
    VALUES,
    Days,
    Working,
    caption,
    day_rows,
    fingerprint,
)
from c45teach._i18n import ENGLISH, N_, _, current_language, joined
from c45teach._render import html
from c45teach._render.blocks import Block, Grid, Group, Heading, Html, Lead
from c45teach._words import decimals, listing, tally
from c45teach.settings import TEXTBOOK
from c45teach.tree import fit

SCRIPT = Path(__file__).with_name("sheet.js")
TITLE = N_("C4.5 worksheet: choose the root")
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
FORMULAS = (
    N_("Entropy = −Σ p log₂ p over the classes."),
    N_("log₂(a/b) = log₂ a − log₂ b, and 0 log₂ 0 = 0."),
    N_("Remaining entropy = Σ share × entropy over the branches."),
    N_("Gain = entropy − remaining entropy."),
    N_("Split information = −Σ share log₂ share."),
    N_("Gain ratio = gain / split information."),
)
VERDICTS = {
    "right": N_("✓ Right."),
    "follows": N_("✓ Follows from your earlier work."),
    "wrong": N_("✗ Wrong."),
}
SHEET_STYLE = """
body { font-size-adjust: ch-width calc(5 / 9) } /* any font as wide as Arial, to fit two sides */
h2 { font-weight: normal } .formulas { font-size: 10pt; flex: 1 1 40mm }
.blank td { height: 6mm; border: 1px solid #888 } .blank th:first-child { width: 31mm }
.blank table { display: table; width: 99%; table-layout: fixed !important }
input, select, textarea { width: 100%; padding: 0; border: 0; font: inherit; color: #039 }
select { background: none } button { font: inherit; padding: 2mm 4mm; margin: 0 4mm 2mm 0 }
textarea { display: block; height: 26mm; resize: none }
.why td { height: 27mm } .why th:nth-child(2) { width: 26mm }
@media screen {
  body { padding: 4mm } .paper { display: none } .why th:nth-child(2) { width: 30mm }
  td[data-fault] { background: #fde3e0 }
  td[data-fault]::after { content: attr(data-fault); display: block; color: #a00; font-size: 9pt }
}
@media screen and (max-width: 182mm) { /* each row's heading goes above its boxes */
  .blank tr { display: flex; flex-wrap: wrap; border: 0 !important }
  .blank tr > * { flex: 1 1 0; min-width: 0; width: auto !important; padding: 3px !important }
  .blank tr > :first-child { flex-basis: 100%; border: 0 } .why tr > * { flex-basis: 100% }
  th, td { padding-inline: 3px !important }
  .blank td { height: auto } .blank th:empty, .why th { display: none }
  input, select, textarea { font-size: 16px; min-height: 9mm } /* any smaller, and phones zoom */
}
@media print { .screen { display: none } select { appearance: none } }
"""


def page(title: str, label: str, blocks: list[Block], style: str = "", script: str = "") -> str:
    """A whole page, under its title and the label that says whose it is."""
    content = Group([Heading(title, 1), Lead(label), *blocks])
    return html.page(content, f"{title}: {label}", style, script)


def numbered(answers: Sequence[Sequence[Block]], kind: str = "") -> list[Block]:
    """Each question, with what goes under it."""
    parts: list[Block] = []
    for number, (question, blocks) in enumerate(zip(QUESTIONS, answers, strict=True), 1):
        asked = _(question, target=TARGET, words=listing(CATEGORICAL), numeric=NUMERIC, id=ID)
        parts.append(Group([Heading(f"{number}. {asked}", 2), *blocks], kind))
    return parts


def days_grid(days: Days) -> Grid:
    return Grid(list(days), day_rows(days), compact=True)


# The sheet


def blanks(columns: list[str], rows: list[str], corner: str = "") -> Group:
    """A grid of empty cells under these captions."""
    empty = [""] * len(columns)
    header = [corner, *map(caption, columns)]
    return Group([Grid(header, [[caption(row), *empty] for row in rows])], "blank")


def questions(student: Student, days: Days) -> Html:
    """All of a sheet that is printed, but for its title."""
    at_most = f"{NUMERIC} ≤"
    gains = ["remaining entropy", "gain"]
    spaces = [
        [blanks(["Yes", "No", "entropy"], [_("all days")])],
        [blanks(CATEGORICAL, gains)],
        [
            blanks(CUTS, [at_most, "counts below", "counts above", *gains], _("coldest first")),
            blanks([at_most, "midpoint"], ["best cut"]),
        ],
        [Group([blanks([_("column"), "why"], [_("answer")])], "why")],
        [blanks(ATTRIBUTES, ["gain", "split information", "gain ratio"])],
        [blanks(["highest gain", "average gain", "root"], [_("answer")])],
    ]
    parts = numbered(spaces, "together")
    parts.insert(3, Group([Lead(student.label)], "new-page"))
    opening = _(
        "These {rows} days are yours alone. A decision tree is to predict {target} from the other "
        "columns. Work to three decimals, and hand in your working with this sheet.",
        rows=N_DAYS,
        target=TARGET,
    )
    logs = [[str(n), decimals(math.log2(n), 4)] for n in range(1, N_DAYS + 1)]
    logs_grid = Grid(["n", "log₂ n"], logs, (0, 1), compact=True)
    formulas = Group(list(map(_, FORMULAS)), "formulas")
    top = Group([days_grid(days), logs_grid, formulas], "beside")
    blocks = [opening, top, *parts, Group([Heading(_("Working:"), 2)], "paper")]
    return Html("\n".join(map(html.render, blocks)))


def sheet(student: Student, working: Working, asked: Html) -> str:
    """The questions, with the script that turns their empty cells into boxes."""
    options: dict[str, object] = {choice: CHOICES[choice][1] for choice in CHOICES}
    options["best cut"] = list(working.below.values())
    facts = {
        "boxes": BOXES,
        "labels": BOXES if current_language() == ENGLISH else list(map(caption, BOXES)),
        "options": options,
        "words": [*COUNTS, "why"],
        "needed": [*MARKED, "why"],
        "row": {"format": FORMAT, "id": student.id, "table": fingerprint(working.days)},
        "file": f"answers-{student.stem}.csv",
        "save": _("Save my answers to hand in"),
        "clear": _("Clear my answers"),
        "confirm": _("Remove all your answers from this browser? A file that you saved stays."),
        "unkept": _("This browser cannot keep what you type. Save your answers before you leave."),
        "unreadable": _("Type one number."),
        "how": _("Type in the boxes. Then save your answers with the button at the end."),
        "saved": _(
            "Look for {file} in your downloads. If it is not there, allow downloads and try again, "
            "or print this page. Answers left empty: {n}. Boxes that cannot be read: {m}.",
            file="{file}",
            n="{n}",
            m="{m}",
        ),
    }
    how = _(  # until the script has made the boxes
        "This sheet cannot be typed into here. Open it in a browser that runs scripts, not in a "
        "preview, or print it and write on it."
    )
    controls = Html(f'<p data-sheet="{escape(json.dumps(facts))}"></p><p role="status"></p>')
    blocks: list[Block] = [Group([how], "screen"), asked, Group([controls], "screen")]
    script = browser_reader() + SCRIPT.read_text("utf-8")
    return page(_(TITLE), student.label, blocks, SHEET_STYLE, script)


def on_paper(student: Student, asked: Html) -> str:
    """One student's part of the page that prints the whole class."""
    return html.render(Group([Heading(_(TITLE), 1), Lead(student.label), asked], "new-page"))


def whole_class(papers: list[str]) -> str:
    return html.page(Html("\n".join(papers)), _(TITLE), SHEET_STYLE)


# The key


def key(student: Student, working: Working) -> str:
    """Every step of a sheet, worked."""

    def worked_gain(name: str) -> Block:
        split = working.splits[name]
        steps = [step for step in working.gains[name].chain() if step is not working.entropy]
        return Group([split_heading(split), equations(steps, split)], "together")

    def worked_ratio(name: str) -> Block:
        heading = split_heading(working.splits[name], with_classes=False)
        steps = [working.steps[f"split information {name}"], working.steps[f"gain ratio {name}"]]
        return Group([heading, equations(steps)], "together")

    answers = working.answers()
    whole = working.splits[ID]
    pure = _(
        "Each of {id}'s branches holds one row, so is pure. The remaining entropy is 0, and the "
        "gain is the whole entropy, {gain}.",
        id=ID,
        gain=answers["gain Day"],
    )
    best_cut = _(
        "The best cut is ≤ {cut}, with the midpoint {mid:g}.",
        cut=answers["best cut"],
        mid=working.midpoint(working.best_cut),
    )
    useless = _(
        "{id}. It only names the rows. Tomorrow is a new value with no branch, so the tree has "
        "memorised these days and says nothing about any other.",
        id=ID,
    )
    root = _(
        "{greedy} has the highest gain, but the root is {root}.",
        greedy=answers["highest gain without Day"],
        root=answers["root"],
    )
    # The two tables are laid out as the lessons show them.
    columns = [working.columns[name] for name in [*ATTRIBUTES, TARGET]]
    tree = fit(Dataset(columns), TARGET, settings=replace(TEXTBOOK, max_depth=1))
    solutions: list[list[Block]] = [
        [tally(whole.branches.sum(axis=0), whole.classes), equations([working.entropy])],
        [pure, *map(worked_gain, VALUES)],
        [tree.threshold_search(NUMERIC)._content, best_cut, *map(worked_gain, CUTS)],
        [useless],
        list(map(worked_ratio, ATTRIBUTES)),
        [tree.explain()._content, root],
    ]
    note = _("Working by hand to three decimals can move an answer by a few thousandths.")
    blocks = [note, days_grid(working.days), *numbered(solutions)]
    return page(_("C4.5 worksheet: key"), student.label, blocks)


# Feedback and the report


def remark(result: Result, box: str) -> str:
    """What a student is told about one box."""
    if not result.submission.typed(box):
        return _("✗ Not answered.")
    if box not in result.marks:
        return _("? This could not be read, so it is for your teacher to mark.")
    own = result.marks[box]
    if own.slip:
        return joined(_(VERDICTS[own.verdict]), diagnosis(own.slip))
    return _(VERDICTS[own.verdict])


def feedback(student: Student, result: Result) -> str:
    """Each box, with the student's answer, the right one and a remark."""
    rule = _("A slip costs once: a step that is right given your earlier work earns its mark.")
    if result.is_copy:
        rule = _(
            "Your figures fit a classmate's table, not your own. So only right answers count, "
            "for a third of the marks at most. If that is unfair, show your teacher your working."
        )
    rows = []
    for box, answer in result.answers.items():
        rows.append([caption(box), result.submission.typed(box), answer, remark(result, box)])
    lost = list(map(list(result.answers).index, result.lost()))
    header = [_("box"), _("yours"), _("answer"), _("mark")]
    total = Lead(_("{total} out of {boxes}.", total=result.total, boxes=len(rows)))
    blocks: list[Block] = [total, rule, Grid(header, rows, marked=lost, compact=True)]
    if result.why:
        blocks.append(Lead(_("Your reason in question 4 is for your teacher to mark:"), result.why))
    return page(_("C4.5 worksheet: feedback"), student.label, blocks)


def section(heading: str, grid: Grid) -> list[Block]:
    return [Heading(heading, 2), grid if grid.rows else _("None.")]


def commonest(column: str, found: Iterable[str]) -> Grid:
    rows = [[str(count), text] for text, count in Counter(found).most_common(10)]
    return Grid([_("students"), column], rows, [0])


def report(results: list[Result], notes: list[Note]) -> str:
    """The commonest slips, the boxes that lost most marks, and what the teacher must look at."""
    slips: list[str] = []
    lost: list[str] = []
    for result in results:
        slips += dict.fromkeys(own.slip for own in result.marks.values() if own.slip)
        lost += result.lost()
    said = [[str(where), str(note)] for where, note in notes]
    blocks = [
        *section(_("The commonest slips"), commonest(_("slip"), map(diagnosis, slips))),
        *section(_("Where most marks were lost"), commonest(_("box"), map(caption, lost))),
        *section(_("To look at"), Grid([_("submission or student"), _("note")], said)),
    ]
    return page(_("C4.5 worksheet: report"), _("Marked: {n}.", n=len(results)), blocks)
