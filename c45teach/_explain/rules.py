"""The list of rules, and how each came from its path."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from c45teach._engine.nodes import Node
from c45teach._engine.rules import (
    KEPT,
    Path,
    Round,
    Rule,
    default_class,
    default_rate,
    first_match,
    in_order,
    paths_to_rules,
    simplify,
)
from c45teach._engine.table import Table
from c45teach._finding import At, find
from c45teach._i18n import ENGLISH, _, override_language
from c45teach._io.frames import class_series, data_frame
from c45teach._io.new_rows import NewRows, Rows
from c45teach._render.blocks import Block, Grid, Group, Lead
from c45teach._render.document import Document
from c45teach._words import amount, class_name, condition_text, conditions_text, percent, place_text
from c45teach.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


class Rules(Document):
    """Rules in order: the first that a row meets decides, and otherwise `default` does.

    `table` has a row for each rule.
    """

    def __init__(self, rules: list[Rule], default: int, table: Table, *notes: Block) -> None:
        self._rules = rules
        self._default = default
        self._training = table
        self.default = table.classes[default]
        super().__init__(self._listing(), *notes)

    def _listing(self) -> Grid:
        table = self._training
        rows = []
        for number, rule in enumerate(self._rules, 1):
            words = [if_text(rule, table), class_name(rule.label, table)]
            rows.append([str(number), *words, amount(rule.covered), amount(rule.errors)])
        return Grid(["", _("if"), _("then"), _("rows"), _("errors")], rows, (3, 4))

    @cached_property
    def table(self) -> pd.DataFrame:
        return data_frame(self._columns(), range(1, len(self._rules) + 1))

    def _columns(self) -> dict[str, Any]:
        table = self._training
        with override_language(ENGLISH):
            conditions = [if_text(rule, table) for rule in self._rules]
        labels = np.array([rule.label for rule in self._rules], np.intp)
        covered = np.array([rule.covered for rule in self._rules])
        errors = np.array([rule.errors for rule in self._rules])
        has_fractions = (np.concatenate([table.weights, covered, errors]) % 1).any()
        count_type = float if has_fractions else int
        return {
            "if": np.array(conditions, object),
            "then": replace(table.target, ranks=labels),
            "rows": covered.astype(count_type),
            "errors": errors.astype(count_type),
        }

    def predict(self, rows: Rows) -> pd.Series:
        """The class that the rules give each row. An unknown value meets no condition."""
        table = self._training
        new_rows = NewRows.of(rows)
        tested = {condition.column for rule in self._rules for condition in rule.conditions}
        match = first_match(self._rules, new_rows.cells(table, sorted(tested)))
        labels = np.array([*(rule.label for rule in self._rules), self._default])
        return class_series(labels[match], table, new_rows.index)

    def explain(self, at: At | None = None) -> Document:
        """How the rules came from the tree."""
        return Document(_("Each rule is the whole path to one leaf. None was simplified."))


class SimplifiedRules(Rules):
    """C4.5's rules: the paths of a tree without the conditions that they can spare, best first."""

    def __init__(self, root: Node, settings: Settings) -> None:
        self._root = root
        self._settings = settings
        self._paths = paths_to_rules(root, settings)
        rules = in_order(self._paths)
        notes: list[Block] = []
        if not rules:
            note = _(
                "Every rule was discarded, {n} in all, for the reasons below. "
                "tree.rules(simplify=False) gives one rule for each leaf.",
                n=len(self._paths),
            )
            notes = [note, self.explain()._content]
        super().__init__(rules, default_class(rules, root.table), root.table, *notes)

    def _listing(self) -> Grid:
        plain = super()._listing()
        pairs = zip(plain.rows, self._rules, strict=True)
        rows = [[*row, percent(1 - rule.estimated)] for row, rule in pairs]
        default = class_name(self._default, self._training)
        rows.append(["", _("no rule applies"), default, "", "", ""])
        return Grid([*plain.header, _("estimated accuracy")], rows, (3, 4, 5))

    def _columns(self) -> dict[str, Any]:
        accuracies = [1 - rule.estimated for rule in self._rules]
        return super()._columns() | {"estimated accuracy": accuracies}

    def explain(self, at: At | None = None) -> Document:
        """What became of every path; or, for one leaf, each condition tried and dropped."""
        if at is None:
            lost = [place for place, path in enumerate(self._paths) if path.fate != KEPT]
            header = [_("path"), _("simplified"), _("estimated error"), ""]
            rows = [summary(path) for path in self._paths]
            return Document(Grid(header, rows, (2,), greyed=lost))
        leaf = find(self._root, at)
        for path in self._paths:
            if path.leaf.number == leaf.number:
                rounds = simplify(leaf, self._settings)
                series = Group([round_working(each, leaf.table) for each in rounds], "series")
                return Document(series, _("The rule is {fate}.", fate=fate_text(path)))
        with override_language(ENGLISH):
            raise ValueError(
                f"No rule comes from {place_text(leaf)}. Give the branches all the way down to a "
                "leaf of the unpruned tree that holds at least one row."
            )


def if_text(rule: Rule, table: Table) -> str:
    return conditions_text(rule.conditions, table) or _("always")


def fate_text(path: Path) -> str:
    default = default_rate(path.rule.label, path.leaf.table)
    return _(path.fate, default=percent(default))


def summary(path: Path) -> list[str]:
    """A path, what it was simplified to, its estimated error, and its fate."""
    rule = path.rule
    table = path.leaf.table
    whole = f"{place_text(path.leaf)} → {class_name(rule.label, table)}"
    simplified = _("unchanged")
    if len(rule.conditions) < len(path.leaf.path):
        simplified = if_text(rule, table)
    return [whole, simplified, percent(rule.estimated), fate_text(path)]


def round_working(trial: Round, table: Table) -> Block:
    """A rule's figures as it is and without each condition, and which is dropped."""
    conditions = [condition_text(condition, table) for condition in trial.rule.conditions]
    names = [_("as it is")] + [_("without {condition}", condition=text) for text in conditions]
    rows = []
    for place, name in enumerate(names):
        counts = [amount(trial.covered[place]), amount(trial.errors[place])]
        rates = [percent(trial.observed[place]), percent(trial.estimated[place])]
        rows.append([name, *counts, *rates])
    marked = 0
    outcome = ""
    if trial.dropped is not None:
        marked = trial.dropped + 1
        outcome = _("Drop {this}.", this=conditions[trial.dropped])
    elif conditions:
        outcome = _("No condition can be spared.")
    title = Lead(f"{if_text(trial.rule, table)} → {class_name(trial.rule.label, table)}")
    header = ["", _("rows"), _("errors"), _("observed error"), _("estimated error")]
    return Group([title, Grid(header, rows, range(1, 5), [marked]), outcome])
