"""docs/problems.md and the OpenAPI document know every problem that the source can raise."""

import re
from pathlib import Path

from api.http.problems import ROUTING
from api.openapi.problems import PROBLEMS, meanings
from tests.support.openapi import REFRESH, schemas
from tests.support.refusals import ROOT, raised_in, raised_in_source

PAGE = (ROOT / "docs/problems.md").read_text()
# The few codes that are not the literal first argument of a refusal, and the places that pass a code on.
ELSEWHERE = {
    (404, "ambiguous_name"),
    (404, "unknown_name"),
    (422, "unknown_field"),
    (500, "internal_error"),
    *((status, code) for status, (code, _) in ROUTING.items()),
}
PASSED_ON = re.compile(r"\w+\.code")
CHOSEN_IN = ("events/reading.py",)


def raised(keep=lambda one: True):
    return {(one.status, one.code) for one in raised_in_source() if one.code and keep(one)} | ELSEWHERE


def test_the_page_lists_every_code_with_its_status_and_no_other():
    listed = {
        (int(status), code) for status, code in re.findall(r"^\| (\d+) \| `(\w+)` \| .*\w+ \w+", PAGE, re.MULTILINE)
    }

    assert listed == raised(), f"Explain a code of every game in api/openapi/problems.toml. {REFRESH}"


def test_every_code_outside_the_rulesets_has_a_meaning_and_the_page_gives_it():
    explained = {(status, code): why for status, codes in meanings().items() for code, why in codes.items()}

    assert set(explained) == raised(lambda one: not one.ruleset), "Mend api/openapi/problems.toml."
    assert [why for why in explained.values() if why not in PAGE] == [], REFRESH


def test_the_document_lists_every_code_with_its_status_and_no_other():
    fields = {status: schemas()[kind.__name__]["properties"]["code"] for status, kind in PROBLEMS.items()}

    assert {(status, code) for status, field in fields.items() for code in field["examples"]} == raised(), REFRESH


def test_no_code_is_made_up_where_these_tests_cannot_see_it():
    unseen = [one for one in raised_in_source() if one.code is None and not PASSED_ON.fullmatch(one.source)]

    assert [one.place for one in unseen if not one.place.startswith(CHOSEN_IN)] == []


def test_whatever_a_refusal_adds_is_a_field_of_its_problem():
    extras = [(one, extra) for one in raised_in_source() for extra in one.extras]

    assert [(one.place, extra) for one, extra in extras if extra not in PROBLEMS[one.status].__struct_fields__] == []


def test_reading_the_source_finds_a_refusal():
    source = 'raise Forbidden("asleep" if late else "away", f"{name} cannot.", until=3)'

    found = [one[:5] for one in raised_in(source, Path("service/rules/valoria/rest.py"))]

    assert found == [(code, 403, "valoria", "… cannot.", ("until",)) for code in ("asleep", "away")]
