"""Why a node tests what it does, or why it is a leaf."""

from __future__ import annotations

import math
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING

from c45teach._draw.picture import Picture
from c45teach._draw.slopes import slopes_picture
from c45teach._engine.column import as_text
from c45teach._engine.contest import Contest, Entry
from c45teach._engine.criteria import criterion_of, filters_gains
from c45teach._engine.impurities import ENTROPY, Names
from c45teach._engine.learning import FitResult
from c45teach._engine.nodes import Node
from c45teach._engine.selection import many_values
from c45teach._engine.table import Table
from c45teach._i18n import ENGLISH, _, bracketed, joined, override_language
from c45teach._io.frames import data_frame
from c45teach._render.blocks import Block, Grid, Lead
from c45teach._render.document import Document
from c45teach._words import (
    amount,
    class_name,
    decimals,
    listing,
    place_text,
    rows_text,
    tally,
    term,
)
from c45teach.settings import SCORE_TIE, SLACK, Settings

if TYPE_CHECKING:
    import pandas as pd


MAX_NAMED = 6  # attributes in a list; more are only counted


class NodeExplanation(Document):
    """The contest at one node.

    `table` has a row of scores for each attribute, and is empty if no contest was held.
    `winner` is the attribute that the node tests, or None at a leaf.
    """

    def __init__(self, fitted: FitResult, node: Node) -> None:
        self.winner: Hashable | None = None if node.is_leaf else node.attribute.name
        self._contest = (
            None if fitted.reason_to_stop(node) else fitted.rows_as_grown(node).contest()
        )
        self._settings = fitted.settings
        blocks = outcome(fitted, node, self._contest)
        super().__init__(heading(node), moved_note(fitted, node), *blocks)

    @cached_property
    def table(self) -> pd.DataFrame:
        if not self._contest:
            return data_frame({})
        entries = self._contest.entries
        with override_language(ENGLISH):
            verdicts = verdict_texts(self._contest, self._settings)
        columns = scores_used(entries, self._settings) | {"verdict": verdicts}
        return data_frame(columns, [entry.attribute.name for entry in entries])

    def plot(self) -> Picture:
        """Each attribute as a point, with its gain ratio as the slope of a line to it."""
        if not self._contest:
            raise ValueError("No contest was held at this node, so there is nothing to plot.")
        with override_language(self._language):
            return slopes_picture(self._contest, self._settings)


def heading(node: Node) -> Lead:
    """Where a node is, and what rows it has."""
    rows = rows_text(node.weight)
    if node.weight:
        rows = bracketed(rows, tally(node.counts, node.table.classes))
    if node.parent:
        return Lead(_("Where {place}: {rows}.", place=place_text(node), rows=rows))
    return Lead(_("At {place}: {rows}.", place=place_text(node), rows=rows))


def moved_note(fitted: FitResult, node: Node) -> str:
    """A note for a node whose rows have changed since it was grown, and nothing for any other."""
    if not fitted.has_moved(node):
        return ""
    grown = fitted.as_grown(node)
    return _(
        "Pruning raised a subtree, so this node has new rows. It was grown where {place}, with "
        "{rows}. Its test or leaf was chosen for those, and any scores here count only them.",
        place=place_text(grown),
        rows=rows_text(grown.weight),
    )


def outcome(fitted: FitResult, node: Node, contest: Contest | None) -> list[Block]:
    """The scores and verdicts at a node, and why it is a leaf if it is one."""
    blocks: list[Block] = []
    if contest:
        blocks.append(score_sheet(contest, fitted.settings))
        if filters_gains(fitted.settings):
            blocks.append(average_note(contest, fitted.table))
    if node.is_leaf:
        blocks.append(why_a_leaf(fitted, node))
    return blocks


def why_a_leaf(fitted: FitResult, leaf: Node) -> str:
    sentences = [_("This is a leaf that answers {name}.", name=class_name(leaf.label, leaf.table))]
    if leaf.is_tied:
        sentences.append(_("Its commonest classes are tied, so it takes the first."))
    reason = fitted.why_a_leaf(leaf)
    why = reason.sentence
    if reason.if_moved and fitted.has_moved(leaf):
        why = reason.if_moved
    grown = fitted.as_grown(leaf)
    winner = "" if grown.is_leaf else as_text(grown.attribute.name)
    settings = fitted.settings
    sentences.append(_(why, least=settings.min_cases, depth=settings.max_depth, winner=winner))
    return joined(*sentences)


