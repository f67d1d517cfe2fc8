"""Groups of rows as a strip of marks."""

import numpy as np

from c45teach._draw.label_spacing import spread
from c45teach._draw.sheet import BORDER, Sheet, class_mark, mark_look
from c45teach._draw.shortening import shorten_among, text_points
from c45teach._draw.style import FONT_SIZE, LINE, MUTED
from c45teach._engine.column import Floats
from c45teach._i18n import _

LEAST_MARK = 6  # rows with less room than this become bands of colour
LONGEST_NAME = 90  # of a group, when it is turned upright
MAX_OUTLINED = 30  # groups. The lines between any more would hide them.


class Strip:
    """Groups of rows side by side, each as wide as its share of them."""

    def __init__(self, counts: Floats, left: float, right: float, spacing: float = 0) -> None:
        self.counts = counts  # [group, class]
        self.right = right
        self.sizes = counts.sum(axis=1)
        spaces = spacing * np.arange(len(counts))
        self.row_width = (right - left - spaces[-1]) / counts.sum()
        self.widths = self.row_width * self.sizes
        self.ends = left + self.widths.cumsum() + spaces
        self.starts = self.ends - self.widths
        self.middles = self.ends - self.widths / 2

    def draw(self, sheet: Sheet, with_classes: bool = True) -> None:
        """Add a tray for each group, with a mark for each row or a band for each class."""
        y = sheet.down(18) + 9
        size = min(0.68 * self.row_width, 11)
        left = self.starts
        for label, counts in enumerate(self.counts.T):
            look = class_mark(label, size) if with_classes else mark_look("h", MUTED, size)
            right = left + self.row_width * counts
            if self.row_width >= LEAST_MARK and not (self.counts % 1).any():
                runs = zip(left, counts, strict=True)
                x = [start + self.row_width * (np.arange(n) + 0.5) for start, n in runs]
                sheet.plot(np.concatenate(x), y, **look)
            else:
                sheet.boxes(left, y - 6, right, y + 6, color=look["color"])
                if with_classes:  # a band with room has its class's shape, for a page in grey
                    middles = (left + right) / 2
                    sheet.plot(
                        middles[right - left > 10], y, **mark_look(look["marker"], "white", 6)
                    )
            left = right
        if len(self.sizes) <= MAX_OUTLINED:
            sheet.boxes(self.starts, y - 9, self.ends, y + 9, fill=False, color=MUTED, lw=0.7)

    def write_names(self, sheet: Sheet, names: list[str]) -> None:
        """Add each group's name under it, upright if they are too wide."""
        top = sheet.down(3) + 2
        room = sheet.width - 2 * BORDER
        if FONT_SIZE * len(names) > room:
            words = _("{n:,} branches", n=len(names))
            sheet.text(sheet.width / 2, sheet.down(LINE) + LINE / 2, words)
            return
        longest = room / len(names) - 6 if len(names) <= 3 else LONGEST_NAME
        names = [shorten_among(names, name, longest) for name in names]
        widths = np.array([text_points(name) + 6 for name in names])
        is_level = widths.sum() <= room
        sizes = widths if is_level else [FONT_SIZE] * len(names)
        centres = spread(self.middles, sizes, BORDER, BORDER + room)
        if any(centres < self.starts) or any(centres > self.ends):
            sheet.down(9)
            for across in zip(self.middles, centres, strict=True):
                sheet.plot(across, [top, sheet.bottom + 1])
        for name, centre in zip(names, centres, strict=True):
            if is_level:
                sheet.text(centre, sheet.bottom - LINE / 2, name)
            else:
                sheet.text(centre, sheet.bottom, name, rotation=90, ha="right")
        sheet.down(LINE if is_level else widths.max() - 6)
