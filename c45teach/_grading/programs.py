"""Try a student's function against a right one. Lesson 13's right ones are plain.py's."""

import ast
import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field, replace
from io import StringIO
from itertools import islice
from numbers import Real
from random import Random
from traceback import extract_tb
from types import FunctionType
from typing import Any, NamedTuple

from c45teach import plain
from c45teach._engine.measures import limit_step
from c45teach._grading import RIGHT, Question, Reply
from c45teach._grading.mistakes import reworked
from c45teach._i18n import N_, _, joined
from c45teach._render import Document
from c45teach._render.blocks import Block, Code
from c45teach._words import listing
from c45teach.plain import Row, Setup, Test, Tree
from c45teach.settings import C45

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
    ordered: bool = False  # whether the order of a dict's keys matters
    helpers: Mapping[str, Function] = field(default_factory=dict)  # in place of the student's own

    def judge(self, given: Any) -> Reply | None:
        if not callable(given):
            return Reply(None, _("Pass the function itself, without calling it."))
        with substituted(given, self.helpers):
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
        evidence = self.call(given, smallest, outcome) + self.results(given, smallest, outcome)
        text = _("Here is the smallest input found on which it fails.")
        return Reply(False, text, [*evidence, diagnosis])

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

    def call(self, given: Function, case: Case, outcome: Outcome) -> list[Block]:
        """Code that has this outcome when it is pasted into the student's notebook."""
        needed = dict(self.helpers)
        for name in reversed(list(self.helpers)):
            del needed[name]
            with substituted(given, needed):
                own = self.attempt(given, case)
            if own.complaint != outcome.complaint or written(own.result) != written(outcome.result):
                needed[name] = self.helpers[name]

        lines = [f"{parameter} = {written(value)}" for parameter, value in case.inputs.items()]
        lines.append(f"{self.name}({', '.join(case.inputs)})")
        if not needed:
            return [Code("\n".join(lines))]
        imports = f"from c45teach.plain import {', '.join(needed)}"
        note = _(
            "The first line puts right functions in place of these, as the check did: {names}. "
            "Run their cells again to get yours back.",
            names=listing(needed),
        )
        return [Code("\n".join([imports, *lines])), note]

    def results(self, given: Function, case: Case, outcome: Outcome) -> list[Block]:
        """What the function did, and what it should have done."""
        result, complaint, printed = outcome
        expected = self.answer(**case.inputs)
        blocks: list[Block] = []
        if printed:
            blocks += [_("It prints:"), Code(printed[:1000].rstrip())]
        blocks += [complaint] if complaint else [_("It gives:"), Code(written(result))]
        blocks += [_("It should give:"), Code(written(expected))]
        if result is None and lacks_last_return(given):
            blocks.append(_("A function gives None if it ends without return."))
        if not complaint and same(result, expected, self.tolerance):
            blocks.append(_("Only the order differs: the branches must be in sorted order."))
        return blocks


def substituted(function: Function, helpers: Mapping[str, Function]) -> Any:
    """A context in which the function calls these helpers, and not those of its own notebook."""
    from unittest.mock import patch  # slow to import

    return patch.dict(getattr(function, "__globals__", {}), helpers)


def crash_report(error: Exception) -> str:
    """The error, and the student's line that raised it."""
    report = _("It raises {error!r}.", error=error)
    frames = extract_tb(error.__traceback__)
    for frame in reversed(frames[1:]):
        if frame.line and frame.filename != plain.__file__:
            return joined(report, _("The line is: {line}", line=frame.line))
    return report


def lacks_last_return(function: Function) -> bool:
    """Whether its source can be read, and its last statement has no return."""
    try:
        module = ast.parse(inspect.getsource(function).strip())
    except (OSError, TypeError, SyntaxError):
        return False
    definition = module.body[0]
    if not isinstance(definition, ast.FunctionDef):
        return False
    return not any(isinstance(node, ast.Return) for node in ast.walk(definition.body[-1]))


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


