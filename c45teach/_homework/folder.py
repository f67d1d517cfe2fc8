"""A teacher's folder. Its pages say who is in the class, and show up a wrong seed."""

import html
import itertools
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from c45teach._homework.students import Student
from c45teach._render.saving import write_whole


def find_pages(out: Path, pattern: str) -> dict[str, Path]:
    """The pages that match, by their students' identifiers."""
    found = {}
    for path in sorted(out.glob(f"{pattern}-*.html")):
        stem = path.stem.partition("-")[2]
        found[unicodedata.normalize("NFC", unquote(stem))] = path
    return found


def page_text(path: Path) -> str:
    """What a page says, whichever release laid it out."""
    text = re.sub(r"<[^<>]*>", " ", path.read_text("utf-8", "replace"))
    return " ".join(html.unescape(text).split())


def student_on(path: Path, student_id: str) -> Student:
    """The student, with the name that their page gives."""
    label = re.search("<b>(.*?)</b>", path.read_text("utf-8", "replace"), re.S)
    name = html.unescape(label[1] if label else "").rpartition(f" ({student_id})")[0]
    return Student(student_id, name)


def next_free(out: Path, name: str, first: int = 1) -> Path:
    """The path with the first number that is not yet taken."""
    paths = (out / name.format(number) for number in itertools.count(first))
    return next(itertools.filterfalse(Path.exists, paths))


def write_files(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
