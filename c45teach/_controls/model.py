"""A control is a few inputs, each with a finite set of values, and a view of any choice of them.

In a notebook it gets widgets, and on the website a form. Every control has the input "hidden",
which keeps its answer from a class that is to guess.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from c45teach._draw.cuts import CUT_AXIS
from c45teach._render.blocks import Block


@dataclass(frozen=True)
class Track:
    """A slider that runs under the axis of the picture with which a view begins."""

    ends = CUT_AXIS
    stops: list[float]  # where each value lies, from 0 at one end to 1 at the other
    readouts: list[str]


@dataclass(frozen=True)
class Input:
    label: str
    start: Any = False
    values: Sequence[Any] = (False, True)
    needs: str = ""  # a switch without which it does nothing
    track: Track | None = None


@dataclass(frozen=True)
class Control:
    inputs: dict[str, Input]
    view: Callable[..., Sequence[Block]]  # takes a value for each input, by name
    presets: dict[str, dict[str, Any]] = field(default_factory=dict)  # values, by label
