"""Drive JupyterLab in Chromium, on a copy of the lessons.

Every step is one that a user takes, with the mouse or a key. `jupyterapp` is used only to
watch, and to clear up after a test.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from c45teach._lessons import copy_lessons

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# A test machine only emulates a graphics card, and every click would wait for a smooth scroll.
QUICKER = ["--disable-gpu", "--disable-smooth-scrolling"]
DOCUMENT = "window.jupyterapp.shell.currentWidget"
NOTEBOOK = f"{DOCUMENT}.content"
SCREEN, SMALL_SCREEN = {"width": 1280, "height": 720}, {"width": 1024, "height": 768}
CONFIG = """
c.ServerApp.ip = "127.0.0.1"
c.ServerApp.allow_root = True
c.ServerApp.open_browser = c.LabApp.open_browser = False
c.LabApp.expose_app_in_browser = True
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    assert CHROMIUM, "Install Chromium. On Debian, the package is chromium."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUICKER)
        yield browser
        browser.close()


@contextmanager
def lab_server(folder: Path, *arguments):
    """Start JupyterLab by `python -m ARGUMENTS`, and yield its address and token.

    It reads and writes nothing outside `folder`.
    """
    lessons, runtime, config = folder / "lessons", folder / "runtime", folder / "config"
    copy_lessons(lessons)
    settings = config / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    (config / "jupyter_lab_config.py").write_text(CONFIG)
    places = {"CONFIG": config, "DATA": folder / "data", "RUNTIME": runtime}
    environment = os.environ | {f"JUPYTER_{name}_DIR": str(p) for name, p in places.items()}
    log = folder / "lab.log"
    with log.open("w") as output:
        command = [sys.executable, "-m", *arguments]
        process = subprocess.Popen(command, cwd=lessons, env=environment, stderr=output)
    try:
        deadline = time.monotonic() + 90
        while "is running at" not in log.read_text() or not list(runtime.glob("*-open.html")):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield json.loads(next(runtime.glob("jpserver-*.json")).read_text())
    finally:
        for running in runtime.glob("jpserver-*.json"):  # the server may be a child of `process`
            os.kill(json.loads(running.read_text())["pid"], signal.SIGTERM)
        try:
            process.wait(60)
        finally:
            process.kill()


def choose(page, menu, *items):
    page.locator(".lm-MenuBar-item", has_text=re.compile(f"^{menu}$")).click()
    for item in items:
        page.locator(".lm-Menu-itemLabel", has_text=re.compile(f"^{item}$")).click()


def open_file(page, name):
    page.locator(".jp-DirListing-itemText", has_text=name).dblclick()
    page.locator(".jp-Notebook:visible h1").wait_for()
    page.wait_for_function(f"{DOCUMENT}.sessionContext?.session?.kernel?.status == 'idle'")


def open_answers(page):
    page.wait_for_function(f"{NOTEBOOK}.widgets.every(cell => cell.node.isConnected)")
    closed = page.get_by_role("button", name=re.compile("cells? hidden"))
    for _ in range(closed.count()):
        closed.first.click()
    settle(page)


def close_everything(page):
    page.evaluate(
        """async () => {
            jupyterapp.shell.presentationMode = false
            for (const tab of [...jupyterapp.shell.widgets('main')]) tab.context && tab.dispose()
            await jupyterapp.serviceManager.sessions.shutdownAll()
            jupyterapp.shell.activateById('filebrowser')
        }"""
    )


def run_all(page):
    """Wait until the last cell has a new output: its saved one looks just the same."""
    last = f"{NOTEBOOK}.widgets.findLast(cell => cell.model.type == 'code').model"
    page.evaluate(f"() => {{ window.before = {last}.outputs.get(0) }}")
    choose(page, "Run", "Run All Cells")
    page.wait_for_function(
        f"{last}.outputs.get(0) != window.before && {last}.executionCount != null"
    )
    # By default, JupyterLab adds cells to the page in idle moments. Run All's jump to the last
    # cell waits for that, which on a busy machine is after the cells have run.
    page.wait_for_function(f"{NOTEBOOK}.widgets.every(cell => cell.node.isConnected)")
    settle(page)


