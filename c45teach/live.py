"""Live controls for a notebook. Each shows its first state even where no kernel is running.

A control is a few inputs, each with a finite set of values, and a view of any choice of them. Here
it gets widgets, and on the website a form. Every control has the input "hidden", which keeps its
answer from a class that is to guess.
"""

import atexit
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from operator import not_
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from IPython.display import display

from c45teach._checking.solutions import Worked
from c45teach._draw.cuts import CUT_AXIS, cut_picture, cut_shares
from c45teach._draw.mix import mix_picture
from c45teach._draw.picture import Picture
from c45teach._draw.regions import MAX_LISTED, Plane
from c45teach._draw.sheet import WIDEST, shorten
from c45teach._draw.tree_views import MAX_BREADTH, View, top_levels
from c45teach._draw.trees import Drawing
from c45teach._engine.column import as_text
from c45teach._engine.contest import NodeRows
from c45teach._engine.criteria import criterion_of
from c45teach._engine.learning import FitResult
from c45teach._engine.nodes import Node
from c45teach._engine.table import Table
from c45teach._engine.working import gain_step
from c45teach._explain.arithmetic import split_heading
from c45teach._explain.contest import NodeExplanation, heading
from c45teach._explain.thresholds import ThresholdSearch
from c45teach._i18n import N_, _
from c45teach._io.counts import Values, counts_given
from c45teach._outline import outline
from c45teach._render.blocks import Block, Group, Lead
from c45teach._render.document import Document
from c45teach._words import amount, nodes_text, rows_grid
from c45teach.measures import threshold_search
from c45teach.settings import C45, ID3, PRESETS, Settings, check_settings
from c45teach.tree import Tree, fit

__all__ = ["drag_mix", "drag_threshold", "step_through", "switch_rules"]

MAX_ROWS = 17
MAX_MIXES = 101  # a longer table moves by several rows at a time
MAX_LEVELS_BESIDE = 5  # a deeper tree is not drawn beside its regions
CONFIDENCES = {0.01, 0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.75, 0.9}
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


@dataclass(frozen=True)
class Track:
    """A slider that runs under the axis of the picture with which a view begins."""

    ends: tuple[float, float]  # as shares of the picture's width
    stops: list[float]  # where each value lies, from 0 at one end to 1 at the other
    readouts: list[str]


@dataclass(frozen=True)
class Input:
    label: str
    start: Any = False
    values: Sequence[Any] = (False, True)
    needs: str = ""  # a switch without which it does nothing
    track: Track | None = None


@dataclass(frozen=True)
class Control:
    inputs: dict[str, Input]
    view: Callable[..., Sequence[Block]]  # takes a value for each input, by name
    presets: dict[str, dict[str, Any]] = field(default_factory=dict)  # values, by label


@dataclass(frozen=True)
class Drawn:
    """What the switches show of one tree."""

    size: int
    mistakes: str
    picture: Block


def plane_of(table: Table) -> Plane | None:
    """Where to draw a tree's regions, if its attributes are just two numeric ones."""
    has_numbers = [column.numeric and len(column.values) > 0 for column in table.attributes]
    if has_numbers == [True, True]:
        return Plane(table, 0, 1)
    return None


def node_control(tree: Tree, guess: bool) -> Control:
    """A control that visits each node before its children."""
    if not isinstance(tree, Tree):
        raise TypeError("Give step_through a tree, as returned by c45teach.fit.")
    nodes = list(tree._root.walk())
    plane = plane_of(tree._root.table)
    inputs = {
        "place": Input(_("Next"), 0, range(len(nodes))),
        "hidden": Input(_("Hide each winner"), guess),
    }
    return Control(inputs, partial(node_view, tree._fitted, nodes, plane))


def node_view(
    fitted: FitResult, nodes: list[Node], plane: Plane | None, place: int, hidden: bool
) -> list[Block]:
    """The tree so far, then one node's contest or the question that it answers, and its rows."""
    node = nodes[place]
    decided = nodes[:place]
    contest: Block = Group([heading(node), _("What should happen here: which test, or a leaf?")])
    if not hidden:
        decided.append(node)
        contest = NodeExplanation(fitted, node)._content
    view = tree_so_far(nodes[0], node, decided)
    step = _("Step {step} of {steps:,}.", step=place + 1, steps=len(nodes))
    if plane is None:
        drawing = Group([Drawing([view], tallest=330)._figure()], "c45-growing")
        return [step, drawing, Group([contest, rows_table(fitted, node)], "beside")]
    regions = plane.regions_so_far(nodes[0], {each.number for each in decided})
    return [step, beside_tree(plane.picture(regions, plane.notes(), node), view), contest]


