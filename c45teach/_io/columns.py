"""What a word means (a number, a gap, or another word), and so what type each column has."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from c45teach._engine.table import UNKNOWN, Column, Ints, as_text, warn
from c45teach._i18n import E_, _

# Spelled out, since Na is an element and Nan a name.
UNKNOWN_WORDS = {"?", "NA", "na", "N/A", "N/a", "n/a", "#N/A", "<NA>"}
UNKNOWN_WORDS |= {"NaN", "nan", "NAN", "NULL", "Null", "null"}
UNKNOWN_AMONG_NUMBERS = {word.lower() for word in UNKNOWN_WORDS}
UNKNOWN_AMONG_NUMBERS |= {"", "none", "unknown", "missing", "#div/0!", "-", "--", "–", "—", "."}
UNITS = "%$€£¥"
UNIT = re.compile(r"^([+-]?)[$€£¥] *|(?<! ) *[%$€£¥]$")
PLAIN_NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]*)?")
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, it would lose digits
GENOTYPE = re.compile(r"(([a-z])\2)+", re.I)  # such as Aa or AaBb, whose capitals have a meaning
TOTAL_NAME = "(grand )?totals?|合计|总计"
FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(33, 127)}  # but not ² or ½
NARROW = str.maketrans(FULL_WIDTH) | str.maketrans("−\uffe5\uffe1\xa0\u2009\u202f", "-¥£   ")
TO_PYTHON = {".": str.maketrans("", "", ",' ’"), ",": str.maketrans(",", ".", ".' ’")}

Numbers = dict[str, float]  # words, and the number that each stands for


class NumberCell(str):
    """A cell that a workbook holds as a number. It has every digit, and needs no decimal mark."""


def numeral_pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}' ’][0-9]{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?")


NUMERAL = {".": numeral_pattern(".", ","), ",": numeral_pattern(",", ".")}


def read_numeral(word: str, mark: str) -> float | None:
    """The number that the word stands for under this decimal mark, if it is one."""
    if isinstance(word, NumberCell):
        return float(word.removesuffix("%"))
    if PLAIN_NUMERAL.fullmatch(word):  # the usual case, quickly
        if mark == ".":
            return float(word)
    else:
        word = UNIT.sub(r"\1", word.strip().translate(NARROW))
    if NUMERAL[mark].fullmatch(word):
        return float(word.translate(TO_PYTHON[mark]))
    return None


def read_numerals(words: Iterable[str], mark: str) -> Numbers:
    """Those of the words that are numbers under this decimal mark."""
    numbers = {}
    for word in words:
        number = read_numeral(word, mark)
        if number is not None:
            numbers[word] = number
    return numbers


def is_gap(word: str) -> bool:
    """Whether the word means unknown when it stands among numbers."""
    return word.strip().lower() in UNKNOWN_AMONG_NUMBERS


def without_gaps(words: Counter[str]) -> Counter[str]:
    return Counter({word: count for word, count in words.items() if not is_gap(word)})


def readings(words: Counter[str], marks: str = ".,") -> dict[str, Numbers]:
    """The numbers under each mark that fits best, if they are most of the cells or of the words."""
    by_mark = {mark: read_numerals(words, mark) for mark in marks}
    most = max(map(len, by_mark.values()))
    best = {}
    for mark, numbers in by_mark.items():
        if len(numbers) == most:
            n_cells = sum(words[word] for word in numbers)
            if most > len(words) / 2 or n_cells > words.total() / 2:
                best[mark] = numbers
    return best


def first_code(numbers: Numbers) -> str | None:
    """The first of the words that is a code, such as 007, if any is."""
    codes = filter(CODE.fullmatch, numbers)
    return next((word for word in codes if not isinstance(word, NumberCell)), None)


def numbers_among(words: Counter[str]) -> tuple[str, Numbers]:
    """The decimal mark and the numbers, if the column is mostly numbers and they are no codes."""
    for mark, numbers in readings(without_gaps(words)).items():
        if not first_code(numbers):
            return mark, numbers
    return ".", {}


def mixed_units(numbers: Numbers) -> list[str]:
    """Two words in different units, such as $5 and €6 or 85% and 0.85, if there are any."""
    units = set("".join(numbers).translate(NARROW)).intersection(UNITS)
    words = [
        max(numbers, key=lambda word: unit in word.translate(NARROW)) for unit in sorted(units)
    ]
    if "%" in units:  # whereas 90 beside 85% can only be 90%
        words += [word for word in numbers if 0 < numbers[word] < 1 and word[-1].isdigit()]
    return words[:2] if len(words) > 1 else []


def spelling(word: str) -> str:
    """What is left of a word without its capitals, width, spare spaces and full stop."""
    narrow = unicodedata.normalize("NFC", word).translate(NARROW)
    plain = " ".join(narrow.split()).removesuffix(".")
    if GENOTYPE.fullmatch(plain):
        return plain
    return plain.casefold()


def respellings(words: Counter[str]) -> dict[str, str]:
    """Each word that is a rarer spelling of another, and that other."""
    commonest: dict[str, str] = {}
    rarer = {}
    for word, _count in words.most_common():
        usual = commonest.setdefault(spelling(word), word)
        if usual != word:
            rarer[word] = usual
    return rarer


# A column's type

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
MEASUREMENT = re.compile(r"[+-]?\d+(?:[.,]\d+)?\s*([^\d\s.,号日#]+)")  # 3号 is a label
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no|nr|number|index|key)\.?$)|[a-z]I[Dd]$|编号|序号|学号")
ROW_NAME = re.compile(r"day|row|case|example|instance|sample|record|[rst]id|#|column 1|样本", re.I)
INFINITY = {"inf", "infinity", "∞"}
FEW_VALUES = 10
STRAY_SHARE = 0.2  # of a column's values; more words than this are no slips of the pen
FEWEST_ROWS = 4  # in fewer rows, all-different values are no sign of anything


@dataclass
class TextColumn:
    """A column as its distinct words, so that each is read once however many rows hold it."""

    name: str
    words: list[str]
    codes: Ints  # each row's place among the words
    line_numbers: list[int]

    def counts(self, unknown: Sequence[str]) -> Counter[str]:
        """How many rows hold each word, but for empty cells and the `unknown` words."""
        counts = Counter[str]()
        for word, n_rows in zip(self.words, np.bincount(self.codes).tolist(), strict=True):
            if word and word not in unknown:
                counts[word] = counts.get(word, 0) + n_rows
        return counts

    def about(self, word: str, outcome: str) -> str:
        """A message that names the word's first place, and goes on with the outcome."""
        row = int(np.argmax(self.codes == self.words.index(word)))
        return E_(
            "Column {name!r} has {word!r} on line {line} (row {row}), {outcome}",
            name=self.name,
            word=word,
            line=self.line_numbers[row],
            row=row + 1,
            outcome=outcome,
        )

    def warn(self, word: str, outcome: str) -> None:
        warn(self.about(word, outcome))

    def error(self, word: str, problem: str) -> ValueError:
        return ValueError(self.about(word, problem))

    def with_values(self, values: Mapping[str, object], dtype: str | None = None) -> Column:
        """The column with each word's value. A word that has none is unknown."""
        cells = [values.get(word) for word in self.words]
        return Column.from_codes(self.name, cells, self.codes, dtype)

    def with_numbers(self, numbers: Numbers, allow_integers: bool = False) -> Column:
        """The column with each word's number. A word that has none is unknown."""
        cells = np.array([numbers.get(word, np.nan) for word in self.words])
        if allow_integers and (abs(cells) < 2**53).all() and not (cells % 1).any():
            cells = cells.astype(np.int64)
        return Column.from_codes(self.name, cells, self.codes)


