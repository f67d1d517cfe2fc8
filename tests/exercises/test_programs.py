"""Lesson 13's checks, tried on wrong programs and on right ones."""

import inspect
import math
import re
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

import c45teach as c45
from c45teach import plain
from c45teach._exercises.programs import PROGRAMS
from tests.helpers import printed
from tools.resave import executed

LESSON = Path(__file__).parents[2] / "notebooks/13-write-c45-yourself.ipynb"
NAMES = {function: name for name, function in PROGRAMS.items()}
# A right program, which the tests spoil by one change at a time.
ONE_WAY = """
def entropy(rows):
    counts = [weight([r for r in rows if r.label == label]) for label in {r.label for r in rows}]
    return -sum(p * log2(p) for p in [count / sum(counts) for count in counts])

def divide(rows, test):
    known_rows, parts = known(rows, test["attribute"]), {}
    gaps = [row for row in rows if branch_of(row.cells, test) is None]
    for branch in sorted({branch_of(row.cells, test) for row in known_rows}):
        whole = [row for row in known_rows if branch_of(row.cells, test) == branch]
        share = weight(whole) / weight(known_rows)
        parts[branch] = whole + [Row(row.cells, row.label, row.weight * share) for row in gaps]
    return parts

def information_gain(rows, test):
    known_rows = known(rows, test["attribute"])
    parts = divide(known_rows, test).values()
    remaining_entropy = sum(weight(part) / weight(known_rows) * entropy(part) for part in parts)
    return weight(known_rows) / weight(rows) * (entropy(known_rows) - remaining_entropy)

def split_information(rows, test):
    return entropy([Row(row.cells, branch_of(row.cells, test), row.weight) for row in rows])

def allowed_tests(rows, attribute, setup):
    tests = [{"attribute": attribute}]
    minimum, column = float(setup.min_cases), setup.columns[attribute]
    if is_numeric(column):
        cuts = pairwise(known_values(rows, attribute))
        tests = [{"attribute": attribute, "threshold": threshold(*cut, column)} for cut in cuts]
        rows_per_class = weight(known(rows, attribute)) / len(setup.classes)
        minimum = max(minimum, min(rows_per_class / 10, 25))
    return [test for test in tests if two_branches_hold(minimum, rows, test)]
def two_branches_hold(minimum, rows, test):
    parts = divide(known(rows, test["attribute"]), test).values()
    return len([part for part in parts if weight(part) >= minimum - TIE]) >= 2

def best_test(rows, attribute, setup):
    tests = allowed_tests(rows, attribute, setup)
    if not tests:
        return None
    best = tests[first_best({i: information_gain(rows, test) for i, test in enumerate(tests)})]
    penalty = log2(len(tests)) / weight(rows)
    net_gain = information_gain(rows, best) - penalty
    return None if "threshold" in best and net_gain <= TIE else (best, net_gain)

def contest(rows, setup):
    tests, net_gains, gain_ratios = {}, {}, {}
    for attribute in setup.columns:
        candidate = best_test(rows, attribute, setup)
        if candidate is not None:
            tests[attribute], net_gains[attribute] = candidate
    average = average_gain(net_gains, setup)
    for attribute, test in tests.items():
        split = split_information(rows, test)
        if net_gains[attribute] >= average - SLACK and split > SLACK:
            gain_ratios[attribute] = net_gains[attribute] / split
    return tests[first_best(gain_ratios)] if gain_ratios else None

def grow(rows, setup):
    leaf = make_leaf(rows, setup)
    is_pure_or_small = training_errors(leaf) < TIE or weight(rows) < 2 * setup.min_cases - TIE
    test = None if is_pure_or_small else contest(rows, setup)
    if test is None:
        return leaf
    parts = divide(rows, test)
    answers = ["<=", ">"] if "threshold" in test else setup.columns[test["attribute"]]
    empty = make_leaf([], setup) | {"class": leaf["class"]}
    branches = {a: grow(parts[a], setup) if a in parts else empty for a in answers}
    tree = leaf | test | {"branches": branches}
    return leaf if training_errors(tree) >= training_errors(leaf) - SLACK else tree

def upper_limit(n, e, confidence):
    if e < TIE:
        return float(1 - confidence ** (1 / n))
    if e < 1 - TIE:
        return (1 - e) * upper_limit(n, 0, confidence) + e * upper_limit(n, 1, confidence)
    if e + 0.5 >= n - TIE:
        return (e + 0.67 * (n - e)) / n
    f, z = e + 0.5, z_value(confidence)
    return (f + z**2 / 2 + z * sqrt(f * (1 - f / n) + z**2 / 4)) / (n + z**2)

def estimated_errors(tree, rows, setup):
    if "branches" in tree:
        parts = divide(rows, test=tree)
        return sum(estimated_errors(tree["branches"][a], parts[a], setup) for a in parts)
    errors = training_errors(make_leaf(rows, setup))
    return weight(rows) * upper_limit(weight(rows), errors, setup.confidence)

def prune(tree, rows, setup):
    leaf = make_leaf(rows, setup)
    if "branches" not in tree:
        return leaf
    parts = divide(rows, test=tree)
    pruned = {a: prune(tree["branches"][a], parts[a], setup) for a in parts}
    tree = tree | leaf | {"branches": tree["branches"] | pruned}
    largest = pruned[first_best({a: weight(parts[a]) for a in reversed(parts)})]
    as_tree, as_leaf, as_branch = [estimated_errors(t, rows, setup) for t in [tree, leaf, largest]]
    if as_leaf <= min(as_tree, as_branch) + MARGIN:
        return leaf
    if as_branch <= as_tree + MARGIN:
        return prune(largest, rows, setup)
    return tree

def probability(label, tree, row):
    if tree["weight"] == 0:
        return 1 if label == tree["class"] else 0
    if "branches" not in tree:
        return tree["counts"][label] / tree["weight"]
    branches, answer = tree["branches"], branch_of(row, test=tree)
    if answer in branches:
        return probability(label, branches[answer], row)
    return sum(b["weight"] / tree["weight"] * probability(label, b, row) for b in branches.values())
"""
# Mistakes that the checks name.
SLIPS = [
    ("entropy", "counts the rows, and not their weights", "[weight(", "[len("),
    ("entropy", "uses natural logarithms", "log2(p)", "math.log(p)"),
    ("entropy", "leaves out the minus sign", "-sum", "sum"),
    ("divide", "drops the rows with a gap", "in gaps]", "in []]"),
    ("divide", "may be a piece already", "row.weight * share", "share"),
    ("divide", "takes shares of all the rows", "/ weight(known_rows)", "/ weight(rows)"),
    ("information_gain", "known fraction", "weight(known_rows) / weight(rows)", "1"),
    ("information_gain", "entropy of all the rows", "entropy(known_rows)", "entropy(rows)"),
    ("split_information", "leaves out the gaps", "in rows]", "in known(rows, test['attribute'])]"),
    ("allowed_tests", "has no larger minimum", "rows_per_class / 10", "0"),
    ("best_test", "has no penalty", " - penalty", ""),
    ("contest", "has no average-gain filter", "average - SLACK", "-inf"),
    ("contest", "goes by gain", " / split", ""),
    ("grow", "never undoes a useless split", "training_errors(leaf) - SLACK", "inf"),
    ("grow", "leaves out empty branches", "for a in answers", "for a in parts"),
    ("upper_limit", "does not add 0.5", "= e + 0.5", "= e"),
    ("estimated_errors", "trusts a leaf's old counts", "make_leaf(rows, setup)", "tree"),
    ("prune", "has no margin", "MARGIN", "0"),
    ("prune", "never raises a subtree", "    if as_leaf", "    as_branch = inf\n    if as_leaf"),
    ("prune", "raised subtree again", "prune(largest, rows, setup)", "largest"),
]
# Mistakes that they have no sentence for.
MISTAKES = {
    "entropy": [
        ("{r.label for r in rows}", "[r.label for r in rows]"),
        ("{r.label for r in rows}", "sorted({r.label for r in rows})"),
        ("{r.label for r in rows}", "['No', 'Yes']"),
        ("sum(counts)", "len(rows)"),
    ],
    "divide": [
        ("weight(whole) / weight(known_rows)", "len(whole) / len(known_rows)"),
        ("row.weight * share", "row.weight"),
        ("branch_of(row.cells, test) is None", "not branch_of(row.cells, test)"),
        ("in known_rows})", "in known_rows}, reverse=True)"),
        ("Row(row.cells, row.label, row.weight * share)", "(*row[:2], row.weight * share)"),
    ],
    "information_gain": [
        ("divide(known_rows", "divide(rows"),
        ("weight(part) / weight(known_rows)", "1 / len(parts)"),
        ("weight(part) / weight(known_rows)", "weight(part) / weight(rows)"),
        ("weight(known_rows) / weight(rows)", "len(known_rows) / len(rows)"),
    ],
    "split_information": [
        ("row.weight", "1"),
        ("branch_of(row.cells, test)", "row.cells[test['attribute']]"),
    ],
    "allowed_tests": [
        ("threshold(*cut, column)", "sum(cut) / 2"),
        ("threshold(*cut, column)", "cut[0]"),
        ("known_values(rows, attribute)", "column"),
        (", 25)", ", inf)"),
        ("len(setup.classes)", "2"),
        ("weight(known(rows, attribute))", "weight(rows)"),
        ("float(setup.min_cases)", "2"),
        ("minimum - TIE", "minimum + TIE"),
        (">= 2", "== len(parts) > 1"),
        ('divide(known(rows, test["attribute"])', "divide(rows"),
    ],
    "best_test": [
        ("/ weight(rows)", "/ len(rows)"),
        ("/ weight(rows)", "/ weight(known(rows, attribute))"),
        ("len(tests)", "len(known_values(rows, attribute)) - 1"),
        ("enumerate(tests)", "reversed([*enumerate(tests)])"),
        ("(rows, test) for", "(rows, test) / split_information(rows, test) for"),
        ('"threshold" in best and ', ""),
        ("net_gain <= TIE", "False"),
    ],
    "contest": [
        ("average_gain(net_gains, setup)", "sum(net_gains.values()) / max(1, len(net_gains))"),
        ("average - SLACK", "average"),
        ("in setup.columns", "in reversed(setup.columns)"),
        ("net_gains[attribute] / split", "information_gain(rows, test) / split"),
    ],
    "grow": [
        (' | {"class": leaf["class"]}', ""),
        ("weight(rows) <", "len(rows) <"),
        ("2 * setup.min_cases - TIE", "2 * setup.min_cases + TIE"),
        ("leaf | test |", "test |"),
        ("- SLACK", "+ SLACK"),
    ],
    "upper_limit": [
        ("e < 1 - TIE", "False"),
        ("e + 0.5 >= n - TIE", "e + 0.5 > n"),
        ("z_value(confidence)", "0.6925"),
        ("confidence **", "0.25 **"),
        ("z**2 / 4", "z**2 / 2"),
    ],
    "estimated_errors": [
        ("return weight(rows) *", "return"),
        ("setup.confidence", "0.25"),
        ("parts[a]", "rows"),
        (
            "training_errors(make_leaf(rows, setup))",
            "weight([r for r in rows if r.label != tree['class']])",
        ),
    ],
    "prune": [
        ("reversed(parts)", "parts"),
        ("weight(parts[a])", "len(parts[a])"),
        ("min(as_tree, as_branch)", "as_tree"),
        ("as_branch <= as_tree + MARGIN", "as_branch <= as_tree"),
        ("as_branch) + MARGIN", "as_branch)"),
        ('tree["branches"] | pruned', "pruned"),
        ("tree | leaf |", "tree |"),
        ('prune(tree["branches"][a], parts[a], setup)', 'tree["branches"][a]'),
    ],
    "probability": [
        ('1 if label == tree["class"] else 0', "0"),
        ('tree["weight"] == 0', "False"),
        ('b["weight"] / tree["weight"]', "1 / len(branches)"),
        ("answer in branches", "answer is not None"),
        ("answer in branches", "answer and answer in branches"),
        ('tree["counts"][label] / tree["weight"]', 'label == tree["class"]'),
    ],
}

