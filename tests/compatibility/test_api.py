"""Today's API still serves a client that was written for version 1.

To freeze the document anew, which forgives whatever has broken since:  python -m tests.compatibility.test_api
"""

import json
from pathlib import Path

from api.routes.reference import encoded_document
from tests.compatibility.breaking import breaking_changes

FROZEN = Path(__file__).parent / "v1" / "openapi.json"


def test_nothing_breaks_a_client_of_version_1():
    assert breaking_changes(json.loads(FROZEN.read_bytes()), json.loads(encoded_document())) == []


def freeze():
    """One schema or path on a line: small, and a diff still shows what changed."""

    def written(value, depth):
        if not isinstance(value, dict) or depth == 0:
            return json.dumps(value, separators=(",", ":"))
        members = (f"{json.dumps(key)}:{written(one, depth - 1)}" for key, one in value.items())
        return "{\n" + ",\n".join(members) + "\n}"

    document = json.loads(encoded_document())
    for schema in document["components"]["schemas"].values():
        schema.pop("examples", None)
    FROZEN.write_text(written(document, 3) + "\n")


if __name__ == "__main__":
    freeze()
