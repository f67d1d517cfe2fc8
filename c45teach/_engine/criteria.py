"""What makes one test better than another: gain, gain ratio, Gini gain or misclassification."""

from typing import NamedTuple

from c45teach._engine.impurities import ENTROPY, GINI, MISCLASSIFICATION, Impurity
from c45teach._i18n import N_
from c45teach.settings import Settings


class Criterion(NamedTuple):
    """What makes one test better than another."""

    impurity: Impurity
    is_ratio: bool = False  # the gain is divided by the split information

    @property
    def name(self) -> str:
        """That of the score which decides."""
        if self.is_ratio:
            return N_("gain ratio")
        return self.impurity.names.gain


CRITERIA = {
    "gain": Criterion(ENTROPY),
    "gain_ratio": Criterion(ENTROPY, is_ratio=True),
    "gini": Criterion(GINI),
    "misclassification": Criterion(MISCLASSIFICATION),
}


def criterion_of(settings: Settings) -> Criterion:
    return CRITERIA[settings.criterion]


def filters_gains(settings: Settings) -> bool:
    """Whether a candidate needs the average gain. Only a ratio can be high without it."""
    return criterion_of(settings).is_ratio and settings.gain_filter != "none"
