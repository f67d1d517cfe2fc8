"""A document as plain text, and the widths of its tables."""

import re
import unicodedata
from functools import lru_cache

from c45teach._i18n import UNSPACED, joined
from c45teach._render.blocks import Block, Equations, Grid, Group, Lead
from c45teach._render.formulas import typeset

# Chinese has no spaces, and a line may break anywhere in it.
WORD = re.compile(rf"{UNSPACED}{{1,6}}|(?:(?!{UNSPACED})\S)+")


def plain_text(block: Block) -> str:
    """A block as print shows it."""
    match block:
        case str():
            return block
        case Lead(bold, rest):
            return joined(bold, rest)
        case Grid():
            return aligned_text(block)
        case Equations(lines):
            return "\n".join(" = ".join([name, *map(typeset, sides)]) for name, sides in lines)
        case Group():
            return block.in_turn(plain_text, "\n")
    return block.text


@lru_cache(maxsize=1_000)
def text_width(text: str) -> int:
    """The columns that a text takes in a terminal, where a Chinese character takes two."""
    n_wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + n_wide


def text_columns(table: Grid) -> list[list[str]]:
    """The plain text of each column's heading and cells."""
    columns = zip(table.header, *table.rows, strict=True)
    return [list(map(typeset, column)) for column in columns]


def aligned_text(table: Grid) -> str:
    """A table in plain text, with its columns lined up by spaces."""
    lines = [""] * (1 + len(table.rows))
    for place, column in enumerate(text_columns(table)):
        widest = max(map(text_width, column))
        for row, cell in enumerate(column):
            padding = " " * (widest - text_width(cell))
            if place in table.numeric:
                lines[row] += f"{padding}{cell}  "
            else:
                lines[row] += f"{cell}{padding}  "
    return "\n".join(map(str.rstrip, lines))


def least_width(column: list[str]) -> int:
    """The width of a column's longest word, which no wrapping can narrow."""
    words = WORD.findall(" ".join(column))
    return max(map(text_width, words), default=0)


def column_widths(table: Grid, page_width: int, gap: int) -> list[int]:
    """Each column's width with its gap, once the widest are wrapped as far as the page needs."""
    room = page_width - gap * len(table.header)
    least = []
    spare = []  # what each column could give up by wrapping
    for column in text_columns(table):
        longest_word = least_width(column)
        longest_cell = max([longest_word, *map(text_width, column[1:])])
        least.append(longest_word)
        spare.append(min(longest_cell - longest_word, room))
    while sum(least) + sum(spare) > room and any(spare):
        spare[spare.index(max(spare))] -= 1
    return [word + more + gap for word, more in zip(least, spare, strict=True)]
