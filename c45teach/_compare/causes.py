"""Where two trees differ, and which changes to our learner give theirs."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from c45teach._compare.reading import ParsedTree, value_names
from c45teach._engine import FitResult, NodeRows, learn
from c45teach._engine.building import prune, replay
from c45teach._engine.measures import training_errors
from c45teach._engine.nodes import Node
from c45teach._engine.splits import CRITERIA, TIES
from c45teach._engine.table import UNKNOWN, Bools, Column, Table, as_text
from c45teach._i18n import N_
from c45teach.settings import (
    C45,
    IN_BITS,
    MARGIN,
    PRESETS,
    SCORE_TIE,
    WEIGHT_TIE,
    Settings,
    Variant,
)

# Differences

# These leave the rows divided in the same way. Each is its own explanation.
EMPTY_BRANCHES = N_("Those branches are empty: one tree lists them and one does not.")
EMPTY_LEAF = N_("No training row reaches this leaf, so its class is only a convention.")
SAME_CUT = N_("It is the same cut of the rows here. Only the threshold reported differs.")
CLASS_TIE = N_("It is a tie between classes, and ours takes the first.")

NO_EFFECT, CONVENTION, OTHER_COUNTS, OTHER_TREE = range(4)
SEVERITY = {
    "": NO_EFFECT,
    EMPTY_BRANCHES: NO_EFFECT,
    EMPTY_LEAF: NO_EFFECT,
    SAME_CUT: CONVENTION,
    CLASS_TIE: CONVENTION,
    "weight": OTHER_COUNTS,
    "class": OTHER_TREE,
    "branches": OTHER_TREE,
    "threshold": OTHER_TREE,
    "test": OTHER_TREE,
}

Path = tuple[str, ...]  # the branches that lead to a node


class Pair(NamedTuple):
    """Their node and ours at one place."""

    path: Path
    theirs: ParsedTree
    ours: Node
    difference: str  # a key of SEVERITY

    @property
    def severity(self) -> int:
        return SEVERITY[self.difference]


def children_by_name(node: Node) -> dict[str, Node]:
    """Our node's children, under the names that their tree gives its branches."""
    return {as_text(value): child for value, child in node.branches.items()}


def leaf_difference(theirs: ParsedTree, ours: Node) -> str:
    """How two leaves differ."""
    classes = value_names(ours.table.target)
    if theirs.weight and not theirs.weight.fits(ours.weight):
        return "weight"
    if theirs.name == classes[ours.label]:
        return ""
    if ours.weight == 0:
        return EMPTY_LEAF
    is_commonest = ours.counts >= ours.counts.max() - WEIGHT_TIE
    return CLASS_TIE if theirs.name in np.compress(is_commonest, classes) else "class"


def has_same_attribute(theirs: ParsedTree, attribute: Column) -> bool:
    """Whether their node tests this attribute, and cuts it only if we do."""
    is_cut = theirs.threshold is not None
    is_named = theirs.name == as_text(attribute.name)
    return bool(theirs.branches) and is_named and is_cut == attribute.numeric


def node_difference(theirs: ParsedTree, ours: Node) -> str:
    """How two nodes differ, whatever lies below them."""
    if ours.is_leaf and not theirs.branches:
        return leaf_difference(theirs, ours)
    if ours.is_leaf or not has_same_attribute(theirs, ours.attribute):
        return "test"
    children = children_by_name(ours)
    if theirs.threshold and not theirs.threshold.fits(ours.threshold):
        cells = ours.table.cells[ours.column, NodeRows(ours, C45).rows]
        is_same_cut = np.array_equal(cells <= theirs.threshold.value, cells <= ours.threshold)
        if not is_same_cut:
            return "threshold"
        if children.keys() == theirs.branches.keys():
            return SAME_CUT
    weights = [child.weight for name, child in children.items() if name not in theirs.branches]
    for name in theirs.branches.keys() - children.keys():
        weight = theirs.branches[name].weight
        weights.append(weight.value if weight else np.inf)
    if any(weights):
        return "branches"
    return EMPTY_BRANCHES if weights else ""


def pair_up(theirs: ParsedTree, ours: Node) -> list[Pair]:
    """The nodes of both trees, level by level, for as long as the same rows reach them."""
    pairs = [Pair((), theirs, ours, node_difference(theirs, ours))]
    for pair in pairs:
        if pair.difference in ("test", "threshold"):
            continue
        for name, our_child in children_by_name(pair.ours).items():
            their_child = pair.theirs.branches.get(name)
            if their_child:
                difference = node_difference(their_child, our_child)
                pairs.append(Pair((*pair.path, name), their_child, our_child, difference))
    return pairs


