"""What a figure is called, and the names that a student may type for it."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from c45teach._checking.questions import Questions
from c45teach._checking.typed_answers import as_typed, other_words
from c45teach._i18n import _
from c45teach._words import TERMS, term

WORD = re.compile(r"[^\s=(),:]+")


def parts_of(name: str) -> tuple[str, str]:
    """A figure's name as its step and what that is of, such as "gain" and "Rain"."""
    steps = [step for step in TERMS if f"{name} ".startswith(f"{step} ")]
    step = max(steps, key=len, default=name)
    return step, name[len(step) + 1 :]


def label(name: str) -> str:
    """A figure's name, such as "gain Rain", in the current language."""
    step, subject = parts_of(name)
    if term(step) != TERMS.get(step):  # in English, a few names are shorter than the term
        step = term(step)
    return _("{step} {subject}", step=step, subject=subject) if subject else step


def spellings(name: str) -> list[str]:
    """The ways to write a figure's name in the current language."""
    step, subject = parts_of(name)
    words = [label(step), *other_words(step)]
    if not subject:
        return words
    listed = "|".join(_("{step} {subject}|", step=word, subject=subject) for word in words)
    return list(filter(None, listed.split("|")))


def keys(name: object) -> tuple[str, str]:
    """What a name is looked up by: its words sorted, and run together as Chinese is written."""
    words = WORD.findall(as_typed(name).replace("<=", "≤"))
    return " ".join(sorted(words)), "".join(words)


def by_name(figures: Mapping[Any, Any], questions: Questions) -> dict[str, Any]:
    """The figures under the questions' names, whatever the order of words and marks between."""
    names = defaultdict(set)
    for name in questions:
        for spelling in [name, *spellings(name)]:
            for key in keys(spelling):
                names[key].add(name)
    renamed = {}
    for typed, figure in figures.items():
        lengths = {name: n_typed_exactly(name, typed) for key in keys(typed) for name in names[key]}
        meant = [name for name in lengths if lengths[name] == max(lengths.values())]
        if len(meant) != 1:
            raise ValueError(f"There is no figure {typed!r} here. Choose from {list(questions)}.")
        renamed[meant[0]] = figure
    return renamed


def n_typed_exactly(name: str, typed: object) -> int:
    """The length of what the figure is of, such as a column, if that is typed letter for letter."""
    _step, subject = parts_of(name)
    found = re.search(rf"(?<!\w){re.escape(subject)}(?!\w)", str(typed), re.ASCII)
    return len(subject) if found else 0
