import pytest

from tests.service.rules.valoria.play import Table


@pytest.fixture
def table():
    return Table()
