"""docs/problems.md and the OpenAPI document list the codes that are declared, and tests are held to those."""

import httpx
import pytest

from api.http.problems import MEDIA_TYPE
from api.openapi.problems import PROBLEMS
from tests.api.openapi.refresh import problem_tables
from tests.support.openapi import REFRESH, schemas
from tests.support.refusals import ROOT, declared, require_declared


def test_the_page_gives_every_code_with_its_status_and_meaning_and_no_other():
    _, heading, tables = (ROOT / "docs/problems.md").read_text().partition("## Codes of")

    assert heading + tables == problem_tables(), REFRESH


def test_the_document_lists_every_code_with_its_status_and_no_other():
    fields = {status: schemas()[kind.__name__]["properties"]["code"] for status, kind in PROBLEMS.items()}

    assert {(status, code) for status, field in fields.items() for code in field["examples"]} == declared()


def test_no_code_is_declared_that_the_source_never_mentions():
    paths = [path for top in ("api", "events", "projections", "service") for path in (ROOT / top).rglob("*.py")]
    source = "".join(path.read_text() for path in paths)

    assert [code for _, code in declared() if f'"{code}"' not in source] == []


@pytest.mark.parametrize(
    ("status", "body", "complaint"),
    [
        (409, {"code": "made_up"}, "made_up"),
        (403, {"code": "prompt_open"}, "prompt_open"),
        (409, {"code": "prompt_open", "until": 3}, "until"),
    ],
)
def test_a_problem_that_the_document_does_not_describe_fails_a_test(status, body, complaint):
    with pytest.raises(AssertionError, match=complaint):
        require_declared(httpx.Response(status, json=body, headers={"content-type": MEDIA_TYPE}))