@dataclass
class TypeFinder:
    """Finds the types of a file's columns, where the file does not declare them."""

    separator: str
    decimal: str | None
    unknown: list[str] | None
    keep_case: bool

    @property
    def usual_gaps(self) -> bool:
        """Whether the usual words mean unknown. A list that is empty, or has one, replaces them."""
        if self.unknown is None:
            return True
        return bool(self.unknown) and UNKNOWN_WORDS.isdisjoint(self.unknown)

    def advice_on(self, *words: str) -> str:
        return E_(
            "If it means unknown, pass unknown={words}.", words=[*(self.unknown or []), *words]
        )

    def typed_columns(self, columns: list[TextColumn]) -> list[Column]:
        """The columns with their types. One column's decimal mark may settle another's."""
        for column in columns:
            column.words = list(map(tidy, column.words))
        words = [column.counts(self.unknown or []) for column in columns]
        all_readings = [readings(self.known(counts), self.decimal or ".,") for counts in words]
        marks_in_file = {mark for by_mark in all_readings if len(by_mark) == 1 for mark in by_mark}

        typed = []
        for column, counts, by_mark in zip(columns, words, all_readings, strict=True):
            numeric = None
            if by_mark:
                mark = self.decimal_mark(column, by_mark, marks_in_file)
                numeric = self.numeric_column(column, counts, by_mark[mark])
            typed.append(numeric or self.other_column(column, counts))
        return typed

    def known(self, words: Counter[str]) -> Counter[str]:
        """The words that would have a value in a numeric column."""
        if self.usual_gaps:
            return without_gaps(words)
        return words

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
            raise column.error(
                word,
                E_(
                    "where the mark could be a decimal or a thousands separator. Pass "
                    "decimal='.' or decimal=','."
                ),
            )
        if mark not in word and word in by_mark[mark]:
            number = as_text(by_mark[mark][word])
            column.warn(word, E_("read as {number}. If it is not, pass decimal=.", number=number))
        return mark

    def numeric_column(
        self, column: TextColumn, words: Counter[str], numbers: Numbers
    ) -> Column | None:
        """The column as numbers, or None if they are only codes or categories."""
        code = first_code(numbers)
        if code:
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
                raise column.error(word, f"{problem} {self.advice_on(word)}")
            outcome = E_("among numbers. Every such word is read as unknown, so correct any slip.")
            column.warn(strays[0], f"{outcome} {advice}")
        for word in words:
            if word.lower() == "none" and word not in known:
                outcome = E_("read as unknown. If it means zero, write 0 there.")
                column.warn(word, f"{outcome} {self.advice_on(word)}")
        mixed = mixed_units(numbers)
        if mixed:
            problem = E_("and also {other!r}. Write them all in one unit.", other=mixed[1])
            raise column.error(mixed[0], problem)
        return column.with_numbers(numbers, allow_integers=True)

    def other_column(self, column: TextColumn, words: Counter[str]) -> Column:
        """The column as bools or as dates if all its words are, and otherwise as categories."""
        gaps = [word for word in words if word in UNKNOWN_WORDS and self.usual_gaps]
        for word in gaps:
            del words[word]
        if not words:
            return column.with_numbers({})
        if all(word.lower() in ("true", "false") for word in words):
            truths = {word: word.lower() == "true" for word in words}
            has_gaps = words.total() < len(column.codes)
            return column.with_values(truths, "boolean" if has_gaps else "bool")
        if all(map(ISO_DATE.fullmatch, words)):
            with suppress(ValueError):
                return column.with_values({word: datetime.fromisoformat(word) for word in words})

        for word in gaps:
            if word != "?":  # NA may be North America
                whole_list = ["?", *(self.unknown or [])]
                column.warn(
                    word,
                    E_("read as unknown. If it is not, pass unknown={words}.", words=whole_list),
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


def tidy(cell: str) -> str:
    """The cell without spaces round it, and with each accent written one way."""
    if isinstance(cell, NumberCell):
        return cell
    return unicodedata.normalize("NFC", cell.strip())


def is_quantity(word: str) -> bool:
    """Whether a word says how much, as <18 does, and so cannot be taken for unknown."""
    return any(map(str.isnumeric, word)) or word.lstrip("+-").lower() in INFINITY


def are_categories(words: Counter[str], strays: list[str]) -> bool:
    """Whether a column of numbers and these stray words is categories, as 2, 4 and more are."""
    are_measurements = len(words) > words.total() / 2  # whereas categories recur
    if are_measurements and len(strays) == words[strays[0]] == 1 and not is_quantity(strays[0]):
        return False
    return len(words) <= FEW_VALUES or len(strays) >= STRAY_SHARE * len(words)


def shared_unit(words: Collection[str]) -> str:
    """The unit, if there are several words and all are like 70 kg. Otherwise it is empty."""
    units = {match[1] if match else "" for match in map(MEASUREMENT.fullmatch, words)}
    if len(words) > 2 and len(units) == 1:
        return units.pop()
    return ""


def id_problem(column: Column, only_attribute: bool) -> str | None:
    """Why the column looks like an ID, if it does."""
    ranks = column.ranks[column.ranks != UNKNOWN]
    if column.kind == "date" or len(ranks) < FEWEST_ROWS or np.bincount(ranks).max() > 1:
        return None
    if not column.numeric:
        if shared_unit(list(map(as_text, column.values))):
            return None
        return _("looks like an ID: every value is different. Drop it:")
    if column.has_fractions:
        return None
    name = str(column.name)
    numbers = column.values if ROW_NAME.fullmatch(name) else column.values[ranks]
    if not only_attribute and (abs(np.diff(numbers)) == 1).all():
        return _("looks like an ID: it counts the rows. Drop it:")
    if ID_NAME.search(name):
        return _("looks like an ID: no number occurs twice. Drop it:")
    return None


def code_to_drop(name: Hashable) -> str:
    return f"table = table.drop(columns=[{name!r}], errors='ignore')"
