"""The contest at a node as a picture, in which a gain ratio is the slope of a line."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from c45teach._draw.areas import named
from c45teach._draw.contest_labels import Label, entry_text, has_test, headline, label_of, standing
from c45teach._draw.label_spacing import spread
from c45teach._draw.picture import Picture
from c45teach._draw.sheet import BORDER, WIDEST, Phrase, Sheet, new_sheet
from c45teach._draw.shortening import shorten, shorten_among, text_points
from c45teach._draw.style import LINE, MUTED, RULE, Look
from c45teach._engine.contest import Contest
from c45teach._engine.criteria import criterion_of, filters_gains
from c45teach._i18n import _
from c45teach._words import term
from c45teach.settings import SCORE_TIE, SLACK, Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_ATTRIBUTES = 8  # that are named
FILTER = "#0072B2"
SHADE = "#D9EAF3"
SLOPES_LEFT = 54
SLOPES_RIGHT = 204
LABELS_LEFT = 220
LABELS_RIGHT = WIDEST - BORDER
LABELS_WIDTH = LABELS_RIGHT - LABELS_LEFT


def slopes_picture(contest: Contest, settings: Settings) -> Picture:
    """Each attribute as a point at the height of its gain, with its verdict beside the plot."""
    criterion = criterion_of(settings)
    is_ratio = criterion.is_ratio
    has_filter = filters_gains(settings) and math.isfinite(contest.average)
    gain = criterion.impurity.names.gain
    entries = sorted(contest.entries, key=standing, reverse=True)
    if any(entry.penalty for entry in entries):
        gain = "net gain"
    lines = [headline({entry.verdict for entry in entries}, is_ratio)]
    labels = []
    for rank, entry in enumerate(entries):
        label = label_of(entry, contest, entry.split_info * has_test(entry) if is_ratio else rank)
        labels.append(label)
        lines.append(entry_text(entry, label, gain, is_ratio))
        is_in_the_shade = has_filter and entry.is_candidate and not entry.passes
        if is_in_the_shade and entry.score < entries[0].score:
            label.note = ""  # the shade says why, and it would not have won
    shown = labels[:MAX_ATTRIBUTES]

    with new_sheet(WIDEST) as sheet:
        sheet.title(lines[0])
        sheet.write(Phrase(term(gain), MUTED))
        heading = _("slope = gain ratio") if is_ratio else term(gain)
        sheet.text(LABELS_RIGHT, sheet.bottom + LINE / 2, heading, bold=True, ha="right")
        height = max(190, sum(map(height_of, shown)) + LINE)
        (panel,) = sheet.panels(height, SLOPES_LEFT, SLOPES_RIGHT)
        draw_points(panel, labels, is_ratio)
        write_labels(sheet, panel, shown)
        sheet.down(33)
        if len(labels) > MAX_ATTRIBUTES:
            more = _("and {n:,} more", n=len(labels) - MAX_ATTRIBUTES)
            sheet.text(LABELS_LEFT, sheet.bottom + LINE / 2, more, MUTED, ha="left")
        if has_filter:
            line: Look = {"color": FILTER, "linewidth": 1.2}
            panel.axhline(contest.average, **line)
            panel.axhspan(panel.viewLim.y0, contest.average, color=SHADE)
            average = named("average gain", contest.average)
            note = _("lower gains are out")
            least = contest.average - SCORE_TIE
            if any(entry.passes and entry.net_gain < least for entry in entries):
                note = _("within {slack} passes", slack=SLACK)
            sheet.write(Phrase(average, FILTER, mark=line), Phrase(note, patch={"color": SHADE}))
            lines.append(average)
        return sheet.finish("\n".join(lines))


def draw_points(panel: Axes, labels: list[Label], is_ratio: bool) -> None:
    """Each point, and a line to it: from the origin for a ratio, and otherwise straight up."""
    for label in reversed(labels):  # the winner on top
        x, y = label.point
        look: Look = {"color": label.colour, "marker": "o", "lw": 2.4 if label.bold else 1.2}
        if label.colour == MUTED:
            look |= {"color": RULE, "marker": "x", "mec": MUTED, "mew": 1.6, "ms": 6}
        panel.plot([0 if is_ratio else x, x], [0, y], markevery=[1], clip_on=False, **look)
    panel.update_datalim([(0, 0), (0.1, 0.01)])  # or scores of nothing would have no scale
    panel.margins(0.07)
    panel.set_ylim(bottom=1.1 * panel.dataLim.ymin)
    if is_ratio:
        panel.set(xlim=(0, None), xlabel=term("split information"))
    else:
        panel.set_xticks([])


def height_of(label: Label) -> float:
    return 2 * LINE + 2 if label.note else LINE + 2


def write_labels(sheet: Sheet, panel: Axes, labels: list[Label]) -> None:
    """Set labels to the right of the panel, each as near its point as the others allow."""
    labels = sorted(labels, key=lambda label: -label.point[1])
    places = [panel.transData.transform(label.point) for label in labels]
    heights = np.array(list(map(height_of, labels)))
    offsets = (heights - LINE) / 2  # a label's first line is the one beside its point
    depths = offsets - [y for _x, y in places]
    first_lines = offsets - spread(depths, heights, -panel.bbox.y1 - 6, LINE - panel.bbox.y0)
    for label, (x, y), line in zip(labels, places, first_lines, strict=True):
        room = LABELS_WIDTH - text_points(f" {label.figure}", label.bold)
        name = shorten_among([other.name for other in labels], label.name, room, label.bold)
        note = shorten(label.note, LABELS_WIDTH)
        sheet.text(LABELS_LEFT, line, name, label.colour, label.bold, ha="left")
        sheet.text(LABELS_RIGHT, line, label.figure, label.colour, label.bold, ha="right")
        sheet.text(LABELS_LEFT, line - 14, note, label.colour, ha="left")
        across = [x, SLOPES_RIGHT, LABELS_LEFT - 3]
        sheet.plot(across, [y, y, line], color=label.colour, dashes=(1, 2))
