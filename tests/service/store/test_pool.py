import asyncio

from service.runtime.settings import ServiceSettings
from service.store.database import Database


async def test_a_connection_that_is_kept_for_writes_is_lent_to_readers_who_need_it(postgres):
    async with Database.opened(ServiceSettings(database_url=postgres.create_database(), pool_size=2)) as database:
        await database.fetch("CREATE TABLE marks (mark int)")

        readers = await asyncio.gather(*(database.fetch("SELECT pg_backend_pid()") for _ in range(20)))
        await asyncio.gather(*(database.fetch("INSERT INTO marks VALUES (1)") for _ in range(20)))

        assert len({rows[0][0] for rows in readers}) == 2
        assert (await database.fetch("SELECT count(*) FROM marks"))[0][0] == 20
