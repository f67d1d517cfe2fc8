"""A student's C4.5, with an option for each habit. It shares no code with the package.

Rows are dicts, with None for a gap and the class under "y". The tree has to_dict()'s shape.
"""

import statistics
from collections import Counter
from itertools import pairwise
from math import log2, sqrt
from types import SimpleNamespace

import numpy as np

RELEASE_8 = {
    "criterion": "gain_ratio",
    "gain_filter": "release8",
    "thresholds": True,
    "threshold_from_table": True,
    "min_cases": 2,
    "larger_minimum": True,
    "cut_penalty": True,
    "undo_splits": True,
    "prune": True,
    "confidence": 0.25,
    "max_depth": None,
    "j48": False,
    "margin": 0.1,
    "cut_by_ratio": False,
    "numbers_once": False,
    "needs_gain": False,
    "last_column": False,
    "gaps": "shared",
    "classes": None,  # in the order that settles a tie; None for sorted
    "many_valued": None,  # the columns left out of the average; None to find them
}


def learn(rows, **habits):
    """The tree of a program that is Release 8 but for these habits."""
    program = SimpleNamespace(**RELEASE_8 | habits)
    names = [name for name in rows[0] if name != "y"]
    rows = without_gaps(rows, names, program.gaps)
    program.names = names[::-1] if program.last_column else names
    program.values = {name: sorted({row[name] for row in rows} - {None}) for name in names}
    program.numeric = {n for n in names if program.thresholds and is_numeric(program.values[n])}
    program.classes = program.classes or sorted({row["y"] for row in rows})
    many = {n for n in set(names) - program.numeric if len(program.values[n]) >= 3 * len(rows) / 10}
    if program.many_valued is None:
        program.many_valued = set() if many == set(names) else many
    cases = [(row, 1.0) for row in rows]
    tree = grow(cases, program, [])
    return prune(tree, cases, program)[0] if program.prune else tree


def is_numeric(values):
    return all(isinstance(value, float) for value in values)


def without_gaps(rows, names, how):
    if how == "shared":
        return rows
    if how == "dropped":
        return [row for row in rows if None not in row.values()]
    fillers = {}
    for name in names:
        known = sorted(row[name] for row in rows if row[name] is not None)
        fillers[name] = getattr(statistics, how if is_numeric(known) else "mode")(known)
    return [{k: fillers[k] if v is None else v for k, v in row.items()} for row in rows]


def weight(cases):
    return sum(share for row, share in cases)


def tally(cases):
    counts = Counter()
    for row, share in cases:
        counts[row["y"]] += share
    return counts


def entropy(sizes):
    total = sum(sizes)
    return -sum(size / total * log2(size / total) for size in sizes if size > 0)


def impurity(cases, program):
    counts = tally(cases).values()
    if program.criterion == "gini":
        return 1 - sum((count / weight(cases)) ** 2 for count in counts)
    if program.criterion == "misclassification":
        return 1 - max(counts) / weight(cases)
    return entropy(counts)


def first_best(items, score, tie=1e-9):
    best = max(map(score, items))
    return next(item for item in items if score(item) >= best - tie)


def leaf(cases, program):
    counts = tally(cases)
    return {"class": first_best(program.classes, counts.__getitem__, 1e-6), "weight": weight(cases)}


def errors(cases):
    return weight(cases) - max(tally(cases).values(), default=0)


def known_parts(cases, test, program):
    name = test["attribute"]
    known = [case for case in cases if case[0][name] is not None]
    if "threshold" not in test:
        return {v: [case for case in known if case[0][name] == v] for v in program.values[name]}
    return {
        "<=": [case for case in known if case[0][name] <= test["threshold"]],
        ">": [case for case in known if case[0][name] > test["threshold"]],
    }


def divide(cases, test, program):
    parts = known_parts(cases, test, program)
    known = sum(map(weight, parts.values()))
    gaps = [case for case in cases if case[0][test["attribute"]] is None]
    return {
        branch: part + [(row, share * weight(part) / known) for row, share in gaps if part]
        for branch, part in parts.items()
    }


def scored(cases, test, least, program):
    """The test with its scores, or None if fewer than two branches hold `least` rows."""
    parts = list(known_parts(cases, test, program).values())
    sizes = [weight(part) for part in parts]
    if sum(size >= least - 1e-6 for size in sizes) < 2:
        return None
    before = impurity([case for part in parts for case in part], program)
    after = sum(weight(part) * impurity(part, program) for part in parts if part) / sum(sizes)
    gain = sum(sizes) / weight(cases) * max(before - after, 0)
    return SimpleNamespace(
        test=test, gain=gain, split=entropy([*sizes, weight(cases) - sum(sizes)])
    )


