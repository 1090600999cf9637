"""What is served, checked without a browser."""

import re

import pytest

from api.routes.console import FOLDER
from tests.support.service import problem


def test_the_page_allows_nothing_inline_and_nothing_from_elsewhere(service):
    page = service.http.get("/?utm_source=chat")

    policy = dict(rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; "))
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert policy.pop("require-trusted-types-for") == "'script'"
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


def test_the_page_reaches_every_file_and_every_file_that_it_names_is_served(service):
    page = service.http.get("/")
    waiting, reached = [page.url.join(name) for name in re.findall(r'"(console/[^"]+)"', page.text)], set()
    while waiting:
        if (url := waiting.pop()).path not in reached:
            reached.add(url.path)
            answer = service.http.get(url)
            assert answer.status_code == 200, url
            waiting += [url.join(name) for name in re.findall(r'from "([^"]+)";', answer.text)]

    assert reached == {f"/console/{path.relative_to(FOLDER).as_posix()}" for path in FOLDER.glob("*/*")}


@pytest.mark.parametrize("path", ["base/missing.js", "%2e%2e/app.py", "base/..%2f..%2fapp.py"])
def test_nothing_but_its_own_files_is_served(service, path):
    assert problem(service.http.get(f"/console/{path}"), 404) == "not_found"
