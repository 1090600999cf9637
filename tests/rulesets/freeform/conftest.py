import pytest

from tests.rulesets.freeform.play import Table


@pytest.fixture
def table():
    return Table()
