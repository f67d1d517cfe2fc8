"""Read another program's tree, from a nested dict or from printed text."""

import ast
import json
import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from c45teach._engine.column import Column, as_text
from c45teach._engine.growing import MAX_DEPTH
from c45teach._engine.table import Table
from c45teach._i18n import E_, _
from c45teach._io.cells import NARROW

# Each way to write the sign of a cut, and the way in which it is shown.
SIGNS = {"<=": "≤", "≤": "≤", "<": "<", ">=": "≥", "≥": "≥", ">": ">"}
CUT = re.compile(r"(.*?)(<=|≤|>=|≥|<|>)([^<>]+)")
SIGN = re.compile(r"<=|≤|>=|≥|<|>|=")
# A class, and then its rows and errors in brackets, or its tallies in braces.
LEAF = re.compile(r"(.*?)(?:\((\d+\.?\d*(?:e-\d+)?)(?:/(\d+\.?\d*(?:e-\d+)?))?\)| \{.*=\d+\})?")
NO_CLASS = ("null", "none")

HEADING = re.compile(r"J48 (un)?pruned tree|Id3|(Simplified )?Decision Tree:", re.I)
ENDING = re.compile(
    r"Number of Leaves\s*:\s*\d+|Time taken to build model: .*|=== .* ===|Tree saved"
    r"|Evaluation on \w+ data \(.*|(Simplified )?Decision Tree:",
    re.I,
)
SUBTREE = re.compile(r"Subtree (\[S\d+\])")  # Quinlan's program prints deep parts separately
OUTPUT_MARK = re.compile(r"^[ \t]*#[#>](?!\S)", re.M)  # as R Markdown puts before each line
OTHER_LAYOUT = re.compile(r"^[|: \t]*(\|--- |:\.\.\.)", re.M)
DICT = re.compile(r"\s*(?:\w+\s*=\s*)?(\{.*:.*)", re.S)  # with or without "tree =" before it
NUMPY_TYPE = re.compile(r"\bnp\.(?:(True|False)_|\w+(?=\())")  # as in np.True_ or np.str_('no')

Lines = list[tuple[int, str]]  # each with its number


class Rounded(NamedTuple):
    """A number, and how far from it the true one may be."""

    value: float
    slack: float = 0

    def fits(self, true: float) -> bool:
        """Whether it could stand for that number."""
        return abs(self.value - true) <= self.slack


@dataclass
class ParsedTree:
    """A tree reduced to what every program prints."""

    name: str  # the attribute tested or, at a leaf, the class
    branches: dict[str, "ParsedTree"] = field(default_factory=dict)  # by value, or "<=" and ">"
    threshold: Rounded | None = None
    weight: Rounded | None = None  # of a leaf, if it is given
    errors: float = math.inf  # the most that a leaf can have made
    edge: str = ""  # the branch that leads here, as it is shown
    place: str = ""  # where it was written, for errors

    @property
    def depth(self) -> int:
        """The most tests on one path."""
        depths = [child.depth for child in self.branches.values()]
        return 1 + max(depths, default=-1)

    def walk(self) -> Iterator["ParsedTree"]:
        """This node and all below it."""
        yield self
        for child in self.branches.values():
            yield from child.walk()


def as_number(text: str) -> float | None:
    """The finite number that the text is, if it is one."""
    with suppress(ValueError):
        if math.isfinite(float(text)):
            return float(text)
    return None


def rounded(text: str) -> Rounded:
    """A number good to its last digit. A whole one is exact, unless as long as programs print."""
    parts = Decimal(text).as_tuple()
    exponent = min(int(parts.exponent), 300)
    if exponent >= 0 and len(parts.digits) < 6:
        return Rounded(float(text), 0.005)
    return Rounded(float(text), 0.5001 * 10.0**exponent)


def normalize(text: str) -> str:
    """The text without its capitals and quotes, or a number without its last bits."""
    number = as_number(text)
    if number is not None:
        return f"{number:.12g}"
    return unicodedata.normalize("NFKC", text).casefold().strip(" \"'“”")


def spelled(given: str, spellings: Collection[str]) -> str:
    """The word as the table spells it, if it has it: TRUE is True, and 75.0 is 75."""
    if given in spellings:
        return given
    alike = (word for word in spellings if normalize(word) == normalize(given))
    return next(alike, given)


def value_names(column: Column) -> list[str]:
    """The column's values, as text."""
    return [as_text(value) for value in column.values]


