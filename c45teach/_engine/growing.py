"""Grow a tree, a level at a time."""

from collections import defaultdict
from functools import reduce
from typing import NamedTuple

import numpy as np

from c45teach._engine.column import Bools, Floats
from c45teach._engine.counting import Batch, class_counts, divide, first_best
from c45teach._engine.measures import training_errors
from c45teach._engine.nodes import LEAF, Records, label_sources, new_leaves, starts_of
from c45teach._engine.scoring import score
from c45teach._engine.selection import Selection
from c45teach._engine.table import MAX_VALUES, Table
from c45teach._i18n import E_, N_
from c45teach.settings import SCORE_TIE, WEIGHT_TIE, Settings

MAX_DEPTH = 300  # deeper than this, nested dicts and pruning would near Python's recursion limit
MAX_NODES = 1_000_000
MAX_COUNTS = 500_000  # counts and scores in one contest; the nodes of a wider level take turns


class Reason(NamedTuple):
    """Why a node is a leaf."""

    sentence: str
    if_moved: str = ""  # to be said instead, if pruning has since given it other rows


PURE = Reason(
    N_("It is pure: every row is of the same class, so there is nothing left to ask."),
    N_("It was made a leaf because the rows that it had then were of one class."),
)
SMALL = Reason(
    N_("It has too few rows to fill two branches with {least} each."),
    N_("It then had too few rows to fill two branches with {least} each."),
)
DEEP = Reason(
    N_("It is as deep as max_depth={depth} allows."),
    N_("It was then as deep as max_depth={depth} allows."),
)


def reasons_to_stop(counts: Floats, depth: int, settings: Settings) -> dict[Reason, Bools]:
    """The reasons for which a node becomes a leaf without a contest, and where each holds."""
    return {
        PURE: training_errors(counts) <= WEIGHT_TIE,
        SMALL: counts.sum(axis=-1) < 2 * settings.min_cases - WEIGHT_TIE,
        DEEP: np.array(depth == settings.max_depth),
    }


class Grower:
    """A tree while it grows. Each level is a list of pieces, which are grown from left to right."""

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table = table
        self.settings = settings
        self.levels: defaultdict[int, list[Records]] = defaultdict(list)
        self.size = 1
        most_branches = table.n_branches[table.n_branches <= MAX_VALUES].max(initial=1)
        counts_per_node = most_branches * table.n_classes + len(table.attributes)
        self.nodes_per_turn = 1 + MAX_COUNTS // counts_per_node

    def grow(self, batch: Batch, depth: int, used: Bools) -> None:
        """Grow the subtrees at these nodes, below tests of the attributes marked in `used`."""
        counts = class_counts(batch, self.table)
        records = new_leaves(*counts.shape)
        records["counts"] = counts
        self.levels[depth].append(records)
        batch = batch._replace(nodes=np.arange(len(records)))  # numbered within this piece
        reasons = reasons_to_stop(counts, depth, self.settings)
        goes_on = ~reduce(np.logical_or, reasons.values())
        turns = (goes_on.cumsum() - 1) // self.nodes_per_turn
        for turn in range(turns[-1] + 1):
            tests = self.choose_tests(batch.only(goes_on & (turns == turn)), records, used)
            if len(tests.nodes):
                self.size += records["n_children"][tests.nodes].sum()
                check_limits(depth + 1, self.size)
                for below, parent in divide(tests, records, self.table.cells):
                    self.grow(below, depth + 1, used[tests.nodes[parent]])

    def choose_tests(self, batch: Batch, records: Records, used: Bools) -> Batch:
        """Record each node's winner as its test, and return the rows at the nodes that have one."""
        table = self.table
        settings = self.settings
        scores = score(batch, table, settings, MAX_VALUES)
        if settings.numbers_once:
            scores.big_enough[used[batch.nodes]] = False
        winner = Selection(scores, table, settings).winner
        has_winner = winner != LEAF
        if settings.needs_gain:
            has_winner &= (scores.big_enough & (scores.gain > SCORE_TIE)).any(axis=-1)
        tests = batch.nodes[has_winner]
        columns = winner[has_winner]
        used[tests, columns] = True
        records["column"][tests] = columns
        records["n_children"][tests] = table.n_branches[columns]
        records["threshold"][tests] = [
            scores.threshold(place, winner.item(place), table, settings)
            for place in has_winner.nonzero()[0].tolist()
        ]
        return batch.only(has_winner)


def grow(table: Table, settings: Settings) -> Records:
    """The tree as grown, before any split is undone or pruned. It is numbered level by level."""
    root = Batch.at_root(table.weights)
    check_branches(root, table, settings)
    grower = Grower(table, settings)
    grower.grow(root, 0, np.zeros((1, len(table.attributes)), bool))

    pieces = [piece for level in grower.levels.values() for piece in level]
    records = np.concatenate(pieces, dtype=pieces[0].dtype)  # far faster for being told the type
    numbers = np.arange(len(records))
    records["origin"] = numbers
    records["first_child"] = 1 + starts_of(records["n_children"])
    records["parent"][1:] = numbers.repeat(records["n_children"])
    records["label"] = first_best(records["counts"][label_sources(records)], WEIGHT_TIE)
    return records


def check_branches(root: Batch, table: Table, settings: Settings) -> None:
    """Refuse a column with too many values, unless it could never be tested."""
    too_many = table.n_branches > MAX_VALUES
    if not too_many.any():
        return
    (testable,) = score(root, table, settings).big_enough  # if not at the root, then nowhere
    for column in np.flatnonzero(too_many & testable):
        name = table.attributes[column].name
        raise ValueError(
            E_(
                "Column {name!r} would have {n:,} branches; the limit is {limit:,}. If it is an "
                "ID, drop it: table = table.drop(columns={name!r}). If it is a measurement, store "
                "it as numbers and use settings with thresholds, such as c45.C45.",
                name=name,
                n=table.n_branches[column],
                limit=MAX_VALUES,
            )
        )


def check_limits(depth: int, size: int) -> None:
    """Refuse a tree that is too deep or too big."""
    if depth > MAX_DEPTH or size > MAX_NODES:
        raise ValueError(
            E_(
                "The tree has grown past the limit of {depth} levels or {size:,} nodes: it is "
                "memorising single rows. Drop any ID column, or stop it earlier with a larger "
                "min_cases or a max_depth, as in settings=c45.TEXTBOOK.replace(max_depth=20).",
                depth=MAX_DEPTH,
                size=MAX_NODES,
            )
        )
