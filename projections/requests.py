"""Open requests for rulings, as prompts. They have no default, and hold nobody up."""

from collections.abc import Iterator
from typing import assert_never

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from events.messages import Command, type_of
from events.requests import DeclineRequest, RulingRequested
from events.rulings import Amend, Insert, Redo, Rewind, Ruling, Undo
from projections.lines import Names, name_of
from projections.prose import acts_in_words, because
from projections.table import Table
from projections.views import Option, Prompt, View, Viewer, character_name

# These decide the dice, and mean nothing to a reader.
UNSAID = ("nonce", "entropy", "seed")


def request_prompts(table: Table, view: View, viewer: Viewer, names: Names) -> Iterator[Prompt]:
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
                text=request_in_words(view, request, name_of(request.member, names)),
                options=options if viewer.is_gm else (),
            )


def request_in_words(view: View, request: RulingRequested, name: str) -> str:
    if not isinstance(request.ruling, Ruling):
        return f"{name} asks the GM for a ruling."
    return because(f"{name} asks the GM to {_deed(view, request.ruling)}", request.reason or request.ruling.reason)


def _deed(view: View, ruling: Ruling) -> str:
    match ruling:
        case Undo():
            return f"undo {acts_in_words(ruling.acts)}"
        case Amend():
            return f"amend act {ruling.act} to {_command_in_words(view, ruling.command)}"
        case Rewind():
            return f"rewind to act {ruling.to}"
        case Redo():
            return f"take back the ruling in act {ruling.ruling}"
        case Insert():
            return f"insert {_command_in_words(view, ruling.command)} before act {ruling.before}"
        case _:
            assert_never(ruling)


def _command_in_words(view: View, command: Command | None) -> str:
    """As it was asked: "take damage (character: Mira, amount: 3)". To work out more would tell the asker something."""
    assert command is not None
    deed, details = type_of(command).rpartition(".")[2].replace("_", " "), _value_in_words(view, command)
    return f'"{deed} ({details})"' if details else f'"{deed}"'


def _value_in_words(view: View, value: object) -> str:
    if isinstance(value, Struct):
        given = (
            field
            for field in fields(value)
            if field.default is NODEFAULT or getattr(value, field.name) != field.default
        )
        value = {field.name: getattr(value, field.name) for field in given if field.name not in UNSAID}
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')}: {_value_in_words(view, one)}" for name, one in value.items())
    if isinstance(value, tuple | list):
        return ", ".join(_value_in_words(view, one) for one in value)
    return ("yes" if value else "no") if isinstance(value, bool) or value is None else character_name(view, str(value))
