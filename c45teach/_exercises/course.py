"""The answer, hint and slips of every exercise, in lesson order. The lessons ask the questions."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from c45teach._checking.follow_through import ROUNDING
from c45teach._checking.questions import (
    ChoiceQuestion,
    Feedback,
    NumberQuestion,
    Question,
    multiple_choice,
)
from c45teach._checking.slips import diagnosis, reworked, wrong_values
from c45teach._checking.solutions import Worked
from c45teach._draw.trees import whole_tree
from c45teach._engine.working import entropy_step, penalty_step
from c45teach._exercises.programs import PROGRAMS, program_question
from c45teach._exercises.trying_functions import Case, Function, FunctionQuestion
from c45teach._i18n import N_, _, current_language, joined
from c45teach._io.counts import split_of
from c45teach._render.blocks import Code
from c45teach._source import source
from c45teach._words import decimals
from c45teach.datasets import commute, golf, penguins, watermelon
from c45teach.measures import (
    entropy,
    estimated_errors,
    gain_ratio,
    gini_gain,
    information_gain,
    threshold_search,
    worked,
)
from c45teach.settings import ID3, TEXTBOOK
from c45teach.tree import fit

PLAY = "PlayGolf"
GOLF = golf()
GOLF_IN_WORDS = golf(categorical=True)
PLAYED = GOLF[PLAY]
IS_SUNNY = GOLF["Outlook"] == "Sunny"
WHOLE_TABLE = N_("That is the figure for the whole table. Use only the rows in the question.")
RATIO_HINT = N_("Find the gain. Then find the entropy of the branch sizes, ignoring the classes.")
EXERCISES: dict[str, Callable[[], Question]] = {}


def check(name: str, answer: object = ...) -> Feedback:
    """Mark the answer to one of the lessons' exercises. `...` leaves it blank."""
    if name in PROGRAMS:
        task = PROGRAMS[name]
        helpers = ["two_branches_hold"] if task == "allowed_tests" else []
        return program_question(task, source(f"plain.{task}", *helpers)).check(answer)
    if name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. Keep the name that the lesson gave it.")
    return EXERCISES[name]().check(answer)


def exercise(make: Callable[[], Question]) -> Callable[[], Question]:
    """Lists an exercise under its function's name, with hyphens."""
    EXERCISES[make.__name__.replace("_", "-")] = make
    return make


def lettered(name: str, right: str, hint: str, **replies: str) -> None:
    """Lists an exercise with a reply to each letter. The reply to the right one is its solution."""

    def make() -> Question:
        translated = {letter: _(reply) for letter, reply in replies.items()}
        return multiple_choice(right=right, hint=_(hint), **translated)

    EXERCISES[name] = make


def worked_figure(working: Worked, hint: str, replies: dict[float, str]) -> Question:
    """A question on the working's last figure. `replies` adds to those for the usual slips."""
    step = working._step
    return NumberQuestion(step.value, hint, [working], wrong_values(step, {}) | replies)


def figure_among(chosen: pd.Series, hint: str, measure: Function, *columns: pd.Series) -> Question:
    """A question on a measure of these columns among the chosen rows."""
    parts = [column[chosen] for column in columns]
    return worked_figure(worked(measure, *parts), hint, {measure(*columns): _(WHOLE_TABLE)})


# A beginner's function may round its result and use up its inputs.
beginners_function = partial(FunctionQuestion, tolerance=ROUNDING, may_change_inputs=True)

# 1. Entropy and information gain


@exercise
def high_humidity_entropy() -> Question:
    hint = _("Find the shares of Yes and No. Then add up −p log2 p for the two.")
    return figure_among(GOLF_IN_WORDS["Humidity"] == "High", hint, entropy, PLAYED)


@exercise
def first_week_gain() -> Question:
    gain = worked(information_gain, GOLF["Outlook"].head(7), PLAYED.head(7))
    from_all = entropy(PLAYED) - gain._step["remaining entropy"].value
    replies = {
        information_gain(GOLF["Outlook"], PLAYED): _(WHOLE_TABLE),
        from_all: _("You started from the entropy of all 14 days."),
    }
    return worked_figure(gain, _("Start from the entropy of these seven days."), replies)


