"""Requests that schemathesis makes up from the document, well formed and not, get no 500 and only described answers."""

import os
from functools import cache

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from api.http.responses import EVENT_STREAM, NDJSON
from api.routes import all_operations
from tests.support.applications import new_key
from tests.support.openapi import document

# For a longer hunt:  FUZZ_CASES=300 FUZZ_SEED=2 pytest tests/api/openapi/test_fuzzing.py
CASES, SEED = int(os.environ.get("FUZZ_CASES", "3")), int(os.environ.get("FUZZ_SEED", "1"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# A stream never ends. Its messages are checked in test_truth.py.
ENDING = [one for one in all_operations() if one.documented and EVENT_STREAM not in (one.produces or {})]


@cache
def api():
    schemathesis.serializer.alias(NDJSON, "application/octet-stream")
    return schemathesis.openapi.from_dict(document())


@pytest.fixture(scope="module")
def key(service):
    return new_key(service)


@pytest.mark.parametrize("operation", ENDING, ids=lambda operation: operation.handler.__name__)
def test_no_request_gets_a_500_or_an_answer_outside_the_document(service, key, operation):
    game = service.new_game(key=key)
    game.hero()
    real = {"game": game.id, "member": "ben", "character": "mira", "number": 2, "ruleset": "valoria"}
    secret = key if operation.key_only else game.tokens["gm"]
    described = api()[operation.path][operation.method]
    cases = described.as_strategy(GenerationMode.POSITIVE) | described.as_strategy(GenerationMode.NEGATIVE)
    sent = []

    @seed(SEED)
    @settings(
        max_examples=CASES * (8 if operation.body else 1),
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def send(case):
        # Made-up ids and headers would stop nearly every request at the door, so most get real ones.
        if len(sent) % 4 < 3:
            case.path_parameters = {name: real.get(name, made) for name, made in case.path_parameters.items()}
            case.headers = {}
        # The server would look up a made-up host and send to it. This address it refuses unseen.
        if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
            case.body["url"] = "http://127.0.0.1/"
        sent.append(case.call_and_validate(service.url, headers={"Authorization": f"Bearer {secret}"}, checks=CHECKS))

    send()

    assert any(answer.status_code not in (401, 403) for answer in sent)
