import pytest

from tests.support.exports import short_game


@pytest.fixture(scope="module")
def played():
    return short_game()
