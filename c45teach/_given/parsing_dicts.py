"""Parse a tree that is given as nested dicts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from c45teach._engine.column import as_text
from c45teach._given.parsed_tree import CUT, ParsedTree, Rounded, check_depth
from c45teach._given.vocabulary import Vocabulary, normalize
from c45teach._i18n import _, refusal


def parse_dict(node: object, vocabulary: Vocabulary, place: str, depth: int = 0) -> ParsedTree:
    """The tree in to_dict()'s shape, or in lesson 2's {attribute: {value: subtree}}."""
    if not isinstance(node, Mapping):
        return bare_leaf(node, place)
    name = node.get("attribute")
    branches = node.get("branches")
    if "class" in node and not (branches or isinstance(node["class"], Mapping)):
        return counted_leaf(node, place)
    check_depth(depth)
    if len(node) == 1:
        [(name, branches)] = node.items()
    if not isinstance(branches, Mapping) or not branches:
        raise refusal(
            "At {place}, your dict is not a tree. Write a test as {shape}.",
            place=place,
            shape="{'Wind': {'Weak': 'Yes', 'Strong': 'No'}}",
        )
    test = ParsedTree(as_text(name), place)
    threshold = node.get("threshold")
    if threshold is not None:
        threshold = f"{float(threshold):.16e}"  # with every digit, since it is not rounded
    cut = CUT.fullmatch(test.name)
    if cut and cut[2] in ("<=", "≤") and test.name not in vocabulary.columns:
        test.name = cut[1].strip()
        threshold = cut[3]
    for key, subtree in branches.items():
        label = as_text(key)
        child = parse_dict(subtree, vocabulary, f"{test.name} {label}", depth + 1)
        if threshold is not None:
            label = cut_side(label) + threshold
        test.branches[label] = child
    return test


def bare_leaf(label: object, place: str) -> ParsedTree:
    """The leaf that is given as a class, alone or in a list or an array."""
    if isinstance(label, np.ndarray):
        label = label.tolist()
    if isinstance(label, list | tuple) and len(label) == 1:
        label = label[0]
    return ParsedTree(as_text(label), place)


def counted_leaf(node: Mapping[str, Any], place: str) -> ParsedTree:
    """The leaf as to_dict() gives it, though its weight and its counts may be left out."""
    leaf = bare_leaf(node["class"], place)
    counts = node.get("counts")
    if isinstance(counts, Mapping) and counts and None not in counts.values():
        leaf.count({as_text(name): float(rows) for name, rows in counts.items()})
    if node.get("weight") is not None:
        leaf.weight = Rounded(float(node["weight"]), 0.006)
    return leaf


def cut_side(answer: str) -> str:
    """The side of a cut such as "Humidity<=75" that True or False stands for."""
    if normalize(answer) in _("true|yes").split("|"):
        return "<="
    if normalize(answer) in _("false|no").split("|"):
        return ">"
    return answer