# Written from the lesson's words, in another style than plain.py's.
ANOTHER_WAY = """
def entropy(rows):
    totals = {}
    for row in rows:
        totals[row.label] = totals.get(row.label, 0) + row.weight
    return sum(w / weight(rows) * log2(weight(rows) / w) for w in totals.values())

def divide(rows, test):
    sizes = {}
    for row in known(rows, test["attribute"]):
        sizes[branch_of(row.cells, test)] = sizes.get(branch_of(row.cells, test), 0) + row.weight
    parts = {branch: [] for branch in sorted(sizes)}
    for row in rows:
        for branch in parts:
            if branch_of(row.cells, test) is None:
                piece = row.weight * sizes[branch] / sum(sizes.values())
                parts[branch].append(Row(row.cells, row.label, piece))
            elif branch_of(row.cells, test) == branch:
                parts[branch].append(row)
    return parts

def information_gain(rows, test):
    seen = known(rows, test["attribute"])
    if not seen:
        return 0
    after = sum(weight(part) * entropy(part) for part in divide(seen, test).values())
    return (weight(seen) * entropy(seen) - after) / weight(rows)

def split_information(rows, test):
    return entropy([row._replace(label=branch_of(row.cells, test)) for row in rows])

def allowed_tests(rows, attribute, setup):
    column, seen, minimum = setup.columns[attribute], known(rows, attribute), setup.min_cases
    tests = [{"attribute": attribute}]
    if is_numeric(column):
        v = known_values(rows, attribute)
        tests = [tests[0] | {"threshold": threshold(a, b, column)} for a, b in zip(v, v[1:])]
        minimum = max(min(weight(seen) / len(setup.classes) / 10, 25), minimum)
    big = lambda test: sum(weight(p) >= minimum - TIE for p in divide(seen, test).values())
    return [test for test in tests if big(test) > 1]

def best_test(rows, attribute, setup):
    if tests := allowed_tests(rows, attribute, setup):
        gains = dict(enumerate(information_gain(rows, test) for test in tests))
        i = first_best(gains)
        net = gains[i] - log2(len(tests)) / weight(rows)
        if net > TIE or "threshold" not in tests[i]:
            return [tests[i], net]

def contest(rows, setup):
    found = {a: pair for a in setup.columns if (pair := best_test(rows, a, setup))}
    average = average_gain({a: found[a][1] for a in found}, setup)
    ratios = {
        a: net / split_information(rows, test)
        for a, (test, net) in found.items()
        if net >= average - SLACK and split_information(rows, test) > SLACK
    }
    if ratios:
        return found[first_best(ratios)][0]

def grow(rows, setup):
    leaf = make_leaf(rows, setup)
    if training_errors(leaf) < TIE or not (test := contest(rows, setup)):
        return leaf
    branches = {branch: grow(part, setup) for branch, part in divide(rows, test).items()}
    for value in [] if "threshold" in test else setup.columns[test["attribute"]]:
        branches.setdefault(value, {**make_leaf([], setup), "class": leaf["class"]})
    node = {"branches": branches, **test, **leaf}
    return node if training_errors(node) < training_errors(leaf) - SLACK else leaf

def upper_limit(n, e, confidence):
    none, f, z = 1 - confidence ** (1 / n), e + 0.5, z_value(confidence)
    if e < 1 - TIE:
        return none + e * (upper_limit(n, 1, confidence) - none)
    if f >= n - TIE:
        return 0.67 + 0.33 * e / n
    return (2 * f + z * z + z * sqrt(4 * f - 4 * f * f / n + z * z)) / (2 * n + 2 * z * z)

def estimated_errors(tree, rows, setup):
    if "branches" not in tree:
        n = weight(rows)
        return n * upper_limit(n, training_errors(make_leaf(rows, setup)), setup.confidence)
    parts = divide(rows, tree).items()
    return sum(estimated_errors(tree["branches"][b], part, setup) for b, part in parts)

def prune(tree, rows, setup):
    leaf = make_leaf(rows, setup)
    if "branches" not in tree:
        return leaf
    branches, sizes = dict(tree["branches"]), {}
    for branch, part in list(divide(rows, tree).items())[::-1]:
        branches[branch], sizes[branch] = prune(branches[branch], part, setup), weight(part)
    node, big = {**tree, **leaf, "branches": branches}, branches[first_best(sizes)]
    cost = lambda option: estimated_errors(option, rows, setup)
    if cost(leaf) - MARGIN <= min(cost(node), cost(big)):
        return leaf
    return prune(big, rows, setup) if cost(big) - MARGIN <= cost(node) else node

def probability(label, tree, row):
    if not tree["weight"]:
        return float(label == tree["class"])
    if "branches" not in tree:
        return tree["counts"][label] / tree["weight"]
    if subtree := tree["branches"].get(branch_of(row, tree)):
        return probability(label, subtree, row)
    subtrees = tree["branches"].values()
    return sum(t["weight"] * probability(label, t, row) for t in subtrees) / tree["weight"]
"""


