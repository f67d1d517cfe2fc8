"""A mix of two classes, as a point on the curve of entropy."""

from collections.abc import Sequence

import numpy as np

from c45teach._draw.areas import LEFT, named
from c45teach._draw.branches import STRIP, Strip
from c45teach._draw.cuts import FAINT, RIGHT
from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import LINE, MARGIN, MUTED, WIDEST, class_entries, new_sheet, shorten
from c45teach._engine.column import Floats
from c45teach._engine.measures import entropy
from c45teach._i18n import _
from c45teach._words import amount, tally

HEIGHT = 140  # of one bit
BASE = 3 * LINE + MARGIN + HEIGHT


def mix_picture(counts: Floats, classes: Sequence[object], hide_curve: bool) -> Picture:
    """The rows in a line, under their entropy. Those of the second class are left of the point."""
    strip = Strip(np.diag(counts)[::-1], LEFT, RIGHT)
    x = strip.ends[0]
    bits = float(entropy(counts))
    y = BASE - HEIGHT * bits
    result = named("entropy", bits) + " " + _("bits")
    with new_sheet(WIDEST) as sheet:
        for tick in (0, 0.5, 1):
            level = BASE - HEIGHT * tick
            sheet.line([LEFT, RIGHT], [level, level], FAINT, linewidth=0.5)
            sheet.text(LEFT - 8, level, str(tick), MUTED, ha="right")
        if not hide_curve:
            shares = np.linspace(0, 1, 101)
            curve = entropy(np.column_stack([shares, 1 - shares]))
            sheet.line(LEFT + (RIGHT - LEFT) * shares, BASE - HEIGHT * curve, MUTED, linewidth=2)
        sheet.title(result)
        names = [
            f"{shorten(name, 100)}: {amount(n)}" for n, name in zip(counts, classes, strict=True)
        ]
        sheet.key(class_entries(names)[::-1], MARGIN + LINE + 2)
        strip.draw(sheet, BASE + 4)
        sheet.line([x, x], [y, BASE + 4 + STRIP], INK)
        sheet.marks([x], [y], INK, "o", 10)
        return sheet.finish(BASE + STRIP, f"{tally(counts, classes)}: {result}")
