"""A document as Markdown, with pipe tables and $ for mathematics, as pandoc and GitHub read it."""

import base64
import re

from c45teach._i18n import joined
from c45teach._render.blocks import Block, Equations, Figure, Grid, Group, Heading, Lead
from c45teach._render.formulas import Cell
from c45teach._render.latex import maths
from c45teach._render.text import column_widths

# Marks that always mean something, and those that do when doubled or before a word.
SPECIAL = re.compile(r"""[\\`*_\[\]{}<>|$~^&@#"']|-(?=-)|\.(?=\.)|:(?=\S)""")
LIST_MARK = re.compile(r"^(\(?\w*)([-+.):%=])(?=\s|$)")
# Bold cannot end between a stop and a letter, so the stop goes outside.
STOP_IN_BOLD = re.compile(r"([\u3002\uff01\uff1a\uff1f])\*\*(?=\S)")
PAGE_WIDTH = 72  # characters, in the Word file that pandoc makes


def escape(text: str) -> str:
    """Markdown that shows as this text, on one line."""
    return SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def render(block: Block) -> str:
    """A block as Markdown."""
    match block:
        case str():
            return LIST_MARK.sub(r"\1\\\2", escape(block))
        case Lead(bold, rest):
            paragraph = joined(f"**{escape(bold)}**", escape(rest))
            return STOP_IN_BOLD.sub(r"**\1", paragraph)
        case Heading(text, level):
            return "#" * level + " " + escape(text)
        case Grid():
            return render_grid(block)
        case Equations(lines):
            return "\n\n".join(f"*{escape(name)}* = ${maths(*sides)}$" for name, sides in lines)
        case Figure(text, png=png):  # GitHub shows the text, but drops such an image
            encoded = base64.b64encode(png()).decode()
            return f"![](data:image/png;base64,{encoded})\n\n{fenced(text)}"
        case Group():
            return block.in_turn(render, "\n\n")
    return fenced(block.text)


def fenced(text: str) -> str:
    """A block of code, between fences longer than any run of backticks in it."""
    fence = "```" + max(re.findall("`+", text), default="")
    return f"{fence}\n{text}\n{fence}"


def render_cell(cell: Cell) -> str:
    """A cell's text or formula as Markdown."""
    if isinstance(cell, str):
        return escape(cell)
    return f"${maths(cell)}$"


def render_grid(table: Grid) -> str:
    """A pipe table. pandoc shares the page among the columns in proportion to their dashes."""
    rules = []
    for place, width in enumerate(column_widths(table, PAGE_WIDTH, gap=3)):
        dashes = "-" * width
        rules.append(dashes + ":" if place in table.numeric else ":" + dashes)
    lines = [map(escape, table.header), rules]
    for place, row in enumerate(table.rows):
        cells = list(map(render_cell, row))
        if place in table.marked:
            cells = [cell and f"**{cell}**" for cell in cells]
        lines.append(cells)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
