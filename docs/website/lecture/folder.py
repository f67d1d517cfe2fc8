"""Write a lecture's files, and never over one that the teacher has changed."""

import json
from collections.abc import Iterable
from pathlib import Path

from docs.website.package import checksum, read_if_there, write_whole

NOTEBOOK = "lecture.ipynb"
RECORD = ".c45teach-lecture"  # the SHA-256 of each file as it was last written, by name

Files = dict[str, bytes]  # the content of each, by name


def recorded(folder: Path) -> dict[str, str]:
    return dict(json.loads(read_if_there(folder / RECORD) or "{}"))


def digest(content: bytes) -> str:
    return checksum(content).decode()


def changed_by_the_teacher(folder: Path, files: Files) -> list[str]:
    """The files in the folder that are neither as they were written, nor as they are to be."""
    written = recorded(folder)
    changed = []
    for name, content in files.items():
        old = read_if_there(folder / name)
        if old not in (b"", content) and digest(old) != written.get(name):
            changed.append(name)
    return changed


def listed(folder: Path, names: Iterable[str]) -> str:
    return "".join(f"\n  {folder / name}" for name in names)


def check_unchanged(folder: Path, sources: Files) -> None:
    """Refuse to put a new table and notebook in place of the teacher's."""
    changed = changed_by_the_teacher(folder, sources)
    if changed:
        raise FileExistsError(
            f"It would replace your own version of:{listed(folder, changed)}\n"
            f'To keep your changes, use only --notebook "{folder / NOTEBOOK}". '
            "To start afresh, name a new --folder."
        )


def write_files(folder: Path, files: Files) -> None:
    """Write them all or none, so that a sheet never has another's key.

    A file that the teacher has changed is kept, if nothing new was to go in it.
    """
    written = recorded(folder)
    digests = {name: digest(content) for name, content in files.items()}
    kept = changed_by_the_teacher(folder, files)
    in_the_way = [name for name in kept if digests[name] != written.get(name)]
    if in_the_way:
        raise FileExistsError(
            f"It would replace your own version of:{listed(folder, in_the_way)}\n"
            "Rename that, and run the command again."
        )
    folder.mkdir(parents=True, exist_ok=True)
    fresh = [name for name in files if name not in kept]
    for name in fresh:
        write_whole(folder / name, files[name])
    write_whole(folder / RECORD, json.dumps(written | digests, indent=1).encode())
    print(f"Wrote:{listed(folder, fresh)}")
    if kept:
        print(f"Kept your own version of:{listed(folder, kept)}")
