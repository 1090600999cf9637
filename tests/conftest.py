"""Servers that the tests of one worker share. A test that stops or breaks a server starts its own."""

import gc

import pytest

from tests.support.scheduling import Scheduling, place_of
from tests.support.servers import Postgres, Redis
from tests.support.service import Service

# With Python's own thresholds, a tenth of a worker's time goes on looking for garbage.
gc.set_threshold(100_000, 20, 100)


def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        items.sort(key=place_of)
    gc.freeze()


def pytest_xdist_make_scheduler(config, log):
    return Scheduling(config, log)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def service(postgres, redis):
    with Service(postgres.create_database(), redis_url=redis.url) as node:
        yield node


@pytest.fixture(scope="session")
def second_node(service, redis):
    with Service(service.database_url, redis_url=redis.url) as node:
        yield node


@pytest.fixture(scope="session")
async def browser():
    # Imported here, so that a run with no browser in it starts sooner.
    from tests.support.browser import chromium

    async with chromium() as launched:
        yield launched


@pytest.fixture
async def page(browser):
    async with await browser.new_page() as opened:
        yield opened


@pytest.fixture
def game(service):
    """A Chronicle game with the members gm, ana and ben, that allows entered dice."""
    return service.new_game()
