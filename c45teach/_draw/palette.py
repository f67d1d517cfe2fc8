"""The colours and shapes that all pictures share."""

from functools import cache

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
PALETTE = ("#E69F00", "#0072B2", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000")
MARKERS = "so^DvPX"  # matplotlib's shapes, for those who cannot tell the colours apart
INK = "#222222"
HIGHLIGHT = "#D55E00"


def class_colour(label: int) -> str:
    """The colour of a class, which is the same in every picture."""
    return PALETTE[label % len(PALETTE)]


@cache
def tint(label: int, whiteness: float) -> str:
    """A class's colour, mixed with white."""
    channels = bytes.fromhex(class_colour(label)[1:])
    mixed = [round(channel + (255 - channel) * whiteness) for channel in channels]
    return "#" + bytes(mixed).hex()
