"""The sheet that a student types into, or prints."""

import json
import math
from html import escape
from pathlib import Path

from c45teach._checking.typed_answers import browser_reader
from c45teach._homework.boxes import BOXES, CHOICES, COUNT_BOXES, CUTS, FORMAT, MARKED, caption
from c45teach._homework.days import (
    ATTRIBUTES,
    CATEGORICAL,
    N_DAYS,
    NUMERIC,
    TARGET,
    Days,
    fingerprint,
    thresholds,
)
from c45teach._homework.pages import days_grid, numbered, page
from c45teach._homework.students import Student
from c45teach._i18n import ENGLISH, N_, _, current_language
from c45teach._render import html
from c45teach._render.blocks import Blocks, Grid, Group, Heading, Html, Lead
from c45teach._words import decimals

SCRIPT = Path(__file__).with_name("sheet.js")
TITLE = N_("C4.5 worksheet: choose the root")
STYLE = "\n" + SCRIPT.with_suffix(".css").read_text("utf-8")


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
    formulas = [
        _("Entropy = −Σ p log₂ p over the classes."),
        _("log₂(a/b) = log₂ a − log₂ b, and 0 log₂ 0 = 0."),
        _("Remaining entropy = Σ share × entropy over the branches."),
        _("Gain = entropy − remaining entropy."),
        _("Split information = −Σ share log₂ share."),
        _("Gain ratio = gain / split information."),
    ]
    top = Group([days_grid(days), logs_grid, Group(formulas, "formulas")], "beside")
    blocks = [opening, top, *parts, Group([Heading(_("Working:"), 2)], "paper")]
    return Html("\n".join(map(html.render, blocks)))


def sheet(student: Student, days: Days, asked: Html) -> bytes:
    """The questions, with the script that turns their empty cells into boxes."""
    options = {choice: CHOICES[choice][1] for choice in CHOICES}
    facts = {
        "boxes": BOXES,
        "labels": BOXES if current_language() == ENGLISH else list(map(caption, BOXES)),
        "options": options | {"best cut": thresholds(days)},
        "words": [*COUNT_BOXES, "why"],
        "needed": [*MARKED, "why"],
        "row": {"format": FORMAT, "id": student.id, "table": fingerprint(days)},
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
    blocks: Blocks = [Group([how], "screen"), asked, Group([controls], "screen")]
    script = browser_reader() + SCRIPT.read_text("utf-8")
    return page(_(TITLE), student.label, blocks, STYLE, script)


def whole_class(papers: dict[Student, Html]) -> bytes:
    """A page that prints each student's questions on a fresh piece of paper."""
    parts = []
    for student, asked in papers.items():
        parts.append(Group([Heading(_(TITLE), 1), Lead(student.label), asked], "new-page"))
    return html.page(Html("\n".join(map(html.render, parts))), _(TITLE), STYLE).encode()
