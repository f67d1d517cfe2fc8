from functools import cache

import pytest
from playwright.sync_api import expect

from c45teach import _i18n
from docs.website.wordings import IN_EXERCISES, IN_THE_BROWSER
from tests.lab import SCREEN
from tests.website.browsers import BROWSERS
from tests.website.lecturing import OPTIONS, TABLES, built
from tests.website.visiting import SITE, served, visitor

# As long as Playwright waits for an action. A deck takes seconds to lay out on a busy machine.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, unless the test is marked with `each_browser`."""
    launch = BROWSERS[getattr(request, "param", "chromium")]
    with launch() as browser:
        yield browser


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with served(SITE, tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def wordings(monkeypatch):
    """The installed package speaks as the site does."""
    monkeypatch.setattr(_i18n, "WORDINGS", IN_THE_BROWSER | IN_EXERCISES)


@pytest.fixture
def page(browser, home):
    with visitor(browser, home, viewport=SCREEN) as page:
        yield page


@pytest.fixture(scope="session")
def lecture_on(tmp_path_factory):
    """Gives the folder of a lecture on one of the four tables. It is not to be changed."""

    @cache
    def folder(name, rules="textbook"):
        new = tmp_path_factory.mktemp("lecture") / "my 课程"
        return built(new, TABLES / f"{name}.csv", "--rules", rules, *OPTIONS[name])

    return folder
