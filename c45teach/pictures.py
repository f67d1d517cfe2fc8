"""A picture of one test, and several pictures in one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from c45teach._draw.areas import areas_picture
from c45teach._draw.picture import Picture
from c45teach._draw.rows_in_branches import Branches, sorting_picture
from c45teach._draw.side_by_side import Row
from c45teach._draw.trees import Drawing
from c45teach._engine.column import UNKNOWN
from c45teach._io.counts import Counts, Values, split_given
from c45teach._io.frames import column_from
from c45teach.measures import OF_TESTS, gain_ratio, split_information
from c45teach.tree import Tree


def plot_split(
    values: Values | None = None,
    labels: Values | None = None,
    threshold: float | None = None,
    *,
    counts: Counts | None = None,
    measure: Callable[..., float] | None = gain_ratio,
) -> Picture:
    """The rows sorted into a test's branches, with a measure of the test as an area.

    The test has a branch for each value, or is value <= threshold. Or give its `counts`.
    measure=None shows just the rows.
    """
    if measure not in [None, *OF_TESTS]:
        names = ", ".join(f"c45.{function.__name__}" for function in OF_TESTS)
        raise TypeError(f"measure must be None, or one of {names}, without quotes or brackets.")
    classes = None if labels is None else column_from(labels)
    split = split_given(counts, threshold, values=values, labels=classes)
    if not split.branches.any():
        raise ValueError("Every value is unknown, so there are no branches to plot.")
    unknown = np.zeros(len(split.classes))
    if classes:
        totals = np.bincount(classes.ranks[classes.ranks != UNKNOWN], minlength=len(unknown))
        unknown = totals - split.branches.sum(axis=0)
    if measure is None:
        return sorting_picture(Branches(split, unknown))
    return areas_picture(
        Branches(replace(split, impurity=OF_TESTS[measure]), unknown),
        with_gain=measure is not split_information,
        with_split_information=measure in (split_information, gain_ratio),
    )


def side_by_side(*pictures: Tree | Picture, titles: Sequence[str] = ()) -> Picture:
    """Several trees or pictures in one."""
    parts = [part.draw() if isinstance(part, Tree) else part for part in pictures]
    if not parts or not all(isinstance(part, Picture) for part in parts):
        raise TypeError("Give trees or pictures: side_by_side(first, second).")
    drawings = [part for part in parts if isinstance(part, Drawing)]
    if len(drawings) < len(parts):
        return Row(parts, titles_for(["" for _part in parts], titles))
    views = [view for drawing in drawings for view in drawing._views]
    headings = titles_for([view.title for view in views], titles)
    pairs = zip(views, headings, strict=True)
    return Drawing([replace(view, title=title) for view, title in pairs])


def titles_for(own: list[str], given: Sequence[str]) -> list[str]:
    """The titles that were given, or else the pictures' own."""
    if len(given) == 0:
        return own
    if len(given) != len(own):
        raise ValueError(f"There are {len(own)} pictures but {len(given)} titles.")
    return list(map(str, given))
