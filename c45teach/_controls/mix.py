"""The control that slides the mix of two classes."""

import numpy as np

from c45teach._controls.model import Control, Input, Track
from c45teach._draw.mix import mix_picture
from c45teach._draw.shortening import shorten
from c45teach._i18n import _
from c45teach._io.counts import Values, counts_given
from c45teach._render.blocks import Blocks
from c45teach._words import amount

MAX_MIXES = 101  # a longer table moves by several rows at a time


def mix_control(labels: Values) -> Control:
    """A control that shares the same number of rows between two classes in any way."""
    counts, classes = counts_given(labels, None)
    if len(classes) != 2:
        raise ValueError(f"drag_mix needs labels of two classes, but these have {len(classes):,}.")
    n_rows = counts.sum()
    mixes = sorted({*np.linspace(0, n_rows, MAX_MIXES).round(), counts[1]})

    def view(mix: int, hidden: bool) -> Blocks:
        shared = np.array([n_rows - mixes[mix], mixes[mix]])
        return [mix_picture(shared, classes, hidden)._figure()]

    readouts = [f"{shorten(classes[1], 40)}: {amount(n)}" for n in mixes]
    track = Track([n / n_rows for n in mixes], readouts)
    inputs = {
        "mix": Input(
            _("Mix of the classes"), mixes.index(counts[1]), range(len(mixes)), track=track
        ),
        "hidden": Input(_("Hide the curve")),
    }
    return Control(inputs, view)
