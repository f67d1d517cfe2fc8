"""Plots of a Series or a DataFrame."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

import numpy as np

from c45teach._draw.palette import INK, class_colour
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import (
    LINE,
    MARGIN,
    POINTS_PER_INCH,
    WIDEST,
    Label,
    new_figure,
    new_sheet,
    picture_of,
    shorten,
    shorten_among,
    text_points,
)
from c45teach._engine.column import as_text
from c45teach._words import decimals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

BARS_WIDTH = 285  # about what the axis and its labels leave
BLUE = class_colour(1)
LINE_COLOURS = (BLUE, "#B84A00", "#007A59", "#9C4A85")  # dark enough to write in
LINE_STYLES = ("-", "--", "-.")


def plot(
    data: pd.Series | pd.DataFrame,
    *,
    kind: Literal["bar", "line", "lines"] = "bar",
    mark: Mapping[str, tuple[float, float]] | None = None,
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
    if kind == "lines":
        return lines_picture(numbers, marks, text)
    return panels_picture(numbers, kind, text)


def short_number(number: float) -> str:
    return decimals(number).removesuffix(".000")


def panels_picture(numbers: pd.DataFrame, kind: str, text: str) -> Picture:
    """A panel for each column, one above another."""
    n_rows, n_panels = numbers.shape
    with new_figure(WIDEST / POINTS_PER_INCH, 1.5 + 1.5 * n_panels) as figure:
        figure.set_layout_engine("tight", pad=0.5)
        panels = figure.subplots(n_panels, sharex=True, squeeze=False)[:, 0]
        for panel, (name, column) in zip(panels, numbers.items(), strict=True):
            if kind == "bar":
                draw_bars(panel, column)
            else:
                panel.plot(column, color=BLUE, marker="o" if n_rows <= 30 else "")
                panel.set_ylim(bottom=min(0, column.min()))
                panel.grid(alpha=0.3)
            panel.set(ylabel=as_text(name))
        panels[-1].set(xlabel=numbers.index.name)
    return picture_of(figure, text)


def draw_bars(panel: Axes, column: pd.Series) -> None:
    """A bar for each number. Labels that are wider than a bar are turned upright."""
    room = BARS_WIDTH / len(column) - 2
    names = [shorten_among(column.index, name, max(room, 80)) for name in column.index]
    figures = list(map(short_number, column))
    bars = panel.bar(range(len(column)), column, tick_label=names, color=BLUE)
    panel.margins(x=0.02, y=0.2)
    if max(map(text_points, names)) > room:
        panel.set_xticklabels(names, rotation=90, rotation_mode="anchor", ha="right", va="center")
    if max(map(text_points, figures)) > room:
        panel.bar_label(bars, figures, color=INK, rotation=90, padding=2)
        panel.margins(y=0.35)
    else:
        panel.bar_label(bars, figures, color=INK)
    if not column.any():
        panel.set_ylim(0, 1)


def lines_picture(
    numbers: pd.DataFrame, marks: Mapping[str, tuple[float, float]], text: str
) -> Picture:
    """A line for each column, all in one panel, with their names and any marks' beside it."""
    names = [as_text(name) for name in [*numbers.columns, *marks]]
    top = MARGIN + LINE + 6 if numbers.columns.name else MARGIN + 6
    bottom = top + max(180, (LINE + 2) * len(names))
    with new_sheet(WIDEST) as sheet:
        widest_name = min(max(map(text_points, names)), 110)
        axes = sheet.axes(44, WIDEST - widest_name - 28, top, bottom)
        labels = []
        for place, (name, column) in enumerate(numbers.items()):
            colour = LINE_COLOURS[place % len(LINE_COLOURS)]
            style = LINE_STYLES[place % len(LINE_STYLES)]
            dot = "o" if len(column) <= 12 else ""
            (line,) = axes.plot(column.dropna(), color=colour, linestyle=style, lw=2, marker=dot)
            points = np.asarray(line.get_xydata())
            if len(points):
                x, y = points[clearest_point(numbers, place)]
                axes.plot(x, y, "o", color=colour, markersize=6, clip_on=False)
                labels.append(Label((x, y), as_text(name), colour))
        for name, (x, y) in marks.items():
            (star,) = axes.plot(x, y, "*", color=INK, markersize=15, markeredgecolor="white")
            (point,) = np.asarray(star.get_xydata())
            labels.append(Label(tuple(point), as_text(name)))
            text += f"\n{name}: {as_text(x)}, {short_number(y)}"
        axes.set_ylim(bottom=min(0, axes.dataLim.ymin))
        axes.autoscale_view()
        axes.grid(axis="y", alpha=0.3)
        axes.set_xlabel(shorten(numbers.index.name or "", 250))
        sheet.title(numbers.columns.name or "", bold=False)
        sheet.label_column(axes, labels, top - 4, bottom + 4)
        return sheet.finish(bottom + 36, text)


def clearest_point(numbers: pd.DataFrame, column: int) -> int:
    """Which of a line's known points to name it at: its last, unless another line is too near."""
    heights = numbers[numbers.iloc[:, column].notna()].to_numpy()
    others = np.delete(heights, column, axis=1)
    gaps = np.abs(others - heights[:, [column]])
    room = np.fmin.reduce(gaps, axis=1, initial=np.inf)  # to the nearest line that is there
    last_is_crowded = room[-1] < room.max() / 4
    if not last_is_crowded:
        return -1
    roomiest = np.flatnonzero(room >= 0.99 * room.max())
    return int(roomiest[-1])
