"""The teacher's report on one run of marking."""

from collections import Counter
from collections.abc import Collection, Iterable

from c45teach._checking.slips import diagnosis
from c45teach._homework.boxes import caption
from c45teach._homework.marking import lost
from c45teach._homework.pages import page
from c45teach._homework.results import Note, Result
from c45teach._i18n import _
from c45teach._render.blocks import Blocks, Grid, Heading


def section(heading: str, grid: Grid) -> Blocks:
    return [Heading(heading, 2), grid if grid.rows else _("None.")]


def commonest(column: str, found: Iterable[str]) -> Grid:
    rows = [[str(count), text] for text, count in Counter(found).most_common(10)]
    return Grid([_("students"), column], rows, [0])


def report(results: Collection[Result], notes: list[Note]) -> bytes:
    """The commonest slips, the boxes that lost most marks, and what the teacher must look at."""
    slips: list[str] = []
    boxes: list[str] = []
    for result in results:
        slips += dict.fromkeys(own.slip for own in result.marks.values() if own.slip)
        boxes += lost(result.answers, result.marks)
    said = [[str(where), str(note)] for where, note in notes]
    blocks = [
        *section(_("The commonest slips"), commonest(_("slip"), map(diagnosis, slips))),
        *section(_("Where most marks were lost"), commonest(_("box"), map(caption, boxes))),
        *section(_("To look at"), Grid([_("submission or student"), _("note")], said)),
    ]
    return page(_("C4.5 worksheet: report"), _("Marked: {n}.", n=len(results)), blocks)
