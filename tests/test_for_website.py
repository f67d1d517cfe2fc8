"""The website takes from the package only public names, and what its package.py declares."""

import ast
import subprocess
import sys
from pathlib import Path

import c45teach as c45

ROOT = Path(__file__).parents[1]
INTERFACE = "docs.website.package"


def imported_by_the_website():
    """The full name of each thing that its other files import."""
    names = set()
    for path in set(ROOT.glob("docs/website/**/*.py")) - {ROOT / "docs/website/package.py"}:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
    return names


def test_the_website_imports_only_public_names_and_those_declared_for_it():
    public = {f"c45teach.{name}" for name in c45.__all__}
    taken = {name for name in imported_by_the_website() if name.startswith("c45teach.")}
    assert taken
    assert taken - public == set()


def test_nothing_is_declared_that_the_website_does_not_use():
    source = (ROOT / "docs/website/package.py").read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    declared = {node.name for node in nodes if isinstance(node, ast.alias | ast.FunctionDef)}
    used_there = {node.id for node in nodes if isinstance(node, ast.Name)} | {"annotations"}
    taken = {name.removeprefix(f"{INTERFACE}.") for name in imported_by_the_website()}
    assert declared - used_there - taken == set()


def test_the_solver_loads_nothing_that_the_browser_lacks():
    program = "import sys, docs.website.solver.browser.serving; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert INTERFACE in loaded
    assert not {"pandas", "matplotlib", "ipywidgets", "babel", "sklearn"} & set(loaded)