def program(code):
    exec(code, names := vars(plain) | vars(math) | {"math": math, "pairwise": pairwise})
    return names


def changed(name, old, new):
    (code,) = [code for code in ONE_WAY.strip().split("\n\n") if code.startswith(f"def {name}(")]
    assert old in code
    return program(code.replace(old, new))[name]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new"), [(name, *change) for name in MISTAKES for change in MISTAKES[name]]
)
def test_a_wrong_program_is_caught(name, old, new):
    assert c45.check(NAMES[name], changed(name, old, new)).correct is False


@pytest.mark.parametrize(("name", "slip", "old", "new"), SLIPS)
def test_a_usual_slip_is_named(name, slip, old, new):
    assert slip in " ".join(str(c45.check(NAMES[name], changed(name, old, new))).split())


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_the_program_that_is_spoiled_starts_out_right(name):
    assert c45.check(NAMES[name], changed(name, "", "")).correct is True


def test_a_slip_is_named_in_a_program_of_another_style_and_on_the_least_input():
    wrong = program(ANOTHER_WAY.replace("log2(weight(rows) / w)", "math.log(weight(rows) / w)"))
    reply = str(c45.check("write-entropy", wrong["entropy"]))
    assert re.findall(r"Row\(.*?, ([\d.]+)\)", reply) == ["1", "1"]
    assert re.search(r"It gives:\s+0.693147181\s+It should give:\s+1\s.*natural log", reply, re.S)