def written(value: Any, indent: str = "\n") -> str:
    """As Python that can be pasted into a cell. What is too long for a line is opened out."""
    if hasattr(value, "tolist"):  # numpy's or pandas'
        value = value.tolist()
    text = re.sub(r"-?\d+\.\d+(e-\d+)?", lambda x: f"{round(float(x[0]), 12):z.9g}", repr(value))
    text = re.sub("cells=|label=|weight=", "", text)
    if len(text) <= 66 or len(indent) > 20:  # a student's tree may even contain itself
        return text
    inner = indent + "  "
    if isinstance(value, list):
        return "[" + ",".join(inner + written(item, inner) for item in value) + "]"
    if isinstance(value, dict) and "branches" in value:
        node = written({key: item for key, item in value.items() if key != "branches"})
        return f"{node[:-1]}, 'branches': {written(value['branches'], indent)}}}"
    if isinstance(value, dict) and "class" not in value:
        entries = (f"{inner}{key!r}: {written(item, inner)}" for key, item in value.items())
        return "{" + ",".join(entries) + "}"
    return text


# Lesson 13's inputs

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
    table: list[dict[str, Any]] = []
    while len(table) < 2 + seed % 20:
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


# Lesson 13's wrong programs. Each makes one mistake on purpose, to recognise it in a student's.


def with_names_replaced(function: Function, **meanings: Any) -> Function:
    """A copy of one of plain.py's functions, in which some names have other meanings."""
    names = dict(vars(plain))
    copy = FunctionType(function.__code__, names)
    names[function.__name__] = copy
    names.update(meanings)
    return copy


def known_rows(rows: list[Row], test: Test) -> list[Row]:
    return plain.known(rows, test["attribute"])


def known_fraction(rows: list[Row], test: Test) -> float:
    return plain.weight(known_rows(rows, test)) / plain.weight(rows)


def divide_with_gaps_weighing(weight: Callable[[Row], float], rows: list[Row], test: Test) -> Any:
    """The branches if a row with a gap is shared out from weight(row), not its own weight."""
    gaps = [row for row in rows if plain.branch_of(row.cells, test) is None]
    reweighted = [row._replace(weight=weight(row)) for row in gaps]
    return plain.divide(known_rows(rows, test) + reweighted, test)


def gain_from_all_rows(rows: list[Row], test: Test) -> float:
    excess = plain.entropy(rows) - plain.entropy(known_rows(rows, test))
    return plain.information_gain(rows, test) + known_fraction(rows, test) * excess


def without_empty_branches(tree: Tree) -> Tree:
    if "branches" not in tree:
        return tree
    branches = tree["branches"].items()
    kept = {answer: without_empty_branches(node) for answer, node in branches if node["weight"]}
    return tree | {"branches": kept}


def limit_with_no_half(n: float, e: float, confidence: float) -> float:
    return reworked(limit_step(n, e, replace(C45, confidence=confidence)), ["no half"], {})


def estimate_from_old_counts(tree: Tree, rows: list[Row], setup: Setup) -> Any:
    """The estimate if each leaf's errors come from its stored counts, and not from these rows."""
    if "branches" not in tree:
        n = plain.weight(rows)
        return n * plain.upper_limit(n, plain.training_errors(tree), setup.confidence)
    add_up = with_names_replaced(plain.estimated_errors, estimated_errors=estimate_from_old_counts)
    return add_up(tree, rows, setup)


def estimate_barring_branches(tree: Tree, rows: list[Row], setup: Setup) -> float:
    """The estimate, but infinite for a branch given all the rows, so that none is raised."""
    is_branch = tree["weight"] < plain.weight(rows) - plain.TIE
    return math.inf if is_branch else plain.estimated_errors(tree, rows, setup)


def prune_once(tree: Tree, rows: list[Row], setup: Setup) -> Any:
    """The pruned tree if a raised subtree is not pruned again."""

    def prune_unless_raised(subtree: Tree, part: list[Row], setup: Setup) -> Any:
        return subtree if part is rows else prune_once(subtree, part, setup)

    return with_names_replaced(plain.prune, prune=prune_unless_raised)(tree, rows, setup)


