"""Open requests for rulings, as prompts. They have no default, and hold nobody up."""

import re
from collections.abc import Iterator
from typing import assert_never, get_args

from msgspec import NODEFAULT, Struct
from msgspec.structs import FieldInfo, fields, replace

from events.messages import Command, type_of
from events.requests import DeclineRequest, RulingRequested
from events.rulings import Amend, Insert, Redo, Rewind, Ruling, Undo
from events.words import ActNumber
from projections.labels import fitted
from projections.lines import Names, name_of
from projections.prose import acts_in_words, because, listed, spaced
from projections.table import Table
from projections.views import Option, Prompt, View, Viewer, character_name

# These decide the dice, and mean nothing to a reader.
UNSAID = ("nonce", "entropy", "seed")
SEVERAL_WORD_ID = re.compile(r"[a-z0-9]+(_[a-z0-9]+)+")


def request_prompts(table: Table, view: View, viewer: Viewer, names: Names) -> Iterator[Prompt]:
    for number, request in table.requests.items():
        if viewer.sees_secrets_of(request.member):
            assert isinstance(request.ruling, Ruling)
            name = name_of(request.member, names)
            which = f"{name}'s request (act {number})"
            options = (
                Option("approve", fitted(f"Approve {which}"), replace(request.ruling, request=number)),
                Option("decline", fitted(f"Decline {which}"), DeclineRequest(number)),
            )
            yield Prompt(
                id=f"{number}.ruling",
                kind="ruling",
                character=None,
                members=table.gms,
                text=request_in_words(view, request, name, by_gm=request.member in table.gms),
                options=options if viewer.is_gm else (),
            )


def request_in_words(view: View, request: RulingRequested, name: str, *, by_gm: bool) -> str:
    if not isinstance(request.ruling, Ruling):
        return f"{name} {'proposes' if by_gm else 'asks the GM for'} a ruling."
    asks = "proposes" if by_gm else "asks the GM"
    return because(f"{name} {asks} to {_deed(view, request.ruling)}", request.reason or request.ruling.reason)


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
    """As it was asked: "take damage (character: Mira; amount: 3)". To work out more would tell the asker something."""
    assert command is not None
    deed, details = type_of(command).rpartition(".")[2].replace("_", " "), _fields_in_words(view, command)
    return f'"{deed} ({details})"' if details else f'"{deed}"'


def _fields_in_words(view: View, value: Struct | dict[str, object]) -> str:
    if isinstance(value, Struct):
        given = (
            field
            for field in fields(value)
            if field.default is NODEFAULT or getattr(value, field.name) != field.default
        )
        value = {field.name: _value_of(value, field) for field in given if field.name not in UNSAID}
    # Who does it comes first, and the dice last.
    in_order = sorted(value, key=lambda name: (name != "character", name.endswith("dice")))
    return "; ".join(f"{name.replace('_', ' ')}: {_value_in_words(view, value[name])}" for name in in_order)


def _value_of(struct: Struct, field: FieldInfo) -> object:
    """A bare number after "roll" would read as what was rolled."""
    value = getattr(struct, field.name)
    # A session's number has an act's bounds, and is no act.
    return f"act {value}" if isinstance(value, int) and field.name != "session" and _names_act(field.type) else value


def _names_act(annotation: object) -> bool:
    return annotation is get_args(ActNumber)[1] or any(map(_names_act, get_args(annotation)))


def _value_in_words(view: View, value: object) -> str:
    if isinstance(value, Struct | dict):
        return f"({_fields_in_words(view, value)})"
    if isinstance(value, tuple | list):
        if value and all(isinstance(one, int) for one in value):
            return spaced(value)
        return listed(_value_in_words(view, one) for one in value)
    if isinstance(value, bool) or value is None:
        return "yes" if value else "no"
    words = character_name(view, str(value))
    return words.replace("_", " ") if words == value and SEVERAL_WORD_ID.fullmatch(words) else words
