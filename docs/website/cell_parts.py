"""A cell that has been run, as the pieces of HTML that a slide or a quiz shows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from docs.website.exporting import EXPORTED
from docs.website.markup import data_address, mathml, output_html
from docs.website.running import tags

MARKDOWN = MarkdownIt().enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=lambda latex, how: mathml(latex, how["display_mode"]))


@dataclass
class Part:
    html: str
    kind: str  # "heading", "prose", "code", "output", "beside", "form", "answer" or "solution"
    press: int = 0  # how many presses bring it on


def exports(cell: NotebookNode) -> list[dict[str, Any]]:
    """What the kernel exported in this cell."""
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    return [bundle[EXPORTED] for bundle in bundles if EXPORTED in bundle]


def with_attachments(html: str, cell: NotebookNode) -> str:
    """The HTML, holding any picture that was pasted into the cell."""
    for name, bundle in cell.get("attachments", {}).items():
        kind, encoded = next(iter(bundle.items()))
        address = MARKDOWN.normalizeLink(f"attachment:{name}")
        html = html.replace(f'"{address}"', f'"{data_address(kind, encoded)}"')
    return html


def prose_parts(cell: NotebookNode) -> Iterator[Part]:
    block = []
    for token in MARKDOWN.parse(cell.source):
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            html = MARKDOWN.renderer.render(block, MARKDOWN.options, {}).strip()
            html = with_attachments(html, cell)
            heading = re.fullmatch(r"<h\d>(.*)</h\d>", html)
            yield Part(heading[1], "heading") if heading else Part(html, "prose")
            block = []


def code_parts(cell: NotebookNode) -> Iterator[Part]:
    """An output that is a paragraph is prose, like any other."""
    if "show-code" in tags(cell):
        code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True, style="xcode"))
        yield Part(code, "code")
    for output in cell.outputs:
        data = output.get("data", {})
        if EXPORTED in data:
            yield Part(data[EXPORTED]["form"], "form")
        elif re.match("<p[ >]", data.get("text/html", "")):
            yield Part(data["text/html"], "prose")
        else:
            yield Part(output_html(output), "output")


def parts_of(cell: NotebookNode) -> list[Part]:
    """With whatever stands beside the cell: before an output, and after prose."""
    beside = [Part(output_html(output), "beside") for output in cell.beside]
    if cell.cell_type == "code":
        return [*beside, *code_parts(cell)]
    if cell.cell_type == "markdown":
        return [*prose_parts(cell), *beside]
    return []