def beside_tree(regions: Picture, view: View | None) -> Block:
    """A plot of regions, and the tree if there is one to show."""
    blocks = [Group([regions._figure()], "c45-regions")]
    if view:
        drawing = Drawing([replace(view, brief=True)], tallest=360)
        blocks.append(Group([drawing._figure()], "in-row"))
    return Group(blocks, "beside")


def rows_table(fitted: FitResult, node: Node) -> Block:
    """The first rows that reach a node, with their weights if any is a fraction."""
    here = NodeRows(node, fitted.settings)
    first = here.rows.argsort()[:MAX_ROWS]
    grid = rows_grid(fitted.table, here.rows[first])
    if (here.weights != 1).any():
        weighted = zip(grid.rows, here.weights[first], strict=True)
        rows = [[*row, amount(weight)] for row, weight in weighted]
        grid = replace(grid, header=[*grid.header, _("weight")], rows=rows)
    blocks: list[Block] = [grid]
    if len(here.rows) > MAX_ROWS:
        blocks.append(_("And {n:,} more.", n=len(here.rows) - MAX_ROWS))
    return Group(blocks, "scrolls")


def tree_so_far(root: Node, current: Node, decided: list[Node]) -> View:
    """The nodes decided so far, with a question mark for each child that is still to come."""
    done = {node.number for node in decided}
    shown = {root.number} | {child.number for node in decided for child in node.children}
    if len(shown) > 2 * MAX_BREADTH:  # too much to draw, so keep to the nodes near this one
        nearest = [root, *current.path][-4:]
        root = nearest[0]
        shown = {node.number for node in nearest}
        for node in nearest:
            if node.number in done:
                shown.update(child.number for child in node.children[:MAX_BREADTH])
    return View(root, shown, marked={current.number}, undecided=shown - done, unfold_with="")


def cut_control(search: ThresholdSearch, guess: bool) -> Control:
    """A control that works out the gain of any one cut."""
    cuts = search._cuts
    places = range(len(cuts.below))
    if not places:
        raise ValueError(repr(search))

    def view(cut: int, hidden: bool = False) -> list[Block]:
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
    track = Track(CUT_AXIS, cut_shares(cuts).tolist(), readouts)
    inputs = {
        "cut": Input(_("Cut"), start, places, track=track),
        "hidden": Input(_("Hide the other cuts"), guess),
    }
    return Control(inputs, view)


def mix_control(labels: Values) -> Control:
    """A control that shares the same number of rows between two classes in any way."""
    counts, classes = counts_given(labels, None)
    if len(classes) != 2:
        raise ValueError(f"drag_mix needs labels of two classes, but these have {len(classes):,}.")
    n_rows = counts.sum()
    mixes = sorted({*np.linspace(0, n_rows, MAX_MIXES).round(), counts[1]})

    def view(mix: int, hidden: bool = False) -> list[Block]:
        shared = np.array([n_rows - mixes[mix], mixes[mix]])
        return [mix_picture(shared, classes, hidden)._figure()]

    readouts = [f"{shorten(classes[1], 40)}: {amount(n)}" for n in mixes]
    track = Track(CUT_AXIS, [n / n_rows for n in mixes], readouts)
    inputs = {
        "mix": Input(
            _("Mix of the classes"), mixes.index(counts[1]), range(len(mixes)), track=track
        ),
        "hidden": Input(_("Hide the curve")),
    }
    return Control(inputs, view)


def switch_positions(settings: Settings) -> dict[str, Any]:
    """Whether each switch is on under these settings, and their confidence."""
    positions: dict[str, Any] = {
        name: vars(settings).get(name) != vars(ID3).get(name) for name in SWITCHES
    }
    positions["criterion"] = criterion_of(settings).is_ratio
    positions["many_valued"] = settings.gain_filter == "release8"
    positions["confidence"] = settings.confidence
    return positions


