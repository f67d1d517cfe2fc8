"""Trees and the flowchart, drawn with Graphviz.

A View says what to show of a fitted tree. It becomes a list of DrawnNodes, as another program's
tree does, and tree_graph writes those as DOT.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from c45teach._draw import HIGHLIGHT, INK, Picture, class_colour, svg_size
from c45teach._draw.graphs import Digraph, label_table, new_graph, plain_label, text_cell
from c45teach._engine import NodeRows
from c45teach._engine.building import MAX_DEPTH
from c45teach._engine.classifying import routes_of
from c45teach._engine.measures import estimated_errors
from c45teach._engine.nodes import Node
from c45teach._engine.splits import criterion_of, filters_gains
from c45teach._engine.table import Floats
from c45teach._i18n import N_, _, current_language, joined, override_language
from c45teach._render.blocks import Block, Box, Figure, Group, Lead, text_width
from c45teach._words import (
    amount,
    as_asked,
    branch_name,
    class_name,
    decimals,
    leaf_text,
    listing,
    nodes_text,
    outline,
    percent,
    place_text,
    tallies,
    tally,
    term,
)
from c45teach.settings import C45, Settings, check_settings

# A tree's breadth is the number of its leaves and folded nodes.
MAX_BREADTH = 20  # a broader tree is folded, unless `levels` says otherwise
FOLDED_BREADTH = 10  # folded nodes are wider than leaves, so fewer fit
MAX_LEVELS = 10
MAX_DRAWN = 3_000
BRANCH_WRAP = 36  # characters, which leaves room on the page for a fan of lines
PAGE_WIDTH = 590  # pixels that a small screen leaves for an output
SLIDE_HEIGHT = 520
GREY = "#767676"  # the palest that can be read on white
THICKEST = 7  # points, for the line that takes the largest part of a row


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


def tint(label: int, whiteness: float) -> str:
    """A class's colour, mixed with white."""
    channels = bytes.fromhex(class_colour(label)[1:])
    mixed = [round(channel + (255 - channel) * whiteness) for channel in channels]
    return "#" + bytes(mixed).hex()


def class_bar(node: Node, whiteness: float) -> str:
    """A cell with one strip of colours, in the proportions of the classes."""
    fixed = 'FIXEDSIZE="TRUE" HEIGHT="8" CELLPADDING="0"'
    parts = ""
    for label, count in enumerate(node.counts):
        width = count and round(44 * count / node.weight)
        if width:
            parts += f'<TD {fixed} WIDTH="{width}" BGCOLOR="{tint(label, whiteness)}"></TD>'
    if not parts:
        return ""
    strip = label_table([parts], f'{fixed} WIDTH="46" BORDER="0"')
    return f"<TD>{strip}</TD>"


@dataclass
class DrawnNode:
    """A node as it is drawn: the branch that leads to it, then a box that says what it is."""

    number: int
    cells: list[str]  # inside the box
    is_leaf: bool
    marked: bool
    faded: bool = False
    fill: str = "#FFFFFF"
    border_style: str = ""
    branch: str | None = None
    parent: int | None = None  # if that is drawn too
    depth: int = 0  # below the top of the drawing
    is_first_child: bool = False
    share: str = ""  # of its branch, if a row divides there
    thickness: float = 0  # of its line, for the part of such a row that comes this way

    def line(self) -> dict[str, str]:
        """How the line from its parent is drawn."""
        if self.thickness:
            return {"color": HIGHLIGHT, "penwidth": f"{self.thickness:.2f}", "arrowhead": "none"}
        if self.marked:
            return {"color": HIGHLIGHT, "penwidth": "3"}
        if self.faded:
            return {"color": GREY, "style": "dashed"}
        return {}

    def label(self, sideways: bool) -> str:
        """Its HTML-like label. In a tree that lies on its side, a leaf is one line high."""
        in_a_row = sideways and self.is_leaf
        colour = GREY if self.faded else INK
        border = f'BORDER="1" COLOR="{colour}"'
        if self.marked:
            border = f'BORDER="3" COLOR="{HIGHLIGHT}"'
        attributes = f'{border} BGCOLOR="{self.fill}"'
        if self.border_style:
            attributes += f' STYLE="{self.border_style}"'
        box = label_table(self.cells, f'{attributes} CELLPADDING="2"', in_a_row)
        cells = [f"<TD>{box}</TD>"]
        if self.branch is not None:
            tags = "B" if self.marked else ""
            branch = text_cell(self.branch, size=15, tags=tags, colour=colour, wrap=BRANCH_WRAP)
            cells.insert(0, branch)
        if self.share:
            cells.insert(0, text_cell(self.share, size=17, tags="B", colour=HIGHLIGHT))
        return "<" + label_table(cells, 'BORDER="0" CELLPADDING="1"', in_a_row) + ">"


