"""The scripts, styles and font that go beside the pages, so that nothing loads from outside."""

import base64
import logging
import re
import shutil
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from docs.website.markup import data_address
from docs.website.serve import TYPES

REVEAL = ["LICENSE", "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"]
# Latin, Greek, punctuation, arrows, operators, brackets that stretch, and italic letters.
MATHS = "20-FF,370-3FF,2000-22FF,2308-230B,239B-23E1,1D434-1D467,1D6E2-1D71B"


def write_assets(folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("static"), folder, dirs_exist_ok=True)
    (folder / "reveal").mkdir()
    for name in REVEAL:
        original = files("sphinx_revealjs") / "_static/revealjs" / name
        (folder / "reveal" / Path(name).name).write_bytes(original.read_bytes())
    write_maths_font(folder / "maths.woff")


def embedded(path: Path) -> str:
    """An address that holds the file itself. A style sheet holds its own fonts and pictures."""
    content = path.read_bytes()
    if path.suffix == ".css":
        beside_it = re.compile(rb"(?<=url\()\w+\.\w+")
        content = beside_it.sub(
            lambda name: embedded(path.with_name(name[0].decode())).encode(), content
        )
    return data_address(TYPES[path.suffix], base64.b64encode(content).decode())


def write_maths_font(path: Path) -> None:
    """A browser sets MathML well only with a font made for it, which a phone may not have."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    font = TTFont(str(files("ziamath") / "fonts/STIXTwoMath-Regular.ttf"), recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(name_IDs=["*"]))  # the names hold its licence
    cutter.populate(unicodes=subset.parse_unicodes(MATHS))
    cutter.subset(font)
    font.flavor = "woff"
    font.save(path)
