"""The learner's short cuts give what its general paths give."""

import numpy as np
import pandas as pd
import pytest

import c45teach as c45
from c45teach._engine.counting import Batch
from c45teach._engine.scoring import score
from c45teach._engine.selection import Selection
from c45teach._engine.table import make_table
from c45teach._io.frames import dataset_from
from tests.helpers import random_table


def encode(frame):
    return make_table(dataset_from(frame, "y"), "y", thresholds=True)


def hold_contest(batch, table):
    scores = score(batch, table, c45.TEXTBOOK)
    return scores._asdict() | {"winner": Selection(scores, table, c45.TEXTBOOK).winner}


def assert_same_scores(one, other, node=0):
    for name in one:
        assert one[name][node] == pytest.approx(other[name][0]), name


@pytest.mark.parametrize("seed", range(12))
def test_a_row_of_weight_3_counts_as_three_rows(seed):
    frame = random_table(seed)
    times = np.random.default_rng(seed).integers(1, 4, len(frame))
    table, repeated = (encode(f) for f in (frame, frame.loc[frame.index.repeat(times)]))
    weighted = Batch.at_root(times.astype(float))
    assert_same_scores(
        hold_contest(weighted, table),
        hold_contest(Batch.at_root(repeated.weights), repeated),
    )


def test_a_level_too_big_for_32_bit_keys_is_scored_as_its_nodes_are_alone():
    """2,100 nodes, 16,800 values and 100 classes take 12, 15 and 7 bits."""
    rng, rows = np.random.default_rng(0), np.arange(16_800)
    frame = pd.DataFrame({"x": rng.permutation(rows), "y": rng.integers(0, 100, len(rows))})
    table = encode(frame)
    level = Batch(np.arange(2100), rows, np.ones(len(rows)), rows % 2100)
    together = hold_contest(level, table)
    for node in (0, 1000, 2099):
        alone = hold_contest(level.only(level.nodes == node), table)
        assert_same_scores(together, alone, node)