def count_cells(node: Node, name: str, faded: bool) -> list[str]:
    """A node's rows, as a bar and as counts. Counts much wider than its name take a line each."""
    classes = node.table.target.values
    counts = [tally(node.counts, classes)]
    if text_width(counts[0]) > max(18, 1.6 * text_width(name)):
        counts = tallies(node.counts, classes)
    colour = GREY if faded else INK
    return [class_bar(node, 0.7 if faded else 0), text_cell(*counts, size=13, colour=colour)]


def drawn_node(node: Node, view: View) -> DrawnNode:
    """A node of a fitted tree: its test or its class, its rows, and whatever the view adds."""
    number = node.number
    drawn = DrawnNode(number, [], node.is_leaf, number in view.marked, number in view.faded)
    drawn.share = view.shares.get(number, "")
    if number in view.parts:
        drawn.thickness = max(1, THICKEST * view.parts[number] / max(view.parts.values()))
    if node.parent:
        drawn.branch = branch_name(node.condition, node.table)
    if node.parent and node is not view.root:
        drawn.parent = node.parent.number
        drawn.depth = len(node.path) - len(view.root.path)
        drawn.is_first_child = number == node.parent.children[0].number

    if number in view.undecided:
        name = "?"
    elif node.is_leaf:
        name = class_name(node.label, node.table)
        drawn.border_style = "ROUNDED"
        if not drawn.faded:
            drawn.fill = tint(node.label, 0.8)
    else:
        name = as_asked(node.attribute.name)

    colour = GREY if drawn.faded else INK
    heading = text_cell(name, size=17, tags="B", colour=colour)
    if number in view.new_leaves:
        heading = text_cell(name, size=17, tags="BS", colour=colour)
        drawn.border_style = "ROUNDED"
        drawn.fill = tint(view.new_leaves[number], 0.8)
    drawn.cells = [heading]
    if not view.brief:
        drawn.cells += count_cells(node, name, drawn.faded)
    if view.notes.get(number):
        *reasons, result = view.notes[number]
        drawn.cells += [text_cell(reason, size=13) for reason in reasons]
        drawn.cells.append(text_cell(result, size=13, tags="B"))
    if (view.numbered or view.folded) and not node.is_leaf:
        footer = [_("node {n}", n=number)]
        if number in view.folded:
            footer.append(_("+{n:,} below", n=view.folded[number]))
            drawn.border_style = "DASHED"
        drawn.cells.append(text_cell(*footer, size=13, colour=colour))
    return drawn


@dataclass(frozen=True)
class DrawnTree:
    nodes: list[DrawnNode]  # a level at a time
    title: str = ""
    subtitle: str = ""

    def caption(self) -> str:
        """The HTML-like label above the tree, if it has one."""
        title = self.title and text_cell(self.title, size=16, tags="B")
        subtitle = self.subtitle and text_cell(self.subtitle, size=16)
        if not title and not subtitle:
            return ""
        return plain_label(title, subtitle)


