"""Labels that are kept apart, which matplotlib does not do."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from c45teach._draw.shortening import text_points
from c45teach._engine.column import Floats

if TYPE_CHECKING:
    from matplotlib.text import Text


def spread(points: Floats, sizes: ArrayLike, low: float, high: float) -> Floats:
    """Centres for labels of these sizes along a line: in order, apart, and near their points."""
    sizes = np.asarray(sizes)
    packed = sizes.cumsum() - sizes / 2
    # Labels are apart as long as no label's shift from its packed place is less than the last's.
    shifts = points - packed
    pushed_forward = np.maximum.accumulate(shifts)
    pushed_back = np.minimum.accumulate(shifts[::-1])[::-1]
    centres: Floats = packed + np.clip((pushed_forward + pushed_back) / 2, low, high - sizes.sum())
    return centres


def hide_crowded(labels: Iterable[Text], width: float, space: float = 3) -> None:
    """Of labels along a line, hide any that is too near the last one shown, or would be cut off."""
    free_from = 0
    for label in labels:
        x, _y = label.get_transform().transform(label.get_position())
        half = text_points(label.get_text()) / 2
        if free_from + half <= x <= width - half:
            free_from = x + half + space
        else:
            label.set_visible(False)
