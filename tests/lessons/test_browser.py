"""The lessons in JupyterLab, in a real browser."""

import re
import shutil
import textwrap
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import nbformat
import pytest

from c45teach._lessons import copy_lessons, edition
from tests.helpers import lesson
from tests.lab import (
    DOCUMENT,
    SCREEN,
    SMALL_SCREEN,
    choose,
    chromium,
    click,
    close_everything,
    cut_off,
    distance_from_the_cut,
    lab_server,
    open_answers,
    open_file,
    present,
    run_all,
    scroll_to,
    settle,
    smallest_texts,
    touch_wheel,
)
from tools.editions import LESSONS, languages
from tools.resave import WIDGET_VIEW

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
pytestmark = pytest.mark.browser
STILL = "This is a still picture. For the controls, choose Run ▸ Run All Cells."
PATIENCE = 90_000  # milliseconds, spent only on a failure
OUR_LAB, OTHER_LAB = "c45teach lessons .", "jupyterlab"
in_any_lab = pytest.mark.parametrize("command", [OUR_LAB, OTHER_LAB])


@pytest.fixture
def command():
    return OUR_LAB


@pytest.fixture(scope="module")
def start_lab(tmp_path_factory):
    """Each command is run once, as JupyterLab takes longer to start than a lesson does to run."""
    expect.set_options(timeout=PATIENCE)
    with ExitStack() as running:
        browser = running.enter_context(chromium())

        @cache
        def start(command):
            folder = tmp_path_factory.mktemp("lab")
            server = running.enter_context(lab_server(folder, *command.split()))
            page = running.enter_context(browser.new_page())
            page.set_default_timeout(PATIENCE)
            page.goto(f"{server['url']}lab?token={server['token']}")
            return server, page

        yield start


@pytest.fixture
def server(start_lab, command):
    return start_lab(command)[0]


@pytest.fixture
def lab(start_lab, command):
    return start_lab(command)[1]


@pytest.fixture
def page(lab, server):
    """JupyterLab with nothing open, on a small screen, over the lessons as they are shipped."""
    for path in LESSONS:
        shutil.copy(path, server["root_dir"])
    lab.set_viewport_size(SMALL_SCREEN)
    yield lab
    close_everything(lab)


@pytest.mark.parametrize(("command", "wraps"), [(OUR_LAB, True), (OTHER_LAB, False)])
def test_only_the_lab_that_we_start_has_our_settings_and_the_users_are_not_written(
    page, server, wraps
):
    open_file(page, LESSONS[0].name)
    code = page.locator(".jp-CodeCell .cm-content").first
    assert ("cm-lineWrapping" in code.get_attribute("class")) == wraps
    config = Path(server["root_dir"]).with_name("config")
    files = [path for path in config.rglob("*") if path.is_file()]
    assert [path for path in files if "windowingMode" in path.read_text(encoding="utf-8")] == []


@in_any_lab
def test_pictures_and_controls_show_before_anything_is_run_and_the_slider_works(page):
    open_file(page, LESSONS[4].name)
    cell = page.locator(".jp-CodeCell", has_text="drag_threshold(temperature")
    expect(cell.get_by_text(STILL)).to_be_visible()
    expect(cell.locator("img").first).not_to_have_js_property("naturalWidth", 0)

    run_all(page)
    expect(cell.get_by_text(STILL)).to_be_hidden()
    control = cell.locator(".c45-live")
    expect(control).to_contain_text("≤ 75 (3 No, 7 Yes)")
    for cut in ["≤ 72 (3 No, 5 Yes)", "≤ 71 (2 No, 4 Yes)"]:
        control.locator(".noUi-handle").press("ArrowLeft")
        expect(control).to_contain_text(cut)
    control.locator(".noUi-handle").press("ArrowLeft")
    expect(control).to_contain_text("≤ 70 (1 No, 4 Yes)")
    expect(control).to_contain_text("0.940 − 0.895 = 0.045")
    handle = control.locator(".c45-track b")
    expect(handle).to_have_text("≤ 70")
    assert distance_from_the_cut(handle, control.locator("img").first, "70", "71") < 2
    control.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(SMALL_SCREEN["width"] - 20, 300, steps=5)
    page.mouse.up()
    expect(control).to_contain_text("0.940 − 0.827 = 0.113")
    expect(handle).to_have_text("≤ 83")
    assert distance_from_the_cut(handle, control.locator("img").first, "83", "85") < 2


