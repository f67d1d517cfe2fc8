"""Gain and split information as areas. Each branch is a block, as wide as its share of the rows."""

import math

import numpy as np

from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.rows_in_branches import SPLIT_WIDTH, Branches
from c45teach._draw.sheet import Phrase, Sheet, class_key, new_sheet
from c45teach._draw.shortening import shorten, text_points
from c45teach._draw.strip_of_rows import MAX_OUTLINED, Strip
from c45teach._draw.style import FONT_SIZE, LINE, MUTED
from c45teach._engine.column import Floats
from c45teach._engine.measures import known_fraction, proportions
from c45teach._engine.working import Split
from c45teach._i18n import _
from c45teach._words import decimals, listing, term
from c45teach.settings import SCORE_TIE

AXIS_LEFT = 33
LEVEL_ROOM = 42  # on the right, for the name of a dashed line
TALLEST_BLOCK = 116  # that the classes, or the rows, allow
TALLEST_SHARED = 176  # of the split information, when it shares its scale with the gain
LEAST_AXIS = 56  # the words beside a shorter axis would run into others
GREEN = "#00684A"
PURPLE = "#5E3C99"
REMAINING = "#6B727C"
REMOVED = "#A8E6C8"
ADDED = "#B2182B"
NO_GAIN = "#DDDDDD"
DIVIDED = "#D5C8EC"


def areas_picture(branches: Branches, with_gain: bool, with_split_information: bool) -> Picture:
    """The rows in their branches, with the gain above them, the split information, or both."""
    split = branches.split
    strip = Strip(branches.counts, AXIS_LEFT, SPLIT_WIDTH - LEVEL_ROOM)
    is_ratio = with_gain and with_split_information
    scale = TALLEST_BLOCK / (most_impurity(split) if with_gain else most_surprise(strip))
    if is_ratio:  # then a bit is as tall in one panel as in the other
        scale = min(scale, TALLEST_SHARED / most_surprise(strip))
    figures = []
    results = []
    with new_sheet(SPLIT_WIDTH) as sheet:
        sheet.title(branches.attribute)
        if with_gain:
            write_gain(sheet, split)
            draw_gain(sheet, split, strip, scale)
            name = split.impurity.names.impurity
            texts = [named(name, each) for each in split.impurity.of(strip.counts)]
            if split.unknown:
                texts[-1] = _("no gain")
            figures.append(texts)
            results.append(gain_text(split))
        else:
            draw_split_information(sheet, split, strip, scale)
        strip.draw(sheet, with_classes=with_gain)
        strip.write_names(sheet, branches.names)
        if with_gain:
            sheet.write(*class_key(split.classes), left=AXIS_LEFT)
        if with_split_information:
            figures.append([f"−log2 {named('share', bits)}" for bits in surprises(strip)])
            results.append(named("split information", split.split_info))
        if is_ratio:
            sheet.down(5)
            draw_split_information(sheet, split, strip, scale)
            ratio = named("gain ratio", split.ratio)
            price = Phrase(term("split information"), PURPLE)
            write_sum(sheet, ratio, INK, Phrase(term("gain"), GREEN), Phrase("÷"), price)
            results.append(ratio)
        return sheet.finish("\n".join([branches.attribute, branches.text(*figures), *results]))


def named(code: str, figure: float | Floats) -> str:
    return f"{term(code)} {decimals(figure)}"


def write_sum(sheet: Sheet, result: str, colour: str, *parts: Phrase) -> None:
    """Add a result in bold, and then what it is made of."""
    sheet.write(Phrase(result, colour, bold=True), Phrase("="), *parts, gap=4)


def impurity_before(split: Split) -> float:
    return float(split.impurity.of(split.branches.sum(axis=0)))


def most_impurity(split: Split) -> float:
    """That of rows whose classes are evenly mixed."""
    return float(split.impurity.of(np.ones(max(2, len(split.classes)))))


def gain_text(split: Split) -> str:
    names = split.impurity.names
    figures = [
        named(names.before, impurity_before(split)),
        named(names.remaining, split.remaining),
    ]
    if split.unknown:
        figures.append(named("known fraction", known_fraction(split.branches, split.unknown)))
    return listing([*figures, named(names.gain, split.gain)])


def write_gain(sheet: Sheet, split: Split) -> None:
    """Add the gain, as the area that is removed less any that rises above the line."""
    parts = [Phrase(_("removed"), GREEN, patch={"color": REMOVED})]
    if split.impurity.of(split.branches).max() > impurity_before(split) + SCORE_TIE:
        parts += [Phrase("−"), Phrase(_("added"), ADDED, patch={"color": ADDED})]
    write_sum(sheet, named(split.impurity.names.gain, split.gain), GREEN, *parts)