lettered(
    "why-weight",
    "b",
    N_("Which matters more to tomorrow's prediction: a branch of 1 day, or one of 13?"),
    a=N_("A plain mean of the branch entropies would be between 0 and 1 here as well."),
    b=N_("A day is likelier to go down a big branch, so its entropy should count for more."),
    c=N_("Size does not decide entropy: a big branch can be pure, and a small one mixed."),
)

# 2. Growing a tree with ID3


@exercise
def classify_by_hand() -> Question:
    tree = fit(GOLF_IN_WORDS, PLAY, settings=ID3)
    day = {"Outlook": "Rainy", "Temperature": "Hot", "Humidity": "High", "Wind": False}
    reply = _("High humidity means No only on Sunny days. Under Rainy the tree asks about Wind.")
    replies = {tree.predict(day | {"Outlook": "Sunny"}).item(): reply}
    hint = _("Start at the root, and answer only the questions that you meet.")
    return ChoiceQuestion(tree.predict(day).item(), hint, [tree.explain_prediction(day)], replies)


@exercise
def root_without_outlook() -> Question:
    contest = fit(GOLF_IN_WORDS.drop(columns="Outlook"), PLAY, settings=ID3).explain()
    worst, middle, best = contest.table["gain"].sort_values().index
    least = _("That leaves the most entropy, so it has the least gain. ID3 takes the most gain.")
    replies = {worst: least, middle: _("Another attribute has a higher gain."), "Outlook": ""}
    hint = _("Removing one column does not change the gains of the others.")
    return ChoiceQuestion(best, hint, [contest], replies)


lettered(
    "why-no-temperature",
    "c",
    N_("Look at the contest at each of the three tests."),
    a=N_("Its gain is above 0 in all three contests. Among the Sunny days it comes second."),
    b=N_("ID3 has no limit on depth: it goes on until the rows are pure or cannot be divided."),
    c=N_("It competed at every test and lost, and after that every branch was pure."),
)

# 3. The ID column


@exercise
def sunny_day_gain() -> Question:
    day = golf(with_day=True)["Day"]
    hint = _("How much entropy remains when every branch has one row?")
    return figure_among(IS_SUNNY, hint, information_gain, day, PLAYED)


lettered(
    "why-day-fails",
    "a",
    N_("How mixed can a branch of one row be?"),
    a=N_("Gain measures purity on the training rows, and a branch of one row is always pure."),
    b=N_("Random labels such as k7 and q2 would do just the same. The order plays no part."),
    c=N_("More rows would not help: each would bring its own Day, and its own pure branch."),
)

# 4. Gain ratio


@exercise
def sunny_temperature_ratio() -> Question:
    return figure_among(IS_SUNNY, _(RATIO_HINT), gain_ratio, GOLF_IN_WORDS["Temperature"], PLAYED)


@exercise
def long_id_ratio() -> Question:
    ids = split_of(range(1024), [0, 1] * 512, None)
    solution = _(
        "Every branch is pure, so the gain is the whole entropy, {gain:g} bit. The split "
        "information is log2 1024 = {split:g}. The ratio is {ratio:g}. "
        "So the longer the table, the more gain ratio holds an ID back.",
        gain=ids.gain,
        split=ids.split_info,
        ratio=ids.ratio,
    )
    hint = _("n equal branches have split information log2 n.")
    replies = {ids.gain: diagnosis("not divided"), ids.split_info: diagnosis("divisor")}
    return NumberQuestion(ids.ratio, hint, [solution], replies)


# 5. The temperature threshold


@exercise
def humidity_cut_gain() -> Question:
    columns = GOLF["Humidity"], PLAYED
    reply = _("The day with exactly 78 belongs below the cut: ≤ includes it.")
    replies = {information_gain(*columns, threshold=77): reply}
    hint = _("Count Yes and No on each side first.")
    return worked_figure(worked(information_gain, *columns, threshold=78), hint, replies)


lettered(
    "why-gain-for-cuts",
    "b",
    N_("What happens to split information as a cut moves to one end?"),
    a=N_("It can be computed: a cut has two branches, and so it has a split information."),
    b=N_("A cut near one end has little split information, which would inflate its ratio."),
    c=N_("They can differ. Among all of Humidity's cuts, the ratio picks one with a single day."),
)

