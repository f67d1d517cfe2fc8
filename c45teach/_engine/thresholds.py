"""Where to cut a numeric attribute, and which number to report for the cut."""

import numpy as np

from c45teach._engine import measures
from c45teach._engine.column import Bools, Floats, Ints
from c45teach._engine.counting import CutCounts, best_in_groups
from c45teach._engine.criteria import criterion_of
from c45teach._engine.table import Table
from c45teach.settings import SCORE_TIE, WEIGHT_TIE, Settings

J48_LEAST_GAP = 1e-5  # between two values that have a cut between them


def smallest_side(known: Floats, n_classes: int, settings: Settings) -> Floats:
    """The rows that each side of a cut must hold, at a node with `known` known rows."""
    if not settings.larger_minimum:
        return np.full(known.shape, float(settings.min_cases))
    larger = np.minimum(25, 0.1 * known / n_classes)
    return np.maximum(settings.min_cases, larger)


def far_enough_apart(cuts: CutCounts, table: Table, columns: list[int]) -> Bools:
    """Which cuts have a gap between their two values that J48 can see."""
    groups_each = len(cuts.lengths) // len(columns)
    ranks = np.split(cuts.rank, cuts.starts[groups_each:-1:groups_each])
    values = [np.append(table.attributes[column].values, np.nan) for column in columns]
    low = np.concatenate([own[rank] for own, rank in zip(values, ranks, strict=True)])
    high = np.roll(low, -1)
    return np.asarray(low + J48_LEAST_GAP < high)


def judge_cuts(
    cuts: CutCounts, weight: Floats, columns: list[int], table: Table, settings: Settings
) -> tuple[Bools, Ints]:
    """Which cuts are allowed, and the best in each group. `weight` is that of its node."""
    running = cuts.running.sum(axis=0)
    below = cuts.below(running)
    above = cuts.above(running)
    known = below[cuts.starts[1:] - 1]
    smallest = smallest_side(known, table.n_classes, settings) - WEIGHT_TIE
    allowed = np.minimum(below, above) >= smallest.repeat(cuts.lengths)
    if settings.j48:
        allowed &= far_enough_apart(cuts, table, columns)
    if settings.cut_by_ratio:
        sides = cuts.sides(np.arange(len(allowed)))
        unknown = np.maximum(weight - known, 0).repeat(cuts.lengths)
        gain = measures.information_gain(sides, unknown)
        ratio = measures.gain_ratio(gain, measures.split_information(sides, unknown))
        ranking = ratio * (below + above)
    else:
        purity = criterion_of(settings).impurity.purity
        ranking = purity(below, map(cuts.below, cuts.running))
        ranking += purity(above, map(cuts.above, cuts.running))
    ranking = np.where(allowed, ranking, -np.inf)
    return allowed, best_in_groups(ranking, cuts.lengths, SCORE_TIE * known)


def threshold_between(values: np.ndarray, below: int, above: int, settings: Settings) -> float:
    """The number reported for a cut between two of a column's sorted values."""
    low = values.item(below)
    high = values.item(above)
    middle = measures.midpoint(low, high)
    if settings.threshold_from_table:
        if not settings.j48:  # so that 27.1 is the midpoint of 26.9 and 27.3, as it is on paper
            middle += abs(middle) * 1e-12
        last_not_above = int(values.searchsorted(middle, side="right")) - 1
        return float(values[min(last_not_above, above - 1)])
    tidy = float(f"{middle:.15g}")  # 0.3815 rather than 0.38149999999999995
    if low <= tidy < high:
        return tidy
    return float(low)
