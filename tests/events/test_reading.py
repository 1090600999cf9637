import pytest

from events.reading import parse
from events.refusals import Unavailable
from service.rules.registry import ruleset_named
from service.rules.testing import OfflineGame, refused

ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "wits"}


def read(command):
    return ruleset_named("chronicle").codec.read_command(command)


def test_a_byte_order_mark_is_passed_over():
    assert parse(b'\xef\xbb\xbf{"a": 1}') == {"a": 1}


@pytest.mark.parametrize("body", [b"", b"{", b'{"a": NaN}', b'"\\ud800"', b'"\xff"', b'{"a": 1e999}'])
def test_what_is_not_json_is_refused(body):
    with refused("not_json", 400):
        parse(body)


def test_nesting_stops_at_32():
    assert parse(b"[" * 32 + b"]" * 32)
    for depth in (33, 100_000):
        with refused("too_deep", 422):
            parse(b"[" * depth + b"]" * depth)


def test_nul_is_refused_but_its_spelling_is_not():
    with refused("invalid_field") as caught:
        parse(b'{"a": [{"b": "x\\u0000"}]}')

    assert caught.value.extra["field"] == "a[0].b"
    assert parse(b'"\\\\u0000"') == "\\u0000"


@pytest.mark.parametrize(
    ("command", "field", "nearest"),
    [
        (ROLL | {"type": "roll"}, "type", "chronicle.roll"),
        (ROLL | {"dificulty": "hard"}, "dificulty", "difficulty"),
        (ROLL | {"stat": "agilty"}, "stat", "agility"),
        (ROLL | {"dice": [1, 2, 7]}, "dice[2]", None),
        (ROLL | {"dice": ["3"]}, "dice[0]", None),
        ({"type": "chronicle.roll", "stat": "wits"}, "character", None),
        ({"type": "amend", "act": 3, "command": ROLL | {"stat": "wit"}}, "command.stat", "wits"),
        ({"type": "amend", "act": 3, "command": None}, "command", None),
        ({"type": "undo", "acts": [2**40]}, "acts[0]", None),
    ],
)
def test_a_wrong_shape_names_the_field_and_the_nearest_word(command, field, nearest):
    with refused(status=422) as caught:
        read(command)

    assert (caught.value.extra["field"], caught.value.extra.get("nearest")) == (field, nearest)


def test_an_unknown_field_in_place_of_a_required_one_names_that_one():
    with refused("unknown_field") as caught:
        read({"type": "chronicle.attack", "character": "mira", "target": "cutthroat"})

    assert caught.value.detail == "There is no field `target`. Did you mean `enemy`? It is required."
    assert caught.value.extra == {"field": "target", "nearest": "enemy"}


def test_fixed_words_match_in_any_case():
    assert read(ROLL | {"stat": " WITS", "difficulty": "Very Hard"}) == read(ROLL | {"difficulty": "very-hard"})
    give = {"type": "chronicle.give_item", "character": "mira"}
    mail = {"name": "Mail", "blocks": 2}
    assert read(give | {"item": mail | {"kind": "Armour "}}) == read(give | {"item": mail | {"kind": "armour"}})


@pytest.mark.parametrize("command", [{"type": "add_member", "id": "eve", "role": "gm"}, {"type": "fork"}])
def test_commands_that_come_with_credentials_cannot_be_posted_as_acts(command):
    with refused(status=422):
        read(command)


def test_an_event_from_a_newer_release_is_never_skipped():
    game = OfflineGame("chronicle")
    stored = game.apply({"type": "note", "text": "x"}).entry.link.open

    with pytest.raises(Unavailable):
        game.ruleset.codec.read_act(stored.replace(b'"noted"', b'"sung"'))


def test_a_long_key_is_not_repeated_for_each_item_under_it():
    with refused("invalid_field") as caught:
        parse(b'{"%b": [%b"\\u0000"]}' % (b"k" * 400_000, b"[]," * 200_000))

    assert caught.value.extra["field"] == "k" * 200 + "[200000]"


def test_an_unknown_field_lists_the_known_ones_however_many():
    with refused("unknown_field") as caught:
        ruleset_named("chronicles_rpg").codec.read_command({"type": "chronicles_rpg.attack", "zzz": 1})

    known = caught.value.detail.partition(" Known: ")[2].split(", ")
    assert len(known) > 20
    assert "character" in known
