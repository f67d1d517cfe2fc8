"""The cuts of a numeric attribute: the gains of them all, and any one of them as areas."""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from c45teach._draw.areas import GREEN, LEFT, draw_axis, draw_gain, gain_text, write_gain
from c45teach._draw.branches import STRIP, Strip
from c45teach._draw.palette import HIGHLIGHT, INK, class_colour, class_marker
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import (
    LINE,
    MARGIN,
    MUTED,
    WIDEST,
    KeyEntry,
    Sheet,
    class_entries,
    new_sheet,
    shorten,
    text_points,
)
from c45teach._engine.column import Floats, as_text
from c45teach._engine.contest import Cuts
from c45teach._i18n import _
from c45teach._words import term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RIGHT = WIDEST - 42
CUT_AXIS = (LEFT / WIDEST, RIGHT / WIDEST)  # as shares of the picture's width
MAX_DOTS = 60  # more cuts than this become a line, and more rows a histogram
MAX_GROUPS = 150  # of rows with one value. Any more are merged, as they could not be seen.
CURVE_HEIGHT = 50
CURVE_BASE = 96
BLOCKS_HEIGHT = 84
BLOCKS_BASE = CURVE_BASE + LINE + 4 + BLOCKS_HEIGHT
FAINT = "#C4C4C4"


def cuts_picture(cuts: Cuts, text: str) -> Picture:
    """The rows on a number line, with the gain of each cut above them."""
    with new_sheet(WIDEST) as sheet:
        upper = sheet.axes(46, WIDEST - 16, 28, 148)
        lower = sheet.axes(46, WIDEST - 16, 153, 195)
        upper.sharex(lower)
        upper.tick_params(bottom=False, labelbottom=False)
        upper.set_ylim(0, 1.12 * cuts.gains.max(initial=0.001))
        lower.set(xlabel=shorten(cuts.attribute, WIDEST - 70), yticks=[])
        lower.spines["left"].set_visible(False)
        draw_gains(cuts, upper)
        draw_number_line(cuts, lower)
        gain = term(cuts.impurity.names.gain)
        sheet.title(_("{gain} of each cut", gain=gain), MUTED, bold=False)
        if cuts.best is not None:
            x = cuts.middles[cuts.best]
            upper.plot(x, cuts.gains[cuts.best], "*", color=HIGHLIGHT, markersize=16)
            lower.axvline(x, color=HIGHLIGHT, linestyle="--")
            best = _("best: ≤ {cut}", cut=as_text(cuts.below[cuts.best]))
            sheet.text(WIDEST - MARGIN, MARGIN + LINE / 2, best, HIGHLIGHT, bold=True, ha="right")
            star = WIDEST - text_points(best, bold=True) - LINE
            sheet.marks([star], [MARGIN + LINE / 2], HIGHLIGHT, "*", 12)
        bottom = draw_key(sheet, cuts, 232)
        return sheet.finish(bottom, text)


def draw_key(sheet: Sheet, cuts: Cuts, top: float, hide_gains: bool = False) -> float:
    """Name the mark of each class, and that of any cuts that are not allowed."""
    entries = class_entries(cuts.classes)
    if not hide_gains and not cuts.allowed.all():
        entries.append(KeyEntry(_("cut not allowed"), mark={"colour": FAINT, "shape": "."}))
    return sheet.key(entries, top, LEFT)


def draw_gains(cuts: Cuts, panel: Axes) -> None:
    """Draw the gain of each cut, faintly if the cut is not allowed."""
    x = cuts.middles
    for which, colour in [(cuts.allowed, INK), (~cuts.allowed, FAINT)]:
        if len(x) <= MAX_DOTS:
            panel.vlines(x[which], 0, cuts.gains[which], color=colour, linewidth=0.7)
            panel.plot(x[which], cuts.gains[which], "o", color=colour, markersize=4)
        else:
            panel.plot(x, np.where(which, cuts.gains, np.nan), color=colour)


