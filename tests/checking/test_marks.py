"""Marking step by step, on golf's Outlook. The figures were worked without the package."""

import numpy as np
import pytest

import c45teach as c45
from c45teach._checking.follow_through import mark, rounds_to
from c45teach._engine.working import Split, gain_step, ratio_step

OUTLOOK = Split(
    "Outlook", [*"sor"], False, [*"YN"], np.array([[2.0, 3], [4, 0], [3, 2]]), np.array(0)
)
NAMES = ["entropy before", "remaining entropy", "gain", "split information", "gain ratio"]


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ([0.940, 0.694, 0.247, 1.577, 0.156], "right,right,right,right,right"),
        ([0.94, 0.69, 0.25, 1.58, 0.16], "right,right,right,right,right"),
        ([0.942, 0.692, 0.250, 1.577, 0.159], "right,right,right,right,right"),  # by rounding
        ([0.652, 0.481, 0.171, 1.093, 0.156], "natural log,follows,follows,follows,right"),
        ([0.283, 0.209, 0.074, 0.475, 0.156], "log 10,follows,follows,follows,right"),
        ([0.940, 0.647, 0.293, 1.577, 0.186], "right,plain mean,follows,right,follows"),
        ([0.652, 0.449, 0.203, 1.093, 0.186], "natural log,plain mean,follows,follows,follows"),
        ([0.940, 1.942, -1.002, 1.577, -0.635], "right,no weights,follows,right,follows"),
        ([0.800, 0.694, 0.106, 1.577, 0.067], "wrong,right,follows,right,follows"),
        ([0.800, 0.694, 0.333, 1.577, 0.500], "wrong,right,wrong,right,wrong"),
        ([0.940, 0.694, 0.694, 1.577, 0.440], "right,right,not subtracted,right,follows"),
        ([0.940, 0.694, 0.247, 1.577, 0.263], "right,right,right,right,class entropy"),
        ([0.940, 0.694, 0.247, 1.577, 6.385], "right,right,right,right,upside down"),
        ([0.652, None, 0.171, None, 0.156], "natural log,follows,right"),
        ([None, None, 0.171, 1.093, None], "natural log,follows"),
    ],
)
def test_a_slip_costs_once(typed, marks):
    ratio = ratio_step(OUTLOOK)
    figures = {ratio[name]: n for name, n in zip(NAMES, typed, strict=True) if n is not None}
    assert [m.slip or m.verdict for m in mark(figures).values()] == marks.split(",")


def test_logarithms_to_the_base_of_the_number_of_classes():
    """In base 3, (2, 2, 2) has the entropy 1, and (2, 1, 0) and (0, 1, 2) each have 0.579."""
    counts = np.array([[2.0, 1, 0], [0, 1, 2]])
    gain = gain_step(Split("x", [*"ab"], False, [*"pqr"], counts, np.array(0)))
    figures = {gain["entropy before"]: 1, gain["remaining entropy"]: 0.579, gain: 0.421}
    assert [m.slip or m.verdict for m in mark(figures).values()] == [
        "log classes",
        *["follows"] * 2,
    ]
    assert mark({gain: 0.421})[gain].slip == "log classes"


@pytest.mark.parametrize(
    ("working", "answer", "words"),
    [
        (
            lambda: c45.worked(c45.entropy, [*"ppqr"]),
            0.946,
            "number of classes as the base",
        ),  # 1.5 / log2 3
        (
            lambda: c45.worked(c45.information_gain, [*"aabb"], [*"YNYN"]),
            -1,
            "with no weights",
        ),  # 1 - (1 + 1)
    ],
)
def test_a_student_is_told_the_slip(working, answer, words):
    assert words in str(working().check(answer))


def test_rounding():
    assert [rounds_to(0.2467, n) for n in (0.245, 0.248, 0.25)] == [True] * 3
    assert [rounds_to(0.2467, n) for n in (0.244, 0.249, 0.24, 0.2)] == [False] * 4
