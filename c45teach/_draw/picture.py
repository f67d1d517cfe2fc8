"""A picture as a user holds it: shown in Jupyter, put in a document, or saved."""

import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from c45teach._render import html
from c45teach._render.blocks import Block, Box, Figure
from c45teach._render.saving import FileName, save_file

PNG_DPI = 200
PIXELS_PER_POINT = 4 / 3
SMALLEST_TEXT = 11.05  # pixels on the page: 11, and a little for the browser to round away
SVG_SIZE = re.compile(r'width="([\d.]+)pt" height="([\d.]+)pt"')


def svg_size(svg: str) -> tuple[float, float]:
    """The width and height, in pixels, of an SVG from Graphviz or matplotlib."""
    width, height = SVG_SIZE.findall(svg)[0]
    return float(width) * PIXELS_PER_POINT, float(height) * PIXELS_PER_POINT


class Picture:
    """A drawing or a plot. Its text form carries the same numbers."""

    _tallest = math.inf  # pixels
    _advice = ""  # shown in a notebook, and left out of a saved file

    def __init__(self, text: str, render: Callable[[str], bytes], font_size: int = 12) -> None:
        """`render` gives it as "svg", "png" or "pdf". `font_size` is its smallest, in points."""
        self._text = text
        self._render = render
        self._least_scale = SMALLEST_TEXT / (font_size * PIXELS_PER_POINT)

    def __repr__(self) -> str:
        return self._text

    def to_svg(self) -> str:
        """The svg element, without the declarations that open a file."""
        svg = self._render("svg").decode()
        return svg[svg.index("<svg") :].rstrip()

    def save(self, path: FileName) -> None:
        """Write an SVG, PNG or PDF file, according to the ending of its name.

        A file of that name is replaced only if it is just as `save` left it.
        """
        file = Path(path).expanduser()
        file_format = file.suffix.lower().removeprefix(".")
        if file_format not in ("svg", "png", "pdf"):
            raise ValueError(f"Cannot save {file.name!r}: end the name with .svg, .png or .pdf.")
        save_file(file, self._render(file_format))

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        # JupyterLab hides an SVG output until the notebook is trusted, but shows an <img>.
        image = html.render(self._block())
        return {"text/plain": self._text, "image/svg+xml": self.to_svg(), "text/html": image}

    def _block(self) -> Block:
        """This picture as a page shows it."""
        return self._figure()

    def _figure(self, boxes: Box | None = None) -> Figure:
        """This picture as a block of a document. If too tall, it shrinks while it can be read."""
        svg = self.to_svg()
        width, height = svg_size(svg)
        if height > self._tallest:
            scale = max(self._tallest / height, self._least_scale)
            svg = SVG_SIZE.sub(f'width="{width * scale}" height="{height * scale}"', svg, count=1)
        least_width = math.ceil(width * self._least_scale)
        png = partial(self._render, "png")
        return Figure(self._text, svg, width / height, least_width, png, boxes, self._advice)