# Causes that our own figures show

TIE = N_("It is a tie: the two score the same, and ours takes the first column.")
CUT_TIE = N_("It is a tie: the two cuts have the same gain, and ours takes the lowest.")
NEAR_TIE = N_("It is a near tie in pruning: the two estimates are within 0.2 of an error.")
OTHER_TABLE = N_(
    "Your tree is from a different table: ours, sent down it, does not give its values or "
    "the counts at its leaves."
)


def local_cause(pair: Pair, fitted: FitResult) -> str:
    """The sentence that explains a difference from the figures at that node, or ""."""
    if pair.severity <= CONVENTION:
        return pair.difference
    if not (pair.ours.is_leaf or fitted.has_moved(pair.ours)):
        if pair.difference == "test" and is_tie(pair, fitted):
            return TIE
        if pair.difference == "threshold" and is_cut_tie(pair, fitted):
            return CUT_TIE
    if pair.difference == "test" and fitted.settings.prune and is_near_tie(pair, fitted):
        return NEAR_TIE
    return ""


def is_tie(pair: Pair, fitted: FitResult) -> bool:
    """Whether their attribute tied with ours."""
    entries = fitted.rows_as_grown(pair.ours).contest().entries
    return any(e.verdict == TIES and has_same_attribute(pair.theirs, e.attribute) for e in entries)


def is_cut_tie(pair: Pair, fitted: FitResult) -> bool:
    """Whether their cut is allowed, and gains as much as ours."""
    assert pair.theirs.threshold
    threshold = pair.theirs.threshold.value
    cuts = fitted.rows_as_grown(pair.ours).cuts(pair.ours.column)
    is_theirs = (cuts.below <= threshold) & (threshold < cuts.above)
    is_best = cuts.allowed & (cuts.gains >= cuts.gains[cuts.best] - SCORE_TIE)
    return bool((is_theirs & is_best).any())


def is_near_tie(pair: Pair, fitted: FitResult) -> bool:
    """Whether their node is an option that pruning only just passed over."""
    for decision, options in replay(fitted.unpruned, fitted.settings, pair.ours):
        if decision.number != pair.ours.number:
            continue
        taken = decision.estimates[decision.choice]
        for choice, option in enumerate(options):
            is_close = abs(decision.estimates[choice] - taken) <= 2 * MARGIN
            difference = node_difference(pair.theirs, option.node)
            if choice != decision.choice and is_close and SEVERITY[difference] < OTHER_TREE:
                return True
    return False


# Our rows, sent down their tree


def rows_down(test: ParsedTree, table: Table, here: Bools) -> dict[str, Bools]:
    """Which of these rows may go down each branch.

    A row may go down any if it has a gap, or if rounding hides which side of a cut it is on.
    """
    column = next(column for column in table.dataset.columns if as_text(column.name) == test.name)
    branches = np.array(value_names(column))
    is_hidden = np.zeros(len(branches), bool)
    if test.threshold:
        beyond = column.floats() - test.threshold.value
        is_hidden = (beyond != 0) & (abs(beyond) <= test.threshold.slack)
        branches = np.where(beyond <= 0, "<=", ">")
    return {
        name: here & np.append(is_hidden | (branches == name), True)[column.ranks]
        for name in test.branches
    }


def could_come_from(theirs: ParsedTree, table: Table, here: Bools) -> bool:
    """Whether these rows, which have no gaps, could give their node's values and counts."""
    if not theirs.branches:
        counts = np.bincount(table.labels, table.weights * here).astype(float)
        if theirs.weight and not theirs.weight.fits(counts.sum()):
            return False
        # They may print more errors than they make, since Quinlan's program prints estimates.
        return bool(training_errors(counts) <= theirs.errors + 0.5)
    parts = rows_down(theirs, table, here)
    n_ways = np.sum(list(parts.values()), axis=0)
    if n_ways.max() > 1:
        return True
    if here.any() and not n_ways.any():
        return False
    return all(could_come_from(theirs.branches[name], table, parts[name]) for name in parts)


def without_idle_tests(node: ParsedTree, table: Table, here: Bools, idle: set[str]) -> ParsedTree:
    """Their tree without the tests that divide nothing, whose names are added to `idle`."""
    if not (node.branches and here.any()):
        return node
    parts = rows_down(node, table, here)
    below = {
        name: without_idle_tests(child, table, parts[name], idle)
        for name, child in node.branches.items()
    }
    used = [name for name in parts if parts[name].any()]
    if len(used) == 1 and np.array_equal(parts[used[0]], here):
        idle.add(node.name)
        return replace(below[used[0]], edge=node.edge)
    return replace(node, branches=below)