def tree_drawer(
    table: pd.DataFrame, target: Hashable, plane: Plane | None
) -> Callable[[Settings], Drawn]:
    """A function from settings to what is shown of their tree.

    The website asks for thousands of settings. They grow only a few trees, so those are remembered.
    """
    unpruned: dict[Settings, str] = {}
    drawn: dict[tuple[str | None, bool, float], Drawn] = {}

    def draw(settings: Settings) -> Drawn:
        growth = replace(settings, prune=False, confidence=C45.confidence)
        pruning = settings.confidence if settings.prune else 0
        has_regions = plane is not None and settings.thresholds
        if (unpruned.get(growth), has_regions, pruning) not in drawn:
            tree = fit(table, target, settings=settings)
            unpruned[growth] = outline(tree._fitted.unpruned)
            shown = drawn_tree(tree, plane if has_regions else None)
            drawn[unpruned[growth], has_regions, pruning] = shown
        return drawn[unpruned[growth], has_regions, pruning]

    return draw


def drawn_tree(tree: Tree, plane: Plane | None) -> Drawn:
    """The tree or, if there is a plane, its regions. A small tree fits beside them."""
    view = View(tree._root, top_levels(tree._root, None), unfold_with="")  # it has no name to call
    if plane is None:
        return Drawn(tree.size, "", Drawing([view], tallest=480)._figure())
    regions = plane.regions(tree._fitted)
    depth = len(view.nodes[-1].path)
    is_small = len(regions) <= MAX_LISTED and depth <= MAX_LEVELS_BESIDE
    picture = beside_tree(plane.picture(regions, plane.notes()), view if is_small else None)
    return Drawn(tree.size, plane.mistakes_text(tree._fitted), picture)


def switches_named(only: Sequence[str] | None) -> list[str]:
    """The switches to show, in the order of SWITCHES."""
    if only is None:
        return list(SWITCHES)
    if not isinstance(only, list | tuple) or not only or any(n not in [*SWITCHES] for n in only):
        raise ValueError(f"only={only!r}: it must be a list of some of {list(SWITCHES)}.")
    return [name for name in SWITCHES if name in only]


def rule_control(
    table: pd.DataFrame, target: Hashable, settings: Settings, only: Sequence[str] | None = None
) -> Control:
    """A control that grows the tree under any choice of C4.5's rules, or of `only` some."""
    check_settings(settings)
    names = switches_named(only)
    stump = fit(table, target, settings=C45.replace(max_depth=0))  # a bad table fails now
    plane = plane_of(stump._root.table)
    draw = tree_drawer(table, target, plane)
    start = switch_positions(settings)
    question: list[Block] = [_("What tree will these rules grow?")]
    if plane:
        undecided = plane.regions_so_far(stump._root, decided=())
        question.append(beside_tree(plane.picture(undecided, plane.notes()), None))

    def view(hidden: bool = False, **positions: Any) -> list[Block]:
        if hidden:
            return question
        on = start | positions
        moved = [name for name in SWITCHES if on[name] != start[name] and name != "many_valued"]
        changes = {name: getattr(C45 if on[name] else ID3, name) for name in moved}
        if on["gain_filter"]:
            changes["gain_filter"] = "release8" if on["many_valued"] else "average"
        try:
            current = replace(settings, confidence=on["confidence"], **changes)
            drawn = draw(current)
        except ValueError as error:  # such as too many branches without thresholds
            return [str(error)]
        caption = N_("{preset}: {nodes}.") if current in PRESETS and not only else N_("{nodes}.")
        size = _(caption, preset=PRESETS.get(current), nodes=nodes_text(drawn.size))
        return [Lead(size, drawn.mistakes), drawn.picture]

    inputs = {name: Input(_(SWITCHES[name]), start[name]) for name in names}
    if "prune" in names:
        levels = sorted(CONFIDENCES | {settings.confidence})
        inputs["confidence"] = Input(_("Pruning confidence"), settings.confidence, levels, "prune")
    inputs["hidden"] = Input(_("Hide each tree"))
    if only:
        return Control(inputs, view)
    presets = {_("All off (ID3)"): switch_positions(ID3), _("All on (C45)"): switch_positions(C45)}
    return Control(inputs, view, presets)


# The widgets

