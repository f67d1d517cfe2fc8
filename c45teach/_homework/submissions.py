"""Read what was handed in: a folder, a zip, or one table for the class."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from c45teach._homework.boxes import MARKED
from c45teach._homework.console import print_warning
from c45teach._homework.csv_files import Row, encoding_of, read_rows, read_saved
from c45teach._i18n import Later, later
from c45teach._io.files import name_in_errors, read_file
from c45teach._io.lines import EncodingGuess
from c45teach._io.workbooks import is_workbook

NAME_IS_UTF8 = 0x800  # a flag of a zip's entry
MAX_KILOBYTES = 100  # a sheet saves about 2
# What macOS adds to a zip or a folder, a zip's folders, and the receipt that Blackboard adds
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$)|/$|_attempt_\d{4}(-\d\d){5}\.txt$")


@dataclass
class Submission:
    """A file, or a line of a table for the whole class."""

    where: str | Later
    row: Row = field(default_factory=dict)
    guess: EncodingGuess | None = None
    fault: Later | None = None  # why it has no row

    def typed(self, box: str) -> str:
        return self.row.get(box.lower(), "").lstrip("'")


def files_in(source: Path, encoding: str | None) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    """Each file's name and a way to open it, oldest first. No zip is unpacked, nor link followed.

    Of two that are as old, "x (1)" comes after "x".
    """
    if source.is_dir():
        paths = [path for path in source.rglob("*") if path.is_file() and not path.is_symlink()]
        for path in sorted(paths, key=lambda path: (path.stat().st_mtime, path.stem, path)):
            yield path.relative_to(source).as_posix(), partial(io.FileIO, path)
        return
    try:
        archive = zipfile.ZipFile(source, metadata_encoding="latin-1")  # which keeps every byte
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is not a whole zip file. Download it again.") from None
    with archive:
        for entry in sorted(
            archive.infolist(), key=lambda it: (it.date_time, Path(it.filename).stem)
        ):
            name = entry.orig_filename
            if not entry.flag_bits & NAME_IS_UTF8:
                spelt = name.encode("latin-1")
                name = spelt.decode(encoding_of(spelt, encoding) or "ascii", "replace")
                if "\ufffd" in name:
                    print_warning(
                        f"{name!r} is not in UTF-8. To read it, pass --encoding, such as gbk."
                    )
            yield name, partial(archive.open, entry)


def read_handed_in(submission: Submission, content: bytes, encoding: str | None) -> Later | None:
    """Fill in a submission from the file that a sheet saved, or return why it is not one."""
    if len(content) > 1000 * MAX_KILOBYTES:
        return later("it is over {size} kB", size=MAX_KILOBYTES)
    if is_workbook(content):  # which may unpack to any size
        return later("it is a workbook, a document or a zip")
    table = read_saved(content, encoding)
    header, rows = read_rows(table)
    if not header:
        return later("it has no column named id")
    if len(rows) != 1:
        return later("it has {n} rows under its headings, not one", n=len(rows))
    (submission.row,) = rows.values()
    submission.guess = table.guess
    return None


def read_download(source: Path, encoding: str | None) -> list[Submission]:
    """A submission for each student's file in a folder or zip."""
    submissions = []
    for name, open_file in files_in(source, encoding):
        if CLUTTER.search(name):
            continue
        submission = Submission("".join(sign if sign.isprintable() else "?" for sign in name))
        try:
            with open_file() as file:
                content = file.read(1000 * MAX_KILOBYTES + 1)
            submission.fault = read_handed_in(submission, content, encoding)
        except Exception:  # a file, or an entry of a zip, can be broken in any way
            submission.fault = later("it is a picture, a document or a damaged file")
        submissions.append(submission)
    return submissions


def read_submissions(source: Path, encoding: str | None) -> tuple[list[str], list[Submission]]:
    """The boxes to mark, and what was handed in: a folder, a zip, or one table for the class."""
    if not source.exists():
        raise ValueError(f"{source} does not exist. Give a folder, a zip or a table of answers.")
    if source.is_dir() or source.suffix.lower() == ".zip":
        return MARKED, read_download(source, encoding)
    with name_in_errors(source):
        table = read_saved(read_file(source), encoding)
        header, rows = read_rows(table)
        asked = [box for box in MARKED if box.lower() in map(str.lower, header)]
        if not asked:
            raise ValueError(
                "it has no column named id, or none of its columns is named as in answers.csv, "
                "such as entropy."
            )
    return asked, [Submission(later("line {n}", n=n), row, table.guess) for n, row in rows.items()]
