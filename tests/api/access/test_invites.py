from concurrent.futures import ThreadPoolExecutor

import pytest

from service.games.invites import MAX_INVITES
from tests.support.applications import acting_as, new_key, revoke, sql, tables_holding
from tests.support.service import ok, problem


def invite(game, by="gm", **fields):
    return ok(game.request("POST", "/invites", by, json=fields))


def redeem(service, issued, **fields):
    return service.request("POST", "/v1/invites/redeem", json={"code": issued["code"], **fields})


def test_an_invite_seats_a_new_member_who_alone_gets_the_token(game, second_node):
    issued = invite(game, member="cai", name="Cai", external_id="chat:7")
    assert "cai" not in game.state()["members"]

    joined = ok(redeem(second_node, issued, name="Cai the Bold"))

    assert (joined["game"], joined["id"]) == (game.id, "cai")
    assert ok(game.service.request("GET", "/v1/me", joined["token"])) == {
        "via": "token",
        "application": None,
        "game": game.id,
        "ruleset": "chronicle",
        "member": "cai",
        "name": "Cai the Bold",
        "role": "player",
    }
    assert game.get("/members/cai")["external_id"] == "chat:7"
    act = game.acts()[-1]
    assert (act["member"], act["via"], act["command"]["type"]) == ("gm", "invite", "add_member")


def test_an_invite_needs_no_fields_and_keeps_the_name_out_of_the_id(game):
    joined = ok(redeem(game.service, invite(game, role="spectator"), name="Dorothea"))

    assert game.state()["members"][joined["id"]] == "spectator"
    assert "dorothea" not in joined["id"]


def test_an_invite_to_a_member_ends_the_token_that_the_gm_was_shown(game):
    issued = invite(game, member="ana")
    game.play("note", "ana", text="Still mine")

    joined = ok(redeem(game.service, issued))

    assert problem(game.request("GET", "/state", "ana"), 401) == "revoked"
    game.tokens["ana"] = joined["token"]
    assert game.get("/members/ana", "ana")["name"] == "Ana"
    assert issued["new_seat"] is False


@pytest.mark.parametrize("member", ["cai", "ana"])
def test_of_many_who_redeem_at_once_on_two_nodes_one_gets_in(game, second_node, member):
    issued, head = invite(game, member=member), game.state()["at"]

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda node: redeem(node, issued), [game.service, second_node] * 4))

    assert sorted(answer.status_code for answer in answers) == [201] + [404] * 7
    assert game.state()["at"] == head + 1


def test_a_removed_member_cannot_return_by_a_used_or_a_spare_invite(game):
    used, spare = invite(game, member="cai"), invite(game, member="cai")
    ok(redeem(game.service, used))
    ok(game.request("DELETE", "/members/cai"))

    assert [problem(redeem(game.service, one), 404) for one in (used, spare)] == ["unknown_invite"] * 2


def test_an_invite_stays_ended_when_its_host_is_a_gm_again(game):
    game.seat("host", "gm")
    issued = invite(game, "host")
    for role in ("player", "gm"):
        ok(game.request("PATCH", "/members/host", json={"role": role}))

    assert problem(redeem(game.service, issued), 404) == "unknown_invite"


def test_a_refused_redemption_leaves_the_invite_unused(game):
    issued = invite(game, member="cai", external_id="chat:7")
    ok(game.request("PATCH", "/members/ana", json={"external_id": "chat:7"}))
    assert problem(redeem(game.service, issued), 409) == "external_id_taken"

    ok(game.request("PATCH", "/members/ana", json={"external_id": None}))

    assert ok(redeem(game.service, issued))["id"] == "cai"


def test_invites_are_listed_without_their_codes_until_revoked_or_expired(game):
    kept, revoked, expired = invite(game), invite(game), invite(game, expires_in=600)
    assert [one["id"] for one in game.get("/invites")["invites"]] == [kept["id"], revoked["id"], expired["id"]]

    ok(game.request("DELETE", f"/invites/{revoked['id']}"))
    sql(game.service, "UPDATE invites SET expires = expires - interval '601 seconds' WHERE game = $1", game.id)

    (listed,) = game.get("/invites")["invites"]
    assert (listed["id"], listed.keys()) == (kept["id"], kept.keys() - {"code"})
    assert [problem(redeem(game.service, one), 404) for one in (revoked, expired)] == ["unknown_invite"] * 2
    assert tables_holding(game.service, kept["code"]) == set()


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "/members/host/token", None),
        ("PATCH", "/members/host", {"role": "player"}),
        ("DELETE", "/members/host", None),
        ("POST", "/members/ana/token", None),
        ("PATCH", "/members/ana", {"role": "gm"}),
        ("DELETE", "/members/ana", None),
    ],
)
def test_an_invite_ends_when_its_host_or_its_seat_changes(game, second_node, method, path, body):
    game.seat("host", "gm")
    issued = invite(game.on(second_node), "host", member="ana")

    ok(game.request(method, path, json=body))

    assert problem(redeem(second_node, issued), 404) == "unknown_invite"
    assert game.get("/invites") == {"invites": []}


def test_an_invite_ends_with_the_key_that_made_it(service):
    key = new_key(service)
    game = service.new_game(key=key, players=())
    issued = ok(service.request("POST", f"/v1/games/{game.id}/invites", key, acting_as("gm")))

    revoke(service, key)

    assert problem(redeem(service, issued), 404) == "unknown_invite"


def test_an_invite_that_could_never_be_redeemed_is_refused(game):
    for body in ({"member": "ana", "role": "gm"}, {"member": "spectator"}, {"expires_in": 0}):
        assert problem(game.request("POST", "/invites", json=body), 422) == "invalid_field"


def test_open_invites_are_limited(game):
    invite(game)
    sql(
        game.service,
        """INSERT INTO invites SELECT game, id || n, hash, key, host, host_since, member, since, role, name,
           external_id, expires FROM invites, generate_series(2, $2) n WHERE game = $1""",
        *(game.id, MAX_INVITES),
    )

    assert problem(game.request("POST", "/invites"), 409) == "too_many_invites"
