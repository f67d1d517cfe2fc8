"""A document as a user holds it: shortened on the screen, and whole in a file."""

import hashlib
import os
import re
import shutil
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from c45teach._i18n import _, current_language, override_language
from c45teach._render import html, latex, markdown
from c45teach._render.blocks import Block, Cell, Equations, Formula, Grid, Group, plain_text

CHECKSUMS = ".c45teach-saved"  # in a folder, the SHA-256 of the name and content of each save

# The most that the screen shows.
MAX_ROWS = 60
MAX_LINES = 24
MAX_TERMS = 20
MAX_PARTS = 6
MAX_CHARACTERS = 1_000


class Document:
    """Something that displays as HTML in Jupyter, prints as text, and can be saved.

    It stays in the language in which it was made.
    """

    def __init__(self, *blocks: Block) -> None:
        self._content = Group(blocks)
        self._language = current_language()

    def __repr__(self) -> str:
        unfolded = [block for block in self._content.blocks if not getattr(block, "summary", "")]
        with override_language(self._language):
            return plain_text(shortened(Group(unfolded)))

    def _repr_html_(self) -> str:
        with override_language(self._language):
            return html.in_notebook(shortened(self._content))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all of it as HTML, Markdown, LaTeX or text, according to the name's ending.

        A file of that name is replaced only if it is just as `save` left it.
        """
        file = Path(path).expanduser()
        with override_language(self._language):
            save_file(file, self._file_text(file).encode())

    def _file_text(self, file: Path) -> str:
        match file.suffix.lower():
            case ".html":
                return html.page(self._content, file.stem)
            case ".md":
                return markdown.render(self._content) + "\n"
            case ".tex":
                return latex.page(self._content)
            case ".txt":
                return plain_text(self._content) + "\n"
        raise ValueError(f"Cannot save {file.name!r}: end the name with .html, .md, .tex or .txt.")


def shortened(block: Block) -> Block:
    """A block cut down for the screen, with a note of whatever is left out."""
    match block:
        case Group(blocks, kind="series") if len(blocks) > MAX_PARTS:
            note = _("Parts left out here: {n}. save() keeps all.", n=len(blocks) - MAX_PARTS)
            half = MAX_PARTS // 2
            return shortened(Group([*blocks[:half], note, *blocks[-half:]]))
        case Group(blocks):
            return replace(block, blocks=list(map(shortened, blocks)))
        case Grid(rows=rows) if len(rows) > MAX_ROWS:
            return shortened_grid(block)
        case Equations(lines) if len(lines) > MAX_LINES:
            note = _("Lines left out here: {n}. save() keeps all.", n=len(lines) - MAX_LINES)
            opening = Equations(lines[: MAX_LINES - 4])
            results = Equations(lines[-4:])
            return shortened(Group([opening, note, results]))
        case Equations(lines):
            return Equations([(name, list(map(first_terms, sides))) for name, sides in lines])
        case str() if len(block) > MAX_CHARACTERS:
            half = MAX_CHARACTERS // 2
            return f"{block[:half]} … {block[-half:]}"
    return block


def shortened_grid(table: Grid) -> Group:
    """The rows around the first marked one, and a note of which they are."""
    total = len(table.rows)
    middle = min(table.marked, default=0)
    start = max(0, min(middle - MAX_ROWS // 2, total - MAX_ROWS))
    end = start + MAX_ROWS
    marked = {row - start for row in table.marked}
    greyed = {row - start for row in table.greyed}
    part = replace(table, rows=table.rows[start:end], marked=marked, greyed=greyed)
    note = _(
        "Rows {first} to {last} of {total:,} are shown.", first=start + 1, last=end, total=total
    )
    return Group([part, note])


def first_terms(side: Cell) -> Cell:
    """The start of a long sum, and a count of the rest."""
    if isinstance(side, str):
        return side
    if len(side.operands) <= MAX_TERMS:  # the long sum may be inside, as in 1 − (…)
        return Formula(side.operator, tuple(map(first_terms, side.operands)))
    more = _("… ({n} more)", n=len(side.operands) - MAX_TERMS)
    return Formula(side.operator, (*side.operands[:MAX_TERMS], more))


def save_file(path: Path, content: bytes) -> None:
    """Write a file, unless that would destroy anything but what was last saved under its name."""
    record = path.with_name(CHECKSUMS)
    name = checksum(os.fsencode(path.name))
    last_saved = re.findall(name + rb" (\w+)", read_if_there(record))[-1:]
    old = read_if_there(path)
    if old not in (b"", content) and checksum(old) not in last_saved:
        raise FileExistsError(
            f"{path} was left as it is: save() has no record of writing it, or it has been "
            "changed since. Choose another name, or delete the file first."
        )
    write_whole(path, content)
    # In a shared folder, the record may be someone else's.
    with suppress(PermissionError), record.open("ab") as file:
        file.write(name + b" " + checksum(content) + b"\n")


def read_if_there(path: Path) -> bytes:
    """A file's content, which is empty if there is no such file."""
    return path.read_bytes() if path.exists() else b""


def checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def write_whole(path: Path, content: bytes) -> None:
    """Write or replace a file. A full disk or Ctrl-C leaves it as it was."""
    target = path.resolve()  # through a link, not over it
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a network drive may report a full disk only now
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # not the draft's name
    finally:
        draft.unlink(missing_ok=True)
