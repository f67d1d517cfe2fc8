"""A sheet to draw plots on, measured in points, and ways to keep its labels apart.

matplotlib is loaded only when something is drawn, and its settings are left as they were.
"""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from html import unescape
from os.path import commonprefix
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from c45teach._draw.lettering import FONTS, TO_BASELINE, ems, held_to_width, one_line
from c45teach._draw.palette import INK, class_colour, class_marker
from c45teach._draw.picture import PNG_DPI, Picture
from c45teach._engine.column import Floats, as_text
from c45teach._i18n import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CHINESE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")
POINTS_PER_INCH = 72
FONT_SIZE = 12  # of all text, so that none of it is the first to become unreadable
OWN_FONT = "DejaVu Sans"  # comes with matplotlib, so every machine has it
OWN_FONT_SIZES = {"normal": 10.3, "bold": 9.6}  # at which it is about as wide as Arial
LINE = 15  # from one line of text to the next
WIDEST = 350  # a wider sheet could not be read on a phone
MARGIN = 5
SWATCH = 20  # the room for a key's patch or mark
MUTED = "#666666"
RULE = "#999999"
SVG_TEXT = re.compile("(<text [^>]*)>([^<]*)")


@cache
def style() -> dict[Any, Any]:
    """matplotlib's defaults, whatever the user has set, with our own size of text and frame."""
    from matplotlib import rcParamsDefault

    defaults = {key: value for key, value in rcParamsDefault.items() if key != "backend"}
    return defaults | {
        "font.size": FONT_SIZE,
        "text.parse_math": False,  # $ in a column's name is a dollar sign
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.solid_capstyle": "butt",
        "svg.fonttype": "none",  # real text, set in the browser's fonts
        "svg.hashsalt": "c45teach",  # the same plot gives the same file
    }


@contextmanager
def new_figure(width: float, height: float) -> Iterator[Figure]:
    """A figure of this size in inches, which has our style while it is drawn on."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(style()):
        yield Figure(figsize=(width, height))


def picture_of(figure: Figure, text: str) -> Picture:
    """A matplotlib figure as a Picture, with this text form."""
    from matplotlib import rc_context

    fonts = _(FONTS)

    @cache
    def render(file_format: str) -> bytes:
        with rc_context(style()):
            if file_format == "svg":
                return svg_of(figure, fonts).encode()
            return printed(figure, file_format)

    return Picture(text, render)


def svg_of(figure: Figure, fonts: str) -> str:
    """A figure as SVG, whose words are set in the first of these fonts that its reader has."""
    from matplotlib.text import Text

    def lettered(element: re.Match[str]) -> str:
        tag, words = element.groups()
        width = held_to_width(unescape(words), FONT_SIZE, "font-weight" in tag)
        return f"{tag.replace(repr(OWN_FONT), fonts)}{width}>{words}"

    for text in figure.findobj(Text):
        text.set(family=OWN_FONT, size=FONT_SIZE)
    file = io.StringIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser has them
        figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    return SVG_TEXT.sub(lettered, file.getvalue())


def printed(figure: Figure, file_format: str) -> bytes:
    """A figure as PNG or PDF, in matplotlib's own font and any Chinese one that is installed."""
    from matplotlib import font_manager
    from matplotlib.text import Text

    chinese = [font for font in CHINESE_FONTS if font in font_manager.get_font_names()]
    for text in figure.findobj(Text):
        text.set(family=[OWN_FONT, *chinese], size=OWN_FONT_SIZES[str(text.get_fontweight())])
    file = io.BytesIO()
    figure.savefig(file, format=file_format, dpi=PNG_DPI)
    return file.getvalue()


def text_points(text: str, bold: bool = False) -> float:
    """The width of a line of text."""
    return FONT_SIZE * ems(text, bold)


def shorten(name: object, room: float, bold: bool = False) -> str:
    """A name on one line. If too wide it loses its middle, as names often differ at an end."""
    text = one_line(as_text(name))
    shown = text
    kept = min(len(text), int(room / 3))  # no letter is narrower
    while kept > 0 and (len(shown) > kept + 1 or text_points(shown, bold) > room):
        kept -= 1
        ending = kept // 3
        shown = text[: kept - ending] + "…" + text[len(text) - ending :]
    return shown


