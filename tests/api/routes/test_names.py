"""Text calls members by their present names, on every node. An export keeps to ids."""

from tests.support.exports import imported
from tests.support.service import ok


def rename(game, member, name):
    ok(game.request("PATCH", f"/members/{member}", json={"name": name}))


def test_every_text_has_the_present_name(game, second_node):
    note = game.play("note", "ana", text="hello", to=["ben"])
    assert note["text"] == "(Private) Ana, to Ben: hello"

    rename(game, "ana", "Anna K.")
    rename(game, "gm", "Greta")

    other, number = game.on(second_node), note["number"]
    said = "(Private) Anna K., to Ben: hello"
    assert other.get(f"/acts/{number}", "ben")["text"] == other.lines("/replay", "ben")[-1]["text"] == said
    assert "**Anna K., to Ben** (private): hello" in other.request("GET", "/replay?format=markdown").text
    assert other.preview("undo", acts=[number])["text"].startswith(f"Greta undoes act {number}.")
    assert other.lines("/export")[-1]["text"] == "(Private) ana, to ben: hello"


def test_a_request_names_its_asker_in_the_prompt_and_in_the_list_of_actions(game):
    note = game.play("note", "ana", text="hello")["number"]

    asked = game.play("request_ruling", "ana", ruling={"type": "undo", "acts": [note]})

    text = f"Ana asks the GM to undo act {note}."
    assert asked["text"] == asked["prompts"][0]["text"] == game.get("/state/prompts")[0]["text"] == text
    approve, decline, *_ = game.get("/actions")["actions"]
    assert (approve["label"], decline["label"], approve["prompt"]) == (
        f"Approve Ana's request (act {note + 1})",
        f"Decline Ana's request (act {note + 1})",
        asked["prompts"][0]["id"],
    )
    assert game.play(**approve["command"])["text"].startswith(
        f"GM undoes act {note}, as asked in act {asked['number']}."
    )


def test_a_stream_names_a_newcomer_and_never_repeats_a_name_that_was_erased(game, second_node):
    with game.on(second_node).stream("ben") as stream:
        head = next(stream)["data"]["at"]
        game.seat("cai", name="Cai Marlowe")
        assert next(stream)["data"]["text"] == "Cai Marlowe joins as a player."

        ok(game.request("POST", "/members/cai/erase"))

        with game.on(second_node).stream("ben", after=head) as again:
            assert next(again)["data"]["text"] == "cai joins as a player."


def test_only_its_author_sees_an_acts_idempotency_key(game):
    number = game.play("note", "ana", {"Idempotency-Key": "mine"}, text="hello")["number"]

    keys = [game.get(f"/acts/{number}", by).get("idempotency_key") for by in ("ana", "ben", "gm")]

    assert keys == ["mine", None, None]
    assert game.acts("ana")[-1]["idempotency_key"] == game.lines("/replay", "ana")[-1]["idempotency_key"] == "mine"
    assert "mine" not in game.request("GET", "/export", "ana").text


def test_a_misspelt_member_filter_is_refused_with_the_nearest_id(game):
    rename(game, "ana", "Zephyrine")

    answers = [game.request("GET", "/acts", "ben", params={"member": asked}) for asked in ("benn", "zephyrin", "quill")]

    assert [(one.status_code, one.json()["field"]) for one in answers] == [(422, "member")] * 3
    assert [one.json().get("nearest") for one in answers] == ["ben", "ana", None]


def test_a_former_member_still_filters_even_in_a_copy_that_lacks_their_name(game, service):
    said = game.play("note", "ana", text="Farewell")["number"]
    for member in ("ana", "ben"):
        ok(game.request("DELETE", f"/members/{member}"))
        ok(game.request("POST", f"/members/{member}/erase"))

    for one in (game, imported(service, game.request("GET", "/export").content)):
        assert [act["number"] for act in one.acts(member="ana")] == [said]
        assert one.acts(member="ben") == []


def test_a_name_in_place_of_an_id_is_refused_with_the_id(game):
    rename(game, "ben", "Quillon Vane")

    for path in ("/preview", "/acts"):
        answer = game.request("POST", path, "ana", json={"type": "note", "text": "Run", "to": ["quillon vane"]})

        assert (answer.status_code, answer.json()["code"], answer.json()["nearest"]) == (409, "unknown_member", "ben")