def verdict_texts(contest: Contest, settings: Settings) -> list[str]:
    """Each attribute's verdict, with its blanks filled in."""
    criterion = criterion_of(settings)
    measure = _(criterion.name)
    if not criterion.is_ratio and any(entry.penalty for entry in contest.entries):
        measure = term("net gain")
    rival = ""
    if contest.winner is not None:
        rival = as_text(contest.entries[contest.winner].attribute.name)
    texts = []
    for entry in contest.entries:
        rows = rows_text(entry.minimum)
        gain = term("net gain" if entry.penalty else "gain")
        texts.append(_(entry.verdict, measure=measure, rival=rival, rows=rows, gain=gain))
    return texts


def scores_of(entry: Entry, names: Names) -> dict[str, float]:
    """The figures that an attribute has, by name."""
    scores = {
        names.remaining: entry.split.remaining,
        names.gain: entry.gain,
        "net gain": entry.net_gain,
        "split information": entry.split_info,
    }
    if entry.score >= 0:
        scores["gain ratio"] = entry.score
    if not entry.attribute.numeric:
        return scores
    if math.isnan(entry.threshold):  # no cut is allowed
        return {}
    return scores | {"threshold": entry.threshold, "penalty": entry.penalty}


def score_names(settings: Settings, has_numbers: bool) -> list[str]:
    """The scores that these settings use, in the order of working."""
    criterion = criterion_of(settings)
    impurity = criterion.impurity
    names = [impurity.names.gain]
    if impurity is not ENTROPY:  # books that use another compare what remains, as often as gains
        names.insert(0, impurity.names.remaining)
    if has_numbers:
        names.insert(0, "threshold")
        if settings.cut_penalty:
            names += ["penalty", "net gain"]
    if criterion.is_ratio:
        names += ["split information", "gain ratio"]
    return names


def scores_used(entries: list[Entry], settings: Settings) -> dict[str, list[float]]:
    """Each score that these settings use, for every attribute. It is NaN where there is none."""
    names = score_names(settings, any(entry.attribute.numeric for entry in entries))
    scores = [scores_of(entry, criterion_of(settings).impurity.names) for entry in entries]
    return {name: [own.get(name, math.nan) for own in scores] for name in names}


def score_sheet(contest: Contest, settings: Settings) -> Grid:
    """A row for each attribute: its test, its scores and its verdict."""
    scores = scores_used(contest.entries, settings)
    scores.pop("threshold", None)
    verdicts = verdict_texts(contest, settings)
    rows = []
    for column, entry in enumerate(contest.entries):
        test = as_text(entry.attribute.name)
        if not math.isnan(entry.threshold):
            test += f" ≤ {as_text(entry.threshold)}"
        figures = [decimals(score[column]) for score in scores.values()]
        rows.append([test, *figures, verdicts[column]])
    header = [_("test"), *map(term, scores), _("verdict")]
    marked = [] if contest.winner is None else [contest.winner]
    return Grid(header, rows, range(1, len(scores) + 1), marked)


def average_note(contest: Contest, table: Table) -> str:
    """What the average gain is, and which attributes it is over."""

    def names(entries: list[Entry]) -> str:
        return listing(as_text(entry.attribute.name) for entry in entries)

    candidates = [entry for entry in contest.entries if entry.is_candidate]
    counted = [entry for entry in candidates if entry.is_averaged]
    skipped = [entry for entry in candidates if not entry.is_averaged]
    notes = []
    if counted:
        over = names(counted)
        if len(counted) > MAX_NAMED:
            over = _("{n} attributes", n=len(counted))
        average = decimals(contest.average)
        notes.append(_("The average gain is {gain}, over {over}.", gain=average, over=over))
    if any(entry.penalty for entry in counted):
        notes.append(_("A cut counts by its net gain."))
    if any(entry.passes and entry.net_gain < contest.average - SCORE_TIE for entry in candidates):
        notes.append(_("A gain within {slack} of the average passes.", slack=SLACK))
    if skipped:
        note = _(
            "Left out of the average as many-valued ({many} values or more in a table of {rows}): "
            "{names}.",
            many=amount(many_values(table)),
            rows=rows_text(table.n_rows),
            names=names(skipped),
        )
        notes.append(note)
    if skipped and not counted:
        notes.append(_("So nothing is left to average. settings=TEXTBOOK has no such rule."))
    return joined(*notes)
