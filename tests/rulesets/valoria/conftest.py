import pytest

from tests.rulesets.valoria.play import Table


@pytest.fixture
def table():
    return Table()
