import os
import warnings

import pytest
from playwright.async_api import async_playwright

from tests.support.browser import FLAGS, Visits, find_browser

NO_BROWSER = "THE CONSOLE'S BROWSER TESTS DID NOT RUN: install Chromium or Chrome, or set CHROMIUM to its path."


@pytest.fixture(scope="session")
async def browser():
    path = find_browser()
    if path is None:
        if os.environ.get("CI"):
            pytest.fail(NO_BROWSER)
        # A skip is one quiet letter; a warning is spelt out at the end of the run.
        warnings.warn(NO_BROWSER, stacklevel=1)
        pytest.skip(NO_BROWSER)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        await chromium.close()


@pytest.fixture
async def visit(browser, service):
    visits = Visits(browser, service)
    yield visits
    await visits.close()
    assert visits.faults == []
