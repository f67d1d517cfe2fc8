"""The command that builds the website."""

import argparse
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from c45teach import set_language
from docs.website.assets import write_assets
from docs.website.edition import editions
from docs.website.pages import write_pages
from docs.website.quiz.notebooks import write_question_bank
from docs.website.running import run_lessons
from docs.website.slides import write_slides
from docs.website.solver.parts import fetch_parts
from docs.website.solver.runtime import write_runtime

MARK = ".c45teach-site"  # in a folder that may be replaced


def build(folder: Path) -> None:
    """The folder is touched only once the whole site is ready."""
    if folder.exists() and not (folder / MARK).exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} holds other files. Name a new or empty folder.")
    fetch_parts()
    languages = editions()
    lessons = run_lessons({e.source(name) for e in languages for name in e.lessons})
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        site = Path(scratch)
        runtime = pool.submit(write_runtime, site / "solver")  # as Sphinx uses only one core
        for edition in languages:
            set_language(edition.language)
            write_pages(edition, lessons, site / edition.folder)
            write_slides(edition, lessons, site / edition.folder)
            write_question_bank(edition, lessons, site / edition.folder)
            write_assets(site / edition.folder / "_static")
        runtime.result()
        shutil.copyfile(Path(__file__).with_name("serve.py"), site / "serve.py")
        (site / MARK).touch()
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)  # a temporary folder is private, and a file server must read this one
    named = "" if folder == Path("site").resolve() else f' "{folder}"'
    print(f"Built. To open it, run: python3 -m docs.website serve{named}")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m docs.website",
        description="Build the site.",
        epilog="Then serve it with: python -m docs.website serve [folder]. For a lecture on a "
        "table of your own, see: python -m docs.website lecture --help",
    )
    parser.add_argument("folder", type=Path, nargs="?", default="site", help="default: site")
    try:
        build(parser.parse_args(arguments).folder.expanduser().resolve())
    except (OSError, ValueError) as error:
        sys.exit(f"The site was not built. {error}")
