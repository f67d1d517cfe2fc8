"""The page's solution is the installed package's, to the letter, but for the page's wordings."""

import base64
import io
import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

import c45teach as c45
from c45teach._i18n import override_language
from tests.website.browsers import each_browser
from tests.website.solving import appears, open_solver, paste, save, says, solver

pytestmark = pytest.mark.usefixtures("wordings")
PNG = re.compile(r"(?<=image/png;base64,)[^)]+")
RULES = {
    "id3": c45.ID3,
    "thresholds": c45.ID3.replace(thresholds=True),
    "textbook": c45.TEXTBOOK,
    "gini": c45.ID3.replace(criterion="gini", thresholds=True),
    "release8": c45.C45,
    "j48": c45.J48,
}
# In the order of the page's list.
TEXTBOOKS = [
    c45.datasets.golf(),
    c45.datasets.golf(categorical=True),
    c45.datasets.all_electronics(),
    c45.datasets.restaurant(),
    c45.datasets.watermelon("2.0"),
    c45.datasets.watermelon("3.0"),
    c45.datasets.watermelon("2.0alpha"),
    c45.datasets.loans(),
    c45.datasets.commute(),
]


def random_table(seed):
    """Two numeric columns and two categorical, with a gap in one cell of eight."""
    random = np.random.default_rng(seed)
    n = 12 + 3 * seed
    columns = {
        "Sky": random.choice(["fog", "rain", "sun"], n),
        "Heat": random.integers(0, 8, n),
        "Wind": random.choice(["calm", "gale"], n),
        "Damp": random.random(n).round(2),
    }
    table = pd.DataFrame(columns).mask(random.random((n, 4)) < 1 / 8)
    return table.assign(Play=random.choice(["no", "yes", "maybe"][: 2 + seed % 2], n))


def letters(html):
    """The text, with each picture as its words. Line breaks only lie between elements."""
    soup = BeautifulSoup(html, "html.parser")
    for picture in soup.select("img"):
        picture.replace_with(picture["alt"])
    return (soup.body or soup).get_text().replace("\n", "")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Gives the text of the file that the installed package saves."""

    def saved(solution, ending="html", answers=True):
        path = tmp_path_factory.mktemp("saved") / f"solution.{ending}"
        solution.save(path, answers=answers)
        return path.read_text(encoding="utf-8")

    return saved


def press(page, selector):
    """By keyboard: a click can miss, if the table as it was read arrives above at that moment."""
    appears(page.locator(selector))
    page.locator(selector).press("Space")


def on_the_page(page):
    """The solution, below the tree that heads it."""
    press(page, "#c45-views [value=solution]")
    appears(page.locator("#c45-solution:not([aria-busy=true]) .c45-output").first)
    parts = page.locator("#c45-solution .c45-output").evaluate_all(
        "all => all.map(p => p.innerHTML)"
    )
    return letters("".join(parts[1:]))


def assert_same_under(names, page, table, saved, language="en"):
    for name in names:
        press(page, f"#c45-rules [value={name}]")
        with override_language(language):
            solution = c45.fit(table, table.columns[-1], settings=RULES[name]).worked()
        assert on_the_page(page) == letters(saved(solution)), (name, list(table))


@each_browser
def test_the_textbooks_tables_under_every_set_of_rules(page, home, saved):
    open_solver(page, solver(home))
    assert page.locator("#c45-pick option").count() == 1 + len(TEXTBOOKS)
    assert page.locator("#c45-rules input").count() == len(RULES)
    for place, table in enumerate(TEXTBOOKS):
        page.locator("#c45-pick").select_option(str(place))
        assert_same_under(RULES, page, table, saved)


@each_browser
def test_random_tables_with_gaps_under_every_set_of_rules(page, home, saved):
    open_solver(page, solver(home))
    for seed in range(4):
        table = random_table(seed)
        paste(page, table.to_csv(sep="\t", index=False, na_rep="?"))
        assert_same_under(RULES, page, table, saved)


@each_browser
def test_the_two_tables_past_the_limit_give_the_tree_and_each_node(page, home, saved):
    open_solver(page, solver(home))
    for table, target in [(c45.datasets.votes(), "party"), (c45.datasets.penguins(), "species")]:
        file = {"name": "table.csv", "mimeType": "", "buffer": table.to_csv(index=False).encode()}
        page.locator("#c45-file").set_input_files(file)
        says(page.locator("#c45-target"), target)
        page.locator("#c45-target").select_option(target)
        for name, settings in RULES.items():
            tree = c45.fit(table, target, settings=settings)
            press(page, f"#c45-rules [value={name}]")
            press(page, "#c45-views [value=check]")
            press(page, "#c45-tell > summary")
            working = page.locator("#c45-node-working:not([aria-busy=true]):has(.c45-output)")
            assert letters(working.inner_html()) == letters(saved(tree.worked(at=()))), name
        press(page, "#c45-views [value=solution]")
        says(page.locator("#c45-solution"), "limited to 200 rows")
        expect(page.locator("#c45-solution")).not_to_contain_text("worked(")
        assert page.locator("#c45-solution img").get_attribute("alt") == repr(tree)


@each_browser
def test_chinese_and_the_saved_files(page, home, saved):
    open_solver(page, solver(home, "zh"))
    page.locator("#c45-pick").select_option("6")
    table = c45.datasets.watermelon("2.0alpha")
    assert_same_under(RULES, page, table, saved, "zh")
    with override_language("zh"):
        solution = c45.fit(table, "好瓜", settings=c45.J48).worked()
    for paper, answers in [("questions", False), ("answers", True)]:
        assert save(page, paper, "tex") == saved(solution, "tex", answers)
        assert letters(save(page, paper, "html")) == letters(saved(solution, "html", answers))
        markdown = save(page, paper, "md")
        assert PNG.sub("", markdown) == PNG.sub("", saved(solution, "md", answers))
    picture = Image.open(io.BytesIO(base64.b64decode(PNG.findall(markdown)[-1])))
    darkest, lightest = picture.convert("L").getextrema()
    assert (picture.format, darkest < 60, lightest) == ("PNG", True, 255)
