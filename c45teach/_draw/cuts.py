"""One cut of a numeric attribute as areas, under the gains of all its cuts."""

import math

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
from c45teach._draw.label_spacing import hide_crowded
from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.rows_in_branches import Branches
from c45teach._draw.sheet import WIDEST, Phrase, Sheet, class_key, mark_look, new_sheet
from c45teach._draw.strip_of_rows import Strip
from c45teach._draw.style import FAINT, LINE
from c45teach._engine.column import Floats, as_text
from c45teach._engine.contest import Cuts
from c45teach._i18n import _
from c45teach._words import term

AXIS_RIGHT = WIDEST - LEVEL_ROOM
CUT_AXIS = (AXIS_LEFT / WIDEST, AXIS_RIGHT / WIDEST)  # as shares of the picture's width
MAX_DOTS = 60  # of more cuts than this, only some have a dot
MAX_GROUPS = 150  # of rows with one value. Any more are merged, as they could not be seen.
CURVE_HEIGHT = 47
BLOCKS_HEIGHT = 84


def cuts_picture(cuts: Cuts, text: str) -> Picture:
    """The picture of the best cut or, if none is allowed, of the one with the highest gain."""
    if not len(cuts.gains):
        raise ValueError("There are fewer than two different values, so there is no cut to plot.")
    cut = int(cuts.gains.argmax()) if cuts.best is None else cuts.best
    span = _(
        "{name} runs from {low} to {high}.",
        name=cuts.attribute,
        low=as_text(cuts.below[0]),
        high=as_text(cuts.above[-1]),
    )
    return Picture(f"{span}\n{text}", cut_picture(cuts, False, cut)._render)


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
        floor = add_axis(sheet, strip, CURVE_HEIGHT, _("better"), term(split.impurity.names.gain))
        x = AXIS_LEFT + (AXIS_RIGHT - AXIS_LEFT) * cut_shares(cuts)
        y = floor + CURVE_HEIGHT * cuts.gains / cuts.gains.max(initial=0.001)
        if not hide_gains:
            sheet.plot(x, y, color=FAINT)
            step = math.ceil(len(x) / MAX_DOTS)
            for which, colour in [(~cuts.allowed, FAINT), (cuts.allowed, GREEN)]:
                sheet.plot(x[which], y[which], markevery=step, **mark_look("o", colour, 5))
        draw_gain(sheet, split, strip, BLOCKS_HEIGHT / most_impurity(split))
        draw_rows(sheet, cuts, strip.ends[1])
        sheet.plot(x[cut], [y[cut], sheet.bottom + LINE], color=INK, linewidth=1.5)
        sheet.plot(x[cut], [y[cut]], **mark_look("o", GREEN if cuts.allowed[cut] else FAINT, 10))
        key = class_key(cuts.classes)
        if not cuts.allowed.all():
            key.append(Phrase(_("cut not allowed"), mark=mark_look("o", FAINT, 5)))
        sheet.write(*key, left=AXIS_LEFT)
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
