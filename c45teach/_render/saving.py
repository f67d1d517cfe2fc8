"""Write a file without losing what someone else put there."""

import hashlib
import os
import re
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

CHECKSUMS = ".c45teach-saved"  # in a folder, the SHA-256 of the name and content of each save

FileName = str | os.PathLike[str]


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
