"""Files are written whole or not at all, and never over a file of the user's."""

import os
import subprocess
import sys

import pytest

import c45teach as c45
from c45teach._render.saving import write_whole


def test_ctrl_c_keeps_the_old_file_and_leaves_no_other(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (path := tmp_path / "work").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, b"new")
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"old"]


def test_an_error_names_the_file_that_was_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"tree\.svg"):
        write_whole(tmp_path / "missing" / "tree.svg", b"new")


@pytest.mark.skipif(os.name == "nt", reason="needs links and file modes")
def test_a_private_file_behind_a_link_stays_so(tmp_path):
    (private := tmp_path / "private").touch(0o600)
    (link := tmp_path / "link").symlink_to(private)
    write_whole(link, b"new")
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"new", 0o600)


GOLF = c45.datasets.golf()
TREES = [c45.fit(GOLF, "PlayGolf"), c45.fit(GOLF, "PlayGolf", settings=c45.TEXTBOOK)]
every_format = pytest.mark.parametrize("ending", ["html", "md", "tex", "txt", "svg", "png", "pdf"])


def save(tree, path):
    """Save a picture or a document of the tree, whichever has that format."""
    saved = tree if path.suffix in (".svg", ".png", ".pdf") else tree.explain()
    saved.save(path)


def test_the_table_that_was_read_is_not_destroyed(tmp_path):
    data = tmp_path / "golf.txt"
    GOLF.to_csv(data, index=False)
    before = data.read_bytes()
    solution = c45.fit(c45.read_table(data), "PlayGolf").worked()
    for answers in (True, False):
        with pytest.raises(FileExistsError, match=r"golf\.txt was left.*Choose another name"):
            solution.save(data, answers=answers)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@every_format
def test_a_file_of_the_users_is_kept_beside_saved_ones(tmp_path, ending):
    save(TREES[0], tmp_path / f"ours.{ending}")
    theirs = tmp_path / f"theirs.{ending}"
    theirs.write_bytes(b"my work")
    with pytest.raises(FileExistsError):
        save(TREES[0], theirs)
    assert theirs.read_bytes() == b"my work"


@every_format
def test_a_saved_file_is_replaced_until_it_is_edited(tmp_path, ending):
    path = tmp_path / f"x.{ending}"
    save(TREES[0], path)
    first = path.read_bytes()
    save(TREES[1], path)
    assert path.read_bytes() != first
    edited = path.read_bytes() + b"\nmy notes"
    path.write_bytes(edited)
    with pytest.raises(FileExistsError, match="changed since"):
        save(TREES[0], path)
    assert path.read_bytes() == edited


def test_a_file_is_replaced_by_a_new_process_in_a_folder_that_has_moved(tmp_path):
    (tmp_path / "before").mkdir()
    TREES[0].explain().save(tmp_path / "before/x.txt")
    folder = (tmp_path / "before").rename(tmp_path / "after")
    program = "import c45teach as c, sys; c.worked(c.entropy, counts=[1, 1]).save(sys.argv[1])"
    subprocess.run([sys.executable, "-c", program, folder / "x.txt"], check=True)
    assert (folder / "x.txt").read_text("utf-8").startswith("2 rows")


def test_a_file_with_no_record_is_replaced_if_nothing_would_be_lost(tmp_path):
    """Such are a file saved by an earlier release, and an empty one from tempfile."""
    path = tmp_path / "x.txt"
    for unrecorded in [b"", f"{TREES[0].explain()}\n".encode()]:
        path.write_bytes(unrecorded)
        TREES[0].explain().save(path)
        TREES[1].explain().save(path)
        assert path.read_text("utf-8") == f"{TREES[1].explain()}\n"
        (tmp_path / ".c45teach-saved").unlink()


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_file_behind_a_link_is_kept(tmp_path):
    (tmp_path / "data").write_bytes(b"my work")
    (tmp_path / "x.txt").symlink_to(tmp_path / "data")
    with pytest.raises(FileExistsError):
        TREES[0].explain().save(tmp_path / "x.txt")
    assert (tmp_path / "data").read_bytes() == b"my work"


@every_format
def test_a_copy_of_a_saved_file_is_the_users(tmp_path, ending):
    saved, copy = tmp_path / f"a.{ending}", tmp_path / f"keep.{ending}"
    save(TREES[0], saved)
    copy.write_bytes(saved.read_bytes())
    with pytest.raises(FileExistsError):
        save(TREES[1], copy)
    save(TREES[1], saved)
    saved.write_bytes(copy.read_bytes())  # the earlier version, put back
    with pytest.raises(FileExistsError):
        save(TREES[1], saved)
    assert saved.read_bytes() == copy.read_bytes()
