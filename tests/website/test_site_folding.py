"""Guesses, folded code and the fitting of pictures, on a site built from one made-up lesson."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import c45teach as c45
from c45teach import live
from tests.lab import SMALL_SCREEN, click
from tests.website.browsers import each_browser
from tests.website.visiting import (
    PHONE,
    ROOT,
    SLIDE,
    faults_of_slide,
    open_deck,
    presses,
    served,
    visitor,
)

PAGE, DECK = "notebooks/01-made-up.html", "notebooks/01-made-up.slides.html"
SETUP = """import c45teach as c45
from c45teach import live
golf = c45.datasets.golf(with_day=True)
play = golf["PlayGolf"]
plots = [c45.plot_split(golf[name], play) for name in ["Wind", "Outlook", "Day"]]"""
LONG_CODE = "\n".join(f"line_{number} = {number}" for number in range(40))
SWITCHES = """only = ["criterion", "thresholds", "gain_filter", "min_cases"]
live.switch_rules(golf, "PlayGolf", settings=c45.TEXTBOOK.replace(min_cases=2), only=only)"""


def prose(text, **metadata):
    """A text cell that starts a slide."""
    return new_markdown_cell(text, metadata={"slideshow": {"slide_type": "slide"}} | metadata)


def made_up_lesson():
    left_off = {"slide_type": "slide", "title": "Left off", "notes": "Left off"}
    cells = [
        prose("# 1. Made up"),
        new_code_cell(SETUP),
        prose("## Mixes"),
        prose("### Guess: how mixed?\n\nThink first."),  # as saved once it has been opened
        new_markdown_cell("Very mixed indeed."),
        new_code_cell("live.drag_mix(play)"),
        prose("#### Still the answer"),
        new_code_cell("c45.threshold_search(golf['Temperature'], play)"),
        prose("### Three plots"),
        new_code_cell("c45.side_by_side(*plots)", metadata={"tags": ["hide-input"]}),
        prose("## Growing"),
        new_code_cell("live.step_through(c45.fit(golf, 'PlayGolf'))"),
        new_code_cell(LONG_CODE),
        prose("## Cuts\n\nRead this paragraph."),
        new_code_cell("live.drag_threshold(golf['Temperature'], play)"),
        new_code_cell(LONG_CODE),
        prose("## Switches\n\nSwitch off one rule at a time. What takes the root?"),
        new_code_cell(SWITCHES),
        prose("Left off: an exercise.", slideshow=left_off, tags=["no-slide"]),
        new_code_cell("c45.worked(c45.entropy, play).check(...)", metadata={"tags": ["no-slide"]}),
    ]
    return new_notebook(cells=cells)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    lessons = shutil.ignore_patterns("*.ipynb", "zh")
    for name in ["docs", "notebooks", "c45teach"]:
        shutil.copytree(ROOT / name, project / name, ignore=lessons)
    for name in ["README.md", "LICENSE"]:
        shutil.copy(ROOT / name, project)
    nbformat.write(made_up_lesson(), project / "notebooks/01-made-up.ipynb")
    subprocess.run([sys.executable, "-m", "docs.website"], cwd=project, check=True)
    with served(project / "site", tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def page(browser, home):
    with visitor(browser, home, viewport=SMALL_SCREEN) as page:
        page.goto(home + PAGE)
        yield page


def hide_the_code(page):
    return page.locator(".c45-fold input:visible")


def scroll_to(part, pixels_down=0):
    script = (
        "(part, y) => scrollBy({top: part.getBoundingClientRect().top - y, behavior: 'instant'})"
    )
    part.evaluate(script, pixels_down)


@each_browser
@pytest.mark.parametrize("without_code", [False, True])
def test_a_guess_hides_its_section_until_a_click_or_a_key(page, without_code):
    hide_the_code(page).set_checked(without_code)
    article = page.locator("article")
    answer = [
        article.get_by_text("Very mixed"),
        article.locator("h4"),
        article.locator("img").first,
    ]
    expect(article.get_by_text("Think first.")).to_be_visible()
    expect(article.get_by_role("heading", name="Three plots")).to_be_visible()
    for part in answer:
        expect(part).to_be_hidden()
    page.get_by_text("Show the answer").click()
    for part in answer:
        expect(part).to_be_visible()
    page.keyboard.press("Enter")
    expect(answer[0]).to_be_hidden()


def test_on_a_phone_an_opened_answer_has_a_working_slider_and_a_table_that_fits(browser, home):
    with visitor(browser, home, **PHONE) as page:
        page.goto(home + PAGE)
        page.get_by_text("Show the answer").tap()
        answer = page.locator(".c45-answer")
        answer.get_by_role("slider").tap()  # in its middle
        expect(answer.locator("img").first).to_have_attribute(
            "alt", "7 No, 7 Yes: entropy 1.000 bits"
        )
        expect(answer.locator("table")).to_have_count(1)
        page.wait_for_function(
            "document.querySelector('.c45-answer table').getBoundingClientRect().right <= 360"
        )


def test_a_printed_page_has_the_answers(page, tmp_path):
    page.pdf(path=tmp_path / "page.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "page.pdf", "-"], text=True)
    assert "Very mixed indeed." in text
    assert "Show the" not in text
    expect(page.get_by_text("Very mixed")).to_be_hidden()


def test_code_that_only_draws_starts_folded(page):
    code = page.locator(".cell_input", has_text="side_by_side")
    line = page.get_by_text("Show the code")
    expect(code).to_be_hidden()
    expect(page.locator(".c45-row")).to_be_visible()
    line.click()
    expect(code).to_be_visible()
    hide_the_code(page).check()
    expect(line).to_be_hidden()
    expect(code).to_be_hidden()
    expect(page.locator(".c45-row")).to_be_visible()


@each_browser
def test_hiding_the_code_keeps_the_readers_place(page):
    paragraph = page.get_by_text("Read this paragraph.")
    scroll_to(paragraph, 300)  # so that code fills the top of the window
    for _ in range(2):
        click(page, hide_the_code(page))  # Playwright's own click would scroll first
        assert paragraph.bounding_box()["y"] == pytest.approx(300, abs=2)


@pytest.mark.parametrize(
    ("words", "to"), [("Solver", "solver/index.html"), ("Teaching guide", "docs/teaching.html")]
)
def test_the_sidebar_leads_there_without_scrolling(page, home, words, to):
    link = page.locator(".sidebar-drawer").get_by_role("link", name=words, exact=True)
    expect(link).to_be_in_viewport(ratio=1)
    assert link.evaluate("link => link.href") == home + to


def test_pictures_in_a_row_keep_one_scale_when_it_wraps(page):
    lines = set()
    for width in [1400, 800, 600, 500, 360]:
        page.set_viewport_size({"width": width, "height": 768})
        boxes = [picture.bounding_box() for picture in page.locator(".c45-row img").all()]
        assert len({round(box["width"]) for box in boxes}) == 1
        lines.add(len({box["y"] for box in boxes}))
    assert lines == {1, 2, 3}


def test_the_growing_tree_is_in_sight_with_its_buttons(page):
    form = page.locator(".c45-control:has([name=place])")
    scroll_to(form, 200)
    for _ in range(7):
        expect(form.locator("img")).to_be_in_viewport(ratio=0.99)
        form.get_by_role("button", name="Next").click()


def test_a_controls_picture_is_the_packages_own_to_the_byte(page):
    golf = c45.datasets.golf()
    control = live.drag_threshold(golf["Temperature"], golf["PlayGolf"])
    address = page.locator("img[alt^='Temperature ≤']").get_attribute("src")
    assert f'src="{address}"' in control._picture.value


def turn_to(page, home, title):
    page.set_viewport_size({"width": 1280, "height": 720})
    open_deck(page, home + DECK)
    assert any(title in page.locator(f"{SLIDE} > h2").inner_text() for _ in presses(page))
    return page.locator(SLIDE)


@each_browser
@pytest.mark.parametrize("title", ["how mixed", "Cuts"])
def test_a_sliders_picture_fills_its_slide_and_stays_still(page, home, title):
    slide = turn_to(page, home, title)
    box = slide.locator("img").bounding_box()
    assert box["width"] > 1280 / 2
    assert box["height"] > 720 / 2
    before = slide.locator("img").get_attribute("alt")
    slide.get_by_role("slider").click(position={"x": 100, "y": 10})
    assert slide.locator("img").get_attribute("alt") != before
    assert slide.locator("img").bounding_box() == box
    assert faults_of_slide(page) == []


def test_a_tree_of_14_leaves_fits_beside_a_few_switches(page, home):
    slide = turn_to(page, home, "Switches")
    for label in ["Hide each tree", "two-row rule"]:
        slide.get_by_label(label).uncheck()
    assert "Day = D14" in slide.locator("img").get_attribute("alt")
    assert faults_of_slide(page) == []


def test_an_exercise_tagged_no_slide_leaves_nothing_in_the_deck(page, home):
    expect(page.get_by_text("Left off")).to_be_visible()
    open_deck(page, home + DECK)
    assert "Left off" not in page.content()
    expect(page.locator(".slides > section > h2").last).to_have_text("Switches")