# 6. From ID3 to C4.5


lettered(
    "why-day-loses",
    "c",
    N_("Find Day in the table of scores, and read its verdict."),
    a=N_("Day has the highest gain ratio of all the columns, so the ratio alone picks it."),
    b=N_("Day has the highest gain possible, so it can never be below the average."),
    c=N_("No branch of Day holds two rows, so it is out before any scores are compared."),
)


# 7. Unknown values


THREE_GAPS = GOLF["Outlook"].mask(GOLF.index.isin([3, 4, 7]))  # Outlook, unknown on three days


@exercise
def three_unknown_gain() -> Question:
    hint = _("Work out the gain on the 11 known days. One step remains after that.")
    no_gaps = information_gain(GOLF["Outlook"], PLAYED)
    gain = worked(information_gain, THREE_GAPS, PLAYED)
    return worked_figure(gain, hint, {no_gaps: _("That is the gain with no gaps.")})


@exercise
def share_of_a_row() -> Question:
    sunny = sum(THREE_GAPS == "Sunny")
    known = THREE_GAPS.count()
    replies = {
        sunny / len(GOLF): _("Divide by the rows whose Outlook is known, not by all."),
        sunny / (len(GOLF) - 1): _("That was for one gap. Now three days are unknown."),
        1 / THREE_GAPS.nunique(): _("The branches do not get equal shares: bigger ones get more."),
        0: _("We know that Day 4 was Rainy, but the tree does not."),
    }
    share = sunny / known
    hint = _("What share of the known days are Sunny?")
    solution = _("{n} of the {all} known days are Sunny: {p:.3f}.", n=sunny, all=known, p=share)
    return NumberQuestion(share, hint, [solution], replies)


lettered(
    "why-known-fraction",
    "c",
    N_("Imagine a column known on only two days, one Yes and one No."),
    a=N_("An unknown value is no evidence for either class."),
    b=N_("The gain on the known rows is already at most their entropy."),
    c=N_("A test tells us nothing about a row whose value is unknown, so those rows gain 0."),
)

# 8. Pruning

lettered(
    "read-the-curves",
    "c",
    N_("Which curve tells you how the tree will do tomorrow?"),
    a=N_("The biggest tree has learned the noise, and the error on new days has risen again."),
    b=N_("One leaf has not learned the rule, so both of its errors are high."),
    c=N_("The error on new days is lowest there: the tree has the rule, and little of the noise."),
)


@exercise
def pure_leaf_estimate() -> Question:
    replies = {0.0: _("That is the training error. The estimate is pessimistic, so it is above 0.")}
    hint = _("With no errors, the upper limit is 1 − 0.25^(1/n).")
    return worked_figure(worked(estimated_errors, 4, 0), hint, replies)


@exercise
def prune_or_keep() -> Question:
    tree = 3 * estimated_errors(3, 1)
    leaf = estimated_errors(9, 4)
    answer = N_("prune") if leaf < tree else N_("keep")
    hint = _("Use the formula for a leaf with errors. Add up the three leaves, and compare.")
    reply = _("Compare the estimated errors, not the training errors.")
    replies = {option: reply for option in ["prune", "keep"] if option != answer}
    solution = _("Three leaves: {t:.3f}. One leaf: {l:.3f}. So {do}.", t=tree, l=leaf, do=_(answer))
    working = [worked(estimated_errors, 3, 1), worked(estimated_errors, 9, 4)]
    return ChoiceQuestion(answer, hint, [*working, solution], replies)


lettered(
    "why-pessimistic",
    "b",
    N_("Can replacing a subtree with one leaf ever lower the training errors?"),
    a=N_("They are easy to count, and the estimate starts from that count."),
    b=N_("The tree was fitted to these rows, so their errors never favour pruning it."),
    c=N_("The estimate is never below the training errors: it is an upper limit."),
)


@exercise
def read_the_regions() -> Question:
    penguin = {"flipper_length_mm": 195, "bill_length_mm": 52}
    table = penguins()[[*penguin, "species"]].dropna()
    tree = fit(table, "species", settings=TEXTBOOK.replace(max_depth=2))
    answer = tree.predict(penguin).item()
    hint = _("Go across to 195 and up to 52. What colour is the background there?")
    replies = dict.fromkeys(set(table["species"]) - {answer}, "")
    solution = _("That point is in the top left region, which answers {name}.", name=answer)
    return ChoiceQuestion(answer, hint, [solution], replies)


