"""compare: say where another program's tree parts from ours and why, and draw both."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np

from c45teach._compare.differences import (
    CONVENTION,
    NO_EFFECT,
    SAME_CUT,
    Pair,
    Path,
    children_by_name,
    pair_up,
)
from c45teach._compare.habits import NO_PENALTY, Changes
from c45teach._compare.reading import ParsedTree, Reader, Rounded
from c45teach._compare.search import Search
from c45teach._compare.their_rows import OTHER_TABLE, could_come_from, without_idle_tests
from c45teach._compare.ties import NEAR_TIE, local_cause
from c45teach._draw.trees import diagram
from c45teach._engine.column import as_text
from c45teach._engine.criteria import CRITERIA
from c45teach._engine.learning import PRUNED, FitResult
from c45teach._engine.nodes import Node
from c45teach._explain.contest import NodeExplanation
from c45teach._explain.pruning import explain_estimates
from c45teach._explain.thresholds import ThresholdSearch
from c45teach._explain.validation_pruning import worked_validation
from c45teach._i18n import N_, _
from c45teach._render.blocks import Block, Box, Group, Lead
from c45teach._render.document import Document
from c45teach._words import branch_name, class_name, listing, place_text, rows_and_errors
from c45teach.settings import Settings
from c45teach.tree import Tree

MAX_DRAWN = 24  # of a bigger tree, only the nodes near the path are drawn

WHAT_WE_GET = {  # by the worst difference that is left
    NO_EFFECT: N_("One way to get your whole tree is by {how}."),
    CONVENTION: N_(
        "One way to get your whole tree, apart from tied classes or the thresholds reported, is "
        "by {how}."
    ),
}
THEIR_NODE = N_("One way to get your node, though not your whole tree, is by {how}.")
NO_PROOF = N_(
    "Yours may have been made in some other way that gives the same here. To test that, make a "
    "tree of another table as you made this one, and compare again. A change that is named both "
    "times is likely to be a real cause."
)
IDLE = N_(
    "Your tree has a test that divides nothing, on {names}: every row there goes down the same "
    "branch. Ours never has such a test, so yours is compared with each of them left out."
)


class Comparison(Document):
    """Where their tree, a dict or text, parts from ours. `same` says whether it nowhere does."""

    def __init__(self, theirs: object, fitted: FitResult) -> None:
        reader = Reader(fitted.table)
        their_tree = reader.read(theirs, fitted.is_pruned)
        blocks: list[Block] = [
            _("Your {name} is taken to be our {column}.", name=name, column=column)
            for name, column in reader.renamed.items()
        ]
        table = fitted.table
        every_row = np.ones(len(table.weights), bool)
        # Rows with gaps cannot rule a tree out, as programs differ on those.
        fits = table.has_gaps or could_come_from(their_tree, table, every_row)
        idle: set[str] = set()
        if fits:
            their_tree = without_idle_tests(their_tree, table, every_row, idle)
        differences = [pair for pair in pair_up(their_tree, fitted.final) if pair.difference]
        self.same = not (differences or idle)
        if idle:
            blocks.append(Lead(_(IDLE, names=listing(sorted(idle)))))
        if differences:
            blocks.extend(explanation(their_tree, fitted, differences, fits))
        elif idle:
            blocks.append(Lead(_("Apart from that, the trees are the same.")))
        else:
            blocks.append(Lead(_("The trees are the same.")))
        super().__init__(*blocks)


def explanation(
    theirs: ParsedTree, fitted: FitResult, differences: list[Pair], fits_table: bool
) -> Iterator[Block]:
    """The first of the most serious differences, its causes, both trees, and the figures."""
    pair = max(differences, key=lambda pair: pair.severity)
    place = place_text(pair.ours)
    if pair is not differences[0]:
        yield Lead(_("The first difference that matters is where {place}.", place=place))
    elif pair.path:
        yield Lead(_("The trees first part where {place}.", place=place))
    else:
        yield Lead(_("The trees part at the root."))
    yield _(
        "Yours has {theirs}. Ours has {ours}.",
        theirs=describe(pair.theirs, pair),
        ours=describe(as_parsed(pair.ours), pair),
    )

    cause = local_cause(pair, fitted)
    search = Search(theirs, fitted)
    found = []
    if not fits_table:
        yield Lead(_(OTHER_TABLE))
    elif cause:
        yield Lead(_(cause))
    if fits_table and fitted.validated:
        yield _(
            "Ours was pruned on validation rows. To try other rules of growing, compare the two "
            "trees before pruning."
        )
    elif fits_table:
        found = search.run() or search.sets_that_give(pair.path)
        yield from causes_in_words(cause, found, search)

    their_picture = diagram(boxes(theirs, pair.path), _("Yours"))
    our_picture = diagram(boxes(as_parsed(fitted.final), pair.path), _("Ours"))
    yield Group([their_picture, our_picture], "beside")
    yield from our_figures(pair, fitted, cause)
    if found and not cause:
        yield from changed_figures(theirs, search.fit(found[0]), pair.path)


def describe(node: ParsedTree, pair: Pair) -> str:
    """What one node of a pair is, in words."""
    if node.threshold:
        first = node.branches[min(node.branches)]
        return _("the test {name} {cut}", name=node.name, cut=first.edge)
    if not node.branches:
        return _("the leaf {leaf}", leaf=label(node))
    if pair.difference == "test":
        return _("a branch for each value of {name}", name=node.name)
    return _("the branches {values}", values=listing(node.branches))


def in_words(changes: Changes, search: Search) -> str:
    """The changes in words, each with the fields of Settings that make it, if there are any."""
    public = [field.name for field in fields(Settings)]
    ours = search.settings
    theirs = search.options(changes)
    our_criterion = CRITERIA[ours["criterion"]]
    their_criterion = CRITERIA[theirs["criterion"]]
    # With no numbers to cut it is no change to the tree, but Settings still asks for it.
    drops_penalty_unsaid = ours["cut_penalty"] > theirs["cut_penalty"] and NO_PENALTY not in changes
    phrases = []
    for option, value, sentence in changes:
        phrase = _(
            sentence, ours=_(our_criterion.name), theirs=_(their_criterion.name), value=value
        )
        setting = f"{option}={value!r}"
        if option == "criterion" and drops_penalty_unsaid:
            setting += ", cut_penalty=False"
        if option in public:
            phrase = _("{change} ({setting})", change=phrase, setting=setting)
        phrases.append(phrase)
    return _("{change} and {next}", change="", next="").join(phrases)


def causes_in_words(cause: str, found: list[Changes], search: Search) -> Iterator[Block]:
    """What the search found, beyond the cause that our own figures show."""
    if not (cause or found):
        yield Lead(
            _("No cause that can be shown gives your node. Check it against the figures below.")
        )
    if any(found):
        first, *others = found
        severity = search.trials[first].severity
        yield Lead(_(WHAT_WE_GET.get(severity, THEIR_NODE), how=in_words(first, search)))
        for changes in others:
            yield _("Another is by {how}.", how=in_words(changes, search))
        presets = listing(map(_, search.presets_that_give_it()))
        if presets:
            yield _("These presets give it too: {names}.", names=presets)
        yield _(NO_PROOF)
    if search.is_cut_short:
        note = N_("The search reached its limit of work. Sets of changes tried: {n}.")
        yield _(note, n=len(search.trials) - 1)


def our_figures(pair: Pair, fitted: FitResult, cause: str) -> Iterator[Block]:
    """The contest at our node, and its cuts or its pruning where those are in question."""
    node = pair.ours
    yield Lead(_("Our figures"))
    if cause != NEAR_TIE:
        yield NodeExplanation(fitted, node)._content
    if pair.difference in ("threshold", SAME_CUT):
        yield ThresholdSearch(fitted.rows_as_grown(node).cuts(node.column))._content
    was_pruned = node.is_leaf and fitted.why_a_leaf(node) == PRUNED
    if fitted.validated:
        yield from worked_validation(fitted.validated, node)
    elif cause == NEAR_TIE or was_pruned or node.number != node.origin:
        yield explain_estimates(fitted, fitted.unpruned.by_number()[node.number])._content


def changed_figures(theirs: ParsedTree, changed: FitResult, path: Path) -> Iterator[Block]:
    """The contest at the same place in the changed tree."""
    for pair in pair_up(theirs, changed.final):
        # A contest is shown with every attribute, so it would not show one being kept out.
        if pair.path == path and not changed.settings.numbers_once:
            contest = NodeExplanation(changed, pair.ours)._content
            yield Group([Lead(_("The figures with that change")), contest])


def as_parsed(node: Node) -> ParsedTree:
    """Our subtree in the form of theirs."""
    if node.is_leaf:
        name = class_name(node.label, node.table)
        return ParsedTree(name, weight=Rounded(node.weight), errors=node.errors)
    test = ParsedTree(as_text(node.attribute.name))
    if node.attribute.numeric:
        test.threshold = Rounded(node.threshold)
    for name, child in children_by_name(node).items():
        test.branches[name] = as_parsed(child)
        test.branches[name].edge = branch_name(child.condition, node.table)
    return test


def label(node: ParsedTree) -> str:
    """The text in a node's box."""
    if node.branches:
        return f"{node.name}?"
    if node.weight:
        return f"{node.name} ({rows_and_errors(node.weight.value, node.errors)})"
    return node.name


def boxes(tree: ParsedTree, marked: Path) -> Box:
    """The tree to be drawn. Of a big one, only the way to the marked node, and its children."""
    is_small = len(list(tree.walk())) <= MAX_DRAWN

    def box(node: ParsedTree, path: Path) -> Box:
        children = []
        for index, branch in enumerate(sorted(node.branches)):
            below = (*path, branch)
            leads_there = below == marked[: len(below)]
            is_beside = path == marked[: len(path)] and index < MAX_DRAWN
            if is_small or leads_there or is_beside:
                children.append(box(node.branches[branch], below))
        text = label(node)
        if len(children) < len(node.branches):
            text += " …"
        return Box(node.edge, text, children, marked=path == marked)

    return box(tree, ())


def compare(theirs: object, tree: Tree) -> Comparison:
    """The first node, from the root, where your tree parts from this one, and why.

    `theirs` is a Tree, a nested dict, or a tree as Weka, Quinlan's program or `print` prints it.
    """
    if not isinstance(tree, Tree):
        raise TypeError("Give your tree first, and then a tree from c45.fit.")
    if isinstance(theirs, Tree):
        theirs = theirs.to_dict()
    return Comparison(theirs, tree._fitted)