def test_in_class_the_regions_grow_in_sight(page):
    start_class(page, 11)
    control = page.locator(".c45-live", has_text="Next")
    scroll_to(page, control)
    regions = control.locator(".c45-regions img").first
    expect(regions).to_have_attribute("alt", re.compile(r"flipper_length_mm > 206.5: \?"))
    for step in (2, 3):
        click(page, control.get_by_role("button", name="Next"))
        expect(control).to_contain_text(f"Step {step} of")
    expect(regions).to_have_attribute("alt", re.compile("bill_length_mm ≤ 43.35: Adelie"))
    for picture in control.locator("img").all():
        expect(picture).to_be_in_viewport(ratio=1)


def test_the_regions_follow_the_pruning_switch_and_its_slider(page):
    open_file(page, LESSONS[7].name)
    run_all(page)
    control = page.locator(".c45-live")
    scroll_to(page, control)
    regions = control.locator(".c45-regions img").first
    pruned = regions.get_attribute("src")
    control.get_by_role("checkbox").uncheck()
    expect(control).to_contain_text(re.compile(r"1\d\d nodes"))
    expect(regions).not_to_have_attribute("src", pruned)
    control.get_by_role("checkbox").check()
    expect(regions).to_have_attribute("src", pruned)
    control.locator(".noUi-handle").hover()
    page.mouse.down()
    page.mouse.move(SMALL_SCREEN["width"] - 20, 300, steps=5)
    page.mouse.up()
    expect(regions).not_to_have_attribute("src", pruned)


def test_the_number_beside_the_slider_is_always_that_of_the_picture(page):
    open_file(page, LESSONS[7].name)
    run_all(page)
    control = page.locator(".c45-live")
    scroll_to(page, control)
    regions = control.locator(".c45-regions img").first
    usual = regions.get_attribute("src")
    expect(control.get_by_text("0.25", exact=True).locator("visible=true")).to_have_count(1)
    expect(control.locator("[contenteditable=true]:visible")).to_have_count(0)
    control.locator(".noUi-handle").press("ArrowRight")
    expect(control.get_by_text("0.35", exact=True).locator("visible=true")).to_have_count(1)
    expect(regions).not_to_have_attribute("src", usual)


@in_any_lab
@pytest.mark.parametrize(
    ("right", "mistyped", "message"),
    [
        ('c45.datasets.path("penguins")', '"tabel.csv"', "tabel.csv does not exist"),
        ('"species"', '"Species"', "There is no column 'Species'"),
    ],
)
def test_after_run_all_a_mistyped_name_has_one_line_in_sight(
    page, server, right, mistyped, message
):
    notebook = lesson(10)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = first.source.replace(right, mistyped)
    nbformat.write(notebook, Path(server["root_dir"], LESSONS[9].name))
    open_file(page, LESSONS[9].name)
    choose(page, "Run", "Run All Cells")
    expect(page.get_by_role("link", name="Glossary")).to_be_in_viewport()
    error = page.locator(".jp-OutputArea-output", has_text=message)
    expect(error).to_be_in_viewport(ratio=0.95)
    assert len(error.inner_text().strip().splitlines()) == 1


@in_any_lab
@pytest.mark.parametrize(
    ("language", "number", "link", "file", "words"),
    [
        ("en", 13, "appendix, A10", LESSONS[13].name, "A10. The largest branch"),
        ("zh", 12, "附录 A8", LESSONS[13].name, "A8. 错误不足一个"),
        ("zh", 13, "同一个文件 plain.py", "plain.py", "The whole of C4.5"),
        ("en", 12, "solver", "solver.md", "The solver"),
    ],
)
def test_a_link_in_a_student_s_copy_leads_there(page, server, language, number, link, file, words):
    for path in LESSONS:
        Path(server["root_dir"], path.name).unlink()
    copy_lessons(Path(server["root_dir"]), language)
    open_file(page, LESSONS[number - 1].name)
    page.get_by_role("link", name=link, exact=True).first.click()
    page.wait_for_function(f"{DOCUMENT}.context?.path == {file!r}")
    opened = page.locator("#" + page.evaluate(f"{DOCUMENT}.id"))
    there = opened.locator("h1, h2, .cm-line:not(.jp-Cell *)", has_text=words)
    expect(there.first).to_be_in_viewport()


