"""Each kind of ruling, and what becomes of the acts after it."""

import pytest

from service.rules.testing import refused
from tests.support.exports import export_of, verified
from tests.support.service import MIRA

MISS = [1, 2, 3]


def mira(game, **when):
    return game.state(**when)["sheets"]["mira"]


def hurt(game, amount):
    return game.play("chronicle.take_damage", character="mira", amount=amount)["number"]


def roll(game, stat="senses", by="ana", **fields):
    return game.play("chronicle.roll", by, character="mira", stat=stat, **fields)


def amend_roll(game, act, stat, **fields):
    game.play("amend", act=act, command={"type": "chronicle.roll", "character": "mira", "stat": stat, **fields})
    return shown(game, act, history="corrected")


def shown(game, number, **how):
    return next(act for act in game.acts(**how) if act["number"] == number)


def dice(act):
    return [(face, draw["source"]) for draw in act["draws"] for face in draw["faces"]]


def test_undoing_an_old_act_keeps_what_followed(game):
    mistake, _ = hurt(game, 5), hurt(game, 2)

    game.play("undo", acts=[mistake], reason="Wrong hero")

    assert mira(game)["hp"] == 12
    assert (mira(game, at=mistake + 1)["hp"], mira(game, at=mistake + 1, history="corrected")["hp"]) == (7, 12)
    assert mistake not in [act["number"] for act in game.acts(history="corrected")]


def test_every_member_sees_what_was_undone_by_whom_and_why(game):
    mistake = hurt(game, 5)
    ruling = game.play("undo", acts=[mistake], reason="Wrong hero")["number"]

    for by in ("gm", "ben", None):
        assert (shown(game, mistake, by=by)["status"], shown(game, mistake, by=by)["ruling"]) == ("undone", ruling)
        assert shown(game, ruling, by=by)["text"].startswith(f"gm undoes act {mistake}: Wrong hero.")


def test_a_doubled_undo_undoes_once(game):
    _, second = hurt(game, 1), hurt(game, 2)
    game.play("undo", acts=[second])

    with refused("already_undone", 409):
        game.play("undo", acts=[second])
    assert mira(game)["hp"] == 13


def test_the_preview_says_in_words_what_will_change_and_writes_nothing(game):
    blow, last = hurt(game, 9), hurt(game, 5)

    plan = game.preview("amend", act=blow, command={"type": "chronicle.take_damage", "character": "Mira", "amount": 6})

    assert (plan["amended"], plan["restated"], plan["at"], game.head) == ([blow], [last], last, last)
    assert "no longer down" in plan["text"]
    assert "0 -> 3 HP" in plan["text"]


def test_the_newest_standing_amendment_gives_the_command(game):
    blow = hurt(game, 9)
    damage = {"type": "chronicle.take_damage", "character": "mira"}
    game.play("amend", act=blow, command=damage | {"amount": 6})
    second = game.play("amend", act=blow, command=damage | {"amount": 2})["number"]
    assert mira(game)["hp"] == 12

    game.play("redo", ruling=second)

    assert (mira(game)["hp"], shown(game, blow)["status"]) == (8, "amended")


def test_an_amended_roll_keeps_its_dice(game):
    played = roll(game, "wits")
    number, four = played["number"], dice(played)

    assert dice(amend_roll(game, number, "wits", difficulty="hard")) == four
    assert dice(amend_roll(game, number, "senses")) == four[:3]
    six = dice(amend_roll(game, number, "agility"))
    assert (six[:4], [source for _, source in six[4:]]) == (four, ["ruled", "ruled"])


def test_a_gm_cannot_fish_for_better_ruled_dice(game):
    number = roll(game, nonce="mine")["number"]
    first = dice(amend_roll(game, number, "agility"))
    game.play("redo", ruling=game.head)
    game.play("rotate_seeds")

    assert dice(amend_roll(game, number, "agility")) == first
    for other_dice in ({"nonce": "other"}, {"dice": [6] * 6}):
        with refused("cannot_amend"):
            amend_roll(game, number, "agility", **other_dice)


