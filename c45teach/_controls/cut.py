"""The control that slides a cut along a numeric column."""

from c45teach._checking.solutions import Worked
from c45teach._controls.model import Control, Input, Track
from c45teach._draw.cuts import cut_picture, cut_shares
from c45teach._engine.column import as_text
from c45teach._engine.working import gain_step
from c45teach._explain.arithmetic import split_heading
from c45teach._explain.thresholds import ThresholdSearch
from c45teach._i18n import _
from c45teach._render.blocks import Blocks


def cut_control(search: ThresholdSearch, guess: bool) -> Control:
    """A control that works out the gain of any one cut."""
    cuts = search._cuts
    places = range(len(cuts.below))
    if not places:
        raise ValueError(repr(search))

    def view(cut: int, hidden: bool) -> Blocks:
        split = cuts.split(cut)
        title = split_heading(split)
        if not cuts.allowed[cut]:
            title += " " + _("Not allowed: one side is too small.")
        plot = cut_picture(cuts, hidden, cut)
        return [plot._figure(), Worked(title, gain_step(split), split)._content]

    # Half the highest gain is an area that can be seen, and leaves a better cut to be found.
    distances = abs(cuts.gains - cuts.gains.max() / 2)
    start = min(places, key=lambda cut: (cut == cuts.best, not cuts.allowed[cut], distances[cut]))
    readouts = [f"≤ {as_text(value)}" for value in cuts.below]
    track = Track(cut_shares(cuts).tolist(), readouts)
    inputs = {
        "cut": Input(_("Cut"), start, places, track=track),
        "hidden": Input(_("Hide the other cuts"), guess),
    }
    return Control(inputs, view)
