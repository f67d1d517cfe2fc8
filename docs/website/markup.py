"""The HTML that pages and slides share."""

import re
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
from IPython.core.formatters import DisplayFormatter, HTMLFormatter
from jinja2 import Environment, FileSystemLoader
from latex2mathml.converter import convert

from c45teach import Tree
from docs.website.blocks import block_html, with_scalable_pictures
from docs.website.package import (
    Document,
    Picture,
    block_of,
    content_of,
    image,
    language_of,
    override_language,
    render,
    shortened,
)

if TYPE_CHECKING:  # see exporting.py
    from nbformat import NotebookNode

ANSWER = '<details class="c45-answer">'  # opens what follows a guess
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def filled(template: str, /, **blanks: object) -> str:
    return TEMPLATES.get_template(template).render(**blanks)


def mathml(latex: str, display: bool) -> str:
    """A lesson's formula as MathML, spaced and stacked as TeX would set it."""
    latex = re.sub(r"\\(log_2|ln)\b", r"\\,\g<0>\\,", latex)
    latex = latex.replace("= -", "= {-}")
    latex = latex.replace(r"\underbrace{", r"\underbrace{\displaystyle ")
    if display:
        latex = latex.replace(r"\sum_", r"\sum\limits_")
    return convert(latex.strip(), display="block" if display else "inline")


def document_html(document: Document) -> str:
    with override_language(language_of(document)):
        return block_html(shortened(content_of(document)))


def picture_html(picture: Picture) -> str:
    return render(with_scalable_pictures(block_of(picture)))


def table_html(table: pd.DataFrame) -> str:
    """A table with a header of one row. pandas gives the name of the index a second."""
    if table.index.nlevels == table.columns.nlevels == 1:
        names = [str(axis.name) for axis in table.axes if axis.name is not None]
        table = table.rename_axis(index=None, columns=" \\ ".join(names))
    html: str = HTMLFormatter()(table)  # as a notebook would show it
    return html


def display_for_site(display_formatter: DisplayFormatter) -> None:
    """Make a lesson's kernel give the site's HTML for documents, pictures, trees and tables."""
    formatter = display_formatter.formatters["text/html"]
    formatter.for_type(Document, document_html)
    formatter.for_type(pd.DataFrame, table_html)
    formatter.for_type(Picture, picture_html)
    formatter.for_type(Tree, lambda tree: picture_html(tree.draw()))


def data_address(kind: str, encoded: str) -> str:
    """The address that holds a file of this media type, given in base 64."""
    return f"data:{kind};base64,{encoded}"


def output_html(output: "NotebookNode") -> str:
    """An ordinary output: a table, a picture, some working, or printed text."""
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "text/html" in data:
        inner = data["text/html"]
    elif "image/svg+xml" in data:
        inner = image(data["image/svg+xml"], text, "")
    elif kinds := sorted({"image/png", "image/jpeg"} & data.keys()):
        inner = f'<img src="{data_address(kinds[0], data[kinds[0]])}" alt="{escape(text)}">'
    else:
        inner = f"<pre>{escape(text.rstrip())}</pre>"
    return f'<div class="c45-output">{inner}</div>'
