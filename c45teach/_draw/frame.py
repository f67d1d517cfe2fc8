"""Two axes on a sheet, and the rectangles and marks that a plot of regions sets between them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from c45teach._draw.palette import INK, tint
from c45teach._draw.sheet import LINE, MARGIN, Sheet, class_mark, shorten, spread, text_points
from c45teach._engine.column import Floats, as_text

WIDTH = 294  # points
PLOT_HEIGHT = 210
TICK = 4
HATCHES = ("", "", "//", "\\\\", "--", "||", "xx", "++")  # in grey, only two tints differ enough
NO_ANSWER = -1

# Under each of two columns, the values above one number, up to and including another.
Rectangle = dict[int, tuple[float, float]]


@dataclass(frozen=True)
class Region:
    rectangle: Rectangle
    answer: int  # a class, or NO_ANSWER


class Scale:
    """An axis, which lays an attribute's values out from one place on the sheet to another."""

    def __init__(self, values: Floats, start: float, end: float) -> None:
        margin = 0.04 * (np.ptp(values) or max(abs(values[0]), 1))
        self.limits = (values[0] - margin, values[-1] + margin)
        self.start = start
        self.end = end

    def __call__(self, values: ArrayLike) -> Floats:
        """Where these values lie. One that is beyond the axis lies at its end."""
        places = np.interp(np.asarray(values, float), self.limits, [self.start, self.end])
        return np.asarray(places).round(2)

    def ticks(self) -> dict[str, float]:
        """The places of some round values, under their text."""
        from matplotlib.ticker import MaxNLocator

        low, high = self.limits
        values = MaxNLocator(6, steps=[1, 2, 5, 10], min_n_ticks=3).tick_values(low, high)
        within = [value for value in values if low <= value <= high]
        return {f"{value:z.14g}".replace("-", "−"): float(self(value)) for value in within}


@dataclass(frozen=True)
class Frame:
    """The part of a sheet that two axes span."""

    sheet: Sheet
    across: Scale
    up: Scale

    def sides(self, rectangles: list[Rectangle]) -> Floats:
        """[side, rectangle]: the left, right, top and bottom on the sheet."""
        x, y = np.array([list(rectangle.values()) for rectangle in rectangles]).transpose(1, 2, 0)
        return np.vstack([self.across(x), self.up(y[::-1])])

    def draw_axes(self, x_name: str, y_name: str) -> float:
        """Draw the frame, with its ticks and names. Returns the bottom."""
        sheet = self.sheet
        left = self.across.start
        right = self.across.end
        bottom = self.up.start
        top = self.up.end
        sheet.boxes(left, right, top, bottom, fill=False, color=INK, linewidth=1, zorder=2)
        ticks = self.across.ticks()
        spacing = np.diff(list(ticks.values())).min(initial=WIDTH)
        every = math.ceil((max(map(text_points, ticks)) + TICK) / spacing)
        for text, x in list(ticks.items())[::every]:
            sheet.line([x, x], [bottom, bottom + TICK], INK)
            middle = min(x, WIDTH - 1 - text_points(text) / 2)
            sheet.text(middle, bottom + TICK + LINE / 2, text, ha="center")
        for text, y in self.up.ticks().items():
            sheet.line([left - TICK, left], [y, y], INK)
            sheet.text(left - TICK - 2, y, text, ha="right")
        x_name = shorten(x_name, right - left + LINE)
        sheet.text((left + right) / 2, bottom + TICK + 1.5 * LINE, x_name, ha="center")
        y_name = shorten(y_name, PLOT_HEIGHT + LINE)
        sheet.text(MARGIN + LINE / 2, (top + bottom) / 2, y_name, rotation=90, ha="center")
        return bottom + TICK + 2 * LINE

    def draw_regions(self, regions: list[Region]) -> None:
        """Fill each region with the colour of its answer, and draw the cuts between them."""
        sides = self.sides([region.rectangle for region in regions])
        answers = np.array([region.answer for region in regions])
        for answer in np.unique(answers[answers != NO_ANSWER]):
            self.sheet.boxes(*sides[:, answers == answer], **paint(answer))
        thickness = np.clip(3 / math.sqrt(len(regions)), 0.2, 1.2)
        self.sheet.boxes(*sides, fill=False, color="#444444", linewidth=thickness)

    def name_cuts(self, rectangles: list[Rectangle]) -> None:
        """Write the thresholds along the top and the right, so that the tree can be matched up."""
        x, y = rectangles[0]
        top = self.up.end
        right = self.across.end
        for text, place, middle in cut_labels(rectangles, x, self.across):
            self.sheet.line([place, middle], [top, top - TICK], INK)
            self.sheet.text(middle, top - TICK - LINE / 2 + 1, text, bold=True, ha="center")
        for text, place, middle in cut_labels(rectangles, y, self.up):
            self.sheet.line([right, right + TICK], [place, middle], INK)
            beside = right + TICK + LINE / 2 - 1
            self.sheet.text(beside, middle, text, bold=True, rotation=90, ha="center")


def cut_labels(
    rectangles: list[Rectangle], column: int, scale: Scale
) -> list[tuple[str, float, float]]:
    """Each threshold's text, its place, and where the text can go. None, if they do not all fit."""
    thresholds = sorted({rectangle[column][1] for rectangle in rectangles} - {math.inf})
    texts = list(map(as_text, thresholds))
    widths = [text_points(text, bold=True) + 12 for text in texts]
    low, high = sorted([scale.start, scale.end])
    if sum(widths) > high - low:
        return []
    places = scale(thresholds)
    return list(zip(texts, places, spread(places, widths, low, high), strict=True))


def paint(answer: int) -> dict[str, Any]:
    """How a region with this answer is filled."""
    hatch = HATCHES[answer % len(HATCHES)]
    whiteness = 0.8 if answer == 0 else 0.68  # so that the first two differ in grey
    return {"facecolor": tint(answer, whiteness), "hatch": hatch, "edgecolor": "white"}


def edged_mark(label: int, size: float) -> dict[str, Any]:
    """A class's mark, with an edge that sets it off from a region of its own colour."""
    edge = {"markeredgecolor": INK, "markeredgewidth": 0.4, "zorder": 3}
    return class_mark(label) | edge | {"size": size}
