"""What the picture of a contest says, of the whole and of each attribute."""

import math
from dataclasses import dataclass

from c45teach._draw.areas import named
from c45teach._draw.palette import INK
from c45teach._draw.style import MUTED
from c45teach._engine.contest import Contest, Entry
from c45teach._engine.selection import TIES, TOO_SMALL, WINS, WINS_THE_REST
from c45teach._i18n import _
from c45teach._words import decimals, listing
from c45teach.settings import SLACK

WINNER = "#B84A00"
WINNING = (WINS, WINS_THE_REST)


@dataclass
class Label:
    """Words about a point of the plot."""

    point: tuple[float, float]  # in the plot's own units
    name: str
    colour: str  # MUTED, for one that is out
    figure: str  # at the end of the name's line
    note: str = ""  # on a second line
    bold: bool = False


def has_test(entry: Entry) -> bool:
    """A number with no allowed cut has no test, and so no scores."""
    return not (entry.attribute.numeric and math.isnan(entry.threshold))


def standing(entry: Entry) -> tuple[bool, bool, float]:
    """The winner stands highest, then the others by score, and lowest any with no allowed cut."""
    return entry.verdict in WINNING, has_test(entry), entry.score


def headline(verdicts: set[str], is_ratio: bool) -> str:
    """The rule by which the winner is chosen."""
    if WINS in verdicts:
        return _("The steepest line wins") if is_ratio else _("The highest point wins")
    if WINS_THE_REST not in verdicts:
        return _("No attribute qualifies")
    if is_ratio:
        return _("Of those still in, the steepest line wins")
    return _("Of those still in, the highest point wins")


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
    name = entry.attribute.title
    point = across, entry.net_gain
    score = decimals(entry.score) if has_test(entry) and entry.score >= 0 else ""
    if entry.verdict in WINNING:
        return Label(point, name, WINNER, score, _("wins"), bold=True)
    if entry.verdict == TIES:
        return Label(point, name, INK, score, _("tied, but a later column"))
    if entry.passes:
        return Label(point, name, INK, score)
    return Label(point, name, MUTED, score, why_out(entry, contest))


def entry_text(entry: Entry, label: Label, gain: str, is_ratio: bool) -> str:
    """An attribute's line in the text form."""
    figures = []
    if has_test(entry):
        figures.append(named(gain, entry.net_gain))
        if is_ratio:
            figures.append(named("split information", entry.split_info))
    if label.figure and is_ratio:
        figures.append(named("gain ratio", entry.score))
    return f"{label.name}: " + listing(filter(None, [*figures, label.note]))
