"""What to show of a fitted tree: which nodes are folded, marked, greyed or annotated."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from c45teach._engine.classifying import routes_of
from c45teach._engine.column import Floats
from c45teach._engine.contest import NodeRows
from c45teach._engine.estimates import estimated_errors
from c45teach._engine.nodes import Node
from c45teach._i18n import _, joined
from c45teach._outline import outline
from c45teach._words import (
    amount,
    class_name,
    decimals,
    listing,
    nodes_text,
    percent,
    place_text,
    term,
)
from c45teach.settings import C45, Settings

# A tree's breadth is the number of its leaves and folded nodes.
MAX_BREADTH = 20  # a broader tree is folded, unless `levels` says otherwise
FOLDED_BREADTH = 10  # folded nodes are wider than leaves, so fewer fit
MAX_LEVELS = 10
MAX_DRAWN = 3_000


@dataclass(frozen=True)
class View:
    """Which nodes of a tree to draw, and how to mark them. Nodes are given by number."""

    root: Node
    shown: Collection[int]
    title: str = ""
    marked: Collection[int] = ()
    faded: Collection[int] = ()
    undecided: Collection[int] = ()  # drawn as a question mark
    notes: Mapping[int, list[str]] = field(default_factory=dict)
    parts: Mapping[int, float] = field(default_factory=dict)  # of a row that divides
    shares: Mapping[int, str] = field(default_factory=dict)  # of each branch where it does
    new_leaves: Mapping[int, int] = field(default_factory=dict)  # the class of each pruned test
    numbered: bool = False
    brief: bool = False  # with no counts, for when the rows are plotted beside it
    unfold_with: str = "tree.draw"  # the call that opens a folded node, if there is one

    @cached_property
    def nodes(self) -> list[Node]:
        """The nodes that are drawn, a level at a time."""
        nodes = [self.root]
        for node in nodes:
            nodes += [child for child in node.children if child.number in self.shown]
        return nodes

    @cached_property
    def folded(self) -> dict[int, int]:
        """For each folded node, how many nodes below it are not drawn."""
        folded = {}
        for node in self.nodes:
            hidden = [child for child in node.children if child.number not in self.shown]
            if hidden and node.number not in self.undecided:
                folded[node.number] = sum(len(list(child.walk())) for child in hidden)
        return folded

    def folded_note(self) -> str:
        """A sentence that counts the nodes that could be unfolded, if there are any."""
        if not self.folded or not self.unfold_with:
            return ""
        return _("{nodes} folded away.", nodes=nodes_text(sum(self.folded.values())))

    def advice(self) -> str:
        """How to see the nodes that are folded away, if there are any."""
        if not self.folded_note():
            return ""
        draw = self.unfold_with
        opening = _("Open a node with {draw}(at={node}).", draw=draw, node=min(self.folded))
        if self.root.number in self.folded:
            opening = _("Show every branch with {draw}(levels=1).", draw=draw)
        saving = _('Save the whole tree with {draw}(levels=99).save("tree.pdf").', draw=draw)
        return joined(opening, saving)

    def text(self) -> str:
        """All that the drawing shows, as text."""
        tree = "?"
        if self.root.number not in self.undecided:
            tree = outline(self.root, self.shown, self.undecided)
        lines = [self.title, self.folded_note(), self.advice(), tree]
        if self.marked:
            lines.append(_("Marked: nodes {nodes}", nodes=sorted(self.marked)))
        if self.faded:
            lines.append(_("Cut: nodes {nodes}", nodes=sorted(self.faded)))
        for node in self.nodes:
            notes = self.notes.get(node.number, [])
            if node.number in self.shares:
                notes = [f"{term('share')} {self.shares[node.number]}", *notes]
            if notes:
                lines.append(_("Node {n}: {note}", n=node.number, note=listing(notes)))
        return "\n".join(filter(None, lines))


def top_levels(root: Node, levels: int | None) -> set[int]:
    """The nodes down to `levels` below the root or, by default, as far as can be read on a page."""
    if levels is not None and levels < 1:
        raise ValueError(f"levels={levels!r}: it must be 1 or more.")
    heaviest = sorted(root.children, key=lambda node: -node.weight)[:MAX_BREADTH]
    readable = {node.number for node in [root, *heaviest]}
    shown = {root.number}
    level = [root]
    breadth = 1
    for _depth in range(levels or MAX_LEVELS):
        tests = [node for node in level if not node.is_leaf]
        level = [child for test in tests for child in test.children]
        breadth += len(level) - len(tests)
        shown.update(node.number for node in level)
        if levels is None and breadth > MAX_BREADTH:
            return readable
        if len(shown) > MAX_DRAWN:
            raise ValueError(f"A drawing holds at most {MAX_DRAWN:,} nodes. Ask for fewer levels.")
        if all(node.is_leaf for node in level):
            return shown
        if levels or breadth <= FOLDED_BREADTH:
            readable = set(shown)
    return readable


def title_of(root: Node) -> str:
    """The path to a subtree. A whole tree needs no title."""
    return _("Where {place}", place=place_text(root)) if root.parent else ""


def tree_view(
    top: Node, root: Node, levels: int | None, row: Floats | None, numbered: bool
) -> View:
    """The part of a tree from `root` down, with the route of any row from `top` marked."""
    view = View(root, top_levels(root, levels), title_of(root), numbered=numbered)
    if row is None:
        return view
    routes = routes_of(top, row)
    marked = {node.number for route in routes for node in [top, *route.leaf.path]}
    if len(routes) == 1:
        shown = view.shown if levels else marked.union(view.shown)
        return replace(view, shown=shown, marked=marked)
    notes = {}
    parts = defaultdict[int, float](float)
    for route in routes:
        notes[route.leaf.number] = [_("{part} of the row", part=percent(route.weight.value))]
        for node in route.leaf.path:
            parts[node.number] += route.weight.value
    divided = {test.number for route in routes for test in route.divided_at}
    shares: dict[int, str] = {}
    for node in view.nodes:
        if node.number in divided:
            shares |= branch_shares(node)
    return replace(view, marked=marked, notes=notes, parts=parts, shares=shares)


def branch_shares(test: Node) -> dict[int, str]:
    """Each branch's share of the training rows whose value is known, such as 5/13."""
    here = NodeRows(test, C45)  # no setting changes which rows reach a node
    is_known = ~np.isnan(test.table.cells[test.column, here.rows])
    known = here.weights[is_known].sum()
    shares = {}
    for child in test.children:
        rows = known * child.weight / test.weight
        shares[child.number] = f"{amount(rows)}/{amount(known)}"
    return shares


