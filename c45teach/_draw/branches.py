"""A test's rows, sorted into its branches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from c45teach._draw.names import shorten, text_points
from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import class_key, new_sheet
from c45teach._draw.strip import Strip
from c45teach._draw.style import LINE, MUTED
from c45teach._engine.column import Floats, as_text
from c45teach._engine.working import Split
from c45teach._i18n import _
from c45teach._words import as_asked, listing, rows_text, tally, value_text

SPLIT_WIDTH = 250  # three fit across a page or a slide
MAX_BRANCHES = 30  # in a text form


@dataclass(frozen=True)
class Branches:
    """The branches of a test, and after them any rows whose value is unknown."""

    split: Split
    unknown: Floats  # the count of each class

    @cached_property
    def counts(self) -> Floats:
        """The class counts of those that have rows."""
        groups = np.vstack([self.split.branches, self.unknown])
        return np.asarray(groups[groups.any(axis=1)])

    @cached_property
    def names(self) -> list[str]:
        names = list(map(value_text, self.split.values))
        if self.split.is_cut:
            names = [f"≤ {names[0]}", f"> {names[0]}"]
        groups = zip([*names, "?"], [*self.split.branches, self.unknown], strict=True)
        return [name for name, counts in groups if counts.any()]

    @property
    def attribute(self) -> str:
        return _("test") if self.split.attribute is None else as_text(self.split.attribute)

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
    everything = branches.counts.sum(axis=0, keepdims=True)
    spacing = min(14, 40 / len(branches.counts))
    after = Strip(branches.counts, LINE, SPLIT_WIDTH - LINE, spacing)
    indent = LINE + spacing * (len(branches.counts) - 1) / 2  # so that a row is as wide in both
    rows = rows_text(everything.sum())
    question = as_asked(branches.attribute)
    words = shorten(question, SPLIT_WIDTH - 30, bold=True)
    half = text_points(words, bold=True) / 2 + 8
    middle = SPLIT_WIDTH / 2
    with new_sheet(SPLIT_WIDTH) as sheet:
        sheet.text(middle, sheet.down(22) + 10, rows, MUTED)
        Strip(everything, indent, SPLIT_WIDTH - indent).draw(sheet)
        sheet.plot(middle, [sheet.bottom, sheet.down(12)], color=MUTED)
        test = sheet.down(22)
        sheet.boxes(middle - half, test, middle + half, test + 22, fill=False, color=INK, lw=1)
        sheet.text(middle, test + 11, words, bold=True)
        sheet.down(28)
        for end in np.unique(after.middles.round()):
            sheet.plot([middle, end], [test, sheet.bottom], color=MUTED)
        after.draw(sheet)
        after.write_names(sheet, branches.names)
        sheet.write(*class_key(branches.split.classes), left=LINE)
        heading = f"{rows}: {tally(everything[0], branches.split.classes)}"
        return sheet.finish(f"{heading}\n{question}\n{branches.text()}")
