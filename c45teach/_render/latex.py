"""A document as LaTeX."""

import re

from c45teach._i18n import space
from c45teach._render.blocks import Block, Box, Equations, Figure, Grid, Group, Heading, Lead
from c45teach._render.formulas import NOTATION, Cell, typeset
from c45teach._render.text import column_widths

LATEX = NOTATION | {
    "-": "{} - {}",
    "*": r"{} \times {}",
    "@": r"{} \, {}",
    "/": r"\dfrac{{{}}}{{{}}}",
    "(/)": "{}",
    "^": "{}^{{{}}}",
    "²": "{}^2",
    "log2": r"\log_2 {}",
    "sqrt": r"\sqrt{{{}}}",
    "Σ": r"\sum {}",
    "-Σ": r"-\sum {}",
    "-sum": "- {}",
}
ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {mark: "{" + mark + "}" for mark in "[]*-<>"}  # so that none starts an option or a ligature
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")  # control characters
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        '"': r"\textquotedbl{}",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "−": "$-$",
        "→": r"$\to$",
        "✓": r"$\surd$",
        "✗": r"$\times$",
    }
)
PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[a4paper,margin=18mm]{geometry}
\usepackage{amsmath,array,iftex,longtable}
\ifPDFTeX \usepackage[T1]{fontenc}\usepackage{lmodern} \else \usepackage{fontspec} \fi
\tracinglostchars=3 % a character that the font lacks is an error, not a blank
\setlength\parskip{6pt} \setlength\tabcolsep{4pt} \setlength\LTleft{0pt}
\lineskip=4pt \lineskiplimit=4pt \renewcommand\arraystretch{1.25}
"""
CHINESE = "% Compile with xelatex, for the Chinese.\n\\usepackage[scheme=plain]{ctex}\n"
FOREST = r"""\begin{adjustbox}{max totalsize={\linewidth}{0.85\textheight}}
\begin{forest} for tree={draw, grow'=east, anchor=west, child anchor=west, parent anchor=east,
  l sep=8mm, if n children=0{rounded corners}{}}
%s
\end{forest}
\end{adjustbox}"""
COLUMN_FORMAT = r">{\ragged%s\arraybackslash}p{\dimexpr%.4f\linewidth-2\tabcolsep}"
PAGE_WIDTH = 94  # characters


def escape(text: str) -> str:
    """LaTeX that prints as this text."""
    return text.translate(ESCAPES)


def maths_leaf(word: str) -> str:
    """A number or a letter as it is, and anything else as text."""
    symbol = word.replace("−", "-")
    if re.fullmatch(r"[-\d.]+|[a-z]", symbol):
        return symbol
    return rf"\text{{{word}}}"


def maths(*sides: Cell) -> str:
    """The sides of an equation, to go between dollar signs."""
    return " = ".join(typeset(side, LATEX, maths_leaf) for side in sides)


def render(block: Block) -> str:
    """A block as LaTeX."""
    match block:
        case str():
            return escape(block)
        case Lead(bold, rest):
            return rf"\textbf{{{escape(bold)}}}{space()}{escape(rest)}"
        case Heading(text, level):
            prefix = "sub" * (level - 1)
            return rf"\{prefix}section*{{{escape(text)}}}"
        case Grid():
            return render_grid(block)
        case Equations(lines):
            form = r"\hangindent=2em \emph{{{}}} $= {}$"
            return "\n\n".join(form.format(escape(name), maths(*sides)) for name, sides in lines)
        case Figure(boxes=Box() as root):
            return FOREST % render_box(root)
        case Group():
            return block.in_turn(render, "\n\n")
    typed = [r"\mbox{}" + escape(line).replace(" ", r"\ ") for line in block.text.splitlines()]
    return "{\\ttfamily\\small " + "\\\\\n".join(typed) + "\\par}"


def render_box(box: Box) -> str:
    """A box and all below it, in the brackets of the forest package."""
    text = rf"\textbf{{{escape(box.text)}}}"
    if box.edge:
        text = rf"\emph{{{escape(box.edge)}}}:\ {text}"
    options = ", ultra thick" if box.marked else ""
    children = "".join(map(render_box, box.children))
    return f"[{{{text}}}{options}\n{children}]"


def render_cell(cell: Cell) -> str:
    """A cell's text or formula as LaTeX."""
    if isinstance(cell, str):
        return escape(cell)
    return f"${maths(cell)}$".replace(r"\dfrac", r"\frac")  # to fit the row's height


def render_grid(table: Grid) -> str:
    """A table that wraps its cells to fit the page, and may run on to the next."""
    widths = column_widths(table, PAGE_WIDTH, gap=3)
    total = max(sum(widths), PAGE_WIDTH)
    columns = ""
    for place, width in enumerate(widths):
        ragged = "left" if place in table.numeric else "right"
        columns += COLUMN_FORMAT % (ragged, width / total)
    header = " & ".join(map(escape, table.header))
    lines = [rf"\begin{{longtable}}{{{columns}}}", header + r" \\ \hline \endhead"]
    for place, row in enumerate(table.rows):
        cells = map(render_cell, row)
        if place in table.marked:
            cells = map(r"\textbf{{{}}}".format, cells)
        lines.append(" & ".join(cells) + r" \\")
    return "\n".join([*lines, r"\end{longtable}"])


def page(block: Block) -> str:
    """A whole document, which asks only for the packages that it uses."""
    body = render(block)
    preamble = PREAMBLE
    if re.search("[\u2e80-\u9fff]", body):
        preamble += CHINESE
    if r"\begin{forest}" in body:
        preamble += "\\usepackage{adjustbox,forest}\n"
    return f"{preamble}\\begin{{document}}\n\\raggedright\n\n{body}\n\n\\end{{document}}\n"