def test_stepping_through_the_tree(page):
    open_file(page, LESSONS[1].name)
    run_all(page)
    control = page.locator(".c45-live")
    for step in (2, 3):
        control.get_by_role("button", name="Next").click()
        expect(control).to_contain_text(f"Step {step} of 8")
    expect(control).not_to_contain_text("Wins")
    control.get_by_role("checkbox").uncheck()
    expect(control.locator("tr", has_text="Wins")).to_contain_text("Wind0.971")
    control.get_by_role("checkbox").check()
    expect(control).not_to_contain_text("Wins")
    control.get_by_role("button", name="Reveal").click()
    expect(control).to_contain_text("Wins")
    control.get_by_role("button", name="Back").click()
    expect(control).to_contain_text("Outlook = Overcast: 4 rows")


@pytest.mark.slow  # plain JupyterLab once lost this click, for no known reason
@in_any_lab
def test_a_control_stays_under_the_mouse_straight_after_run_all(page):
    """If JupyterLab lays cells out only as they come into view, a button moves during a click."""
    open_file(page, LESSONS[13].name)
    run_all(page)
    touch_wheel(page)
    button = page.get_by_role("button", name="All on (C45)")
    tops = button.evaluate(
        """async button => {
            button.scrollIntoView({block: 'center'})
            const tops = []
            while (tops.push(button.getBoundingClientRect().top) < 60)
                await new Promise(requestAnimationFrame)
            return tops
        }"""
    )
    assert max(tops) - min(tops) < 1
    button.evaluate("button => button.addEventListener('click', () => { button.clicked = true })")
    button.click(delay=200)  # a hand holds the button down for a moment
    assert button.evaluate("button => button.clicked"), "the button moved while it was held down"
    expect(page.locator(".c45-live")).to_contain_text("C45: 8 nodes.")


@in_any_lab
@pytest.mark.parametrize("item", ["Shut Down Kernel", "Restart Kernel…"])
def test_a_control_without_its_kernel_gives_way_to_the_still_picture(page, item):
    open_file(page, LESSONS[1].name)
    run_all(page)
    cell = page.locator(".jp-CodeCell", has=page.locator("text=step_through"))
    expect(cell.get_by_role("checkbox")).to_be_visible()
    choose(page, "Kernel", item)
    if item.endswith("…"):
        with page.expect_response(lambda response: "/restart" in response.url):
            page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(cell.get_by_text(STILL)).to_be_visible()
    expect(cell.get_by_role("checkbox")).to_be_hidden()


def test_a_control_gives_way_even_if_its_kernel_ends_without_a_word(page, server):
    notebook = lesson(2)
    last_cell = "import atexit, os\natexit.register(os._exit, 0)"
    notebook.cells.append(nbformat.v4.new_code_cell(last_cell))
    nbformat.write(notebook, Path(server["root_dir"], LESSONS[1].name))
    open_file(page, LESSONS[1].name)
    run_all(page)
    expect(page.locator(".c45-live")).to_be_visible()
    choose(page, "Kernel", "Shut Down Kernel")
    expect(page.get_by_text(STILL)).to_be_visible()
    expect(page.locator(".c45-live")).to_be_hidden()


def test_a_saved_lesson_reopens_with_a_still_picture_that_can_be_woken(page, server):
    name = LESSONS[1].name
    open_file(page, name)
    run_all(page)
    with page.expect_response(lambda r: r.request.method == "PUT" and name in r.url):
        choose(page, "File", "Save Notebook")
    assert WIDGET_VIEW in Path(server["root_dir"], name).read_text(encoding="utf-8")
    choose(page, "Kernel", "Shut Down Kernel")
    expect(page.locator(".jp-Toolbar-kernelName")).to_have_text("No Kernel")
    choose(page, "File", "Close Tab")
    expect(page.locator(".jp-Notebook")).to_have_count(0)

    open_file(page, name)
    cell = page.locator(".jp-CodeCell", has=page.locator("text=step_through"))
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.get_by_text("model not found")).to_be_hidden()
    expect(cell.get_by_text(STILL)).to_be_visible()
    expect(cell.locator("img").first).to_be_visible()

    run_all(page)
    cell.get_by_role("button", name="Next").click()
    expect(cell.get_by_text("Step 2 of 8")).to_be_visible()
    expect(cell.get_by_text(STILL)).to_be_hidden()