# 9. From tree to rules


@exercise
def rule_error() -> Question:
    labels = PLAYED[~GOLF["Wind"]]
    n = len(labels)
    e = sum(labels != "Yes")
    errors = estimated_errors(n, e)
    replies = {
        e / n: _("That is the observed rate. The estimate is pessimistic, so it is higher."),
        errors: _("That is the number of errors. Divide by the rows covered."),
        1 - errors / n: _("That is the accuracy. The error rate is 1 minus that."),
    }
    hint = _("Count the days that it covers and its errors, then use c45.estimated_errors.")
    note = _("The estimated error rate is the upper limit.")
    return NumberQuestion(errors / n, hint, [worked(estimated_errors, n, e), note], replies)


@exercise
def rules_with_a_gap() -> Question:
    tree = fit(GOLF_IN_WORDS, PLAY)
    rules = tree.rules()
    day = {"Outlook": "Sunny", "Humidity": None, "Wind": False}
    hint = _("Go down the list. Does this day meet every condition of any rule?")
    reply = _("That is the tree's answer. Rules do not divide a row: it meets a condition or not.")
    note = _("An unknown value meets no condition, so no rule applies and the default decides.")
    replies = {tree.predict(day).item(): reply}
    return ChoiceQuestion(rules.predict(day).item(), hint, [rules, note], replies)


lettered(
    "why-order-rules",
    "a",
    N_("What happens to the rows that a rule covers when it loses a condition?"),
    a=N_("A shorter rule covers more rows, so two rules with different classes can both apply."),
    b=N_("Order can change the answer, whenever a row meets two rules that disagree."),
    c=N_("The order is by estimated error, and has nothing to do with depth in the tree."),
)

# 10. Your own data


@exercise
def heavy_baseline() -> Question:
    counts = penguins().query("body_mass_g > 4000")["species"].value_counts()
    right = counts.max() / counts.sum()
    replies = {
        right: _("That is how often the baseline is right. Its error rate is 1 minus that."),
        1 - 1 / len(counts): _("That is for guessing at random. Always say the commonest."),
    }
    solution = _(
        "{name} has {n} of the {all} penguins, so the error rate is 1 − {n}/{all} = {rate:.3f}.",
        name=counts.idxmax(),
        n=counts.max(),
        all=counts.sum(),
        rate=1 - right,
    )
    hint = _("Select those rows, then try value_counts() on species.")
    return NumberQuestion(1 - right, hint, [solution], replies)


@exercise
def error_rate_function() -> Question:
    def errors(actual: pd.Series, predicted: pd.Series) -> int:
        return sum(actual != predicted)

    def rate(actual: pd.Series, predicted: pd.Series) -> float:
        return errors(actual, predicted) / len(actual)

    hint = _("zip(actual, predicted) pairs them up.")
    solution = Code(
        "def error_rate(actual, predicted):\n"
        "    return sum(a != p for a, p in zip(actual, predicted)) / len(actual)"
    )
    replies: dict[Function, str] = {
        errors: _("That is the number of errors. Divide by the number of rows."),
        lambda *pair: 1 - rate(*pair): _("That is the accuracy. Count the pairs that differ."),
    }
    tried = [("aabbb", "abbaa"), ("ab", "ab"), ("abc", "bca"), ("aaaccbbc", "aaacbbbc")]
    cases = [Case({"actual": pd.Series([*a]), "predicted": pd.Series([*p])}) for a, p in tried]
    return beginners_function(rate, hint, [solution], replies, "error_rate", lambda: cases)


lettered(
    "why-hold-out",
    "c",
    N_("Remember the tree that tested Day."),
    a=N_("Fewer training rows usually give a worse tree. That is the price of a fair test."),
    b=N_("C4.5 prunes with the training rows alone. The held-out rows play no part in fitting."),
    c=N_("A tree can memorise its training rows, so only unseen rows show how it will do later."),
)


