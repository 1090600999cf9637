"""Expecting a refusal, and holding a ruleset to what it may refuse, and when."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files

from events.refusals import Refusal
from service.rules.ruleset import AnyRuleset


class Caught:
    value: Refusal


@contextmanager
def refused(code: str | None = None, status: int | None = None) -> Iterator[Caught]:
    """`with refused("out_of_luck") as caught:` fails unless its block is refused so. `caught.value` is the refusal."""
    caught = Caught()
    try:
        yield caught
    except Refusal as refusal:
        caught.value = refusal
    else:
        raise AssertionError(f"This was accepted. Expected: {code or status or 'a refusal'}.")
    assert code in (None, caught.value.code), f"{caught.value.code}: {caught.value.detail}"
    assert status in (None, caught.value.status), f"{caught.value.status}: {caught.value.detail}"


@contextmanager
def fair_refusals_only(ruleset: AnyRuleset) -> Iterator[None]:
    """Fail the test at a refusal that follows a die, or whose code clients cannot learn from the OpenAPI document."""
    try:
        yield
    except Refusal as refusal:
        status, code = refusal.status, refusal.code
        if refusal.too_late:
            raise AssertionError(
                f"`decide` refused with `{code}` after rolling a die or disclosing a secret, which gives the player a"
                " free look. Refuse before that, or yield an event for the bad outcome."
            ) from refusal
        if code not in ruleset.refusals.get(status, {}) and code not in _of_every_game().get(str(status), {}):
            advice = f'Add it to the `refusals` of {ruleset.name}: {{{status}: {{"{code}": "What it means."}}}}'
            raise AssertionError(f"The code `{code}` is not declared. {advice}") from refusal
        raise


@cache
def _of_every_game() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("api.openapi") / "problems.toml").read_text(encoding="utf-8"))
