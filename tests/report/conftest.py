import shutil

import pytest
from playwright.sync_api import sync_playwright

from grader.files import write_whole


@pytest.fixture(scope="package")
def tab():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser.new_page()
        browser.close()


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a page, or the first of a dict of pages. No page may log an error or go online."""
    troubles = []
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "console": lambda message: troubles.append(message.text),
        "request": lambda sent: (
            sent.url.startswith(("file:", "data:")) or troubles.append(sent.url)
        ),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1100, "height": 800})
    tab.emulate_media(media="screen", color_scheme="light")

    def visit(pages):
        pages = {"page.html": pages} if isinstance(pages, str) else pages
        for path, html in pages.items():
            write_whole(tmp_path / path, html.encode())
        tab.goto((tmp_path / next(iter(pages))).as_uri())
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert troubles == []
