"""Rows on two numeric attributes: the axes and key, and rectangles of colour behind them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from c45teach._draw.label_spacing import hide_crowded, spread
from c45teach._draw.palette import INK, tint
from c45teach._draw.sheet import BORDER, Phrase, Sheet, class_mark
from c45teach._draw.shortening import shorten, text_points
from c45teach._draw.style import LINE, Look
from c45teach._engine.column import Floats, as_text
from c45teach._engine.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLANE_HEIGHT = 208
TICK = 4
MAX_LABELLED = 5  # regions whose thresholds are written on the picture. More would crowd it.
HATCHES = ("", "", "//", "\\\\", "--", "||", "xx", "++")  # in grey, only two tints differ enough
NO_ANSWER = -1
EDGED: Look = {"markeredgecolor": INK, "markeredgewidth": 0.4}  # to show on its own colour

# Under each of two columns, the values above one number, up to and including another.
Rectangle = dict[int, tuple[float, float]]


class Region(NamedTuple):
    rectangle: Rectangle
    answer: int  # a class, or NO_ANSWER


def paint(answer: int) -> Look:
    """How a region with this answer is filled."""
    hatch = HATCHES[answer % len(HATCHES)]
    whiteness = 0.8 if answer == 0 else 0.68  # so that the first two differ in grey
    return {"facecolor": tint(answer, whiteness), "hatch": hatch, "edgecolor": "white"}


def add_plane(sheet: Sheet, table: Table, columns: list[int]) -> Axes:
    """Add the key to the classes, and a panel that spans all the values of two attributes."""
    key = [
        Phrase(name, patch=paint(label), mark=class_mark(label, 7) | EDGED)
        for label, name in enumerate(table.classes)
    ]
    sheet.write(*key)
    sheet.down(12)  # with the panel's own gap, room for the thresholds
    (panel,) = sheet.panels(PLANE_HEIGHT, BORDER, sheet.width - BORDER - LINE)
    x, y = (table.attributes[column] for column in columns)
    panel.update_datalim([(x.values[0], y.values[0]), (x.values[-1], y.values[-1])])
    panel.margins(0.04)
    panel.spines[:].set_visible(True)
    panel.xaxis.set_major_formatter("{x:z.14g}")
    panel.yaxis.set_major_formatter("{x:z.14g}")
    panel.set_ylabel(shorten(y.name, PLANE_HEIGHT + LINE))
    sheet.fit_panels(x.name)
    hide_crowded(panel.get_xticklabels(), sheet.width)
    return panel


def sides(panel: Axes, rectangles: Iterable[Rectangle]) -> Floats:
    """[side, rectangle]: the left, bottom, right and top on the sheet, within the panel."""
    corners = np.hstack([list(rectangle.values()) for rectangle in rectangles]).T
    within = corners.clip(panel.viewLim.min, panel.viewLim.max)
    return panel.transData.transform(within).reshape(-1, 4).T


def draw_regions(sheet: Sheet, panel: Axes, regions: list[Region]) -> None:
    """Fill each region with the colour of its answer, and draw the cuts between them.

    A few thresholds are written along the top and the right, so that the tree can be matched up.
    """
    rectangles, answers = zip(*regions, strict=True)
    boxes = sides(panel, rectangles)
    for answer in sorted(set(answers) - {NO_ANSWER}):
        sheet.boxes(*boxes[:, np.equal(answers, answer)], **paint(answer))
    thickness = np.clip(3 / math.sqrt(len(regions)), 0.2, 1.2)
    sheet.boxes(*boxes, fill=False, color="#444444", linewidth=thickness)
    if len(regions) > MAX_LABELLED:
        return
    x, y = rectangles[0]
    right, top = panel.bbox.max
    for text, place, middle in cut_labels(rectangles, x, panel.get_xlim(), panel.bbox.intervalx):
        sheet.plot([place, middle], [top, top + TICK], color=INK)
        sheet.text(middle, top + 11, text, bold=True)
    for text, place, middle in cut_labels(rectangles, y, panel.get_ylim(), panel.bbox.intervaly):
        sheet.plot([right, right + TICK], [place, middle], color=INK)
        sheet.text(right + 11, middle, text, bold=True, rotation=90)


def cut_labels(
    rectangles: Iterable[Rectangle], column: int, limits: Sequence[float], ends: Floats
) -> Iterator[tuple[str, float, float]]:
    """Each threshold's text, its place, and where the text can go. None, if they do not all fit."""
    thresholds = sorted({rectangle[column][1] for rectangle in rectangles} - {math.inf})
    texts = list(map(as_text, thresholds))
    widths = [text_points(text, bold=True) + 12 for text in texts]
    if sum(widths) <= np.ptp(ends):
        places = np.interp(thresholds, limits, ends)
        yield from zip(texts, places, spread(places, widths, *ends), strict=True)
