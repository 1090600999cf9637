import pytest

from tests.rulesets.valoria.play import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture(params=[1, 2], ids="version {}".format)
def version(request):
    return request.param
