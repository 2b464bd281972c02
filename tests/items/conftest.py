import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import reportgen


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("items.html was not tested: install Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A test fails if the page raises an error, or breaks its own security policy."""
    context = browser.new_context(offline=True)
    context.set_default_timeout(20_000)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield page
    context.close()
    assert not errors


@pytest.fixture
def opened(page):
    """Builds items.html and opens it from the disk."""

    def build(source, view="", **options):
        result = reportgen.build(source, **{"out": "out", "formats": "items"} | options)
        page.goto("about:blank")
        page.goto(f"{Path('out/items.html').resolve().as_uri()}#{view}")
        page.wait_for_selector("#list > *")
        return result

    return build
