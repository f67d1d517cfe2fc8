"""The figures of many tables at once. Working each one step by step takes far longer."""

from collections.abc import Iterable

import numpy as np

from c45teach._engine.column import Floats, Ints
from c45teach._engine.measures import entropy, gain_ratio, information_gain
from c45teach._homework.boxes import CUTS, boxes_for
from c45teach._homework.days import ATTRIBUTES, N_DAYS, TARGET, Days

BRANCH_CODES = np.arange(4).reshape(-1, 1)  # no test has more branches
NONE_UNKNOWN = np.array(0.0)


def branches_of(tests: list[Ints], labels: Ints) -> Floats:
    """The counts [test, table, branch, class]. Each test, like `labels`, is [table, day]."""
    in_branch = np.expand_dims(tests, 2) == BRANCH_CODES
    in_class = np.dstack([1.0 - labels, labels])
    counts: Floats = in_branch @ in_class
    return counts


class Scores:
    """The scores [test, table] of tables [table, column, day], whose cells are codes from 0."""

    def __init__(self, tables: Ints) -> None:
        *categorical, temperatures, labels = tables.swapaxes(0, 1)
        cuts = [temperatures > place for place in range(len(CUTS))]
        self.cut_gains = information_gain(branches_of(cuts, labels), NONE_UNKNOWN)
        best_cut = temperatures > self.cut_gains.argmax(axis=0)[:, np.newaxis]
        branches = branches_of([*categorical, best_cut], labels)
        self.entropy = entropy(branches[0].sum(axis=1))
        self.gains = information_gain(branches, NONE_UNKNOWN)
        self.average = self.gains.mean(axis=0)
        self.split_infos = entropy(branches.sum(axis=-1))
        self.ratios = gain_ratio(self.gains, self.split_infos)


def figures_of(tables: Iterable[Days]) -> dict[str, Floats]:
    """Each box's figure in each of the tables, but for the ID's."""
    columns = [*ATTRIBUTES, TARGET]
    codes = [np.unique(days[name], return_inverse=True)[1] for days in tables for name in columns]
    scores = Scores(np.reshape(codes, (-1, len(columns), N_DAYS)))
    gains = [*scores.gains, *scores.cut_gains]
    boxes = boxes_for(ATTRIBUTES + CUTS, "gain", "remaining entropy")
    boxes += boxes_for(ATTRIBUTES, "split information", "gain ratio")
    figures = [*gains, *(scores.entropy - gains), *scores.split_infos, *scores.ratios]
    by_box = dict(zip(boxes, figures, strict=True))
    return {"entropy": scores.entropy, "average gain": scores.average, **by_box}
