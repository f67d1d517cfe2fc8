"""The rules that make one learner ID3, the textbook C4.5, or Quinlan's Release 8."""

from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, Literal, Self, get_args

# Scores, and sums of row weights, that are this close count as equal.
SCORE_TIE = 1e-9
WEIGHT_TIE = 1e-6
SLACK = 0.001  # Release 8's allowance when it compares gains or training errors
MARGIN = 0.1  # in pruning, the simpler tree wins even if it is this many errors worse

CriterionName = Literal["gain", "gain_ratio", "gini", "misclassification"]
IN_BITS = ("gain", "gain_ratio")  # the criteria that the cut penalty can be taken from
FilterName = Literal["none", "average", "release8"]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a tree is grown. The defaults are Release 8's; `replace` changes them."""

    criterion: CriterionName = "gain_ratio"
    gain_filter: FilterName = "release8"
    thresholds: bool = True  # cut a numeric column in two, rather than branch on each value
    threshold_from_table: bool = True  # report a value from the table, not the midpoint
    min_cases: int = 2  # the rows that at least two branches must each hold
    larger_minimum: bool = True  # ask for more rows on each side of a cut in a big node
    cut_penalty: bool = True  # charge a numeric column for the number of cuts tried
    undo_splits: bool = True  # undo a split that removes no training error
    prune: bool = True
    confidence: float = 0.25  # smaller prunes harder
    max_depth: int | None = None  # the most tests on one path
    j48: bool = False  # Weka's six small departures from Release 8

    # These are not fields. Only a Variant can change them.
    pruning_margin = MARGIN
    cut_by_ratio = False
    numbers_once = False
    needs_gain = False

    def __post_init__(self) -> None:
        def require(holds: bool, name: str, wanted: str) -> None:
            if not holds:
                raise ValueError(f"{name}={getattr(self, name)!r}: it must be {wanted}.")

        criteria = get_args(CriterionName)
        require(self.criterion in criteria, "criterion", f"one of {criteria}")
        filters = get_args(FilterName)
        require(self.gain_filter in filters, "gain_filter", f"one of {filters}")
        require(is_whole(self.min_cases, least=1), "min_cases", "a whole number, 1 or more")
        if self.max_depth is not None:
            wanted = "None or a whole number, 0 or more"
            require(is_whole(self.max_depth, least=0), "max_depth", wanted)
        in_range = isinstance(self.confidence, Real) and 0 < float(self.confidence) <= 1
        require(in_range, "confidence", "above 0 and at most 1; write 25% as 0.25")
        if self.j48:
            require(self.confidence <= 0.5, "confidence", "at most 0.5 for J48")
        for field in fields(self):
            if field.type is bool:
                require(getattr(self, field.name) in (True, False), field.name, "True or False")
        if self.cut_penalty and self.criterion not in IN_BITS:
            raise ValueError(
                f"criterion={self.criterion!r} needs cut_penalty=False. The penalty for the cuts "
                "tried is an amount of information, so it goes only with gain and gain ratio."
            )

    def replace(self, **changes: Any) -> Self:
        """A copy of these settings with some changed, as in ID3.replace(thresholds=True)."""
        names = [field.name for field in fields(self)]
        for name in changes:
            if name not in names:
                raise TypeError(f"There is no setting {name!r}. Choose from {names}.")
        return replace(self, **changes)


@dataclass(frozen=True, kw_only=True)
class Variant(Settings):
    """Settings with the habits of other programs, which `compare` tries out."""

    pruning_margin: float = MARGIN
    cut_by_ratio: bool = False  # choose an attribute's cut by gain ratio, not by gain
    numbers_once: bool = False  # never test a numeric attribute again further down
    needs_gain: bool = False  # make a leaf where no test gains anything


def is_whole(number: object, least: int) -> bool:
    """Whether it is a whole number, and at least `least`."""
    return isinstance(number, Integral) and int(number) >= least


def check_settings(settings: object) -> None:
    """Refuse anything but Settings."""
    if not isinstance(settings, Settings):
        raise TypeError(
            f"settings={settings!r}: it must be c45.ID3, c45.TEXTBOOK, c45.C45 or another "
            "c45.Settings."
        )


C45 = Settings()
J48 = Settings(j48=True)
TEXTBOOK = Settings(
    gain_filter="average",
    threshold_from_table=False,
    min_cases=1,
    larger_minimum=False,
    cut_penalty=False,
    undo_splits=False,
    prune=False,
)
ID3 = TEXTBOOK.replace(criterion="gain", gain_filter="none", thresholds=False)
PRESETS = {ID3: "ID3", TEXTBOOK: "TEXTBOOK", C45: "C45", J48: "J48"}
