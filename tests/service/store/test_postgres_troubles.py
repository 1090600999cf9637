"""A Postgres that is up, but turns us away, keeps us waiting or is set up wrongly."""

import asyncio
import json

import asyncpg
import pytest

from events.refusals import Unavailable
from service.runtime.background import in_background
from service.runtime.settings import ServiceSettings
from service.store.database import Database
from tests.support.service import chronicler, problem


async def sql(url, command):
    connection = await asyncpg.connect(url)
    await connection.execute(command)
    await connection.close()


def name_in(url):
    return url.rpartition("/")[2].partition("?")[0]


async def test_a_background_loop_that_fails_is_started_again():
    failures, recovered = [RuntimeError("Once")], asyncio.Event()

    async def loop():
        if failures:
            raise failures.pop()
        recovered.set()

    async with in_background(loop), asyncio.timeout(60):
        await recovered.wait()

    assert failures == []


async def test_a_background_loop_that_swallows_a_cancellation_is_stopped_all_the_same():
    swallowed = []

    async def loop():
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError as cancellation:
            swallowed.append(cancellation)
        await asyncio.Event().wait()

    async with asyncio.timeout(60), in_background(loop):
        await asyncio.sleep(0)

    assert len(swallowed) == 1


async def test_a_database_that_refuses_connections_counts_as_away(postgres):
    url = postgres.create_database()
    async with Database.opened(ServiceSettings(database_url=url)) as database:
        await sql(postgres.url(), f"ALTER DATABASE {name_in(url)} ALLOW_CONNECTIONS false")
        with pytest.raises(Unavailable):
            await database.fetch("SELECT")

        await sql(postgres.url(), f"ALTER DATABASE {name_in(url)} ALLOW_CONNECTIONS true")
        assert len(await database.fetch("SELECT")) == 1


async def test_a_game_that_is_being_erased_holds_up_no_other(service, game):
    doomed = service.new_game()
    connection = await asyncpg.connect(service.database_url)
    async with connection.transaction():
        await connection.execute("DELETE FROM games WHERE id = $1", doomed.id)
        waiting = asyncio.create_task(asyncio.to_thread(doomed.attempt, "note", text="Too late"))

        for _ in range(20):
            await asyncio.to_thread(game.play, "note", text="Meanwhile")

        # Had it waited inside the shared write, the notes could have passed it only once it had failed.
        assert not waiting.done()
    await connection.close()
    assert problem(await waiting, 404) == "unknown_game"


async def test_another_isolation_level_is_refused_with_its_remedy(postgres):
    url = postgres.create_database()
    await sql(url, f"ALTER DATABASE {name_in(url)} SET default_transaction_isolation = 'repeatable read'")

    done = chronicler("serve", "--port", 0, database_url=url, check=False)

    assert (done.returncode, "ALTER ROLE" in done.stderr) == (1, True)


def test_a_server_that_can_lose_commits_is_warned_of(service):
    warnings = [json.loads(line) for line in service.output.splitlines() if '"not_durable"' in line]

    assert "fsync" in [warning["setting"] for warning in warnings]
