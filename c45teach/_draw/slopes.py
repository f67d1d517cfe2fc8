"""The contest at a node as a picture, in which a gain ratio is the slope of a line."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from c45teach._draw.palette import INK
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import LINE, MARGIN, MUTED, RULE, WIDEST, KeyEntry, Label, new_sheet
from c45teach._engine.column import as_text
from c45teach._engine.contest import Contest, Entry
from c45teach._engine.criteria import criterion_of, filters_gains
from c45teach._engine.selection import TIES, TOO_SMALL
from c45teach._i18n import _
from c45teach._words import decimals, listing, term
from c45teach.settings import SCORE_TIE, SLACK, Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_LABELS = 8
WINNER = "#B84A00"
FILTER = "#0072B2"
SHADE = "#D9EAF3"
LEFT = 56
RIGHT = 208
TOP = 46


def slopes_picture(contest: Contest, settings: Settings) -> Picture:
    """Each attribute as a point at the height of its gain, with its verdict beside the plot."""
    criterion = criterion_of(settings)
    has_filter = filters_gains(settings) and math.isfinite(contest.average)
    entries = ranked(contest)
    labels = []
    for rank, entry in enumerate(entries):
        across = entry.split_info if criterion.is_ratio else rank
        labels.append(label_of(entry, contest, across))
    named = []
    for entry, label in zip(entries[:MAX_LABELS], labels, strict=False):
        is_in_the_shade = has_filter and entry.is_candidate and not entry.passes
        if is_in_the_shade and not is_a_threat(entry, contest):
            label = replace(label, note="")  # the shade says why
        named.append(label)
    if len(labels) > MAX_LABELS:
        named.append(Label(None, _("and {n:,} more", n=len(labels) - MAX_LABELS), MUTED))
    gain = term(criterion.impurity.names.gain)
    if any(entry.penalty for entry in entries):
        gain = term("net gain")
    title = headline(contest, criterion.is_ratio)
    lines = [title]
    for entry, label in zip(entries, labels, strict=True):
        lines.append(entry_text(entry, label, gain, criterion.is_ratio))

    with new_sheet(WIDEST) as sheet:
        bottom = TOP + max(190, sum(label.height for label in named) + LINE)
        axes = sheet.axes(LEFT, RIGHT, TOP, bottom)
        for entry, label in reversed(list(zip(entries, labels, strict=True))):
            draw_entry(axes, entry, label, criterion.is_ratio)
        gains = [label.point[1] for label in labels if label.point]
        axes.set_ylim(1.1 * min([0, *gains]), 1.06 * max([0.01, *gains]))
        if criterion.is_ratio:
            widest = max([0.1, *(entry.split_info for entry in entries)])
            axes.set(xlim=(0, 1.06 * widest), xlabel=term("split information"))
            heading = _("slope = gain ratio")
        else:
            axes.set(xlim=(-0.7, len(entries) - 0.3), xticks=[])
            heading = gain
        foot = bottom + 36
        if has_filter:
            draw_average(axes, contest.average)
            foot = sheet.key([KeyEntry(filter_note(contest), patch={"color": SHADE})], foot, LEFT)
            lines.append(f"{term('average gain')} {decimals(contest.average)}")
        sheet.title(title)
        sheet.text(MARGIN, TOP - LINE, gain, MUTED)
        sheet.text(WIDEST - MARGIN, TOP - LINE, heading, bold=True, ha="right")
        sheet.label_column(axes, named, TOP - 6, bottom + 2 * LINE)
        return sheet.finish(foot, "\n".join(lines))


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


def draw_entry(axes: Axes, entry: Entry, label: Label, is_ratio: bool) -> None:
    """A point, and a line to it: from the origin for a ratio, and otherwise straight up."""
    if not label.point:
        return
    x, y = label.point
    start = 0 if is_ratio else x
    width = 2.4 if label.bold else 1.2
    colour = label.colour if entry.passes else RULE
    axes.plot([start, x], [0, y], color=colour, linewidth=width)
    shape = "o" if entry.passes else "x"
    axes.plot(x, y, shape, color=label.colour, markeredgewidth=1.6, clip_on=False, zorder=3)


def draw_average(axes: Axes, average: float) -> None:
    """Shade all that is under the average gain, and name it on the axis in place of near ticks."""
    low, high = axes.get_ylim()
    axes.axhspan(low, average, color=SHADE, linewidth=0)
    axes.axhline(average, color=FILTER, linewidth=1.2)
    is_near = abs(axes.get_yticks() - average) < (high - low) / 7
    axes.set_yticks(axes.get_yticks()[~is_near])
    axes.set_ylim(low, high)
    for words, rise in [(_("average"), 10), (decimals(average), -4)]:
        end = (axes.get_xlim()[0], average)
        axes.annotate(words, end, (-6, rise), textcoords="offset points", ha="right", color=FILTER)


def filter_note(contest: Contest) -> str:
    """What the shade means."""
    least = contest.average - SCORE_TIE
    if any(entry.passes and entry.net_gain < least for entry in contest.entries):
        return _("within {slack} passes", slack=SLACK)
    return _("lower gains are out")
