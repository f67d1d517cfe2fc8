"""Open a file, and turn its bytes into text."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from c45teach._i18n import E_
from c45teach._io.lines import EncodingGuess

MAX_BYTES = 200_000_000
SUFFIX = re.compile(r"\.(csv|tsv|txt|xlsx?|arff|data|test|names)\Z", re.I)
DOCUMENT = re.compile(r'\s*(<!doctype|<html|<\?xml|%PDF|\{\\rtf|\{\s*"|\[\s*(\{|\[\n))', re.I)
UNICODE = re.compile(r"ascii|utf-(8|16|32)", re.I)
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f][^\s,;|\"]{0,12}")

Source = str | os.PathLike[str] | IO[str] | IO[bytes]


class Text(NamedTuple):
    content: str
    guess: EncodingGuess | None


@contextmanager
def name_in_errors(file: Path) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    try:
        yield
    except ValueError as error:
        error.args = (E_("Cannot read {name}: {error}", name=file.name, error=error),)
        raise


def open_source(source: Source) -> tuple[Path, str | bytes]:
    """The source's path, or a name for it, and its content."""
    if hasattr(source, "read"):
        path = Path(str(getattr(source, "name", E_("the table"))))
        return path, source.read(MAX_BYTES + 1)
    if isinstance(source, str) and "\n" in source.strip() and not SUFFIX.search(source):
        return Path(E_("the table")), source  # whereas "data\new.csv" is a mistyped path
    path = Path(source).expanduser()
    if path.suffix == ".names":
        path = path.with_suffix(".data")
    return path, read_file(path)


def read_file(path: Path) -> bytes:
    """The file's bytes, up to just over the limit."""
    if not path.is_file():
        what = "is a folder" if path.is_dir() else "does not exist"
        raise FileNotFoundError(f"{path.absolute()} {what}. Give the path of a table file.")
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, MAX_BYTES + 1))


def check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValueError(f"it is over the limit of {MAX_BYTES // 10**6} MB. Save fewer rows.")


def decode(content: str | bytes, given_encoding: str | None) -> Text:
    """The text, with plain line ends. Only Unicode can be told from the bytes without a guess."""
    check_size(content)
    not_a_table = E_("it holds binary data or a document, not a table. Save it as .csv or .xlsx.")
    encoding = given_encoding
    if isinstance(content, bytes):
        import chardet  # a pasted table needs no library

        content = content.removesuffix(b"\n\x1a")  # how files ended under DOS
        # After blank lines, a name such as BMI is not taken for the signature of a bitmap.
        margin = b"\n\n" if content[:2].isalnum() else b""
        encoding = encoding or chardet.detect(margin + content, max_bytes=MAX_BYTES)["encoding"]
        if encoding is None:
            raise ValueError(not_a_table)
        try:
            content = content.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ValueError(
                f"it is not valid {encoding} ({error}). Give the right encoding, such as cp1252."
            ) from None
    text = content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or DOCUMENT.match(text):
        raise ValueError(not_a_table)
    if encoding and not given_encoding and not UNICODE.match(encoding):
        word = NON_ASCII_WORD.search(text)
        if word:
            return Text(text, EncodingGuess(encoding, word[0]))
    return Text(text, None)
