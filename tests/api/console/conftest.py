import pytest

from tests.support.browser import Visits


@pytest.fixture(scope="session")
def spare_pages():
    return {}


@pytest.fixture
async def visit(browser, service, spare_pages):
    visits = Visits(browser, service, spare_pages)
    yield visits
    await visits.close()
    assert visits.faults == []
