"""Plots of a Series or a DataFrame."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING, Literal

import numpy as np

from c45teach._draw.palette import INK, class_colour
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import WIDEST, Phrase, Sheet, mark_look, new_sheet
from c45teach._draw.shortening import shorten, shorten_among, text_points
from c45teach._draw.style import Look
from c45teach._engine.column import as_text
from c45teach._words import decimals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

BARS_WIDTH = 285  # about what the axis and its labels leave
BLUE = class_colour(1)
LINE_COLOURS = (BLUE, "#B84A00", "#007A59", "#9C4A85")  # dark enough to write in
LINE_STYLES = ("-", "--", "-.")
MARK_SHAPES = "*PXd^v<>"

Marks = Mapping[str, tuple[float, float]]  # named points


def plot(
    data: pd.Series | pd.DataFrame,
    *,
    kind: Literal["bar", "line", "lines"] = "bar",
    mark: Marks | None = None,
) -> Picture:
    """Plot a Series against its index, or each column of a DataFrame in a panel of its own.

    kind="lines" puts all the columns in one panel, where mark={"name": (x, y)} adds named points.
    """
    import pandas as pd

    if kind not in ("bar", "line", "lines"):
        raise ValueError(f"kind={kind!r}: it must be 'bar', 'line' or 'lines'.")
    marks = mark or {}
    if marks and kind != "lines":
        raise ValueError("mark needs kind='lines'.")
    if not isinstance(marks, Mapping) or any(np.shape(xy) != (2,) for xy in marks.values()):
        raise TypeError('Give each mark a name and a point, as in mark={"pruned": (16, 0.19)}.')
    if isinstance(data, pd.Series):
        data = data.to_frame(data.name or "")
    if not isinstance(data, pd.DataFrame):
        raise TypeError(f"Give plot a pandas Series or DataFrame, not {type(data).__name__}.")
    if not data.count().any() or not all(map(pd.api.types.is_numeric_dtype, data.dtypes)):
        raise ValueError("plot needs columns of numbers. For words, plot column.value_counts().")
    numbers = data.astype(float)
    text = numbers.map(short_number).to_string()
    numbers = numbers.where(np.isfinite(numbers))
    for name, (x, y) in marks.items():
        text += f"\n{name}: {as_text(x)}, {short_number(y)}"
    with new_sheet(WIDEST) as sheet:
        add_panels(sheet, numbers, kind, marks)
        return sheet.finish(text)


def short_number(number: float) -> str:
    return decimals(number).removesuffix(".000")


def add_panels(sheet: Sheet, numbers: pd.DataFrame, kind: str, marks: Marks) -> None:
    """One panel for all the columns, or one for each, over a key to any lines and marks."""
    titles = [numbers.columns.name or ""] if kind == "lines" else list(numbers)
    height = 106 + 60 / len(titles)
    panels = sheet.panels(height, count=len(titles))
    key = []
    for (name, column), panel, colour, style in zip(
        numbers.items(), cycle(panels), cycle(LINE_COLOURS), cycle(LINE_STYLES)
    ):
        if kind == "bar":
            draw_bars(panel, column)
        else:
            look: Look = {"color": colour, "linestyle": style, "linewidth": 2}
            marker = "o" if column.count() <= 12 else ""
            panel.plot(column.dropna(), marker=marker, clip_on=False, **look)
            key.append(Phrase(name, colour, mark=look))
    for (name, point), shape in zip(marks.items(), cycle(MARK_SHAPES)):
        look = mark_look(shape, INK, 15) | {"markeredgecolor": "white", "markeredgewidth": 1}
        panels[0].plot(*point, clip_on=False, **look)
        key.append(Phrase(name, mark=look))
    for panel, title in zip(panels, titles, strict=True):
        panel.set_ylabel(shorten(title, height))
        if kind != "bar":
            panel.set_ylim(bottom=min(0, panel.dataLim.y0))
            panel.grid(axis="y")
    sheet.fit_panels(numbers.index.name or "")
    sheet.write(*key, gap=12)


def draw_bars(panel: Axes, column: pd.Series) -> None:
    """A bar for each number. Labels that are wider than a bar are turned upright."""
    room = BARS_WIDTH / len(column) - 2
    names = [shorten_among(column.index, name, max(room, 80)) for name in column.index]
    figures = list(map(short_number, column))
    bars = panel.bar(range(len(column)), column, tick_label=names, color=BLUE)
    if max(map(text_points, names)) > room:
        panel.set_xticklabels(names, rotation=90, rotation_mode="anchor", ha="right", va="center")
    is_upright = max(map(text_points, figures)) > room
    panel.bar_label(bars, figures, rotation=90 * is_upright, padding=1)
    panel.margins(x=0.02, y=0.35 if is_upright else 0.2)
