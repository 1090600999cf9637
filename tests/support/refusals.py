"""Every problem that a test meets must be one that the OpenAPI document tells clients about."""

from functools import cache
from pathlib import Path

from api.http.problems import MEDIA_TYPE
from api.openapi.problems import PROBLEMS, meanings
from service.rules.registry import all_rulesets

ROOT = Path(__file__).parents[2]


@cache
def declared():
    tables = [meanings(), *(ruleset.refusals for ruleset in all_rulesets())]
    return {(status, code) for table in tables for status, codes in table.items() for code in codes}


def require_declared(answer):
    """A response hook for httpx."""
    if answer.headers.get("content-type") == MEDIA_TYPE and answer.read():
        status, body = answer.status_code, answer.json()
        advice = "Declare it in api/openapi/problems.toml, or in its ruleset's refusals.toml."
        assert (status, body["code"]) in declared(), f"{status} `{body['code']}`. {advice}"
        unknown = set(body) - set(PROBLEMS[status].__struct_fields__)
        assert not unknown, f"Add {unknown} to {PROBLEMS[status].__name__}."