def shorten_among(names: Iterable[object], name: object, room: float, bold: bool = False) -> str:
    """A shortened name. If that would fit another of the names, it shows where they differ."""
    text = one_line(as_text(name))
    shown = shorten(text, room, bold)
    if shown == text:
        return shown
    start, _dots, end = shown.partition("…")
    others = {one_line(as_text(other)) for other in names} - {text}
    twins = [other for other in others if other.startswith(start) and other.endswith(end)]
    if not twins:
        return shown
    shared = max((commonprefix([text, twin]) for twin in twins), key=len)  # noqa: RUF071
    before_the_word = re.sub("[a-zA-Z0-9]{1,3}$", "", shared)
    return shorten(f"{text[:2]}…{text.removeprefix(before_the_word)}", room, bold)


def spread(
    points: ArrayLike, sizes: ArrayLike, low: float, high: float, offsets: ArrayLike = 0
) -> Floats:
    """Centres for labels of these sizes along a line: in the order of their points, and apart.

    Each is as near to its point, plus its offset, as the others allow.
    """
    order = np.argsort(points, kind="stable")
    sizes = np.asarray(sizes, float)[order]
    packed = sizes.cumsum() - sizes / 2
    # Labels are apart as long as no label's shift from its packed place is less than the last's.
    shifts = np.add(points, offsets)[order] - packed
    pushed_forward = np.maximum.accumulate(shifts)
    pushed_back = np.minimum.accumulate(shifts[::-1])[::-1]
    shifts = np.clip((pushed_forward + pushed_back) / 2, low, high - sizes.sum())
    centres = np.empty(len(order))
    centres[order] = packed + shifts
    return centres


@dataclass(frozen=True)
class KeyEntry:
    """Words in a key, which may follow a patch of colour, a mark, or a mark on a patch."""

    name: object
    colour: str = INK
    patch: dict[str, Any] | None = None
    mark: dict[str, Any] | None = None
    bold: bool = False


def class_mark(label: int) -> dict[str, Any]:
    return {"colour": class_colour(label), "shape": class_marker(label)}


def class_entries(classes: Sequence[object]) -> list[KeyEntry]:
    return [KeyEntry(name, mark=class_mark(label)) for label, name in enumerate(classes)]


@dataclass(frozen=True)
class Label:
    """Words about a point of a plot."""

    point: tuple[float, float] | None  # in the plot's own units
    name: str
    colour: str = INK
    figure: str = ""  # at the end of the name's line
    note: str = ""  # on a second line
    bold: bool = False

    @property
    def height(self) -> float:
        return 2 * LINE + 2 if self.note else LINE + 2


