"""Use the solver's page as a student does."""

import base64
import json
import zlib

from playwright.sync_api import expect

from tests.website.visiting import FOLDERS

PATIENCE = 120_000  # milliseconds, for Python to start on a busy machine
NARROW = {"width": 390, "height": 800}
# Size has a gain of 1 − 4/6 × 0.811 = 0.459 here, and Colour of 0.
SHOP = """\
No.\tColour\tSize\tBuy
1\tRed\tBig\tYes
2\tRed\tSmall\tNo
3\tBlue\tBig\tYes
4\tBlue\tSmall\tNo
5\tGreen\tBig\tNo
6\tGreen\tBig\tYes
"""


def solver(home, language="en"):
    return f"{home}{FOLDERS[language]}solver/index.html"


def open_solver(page, address):
    page.set_default_timeout(PATIENCE)
    page.goto(address)
    return page


def says(place, words):
    expect(place).to_contain_text(words, timeout=PATIENCE)


def appears(place):
    expect(place).to_be_visible(timeout=PATIENCE)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def copy(page, text):
    """Put text on the clipboard, as another program would have."""
    page.evaluate(
        """text => addEventListener('copy', event => {
            event.clipboardData.setData('text/plain', text)
            event.preventDefault()
        }, {once: true})""",
        text,
    )
    page.keyboard.press("Control+C")


def paste(page, table):
    """In place of whatever was in the box."""
    page.locator("#c45-text").focus()
    page.keyboard.press("Control+A")
    copy(page, table)
    page.keyboard.press("Control+V")


def choose(page, view):
    page.locator(f"#c45-views [value={view}]").click()


def box(page, name):
    return page.locator(f'#c45-boxes [name="{name}"]')


def downloaded(page, press):
    """The name and the text of the file that `press` makes the browser download."""
    if page.context.browser.browser_type.name == "chromium":
        with page.expect_download() as download:
            press()
        return download.value.suggested_filename, download.value.path().read_text("utf-8")

    # Firefox does not report a blob's download. One that it does report shows where to look.
    with page.expect_download() as download:
        page.evaluate("element('a', {href: 'data:,x', download: 'probe.txt'}).click()")
    folder = download.value.path().parent
    before = set(folder.iterdir())
    press()
    for _try in range(PATIENCE // 100):
        new = [file for file in folder.iterdir() if file not in before]
        if len(new) == 1 and new[0].suffix != ".part" and new[0].stat().st_size:
            return new[0].name, new[0].read_text("utf-8")
        page.wait_for_timeout(100)
    raise TimeoutError("Nothing was downloaded.")


def save(page, paper, ending):
    """The text of the file that is downloaded."""
    choose(page, "save")
    name, text = downloaded(page, page.locator(f"fieldset[name={paper}] [value={ending}]").click)
    assert name.endswith(f".{ending}")
    return text


def link_to(table, version=1, **fields):
    """The end of a link, made as docs/solver.md describes."""
    problem = {"table": table, "reading": {}, "target": None, "roles": {}, "rules": "id3"} | fields
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(problem).encode()))
    return f"#problem={version}.{packed.decode().rstrip('=')}"
