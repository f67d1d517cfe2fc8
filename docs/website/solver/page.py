"""The solver's page, with its example worked ahead of time, and lesson 13's code boxes."""

import ast
from copy import deepcopy
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader
from nbformat import NotebookNode

from c45teach import datasets
from docs.website.edition import Edition
from docs.website.exporting import EXPORTED
from docs.website.markup import TEMPLATES
from docs.website.package import N_, PROGRAMS, _
from docs.website.solver.browser import requests
from docs.website.solver.browser.problem import MAX_CHARACTERS, RULE_SETS, too_long
from docs.website.solver.parts import missing_parts
from docs.website.solver.runtime import fingerprint, scripts
from docs.website.solver.words import PYTHON_WORDS, SOLVER_WORDS, TASK_WORDS

SOLVER = "solver/index.md"
FRONT_MATTER = "---\nhide-toc: true\norphan: true\n---"
OWN_TEMPLATES = TEMPLATES.overlay(loader=FileSystemLoader(Path(__file__).with_name("templates")))
FORMATS = {"html": "HTML", "md": "Markdown", "tex": "LaTeX"}
# Each table's file, with its name on the page and its class.
TEXTBOOK_TABLES = {
    "golf": (N_("Golf, with numbers (Quinlan)"), "PlayGolf"),
    "golf-categorical": (N_("Golf, with categories only (Quinlan)"), "PlayGolf"),
    "all_electronics": (N_("AllElectronics (Han, Kamber and Pei)"), "buys_computer"),
    "restaurant": (N_("Restaurant (Russell and Norvig)"), "WillWait"),
    "watermelon-2.0": (N_("Watermelon 2.0 (Zhou Zhihua)"), "好瓜"),
    "watermelon-3.0": (N_("Watermelon 3.0, with numbers (Zhou Zhihua)"), "好瓜"),
    "watermelon-2.0alpha": (N_("Watermelon 2.0 alpha, with gaps (Zhou Zhihua)"), "好瓜"),
    "loans": (N_("Loans (Li Hang)"), "类别"),
    "commute": (N_("Commute (this course's whole problem)"), "Late"),
}
OPENING_RULES = "textbook"


def translated(words: dict[str, str]) -> dict[str, str]:
    """A sentence's blanks are left for the template or the script."""
    blanks = {name: f"{{{name}}}" for name in ("column", "format", "rules")}
    return {key: _(sentence, **blanks) for key, sentence in words.items()}


def shared(edition: Edition) -> dict[str, Any]:
    """What both templates need. Their pages are one folder down in the edition."""
    top = "../" * (edition.folder + SOLVER).count("/")
    return {
        "folder": f"{top}solver/",
        "version": fingerprint(scripts()),
        "python": {"language": edition.language, "words": translated(PYTHON_WORDS)},
    }


def textbook_tables() -> list[dict[str, str]]:
    return [
        {"name": _(name), "table": datasets.path(file).read_text("utf-8"), "target": target}
        for file, (name, target) in TEXTBOOK_TABLES.items()
    ]


def solver_page(edition: Edition) -> str:
    """The page, as Markdown for Sphinx."""
    words = translated(SOLVER_WORDS) | {"tooLong": too_long()}
    tables = textbook_tables()
    golf: dict[str, Any] = {"table": tables[0]["table"], "reading": {}, "target": None, "roles": {}}
    golf["rules"] = OPENING_RULES
    example = {"problem": golf, "view": requests.describe(golf, []), **requests.solution(golf)}
    html = OWN_TEMPLATES.get_template("solver.html").render(
        words=words,
        rule_sets={key: (_(each.name), _(each.description)) for key, each in RULE_SETS.items()},
        formats=FORMATS,
        is_whole=not missing_parts(),
        given={"words": words, "tables": tables, "example": example, "most": MAX_CHARACTERS},
        **shared(edition),
    )
    title = f"# {words['title']}"
    return "\n\n".join(
        [FRONT_MATTER, title, words["introduction"], f"```{{raw}} html\n{html}\n```"]
    )


# Lesson 13


def task_of(cell: NotebookNode) -> str | None:
    """The function that a cell asks for, if it ends with that function's check."""
    if cell.cell_type != "code":
        return None
    match ast.parse(cell.source).body:
        case [*_definitions, ast.Expr(ast.Call(args=[ast.Constant(str(name)), *_others]))]:
            return PROGRAMS.get(name)
    return None


def setup_code(cells: list[NotebookNode]) -> str:
    """The lesson's `from` imports, and the assignments that need nothing else, such as pandas."""
    kept: list[ast.stmt] = []
    known: set[str] = set()
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    for statement in ast.parse("\n".join(sources)).body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        needed = {name.id for name in names if isinstance(name.ctx, ast.Load)}
        if isinstance(statement, ast.ImportFrom):
            kept.append(statement)
            known.update(alias.asname or alias.name for alias in statement.names)
        elif isinstance(statement, ast.Assign) and needed <= known:
            kept.append(statement)
            known.update(name.id for name in names)
    return "\n".join(map(ast.unparse, kept))


def with_code_boxes(cells: list[NotebookNode], edition: Edition) -> list[NotebookNode]:
    """The lesson's cells, with a box for code in place of each task's stub and its note."""
    places = [place for place, cell in enumerate(cells) if task_of(cell)]
    if not places or missing_parts():
        return cells
    cells = deepcopy(cells)
    setup = setup_code(cells[: places[-1]])
    for place in places:
        cell = cells[place]
        lines = cell.source.splitlines()
        check_line = ast.parse(cell.source).body[-1].lineno - 1
        (exported,) = [
            out.data[EXPORTED] for out in cell.outputs if EXPORTED in out.get("data", {})
        ]
        exported["form"] = OWN_TEMPLATES.get_template("task.html").render(
            words=translated(TASK_WORDS),
            task=task_of(cell),
            stub="\n".join(lines[:check_line]).rstrip(),
            setup=setup,
            is_first=place == places[0],
            **shared(edition),
        )
        cell.source = "\n".join(
            lines[check_line:]
        )  # which the page hides, as the form stands for it
    return cells
