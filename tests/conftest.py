"""Servers that the tests of one worker share. A test that stops or breaks a server starts its own."""

import pytest

from tests.support.servers import Postgres, Redis
from tests.support.service import Service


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


@pytest.fixture
def game(service):
    """A Chronicle game with the members gm, ana and ben, that allows entered dice."""
    return service.new_game()
