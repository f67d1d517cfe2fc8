"""C4.5's own format: a .names file and a .data file."""

import re

from c45teach._io.declared import DeclaredTable, DeclaredType
from c45teach._io.lines import Line

# A backslash escapes any character. Substituting \1 drops a match, but keeps an escape.
COMMENT = re.compile(r"(\\.)|\|.*")
ENTRY = re.compile(r"(?:\\.|,\s*|\.(?=\S)|[^.\n])+")  # after a comma, it may go on to a new line
ATTRIBUTE = re.compile(r"((?:\\.|[^:])++):(.+)", re.S)
FULL_STOP = re.compile(r"(\\.)|\.\s*$")
VALUE = re.compile(r"((?:\\.|[^,])*+),")
C45_TYPES = {"continuous": "number", "ignore": "ignore"}


def read_c45(declarations: str, data: str) -> DeclaredTable | None:
    """The data under the declared names, or None if the .names file is only prose."""
    pieces = ENTRY.findall(COMMENT.sub(r"\1", declarations))
    entries = list(filter(None, map(str.strip, pieces)))
    if len(entries) < 2 or ATTRIBUTE.fullmatch(entries[0]) or not ATTRIBUTE.fullmatch(entries[1]):
        return None
    classes = c45_values(entries[0])
    if len(classes) < 2:
        return None

    remedy = "Correct that, or pass header=False to read the data without the .names file."
    table = DeclaredTable([], [], [])
    for entry in entries[1:]:
        attribute = ATTRIBUTE.fullmatch(entry)
        if not attribute:
            raise ValueError(f"its .names file has {entry!r} in place of 'name: values'. {remedy}")
        table.names.append(unescape(attribute[1]))
        table.types.append(c45_type(attribute[2].strip()))
    table.names.append("class")
    table.types.append(classes)

    for number, line in enumerate(COMMENT.sub(r"\1", data).split("\n"), 1):
        cells = c45_values(FULL_STOP.sub(r"\1", line))
        if cells == [""]:
            continue
        if len(cells) != len(table.names):
            raise ValueError(
                f"its .names file declares {len(table.names)} values with the class, "
                f"but line {number} has {len(cells)}. {remedy}"
            )
        table.lines.append(Line(number, ["" if cell == "?" else cell for cell in cells]))
    return table


def c45_type(text: str) -> DeclaredType:
    if re.fullmatch(r"discrete\s+\d+", text):
        return "text"
    return C45_TYPES.get(text.lower()) or c45_values(text)


def c45_values(text: str) -> list[str]:
    """The values between the commas, in a declaration or in a row."""
    return list(map(unescape, VALUE.findall(text + ",")))


def unescape(text: str) -> str:
    if "\\" in text:
        text = re.sub(r"\\(.)", r"\1", text)
    return " ".join(text.split())