# Changes


class Change(NamedTuple):
    """One way in which another program may differ from ours."""

    option: str  # a field of Variant, or "gaps" or "last_column", which change the table
    value: Any
    sentence: str


NO_PENALTY = Change("cut_penalty", False, N_("charging no penalty for the cuts tried"))
NO_UNDOING = Change("undo_splits", False, N_("not undoing useless splits"))
NO_PRUNING = Change("prune", False, N_("not pruning"))
CRITERION = N_("choosing by {theirs} in place of {ours}")
MINIMUM = N_("using a minimum of {value} for a branch")
CONFIDENCE = N_("pruning with a confidence of {value}")
DEPTH = N_("stopping at depth {value}")
CHANGES = [
    *(Change("criterion", name, CRITERION) for name in CRITERIA),
    Change("gain_filter", "none", N_("leaving out the average-gain filter")),
    Change("gain_filter", "average", N_("taking the average gain over every candidate")),
    Change("gain_filter", "release8", N_("using Release 8's average-gain filter")),
    Change("thresholds", False, N_("taking numbers as categories")),
    Change("thresholds", True, N_("cutting numbers at thresholds")),
    NO_PENALTY,
    Change("cut_penalty", True, N_("charging a penalty for the cuts tried")),
    Change("threshold_from_table", False, N_("reporting midpoints as thresholds")),
    Change("threshold_from_table", True, N_("reporting values of the table as thresholds")),
    NO_UNDOING,
    Change("undo_splits", True, N_("undoing useless splits")),
    NO_PRUNING,
    Change("prune", True, N_("pruning the tree")),
    Change("larger_minimum", False, N_("using another minimum for a cut in a big node")),
    Change("larger_minimum", True, N_("using another minimum for a cut in a big node")),
    Change("needs_gain", True, N_("stopping where no test gains anything")),
    *(Change("min_cases", least, MINIMUM) for least in (1, 2, 3, 4, 5, 10)),
    Change("max_depth", None, N_("having no limit on depth")),
    Change("j48", True, N_("following Weka's small departures from Release 8")),
    Change("j48", False, N_("leaving out Weka's small departures from Release 8")),
    Change(
        "pruning_margin",
        0,
        N_("giving a near tie in pruning to the lower estimate, not the simpler tree"),
    ),
    *(Change("confidence", level, CONFIDENCE) for level in (0.05, 0.1, 0.25, 0.5)),
    Change("cut_by_ratio", True, N_("choosing each cut by gain ratio in place of gain")),
    Change("numbers_once", True, N_("never using a numeric attribute again further down")),
    Change("gaps", "drop", N_("dropping the rows that have gaps")),
    Change("gaps", "mode", N_("filling each gap with the column's commonest value")),
    Change(
        "gaps", "mean", N_("filling each gap with the column's mean, or its commonest category")
    ),
    Change(
        "gaps", "median", N_("filling each gap with the column's median, or its commonest category")
    ),
    Change("last_column", True, N_("giving each tie to the last column in place of the first")),
]
CUT_OPTIONS = {
    "cut_penalty",
    "threshold_from_table",
    "larger_minimum",
    "cut_by_ratio",
    "numbers_once",
}
AFTER_GROWTH = {"undo_splits", "prune", "confidence", "pruning_margin"}

Changes = tuple[Change, ...]


def fill_gaps(column: Column, how: str) -> Column:
    """The column with its mode, mean or median in each gap. Categories always take the mode."""
    is_gap = column.ranks == UNKNOWN
    if is_gap.all():
        return column
    if how == "mode" or not column.numeric:
        mode = np.bincount(column.ranks[~is_gap]).argmax()
        return replace(column, ranks=np.where(is_gap, mode, column.ranks))
    numbers = column.numbers()
    numbers[is_gap] = np.nanmean(numbers) if how == "mean" else np.nanmedian(numbers)
    return Column.of(column.name, numbers)


def change_table(table: Table, thresholds: bool, gaps: str, last_column: bool) -> Table:
    """The table as another program would see it."""
    is_complete = np.all([column.ranks != UNKNOWN for column in table.attributes], axis=0)
    if gaps == "drop" and is_complete.any():
        rows = np.flatnonzero(is_complete)
        dataset = table.dataset.take(rows)
        table = Table(dataset, table.attributes, table.target.take(rows), table.weights[rows])
    columns = [table.dataset[attribute.name] for attribute in table.attributes]
    if gaps in ("mode", "mean", "median"):
        columns = [fill_gaps(column, gaps) for column in columns]
    if last_column:
        columns.reverse()
    return replace(table, attributes=tuple(column.as_attribute(thresholds) for column in columns))


