"""Whether a column looks like an ID."""

import re
from collections.abc import Hashable

import numpy as np

from c45teach._engine.column import UNKNOWN, Column
from c45teach._i18n import _
from c45teach._io.cells import shared_unit

ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no|nr|number|index|key)\.?$)|[a-z]I[Dd]$|编号|序号|学号")
ROW_NAME = re.compile(r"day|row|case|example|instance|sample|record|[rst]id|#|column 1|样本", re.I)
FEWEST_ROWS = 4  # in fewer rows, all-different values are no sign of anything


def id_problem(column: Column, only_attribute: bool) -> str | None:
    """Why the column looks like an ID, if it does."""
    ranks = column.ranks[column.ranks != UNKNOWN]
    if column.kind == "date" or len(ranks) < FEWEST_ROWS or np.bincount(ranks).max() > 1:
        return None
    if not column.numeric:
        if shared_unit(column.texts):
            return None
        return _("looks like an ID: every value is different. Drop it:")
    if column.has_fractions:
        return None
    name = str(column.name)
    numbers = column.values if ROW_NAME.fullmatch(name) else column.values[ranks]
    if not only_attribute and (abs(np.diff(numbers)) == 1).all():
        return _("looks like an ID: it counts the rows. Drop it:")
    if ID_NAME.search(name):
        return _("looks like an ID: no number occurs twice. Drop it:")
    return None


def code_to_drop(name: Hashable) -> str:
    return f"table = table.drop(columns=[{name!r}], errors='ignore')"
