"""Chromium and Firefox, each the one on PATH, on one server whose rule file the tests replace."""

import os
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright
from web_rules import CLINIC, serving

QUIET = [f"--disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")]
ADDRESS = r"(?:[0-9a-f]{16}/)?(?:[a-z-]*|[0-9]+)(?:\?search=[0-9a-f]+|\?rule=r[0-9a-f]+(?:#r[0-9a-f]+)?)?"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright, request):
    """Chromium, unless the test is parametrized with another."""
    name = getattr(request, "param", "chromium")
    if name == "firefox":  # as Mozilla builds it, driven through WebDriver BiDi
        path, options = shutil.which("firefox-esr") or shutil.which("firefox"), {"channel": "moz-firefox"}
    else:
        path, options = shutil.which("chromium") or playwright.chromium.executable_path, {"args": QUIET}
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    if not (path and Path(path).exists()):
        stop(f"Install {name} for the browser tests.")
    browser = getattr(playwright, name).launch(executable_path=path, **options)
    with closing(browser):
        try:
            browser.new_context().close()
        except Error as error:  # Playwright 1.65 and 1.66 send a command that Firefox ESR 153 lacks
            stop(f"This Playwright cannot drive this {name}: {error.message}")
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    path = tmp_path_factory.mktemp("site") / "clinic.yaml"
    path.write_text(CLINIC, encoding="utf-8")
    with serving(path) as (address, _):
        yield path, address


@pytest.fixture
def edit(site):
    return lambda rules: site[0].write_text(rules, encoding="utf-8")


@pytest.fixture
def visit(browser, site, edit):
    """Opens the site on given rules, as a new browser. No address may hold more than random keys."""
    address, requests, errors, contexts = site[1], [], [], []

    def visit(rules, width=1200, **options):
        edit(rules)
        contexts.append(browser.new_context(viewport={"width": width, "height": 720}, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert [url for url in requests if not re.fullmatch(f"{re.escape(address)}{ADDRESS}|data:.*", url)] == []
    assert errors == []
