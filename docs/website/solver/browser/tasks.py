"""Run a student's code for one of lesson 13's tasks, and give the package's feedback on it."""

import ast
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from io import StringIO
from typing import Any

from docs.website.blocks import block_html
from docs.website.package import (
    Block,
    Code,
    Document,
    Lead,
    _,
    content_of,
    program_question,
    written,
)

MAX_PRINTED = 4_000  # characters


def run(code: str, box: str, names: dict[str, Any]) -> None:
    """Run a box as a notebook runs a cell, and print the value of a last expression."""
    # So that an error's report can quote the line.
    linecache.cache[box] = (len(code), None, code.splitlines(keepends=True), box)
    module = ast.parse(code, box)
    last = None
    match module.body:
        case [*statements, ast.Expr(expression)]:
            module.body = statements
            last = ast.Expression(expression)
    exec(compile(module, box, "exec"), names)
    value = last and eval(compile(last, box, "eval"), names)
    if value is not None:
        print(written(value))


def error_report(error: BaseException, boxes: list[str]) -> list[Block]:
    """Python's own report, with only the student's lines."""
    report = traceback.TracebackException.from_exception(error)
    own_frames = [frame for frame in report.stack if frame.filename in boxes]
    report.stack = traceback.StackSummary.from_list(own_frames)
    text = "".join(report.format(chain=False))
    return [Lead(_("Python could not run this.")), Code(text[-MAX_PRINTED:].rstrip())]


def feedback_on(task: str, names: dict[str, Any], still_going: Callable[[], None]) -> list[Block]:
    if task not in names:
        return [_("The box must define a function called {name}.", name=task)]
    question = program_question(task, Document())

    def right_function(**inputs: Any) -> Any:
        still_going()  # the student's function has just returned, so it is not stuck
        return question.answer(**inputs)

    feedback = replace(question, answer=right_function).check(names[task])
    return list(content_of(feedback).blocks[:-1])  # the page has the worked solution already


def check_task(
    setup: str, boxes: list[list[str]], still_going: Callable[[], None]
) -> dict[str, Any]:
    """`boxes` has each task's name and code, up to the task that is to be checked."""
    *earlier, (task, code) = boxes
    names: dict[str, Any] = {"__name__": "__main__"}
    run(setup, "setup", names)
    for other, other_code in earlier:  # for any helpers there. Their own checks show their errors.
        with suppress(Exception, SystemExit), redirect_stdout(StringIO()):
            run(other_code, other, names)

    printed = StringIO()
    try:
        with redirect_stdout(printed):
            run(code, task, names)
        blocks = feedback_on(task, names, still_going)
    except (Exception, SystemExit) as error:  # a student's code may fail in any way
        blocks = error_report(error, [name for name, _code in boxes])
    if printed.getvalue():
        blocks.insert(0, Code(printed.getvalue()[:MAX_PRINTED].rstrip()))
    return {"parts": [block_html(block) for block in blocks if block]}
