"""The cuts of a numeric attribute: the gains of them all, and any one of them as areas."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from c45teach._draw.areas import (
    AXIS_LEFT,
    GREEN,
    LEVEL_ROOM,
    add_axis,
    draw_gain,
    gain_text,
    most_impurity,
    write_gain,
)
from c45teach._draw.branches import Branches
from c45teach._draw.labels import hide_crowded
from c45teach._draw.palette import HIGHLIGHT, INK, class_colour
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import WIDEST, Phrase, Sheet, class_key, class_mark, mark_look, new_sheet
from c45teach._draw.strip import Strip
from c45teach._draw.style import FAINT, LINE, MUTED
from c45teach._engine.column import Bools, Floats, as_text
from c45teach._engine.contest import Cuts
from c45teach._i18n import _
from c45teach._words import term

if TYPE_CHECKING:
    from matplotlib.axes import Axes

AXIS_RIGHT = WIDEST - LEVEL_ROOM
CUT_AXIS = (AXIS_LEFT / WIDEST, AXIS_RIGHT / WIDEST)  # as shares of the picture's width
MAX_DOTS = 60  # more cuts than this become a line, and more rows a histogram
MAX_GROUPS = 150  # of rows with one value. Any more are merged, as they could not be seen.
CURVE_HEIGHT = 47
BLOCKS_HEIGHT = 84
STAR = mark_look("*", HIGHLIGHT, 16)


def cuts_picture(cuts: Cuts, text: str) -> Picture:
    """The rows on a number line, with the gain of each cut above them."""
    heading = [Phrase(_("{gain} of each cut", gain=term(cuts.impurity.names.gain)), MUTED)]
    if cuts.best is not None:
        best = _("best: ≤ {cut}", cut=as_text(cuts.below[cuts.best]))
        heading.append(Phrase(best, HIGHLIGHT, bold=True, mark=STAR))
    with new_sheet(WIDEST) as sheet:
        sheet.write(*heading)
        upper, lower = sheet.panels([121, 44])
        upper.tick_params(bottom=False)
        upper.set_ylim(0, 1.12 * cuts.gains.max(initial=0.001))
        draw_gains(upper, cuts.middles, cuts.gains, cuts.allowed)
        draw_number_line(cuts, lower)
        if cuts.best is not None:
            upper.plot(cuts.middles[cuts.best], cuts.gains[cuts.best], **STAR)
            lower.axvline(cuts.middles[cuts.best], color=HIGHLIGHT, linestyle="--", linewidth=1.5)
        sheet.fit_panels(cuts.attribute)
        write_key(sheet, cuts)
        return sheet.finish(text)


def write_key(sheet: Sheet, cuts: Cuts, hide_gains: bool = False) -> None:
    """Name the mark of each class, and that of any cuts that are not allowed."""
    key = class_key(cuts.classes)
    if not hide_gains and not cuts.allowed.all():
        key.append(Phrase(_("cut not allowed"), mark=mark_look("o", FAINT, 5)))
    sheet.write(*key, left=AXIS_LEFT)


def draw_gains(canvas: Sheet | Axes, x: Floats, y: Floats, allowed: Bools) -> None:
    """Draw the gain of each cut, faintly if the cut is not allowed."""
    canvas.plot(x, y, color=FAINT)
    if len(x) <= MAX_DOTS:
        for which, colour in [(~allowed, FAINT), (allowed, GREEN)]:
            canvas.plot(x[which], y[which], clip_on=False, **mark_look("o", colour, 5))
    else:
        canvas.plot(x[allowed], y[allowed], color=GREEN, linewidth=1.5)


def draw_number_line(cuts: Cuts, panel: Axes) -> None:
    """Draw each row at its value, or a histogram of them."""
    panel.yaxis.set_visible(False)
    panel.spines.left.set_visible(False)
    values, labels, weights = cuts.rows
    classes = range(len(cuts.classes))
    class_values = [values[labels == label] for label in classes]
    if len(values) > MAX_DOTS or (weights > 1).any():
        class_weights = [weights[labels == label] for label in classes]
        colours = list(map(class_colour, classes))
        panel.hist(class_values, 30, weights=class_weights, stacked=True, color=colours)
        return
    heights = np.tril(np.equal.outer(values, values)).sum(axis=1)  # equal values are stacked
    for label, x in enumerate(class_values):
        panel.plot(x, heights[labels == label], **class_mark(label, 8))
    panel.set_ylim(0.3, heights.max(initial=2) + 0.7)


def cut_shares(cuts: Cuts) -> Floats:
    """Where each cut lies along the axis: the share of all the rows that is below it."""
    sizes = cuts.sides.sum(axis=-1)
    return np.asarray(sizes[:, 0] / (sizes.sum(axis=-1) + cuts.unknown))


def cut_picture(cuts: Cuts, hide_gains: bool, cut: int) -> Picture:
    """The gain of each cut, the two blocks that this cut makes, and the rows in order of value."""
    split = cuts.split(cut)
    unknown = np.eye(len(cuts.classes))[0] * split.unknown  # their classes are not shown
    strip = Strip(Branches(split, unknown).counts, AXIS_LEFT, AXIS_RIGHT)
    test = f"{as_text(cuts.attribute)} ≤ {as_text(cuts.below[cut])}"
    with new_sheet(WIDEST) as sheet:
        sheet.title(test)
        write_gain(sheet, split)
        floor = add_axis(sheet, strip, CURVE_HEIGHT, _("better"), _("gain"))
        x = AXIS_LEFT + (AXIS_RIGHT - AXIS_LEFT) * cut_shares(cuts)
        y = floor + CURVE_HEIGHT * cuts.gains / cuts.gains.max(initial=0.001)
        if not hide_gains:
            draw_gains(sheet, x, y, cuts.allowed)
        draw_gain(sheet, split, strip, BLOCKS_HEIGHT / most_impurity(split))
        draw_rows(sheet, cuts, strip.ends[1])
        sheet.plot(x[cut], [y[cut], sheet.bottom + LINE], color=INK, linewidth=1.5)
        sheet.plot(x[cut], [y[cut]], **mark_look("o", GREEN, 10))
        write_key(sheet, cuts, hide_gains)
        return sheet.finish(f"{test}: {gain_text(split)}")


def draw_rows(sheet: Sheet, cuts: Cuts, right: float) -> None:
    """Add the known rows in order, over as many of their values as fit."""
    step = math.ceil(len(cuts.below) / MAX_GROUPS)
    running = np.vstack([cuts.sides[::step, 0], cuts.sides[0].sum(axis=0)])
    values = [*cuts.below[::step], cuts.above[-1]]
    strip = Strip(np.diff(running, axis=0, prepend=0), AXIS_LEFT, right)
    strip.draw(sheet)
    y = sheet.down(LINE) + LINE / 2
    labels = [sheet.text(x, y, as_text(n)) for x, n in zip(strip.middles, values, strict=True)]
    hide_crowded(labels, WIDEST, space=3 if len(values) <= 20 else 24)
