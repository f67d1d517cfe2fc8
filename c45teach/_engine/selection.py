"""Choose each node's test from the scores, and record why each attribute won or lost."""

import numpy as np

from c45teach._engine import measures
from c45teach._engine.column import Bools, Floats, Ints
from c45teach._engine.counting import first_best
from c45teach._engine.criteria import criterion_of, filters_gains
from c45teach._engine.nodes import LEAF
from c45teach._engine.scoring import Scores
from c45teach._engine.table import Table
from c45teach._i18n import N_
from c45teach.settings import SCORE_TIE, SLACK, Settings

# A verdict is its sentence, whose blanks _explain/score_sheet.py fills in.
# NodeRows puts TOO_SMALL more exactly where it can, as that needs the node's own rows.

TOO_SMALL = N_("Out: needs two branches with at least {rows} each.")
WINS = N_("Wins: highest {measure}.")
WINS_THE_REST = N_("Wins: highest {measure} of those still in.")
TIES = N_("Ties with {rival}, which comes first in the table.")
LOWER = N_("Lower {measure}.")


class Selection:
    """The choice of a test at each node. Each array is indexed [node, attribute].

    The order of the `rule_out` calls matters. An attribute's verdict is the first that fits it,
    and one that is out before `candidate` is set does not count in the average gain.
    """

    def __init__(self, scores: Scores, table: Table, settings: Settings) -> None:
        self.net_gain = scores.gain - scores.penalty
        self.still_in = np.ones_like(scores.big_enough)
        self.survivors: dict[str, Bools] = {}  # of each verdict that puts attributes out

        self.rule_out(TOO_SMALL, ~scores.big_enough)
        if settings.cut_penalty:
            used_up = table.numeric & (self.net_gain <= SCORE_TIE)
            self.rule_out(N_("Out: the penalty uses up its gain."), used_up)
        self.candidate = self.still_in
        self.averaged = self.candidate
        if settings.gain_filter == "release8":
            self.averaged = self.candidate & ~many_valued(table)
        self.average = average_gain(self.net_gain, self.averaged)
        if filters_gains(settings):
            self.filter_gains(scores.split_info, settings)

        self.score = self.net_gain
        if criterion_of(settings).is_ratio:
            self.score = measures.gain_ratio(self.net_gain, scores.split_info)
        best: Ints | int = LEAF
        if table.attributes:
            best = first_best(np.where(self.still_in, self.score, -np.inf), SCORE_TIE)
        self.winner = np.where(self.still_in.any(axis=-1), best, LEAF)

    def rule_out(self, verdict: str, fails: Bools) -> None:
        """Put the attributes that fail out of the contest, and record why."""
        self.still_in = self.still_in & ~fails
        self.survivors[verdict] = self.still_in

    def filter_gains(self, split_info: Floats, settings: Settings) -> None:
        """Rule out the candidates that have less than the average gain."""
        average = self.average[:, np.newaxis]
        allowance = SCORE_TIE
        if settings.gain_filter == "release8":
            allowance = SLACK
            self.rule_out(N_("Out: there is no average gain to reach."), np.isinf(average))
            self.rule_out(N_("Out: split information is almost 0."), split_info <= SLACK)
        self.rule_out(N_("Out: {gain} below the average."), self.net_gain < average - allowance)

    def verdict(self, node: int, column: int) -> str:
        """Why an attribute won or lost at a node."""
        for verdict, survivors in self.survivors.items():
            if not survivors[node, column]:
                return verdict
        scores = self.score[node]
        best = scores[self.winner[node]]
        if column != self.winner[node]:
            return TIES if scores[column] >= best - SCORE_TIE else LOWER
        if (scores > best + SCORE_TIE).any():
            return WINS_THE_REST
        return WINS


def many_values(table: Table) -> float:
    """How many values make a categorical column many-valued: 3 for every 10 rows."""
    return 3 * table.n_rows / 10


def many_valued(table: Table) -> Bools:
    """The columns that Release 8 leaves out of the average gain: none, if it would be all."""
    many = ~table.numeric & (table.n_branches >= many_values(table))
    return many & ~many.all()


def average_gain(gain: Floats, counted: Bools) -> Floats:
    """The mean of the gains that count. With none to count, no gain can reach it."""
    n = counted.sum(axis=-1)
    mean = (gain * counted).sum(axis=-1) / np.maximum(n, 1)
    return np.where(n > 0, mean, np.inf)
