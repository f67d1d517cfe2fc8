"""A control in a notebook: a widget for each input, the view, and a still picture of it."""

import atexit
from pathlib import Path
from typing import Any

from IPython.display import display
from ipywidgets import HTML, BoundedIntText, Box, Checkbox, SelectionSlider, VBox

from c45teach._controls.model import Control, Input
from c45teach._i18n import _
from c45teach._render.blocks import Group
from c45teach._render.document import Document

# Saved lessons hold the style sheet as it stands, so its comments are here. A widget needs its
# kernel, so a still picture is shown as well. The first rule hides whichever of the two is not
# wanted. The next two follow JupyterLab's "No Kernel", as a kernel's last message can be lost. The
# fourth has JupyterLab lay out the cells above a control before they are scrolled to, or it would
# jump from under the mouse. The rest lay the widgets out: a dragged picture beside its arithmetic,
# a slider's value in its handle's place, and a few switches in a row above their tree. All ten
# switches make one column beside it or, on a narrow page, two above it.
CONTROL_STYLE = Path(__file__).with_name("controls.css").read_text("utf-8")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def widget_of(each: Input) -> Any:
    """A widget that holds an input's value. A numbered one is moved by others, and is not seen."""
    if isinstance(each.values, range):
        return BoundedIntText(each.start, max=each.values[-1])
    if isinstance(each.values, list):  # its own readout can be typed in, which moves nothing
        return SelectionSlider(options=each.values, value=each.start, readout=False)
    return Checkbox(each.start, description=each.label, indent=False)


class LiveControl:
    """A panel of widgets, and a view that is drawn again whenever one of the inputs changes."""

    _paused = False

    def __init__(self, model: Control, panel: Box, picture: HTML | None = None) -> None:
        """`picture` is a widget in the panel, for the first block of the view."""
        self._model = model
        self._picture = picture
        self._inputs = {name: widget_of(each) for name, each in model.inputs.items()}
        self._output = HTML()
        self._box = VBox([panel, self._output]).add_class("c45-live")
        for widget in self._inputs.values():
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
            "text/html": f'<style>\n{CONTROL_STYLE}</style><div class="c45-still">{picture}</div>',
        }
        widget = {"model_id": self._box.model_id, "version_major": 2, "version_minor": 0}
        display(still, {WIDGET_VIEW: widget}, raw=True)  # type: ignore[no-untyped-call]
        # JupyterLab does not tell a widget of a shutdown, so it would be back with the next kernel.
        atexit.register(self._box.close)
