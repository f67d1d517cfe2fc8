"""The template notebook, set to a teacher's table.

Its prose names nothing in the table, and so only one cell is rewritten.
"""

import random
import re
from pathlib import Path

import nbformat
import pandas as pd
from nbformat import NotebookNode

import c45teach as c45
from docs.website.lecture.building import conditions
from docs.website.lecture.tasks import Row, check_workable
from docs.website.package import ENGLISH, _, column_from, id_problem
from docs.website.solver.browser.problem import RULE_SETS

TEMPLATE = Path(__file__).with_name("template.ipynb")
RULES_IN_PYTHON = {
    "id3": "c45.ID3",
    "thresholds": "c45.ID3.replace(thresholds=True)",
    "textbook": "c45.TEXTBOOK",
    "gini": 'c45.ID3.replace(criterion="gini", thresholds=True)',
    "release8": "c45.C45",
    "j48": "c45.J48",
}
ROWS_TRIED = 40


def table_files(path: Path) -> dict[str, bytes]:
    """The files that read_table needs: for C4.5's own format, there are two."""
    paths = [path]
    if path.suffix in (".data", ".test", ".names"):
        paths += [path.with_suffix(".data"), path.with_suffix(".names")]
    return {each.name: each.read_bytes() for each in paths if each.is_file()}


def id_columns(table: pd.DataFrame, target: str) -> list[str]:
    """Those that look like IDs, unless no other attribute would be left."""
    attributes = [name for name in table.columns if name != target]
    ids = [name for name in attributes if id_problem(column_from(table[name]), False)]
    return [] if ids == attributes else ids


def read(path: Path, target: str) -> tuple[pd.DataFrame, list[str]]:
    """The table, and the lines of Python that give it. The first ID names the rows."""
    table = c45.read_table(path)
    lines = [f"table = c45.read_table({path.name!r})"]
    ids = id_columns(table, target)
    if ids:
        print(f"These look like IDs, and are not used as attributes: {ids}.")
        about_them = "|".join(f"Column {re.escape(repr(name))} " for name in ids)
        lines[:0] = ["import warnings", "", f"warnings.filterwarnings('ignore', {about_them!r})"]
        first, *others = ids
        table = table.set_index(first).drop(columns=others)
        lines.append(f"table = table.set_index({first!r})  # " + _("it only names the rows"))
        if others:
            lines.append(f"table = table.drop(columns={others!r})")
    else:
        lines.append("table.index += 1")
    if target in table and table[target].hasnans:
        print(f"Rows with no {target!r} are left out: {table[target].isna().sum()}.")
        table = table.dropna(subset=[target])
        lines.append(f"table = table.dropna(subset=[{target!r}])")
    return table, lines


def rows_to_classify(attributes: pd.DataFrame, tree: c45.Tree) -> tuple[Row, Row]:
    """Two rows made of the table's values: if it can be, new ones that go far down and apart."""
    draw = random.Random(0).choice  # the same rows every time
    values = {name: cells.dropna().tolist() or [None] for name, cells in attributes.items()}
    rows = [{name: draw(values[name]) for name in values} for _row in range(ROWS_TRIED)]
    in_table = attributes.to_dict("records")

    def way_down(row: Row) -> str:
        return str(tree.explain_prediction(row).table.index[0])

    rows.sort(key=lambda row: (row in in_table, -len(way_down(row))))
    first, *others = rows
    return first, min(others, key=lambda row: way_down(row) == way_down(first))


def suits(cell: NotebookNode, rules: c45.Settings) -> bool:
    """A condition on the table is left for each build, as the teacher may change the table."""
    on_rules = [each for each in conditions(cell) if "rules." in each]
    return all(eval(condition, {"rules": rules}) for condition in on_rules)


def notebook_for(path: Path, target: str, rules: str, language: str) -> NotebookNode:
    table, lines = read(path, target)
    settings = RULE_SETS[rules].settings
    tree = c45.fit(table, target, settings=settings)
    check_workable(tree)
    new_row, sheet_row = rows_to_classify(table.drop(columns=target).convert_dtypes(), tree)
    lines += [
        f"target = {target!r}",
        f"rules = {RULES_IN_PYTHON[rules]}",
        "",
        "# " + _("The rows to classify: one on the slides, and one on the sheet."),
        f"new_row = {new_row!r}",
        f"sheet_row = {sheet_row!r}",
    ]

    source = TEMPLATE if language == ENGLISH else TEMPLATE.parent / language / TEMPLATE.name
    notebook: NotebookNode = nbformat.read(source, as_version=4)
    (own_cell,) = [cell for cell in notebook.cells if cell.id == "your-table"]
    own_cell.source = "\n".join(lines)
    notebook.cells = [cell for cell in notebook.cells if suits(cell, settings)]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook
