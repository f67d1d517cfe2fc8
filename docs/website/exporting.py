"""Make a lesson's kernel export its controls and exercises in a form that needs no kernel.

Each kernel imports this, so it must not import nbformat, which takes over a second.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from IPython import get_ipython
from IPython.display import display

from docs.website.controls import control_form
from docs.website.exercises import exercise_form, has_brief_solution, markings, solution_parts
from docs.website.markup import display_for_site
from docs.website.package import WORDINGS, Feedback, control_of, live_control_class
from docs.website.wordings import IN_EXERCISES

if TYPE_CHECKING:
    from docs.website.package import LiveControl

EXPORTED = "application/vnd.c45teach+json"


def export(**fields: object) -> None:
    display({EXPORTED: fields}, raw=True)  # type: ignore[no-untyped-call]


def export_control(shown: LiveControl) -> None:
    export(form=control_form(control_of(shown)))


def export_exercise(shown: Feedback) -> None:
    export(
        form=exercise_form(shown),
        solution=solution_parts(shown),
        brief=has_brief_solution(shown),
        markings=markings(shown),
    )


def export_from_now_on() -> None:
    WORDINGS.update(IN_EXERCISES)
    display_formatter = get_ipython().display_formatter
    display_for_site(display_formatter)
    formatter = display_formatter.ipython_display_formatter
    formatter.for_type(live_control_class(), export_control)
    formatter.for_type(Feedback, export_exercise)
