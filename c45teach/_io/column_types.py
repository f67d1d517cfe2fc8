"""Find each column's type from its words: numbers, bools, dates or categories."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from c45teach._engine.column import Column, as_text
from c45teach._i18n import E_
from c45teach._io.cells import (
    UNKNOWN_WORDS,
    Numbers,
    WordCounts,
    is_code,
    mixed_units,
    readings,
    respellings,
    shared_unit,
    without_gaps,
)
from c45teach._io.lines import Lines
from c45teach._warnings import warn

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
INFINITY = {"inf", "infinity", "∞"}
FEW_VALUES = 10
STRAY_SHARE = 0.2  # of a column's values; more words than this are no slips of the pen


@dataclass
class TextColumn:
    """A column as its file has it, before it has a type."""

    name: str
    cells: list[str]
    lines: Lines

    def words(self, unknown: list[str]) -> WordCounts:
        """How many rows hold each word, but for empty cells and the `unknown` words."""
        words = Counter(self.cells)
        for gap in ["", *unknown]:
            del words[gap]
        return words

    def about(self, word: str, *outcome: str) -> str:
        """A message that names the word's first place, and goes on with the outcome."""
        row = self.cells.index(word)
        return E_(
            "Column {name!r} has {word!r} on line {line} (row {row}), {outcome}",
            name=self.name,
            word=word,
            line=self.lines[row].number,
            row=row + 1,
            outcome=" ".join(outcome),
        )

    def warn(self, word: str, *outcome: str) -> None:
        warn(self.about(word, *outcome))

    def with_values(self, values: Mapping[str, object], dtype: str | None = None) -> Column:
        """The column with each word's value. A word that has none is unknown."""
        return Column.of(self.name, list(map(values.get, self.cells)), dtype)

    def with_numbers(self, numbers: Numbers, allow_integers: bool = False) -> Column:
        """The column with each word's number. A word that has none is unknown."""
        cells = np.array(list(map(numbers.get, self.cells)), float)
        if allow_integers and (abs(cells) < 2**53).all() and not (cells % 1).any():
            cells = cells.astype(np.int64)
        return Column.of(self.name, cells)