# A widget needs its kernel, so a still picture is shown as well. The first rule hides whichever of
# the two is not wanted. The next two follow JupyterLab's "No Kernel", as a kernel's last message
# can be lost. The fourth has JupyterLab lay out the cells above a control before they are scrolled
# to, or it would jump from under the mouse. The rest put a slider's value in its handle's place.
_STYLE = """<style>
:has(+ * .c45-live:not(.jupyter-widgets-disconnected)):not(:has(+ * .c45-still)) .c45-still,
.jp-OutputArea-child:has(.c45-still) + * > .jupyter-widgets:not(:has(.c45-live)),
.c45-live.jupyter-widgets-disconnected
{display: none}
.jp-NotebookPanel:has([data-status=unknown]) .c45-live {display: none}
.jp-NotebookPanel:has([data-status=unknown]) .c45-still {display: block !important}
.jp-Notebook:has(.c45-still) .jp-Cell {content-visibility: visible !important}
.c45-track .slider-container {margin: 0 !important}
.c45-track .noUi-handle {opacity: 0; transform: scale(4, 2)}
.c45-track:has(:focus-visible) b {outline: 2px solid #e69f00}
</style>"""
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_HANDLE = (
    '<b style="position:absolute;left:{stop:.2%};top:-28px;transform:translateX(-50%);z-index:2;'
    "padding:0 10px;border-radius:13px;font-size:15px;line-height:26px;white-space:nowrap;"
    'color:white;background:#0072B2;pointer-events:none">{readout}</b>'
)
_TRACK_STEPS = 1_000_000  # an arrow key moves the slider by one, and the mouse by thousands
_MOST_PRESSES = 5  # that might be made while the kernel is busy


class LiveControl:
    """A panel of widgets, and a view that is drawn again whenever one of the inputs changes."""

    _paused = False

    def __init__(
        self, model: Control, inputs: dict[str, Any], panel: Any, picture: Any = None
    ) -> None:
        """`picture` is a widget in the panel, for the first block of the view."""
        self._model = model
        self._picture = picture
        self._inputs = inputs
        self._output = widgets.HTML(layout={"margin": "0", "min_width": "0"})
        self._box = widgets.VBox([panel, self._output])
        self._box.add_class("c45-live")
        for widget in inputs.values():
            widget.observe(self._refresh, "value")
        self._refresh()

    def _refresh(self, change: object = None) -> None:
        if not self._paused:
            values = {name: widget.value for name, widget in self._inputs.items()}
            blocks = list(self._model.view(**values))
            self._document = Document(*blocks)
            if self._picture:
                self._picture.value = Document(blocks.pop(0))._repr_html_()
            self._output.value = Document(*blocks)._repr_html_()

    def _set(self, **values: object) -> None:
        """Move several inputs, and draw only once."""
        self._paused = True
        for name, value in values.items():
            self._inputs[name].value = value
        self._paused = False
        self._refresh()

    def __repr__(self) -> str:
        return repr(self._document)

    def _ipython_display_(self) -> None:
        advice = _("This is a still picture. For the controls, choose Run ▸ Run All Cells.")
        picture = Document(Group([advice], "aside"), self._document._content)._repr_html_()
        still = {
            "text/plain": repr(self),
            "text/html": f'{_STYLE}<div class="c45-still">{picture}</div>',
        }
        widget = {"model_id": self._box.model_id, "version_major": 2, "version_minor": 0}
        display(still, {_WIDGET_VIEW: widget}, raw=True)  # type: ignore[no-untyped-call]
        atexit.register(self._box.close)  # JupyterLab does not tell a widget of a shutdown


def _button(label: str, action: Callable[[], object]) -> Any:
    button = widgets.Button(description=label, layout={"width": "auto"})
    button.on_click(lambda button: action())
    return button


def _checkbox(switch: Input) -> Any:
    return widgets.Checkbox(switch.start, description=switch.label, indent=False)


def _disable_when(widget: Any, other: Any, test: Callable[[Any], bool]) -> None:
    """Keep a widget disabled while the other's value passes the test."""
    widgets.dlink((other, "value"), (widget, "disabled"), test)


def step_through(tree: Tree, *, guess: bool = False) -> LiveControl:
    """Visit a tree's nodes in turn. With `guess`, each winner is hidden until it is revealed."""
    model = node_control(tree, guess)
    place = widgets.BoundedIntText(max=tree.size - 1)
    hidden = widgets.Checkbox()
    guessing = _checkbox(model.inputs["hidden"])
    widgets.dlink((guessing, "value"), (hidden, "value"))

    def move(steps: int) -> None:
        control._set(place=place.value + steps, hidden=guessing.value)

    back = _button(_("Back"), partial(move, -1))
    forward = _button(_("Next"), partial(move, 1))
    reveal = _button(_("Reveal"), partial(hidden.set_trait, "value", False))
    _disable_when(back, place, lambda value: value == 0)
    _disable_when(forward, place, lambda value: value == place.max)
    _disable_when(reveal, hidden, not_)
    panel = widgets.HBox([back, forward, reveal, guessing])
    control = LiveControl(model, {"place": place, "hidden": hidden}, panel)
    return control