def check_depth(depth: int) -> None:
    """Refuse a tree that is deeper than any of ours can be."""
    if depth >= MAX_DEPTH:
        raise ValueError(E_("Your tree is over {n} levels deep, which is the limit.", n=MAX_DEPTH))


def parse_dict_text(text: str) -> object:
    """The dict that Python or JSON printed as this text."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    try:
        return ast.literal_eval(NUMPY_TYPE.sub(r"\1", text))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise ValueError(
            E_(
                "The text starts like a dict, but is not one in Python or JSON. Check that "
                "all of it was pasted."
            )
        ) from None


def parse_leaf(text: str) -> ParsedTree:
    """The leaf that is printed as, say, "No (3.0/1.0)"."""
    parts = LEAF.fullmatch(text)
    assert parts, "any line is a leaf's name"
    leaf = ParsedTree(parts[1].strip())
    if parts[2]:
        leaf.weight = rounded(parts[2])
        leaf.errors = float(parts[3] or 0)
    return leaf


def dict_leaf(node: Any) -> ParsedTree:
    """The leaf that is given as a class, alone or in a list, or as to_dict() gives it."""
    if isinstance(node, np.ndarray):
        node = node.tolist()
    if isinstance(node, list | tuple) and len(node) == 1:
        node = node[0]
    if not isinstance(node, Mapping):
        return ParsedTree(as_text(node))
    leaf = dict_leaf(node["class"])
    if node.get("weight") is not None:
        leaf.weight = Rounded(float(node["weight"]), 0.006)
    counts = node.get("counts")
    if isinstance(counts, Mapping) and counts:
        leaf.errors = sum(counts.values()) - max(counts.values())
    return leaf


def is_dict_leaf(node: object) -> bool:
    """Whether this part of a nested dict is a leaf."""
    if not isinstance(node, Mapping):
        return True
    return "class" in node and not isinstance(node["class"], Mapping) and not node.get("branches")


def cut_side(answer: str) -> str:
    """The side of a cut such as "Humidity<=75" that True or False stands for."""
    if normalize(answer) in _("true|yes").split("|"):
        return "<="
    if normalize(answer) in _("false|no").split("|"):
        return ">"
    return answer


def read_threshold(sign: str, text: str, column: Column) -> Rounded:
    """The threshold of a cut, as the greatest number that goes down its first branch."""
    value, last_digit = rounded(text)
    nearest = np.abs(column.values.astype(float) - value).min(initial=np.inf)
    if sign in "<≥" and nearest == 0:
        return Rounded(math.nextafter(value, -math.inf))
    # Only rounding to six digits, as programs print, carries it past a value of the table.
    six_digits = 5e-6 * max(abs(value), 0.1)
    slack = min(last_digit, max(1.0001 * nearest, six_digits))
    return Rounded(value, slack + 1e-13 * abs(value))


def fits_column(label: str, column: Column) -> bool:
    """Whether a branch is one of the column's values, or a cut among them."""
    cut = CUT.fullmatch(label)
    threshold = as_number(cut[3]) if cut else None
    if column.numeric and threshold is not None:
        return bool((column.values <= threshold).any() and (column.values >= threshold).any())
    return spelled(label, value_names(column)) in value_names(column)


