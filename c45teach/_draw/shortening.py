"""Names, shortened to fit the room that a plot has for them."""

import re
from collections.abc import Iterable
from os.path import commonprefix

from c45teach._draw.lettering import ems, one_line
from c45teach._draw.style import FONT_SIZE
from c45teach._engine.column import as_text


def text_points(text: str, bold: bool = False) -> float:
    """The width of a line of text."""
    return FONT_SIZE * ems(text, bold)


def shorten(name: object, room: float, bold: bool = False) -> str:
    """A name on one line. If too wide it loses its middle, as names often differ at an end."""
    text = one_line(as_text(name))
    shown = text
    kept = min(len(text), int(room / 3))  # hardly a letter is narrower
    while kept > 0 and text_points(shown, bold) > room:
        kept -= 1
        ending = kept // 3
        shown = text[: kept - ending] + "…" + text[len(text) - ending :]
    return shown


def shorten_among(names: Iterable[object], name: object, room: float, bold: bool = False) -> str:
    """A shortened name. If that would fit another of the names, it shows where they differ."""
    text = one_line(as_text(name))
    shown = shorten(text, room, bold)
    if shown == text:
        return shown
    start, _dots, end = shown.partition("…")
    others = {one_line(as_text(other)) for other in names} - {text}
    twins = [other for other in others if other.startswith(start) and other.endswith(end)]
    if not twins:
        return shown
    shared = max((commonprefix([text, twin]) for twin in twins), key=len)  # noqa: RUF071
    before_the_word = re.sub("[a-zA-Z0-9]{1,3}$", "", shared)
    return shorten(f"{text[:2]}…{text.removeprefix(before_the_word)}", room, bold)
