"""Leave out the footnotes, totals and means under a table."""

import re
from collections import Counter
from math import isclose
from statistics import fmean

from c45teach._i18n import E_
from c45teach._io.cells import TOTAL_NAME, is_gap, numbers_among, readings
from c45teach._io.lines import Line, Lines, words_at
from c45teach._warnings import warn

MEAN = re.compile(r"(class )?(mean|average):?", re.I)
SUMMARY = re.compile(f"(sum|{TOTAL_NAME})([:：].*)?|{MEAN.pattern}", re.I)
FOOTNOTE = re.compile(r"[*#†].+|\D+[:：].+|(\S+ ){3}.+")
FOOTER_LINES = 20


def without_footer(lines: Lines) -> Lines:
    """The lines without the footnotes, totals and means at their end."""
    end = len(lines)
    while end > max(1, len(lines) - FOOTER_LINES) and looks_like_footer(lines[end - 1]):
        end -= 1
    rows = lines[:end]
    for line in lines[end:]:
        cells = line.entries
        if any(is_word(cell) and cell in words_at(place, rows) for place, cell in cells.items()):
            rows.append(line)  # Average, say, is one of the column's values
        elif len(cells) == 1 or is_summary(cells, rows):
            warn(
                E_(
                    "Left out line {line}, which is a row of totals or means, or a footnote. If "
                    "it is data, move it higher up.",
                    line=line.number,
                )
            )
        else:
            warn(
                E_(
                    "Kept line {line}, which starts with {word!r} but does not hold the "
                    "columns' sums or means. If it is not data, delete it.",
                    line=line.number,
                    word=cells[min(cells)],
                )
            )
            rows.append(line)
    return rows


def looks_like_footer(line: Line) -> bool:
    """Whether the line starts with a label such as Total, or is a note in one cell."""
    first, *others = line.entries.values()
    return bool(SUMMARY.fullmatch(first) or (not others and FOOTNOTE.fullmatch(first)))


def is_word(cell: str) -> bool:
    """Whether the cell is neither a number nor a gap."""
    return not is_gap(cell) and not readings(Counter([cell]))


def is_summary(cells: dict[int, str], rows: Lines) -> bool:
    """Whether a label is followed by the sums of the numeric columns, or by their means."""
    statistic = fmean if MEAN.fullmatch(cells[min(cells)]) else sum
    agrees = []
    for place, cell in cells.items():
        column = words_at(place, rows)
        _mark, numbers = numbers_among(column + Counter([cell]))
        values = [numbers[word] for word in column.elements() if word in numbers]
        if values and cell in numbers:
            rounding = min(0.51, abs(numbers[cell]) / 10)  # a class of 1 is no mean of 0.5
            agrees.append(isclose(statistic(values), numbers[cell], rel_tol=1e-3, abs_tol=rounding))
    return bool(agrees) and all(agrees)
