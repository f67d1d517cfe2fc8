"""A mix of two classes, as a point on the curve of entropy."""

from collections.abc import Sequence

import numpy as np

from c45teach._draw.areas import AXIS_LEFT, named
from c45teach._draw.cuts import AXIS_RIGHT
from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import WIDEST, class_key, new_sheet
from c45teach._draw.shortening import shorten
from c45teach._draw.strip_of_rows import Strip
from c45teach._draw.style import MUTED
from c45teach._engine.column import Floats
from c45teach._engine.measures import entropy
from c45teach._i18n import _
from c45teach._words import amount, tally


def mix_picture(counts: Floats, classes: Sequence[object], hide_curve: bool) -> Picture:
    """The rows in a line, under their entropy. Those of the second class are left of the point."""
    bits = float(entropy(counts))
    result = named("entropy", bits) + " " + _("bits")
    names = [f"{shorten(name, 100)}: {amount(n)}" for n, name in zip(counts, classes, strict=True)]
    with new_sheet(WIDEST) as sheet:
        sheet.title(result)
        sheet.write(*reversed(class_key(names)))
        (panel,) = sheet.panels(146, AXIS_LEFT, AXIS_RIGHT)
        panel.set(xlim=(0, 1), ylim=(0, 1.05), xticks=[], yticks=[0, 0.5, 1])
        panel.grid()
        if not hide_curve:
            shares = np.linspace(0, 1, 101)
            panel.plot(shares, entropy(np.column_stack([shares, 1 - shares])), c=MUTED, linewidth=2)
        Strip(np.diag(counts)[::-1], AXIS_LEFT, AXIS_RIGHT).draw(sheet)
        x, y = panel.transData.transform((counts[1] / counts.sum(), bits))
        sheet.plot(x, [sheet.bottom, y], color=INK, marker="o", markersize=10, markevery=[1])
        return sheet.finish(f"{tally(counts, classes)}: {result}")