@exercise
def held_out_days() -> Question:
    days = pd.DataFrame({"Day": list("abcdefghijklmn"), PLAY: ["Yes"] * 11 + ["No"] * 3})
    errors = 0
    for number, day in days.iterrows():
        tree = fit(days.drop(number), PLAY, settings=ID3)
        if tree.predict(day).item() != day[PLAY]:
            errors += 1
    solution = _(
        "A held-out day has no branch, so it gets the commonest class of the other 13, which is "
        "always Yes. That is wrong on each of the {errors} No days.",
        errors=errors,
    )
    replies = {
        0: _("That is the training error. A held-out day has no branch of its own."),
        len(days) - errors: _("Those are the days that it gets right."),
    }
    hint = _("What does the tree say about an unseen day?")
    return NumberQuestion(errors, hint, [solution], replies, kind="count")


# 11. Other books, other tools


def melons() -> pd.DataFrame:
    """The melons as this edition shows them. The last two columns are touch and the class."""
    return watermelon(language="zh" if current_language() == "zh" else "en")


def touch_among_clear(measure: Function, hint: str) -> Question:
    is_clear = watermelon(language="en")["texture"] == "clear"
    return figure_among(is_clear, hint, measure, melons().iloc[:, -2], melons().iloc[:, -1])


@exercise
def clear_touch_ratio() -> Question:
    return touch_among_clear(gain_ratio, _(RATIO_HINT))


@exercise
def clear_touch_gini() -> Question:
    hint = _("Find 1 − Σ p² for all nine melons, and for each branch.")
    return touch_among_clear(gini_gain, hint)


@exercise
def melon_root() -> Question:
    table = melons().reset_index().astype("str")
    contest = fit(table, table.columns[-1], settings=TEXTBOOK).explain()
    reply = _("That has the highest gain, but TEXTBOOK goes by gain ratio.")
    hint = _("The ID's gain is the whole entropy, and its split information is log2 17.")
    replies = {contest.table["gain"].idxmax(): reply}
    aliases = {
        str(other): str(name)
        for language in ["zh", "en"]
        for other, name in zip(watermelon(language=language).reset_index(), table, strict=True)
        if name in (contest.winner, *replies)
    }
    return ChoiceQuestion(contest.winner, hint, [contest], replies, aliases)


lettered(
    "why-trees-differ",
    "b",
    N_("How many branches leave each test in scikit-learn's tree?"),
    a=N_("With criterion='entropy' it uses the same entropy."),
    b=N_("It asks only two-way questions, scored without gain ratio, so other tests can win."),
    c=N_("Both learn from all the rows that they are given."),
)

# 12. A whole problem by hand


@exercise
def commute_leaves() -> Question:
    grown = fit(commute(), "Late")._fitted.grown
    leaves = len(grown.leaves())
    hint = _("A branch ends if it is pure, holds under 4 rows, or has no winner.")
    replies = {leaves - 1: _("Keep every test that won its contest. Undoing comes next.")}
    return NumberQuestion(leaves, hint, [whole_tree(grown)], replies, kind="count")


@exercise
def commute_undone() -> Question:
    branches = fit(commute(), "Late").to_dict()["branches"]
    (undone,) = [value for value, node in branches.items() if "branches" not in node]
    hint = _("Compare the errors of each test's leaves with those of one leaf in its place.")
    replies = {value: "" for value in branches if value != undone}
    replies["none"] = _("Look for a test whose leaves all give the same answer.")
    note = _("Under {value}, the leaves make as many errors as one leaf would.", value=undone)
    return ChoiceQuestion(undone, hint, [note], replies)


@exercise
def commute_prediction() -> Question:
    tree = fit(commute(), "Late")
    day = {"Mode": "Bus", "Distance": None, "Rain": "No"}
    no, yes = tree.predict_proba(day).iloc[0]
    hint = _("Follow both Distance branches, in proportion to their weights.")
    replies = {no: _("That is the probability of No.")}
    return NumberQuestion(yes, hint, [tree.explain_prediction(day)], replies)


lettered(
    "why-rain-loses",
    "c",
    N_("Is Distance a candidate at the root?"),
    a=N_("Rain has the higher gain ratio, but it was out before the ratios were compared."),
    b=N_("Distance has no net gain, so it is not a candidate, and is not in the average."),
    c=N_("Only Mode and Rain are averaged, and Rain's gain is the lower of the two."),
)


