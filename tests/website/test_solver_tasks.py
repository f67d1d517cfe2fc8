"""Lesson 13's twelve tasks, on its page."""

import inspect
import re

from playwright.sync_api import expect

from c45teach import plain
from c45teach._exercises.programs import TASKS
from tests.website.browsers import each_browser
from tests.website.solving import open_solver, says
from tests.website.visiting import address

NATS = """\
def entropy(rows):
    from math import log
    return -sum(p * log(p) for p in shares(rows))

def shares(rows):
    labels = {row.label for row in rows}
    return [weight([r for r in rows if r.label == y]) / weight(rows) for y in labels]
"""


def code_box(page, task):
    return page.locator(f"[data-task={task}] textarea")


def check(page, task, code=None):
    """Gives the place of the reply."""
    if code is not None:
        code_box(page, task).fill(code)
    page.locator(f"[data-task={task}] button").click()
    return page.locator(f"[data-task={task}] .c45-result")


def test_each_worked_solution_is_right_when_pasted_into_its_box(page, home):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    open_solver(page, address(home, "en", 13))
    assert [url for url in asked if re.search("worker|/python/", url)] == []
    assert page.locator(".c45-task").count() == len(TASKS) == 12
    for task in TASKS:
        output = page.locator(f".cell_output:has([data-task={task}])")
        solution = output.locator(".c45-folded pre").last.text_content()
        assert f"def {task}(" in solution
        says(check(page, task, solution), "✓ Right.")


@each_browser
def test_slips_errors_and_an_endless_loop_get_replies_and_the_code_is_kept(page, home):
    open_solver(page, address(home, "en", 13))
    says(check(page, "entropy"), "Replace the three dots with your code")
    says(check(page, "entropy", NATS), "uses natural logarithms")
    says(
        check(page, "divide", "def divide(rows, test)\n    return {}"), "SyntaxError: expected ':'"
    )
    # This one uses a helper from the first box, past the box that cannot be run.
    uses_helper = "print(shares(days))\ndef information_gain(rows, test):\n    return rows.total"
    reply = check(page, "information_gain", uses_helper)
    says(reply, "0.3333")
    says(reply, "The line is: return rows.total")
    says(check(page, "grow", "def other(): pass"), "a function called grow")
    endless = "def grow(rows, setup):\n    return sum(grow(rows, setup) for row in rows)"
    says(check(page, "grow", endless), "calls itself for ever")
    loop = "def prune(tree, rows, setup):\n    while True:\n        pass"
    says(check(page, "prune", loop), "a loop that never ends")
    says(check(page, "upper_limit", inspect.getsource(plain.upper_limit)), "✓ Right.")

    page.goto(address(home, "zh", 13))
    expect(code_box(page, "prune")).to_have_value(loop)
    expect(code_box(page, "entropy")).to_have_value(NATS)


def test_a_reply_goes_when_its_code_or_an_earlier_box_is_changed(page, home):
    open_solver(page, address(home, "en", 13))
    first, later = list(TASKS)[:2]
    replies = {}
    for task in [first, later]:
        replies[task] = check(page, task, inspect.getsource(getattr(plain, task)))
        says(replies[task], "✓ Right.")
    code_box(page, later).press("Space")
    expect(replies[later]).to_be_empty()
    says(replies[first], "✓ Right.")
    says(check(page, later, inspect.getsource(getattr(plain, later))), "✓ Right.")
    code_box(page, first).press("Space")
    for reply in replies.values():
        expect(reply).to_be_empty()


def test_code_that_is_mended_while_it_loops_gets_its_own_reply(page, home):
    open_solver(page, address(home, "en", 13))
    check(page, "entropy", "while True: pass")
    says(check(page, "entropy", inspect.getsource(plain.entropy)), "✓ Right.")


def test_the_keyboard_indents_leaves_the_box_and_checks_in_chinese(page, home):
    open_solver(page, address(home, "zh", 13))
    box = code_box(page, "entropy")
    box.fill("")
    page.keyboard.type("def entropy(rows):\nif rows:\nreturn 0\n")
    page.keyboard.press("Tab")
    expect(box).to_have_value("def entropy(rows):\n    if rows:\n        return 0\n" + " " * 12)
    page.keyboard.press("Control+Enter")
    says(page.locator("[data-task=entropy] .c45-result"), "✗")
    assert not re.search("smallest|should", page.locator("[data-task=entropy]").inner_text())
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("[data-task=entropy] button")).to_be_focused()
