"""Refuse a table that is on its side, with a line for each attribute."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from math import comb

from c45teach._i18n import E_
from c45teach._io.cells import read_numerals
from c45teach._io.lines import Lines


class OnItsSide(ValueError):
    """A table has a line for each attribute. `turned` is its cells the right way up."""

    turned: list[list[str]]
    line: int  # where it starts


def refuse_if_on_its_side(lines: Lines) -> None:
    """Refuse a wide table in which each line is a name, and then values of its own."""
    cells = [line.cells for line in lines]
    if not 1 < len(lines) <= len(cells[0]) or len(set(map(len, cells))) > 1:
        return
    turned = [list(row) for row in zip(*cells, strict=True) if any(row)]
    names, *rows = turned
    classes = {row[-1] for row in rows}
    are_names = len(set(names)) == len(names) and not read_numerals(names, ".")
    if not (are_names and 1 < len(classes) < len(rows)):
        return

    within = sum(map(n_equal_pairs, zip(*rows, strict=True)))
    between = n_equal_pairs(chain(*rows)) - within
    # Two cells are more than twice as likely to be equal if they are in the same line.
    keep_to_lines = within / (len(rows) - 1) > 2 * between / (len(rows) * (len(lines) - 1))
    # In a header, the name of the class is like no other. Here D14 is like D1, and 90 like 40.
    first, *shapes, last = [re.sub(r"[-\d.,]+", "0", row[0]) for row in turned]
    has_no_header = last in shapes and last != first
    share_nothing = len(lines) > 3 and not between
    if keep_to_lines and (has_no_header or share_nothing):
        error = OnItsSide(
            E_(
                "it seems to be on its side, with {name!r} heading a line instead of a column. "
                "Turn it, so that each example is a line. If it is the right way up, pass "
                "header={line}, or header=False if it has no header.",
                name=names[-1],
                line=lines[0].number,
            )
        )
        error.turned = turned
        error.line = lines[0].number
        raise error


def n_equal_pairs(cells: Iterable[str]) -> int:
    return sum(comb(n, 2) for n in Counter(filter(None, cells)).values())
