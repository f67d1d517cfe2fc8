"""Try a student's function against a right one, and show the smallest input on which it fails."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from numbers import Real
from pprint import pformat
from traceback import extract_tb
from typing import Any, NamedTuple

from c45teach import plain
from c45teach._checking.questions import RIGHT, Question, Reply
from c45teach._i18n import _, joined
from c45teach._render.blocks import Block, Blocks, Code
from c45teach._words import listing
from c45teach.plain import Row

Function = Callable[..., Any]
MAX_FAILURES = 10  # enough to tell one slip from another


class Case(NamedTuple):
    inputs: dict[str, Any]  # by the name of the parameter
    simpler: Callable[[], Iterable["Case"]] = tuple


class Outcome(NamedTuple):
    result: Any  # NaN if it raised
    complaint: str
    printed: str


@dataclass(frozen=True)
class FunctionQuestion(Question):
    """The answer, and each wrong answer foreseen, is a function to be tried on the cases."""

    name: str = ""
    cases: Callable[[], Iterable[Case]] = tuple
    tolerance: float = 1e-7
    may_change_inputs: bool = False
    may_give_none: bool = False
    ordered: bool = False  # whether the order of a dict's keys matters
    helpers: Mapping[str, Function] = field(default_factory=dict)  # in place of the student's own

    def judge(self, given: Any) -> Reply | None:
        if not callable(given):
            return Reply(None, _("Pass the function itself, without calling it."))
        from unittest.mock import patch  # slow to import

        # For now it calls the right helpers, and not those of its own notebook.
        with patch.dict(getattr(given, "__globals__", {}), self.helpers):
            if self.attempt(given, next(iter(self.cases()))).result is ...:
                return None
            failing = (case for case in self.cases() if self.fails(given, case))
            failures = list(islice(failing, MAX_FAILURES))
            if not failures:
                return RIGHT
            shrunk = [self.shrunk(given, case) for case in failures]
            smallest = min(shrunk, key=lambda case: len(str(case.inputs)))
            outcome = self.attempt(given, smallest)
            diagnosis = self.diagnosis(given, [smallest, *failures])
        call = self.call(given, smallest, outcome)
        text = _("Here is the smallest input found on which it fails.")
        return Reply(False, text, [*call, *self.results(smallest, outcome), diagnosis])

    def attempt(self, function: Function, case: Case) -> Outcome:
        """What the function does with a copy of the inputs."""
        inputs = deepcopy(case.inputs)
        result = math.nan
        complaint = ""
        with redirect_stdout(StringIO()) as printed:
            try:
                result = function(*inputs.values())
                if not self.may_change_inputs and inputs != case.inputs:
                    complaint = _("It changes what it is given. Build a new list or dict instead.")
            except RecursionError:
                complaint = _(
                    "It calls itself for ever. Each call needs a smaller job, and an end."
                )
            except Exception as error:  # a student's function may fail in any way
                complaint = crash_report(error)
        return Outcome(result, complaint, printed.getvalue())

    def agree(self, result: Any, expected: Any) -> bool:
        """Whether the two results count as the same."""
        if not same(result, expected, self.tolerance):
            return False
        return not self.ordered or list(result) == list(expected)

    def fails(self, given: Function, case: Case) -> bool:
        """Whether it misbehaves on the case, or gives a wrong result."""
        outcome = self.attempt(given, case)
        return bool(outcome.complaint) or not self.agree(outcome.result, self.answer(**case.inputs))

    def shrunk(self, given: Function, case: Case) -> Case:
        """A case that fails, as this one does, and has no simpler one that fails."""
        for simpler in case.simpler():
            if self.fails(given, simpler):
                return self.shrunk(given, simpler)
        return case

    def diagnosis(self, given: Function, cases: list[Case]) -> str:
        """The reply to the first wrong function that gives the same on all the cases, or ""."""
        results = [self.attempt(given, case).result for case in cases]
        for wrong, reply in self.replies.items():
            expected = (wrong(*case.inputs.values()) for case in cases)
            if all(map(self.agree, results, expected)):
                return reply
        return ""

    def call(self, given: Function, case: Case, outcome: Outcome) -> Blocks:
        """Code that has this outcome when it is pasted into the student's notebook."""
        lines = [f"{parameter} = {written(value)}" for parameter, value in case.inputs.items()]
        lines.append(f"{self.name}({', '.join(case.inputs)})")
        own = self.attempt(given, case)  # with the student's earlier functions
        is_alike = written(own.result) == written(outcome.result)
        if not self.helpers or (is_alike and own.complaint == outcome.complaint):
            return [Code("\n".join(lines))]
        imports = f"from c45teach.plain import {', '.join(self.helpers)}"
        note = _(
            "The first line puts right functions in place of these, as the check did: {names}. "
            "Run their cells again to get yours back.",
            names=listing(self.helpers),
        )
        return [Code("\n".join([imports, *lines])), note]

    def results(self, case: Case, outcome: Outcome) -> Iterator[Block]:
        """What the function did, and what it should have done."""
        result, complaint, printed = outcome
        expected = self.answer(**case.inputs)
        if printed:
            yield _("It prints:")
            yield Code(printed[:1000].rstrip())
        if complaint:
            yield complaint
        else:
            yield _("It gives:")
            yield Code(written(result))
        yield _("It should give:")
        yield Code(written(expected))
        if result is None and not self.may_give_none:
            yield _("A function gives None if it ends without return.")
        if not complaint and same(result, expected, self.tolerance):
            yield _("Only the order differs: the branches must be in sorted order.")


def crash_report(error: Exception) -> str:
    """The error, and the student's line that raised it."""
    report = _("It raises {error!r}.", error=error)
    for frame in reversed(extract_tb(error.__traceback__)[1:]):
        if frame.line and frame.filename != plain.__file__:
            return joined(report, _("The line is: {line}", line=frame.line))
    return report


def same(given: Any, right: Any, tolerance: float) -> bool:
    """Whether they are equal, but for rounding and the order of keys and of rows."""
    if isinstance(right, dict):
        if not isinstance(given, dict) or given.keys() != right.keys():
            return False
        return all(same(given[key], right[key], tolerance) for key in right)
    if isinstance(right, list | tuple):
        kind = Row if isinstance(right, Row) else list | tuple
        if not isinstance(given, kind) or len(given) != len(right):
            return False
        if right and isinstance(right[0], Row):
            given = sorted(given, key=written)
            right = sorted(right, key=written)
        return all(same(*pair, tolerance) for pair in zip(given, right, strict=True))
    if isinstance(right, Real) and isinstance(given, Real):
        both_failed = math.isnan(given) and math.isnan(right)
        return both_failed or math.isclose(given, right, abs_tol=tolerance)
    return isinstance(given, type(right)) and bool(given == right)


def written(value: Any) -> str:
    """As Python that can be pasted into a cell. What is too long for a line is opened out."""
    if hasattr(value, "tolist"):  # numpy's or pandas'
        value = value.tolist()
    text = re.sub("cells=|label=|weight=", "", pformat(value, width=100, sort_dicts=False))
    return re.sub(r"-?\d+\.\d+(e-\d+)?", lambda x: f"{round(float(x[0]), 12):z.9g}", text)
