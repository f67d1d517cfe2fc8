"""A test's rows, sorted into its branches."""

from itertools import compress

import numpy as np

from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import class_key, new_sheet
from c45teach._draw.shortening import shorten, text_points
from c45teach._draw.strip_of_rows import Strip
from c45teach._draw.style import LINE, MUTED
from c45teach._engine.column import Floats, as_text
from c45teach._engine.working import Split
from c45teach._i18n import _
from c45teach._words import as_asked, listing, rows_text, tally, value_text

SPLIT_WIDTH = 250  # three fit across a page or a slide
MAX_BRANCHES = 30  # in a text form


class Branches:
    """The branches of a test that have rows, and after them any rows whose value is unknown."""

    def __init__(self, split: Split, unknown: Floats) -> None:
        """`unknown` has the count of each class."""
        self.split = split
        self.attribute = _("test") if split.attribute is None else as_text(split.attribute)
        names = list(map(value_text, split.values))
        if split.is_cut:
            names = [f"≤ {names[0]}", f"> {names[0]}"]
        groups = np.vstack([split.branches, unknown])
        has_rows = groups.sum(axis=1) > 0
        self.counts = groups[has_rows]
        self.names = list(compress([*names, "?"], has_rows))

    def text(self, *figures: list[str]) -> str:
        """A line for each branch: its name, its counts, and its entry in each list of figures."""
        lines = []
        for name, counts, *own in zip(
            self.names[:MAX_BRANCHES], self.counts, *figures, strict=False
        ):
            lines.append(f"{name}: " + listing([tally(counts, self.split.classes), *own]))
        if len(self.names) > MAX_BRANCHES:
            lines.append(_("And {n:,} more.", n=len(self.names) - MAX_BRANCHES))
        return "\n".join(lines)


def sorting_picture(branches: Branches) -> Picture:
    """All the rows, then the test, then the same rows in its branches."""
    counts = branches.counts
    classes = branches.split.classes
    everything = counts.sum(axis=0)
    spacing = min(14, 40 / len(counts))
    after = Strip(counts, LINE, SPLIT_WIDTH - LINE, spacing)
    indent = LINE + spacing * (len(counts) - 1) / 2  # so that a row is as wide in both
    rows = rows_text(counts.sum())
    question = as_asked(branches.attribute)
    words = shorten(question, SPLIT_WIDTH - 30, bold=True)
    half = text_points(words, bold=True) / 2 + 8
    middle = SPLIT_WIDTH / 2
    with new_sheet(SPLIT_WIDTH) as sheet:
        sheet.text(middle, sheet.down(22) + 10, rows, MUTED)
        Strip(np.array([everything]), indent, SPLIT_WIDTH - indent).draw(sheet)
        sheet.plot(middle, [sheet.bottom, sheet.down(12)], color=MUTED)
        test = sheet.down(22)
        sheet.boxes(middle - half, test, middle + half, test + 22, fill=False, color=INK, lw=1)
        sheet.text(middle, test + 11, words, bold=True)
        sheet.down(28)
        for end in np.unique(after.middles.round()):
            sheet.plot([middle, end], [test, sheet.bottom], color=MUTED)
        after.draw(sheet)
        after.write_names(sheet, branches.names)
        sheet.write(*class_key(classes), left=LINE)
        return sheet.finish(f"{rows}: {tally(everything, classes)}\n{question}\n{branches.text()}")
