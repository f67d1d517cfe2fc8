"""Write to a teacher's folder, without losing what is there."""

import itertools
import os
from pathlib import Path

from c45teach._render.saving import write_whole


def next_free(out: Path, name: str, first: int = 1) -> Path:
    """The path with the first number that is not yet taken."""
    paths = (out / name.format(number) for number in itertools.count(first))
    return next(itertools.filterfalse(Path.exists, paths))


def write_files(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)


def back_up(out: Path, paths: list[Path]) -> None:
    """Move those of the paths that exist to a new folder."""
    existing = set(filter(Path.exists, paths))
    if existing:
        backup = next_free(out, "backup-{}")
        print(f"Moving the files that are replaced, with any marks in them, to {backup}.")
        for path in existing:
            os.renames(path, backup / path.relative_to(out))