class Reader:
    """Reads a tree as it is written, and then puts it in the table's own words.

    `renamed` has any name of theirs that was taken for a column of another name.
    """

    def __init__(self, table: Table) -> None:
        # The dataset's columns hold numbers even where our settings take them as categories.
        columns = {as_text(column.name): column for column in table.dataset.columns}
        names = [as_text(attribute.name) for attribute in table.attributes]
        self.columns = {name: columns[name] for name in names}
        self.classes = value_names(table.target)
        self.renamed: dict[str, str] = {}

    def read(self, theirs: object, pruned: bool) -> ParsedTree:
        """Their tree. Of a report with two, the pruned one if `pruned`."""
        if isinstance(theirs, str):
            tree = self.from_text(
                OUTPUT_MARK.sub("", theirs).translate(NARROW).replace("│", "|"), pruned
            )
        elif isinstance(theirs, Mapping) or spelled(as_text(theirs), self.classes) in self.classes:
            tree = self.from_dict(theirs)
        else:
            raise TypeError("Give your tree as a Tree, a nested dict or printed text.")
        tree.place = tree.place or E_("the root")
        self.match_unknown_name(tree)
        self.respell(tree)
        return tree

    def from_dict(self, node: Any, place: str = "", depth: int = 0) -> ParsedTree:
        """The tree in to_dict()'s shape, or in lesson 2's {attribute: {value: subtree}}."""
        if is_dict_leaf(node):
            return dict_leaf(node)
        check_depth(depth)
        name = node.get("attribute")
        branches = node.get("branches")
        if len(node) == 1:
            [(name, branches)] = node.items()
        if not isinstance(branches, Mapping) or not branches:
            raise ValueError(
                E_(
                    "At {place}, your dict is not a tree. Write a test as {shape}.",
                    place=place or E_("the root"),
                    shape="{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}",
                )
            )
        test = ParsedTree(as_text(name))
        threshold = node.get("threshold")
        if threshold is not None:
            threshold = f"{float(threshold):.16e}"  # with every digit, since it is not rounded
        cut = CUT.fullmatch(test.name)
        if cut and SIGNS[cut[2]] == "≤" and test.name not in self.columns:
            test.name = cut[1].strip()
            threshold = cut[3]
        for key, subtree in branches.items():
            label = as_text(key)
            below = f"{test.name} {label}"
            if threshold is not None:
                label = cut_side(label) + threshold
            test.branches[label] = self.from_dict(subtree, below, depth + 1)
            test.branches[label].place = below
        return test

    def from_text(self, text: str, pruned: bool) -> ParsedTree:
        """The tree in a program's report, or in a dict that was printed."""
        printed = DICT.match(text)
        if printed:
            try:
                return self.from_dict(parse_dict_text(printed[1].strip()))
            except ValueError:
                if not text.lstrip().startswith(tuple(self.columns)):  # as a line of a tree does
                    raise
        if OTHER_LAYOUT.search(text):
            raise ValueError(
                E_(
                    "That layout, scikit-learn's or C5.0's, is not read. Give your tree as a "
                    "nested dict, or in lines like 'Outlook = Sunny' and '|   Humidity <= 75: "
                    "Yes (2)'."
                )
            )
        subtrees = tree_lines(text, pruned)
        lines = subtrees.pop("")
        if not lines:
            raise ValueError(
                E_("The text has no tree in it: line 1 should be the root's first branch.")
            )
        leaf = parse_leaf(lines[0][1].lstrip(": "))
        if len(lines) == 1 and spelled(leaf.name, self.classes) in self.classes:
            return leaf
        return self.from_lines(lines, subtrees, 0)

    def from_lines(self, lines: Lines, subtrees: dict[str, Lines], top: int) -> ParsedTree:
        """The tree in these lines, whose root is `top` levels down."""
        open_tests = [ParsedTree("")]
        for number, line in lines:
            place = E_("line {number} ({line!r})", number=number, line=line)
            words = line.lstrip("| \t\xa0\u3000")
            depth = line.removesuffix(words).count("|")
            check_depth(top + depth)
            name, label, ending = self.split_line(words, place)
            deepest = len(open_tests) - 1
            if depth > deepest or (depth < deepest and not open_tests[-1].branches):
                raise ValueError(E_("At {place}, the bars do not fit the line above.", place=place))
            del open_tests[depth + 1 :]
            test = open_tests[-1]
            if not test.branches:
                test.name = name
                test.place = place
            if test.name != name or label in test.branches:
                raise ValueError(
                    E_("At {place}, the branch does not fit the others of its test.", place=place)
                )
            if ending in subtrees:
                child = self.from_lines(subtrees.pop(ending), subtrees, top + depth + 1)
            else:
                child = parse_leaf(ending)
            child.place = place
            test.branches[label] = child
            if not ending:
                open_tests.append(child)
        if not open_tests[-1].branches:
            raise ValueError(
                E_("The tree stops short at line {line}, which has no class.", line=lines[-1][0])
            )
        return open_tests[0]

    def split_line(self, line: str, place: str) -> tuple[str, str, str]:
        """A line's attribute, branch and leaf. A name or a value may itself hold = or :."""
        signs = list(SIGN.finditer(line))
        if not signs:
            raise ValueError(
                E_(
                    "The text is not a tree at {place}. A line should read like 'Outlook = "
                    "Sunny' or '|   Humidity <= 75: Yes (2)'.",
                    place=place,
                )
            )
        sign = signs[0]
        for other in signs:
            if spelled(line[: other.start()].strip(), self.columns) in self.columns:
                sign = other
        name = spelled(line[: sign.start()].strip(), self.columns)
        rest = line[sign.end() :]
        ends = [colon.start() for colon in re.finditer(":|$", rest)]
        end = ends[0]
        if sign[0] == "=" and name in self.columns:
            values = value_names(self.columns[name])
            end = max((e for e in ends if spelled(rest[:e].strip(), values) in values), default=end)
        label = rest[:end].strip()
        if sign[0] != "=":
            if as_number(label) is None:
                raise ValueError(E_("At {place}, a cut needs a number.", place=place))
            label = sign[0] + label
        return name, label, rest[end + 1 :].strip()

    def match_unknown_name(self, tree: ParsedTree) -> None:
        """If one name is unknown, and its branches fit just one unused column, take it for that."""
        labels: dict[str, set[str]] = {}
        for node in tree.walk():
            if node.branches:
                labels.setdefault(spelled(node.name, self.columns), set()).update(node.branches)
        unknown = list(labels.keys() - self.columns.keys())
        if len(unknown) != 1:
            return
        fitting = [
            name
            for name, column in self.columns.items()
            if name not in labels and all(fits_column(b, column) for b in labels[unknown[0]])
        ]
        if len(fitting) == 1:
            self.renamed[unknown[0]] = fitting[0]

    def respell(self, node: ParsedTree) -> None:
        """Put the node, and all below it, in the table's words, and read its threshold."""
        if not node.branches:
            node.name = spelled(node.name, self.classes)
            if node.name not in self.classes and normalize(node.name) not in NO_CLASS:
                raise ValueError(
                    E_(
                        "At {place}, your leaf is {name!r}, which is not a class of the table. "
                        "Those are {classes}.",
                        place=node.place,
                        name=node.name,
                        classes=self.classes,
                    )
                )
            return
        written = node.branches
        node.branches = {}
        node.name = spelled(self.renamed.get(node.name, node.name), self.columns)
        if node.name not in self.columns:
            raise ValueError(
                E_(
                    "At {place}, your tree tests {name!r}, which is not an attribute of the "
                    "table. Those are {names}. Rename it in one or the other.",
                    place=node.place,
                    name=node.name,
                    names=list(self.columns),
                )
            )
        column = self.columns[node.name]
        if not column.numeric and not any(fits_column(label, column) for label in written):
            raise ValueError(
                E_(
                    "At {place}, none of {values} is a value of {name}. A cut needs a column of "
                    "numbers, and tests that group values are not read.",
                    place=node.place,
                    values=list(written),
                    name=node.name,
                )
            )
        for label, child in written.items():
            branch = self.read_branch(node, label, child)
            if branch in node.branches:
                raise ValueError(
                    E_(
                        "At {place}, the branch does not fit the others of its test.",
                        place=child.place,
                    )
                )
            node.branches[branch] = child
            self.respell(child)

    def read_branch(self, test: ParsedTree, label: str, child: ParsedTree) -> str:
        """The name of the branch to a child. A cut also gives the test its threshold."""
        column = self.columns[test.name]
        cut = CUT.fullmatch(label)
        if not (column.numeric and cut and as_number(cut[3]) is not None):
            child.edge = spelled(label, value_names(column))
            return child.edge
        sign = SIGNS[cut[2]]
        threshold = read_threshold(sign, cut[3], column)
        if test.threshold and test.threshold.value != threshold.value:
            raise ValueError(
                E_(
                    "At {place}, the two branches of a cut have different thresholds.",
                    place=child.place,
                )
            )
        test.threshold = threshold
        child.edge = f"{sign} {as_text(float(cut[3]))}"
        return "<=" if sign in "≤<" else ">"


def tree_lines(report: str, pruned: bool) -> dict[str, Lines]:
    """The lines of each subtree in a report, under its name. The main tree's name is empty."""
    lines = [
        (n, line.strip()) for n, line in enumerate(report.splitlines(), 1) if line.strip("-\t ")
    ]
    starts = [index + 1 for index, line in enumerate(lines) if HEADING.fullmatch(line[1])]
    if starts:
        lines = lines[starts[-1] if pruned else starts[0] :]
    current: Lines = []
    subtrees = {"": current}
    for number, line in lines:
        if ENDING.fullmatch(line):
            break
        subtree = SUBTREE.fullmatch(line)
        if subtree:
            current = subtrees[subtree[1]] = []
        else:
            current.append((number, line))
    return subtrees
