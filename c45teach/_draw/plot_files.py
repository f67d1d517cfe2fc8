"""A matplotlib figure as a file: SVG in its reader's fonts, or else PNG or PDF."""

from __future__ import annotations

import io
import re
from copy import deepcopy
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

from c45teach._draw.lettering import FONTS, held_to_width
from c45teach._draw.picture import PNG_DPI, Picture
from c45teach._draw.style import FONT_SIZE, OWN_FONT, styled
from c45teach._i18n import _

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

CHINESE_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "PingFang SC")
OWN_FONT_SIZES = {"normal": 10.3, "bold": 9.6}  # at which it is about as wide as Arial
SVG_TEXT = re.compile("(<text [^>]*)>([^<]*)")


def picture_of(figure: Figure, page: Bbox, text: str) -> Picture:
    """This part of a figure, in inches, as a Picture with this text form."""
    fonts = _(FONTS)

    @cache
    def render(file_format: str) -> bytes:
        if file_format == "svg":
            return svg_of(figure, page, fonts).encode()
        return printed(figure, page, file_format)

    return Picture(text, render)


@styled()
def svg_of(figure: Figure, page: Bbox, fonts: str) -> str:
    """A figure as SVG, whose words are set in the first of these fonts that its reader has."""

    def lettered(element: re.Match[str]) -> str:
        tag, words = element.groups()
        width = held_to_width(unescape(words), FONT_SIZE, "font-weight" in tag)
        return f"{tag.replace(repr(OWN_FONT), fonts)}{width}>{words}"

    file = io.StringIO()
    figure.savefig(file, format="svg", bbox_inches=page, metadata={"Date": None, "Creator": None})
    return SVG_TEXT.sub(lettered, file.getvalue())


@styled(for_browser=False)
def printed(figure: Figure, page: Bbox, file_format: str) -> bytes:
    """A figure as PNG or PDF, in matplotlib's own font and any Chinese one that is installed."""
    from matplotlib import font_manager
    from matplotlib.text import Text

    figure = deepcopy(figure)  # the SVG keeps its own font
    chinese = [font for font in CHINESE_FONTS if font in font_manager.get_font_names()]
    for text in figure.findobj(Text):
        text.set(family=[OWN_FONT, *chinese], size=OWN_FONT_SIZES[str(text.get_fontweight())])
    file = io.BytesIO()
    figure.savefig(file, format=file_format, bbox_inches=page, dpi=PNG_DPI)
    return file.getvalue()