def test_entered_dice_stay_unless_they_are_corrected(game):
    number = roll(game, dice=MISS)["number"]

    assert dice(amend_roll(game, number, "wits"))[:3] == [(face, "entered") for face in MISS]
    with refused("wrong_dice_count"):
        amend_roll(game, number, "wits", dice=[6, 6])
    assert dice(amend_roll(game, number, "wits", dice=[6, 6, 1, 1])) == [(n, "entered") for n in (6, 6, 1, 1)]
    game.play("rotate_seeds")
    verified(export_of(game))


def test_an_answer_to_a_prompt_that_is_gone_is_moot_and_returns_with_it(game):
    game.play("chronicle.edit_sheet", character="mira", luck=1)
    rolled = roll(game, dice=MISS)["number"]
    spent = game.play("chronicle.spend_luck", "ana", roll=rolled)["number"]

    ruling = game.play("undo", acts=[rolled])["number"]
    assert (shown(game, spent)["status"], mira(game)["luck"]) == ("moot", 1)

    assert game.preview("redo", ruling=ruling)["restored"] == [rolled, spent]
    game.play("redo", ruling=ruling)
    assert ("status" in shown(game, spent), mira(game)["luck"]) == (False, 0)


def test_an_act_that_would_not_be_allowed_now_stands_and_the_plan_says_so(game):
    miss = roll(game, dice=MISS)["number"]
    rolled = roll(game, dice=[5, 1, 1])["number"]
    spent = game.play("chronicle.spend_luck", "ana", roll=rolled)["number"]

    assert [waived["act"] for waived in game.preview("undo", acts=[miss])["waived"]] == [spent]
    game.play("undo", acts=[miss])

    assert mira(game)["luck"] == 0
    assert "success" in [event.get("outcome") for event in shown(game, spent, history="corrected")["events"]]


def test_broken_acts_refuse_a_ruling_until_it_says_cascade(game):
    arrival = game.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren"})["number"]
    blow = game.play("chronicle.take_damage", character="oren", amount=3)["number"]

    with refused("ruling_breaks_acts", 409) as caught:
        game.play("undo", acts=[arrival])
    assert [broken.act for broken in caught.value.extra["broken"]] == [blow]

    ruling = game.play("undo", acts=[arrival], cascade=True)["number"]
    assert (shown(game, blow)["status"], "oren" in game.state()["sheets"]) == ("undone", False)
    game.play("redo", ruling=ruling)
    assert game.state()["sheets"]["oren"]["hp"] == 11


def test_the_plan_names_a_later_edit_that_hides_the_correction(game):
    blow = hurt(game, 5)
    edit = game.play("chronicle.edit_sheet", character="mira", hp=3)["number"]

    plan = game.preview("undo", acts=[blow])

    assert [masking["act"] for masking in plan["masking"]] == [edit]
    assert f"Act {edit} hides" in plan["text"]


def test_a_mistaken_rewind_can_be_taken_back(game):
    start = game.head
    for _ in range(5):
        hurt(game, 1)
    before = game.state()["sheets"]
    rewind = game.play("rewind", to=start)["number"]
    since = hurt(game, 9)

    assert [broken["act"] for broken in game.preview("redo", ruling=rewind)["broken"]] == [since]
    game.play("redo", ruling=rewind, cascade=True)

    assert game.state()["sheets"] == before


def test_a_rewind_passes_over_members_and_seeds(game):
    game.play("rotate_seeds")
    seed = game.table.seed

    game.play("rewind", to=1)

    assert (game.state()["sheets"], len(game.state()["members"]), game.table.seed) == ({}, 5, seed)


def test_undoing_the_end_of_a_session_reopens_it_and_no_number_is_used_twice(game):
    game.play("start_session")
    end = game.play("end_session")["number"]
    second = game.play("start_session")["number"]

    game.play("undo", acts=[end])

    assert (game.state()["session"], game.table.seed, shown(game, second)["status"]) == (1, end, "moot")
    game.play("end_session")
    assert game.play("start_session")["session"] == 3


