"""The control that turns C4.5's rules on and off."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import pandas as pd

from c45teach._controls.model import Control, Input
from c45teach._controls.regions import beside_tree, plane_of
from c45teach._draw.regions import MAX_LISTED, Plane
from c45teach._draw.tree_views import top_view
from c45teach._draw.trees import Drawing
from c45teach._engine.criteria import criterion_of
from c45teach._engine.learning import FitResult
from c45teach._engine.pruning import prune
from c45teach._i18n import N_, _
from c45teach._render.blocks import Blocks, Lead
from c45teach._words import nodes_text
from c45teach.settings import C45, ID3, PRESETS, Settings, check_settings
from c45teach.tree import fit

MAX_LEVELS_BESIDE = 5  # a deeper tree is not drawn beside its regions
SLIDER_CONFIDENCES = {0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 0.9}
# Each is a setting, off as in ID3 and on as in C45, except "many_valued", which chooses between
# the two gain filters.
SWITCHES = {
    "criterion": N_("gain ratio"),
    "thresholds": N_("thresholds"),
    "gain_filter": N_("average-gain filter"),
    "min_cases": N_("two-row rule"),
    "cut_penalty": N_("penalty for cuts tried"),
    "threshold_from_table": N_("threshold from the table"),
    "many_valued": N_("average skips many-valued"),
    "larger_minimum": N_("larger minimum in big nodes"),
    "undo_splits": N_("undo useless splits"),
    "prune": N_("pruning"),
}


def rule_control(
    table: pd.DataFrame, target: Hashable, settings: Settings, only: Sequence[str] | None
) -> Control:
    """A control that grows the tree under any choice of C4.5's rules, or of `only` some."""
    check_settings(settings)
    names = list(SWITCHES)
    if only is not None:
        if not isinstance(only, list | tuple) or not only or any(n not in names for n in only):
            raise ValueError(f"only={only!r}: it must be a list of some of {names}.")
        names = sorted(only, key=names.index)

    @lru_cache(maxsize=1)  # so that a tree is pruned at each confidence, and grown only once
    def grown(growth: Settings) -> FitResult:
        return fit(table, target, settings=growth)._fitted

    @cache  # the website asks for thousands of positions, and many mean the same
    def outcome(current: Settings) -> Blocks:
        fitted = grown(replace(current, prune=False, confidence=ID3.confidence))
        if current.prune:
            fitted = replace(fitted, settings=current, final=prune(fitted.unpruned, current))
        caption = N_("{preset}: {nodes}.") if current in PRESETS and not only else N_("{nodes}.")
        nodes = nodes_text(len(fitted.final.by_number()))
        return tree_under(_(caption, preset=PRESETS.get(current), nodes=nodes), fitted, plane)

    stump = grown(C45.replace(max_depth=0)).final  # a bad table fails now
    plane = plane_of(stump.table)
    start = switch_positions(settings)
    question: Blocks = [_("What tree will these rules grow?")]
    if plane:
        undecided = plane.regions_so_far(stump, decided=())
        question.append(beside_tree(plane.picture(undecided)))

    def view(hidden: bool = False, **positions: Any) -> Blocks:
        if hidden:
            return question
        on = start | positions
        moved = [name for name in SWITCHES if on[name] != start[name] and name != "many_valued"]
        changes = {name: getattr(C45 if on[name] else ID3, name) for name in moved}
        if on["gain_filter"]:
            changes["gain_filter"] = "release8" if on["many_valued"] else "average"
        confidence = on["confidence"] if on["prune"] else ID3.confidence
        try:
            return outcome(replace(settings, confidence=confidence, **changes))
        except ValueError as error:  # such as too many branches without thresholds
            return [str(error)]

    inputs = {name: Input(_(SWITCHES[name]), start[name]) for name in names}
    if "prune" in names:
        levels = sorted(SLIDER_CONFIDENCES | {settings.confidence})
        inputs["confidence"] = Input(_("Pruning confidence"), settings.confidence, levels, "prune")
    inputs["hidden"] = Input(_("Hide each tree"))
    if only:
        return Control(inputs, view)
    presets = {_("All off (ID3)"): switch_positions(ID3), _("All on (C45)"): switch_positions(C45)}
    return Control(inputs, view, presets)


def switch_positions(settings: Settings) -> dict[str, Any]:
    """Whether each switch is on under these settings, and their confidence."""
    differs = {name: vars(settings).get(name) != vars(ID3).get(name) for name in SWITCHES}
    return differs | {
        "criterion": criterion_of(settings).is_ratio,
        "many_valued": settings.gain_filter == "release8",
        "confidence": settings.confidence,
    }


def tree_under(caption: str, fitted: FitResult, plane: Plane | None) -> Blocks:
    """The tree or, if it cuts up a plane, its regions. A small tree fits beside them."""
    view = top_view(fitted.final)
    if not plane or not fitted.settings.thresholds:
        return [Lead(caption), Drawing([view], tallest=480)._figure()]
    regions = plane.regions(fitted)
    is_small = len(regions) <= MAX_LISTED and len(view.nodes[-1].path) <= MAX_LEVELS_BESIDE
    picture = beside_tree(plane.picture(regions), view if is_small else None)
    return [Lead(caption, plane.mistakes_text(regions)), picture]
