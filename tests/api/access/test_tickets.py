import pytest

from service.store.tickets import MOST_PER_MEMBER
from tests.support.applications import acting_as, following, new_key, revoke, sql, tables_holding
from tests.support.servers import wait_until
from tests.support.service import ok, problem


def ticket_of(game, by="gm"):
    return ok(game.request("POST", "/tickets", by))["ticket"]


def read(game, ticket, path="/state", **params):
    return game.service.request("GET", f"/v1/games/{game.id}{path}", params={"ticket": ticket, **params})


def expire_in(game, seconds):
    query = "UPDATE tickets SET expires = now() + $2 * interval '1 second' WHERE game = $1"
    sql(game.service, query, game.id, seconds)


def is_renewed(game):
    query = "SELECT expires > now() + interval '1 hour' FROM tickets WHERE game = $1"
    return sql(game.service, query, game.id) == [(True,)]


def test_a_ticket_sees_what_its_member_sees_on_any_node(game, second_node):
    game.play("note", "ana", text="Mine alone", visibility="private")
    tickets = {member: ticket_of(game, member) for member in game.tokens}

    for member, ticket in tickets.items():
        assert ok(read(game.on(second_node), ticket, "/acts", after=1)) == game.get("/acts", member, after=1)
    assert "Mine alone" not in read(game, tickets["ben"], "/acts").text
    assert ok(game.service.request("GET", "/v1/me", params={"ticket": tickets["ana"]}))["via"] == "ticket"


def test_a_ticket_is_for_its_own_game_and_is_never_stored_or_logged(game):
    ticket = ticket_of(game)

    assert problem(read(game.service.new_game(players=()), ticket), 404) == "unknown_game"
    assert tables_holding(game.service, ticket) == set()
    assert ticket not in game.service.output


def test_a_token_or_key_is_refused_in_a_url(game):
    for secret in (game.tokens["gm"], game.service.key):
        assert problem(read(game, secret), 401) == "bad_credential"


def test_the_ticket_of_a_bare_key_is_only_a_spectator(game):
    ok(game.request("PATCH", "/members/ana", json={"external_id": "chat:7"}))
    path, key = f"/v1/games/{game.id}", game.service.key

    ticket = ok(game.service.request("POST", f"{path}/tickets", key))["ticket"]

    assert "chat:7" in game.service.request("GET", f"{path}/members", key).text
    assert [member["external_id"] for member in ok(read(game, ticket, "/members"))["members"]] == [None] * 3


@pytest.mark.parametrize(("method", "path"), [("POST", "/members/ana/token"), ("DELETE", "/members/ana")])
def test_a_ticket_and_its_stream_end_with_the_seat(game, second_node, method, path):
    ticket = ticket_of(game, "ana")
    with following(second_node, f"/v1/games/{game.id}/stream", ticket=ticket) as stream:
        assert next(stream)["event"] == "state"

        ok(game.request(method, path))

        assert list(stream) == []
    assert problem(read(game, ticket), 401) == "revoked"


def test_a_ticket_does_not_pass_to_the_next_holder_of_an_id(game):
    ticket = ok(game.service.request("POST", f"/v1/games/{game.id}/tickets", game.service.key, acting_as("ana")))
    ok(game.request("DELETE", "/members/ana"))
    game.seat("ana")

    assert problem(read(game, ticket["ticket"]), 401) == "revoked"


def test_a_ticket_ends_with_its_key(service):
    key = new_key(service)
    game = service.new_game(key=key, players=())
    ticket = ok(service.request("POST", f"/v1/games/{game.id}/tickets", key))["ticket"]
    ok(read(game, ticket))

    revoke(service, key)

    assert problem(read(game, ticket), 401) == "bad_credential"


def test_a_ticket_lasts_while_it_is_used_and_no_longer(game):
    ticket = ticket_of(game)
    expire_in(game, 600)
    ok(read(game, ticket))
    assert is_renewed(game)

    expire_in(game, -1)

    assert problem(read(game, ticket), 401) == "bad_credential"


def test_an_open_stream_keeps_its_ticket_alive(game):
    with following(game.service, f"/v1/games/{game.id}/stream", ticket=ticket_of(game)) as stream:
        next(stream)
        expire_in(game, 600)

        assert wait_until(lambda: is_renewed(game), "the ticket to be renewed")


def test_one_ticket_too_many_ends_the_members_longest_unused(game):
    oldest, anothers = ticket_of(game, "ana"), ticket_of(game, "ben")
    sql(
        game.service,
        """INSERT INTO tickets SELECT game, sha256(hash || int4send(n)), key, member, since, expires + interval '1 s'
           FROM tickets, generate_series(2, $2) n WHERE game = $1 AND member = 'ana'""",
        *(game.id, MOST_PER_MEMBER),
    )

    newest = ticket_of(game, "ana")

    assert [read(game, ticket).status_code for ticket in (oldest, anothers, newest)] == [401, 200, 200]
