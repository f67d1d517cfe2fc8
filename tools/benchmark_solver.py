"""Measure the solver's page in built sites: `python -m tools.benchmark_solver [FOLDER ...]`.

Each run is a new profile, served from this machine, so the times leave out the network.
"""

import gzip
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, Page

from tests.website.browsers import BROWSERS
from tests.website.solving import open_solver, paste, solver
from tests.website.visiting import SITE, served
from tools.benchmark import MISSED, noisy_table, within

RUNS = 5
# The page keeps the time, so that the steps which Playwright takes to paste are not counted.
NOTE_THE_PASTE = "addEventListener('paste', () => window.pasted = performance.now(), true)"
TIME_IF_SOLVED = """() => document.querySelector('#c45-solution[aria-busy=false]')
    ?.textContent.includes('The final tree') && performance.now() - pasted"""


def table_text(seed: int) -> str:
    """20 rows, with two numeric columns, two categorical, and four gaps."""
    table = noisy_table(20, seed).iloc[:, [0, 1, 10, 11, 15]]
    gaps = np.eye(20, 5, -4, bool) & (table.columns != "y")
    return table.mask(gaps).to_csv(index=False)


def seconds_to_solve(page: Page, text: str) -> float:
    """From pasting the table until all of its solution is on the page."""
    page.evaluate(NOTE_THE_PASTE)
    paste(page, text)
    page.locator("#c45-views [value=solution]").click()
    solved = page.wait_for_function(TIME_IF_SOLVED)  # at each frame; a locator would pause
    return float(solved.json_value()) / 1000


def gzipped_megabytes(addresses: list[str], site: Path, home: str) -> float:
    files = {site / urlsplit(address.removeprefix(home)).path for address in addresses}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file()) / 1e6


def visit(browser: Browser, home: str) -> list[float]:
    """The times of a first solution, and of three later ones."""
    with browser.new_context() as context:
        page = open_solver(context.new_page(), solver(home))
        return [seconds_to_solve(page, table_text(seed)) for seed in range(4)]


def measure(name: str, browser: Browser, homes: dict[Path, str]) -> None:
    """The sites take turns, so a busy machine slows all alike."""
    firsts: dict[Path, list[float]] = {site: [] for site in homes}
    laters: dict[Path, list[float]] = {site: [] for site in homes}
    for _run in range(RUNS):
        for site, home in homes.items():
            times = visit(browser, home)
            firsts[site] += times[:1]
            laters[site] += times[1:]
    for site in homes:
        first = statistics.median(firsts[site])
        later = statistics.median(laters[site])
        print(f"{site}, {name}: the first solution {first:.2f} s {within(first, 10)}")
        print(f"{site}, {name}: a later one of 20 rows {later:.2f} s {within(later, 2)}")


def download(browser: Browser, site: Path, home: str) -> None:
    addresses: list[str] = []
    with browser.new_context() as context:
        context.on("request", lambda request: addresses.append(request.url))
        seconds_to_solve(open_solver(context.new_page(), solver(home)), table_text(0))
    size = gzipped_megabytes([each for each in addresses if each.startswith(home)], site, home)
    print(f"{site}: the first use downloads {size:.1f} MB gzipped {within(size, 15)}")


def main(sites: list[Path]) -> None:
    with ExitStack() as stack:
        homes = {}
        for site in sites:
            scratch = stack.enter_context(tempfile.TemporaryDirectory())
            homes[site] = stack.enter_context(served(site.resolve(), Path(scratch)))
        with BROWSERS["chromium"]() as browser:
            for site, home in homes.items():
                download(browser, site, home)
        for name, launch in BROWSERS.items():
            with launch() as browser:
                measure(name, browser, homes)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or [SITE])
    sys.exit(f"Limits missed: {len(MISSED)}." if MISSED else 0)
