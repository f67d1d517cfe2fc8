"""How wide a picture's words are, which is the same on every machine.

No installed font is ever measured. Words are laid out at the widths of Arial, and an SVG holds
them to those widths in whichever font its reader has.
"""

import json
from functools import cache
from pathlib import Path

from c45teach._i18n import N_
from c45teach._render.text import text_width

# Translators: add fonts for your script before sans-serif. These three are of the same widths.
FONTS = N_("Arial,Liberation Sans,Helvetica,sans-serif")
TO_BASELINE = 0.35  # from the middle of a line, in ems


@cache
def letter_widths(bold: bool) -> dict[str, float]:
    """The width of each letter, in ems. The file has those of Liberation Sans, in thousandths."""
    weights = json.loads(Path(__file__).with_name("letter_widths.json").read_bytes())
    groups = weights["bold" if bold else "regular"]
    return {letter: int(width) / 1000 for width in groups for letter in groups[width]}


def ems(text: str, bold: bool) -> float:
    """The width of a line. Any letter that is not listed gets a square, as a Chinese one needs."""
    widths = letter_widths(bold)
    return sum(widths.get(letter, 1) for letter in text)


def held_to_width(text: str, size: float, bold: bool) -> str:
    """The attributes that keep a line of an SVG to its width, if that is known of every letter."""
    if not all(letter in letter_widths(bold) or text_width(letter) == 2 for letter in text):
        return ""
    return f' textLength="{size * ems(text, bold):.1f}" lengthAdjust="spacingAndGlyphs"'


def one_line(text: str) -> str:
    """A text with single spaces, and with what cannot be printed spelled out."""
    words = " ".join(text.split())
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in words)
