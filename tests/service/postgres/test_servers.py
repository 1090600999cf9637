"""The servers that other tests kill and restart."""

import asyncpg
import pytest
import redis

from tests.support.servers import Postgres, Redis


async def test_a_durable_postgres_comes_back_on_its_port_with_its_commits():
    with Postgres(durable=True) as postgres:
        url = postgres.create_database()
        connection = await asyncpg.connect(url)
        await connection.execute("CREATE TABLE kept AS SELECT 7 AS number")

        postgres.kill()
        connection.terminate()
        with pytest.raises(ConnectionRefusedError):
            await asyncpg.connect(url)
        postgres.start()

        connection = await asyncpg.connect(url)
        assert await connection.fetchval("SELECT number FROM kept") == 7
        await connection.close()

    with pytest.raises(ConnectionRefusedError):
        await asyncpg.connect(url)


def test_redis_comes_back_empty_on_its_port():
    with Redis() as server:
        redis.from_url(server.url).set("hint", 1)
        server.kill()
        server.start()

        assert redis.from_url(server.url).get("hint") is None

    with pytest.raises(redis.ConnectionError):
        redis.from_url(server.url).ping()
