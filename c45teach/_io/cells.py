"""What the word in a cell means: a number, a gap, or another spelling of a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable

# Spelled out, since Na is an element and Nan a name.
UNKNOWN_WORDS = {"?", "NA", "na", "N/A", "N/a", "n/a", "#N/A", "<NA>"}
UNKNOWN_WORDS |= {"NaN", "nan", "NAN", "NULL", "Null", "null"}
UNKNOWN_AMONG_NUMBERS = set(map(str.lower, UNKNOWN_WORDS))
UNKNOWN_AMONG_NUMBERS |= {"", "none", "unknown", "missing", "#div/0!", "-", "--", "–", "—", "."}
UNITS = "%$€£¥"
UNIT = re.compile(r"^([+-]?)[$€£¥] *|(?<! ) *[%$€£¥]$")
PLAIN_NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]*)?")
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, it would lose digits
MEASUREMENT = re.compile(r"[+-]?\d+(?:[.,]\d+)?\s*([^\d\s.,号日#]+)")  # 3号 is a label
GENOTYPE = re.compile(r"(([a-z])\2)+", re.I)  # such as Aa or AaBb, whose capitals have a meaning
TOTAL_NAME = "(grand )?totals?|合计|总计"
FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(33, 127)}  # but not ² or ½
NARROW = str.maketrans(FULL_WIDTH) | str.maketrans("−\uffe5\uffe1\xa0\u2009\u202f", "-¥£   ")
TO_PYTHON = {".": str.maketrans("", "", ",' ’"), ",": str.maketrans(",", ".", ".' ’")}

WordCounts = Counter[str]  # how many cells hold each word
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


def without_gaps(words: WordCounts) -> WordCounts:
    return Counter({word: count for word, count in words.items() if not is_gap(word)})


def readings(words: WordCounts, marks: str = ".,") -> dict[str, Numbers]:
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


def is_code(word: str) -> bool:
    """Whether the digits are a code, such as 007."""
    return bool(CODE.fullmatch(word)) and not isinstance(word, NumberCell)


def numbers_among(words: WordCounts) -> tuple[str, Numbers]:
    """The decimal mark and the numbers, if the column is mostly numbers and they are no codes."""
    for mark, numbers in readings(without_gaps(words)).items():
        if not any(map(is_code, numbers)):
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


def respellings(words: WordCounts) -> dict[str, str]:
    """Each word that is a rarer spelling of another, and that other."""
    commonest: dict[str, str] = {}
    rarer = {}
    for word, _count in words.most_common():
        usual = commonest.setdefault(spelling(word), word)
        if usual != word:
            rarer[word] = usual
    return rarer


def tidy(cell: str) -> str:
    """The cell without spaces round it, and with each accent written one way."""
    return unicodedata.normalize("NFC", cell.strip())


def shared_unit(words: Collection[str]) -> str:
    """The unit, if there are several words and all are like 70 kg. Otherwise it is empty."""
    units = {match[1] if match else "" for match in map(MEASUREMENT.fullmatch, words)}
    if len(words) > 2 and len(units) == 1:
        return units.pop()
    return ""
