"""Where each node of a tree stands. Graphviz draws the nodes there, and the lines between them.

A tree grows downwards or, if it lies sideways, to the right. Lengths are measured the way that it
grows, and breadths across it. All are in points.
"""

from dataclasses import dataclass

from c45teach._draw.graphs import Cell, Digraph, blank, new_graph, table

TREES_GAP = 36
LONGEST_LINE = 90


@dataclass
class DrawnNode:
    """A node as it is drawn: a line, the name of its branch, and a box that says what it is."""

    number: int
    line: dict[str, str]
    branch: Cell
    box: Cell
    children: list["DrawnNode"]
    across: float = 0  # its middle: from its parent's at first, and then from the tree's edge


class Layout:
    """A tree under its caption. One that has to scroll is best drawn `from_corner`, root first."""

    def __init__(
        self, root: DrawnNode, caption: Cell, sideways: bool, from_corner: bool = False
    ) -> None:
        self.root = root
        self.caption = caption
        self.sideways = sideways
        self.from_corner = from_corner
        self.gap = 4.5 if sideways else 6.5  # between siblings
        self.placed: list[tuple[DrawnNode, Cell, float, float]] = []
        starts, ends = self.spread(root)
        root.across = -min(starts)
        length = self.line_up([root], 0)
        self.width = max(length if sideways else root.across + max(ends), caption.width)

    def spread(self, node: DrawnNode) -> tuple[list[float], list[float]]:
        """Set a node's children as close together as all that hangs from them allows.

        Returns where each level, from the node's own down, starts and ends.
        """
        starts: list[float] = []
        ends: list[float] = []
        middle = 0.0
        for child in node.children:
            own_starts, own_ends = self.spread(child)
            gap = self.gap
            for end, start in zip(ends, own_starts, strict=False):
                child.across = max(child.across, end + gap - start)
                gap = 2.8 * self.gap  # further down, neighbours are of different families
            starts += [child.across + start for start in own_starts[len(starts) :]]
            ends[: len(own_ends)] = [child.across + end for end in own_ends]
            if not self.from_corner:
                middle = child.across / 2
        for child in node.children:
            child.across -= middle
        half = max(node.branch.breadth(self.sideways), node.box.breadth(self.sideways)) / 2
        return [-half] + [x - middle for x in starts], [half] + [x - middle for x in ends]

    def line_up(self, level: list[DrawnNode], start: float) -> float:
        """Start all the boxes of a level at one line, and so on down. Returns where they end."""
        sideways = self.sideways
        longest_name = max(node.branch.length(sideways) for node in level)
        end = start
        line = 4 * self.gap
        below = []
        for node in level:
            before = blank(longest_name - node.branch.length(sideways), sideways)
            # A table would stretch a box to the breadth of its branch's name, so blanks fill that.
            spare = node.branch.breadth(sideways) - node.box.breadth(sideways)
            side = blank(spare / 2, not sideways)
            box = table([side, node.box, side], not sideways)
            length = longest_name + box.length(sideways)
            # Graphviz 2.42 cannot centre a node whose length is odd.
            whole = table([before, node.branch, box, blank(length % 2, sideways)], sideways)
            along = start + (length + 1) // 2
            x, y = (along, node.across) if sideways else (node.across, along)
            self.placed.append((node, whole, x, y))
            end = max(end, start + length)
            for child in node.children:
                line = max(line, child.across / 5, 7 * len(node.children))  # room to fan out
                child.across += node.across
                below.append(child)
        return self.line_up(below, end + min(line, LONGEST_LINE)) if below else end


def tree_graph(layouts: list[Layout], text: str) -> Digraph:
    """Trees side by side. Graphviz measures upwards."""
    graph = new_graph(text)
    # nop keeps the places that it is given. If a PNG's wider font makes nodes overlap, they spread.
    graph.attr(layout="nop", overlap="scalexy", sep="+0", splines="line")
    left = 0.0
    for place, layout in enumerate(layouts):
        tree = f"tree{place}"
        caption = layout.caption
        if caption.width:
            middle = left + (caption.width if layout.from_corner else layout.width) / 2
            look = {"class": "caption", "pos": f"{middle},{caption.height / 2 + 6}"}
            graph.node(tree, caption.label(), **look)
        tail, head = "ew" if layout.sideways else "sn"  # points of the compass
        for node, cell, x, y in layout.placed:
            name = f"{tree}_{node.number}"
            graph.node(name, cell.label(), pos=f"{left + x},{-y}")
            for child in node.children:
                graph.edge(f"{name}:{tail}", f"{tree}_{child.number}:{head}", **child.line)
        left += layout.width + TREES_GAP
    return graph
