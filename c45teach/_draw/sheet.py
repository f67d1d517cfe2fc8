"""A sheet, on which lines of words and matplotlib's panels are stacked from the top down.

It is measured in points from its top left corner, with y upwards as in any plot.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from c45teach._draw.palette import INK, MARKERS, class_colour
from c45teach._draw.picture import Picture
from c45teach._draw.plot_files import picture_of
from c45teach._draw.shortening import shorten, text_points
from c45teach._draw.style import LINE, Look, styled

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text

POINT = 1 / 72  # of an inch
WIDEST = 350  # a wider sheet could not be read on a phone
BORDER = 5
SWATCH = 20  # the room for a phrase's patch or mark


@dataclass(frozen=True)
class Phrase:
    """Words, which may follow a patch of colour, a mark or a line."""

    words: object
    colour: str = INK
    bold: bool = False
    patch: Look | None = None
    mark: Look | None = None


def mark_look(shape: str, colour: str, size: float = 9) -> Look:
    """The look of marks that no line joins."""
    return {"marker": shape, "color": colour, "markersize": size, "linestyle": ""}


def class_mark(label: int, size: float = 9) -> Look:
    return mark_look(MARKERS[label % len(MARKERS)], class_colour(label), size)


def class_key(classes: Sequence[object]) -> list[Phrase]:
    return [Phrase(name, mark=class_mark(label)) for label, name in enumerate(classes)]


class Sheet:
    """A figure that grows downwards. `bottom` is where the next thing goes."""

    def __init__(self, width: float) -> None:
        from matplotlib.figure import Figure

        # The figure is one point square, so all of matplotlib's units are points. The sheet hangs
        # below it, and its height need not be known until it is finished.
        self.figure = Figure(figsize=(POINT, POINT), dpi=1 / POINT)
        self.width = width
        self.bottom = 0.0

    def down(self, height: float) -> float:
        """Make the sheet this much longer. Returns its new bottom."""
        self.bottom -= height
        return self.bottom

    def finish(self, text: str) -> Picture:
        """The sheet as a picture with this text form."""
        from matplotlib.transforms import Bbox

        corners = np.array([(0, self.down(BORDER)), (self.width, 0)])
        return picture_of(self.figure, Bbox(POINT * corners), text)

    def text(
        self, x: float, y: float, words: str, colour: str = INK, bold: bool = False, **look: Any
    ) -> Text:
        """Write words that are centred on this point, unless `ha` says otherwise."""
        look = {"ha": "center", "va": "center_baseline", "rotation_mode": "anchor"} | look
        weight = "bold" if bold else "normal"
        return self.figure.text(x, y, words, color=colour, weight=weight, **look)

    def plot(self, x: ArrayLike, y: ArrayLike, **look: Any) -> None:
        """Join these points, or mark them. Either coordinate may be one number for them all."""
        from matplotlib.lines import Line2D

        self.figure.add_artist(Line2D(*np.broadcast_arrays(x, y), **look))

    def boxes(
        self, left: ArrayLike, bottom: ArrayLike, right: ArrayLike, top: ArrayLike, **look: Any
    ) -> None:
        """Fill one rectangle, or many. They are one path, which is quick and makes a small file."""
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path

        # Of boxes too narrow to see, this keeps one for each tenth of a point.
        left = np.asarray(left).round(1)
        right = np.asarray(right).round(1)
        sides = np.broadcast_arrays(left, top, right, top, right, bottom, left, bottom)
        corners = np.stack(sides, axis=-1).reshape(-1, 4, 2).round(2)
        has_area = np.ptp(corners, axis=1).all(axis=1)
        if has_area.any():
            path = Path.make_compound_path_from_polys(corners[has_area])
            self.figure.add_artist(PathPatch(path, **look))

    def write(self, *phrases: Phrase, left: float = BORDER, gap: float = 8) -> None:
        """Add these phrases, on as many lines as it takes.

        matplotlib's legend would not wrap, and does not know how wide a browser sets the words.
        """
        right = self.width - BORDER
        x = right
        self.down(3)
        for phrase in phrases:
            indent = SWATCH if phrase.patch or phrase.mark else 0
            words = shorten(phrase.words, right - left - indent, phrase.bold)
            width = indent + text_points(words, phrase.bold)
            if x + width > right:
                x = left
                self.down(LINE)
            y = self.bottom + LINE / 2
            if phrase.patch:
                self.boxes(x, y - 6, x + 18, y + 6, **phrase.patch)
            if phrase.mark:
                self.plot([x, x + 9, x + 18], y, markevery=[1], **phrase.mark)
            self.text(x + indent, y, words, phrase.colour, phrase.bold, ha="left")
            x += width + gap

    def title(self, words: str) -> None:
        self.write(Phrase(words, bold=True))

    def panels(
        self, height: float, left: float = BORDER, right: float = WIDEST - BORDER, count: int = 1
    ) -> list[Axes]:
        """Add matplotlib's axes, one above another, which share an x axis."""
        top = self.down(8)
        self.figure.subplots_adjust(left, self.down(count * height), right, top, hspace=0.13)
        self.figure.subplots(count, sharex=True)
        for panel in self.figure.axes:
            panel.set_zorder(1.5)  # over boxes, and under lines
            panel.locator_params(nbins=6, steps=[1, 2, 5, 10], min_n_ticks=3)
        return self.figure.axes

    def fit_panels(self, x_name: object) -> None:
        """Name the x axis, and make room for the words around the panels."""
        from matplotlib.transforms import Bbox

        last = self.figure.axes[-1]
        last.set_xlabel(shorten(x_name, last.bbox.width - 80), labelpad=2)
        used = Bbox.union([panel.get_tightbbox() or panel.bbox for panel in self.figure.axes])
        edges = self.figure.subplotpars
        self.figure.subplots_adjust(
            left=edges.left + BORDER - used.x0,
            right=edges.right - max(0, used.x1 + BORDER - self.width),
            top=edges.top - max(0, used.y1 + 2),
        )
        self.bottom = round(used.y0)


@contextmanager
def new_sheet(width: float) -> Iterator[Sheet]:
    """An empty sheet of this width, which has our style while it is drawn on."""
    with styled():
        yield Sheet(width)
