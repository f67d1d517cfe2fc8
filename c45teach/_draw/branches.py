"""A test's rows as a strip of marks, sorted into its branches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from c45teach._draw.palette import INK, class_colour, class_marker
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import (
    FONT_SIZE,
    LINE,
    MARGIN,
    MUTED,
    Sheet,
    class_entries,
    new_sheet,
    shorten,
    shorten_among,
    spread,
    text_points,
)
from c45teach._engine.column import Floats, as_text
from c45teach._engine.working import Split
from c45teach._i18n import _
from c45teach._words import as_asked, listing, rows_text, tally, value_text

WIDTH = 250  # three fit across a page or a slide
STRIP = 18  # the height of a line of marks
LEAST_MARK = 6  # rows with less room than this become bands of colour
LONGEST_NAME = 90  # of a branch, when it is turned upright
MAX_LISTED = 30  # branches in a text form


@dataclass(frozen=True)
class Strip:
    """Groups of rows side by side, each as wide as its share of them."""

    counts: Floats  # [group, class]
    left: float
    right: float
    spacing: float = 0  # between one group and the next

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def row_width(self) -> float:
        room = self.right - self.left - self.spacing * (len(self.sizes) - 1)
        return float(room / self.sizes.sum())

    @cached_property
    def ends(self) -> Floats:
        spaces = self.spacing * np.arange(len(self.sizes))
        return np.asarray(self.left + self.row_width * self.sizes.cumsum() + spaces)

    @cached_property
    def starts(self) -> Floats:
        return np.append(self.left, self.ends[:-1] + self.spacing)

    @cached_property
    def middles(self) -> Floats:
        return (self.starts + self.ends) / 2

    def draw(self, sheet: Sheet, top: float, with_classes: bool = True) -> None:
        """A mark for each row or, if there are too many, a band for each class of each group."""
        ends = self.starts[:, np.newaxis] + self.row_width * self.counts.cumsum(axis=1)
        starts = ends - self.row_width * self.counts
        y = top + STRIP / 2
        for label, counts in enumerate(self.counts.T):
            colour = class_colour(label) if with_classes else MUTED
            shape = class_marker(label) if with_classes else "h"
            left = starts[:, label]
            right = ends[:, label]
            if self.row_width >= LEAST_MARK and not (self.counts % 1).any():
                runs = zip(left, counts, strict=True)
                x = [start + self.row_width * (np.arange(n) + 0.5) for start, n in runs]
                sheet.marks(np.concatenate(x), y, colour, shape, min(0.68 * self.row_width, 11))
            else:
                sheet.boxes(left, right, y - 6, y + 6, color=colour)
                if with_classes:  # a band with room has its class's shape, for a page in grey
                    sheet.marks(((left + right) / 2)[right - left > 10], y, "white", shape, 6)

    def draw_trays(self, sheet: Sheet, top: float) -> None:
        """A box round each group's marks."""
        if len(self.sizes) <= MAX_LISTED:
            look = {"fill": False, "edgecolor": MUTED, "linewidth": 0.7, "zorder": 2}
            sheet.boxes(self.starts, self.ends, top, top + STRIP, **look)

    def divide(self, sheet: Sheet, top: float, bottom: float) -> None:
        """Draw white lines between the groups."""
        if len(self.sizes) <= MAX_LISTED:
            borders = self.ends[:-1]
            sheet.boxes(borders - 0.4, borders + 0.4, top, bottom, color="white")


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
        for place, name in enumerate(self.names[:MAX_LISTED]):
            counts = tally(self.counts[place], self.split.classes)
            own = [column[place] for column in figures]
            lines.append(f"{name}: " + listing(filter(None, [counts, *own])))
        if len(self.names) > MAX_LISTED:
            lines.append(_("And {n:,} more.", n=len(self.names) - MAX_LISTED))
        return "\n".join(lines)


def name_groups(sheet: Sheet, strip: Strip, names: list[str], top: float) -> float:
    """Write each group's name under it, upright if they are too wide. Returns their bottom."""
    room = sheet.width - 2 * MARGIN
    if FONT_SIZE * len(names) > room:
        words = _("{n:,} branches", n=len(names))
        sheet.text((strip.left + strip.right) / 2, top + 3 + LINE / 2, words, ha="center")
        return top + 3 + LINE
    longest = room / len(names) - 6 if len(names) <= 3 else LONGEST_NAME
    names = [shorten_among(names, name, longest) for name in names]
    widths = np.array([text_points(name) + 6 for name in names])
    is_level = widths.sum() <= room
    sizes = widths if is_level else np.full(len(names), FONT_SIZE)
    centres = spread(strip.middles, sizes, MARGIN, MARGIN + room)
    is_adrift = (centres < strip.starts) | (centres > strip.ends)
    drop = 3
    if is_adrift.any():
        drop = 12
        for middle, centre in zip(strip.middles, centres, strict=True):
            sheet.line([middle, centre], [top + 1, top + drop - 1])
    for name, centre in zip(names, centres, strict=True):
        if is_level:
            sheet.text(centre, top + drop + LINE / 2, name, ha="center")
        else:
            sheet.text(centre, top + drop, name, rotation=90, ha="right")
    return float(top + drop + (LINE if is_level else widths.max() - 6))


def sorting_picture(branches: Branches) -> Picture:
    """All the rows, then the test, then the same rows in its branches."""
    everything = branches.counts.sum(axis=0, keepdims=True)
    spacing = min(14, 40 / len(branches.counts))
    after = Strip(branches.counts, LINE, WIDTH - LINE, spacing)
    indent = LINE + spacing * (len(branches.counts) - 1) / 2  # so that a row is as wide in both
    before = Strip(everything, indent, WIDTH - indent)
    rows = rows_text(everything.sum())
    question = as_asked(branches.attribute)
    middle = WIDTH / 2
    before_top = MARGIN + LINE + 2
    test_top = before_top + STRIP + 12
    test_bottom = test_top + 22
    after_top = test_bottom + 28
    with new_sheet(WIDTH) as sheet:
        sheet.text(middle, MARGIN + LINE / 2, rows, MUTED, ha="center")
        for strip, top in [(before, before_top), (after, after_top)]:
            strip.draw_trays(sheet, top)
            strip.draw(sheet, top)
        words = shorten(question, WIDTH - 30, bold=True)
        half = text_points(words, bold=True) / 2 + 8
        frame = {"facecolor": "white", "edgecolor": INK, "linewidth": 1}
        sheet.line([middle, middle], [before_top + STRIP, test_top], MUTED)
        sheet.boxes(middle - half, middle + half, test_top, test_bottom, **frame)
        sheet.text(middle, (test_top + test_bottom) / 2, words, bold=True, ha="center")
        for end in np.unique(after.middles.round()):
            sheet.line([middle, end], [test_bottom, after_top], MUTED)
        bottom = name_groups(sheet, after, branches.names, after_top + STRIP)
        bottom = sheet.key(class_entries(branches.split.classes), bottom + 6, LINE)
        heading = f"{rows}: {tally(everything[0], branches.split.classes)}"
        return sheet.finish(bottom, "\n".join([heading, question, branches.text()]))
