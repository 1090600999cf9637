"""A refusal speaks of the field in plain words, and suggests only what is near."""

import re
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random
from typing import Annotated, Literal
from uuid import UUID

import pytest
from msgspec import Meta, defstruct

from events.messages import Record, type_of
from events.reading import nearest, parse, shape
from events.refusals import Refusal
from events.words import Amount, Id, Name, Visibility
from service.rules.registry import RULESET_IDS, ruleset_named
from service.rules.testing import OfflineGame, as_json, bot_game, refused

JARGON = re.compile(
    r"Expected|Invalid|Object |regex|`(int|str|float|bool|array|object|null)\b|[<>]=|\$|\[\.\.\.\]|form that"
)
MISFITS = [
    None,
    True,
    -1,
    0,
    10**12,
    10**30,
    1.5,
    "",
    " ",
    "No Such",
    "x" * 10_001,
    [],
    [None],
    [1] * 300,
    {},
    {"A b": []},
]
COMMANDS = [type_of(kind) for kind in ruleset_named("chronicle").codec.playable]


class Wolf(Record, frozen=True):
    hp: Amount


def detail_of(kind, value):
    with refused("invalid_field", 422) as caught:
        shape({"x": value}, defstruct("Body", [("x", kind)]))
    return caught.value.detail


@pytest.mark.parametrize(
    ("kind", "value", "detail"),
    [
        (Amount, -1, "`x` must be at least 0."),
        (Amount, 10**30, "`x` must be at most 10,000."),
        (Amount | None, "3", "`x` must be a whole number."),
        (Amount, None, "`x` must be a whole number, not null."),
        (int | str | list[int], 1.5, "`x` must be a whole number or text or a list."),
        (bool, 1, "`x` must be true or false."),
        (None, 1, "`x` must be null."),
        (Annotated[float, Meta(gt=0)], 0, "`x` must be more than 0."),
        (Annotated[float, Meta(lt=0.5)], 1, "`x` must be less than 0.5."),
        (Annotated[int, Meta(multiple_of=5)], 7, "`x` must be a multiple of 5."),
        (Name, "", "`x` cannot be empty."),
        (Name, " ", "`x` cannot be blank."),
        (Name, "x" * 201, "`x` must have at most 200 characters."),
        (Annotated[str, Meta(pattern="^a+$")], "b", "`x` is not written in a form that it can take."),
        (Annotated[list[int], Meta(max_length=1)], [1, 2], "`x` must have at most 1 item."),
        (Annotated[dict[str, int], Meta(min_length=2)], {}, "`x` must have at least 2 entries."),
        (tuple[int, int], [1], "`x` must have exactly 2 items."),
        (Literal[4, 6], 5, "`x` cannot be 5. Known: 4, 6."),
        (Visibility, 5, "`x` must be text. Known: public, private, blind."),
        (Visibility, "", "`x` cannot be ''. Known: public, private, blind."),
        (dict[Visibility, int], {"blnd": 1}, "A key of `x` cannot be 'blnd'. Did you mean `blind`?"),
        (dict[int, int], {"a": 1}, "A key of `x` must be a whole number."),
        (datetime, "noon", "`x` must be a time, such as 2026-03-01T19:00:00Z."),
        (Annotated[datetime, Meta(tz=True)], "2026-03-01T19:00:00", "`x` must have a time zone."),
        (date, "noon", "`x` must be a date, such as 2026-03-01."),
        (timedelta, "noon", "`x` must be a duration, such as PT90S."),
        (UUID, "noon", "`x` must be a UUID."),
        (Decimal, "noon", "`x` must be a number."),
        (bytes, "?", "`x` must be text in base64."),
    ],
)
def test_each_kind_of_misfit_says_what_the_field_must_be(kind, value, detail):
    assert detail_of(kind, value) == detail