def _slider(track: Track, chosen: Any) -> Any:
    """A slider that jumps to the nearest stop, and sets `chosen` to that stop's number."""
    stops = np.round(_TRACK_STEPS * np.array(track.stops)).astype(int)
    slider = widgets.IntSlider(stops[chosen.value], 0, _TRACK_STEPS, readout=False)
    slider.layout = {"width": "100%", "margin": "0", "overflow": "visible"}
    handle = widgets.HTML(layout={"margin": "0", "height": "0", "overflow": "visible"})

    def jump(change: object) -> None:
        nearest = abs(stops - slider.value).argmin()
        presses = slider.value - stops[nearest]
        if abs(presses) > _MOST_PRESSES:  # so it was the mouse
            presses = 0
        chosen.value = nearest + presses
        slider.value = stops[chosen.value]

    def handle_at(stop: int) -> str:
        return _HANDLE.format(stop=track.stops[stop], readout=escape(track.readouts[stop]))

    slider.observe(jump, "value")
    widgets.dlink((chosen, "value"), (handle, "value"), handle_at)
    left, right = track.ends
    layout = {"margin": f"4px {1 - right:.2%} 4px {left:.2%}", "overflow": "visible"}
    return widgets.VBox([slider, handle], layout=layout).add_class("c45-track")


def _with_slider(model: Control, name: str) -> LiveControl:
    """A control whose picture has the slider for this input under its axis."""
    dragged = model.inputs[name]
    assert dragged.track
    chosen = widgets.BoundedIntText(dragged.start, max=dragged.values[-1])
    hidden = _checkbox(model.inputs["hidden"])
    picture = widgets.HTML(layout={"margin": "0"})
    layout = {"flex": f"0 1 {WIDEST}pt", "min_width": "0", "margin": "0 16px 0 0"}
    panel = widgets.VBox([picture, _slider(dragged.track, chosen), hidden], layout=layout)
    control = LiveControl(model, {name: chosen, "hidden": hidden}, panel, picture)
    control._box.layout.flex_flow = "row wrap"
    control._output.layout.flex = "1 1 500px"
    return control


def drag_mix(labels: Values) -> LiveControl:
    """Slide from the labels' own mix of two classes to any other, and watch the entropy."""
    return _with_slider(mix_control(labels), "mix")


def drag_threshold(
    values: Values, labels: Values, *, settings: Settings = C45, guess: bool = False
) -> LiveControl:
    """Slide a cut along a numeric column, and watch its counts, arithmetic and gain.

    With `guess`, the gains of the other cuts are hidden at first.
    """
    search = threshold_search(values, labels, settings=settings)
    return _with_slider(cut_control(search, guess), "cut")


def switch_rules(
    table: pd.DataFrame,
    target: Hashable,
    *,
    settings: Settings = ID3,
    only: Sequence[str] | None = None,
) -> LiveControl:
    """Turn C4.5's rules on and off one at a time, starting from `settings`.

    `only` names the switches to show, as in ["prune"]. The other rules stay as they are.
    """
    model = rule_control(table, target, settings, only)
    inputs = {name: _checkbox(model.inputs[name]) for name in SWITCHES if name in model.inputs}
    items = list(inputs.values())
    if "confidence" in model.inputs:
        confidence = model.inputs["confidence"]
        slider = widgets.SelectionSlider(options=confidence.values, value=confidence.start)
        slider.layout.width = "160px"
        slider.readout = False  # its own can be typed in, which moves nothing
        readout = widgets.Label()
        widgets.dlink((slider, "label"), (readout, "value"))
        _disable_when(slider, inputs[confidence.needs], not_)
        inputs["confidence"] = slider
        items.append(
            widgets.Box([widgets.Label(confidence.label), widgets.HBox([slider, readout])])
        )
    panel = widgets.Box(layout={"flex_flow": "row wrap", "align_content": "flex-start"})
    control = LiveControl(model, inputs, panel)
    if only:  # a row above the picture
        for item in items:
            item.layout = {"width": "auto", "flex_flow": "row wrap", "margin": "0 24px 0 0"}
        panel.children = items
        return control

    # One column beside the tree or, on a narrow page, two above it.
    panel.layout.flex = "1 0 230px"
    control._box.layout.flex_flow = "row wrap"
    control._output.layout.flex = "99 1 410px"
    presets = [_button(label, partial(control._set, **to)) for label, to in model.presets.items()]
    panel.children = [widgets.HBox(presets), *items]
    for item in panel.children:
        item.layout = {"width": "auto", "flex": "1 0 220px"}
    items[-1].layout.flex_flow = "column"
    return control