def test_an_unknown_mistake_gets_no_guess():
    assert "A program that" not in str(c45.check("write-entropy", lambda rows: 7))


@pytest.mark.parametrize("name", NAMES)
def test_a_right_program_passes_whatever_the_other_functions_do(name):
    names = program(ANOTHER_WAY)
    names |= {other: None for other in NAMES if other != name}
    before = dict(names)
    assert c45.check(NAMES[name], names[name]).correct is True
    assert names == before


def raises(rows):
    return rows[0].cells["nothing"]


def empties(rows):
    answer = plain.entropy(rows)
    rows.clear()
    return answer


def endless(rows):
    return endless(rows)


def forgets_to_return(rows):  # noqa: RET503
    if len(rows) == 1:
        return 0
    plain.entropy(rows)


def loops(rows):
    tree = {"class": "Yes", "weight": 1, "counts": {"No": 0, "Yes": 1}, "branches": {}}
    tree["branches"]["Sun"] = tree
    return tree


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (loops, "<Recursion on dict"),
        (raises, """KeyError('nothing'). The line is: return rows[0].cells["nothing"]"""),
        (empties, "changes what it is given"),
        (endless, "calls itself for ever"),
        (lambda rows: print("so far", len(rows)), "so far 1"),
        (forgets_to_return, "without return"),
        (lambda rows: math.nan, "nan"),
        (lambda: 0, "takes 0 positional arguments"),
    ],
)
def test_a_function_that_misbehaves_gets_a_clear_reply(answer, words, capsys):
    reply = c45.check("write-entropy", answer)
    assert reply.correct is False
    assert words in " ".join(str(reply).split())
    assert capsys.readouterr().out == ""


