"""The blocks that a document is made of.

A bare str is a paragraph. Every str stays text, in every format.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from c45teach._render.formulas import Cell


@dataclass(frozen=True)
class Lead:
    """A paragraph that opens in bold."""

    bold: str
    rest: str = ""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Grid:
    """A table. Its `numeric` columns align right; `marked` and `greyed` are rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    numeric: Collection[int] = ()
    marked: Collection[int] = ()
    greyed: Collection[int] = ()
    compact: bool = False


@dataclass(frozen=True)
class Equations:
    """Lines of the form name = side = ... = result."""

    lines: Sequence[tuple[str, Sequence[Cell]]]


@dataclass(frozen=True)
class Box:
    """A box in a tree diagram, with the label of the line that leads to it."""

    edge: str
    text: str
    children: Sequence["Box"]
    marked: bool = False


@dataclass(frozen=True)
class Figure:
    """A picture, with a text form that carries its numbers."""

    text: str
    svg: str
    aspect_ratio: float
    least_width: int  # in pixels: any narrower, and its text could not be read
    png: Callable[[], bytes]  # for Markdown
    boxes: Box | None = None  # for LaTeX, if it is a tree
    advice: str = ""  # for HTML, under the picture


@dataclass(frozen=True)
class Html:
    """Ready-made HTML, which is not escaped."""

    source: str
    text: str = ""  # what the other formats show in its place


@dataclass(frozen=True)
class Group:
    """Blocks that belong together. HTML sets them by `kind`, or folds them under `summary`."""

    blocks: Sequence["Block"]
    kind: str = ""
    summary: str = ""

    def in_turn(self, render: Callable[["Block"], str], between: str) -> str:
        """The summary and each block, in a format that can neither fold nor arrange them."""
        blocks = [self.summary and Lead(self.summary), *self.blocks]
        return between.join(filter(None, map(render, blocks)))


Block = str | Lead | Heading | Code | Grid | Equations | Figure | Html | Group
Blocks = list[Block]