@exercise
def humidity_best_cut() -> Question:
    search = threshold_search(GOLF["Humidity"], PLAYED, settings=TEXTBOOK)
    best = search.table["gain"].idxmax()
    worst = search.table["gain"].idxmin()
    midpoints = search.table["threshold"].to_dict()
    reply = _("That is the worst cut. The best leaves the least entropy, not the most.")
    replies = {worst: reply, midpoints[worst]: joined(reply, _("(You gave its midpoint.)"))}
    hint = _("Score every cut, as for Temperature, and take the highest gain.")
    return NumberQuestion(best, hint, [search], replies, kind="cut", also=[midpoints[best]])


# 13. Write C4.5 yourself. Its twelve tasks are in programs.py.


@exercise
def entropy_function() -> Question:
    def bits(counts: list[int], slips: Sequence[str] = ()) -> float:
        return reworked(entropy_step(np.array(counts)), slips, {})

    def failing_at_zero(counts: list[int]) -> float:
        return math.nan if 0 in counts else bits(counts)

    hint = _("Turn the counts into proportions first, and skip any that are 0.")
    solution = Code(
        "def my_entropy(counts):\n"
        "    shares = [count / sum(counts) for count in counts if count > 0]\n"
        "    return -sum(p * log2(p) for p in shares)"
    )
    zero = _("log2(0) is undefined, but 0 log2 0 counts as 0: skip classes with no rows.")
    replies: dict[Function, str] = {failing_at_zero: zero}
    for slip in ["natural log", "log 10", "sign"]:
        replies[partial(bits, slips=[slip])] = diagnosis(slip)
    tried = [[9, 5], [1, 1], [5, 4, 5], [4, 0], [3, 0, 2], [0, 1, 6], [7], [1, 2, 3, 4, 990]]
    cases = [Case({"counts": counts}) for counts in tried]
    return beginners_function(bits, hint, [solution], replies, "my_entropy", lambda: cases)


# 14. Appendix


@exercise
def node_penalty() -> Question:
    temperatures = [61, 63, 63, 66, 70, 72, 75, 79]
    allowed = threshold_search(temperatures, ["Yes", "No"] * 4).table["allowed"]
    penalty = penalty_step(allowed.to_numpy(), len(temperatures))
    solution = _(
        "Of the {cuts} cuts, the first and the last leave one row on a side. "
        "So {allowed} are allowed, and log2({allowed})/{rows} = {penalty}.",
        cuts=len(allowed),
        allowed=allowed.sum(),
        rows=len(temperatures),
        penalty=decimals(penalty.value),
    )
    hint = _("Which cuts leave two rows on each side?")
    return NumberQuestion(penalty.value, hint, [solution], wrong_values(penalty, {}))


@exercise
def reported_threshold() -> Question:
    old = fit(GOLF, PLAY).threshold_search("Humidity", "Sunny")
    days = golf()
    days.loc[1, "Humidity"] = 88
    reported = fit(days, PLAY).threshold_search("Humidity", "Sunny")
    midpoint = fit(days, PLAY, settings=TEXTBOOK).threshold_search("Humidity", "Sunny")
    replies = {
        midpoint.threshold: _("That is the midpoint. Release 8 reports a value from the table."),
        reported.table["gain"].idxmax(): _("Look among all 14 days, not only the Sunny ones."),
        old.threshold: _("That was the old threshold. The midpoint has moved."),
    }
    solution = _(
        "The midpoint is {midpoint:g}. The largest Humidity in the whole table that does not "
        "exceed it is {reported:g}.",
        midpoint=midpoint.threshold,
        reported=reported.threshold,
    )
    hint = _("Find the midpoint, then look down the whole Humidity column.")
    return NumberQuestion(reported.threshold, hint, [solution], replies, kind="cut")


lettered(
    "why-numeric-day",
    "a",
    N_("How many branches does Day ≤ 8 have, and how many rows are in each?"),
    a=N_("As a number, Day gives an ordinary two-way cut, and here one happens to be perfect."),
    b=N_("They tie: both divide the five Sunny days perfectly. Day is merely the first column."),
    c=N_("The penalty applies to every numeric column. Day and Humidity pay the same."),
)