def test_the_input_that_is_shown_can_be_pasted():
    wrong = changed("contest", " / split", "")
    code = re.search(
        r"rows = .*contest\(rows, setup\)", str(c45.check("write-contest", wrong)), re.S
    )
    names = program(code[0])
    assert wrong(names["rows"], names["setup"]) != plain.contest(names["rows"], names["setup"])


def test_a_result_in_place_of_the_function_is_unreadable():
    reply = c45.check("write-entropy", 0.94)
    assert reply.correct is None
    assert "without calling it" in str(reply)


def test_zero_has_no_minus_sign():
    assert re.search(r"It should give:\s+0$", str(c45.check("write-entropy", lambda rows: 7)))


def test_a_function_that_returns_none_is_not_told_that_it_has_no_return():
    def best_test(rows, attribute, setup):
        return None

    reply = str(c45.check("write-best-test", best_test))
    assert re.search(r"It gives:\s+None", reply)
    assert "without return" not in reply


def test_branches_in_another_order_are_told_so():
    backwards = changed("divide", "in known_rows})", "in known_rows}, reverse=True)")
    assert "Only the order differs" in str(c45.check("write-divide", backwards))
    assert "order" not in str(c45.check("write-divide", changed("divide", "in gaps]", "in []]")))


@pytest.mark.parametrize("earlier", ["return ...", "return 7", "return 1 / 0"])
def test_the_input_can_be_pasted_though_an_earlier_task_is_skipped_or_wrong(earlier):
    notebook = program(ANOTHER_WAY.replace("gains[i] - log2", "gains[i] + log2"))
    exec(f"def entropy(rows): {earlier}", notebook)
    own = notebook["contest"]
    reply = str(c45.check("write-best-test", notebook["best_test"]))
    code = re.search(r"from c45teach.plain import entropy, .*\nbest_test\(.*?\)", reply, re.S)[0]
    *before, call = code.splitlines()
    exec("\n".join(before), notebook)
    shown = eval(re.search(r"It gives:(.*)It should give", reply, re.S)[1].strip())
    assert eval(call, notebook) == [shown[0], pytest.approx(shown[1])]
    assert notebook["contest"] is own