class Sheet:
    """A figure measured from its top left corner. Its height is settled when it is finished."""

    def __init__(self, figure: Figure) -> None:
        from matplotlib.transforms import Affine2D

        self.figure = figure
        self.width = POINTS_PER_INCH * figure.get_figwidth()
        self._downwards = Affine2D().scale(1, -1)
        to_inches = Affine2D().scale(1 / POINTS_PER_INCH)
        self._points = self._downwards + to_inches + figure.dpi_scale_trans

    def finish(self, bottom: float, text: str) -> Picture:
        """All that is drawn above `bottom`, as a picture with this text form."""
        height = bottom + MARGIN
        self.figure.set_figheight(height / POINTS_PER_INCH)
        self._downwards.translate(0, height)
        return picture_of(self.figure, text)

    def text(
        self, x: float, y: float, words: str, colour: str = INK, bold: bool = False, **look: Any
    ) -> None:
        """Write a line whose middle is at the height y, or at x if it is turned upright."""
        to_baseline = TO_BASELINE * FONT_SIZE
        if "rotation" in look:
            x += to_baseline
        else:
            y += to_baseline
        look |= {"color": colour, "weight": "bold" if bold else "normal"}
        self.figure.text(x, y, words, transform=self._points, rotation_mode="anchor", **look)

    def title(self, words: object, colour: str = INK, bold: bool = True) -> None:
        """Write the sheet's first line."""
        fitting = shorten(words, self.width - 2 * MARGIN, bold)
        self.text(MARGIN, MARGIN + LINE / 2, fitting, colour, bold)

    def line(self, x: ArrayLike, y: ArrayLike, colour: str = RULE, **look: Any) -> None:
        """Join these points. A NaN leaves a gap."""
        from matplotlib.lines import Line2D

        look.setdefault("linewidth", 1)
        self.figure.add_artist(Line2D(x, y, color=colour, transform=self._points, **look))

    def marks(
        self, x: ArrayLike, y: ArrayLike, colour: str, shape: str, size: float = 9, **look: Any
    ) -> None:
        """Put a mark at each of these points."""
        x, y = np.broadcast_arrays(x, y)
        look = {"markeredgewidth": 0} | look
        self.line(x, y, colour, linestyle="", marker=shape, markersize=size, **look)

    def boxes(
        self, left: ArrayLike, right: ArrayLike, top: ArrayLike, bottom: ArrayLike, **look: Any
    ) -> None:
        """Fill one rectangle, or many. They are one path, which is quick and makes a small file."""
        from matplotlib.patches import PathPatch
        from matplotlib.path import Path

        # Of boxes too narrow to see, this keeps one for each tenth of a point.
        left = np.asarray(left).round(1)
        right = np.asarray(right).round(1)
        sides = np.broadcast_arrays(left, top, right, top, right, bottom, left, bottom)
        corners = np.stack(sides, axis=-1).reshape(-1, 4, 2)
        has_area = np.ptp(corners, axis=1).min(axis=1) > 1e-6
        if has_area.any():
            path = Path.make_compound_path_from_polys(corners[has_area].round(2))
            look = {"linewidth": 0, "zorder": 1} | look
            self.figure.add_artist(PathPatch(path, transform=self._points, **look))

    def key(
        self, entries: Sequence[KeyEntry], top: float, left: float = MARGIN, gap: float = 8
    ) -> float:
        """Write these entries in turn, on as many lines as it takes. Returns the bottom."""
        x = left
        y = top + LINE / 2
        right = self.width - MARGIN
        for entry in entries:
            indent = SWATCH if entry.patch or entry.mark else 0
            name = shorten(entry.name, right - left - indent, entry.bold)
            width = indent + text_points(name, entry.bold)
            if x + width > right:
                x = left
                y += LINE
            if entry.patch:
                self.boxes(x, x + 18, y - 6, y + 6, **entry.patch)
            if entry.mark:
                self.marks([x + 9], y, **entry.mark)
            self.text(x + indent, y, name, entry.colour, entry.bold)
            x += width + gap
        return y + LINE / 2

    def axes(self, left: float, right: float, top: float, bottom: float) -> Axes:
        """matplotlib's axes, in this part of the sheet."""
        from matplotlib.ticker import MaxNLocator
        from matplotlib.transforms import Bbox, TransformedBbox

        def locate(axes: object, renderer: object) -> Bbox:
            corners = self._points.transform([(left, bottom), (right, top)])
            return TransformedBbox(Bbox(corners), self.figure.transFigure.inverted()).frozen()

        axes = self.figure.add_axes((0, 0, 1, 1))
        axes.set_axes_locator(locate)
        axes.set_position(locate(axes, None))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], min_n_ticks=3))
        return axes

    def label_column(self, axes: Axes, labels: Sequence[Label], top: float, bottom: float) -> None:
        """Set labels to the right of a plot, each as near its point as the others allow."""
        to_sheet = axes.transData - self._points
        edge = (axes.transAxes - self._points).transform((1, 0))[0]
        left = edge + 16
        right = self.width - MARGIN
        places = [to_sheet.transform(label.point) if label.point else None for label in labels]
        points = [bottom + LINE if place is None else place[1] for place in places]
        heights = np.array([label.height for label in labels])
        offsets = (heights - LINE) / 2  # a label's first line is the one beside its point
        first_lines = spread(points, heights, top, bottom, offsets) - offsets
        for label, place, y in zip(labels, places, first_lines, strict=True):
            room = right - left - text_points(f" {label.figure}", label.bold)
            name = shorten_among([other.name for other in labels], label.name, room, label.bold)
            self.text(left, y, name, label.colour, label.bold)
            self.text(right, y, label.figure, label.colour, label.bold, ha="right")
            self.text(left, y + LINE - 1, shorten(label.note, right - left), label.colour)
            if place is not None:
                across = [place[0], edge, left - 3]
                self.line(across, [place[1], place[1], y], label.colour, dashes=(1, 2))


@contextmanager
def new_sheet(width: float) -> Iterator[Sheet]:
    """An empty sheet of this width, which has our style while it is drawn on."""
    with new_figure(width / POINTS_PER_INCH, 1) as figure:
        yield Sheet(figure)