def test_later_acts_are_decided_under_corrected_settings(game):
    change = game.play("change_settings", settings={"defend_miss_luck": True})["number"]
    game.play("chronicle.defend", "ana", character="mira", stat="will", incoming=2, dice=[1, 1, 1, 1])
    assert mira(game)["luck"] == 1

    game.play("undo", acts=[change])

    assert mira(game)["luck"] == 0


@pytest.mark.parametrize(
    ("ruling", "code"),
    [
        ({"type": "undo", "acts": [1]}, "permanent_act"),
        ({"type": "undo", "acts": [2]}, "permanent_act"),
        ({"type": "undo", "acts": [8]}, "is_a_ruling"),
        ({"type": "undo", "acts": [99]}, "no_such_act"),
        ({"type": "amend", "act": 8, "command": {"type": "note", "text": "x"}}, "is_a_ruling"),
        ({"type": "amend", "act": 7, "command": {"type": "note", "text": "x"}}, "already_undone"),
        ({"type": "amend", "act": 6, "command": {"type": "end_session"}}, "cannot_amend"),
        ({"type": "redo", "ruling": 6}, "not_a_ruling"),
        ({"type": "rewind", "to": 8}, "nothing_to_rewind"),
    ],
)
def test_what_a_ruling_cannot_name(game, ruling, code):
    assert game.play("undo", acts=[hurt(game, 1)])["number"] == 8

    with refused(code, 409):
        game.apply(ruling)


def test_a_player_can_take_back_their_own_latest_slip(game):
    slip = game.play("chronicle.take_damage", "ana", character="mira", amount=9)["number"]
    with refused("not_your_act", 403):
        game.play("undo", "ben", acts=[slip])

    game.play("undo", "ana", acts=[slip])

    assert mira(game)["hp"] == 14
    with refused("already_undone", 409):
        game.play("undo", "ana", acts=[slip])


def test_a_player_cannot_take_back_a_roll_or_an_older_act_or_make_other_rulings(game):
    older = game.play("note", "ana", text="x")["number"]
    rolled = roll(game)["number"]

    for ruling in ({"acts": [older]}, {"acts": [rolled]}, {"type": "rewind", "to": older}):
        with refused("gm_only", 403):
            game.apply({"type": "undo"} | ruling, "ana")


def test_a_ruling_reaches_ten_thousand_acts_back_and_no_further(game):
    first, second = hurt(game, 1), hurt(game, 2)
    while game.head < second + 10_000:
        game.apply({"type": "note", "text": "x"})

    with refused("out_of_reach", 409):
        game.play("undo", acts=[first])
    game.play("undo", acts=[second])

    assert mira(game)["hp"] == 13


def test_the_plan_says_what_an_amended_roll_becomes(game):
    number = roll(game, dice=[5, 1, 1])["number"]

    easier = {"type": "chronicle.roll", "character": "mira", "stat": "senses", "difficulty": "easy"}
    plan = game.preview("amend", act=number, command=easier)

    assert "It now reads" in plan["text"]
    assert "Success" in plan["text"]
    assert dice(plan["revisions"][0]) == [(5, "entered"), (1, "entered"), (1, "entered")]


def test_entered_faces_cannot_replace_a_roll_that_a_ruling_made(game):
    number = hurt(game, 1)
    amend_roll(game, number, "senses")

    with refused("cannot_amend"):
        amend_roll(game, number, "senses", dice=[6] * 3)


def test_a_hero_stays_their_player_s_when_the_gm_amends_their_creation(game):
    oren = {"type": "chronicle.create_hero"} | MIRA | {"id": "oren", "name": "Oren", "owner": None}
    number = game.apply(oren, "ben").act.number

    game.play("amend", act=number, command=oren | {"concept": "A ferryman"})

    assert game.state()["sheets"]["oren"]["owner"] == "ben"
