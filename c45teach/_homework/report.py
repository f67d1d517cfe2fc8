"""The teacher's report on one run of marking."""

from collections import Counter
from collections.abc import Iterable

from c45teach._checking.slips import diagnosis
from c45teach._homework.boxes import caption
from c45teach._homework.pages import page
from c45teach._homework.results import Note, Result
from c45teach._i18n import _
from c45teach._render.blocks import Block, Grid, Heading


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
