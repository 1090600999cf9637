import pytest

from tests.rulesets.chronicle.play import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def either(request):
    """A table under each version of the rules."""
    return Table(rules_version=request.param)
