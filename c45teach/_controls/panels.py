"""How each kind of control sets out its widgets: as buttons, a slider, or switches.

Only what a control needs to be usable is laid out here. controls.css does the rest.
"""

from collections.abc import Callable
from functools import partial
from html import escape
from operator import not_

import numpy as np
from ipywidgets import HTML, BoundedIntText, Box, Button, HBox, IntSlider, Label, VBox, dlink

from c45teach._controls.model import Control, Track
from c45teach._controls.widgets import LiveControl, widget_of
from c45teach._draw.sheet import WIDEST
from c45teach._i18n import _

HANDLE = '<b style="left:{stop:.2%}">{readout}</b>'
TRACK_STEPS = 1_000_000  # an arrow key moves the slider by one, and the mouse by thousands
MOST_PRESSES = 5  # that might be made while the kernel is busy


def button(label: str, action: Callable[[], object]) -> Button:
    widget = Button(description=label)
    widget.on_click(lambda widget: action())
    return widget


def with_buttons(model: Control) -> LiveControl:
    """A control with buttons that step back and forth, and reveal what is hidden at this step."""
    panel = HBox()
    control = LiveControl(model, panel)
    place, hidden = control._inputs.values()
    guessing = widget_of(model.inputs["hidden"])

    def move(steps: int) -> None:
        control._set(place=place.value + steps, hidden=guessing.value)

    back = button(_("Back"), partial(move, -1))
    forward = button(_("Next"), partial(move, 1))
    reveal = button(_("Reveal"), partial(control._set, hidden=False))
    dlink((guessing, "value"), (hidden, "value"))
    dlink((place, "value"), (back, "disabled"), not_)
    dlink((place, "value"), (forward, "disabled"), lambda value: value == place.max)
    dlink((hidden, "value"), (reveal, "disabled"), not_)
    panel.children = [back, forward, reveal, guessing]
    return control


def with_slider(model: Control) -> LiveControl:
    """A control whose picture has the slider for its first input under its axis."""
    dragged, _hidden = model.inputs.values()
    assert dragged.track
    picture = HTML()
    panel = VBox(layout={"max_width": f"{WIDEST}pt"})
    control = LiveControl(model, panel, picture)
    chosen, hidden = control._inputs.values()
    panel.children = [picture, track_slider(dragged.track, chosen), hidden]
    return control


def track_slider(track: Track, chosen: BoundedIntText) -> Box:
    """A slider that jumps to the nearest stop, and sets `chosen` to that stop's number."""
    stops = np.multiply(TRACK_STEPS, track.stops).astype(int)
    slider = IntSlider(stops[chosen.value], 0, TRACK_STEPS, readout=False, layout={"width": "auto"})
    handle = HTML()

    def jump(change: object = None) -> None:
        nearest = abs(stops - slider.value).argmin()
        presses = slider.value - stops[nearest]
        if abs(presses) > MOST_PRESSES:  # so it was the mouse
            presses = 0
        stop = np.clip(nearest + presses, 0, chosen.max)
        # The handle moves first, as the view takes a while to draw.
        handle.value = HANDLE.format(stop=track.stops[stop], readout=escape(track.readouts[stop]))
        chosen.value = stop
        slider.value = stops[stop]

    jump()
    slider.observe(jump, "value")
    left, right = track.ends
    layout = {"margin": f"4px {1 - right:.2%} 4px {left:.2%}"}
    return VBox([slider, handle], layout=layout).add_class("c45-track")


def with_switches(model: Control) -> LiveControl:
    """A control with a checkbox for each switch, and a slider for any confidence."""
    panel = Box(layout={"flex_flow": "row wrap"}).add_class("c45-switches")
    control = LiveControl(model, panel)
    del control._inputs["hidden"]  # only the website hides each tree
    items = list(control._inputs.values())
    confidence = model.inputs.get("confidence")
    if confidence:
        slider = items.pop()
        readout = Label()
        dlink((slider, "label"), (readout, "value"))
        dlink((control._inputs[confidence.needs], "value"), (slider, "disabled"), not_)
        items.append(Box([Label(confidence.label), HBox([slider, readout])]))
    if model.presets:
        presets = [
            button(label, partial(control._set, **to)) for label, to in model.presets.items()
        ]
        items.insert(0, HBox(presets))
        control._box.add_class("c45-all-switches")
    panel.children = items
    return control
