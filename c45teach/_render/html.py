"""A document as HTML.

Formulas are set in HTML rather than LaTeX, so they look the same in a notebook, a widget, a
slide and a printed sheet. Styles are inline because Jupyter drops style sheets from a notebook
that has not been run yet. For the website's style sheets, each kind of group also has a class,
and each font size is repeated in the variable --size.
"""

import base64
from collections.abc import Sequence
from html import escape

from c45teach._i18n import ENGLISH, current_language, joined
from c45teach._render.blocks import Block, Code, Equations, Figure, Grid, Group, Heading, Lead
from c45teach._render.formulas import NOTATION, Cell, typeset
from c45teach._render.text import least_width, text_columns, text_width


def tag(name: str, inner: str, style: str = "", attributes: str = "") -> str:
    """An element around HTML that is already escaped."""
    opening = f"{name} {attributes}".rstrip()
    if style:
        opening += f' style="{style}"'
    return f"<{opening}>{inner}</{name}>"


def font_size(pixels: int) -> str:
    """The style for text of this size."""
    return f"font-size:{pixels}px;--size:{pixels}px"


# Marks of size 0 keep a fraction a fraction where styles are lost.
FRACTION = (
    '<span style="display:inline-block;vertical-align:middle;text-align:center;line-height:1.15">'
    '<span style="display:block;border-bottom:1px solid;padding:0 3px">'
    '{}<span style="font-size:0">/</span></span>'
    '<span style="display:block;padding:0 3px">{}</span></span>'
)
HTML = NOTATION | {
    "/": FRACTION,
    "(/)": '<span style="font-size:0">(</span>{}<span style="font-size:0">)</span>',
    "^": "{}<sup>{}</sup>",
    "log2": "log<sub>2</sub>&thinsp;{}",
    "sum": '<span style="white-space:nowrap">{}</span>',
    "-sum": '<span style="white-space:nowrap">− {}</span>',
}
EQUATION_CELL = "padding:3px 4px;vertical-align:middle;border:none;max-width:none"
EQUATION = (
    '<tr style="background:none">'
    f'<td style="{EQUATION_CELL};text-align:right;white-space:nowrap"><i>{{name}}</i></td>'
    f'<td style="{EQUATION_CELL};text-align:left">=&nbsp;{{working}}</td></tr>'
)
GROUP_STYLES = {
    "small": font_size(12),
    "aside": "font-style:italic",
    "beside": "display:flex;flex-wrap:wrap;gap:0 24px;align-items:flex-start",
    # Pictures shrink together while they can be read, and then wrap.
    "row": "display:flex;flex-wrap:wrap;gap:8px;overflow:auto",
    "in-row": "flex:1 1 0;max-width:max-content",
    "scrolls": "overflow:auto",
    "together": "break-inside:avoid",
    "new-page": "break-before:page",
}
PARAGRAPH = "margin:6px 0"
RULE = "border-bottom:1px solid #bbb;"
UPRIGHT = "font-synthesis-style:none"  # Chinese has no italics, and is not to be slanted
META = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
PAGE_STYLE = """
@page { size: A4; margin: 14mm }
body { font: 11pt/1.35 Arial, sans-serif; max-width: 182mm; margin: auto }
body { overflow-wrap: break-word } @media screen { body { padding: 8px } }
h1 { font-size: 16pt; margin: 0 0 2mm }
h2 { font-size: 11pt; margin: 4mm 0 1mm; break-after: avoid }
h3 { font-size: 11pt; margin: 5mm 0 1mm; break-after: avoid; border-top: 1px solid #888 }
body:has(h3) h2 { font-size: 14pt }
@media print { img[alt=""] { display: none !important } img { max-height: 240mm } }
table { font-size: 10pt !important } tr { break-inside: avoid }
@media screen and (max-width: 182mm) { table, pre { display: block; overflow-x: auto } }
"""
NARROW_OUTPUT = 62  # characters across a notebook's output, on a screen of 1024 pixels
LEGIBLE_COLUMN = 20  # characters, for a column of sentences


def render(block: Block) -> str:
    """A block as HTML."""
    match block:
        case "":
            return ""
        case str():
            return tag("div", escape(block), PARAGRAPH)
        case Lead(bold, rest):
            opening = tag("b", escape(bold))
            return tag("div", joined(opening, escape(rest).rstrip()), PARAGRAPH)
        case Heading(text, level):
            return tag(f"h{level}", escape(text))
        case Code(text):
            return tag("pre", escape(text), f"{PARAGRAPH};{font_size(13)};line-height:1.35")
        case Grid():
            return render_grid(block)
        case Equations():
            return render_equations(block)
        case Figure():
            return render_figure(block)
        case Group():
            return render_group(block)
    return block.source


def render_cell(cell: Cell) -> str:
    """A cell's text or formula as HTML."""
    return typeset(cell, HTML, escape)


