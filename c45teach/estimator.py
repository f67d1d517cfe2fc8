"""C4.5 as a scikit-learn classifier."""

from dataclasses import fields, make_dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from c45teach._engine.classifying import most_probable
from c45teach.settings import Settings
from c45teach.tree import fit

__all__ = ["C45Classifier"]

# The fields of Settings, but neither frozen nor checked, as scikit-learn wants its parameters.
_Parameters = make_dataclass(
    "C45Classifier",
    [(field.name, field.type, field.default) for field in fields(Settings)],
    kw_only=True,
    repr=False,
    eq=False,
)


class C45Classifier(ClassifierMixin, BaseEstimator, _Parameters):  # type: ignore[misc, valid-type]
    """Takes DataFrames, with text columns and unknown values, as well as arrays.

    The parameters are the fields of `c45teach.Settings`. After fitting, `tree_` is the Tree.
    """

    def fit(self, X: Any, y: Any) -> Self:
        settings = Settings(**self.get_params())
        table = self._frame(X, reset=True)
        if y is None:
            raise ValueError("C45Classifier requires y to be passed, but the target y is None.")
        labels = column_or_1d(y, warn=True)
        check_consistent_length(table, labels)
        if pd.isna(labels).any():
            raise ValueError("y contains NaN. Leave out the rows that have no class.")
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        target = "class"
        while target in table.columns:
            target += "_"
        table[target] = labels
        self.tree_ = fit(table, target, settings=settings)
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        return self.tree_.predict_proba(self._frame(X, reset=False)).to_numpy(copy=True)

    def predict(self, X: Any) -> NDArray[Any]:
        best = most_probable(self.predict_proba(X))
        return np.asarray(self.classes_[best])

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        """X under the column names used in training. A DataFrame keeps its column types."""
        is_frame = isinstance(X, pd.DataFrame)
        if isinstance(X, list):  # numpy would turn a row of text and numbers all into text
            X = np.array(X, dtype=object)
        X = validate_data(
            self, X, reset=reset, skip_check_array=is_frame, dtype=None, ensure_all_finite=False
        )
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(X.shape[1])])
        return pd.DataFrame(X).set_axis(list(names), axis=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags
