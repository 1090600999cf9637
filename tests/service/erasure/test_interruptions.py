"""An erasure that meets other work: a crash, an export that is under way, a webhook that is behind."""

import asyncio

import asyncpg
import httpx
import pytest

from service.engine.history import PAGE
from service.rules.testing import OfflineGame
from tests.faults.receiver import LOOPBACK, Receiver, every_act_arrived_in_order
from tests.support.applications import sql, tables_holding
from tests.support.exports import export_of, file_of, imported, verified
from tests.support.servers import wait_until
from tests.support.service import Service

ROLL = {"type": "chronicle.roll", "character": "mira", "stat": "wits", "accept": True}
WAITING = "SELECT pid FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"


@pytest.fixture(scope="module")
def node(postgres):
    with Service(postgres.create_database(), webhook_allow=LOOPBACK) as node:
        yield node


def stored(game):
    queries = ("SELECT * FROM acts WHERE game = $1 ORDER BY number", "SELECT erased_at FROM games WHERE id = $1")
    return [sql(game.service, query, game.id) for query in queries]


async def test_a_crash_before_the_commit_leaves_none_of_it_and_one_after_leaves_all(node):
    game, key = node.new_game(), {"Idempotency-Key": "erasure"}
    hero = game.hero(traits=["Oakrow", "Quick", "Quiet"])["number"]
    game.play("amend", act=game.play(**ROLL, traits=["Oakrow"])["number"], command=ROLL | {"stat": "will"})
    wait_until(lambda: "snapshots" in tables_holding(node, "Oakrow"), "the ruling's snapshot")
    before, holder = stored(game), await asyncpg.connect(node.database_url)

    # The erasure comes to the snapshots after it has stored its act and scrubbed the others.
    async with holder.transaction():
        await holder.execute("SELECT FROM snapshots WHERE game = $1 FOR UPDATE", game.id)
        erasing = asyncio.create_task(asyncio.to_thread(game.attempt, "erase_text", headers=key, act=hero))
        while not await holder.fetch(WAITING):
            assert not erasing.done()
        node.kill()
        with pytest.raises(httpx.TransportError):
            await erasing
    await holder.execute("SELECT FROM games WHERE id = $1 FOR UPDATE", game.id)
    await holder.close()

    assert stored(game) == before
    assert {"acts", "snapshots"} <= tables_holding(node, "Oakrow")
    node.start()
    game.play("erase_text", headers=key, act=hero)
    export = game.request("GET", "/export").content
    node.kill()
    assert tables_holding(node, "Oakrow") == set()
    assert list(verified(export).scrubs.vouched_by) == [hero, hero + 1]
    node.start()


def test_a_webhook_that_is_behind_delivers_no_erased_word(node):
    game = node.new_game()
    with Receiver() as receiver:
        receiver.subscribe(node, game=game.id)
        receiver.answering.clear()
        first = game.play("note", text="Hello")["number"]
        wait_until(lambda: receiver.attempts, "the first delivery")
        hero = game.hero(name="Elmrow")["number"]
        game.play(**ROLL)
        game.play("note", text="Goodbye")
        game.play("erase_text", act=hero)
        receiver.answering.set()

        every_act_arrived_in_order(receiver, game, after=first - 1)

        assert [one.body for one in receiver.attempts if b"Elmrow" in one.body] == []
        assert "[erased]" in receiver.wait_for(game, hero + 1)["data"]["act"]["text"]


def test_a_delivery_that_failed_is_retried_without_the_words(node):
    game = node.new_game()
    with Receiver() as receiver:
        receiver.subscribe(node, game=game.id).status = 500
        receiver.answering.clear()
        note = game.play("note", text="Ashrow")["number"]
        wait_until(lambda: receiver.attempts, "the first delivery")
        game.play("erase_text", act=note)
        receiver.status = 204
        receiver.answering.set()

        every_act_arrived_in_order(receiver, game, after=note - 1)

        assert [b"Ashrow" in one.body for one in receiver.attempts] == [True, False, False]


def test_an_export_that_is_under_way_is_cut_short_and_does_not_pass_for_whole(service):
    offline = OfflineGame("chronicle")
    # The first page is more than the sockets hold, so the server cannot reach the second before the client reads on.
    while offline.head < PAGE:
        offline.apply({"type": "note", "text": "Filler " * 700})
    note = offline.play("note", text="Firrow")["number"]
    game, read = imported(service, file_of(export_of(offline))), []
    headers = {"Authorization": f"Bearer {game.tokens['gm']}", "Accept-Encoding": "identity"}

    with service.http.stream("GET", f"/v1/games/{game.id}/export", headers=headers) as answer:
        chunks = answer.iter_bytes()
        read.append(next(chunks))
        game.play("erase_text", act=note)
        with pytest.raises(httpx.RemoteProtocolError):
            read.extend(chunks)

    assert b"Firrow" not in b"".join(read)
    assert b"".join(read).count(b"\n") <= note
    assert list(verified(game.request("GET", "/export").content).scrubs.vouched_by) == [note]
