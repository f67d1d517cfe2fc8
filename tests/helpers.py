"""Small tools that several test files share."""

import base64
import re
from xml.etree import ElementTree

import nbformat
import numpy as np
import pandas as pd

from tools.editions import LESSONS


def letters(**columns):
    """A table in which a string stands for a column with one letter a row."""
    return pd.DataFrame({k: list(v) if isinstance(v, str) else v for k, v in columns.items()})


def random_table(seed):
    """Numbers with ties, categories, gaps, and a class that partly follows from them."""
    rng = np.random.default_rng(seed)
    n = rng.integers(8, 160)
    table = pd.DataFrame(
        {
            "coarse": rng.integers(0, 6, n).astype(float),
            "colour": rng.choice(list("rgbk"), n),
            "fine": rng.normal(size=n).round(2),
            "flag": rng.choice(list("tf"), n),
        }
    )
    signal = (table["fine"] > 0) * 1 + (table["colour"] == "r") + (table["coarse"] > 3)
    classes = np.where(rng.random(n) < 0.3, rng.integers(0, 3, n), signal % 3)
    return table.mask(rng.random(table.shape) < (seed % 3) * 0.08).assign(y=classes)


def nodes_of(node, path=()):
    """Each node of a to_dict() tree, with the branches that lead to it."""
    yield list(path), node
    for branch, child in node.get("branches", {}).items():
        yield from nodes_of(child, (*path, branch))


def svg_texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def picture_in(html):
    return base64.b64decode(re.search(r"base64,([^\"]+)", html)[1]).decode()


def lesson(number):
    return nbformat.read(LESSONS[number - 1], as_version=4)


def printed(notebook):
    """The text form of every saved output."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output["data"]["text/plain"] for output in outputs)