def pruning_view(pruned: Node, root: Node, levels: int | None, settings: Settings) -> View:
    """The unpruned tree from `root` down, with all that pruning removed in grey.

    A single test comes with the estimates that decided it.
    """
    kept = {node.origin: node for node in pruned.walk()}
    shown = top_levels(root, levels)
    is_one_test = not root.is_leaf and all(child.is_leaf for child in root.children)
    notes = defaultdict[int, list[str]](list)
    if is_one_test and settings.prune:
        notes.update(estimate_notes(root, settings))
    faded = []
    new_leaves = {}
    for node in root.walk():
        if node.number not in shown:
            continue
        survivor = kept.get(node.number)
        if survivor is None:
            faded.append(node.number)
            if any(below.number in kept for below in node.walk()):
                notes[node.number].append(_("replaced by a branch"))
            elif node is root:
                notes[node.number].append(_("cut away with a test above"))
        elif survivor.is_leaf and not node.is_leaf:
            new_leaves[node.number] = survivor.label
            name = class_name(survivor.label, node.table)
            notes[node.number].append(_("now a leaf: {name}", name=name))
        elif node is root and is_one_test:
            notes[node.number].append(_("the test is kept"))
    return View(
        root,
        shown,
        title_of(root),
        faded=faded,
        notes=notes,
        new_leaves=new_leaves,
        numbered=not is_one_test,
        unfold_with="tree.draw_pruning",
    )


def estimate_notes(test: Node, settings: Settings) -> dict[int, list[str]]:
    """The estimated errors of a test's leaves, their sum, and those of one leaf in its place."""
    counts = np.array([node.counts for node in [test, *test.children]])
    as_leaf, *of_leaves = estimated_errors(counts, settings)
    notes = {
        test.number: [
            _("estimated errors as a tree: {n}", n=decimals(sum(of_leaves))),
            _("estimated errors as a leaf: {n}", n=decimals(as_leaf)),
        ]
    }
    for leaf, errors in zip(test.children, of_leaves, strict=True):
        notes[leaf.number] = [_("estimate: {n}", n=decimals(errors))]
    return notes
