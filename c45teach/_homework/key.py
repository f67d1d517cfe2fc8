"""The teacher's key to one sheet."""

from dataclasses import replace

from c45teach._engine.table import Dataset
from c45teach._explain.arithmetic import equations, split_heading
from c45teach._homework.boxes import CUTS
from c45teach._homework.days import ATTRIBUTES, ID, NUMERIC, TARGET, VALUES, Days, thresholds
from c45teach._homework.pages import days_grid, numbered, page
from c45teach._homework.students import Student
from c45teach._homework.working import Working
from c45teach._i18n import _
from c45teach._render.blocks import Block, Blocks, Group
from c45teach._words import tally
from c45teach.settings import TEXTBOOK
from c45teach.tree import fit


def key(student: Student, days: Days) -> bytes:
    """Every step of a sheet, worked."""
    working = Working(days, thresholds(days))
    entropy = working.steps["entropy"]

    def worked_gain(name: str) -> Block:
        split = working.splits[name]
        steps = [step for step in working.steps[f"gain {name}"].chain() if step is not entropy]
        return Group([split_heading(split), equations(steps, split)], "together")

    def worked_ratio(name: str) -> Block:
        heading = split_heading(working.splits[name], with_classes=False)
        steps = [working.steps[f"split information {name}"], working.steps[f"gain ratio {name}"]]
        return Group([heading, equations(steps)], "together")

    answers = working.answers()
    pure = _(
        "Each of {id}'s branches holds one row, so is pure. The remaining entropy is 0, and the "
        "gain is the whole entropy, {gain}.",
        id=ID,
        gain=answers["gain Day"],
    )
    best_cut = _(
        "The best cut is ≤ {cut}, with the midpoint {mid:g}.",
        cut=answers["best cut"],
        mid=working.midpoint,
    )
    useless = _(
        "{id}. It only names the rows. Tomorrow is a new value with no branch, so the tree has "
        "memorised these days and says nothing about any other.",
        id=ID,
    )
    root = _(
        "{greedy} has the highest gain, but the root is {root}.",
        greedy=answers["highest gain without Day"],
        root=answers["root"],
    )
    # The two tables are laid out as the lessons show them.
    columns = [working.columns[name] for name in [*ATTRIBUTES, TARGET]]
    tree = fit(Dataset(columns), TARGET, settings=replace(TEXTBOOK, max_depth=1))
    solutions: list[Blocks] = [
        [tally(working.class_counts, working.splits[ID].classes), equations([entropy])],
        [pure, *map(worked_gain, VALUES)],
        [tree.threshold_search(NUMERIC)._content, best_cut, *map(worked_gain, CUTS)],
        [useless],
        list(map(worked_ratio, ATTRIBUTES)),
        [tree.explain()._content, root],
    ]
    note = _("Working by hand to three decimals can move an answer by a few thousandths.")
    blocks = [note, days_grid(days), *numbered(solutions)]
    return page(_("C4.5 worksheet: key"), student.label, blocks)
