"""All that the website needs from the package, beyond the public names.

The solver imports this in the browser, which has no pandas, matplotlib or ipywidgets.
"""
# The imports are here to be imported, and stand in order of their use.
# ruff: noqa: F401, I001
# mypy: implicit-reexport

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING

# To speak the reader's language, and word things as the package does
from c45teach._i18n import (
    ENGLISH,
    N_,
    UNSPACED,
    WORDINGS,
    _,
    compiled_catalogue,
    current_language,
    joined,
    languages,
    override_language,
    translate_errors,
)
from c45teach._words import BRANCH_TERMS, listing, rows_text, term

# To show documents and pictures
from c45teach._draw import graphs
from c45teach._draw.picture import SMALLEST_TEXT, Picture
from c45teach._render.blocks import Block, Code, Equations, Figure, Group, Heading, Html, Lead
from c45teach._render.document import Document
from c45teach._render.html import image, in_notebook, render
from c45teach._render.shortening import shortened

# To ask an exercise in a form, and reply with no Python
from c45teach._checking.figure_names import label
from c45teach._checking.figures import as_question, check_figures, pointer
from c45teach._checking.questions import (
    VERDICTS,
    ChoiceQuestion,
    Feedback,
    NumberQuestion,
    Question,
    Reply,
)
from c45teach._checking.typed_answers import MAX_LENGTH, browser_reader, is_blank, option_name
from c45teach._engine.steps import Step

# To try the code in lesson 13's boxes
from c45teach._exercises.programs import PROGRAMS, program_question
from c45teach._exercises.trying_functions import FunctionQuestion, written

# To read the solver's table and its new row, with no pandas
from c45teach._engine.column import Column, as_text
from c45teach._engine.table import Dataset, make_table
from c45teach._io.cells import NARROW, is_gap, read_numeral
from c45teach._io.files import decode
from c45teach._io.id_columns import id_problem
from c45teach._io.read_table import read_dataset
from c45teach._io.sideways import OnItsSide
from c45teach._io.workbooks import is_workbook

# To give the solver a box for each figure at a node, and its question paper
from c45teach._checking.node_questions import (
    attribute_questions,
    error_questions,
    pruning_questions,
    questions,
)
from c45teach._engine.nodes import Node
from c45teach._explain.contest import heading
from c45teach._explain.score_sheet import score_names
from c45teach._explain.pruning import ESTIMATES
from c45teach._explain.question_paper import question_paper
from c45teach._explain.solution import MAX_ROWS, NodeSolution

# To write a lecture's sheet, its key and its folder
from c45teach._checking.follow_through import ROUNDING
from c45teach._checking.node_questions import winner_question
from c45teach._draw.trees import whole_tree
from c45teach._engine.column import is_unknown
from c45teach._engine.learning import FitResult
from c45teach._explain.question_paper import blank_scores
from c45teach._explain.rules_in_force import problem, subject
from c45teach._explain.solution import simplification
from c45teach._i18n import ngettext
from c45teach._io.frames import column_from
from c45teach._outline import outline
from c45teach._render.blocks import Blocks, Grid
from c45teach._render.html import page
from c45teach._render.saving import checksum, read_if_there, write_whole
from c45teach._render.text import text_width
from c45teach._words import decimals

if TYPE_CHECKING:
    from c45teach._controls.model import Control
    from c45teach._controls.widgets import LiveControl
    from c45teach.tree import Tree


def content_of(document: Document) -> Group:
    return document._content


def language_of(document: Document) -> str:
    return document._language


def block_of(picture: Picture) -> Block:
    return picture._block()


def fit_result_of(tree: Tree) -> FitResult:
    return tree._fitted


def questions_of(feedback: Feedback) -> Mapping[str, Step | Question]:
    """What was asked, by name. A single question has the name ""."""
    return feedback._asked


def faults_of(feedback: Feedback) -> Collection[str]:
    """The names of the figures that are wrong or unreadable."""
    return feedback._faults


def control_of(shown: LiveControl) -> Control:
    return shown._model


def live_control_class() -> type[LiveControl]:
    """The class of what `live` displays, which cannot be imported without ipywidgets."""
    from c45teach._controls.widgets import LiveControl

    return LiveControl


def lay_out_with(lay_out: Callable[[str, str], bytes]) -> None:
    """Use another Graphviz from now on. It takes DOT source and a file format."""
    graphs.lay_out = lay_out  # type: ignore[assignment]
