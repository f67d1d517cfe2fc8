"""What two controls show of a tree on two numbers: its regions, with the tree beside them."""

from dataclasses import replace

from c45teach._draw.picture import Picture
from c45teach._draw.regions import Plane
from c45teach._draw.tree_views import View
from c45teach._draw.trees import Drawing
from c45teach._engine.table import Table
from c45teach._render.blocks import Block, Group


def plane_of(table: Table) -> Plane | None:
    """Where to draw a tree's regions, if its attributes are just two numeric ones."""
    has_numbers = [column.numeric and len(column.values) > 0 for column in table.attributes]
    if has_numbers == [True, True]:
        return Plane(table, 0, 1)
    return None


def beside_tree(regions: Picture, view: View | None = None) -> Block:
    """A plot of regions, and the tree if there is one to show."""
    blocks = [Group([regions._figure()], "c45-regions")]
    if view:
        drawing = Drawing([replace(view, brief=True)], tallest=360)
        blocks.append(Group([drawing._figure()], "in-row"))
    return Group(blocks, "beside")