def draw_number_line(cuts: Cuts, number_line: Axes) -> None:
    """Draw each row at its value, or a histogram of them."""
    values, labels, weights = cuts.rows
    classes = range(len(cuts.classes))
    class_values = [values[labels == label] for label in classes]
    if len(values) > MAX_DOTS or (weights > 1).any():
        class_weights = [weights[labels == label] for label in classes]
        colours = list(map(class_colour, classes))
        number_line.hist(class_values, 30, weights=class_weights, stacked=True, color=colours)
        return
    stacked = Counter[float]()  # the dots at each value, which stand on one another
    for label, x in enumerate(class_values):
        y = []
        for value in x:
            stacked[value] += 1
            y.append(stacked[value])
        number_line.scatter(x, y, 50, class_colour(label), marker=class_marker(label))
    number_line.set_ylim(0.3, max([2, *stacked.values()]) + 0.7)


def cut_shares(cuts: Cuts) -> Floats:
    """Where each cut lies along the axis: the share of all the rows that is below it."""
    sizes = cuts.sides.sum(axis=-1)
    return np.asarray(sizes[:, 0] / (sizes.sum(axis=-1) + cuts.unknown))


def cut_picture(cuts: Cuts, hide_gains: bool, cut: int) -> Picture:
    """The rows in order of value, the two blocks that this cut makes, and the gain of each cut."""
    split = cuts.split(cut)
    counts = split.branches
    if split.unknown:
        counts = np.vstack([counts, np.eye(1, len(cuts.classes)) * split.unknown])
    strip = Strip(counts, LEFT, RIGHT)
    x = strip.ends[0]
    test = f"{as_text(cuts.attribute)} ≤ {as_text(cuts.below[cut])}"
    with new_sheet(WIDEST) as sheet:
        # What every cut shares comes first, so that a page of them all compresses well.
        bottom = draw_rows(sheet, cuts, strip.ends[1], BLOCKS_BASE + 2)
        bottom = draw_key(sheet, cuts, bottom, hide_gains)
        y = draw_curve(sheet, cuts, hide_gains)[cut]
        sheet.title(test)
        write_gain(sheet, split, strip)
        draw_gain(sheet, split, strip, BLOCKS_BASE, BLOCKS_HEIGHT)
        blocks_top = BLOCKS_BASE - BLOCKS_HEIGHT
        ends = [y, CURVE_BASE + 3, np.nan, blocks_top, BLOCKS_BASE + 2 + STRIP]
        sheet.line([x] * len(ends), ends, INK, linewidth=1.5)
        sheet.marks([x], [y], GREEN, "o", 10)
        return sheet.finish(bottom, f"{test}: {gain_text(split)}")


def draw_curve(sheet: Sheet, cuts: Cuts, hide_gains: bool) -> Floats:
    """Draw the gain of each cut, unless the best is to be searched for. Returns their heights."""
    x = LEFT + (RIGHT - LEFT) * cut_shares(cuts)
    y = CURVE_BASE - CURVE_HEIGHT * cuts.gains / cuts.gains.max(initial=0.001)
    draw_axis(sheet, LEFT, RIGHT, CURVE_BASE, CURVE_HEIGHT, _("better"), _("gain"))
    if not hide_gains:
        sheet.line(x, y, FAINT)
        if len(x) <= MAX_DOTS:
            sheet.marks(x[~cuts.allowed], y[~cuts.allowed], FAINT, "o", 5)
            sheet.marks(x[cuts.allowed], y[cuts.allowed], GREEN, "o", 5)
    return np.asarray(y)


def draw_rows(sheet: Sheet, cuts: Cuts, right: float, top: float) -> float:
    """The known rows in order, over as many of their values as fit. Returns their bottom."""
    step = math.ceil(len(cuts.below) / MAX_GROUPS)
    running = np.vstack([cuts.sides[::step, 0], cuts.sides[0].sum(axis=0)])
    values = [*cuts.below[::step], cuts.above[-1]]
    strip = Strip(np.diff(running, axis=0, prepend=0), LEFT, right)
    strip.draw(sheet, top)
    space = 3 if len(values) <= 20 else 24
    free_from = float(MARGIN)
    for value, x in zip(values, strip.middles, strict=True):
        half = text_points(as_text(value)) / 2
        if free_from <= x - half and x + half <= sheet.width:
            sheet.text(x, top + STRIP + LINE / 2, as_text(value), ha="center")
            free_from = x + half + space
    return top + STRIP + LINE + 3
