import pytest
from playwright.async_api import async_playwright

from tests.support.browser import CHROMIUM, FLAGS, Visits, program


@pytest.fixture(scope="session")
async def browser():
    path = program(*CHROMIUM)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        await chromium.close()


@pytest.fixture(scope="session")
def spare_pages():
    return {}


@pytest.fixture
async def visit(browser, service, spare_pages):
    visits = Visits(browser, service, spare_pages)
    yield visits
    await visits.close()
    assert visits.faults == []
