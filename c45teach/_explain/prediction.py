"""The path, or paths, that one row takes to its class."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from c45teach._engine.classifying import leaf_probabilities, most_probable, probabilities, routes_of
from c45teach._engine.column import Floats, as_text, is_unknown
from c45teach._engine.nodes import Node
from c45teach._explain.arithmetic import figure, in_numbers
from c45teach._i18n import ENGLISH, _, override_language
from c45teach._io.frames import data_frame
from c45teach._io.new_rows import NewRows
from c45teach._render.blocks import Block, Grid, Lead
from c45teach._render.document import Document
from c45teach._render.formulas import Cell, Formula
from c45teach._words import leaf_text, percent, place_text
from c45teach.settings import SCORE_TIE, Settings

if TYPE_CHECKING:
    import pandas as pd


class PredictionExplanation(Document):
    """`table` has a row for each leaf reached: its path, its weight and its class proportions."""

    def __init__(self, root: Node, row: NewRows, cells: Floats, settings: Settings) -> None:
        self._routes = routes_of(root, cells)
        self._classes = [as_text(name) for name in root.table.classes]
        leaves = [route.leaf for route in self._routes]
        self._proportions = leaf_probabilities(root, settings)[[leaf.number for leaf in leaves]]
        (total,) = probabilities(root, cells, settings)

        blocks: list[Block] = []
        if settings.j48 and not all(leaf.weight for leaf in leaves):
            blocks.append(
                _("J48 gives a row at an empty leaf the class proportions of its parent.")
            )
        tests = dict.fromkeys(test for route in self._routes for test in route.divided_at)
        blocks += dict.fromkeys(why_divided(test, row) for test in tests)
        blocks.append(self._grid(total))
        name = self._classes[most_probable(total)]
        chance = percent(total.max())
        blocks.append(Lead(_("Prediction: {name} ({chance}).", name=name, chance=chance)))
        if (total >= total.max() - SCORE_TIE).sum() > 1:
            blocks.append(_("The most probable classes are tied, so the first is taken."))
        super().__init__(*blocks)

    @cached_property
    def table(self) -> pd.DataFrame:
        with override_language(ENGLISH):
            paths = [place_text(route.leaf) for route in self._routes]
        columns = {"weight": [route.weight.value for route in self._routes]}
        for name, proportions in zip(self._classes, self._proportions.T, strict=True):
            columns[f"P({name})"] = proportions
        return data_frame(columns, paths, "path")

    def _grid(self, total: Floats) -> Grid:
        """A row for each route and, if there are several, one for their total."""
        rows: list[list[Cell]] = []
        for route, proportions in zip(self._routes, self._proportions, strict=True):
            weight: Cell = "1"
            if route.divided_at:
                weight = Formula("=", (in_numbers(route.weight), figure(route.weight)))
            leaf = route.leaf
            rows.append([place_text(leaf), weight, leaf_text(leaf), *map(percent, proportions)])
        if len(rows) > 1:
            rows.append([_("all paths, weighted"), "1", "", *map(percent, total)])
        header = [_("path"), _("weight"), _("leaf"), *self._classes]
        return Grid(header, rows, range(3, len(header)))


def why_divided(test: Node, row: NewRows) -> str:
    """Why the row follows every branch of this test."""
    (value,) = row[test.attribute.name]
    name = as_text(test.attribute.name)
    if is_unknown(value):
        return _(
            "{name} is unknown, so the row follows every branch, in proportion to the training "
            "rows there.",
            name=name,
        )
    return _(
        "{name} = {value} has no branch, so the row follows every branch, in proportion to the "
        "training rows there.",
        name=name,
        value=as_text(value),
    )
