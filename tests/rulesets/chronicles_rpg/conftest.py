"""Fixtures for tests that read like play."""

import re

import pytest

from events.dice import die
from tests.rulesets.chronicles_rpg.play import PlayTable


@pytest.fixture
def table_with(monkeypatch):
    loaded = {}

    def loaded_die(seed, number, nonce, label, index, sides=6):
        purposes = [part for part in re.split(r"[.#]", label) if loaded.get(part)]
        return loaded[purposes[-1]].pop(0) if purposes else die(seed, number, nonce, label, index, sides)

    monkeypatch.setattr("events.dice.die", loaded_die)
    return lambda **settings: PlayTable(loaded, **settings)


@pytest.fixture
def table(table_with):
    return table_with()


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def version(request):
    return request.param


@pytest.fixture
def either(table_with, version):
    """A table under each version of the rules."""
    return table_with(rules_version=version)
