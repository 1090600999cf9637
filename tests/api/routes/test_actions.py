"""The list of what a member can do now."""

from tests.support.service import MIRA, problem


def characters(game, by, **query):
    return {action["character"] for action in game.get("/actions", by, **query)["actions"]}


def test_each_member_is_offered_their_own_characters(game):
    game.hero()
    game.hero(**MIRA | {"id": "oren", "name": "Oren", "owner": "ben"})
    game.seat("sam", "spectator")

    assert (characters(game, "ana"), characters(game, "ben"), characters(game, "sam")) == ({"mira"}, {"oren"}, set())
    assert characters(game, "gm") == {None}
    assert characters(game, "gm", character="MIRA") == characters(game, "gm", **{"as": "ana"}) == {"mira"}
    assert characters(game, "ben", character="mira") == set()
    assert problem(game.request("GET", "/actions?character=mirra"), 404) == "unknown_name"


def test_ids_fit_a_button_and_stay_the_same_as_play_goes_on(game):
    game.hero()
    before = game.get("/actions", "ana")

    game.play("note", text="Time passes")

    after = game.get("/actions", "ana")
    assert (after["at"], after["truncated"], after["actions"]) == (before["at"] + 1, False, before["actions"])
    assert max(len(action["id"]) for action in after["actions"]) <= 64


def test_an_approval_that_would_break_acts_is_offered_with_cascade_and_one_that_cannot_be_made_is_not(game):
    arrival = game.hero()["number"]
    blow = game.play("chronicle.take_damage", character="mira", amount=1)["number"]
    for act in (1, arrival):
        game.play("request_ruling", "ana", ruling={"type": "undo", "acts": [act]})

    answers = [action for action in game.get("/actions")["actions"] if "prompt" in action]

    assert [action["label"] for action in answers] == [
        f"Decline Ana's request (act {blow + 1})",
        f"Approve Ana's request (act {blow + 2}), and retract act {blow} too",
        f"Decline Ana's request (act {blow + 2})",
    ]
    game.play(**answers[1]["command"])
    assert game.state()["sheets"] == {}


def test_like_answers_to_two_prompts_say_whose_or_which_each_is(game):
    def answers():
        return [action["label"] for action in game.get("/actions", "ana")["actions"] if "prompt" in action]

    game.hero()
    game.play("chronicle.create_hero", **MIRA | {"id": "oren", "name": "Oren", "owner": "ana"})
    first = game.play("chronicle.call_roll", character="mira", stat="wits")["number"]
    assert answers() == ["Roll Wits"]

    second = game.play("chronicle.call_roll", character="oren", stat="wits")["number"]
    assert answers() == ["Roll Wits (Mira)", "Roll Wits (Oren)"]

    game.play("undo", acts=[second])
    third = game.play("chronicle.call_roll", character="mira", stat="wits", difficulty="hard")["number"]
    assert answers() == [f"Roll Wits (act {first})", f"Roll Wits (act {third})"]