def settle(page):
    """Wait until every picture and control is drawn, and nothing has moved for five frames."""
    page.evaluate(
        """async () => {
            const all = selector => [...document.querySelectorAll(selector)]
            const loading = () => all('.jp-Notebook img').some(image => !image.complete)
                || all('.jp-OutputArea-output').some(o => /^Loading widget/.test(o.textContent))
            const places = () => JSON.stringify(all('.jp-Cell').map(c => c.getBoundingClientRect()))
            for (let still = 0, before; still < 5;) {
                await new Promise(requestAnimationFrame)
                const now = places()
                still = now == before && !loading() ? still + 1 : 0
                before = now
            }
        }"""
    )


def cut_off(page):
    """The start of each thing in the notebook that is wider than the room it has."""
    return page.evaluate(
        """() => [...document.querySelectorAll('.jp-Notebook .jp-Cell *')]
            .filter(part => part.checkVisibility() && part.clientWidth > 1)
            .filter(part => !part.closest('mjx-stretchy-h'))  // MathJax trims a brace to length
            .filter(part => !part.closest('mjx-assistive-mml'))  // unseen, for screen readers
            .filter(part => getComputedStyle(part).overflowX != 'visible')
            .filter(part => part.scrollWidth > part.clientWidth + 1)
            .map(part => `${part.scrollWidth} px in ${part.clientWidth}: `
                + (part.innerText || part.querySelector('img')?.alt || part.className).slice(0, 60))
        """
    )


def smallest_texts(page):
    """For each picture in the notebook, the height of its smallest text in pixels on the page."""
    return page.evaluate(
        """() => [...document.querySelectorAll('.jp-Notebook img')]
            .filter(image => image.checkVisibility() && image.naturalHeight > 1)
            .map(image => {
                const copy = document.body.appendChild(document.createElement('div'))
                copy.innerHTML = atob(image.src.split(',')[1])
                const sizes = [...copy.querySelectorAll('text')]
                    .map(text => parseFloat(getComputedStyle(text).fontSize))
                const box = image.getBoundingClientRect()
                const {width, height} = copy.querySelector('svg').viewBox.baseVal
                copy.remove()
                return Math.min(...sizes) * Math.min(box.width / width, box.height / height)
            })"""
    )


def distance_from_the_cut(handle, picture, below, above):
    """The pixels from a slider's handle to the point midway between two labels of a picture."""
    middle = picture.evaluate(
        """(image, labels) => {
            const copy = document.createElement('div')
            copy.innerHTML = atob(image.src.split(',')[1])
            const texts = [...copy.querySelectorAll('text')]
            const [below, above] = labels.map(label =>
                Number(texts.find(text => text.textContent == label).getAttribute('x')))
            const {left, width} = image.getBoundingClientRect()
            return left + width * (below + above) / 2 / copy.firstChild.viewBox.baseVal.width
        }""",
        [below, above],
    )
    box = handle.bounding_box()
    return abs(box["x"] + box["width"] / 2 - middle)


def touch_wheel(page):
    """After Run All, JupyterLab keeps scrolling to the last cell until the user scrolls."""
    page.locator(".jp-Notebook:visible").hover()
    page.mouse.wheel(0, -10)
    settle(page)


def scroll_to(page, part):
    touch_wheel(page)
    part.evaluate("part => part.scrollIntoView()")
    settle(page)


def click(page, part):
    """Click near the left end of `part`, on whatever is uppermost there, as a mouse does."""
    box = part.bounding_box()
    place = box["x"] + 5, box["y"] + box["height"] / 2
    page.mouse.click(*place)
    return place


def present(page):
    """Make JupyterLab's text large, and give the notebook the whole window."""
    choose(page, "View", "Appearance", "Presentation Mode")
    choose(page, "View", "Appearance", "Show Left Sidebar")
    settle(page)
