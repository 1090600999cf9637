import pytest

from tests.service.rules.chronicle.play import Table


@pytest.fixture
def table():
    return Table()