@dataclass
class TypeFinder:
    """Finds the types of a file's columns, where the file does not declare them."""

    separator: str
    decimal: str | None
    unknown: list[str]
    usual_gaps: bool  # whether the usual words, such as NA, mean unknown too
    keep_case: bool

    def advice_on(self, *words: str) -> str:
        return E_("If it means unknown, pass unknown={words}.", words=[*self.unknown, *words])

    def typed_columns(self, columns: list[TextColumn]) -> list[Column]:
        """The columns with their types. One column's decimal mark may settle another's."""
        all_words = [column.words(self.unknown) for column in columns]
        all_readings = [readings(self.known(words), self.decimal or ".,") for words in all_words]
        marks_in_file = {mark for by_mark in all_readings if len(by_mark) == 1 for mark in by_mark}

        typed = []
        for column, words, by_mark in zip(columns, all_words, all_readings, strict=True):
            numeric = None
            if by_mark:
                mark = self.decimal_mark(column, by_mark, marks_in_file)
                numeric = self.numeric_column(column, words, by_mark[mark])
            typed.append(numeric or self.other_column(column, words))
        return typed

    def known(self, words: WordCounts) -> WordCounts:
        """The words that would have a value in a numeric column."""
        return without_gaps(words) if self.usual_gaps else words

    def decimal_mark(
        self, column: TextColumn, by_mark: dict[str, Numbers], marks_in_file: set[str]
    ) -> str:
        """The column's own decimal mark or, if that could be either, the file's."""
        if len(by_mark) == 1 or by_mark["."] == by_mark[","]:
            return next(iter(by_mark))
        point, comma = by_mark.values()
        word = next(word for word in point if point[word] != comma.get(word))
        if len(marks_in_file) == 1:
            [mark] = marks_in_file
        elif self.separator == "," and "," not in "".join(comma):
            mark = "."
        else:
            problem = E_(
                "where the mark could be a decimal or a thousands separator. Pass "
                "decimal='.' or decimal=','."
            )
            raise ValueError(column.about(word, problem))
        if mark not in word and word in by_mark[mark]:
            number = as_text(by_mark[mark][word])
            column.warn(word, E_("read as {number}. If it is not, pass decimal=.", number=number))
        return mark

    def numeric_column(
        self, column: TextColumn, words: WordCounts, numbers: Numbers
    ) -> Column | None:
        """The column as numbers, or None if they are only codes or categories."""
        for code in filter(is_code, numbers):
            column.warn(code, E_("which looks like a code, so the column is kept as text."))
            return None
        known = self.known(words)
        strays = [word for word in known if word not in numbers]
        if strays:
            advice = self.advice_on(*strays[:FEW_VALUES])
            if are_categories(known, strays):
                column.warn(
                    strays[0],
                    E_("so the column is kept as text, for categories. {advice}", advice=advice),
                )
                return None
            for word in filter(is_quantity, strays):
                problem = E_("among numbers. Write a number there.")
                raise ValueError(column.about(word, problem, self.advice_on(word)))
            column.warn(
                strays[0],
                E_("among numbers. Every such word is read as unknown, so correct any slip."),
                advice,
            )
        for word in words:
            if word.lower() == "none" and word not in known:
                column.warn(
                    word,
                    E_("read as unknown. If it means zero, write 0 there."),
                    self.advice_on(word),
                )
        mixed = mixed_units(numbers)
        if mixed:
            problem = E_("and also {other!r}. Write them all in one unit.", other=mixed[1])
            raise ValueError(column.about(mixed[0], problem))
        return column.with_numbers(numbers, allow_integers=True)

    def other_column(self, column: TextColumn, words: WordCounts) -> Column:
        """The column as bools or as dates if all its words are, and otherwise as categories."""
        gaps = [word for word in words if word in UNKNOWN_WORDS and self.usual_gaps]
        for word in gaps:
            del words[word]
        if not words:
            return column.with_numbers({})
        if all(word.lower() in ("true", "false") for word in words):
            truths = {word: word.lower() == "true" for word in words}
            has_gaps = words.total() < len(column.cells)
            return column.with_values(truths, "boolean" if has_gaps else "bool")
        if all(map(ISO_DATE.fullmatch, words)):
            with suppress(ValueError):
                return column.with_values({word: datetime.fromisoformat(word) for word in words})

        for word in gaps:
            if word != "?":  # NA may be North America
                column.warn(
                    word,
                    E_(
                        "read as unknown. If it is not, pass unknown={words}.",
                        words=["?", *self.unknown],
                    ),
                )
        if shared_unit(words):
            column.warn(
                next(iter(words)), E_("so it is kept as text. Remove the unit for numbers.")
            )
        usual = {} if self.keep_case else respellings(words)
        if usual:
            word = next(iter(usual))
            column.warn(
                word,
                E_(
                    "read as {usual!r}. To keep such spellings apart, pass keep_case=True.",
                    usual=usual[word],
                ),
            )
        return column.with_values({word: usual.get(word, word) for word in words})


def is_quantity(word: str) -> bool:
    """Whether a word says how much, as <18 does, and so cannot be taken for unknown."""
    return any(map(str.isnumeric, word)) or word.lstrip("+-").lower() in INFINITY


def are_categories(words: WordCounts, strays: list[str]) -> bool:
    """Whether a column of numbers and these stray words is categories, as 2, 4 and more are."""
    are_measurements = len(words) > words.total() / 2  # whereas categories recur
    if are_measurements and len(strays) == words[strays[0]] == 1 and not is_quantity(strays[0]):
        return False
    return len(words) <= FEW_VALUES or len(strays) >= STRAY_SHARE * len(words)
