"""Trees as pictures: one, or several side by side, upright or on their sides."""

from collections.abc import Sequence
from functools import cached_property

from c45teach._draw.graphs import TEXT_SIZE, Cell, Digraph, table, text_cell
from c45teach._draw.picture import PIXELS_PER_POINT, Picture
from c45teach._draw.tree_layout import DrawnNode, Layout, tree_graph
from c45teach._draw.tree_nodes import BRANCH_WRAP, ROUNDED, boxed, drawn_node
from c45teach._draw.tree_views import MAX_BREADTH, View, top_view
from c45teach._engine.growing import MAX_DEPTH
from c45teach._engine.nodes import Node
from c45teach._i18n import current_language, override_language
from c45teach._render.blocks import Block, Box, Figure, Group, Lead
from c45teach._words import as_asked, leaf_text

OUTPUT_WIDTH = 572  # pixels that a small screen leaves for an output
SLIDE_HEIGHT = 520


def layout_of(view: View, room: float) -> Layout:
    """A tree upright if that fits the room, and otherwise whichever way is narrower."""
    caption = table(
        [text_cell(view.title, size=16, tags="B"), text_cell(view.folded_note(), size=16)]
    )

    def laid(sideways: bool, from_corner: bool = False) -> Layout:
        return Layout(drawn_node(view.root, view, sideways), caption, sideways, from_corner)

    if len(view.shown) > 3 * MAX_BREADTH:
        return laid(sideways=True, from_corner=True)
    upright = laid(sideways=False)
    if upright.width <= room:
        return upright
    fan = laid(sideways=True)
    if fan.width < upright.width:
        return fan
    if upright.root.across > room:  # the root would be off the page
        return laid(sideways=False, from_corner=True)
    return upright


class Drawing(Picture):
    """One tree, or several side by side. If too wide for the page, it may be turned on its side."""

    def __init__(self, views: Sequence[View], tallest: int = SLIDE_HEIGHT) -> None:
        self._views = views
        self._tallest = tallest
        self._language = current_language()
        self._advice = max(map(View.advice, views))
        text = "\n\n".join(map(View.text, views))
        super().__init__(text, lambda file_format: self._graph._render(file_format), TEXT_SIZE)

    @cached_property
    def _graph(self) -> Digraph:
        room = OUTPUT_WIDTH / self._least_scale / PIXELS_PER_POINT - 10  # less the margins
        with override_language(self._language):  # a drawing is laid out only when it is shown
            return tree_graph([layout_of(view, room) for view in self._views], self._text)

    def _block(self) -> Block:
        """Trees that do not fit the page together may wrap. Each is then at its least scale."""
        figure = self._figure()
        if len(self._views) == 1 or figure.least_width <= OUTPUT_WIDTH:
            return figure
        with override_language(self._language):
            return Group([Drawing([view], tallest=0)._figure() for view in self._views], "row")


def whole_tree(root: Node) -> Figure:
    """A fitted tree with nothing folded, as a block of a document."""
    return Drawing([top_view(root, MAX_DEPTH)])._figure(box_of(root))


def box_of(node: Node) -> Box:
    """A node and all below it, in words alone."""
    edge = node.condition.branch if node.parent else ""
    text = leaf_text(node) if node.is_leaf else as_asked(node.attribute.name)
    return Box(edge, text, list(map(box_of, node.children)))


def diagram(root: Box, title: str) -> Block:
    """A tree of which only the words are known, on its side, as a block of a document."""
    lines: list[str] = []

    def drawn(box: Box, depth: int) -> DrawnNode:
        words = ": ".join(filter(None, [box.edge, box.text]))
        arrow = "  ←" if box.marked else ""
        lines.append("|   " * depth + words + arrow)
        number = len(lines)
        branch = text_cell(box.edge, wrap=BRANCH_WRAP)
        look = "" if box.children else ROUNDED
        cell = boxed([text_cell(box.text, tags="B")], False, box.marked, look)
        children = [drawn(child, depth + 1) for child in box.children]
        return DrawnNode(number, {}, branch, cell, children)

    graph = tree_graph([Layout(drawn(root, 0), Cell(), sideways=True)], "")
    picture = Picture("\n".join(lines), graph._render, TEXT_SIZE)
    return Group([Lead(title), picture._figure(root)], "scrolls")