def fan_lengths(trees: list[DrawnTree]) -> dict[int, int]:
    """The length of the lines to each depth, in ranks. Many branches need room to fan out."""
    lengths: dict[int, int] = {}
    for tree in trees:
        n_branches = Counter(node.parent for node in tree.nodes)
        for node in tree.nodes:
            needed = min(n_branches[node.parent] // 3, 4)
            lengths[node.depth] = max(needed, lengths.get(node.depth, 1))
    return lengths


def tree_graph(trees: list[DrawnTree], text: str, from_corner: bool, sideways: bool) -> Digraph:
    """Trees side by side. One that has to scroll is best drawn `from_corner`, root first."""
    graph = new_graph(text)
    graph.attr(splines="line", labeljust="l" if from_corner else "c")
    tail, head = "sn"  # points of the compass
    direction = 1
    if sideways:
        graph.attr(rankdir="LR", splines="polyline", nodesep="0.04", ranksep="0.35")
        if from_corner:
            graph.attr(splines="spline", ranksep="0.6")
        tail, head = "ew"
        direction = -1  # Graphviz then works upwards
    elif any(node.share for tree in trees for node in tree.nodes):
        graph.attr(ranksep="0.6")  # room for thick lines to be seen
    lengths = fan_lengths(trees)
    for place, tree in list(enumerate(trees))[::direction]:
        with graph.subgraph(name=f"cluster{place}") as cluster:
            caption = tree.caption()
            cluster.attr(label=caption, labelloc="t", peripheries="0", margin="10", ordering="out")
            for node in tree.nodes[::direction]:
                name = f"tree{place}_{node.number}"
                cluster.node(name, node.label(sideways))
                if node.parent is None:
                    continue
                line = node.line()
                if from_corner and node.is_first_child:
                    line["weight"] = "1000"  # keeps it in line with its parent
                elif sideways and not from_corner:
                    line["minlen"] = str(lengths[node.depth])
                cluster.edge(f"tree{place}_{node.parent}:{tail}", f"{name}:{head}", **line)
    return graph


def graph_width(graph: Digraph) -> float:
    """A graph's width in pixels, once it is laid out."""
    return svg_size(graph._render("svg").decode())[0]


class Drawing(Picture):
    """One tree, or several side by side. If too wide for the page, it may be turned on its side."""

    def __init__(self, views: Sequence[View], tallest: int = SLIDE_HEIGHT) -> None:
        self._views = views
        self._tallest = tallest
        self._language = current_language()
        self._advice = max(map(View.advice, views))
        text = "\n\n".join(map(View.text, views))
        is_brief = all(view.brief and not view.folded for view in views)
        font_size = 15 if is_brief else 13
        super().__init__(text, lambda file_format: self._graph._render(file_format), font_size)

    @cached_property
    def _graph(self) -> Digraph:
        """The usual layout if it fits the page, and otherwise the narrowest."""
        with override_language(self._language):  # a drawing is laid out only when it is shown
            trees = []
            for view in self._views:
                nodes = [drawn_node(node, view) for node in view.nodes]
                trees.append(DrawnTree(nodes, view.title, view.folded_note()))
            graph = partial(tree_graph, trees, self._text)
            if sum(len(view.shown) for view in self._views) > 3 * MAX_BREADTH:
                return graph(from_corner=True, sideways=True)  # it would be slow to try each way
            usual = graph(from_corner=False, sideways=False)
            if graph_width(usual) * self._least_scale <= PAGE_WIDTH:
                return usual
            upright = graph(from_corner=True, sideways=False)
            fan = graph(from_corner=False, sideways=True)
            return min(upright, fan, key=graph_width)


def whole_tree(root: Node) -> Figure:
    """A fitted tree with nothing folded, as a block of a document."""
    view = View(root, top_levels(root, MAX_DEPTH))
    return Drawing([view])._figure(box_of(root))


def box_of(node: Node) -> Box:
    """A node and all below it, in words alone."""
    edge = branch_name(node.condition, node.table) if node.parent else ""
    text = leaf_text(node) if node.is_leaf else as_asked(node.attribute.name)
    return Box(edge, text, list(map(box_of, node.children)))


def diagram(root: Box, title: str) -> Block:
    """A tree of which only the words are known, on its side, as a block of a document."""
    nodes: list[DrawnNode] = []
    lines = []

    def add(box: Box, parent: int | None, depth: int) -> None:
        cells = [text_cell(box.text, size=15, tags="B")]
        node = DrawnNode(len(nodes), cells, not box.children, box.marked)
        node.parent = parent
        node.depth = depth
        node.branch = box.edge or None
        if node.is_leaf:
            node.border_style = "ROUNDED"
        nodes.append(node)
        words = ": ".join(filter(None, [box.edge, box.text]))
        arrow = "  ←" if box.marked else ""
        lines.append("|   " * depth + words + arrow)
        for child in box.children:
            add(child, node.number, depth + 1)

    add(root, None, 0)
    graph = tree_graph([DrawnTree(nodes)], "", from_corner=False, sideways=True)
    picture = Picture("\n".join(lines), graph._render, font_size=15)
    return Group([Lead(title), picture._figure(root)], "scrolls")


LAST_STEPS = {  # by whether splits are undone, and whether the tree is pruned
    (False, False): N_("When every branch has ended in a leaf: stop."),
    (False, True): N_("When every branch has ended in a leaf: prune."),
    (True, False): N_("When every branch has ended in a leaf: undo splits that remove no error."),
    (True, True): N_(
        "When every branch has ended in a leaf: undo splits that remove no error, then prune."
    ),
}
STEP_STYLES = {
    "stop": {"fillcolor": "#FCF8C8"},
    "any": {"fillcolor": "#FCF8C8"},
    "leaf": {"fillcolor": "#CCE3F0", "style": "filled,rounded"},
}


def flowchart_steps(settings: Settings) -> dict[str, str]:
    """The words in each box of the flowchart."""
    stop = N_("Is the node pure,\nor under {twice} rows?")
    if settings.max_depth is not None:
        stop = N_("Is the node pure,\nor under {twice} rows\nor at depth {depth}?")
    score = N_("Find each attribute's {gain}")
    if settings.thresholds and settings.cut_penalty:
        score = N_("Find each attribute's {gain}\n(numeric: at its best cut,\nless the penalty)")
    elif settings.thresholds:
        score = N_("Find each attribute's {gain}\n(numeric: at its best cut)")
    qualify = N_("Keep those with two\nbranches of {least}+ rows")
    if filters_gains(settings):
        qualify = N_("Keep those with two\nbranches of {least}+ rows\nand at least average {gain}")
    gain = term(criterion_of(settings).impurity.names.gain)
    measure = _(criterion_of(settings).name)
    return {
        "stop": _(stop, twice=2 * settings.min_cases, depth=settings.max_depth),
        "score": _(score, gain=gain),
        "qualify": _(qualify, least=settings.min_cases, gain=gain),
        "any": _("Is any left?"),
        "leaf": _("Make a leaf of the\ncommonest class"),
        "test": _("Test the one with the\nhighest {measure}", measure=measure),
        "divide": _("Send the rows down\nits branches"),
    }


def words(text: str) -> str:
    """A label of the flowchart."""
    return plain_label(text_cell(*text.splitlines(), size=15, wrap=100))


def flowchart(settings: Settings = C45) -> Picture:
    """The steps that the learner takes under these settings."""
    check_settings(settings)
    last_step = _(LAST_STEPS[settings.undo_splits, settings.prune])
    graph = new_graph("")
    graph.attr(label=words(f"\n{last_step}"), nodesep="0.3", ranksep="0.45")
    text = ""
    for name, label in flowchart_steps(settings).items():
        text += joined(*label.splitlines()) + "\n"
        style = {"style": "filled", "fillcolor": "white"} | STEP_STYLES.get(name, {})
        graph.node(name, words(label), shape="box", margin="0.1,0.06", **style)
    for level in (["stop", "score", "qualify"], ["leaf", "any"], ["divide", "test"]):
        with graph.subgraph() as rank:
            rank.attr(rank="same")
            for name in level:
                rank.node(name)
    graph.edge("stop", "score", label=words(_("no")))
    graph.edge("score", "qualify")
    graph.edge("qualify", "any")
    graph.edge("stop", "leaf", label=words(_("yes")))
    graph.edge("leaf", "any", label=words(_("no")), dir="back")
    graph.edge("any", "test", label=words(_("yes")))
    graph.edge("divide", "test", dir="back")
    again = words(_("start again in\neach branch"))
    graph.edge("stop", "divide", label=again, dir="back", style="dashed")
    return Picture(text + last_step, graph._render)
