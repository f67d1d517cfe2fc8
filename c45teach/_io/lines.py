"""A file as numbered lines of cells, whatever its format."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from c45teach._io.cells import WordCounts


class Line(NamedTuple):
    number: int
    cells: list[str]  # with no spaces round them

    @property
    def entries(self) -> dict[int, str]:
        """The cells that are not empty, under their places."""
        return {place: cell for place, cell in enumerate(self.cells) if cell}

    @property
    def extent(self) -> int:
        """How many cells the line has, up to its last that is not empty."""
        return max(self.entries) + 1


Lines = list[Line]


class EncodingGuess(NamedTuple):
    encoding: str
    word: str  # the first that depends on the guess, as it then reads


@dataclass
class RawTable:
    """A file's lines of cells, none of them blank, and how the file was saved."""

    lines: Lines
    separator: str = ""  # a workbook has none
    guess: EncodingGuess | None = None
    sheet: str = ""
    other_sheets: list[str] = field(default_factory=list)  # that are visible and hold something
    unsaved_formula: str | None = None  # the address of a cell whose result the file lacks


def words_at(place: int, lines: Lines) -> WordCounts:
    """How many of the lines have each word in that place."""
    return Counter(line.cells[place] for line in lines if place < len(line.cells))
