"""Several pictures in a row."""

import io
from collections.abc import Sequence

from c45teach._draw.picture import PIXELS_PER_POINT, Picture, svg_size
from c45teach._draw.sheet import LINE, new_figure, new_sheet, picture_of
from c45teach._render.blocks import Block, Group, Lead

PIXELS_PER_INCH = 96


class Row(Picture):
    """Pictures under their titles. A file has them in one row; on a narrow page, the row wraps."""

    def __init__(self, pictures: Sequence[Picture], titles: Sequence[str]) -> None:
        self._parts = list(zip(titles, pictures, strict=True))
        texts = [f"{title}\n{picture!r}".lstrip("\n") for title, picture in self._parts]
        super().__init__("\n\n".join(texts), self._file)

    def _block(self) -> Block:
        parts = []
        for title, picture in self._parts:
            parts.append(Group([title and Lead(title), picture._block()], "in-row"))
        return Group(parts, "row")

    def _file(self, file_format: str) -> bytes:
        """Each picture under its title. Graphviz and matplotlib meet only in SVG or in pixels."""
        placed = []
        left = 0.0
        bottom = 0.0
        for title, picture in self._parts:
            width, height = svg_size(picture.to_svg())
            top = 0.0
            if title:
                heading = title_picture(title, width / PIXELS_PER_POINT)
                placed.append((left, top, heading))
                top = svg_size(heading.to_svg())[1]
            placed.append((left, top, picture))
            left += width
            bottom = max(bottom, top + height)
        if file_format == "svg":
            return joined_svg(placed, left, bottom)
        return joined_pixels(placed, left, bottom, file_format)


def title_picture(title: str, width: float) -> Picture:
    with new_sheet(width) as sheet:
        sheet.title(title)
        return sheet.finish(LINE, title)


def joined_svg(placed: list[tuple[float, float, Picture]], width: float, height: float) -> bytes:
    """One SVG that holds each picture at its place. All are measured in pixels."""
    size = f'width="{width / PIXELS_PER_POINT:.2f}pt" height="{height / PIXELS_PER_POINT:.2f}pt"'
    view = f'viewBox="0 0 {width:.2f} {height:.2f}"'
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for x, y, picture in placed:
        parts.append(f'<g transform="translate({x:.2f} {y:.2f})">{picture.to_svg()}</g>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {view}>{"".join(parts)}</svg>'.encode()


def joined_pixels(
    placed: list[tuple[float, float, Picture]], width: float, height: float, file_format: str
) -> bytes:
    """One PNG or PDF that holds each picture's PNG at its place."""
    from matplotlib.image import imread

    with new_figure(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH) as figure:
        page = figure.add_axes((0, 0, 1, 1))
        for x, y, picture in placed:
            across, down = svg_size(picture.to_svg())
            pixels = imread(io.BytesIO(picture._render("png")))
            page.imshow(pixels, extent=(x, x + across, y + down, y), interpolation="none")
        page.set(xlim=(0, width), ylim=(height, 0))
        page.set_axis_off()
    return picture_of(figure, "")._render(file_format)
