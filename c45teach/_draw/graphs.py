"""Graphviz: a graph, the cells of words in its labels, and laying it out."""

import math
import os
import re
import shutil
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple

import graphviz

from c45teach._draw.lettering import FONTS, TO_BASELINE, ems, held_to_width, one_line
from c45teach._draw.palette import INK
from c45teach._draw.picture import PNG_DPI, Picture
from c45teach._i18n import _

TEXT_SIZE = 14  # points, for all of a tree's words but its headings
LEADING = 1.15  # from one line of a cell to the next, in ems
TIGHT = 'CELLBORDER="0" CELLSPACING="0" CELLPADDING="0"'
TEXT_CELL = re.compile(
    r'(?P<room><TD WIDTH="\d+" HEIGHT="\d+")>'
    r'<FONT POINT-SIZE="(?P<size>\d+)" COLOR="(?P<colour>#\w+)">'
    r"(?P<tags>(<[BS]>)*)(?P<lines>.*?)(</[BS]>)*</FONT>"
)
DRAWN_BLANK = re.compile(
    r'<g id="a_[^>]*><a xlink:href="(?P<start>\d+)"[^>]*>\s*'
    r'<polygon [^>]*points="(?P<corners>[^"]*)"/>\s*</a>\s*</g>'
)


class Digraph(graphviz.Digraph):  # type: ignore[misc]
    """A graphviz.Digraph that displays with or without the dot program."""

    text = ""

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return Picture(self.text, self._render)._repr_mimebundle_()

    def _render(self, file_format: str) -> bytes:
        if file_format == "svg":
            return svg_of(self.source, self.graph_attr["fontname"]).encode()
        graph = self.copy()
        if file_format == "png":
            graph.attr(dpi=str(PNG_DPI))
        return lay_out(graph.source, file_format)


def new_graph(text: str) -> Digraph:
    """An empty graph on white, which keeps it legible on a dark page."""
    fonts = _(FONTS)
    graph = Digraph(
        graph_attr={"fontname": fonts, "bgcolor": "white", "pad": "0.06"},
        node_attr={"fontname": fonts, "shape": "plain"},
        edge_attr={"fontname": fonts, "color": "#555555", "arrowsize": "0.7"},
    )
    graph.text = text
    return graph


class Cell(NamedTuple):
    """A cell of a Graphviz table, and its size in points."""

    content: str = ""
    width: int = 0
    height: int = 0

    def length(self, in_a_row: bool) -> int:
        """Its size along a row of cells, or else down a column of them."""
        return self.width if in_a_row else self.height

    def breadth(self, in_a_row: bool) -> int:
        return self.length(not in_a_row)

    def label(self) -> str:
        """As the HTML-like label of a node, a line or a graph."""
        return f"<{table([self]).content}>"


def blank(length: float, in_a_row: bool) -> Cell:
    """Empty room between cells."""
    room = math.ceil(length)
    return Cell(width=room) if in_a_row else Cell(height=room)


@lru_cache(maxsize=1024)  # a tree repeats its words, and may be laid out both ways
def text_cell(
    *texts: str, size: int = TEXT_SIZE, tags: str = "", colour: str = INK, wrap: int = 44
) -> Cell:
    """A cell with each text on lines of its own, just as it was typed.

    `tags` may hold B for bold, and S for struck out. With no words, the cell takes no room.
    """
    if not any(texts):
        return Cell()
    lines = []
    for text in texts:
        lines += textwrap.wrap(one_line(text), wrap, break_on_hyphens=False) or [" "]
    body = "<BR/>".join(map(escape, lines))
    body = body.replace("\\", "\\\\")  # even here, Graphviz reads backslashes as escapes
    for tag in tags:
        body = f"<{tag}>{body}</{tag}>"
    width = math.ceil(size * max(ems(line, "B" in tags) for line in lines)) + 8
    height = round(size * LEADING * len(lines)) + 3
    return Cell(f'<FONT POINT-SIZE="{size}" COLOR="{colour}">{body}</FONT>', width, height)


def table(cells: Sequence[Cell], in_a_row: bool = False, look: str = "", border: int = 0) -> Cell:
    """Cells in one column, or in one row."""
    cells = [cell for cell in cells if cell.length(in_a_row) > 0]
    if not cells:
        return Cell()
    parts = [
        f'<TD WIDTH="{cell.width}" HEIGHT="{cell.height}">{cell.content}</TD>' for cell in cells
    ]
    between = "" if in_a_row else "</TR><TR>"
    content = f'<TABLE BORDER="{border}" {TIGHT} {look}><TR>{between.join(parts)}</TR></TABLE>'
    across, down = (sum, max) if in_a_row else (max, sum)
    width = across(cell.width for cell in cells) + 2 * border
    height = down(cell.height for cell in cells) + 2 * border
    return Cell(content, width, height)


def svg_of(source: str, fonts: str) -> str:
    """The SVG of DOT source, with the words of each cell centred in it.

    Graphviz would size and place words by the fonts of this machine, which are seldom the reader's.
    So it lays the cells out blank, and the words are written afterwards.
    """

    def filled(drawn: re.Match[str]) -> str:
        """A text element for each line of the cell."""
        cell = TEXT_CELL.match(source, int(drawn["start"]))
        assert cell
        size = int(cell["size"])
        is_bold = "B" in cell["tags"]
        look = f'font-family="{fonts}" font-size="{size}" fill="{cell["colour"]}"'
        if is_bold:
            look += ' font-weight="bold"'
        if "S" in cell["tags"]:
            look += ' text-decoration="line-through"'
        lines = cell["lines"].replace("\\\\", "\\").split("<BR/>")
        left, bottom, _left, top, right, *_rest = map(float, re.split("[ ,]", drawn["corners"]))
        x = (left + right) / 2
        y = (top + bottom) / 2 + size * (TO_BASELINE - LEADING * (len(lines) - 1) / 2)
        elements = []
        for line in lines:
            width = held_to_width(unescape(line), size, is_bold)
            elements.append(
                f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="middle" {look}{width}>{line}</text>'
            )
            y += size * LEADING
        return "\n".join(elements)

    # Graphviz tells where a cell lies only if it has a colour, and names it only as a link.
    blanks = TEXT_CELL.sub(
        lambda cell: f'{cell["room"]} HREF="{cell.start()}" BGCOLOR="white">', source
    )
    return DRAWN_BLANK.sub(filled, lay_out(blanks, "svg").decode())


@lru_cache(maxsize=16)  # a notebook asks for a drawing twice, and a control revisits trees
def lay_out(source: str, file_format: str) -> bytes:
    """The picture that Graphviz makes of DOT source. Nothing else runs Graphviz."""
    if shutil.which("dot"):
        with suppress(graphviz.CalledProcessError):  # it may have been installed without nop
            return bytes(graphviz.pipe("dot", file_format, source.encode(), quiet=True))
    import pygraphviz

    # It complains to stderr, from C, about font settings that it then ignores.
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        return bytes(pygraphviz.AGraph(string=source).draw(format=file_format, prog="dot"))
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