def render_group(group: Group) -> str:
    """A group's blocks, folded under its summary or set as its kind is."""
    parts = list(map(render, group.blocks))
    if group.kind == "row":  # none grows into spare room, so they keep one scale when they wrap
        share = f"flex:0 1 {100 // len(parts) - 2}%;max-width:max-content"
        parts = [tag("div", part, share) for part in parts]
    inner = "\n".join(filter(None, parts))
    if group.summary:
        summary = tag("summary", escape(group.summary), "cursor:pointer;display:list-item")
        return tag("details", summary + inner)
    if group.kind in GROUP_STYLES:
        return tag("div", inner, GROUP_STYLES[group.kind], f'class="c45-{group.kind}"')
    return tag("div", inner, attributes=group.kind and f'class="{group.kind}"')


def has_cramped_verdicts(table: Grid) -> bool:
    """Whether figures would leave too little of a narrow output for the words that end each row."""
    last = len(table.header) - 1
    if last in table.numeric or last - 1 not in table.numeric:
        return False
    *figures, verdicts = text_columns(table)
    room = NARROW_OUTPUT - sum(least_width(column) + 2 for column in figures)
    longest = max(map(text_width, verdicts))
    return room < min(longest, LEGIBLE_COLUMN)


def render_grid(table: Grid) -> str:
    """A table. Verdicts that would be cramped in its last column go under their rows."""
    padding = 0 if table.compact else 3
    size = 13 if table.compact else 15
    cell_style = f"padding:{padding}px 6px;max-width:none;white-space:normal;text-align:"
    n_columns = len(table.header)
    if has_cramped_verdicts(table):
        n_columns -= 1

    def render_cells(name: str, row: Sequence[Cell], extra_style: str = "") -> str:
        cells = ""
        for column, cell in enumerate(row[:n_columns]):
            side = "right" if column in table.numeric else "left"
            cells += tag(name, render_cell(cell), cell_style + side + extra_style)
        return cells

    whole_words = "" if current_language() == ENGLISH else ";word-break:keep-all"
    rows = tag("tr", render_cells("th", table.header, whole_words), RULE + "background:none")
    for place, row in enumerate(table.rows):
        style = "background:none"
        if place in table.marked:
            style = "background:rgba(240,228,66,0.3);font-weight:bold"
        elif place in table.greyed:
            style += ";color:#808080"
        cells = render_cells("td", row)
        if any(row[n_columns:]):
            rows += tag("tr", cells, style + ";break-after:avoid")
            indented = "padding:0 6px 3px 24px;max-width:none;white-space:normal;text-align:left"
            cells = tag("td", render_cell(row[-1]), indented, f'colspan="{n_columns}"')
        rows += tag("tr", cells, RULE + style)
    style = f"border-collapse:collapse;table-layout:auto;{PARAGRAPH};color:inherit"
    return tag("table", rows, f"{style};{font_size(size)}")


def render_equations(equations: Equations) -> str:
    """Equations, aligned on the first equals sign."""
    rows = ""
    for name, sides in equations.lines:
        *steps, result = map(render_cell, sides)
        working = " =&nbsp;".join([*steps, tag("b", result)])
        rows += EQUATION.format(name=escape(name), working=working)
    font = f"font-family:Cambria,Times New Roman,serif;{font_size(17)}"
    return tag("table", rows, f"{font};margin:4px 0;table-layout:auto;color:inherit")


def image(svg: str, alt: str, attributes: str) -> str:
    """An img element that holds the SVG itself."""
    encoded = base64.b64encode(svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{encoded}" alt="{escape(alt)}" {attributes}>'


def render_figure(figure: Figure) -> str:
    """A picture that shrinks to fit the page while its text can be read, and after that scrolls."""
    picture = image(figure.svg, figure.text, 'style="display:block;max-width:100%;margin:0"')
    # An empty image holds the width open. As a min-width, it would vary with the version
    # of Graphviz, and a lesson's saved HTML would differ from one machine to the next.
    empty = f'<svg xmlns="http://www.w3.org/2000/svg" width="{figure.least_width}" height="1"/>'
    spacer = image(empty, "", 'style="display:block;max-width:none;margin:0"')
    frame = tag("div", picture + spacer, "display:table")
    return tag("div", frame, "overflow:auto") + render(figure.advice)


def in_notebook(block: Block) -> str:
    """A block as the output of a notebook's cell."""
    inner = render(block)
    if current_language() != ENGLISH:  # JupyterLab's page is marked as English
        inner = tag("div", inner, UPRIGHT, f'lang="{current_language()}"')
    # These stop MathJax from reading a value such as $$ as mathematics.
    classes = 'class="mathjax_ignore tex2jax_ignore"'
    return tag("div", inner, f"{font_size(15)};line-height:1.4", classes)


def page(block: Block, title: str, style: str = "", script: str = "") -> str:
    """A whole page that needs no other file. Its script runs once the page has been read."""
    head = META + tag("title", escape(title)) + tag("style", PAGE_STYLE + style)
    if script:
        head += f'<script type="module">\n{script}</script>'
    language = current_language()
    body = tag("body", render(block), "" if language == ENGLISH else UPRIGHT)
    return f'<!DOCTYPE html>\n<html lang="{language}">{tag("head", head)}\n{body}</html>\n'
