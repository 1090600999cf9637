"""Expecting a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from events.refusals import Refusal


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