def add_axis(sheet: Sheet, strip: Strip, height: float, idea: str, name: str) -> float:
    """Add an axis that says what height means, in plain words and by name. Returns its floor."""
    floor = sheet.down(LINE + height)
    sheet.plot([AXIS_LEFT, AXIS_LEFT, strip.right], [floor + height, floor, floor], color=MUTED)
    middle = floor + height / 2
    sheet.text(AXIS_LEFT - 23, middle, f"{idea} →", rotation=90)
    sheet.text(AXIS_LEFT - 9, middle, shorten(name, height + LINE), MUTED, rotation=90)
    if len(strip.sizes) <= MAX_OUTLINED:  # white lines, to go between the blocks
        borders = strip.ends[:-1]
        sheet.boxes(borders - 0.4, floor, borders + 0.4, floor + height, color="white", zorder=1.5)
    sheet.down(2)
    return floor


def draw_level(sheet: Sheet, strip: Strip, y: float, name: str, value: float) -> None:
    """A dashed line across the blocks, with its name and height at the end."""
    sheet.plot([AXIS_LEFT, strip.right + 2], y, color=INK, dashes=(4, 2))
    sheet.text(strip.right + 4, y, f"{name}\n{decimals(value)}", ha="left", va="center")


def draw_gain(sheet: Sheet, split: Split, strip: Strip, scale: float) -> None:
    """Add blocks as tall as their impurity, against a line at the impurity before the test."""
    height = max(scale * most_impurity(split), LEAST_AXIS)
    floor = add_axis(sheet, strip, height, _("how mixed"), term(split.impurity.names.impurity))
    before = impurity_before(split)
    line = floor + scale * before
    draw_level(sheet, strip, line, _("before"), before)
    known = strip
    if split.unknown:  # the last block, from which nothing is removed
        known = Strip(strip.counts[:-1], AXIS_LEFT, strip.starts[-1])
        sheet.boxes(known.right, floor, strip.right, line, color=NO_GAIN)
        words = _("no gain")
        if strip.widths[-1] > FONT_SIZE and line - floor > text_points(words):
            sheet.text(strip.middles[-1], (floor + line) / 2, words, rotation=90)
    pure = _("pure")
    if not split.remaining:  # so the words go across them all
        known = Strip(known.counts[:1], AXIS_LEFT, known.right)
        pure = _("every branch is pure")
    impurities = split.impurity.of(known.counts)
    tops = floor + scale * impurities
    grey = tops.clip(max=line)
    sheet.boxes(known.starts, floor, known.ends, grey, color=REMAINING)
    sheet.boxes(known.starts, grey, known.ends, line, color=REMOVED)
    sheet.boxes(known.starts, grey, known.ends, tops, color=ADDED)
    name_area(sheet, known, floor, grey - floor - LINE, _("remaining"), "white")
    name_area(sheet, known, grey, line - grey, _("removed"), GREEN)
    for block, impurity in enumerate(impurities):
        if grey[block] - floor > LINE:
            write_on(sheet, known, block, grey[block] - 8.5, decimals(impurity), "white")
        elif not impurity and line - floor > 2.8 * LINE:
            write_on(sheet, known, block, floor + 8.5, pure, GREEN)


def write_on(sheet: Sheet, strip: Strip, block: int, y: float, words: str, colour: str) -> None:
    """Write on a block, if it is wide enough."""
    if text_points(words) + 2 <= strip.widths[block]:
        sheet.text(strip.middles[block], y, words, colour)


def name_area(
    sheet: Sheet, strip: Strip, bottoms: Floats | float, heights: Floats, words: str, colour: str
) -> None:
    """Write on the widest of the blocks that are tall enough."""
    block = int(np.argmax(strip.sizes * (heights >= FONT_SIZE)))
    if heights[block] >= FONT_SIZE:
        write_on(sheet, strip, block, (bottoms + heights / 2)[block], words, colour)


def surprises(strip: Strip) -> Floats:
    """The bits that it takes to name each branch."""
    return -np.log2(proportions(strip.sizes))


def most_surprise(strip: Strip) -> float:
    """That of a branch with one row."""
    return math.log2(max(2, strip.sizes.sum()))


def draw_split_information(sheet: Sheet, split: Split, strip: Strip, scale: float) -> None:
    """Add blocks that are taller as they are narrower, up to one row wide."""
    area = Phrase(_("area"), PURPLE, patch={"color": DIVIDED})
    write_sum(sheet, named("split information", split.split_info), PURPLE, area)
    height = scale * most_surprise(strip)
    floor = add_axis(sheet, strip, height, _("how narrow"), f"−log2 {term('share')}")
    draw_level(sheet, strip, floor + height, _("most"), most_surprise(strip))
    tops = floor + scale * surprises(strip)
    sheet.boxes(strip.starts, floor, strip.ends, tops, color=DIVIDED)
    for block, bits in enumerate(surprises(strip)):
        write_on(sheet, strip, block, tops[block] + 7.5, decimals(bits), PURPLE)
