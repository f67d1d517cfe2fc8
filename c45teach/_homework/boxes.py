"""The boxes of a sheet. Their names head the file that a student hands in: change none."""

from c45teach._homework.days import ATTRIBUTES, CATEGORICAL, ID, N_TEMPERATURES
from c45teach._i18n import N_, _
from c45teach._words import term

FORMAT = "c45teach answers 1"
CUTS = [f"cut {n}" for n in range(1, N_TEMPERATURES)]


def boxes_for(columns: list[str], *measures: str) -> list[str]:
    """The names of a grid of boxes, such as "gain Wind", row by row."""
    return [f"{measure} {column}" for measure in measures for column in columns]


COUNT_BOXES = boxes_for(CUTS, "counts below", "counts above")
RATIO_BOXES = boxes_for(ATTRIBUTES, "gain", "split information", "gain ratio")
BOXES = [  # as they stand on the page, a question to a line
    "Yes", "No", "entropy",
    *boxes_for(CATEGORICAL, "remaining entropy", "gain"),
    *CUTS, *COUNT_BOXES, *boxes_for(CUTS, "remaining entropy", "gain"), "best cut", "midpoint",
    "highest gain", "why",
    *RATIO_BOXES,
    "highest gain without Day", "average gain", "root",
]  # fmt: skip
UNMARKED = ["Yes", "No", *CUTS, *COUNT_BOXES, "why"]
MARKED = [box for box in dict.fromkeys(BOXES) if box not in UNMARKED]
CHOICES = {  # the measure that decides each choice, and its options
    "best cut": ("gain", CUTS),
    "highest gain": ("gain", [ID, *ATTRIBUTES]),
    "highest gain without Day": ("gain", ATTRIBUTES),
    "root": ("gain ratio", ATTRIBUTES),
}
CAPTIONS = {
    "best cut": N_("best cut"),
    "midpoint": N_("midpoint"),
    "highest gain": N_("highest gain"),
    "highest gain without Day": N_("highest gain of the four"),
    "root": N_("root"),
    "why": N_("why"),
    "counts below": N_("counts below"),
    "counts above": N_("counts above"),
}


def caption(box: str) -> str:
    """What a page calls a box."""
    if box in CUTS:
        return _("cut {n}", n=CUTS.index(box) + 1)
    if box in CAPTIONS:
        return _(CAPTIONS[box])
    for column in [ID, *ATTRIBUTES, *CUTS]:
        measure = box.removesuffix(f" {column}")
        if measure != box:
            return _("{measure} of {column}", measure=caption(measure), column=caption(column))
    return term(box)
