"""The control that steps through a tree, a node at a time."""

from dataclasses import replace

from c45teach._controls.model import Control, Input
from c45teach._controls.regions import beside_tree, plane_of
from c45teach._draw.tree_views import MAX_BREADTH, View, top_levels
from c45teach._draw.trees import Drawing
from c45teach._engine.contest import NodeRows
from c45teach._engine.learning import FitResult
from c45teach._engine.nodes import Node
from c45teach._explain.contest import NodeExplanation, heading
from c45teach._i18n import _
from c45teach._render.blocks import Block, Blocks, Group
from c45teach._words import amount, rows_grid

MAX_ROWS_SHOWN = 30


def node_control(fitted: FitResult, guess: bool) -> Control:
    """A control that visits each node before its children."""
    root = fitted.final
    nodes = list(root.walk())
    plane = plane_of(fitted.table)

    def view(place: int, hidden: bool) -> Blocks:
        """The tree so far, then a node's contest or the question that it answers, and its rows."""
        node = nodes[place]
        decided = {each.number for each in nodes[:place]}
        contest = Group([heading(node), _("What should happen here: which test, or a leaf?")])
        if not hidden:
            decided.add(node.number)
            contest = NodeExplanation(fitted, node)._content
        so_far = tree_so_far(nodes, node, decided)
        step = _("Step {step} of {steps:,}.", step=place + 1, steps=len(nodes))
        if plane:
            regions = plane.picture(plane.regions_so_far(root, decided), node)
            return [step, beside_tree(regions, so_far), contest]
        drawing = Group([Drawing([so_far], tallest=330)._figure()], "c45-growing")
        return [step, drawing, Group([contest, rows_table(fitted, node)], "beside")]

    inputs = {
        "place": Input(_("Next"), 0, range(len(nodes))),
        "hidden": Input(_("Hide each winner"), guess),
    }
    return Control(inputs, view)


def tree_so_far(nodes: list[Node], current: Node, decided: set[int]) -> View:
    """The nodes decided so far, with a question mark for each child that is still to come."""
    root = nodes[0]
    shown = {node.number for node in nodes if not node.parent or node.parent.number in decided}
    if len(shown) > 2 * MAX_BREADTH:  # too much to draw, so keep to the nodes near this one
        root = current.parent or current
        shown &= top_levels(root, None) | {current.number}
    return View(root, shown, marked={current.number}, undecided=shown - decided)


def rows_table(fitted: FitResult, node: Node) -> Block:
    """The rows that reach a node, if they are few, with their weights if any is a fraction."""
    here = NodeRows(node, fitted.settings)
    if len(here.rows) > MAX_ROWS_SHOWN:
        return ""
    order = here.rows.argsort()
    grid = rows_grid(fitted.table, here.rows[order])
    if (here.weights != 1).any():
        weighted = zip(grid.rows, here.weights[order], strict=True)
        rows = [[*row, amount(weight)] for row, weight in weighted]
        grid = replace(grid, header=[*grid.header, _("weight")], rows=rows)
    return Group([grid], "scrolls")
