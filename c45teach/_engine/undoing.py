"""Turn tests back into leaves where they save no errors."""

import numpy as np

from c45teach._engine.column import Floats
from c45teach._engine.measures import training_errors
from c45teach._engine.nodes import LEAF, Records, levels
from c45teach.settings import SLACK


def undo_useless_splits(grown: Records) -> tuple[Records, Floats]:
    """The tree without each test whose leaves make as many training errors as one leaf would."""
    return cut_back(grown, training_errors(grown["counts"]), SLACK)


def cut_back(grown: Records, as_leaf: Floats, margin: float) -> tuple[Records, Floats]:
    """The tree without each test that saves no more than `margin` errors, from the leaves up.

    `as_leaf` has each node's errors as a leaf. With the tree come the errors of each test's leaves.
    """
    records = grown.copy()
    as_tree = np.zeros(len(grown))
    for level in reversed(list(levels(grown))):
        is_useless = as_tree[level] >= as_leaf[level] - margin
        records["column"][level[is_useless]] = LEAF
        is_leaf = records["column"][level] == LEAF
        errors = np.where(is_leaf, as_leaf[level], as_tree[level])
        if level[0] != 0:  # the root has no parent
            np.add.at(as_tree, records["parent"][level], errors)
    return records, as_tree
