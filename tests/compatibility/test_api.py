"""Today's API still serves a client that was written for version 1."""

import json
from pathlib import Path

from api.routes.reference import encoded_document
from tests.compatibility.breaking import breaking_changes

FROZEN = Path(__file__).parent / "v1" / "openapi.json"


def test_nothing_breaks_a_client_of_version_1():
    assert breaking_changes(json.loads(FROZEN.read_bytes()), json.loads(encoded_document())) == []
