"""A program that was written for any release still works: its routes, Python names, flags and settings are there."""

import json
from importlib import import_module

import pytest

from api.routes.reference import encoded_document
from tests.compatibility.breaking import breaking_changes
from tests.compatibility.names import broken_names, public_names
from tests.support.frozen import FROZEN, RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_breaks_its_clients(release):
    document = json.loads((FROZEN / release / "openapi.json").read_bytes())

    assert breaking_changes(document, json.loads(encoded_document())) == []


def test_every_public_name_takes_the_arguments_that_it_took():
    assert list(broken_names(json.loads((FROZEN / "v1.1" / "names.json").read_bytes()), public_names())) == []


def test_what_the_rulesets_of_the_first_release_imported_is_still_there():
    imported = json.loads((FROZEN / "imports-of-1.0.json").read_bytes())

    missing = {
        path: [name for name in names if not hasattr(import_module(path), name)] for path, names in imported.items()
    }

    assert {path: names for path, names in missing.items() if names} == {}


@pytest.mark.parametrize(
    ("arguments", "breaks"),
    [
        (["table", "name=", "most=", "*", "strict=", "quiet="], False),
        (["table=", "name=", "strict="], False),
        (["name=", "table", "*", "strict="], True),
        (["table", "name", "*", "strict="], True),
        (["table", "*", "name=", "strict="], True),
        (["table", "name="], True),
        (["table", "name=", "*", "strict=", "quiet"], True),
        (None, True),
    ],
)
def test_only_a_change_that_an_old_call_would_meet_is_a_break(arguments, breaks):
    old, new = {"find": ["table", "name=", "*", "strict="]}, {"find": arguments} if arguments else {}

    assert bool(list(broken_names(old, new))) == breaks
