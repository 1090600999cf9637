"""A player asks for a ruling, and the GM answers."""

import pytest

from service.rules.testing import OfflineGame, refused
from tests.support.exports import export_of, verified
from tests.support.service import MIRA


def hurt(game, amount):
    return game.play("chronicle.take_damage", character="mira", amount=amount)["number"]


def ask(game, ruling, by="ana", **fields):
    return game.play("request_ruling", by, ruling=ruling, **fields)["number"]


def answer(game, request, option, by="gm", **fields):
    return game.play("answer", by, prompt=f"{request}.ruling", option=option, **fields)


def asked(game, by="gm"):
    return [prompt for prompt in game.state(by)["prompts"] if prompt["kind"] == "ruling"]


def test_approval_is_the_gms_ruling_and_its_preview_is_the_plan(game):
    blow = hurt(game, 5)
    request = ask(game, {"type": "undo", "acts": [blow]}, reason="I had cover")
    (prompt,) = asked(game)
    assert prompt["text"] == f"ana asks the GM to undo act {blow}: I had cover."
    assert [(one["id"], one["default"]) for one in prompt["options"]] == [("approve", False), ("decline", False)]
    plan = game.preview("answer", prompt=prompt["id"], option="approve")

    ruling = answer(game, request, "approve")

    assert (ruling["member"], ruling["command"]["type"], ruling["command"]["request"]) == ("gm", "undo", request)
    assert (plan["undone"], plan["text"]) == ([blow], ruling["text"])
    assert (game.state()["sheets"]["mira"]["hp"], asked(game)) == (14, [])
    game.play("redo", ruling=ruling["number"])
    assert asked(game) == []
    verified(export_of(game))


def test_only_the_gm_answers_and_declining_changes_nothing(game):
    blow = hurt(game, 5)
    request = ask(game, {"type": "undo", "acts": [blow]})
    with refused(status=403):
        answer(game, request, "approve", "ana")
    with refused("gm_only", 403):
        game.play("undo", "ana", acts=[request], request=request)

    declined = answer(game, request, "decline", input={"reason": "It stands"})

    assert declined["text"] == f"gm declines ana's request in act {request}: It stands."
    assert (game.state()["sheets"]["mira"]["hp"], asked(game)) == (9, [])
    with refused("no_such_prompt", 409):
        game.play("undo", acts=[blow], request=request)


def test_cascade_comes_from_the_gm_and_a_refused_approval_leaves_the_request_open(game):
    arrival = game.head
    hurt(game, 5)
    request = ask(game, {"type": "undo", "acts": [arrival], "cascade": True})

    with refused("ruling_breaks_acts", 409):
        answer(game, request, "approve")
    answer(game, request, "approve", input={"cascade": True})

    assert game.state()["sheets"] == {}


def test_a_request_holds_nobody_up_and_outlasts_the_session(game):
    game.play("start_session")
    ask(game, {"type": "rewind", "to": 1})

    game.play("chronicle.roll", "ana", character="mira", stat="wits")
    game.play("end_session")

    assert len(asked(game)) == len(asked(game, "ana")) == 1


def test_asking_to_take_back_a_rewind_needs_no_cascade_for_the_request_itself(game):
    blow = hurt(game, 5)
    rewind = game.play("rewind", to=blow - 1)["number"]

    answer(game, ask(game, {"type": "redo", "ruling": rewind}), "approve")

    assert game.state()["sheets"]["mira"]["hp"] == 9


def test_a_member_has_five_open_at_most(game):
    ruling = {"type": "undo", "acts": [1]}
    requests = [ask(game, ruling) for _ in range(5)]
    with refused("too_many_requests", 409):
        ask(game, ruling)

    ask(game, ruling, "ben")
    answer(game, requests[0], "decline")
    ask(game, ruling)


@pytest.mark.parametrize(
    ("ruling", "code"),
    [
        ({"type": "undo", "acts": [99]}, "no_such_act"),
        ({"type": "note", "text": "x"}, "invalid_field"),
        ({"type": "insert", "before": 6, "command": {"type": "answer", "prompt": "x", "option": "y"}}, "cannot_insert"),
        (None, "missing_field"),
        ({"type": "amend", "act": 6, "command": None}, "missing_field"),
        ({"type": "amend", "act": 6, "command": {"type": "undo", "acts": [6]}}, "invalid_field"),
    ],
)
def test_its_shape_and_act_numbers_are_checked(game, ruling, code):
    with refused(code):
        ask(game, ruling)


@pytest.mark.parametrize("by", ["ben", None])
def test_nobody_else_learns_what_was_asked_or_why_it_was_declined(by):
    def seen(ruling, words):
        game = OfflineGame("chronicle")
        game.play("chronicle.create_hero", **MIRA)
        request = ask(game, ruling, reason=words)
        waiting = game.everything_seen(by)
        declined = answer(game, request, "decline", input={"reason": words})["number"]
        game.play("redo", ruling=game.play("undo", acts=[request, declined])["number"])
        return waiting, game.everything_seen(by)

    note = {"type": "note", "text": "The duke did it"}
    assert seen({"type": "undo", "acts": [6]}, "One") == seen({"type": "insert", "before": 6, "command": note}, "Two")


def test_undoing_an_act_closes_the_other_requests_about_it_for_good(game):
    blow, other = hurt(game, 5), hurt(game, 1)
    less = {"type": "chronicle.take_damage", "character": "mira", "amount": 2}
    first = ask(game, {"type": "undo", "acts": [blow]})
    ask(game, {"type": "undo", "acts": [blow]}, "ben")
    ask(game, {"type": "amend", "act": blow, "command": less}, "cai")
    unrelated = ask(game, {"type": "undo", "acts": [other]})

    ruling = answer(game, first, "approve")

    assert [prompt["id"] for prompt in asked(game)] == [f"{unrelated}.ruling"]
    assert f'No longer asked: "ben asks the GM to undo act {blow}."' in game.acts("ben")[-1]["text"]
    assert "ben asks" not in game.acts("ana")[-1]["text"]
    game.play("redo", ruling=ruling["number"])
    assert len(asked(game)) == 1
    assert game.state(at=game.head, history="corrected") == game.state()
    verified(export_of(game))


def test_taking_a_ruling_back_closes_the_request_to_do_so(game):
    undo = game.play("undo", acts=[hurt(game, 5)])["number"]
    ask(game, {"type": "redo", "ruling": undo})

    game.play("redo", ruling=undo)

    assert asked(game) == []


def test_a_gm_does_not_ask_the_gm(game):
    blow = hurt(game, 5)

    ask(game, {"type": "undo", "acts": [blow]}, "gm")

    assert game.acts()[-1]["text"] == asked(game)[0]["text"] == f"gm proposes to undo act {blow}."
    assert game.acts("ana")[-1]["text"] == "gm proposes a ruling."


def test_a_request_keeps_fields_dice_and_the_words_of_an_id_apart():
    game = OfflineGame("valoria")
    game.play("valoria.create_character", "ben", id="oren", name="Oren", attributes={"body": 3, "mind": 2})
    counter = {"type": "valoria.counterspell", "character": "oren", "card": "3_of_clubs", "roll": 5}

    ask(game, {"type": "amend", "act": 6, "command": counter | {"dice": [6, 1], "opposing_dice": [5, 5]}}, "ben")

    assert asked(game)[0]["text"] == (
        "ben asks the GM to amend act 6 to"
        ' "counterspell (character: Oren; card: 3 of clubs; roll: act 5; dice: 6 1; opposing dice: 5 5)"'
    )
