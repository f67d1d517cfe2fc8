"""Every cut of a numeric attribute, as a table."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from c45teach._draw.cuts import cuts_picture
from c45teach._draw.picture import Picture
from c45teach._engine.column import as_text
from c45teach._engine.contest import Cuts
from c45teach._i18n import _, override_language
from c45teach._io.frames import data_frame
from c45teach._render.blocks import Block, Grid
from c45teach._render.document import Document
from c45teach._words import decimals, tally, term

if TYPE_CHECKING:
    import pandas as pd


class ThresholdSearch(Document):
    """Every cut of one numeric attribute at one node.

    `table` has a row for each cut, indexed by the value just below it.
    `threshold` is the threshold reported for the best allowed cut, or None if none is allowed.
    """

    def __init__(self, cuts: Cuts, note: str = "") -> None:
        self._cuts = cuts
        self.threshold = None if cuts.best is None else cuts.thresholds[cuts.best]
        super().__init__(note, cut_sheet(cuts))

    @cached_property
    def table(self) -> pd.DataFrame:
        cuts = self._cuts
        columns = {
            "threshold": cuts.thresholds,
            cuts.impurity.names.remaining: cuts.remaining,
            cuts.impurity.names.gain: cuts.gains,
            "allowed": cuts.allowed,
        }
        return data_frame(columns, cuts.below.tolist(), f"{as_text(cuts.attribute)} ≤")

    def plot(self) -> Picture:
        """The best cut as areas, under the gain of each cut."""
        with override_language(self._language):
            return cuts_picture(self._cuts, repr(self))


def cut_sheet(cuts: Cuts) -> Block:
    """A row for each cut: its counts, its scores, and whether it is allowed or the best."""
    name = as_text(cuts.attribute)
    if not len(cuts.below):
        return _("{a} has fewer than two different values here, so there is no cut.", a=name)
    rows = []
    best = []
    refused = set()
    for cut, sides in enumerate(cuts.sides):
        remark = ""
        if cut == cuts.best:
            remark = _("best")
            best.append(cut)
        elif not cuts.allowed[cut]:
            remark = _("too few rows on one side")
            refused.add(cut)
        place = [f"≤ {as_text(cuts.below[cut])}", as_text(cuts.thresholds[cut])]
        counts = [tally(side, cuts.classes) for side in sides]
        scores = [decimals(cuts.remaining[cut], 4), decimals(cuts.gains[cut], 4)]
        rows.append([*place, *counts, *scores, remark])
    header = [name, _("threshold"), _("below"), _("above")]
    header += [term(cuts.impurity.names.remaining), term(cuts.impurity.names.gain), ""]
    return Grid(header, rows, (1, 4, 5), best, refused)