def threshold(low, high, name, program):
    middle = low / 2 + high / 2
    if not program.threshold_from_table:
        return float(f"{middle:.15g}")
    allowance = 0 if program.j48 else 1e-12
    return max(value for value in program.values[name] if value <= middle + allowance)


def best_cut(cases, name, program):
    known = [case for case in cases if case[0][name] is not None]
    values = sorted({row[name] for row, share in known})
    least = program.min_cases
    if program.larger_minimum:
        least = max(least, min(25, 0.1 * weight(known) / len(program.classes)))
    cuts = []
    for low, high in pairwise(values):
        test = {"attribute": name, "threshold": threshold(low, high, name, program)}
        cuts.append(scored(cases, test, least, program))
    cuts = [cut for cut in cuts if cut]
    if not cuts:
        return None
    best = first_best(cuts, lambda cut: cut.gain / cut.split if program.cut_by_ratio else cut.gain)
    if program.cut_penalty:
        best.gain -= log2(len(cuts)) / weight(cases)
        if best.gain <= 1e-9:
            return None
    return best


def choose(cases, program, used):
    entries = []
    for name in program.names:
        if name not in program.numeric:
            entries.append(scored(cases, {"attribute": name}, program.min_cases, program))
        elif not (program.numbers_once and name in used):
            entries.append(best_cut(cases, name, program))
    entries = [entry for entry in entries if entry]
    if program.needs_gain and all(entry.gain <= 1e-9 for entry in entries):
        return None
    if program.criterion != "gain_ratio":
        return first_best(entries, lambda entry: entry.gain).test if entries else None
    if program.gain_filter != "none":
        release8 = program.gain_filter == "release8"
        left_out = program.many_valued if release8 else ()
        gains = [entry.gain for entry in entries if entry.test["attribute"] not in left_out]
        if not gains:
            return None
        slack = 0.001 if release8 else 1e-9
        entries = [e for e in entries if e.gain >= statistics.fmean(gains) - slack]
        entries = [e for e in entries if e.split > slack]
    return first_best(entries, lambda entry: entry.gain / entry.split).test if entries else None


def leaves(tree, cases, program):
    """The cases that reach each leaf."""
    if "branches" not in tree or not cases:
        return [cases]
    parts = divide(cases, tree, program)
    return [found for b in parts for found in leaves(tree["branches"][b], parts[b], program)]


def grow(cases, program, used):
    node = leaf(cases, program)
    is_small = weight(cases) < 2 * program.min_cases - 1e-6
    if errors(cases) <= 1e-6 or is_small or len(used) == program.max_depth:
        return node
    test = choose(cases, program, used)
    if test is None:
        return node
    branches = {
        branch: grow(part, program, [*used, test["attribute"]]) if part else node | {"weight": 0}
        for branch, part in divide(cases, test, program).items()
    }
    tree = node | test | {"branches": branches}
    tree_errors = sum(map(errors, leaves(tree, cases, program)))
    return node if program.undo_splits and tree_errors >= errors(cases) - 0.001 else tree


def extra_errors(n, e, program):
    if e < 1e-6:
        return n * (1 - program.confidence ** (1 / n))
    if e < 0.9999:
        with_none = extra_errors(n, 0, program)
        return with_none + e * (extra_errors(n, 1, program) - with_none)
    if e + 0.5 >= n - 1e-6:
        return (n - e) * (1 if program.j48 else 0.67)
    z = np.interp(program.confidence, [0.05, 0.1, 0.2, 0.4, 1], [1.65, 1.28, 0.84, 0.25, 0])
    if program.j48:
        z = statistics.NormalDist().inv_cdf(1 - program.confidence)
    f = e + 0.5
    return n * (f + z * z / 2 + z * sqrt(f * (1 - f / n) + z * z / 4)) / (n + z * z) - e


def estimate(cases, program):
    return errors(cases) + extra_errors(weight(cases), errors(cases), program) if cases else 0


def prune(tree, cases, program):
    """The pruned tree, and its estimated errors."""
    if not cases:
        return tree, 0
    node = leaf(cases, program)
    as_leaf = estimate(cases, program)
    if "branches" not in tree:
        return node, as_leaf
    parts = divide(cases, tree, program)
    pruned = {b: prune(tree["branches"][b], parts[b], program) for b in parts}
    as_tree = sum(cost for subtree, cost in pruned.values())
    largest = pruned[first_best(list(parts)[::-1], lambda b: weight(parts[b]), 1e-6)][0]
    as_branch = sum(estimate(part, program) for part in leaves(largest, cases, program))
    if as_leaf <= min(as_tree, as_branch) + program.margin + 1e-12:
        return node, as_leaf
    if as_branch <= as_tree + program.margin + 1e-12:
        return prune(largest, cases, program)
    return tree | node | {"branches": {b: pruned[b][0] for b in pruned}}, as_tree