def test_wide_trees_can_be_read_on_a_small_screen(page, server):
    setup = """
        import numpy as np, pandas as pd, c45teach as c45
        def fit(**columns):
            return c45.fit(pd.DataFrame(columns), "y", settings=c45.TEXTBOOK)
        long = [f"Department of long and winding names, number {n}" for n in range(14)]
        wide = fit(department=long, y=list("YN" * 7))
        noise = np.random.default_rng(0).random((4, 700))
        big = fit(a=noise[0], b=noise[1], c=noise[2], y=noise[3] > 0.5)"""
    pictures = ["wide", "c45.side_by_side(wide, wide)", "big", "big.draw(levels=99)"]
    cells = map(nbformat.v4.new_code_cell, [textwrap.dedent(setup), *pictures])
    notebook = lesson(1)
    notebook.cells[1:] = cells
    nbformat.write(notebook, Path(server["root_dir"], LESSONS[0].name))
    open_file(page, LESSONS[0].name)
    run_all(page)
    sizes = smallest_texts(page)
    assert len(sizes) == len(pictures) + 1  # the two wide trees wrap
    assert min(sizes) >= 11
    assert [part for part in cut_off(page) if "department" in part] == []  # only big may scroll


def test_the_glossary_opens_from_a_lesson(page):
    open_file(page, LESSONS[0].name)
    page.get_by_role("link", name="glossary", exact=True).click()
    glossary = page.locator(".jp-MarkdownViewer")
    expect(glossary.get_by_role("cell", name="信息增益", exact=True)).to_be_visible()


def start_class(page, number):
    """The steps that docs/teaching.md gives for running code in class, and no others."""
    page.set_viewport_size(SCREEN)
    open_file(page, LESSONS[number - 1].name)
    run_all(page)
    present(page)


def font_size(part):
    return part.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")


def test_in_class_text_is_larger_and_an_exercise_takes_an_answer(page):
    start_class(page, 12)
    exercise = page.locator(".jp-CodeCell", has_text="root-without-outlook")
    assert font_size(page.locator(".jp-MarkdownOutput p").first) >= 17
    assert font_size(exercise.locator(".cm-line")) >= 16
    assert cut_off(page) == []
    exercise.locator(".cm-line").click()
    for key in ["End", "ArrowLeft", *["Backspace"] * 3, *'"Wind"', "Control+Enter"]:
        page.keyboard.press(key)
    expect(exercise).to_contain_text("Another attribute has a higher gain.")
    expect(exercise).to_contain_class("jp-mod-active")
    exercise.get_by_text("Hint", exact=True).click()
    expect(exercise.get_by_text("Removing one column")).to_be_visible()


@in_any_lab
def test_in_class_next_stays_under_the_pointer_and_back_takes_a_click(page):
    start_class(page, 2)
    control = page.locator(".c45-live")
    scroll_to(page, control)
    place = click(page, control.get_by_role("button", name="Next"))
    for step in range(2, 8):
        expect(control).to_contain_text(f"Step {step} of 8")
        settle(page)
        page.mouse.click(*place)
    expect(control).to_contain_text("Step 8 of 8")
    click(page, control.get_by_role("button", name="Back"))
    expect(control).to_contain_text("Step 7 of 8")


@in_any_lab
def test_in_class_every_switch_takes_a_click_and_the_tree_is_in_sight(page):
    start_class(page, 14)
    control = page.locator(".c45-live")
    scroll_to(page, control)
    for switch in control.get_by_role("checkbox").all():
        click(page, switch)
        expect(switch).to_be_checked()
    expect(control).to_contain_text("C45: 8 nodes.")
    expect(control.locator("img").first).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
@pytest.mark.parametrize("language", ["en", *languages()])
def test_a_lesson_fits_a_small_screen_and_a_projector(page, server, language, number):
    shutil.copy(edition(language) / LESSONS[number - 1].name, server["root_dir"])
    open_file(page, LESSONS[number - 1].name)
    for step in [open_answers, run_all]:
        step(page)
        assert cut_off(page) == []
        assert min(smallest_texts(page)) >= 11
    page.set_viewport_size(SCREEN)
    present(page)
    assert cut_off(page) == []
