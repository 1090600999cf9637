"""A Postgres that is up, but turns us away, keeps us waiting or is set up wrongly."""

import asyncio
import json

import asyncpg
import pytest
from structlog.testing import capture_logs

from events.refusals import Unavailable
from service.runtime.background import in_background
from service.runtime.settings import ServiceSettings, SettingError
from service.store.database import Database
from service.store.schema import migrate, migrations
from tests.support.servers import PgBouncer, Redis, wait_until
from tests.support.service import Service, chronicler, problem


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


def test_a_database_that_cannot_hold_every_name_is_refused_with_its_remedy(postgres):
    url = postgres.create_database("ENCODING 'LATIN1' TEMPLATE template0")

    done = chronicler("serve", "--port", 0, database_url=url, check=False)

    assert (done.returncode, "LATIN1" in done.stderr, "UTF8" in done.stderr) == (1, True, True)


@pytest.mark.parametrize("columns", ["id serial, migration text", "id serial, name text"])
async def test_another_programs_migrations_are_refused_and_a_schema_of_our_own_gets_round_them(postgres, columns):
    url = postgres.create_database()
    await sql(url, f"CREATE TABLE migrations ({columns}); CREATE SCHEMA ours")

    async with Database.opened(ServiceSettings(database_url=url)) as database:
        with pytest.raises(SettingError, match="another program"):
            await migrate(database)
    async with Database.opened(ServiceSettings(database_url=f"{url}&search_path=ours")) as database:
        assert await migrate(database) == list(migrations())
        assert await database.fetch("SELECT FROM public.migrations") == []


async def test_a_schema_that_is_not_there_is_named(postgres):
    async with Database.opened(ServiceSettings(database_url=f"{postgres.url()}&search_path=nowhere")) as database:
        with pytest.raises(SettingError, match=r"`nowhere`.*CREATE SCHEMA"):
            await migrate(database)


@pytest.mark.skipif(not PgBouncer.program(), reason="PgBouncer is not installed")
async def test_a_search_path_that_a_pooler_refuses_comes_with_a_remedy_that_works(postgres):
    url = postgres.create_database()
    with PgBouncer(postgres.port) as pooler:
        async with Database.opened(ServiceSettings(database_url=f"{pooler.to(url)}&search_path=ours")) as database:
            with pytest.raises(Unavailable) as refusal:
                await migrate(database)
        remedy = str(refusal.value.__cause__).split("`")[1]
        # For this database alone, since other tests share the role.
        await sql(url, "CREATE SCHEMA ours; " + remedy.replace(" SET ", f" IN DATABASE {name_in(url)} SET "))
        pooler.kill()
        pooler.start()

        async with Database.opened(ServiceSettings(database_url=pooler.to(url))) as database:
            await migrate(database)
            assert len(await database.fetch("SELECT FROM ours.migrations")) == len(migrations())


async def test_an_outage_is_logged_once_in_words_and_so_is_its_end(postgres):
    url = postgres.create_database()
    async with Database.opened(ServiceSettings(database_url=url)) as database:
        await migrate(database)
    await sql(postgres.url(), f"ALTER DATABASE {name_in(url)} ALLOW_CONNECTIONS false")
    with capture_logs() as lines:
        async with Database.opened(ServiceSettings(database_url=f"{url}&password=secret")) as database:
            for _ in range(5):
                with pytest.raises(Unavailable, match="a connection could not be made"):
                    await database.fetch("SELECT")
            await sql(postgres.url(), f"ALTER DATABASE {name_in(url)} ALLOW_CONNECTIONS true")
            await asyncio.to_thread(wait_until, lambda: len(lines) > 1, "the end")
            assert len(await database.fetch("SELECT")) == 1

    assert [line["event"] for line in lines] == ["postgres_away", "postgres_back"]
    assert "not currently accepting connections" in lines[0]["detail"]
    assert "secret" not in str(lines)


@pytest.fixture(scope="module")
def own_node(postgres):
    """On a database whose settings may be changed, and a Redis that may be frozen."""
    url = postgres.create_database()
    postgres.sql(f"ALTER DATABASE {name_in(url)} SET lock_timeout = '100ms'")
    with Redis() as redis, Service(url, redis_url=redis.url) as node:
        node.redis = redis
        yield node


def writes_to(game):
    creating = {"json": {"ruleset": "chronicle", "name": "Another"}}
    return [
        game.attempt("note", text="Alone"),
        game.attempt("rotate_seeds"),
        game.service.request("POST", "/v1/games", game.service.key, **creating),
    ]


async def test_a_lock_that_times_out_is_a_503(own_node):
    game = own_node.new_game()
    connection = await asyncpg.connect(own_node.database_url)
    async with connection.transaction():
        await connection.execute("LOCK TABLE acts IN SHARE MODE")
        answers = writes_to(game)
    assert {problem(answer, 503) for answer in answers} == {"unavailable"}
    assert all("holds a lock" in answer.text for answer in answers)
    assert own_node.output.count("holds a lock") == 1
    await connection.close()
    assert all(answer.is_success for answer in writes_to(game))


async def test_a_transaction_that_outlasts_its_deadline_is_given_up(postgres, monkeypatch):
    monkeypatch.setattr("service.store.database.TRANSACTION_SECONDS", 0.1)
    async with Database.opened(ServiceSettings(database_url=postgres.url())) as database:
        with pytest.raises(Unavailable, match="took too long"):
            async with database.transaction() as connection:
                await connection.execute("SELECT pg_sleep(5)")
        assert len(await database.fetch("SELECT")) == 1


async def test_a_full_disk_is_a_503_and_the_node_is_not_ready(own_node):
    game = own_node.new_game()
    await sql(
        own_node.database_url,
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
           CREATE TRIGGER no_room BEFORE INSERT ON acts EXECUTE FUNCTION no_room()""",
    )
    try:
        assert {problem(answer, 503) for answer in writes_to(game)} == {"unavailable"}
        assert problem(own_node.http.get("/health/ready"), 503) == "unavailable"
    finally:
        await sql(own_node.database_url, "DROP FUNCTION no_room CASCADE")
    assert all(answer.is_success for answer in writes_to(game))


def test_a_frozen_redis_is_logged_and_play_goes_on(own_node):
    game = own_node.new_game()
    earlier = own_node.output.count("redis_away")
    with own_node.redis.frozen():
        wait_until(lambda: own_node.output.count("redis_away") > earlier, "the warning")
        assert game.attempt("note", text="Still here").is_success
    wait_until(lambda: "redis_back" in own_node.output.rpartition("redis_away")[2], "the end")
