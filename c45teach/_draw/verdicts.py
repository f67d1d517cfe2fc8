"""What the picture of a contest says, of the whole and of each attribute."""

import math
from dataclasses import dataclass

from c45teach._draw.palette import INK
from c45teach._draw.style import MUTED
from c45teach._engine.column import as_text
from c45teach._engine.contest import Contest, Entry
from c45teach._engine.selection import TIES, TOO_SMALL
from c45teach._i18n import _
from c45teach._words import decimals, listing, term
from c45teach.settings import SCORE_TIE, SLACK

WINNER = "#B84A00"


@dataclass
class Label:
    """Words about a point of the plot."""

    point: tuple[float, float] | None  # in the plot's own units
    name: str
    colour: str  # MUTED, for one that is out
    figure: str = ""  # at the end of the name's line
    note: str = ""  # on a second line
    bold: bool = False


def is_winner(entry: Entry, contest: Contest) -> bool:
    return contest.winner is not None and entry is contest.entries[contest.winner]


def has_test(entry: Entry) -> bool:
    """Whether there is anything to plot. A number with no allowed cut has no scores."""
    return not (entry.attribute.numeric and math.isnan(entry.threshold))


def ranked(contest: Contest) -> list[Entry]:
    """The winner, the others from the highest score down, and last any with no allowed cut."""
    return sorted(
        contest.entries,
        key=lambda entry: (is_winner(entry, contest), has_test(entry), entry.score),
        reverse=True,
    )


def is_a_threat(entry: Entry, contest: Contest) -> bool:
    """Whether an attribute would have won, had it not been ruled out."""
    best = -math.inf if contest.winner is None else contest.entries[contest.winner].score
    return has_test(entry) and not entry.passes and entry.score > best


def headline(contest: Contest, is_ratio: bool) -> str:
    """The rule by which the winner is chosen."""
    if contest.winner is None:
        return _("No attribute qualifies")
    if any(is_a_threat(entry, contest) for entry in contest.entries):
        if is_ratio:
            return _("Of those still in, the steepest line wins")
        return _("Of those still in, the highest point wins")
    if is_ratio:
        return _("The steepest line wins")
    return _("The highest point wins")


def why_out(entry: Entry, contest: Contest) -> str:
    """The verdict on an attribute that is out, in a few words."""
    if not has_test(entry):
        return _("out: no cut allowed")
    if entry.verdict == TOO_SMALL:
        return _("out: too few rows")
    if not entry.is_candidate and entry.attribute.numeric:
        return _("out: no net gain")
    if not entry.is_candidate or entry.split_info <= SLACK:
        return _("out: divides nothing")
    if math.isinf(contest.average):
        return _("out: no average")
    if entry.penalty:
        return _("out: net gain {gain}", gain=decimals(entry.net_gain))
    return _("out: gain only {gain}", gain=decimals(entry.net_gain))


def label_of(entry: Entry, contest: Contest, across: float) -> Label:
    """An attribute's point, name, score and verdict."""
    name = as_text(entry.attribute.name)
    if not has_test(entry):
        return Label(None, name, MUTED, note=why_out(entry, contest))
    point = across, entry.net_gain
    score = decimals(entry.score) if entry.score >= 0 else ""
    if is_winner(entry, contest):
        return Label(point, name, WINNER, score, _("wins"), bold=True)
    if entry.verdict == TIES:
        return Label(point, name, INK, score, _("tied, but a later column"))
    if entry.passes:
        return Label(point, name, INK, score)
    return Label(point, name, MUTED, score, why_out(entry, contest))


def entry_text(entry: Entry, label: Label, gain: str, is_ratio: bool) -> str:
    """An attribute's line in the text form."""
    figures = []
    if label.point:
        figures.append(f"{gain} {decimals(entry.net_gain)}")
    if label.point and is_ratio:
        figures.append(f"{term('split information')} {decimals(entry.split_info)}")
    if label.figure and is_ratio:
        figures.append(f"{term('gain ratio')} {label.figure}")
    return f"{label.name}: " + listing(filter(None, [*figures, label.note]))


def filter_note(contest: Contest) -> str:
    """What the shade means."""
    least = contest.average - SCORE_TIE
    if any(entry.passes and entry.net_gain < least for entry in contest.entries):
        return _("within {slack} passes", slack=SLACK)
    return _("lower gains are out")