def test_the_detail_names_a_mappings_keys():
    packs = {"north": [{"ash": {"hp": 1}}], "south": [{}, {"ash": {"hp": 1}, "soot": {"hp": -1}, "fen": {"hp": -1}}]}

    with refused("invalid_field") as caught:
        shape(packs | {"west": [{}, {"elm": {"hp": -1}}]}, dict[Id, list[dict[Id, Wolf]]], "packs")

    assert caught.value.detail == "`packs.south[1].soot.hp` must be at least 0."
    assert caught.value.extra == {"field": "packs[...][1][...].hp"}
    assert detail_of(dict[Id, int], {"Ash": 1}).startswith("A key of `x` must be an id: ")


@pytest.mark.parametrize("body", [b'{"a": [1e999]}', b'"\xff"'])
def test_a_body_that_cannot_be_read_is_refused_plainly(body):
    with refused("not_json") as caught:
        parse(body)

    assert not re.search(r"\$|codec", caught.value.detail)


def spoilt(value, rng):
    """With a misfit somewhere in it."""
    if isinstance(value, dict) and value and rng.random() < 0.9:
        key = rng.choice(list(value))
        return value | ({key: spoilt(value[key], rng)} if rng.random() < 0.9 else {"Not a key": value[key]})
    if isinstance(value, list) and value and rng.random() < 0.7:
        return [*value[:-1], spoilt(value[-1], rng)]
    return rng.choice(MISFITS)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_no_spoilt_command_is_refused_in_the_decoders_words(ruleset):
    game, rng, details = OfflineGame(ruleset), Random(1), set()
    played = {type_of(step.act.command): as_json(step.act.command) for step in bot_game(ruleset, 0, 300).steps[5:]}
    content = {kind: dict(list(entries.items())[:2]) for kind, entries in as_json(game.table.content).items()}
    commands = [
        *played.values(),
        *({"type": "amend", "act": 2, "command": command} for command in played.values()),
        *[{"type": "change_settings", "settings": as_json(game.table.settings)}] * 5,
        *[{"type": "define_content", "content": content}] * 10,
    ]

    for command in commands * 20:
        try:
            read = game.ruleset.codec.read_command(spoilt(command, rng))
            if command["type"] in ("change_settings", "define_content"):
                game.preview(**as_json(read))
        except Refusal as refusal:
            details.add(refusal.detail)

    assert len(details) > 100
    assert [detail for detail in details if JARGON.search(detail)] == []


@pytest.mark.parametrize(
    ("word", "known", "meant"),
    [
        ("chronicle.rol", COMMANDS, "chronicle.roll"),
        ("spend_lcuk", COMMANDS, "chronicle.spend_luck"),
        ("Chronicle.SpendLuck", COMMANDS, "chronicle.spend_luck"),
        ("chronicle_roll", COMMANDS, "chronicle.roll"),
        ("chronical.cast", COMMANDS, "chronicle.cast"),
        ("chronicle.note", COMMANDS, "note"),
        ("UNDO", COMMANDS, "undo"),
        ("roll_dice", [one for one in COMMANDS if one != "roll_dice"], None),
        ("chronicle.dance", COMMANDS, None),
        ("chronicle.", COMMANDS, None),
        ("teleport", COMMANDS, None),
        ("", COMMANDS, None),
        ("txet", ["text", "to"], "text"),
        ("character_id", ["character", "stat"], "character"),
        ("colour", ["character", "cascade", "count"], None),
        ("charm", ["strength", "wits", "will", "presence"], None),
        ("bne", ["ana", "ben"], "ben"),
        ("bob", ["mira", "bob the barbarian"], "bob the barbarian"),
        ("marcus", ["mira", "oren"], None),
        ("chronicle_rpg", RULESET_IDS, "chronicles_rpg"),
        ("Valoria", RULESET_IDS, "valoria"),
        ("cthulhu", RULESET_IDS, None),
    ],
)
def test_only_what_is_near_is_suggested(word, known, meant):
    assert nearest(word, known) == meant
