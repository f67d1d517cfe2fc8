"""The command that serves the site, on a system that takes a script for plain text."""

import mimetypes
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.website.solving import SHOP, link_to, open_solver, says, solver
from tests.website.visiting import ROOT, SITE, served, visitor

# With -S, Python has nothing but its own library.
PYTHON = [sys.executable, "-S"]
AS_ON_WINDOWS = """
import mimetypes, runpy
mimetypes.add_type("text/plain", ".js")
runpy.run_module("docs.website", run_name="__main__")
"""
fetch = build_opener(ProxyHandler({})).open


@contextmanager
def running(*command, cwd=ROOT):
    """Yields the address that the command prints."""
    with subprocess.Popen([*command, "--port=0"], cwd=cwd, stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://localhost:\d+/", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


def refusal(*arguments):
    command = [*PYTHON, "-m", "docs.website", "serve", *arguments]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False
    )
    assert done.returncode == 1
    return done.stderr


@pytest.fixture
def small_site(tmp_path):
    (tmp_path / "index.html").write_text("the first page")
    (tmp_path / "worker.js").write_text("// a script")
    return tmp_path


def test_the_solver_works_although_the_system_takes_a_script_for_text(browser):
    with running(*PYTHON, "-c", AS_ON_WINDOWS, "serve") as home, visitor(browser, home) as page:
        open_solver(page, solver(home) + link_to(SHOP))
        says(page.locator("#c45-node"), "6 rows")


def test_the_page_names_the_command_when_a_server_sends_the_wrong_type(
    browser, tmp_path, monkeypatch
):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    with served(SITE, tmp_path) as home, visitor(browser, home) as page:
        open_solver(page, solver(home) + link_to(SHOP))
        says(page.locator("#c45-complaint"), "the wrong type")
        says(page.locator("#c45-complaint"), "python3 -m docs.website serve")


def test_a_script_that_the_browser_has_kept_is_sent_again_with_its_type(small_site):
    with running(*PYTHON, "-c", AS_ON_WINDOWS, "serve", small_site) as home:
        kept = {"If-Modified-Since": "Fri, 01 Jan 2100 00:00:00 GMT"}
        with fetch(Request(home + "worker.js", headers=kept)) as sent:
            assert sent.headers["Content-Type"] == "text/javascript"


def test_a_sites_own_copy_serves_it_from_anywhere(small_site):
    shutil.copy(SITE / "serve.py", small_site)
    with running(*PYTHON, small_site / "serve.py") as home, fetch(home) as sent:
        assert sent.read() == b"the first page"


def test_a_folder_with_no_site_and_a_port_in_use_are_named(small_site):
    assert "Build it first" in refusal(small_site / "nothing")
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "--port" in refusal(small_site, f"--port={other.getsockname()[1]}")
