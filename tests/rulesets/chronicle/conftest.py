import pytest

from tests.rulesets.chronicle.play import Table


@pytest.fixture
def table():
    return Table()
