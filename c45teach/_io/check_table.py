"""check_table: columns that would mislead a tree, each with a line of pandas that puts it right."""

import re
from collections import Counter
from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from c45teach._engine.column import as_text
from c45teach._engine.table import MAX_CLASSES, MAX_VALUES
from c45teach._i18n import ENGLISH, N_, _, joined, override_language
from c45teach._io.cells import (
    NARROW,
    TO_PYTHON,
    UNITS,
    is_gap,
    mixed_units,
    numbers_among,
    respellings,
    shared_unit,
    without_gaps,
)
from c45teach._io.column_types import FEW_VALUES
from c45teach._io.frames import check_frame, column_from
from c45teach._io.id_columns import code_to_drop, id_problem
from c45teach._render.blocks import Blocks, Code, Grid, Lead
from c45teach._render.document import Document

DATE_OR_TIME = re.compile(
    r"""\d{4}[-/.年][01]?\d[-/.月][0-3]?\d日?([ T].*)?  # 2024-05-31
      | (\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})|[A-Za-z]{3,9}\ \d\d?,)[-/. ]\d{2,4}([ T].*)?  # 31/5/24
      | \d\d?:\d\d(:\d\d(\.\d+)?)?(\ ?[AaPp][Mm])?  # 08:15""",
    re.X,
)
HEADINGS = N_("treated as"), N_("values"), N_("unknown")
KINDS = N_("the class"), N_("numeric"), N_("categorical"), N_("date")


class Trap(NamedTuple):
    problem: str
    remedy: str


class TableCheck(Document):
    table: pd.DataFrame  # a row for each column, with its problem and remedy if it has any


def check_table(table: pd.DataFrame, target: Hashable) -> TableCheck:
    """How `fit` will treat each column, which columns look like traps, and how to mend them."""
    check_frame(table, target)
    facts = []
    rows = []
    flagged = []
    advice: Blocks = []
    for place, (name, cells) in enumerate(table.items()):
        if name == target:
            kind = "the class"
            find_trap = partial(target_trap, cells)
        else:
            kind = column_from(cells).kind
            find_trap = partial(attribute_trap, cells.dropna(), table.shape[1] == 2)
        counts = cells.nunique(), cells.isna().sum()
        rows.append([as_text(name), _(kind), *map("{:,}".format, counts)])
        trap = find_trap()
        if trap:
            flagged.append(place)
            advice += [Lead(_("{column}", column=as_text(name)), trap.problem), Code(trap.remedy)]
            with override_language(ENGLISH):  # in which programs read `table`
                trap = find_trap()
        facts.append([kind, *counts, *(trap or ("", ""))])
    summary = Grid([_("column"), *map(_, HEADINGS)], rows, (2, 3), flagged)
    check = TableCheck(summary, *advice or [_("No traps found.")])
    check.table = pd.DataFrame(facts, table.columns, [*HEADINGS, "problem", "remedy"])
    return check


def drop(cells: pd.Series, problem: str) -> Trap:
    return Trap(problem, code_to_drop(cells.name))


def rewrite(cells: pd.Series, problem: str, expression: str, only_if: str = "") -> Trap:
    """A remedy that sets the column. `only_if` guards one that would do harm if run twice."""
    column = f"table[{cells.name!r}]"
    remedy = f"{column} = {expression.replace('COLUMN', column, 1)}"
    if only_if:
        remedy = f"if {column}.dtype.{only_if}: {remedy}"
    return Trap(problem, remedy)


