"""Gain and split information as areas. Each branch is a block, as wide as its share of the rows."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from c45teach._draw.branches import STRIP, WIDTH, Branches, Strip, name_groups
from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import (
    FONT_SIZE,
    LINE,
    MARGIN,
    MUTED,
    KeyEntry,
    Sheet,
    class_entries,
    new_sheet,
    shorten,
    text_points,
)
from c45teach._engine.column import Floats
from c45teach._engine.measures import known_fraction, proportions
from c45teach._engine.working import Split
from c45teach._i18n import _
from c45teach._words import decimals, listing, term
from c45teach.settings import SCORE_TIE

LEFT = 33
RIGHT = WIDTH - 42
UNDER_TITLE = MARGIN + LINE + 2
HEIGHT = 116  # of the tallest block that the classes, or the rows, allow
TALLER = 176  # of the split information, when it shares its scale with the gain
LEAST_AXIS = 56  # the words beside a shorter axis would run into others
GREEN = "#00684A"
RED = "#B2182B"
PURPLE = "#5E3C99"
REMAINING = {"color": "#6B727C"}
REMOVED = {"color": "#A8E6C8"}
ADDED = {"color": "#B2182B"}
UNKNOWN = {"color": "#DDDDDD"}
DIVIDED = {"color": "#D5C8EC"}
DASHED = {"dashes": (4, 2)}


def areas_picture(branches: Branches, with_gain: bool, with_split_information: bool) -> Picture:
    """The rows in their branches, with the gain above them, the split information, or both."""
    split = branches.split
    strip = Strip(branches.counts, LEFT, RIGHT)
    title = branches.attribute
    lines = [title]
    figures = []
    gain_height: float = HEIGHT
    split_height: float = HEIGHT
    if with_gain and with_split_information:  # then a bit is as tall in one as in the other
        proportion = most_impurity(split) / most_surprise(strip)
        split_height = min(TALLER, HEIGHT / proportion)
        gain_height = split_height * proportion
    with new_sheet(WIDTH) as sheet:
        sheet.title(title)
        if with_gain:
            y = write_gain(sheet, split, strip) + LINE
            y += max(gain_height, LEAST_AXIS)
            draw_gain(sheet, split, strip, y, gain_height)
            figures.append(impurity_texts(split, strip))
            lines.append(gain_text(split))
        else:
            y = draw_split_information(sheet, split, strip, UNDER_TITLE, split_height)
        strip.draw_trays(sheet, y + 2)
        strip.draw(sheet, y + 2, with_classes=with_gain)
        y = name_groups(sheet, strip, branches.names, y + 2 + STRIP)
        if with_gain:
            y = sheet.key(class_entries(split.classes), y + 3, LEFT)
        if with_split_information:
            figures.append([f"−log2 {term('share')} {decimals(bits)}" for bits in surprises(strip)])
            lines.append(named("split information", split.split_info))
        if with_gain and with_split_information:
            y = draw_split_information(sheet, split, strip, y + 8, split_height)
            ratio = named("gain ratio", split.ratio)
            parts = [KeyEntry(term("gain"), GREEN), KeyEntry("÷")]
            parts.append(KeyEntry(term("split information"), PURPLE))
            y = write_sum(sheet, ratio, INK, parts, y + 8)
            lines.append(ratio)
        lines.insert(1, branches.text(*figures))
        return sheet.finish(y, "\n".join(lines))


def named(code: str, figure: float | Floats) -> str:
    return f"{term(code)} {decimals(figure)}"


def write_sum(sheet: Sheet, result: str, colour: str, parts: list[KeyEntry], top: float) -> float:
    """Write a result in bold, and then what it is made of. Returns the bottom of the last line."""
    return sheet.key([KeyEntry(result, colour, bold=True), KeyEntry("="), *parts], top, gap=4)


def impurity_before(split: Split) -> float:
    return float(split.impurity.of(split.branches.sum(axis=0)))


def most_impurity(split: Split) -> float:
    """That of rows whose classes are evenly mixed."""
    return float(split.impurity.of(np.ones(max(2, len(split.classes)))))


def impurities(split: Split, strip: Strip) -> Floats:
    """The height of each block. Rows with an unknown value stay as mixed as before the test."""
    heights = split.impurity.of(strip.counts)
    if split.unknown:
        heights[-1] = impurity_before(split)
    return heights


def impurity_texts(split: Split, strip: Strip) -> list[str]:
    texts = [named(split.impurity.names.impurity, height) for height in impurities(split, strip)]
    if split.unknown:
        texts[-1] = _("no gain")
    return texts


def gain_text(split: Split) -> str:
    names = split.impurity.names
    figures = [
        named(names.before, impurity_before(split)),
        named(names.remaining, split.impurity.remaining(split.branches)),
    ]
    if split.unknown:
        figures.append(named("known fraction", known_fraction(split.branches, split.unknown)))
    return listing([*figures, named(names.gain, split.gain)])


def write_gain(sheet: Sheet, split: Split, strip: Strip) -> float:
    """The gain, as the area that is removed less any that rises above the line."""
    parts = [KeyEntry(_("removed"), GREEN, REMOVED)]
    if impurities(split, strip).max() > impurity_before(split) + SCORE_TIE:
        parts += [KeyEntry("−"), KeyEntry(_("added"), RED, ADDED)]
    return write_sum(sheet, named(split.impurity.names.gain, split.gain), GREEN, parts, UNDER_TITLE)


@dataclass(frozen=True)
class Area:
    """Rectangles that stand side by side. The sheet is measured downwards."""

    starts: Floats
    ends: Floats
    tops: Floats
    bases: Floats
    look: dict[str, Any]

    def draw(self, sheet: Sheet) -> None:
        sheet.boxes(self.starts, self.ends, self.tops, self.bases, **self.look)

    def biggest(self) -> Floats:
        """The middles of its biggest rectangles, or of them all if they make one."""
        if np.ptp(self.tops) == np.ptp(self.bases) == 0:
            return np.asarray((self.starts[:1] + self.ends[-1]) / 2)
        areas = (self.ends - self.starts) * (self.bases - self.tops)
        order = np.argsort(-areas, kind="stable")[:20]
        return (self.starts[order] + self.ends[order]) / 2

    def label(self, sheet: Sheet, words: str, colour: str) -> None:
        """Write these words where there is the most height for them, if that is enough."""
        half = text_points(words) / 2
        spaces = []
        for x in self.biggest():
            if self.starts[0] <= x - half and x + half <= self.ends[-1]:
                behind = (self.starts < x + half) & (self.ends > x - half)
                spaces.append((x, self.tops[behind].max(), self.bases[behind].min()))
        x, top, base = max(spaces, key=lambda space: space[2] - space[1], default=(0, 0, 0))
        if base - top >= FONT_SIZE:
            y = (top + base) / 2
            sheet.boxes(x - half, x + half, y - FONT_SIZE / 2, y + FONT_SIZE / 2, **self.look)
            sheet.text(x, y, words, colour, ha="center")


def draw_gain(sheet: Sheet, split: Split, strip: Strip, base: float, height: float) -> None:
    """Blocks as tall as their impurity, against a line at the impurity before the test."""
    scale = height / most_impurity(split)
    known = slice(-1 if split.unknown else None)
    heights = impurities(split, strip)[known]
    tops = base - scale * heights
    line = base - scale * impurity_before(split)
    level = np.full_like(tops, line)
    floor = np.full_like(tops, base)
    sides = strip.starts[known], strip.ends[known]
    remaining = Area(*sides, np.maximum(tops, line), floor, REMAINING)
    removed = Area(*sides, level, remaining.tops, REMOVED)
    added = Area(*sides, np.minimum(tops, line), level, ADDED)
    for area in (remaining, removed, added):
        area.draw(sheet)
    if split.unknown:
        draw_unknown(sheet, strip, line, base)
    strip.divide(sheet, base - height, base)
    name = term(split.impurity.names.impurity)
    draw_axis(sheet, strip.left, strip.right, base, max(height, LEAST_AXIS), _("how mixed"), name)
    draw_level(sheet, strip, line, _("before"), impurity_before(split))

    under_figures = replace(remaining, tops=remaining.tops + LINE)
    under_figures.label(sheet, _("remaining"), "white")
    removed.label(sheet, _("removed"), GREEN)
    has_two_lines = base - line > 2.8 * LINE
    if has_two_lines and not heights.any():
        last_line = replace(removed, tops=floor - LINE - 2)
        last_line.label(sheet, _("every branch is pure"), GREEN)
        return
    for start, end, top, impurity in zip(*sides, remaining.tops, heights, strict=True):
        if impurity and base - top > LINE:
            write_on(sheet, start, end, top + LINE / 2 + 1, decimals(impurity), "white")
        elif has_two_lines and not impurity:
            write_on(sheet, start, end, base - LINE / 2 - 1, _("pure"), GREEN)


def write_on(sheet: Sheet, start: float, end: float, y: float, words: str, colour: str) -> None:
    """Write on a block, if it is wide enough."""
    if text_points(words) + 2 <= end - start:
        sheet.text((start + end) / 2, y, words, colour, ha="center")


def draw_unknown(sheet: Sheet, strip: Strip, top: float, base: float) -> None:
    """The last block, from which nothing is removed."""
    sheet.boxes(strip.starts[-1], strip.right, top, base, **UNKNOWN)
    words = _("no gain")
    if strip.right - strip.starts[-1] > FONT_SIZE and base - top > text_points(words):
        sheet.text(strip.middles[-1], (top + base) / 2, words, rotation=90, ha="center")


def draw_axis(
    sheet: Sheet, left: float, right: float, base: float, height: float, idea: str, name: str
) -> None:
    """The floor of the blocks, and what their height means: in plain words, and by name."""
    sheet.line([left, left, right], [base - height, base, base], MUTED)
    middle = base - height / 2
    sheet.text(left - 23, middle, f"{idea} →", rotation=90, ha="center")
    sheet.text(left - 9, middle, shorten(name, height + LINE), MUTED, rotation=90, ha="center")


def draw_level(sheet: Sheet, strip: Strip, y: float, name: str, value: float) -> None:
    """A dashed line across the blocks, with its name and height at the end."""
    sheet.line([strip.left, strip.right + 2], [y, y], INK, **DASHED)
    sheet.text(strip.right + 4, y - LINE / 2 + 1, name)
    sheet.text(strip.right + 4, y + LINE / 2 - 1, decimals(value))


def surprises(strip: Strip) -> Floats:
    """The bits that it takes to name each branch."""
    return -np.log2(proportions(strip.sizes))


def most_surprise(strip: Strip) -> float:
    """That of a branch with one row."""
    return math.log2(max(2, strip.sizes.sum()))


def draw_split_information(
    sheet: Sheet, split: Split, strip: Strip, top: float, height: float
) -> float:
    """Blocks that are taller as they are narrower, up to one row wide. Returns their base."""
    result = named("split information", split.split_info)
    area = KeyEntry(_("area"), PURPLE, DIVIDED)
    base = write_sum(sheet, result, PURPLE, [area], top) + LINE + height
    most = most_surprise(strip)
    heights = surprises(strip)
    tops = base - height * heights / most
    sheet.boxes(strip.starts, strip.ends, tops, base, **DIVIDED)
    strip.divide(sheet, base - height, base)
    draw_axis(
        sheet, strip.left, strip.right, base, height, _("how narrow"), f"−log2 {term('share')}"
    )
    draw_level(sheet, strip, base - height, _("most"), most)
    for start, end, y, bits in zip(strip.starts, strip.ends, tops, heights, strict=True):
        middle = y + LINE / 2 + 1 if base - y > LINE else y - LINE / 2  # inside, or else above
        write_on(sheet, start, end, middle, decimals(bits), PURPLE)
    return base
