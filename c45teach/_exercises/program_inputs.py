"""The inputs on which lesson 13's functions are tried."""

import inspect
from collections.abc import Iterator
from random import Random
from typing import Any

from c45teach import plain
from c45teach._exercises.trying_functions import Case
from c45teach.plain import Row, Setup, Test

COLUMNS: dict[str, list[Any]] = {
    "Sky": ["Fog", "Rain", "Sun"],
    "Wind": [False, True],
    "Heat": [0, 1, 2, 4, 7, 8],
    "Town": list("abcde"),
}
CLASSES = [["No", "Yes"], ["No", "Yes"], ["Maybe", "No", "Yes"]]
WEIGHTS: list[list[float]] = [[1], [1], [1, 1, 0.5, 0.25], [1, 2, 5, 20], [2, 25, 300]]
SEEDS = [*range(300), 436, 464, 482, 673, 1426]  # the last few meet rare cases, such as near ties


def random_node(seed: int) -> tuple[list[Row], Setup]:
    """Some rows at a node. A heavy row stands for many of its kind."""
    pick = Random(seed).choice
    names = Random(seed).sample(list(COLUMNS), pick([2, 3, 4]))
    classes = pick(CLASSES)
    weights = pick(WEIGHTS)
    gaps = pick([[], [None]])
    table = []
    for _row in range(2 + seed % 20):
        table.append({name: pick(COLUMNS[name] * 2 + gaps) for name in names})
    rows = [Row(cells, pick(classes), pick(weights)) for cells in table]
    columns = {name: COLUMNS[name] for name in names}
    return rows, Setup(columns, classes, 14, pick([1, 2, 2, 3]), pick([0.25, 0.25, 0.1]))


def simpler_nodes(rows: list[Row], setup: Setup) -> Iterator[tuple[list[Row], Setup]]:
    """The same with a column less, a row less, or one more row of weight 1."""
    for dropped in setup.columns:
        kept = {name: values for name, values in setup.columns.items() if name != dropped}
        if kept:
            narrow = [row._replace(cells={name: row.cells[name] for name in kept}) for row in rows]
            yield narrow, setup._replace(columns=kept)
    for place, row in enumerate(rows):
        if len(rows) > 1:
            yield rows[:place] + rows[place + 1 :], setup
        if row.weight != 1:
            yield [*rows[:place], row._replace(weight=1), *rows[place + 1 :]], setup


def node_case(task: str, seed: int, rows: list[Row], setup: Setup) -> Case:
    """The inputs of plain.py's function `task` at a node. The seed picks what else it takes."""
    pick = Random(seed).choice
    attribute = next(iter(setup.columns))
    test: Test = {"attribute": attribute}
    if attribute == "Heat":
        test["threshold"] = 2
    unseen = {"Sky": ["Hail"]}
    day = {name: pick([*COLUMNS[name], None, *unseen.get(name, [])]) for name in COLUMNS}
    values = {
        "rows": rows,
        "setup": setup,
        "attribute": attribute,
        "test": test,
        "label": pick(setup.classes),
        "row": {name: day[name] for name in setup.columns},
        "n": plain.weight(rows),
        "e": plain.weight([row for row in rows if row.label == "No"]),
        "confidence": setup.confidence,
    }
    if task == "entropy":  # split_information will make None a class
        values["rows"] = [Row({}, None if r.label == "Maybe" else r.label, r.weight) for r in rows]
    if task == "estimated_errors":  # an estimate is also made for rows that did not grow the tree
        values["tree"] = plain.grow(rows[::2], setup)
    if task in ("prune", "probability"):
        values["tree"] = plain.grow(rows, setup)
    parameters = inspect.signature(getattr(plain, task)).parameters
    return Case(
        {parameter: values[parameter] for parameter in parameters},
        lambda: (node_case(task, seed, *node) for node in simpler_nodes(rows, setup)),
    )