def attribute_trap(known: pd.Series, only_attribute: bool) -> Trap | None:
    column = column_from(known)
    n_values = known.nunique()
    if n_values < 2:
        return drop(known, _("has at most one value, so it can divide nothing. Drop it:"))
    if not column.numeric:
        if column.kind == "date" or all(map(DATE_OR_TIME.fullmatch, map(str, column.values))):
            return drop(known, _("holds dates or times. Make numbers of them, or drop it:"))
        trap = number_trap(known)
        if trap:
            return trap
    elif np.isinf(known.astype(float)).any():
        expression = "COLUMN.replace([float('inf'), -float('inf')], float('nan'))"
        return rewrite(known, _("holds infinity. Make that unknown:"), expression)
    like_id = id_problem(column, only_attribute)
    if like_id:
        return drop(known, like_id)
    if column.numeric:
        if 2 < n_values <= min(FEW_VALUES, len(known) / 3) and not column.has_fractions:
            problem = _("may be codes, whose order means nothing. If so, make them categories:")
            return rewrite(known, problem, "COLUMN.astype('category')")
        return None
    trap = spelling_trap(known)
    if not trap and has_too_many_values(known, MAX_VALUES):
        return drop(known, _("has {n:,} values, so it acts much like an ID. Drop it:", n=n_values))
    return trap


def has_too_many_values(known: pd.Series, limit: int) -> bool:
    return known.nunique() > min(limit, max(FEW_VALUES, len(known) / 2))


def target_trap(cells: pd.Series) -> Trap | None:
    known = cells.dropna()
    column = column_from(known)
    if column.has_fractions or has_too_many_values(known, MAX_CLASSES):
        problem = _("has {n:,} values, too many to be classes.", n=known.nunique())
        if column.has_fractions:
            problem = _("holds numbers that are not whole, and so are not classes.")
        if column.numeric:
            expression = "pd.qcut(COLUMN, 3, duplicates='drop')"
            return rewrite(
                known, joined(problem, _("Group them:")), expression, "name != 'category'"
            )
        common = known.astype("str").value_counts().index[:5].tolist()
        expression = (
            f"COLUMN.astype('string').where(lambda y: y.isna() | y.isin({common}), 'other')"
        )
        return rewrite(known, joined(problem, _("Keep the commonest:")), expression)
    if cells.hasnans:
        problem = _("is unknown in {n:,} of the rows. Leave those out:", n=cells.isna().sum())
        return Trap(problem, f"table = table.dropna(subset=[{cells.name!r}])")
    return spelling_trap(known)


def number_trap(known: pd.Series) -> Trap | None:
    cells = list(map(as_text, known.tolist()))
    unit = shared_unit(set(cells))
    words = Counter(cell.removesuffix(unit) for cell in cells)
    mark, numbers = numbers_among(words)
    if not numbers or known.dtype == "category":  # whose values are as they were meant
        return None
    strays = [word for word in without_gaps(words) if word not in numbers]
    odd = strays[:1] or mixed_units(numbers)
    if odd:
        problem = _(
            "holds numbers stored as text, but also {odd}. Correct that to have thresholds. If "
            "the values are categories, say so:",
            odd=_(" and ").join(map(repr, odd)),
        )
        return rewrite(known, problem, "COLUMN.astype('category')")
    expression = "COLUMN"
    gaps = list(filter(is_gap, words))
    if gaps:
        expression += f".replace({gaps}, None)"
    changes = {}  # each character that Python writes otherwise, and how
    for character in sorted(set("".join(numbers) + unit)):
        plain = (
            character.strip(unit).translate(NARROW).translate(TO_PYTHON[mark]).strip(UNITS + " ")
        )
        if plain != character:
            changes[character] = plain
    if changes:
        expression += f".astype('string').str.translate(str.maketrans({changes}))"
    word = max(numbers, key=lambda word: "," in word)
    problem = _(
        "holds numbers stored as text. If {word!r} is the number {number}:",
        word=word + unit,
        number=as_text(numbers[word]),
    )
    return rewrite(
        known, problem, f"pd.to_numeric({expression})", "kind not in 'iuf'" if changes else ""
    )


def spelling_trap(known: pd.Series) -> Trap | None:
    usual = respellings(Counter(known.astype("str").tolist()))
    if not usual:
        return None
    problem = _("has values that differ only in capitals or spaces. If they mean the same:")
    return rewrite(known, problem, f"COLUMN.astype('string').replace({usual})")
