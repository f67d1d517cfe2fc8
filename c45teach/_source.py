"""source: the code of a formula or of a step of plain.py, with its comments translated."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from c45teach import plain
from c45teach._engine import estimates, measures
from c45teach._engine.estimates import upper_limit
from c45teach._engine.pruning import verdict
from c45teach._i18n import _
from c45teach._render.blocks import Code
from c45teach._render.document import Document

FORMULAS: tuple[Callable[..., Any], ...] = (
    measures.entropy,
    measures.gini,
    measures.misclassification,
    measures.remaining_entropy,
    measures.known_fraction,
    measures.information_gain,
    measures.split_information,
    measures.gain_ratio,
    upper_limit,
    estimates.estimated_errors,
    verdict,
)
REMARK = re.compile(r'(?m)(?<=""")[^"{}\n]+(?=""")|(?<=  # )[^{}\n]+$')  # a docstring or a comment


def source(*names: str) -> Document:
    """The code of these functions: a formula such as "entropy", or a step such as "grow".

    Where a formula and plain.py share a name it means the formula; "plain.entropy" is the other.
    """
    functions: dict[str, Callable[..., Any]] = dict(inspect.getmembers(plain, inspect.isfunction))
    functions |= {f"plain.{name}": functions[name] for name in functions}
    functions |= {formula.__name__: formula for formula in FORMULAS}
    for name in names:
        if name not in functions:
            raise ValueError(f"There is no function {name!r}. Choose from {sorted(functions)}.")
    code = "\n".join(inspect.getsource(functions[name]) for name in names)
    translated = REMARK.sub(lambda remark: _(remark[0]), code)
    return Document(Code(translated.rstrip()))
