import pytest

from service.audit.format import BadExport
from service.rules.registry import all_rulesets
from service.rules.testing import OfflineGame, bot_game, refused
from tests.support.exports import export_of, forged, verified
from tests.support.service import MIRA


@pytest.fixture
def game():
    return OfflineGame("chronicle")


def roll(game, expression, by="ana", **fields):
    return game.play("roll_dice", by, expression=expression, **fields)


def amend(game, act, expression, **fields):
    command = {"type": "roll_dice", "expression": expression, **fields}
    ruling = game.play("amend", act=act["number"], command=command)
    return ruling["events"][0]["revisions"][0]


def faces(act, sides=None):
    return [die["face"] for die in act["events"][0]["dice"] if sides in (None, die["sides"])]


def test_a_roll_is_stored_resolved_and_told_in_words(game):
    game.play("chronicle.create_hero", **MIRA)

    act = roll(game, "2D6K1 [Fire] + 1 burn the rope", character="MIRA", dice=[2, 5])

    told = {"expression": "2d6k1[Fire]+1", "label": "burn the rope", "character": "mira"}
    die = {"term": 0, "sides": 6, "name": "Fire"}
    dice = [die | {"face": 2, "value": 2, "kept": False}, die | {"face": 5, "value": 5, "kept": True}]
    assert act["command"].items() >= told.items()
    told |= {"roll": act["number"], "concealed": False}
    assert act["events"] == [{"type": "dice_rolled", "total": 6, "dice": dice, **told}]
    assert act["text"] == "Mira rolls 2d6k1[Fire]+1 (burn the rope) and gets 6 (dice: 5 Fire; dropped: 2 Fire)."


@pytest.mark.parametrize("ruleset", [ruleset.id for ruleset in all_rulesets()])
def test_a_player_rolls_for_their_own_character_and_nothing_changes(ruleset):
    game = bot_game(ruleset, seed=1, acts=30)
    before = game.state()
    sheet = next(sheet for sheet in before["sheets"].values() if sheet.get("owner"))

    with refused("not_your_character"):
        roll(game, "d20", "ben" if sheet["owner"] == "ana" else "ana", character=sheet["id"])
    with refused("unknown_name"):
        roll(game, "d20", character="Nobody at all")
    act = roll(game, "d20", sheet["owner"], character=sheet["name"].upper())

    assert act["events"][0]["character"] == sheet["id"]
    assert game.state() == before | {"at": act["number"]}


def test_draws_hold_the_faces_and_none_of_the_players_words(game):
    act = roll(game, "4dF[marker] + 20d2ro1! + d% # marker")

    assert [face for draw in act["draws"] for face in draw["faces"]] == faces(act)
    assert {draw["sides"] for draw in act["draws"]} == {3, 2, 100}
    assert "marker" not in str(act["draws"])


def test_a_preview_gives_bounds_and_odds_and_no_die(game):
    preview = game.preview("roll_dice", "ana", expression="2d2+1")

    assert (preview["least"], preview["greatest"], preview["odds"]) == (3, 5, {"3": 0.25, "4": 0.5, "5": 0.25})
    assert (preview["events"], preview["complete"], preview["text"]) == ([], False, "The total will be from 3 to 5.")


@pytest.mark.parametrize(
    ("expression", "dice", "needed"),
    [("2d6", [1], 2), ("2d6", [], 2), ("d6!", [6], 2), ("d6!", [5, 6], 1), ("2d6ro1+d4", [1, 1, 3], 5), ("3", [1], 0)],
)
def test_entered_dice_are_counted_with_their_rerolls_and_explosions(game, expression, dice, needed):
    with refused("wrong_dice_count") as refusal:
        roll(game, expression, dice=dice)

    assert refusal.value.extra == {"needed": needed, "field": "dice"}


def test_an_entered_face_must_be_on_its_die(game):
    assert roll(game, "d20+d4", dice=[20, 4])["events"][0]["total"] == 24
    with refused("invalid_field", 422) as refusal:
        roll(game, "d20+d4", dice=[4, 20])
    assert refusal.value.extra == {"field": "dice[1]"}

    game.play("change_settings", settings={"entered_dice": False})
    with refused("entered_dice_off"):
        roll(game, "d20", dice=[20])


@pytest.mark.parametrize("dice", [None, [3, 4, 700, 5]])
def test_in_an_amendment_the_nth_term_of_each_size_keeps_its_faces(game, dice):
    act = roll(game, "2d6+d1000+d6", dice=dice)
    first, second, large, third = faces(act)
    game.play("rotate_seeds")

    grown = faces(amend(game, act, "d1000+3d6+d6"))
    assert grown[:3] + grown[4:] == [large, first, second, third]
    assert faces(amend(game, act, "d1000")) == [large]
    assert faces(amend(game, act, "3d6+d6+d1000")) == [*grown[1:], large]
    assert faces(amend(game, act, "2d6+d1000+d6")) == faces(act)

    game.play("rotate_seeds")
    assert verified(export_of(game)).dice.checked == (1 if dice else 5)


def test_a_die_keeps_its_reroll_and_explosions_when_dice_are_added(game):
    act = roll(game, "2d6ro1!", dice=[1, 6, 6, 2, 3])

    grown = faces(amend(game, act, "3d6ro1"))

    assert (grown[:2], grown[3]) == ([1, 6], 6)
    assert faces(amend(game, act, "2d6ro1!+1")) == [1, 6, 6, 2, 3]


def test_entered_faces_can_be_corrected_and_the_servers_cannot(game):
    entered, drawn = roll(game, "d20", dice=[5]), roll(game, "d20")

    assert faces(amend(game, entered, "d20", dice=[15])) == [15]
    assert faces(amend(game, entered, "d100", dice=[15])) == [15]
    with refused("cannot_amend"):
        amend(game, drawn, "d20", dice=[20])


def test_blind_rolls_look_alike_until_they_are_revealed():
    one, other = OfflineGame("chronicle"), OfflineGame("chronicle")

    act = roll(one, "3d6 # marker", visibility="blind")
    roll(other, "8d20", visibility="blind")

    assert one.everything_seen("ana") == other.everything_seen("ana")
    assert "ana rolls 3d6 (marker)" in one.play("reveal", act=act["number"])["text"]


def test_an_export_cannot_show_a_face_that_was_not_drawn(game):
    act = roll(game, "d20", dice=[3])
    lines = forged(export_of(game), act["number"], lambda act: act["events"][0]["dice"][0].update(face=20))

    with pytest.raises(BadExport, match="20 on a d20"):
        verified(lines)


def test_an_inserted_roll_has_dice_of_its_own_that_can_be_checked(game):
    act = roll(game, "4d1000")

    game.play("insert", before=act["number"], command={"type": "roll_dice", "expression": "4d1000"})
    game.play("rotate_seeds")

    inserted, own = next(one for one in game.acts(history="corrected") if one["number"] == act["number"])["events"]
    assert inserted["dice"] != own["dice"] == act["events"][0]["dice"]
    assert verified(export_of(game)).dice.checked == 8
