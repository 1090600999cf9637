"""Open requests for rulings, as prompts. They have no default, and hold nobody up."""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from events.requests import DeclineRequest, RulingRequested
from events.rulings import Amend, Insert, Redo, Rewind, Ruling, Undo
from projections.lines import Names, name_of
from projections.prose import acts_in_words, because
from projections.table import Table
from projections.views import Option, Prompt, Viewer


def request_prompts(table: Table, viewer: Viewer, names: Names) -> Iterator[Prompt]:
    for number, request in table.requests.items():
        if viewer.sees_secrets_of(request.member):
            assert isinstance(request.ruling, Ruling)
            options = (
                Option("approve", "Approve", replace(request.ruling, request=number)),
                Option("decline", "Decline", DeclineRequest(number)),
            )
            yield Prompt(
                id=f"{number}.ruling",
                kind="ruling",
                character=None,
                members=table.gms,
                text=request_in_words(request, name_of(request.member, names)),
                options=options if viewer.is_gm else (),
            )


def request_in_words(request: RulingRequested, name: str) -> str:
    if not isinstance(request.ruling, Ruling):
        return f"{name} asks the GM for a ruling."
    return because(f"{name} asks the GM to {_deed(request.ruling)}", request.reason or request.ruling.reason)


def _deed(ruling: Ruling) -> str:
    match ruling:
        case Undo():
            return f"undo {acts_in_words(ruling.acts)}"
        case Amend():
            return f"amend act {ruling.act}"
        case Rewind():
            return f"rewind to act {ruling.to}"
        case Redo():
            return f"take back the ruling in act {ruling.ruling}"
        case Insert():
            return f"insert something before act {ruling.before}"
        case _:
            assert_never(ruling)
