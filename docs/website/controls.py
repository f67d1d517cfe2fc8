"""A control as a form, with the view of every state that it can be in. controls.js picks one."""

import base64
import itertools
import re
from typing import TYPE_CHECKING

from docs.website.markup import document_html, filled
from docs.website.package import Document, _

if TYPE_CHECKING:
    from docs.website.package import Control

PICTURE = re.compile(r'(?<=src="data:image/svg\+xml;base64,)[^"]*')


def with_numbered_lines(view: str, lines: dict[str, int]) -> str:
    """The view, with each picture as the numbers of its SVG's lines. New lines are added.

    A control's pictures are much alike, so this makes a page several times smaller.
    """

    def numbered(picture: re.Match[str]) -> str:
        svg = base64.b64decode(picture[0]).decode()
        return " ".join(str(lines.setdefault(line, len(lines))) for line in svg.split("\n"))

    return PICTURE.sub(numbered, view)


def control_form(control: "Control") -> str:
    """The form's HTML. Many states look the same, so each holds only the number of its view."""
    inputs = control.inputs
    views: dict[str, int] = {}
    states = []
    for values in itertools.product(*(each.values for each in inputs.values())):
        state = dict(zip(inputs, values, strict=True))
        view = document_html(Document(*control.view(**state)))
        states.append(views.setdefault(view, len(views)))
    lines: dict[str, int] = {}
    exported = {
        "sizes": [[name, len(each.values)] for name, each in inputs.items()],
        "states": states,
        "views": [with_numbered_lines(view, lines) for view in views],
        "lines": list(lines),
    }
    presets = {
        label: {name: inputs[name].values.index(value) for name, value in values.items()}
        for label, values in control.presets.items()
    }
    words = {"back": _("Back"), "reveal": _("Reveal")}
    return filled("control.html", inputs=inputs, presets=presets, exported=exported, **words)
