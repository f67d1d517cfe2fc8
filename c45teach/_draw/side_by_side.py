"""Several pictures in a row."""

import io
from collections.abc import Sequence

import numpy as np

from c45teach._draw.picture import PIXELS_PER_POINT, Picture, svg_size
from c45teach._draw.sheet import BORDER, new_sheet
from c45teach._draw.shortening import shorten
from c45teach._draw.style import LINE
from c45teach._render.blocks import Block, Group, Lead


class Row(Picture):
    """Pictures under their titles. A file has them in one row; on a narrow page, the row wraps."""

    def __init__(self, pictures: Sequence[Picture], titles: Sequence[str]) -> None:
        self._parts = list(zip(titles, pictures, strict=True))
        texts = [f"{title}\n{picture!r}".lstrip("\n") for title, picture in self._parts]
        super().__init__("\n\n".join(texts), self._file)

    def _block(self) -> Block:
        parts = [
            Group([title and Lead(title), picture._block()], "in-row")
            for title, picture in self._parts
        ]
        return Group(parts, "row")

    def _file(self, file_format: str) -> bytes:
        """Each picture under its title. Graphviz and matplotlib meet only in SVG or in pixels."""
        from matplotlib.image import imread

        top = LINE + BORDER
        svgs = ""
        with new_sheet(0) as sheet:
            for title, picture in self._parts:
                left = sheet.width
                svg = picture.to_svg()
                width, height = np.divide(svg_size(svg), PIXELS_PER_POINT)
                sheet.width += width
                sheet.bottom = min(sheet.bottom, BORDER - top - height)
                words = shorten(title, width - 2 * BORDER, bold=True)
                sheet.text(left + BORDER, -BORDER - LINE / 2, words, bold=True, ha="left")
                if file_format == "svg":
                    place = f"translate({left:.2f} {top}) scale({1 / PIXELS_PER_POINT})"
                    svgs += f'<g transform="{place}">{svg}</g>'
                else:
                    panel = sheet.figure.add_axes((left, -top - height, width, height))
                    panel.imshow(imread(io.BytesIO(picture._render("png"))), interpolation="none")
                    panel.set_axis_off()
            titles = sheet.finish("")
        if file_format == "svg":
            return titles.to_svg().replace("</svg>", f"{svgs}</svg>").encode()
        return titles._render(file_format)