def test_the_untouched_lesson_asks_every_task_and_says_what_is_left():
    notebook = nbformat.read(LESSON, as_version=4)
    code = "\n".join(cell.source for cell in notebook.cells)
    asked = re.findall(r'check\("(.*?)", answer=(\w+)\)', code)
    assert asked == [("entropy-function", "my_entropy"), *PROGRAMS.items()]
    for name in NAMES:
        assert (
            f"def {name}({', '.join(inspect.signature(getattr(plain, name)).parameters)})" in code
        )
    assert f"Not written yet: {', '.join(NAMES)}" in printed(notebook)


def test_the_lesson_stops_at_a_function_that_is_not_right(capsys):
    cells = [cell.source for cell in nbformat.read(LESSON, as_version=4).cells]
    (ready,) = [source for source in cells if source.startswith("def ready")]
    uses = [source for source in cells if source.startswith("if ready")]

    def entropy(rows):
        return -plain.entropy(rows)

    def check(name, function):  # the other eleven are plain.py's own, and slow to check
        return c45.check(name, function) if function is entropy else SimpleNamespace(correct=True)

    names = vars(plain) | {"entropy": entropy, "c45": SimpleNamespace(check=check)}
    exec("\n".join([ready, *uses]), names)
    assert capsys.readouterr().out == "Not right yet: entropy\n" * 2


@pytest.mark.slow
@pytest.mark.parametrize("pasted", [True, False], ids=["the solutions", "another way"])
def test_the_finished_lesson_grows_release_8s_trees(pasted):
    notebook = nbformat.read(LESSON, as_version=4)
    for name, own in zip(NAMES, ANOTHER_WAY.split("\n\n"), strict=True):
        (cell,) = [cell for cell in notebook.cells if cell.source.startswith(f"def {name}(")]
        answer = str(c45.check(NAMES[name]).solution) if pasted else own
        cell.source = answer + "\n" + cell.source.splitlines()[-1]
    verdicts = """print("Same:", [c45.compare(learn(t, c), c45.fit(t, c)).same
        for t, c in [(golf, "PlayGolf"), (votes, "party")]])"""
    notebook.cells.append(nbformat.v4.new_code_cell(verdicts))
    text = printed(executed(notebook))
    assert text.count("✓ Right.") == 12
    assert "yet:" not in text
    assert "your program says No" in text
    assert "Same: [True, True]" in text