def probability_by_equal_shares(label: Any, tree: Tree, row: dict[str, Any]) -> Any:
    if "branches" not in tree:
        return plain.probability(label, tree, row)
    branches = tree["branches"]
    answer = plain.branch_of(row, tree)
    followed = [branches[answer]] if answer in branches else branches.values()
    return sum(probability_by_equal_shares(label, node, row) for node in followed) / len(followed)


# Each task, with the programs that students usually write in its place.
TASKS: dict[str, dict[str, Function]] = {
    "entropy": {
        N_("counts the rows, and not their weights"): lambda rows: plain.entropy(
            [row._replace(weight=1) for row in rows]
        ),
        N_("uses natural logarithms"): lambda rows: math.log(2) * plain.entropy(rows),
        N_("leaves out the minus sign"): lambda rows: -plain.entropy(rows),
    },
    "divide": {
        N_("drops the rows with a gap"): lambda rows, test: plain.divide(
            known_rows(rows, test), test
        ),
        N_("forgets that a row may be a piece already"): lambda rows, test: (
            divide_with_gaps_weighing(lambda row: 1, rows, test)
        ),
        N_("takes shares of all the rows"): lambda rows, test: divide_with_gaps_weighing(
            lambda row: row.weight * known_fraction(rows, test), rows, test
        ),
    },
    "information_gain": {
        N_("leaves out the known fraction"): lambda rows, test: plain.information_gain(
            known_rows(rows, test) or rows, test
        ),
        N_("starts from the entropy of all the rows"): gain_from_all_rows,
    },
    "split_information": {
        N_("leaves out the gaps"): lambda rows, test: plain.split_information(
            known_rows(rows, test), test
        ),
    },
    "allowed_tests": {
        N_("has no larger minimum"): with_names_replaced(plain.allowed_tests, min=lambda *limits: 0)
    },
    "best_test": {N_("has no penalty"): with_names_replaced(plain.best_test, log2=lambda cuts: 0)},
    "contest": {
        N_("has no average-gain filter"): with_names_replaced(
            plain.contest, average_gain=lambda gains, setup: -math.inf
        ),
        N_("goes by gain, and not by gain ratio"): with_names_replaced(
            plain.contest, split_information=lambda rows, test: 1
        ),
    },
    "grow": {
        N_("never undoes a useless split"): with_names_replaced(plain.grow, SLACK=-math.inf),
        N_("leaves out empty branches"): lambda rows, setup: without_empty_branches(
            plain.grow(rows, setup)
        ),
    },
    "upper_limit": {N_("does not add 0.5 to the errors"): limit_with_no_half},
    "estimated_errors": {N_("trusts a leaf's old counts"): estimate_from_old_counts},
    "prune": {
        N_("has no margin"): with_names_replaced(plain.prune, MARGIN=0),
        N_("never raises a subtree"): with_names_replaced(
            plain.prune, estimated_errors=estimate_barring_branches
        ),
        N_("does not prune a raised subtree again"): prune_once,
    },
    "probability": {N_("gives each branch an equal share"): probability_by_equal_shares},
}
PROGRAMS = {"write-" + task.replace("_", "-"): task for task in TASKS}


def program_question(task: str, solution: Document) -> FunctionQuestion:
    """The question that asks for this function of plain.py."""
    reply = N_("A program that {slip} gives what yours does.")
    return FunctionQuestion(
        getattr(plain, task),
        _("Work the case by hand, a step of the task at a time. Add print() to see yours."),
        [solution],
        {wrong: _(reply, slip=_(slip)) for slip, wrong in TASKS[task].items()},
        name=task,
        cases=lambda: (node_case(task, seed, *random_node(seed)) for seed in SEEDS),
        ordered=task == "divide",  # the order of its branches settles a tie in pruning
        helpers={other: getattr(plain, other) for other in TASKS if other != task},
    )