def irrelevant_options(table: Table, options: dict[str, Any]) -> set[str]:
    """The options that can make no difference to a tree of this table, given the others."""
    irrelevant = set()
    has_numbers = any(table.dataset[attribute.name].numeric for attribute in table.attributes)
    if not (has_numbers and options["thresholds"]):
        irrelevant |= CUT_OPTIONS
    if not table.has_gaps:
        irrelevant.add("gaps")
    if not CRITERIA[options["criterion"]].is_ratio:
        irrelevant.add("gain_filter")
    if options["criterion"] not in IN_BITS:
        irrelevant.add("cut_by_ratio")
    if not options["prune"]:
        irrelevant |= {"confidence", "pruning_margin"}
    return irrelevant


# The search

MAX_NAMED = 4
MAX_STEPS = 60  # for tiny tables, whose trees take less work than the search itself
MAX_WORK = 10_000_000  # some hundreds of small trees
SPARE_WORK = 1_000_000  # to check that a set found at the last needs all its changes
LEVEL_WORK = 4_000
NODE_WORK = 50
CELL_WORK = 0.5


def work_of(root: Node) -> int:
    """About how much work it takes to grow this tree."""
    work = 0
    level = [root]
    while level:
        share = sum(node.weight for node in level) / root.weight
        work += LEVEL_WORK + NODE_WORK * len(level) + int(CELL_WORK * share * root.table.cells.size)
        level = [child for node in level for child in node.children]
    return work


def size_of(root: Node) -> int:
    return len(list(root.walk()))


class Trial(NamedTuple):
    """How near to their tree a set of changes brings ours."""

    severity: int  # of the worst difference
    matched: frozenset[Path]  # the places where the two agree, conventions aside


