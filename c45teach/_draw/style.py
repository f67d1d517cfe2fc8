"""The look that all plots share. matplotlib has it only while a plot is drawn or written."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from c45teach._draw.palette import INK

FONT_SIZE = 12  # of all text, so that none of it is the first to become unreadable
OWN_FONT = "DejaVu Sans"  # comes with matplotlib, so every machine has it
LINE = 15  # from one line of text to the next
MUTED = "#666666"
RULE = "#999999"
FAINT = "#C4C4C4"
STYLE = {
    "font.family": OWN_FONT,
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,  # $ in a column's name is a dollar sign
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1,  # or every label is measured once more, to place a title
    "date.converter": "concise",
    "grid.alpha": 0.3,
    "lines.color": RULE,
    "lines.linewidth": 1,
    "lines.markersize": 7,
    "lines.markeredgewidth": 0,
    "lines.solid_capstyle": "butt",
    "patch.linewidth": 0,
    "svg.fonttype": "none",  # real text, set in the browser's fonts
    "svg.hashsalt": "c45teach",  # the same plot gives the same file
}

Look = dict[str, Any]  # matplotlib's keywords for a line, a mark or a patch


@contextmanager
def styled(for_browser: bool = True) -> Iterator[None]:
    """Our style, whatever the user has set."""
    from matplotlib import style

    with style.context(STYLE, after_reset=True), warnings.catch_warnings():
        if for_browser:  # which has the glyphs that matplotlib's font lacks
            warnings.filterwarnings("ignore", "Glyph .* missing")
        yield