class Search:
    """A best-first search for the sets of changes that give their tree.

    It stops after a fixed amount of work, not of time, so every machine gives the same answer.
    """

    def __init__(self, theirs: ParsedTree, fitted: FitResult) -> None:
        self.theirs = theirs
        self.table = fitted.table
        self.settings = asdict(fitted.settings)
        known = [*CHANGES, Change("max_depth", theirs.depth, DEPTH)]
        self.changes = [c for c in known if (c.option, c.value) not in self.settings.items()]
        self.presets = {name: self.changes_to(preset) for preset, name in PRESETS.items()}
        self.unpruned: dict[Changes, FitResult] = {}
        self.trials: dict[Changes, Trial] = {(): self.judge(fitted.final)}
        self.work = work_of(fitted.grown)

    def run(self) -> list[Changes]:
        """The smallest sets that the search finds."""
        # Programs that differ in many ways are mostly near a preset.
        presets = self.presets.values()
        self.attempt([*self.neighbours(()), *presets])
        expanded: set[Changes] = {()}
        visits: Counter[frozenset[Path]] = Counter()

        def promise(changes: Changes) -> tuple[float, bool, int]:
            """More for a set that matches more, unless others like it have led nowhere."""
            matched = self.trials[changes].matched
            return (len(matched) + 1) / (visits[matched] + 1), changes in presets, -len(changes)

        for _step in range(MAX_STEPS):
            smallest = self.smallest_sets()
            waiting = [changes for changes in self.trials if changes not in expanded]
            limit = MAX_WORK
            if smallest:  # look a while for others that are as small, or smaller
                waiting = [changes for changes in waiting if len(changes) < len(smallest[0])]
                limit = MAX_WORK // 2
            if not waiting or self.work > limit:
                break
            best = max(waiting, key=promise)
            expanded.add(best)
            visits[self.trials[best].matched] += 1
            self.attempt(self.neighbours(best))
        return self.smallest_sets()

    @property
    def is_cut_short(self) -> bool:
        """Whether it ran out of work."""
        return self.work > MAX_WORK

    def options(self, changes: Iterable[Change]) -> dict[str, Any]:
        """Our settings, with these changes."""
        options = self.settings | {change.option: change.value for change in changes}
        if options["criterion"] not in IN_BITS:
            options["cut_penalty"] = False
        return options

    def tidy(self, changes: Collection[Change]) -> Changes:
        """The changes in their usual order, without those that can make no difference."""
        options = self.options(changes)
        if options["criterion"] not in IN_BITS:  # so the penalty must go, and that is a change too
            changes = [*(c for c in changes if c.option != "cut_penalty"), NO_PENALTY]
        irrelevant = irrelevant_options(self.table, options)
        return tuple(c for c in self.changes if c in changes and c.option not in irrelevant)

    def changes_to(self, preset: Settings) -> Changes:
        """The changes that turn our settings into a preset."""
        wanted = asdict(preset).items()
        return self.tidy([c for c in self.changes if (c.option, c.value) in wanted])

    def neighbours(self, changes: Changes) -> Iterator[Changes]:
        """The set with each change in turn added, replaced or taken away."""
        for change in self.changes:
            others = [other for other in changes if other.option != change.option]
            if change not in changes:
                others.append(change)
            yield self.tidy(others)
            # Pruning can hide that a change grows the right tree, and this takes no more growth.
            yield self.tidy([*others, NO_UNDOING, NO_PRUNING])

    def fit(self, changes: Changes) -> FitResult:
        """Our tree with these changes. Sets that differ only in what follows growth share it."""
        options = self.options(changes)
        gaps = options.pop("gaps", "")
        last_column = options.pop("last_column", False)
        settings = Variant(**options)
        growth = tuple(change for change in changes if change.option not in AFTER_GROWTH)
        if growth not in self.unpruned:
            table = change_table(self.table, settings.thresholds, gaps, last_column)
            self.unpruned[growth] = learn(table, replace(settings, undo_splits=True, prune=False))
            self.work += work_of(self.unpruned[growth].grown)
        fitted = self.unpruned[growth]
        unpruned = fitted.unpruned if settings.undo_splits else fitted.grown
        final = prune(unpruned, settings) if settings.prune else unpruned
        self.work += work_of(unpruned) // (2 if settings.prune else 10)
        return replace(fitted, settings=settings, unpruned=unpruned, final=final)

    def judge(self, ours: Node) -> Trial:
        """How near to their tree this one is."""
        pairs = pair_up(self.theirs, ours)
        severity = max(pair.severity for pair in pairs)
        matched = [pair.path for pair in pairs if pair.severity <= CONVENTION]
        return Trial(severity, frozenset(matched))

    def attempt(self, candidates: Iterable[Changes], limit: float = MAX_WORK) -> None:
        """Try each set that is new, until the work reaches the limit."""
        for changes in candidates:
            if changes in self.trials or self.work > limit:
                continue
            self.trials[changes] = Trial(OTHER_TREE, frozenset())
            try:
                fitted = self.fit(changes)
            except ValueError:  # the tree grew past a limit
                self.work += MAX_WORK // 10
                continue
            # A confidence that prunes nothing is only a roundabout way not to prune.
            has_confidence = any(change.option == "confidence" for change in changes)
            if not has_confidence or size_of(fitted.final) < size_of(fitted.unpruned):
                self.trials[changes] = self.judge(fitted.final)

    def smallest_sets(self) -> list[Changes]:
        """The smallest sets so far that give their tree or, failing that, all but conventions."""
        severity = min(CONVENTION, *(trial.severity for trial in self.trials.values()))
        found = [changes for changes, trial in self.trials.items() if trial.severity == severity]
        found.sort(key=self.oddness)
        size = min(map(len, found), default=0)
        smallest = [changes for changes in found if len(changes) == size][:MAX_NAMED]
        n_tried = len(self.trials)
        for changes in filter(None, smallest):
            subsets = map(self.tidy, combinations(changes, size - 1))
            self.attempt(subsets, MAX_WORK + SPARE_WORK)
            if severity == CONVENTION:  # one more change may settle those
                self.attempt(self.neighbours(changes))
        if len(self.trials) > n_tried:
            return self.smallest_sets()
        return smallest

    def oddness(self, changes: Changes) -> tuple[int, list[int]]:
        """What puts the likelier sets first: the changes that no preset has, then their order."""
        unusual = set(changes).difference(*self.presets.values())
        return len(unusual), [self.changes.index(change) for change in changes]

    def sets_that_give(self, path: Path) -> list[Changes]:
        """The best set of one or two changes that gives their node. More could do it by chance."""
        found = [c for c, trial in self.trials.items() if path in trial.matched and len(c) <= 2]
        found.sort(key=lambda changes: (len(changes), -len(self.trials[changes].matched)))
        return found[:1]

    def presets_that_give_it(self) -> Iterator[str]:
        """The names of the presets that give their whole tree."""
        for name, changes in self.presets.items():
            trial = self.trials.get(changes)
            if trial and trial.severity == NO_EFFECT:
                yield name
